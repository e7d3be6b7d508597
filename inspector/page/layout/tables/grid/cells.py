"""A table's grid of cells, and the merging of cells that span several rows or columns."""

from __future__ import annotations

import bisect
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inspector.model import Box
from inspector.page.layout.graphics import ROUNDING, ParallelRules
from inspector.page.layout.lines.grouping import bounding_box, vertical_gap
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import NUMERIC, share
from inspector.text.words import word_count

# A first column names groups of rows only if at most this share of its cells are filled.
_MAX_GROUP_NAMES = 0.55
# Such a table has at least a group's name, a row's name and a value in each row.
MIN_GROUPED_COLUMNS = 3
# With fewer rows, one that has no name is more likely the rest of a row from the page before.
_MIN_GROUPED_ROWS = 3
# A line is centred on a boundary if its centre is within this share of its width from it.
_CENTRED_SHARE = 0.25
# Ems by which the text of a cell that spans rows may be off their middle. Half a row is more.
_MAX_OFF_CENTRE = 0.4
# The rule below a header comes after at most so many rows.
_MAX_HEADER_ROWS = 3
# Ems: header lines that are closer than this belong to one cell.
_MAX_HEADER_LINE_GAP = 0.5


@dataclass(slots=True, eq=False)
class GridCell:
    """It covers the rows from `top` up to `bottom`, and the columns from `left` up to `right`."""

    top: int
    left: int
    bottom: int
    right: int
    lines: list[TextLine]

    @property
    def size(self) -> int:
        """How many positions of the grid it covers."""
        return (self.bottom - self.top) * (self.right - self.left)


@dataclass(slots=True, frozen=True)
class TableGrid:
    xs: list[float]  # The edges of the columns, including the outer ones.
    ys: list[float]  # The edges of the rows, likewise.
    cells: list[GridCell]  # In reading order.
    lattice: bool  # Rules separate both its rows and its columns.
    has_leaders: bool = False  # Leaders run from its labels to its figures.

    @property
    def row_count(self) -> int:
        return len(self.ys) - 1

    @property
    def column_count(self) -> int:
        return len(self.xs) - 1

    @property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    @property
    def filled(self) -> list[GridCell]:
        return [cell for cell in self.cells if cell.lines]

    @property
    def filled_share(self) -> float:
        return share([cell.lines for cell in self.cells])

    @property
    def lines(self) -> list[TextLine]:
        return [line for cell in self.cells for line in cell.lines]

    def column_texts(self, column: int) -> list[str]:
        """The text of each filled cell that starts in this column."""
        return [" ".join(line.text for line in cell.lines) for cell in self.filled if cell.left == column]


def _grouped_rows(grid: TableGrid, rows: Sequence[Sequence[GridCell]], horizontal: ParallelRules) -> set[int]:
    """Where the first column names groups of rows, the rows that share their first cell with the row above."""
    ruled = [top for top in range(1, len(rows)) if horizontal.cover(grid.ys[top], grid.xs[0], grid.xs[1])]
    first = (
        ruled[0]
        if ruled and ruled[0] <= _MAX_HEADER_ROWS and not any(row[0].lines for row in rows[1 : ruled[0]])
        else 1
    )
    body = rows[first:]
    names = [row[0] for row in body if row[0].lines]
    # Dates name no groups: a bank statement gives each date once, but its page may start in the middle of a day.
    are_words = all(word_count(text) and not text[0].isdigit() for text in (name.lines[0].text for name in names))
    if (
        grid.column_count < MIN_GROUPED_COLUMNS
        or len(body) < _MIN_GROUPED_ROWS
        or not 0 < len(names) <= _MAX_GROUP_NAMES * len(body)
        or not are_words
        or not all(row[1].lines for row in body)
    ):
        return set()
    row_at = {line.fragments[0].order: row[1].top for row in body for line in row[1].lines}
    grouped: set[int] = set()
    for start, stop in itertools.pairwise(sorted({first, *ruled, len(rows)})):
        own = [name for name in names if start <= name.top < stop]
        starts = [name.top for name in own]
        stored = [row_at.get(name.lines[-1].fragments[-1].order + 1, name.top) for name in own]
        if own and stored[0] == start:  # The file writes each name just before its group, wherever it stands.
            starts = stored
        elif own and own[0].top > start:
            # The names are centred on their groups, so each group ends as far below its name as it starts above it.
            starts = [start]
            for name in own[:-1]:
                end = name.lines[0].top + name.lines[-1].bottom - grid.ys[starts[-1]]
                starts.append(min(range(name.top + 1, stop), key=lambda top: abs(grid.ys[top] - end)))
        grouped |= set(range(start, stop)) - set(starts) if own else set()
    return grouped


def _unruled_runs(grid: TableGrid, column: Sequence[GridCell], horizontal: ParallelRules) -> list[Sequence[GridCell]]:
    """The cells of a column between each two of its rules, where those are several. The first row is left out."""
    x0, x1 = grid.xs[column[0].left], grid.xs[column[0].right]
    ruled = [top for top in range(1, len(column)) if horizontal.cover(grid.ys[top], x0, x1)]
    return [column[start:stop] for start, stop in itertools.pairwise([*ruled, len(column)]) if stop - start > 1]


def _is_one_centred_text(run: Sequence[GridCell], grid: TableGrid) -> bool:
    filled = [cell for cell in run if cell.lines]
    if len(filled) != 1:
        return False
    box, middle = bounding_box(filled[0].lines), (grid.ys[run[0].top] + grid.ys[run[-1].bottom]) / 2
    return abs((box.y0 + box.y1) / 2 - middle) < _MAX_OFF_CENTRE * filled[0].lines[0].size


def _are_entries(run: Sequence[GridCell], rows: Sequence[Sequence[GridCell]]) -> bool:
    """Whether each cell starts anew, level with another in its row. The lines of one tall cell keep their own pace."""

    def is_entry(cell: GridCell) -> bool:
        others = (line for other in rows[cell.top] if other is not cell for line in other.lines)
        return any(abs(line.baseline - cell.lines[0].baseline) < ROUNDING for line in others)

    if len(run) < _MIN_GROUPED_ROWS or not all(cell.lines and is_entry(cell) for cell in run):
        return False
    return run[0].lines[0].text[0].islower() or not any(cell.lines[0].text[0].islower() for cell in run)


class _CellMerger:
    """Merges neighbouring cells that have no rule between them, or whose text reaches from one into the other."""

    def __init__(self, grid: TableGrid, horizontal: ParallelRules, vertical: ParallelRules) -> None:
        self._grid, self._horizontal, self._vertical = grid, horizontal, vertical
        width = grid.column_count
        rows = [grid.cells[start : start + width] for start in range(0, len(grid.cells), width)]
        self._grouped_rows = _grouped_rows(grid, rows, horizontal)
        self._centred: set[GridCell] = set()  # These belong to the cell above, whatever the other columns' rules.
        self._entries: set[GridCell] = set()  # These do not.
        for column in zip(*rows, strict=True):
            runs = _unruled_runs(grid, column, horizontal)
            if len(runs) > 1 and all(_is_one_centred_text(run, grid) for run in runs):
                self._centred.update(cell for run in runs for cell in run[1:])
            self._entries.update(cell for run in runs if _are_entries(run, rows) for cell in run)
        self._rows = [self._merge_row(row) for row in rows]
        self._has_subheader = any(cell.left and cell.right - cell.left > 1 for cell in self._rows[0])

    def _merge_row(self, row: Sequence[GridCell]) -> list[GridCell]:
        cells, unruled = [row[0]], self._is_unruled(row)
        starts = [math.inf] * (len(row) + 1)  # For each column, the leftmost end of the text in it and after it.
        for cell in reversed(row):
            starts[cell.left] = min([starts[cell.right], *[line.x0 for line in cell.lines]])
        for cell in row[1:]:
            if self._merge_sideways(cells[-1], cell, unruled, starts[cell.left]):
                cells[-1].right = cell.right
                cells[-1].lines += cell.lines
            else:
                cells.append(cell)
        return cells

    def _merge_sideways(self, left: GridCell, right: GridCell, unruled_row: bool, start: float) -> bool:
        """`start` is the leftmost end of the text in the right cell and in those after it."""
        x, ys = self._grid.xs[right.left], self._grid.ys
        if self._vertical.cover(x, ys[left.top], ys[left.bottom]):
            return False
        if any(line.x1 > x + ROUNDING for line in left.lines) or start < x - ROUNDING:
            centred = any(abs(one.centre - x) < _CENTRED_SHARE * (one.x1 - one.x0) for one in left.lines + right.lines)
            return not (left.lines and right.lines) or (centred and bool(self._vertical.at(x)))
        if left.lines and start < self._grid.xs[right.right] - ROUNDING:
            return False
        is_rule_missing = not unruled_row and any(rule.drawn for rule in self._vertical.at(x))
        return is_rule_missing or self._share_underline(left, right)

    def _is_unruled(self, row: Sequence[GridCell]) -> bool:
        """Whether a row has several texts and no vertical rules at all, so that a missing rule means nothing."""
        xs, ys = self._grid.xs, self._grid.ys
        ruled = any(self._vertical.cover(xs[cell.left], ys[cell.top], ys[cell.bottom]) for cell in row[1:])
        return not ruled and sum(bool(cell.lines) for cell in row) > 1

    def _share_underline(self, left: GridCell, right: GridCell) -> bool:
        """Whether one short rule runs under both header cells. Such a rule shows which columns a header spans."""
        xs, ys = self._grid.xs, self._grid.ys
        if left.top > 1 or left.bottom == self._grid.row_count:
            return False
        start, stop = (xs[left.right - 1] + xs[left.right]) / 2, (xs[right.left] + xs[right.right]) / 2
        short = (rule for rule in self._horizontal.at(ys[left.bottom]) if not rule.covers(xs[0], xs[1]))
        return any(rule.start < start and stop < rule.stop for rule in short)

    def _has_figures(self, row: int) -> bool:
        return sum(bool(cell.lines and NUMERIC.fullmatch(cell.lines[0].text)) for cell in self._rows[row]) > 1

    def _merge_downwards(self, upper: GridCell, lower: GridCell) -> bool:
        y, xs = self._grid.ys[lower.top], self._grid.xs
        if upper.right != lower.right or self._horizontal.cover(y, xs[upper.left], xs[upper.right]):
            return False
        grouped = (lower.left == 0 and lower.top in self._grouped_rows) or (lower.top == 1 and self._has_subheader)
        if (grouped or lower in self._centred) and not (upper.lines and lower.lines):
            return True
        if lower.top == 1 and self._has_subheader and not self._has_figures(1):  # A header beside those that span.
            return vertical_gap(upper.lines, lower.lines) < _MAX_HEADER_LINE_GAP * lower.lines[0].size
        if not self._horizontal.at(y) or lower in self._entries:
            return False
        if upper.lines and lower.lines:
            gap = vertical_gap(upper.lines, lower.lines)
            if NUMERIC.fullmatch(upper.lines[-1].text) and NUMERIC.fullmatch(lower.lines[0].text):
                return False
            if upper.top == 0 and lower.top > 1 and self._has_subheader and self._has_figures(lower.top):
                return False  # The label of the first row of data, below a header of several rows.
            is_header = upper.top == 0 or (upper.top == 1 and upper.left > 0 and self._has_subheader)
            return self._grid.lattice or (is_header and gap < _MAX_HEADER_LINE_GAP * lower.lines[0].size)
        return self._grid.lattice or upper.top == 0 or not lower.lines

    def merged_cells(self) -> list[GridCell]:
        cells: list[GridCell] = []
        above: dict[int, GridCell] = {}  # By the column in which each starts.
        for row in self._rows:
            current = {}
            for cell in row:
                if (upper := above.get(cell.left)) and self._merge_downwards(upper, cell):
                    upper.bottom = cell.bottom
                    upper.lines += cell.lines
                    current[cell.left] = upper
                else:
                    cells.append(cell)
                    current[cell.left] = cell
            above = current
        return cells


def merge_cells(grid: TableGrid, horizontal: ParallelRules, vertical: ParallelRules) -> TableGrid:
    """Merge a grid's single cells, which this uses up, and drop the boundaries at which no cell starts any more."""
    cells = _CellMerger(grid, horizontal, vertical).merged_cells()
    tops = sorted({cell.top for cell in cells} | {grid.row_count})
    lefts = sorted({cell.left for cell in cells} | {grid.column_count})
    for cell in cells:
        cell.top, cell.bottom = bisect.bisect_left(tops, cell.top), bisect.bisect_left(tops, cell.bottom)
        cell.left, cell.right = bisect.bisect_left(lefts, cell.left), bisect.bisect_left(lefts, cell.right)
    return replace(grid, xs=[grid.xs[at] for at in lefts], ys=[grid.ys[at] for at in tops], cells=cells)
