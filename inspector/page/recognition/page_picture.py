"""The pixels that OCR reads: a whole page, or only the part of it around the places of warnings."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from inspector.model import Box
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.evidence import PageEvidence, Raster
from inspector.page.rendering import within_budget

if TYPE_CHECKING:
    from inspector.ocr.results import Grey

# Draws a page, or an area of it, at so many pixels to a point, with redactions masked.
Render = Callable[[float, Box | None], Raster]

# In pixels to a point. More than 300 dpi reads no better, and outlines over a coarse picture need 150.
_FINEST, _COARSEST = 300 / 72, 150 / 72
_USUAL_PIXELS = 8_000_000  # Nearly A4 at 300 dpi. A scan keeps so many, as the resolution that it states may be wrong.
_MOST_PIXELS = 20_000_000  # A3 at 300 dpi.
_JUST_UNDER = 0.9999  # Sizes in pixels are rounded up, and one pixel too many would blur the whole scan.
_MARGIN = 3  # In thicknesses of a place. The lines that touch it must not be cut.


def page_picture(evidence: PageEvidence, render: Render, places: Sequence[Box]) -> Grey:
    """The page in grey. With `places`, what is far from them is left blank, and so costs OCR next to no time."""
    import numpy as np

    from inspector.ocr.results import grey

    page = evidence.area
    scale = within_budget(_scale(evidence), page)
    area = _area_around(places, evidence) if places else None
    raster = render(scale, area)
    part = grey(raster.samples, raster.width, raster.height)
    if area is None:
        return part
    left, top = math.floor(area.x0 * scale), math.floor(area.y0 * scale)
    right, bottom = (math.ceil(length * scale) for length in (page.width, page.height))
    margins = (top, max(bottom - top - raster.height, 0)), (left, max(right - left - raster.width, 0))
    return np.pad(part, margins, constant_values=int(np.median(part[::4, ::4])))


def _scale(evidence: PageEvidence) -> float:
    """The scan's own resolution in pixels to a point, within bounds."""
    area, images = evidence.area.area, evidence.paint.images
    scanned = sum(image.box.area for image in images) >= area / 2
    own = max(image.resolution for image in images) * _JUST_UNDER if scanned else _FINEST
    finest = max(_FINEST, math.sqrt(_USUAL_PIXELS / area)) if scanned else _FINEST
    return min(max(own, _COARSEST), finest, math.sqrt(_MOST_PIXELS / area))


def _area_around(places: Sequence[Box], evidence: PageEvidence) -> Box | None:
    """The area with the whole lines of these places. A line ends with its picture, or else may cross the page."""
    page = evidence.area
    pictures = SpatialIndex(((image.box, image.box) for image in evidence.paint.images), page.height)
    boxes = []
    for place in places:
        near = place.grown(_MARGIN * min(place.width, place.height))
        boxes += [near, *(pictures.overlapping(place, MOST_NEIGHBOURS) or [near._replace(x0=0, x1=page.width)])]
    around = Box.around(boxes)
    area = Box(max(around.x0, 0), max(around.y0, 0), min(around.x1, page.width), min(around.y1, page.height))
    return area if min(area.width, area.height) >= 1 else None
