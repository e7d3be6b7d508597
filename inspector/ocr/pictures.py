"""Pictures: flattening them, and telling whether they hold text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum

import numpy as np
from PIL import Image, ImageOps

from inspector.model import Box
from inspector.ocr.detection import DetectedLine, find_lines
from inspector.ocr.results import Grey

# These lengths are in characters. A shorter find may be part of a drawing.
_SHORTEST_LABEL = 5
# A line of running text is longer than a label, and a passage is about two sentences of such lines.
_LONG_LINE, _PASSAGE_LENGTH = 25, 120
# A picture that holds next to nothing but a sentence of this length is there to be read, unlike a logo or a chart.
_SENTENCE_LENGTH, _NEARLY_ALL = 35, 0.9
_LINE_GAP = 2  # In line thicknesses: the most that lies between the lines of a paragraph.
_LEVEL_ANGLE = 3  # In degrees. A map's labels run in all directions, and a table's do not.
# A table has only short lines, but many more than a chart.
_TABLE_LENGTH = 400
# In pixels. Body text on a whole page is still found at this size.
_DETECTION_SIDE = 560
# No smaller picture has room for a legible word.
_SMALLEST_SIDE = 16
_MOST_PIXELS = 40_000_000  # A4 at 600 dpi.


class TextAmount(Enum):
    NO_TEXT = "no text"
    LABELS = "labels"
    PASSAGE = "passage"


def flattened(image: Image.Image) -> Image.Image:
    """The picture as a viewer shows it: upright, on white, in 8 bits of grey or RGB, and within the pixel budget."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        values = np.nan_to_num(np.asarray(image, np.float32))
        image = Image.fromarray((values * (255 / (values.max() or 1))).clip(0, 255).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L" if image.mode in ("1", "L") else "RGB")
    return image.reduce(math.ceil(math.sqrt(image.width * image.height / _MOST_PIXELS)))


def _longest_paragraph(lines: Sequence[DetectedLine]) -> float:
    """The most characters in lines that stand one right below the other. A map's title, legend and source do not."""
    totals: list[float] = []
    for index, line in enumerate(lines):
        above = (
            total
            for other, total in zip(lines[:index], totals, strict=True)
            if line.box.y0 - other.box.y1 < _LINE_GAP * line.thickness
            and min(line.box.x1, other.box.x1) - max(line.box.x0, other.box.x0) > -_LINE_GAP * line.thickness
        )
        totals.append(line.characters + max(above, default=0))
    return max(totals, default=0)


def _amount_in(lines: Sequence[DetectedLine]) -> TextAmount:
    long = [line for line in lines if line.characters >= _LONG_LINE]
    running, total = (sum(line.characters for line in chosen) for chosen in (long, lines))
    level = sum(line.characters for line in lines if abs(line.angle) <= _LEVEL_ANGLE)
    only_sentences = running >= max(_SENTENCE_LENGTH, _NEARLY_ALL * total)
    if only_sentences or max(level, running) >= _TABLE_LENGTH or _longest_paragraph(long) >= _PASSAGE_LENGTH:
        return TextAmount.PASSAGE
    return TextAmount.LABELS if any(line.characters >= _SHORTEST_LABEL for line in lines) else TextAmount.NO_TEXT


def grey(image: Image.Image) -> Grey:
    return np.asarray(flattened(image).convert("L"))


def text_areas(picture: Grey) -> list[Box]:
    """Where a picture has lines of text, in pixels."""
    return [line.box for line in find_lines(picture, _DETECTION_SIDE) if line.characters >= _SHORTEST_LABEL]


def text_amount(picture: Grey) -> TextAmount:
    """How much text a picture holds, in any script."""
    return (
        _amount_in(find_lines(picture, _DETECTION_SIDE)) if min(picture.shape) >= _SMALLEST_SIDE else TextAmount.NO_TEXT
    )
