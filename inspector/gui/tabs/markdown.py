"""The Markdown that an export would write."""

from __future__ import annotations

import functools
from dataclasses import replace

from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.tabs.preview import PreviewTab, plain_block, with_replaced_blocks
from inspector.gui.text.view import TextView
from inspector.model import ExtractedDocument, Part
from inspector.model.continuation import joined
from inspector.model.references import UNPLACED


def _markdown(document: ExtractedDocument, token: CancelToken) -> Contents:
    from inspector.export.markdown import markdown_pieces

    if (source := document.markdown) is not None:
        whole = Part(UNPLACED, source, blocks=(plain_block(source),))
        return Contents.of(replace(document, all_parts=(whole,), warnings=()))
    pieces = token.watch(markdown_pieces(joined(document).document.blocks, document.include))
    blocks = {block.id: plain_block(text.lstrip("\n"), tight=not text.startswith("\n\n")) for block, text in pieces}
    return with_replaced_blocks(document, blocks, token)


class MarkdownTab(PreviewTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session, TextView("Markdown"))
        self._source = False  # A Markdown file is shown whole, as it is, and not block by block.

    def compute(self, document: ExtractedDocument) -> None:
        self._source = document.markdown is not None
        self.task.start(functools.partial(_markdown, document), self.present)

    def in_document(self, location: Location) -> Location:
        return self.session.location if self._source else super().in_document(location)

    def follow(self, location: Location, scroll: bool) -> None:
        if not self._source:
            super().follow(location, scroll)

    def follow_scrolling(self) -> None:
        if not self._source:
            super().follow_scrolling()
