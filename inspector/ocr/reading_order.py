"""The order in which recognised lines go to layout, which trusts it as it trusts the order of a PDF's own text.

Tables and forms must come row by row, and columns of running text one after the other.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.detection import axes
from inspector.ocr.lines.geometry import PlacedLine
from inspector.text.scripts import RIGHT_TO_LEFT
from inspector.text.words import word_count

# A gutter is at least so many ems wide, and within so many ems of height at least so many lines start beside it.
_LEAST_GUTTER, _GUTTER_HEIGHT, _GUTTER_LINES = 0.35, 11, 6
_LEAST_COLUMN = 4  # In ems. Less text before a gap is a list's marker.
_LINE_GAP = 1.6  # In ems: lines that are further apart are in different stacks.
_SLACK = 0.5  # In ems: boxes must overlap by more than this to be in one column, as skew makes neighbours touch.
# Running text has at least so many lines of so many words, and this share of its lines fill that share of its width.
_PROSE_LINES, _PROSE_WORDS, _FULL_SHARE, _FULL_WIDTH = 3, 3, 0.55, 0.75
_RUN_ON_SHARE = 0.4  # At least this share of the lines of running text start within a sentence.
_MOST_REGIONS = 150  # Sorting takes cubic time, and a page with more regions is a map or a drawing.


class _BoxedLine(NamedTuple):
    line: PlacedLine
    box: Box  # On the page turned so that the text runs from left to right.


_Region = list[_BoxedLine]


def _box(region: _Region) -> Box:
    """The region's box, narrowed by the slack."""
    box = Box.around(one.box for one in region)
    slack = min(_SLACK * median(one.line.size for one in region), box.width / 3)
    return box._replace(x0=box.x0 + slack, x1=box.x1 - slack)


def _word_boxes(lines: Sequence[PlacedLine], angle: float) -> list[list[Box]]:
    """The boxes of each line's words, on the page turned and mirrored so that the text runs from left to right."""
    text = "".join(line.line.text for line in lines)
    turn = axes(round(angle / 90) * 90)
    if 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text)):
        turn[0] *= -1
    corners = np.array([word.box for line in lines for word in line.line.words]).reshape(-1, 2, 2) @ turn.T
    corners -= corners.min(axis=(0, 1))
    boxes = (Box(*edges) for edges in np.hstack([corners.min(axis=1), corners.max(axis=1)]).tolist())
    return [list(itertools.islice(boxes, len(line.line.words))) for line in lines]


def _is_gutter(before: Box, after: Box, em: float, words: SpatialIndex[Box]) -> bool:
    """Whether the gap between two words goes on through the lines above or below, which all start at its right edge."""
    if after.x0 - before.x1 < _LEAST_GUTTER * em:
        return False
    x, height = (before.x1 + after.x0) / 2, _GUTTER_HEIGHT * em
    for top in after.y0, after.y0 - height / 2, after.y1 - height:
        near = words.overlapping(Box(x, top, after.x0 + _SLACK * em, top + height))
        if all(word.x0 > x for word in near) and len(near) >= _GUTTER_LINES:
            return True
    return False


def _split_at_gutters(lines: Sequence[PlacedLine], angle: float) -> Iterator[_BoxedLine]:
    """The detector often joins the lines of two columns if little more than a space lies between them."""
    all_boxes = _word_boxes(lines, angle)
    index = SpatialIndex((box, box) for boxes in all_boxes for box in boxes)
    for line, boxes in zip(lines, all_boxes, strict=True):
        cuts = [0]
        for at, (before, after) in enumerate(itertools.pairwise(boxes), 1):
            wide = before.x1 - boxes[cuts[-1]].x0 > _LEAST_COLUMN * line.size
            if wide and _is_gutter(before, after, line.size, index):
                cuts.append(at)
        for start, stop in itertools.pairwise([*cuts, len(boxes)]):
            part = line._replace(line=line.line._replace(words=line.line.words[start:stop]))
            yield _BoxedLine(part, Box.around(boxes[start:stop]))


def _row_by_row(region: _Region) -> _Region:
    rows: list[_Region] = []
    for one in sorted(region, key=lambda one: one.box.y1):
        if not rows or one.box.y1 - rows[-1][0].box.y1 > one.line.size / 2:
            rows.append([])
        rows[-1].append(one)
    return [one for row in rows for one in sorted(row, key=lambda one: one.box.x0)]


def _stacks(lines: Sequence[_BoxedLine]) -> list[_Region]:
    """Chains of lines in which each is the only line right under the one before, and that one the only line over it."""
    index = SpatialIndex((one.box, number) for number, one in enumerate(lines))
    below: dict[int, list[int]] = {}
    above: dict[int, list[int]] = defaultdict(list)
    for number, one in enumerate(lines):
        box = _box([one])
        near = index.overlapping(box._replace(y0=box.y1, y1=box.y1 + _LINE_GAP * one.line.size))
        lower = [other for other in near if lines[other].box.y0 > (box.y0 + box.y1) / 2]
        nearest = min((lines[other].box.y1 for other in lower), default=0)
        below[number] = [other for other in lower if (lines[other].box.y0 + lines[other].box.y1) / 2 < nearest]
        for other in below[number]:
            above[other].append(number)
    stacks: dict[int, _Region] = {}  # By the number of the last line.
    for number in sorted(range(len(lines)), key=lambda number: lines[number].box.y0):
        continues = len(above[number]) == 1 and below[above[number][0]] == [number]
        stacks[number] = stacks.pop(above[number][0]) if continues else []
        stacks[number].append(lines[number])
    return list(stacks.values())


def _is_prose(stack: _Region) -> bool:
    width = np.quantile([one.box.width for one in stack], _FULL_WIDTH)
    full = [one.line.line.text for one in stack if one.box.width > _FULL_WIDTH * width]
    return (
        len(full) >= max(_PROSE_LINES, _FULL_SHARE * len(stack))
        and median(map(word_count, full)) >= _PROSE_WORDS
        and sum(not (text[0].isupper() or text[0].isdigit()) for text in full) >= _RUN_ON_SHARE * len(full)
    )


def _are_level(one: Box, other: Box) -> bool:
    return one.y0 < other.y1 and other.y0 < one.y1


def _with_level_neighbours(stacks: Sequence[_Region], prose: Sequence[Box]) -> list[_Region]:
    """Join the stacks that stand side by side, as the columns of a table do, unless running text lies between them."""
    regions: list[_Region] = []
    for stack in stacks:
        for region in list(regions):
            both = _box(region + stack)
            if _are_level(_box(region), _box(stack)) and not any(map(both.overlap, prose)):
                regions.remove(region)
                stack = region + stack
        regions.append(stack)
    return regions


def _sorted(regions: Sequence[_Region]) -> list[_Region]:
    """A topological sort after Breuel, "High Performance Document Layout Analysis" (2003).

    A region precedes those under it. It also precedes those to its right, unless a region that spans both lies between.
    """
    x0, y0, x1, y1 = np.array([_box(region) for region in regions]).T
    middle = (y0 + y1) / 2
    share_column = (x0[:, None] < x1) & (x0 < x1[:, None])
    over = share_column & (middle[:, None] < middle)
    separated = (over.astype(int) @ over.astype(int)).T > 0
    precedes = over | ((x1[:, None] <= x0) & ~separated)
    order, left = [], np.ones(len(regions), bool)
    while left.any():
        # Where the relation has a cycle, the region with the fewest predecessors goes first.
        first = min(np.flatnonzero(left).tolist(), key=lambda at: (precedes[left, at].sum(), y0[at]))
        order.append(regions[first])
        left[first] = False
    return order


def in_reading_order(lines: Sequence[PlacedLine], angle: float) -> list[PlacedLine]:
    """The lines of a deskewed page whose text runs at this angle."""
    if not lines:
        return []
    boxed = list(_split_at_gutters(lines, angle))
    prose: list[_Region] = []
    others: list[_Region] = []
    for stack in _stacks(boxed):
        (prose if _is_prose(stack) else others).append(stack)
    boxes = list(map(_box, prose))
    has_columns = any(_are_level(one, other) and one.x1 < other.x0 for one in boxes for other in boxes)
    regions = [boxed]
    if has_columns and len(found := prose + _with_level_neighbours(others, boxes)) <= _MOST_REGIONS:
        regions = _sorted(found)
    return [one.line for region in regions for one in _row_by_row(region)]
