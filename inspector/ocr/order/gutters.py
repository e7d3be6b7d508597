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

# A gutter is at least so many ems wide, and within so many ems of height at least so many lines start beside it.
_LEAST_GUTTER, _GUTTER_HEIGHT, _GUTTER_LINES = 0.35, 11, 6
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
    """Whether the gap between two words goes on through the lines above or below, which all start at its right edge."""
    if after.x0 - before.x1 < _LEAST_GUTTER * em:
        return False
    x, height = (before.x1 + after.x0) / 2, _GUTTER_HEIGHT * em
    for top in after.y0, after.y0 - height / 2, after.y1 - height:
        near = words.overlapping(Box(x, top, after.x0 + SLACK * em, top + height))
        if all(word.x0 > x for word in near) and len(near) >= _GUTTER_LINES:
            return True
    return False


def split_at_gutters(lines: Sequence[PlacedLine], all_boxes: Sequence[Sequence[Box]]) -> Iterator[BoxedLine]:
    """The detector often joins the lines of two columns if little more than a space lies between them."""
    index = SpatialIndex((box, box) for boxes in all_boxes for box in boxes)
    for line, boxes in zip(lines, all_boxes, strict=True):
        cuts = [0]
        for at, (before, after) in enumerate(itertools.pairwise(boxes), 1):
            wide = before.x1 - boxes[cuts[-1]].x0 > LEAST_COLUMN * line.size
            if wide and _is_gutter(before, after, line.size, index):
                cuts.append(at)
        for start, stop in itertools.pairwise([*cuts, len(boxes)]):
            part = line._replace(line=line.line._replace(words=line.line.words[start:stop]))
            yield BoxedLine(part, Box.around(boxes[start:stop]))
