"""Builds a table's grid from the text and the rules in its area."""

from __future__ import annotations

import bisect
from collections.abc import Sequence

from inspector.model import Box
from inspector.page.layout.graphics import TOLERANCE, PageGraphics, ParallelRules, Ruling
from inspector.page.layout.lines.grouping import bounding_box, dominant_size
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import CURRENCIES
from inspector.page.layout.tables.cells import GridCell, TableGrid, merge_cells
from inspector.page.layout.tables.columns import column_boundaries, rule_positions
from inspector.page.layout.tables.line_splitting import WordSplitter, split_at_columns
from inspector.page.layout.tables.rows import row_boundaries

# More cells than this on one page are graph paper or a map.
_MAX_CELLS = 100_000
# Ems: an empty column narrower than this is only spacing.
_MIN_COLUMN_WIDTH = 1.2
# A rule with this share of a table's width separates its rows, wherever it ends.
_FULL_WIDTH = 0.9
# Points: a vertical rule this near to a table's edge is part of its border.
_BORDER_WIDTH = 2 * TOLERANCE
# In a lattice the inner vertical rules run, on average, along more than this share of the table's height.
_LATTICE_HEIGHT = 0.5
# With so many inner horizontal rules, the rows are ruled, and not only the header and the total.
_MIN_ROW_RULES = 3
# An underline lies within so many times the tolerance of its text's baseline.
_UNDERLINE_STEPS = 2
# Ems from its start at which a line of a lattice is assigned to a cell, so overflowing text stays where it starts.
_ANCHOR = 2


def _without_empty_strips(
    boundaries: list[float], text_positions: Sequence[float], low: float, high: float, min_width: float
) -> list[float]:
    """The boundaries, without those of empty rows or columns that are too narrow to write in."""
    filled = {bisect.bisect(boundaries, position) for position in text_positions}
    edges = [low, *boundaries, high]
    narrow = [at for at in range(len(edges) - 1) if at not in filled and edges[at + 1] - edges[at] < min_width]
    dropped = {min(at, len(boundaries) - 1) for at in narrow}
    return [boundary for at, boundary in enumerate(boundaries) if at not in dropped]


def _without_currency_columns(xs: list[float], lines: Sequence[TextLine]) -> list[float]:
    """Join each column that holds only currency signs to the column of their amounts."""
    signs = {bisect.bisect(xs, line.centre) for line in lines if line.text in CURRENCIES}
    if signs:
        signs -= {bisect.bisect(xs, line.centre) for line in lines if line.text not in CURRENCIES}
    return [x for at, x in enumerate(xs) if at not in signs]


def _without_underlines(
    horizontal: list[Ruling], vertical: Sequence[Ruling], lines: Sequence[TextLine], box: Box
) -> list[Ruling]:
    """The horizontal rules, without those that underline a word or make a fraction."""
    column_edges = sorted([box.x0, box.x1, *(rule.at for rule in vertical)])
    by_baseline: dict[int, list[TextLine]] = {}
    for line in lines:
        by_baseline.setdefault(round(line.baseline / TOLERANCE), []).append(line)

    def is_column_edge(x: float) -> bool:
        return bisect.bisect(column_edges, x - TOLERANCE) < bisect.bisect(column_edges, x + TOLERANCE)

    def is_underline(rule: Ruling) -> bool:
        steps = range(-_UNDERLINE_STEPS, _UNDERLINE_STEPS + 1)
        near = (line for step in steps for line in by_baseline.get(round(rule.at / TOLERANCE) + step, ()))
        return any(line.x0 - TOLERANCE < rule.start and rule.stop < line.x1 + TOLERANCE for line in near)

    return [
        rule
        for rule in horizontal
        if (is_column_edge(rule.start) and is_column_edge(rule.stop))
        or rule.length > _FULL_WIDTH * box.width
        or (rule.drawn and not is_underline(rule))
    ]


def _has_ruled_columns(vertical: Sequence[Ruling], box: Box) -> bool:
    inner = [rule for rule in vertical if box.x0 + _BORDER_WIDTH < rule.at < box.x1 - _BORDER_WIDTH]
    count = max(len(rule_positions(inner, box.x0, box.x1)), 1)
    return sum(rule.length for rule in inner) > _LATTICE_HEIGHT * box.height * count


def build_grid(lines: Sequence[TextLine], box: Box, graphics: PageGraphics, words: WordSplitter) -> TableGrid | None:
    """The cells of these lines, or None if they have no columns."""
    em = dominant_size(lines)
    vertical = [rule for rule in graphics.vertical_in(box) if rule.length > em]
    horizontal = _without_underlines(graphics.horizontal_in(box), vertical, lines, box)
    ruled_ys = rule_positions(horizontal, box.y0, box.y1)
    ruled_ys = _without_empty_strips(ruled_ys, [line.middle for line in lines], box.y0, box.y1, em)
    lattice = bool(ruled_ys) and _has_ruled_columns(vertical, box)
    xs = column_boundaries(lines, box, vertical, ruled_rows=len(ruled_ys) >= _MIN_ROW_RULES)
    if not xs:
        return None
    vertical_rules = ParallelRules(vertical)
    lines = split_at_columns(lines, xs, vertical_rules, words)
    xs = _without_empty_strips(xs, [line.centre for line in lines], box.x0, box.x1, _MIN_COLUMN_WIDTH * em)
    xs = _without_currency_columns(xs, lines)
    ys = row_boundaries(lines, xs, ruled_ys, em, lattice)
    rows, columns = len(ys) + 1, len(xs) + 1
    if not xs or rows * columns > _MAX_CELLS:
        return None
    cells = [GridCell(row, column, row + 1, column + 1, []) for row in range(rows) for column in range(columns)]
    for line in lines:
        x = min(line.centre, line.x0 + _ANCHOR * em) if lattice else line.centre
        cells[bisect.bisect(ys, line.middle) * columns + bisect.bisect(xs, x)].lines.append(line)
    box = Box.around([box, bounding_box(lines)])
    grid = TableGrid([box.x0, *xs, box.x1], [box.y0, *ys, box.y1], cells, lattice)
    return merge_cells(grid, ParallelRules(horizontal), vertical_rules)
