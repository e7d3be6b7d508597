"""The tabs in the middle of the window: Text, Markdown, Chunks and Compare."""

from __future__ import annotations

from PySide6.QtWidgets import QTabWidget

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

    @property
    def view(self) -> TextView:
        """The one in front."""
        return self.views[self.currentIndex()]

    def copy_section(self, heading: OutlineHeading) -> None:
        start, last = heading.start, heading.last
        self.text.view.copy_range(Cursor(start.part, start.block or 0), Cursor(last.part, last.block or 0, END))
