"""The base of the tabs that show something computed from the finished document, once they come to the front."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from inspector.gui.state.attachments import shown_parts
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.failures import error_text
from inspector.gui.state.location import Location
from inspector.gui.state.memory import free_gradually, small_pieces
from inspector.gui.state.session import Session
from inspector.gui.text.pane import follow_scrolling
from inspector.gui.text.view import TextView
from inspector.gui.widgets import Label, column
from inspector.model import Block, BlockKind, ExtractedDocument, Run

_NOTHING = Block(BlockKind.PARAGRAPH, ())


def plain_block(text: str, kind: BlockKind = BlockKind.CODE, *, tight: bool = False) -> Block:
    return Block(kind, (Run(text),), tight=tight)


def with_replaced_blocks(document: ExtractedDocument, blocks: Mapping[str, Block], token: CancelToken) -> Contents:
    """The document with other blocks in place of those with these ids, and empty ones for the rest.

    Every location in the document is then valid in the result too. The parts keep their `text`, which only sizes the
    scroll bar: joining a long one anew would hold the GIL.
    """
    parts = []
    for part in shown_parts(document):
        own = tuple(blocks.get(block.id, _NOTHING) for block in token.watch(part.blocks))
        parts.append(replace(part, blocks=own))
    return Contents.of(replace(document, all_parts=tuple(parts), warnings=()))


class PreviewTab(QWidget):
    def __init__(self, session: Session, view: TextView, *controls: QWidget) -> None:
        super().__init__()
        self.session, self.view = session, view
        self.task = BackgroundTask(self)
        self.message = Label(muted=True, wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setContentsMargins(32, 0, 32, 0)
        layout = column(*controls)
        for widget in self.message, view:
            layout.addWidget(widget, 1)
        self.setLayout(layout)
        self._document: ExtractedDocument | None = None  # What the view was made from, or is being made from.
        self.task.failed.connect(lambda error: self.show_message(error_text(error)))
        view.location_picked.connect(
            lambda location, clicked: session.go(self.in_document(location), view, remember=clicked)
        )
        view.scrolled.connect(self.follow_scrolling)
        session.document_opened.connect(self._update)
        session.contents_changed.connect(self._update)
        session.location_changed.connect(lambda origin: self._follow(origin is not view))

    def compute(self, document: ExtractedDocument) -> None:
        """Start making the view's contents, and `present` them when they are there."""
        raise NotImplementedError

    def clear(self) -> None:
        """Drop all that was computed."""
        self.task.cancel()
        self.session.set_highlights(self, None)
        if self.view.row_model:
            free_gradually(small_pieces(self.view.row_model.contents.parts))
        self.view.set_contents(None)

    def in_document(self, location: Location) -> Location:
        """The document's location for a location in the view."""
        return location.block_only

    def follow(self, location: Location, scroll: bool) -> None:
        """Show the document's location in the view."""
        self.view.show_location(location, scroll)

    def follow_scrolling(self) -> None:
        follow_scrolling(self.session, self.view)

    def recompute(self) -> None:
        if self._document:
            self.compute(self._document)

    def show_message(self, message: str) -> None:
        """Show a message in place of the view."""
        self.message.setText(message)
        self.view.hide()
        self.message.show()

    def present(self, contents: Contents) -> None:
        self.message.hide()
        self.view.show()
        if not self.view.row_model or self.view.row_model.contents is not contents:
            self.layout().activate()
            self.view.set_contents(contents)
            self._follow(scroll=True)

    def showEvent(self, event: QShowEvent) -> None:
        self._update()
        self._follow(scroll=not event.spontaneous())

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.highlights_changed.emit()

    def _update(self) -> None:
        contents = self.session.contents
        document = contents.document if contents and contents.summary else None
        if document is not self._document:
            self._document = None
            self.clear()
        if not self._document and self.isVisible():
            self.show_message("Working…" if document else "This is shown once the whole file has been read.")
            self._document = document
            self.recompute()
        self.session.highlights_changed.emit()

    def _follow(self, scroll: bool) -> None:
        contents = self.session.contents
        if self.view.row_model and self.isVisible() and contents and contents.document is self._document:
            self.follow(self.session.location, scroll)
