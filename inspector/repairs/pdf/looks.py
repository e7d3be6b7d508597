"""Compares the renderings of a page in two files."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.model import Box
from inspector.page.evidence import PagedFile, Raster
from inspector.page.rendering import within_budget

# Pixels to a point. With an odd scale, round positions do not fall where a glyph is snapped to one side or the other.
_SCALE, _BUDGET = 1.0371, 4_000_000
_FINE_SCALE, _FINE_BUDGET = 4 * _SCALE, 16_000_000  # About 300 dpi.
_MARGIN = 3  # Points around a repaired place. Ink passes a glyph's box, and smoothing spreads it.
# Levels out of 255. A glyph that is snapped the other way changes a few pixels by less than the first.
_STRONG, _FAINT, _MOST_FAINT = 70, 8, 300
_BLUR, _STRONG_BLURRED = 9, 40  # A size in pixels, and a level: the same print, drawn in another way.


def differ(original: Raster, copy: Raster, scale: float, repaired: Sequence[Box], roughly: bool = False) -> bool:
    if original == copy:
        return False
    if (original.width, original.height) != (copy.width, copy.height):
        return True
    import cv2
    import numpy as np

    pictures = [np.frombuffer(one.samples, np.uint8).reshape(one.height, one.width, -1) for one in (original, copy)]
    before, after = [cv2.blur(one, (_BLUR, _BLUR)) for one in pictures] if roughly else pictures
    difference = cv2.absdiff(before, after).max(axis=2)
    for box in repaired:
        x0, y0, x1, y1 = (max(round(edge), 0) for edge in box.grown(_MARGIN + roughly * _BLUR).scaled(scale))
        difference[y0:y1, x0:x1] = 0
    if roughly:
        return bool(difference.max() > _STRONG_BLURRED)
    return bool(difference.max() > _STRONG or (difference > _FAINT).sum() > _MOST_FAINT)


def comparison_scale(area: Box) -> float:
    return within_budget(_SCALE, area, _BUDGET)


def _reduced(raster: Raster, factor: float) -> Raster:
    from PIL import Image

    width, height = (max(round(side * factor), 1) for side in (raster.width, raster.height))
    image = Image.frombytes("RGB", (raster.width, raster.height), raster.samples)
    return Raster(width, height, image.resize((width, height), Image.Resampling.BOX).tobytes())


def looks_different(
    original: PagedFile, copy: PagedFile, number: int, repaired: Sequence[Box], roughly: bool = False
) -> bool:
    """Whether the page has changed anywhere but in the repaired places."""
    scale = comparison_scale(area := original.area(number))
    before, after = (file.render(number, scale, None, ()) for file in (original, copy))
    if not differ(before, after, scale, repaired, roughly):
        return False
    # A JPEG picture is decoded at a smaller size for a small rendering, and then looks unlike its own pixels.
    fine = within_budget(_FINE_SCALE, area, _FINE_BUDGET)
    before, after = (_reduced(file.render(number, fine, None, ()), scale / fine) for file in (original, copy))
    return differ(before, after, scale, repaired, roughly)
