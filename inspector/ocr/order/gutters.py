"""Turns a page's lines upright, and splits those that the detector has joined across a gutter."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.detection import axes
from inspector.ocr.lines.geometry import PlacedLine
from inspector.text.scripts import RIGHT_TO_LEFT

# A gutter is at least so many ems wide, and within so many ems above and below at least so many lines start beside it.
_LEAST_GUTTER, _GUTTER_HEIGHT, _GUTTER_LINES = 0.35, 10, 5
_CLEAR_WIDTH = 0.25  # In ems: so wide a stripe is clear in all of them, unlike in a river of spaces.
_RAGGED = 4  # In ems. Nearly as many lines end so near to its other edge, unlike beside a picture or a table.
LEAST_COLUMN = 4  # In ems. Less text before a gap is a list's marker.
SLACK = 0.5  # In ems: boxes must overlap by more than this to be in one column, as skew makes neighbours touch.


class BoxedLine(NamedTuple):
    line: PlacedLine
    box: Box  # On the page turned so that the text runs from left to right.


def upright(lines: Sequence[PlacedLine], rules: Sequence[Box], angle: float) -> tuple[list[list[Box]], list[Box]]:
    """The boxes of each line's words and of the rules, turned and mirrored so that the text runs from left to right."""
    text = "".join(line.line.text for line in lines)
    turn = axes(round(angle / 90) * 90)
    if 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text)):
        turn[0] *= -1
    corners = np.array([*(word.box for line in lines for word in line.line.words), *rules]).reshape(-1, 2, 2) @ turn.T
    corners -= corners.min(axis=(0, 1))
    boxes = (Box(*edges) for edges in np.hstack([corners.min(axis=1), corners.max(axis=1)]).tolist())
    return [list(itertools.islice(boxes, len(line.line.words))) for line in lines], list(boxes)


def _is_gutter(before: Box, after: Box, em: float, words: SpatialIndex[Box]) -> bool:
    """Whether the gap between two words goes on through the lines above or below, which start or end at its edges."""
    if after.x0 - before.x1 < _LEAST_GUTTER * em:
        return False
    y, reach, half = after.centre[1], _GUTTER_HEIGHT * em, _CLEAR_WIDTH * em / 2
    inset = min(SLACK * em, (after.x0 - before.x1) / 2)
    near = words.overlapping(Box(before.x1 - _RAGGED * em, y - reach, after.x0 + SLACK * em, y + reach))

    def is_clear(x: float) -> bool:
        crossing = [word.centre[1] for word in near if word.x0 < x + half and x - half < word.x1]
        top = max((one for one in crossing if one < y), default=y - reach)
        bottom = min((one for one in crossing if one > y), default=y + reach)
        beside = [word for word in near if top < word.centre[1] < bottom]
        starts, ends = ({round(word.y1 / em) for word in beside if (word.x0 > x) == side} for side in (True, False))
        return len(starts) >= _GUTTER_LINES and len(ends) >= _GUTTER_LINES - 1

    # The line on the left may be short, and the one on the right indented.
    return is_clear(before.x1 + inset) or is_clear(after.x0 - inset)


def _is_marker(word: Box, em: float, words: SpatialIndex[Box]) -> bool:
    """Whether a word ends what may be a list's marker: its row has no text a column's width before its end."""
    x, y = word.x1 - LEAST_COLUMN * em, word.centre[1]
    return not words.overlapping(Box(x - LEAST_COLUMN * em, y, x, y), limit=1)


def split_at_gutters(lines: Sequence[PlacedLine], all_boxes: Sequence[Sequence[Box]]) -> Iterator[BoxedLine]:
    """The detector often joins the lines of two columns if little more than a space lies between them."""
    index = SpatialIndex((box, box) for boxes in all_boxes for box in boxes)
    for line, boxes in zip(lines, all_boxes, strict=True):
        cuts = [0]
        for at, (before, after) in enumerate(itertools.pairwise(boxes), 1):
            if not _is_marker(before, line.size, index) and _is_gutter(before, after, line.size, index):
                cuts.append(at)
        for start, stop in itertools.pairwise([*cuts, len(boxes)]):
            part = line._replace(line=line.line._replace(words=line.line.words[start:stop]))
            yield BoxedLine(part, Box.around(boxes[start:stop]))
