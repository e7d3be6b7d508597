"""Picture files: decoding them, and telling whether they hold text."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Sequence
from enum import Enum

import numpy as np
from PIL import Image, ImageOps

from inspector.ocr.detection import DetectedLine, find_lines
from inspector.ocr.results import Grey

# A line of running text is longer than a label, and a passage is about two sentences of such lines.
_LONG_LINE, _PASSAGE = 25, 120
# A table has only short lines, but many more than a chart.
_TABLE = 400
# Body text on a whole page is still found at this size.
_SIDE = 560
# No smaller picture has room for a legible word.
_SMALLEST = 16
_PIXELS = 40_000_000  # A4 at 600 dpi.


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
    return image.reduce(math.ceil(math.sqrt(image.width * image.height / _PIXELS)))


def amount_of_text(lines: Sequence[DetectedLine]) -> TextAmount:
    lengths = [line.characters for line in lines]
    if sum(length for length in lengths if length >= _LONG_LINE) >= _PASSAGE or sum(lengths) >= _TABLE:
        return TextAmount.PASSAGE
    return TextAmount.LABELS if any(length >= 5 for length in lengths) else TextAmount.NO_TEXT


def decoded(data: bytes) -> Grey | None:
    """A picture file's pixels; None if it cannot be decoded, as with EMF or SVG."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"])
            return np.asarray(flattened(image).convert("L"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def text_amount(picture: Grey) -> TextAmount:
    """How much text a picture holds, in any script."""
    return amount_of_text(find_lines(picture, _SIDE)) if min(picture.shape) >= _SMALLEST else TextAmount.NO_TEXT
