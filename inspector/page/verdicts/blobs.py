"""A quick search for the marks in a picture that are shaped like words. This module loads OpenCV."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.results import Components, Grey

# All lengths are in pixels at about 100 dpi.
_EDGE = 40  # Levels out of 255 between a letter and its ground.
_RULE = 45  # No letter has a straight edge this long.
_LETTER_GAP = 4
_HEIGHTS = 5, 60
_SOLID = 0.45  # The edges of a word's letters fill at least this share of its box.
_LONG_LINE = 30  # Characters; few labels have as many.
_CHARACTERS = 2.2  # In a stretch of a word that is as long as it is high.


class Blobs(NamedTuple):
    characters: float  # About how many the word-shaped marks would hold.
    share: float  # Of all edges in the picture, those that lie in such marks.
    boxes: list[Box]
    running: float  # The characters of those that follow each other in long lines.


def _in_long_lines(words: Components, shape: tuple[int, ...]) -> float:
    cores = np.zeros(shape, np.uint8)
    for x, y, across, down, _ in words.tolist():
        cores[y + down // 3 : y + down - down // 3, max(x - down, 0) : x + across + down] = 1
    x, y, across, down, _ = words.T
    lengths = np.bincount(cv2.connectedComponents(cores)[1][y + down // 2, x], _CHARACTERS * across / down)
    return float(lengths[lengths >= _LONG_LINE].sum())


def _along_rows(edges: Grey) -> Blobs:
    joined = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((1, _LETTER_GAP), np.uint8))
    marks = cv2.connectedComponentsWithStats(joined)[2][1:]
    _, _, width, height, area = marks.T
    shaped = (height >= _HEIGHTS[0]) & (height <= _HEIGHTS[1]) & (width >= 1.3 * height)
    words = shaped & (area >= _SOLID * width * height)
    boxes = [Box(x, y, x + across, y + down) for x, y, across, down, _ in marks[words].tolist()]
    share = float(area[words].sum() / max(area.sum(), 1))
    return Blobs(characters_in(boxes), share, boxes, _in_long_lines(marks[words], edges.shape))


def characters_in(boxes: list[Box]) -> float:
    return _CHARACTERS * sum(max(box.width, box.height) / min(box.width, box.height) for box in boxes)


def word_shaped(picture: Grey) -> Blobs:
    """Along the rows or along the columns, whichever gives more."""
    edges = (cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE).astype(np.uint8)
    rules = [cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in ((1, _RULE), (_RULE, 1))]
    edges[np.logical_or(*rules)] = 0
    level = _along_rows(edges)
    if level.share > 0.5:
        return level
    upright = _along_rows(cv2.transpose(edges))
    return max(level, upright._replace(boxes=[Box(box.y0, box.x0, box.y1, box.x1) for box in upright.boxes]))
