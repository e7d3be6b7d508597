"""The panes around an open document."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from inspector.gui.banner.banner import DocumentBanner
from inspector.gui.details.fonts import FontsTable
from inspector.gui.details.metadata import MetadataTable
from inspector.gui.details.selection import SelectionPane
from inspector.gui.details.warnings import WarningsTable
from inspector.gui.page.pane import PagePane
from inspector.gui.state.session import Session
from inspector.gui.tabs.text_tabs import TextTabs
from inspector.gui.tree.outline import OutlineTree
from inspector.gui.tree.parts import PartsTree
from inspector.gui.widgets import column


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
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.banner, self.tabs, self.page = DocumentBanner(session), TextTabs(session), PagePane(session)
        self.parts, self.outline = PartsTree(session), OutlineTree(session)
        self.metadata, self.selection = MetadataTable(session), SelectionPane(session)
        self.warnings, self.fonts = WarningsTable(session), FontsTable(session)
        self.trees = _tabs(Pages=self.parts, Outline=self.outline)
        self.facts = _tabs(Metadata=self.metadata, Selection=self.selection)
        self.warning_tabs = _tabs(Warnings=self.warnings, Fonts=self.fonts)
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        trees, facts = _SplitterPane(self.trees, 280, stretch=0), _SplitterPane(self.facts, 280, stretch=0)
        upper = _splitter("upper", across, trees, _SplitterPane(self.tabs, 600), _SplitterPane(self.page, 558))
        lower = _splitter("lower", across, facts, _SplitterPane(self.warning_tabs, 1159))
        rows = _splitter("rows", down, _SplitterPane(upper, 484, stretch=2), _SplitterPane(lower, 236))
        self.splitters = [upper, lower, rows]
        self.setLayout(column(self.banner, self.splitters[-1]))
        self.banner.next_requested.connect(lambda: self.step(1))
        self.tabs.compare.scores_changed.connect(self.banner.show_scores)
        self.outline.copy_requested.connect(self.tabs.copy_section)
        session.document_opened.connect(self._fit_document)
        session.contents_changed.connect(self._fit_document)

    def step(self, direction: int) -> None:
        """Go to the next or the previous warning or, in the Compare tab, difference."""
        if self.tabs.compare.isVisible() and self.tabs.compare.side_by_side:
            self.tabs.compare.step(direction)
        else:
            self.warning_tabs.setCurrentWidget(self.warnings)
            self.warnings.step(direction)

    def zoom(self, factor: float | None) -> None:
        """Zoom the page, or the text where there is no page."""
        (self.page.view if self.page.isVisible() else self.tabs.view).zoom(factor)

    def _fit_document(self) -> None:
        """Show only the panes that this document has something for."""
        contents = self._session.contents
        self.warning_tabs.setTabText(0, f"Warnings  {len(contents.warnings):,}" if contents else "Warnings")
        self.tabs.setTabText(0, "Text before cleaning" if self._session.view_options.raw else "Text")
        if contents:
            self.page.setVisible(bool(contents.pages))
            self.trees.setTabText(0, "Pages" if contents.pages else "Sections")
        if not contents or contents.summary:
            self.trees.setTabVisible(1, bool(contents and contents.headings))
            self.warning_tabs.setTabVisible(1, bool(contents and contents.document.fonts))
