"""The baseline, font size and word boxes of a recognised line. They come from its ink, so all engines agree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inspector.model import Box
from inspector.ocr.detection import axes
from inspector.ocr.lines.font_weight import stroke_width
from inspector.ocr.lines.segmentation import LineImage
from inspector.ocr.pixels import ConnectedComponents, connected_components, ink, within
from inspector.ocr.results import Grey, OcrLine, OcrWord
from inspector.text.scripts import HAN, script_of

# In common fonts, capitals, small letters and Han characters are these shares of the font's size high.
_CAP_HEIGHT, _X_HEIGHT, _HAN_HEIGHT = 0.7, 0.48, 0.92
_HAN_DESCENT = 0.1  # This share of a Han character's height lies under the baseline.
_HAN_OUTLIERS = 10  # A percentage of the strokes, which may stick out above or below the line.
_FULL_HEIGHT_PERCENTILE = 80  # Of the patches' heights: that of a full letter, whatever the punctuation.
_LETTER_HEIGHT = 0.4  # A patch under this share of a full letter's height is a dot, a dash or an accent.
_BASELINE_PERCENTILE = 35  # Of the letters' lower ends. It is under the median because descenders reach lower.
_ASCENDERS = "bdfhklбф"
# A word's box reaches these shares of the font's size over and under the baseline, as in a PDF's own text.
_ASCENT, DESCENT = 0.85, 0.22
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0)\.(?=\d{3}(?!\d))")
_COMMA_DEPTH = 0.035  # Of the font's size: no full stop reaches so far under the baseline.
_BULLET_HEIGHT = 0.4  # Of the letters' height. A speck is smaller.
_BULLET_RIM = 0.22  # Of its size. It has no hole further inside, as a heavy `a` has.
_BULLET_RISE = 0.6  # A bullet's centre is this share of its height over the baseline, and a full stop's is lower.


class PlacedLine(NamedTuple):
    """A line on the deskewed picture."""

    line: OcrLine
    origin: tuple[float, float]  # Where its baseline starts.
    size: float  # Of its font, in pixels.
    angle: int  # 0, 90, 180 or 270 degrees clockwise.
    stroke: float = 0  # The width of its letters' strokes, in pixels.
    region: int = 0  # From 1 in reading order, on a page that has columns.


def _baseline_and_size(patches: ConnectedComponents, text: str) -> tuple[float, float]:
    if script_of(text) == HAN:
        box_areas = patches.width * patches.height
        large = patches.select(box_areas >= np.median(box_areas))
        top, bottom = np.percentile(large.top, _HAN_OUTLIERS), np.percentile(large.bottom, 100 - _HAN_OUTLIERS)
        return float(bottom - (bottom - top) * _HAN_DESCENT), float(bottom - top) / _HAN_HEIGHT
    letters = patches.select(patches.height >= _LETTER_HEIGHT * np.percentile(patches.height, _FULL_HEIGHT_PERCENTILE))
    baseline = float(np.percentile(letters.bottom, _BASELINE_PERCENTILE))
    written = [letter for letter in text if letter.isalnum()] or ["H"]
    tall = sum(not letter.islower() or letter in _ASCENDERS for letter in written) / len(written)
    # The median height of the tall letters, or of all letters if none is tall.
    rise = float(np.percentile(baseline - letters.top, 100 - 50 * tall if tall else 50, method="higher"))
    return baseline, max(rise / (_CAP_HEIGHT if tall else _X_HEIGHT), 1)


def _with_bullet(
    words: Sequence[OcrWord], inked: Grey, patches: ConnectedComponents, baseline: float
) -> Sequence[OcrWord]:
    """Tesseract has no bullet. It reads one as `e`, `©` or the like, or leaves it out."""
    if len(patches.area) < 2:
        return words
    at, after = patches.left.argsort()[:2]
    width, height, right = patches.width[at], patches.height[at], patches.right[at]
    raised = patches.top[at] + height / 2 < baseline - _BULLET_RISE * height
    inner = patches.select(np.array([at])).boxes()[0].grown(-_BULLET_RIM * min(width, height))
    is_solid = patches.is_disc[at] and inked[within(inked, inner)].all()
    is_apart = patches.left[after] - right > width / 2
    if not (is_solid and raised and is_apart):
        return words
    first, *others = words
    bullet = OcrWord("• ", first.box._replace(x0=float(patches.left[at]), x1=float(right)), 1.0)
    if len(first.text.strip()) == 1 and first.box.x1 <= patches.left[after]:
        return [bullet, *others] if others else words
    if first.text[0].isalnum() and height > _BULLET_HEIGHT * np.median(patches.height):
        return [bullet, first._replace(box=first.box._replace(x0=float(patches.left[after]))), *others]
    return words


def _with_capital_i(word: OcrWord, patches: ConnectedComponents, baseline: float, size: float) -> OcrWord:
    """Tesseract reads an `I` without serifs as a bar. A true bar reaches under the baseline."""
    if word.text.strip() != "|" and not word.text.startswith(("|'", "|’")):
        return word
    bottom = patches.bottom[np.abs(patches.left - word.box.x0).argmin()]
    return word._replace(text="I" + word.text[1:]) if bottom < baseline + DESCENT * size / 2 else word


def _with_commas(word: OcrWord, patches: ConnectedComponents, baseline: float, size: float) -> OcrWord:
    """A comma between thousands that has lost the end of its tail reads as a point. It still hangs under the line."""
    if not _THOUSANDS.search(word.text):
        return word
    is_own = (patches.left >= word.box.x0) & (patches.right <= word.box.x1)
    marks = patches.select(is_own & (patches.top > baseline - _X_HEIGHT * size / 2))
    places = [at for at, character in enumerate(word.text) if character in ".,"]
    if len(places) != len(marks.area):
        return word
    hangs = ((marks.bottom > baseline + _COMMA_DEPTH * size) & (marks.height >= marks.width))[marks.left.argsort()]
    commas = {at for at, is_comma in zip(places, hangs, strict=True) if is_comma}
    return word._replace(text=_THOUSANDS.sub(lambda point: "," if point.start() in commas else ".", word.text))


def place(line: OcrLine, image: LineImage, skew: float) -> PlacedLine:
    """The line on the deskewed page: turned about its centre until it is exactly horizontal or vertical."""
    angle = round((image.angle - skew) / 90) * 90 % 360
    patches, _ = connected_components(inked := ink(image.picture))
    baseline, size = _baseline_and_size(patches, line.text)
    middle = np.array(image.picture.shape[::-1]) / 2

    def on_page(x: float, y: float) -> tuple[float, float]:
        across, down = ((x, y) - middle) * image.pixel @ axes(angle) + image.centre
        return float(across), float(down)

    words = []
    for word in _with_bullet(line.words, inked, patches, baseline):
        corners = on_page(word.box.x0, baseline - _ASCENT * size), on_page(word.box.x1, baseline + DESCENT * size)
        mended = _with_commas(_with_capital_i(word, patches, baseline, size), patches, baseline, size)
        words.append(mended._replace(box=Box.around(Box(*corner, *corner) for corner in corners)))
    origin, stroke = on_page(line.box.x0, baseline), stroke_width(inked) * image.pixel
    return PlacedLine(line._replace(words=tuple(words)), origin, size * image.pixel, angle, stroke)
