"""Finding lines of text in any script, direction and colour, with PP-OCR's detection model."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model import Box
from inspector.ocr import models
from inspector.ocr.pixels import foreground_mask, resized, within
from inspector.ocr.results import Components, Grey

_STRIDE = 32  # The model takes sides that are multiples of this.
# The model marks the core of each line. These three are PP-OCR's own values for turning cores into boxes.
_CORE, _LEAST_SCORE, _GROWTH = 0.3, 0.5, 1.6
_LEAST_AREA = 4  # In pixels; anything smaller is a speck.
_MOST_ZOOM = 1.5  # Lone digits in a screenshot need a little enlarging.
_SURVEY_SIDE = 1600  # In a larger page, letters are still apart at half the size.
_SMALL_PRINT = 0.25  # The share of a page's letters that may be smaller than those that set the scale.
_EMPTY = 12  # In letters: more than lies between paragraphs.
_LETTER = 6.5  # The model finds lines reliably once small letters are this many pixels high.
# A page is seen at no less, lest a title hide the small print, and at no more at once, for memory.
_LEAST_SIDE, _MOST_SIDE = 560, 1500
_MOST_BANDS, _OVERLAP = 6, 48  # Enough for a newspaper, and for a headline, in pixels of the model.


class DetectedLine(NamedTuple):
    box: Box
    length: float
    thickness: float
    score: float
    angle: float  # Of its long side, in degrees clockwise from -90 to 90.
    core: NDArray[np.float64]  # Points along the rim of its middle band.
    margin: float  # How far the line reaches past its core.

    @property
    def characters(self) -> float:
        """About how many Latin characters a line of this shape holds."""
        return 3.5 * self.length / self.thickness


def axes(angle: float) -> NDArray[np.float64]:
    """Two rows: the directions along and down a line at this angle."""
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[cosine, sine], [-sine, cosine]])


def find_lines(picture: Grey, side: float = 480) -> list[DetectedLine]:
    """The lines in a picture, as seen at about as many pixels as a square of this side has. They decide the cost."""
    height, width = picture.shape
    scale = min(side / math.sqrt(width * height), _MOST_ZOOM)
    columns, rows = (max(round(length * scale / _STRIDE), 1) * _STRIDE for length in (width, height))
    chances = models.run("det", resized(picture, columns, rows))[0]
    stretch = np.array([width / columns, height / rows])
    count, labels, extents, _ = cv2.connectedComponentsWithStats((chances > _CORE).astype(np.uint8), connectivity=4)
    lines = []
    for label in range(1, count):
        x, y, across, down, area = extents[label]
        window = slice(y, y + down), slice(x, x + across)
        own = labels[window] == label
        score = float(chances[window][own].mean())
        if score >= _LEAST_SCORE and area >= _LEAST_AREA:
            lines.append(
                _line((np.argwhere(own)[:, ::-1] + (x + 0.5, y + 0.5)) * stretch, float(stretch.mean()), score)
            )
    return sorted(lines, key=lambda line: (line.box.y0, line.box.x0))


def _line(points: NDArray[np.float64], pixel: float, score: float) -> DetectedLine:
    """The line whose core is these points, which lie `pixel` apart."""
    (xx, xy), (_, yy) = np.cov(points.T)
    angle = math.degrees(math.atan2(2 * xy, xx - yy) / 2)
    length = float(np.ptp(points @ axes(angle)[0])) + pixel
    thickness = len(points) * pixel**2 / length
    margin = _GROWTH * length * (thickness + pixel) / (2 * (length + thickness + pixel))
    box = Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist()).grown(margin + pixel / 2)
    rim = cv2.convexHull(points.astype(np.float32))[:, 0].astype(np.float64)
    return DetectedLine(box, length + 2 * margin, thickness + 2 * margin, score, angle, rim, margin + pixel / 2)


def find_all_lines(picture: Grey) -> list[DetectedLine]:
    """The lines of a page, down to its small print."""
    lines = _survey(picture)
    if sum(line.length * (1 if abs(line.angle) > 45 else -1) for line in lines) <= 0:
        return lines
    # The model breaks up lines that run down the page, so it looks again with the page turned.
    width = picture.shape[1]
    return [
        line._replace(
            box=Box(width - line.box.y1, line.box.x0, width - line.box.y0, line.box.x1),
            core=np.column_stack([width - line.core[:, 1], line.core[:, 0]]),
            angle=line.angle % 180 - 90,
        )
        for line in _survey(cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE))
    ]


def _survey(picture: Grey) -> list[DetectedLine]:
    """Empty margins and large type cost less."""
    height, width = picture.shape
    step = 2 if math.sqrt(width * height) > _SURVEY_SIDE else 1
    small = resized(picture, width / step, height / step)
    extents = cv2.connectedComponentsWithStats(foreground_mask(small))[2][1:]
    extents = extents[extents[:, 4] >= _LEAST_AREA]
    if not len(extents):
        return []
    sizes = np.sort(extents[:, 2:4].max(axis=1)) * step
    # Weighing each mark by its size keeps specks from passing for small print, and the cap keeps rules from counting.
    weights = np.cumsum(np.minimum(sizes, math.sqrt(width * height) / 50))
    letter = float(sizes[np.searchsorted(weights, weights[-1] * _SMALL_PRINT)])
    scale = min(max(_LETTER / letter, _LEAST_SIDE / math.sqrt(picture.size)), _MOST_ZOOM)
    areas = _inked_areas(extents[:, :4] * step, letter)
    return [line for area in areas for line in _in_bands(picture, area.grown(3 * letter), scale)]


def _inked_areas(extents: Components, letter: float) -> Iterator[Box]:
    """The boxes around marks between wide empty stripes. Emptiness costs time, and makes the model break lines up."""
    extents = extents[extents[:, 1].argsort()]
    gaps = extents[1:, 1] - np.maximum.accumulate(extents[:, 1] + extents[:, 3])[:-1]
    for group in np.split(extents, np.flatnonzero(gaps > _EMPTY * letter) + 1):
        if group[:, 2:].max() >= letter / 2:
            yield Box(*group[:, :2].min(axis=0).tolist(), *(group[:, :2] + group[:, 2:]).max(axis=0).tolist())


def _in_bands(picture: Grey, area: Box, scale: float) -> Iterator[DetectedLine]:
    """The lines in an area. One that is too large to see at once is seen in overlapping bands."""
    count = min(math.ceil(area.area * scale**2 / _MOST_SIDE**2), _MOST_BANDS)
    for top, bottom in itertools.pairwise(np.linspace(area.y0, area.y1, count + 1).tolist()):
        reach = max(top - _OVERLAP / scale, area.y0), min(bottom + _OVERLAP / scale, area.y1)
        rows, columns = within(picture, Box(area.x0, reach[0], area.x1, reach[1]))
        band, x, y = picture[rows, columns], columns.start, rows.start
        for line in find_lines(band, min(math.sqrt(band.size) * scale, _MOST_SIDE)):
            box = Box(*np.add(line.box, (x, y, x, y)).tolist())
            if top <= (box.y0 + box.y1) / 2 < bottom:
                yield line._replace(box=box, core=np.add(line.core, (x, y)))
