"""A table's cells, and which of them are merged."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from inspector.model import Box
from inspector.page.layout.graphics import RulingIndex
from inspector.page.layout.lines.text_line import TextLine
from inspector.text.words import word_count

# A first column that is filled in more than this share of the rows names those, and no groups of them.
_GROUP_NAMES = 0.55


@dataclass(slots=True, eq=False)
class GridCell:
    """A cell: the rows from `top` up to `bottom`, and the columns from `left` up to `right`."""

    top: int
    left: int
    bottom: int
    right: int
    lines: list[TextLine]


@dataclass(slots=True)
class TableGrid:
    xs: list[float]  # With the outer edges.
    ys: list[float]
    cells: list[GridCell]  # In reading order.
    lattice: bool  # Rules part both its rows and its columns.

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys) - 1, len(self.xs) - 1

    @property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    @property
    def filled(self) -> list[GridCell]:
        return [cell for cell in self.cells if cell.lines]

    def column(self, number: int) -> list[str]:
        return [" ".join(line.text for line in cell.lines) for cell in self.filled if cell.left == number]


def _groups(grid: TableGrid, table: Sequence[Sequence[GridCell]], horizontal: RulingIndex) -> set[int]:
    """The rows that share their first cell with the row above, where the first column names groups of full rows."""
    body = table[1:]
    names = [row[0] for row in body if row[0].lines]
    # A statement gives each day's date once, and a page may well start in the middle of a day.
    wordy = all(word_count(text) and not text[0].isdigit() for text in (name.lines[0].text for name in names))
    if (
        len(table[0]) < 3
        or not 0 < len(names) <= _GROUP_NAMES * len(body)
        or not wordy
        or not all(row[1].lines for row in body)
    ):
        return set()
    ruled = [top for top in range(2, len(table)) if horizontal.cover(grid.ys[top], grid.xs[0], grid.xs[1])]
    shared: set[int] = set()
    for start, stop in itertools.pairwise([1, *ruled, len(table)]):
        own = [name for name in names if start <= name.top < stop]
        starts = [name.top for name in own]
        if own and own[0].top > start:
            # The names stand in the middle of their groups.
            starts = [start]
            for name in own[:-1]:
                end = name.lines[0].top + name.lines[-1].bottom - grid.ys[starts[-1]]
                starts.append(min(range(name.top + 1, stop), key=lambda top: abs(grid.ys[top] - end)))
        shared |= set(range(start, stop)) - set(starts) if own else set()
    return shared


class _CellMerger:
    """Joins neighbouring cells that no rule parts, or that text reaches across."""

    def __init__(self, grid: TableGrid, horizontal: RulingIndex, vertical: RulingIndex, groups: set[int]) -> None:
        self._grid, self._horizontal, self._vertical, self._groups = grid, horizontal, vertical, groups
        self._has_subheader = False

    def sideways(self, left: GridCell, right: GridCell, open_row: bool) -> bool:
        x, ys = self._grid.xs[right.left], self._grid.ys
        if self._vertical.cover(x, ys[left.top], ys[left.bottom]):
            return False
        if any(line.x1 > x + 1 for line in left.lines) or any(line.x0 < x - 1 for line in right.lines):
            horizontal = any(abs(line.centre - x) < 0.25 * (line.x1 - line.x0) for line in left.lines + right.lines)
            return not (left.lines and right.lines) or (horizontal and bool(self._vertical.at(x)))
        if left.lines and right.lines:
            return False
        return (not open_row and any(rule.drawn for rule in self._vertical.at(x))) or self._share_underline(left, right)

    def _is_open(self, row: Sequence[GridCell]) -> bool:
        """Whether a row has several texts and no rules at all, so that a missing rule says nothing."""
        xs, ys = self._grid.xs, self._grid.ys
        ruled = any(self._vertical.cover(xs[cell.left], ys[cell.top], ys[cell.bottom]) for cell in row[1:])
        return not ruled and sum(bool(cell.lines) for cell in row) > 1

    def _share_underline(self, left: GridCell, right: GridCell) -> bool:
        """A short rule under a header shows which columns it stands for."""
        xs, ys = self._grid.xs, self._grid.ys
        if left.top > 1 or left.bottom == len(ys) - 1:
            return False
        start, stop = (xs[left.right - 1] + xs[left.right]) / 2, (xs[right.left] + xs[right.right]) / 2
        short = (rule for rule in self._horizontal.at(ys[left.bottom]) if not rule.covers(xs[0], xs[1]))
        return any(rule.start < start and stop < rule.stop for rule in short)

    def downwards(self, upper: GridCell, lower: GridCell) -> bool:
        y, xs = self._grid.ys[lower.top], self._grid.xs
        if (upper.left, upper.right) != (lower.left, lower.right) or self._horizontal.cover(
            y, xs[upper.left], xs[upper.right]
        ):
            return False
        grouped = (lower.left == 0 and lower.top in self._groups) or (lower.top == 1 and self._has_subheader)
        if grouped and not (upper.lines and lower.lines):
            return True
        if not self._horizontal.at(y):
            return False
        if upper.lines and lower.lines:
            gap = min(line.top for line in lower.lines) - max(line.bottom for line in upper.lines)
            return self._grid.lattice or (upper.top == 0 and gap < 0.5 * lower.lines[0].size)
        return self._grid.lattice or upper.top == 0 or not lower.lines

    def merged(self, table: list[list[GridCell]]) -> list[GridCell]:
        cells: list[GridCell] = []
        above: dict[int, GridCell] = {}
        for row in table:
            joined, open_row = [row[0]], self._is_open(row)
            for cell in row[1:]:
                if self.sideways(joined[-1], cell, open_row):
                    joined[-1].right = cell.right
                    joined[-1].lines += cell.lines
                else:
                    joined.append(cell)
            if not cells:
                self._has_subheader = any(cell.left and cell.right - cell.left > 1 for cell in joined)
            below = {}
            for cell in joined:
                if (upper := above.get(cell.left)) and self.downwards(upper, cell):
                    upper.bottom = cell.bottom
                    upper.lines += cell.lines
                    below[cell.left] = upper
                else:
                    cells.append(cell)
                    below[cell.left] = cell
            above = below
        return cells


def _compacted(grid: TableGrid) -> TableGrid:
    """Without the boundaries at which no cell starts."""
    tops = sorted({cell.top for cell in grid.cells} | {len(grid.ys) - 1})
    lefts = sorted({cell.left for cell in grid.cells} | {len(grid.xs) - 1})
    for cell in grid.cells:
        cell.top, cell.bottom = bisect.bisect_left(tops, cell.top), bisect.bisect_left(tops, cell.bottom)
        cell.left, cell.right = bisect.bisect_left(lefts, cell.left), bisect.bisect_left(lefts, cell.right)
    return TableGrid([grid.xs[at] for at in lefts], [grid.ys[at] for at in tops], grid.cells, grid.lattice)


def with_merged_cells(
    grid: TableGrid, table: list[list[GridCell]], horizontal: RulingIndex, vertical: RulingIndex
) -> TableGrid:
    """The grid with the cells of these rows."""
    grid.cells = _CellMerger(grid, horizontal, vertical, _groups(grid, table, horizontal)).merged(table)
    return _compacted(grid)
