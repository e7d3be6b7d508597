"""Our text beside another. Each part is a table of two columns, with a new row just before each difference."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from inspector.comparison import Comparison, Difference, DifferenceKind, PartComparison
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.location import Location
from inspector.gui.tabs.compared_text import ComparedText, DifferenceRange, ranges_within
from inspector.model import Block, Cell, ExtractedDocument, Run, table

OURS, THEIRS = 0, 1
# A row starts up to this many words before its difference, to give it context.
_LEAD_WORDS, _LEAD_CHARACTERS = 6, 200
# Differences that are fewer characters apart share a row.
_SHORTEST_ROW = 120
_WORD = re.compile(r"\S+")

Offsets = tuple[int, int]  # One for each side.


def _preceding_words(text: str, start: int, stop: int) -> list[int]:
    """The starts of the last words before `stop`."""
    return [word.start() for word in _WORD.finditer(text, max(start, stop - _LEAD_CHARACTERS), stop)][-_LEAD_WORDS:]


def _cuts(texts: tuple[str, str], part: PartComparison) -> Iterator[Offsets]:
    """Offsets in the two texts that correspond."""
    yield (last := (part.start, part.other_start))
    for one in part.differences:
        in_step = last[THEIRS] <= one.other_start <= part.other_end and one.kind is not DifferenceKind.REORDERED
        if in_step and one.start - last[OURS] >= _SHORTEST_ROW:
            line = texts[OURS].rfind("\n", last[OURS], one.start) + 1
            ours = _preceding_words(texts[OURS], max(last[OURS], line), one.start)
            theirs = _preceding_words(texts[THEIRS], last[THEIRS], one.other_start)
            words = min(len(ours), len(theirs))
            yield (last := (ours[-words], theirs[-words]) if words else (one.start, one.other_start))
    yield part.end, part.other_end


class SideBySide(ComparedText):
    def __init__(self, document: ExtractedDocument, comparison: Comparison, token: CancelToken) -> None:
        super().__init__(document, comparison)
        self._texts = document.text, comparison.other_text
        self._starts: list[list[int]] = []  # For each part, where each cell starts in its side's text.
        self._block_starts = {placed.block.id: placed.start for placed in self._places.blocks}
        parts = []
        for part in token.watch(self._parts):
            self._starts.append([])
            own = comparison.parts.get(part.reference)
            parts.append(replace(part, blocks=tuple(self._table(own)) if own else ()))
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
