"""Looks up what is known about a glyph by its position on the page."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.page.drawn_glyphs import PlacedGlyph
from inspector.page.glyphs.runs import Glyph, GlyphRun

T = TypeVar("T")

_TOLERANCE = 0.05  # Points. Two devices agree on a glyph's origin to this precision.


class GlyphLookup(Generic[T]):
    """A value for each of some glyphs of a page."""

    def __init__(self, values: Iterable[tuple[PlacedGlyph, T]], page_height: float) -> None:
        self._cells: dict[tuple[int, int], list[tuple[PlacedGlyph, T]]] = defaultdict(list)
        points = []
        for placed, value in values:
            x, y = placed.origin
            if math.isfinite(x + y):
                around = Box(x, y, x, y).grown(_TOLERANCE)
                points.append((around, around))
                for cell in {(round(i), round(j)) for i in (around.x0, around.x1) for j in (around.y0, around.y1)}:
                    self._cells[cell].append((placed, value))
        self._points = SpatialIndex(points, page_height)

    def touches(self, run: GlyphRun) -> bool:
        """Whether the run may have any of them. This is quick, as it does not read the run's glyphs."""
        return bool(self._cells) and bool(self._points.overlapping(run.span.box.grown(1)))

    def at(self, glyph: Glyph) -> list[tuple[PlacedGlyph, T]]:
        """Those at a glyph's origin. An accent, or a space for a gap, may share the origin of a letter."""
        x, y = glyph.origin
        near = self._cells.get((round(x), round(y)), ()) if math.isfinite(x + y) else ()
        return [(placed, value) for placed, value in near if math.dist(placed.origin, glyph.origin) <= _TOLERANCE]
