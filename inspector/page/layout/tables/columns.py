"""Where a table's columns part."""

from __future__ import annotations

import bisect
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from inspector.model import Box
from inspector.page.layout.graphics import TOLERANCE, Ruling
from inspector.page.layout.lines.text_line import TextLine, baseline_groups
from inspector.page.layout.patterns import BULLET, CURRENCIES, MARKER

# Ems: a column with one entry needs this gap if it stands alone on its line, and that one if it has a neighbour.
_LONE_GAP, _NEIGHBOUR_GAP = 4, 1.5
# The share of a ruled column's lines that white space must part. It takes more where the rows are ruled too.
_PARTED, _PARTED_IN_GRID = 0.3, 0.8


def positions(rules: Iterable[Ruling], low: float, high: float) -> list[float]:
    """Where rules stand between two edges. A double rule counts once."""
    found = [low]
    for rule in rules:
        if rule.at - found[-1] > 1.5 * TOLERANCE and high - rule.at > 1.5 * TOLERANCE:
            found.append(rule.at)
    return found[1:]


def _stacks(rows: Sequence[Sequence[TextLine]]) -> list[list[float]]:
    """The extents of columns, taken from the fullest rows first, so that a spanning cell does not join two."""
    stacks: list[list[float]] = []
    for row in sorted(rows, key=len, reverse=True):
        for line in sorted(row, key=lambda line: line.x1 - line.x0):
            first = bisect.bisect_right(stacks, line.x0, key=lambda stack: stack[1])
            last = bisect.bisect_left(stacks, line.x1, key=lambda stack: stack[0])
            if first >= last:
                stacks.insert(first, [line.x0, line.x1])
            elif first + 1 == last:
                stacks[first] = [min(stacks[first][0], line.x0), max(stacks[first][1], line.x1)]
    return stacks


def white_boundaries(lines: Iterable[TextLine]) -> list[tuple[float, int]]:
    """The boundaries that white space shows, each with the number of rows that have text on both sides."""
    rows = baseline_groups(lines)
    stacks = _stacks(rows)
    middles = [(left[1] + right[0]) / 2 for left, right in itertools.pairwise(stacks)]
    crossed: Counter[int] = Counter()
    own: list[set[int]] = [set() for _ in stacks]
    signs = [0] * len(stacks)
    for number, row in enumerate(rows):
        for line in row:
            first = bisect.bisect_right(stacks, line.x0, key=lambda stack: stack[1])
            last = bisect.bisect_left(stacks, line.x1, key=lambda stack: stack[0]) - 1
            crossed.update(range(first, last))
            if first == last:
                own[first].add(number)
                signs[first] += line.text in CURRENCIES or bool(BULLET.fullmatch(line.text))
    found = []
    filled = own[0] if own else set()
    for at, middle in enumerate(middles):
        both = len(filled & own[at + 1])
        gap = (stacks[at + 1][0] - stacks[at][1]) / rows[0][0].size
        # One cell that is out of line, or one wide space, makes no column. A header over empty cells does.
        fewest = min(filled, own[at + 1], key=len)
        lone = len(fewest) < 2 and (
            gap < _LONE_GAP if not both else gap < _NEIGHBOUR_GAP and len(rows) > 2 and 0 not in fewest
        )
        if lone or crossed[at] > max(both, 1) or signs[at] >= max(len(own[at]) - 1, 1):
            filled = filled | own[at + 1]
        else:
            found.append((middle, both))
            filled = own[at + 1]
    return found


def boundaries(lines: Sequence[TextLine], box: Box, vertical: Sequence[Ruling], ruled_rows: bool) -> list[float]:
    """The boundaries between columns: the vertical rules, and white space where there are too few of those."""
    ruled = positions(vertical, box.x0, box.x1)
    if not ruled:
        return [at for at, _ in white_boundaries(lines)]
    columns: list[list[TextLine]] = [[] for _ in range(len(ruled) + 1)]
    for line in lines:
        columns[bisect.bisect(ruled, line.centre)].append(line)
    found = list(ruled)
    for column in columns:
        rows = baseline_groups(column)
        parted = [row for row in rows if len(row) > 1 and not MARKER.fullmatch(row[0].text)]
        if len(parted) >= max(3, (_PARTED_IN_GRID if ruled_rows else _PARTED) * len(rows)):
            found += [at for at, both in white_boundaries(column) if both >= 0.5 * len(parted)]
    return sorted(found)
