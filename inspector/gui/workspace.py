"""The panes around an open document."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget, QToolButton, QWidget

from inspector.gui.banner.banner import DocumentBanner
from inspector.gui.details.fonts import FontsTable
from inspector.gui.details.metadata import MetadataTable
from inspector.gui.details.selection import SelectionPane
from inspector.gui.find.box import FindBox
from inspector.gui.find.results import MatchesTable
from inspector.gui.page.pane import PagePane
from inspector.gui.preferences import PaneLayout
from inspector.gui.review.bar import ReviewBar
from inspector.gui.review.rows import FindingFilter
from inspector.gui.review.table import WarningsTable
from inspector.gui.state.session import Session
from inspector.gui.tabs.text_tabs import TextTab, TextTabs
from inspector.gui.tree.outline import OutlineTree
from inspector.gui.tree.parts import PartsTree, parts_noun
from inspector.gui.widgets import Label, column
from inspector.model.phrases import count

_SIDE_WIDTH = 280  # Pixels: room for a page's title beside its badge.
_LISTS_HEIGHT = 162  # Pixels: four rows, which on a laptop leaves most of the room to the text.


class Pane(Enum):
    """The panes that can be hidden. The name is stored in the settings, and the value is the title in the menu."""

    TREES = "Pages and outline"
    FACTS = "Metadata and selection"
    PAGE = "Page"
    LISTS = "Warnings, fonts and matches"


def _tabs(**panes: QWidget) -> QTabWidget:
    tabs = QTabWidget()
    for title, pane in panes.items():
        tabs.addTab(pane, title)
    return tabs


class _SplitterPane(NamedTuple):
    widget: QWidget
    size: int  # In pixels, until the user moves the handle.
    stretch: int = 1  # Its share of any further room.


def _splitter(name: str, orientation: Qt.Orientation, *panes: _SplitterPane) -> QSplitter:
    """`name` is the key under which its state is stored in the settings."""
    splitter = QSplitter(orientation)
    splitter.setObjectName(name)
    splitter.setHandleWidth(1)
    splitter.setChildrenCollapsible(False)
    for at, pane in enumerate(panes):
        splitter.addWidget(pane.widget)
        splitter.setStretchFactor(at, pane.stretch)
    splitter.setSizes([pane.size for pane in panes])
    return splitter


class Workspace(QWidget):
    """A pane is shown if it has something to show and the user has not hidden it, or if the user has asked for it."""

    panes_changed = Signal()

    def __init__(self, session: Session, find_box: FindBox) -> None:
        super().__init__()
        self._session = session
        self.banner, self.tabs, self.page = DocumentBanner(session), TextTabs(session), PagePane(session)
        self.parts, self.outline = PartsTree(session), OutlineTree(session)
        self.metadata, self.selection = MetadataTable(session), SelectionPane(session)
        self.warnings, self.fonts = WarningsTable(session), FontsTable(session)
        self.matches = MatchesTable(find_box)
        self.trees = _tabs(Pages=self.parts, Outline=self.outline)
        self.facts = _tabs(Metadata=self.metadata, Selection=self.selection)
        self.lists = _tabs(Warnings=self.warnings, Fonts=self.fonts, Matches=self.matches)
        self.review_bar = ReviewBar(self.warnings)
        self.lists.setCornerWidget(self.review_bar)
        self.lists.currentChanged.connect(
            lambda: self.review_bar.setVisible(self.lists.currentWidget() is self.warnings)
        )
        characters = Label("Characters", scale=0.88, muted=True)  # It heads the numbers in both trees.
        characters.setContentsMargins(0, 0, 14, 7)
        self.trees.setCornerWidget(characters)
        self.show_pages = QToolButton()
        self.show_pages.setText("Show pages")
        self.show_pages.clicked.connect(lambda: self.show_pane(Pane.PAGE))
        self.tabs.setCornerWidget(self.show_pages)
        self._panes = {Pane.TREES: self.trees, Pane.FACTS: self.facts, Pane.PAGE: self.page, Pane.LISTS: self.lists}
        self.lists.setTabVisible(self.lists.indexOf(self.matches), False)
        self._hidden: set[Pane] = set()
        # Once an attachment's page has been selected the page pane stays, so that the text does not move again.
        self._keeps_page_pane = False
        self._asked_for: set[Pane] = set()  # For this document only.

        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._side = _splitter("side", down, _SplitterPane(self.trees, 400), _SplitterPane(self.facts, 250, stretch=0))
        reading = _splitter("reading", across, _SplitterPane(self.tabs, 600), _SplitterPane(self.page, 558))
        rows = _splitter("rows", down, _SplitterPane(reading, 500), _SplitterPane(self.lists, _LISTS_HEIGHT, stretch=0))
        # Earlier versions stored the width of the side under this name.
        whole = _splitter("lower", across, _SplitterPane(self._side, _SIDE_WIDTH, stretch=0), _SplitterPane(rows, 1159))
        self.splitters = [self._side, whole, rows, reading]
        self.setLayout(column(self.banner, whole))
        self.tabs.scores_changed.connect(self.banner.show_scores)
        self.outline.copy_requested.connect(self.tabs.copy_section)
        find_box.watch(self.tabs.view)
        self.tabs.view_created.connect(find_box.watch)
        find_box.search_in(self.tabs.view)
        self.tabs.currentChanged.connect(lambda: find_box.search_in(self.tabs.view))
        self.tabs.currentChanged.connect(self._update_panes)
        find_box.matches_changed.connect(self._show_matches)
        self.page.view.pages.changed.connect(self._update_panes)
        session.redaction_revealed.connect(self._show_revealed_page)
        session.location_changed.connect(self._show_attached_page)
        session.document_opened.connect(self._show_attached_page)
        session.document_opened.connect(self._asked_for.clear)
        session.document_opened.connect(self._update_panes)
        session.contents_changed.connect(self._update_panes)

    @property
    def arrangement(self) -> PaneLayout:
        states = {splitter.objectName(): splitter.saveState() for splitter in self.splitters}
        return PaneLayout(states, frozenset(pane.name for pane in self._hidden), self.warnings.filter._asdict())

    def arrange(self, layout: PaneLayout) -> None:
        for splitter in self.splitters:
            if state := layout.splitters.get(splitter.objectName()):
                splitter.restoreState(state)
        self._hidden = {pane for pane in Pane if pane.name in layout.hidden}
        self.warnings.set_filter(FindingFilter.of(layout.finding_filter))
        self._update_panes()

    def can_show(self, pane: Pane) -> bool:
        return pane is not Pane.PAGE or self._has_content(pane) or self.page.view.pages.can_print

    def is_shown(self, pane: Pane) -> bool:
        wanted = self._has_content(pane) or (pane in self._asked_for and self.can_show(pane))
        return wanted and pane not in self._hidden

    def show_pane(self, pane: Pane, wanted: bool = True) -> None:
        if wanted:
            self._hidden.discard(pane)
            self._asked_for.add(pane)
        else:
            self._hidden.add(pane)
        self._update_panes()

    def step(self, direction: int, *, wrap: bool = True) -> bool:
        """Go to the next or the previous warning or, in the Compare tab, difference. False says that none is left."""
        if self.tabs.shows_comparison and self.tabs.compare.compared:
            self.tabs.compare.step(direction)
            return True
        self.tabs.show_text()
        self.lists.setCurrentWidget(self.warnings)
        if (found := self.warnings.step(direction, wrap=wrap)) and self.warnings.isVisible():
            self.warnings.setFocus()  # So that C, D, O and N decide on it.
        return found

    def zoom(self, factor: float | None) -> None:
        """Zoom the page, or the text where there is no page."""
        (self.page.view if self.page.isVisible() else self.tabs.view).zoom(factor)

    def _show_revealed_page(self) -> None:
        if self.can_show(Pane.PAGE):
            self.show_pane(Pane.PAGE)

    def _show_attached_page(self, *_: object) -> None:
        keeps = bool(self._session.contents and (self._keeps_page_pane or self._session.page))
        if keeps != self._keeps_page_pane:
            self._keeps_page_pane = keeps
            self._update_panes()

    def _show_matches(self) -> None:
        at, matches = self.lists.indexOf(self.matches), self.matches.matches
        if matches:
            self.lists.setTabText(at, count(len(matches), "match", "matches"))
        if bool(matches) != self.lists.isTabVisible(at):
            self.lists.setTabVisible(at, bool(matches))
            self.lists.setCurrentWidget(self.matches if matches else self.warnings)
            self._update_panes()

    def _has_content(self, pane: Pane) -> bool:
        contents = self._session.contents
        if pane is Pane.PAGE:
            return bool(contents and contents.pages) or self._keeps_page_pane
        if pane is Pane.LISTS:
            # These two tabs have lists of their own, and need the height.
            has_room = self.tabs.front not in (TextTab.COMPARE, TextTab.SENDING)
            return bool(self.matches.matches or (has_room and contents and contents.findings.warnings))
        return True

    def _update_panes(self) -> None:
        contents = self._session.contents
        self.lists.setTabText(0, (contents and contents.findings.counts.label) or "Warnings")
        self.tabs.setTabText(0, "Text before cleaning" if self._session.view_options.raw else "Text")
        if contents:
            self.trees.setTabText(0, parts_noun(contents))
        if not contents or contents.summary:
            self.trees.setTabVisible(1, bool(contents and contents.headings))
            self.lists.setTabVisible(1, bool(contents and contents.document.fonts))
        for pane, widget in self._panes.items():
            if not self.is_shown(pane) and widget.isVisible() and widget.isAncestorOf(self.window().focusWidget()):
                self.tabs.focus_current()  # Qt would pass the focus to Find, which then takes the deciding keys.
            widget.setVisible(self.is_shown(pane))
        self._side.setVisible(self.is_shown(Pane.TREES) or self.is_shown(Pane.FACTS))
        self.show_pages.setVisible(self.can_show(Pane.PAGE) and not self.is_shown(Pane.PAGE))
        self.panes_changed.emit()
