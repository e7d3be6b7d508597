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


def _amount_in(lines: Sequence[DetectedLine]) -> TextAmount:
    lengths = [line.characters for line in lines]
    if sum(length for length in lengths if length >= _LONG_LINE) >= _PASSAGE_LENGTH or sum(lengths) >= _TABLE_LENGTH:
        return TextAmount.PASSAGE
    return TextAmount.LABELS if any(length >= _SHORTEST_LABEL for length in lengths) else TextAmount.NO_TEXT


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
