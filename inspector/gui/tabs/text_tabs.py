"""The tabs in the middle of the window: Text, Markdown, Chunks, Compare and Before sending."""

from __future__ import annotations

from PySide6.QtWidgets import QTabWidget

from inspector.gui.sending.tab import SendingTab
from inspector.gui.state.contents import OutlineHeading
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.session import Session
from inspector.gui.tabs.chunks import ChunksTab
from inspector.gui.tabs.compare import CompareTab
from inspector.gui.tabs.markdown import MarkdownTab
from inspector.gui.text.copying import END
from inspector.gui.text.pane import TextPane
from inspector.gui.text.view import TextView


class TextTabs(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.text, self.markdown, self.chunks = TextPane(session), MarkdownTab(session), ChunksTab(session)
        self.compare = CompareTab(session)
        self.views: list[TextView] = []
        for tab in self.text, self.markdown, self.chunks, self.compare:
            self.addTab(tab, tab.view.accessibleName())
            self.views.append(tab.view)
        self.sending = SendingTab(session)
        self.addTab(self.sending, self.sending.table.accessibleName())
        self.sending.table.opened.connect(self.show_text)
        self.text.view.location_picked.connect(self.show_text)  # Find goes to its matches in the text.

    @property
    def view(self) -> TextView:
        """The one in front. The Before sending tab has none, and leads into the text."""
        return self.text.view if self.currentWidget() is self.sending else self.views[self.currentIndex()]

    def show_tab(self, at: int) -> None:
        self.setCurrentIndex(at)
        self.focus_current()

    def focus_current(self) -> None:
        """A focus proxy on each tab would do the same, but the Tab key would then skip the controls above it."""
        if self.currentWidget() is self.sending:
            self.sending.table.setFocus()
        elif self.currentWidget() is self.compare and self.view.isHidden():
            self.compare.file_button.setFocus()
        else:
            (self.currentWidget() if self.view.isHidden() else self.view).setFocus()

    def choose_comparison(self) -> None:
        if self.compare.choose_file():
            self.show_tab(self.indexOf(self.compare))

    def show_text(self) -> None:
        """Leave the Before sending tab for the text, to which its items lead."""
        if self.currentWidget() is self.sending:
            had_focus = self.sending.table.hasFocus()
            self.setCurrentWidget(self.text)
            if had_focus:
                self.text.view.setFocus()

    def copy_section(self, heading: OutlineHeading) -> None:
        start, last = heading.start, heading.last
        self.text.view.copy_range(Cursor(start.part, start.block or 0), Cursor(last.part, last.block or 0, END))
