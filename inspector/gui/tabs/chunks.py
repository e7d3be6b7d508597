"""The chunks that an export would write, highlighted in the text and on the page."""

from __future__ import annotations

import functools
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QSpinBox

from inspector.export import ExportOptions
from inspector.gui import theme
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.location import Location, PageHighlight
from inspector.gui.state.memory import free_gradually, small_pieces
from inspector.gui.state.session import Session
from inspector.gui.tabs.preview import PreviewTab, plain_block, with_replaced_blocks
from inspector.gui.text.text_layout import Highlight, TextLayout
from inspector.gui.text.view import TextView
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import TYPING_PAUSE_MS, Label, bar, timer
from inspector.model import BlockKind, ExtractedDocument
from inspector.model.joining import placed_blocks
from inspector.model.phrases import count

if TYPE_CHECKING:
    from inspector.export.chunks import Chunk, Chunker

_GUTTER = 52  # Pixels at the left, for the chunks' numbers.
_SMALLEST, _LARGEST = 20, 1_000_000  # The range of a chunk's size, in characters.


class _ChunkSource(NamedTuple):
    """What chunks are cut from. It is made once, and reused when the size or the overlap changes."""

    document: ExtractedDocument
    chunker: Chunker
    contents: Contents  # The exported text, block for block.
    starts: Mapping[str, int]  # The offset of each block in the document's text, by id.

    def pieces(self) -> Iterator[object]:
        """The many small objects that this holds, for `free_gradually`."""
        yield from small_pieces(self.contents.parts)
        yield from small_pieces(self.document.all_parts)
        yield self.chunker


class _ChunkPreview(NamedTuple):
    source: _ChunkSource
    chunks: list[Chunk]
    by_page: dict[int, list[PageHighlight]]


def _make_source(document: ExtractedDocument, token: CancelToken) -> _ChunkSource:
    from inspector.export.chunks import Chunker

    blocks, starts = {}, {}
    for placed in token.watch(placed_blocks(document)):
        block = placed.block
        kind = BlockKind.PARAGRAPH if block.kind in (BlockKind.TABLE, BlockKind.IMAGE) else block.kind
        plain = plain_block(document.text[placed.start : placed.end], kind, tight=block.tight)
        blocks[block.id], starts[block.id] = plain._replace(id=block.id, level=block.level), placed.start
    return _ChunkSource(document, Chunker(document), with_replaced_blocks(document, blocks, token), starts)


def _cut(
    document: ExtractedDocument, source: _ChunkSource | None, options: ExportOptions, token: CancelToken
) -> _ChunkPreview:
    source = source or _make_source(document, token)
    chunks = list(token.watch(source.chunker.chunks(options)))
    highlights: dict[int, list[PageHighlight]] = {}
    for at, chunk in enumerate(chunks):
        for page, box in () if chunk.references[0].attachments else chunk.boxes:
            highlights.setdefault(page, []).append(
                PageHighlight(box, (LIGHT.accent, LIGHT.good)[at % 2].foreground, str(at + 1))
            )
    return _ChunkPreview(source, chunks, highlights)


def _spin_box(name: str, least: int, value: int, step: int) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setRange(least, _LARGEST)
    box.setValue(value)
    box.setSingleStep(step)
    return box


class ChunksTab(PreviewTab):
    def __init__(self, session: Session) -> None:
        usual = ExportOptions()
        self.size_box = _spin_box("Chunk size in characters", _SMALLEST, usual.chunk_size, 100)
        self.overlap_box = _spin_box("Overlap in characters", 0, usual.overlap_size, 20)
        self.total = Label(muted=True)
        controls = bar(Label("Size"), self.size_box, Label("Overlap"), self.overlap_box, None, self.total)
        super().__init__(session, TextView("Chunks", gutter=_GUTTER), controls)
        self._source: _ChunkSource | None = None
        self.chunks: Sequence[Chunk] = ()
        self._by_page: Mapping[int, Sequence[PageHighlight]] = {}
        self.view.shades_selected = False  # A shaded block would look like a chunk.
        self.view.highlighters.append(self._highlights)
        self.view.location_picked.connect(self._describe)
        typing = timer(self, TYPING_PAUSE_MS, self.recompute)
        for box in self.size_box, self.overlap_box:
            box.valueChanged.connect(lambda: typing.start())

    @property
    def options(self) -> ExportOptions:
        """If the overlap is not smaller than the size, half the size is used."""
        size, overlap = self.size_box.value(), self.overlap_box.value()
        return ExportOptions(size, overlap if overlap < size else size // 2)

    def compute(self, document: ExtractedDocument) -> None:
        self.task.start(functools.partial(_cut, document, self._source, self.options), self._show)

    def clear(self) -> None:
        super().clear()
        if self._source:
            free_gradually(self._source.pieces(), self.chunks, self._by_page.values())
        self._source, self.chunks, self._by_page = None, (), {}
        self.total.setText("")

    def _show(self, result: _ChunkPreview) -> None:
        if self.chunks:
            free_gradually(self.chunks, self._by_page.values())
        self._source, self.chunks, self._by_page = result
        self.present(self._source.contents)
        self.view.viewport().update()
        self.total.setText(count(len(self.chunks), "chunk"))
        if not self.size_box.hasFocus():
            self.overlap_box.setValue(self.options.overlap_size)
        self.session.set_highlights(self, lambda page: self._by_page.get(page, ()) if self.isVisible() else ())

    def _touching(self, start: int, stop: int) -> Iterator[int]:
        later = range(bisect_right(self.chunks, start, key=lambda chunk: chunk.end), len(self.chunks))
        return takewhile(lambda at: self.chunks[at].start < stop, later)

    def _highlights(self, layout: TextLayout, start: int, stop: int) -> Iterator[Highlight]:
        if not self._source or not self.view.row_model:
            return
        colours, base = theme.colours(), self._source.starts[self.view.row_model.block(layout.cell).id]
        for at in self._touching(base + start, base + stop):
            first, last = self.chunks[at].start - base, self.chunks[at].end - base
            yield Highlight(first, last, (colours.accent, colours.good)[at % 2].background, str(at + 1))
            if at and (shared := self.chunks[at - 1].end - base) > first:
                yield Highlight(first, shared, colours.warning.background)

    def _describe(self, _: Location) -> None:
        if self._source and self.view.row_model and (caret := self.view.caret):
            offset = self._source.starts.get(self.view.row_model.block(caret).id, 0) + caret.offset
            for at in self._touching(offset, offset + 1):
                chunk = self.chunks[at]
                about = [chunk.hierarchy, count(len(chunk.content), "character"), *chunk.warnings]
                self.session.message_posted.emit(f"Chunk {at + 1:,}: {', '.join(about)}")
