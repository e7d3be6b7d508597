"""Finds short cells by their ink. The detector takes a column of them for one line, and misses lone digits."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.pixels import ConnectedComponents, dark_on_light, ink, within
from inspector.ocr.results import Grey

# The gap between rows is more than this share of a row's height. Letters of a turned line stand closer together.
_ROW_GAP = 0.35
_SAME_HEIGHT = 1.5  # The rows of a column differ in height by less than this factor.
_EVEN_SHARE = 0.6  # At least this share of its rows have the usual height. The others are smudged or cut.
_DIGIT_HEIGHTS = 0.3, 0.8  # As shares of the thickness of a detected line.
_DIGIT_WIDTH = 0.85  # A digit is narrower than this share of its height, unlike a bullet or a check box.
_CLEARANCE = 0.25  # Of its height: no other ink is this near a lone digit, unlike a speck in a picture.
_RULE_SHARE = 0.9  # A column of pixels that is inked for this share of its height belongs to a ruling line.


def _ink_rows(picture: Grey, area: Box, least_height: float) -> list[Box]:
    """The box of each band of ink in an area, without those that its upper or lower edge cuts."""
    rows, columns = within(picture, area)
    mask = ink(dark_on_light(picture[rows, columns])) > 0
    mask[:, mask.mean(axis=0) > _RULE_SHARE] = False
    edges = np.flatnonzero(np.diff(mask.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    boxes = []
    for top, bottom in edges.tolist():
        if bottom - top >= least_height and top > 0 and bottom < len(mask):
            x, _, width, _ = cv2.boundingRect(mask[top:bottom].astype(np.uint8))
            boxes.append(Box(columns.start + x, rows.start + top, columns.start + x + width, rows.start + bottom))
    return boxes


def is_cell_column(picture: Grey, area: Box, least_height: float) -> bool:
    """Whether an area holds rows of one height, with more room between them than letters have."""
    rows = _ink_rows(picture, area, least_height)
    if len(rows) < 2:
        return False
    height = float(np.median([row.height for row in rows]))
    gap = float(np.median([below.y0 - above.y1 for above, below in itertools.pairwise(rows)]))
    even = sum(height / _SAME_HEIGHT < row.height < height * _SAME_HEIGHT for row in rows)
    return gap > _ROW_GAP * height and even >= _EVEN_SHARE * len(rows)


def cell_rows(picture: Grey, columns: Sequence[Box], least_height: float) -> list[tuple[Box, list[Box]]]:
    """Each area that these columns form where they touch, with the boxes of its rows."""
    areas: list[Box] = []
    for column in sorted(columns, key=lambda column: column.y0):
        touching = [area for area in areas if area.overlap(column)]
        areas = [*(area for area in areas if area not in touching), Box.around([column, *touching])]
    return [(area, _ink_rows(picture, area, least_height)) for area in areas]


def lone_digits(patches: ConnectedComponents, lines: Sequence[Box], thickness: float) -> Iterator[Box]:
    """The patches that are shaped like a digit, lie in no line, and stand alone in a row that has other cells."""
    height = patches.height
    shaped = (height > _DIGIT_HEIGHTS[0] * thickness) & (height < _DIGIT_HEIGHTS[1] * thickness)
    shaped &= patches.width < _DIGIT_WIDTH * height
    index = SpatialIndex((line, line) for line in lines)
    left, top, right, bottom = patches.left, patches.top, patches.right, patches.bottom
    for box in patches.select(shaped).boxes():
        middle = (box.y0 + box.y1) / 2
        if index.overlapping(box._replace(y0=middle, y1=middle), limit=1):
            continue
        row = index.overlapping(Box(-math.inf, middle, math.inf, middle))
        if sum(abs((line.y0 + line.y1) / 2 - middle) < box.height / 2 for line in row) > 1:
            near = box.grown(_CLEARANCE * box.height)
            touches = (left < near.x1) & (right > near.x0) & (top < near.y1) & (bottom > near.y0)
            if (touches & (height < thickness)).sum() == 1:
                yield box
