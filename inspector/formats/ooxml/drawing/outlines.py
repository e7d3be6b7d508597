"""Which points of its frame a shape paints (ECMA-376 part 1, 20.1.9)."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from inspector.formats.ooxml.markup import A, Element, integer, local_name

Point = tuple[float, float]
Polyline = tuple[Point, ...]

_WHOLE = 100_000  # A handle counts in thousandths of a per cent.
_CURVE_STEPS = 6  # A curve is followed by so many straight pieces.
_MOST_POINTS = 400  # A finer outline is a map or a logo, and would be slow to test each word against.


def _polyline(coordinates: str) -> Polyline:
    return tuple((float(x), float(y)) for x, y in (point.split(",") for point in coordinates.split()))


def _ellipse(across: float = 0.5, down: float = 0.5) -> Polyline:
    angles = [step * math.tau / 24 for step in range(24)]
    return tuple((0.5 + across * math.cos(angle), 0.5 + down * math.sin(angle)) for angle in angles)


def _encloses(paths: tuple[Polyline, ...], x: float, y: float) -> bool:
    edges = (edge for path in paths for edge in pairwise((*path, *path[:1])))
    crossings = ((y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in edges)
    return bool(sum(crossings) % 2)


class ShapeOutline(NamedTuple):
    """Its coordinates are shares of the frame's sides."""

    areas: tuple[tuple[Polyline, ...], ...] = ()  # In each, a path within another cuts a hole.
    exact: bool = True  # Otherwise the areas are a part of the shape, and the rest of the frame is not known.
    lines: tuple[Polyline, ...] = ()  # Paths that are stroked, and never filled.

    def contains(self, x: float, y: float) -> bool | None:
        """None if it is not known."""
        if not (0 <= x <= 1 and 0 <= y <= 1):
            return False
        if self is RECTANGLE:
            return True
        return any(_encloses(paths, x, y) for paths in self.areas) or (False if self.exact else None)

    @property
    def is_hollow(self) -> bool:
        return self.contains(0.5, 0.5) is False

    @property
    def fills_frame(self) -> bool:
        """Whether it paints nearly all of its frame, as a box or an ellipse does."""
        return all(self.contains(x, y) for x in (0.16, 0.5, 0.84) for y in (0.16, 0.5, 0.84))

    def distance(self, point: Point, width: float, height: float) -> float:
        """From a point to the nearest path, in points, in a frame of this size."""
        place, nearest = complex(*point), math.inf
        for path in chain(self.lines, *self.areas):
            for start, end in pairwise(complex(x * width, y * height) for x, y in path):
                along = min(max(((place - start) / (end - start)).real, 0), 1) if end != start else 0
                nearest = min(nearest, abs(place - start - along * (end - start)))
        return nearest


def _area(*paths: Polyline, exact: bool = True) -> ShapeOutline:
    return ShapeOutline((paths,), exact)


_CORNERS = _polyline("0,0 1,0 1,1 0,1")
RECTANGLE, UNKNOWN_OUTLINE = _area(_CORNERS), ShapeOutline(exact=False)
ELLIPSE, LINE = _area(_ellipse()), ShapeOutline(lines=(_polyline("0,0 1,1"),))
_PRESETS = {
    r"rect|(round|snip)\w*Rect|flowChart(\w*Process|Terminator)|wedge(Round)?RectCallout|borderCallout\d|plaque|bevel"
    r"|foldedCorner|actionButton\w+": RECTANGLE,
    r"ellipse|flowChartConnector|wedgeEllipseCallout|smileyFace|d(od)?ecagon": ELLIPSE,
    r"line|straightConnector1": LINE,
    r"rtTriangle": _area(_polyline("0,0 1,1 0,1")),
    r"diamond|flowChartDecision": _area(_polyline(".5,0 1,.5 .5,1 0,.5")),
    # These are solid in the middle, however they are adjusted.
    r"homePlate|chevron|parallelogram|trapezoid|(pent|hex|hept|oct)agon|can|cube|cloud(Callout)?|flowChart\w+|wave"
    r"|teardrop|\w+Scroll": _area(_polyline(".2,.2 .8,.2 .8,.8 .2,.8"), exact=False),
    r"(left|right|leftRight)Arrow": _area(_polyline(".1,.27 .9,.27 .9,.73 .1,.73"), exact=False),
    # These are mostly hollow, and are drawn around words to point them out.
    r"noSmoking|(left|right)Brace|blockArc|\w+Connector[2-5]": ShapeOutline(),
}


def _adjusted(preset: Element, extent: Element | None) -> ShapeOutline | None:
    """A preset that leaves much of its frame empty, with its handles where the author has put them."""
    handles = {one.get("name"): integer(one.get("fmla", "").removeprefix("val ")) for one in preset.iter(A + "gd")}
    width, height = ((None if extent is None else integer(extent.get(side))) or 1 for side in ("cx", "cy"))

    def share(name: str, default: float) -> float:
        return default if (handle := handles.get(name)) is None else min(max(handle / _WHOLE, 0), 1)

    def rim(across: str, down: str, default: float, most: float = 0.5) -> Point:
        """Its thickness is given in shares of the shorter side."""
        shorter = min(width, height)
        return min(share(across, default) * shorter / width, most), min(share(down, default) * shorter / height, most)

    match preset.get("prst"):
        case "frame":
            x, y = rim("adj1", "adj1", 0.125)
            return _area(_CORNERS, ((x, y), (1 - x, y), (1 - x, 1 - y), (x, 1 - y)))
        case "donut":
            x, y = rim("adj", "adj", 0.25)
            return _area(_ellipse(), _ellipse(0.5 - x, 0.5 - y))
        case "corner":
            x, y = rim("adj2", "adj1", 0.5, most=1)
            return _area(((0, 0), (x, 0), (x, 1 - y), (1, 1 - y), (1, 1), (0, 1)))
        case "halfFrame":
            x, y = rim("adj2", "adj1", 1 / 3, most=1)
            return _area(((0, 0), (1, 0), (1 - y, y), (x, y), (x, 1 - x), (0, 1)))
        case "plus":
            x, y = rim("adj", "adj", 0.25)
            bars = ((0, y), (1, y), (1, 1 - y), (0, 1 - y)), ((x, 0), (1 - x, 0), (1 - x, 1), (x, 1))
            return ShapeOutline(tuple((bar,) for bar in bars))
        case "triangle":
            return _area(((0, 1), (share("adj", 0.5), 0), (1, 1)))
        case "diagStripe":
            return _area(((0, share("adj", 0.5)), (share("adj", 0.5), 0), (1, 0), (0, 1)))
    return None


def _curve(controls: list[Point]) -> Iterator[Point]:
    """The points of a Bézier curve after its first."""
    for step in range(1, _CURVE_STEPS + 1):
        points = [complex(*control) for control in controls]
        while len(points) > 1:
            points = [start + (end - start) * step / _CURVE_STEPS for start, end in pairwise(points)]
        yield points[0].real, points[0].imag


def _freeform(geometry: Element, extent: Element | None) -> ShapeOutline:
    """Arcs, and points that formulas give, are not followed."""
    areas: list[tuple[Polyline, ...]] = []
    lines: list[Polyline] = []
    for path in geometry.iterfind(f"{A}pathLst/{A}path"):
        paths: list[list[Point]] = []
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
        if path.get("fill") == "none":
            lines += map(tuple, paths)
        else:
            areas.append(tuple(map(tuple, paths)))
    is_simple = sum(map(len, chain(lines, *areas))) <= _MOST_POINTS
    return ShapeOutline(tuple(areas), lines=tuple(lines)) if is_simple else UNKNOWN_OUTLINE


def read_outline(geometry: Element | None) -> ShapeOutline:
    """The outline that a `prstGeom` or a `custGeom` gives."""
    if geometry is None:
        return RECTANGLE
    extent = geometry.find(f"../{A}xfrm/{A}ext")
    if geometry.tag == A + "custGeom":
        return _freeform(geometry, extent)
    name = geometry.get("prst", "rect")
    fixed = next((outline for names, outline in _PRESETS.items() if re.fullmatch(names, name)), None)
    return fixed or _adjusted(geometry, extent) or UNKNOWN_OUTLINE
