"""Splitting a section into chunks that fit a size."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import accumulate, groupby
from typing import NamedTuple

from inspector.export.length import SENTENCE_END, length_function
from inspector.export.options import ExportOptions
from inspector.export.sections import Section
from inspector.export.tables import lacks_header
from inspector.model import BlockKind, ExtractedDocument
from inspector.model.joining import PlacedBlock, block_text, cell_pieces

# A heading that would take more than this share of a chunk is not repeated, as it would leave little room for text.
_HEADING_SHARE = 0.5
# A table's header may take a larger share, because a row means little without it.
_HEADER_SHARE = 0.75
# The library reads to the end of a sentence for each chunk. Giving it this many chunks' worth of text at a time
# keeps the time linear for text that has no sentences.
_CHUNKS_AT_ONCE = 16
# In a Markdown file, a table's header is its first row and the rule under it.
_MARKDOWN_HEADER_LINES = 2
_FIGURE_LABEL = re.compile(r"fig|abb|рис|[图圖図]", re.IGNORECASE)


class ChunkSpan(NamedTuple):
    """A chunk's content is `prefix + document.text[start:end]`."""

    start: int
    end: int
    prefix: str = ""  # The heading, and the table's caption and header, that it repeats.


class _CaptionedTable(NamedTuple):
    table: PlacedBlock
    caption: PlacedBlock | None  # It stands directly before or after the table.


def _caption_index(blocks: Sequence[PlacedBlock], at: int, taken: Set[int]) -> int | None:
    """Where the caption of a table is, unless another table has taken it or it is a figure's."""
    for near in at - 1, at + 1:
        if 0 <= near < len(blocks) and near not in taken and blocks[near].block.kind is BlockKind.CAPTION:
            text = block_text(blocks[near].block)
            if not _FIGURE_LABEL.match(text):
                return near
    return None


def _stretches(blocks: Sequence[PlacedBlock]) -> Iterator[_CaptionedTable | Sequence[PlacedBlock]]:
    """Each table with its caption, and the blocks between them."""
    taken: set[int] = set()
    start = 0
    for at, placed in enumerate(blocks):
        if placed.block.kind is BlockKind.TABLE:
            caption = _caption_index(blocks, at, taken)
            own = {at, at if caption is None else caption}
            if start < min(own):
                yield blocks[start : min(own)]
            yield _CaptionedTable(placed, None if caption is None else blocks[caption])
            taken, start = own, max(own) + 1
    if start < len(blocks):
        yield blocks[start:]


def _take(texts: Iterator[str], characters: int) -> str:
    """The next texts, joined, until they have at least this many characters."""
    taken = []
    while characters > 0 and (text := next(texts, None)) is not None:
        taken.append(text)
        characters -= len(text)
    return "".join(taken)


class SectionSplitter:
    def __init__(self, document: ExtractedDocument, options: ExportOptions) -> None:
        self._text, self._include, self._overlap = document.text, document.include, options.overlap_size
        self._length = length_function(options.tokenizer)
        self._size = max(options.chunk_size - self._length.overhead, 1)

    def split(self, section: Section, resumed: bool = False) -> list[ChunkSpan]:
        """`resumed` means that these blocks are not the section's first, so each of their chunks repeats its title."""
        title = f"{section.title}\n\n" if section.title else ""
        if self._length.size(title) > self._size * _HEADING_SHARE:
            title = ""
        printed = not resumed and (section.heading is None or bool(section.heading.runs))
        if self._fits(whole := ChunkSpan(section.start, section.end, "" if printed else title)):
            return [whole]
        spans = list(self._prose(section.blocks[:1], "")) if section.heading else []
        for stretch in _stretches(section.body):
            first, *rest = (
                self._table(stretch, title) if isinstance(stretch, _CaptionedTable) else self._prose(stretch, title)
            )
            joined = self.join(spans[-1], first) if spans else None
            spans[len(spans) - bool(joined) :] = [joined or first, *rest]
        return spans

    def join(self, first: ChunkSpan, second: ChunkSpan) -> ChunkSpan | None:
        """The two as one chunk, or None if that would be too large."""
        joined = first._replace(end=second.end)
        return joined if self._fits(joined) else None

    def _fits(self, span: ChunkSpan) -> bool:
        if self._length.least_size(span.end - span.start) > self._size:
            return False  # This saves copying a long section.
        return self._length.size(span.prefix + self._text[span.start : span.end]) <= self._size

    def _room(self, prefix: str) -> int:
        return self._size - self._length.size(prefix)

    def _prose(self, blocks: Sequence[PlacedBlock], prefix: str) -> Iterator[ChunkSpan]:
        """Split between sentences."""
        return self._split_text(self._unwrapped(blocks), blocks[0].start, prefix, self._room(prefix), self._overlap)

    def _unwrapped(self, blocks: Sequence[PlacedBlock]) -> Iterator[str]:
        """The library gets a copy of the text, of the same length, in which wrapped lines are joined."""
        end = blocks[0].start
        for placed in blocks:
            text = self._text[placed.start : placed.end]
            line_end = SENTENCE_END if placed.block.kind is BlockKind.CODE else " "
            yield SENTENCE_END * (placed.start - end)
            yield text.replace("\n\n", SENTENCE_END * 2).replace("\n", line_end)
            end = placed.end

    def _split_text(
        self, copy: Iterable[str], offset: int, prefix: str, room: int, overlap: int
    ) -> Iterator[ChunkSpan]:
        """`copy` is the text at this offset, in any number of strings."""
        for at, piece in self._pieces(iter(copy), room, overlap):
            span = ChunkSpan(offset + at, offset + at + len(piece), prefix)
            if self._fits(span):
                yield span
            elif room > 1:  # Tokens do not quite add up: a text can cost more after a prefix than alone.
                yield from self._split_text([piece], span.start, prefix, room - 1, 0)
            else:
                yield span._replace(prefix="")

    def _pieces(self, copy: Iterator[str], room: int, overlap: int) -> Iterator[tuple[int, str]]:
        splitter, at_once = self._length.splitter(room, min(overlap, room - 1)), room * _CHUNKS_AT_ONCE
        text, offset, start = "", 0, 0  # The strings taken so far, from this offset in the copy on.
        while True:
            if len(text) - start <= at_once:
                text, offset, start = text[start:] + _take(copy, at_once + 1), offset + start, 0
            if not text:
                return
            stop = start + at_once
            pieces = splitter.chunk_indices(text[start:stop])
            last_start = max((at for at, _ in pieces), default=0)
            if stop < len(text) and last_start:
                pieces.pop()  # The last piece may continue, so it is split again with the text that follows.
                stop = start + last_start
            yield from ((offset + start + at, piece) for at, piece in pieces)
            start = stop

    def _table(self, captioned: _CaptionedTable, title: str) -> list[ChunkSpan]:
        table, caption = captioned.table, captioned.caption
        if not caption:
            return list(self._rows(table, title, ""))
        if self._fits(whole := ChunkSpan(min(table.start, caption.start), max(table.end, caption.end), title)):
            return [whole]
        label = self._text[caption.start : caption.end] + "\n\n"
        spans = list(self._rows(table, title, label))
        if caption.start < table.start:
            joined = self.join(ChunkSpan(caption.start, caption.end, title), spans[0])
            return [joined, *spans[1:]] if joined else [*self._prose([caption], title), *spans]
        last = spans[-1]._replace(prefix=spans[-1].prefix.replace(label, "", 1))
        joined = self.join(last, ChunkSpan(caption.start, caption.end))
        return [*spans[:-1], joined] if joined else [*spans, *self._prose([caption], title)]

    def _rows(self, placed: PlacedBlock, title: str, caption: str) -> Iterator[ChunkSpan]:
        """Split a table between its rows. Each chunk repeats the title, caption and header, room permitting."""
        if self._fits(whole := ChunkSpan(placed.start, placed.end, title + caption)):
            yield whole
            return
        lines = self._text[placed.start : placed.end].split("\n")
        starts = list(accumulate((len(line) + 1 for line in lines), initial=placed.start))
        header = self._text[placed.start : starts[min(self._header_lines(placed), len(lines) - 1)]]
        choices = (title + caption, header), (caption or title, header), (title, header), ("", header), (title, "")
        lead, repeated = next(one for one in choices if self._length.size("".join(one)) <= self._size * _HEADER_SHARE)
        body = placed.start + len(header)
        row = 0
        while row < len(lines):
            own = lead + repeated if starts[row] >= body else lead or title
            stop, room = row, self._room(own) + 1  # The last row has no line end.
            while stop < len(lines) and (room := room - self._length.size(lines[stop] + "\n")) >= 0:
                stop += 1
            while stop > row and not self._fits(ChunkSpan(starts[row], starts[stop] - 1, own)):
                stop -= 1
            if stop > row:
                yield ChunkSpan(starts[row], starts[stop] - 1, own)
            elif self._fits(
                alone := ChunkSpan(starts[row], starts[row + 1] - 1, repeated if starts[row] >= body else "")
            ):
                yield alone
            else:
                yield from self._split_text([lines[row]], starts[row], own, self._room(own), 0)
            row = max(stop, row + 1)

    def _header_lines(self, placed: PlacedBlock) -> int:
        """How many lines the header takes: the leading rows that are marked as a header, or else the first row."""
        block = placed.block
        if not block.cells:
            return _MARKDOWN_HEADER_LINES
        if lacks_header(block):
            return 0
        lines = 0
        for _, cells in groupby(block.cells, lambda cell: cell.row):
            filled = [cell.header for cell in cells if cell_pieces(block, cell, self._include)]
            if not all(filled):
                return lines or 1
            lines += bool(filled)
        return 1
