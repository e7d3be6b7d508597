"""The pixels that verdicts look at: areas of a page with and without its text. numpy is loaded on first use."""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING, Any

from inspector.model import Box
from inspector.page.evidence import PageEvidence, Raster, RenderMode

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from inspector.ocr.results import Grey

    Pixels = NDArray[Any]

PIXEL_BUDGET = 24_000_000  # An A4 page at 500 dpi. That is 72 MB as RGB, whatever the size of the page.
GREEN = 1  # The channel of a rendering that is closest to brightness.
_LONGEST_SIDE = 24_000  # Pixels. It limits a long, thin page, which the budget alone does not.
# Verdicts look at 100 dpi, which keeps the letters of small print apart. An A3 page then fits their budget.
_VERDICT_SCALE, _VERDICT_BUDGET = 1.4, 2_500_000
_SMALLEST_SIDE = 2  # Points. An area of this size still has pixels.
_ROUNDING = 0.001  # A renderer takes an edge this close to a pixel's boundary to be on it.
_LINE_HEIGHT = 30  # In pixels: the size of font that recognisers read best.
_LINE_MARGIN, _LEAST_LINE_MARGIN = 0.05, 0.5  # What a recogniser needs around a line, in ems and at least in points.


def within_budget(scale: float, area: Box, budget: int = PIXEL_BUDGET) -> float:
    """This many pixels to a point, or as many as the budget allows."""
    return min(scale, math.sqrt(budget / max(area.area, 1)), _LONGEST_SIDE / max(area.width, area.height, 1))


def line_crop(box: Box, size: float) -> tuple[float, Box]:
    """The scale and the area at which to render a line for a recogniser."""
    area = box.grown(max(_LINE_MARGIN * size, _LEAST_LINE_MARGIN))
    return within_budget(_LINE_HEIGHT / max(size, 1), area), area


def upright(line: Raster, angle: int) -> Grey:
    """A line at this angle as a grey picture that reads from left to right."""
    import numpy as np

    from inspector.ocr.results import grey

    if not line.width or not line.height:  # The line lies just off the page.
        return np.full((_LINE_HEIGHT, _LINE_HEIGHT), 255, np.uint8)
    return np.ascontiguousarray(np.rot90(grey(line.samples, line.width, line.height), round(angle / 90)))


class RenderedArea:
    """An area of a page in three renderings, each made when it is first used."""

    def __init__(self, evidence: PageEvidence, area: Box) -> None:
        self._evidence, self.area, self.page = evidence, area, evidence.area
        self.scale = within_budget(_VERDICT_SCALE, area, _VERDICT_BUDGET)

    def _render(self, mode: RenderMode) -> Pixels:
        import numpy as np

        raster = self._evidence.render(self.scale, self.area, mode)
        return np.frombuffer(raster.samples, np.uint8).reshape(raster.height, raster.width, -1)

    @functools.cached_property
    def with_text(self) -> Pixels:
        return self._render(RenderMode.EVERYTHING)

    @functools.cached_property
    def without_text(self) -> Pixels:
        return self._render(RenderMode.WITHOUT_TEXT)

    @functools.cached_property
    def glyph_mask(self) -> Pixels:
        """Where glyphs have ink, whatever its colour and whatever covers or clips it."""
        return self._render(RenderMode.TEXT_ONLY)[:, :, -1]

    def window(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns of a box, at least one of each."""
        area = self.area
        return self._slice(box.y0, box.y1, area.y0, area.y1), self._slice(box.x0, box.x1, area.x0, area.x1)

    def _slice(self, start: float, end: float, area_start: float, area_end: float) -> slice:
        offset = math.floor(area_start * self.scale + _ROUNDING)
        last = max(math.floor(area_end * self.scale) - offset - 1, 0)
        first = min(max(round(start * self.scale) - offset, 0), last)
        return slice(first, max(round(end * self.scale) - offset, first + 1))

    def on_page(self, box: Box) -> Box:
        """Converts a box in this area's pixels to points on the page."""
        x, y, scale = self.area.x0, self.area.y0, self.scale
        return Box(x + box.x0 / scale, y + box.y0 / scale, x + box.x1 / scale, y + box.y1 / scale)


class RenderCache:
    """Renders areas of one page, and uses an earlier area again if it holds the one that is wanted."""

    def __init__(self, evidence: PageEvidence) -> None:
        self._evidence = evidence
        self._areas: list[RenderedArea] = []

    def covering(self, wanted: Box) -> RenderedArea:
        """The pixels of at least this area, as far as it is on the page."""
        page = self._evidence.area
        x1, y1 = max(min(wanted.x1, page.x1), _SMALLEST_SIDE), max(min(wanted.y1, page.y1), _SMALLEST_SIDE)
        x0, y0 = min(max(wanted.x0, 0), x1 - _SMALLEST_SIDE), min(max(wanted.y0, 0), y1 - _SMALLEST_SIDE)
        for rendered in self._areas:
            if rendered.area.contains(x0, y0) and rendered.area.contains(x1, y1):
                return rendered
        self._areas.append(RenderedArea(self._evidence, Box(x0, y0, x1, y1)))
        return self._areas[-1]
