"""Finding lines of text in any script, direction and colour, with PP-OCR's detection model."""

from __future__ import annotations

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model import Box
from inspector.ocr.engines import models
from inspector.ocr.pixels import connected_components, resized
from inspector.ocr.results import Grey

_STRIDE = 32  # The model takes sides that are multiples of this.
# The model marks the core of each line. These three are PP-OCR's own values for turning cores into boxes.
_CORE_THRESHOLD, _BOX_THRESHOLD, _UNCLIP_RATIO = 0.3, 0.5, 1.6
LEAST_AREA = 4  # In pixels; anything smaller is a speck.
MOST_ZOOM = 1.5  # Lone digits in a screenshot need a little enlarging.
_DEFAULT_SIDE = 480  # In pixels: enough for the lines of a region of a page.
_CHARACTERS_PER_THICKNESS = 3.5  # A detected line is about as thick as so many Latin characters are wide.
# As shares of the height of a line's ink: how far its core lies inside, and how far its box reaches past the core.
_CORE_INSET, _ROW_MARGIN = 0.2, 0.65


class DetectedLine(NamedTuple):
    box: Box
    length: float
    thickness: float
    score: float  # The model's confidence. It is 0 for a patch that only its shape suggests to be a digit.
    angle: float  # Of its long side, in degrees clockwise from -90 to 90.
    core: NDArray[np.float64]  # The outline of its middle band, which the model marks.
    margin: float  # How far the line reaches past its core.

    @property
    def start(self) -> tuple[float, float]:
        """The middle of its left end, if it is about level."""
        return self.box.x0, self.box.centre[1] - math.tan(math.radians(self.angle)) * self.box.width / 2

    @property
    def core_box(self) -> Box:
        return self.box.grown(-self.margin)

    @property
    def characters(self) -> float:
        """About how many Latin characters a line of this shape holds."""
        return _CHARACTERS_PER_THICKNESS * self.length / self.thickness


def axes(angle: float) -> NDArray[np.float64]:
    """Two rows: the directions along and down a line at this angle."""
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[cosine, sine], [-sine, cosine]])


def find_lines(picture: Grey, side: float = _DEFAULT_SIDE) -> list[DetectedLine]:
    """The lines in a picture, which is scaled to the area of a square of this side. That area decides the cost."""
    height, width = picture.shape
    scale = min(side / math.sqrt(width * height), MOST_ZOOM)
    columns, rows = (max(round(length * scale / _STRIDE), 1) * _STRIDE for length in (width, height))
    probabilities = models.run("det", resized(picture, columns, rows))[0]
    stretch = np.array([width / columns, height / rows])
    cores, labels = connected_components((probabilities > _CORE_THRESHOLD).astype(np.uint8), connectivity=4)
    lines = []
    for index in np.flatnonzero(cores.area >= LEAST_AREA):
        x, y = cores.left[index], cores.top[index]
        window = slice(y, y + cores.height[index]), slice(x, x + cores.width[index])
        own = labels[window] == index + 1
        if (score := float(probabilities[window][own].mean())) >= _BOX_THRESHOLD:
            points = (np.argwhere(own)[:, ::-1] + (x + 0.5, y + 0.5)) * stretch
            lines.append(_line(points, float(stretch.mean()), score))
    return sorted(lines, key=lambda line: (line.box.y0, line.box.x0))


def _line(points: NDArray[np.float64], pixel: float, score: float) -> DetectedLine:
    """The line whose core is these points, which lie `pixel` apart."""
    (xx, xy), (_, yy) = np.cov(points.T)
    angle = math.degrees(math.atan2(2 * xy, xx - yy) / 2)
    length = float(np.ptp(points @ axes(angle)[0])) + pixel
    thickness = len(points) * pixel**2 / length
    margin = _UNCLIP_RATIO * length * (thickness + pixel) / (2 * (length + thickness + pixel))
    box = Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist()).grown(margin + pixel / 2)
    outline = cv2.convexHull(points.astype(np.float32))[:, 0].astype(np.float64)
    return DetectedLine(box, length + 2 * margin, thickness + 2 * margin, score, angle, outline, margin + pixel / 2)


def line_around(row: Box) -> DetectedLine:
    """The line that the model would have found for this box of ink."""
    core, margin = row.grown(-min(_CORE_INSET * row.height, row.width / 3)), _ROW_MARGIN * row.height
    corners = np.array([(x, y) for x in (core.x0, core.x1) for y in (core.y0, core.y1)])
    box = core.grown(margin)
    return DetectedLine(box, box.width, box.height, 1, 0, corners, margin)
