"""The angle at which a page's text runs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from inspector.ocr.detection import DetectedLine
from inspector.ocr.pixels import foreground_mask, resized
from inspector.ocr.results import Grey

# Ratios of a line's length to its thickness.
_SHOWS_DIRECTION = 2.5  # A shorter line may run in any direction.
_SHOWS_ANGLE = 6  # A shorter line's angle is not exact.
_SHORT_LINE_SLOPE = 3  # In degrees: short lines seem to slope this much by the shapes of their letters alone.
_TRIED_ANGLES = np.linspace(-4, 4, 81)  # In degrees, for a page of short lines.
_LEAST_EXACT = 3  # Fewer long lines may mislead.
_LEAST_LINES = 8  # Fewer short lines form no rows.
_SIDE = 1000  # In pixels: the page is shrunk to this, at which its rows are still apart.
_SHARPER = 1.05  # The rows must be so many times as sharp at an angle as they are when level.


def _sharpest_rows(picture: Grey) -> float:
    """The angle at which the ink falls into the most distinct rows, by their projection profile."""
    scale = min(_SIDE / max(picture.shape), 1)
    y, x = np.nonzero(foreground_mask(resized(picture, picture.shape[1] * scale, picture.shape[0] * scale)))

    def sharpness(angle: float) -> float:
        rows = np.round(y - x * np.tan(np.radians(angle))).astype(int) + _SIDE
        return float(np.square(np.bincount(rows), dtype=float).sum())

    best = float(max(_TRIED_ANGLES, key=sharpness))
    return best if sharpness(best) > _SHARPER * sharpness(0) else 0


def text_direction(picture: Grey, lines: Sequence[DetectedLine]) -> float:
    """The angle at which most of the text runs, from -45 to 135 degrees."""
    direction = 0.0
    if directed := [line for line in lines if line.length >= _SHOWS_DIRECTION * line.thickness]:
        angles = np.array([(line.angle + 45) % 180 - 45 for line in directed])
        order = angles.argsort()
        weights = np.cumsum(np.array([line.length**2 / line.thickness for line in directed])[order])
        direction = float(angles[order][np.searchsorted(weights, weights[-1] / 2)])
    exact = sum(line.length >= _SHOWS_ANGLE * line.thickness for line in directed)
    if exact < _LEAST_EXACT and len(lines) >= _LEAST_LINES and abs(direction) <= _TRIED_ANGLES[-1]:
        return _sharpest_rows(picture)  # As in a table of short figures.
    return direction if exact or abs((direction + 45) % 90 - 45) > _SHORT_LINE_SLOPE else round(direction / 90) * 90


def is_crosswise(angle: float, direction: float) -> bool:
    return abs((angle - direction + 90) % 180 - 90) > 45


def line_angle(line: DetectedLine, direction: float) -> float:
    """A long line's own angle, or else that of the page's text or one across it."""
    if line.length >= _SHOWS_ANGLE * line.thickness:
        return direction + (line.angle - direction + 90) % 180 - 90
    return direction + 90 * (line.length >= _SHOWS_DIRECTION * line.thickness and is_crosswise(line.angle, direction))
