"""Finds the boundaries between a table's columns."""

from __future__ import annotations

import bisect
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from operator import attrgetter
from typing import NamedTuple

from inspector.model import Box
from inspector.page.layout.graphics import TOLERANCE, Ruling
from inspector.page.layout.lines.grouping import baseline_groups
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import BULLET, CURRENCIES, MARKER, NUMERIC

# Points: rules closer than this are the two strokes of a double rule.
_DOUBLE_RULE_GAP = 1.5 * TOLERANCE
# Ems: a column with one entry needs the first gap if that stands alone in its row, and the second if it does not.
_LONE_ENTRY_GAP, _NEIGHBOUR_GAP = 4, 1.5
# Fewer rows than this do not show that a gap is usual or unusual.
_MIN_ROWS = 3
# Points by which the texts of two columns may overlap, where their cells have no padding.
_TOUCH = 0.5
# A header takes at most this many lines.
_MAX_HEADER_LINES = 4
# White space splits a ruled column if this share of its rows have a gap. It takes more where the rows are ruled too.
_SPLIT_SHARE, _SPLIT_SHARE_IN_LATTICE = 0.3, 0.8

_by_x0, _by_x1 = attrgetter("x0"), attrgetter("x1")


class _ColumnExtent(NamedTuple):
    x0: float
    x1: float


class _WhiteBoundary(NamedTuple):
    x: float
    rows: int  # How many rows have text on both sides of it.


def rule_positions(rules: Iterable[Ruling], low: float, high: float) -> list[float]:
    """The positions of the rules between two edges. A double rule counts once."""
    positions = [low]
    for rule in rules:
        if rule.at - positions[-1] > _DOUBLE_RULE_GAP and high - rule.at > _DOUBLE_RULE_GAP:
            positions.append(rule.at)
    return positions[1:]


def _touched(extents: Sequence[_ColumnExtent], line: TextLine) -> tuple[int, int]:
    """The first and the last column that a line overlaps. If it overlaps none, the first is the one after it."""
    slack = min(_TOUCH, (line.x1 - line.x0) / 2)
    first = bisect.bisect_right(extents, line.x0 + slack, key=_by_x1)
    return first, bisect.bisect_left(extents, line.x1 - slack, key=_by_x0) - 1


def _column_extents(rows: Sequence[Sequence[TextLine]]) -> list[_ColumnExtent]:
    """Where the text of each column lies. The fullest rows go first, so that a spanning cell does not join two."""
    extents: list[_ColumnExtent] = []
    for row in sorted(rows, key=len, reverse=True):
        for line in sorted(row, key=lambda line: line.x1 - line.x0):
            first, last = _touched(extents, line)
            if first > last:
                extents.insert(first, _ColumnExtent(line.x0, line.x1))
            elif first == last:
                extents[first] = _ColumnExtent(min(extents[first].x0, line.x0), max(extents[first].x1, line.x1))
    return extents


def _is_header_of(left: Set[int], right: Set[int], column: int) -> bool:
    """Whether one of two neighbours is only the other's header, as when that is flush left and its figures flush right.

    Each is given as the rows in which it has text. `column` is the place of the left one.
    """
    if not left or not right or not column:
        return False
    header, body = sorted((left, right), key=min)
    if header is left and 0 in left:  # The labels of totals may stand under a header that is flush left.
        header = {row for row in left if row <= max(right)}
    return max(header) < min(min(body), _MAX_HEADER_LINES) and len(body) > 1


def _white_boundaries(lines: Iterable[TextLine]) -> list[_WhiteBoundary]:
    """The boundaries that white space shows."""
    rows = baseline_groups(line for line in lines if line.text != "." or line.monospace)  # Widely spaced leaders.
    extents = _column_extents(rows)
    crossings: Counter[int] = Counter()  # By the column to the left of the boundary.
    filled_rows: list[set[int]] = [set() for _ in extents]
    signs = [0] * len(extents)  # Currency signs and bullets, which belong to the text on their right.
    for number, row in enumerate(rows):
        for line in row:
            first, last = _touched(extents, line)
            crossings.update(range(first, last))
            if first == last:
                filled_rows[first].add(number)
                signs[first] += line.text in CURRENCIES or bool(BULLET.fullmatch(line.text))
    boundaries = []
    on_left = filled_rows[0] if filled_rows else set()
    for at, (left, right) in enumerate(itertools.pairwise(extents)):
        on_right = filled_rows[at + 1]
        on_both = len(on_left & on_right)
        gap = (right.x0 - left.x1) / rows[0][0].size
        # One cell that is out of line, or one wide space, makes no column. A header over empty cells does.
        fewest = min(on_left, on_right, key=len)
        is_stray = len(fewest) <= 1 and (
            gap < _NEIGHBOUR_GAP and len(rows) >= _MIN_ROWS and 0 not in fewest if on_both else gap < _LONE_ENTRY_GAP
        )
        if (
            is_stray
            or _is_header_of(on_left, on_right, at)
            or crossings[at] > max(on_both, 1)
            or signs[at] >= max(len(filled_rows[at]) - 1, 1)
        ):
            on_left = on_left | on_right
        else:
            boundaries.append(_WhiteBoundary((left.x1 + right.x0) / 2, on_both))
            on_left = on_right
    return boundaries


def column_boundaries(lines: Sequence[TextLine], box: Box, vertical: Sequence[Ruling], ruled_rows: bool) -> list[float]:
    """The boundaries between columns: the vertical rules, and white space where there are too few of those."""
    ruled = rule_positions(vertical, box.x0, box.x1)
    if not ruled:
        return [boundary.x for boundary in _white_boundaries(lines)]
    columns: list[list[TextLine]] = [[] for _ in range(len(ruled) + 1)]
    for line in lines:
        columns[bisect.bisect(ruled, line.centre)].append(line)
    boundaries = list(ruled)
    for column in columns:
        rows = baseline_groups(column)
        with_gap = sum(len(row) > 1 + bool(MARKER.fullmatch(row[0].text)) for row in rows)
        are_figures = with_gap == len(rows) > 1 and all(NUMERIC.fullmatch(line.text) for line in column)
        if are_figures or with_gap >= max(
            _MIN_ROWS, (_SPLIT_SHARE_IN_LATTICE if ruled_rows else _SPLIT_SHARE) * len(rows)
        ):
            boundaries += [boundary.x for boundary in _white_boundaries(column) if boundary.rows >= with_gap / 2]
    return sorted(boundaries)
