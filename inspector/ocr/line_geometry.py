"""Giving a line that was read its place and its type, from its ink, so that it does not matter who read it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.detection import axes
from inspector.ocr.line_segmentation import LineImage
from inspector.ocr.pixels import ink
from inspector.ocr.results import Components, OcrLine, OcrWord
from inspector.text.scripts import HAN, script_of

# In common fonts, tall letters, small letters and Han characters are these shares of the font's size high.
_TALL, _SMALL, _HAN = 0.7, 0.48, 0.92
# A word's box reaches these shares of the font's size over and under the baseline, as in a PDF's own text.
_ASCENT, _DESCENT = 0.85, 0.22
_SOLID = 0.7  # A disc fills 0.79 of its box, and no letter that is as wide as high comes near that.


class PlacedLine(NamedTuple):
    """A line on the straightened picture."""

    line: OcrLine
    origin: tuple[float, float]  # Where its baseline starts.
    size: float  # Of its font, in pixels.
    angle: int  # 0, 90, 180 or 270 degrees clockwise.


def _baseline_and_size(marks: Components, text: str) -> tuple[float, float]:
    if script_of(text) == HAN:
        weights = marks[:, 3] * marks[:, 2]
        large = marks[weights >= np.median(weights)]
        top, bottom = np.percentile(large[:, 1], 10), np.percentile(large[:, 1] + large[:, 3], 90)
        return float(bottom - (bottom - top) / 10), float(bottom - top) / _HAN
    letters = marks[marks[:, 3] >= 0.4 * np.percentile(marks[:, 3], 80)]
    # Some letters hang under the baseline, and none stops short of it.
    baseline = float(np.percentile(letters[:, 1] + letters[:, 3], 35))
    written = [letter for letter in text if letter.isalnum()] or ["H"]
    tall = sum(not letter.islower() or letter in "bdfhklбф" for letter in written) / len(written)
    rise = float(np.percentile(baseline - letters[:, 1], 100 - 50 * tall if tall else 50, method="higher"))
    return baseline, max(rise / (_TALL if tall else _SMALL), 1)


def _with_bullet(words: Sequence[OcrWord], marks: Components, baseline: float) -> Sequence[OcrWord]:
    """Tesseract has no bullet, and reads one as `e`, `©` or the like."""
    _, y, width, height, area = marks[marks[:, 0].argmin()]
    first, *others = words
    alone = others and len(first.text.strip()) == 1 and (marks[:, 0] < first.box.x1).sum() == 1
    if alone and area >= _SOLID * max(width, height) ** 2 and y + height / 2 < baseline - 0.6 * height:
        return [first._replace(text="• ", confidence=1.0), *others]
    return words


def _with_capital_i(word: OcrWord, marks: Components, baseline: float, size: float) -> OcrWord:
    """Tesseract reads an `I` without serifs as a bar. A true bar hangs under the baseline."""
    if word.text.strip() != "|" and not word.text.startswith(("|'", "|’")):
        return word
    _, y, _, height, _ = marks[np.abs(marks[:, 0] - word.box.x0).argmin()]
    return word._replace(text="I" + word.text[1:]) if y + height < baseline + _DESCENT * size / 2 else word


def place(line: OcrLine, image: LineImage, skew: float) -> PlacedLine:
    """The line laid level, or at a right angle, about the centre of its cutting."""
    angle = round((image.angle - skew) / 90) * 90 % 360
    marks = cv2.connectedComponentsWithStats(ink(image.picture))[2][1:]
    baseline, size = _baseline_and_size(marks, line.text)
    middle = np.array(image.picture.shape[::-1]) / 2

    def on_page(x: float, y: float) -> tuple[float, float]:
        across, down = ((x, y) - middle) * image.pixel @ axes(angle) + image.centre
        return float(across), float(down)

    words = []
    for word in _with_bullet(line.words, marks, baseline):
        corners = on_page(word.box.x0, baseline - _ASCENT * size), on_page(word.box.x1, baseline + _DESCENT * size)
        words.append(
            _with_capital_i(word, marks, baseline, size)._replace(
                box=Box.around(Box(*corner, *corner) for corner in corners)
            )
        )
    return PlacedLine(line._replace(words=tuple(words)), on_page(line.box.x0, baseline), size * image.pixel, angle)


def in_order(lines: Sequence[PlacedLine], angle: float) -> list[PlacedLine]:
    """Row by row, for text that runs at this angle. Columns are for layout to find."""
    along, down = axes(angle)
    rows: list[list[PlacedLine]] = []
    for line in sorted(lines, key=lambda line: down @ line.origin):
        if not rows or down @ np.subtract(line.origin, rows[-1][0].origin) > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    return [line for row in rows for line in sorted(row, key=lambda line: along @ line.origin)]
