"""Our text beside another. Each part is a table of two columns, with a new row just before each difference."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from inspector.comparison import LOSSES, Comparison, Difference, DifferenceKind, PartComparison
from inspector.export.provenance import ProvenanceIndex
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.location import Location
from inspector.gui.state.memory import small_pieces
from inspector.model import Block, Cell, ExtractedDocument, Run, table
from inspector.model.page_status import PageStatus

OURS, THEIRS = 0, 1
# A row starts up to this many words before its difference, to give it context.
_LEAD_WORDS, _LEAD_CHARACTERS = 6, 200
# Differences that are fewer characters apart share a row.
_SHORTEST_ROW = 120
_WORD = re.compile(r"\S+")

Offsets = tuple[int, int]  # One for each side.


class _DifferenceRange(NamedTuple):
    """Where a difference lies in the text of one side."""

    start: int
    stop: int
    difference: Difference


def _lead(text: str, start: int, stop: int) -> list[int]:
    """The starts of the last words before `stop`."""
    return [word.start() for word in _WORD.finditer(text, max(start, stop - _LEAD_CHARACTERS), stop)][-_LEAD_WORDS:]


def _cuts(texts: tuple[str, str], part: PartComparison) -> Iterator[Offsets]:
    """Offsets in the two texts that correspond."""
    yield (last := (part.start, part.other_start))
    for one in part.differences:
        in_step = last[THEIRS] <= one.other_start <= part.other_end and one.kind is not DifferenceKind.REORDERED
        if in_step and one.start - last[OURS] >= _SHORTEST_ROW:
            line = texts[OURS].rfind("\n", last[OURS], one.start) + 1
            ours = _lead(texts[OURS], max(last[OURS], line), one.start)
            theirs = _lead(texts[THEIRS], last[THEIRS], one.other_start)
            words = min(len(ours), len(theirs))
            yield (last := (ours[-words], theirs[-words]) if words else (one.start, one.other_start))
    yield part.end, part.other_end


def _status(part: PartComparison | None) -> PageStatus:
    kinds = {difference.kind for difference in part.differences} if part else set()
    if kinds & {*LOSSES, DifferenceKind.REDACTED}:
        return PageStatus.ERROR
    return PageStatus.WARNING if kinds else PageStatus.GOOD if part else PageStatus.BLANK


class SideBySide:
    """A comparison ready to show. The time to make it grows with the document."""

    def __init__(self, document: ExtractedDocument, comparison: Comparison, token: CancelToken) -> None:
        self.comparison, self.differences = comparison, comparison.differences
        self._texts, self._places = (document.text, comparison.other_text), ProvenanceIndex(document)
        self._starts: list[list[int]] = []  # For each part, where each cell starts in its side's text.
        self._parts = document.all_parts
        self._block_starts = {placed.block.id: placed.start for placed in self._places.blocks}
        compared = [comparison.parts.get(part.reference) for part in self._parts]
        parts = []
        for part, own in token.watch(zip(self._parts, compared, strict=True)):
            self._starts.append([])
            parts.append(replace(part, blocks=tuple(self._table(own)) if own else ()))
        self.contents = Contents.of(replace(document, all_parts=tuple(parts), warnings=()))
        self.statuses = [_status(own) for own in compared]
        self._sides = [sorted(self._ranges(side), key=lambda one: (one.start, one.stop)) for side in (OURS, THEIRS)]

    def pieces(self) -> Iterator[object]:
        """The many small objects that this holds, for `free_gradually`."""
        yield from small_pieces(self._parts)
        yield from small_pieces(self.contents.parts)
        yield from self._places.blocks
        yield from self.differences

    def highlights(self, cell: Cursor, start: int, stop: int) -> Iterator[tuple[int, int, Difference]]:
        """The differences in a range of a cell, with their offsets in the cell."""
        base, highlights = self._starts[cell.part][cell.cell], self._sides[cell.cell % 2]
        first = max(bisect_right(highlights, base + start, key=lambda highlight: highlight.start) - 1, 0)
        for at in range(first, len(highlights)):
            highlight = highlights[at]
            if highlight.start >= base + stop:
                return
            yield highlight.start - base, highlight.stop - base, highlight.difference

    def cursor(self, part: int, offset: int, side: int = OURS) -> Cursor | None:
        """The place in the view of an offset in one side's text."""
        if not (starts := self._starts[part][side::2]):
            return None
        row = max(bisect_right(starts, offset) - 1, 0)
        length = len(self.contents.parts[part].blocks[0].runs[2 * row + side].text)
        return Cursor(part, 0, 2 * row + side, min(max(offset - starts[row], 0), length))

    def cursor_of(self, block: Block | None, part: int) -> Cursor | None:
        start = self._block_starts.get(block.id) if block else None
        return None if start is None else self.cursor(part, start)

    def location(self, cursor: Cursor) -> Location:
        """The document's block for a place in the view. On their side, that is the block beside the row's start."""
        side = cursor.cell % 2
        offset = self._starts[cursor.part][cursor.cell - side] + (0 if side else cursor.offset)
        return self._at(cursor.part, offset)

    def location_of(self, difference: Difference) -> Location:
        part = self.contents.positions.get(difference.reference, 0)
        blocks = (at for at, block in enumerate(self._parts[part].blocks) if block.id == difference.block)
        boxes = tuple(box for page, box in difference.boxes if page == self._parts[part].page_number)
        return Location(part, next(blocks, None) if difference.block else None, boxes=boxes)

    def _at(self, part: int, offset: int) -> Location:
        own = (placed.block for placed in self._places.within(offset, offset + 1) if placed.part is self._parts[part])
        return Location(part, self._parts[part].blocks.index(block) if (block := next(own, None)) else None)

    def _ranges(self, side: int) -> Iterator[_DifferenceRange]:
        for one in self.differences:
            start, stop = (one.other_start, one.other_end) if side else (one.start, one.end)
            if start < stop:
                yield _DifferenceRange(start, stop, one)

    def _table(self, part: PartComparison) -> Iterator[Block]:
        cells = []
        for row, (starts, stops) in enumerate(pairwise(_cuts(self._texts, part))):
            for side, text in enumerate(self._texts):
                own = text[starts[side] : stops[side]]
                self._starts[-1].append(starts[side] + len(own) - len(own.lstrip()))
                cells.append((Cell(row, side), [Run(own.strip().replace("\f", "\n"))]))
        if any(runs[0].text for _, runs in cells):
            yield table(cells)
        else:
            self._starts[-1].clear()
