"""Joins the lines of a narrow, justified cell, whose spaces are as wide as the gaps between columns."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from operator import attrgetter

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import baseline_groups, full_lines
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.tables.grid.stored_rows import goes_back_up

# Only so many pieces are looked back on for the start of a cell.
_MAX_PIECES = 40


def _last_cell(stored: Sequence[TextLine], following: TextLine) -> list[TextLine]:
    """The pieces of the cell that the file has just finished, when it goes back up to start the next."""
    left, top = stored[-1].x0 - ROUNDING, following.top
    return list(itertools.takewhile(lambda line: line.x0 > left and line.bottom > top, reversed(stored)))


def _is_justified(cell: Sequence[TextLine]) -> bool:
    """Whether the lines before the last end in one place, and a sentence runs through their pieces."""
    *full, last = baseline_groups(cell)
    later = [piece for row in full for piece in row[1:]]
    ends = [row[-1].x1 for row in full]
    return len(last) == 1 and any(piece.text[0].islower() for piece in later) and max(ends) - min(ends) < ROUNDING


def with_justified_lines(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines, with the pieces of each justified one joined."""
    stored = sorted(lines, key=attrgetter("order", "x0"))
    pieces: set[TextLine] = set()
    joined = []
    for at, (line, following) in enumerate(itertools.pairwise(stored), 1):
        cell = _last_cell(stored[max(at - _MAX_PIECES, 0) : at], following) if goes_back_up(line, following) else []
        if cell and pieces.isdisjoint(cell) and _is_justified(cell):
            pieces.update(cell)
            joined += full_lines(cell)
    return [line for line in lines if line not in pieces] + joined
