"""Which points of its frame a shape paints (ECMA-376 part 1, 20.1.9)."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from inspector.formats.ooxml.markup import A, Element, integer, local_name

Point = tuple[float, float]
Polyline = tuple[Point, ...]

_CURVE_STEPS = 6  # A curve is followed by so many straight pieces.
_MOST_POINTS = 400  # A finer outline is a map or a logo, and would be slow to test each word against.


def _polyline(coordinates: str) -> Polyline:
    return tuple((float(x), float(y)) for x, y in (point.split(",") for point in coordinates.split()))


def _ellipse(radius: float) -> Polyline:
    angles = [step * math.tau / 24 for step in range(24)]
    return tuple((0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle)) for angle in angles)


class ShapeOutline(NamedTuple):
    """Its coordinates are shares of the frame's sides."""

    paths: tuple[Polyline, ...] = ()
    exact: bool = True  # Otherwise the paths are a part of the shape, and the rest of the frame is not known.

    def contains(self, x: float, y: float) -> bool | None:
        """None if it is not known."""
        if not (0 <= x <= 1 and 0 <= y <= 1):
            return False
        if self is RECTANGLE:
            return True
        edges = (edge for path in self.paths for edge in pairwise((*path, *path[:1])))
        crossings = sum(
            (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in edges
        )
        return bool(crossings % 2) or (False if self.exact else None)

    @property
    def fills_frame(self) -> bool:
        """Whether it paints nearly all of its frame, as a box or an ellipse does."""
        return all(self.contains(x, y) for x in (0.16, 0.5, 0.84) for y in (0.16, 0.5, 0.84))

    def distance(self, point: Point, width: float, height: float) -> float:
        """From a point to the nearest path, in points, in a frame of this size."""
        place, nearest = complex(*point), math.inf
        for path in self.paths:
            for start, end in pairwise(complex(x * width, y * height) for x, y in path):
                along = min(max(((place - start) / (end - start)).real, 0), 1) if end != start else 0
                nearest = min(nearest, abs(place - start - along * (end - start)))
        return nearest


RECTANGLE, UNKNOWN_OUTLINE = ShapeOutline((_polyline("0,0 1,0 1,1 0,1"),)), ShapeOutline(exact=False)
ELLIPSE, LINE = ShapeOutline((_ellipse(0.5),)), ShapeOutline((_polyline("0,0 1,1"),))
_PRESETS = {
    r"rect|(round|snip)\w*Rect|flowChart(\w*Process|Terminator)|wedge(Round)?RectCallout|borderCallout\d|plaque|bevel"
    r"|foldedCorner|actionButton\w+": RECTANGLE,
    r"ellipse|flowChartConnector|wedgeEllipseCallout|smileyFace|d(od)?ecagon": ELLIPSE,
    r"line|straightConnector1": LINE,
    r"rtTriangle": ShapeOutline((_polyline("0,0 1,1 0,1"),)),
    r"diamond|flowChartDecision": ShapeOutline((_polyline(".5,0 1,.5 .5,1 0,.5"),)),
    # These are solid in the middle, however they are adjusted.
    r"homePlate|chevron|parallelogram|trapezoid|(pent|hex|hept|oct)agon|can|cube|cloud(Callout)?|flowChart\w+|wave"
    r"|teardrop|\w+Scroll": ShapeOutline((_polyline(".2,.2 .8,.2 .8,.8 .2,.8"),), exact=False),
    r"(left|right|leftRight)Arrow": ShapeOutline((_polyline(".1,.27 .9,.27 .9,.73 .1,.73"),), exact=False),
    # These are mostly hollow, and are drawn around words to point them out.
    r"frame|halfFrame|donut|noSmoking|corner|(left|right)Brac\w+|arc|blockArc|\w+Connector[2-5]": ShapeOutline(),
}


def _curve(controls: list[Point]) -> Iterator[Point]:
    """The points of a Bézier curve after its first."""
    for step in range(1, _CURVE_STEPS + 1):
        points = [complex(*control) for control in controls]
        while len(points) > 1:
            points = [start + (end - start) * step / _CURVE_STEPS for start, end in pairwise(points)]
        yield points[0].real, points[0].imag


def _freeform(geometry: Element, extent: Element | None) -> ShapeOutline:
    """Arcs, and points that formulas give, are not followed."""
    paths: list[list[Point]] = []
    for path in geometry.iterfind(f"{A}pathLst/{A}path"):
        own = {} if extent is None else dict(extent.items())
        width, height = (integer(path.get(a)) or integer(own.get(b)) or 1 for a, b in (("w", "cx"), ("h", "cy")))
        for step in path:
            name, stored = local_name(step), [(integer(point.get("x")), integer(point.get("y"))) for point in step]
            points = [(x / width, y / height) for x, y in stored if x is not None and y is not None]
            if name == "arcTo" or len(points) < len(stored):
                return UNKNOWN_OUTLINE
            if points and (name == "moveTo" or not paths):
                paths.append(points)
            elif paths:
                paths[-1] += _curve([paths[-1][-1], *points]) if len(points) > 1 else points or paths[-1][:1]
    return ShapeOutline(tuple(map(tuple, paths))) if sum(map(len, paths)) <= _MOST_POINTS else UNKNOWN_OUTLINE


def read_outline(geometry: Element | None) -> ShapeOutline:
    """The outline that a `prstGeom` or a `custGeom` gives."""
    if geometry is None:
        return RECTANGLE
    if geometry.tag == A + "custGeom":
        return _freeform(geometry, geometry.find(f"../{A}xfrm/{A}ext"))
    name = geometry.get("prst", "rect")
    return next((outline for names, outline in _PRESETS.items() if re.fullmatch(names, name)), UNKNOWN_OUTLINE)
