"""The tabs in the middle of the window: Text, Markdown, Chunks, Compare and Before sending."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from inspector.gui.state.contents import OutlineHeading
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.session import Session
from inspector.gui.tabs.preview import PreviewTab
from inspector.gui.text.copying import END
from inspector.gui.text.pane import TextPane
from inspector.gui.text.view import TextView
from inspector.gui.widgets import column

if TYPE_CHECKING:
    from inspector.gui.sending.tab import SendingTab
    from inspector.gui.tabs.chunks import ChunksTab
    from inspector.gui.tabs.compare import CompareTab
    from inspector.gui.tabs.markdown import MarkdownTab

W = TypeVar("W", bound=QWidget)


class TextTab(Enum):
    """The tabs in their order, with their titles."""

    TEXT = "Text"
    MARKDOWN = "Markdown"
    CHUNKS = "Chunks"
    COMPARE = "Compare"
    SENDING = "Before sending"


class TextTabs(QTabWidget):
    """All but the first are built on first use, so that they do not delay the first page."""

    view_created = Signal(object)  # With the `TextView` of a tab other than the first.
    scores_changed = Signal(object)  # As the Compare tab sends it.
    repair_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pages = {tab: QWidget() for tab in TextTab}
        for tab, page in self._pages.items():
            page.setLayout(column())
            self.addTab(page, tab.value)
        self.text = TextPane(session)
        self._pages[TextTab.TEXT].layout().addWidget(self.text)
        self.text.view.location_picked.connect(self.show_text)  # Find goes to its matches in the text.
        self.currentChanged.connect(lambda: self.front_pane.show())

    @functools.cached_property
    def markdown(self) -> MarkdownTab:
        from inspector.gui.tabs.markdown import MarkdownTab

        return self._install(TextTab.MARKDOWN, MarkdownTab(self._session))

    @functools.cached_property
    def chunks(self) -> ChunksTab:
        from inspector.gui.tabs.chunks import ChunksTab

        return self._install(TextTab.CHUNKS, ChunksTab(self._session))

    @functools.cached_property
    def compare(self) -> CompareTab:
        from inspector.gui.tabs.compare import CompareTab

        pane = CompareTab(self._session)
        pane.scores_changed.connect(self.scores_changed)
        return self._install(TextTab.COMPARE, pane)

    @functools.cached_property
    def sending(self) -> SendingTab:
        from inspector.gui.sending.tab import SendingTab

        pane = SendingTab(self._session)
        pane.table.opened.connect(self.show_text)
        pane.repair.clicked.connect(self.repair_requested)
        return self._install(TextTab.SENDING, pane)

    @property
    def front(self) -> TextTab:
        return list(TextTab)[self.currentIndex()]

    @property
    def front_pane(self) -> QWidget:
        match self.front:
            case TextTab.TEXT:
                return self.text
            case TextTab.MARKDOWN:
                return self.markdown
            case TextTab.CHUNKS:
                return self.chunks
            case TextTab.COMPARE:
                return self.compare
            case TextTab.SENDING:
                return self.sending

    @property
    def view(self) -> TextView:
        """The one in front. The Before sending tab has none, and leads into the text."""
        return pane.view if isinstance(pane := self.front_pane, PreviewTab) else self.text.view

    @property
    def shows_comparison(self) -> bool:
        return self.front is TextTab.COMPARE and self.isVisible()

    def show_tab(self, tab: TextTab) -> None:
        self.setCurrentWidget(self._pages[tab])
        self.focus_current()

    def focus_current(self) -> None:
        """A focus proxy on each tab would do the same, but the Tab key would then skip the controls above it."""
        if self.front is TextTab.SENDING:
            self.sending.table.setFocus()
        elif self.front is TextTab.COMPARE and self.view.isHidden():
            self.compare.file_button.setFocus()
        else:
            (self.front_pane if self.view.isHidden() else self.view).setFocus()

    def choose_comparison(self) -> None:
        if self.compare.choose_file():
            self.show_tab(TextTab.COMPARE)

    def show_text(self) -> None:
        """Leave the Before sending tab for the text, to which its items lead."""
        if self.front is TextTab.SENDING:
            had_focus = self.sending.table.hasFocus()
            self.setCurrentWidget(self._pages[TextTab.TEXT])
            if had_focus:
                self.text.view.setFocus()

    def copy_section(self, heading: OutlineHeading) -> None:
        start, last = heading.start, heading.last
        self.text.view.copy_range(Cursor(start.part, start.block or 0), Cursor(last.part, last.block or 0, END))

    def _install(self, tab: TextTab, pane: W) -> W:
        page = self._pages[tab]
        page.layout().addWidget(pane)
        # Qt puts a new widget last in the window's Tab order, and these belong where the text is.
        children: Iterable[QWidget] = pane.findChildren(QWidget)
        own = (one for one in children if pane.isAncestorOf(one))  # Without those of pop-ups.
        stops = (one for one in own if one.focusPolicy() & Qt.FocusPolicy.TabFocus and not one.focusProxy())
        for earlier, later in itertools.pairwise([self.text.view, *stops]):
            self.setTabOrder(earlier, later)
        if isinstance(pane, PreviewTab):
            self.view_created.emit(pane.view)
        return pane
