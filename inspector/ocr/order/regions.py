"""Divides a page that has columns into regions. Layout then works on one region after the other.

Unlike the parts of an XY-cut, a region need not be a rectangle, as where a column flows around a pull quote.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.lines.geometry import PlacedLine
from inspector.ocr.order.gutters import split_at_gutters, upright
from inspector.ocr.order.sorting import sorted_regions
from inspector.ocr.order.stacks import (
    HEADING_GAP,
    MOST_STACKS,
    OVERHANG,
    Stack,
    are_level,
    find_stacks,
    is_same_size,
    share_column,
)

_LONG_COLUMN = 8  # In lines: more than a table's cell holds.
_SMALL_PRINT = 0.88  # Text under this share of the size of the running text over it is a note or a caption.
_INSIDE_SHARE = 0.8  # Of a stack's box. A ragged edge may stick out of the text around it.
_MARKER_GAP = 5  # In ems: how far before its text a marker may end.
_LABEL_ROWS = 3  # A label has no more.
_LABEL_SHARE = 0.5  # Of the stacks beside running text. If so many start where a paragraph does, they are its labels.


def _has_labels(column: Stack, beside: Sequence[Stack]) -> bool:
    """Whether these stacks start with the paragraphs of running text, as a table's first cells and note numbers do."""
    tops = [row[0].box.y1 for one in beside for row in one.rows[:: 1 if one.is_narrow else _LABEL_ROWS]]
    level = (any(abs(top - start) < column.size / 2 for start in column.paragraph_starts) for top in tops)
    return sum(level) >= _LABEL_SHARE * len(tops)


def _with_markers(stacks: Sequence[Stack]) -> list[Stack]:
    """Join running text with the numbers or bullets that hang before it."""
    kept = list(stacks)
    for column in (stack for stack in stacks if stack.is_prose):
        near = [one for one in kept if one.is_narrow and 0 < column.box.x0 - one.box.x1 < _MARKER_GAP * column.size]
        markers = [one for one in near if are_level(one.box, column.box)]
        if markers and _has_labels(column, markers):
            whole = Stack.joined([column, *markers])
            whole.is_prose = True
            kept = [whole, *(one for one in kept if one is not column and one not in markers)]
    return kept


def _sections(column: Stack, stacks: Sequence[Stack]) -> list[Stack]:
    """Running text, cut over and under the second column that it seems to flow around.

    Short lines of text across the page chain it to the left column under it, or over it.
    """
    inside = [
        one.box
        for one in (stacks if column.is_prose else ())
        if one.is_prose and one is not column and is_same_size(one, column)
        if one.box.overlap(column.box) > _INSIDE_SHARE * one.box.area
    ]
    if not inside:
        return [column]
    second, rows = Box.around(inside), [Stack(row).box for row in column.rows]
    over = [at for at, row in enumerate(rows) if row.centre[1] < second.y0]
    under = [at for at, row in enumerate(rows) if row.centre[1] > second.y1]
    wide = {at for at, row in enumerate(rows) if share_column(row, second)}
    # Each cut is at the widest gap between the second column's end and the nearest wide line.
    starts = range(max(wide.intersection(over), default=len(over)) + 1, len(over) + 1)
    stops = range(len(rows) - len(under), min(wide.intersection(under), default=-1) + 1)
    cuts = [max(some, key=lambda at: rows[at].y1 - rows[at - 1].y1) for some in (starts, stops) if some]
    parts = itertools.pairwise([0, *cuts, len(rows)])
    return [Stack(itertools.chain(*column.rows[start:stop])) for start, stop in parts if start < stop]


def _gutters(prose: Sequence[Stack], obstacles: Sequence[Box]) -> Iterator[Box]:
    """The stripes between columns of running text, which go on past figures for as long as nothing crosses them."""
    for left, right in itertools.permutations(prose, 2):
        if 0 < right.box.x0 - left.box.x1 < _MARKER_GAP * left.size and are_level(left.box, right.box):
            x, y = (left.box.x1 + right.box.x0) / 2, max(left.box.y0, right.box.y0) + left.size
            crossing = [box.centre[1] for box in obstacles if box.x0 < x < box.x1]
            top = max((one for one in crossing if one < y), default=-math.inf)
            bottom = min((one for one in crossing if one > y), default=math.inf)
            text = Box.around([one.box for one in prose if one.box.y1 > top and one.box.y0 < bottom] or [left.box])
            yield Box(x, max(top, text.y0), x + 1, min(bottom, text.y1))


def _is_side_note(stack: Stack, column: Stack) -> bool:
    """Unlike a table's cell, it is in smaller type than the text beside it."""
    return len(stack.rows) > 1 and not stack.is_narrow and stack.size < _SMALL_PRINT * column.size


def _has_columns(stacks: Sequence[Stack]) -> bool:
    """Whether running text stands beside more of it, or much of it beside notes or anything but its labels."""
    prose = [stack for stack in stacks if stack.is_prose]
    for column in prose:
        beside = [one for one in stacks if one is not column and are_level(one.box, column.box)]
        if any(one.is_prose for one in beside):
            return True
        own = [one for one in prose if share_column(one.box, column.box)]
        is_long = all(sum(len(one.rows) for one in side) >= _LONG_COLUMN for side in (own, beside))
        has_notes = len(column.rows) >= _LONG_COLUMN and any(_is_side_note(one, column) for one in beside)
        if has_notes or (is_long and not _has_labels(column, beside)):
            return True
    return False


def _headings(stacks: Sequence[Stack]) -> set[Stack]:
    """The stacks that stand alone over running text, or over another such stack."""
    found: set[Stack] = set()
    for text in sorted(stacks, key=lambda stack: -stack.box.y0):
        if text.is_prose or text in found:
            over = [
                one
                for one in stacks
                if share_column(one.box, text.box) and -one.size < text.box.y0 - one.box.y1 < HEADING_GAP * one.size
                if one.box.y0 < text.box.y0
            ]
            nearest = max(over, key=lambda one: one.box.y1, default=None)
            if nearest and sum(are_level(one.box, nearest.box) for one in over) == 1:
                found.add(nearest)
    return found


def _with_level_neighbours(stacks: Sequence[Stack], rules: Sequence[Box]) -> list[Stack]:
    """Join the stacks that stand side by side, as the columns of a table do.

    Running text stays apart. So do stacks that it or a gutter lies between, and the headings of columns.
    """
    prose = [stack for stack in stacks if stack.is_prose]
    crossing = [*rules, *(one.box for stack in stacks for one in stack.lines)]
    between = [*(Stack(row).box for stack in prose for row in stack.rows), *_gutters(prose[:MOST_STACKS], crossing)]
    barriers = SpatialIndex((box, box) for box in between)
    groups: list[tuple[Box, list[Stack]]] = []
    for stack in (stack for stack in stacks if not stack.is_prose):
        box, members = stack.box, [stack]
        for group in list(groups):
            if are_level(group[0], box) and not barriers.overlapping(both := Box.around([group[0], box]), limit=1):
                groups.remove(group)
                box, members = both, group[1] + members
        groups.append((box, members))
    if len(groups) > MOST_STACKS:
        return list(stacks)
    headings = _headings(stacks)
    return prose + [one for _, own in groups for one in (own if headings.issuperset(own) else [Stack.joined(own)])]


def _goes_on(column: Sequence[Stack], region: Stack) -> bool:
    """Whether a region lies under the others, and does not widen their running text. Layout then takes them as one."""
    last, whole = column[-1], Box.around(one.box for one in (*column, region))
    return (
        any(share_column(one.box, region.box) for one in column)
        and all(region.box.y0 > one.box.y1 - one.size / 2 for one in column if one.is_prose or region.is_prose)
        and region.box.y0 > last.box.y0
        and not (last.is_prose and region.size < _SMALL_PRINT * last.size)
        and all(whole.width - one.box.width < OVERHANG * one.size for one in (*column, region) if one.is_prose)
    )


def in_reading_order(lines: Sequence[PlacedLine], rules: Sequence[Box], angle: float) -> list[PlacedLine]:
    """The lines of a deskewed page whose text runs at this angle. If it has columns, each line has its region."""
    if not lines:
        return []
    words, rules = upright(lines, rules, angle)
    rules = [rule for rule in rules if rule.width > rule.height]
    stacks = [stack.evened() for stack in find_stacks(split_at_gutters(lines, words), rules)]
    stacks = _with_markers([part for stack in stacks for part in _sections(stack, stacks)])
    if not _has_columns(stacks) or len(regions := _with_level_neighbours(stacks, rules)) > MOST_STACKS:
        return [one.line for one in Stack.joined(stacks).lines]
    columns: list[list[Stack]] = []
    for region in sorted_regions(regions, rules):
        if not (columns and _goes_on(columns[-1], region)):
            columns.append([])
        columns[-1].append(region)
    return [
        one.line._replace(region=number)
        for number, column in enumerate(columns, 1)
        for region in column
        for one in region.lines
    ]
