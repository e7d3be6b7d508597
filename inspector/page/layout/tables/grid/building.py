"""Builds a table's grid from the text and the rules in its area."""

from __future__ import annotations

import bisect
import functools
from collections.abc import Iterable, Sequence

from inspector.model import Box
from inspector.page.layout.graphics import (
    TOLERANCE,
    PageGraphics,
    ParallelRules,
    Ruling,
    is_inside,
    rule_boxes,
    rules_between,
)
from inspector.page.layout.lines.grouping import bounding_box, dominant_size
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import CURRENCIES, NUMERIC
from inspector.page.layout.tables.cell_text.broken_words import Vocabulary, whole_words
from inspector.page.layout.tables.cell_text.justified import with_justified_lines
from inspector.page.layout.tables.cell_text.leaders import (
    has_figures_after_leaders,
    is_typed_rule,
    with_typed_rules,
    without_leaders,
)
from inspector.page.layout.tables.cell_text.line_splitting import WordSplitter, crossed_boundaries, split_at_columns
from inspector.page.layout.tables.cell_text.tight_cells import split_tight_cells
from inspector.page.layout.tables.grid.cells import GridCell, TableGrid, merge_cells
from inspector.page.layout.tables.grid.columns import column_boundaries, rule_positions
from inspector.page.layout.tables.grid.rows import row_boundaries
from inspector.page.layout.tables.grid.spanning_headers import find_spanning_headers, with_boundaries_below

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
# Ems: the bar of a fraction runs this close up to the rest of its formula, and is no wider than this.
_FRACTION_GAP, _MAX_FRACTION_WIDTH = 0.6, 10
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


def _is_fraction_bar(rule: Ruling, line: TextLine) -> bool:
    """Whether a short rule runs through a line, or up to its side."""
    is_beside = max(line.x0 - rule.stop, rule.start - line.x1) < _FRACTION_GAP * line.size
    return is_beside and line.top < rule.at < line.bottom and rule.length < _MAX_FRACTION_WIDTH * line.size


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
        return any(
            (line.x0 - TOLERANCE < rule.start and rule.stop < line.x1 + TOLERANCE) or _is_fraction_bar(rule, line)
            for line in near
        )

    return [
        rule
        for rule in horizontal
        if (is_column_edge(rule.start) and is_column_edge(rule.stop))
        or rule.length > _FULL_WIDTH * box.width
        or (rule.drawn and not is_underline(rule))
    ]


def _without_padding(rules: Sequence[Ruling], em: float) -> list[Ruling]:
    """The rules, without the edges of shading that stops short of a drawn rule by a cell's padding."""
    drawn = [rule for rule in rules if rule.drawn]
    return [
        rule
        for rule in rules
        if rule.drawn
        or not any(one.covers(rule.start, rule.stop) for one in rules_between(drawn, rule.at - em, rule.at + em))
    ]


def _without_spacers(xs: list[float], lines: Sequence[TextLine], vertical: ParallelRules) -> list[float]:
    """The boundaries, without those edges of shading that cut off a hanging bracket or only set off an empty column."""
    shaded = {x for x in xs if vertical.at(x) and not any(rule.drawn for rule in vertical.at(x))}
    if not shaded:
        return xs
    in_brackets = (line for line in lines if line.text[-1] == ")" and NUMERIC.fullmatch(line.text))
    cut = {x for line in in_brackets for x in crossed_boundaries(line, xs)}
    xs = [x for x in xs if x not in shaded & cut]
    filled = {bisect.bisect(xs, line.centre) for line in lines}
    return [x for at, x in enumerate(xs) if x not in shaded or (at in filled and at < max(filled))]


def _has_ruled_columns(vertical: Sequence[Ruling], box: Box) -> bool:
    inner = [rule for rule in vertical if box.x0 + _BORDER_WIDTH < rule.at < box.x1 - _BORDER_WIDTH]
    count = max(len(rule_positions(inner, box.x0, box.x1)), 1)
    return sum(rule.length for rule in inner) > _LATTICE_HEIGHT * box.height * count


def _outside(rules: Iterable[Ruling], boxes: Iterable[Box], nested: Sequence[Box]) -> list[Ruling]:
    """The rules, given with their boxes, that belong to none of the nested tables."""
    return [rule for rule, box in zip(rules, boxes, strict=True) if not any(is_inside(box, one) for one in nested)]


def _with_whole_words(lines: Sequence[TextLine], xs: Sequence[float], vocabulary: Vocabulary) -> list[TextLine]:
    columns: list[list[TextLine]] = [[] for _ in range(len(xs) + 1)]
    for line in lines:
        if not crossed_boundaries(line, xs):
            columns[bisect.bisect(xs, line.centre)].append(line)
    mended = whole_words(columns, vocabulary)
    return [whole for line in lines for whole in mended.get(line, [line])]


def build_grid(
    lines: Sequence[TextLine],
    box: Box,
    graphics: PageGraphics,
    words: WordSplitter,
    vocabulary: Vocabulary,
    nested: Sequence[Box] = (),
) -> TableGrid | None:
    """The cells of these lines, or None if they have no columns. `nested` are the tables within its cells."""
    em = dominant_size(lines)
    horizontal, vertical = graphics.horizontal_in(box), graphics.vertical_in(box)
    if nested:
        horizontal = _outside(horizontal, rule_boxes(horizontal, ()), nested)
        vertical = _outside(vertical, rule_boxes((), vertical), nested)
    if has_leaders := has_figures_after_leaders(lines):
        lines = without_leaders(lines, words)
    if typed := list(filter(is_typed_rule, lines)):
        horizontal = sorted(horizontal + [Ruling(line.middle, line.x0, line.x1) for line in typed])
        lines = [line for line in lines if not is_typed_rule(line)]
    vertical = _without_padding([rule for rule in vertical if rule.length > em], em)
    if _has_ruled_columns(drawn := [rule for rule in vertical if rule.drawn], box):
        # Where rules are drawn, the edges of shading add nothing, unless most rows are told apart by stripes.
        vertical, across = drawn, [rule for rule in horizontal if rule.drawn]
        horizontal = across if 2 * len(across) > len(horizontal) + _MIN_ROW_RULES else horizontal
    horizontal = _without_underlines(_without_padding(horizontal, em / 2), vertical, lines, box)
    ruled_ys = rule_positions(horizontal, box.y0, box.y1)
    ruled_ys = _without_empty_strips(ruled_ys, [line.middle for line in lines], box.y0, box.y1, em)
    lattice = bool(ruled_ys) and _has_ruled_columns(vertical, box)
    if not vertical and (tight := split_tight_cells(lines, words)):
        lines = [cell for line in lines for cell in tight.get(line, [line])]
    if not vertical:
        lines = with_justified_lines(lines)
    if not lines:
        return None
    ruled_rows, vertical_rules = len(ruled_ys) >= _MIN_ROW_RULES, ParallelRules(vertical)
    find_columns = functools.partial(column_boundaries, box=box, vertical=vertical, ruled_rows=ruled_rows)
    headers = None if lattice else find_spanning_headers(lines, find_columns, horizontal)
    if not (xs := headers.xs if headers else find_columns(lines)):
        return None
    lines = split_at_columns(lines, xs, vertical_rules, words)
    # A line that was split holds several headers, and spans nothing.
    spanning = {line: wide for line, wide in headers.stretched.items() if line in lines} if headers else {}
    lines = [line for line in lines if line not in spanning]
    xs = _without_spacers(xs, lines, vertical_rules)
    xs = _without_empty_strips(xs, [line.centre for line in lines], box.x0, box.x1, _MIN_COLUMN_WIDTH * em)
    xs = _without_currency_columns(xs, lines)
    lines = [*spanning.values(), *_with_whole_words(lines, xs, vocabulary)]
    if not xs:
        return None
    ys = row_boundaries(lines, xs, ruled_ys, em, lattice)
    ys = with_boundaries_below(spanning.values(), lines, xs, ys)
    rows, columns = len(ys) + 1, len(xs) + 1
    if rows * columns > _MAX_CELLS:
        return None
    cells = [GridCell(row, column, row + 1, column + 1, []) for row in range(rows) for column in range(columns)]
    for line in with_typed_rules(lines, typed) if typed else lines:
        x = min(line.centre, line.x0 + _ANCHOR * em) if lattice else line.centre
        cells[bisect.bisect(ys, line.middle) * columns + bisect.bisect(xs, x)].lines.append(line)
    box = Box.around([box, bounding_box(lines)])
    grid = TableGrid([box.x0, *xs, box.x1], [box.y0, *ys, box.y1], cells, lattice, has_leaders)
    return merge_cells(grid, ParallelRules(horizontal), vertical_rules)
