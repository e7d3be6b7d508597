"""Cutting a section into stretches that fit a size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from inspector.export.length import SENTENCE_END, measure
from inspector.export.options import ExportOptions
from inspector.export.sections import Section
from inspector.model import BlockKind, ExtractedDocument
from inspector.model.joining import PlacedBlock, cell_pieces

# A chunk that is mostly its heading says too little of its own.
_HEADING_SHARE = 0.5
# A row means little without its header, so that may take more.
_HEADER_SHARE = 0.75
# The splitter reads to the end of a sentence for each chunk, so text without sentences is given to it in portions.
_CHUNKS_AT_ONCE = 16


class Cut(NamedTuple):
    """A chunk's content is `prefix + document.text[start:end]`."""

    start: int
    end: int
    prefix: str = ""  # The heading and the table's header that it repeats.


class Cutter:
    def __init__(self, document: ExtractedDocument, options: ExportOptions) -> None:
        self._text, self._include, self._overlap = document.text, document.include, options.shared
        self._measure = measure(options.tokenizer)
        self._size = max(options.chunk_size - self._measure.overhead, 1)

    def cut(self, section: Section) -> list[Cut]:
        title = f"{section.title}\n\n" if section.title else ""
        if self._measure.size(title) > self._size * _HEADING_SHARE:
            title = ""
        printed = section.heading is None or bool(section.heading.runs)
        if self._fits(whole := Cut(section.start, section.end, "" if printed else title)):
            return [whole]
        cuts = list(self._prose(section.blocks[:1], "")) if section.heading else []
        for is_table, group in groupby(section.body, lambda placed: placed.block.kind is BlockKind.TABLE):
            blocks = list(group)
            for pieces in (self._table(one, title) for one in blocks) if is_table else [self._prose(blocks, title)]:
                first, *rest = pieces
                joined = self.join(cuts[-1], first) if cuts else None
                cuts[len(cuts) - bool(joined) :] = [joined or first, *rest]
        return cuts

    def join(self, first: Cut, second: Cut) -> Cut | None:
        """Both as one, if that fits."""
        joined = first._replace(end=second.end)
        return joined if self._fits(joined) else None

    def _fits(self, cut: Cut) -> bool:
        return self._measure.size(cut.prefix + self._text[cut.start : cut.end]) <= self._size

    def _room(self, prefix: str) -> int:
        return self._size - self._measure.size(prefix)

    def _prose(self, blocks: Sequence[PlacedBlock], prefix: str) -> Iterator[Cut]:
        """A window that slides over sentences. It reads a copy of equal length in which wrapped lines are joined."""
        copy, end = [], blocks[0].start
        for placed in blocks:
            text = self._text[placed.start : placed.end]
            line_end = SENTENCE_END if placed.block.kind is BlockKind.CODE else " "
            copy += [
                SENTENCE_END * (placed.start - end),
                text.replace("\n\n", SENTENCE_END * 2).replace("\n", line_end),
            ]
            end = placed.end
        return self._split("".join(copy), blocks[0].start, prefix, self._room(prefix), self._overlap)

    def _split(self, copy: str, offset: int, prefix: str, room: int, overlap: int) -> Iterator[Cut]:
        for at, piece in self._pieces(copy, room, overlap):
            cut = Cut(offset + at, offset + at + len(piece), prefix)
            if self._fits(cut):
                yield cut
            elif room > 1:  # Tokens do not quite add up: a text can cost more after a prefix than alone.
                yield from self._split(piece, cut.start, prefix, room - 1, 0)
            else:
                yield cut._replace(prefix="")

    def _pieces(self, copy: str, room: int, overlap: int) -> Iterator[tuple[int, str]]:
        splitter, start = self._measure.splitter(room, min(overlap, room - 1)), 0
        while start < len(copy):
            stop = start + room * _CHUNKS_AT_ONCE
            pieces = splitter.chunk_indices(copy[start:stop])
            if stop < len(copy) and pieces and pieces[-1][0]:
                stop = start + pieces.pop()[0]  # The last may go on, so it is cut again with what follows.
            yield from ((start + at, piece) for at, piece in pieces)
            start = stop

    def _table(self, placed: PlacedBlock, title: str) -> Iterator[Cut]:
        if self._fits(whole := Cut(placed.start, placed.end, title)):
            yield whole
            return
        lines = self._text[placed.start : placed.end].split("\n")
        starts = list(accumulate((len(line) + 1 for line in lines), initial=placed.start))
        header = self._text[placed.start : starts[min(self._header_lines(placed), len(lines) - 1)]]
        choices = title + header, header, title
        prefix = next(one for one in choices if self._measure.size(one) <= self._size * _HEADER_SHARE)
        body = placed.start + len(header)
        row = 0
        while row < len(lines):
            own = prefix if starts[row] >= body else title
            stop, room = row, self._room(own) + 1  # The last row has no line end.
            while stop < len(lines) and (room := room - self._measure.size(lines[stop] + "\n")) >= 0:
                stop += 1
            while stop > row and not self._fits(Cut(starts[row], starts[stop] - 1, own)):
                stop -= 1
            if stop > row:
                yield Cut(starts[row], starts[stop] - 1, own)
            elif self._fits(alone := Cut(starts[row], starts[row + 1] - 1, header if own != title else "")):
                yield alone
            else:
                yield from self._split(lines[row], starts[row], own, self._room(own), 0)
            row = max(stop, row + 1)

    def _header_lines(self, placed: PlacedBlock) -> int:
        """The leading rows that are marked as a header, or else the first."""
        block = placed.block
        if not block.cells:  # A Markdown file's table has its rule under its header.
            return 2
        lines = 0
        for _, cells in groupby(block.cells, lambda cell: cell.row):
            filled = [cell.header for cell in cells if cell_pieces(block, cell, self._include)]
            if not all(filled):
                return lines or 1
            lines += bool(filled)
        return 1
