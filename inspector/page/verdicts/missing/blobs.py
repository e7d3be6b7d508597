"""A quick search for the blobs in a picture that are shaped like words. This module loads OpenCV."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.results import Components, Grey

# All lengths are in pixels at about 100 dpi.
_EDGE = 40  # A letter differs from its background by at least this many levels out of 255.
_RULE = 45  # No letter has a straight edge this long.
_LETTER_GAP = 4  # Closing gaps of this width joins the letters of a word, but not two words.
_LOWEST, _HIGHEST = 5, 60  # The heights of words, from small print to a headline.
_NARROWEST = 1.3  # A word is at least this many times as wide as it is high.
_MOSTLY_WORDS = 0.5  # If horizontal words hold this share of all edges, vertical ones are not looked for.
_SOLID = 0.45  # The edges of a word's letters fill at least this share of its box.
_LONG_LINE = 30  # Characters; few labels have as many.
_CHARACTERS = 2.2  # A piece of a word that is as long as it is high holds about this many characters.


class WordBlobs(NamedTuple):
    characters: float  # About how many characters the blobs would hold.
    share: float  # The share of the picture's edges that lie in the blobs.
    boxes: list[Box]
    running: float  # The characters of the blobs that follow each other in long lines.


def _in_long_lines(words: Components, shape: tuple[int, ...]) -> float:
    """The characters in long lines. The middle third of each word is widened until it meets its neighbours."""
    cores = np.zeros(shape, np.uint8)
    for x, y, across, down, _ in words.tolist():
        cores[y + down // 3 : y + down - down // 3, max(x - down, 0) : x + across + down] = 1
    x, y, across, down, _ = words.T
    lengths = np.bincount(cv2.connectedComponents(cores)[1][y + down // 2, x], _CHARACTERS * across / down)
    return float(lengths[lengths >= _LONG_LINE].sum())


def _along_rows(edges: Grey) -> WordBlobs:
    joined = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((1, _LETTER_GAP), np.uint8))
    components = cv2.connectedComponentsWithStats(joined)[2][1:]
    _, _, width, height, area = components.T
    shaped = (height >= _LOWEST) & (height <= _HIGHEST) & (width >= _NARROWEST * height)
    words = shaped & (area >= _SOLID * width * height)
    boxes = [Box(x, y, x + across, y + down) for x, y, across, down, _ in components[words].tolist()]
    share = float(area[words].sum() / max(area.sum(), 1))
    return WordBlobs(characters_in(boxes), share, boxes, _in_long_lines(components[words], edges.shape))


def characters_in(boxes: list[Box]) -> float:
    return _CHARACTERS * sum(max(box.width, box.height) / min(box.width, box.height) for box in boxes)


def letter_edges(picture: Grey) -> Grey:
    """1 where the picture has an edge that is not part of a rule."""
    edges: Grey = (cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE).astype(np.uint8)
    rules = [cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in ((1, _RULE), (_RULE, 1))]
    edges[np.logical_or(*rules)] = 0
    return edges


def find_word_blobs(picture: Grey) -> WordBlobs:
    """The horizontal or the vertical blobs, whichever hold more characters."""
    edges = letter_edges(picture)
    level = _along_rows(edges)
    if level.share > _MOSTLY_WORDS:
        return level
    upright = _along_rows(cv2.transpose(edges))
    upright = upright._replace(boxes=[Box(box.y0, box.x0, box.y1, box.x1) for box in upright.boxes])
    return max(level, upright, key=lambda blobs: blobs.characters)
