"""Our text beside another. Each part is a table of two columns, with a new row just before each difference."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from inspector.comparison import Difference
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.location import Location
from inspector.gui.tabs.compared_text import ComparedText, DifferenceRange, ranges_within
from inspector.gui.tabs.paired_rows import OURS, THEIRS, ComparisonInRows
from inspector.model import ExtractedDocument


class SideBySide(ComparedText):
    def __init__(self, document: ExtractedDocument, result: ComparisonInRows, token: CancelToken) -> None:
        super().__init__(document, result.comparison)
        self._starts: list[list[int]] = []  # For each part, where each cell starts in its side's text.
        self._block_starts = {placed.block.id: placed.start for placed in self._places.blocks}
        parts = []
        for part in token.watch(self._parts):
            rows = result.rows.get(part.reference)
            self._starts.append(rows.starts if rows else [])
            parts.append(replace(part, blocks=(rows.table,) if rows else ()))
        self.contents = Contents.of(replace(document, all_parts=tuple(parts), warnings=()))
        self._sides = [sorted(self._ranges(side), key=lambda one: (one.start, one.stop)) for side in (OURS, THEIRS)]

    def highlights(self, cell: Cursor, start: int, stop: int) -> Iterator[DifferenceRange]:
        return ranges_within(self._sides[cell.cell % 2], self._starts[cell.part][cell.cell], start, stop)

    def cursor_at(self, difference: Difference) -> Cursor | None:
        part = self.contents.positions.get(difference.reference, 0)
        if difference.start == difference.end:
            return self._cursor(part, difference.other_start, THEIRS)
        return self._cursor(part, difference.start)

    def _cursor(self, part: int, offset: int, side: int = OURS) -> Cursor | None:
        """The place in the view of an offset in one side's text."""
        if not (starts := self._starts[part][side::2]):
            return None
        row = max(bisect_right(starts, offset) - 1, 0)
        length = len(self.contents.parts[part].blocks[0].runs[2 * row + side].text)
        return Cursor(part, 0, 2 * row + side, min(max(offset - starts[row], 0), length))

    def cursor_of(self, location: Location) -> Cursor | None:
        if location.block is None:
            return None
        start = self._block_starts.get(self._parts[location.part].blocks[location.block].id)
        return None if start is None else self._cursor(location.part, start)

    def location(self, cursor: Cursor) -> Location:
        """On their side, that is the block beside the row's start."""
        side = cursor.cell % 2
        offset = self._starts[cursor.part][cursor.cell - side] + (0 if side else cursor.offset)
        return self._at(cursor.part, offset)

    def _at(self, part: int, offset: int) -> Location:
        own = (placed.block for placed in self._places.within(offset, offset + 1) if placed.part is self._parts[part])
        return Location(part, self._parts[part].blocks.index(block) if (block := next(own, None)) else None)

    def _ranges(self, side: int) -> Iterator[DifferenceRange]:
        for one in self.differences:
            start, stop = (one.other_start, one.other_end) if side else (one.start, one.end)
            if start < stop:
                yield DifferenceRange(start, stop, one)
