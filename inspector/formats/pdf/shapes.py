"""A page's paths as the shapes that layout looks for: rules, rectangles and the rest."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import pymupdf

from inspector.formats.pdf.internals import displayed_paths
from inspector.model import Box
from inspector.model.colours import from_channels
from inspector.page.judged_page import Shape

_STRAIGHT = 1.0  # A line that strays fewer points than this from an axis is horizontal or vertical.
_RECTANGLE_SIDES = 5  # A rectangle that is drawn with lines has four, and sometimes one more to close it.
# PyMuPDF gives a segment as a tuple of its kind and its points. A rectangle or quadrilateral has them in one item.
_LINE, _RECTANGLE, _QUADRILATERAL = "l", "re", "qu"
_CLOSED = _RECTANGLE, _QUADRILATERAL

Point = tuple[float, float]


@functools.lru_cache(maxsize=256)
def _colour(rgb: tuple[float, ...] | None, opacity: float | None) -> int | None:
    return from_channels(part * 255 for part in rgb) if rgb and opacity != 0 else None


def _around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _along_axis(start: Point, end: Point) -> bool:
    (x0, y0), (x1, y1) = start, end
    return abs(x0 - x1) < _STRAIGHT or abs(y0 - y1) < _STRAIGHT


def _connected(segments: list[list[Point]], rules: list[bool], fill: int | None, stroke: int | None) -> Iterator[Shape]:
    """The shapes of connected lines and curves. `rules` tells which of them are lines along an axis."""
    if fill is None:
        yield from (Shape(_around(points), None, stroke) for points, rule in zip(segments, rules, strict=True) if rule)
        if bent := [point for points, rule in zip(segments, rules, strict=True) if not rule for point in points]:
            yield Shape(_around(bent), None, stroke, curved=True)
    else:
        box = _around(point for points in segments for point in points)
        rectangle = all(rules) and len(segments) <= _RECTANGLE_SIDES
        yield Shape(box, fill, stroke, curved=not rectangle and min(box.width, box.height) > 2 * _STRAIGHT)


def _shapes(path: dict[str, Any]) -> Iterator[Shape]:
    fill = _colour(path.get("fill"), path.get("fill_opacity"))
    stroke = _colour(path.get("color"), path.get("stroke_opacity"))
    if fill is None and stroke is None:
        return
    segments: list[list[Point]] = []
    rules: list[bool] = []
    for kind, *points in path["items"]:
        if segments and (kind in _CLOSED or segments[-1][-1] != points[0]):
            yield from _connected(segments, rules, fill, stroke)
            segments, rules = [], []
        if kind == _RECTANGLE:
            x0, y0, x1, y1 = points[0]
            yield Shape(Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), fill, stroke)
        elif kind == _QUADRILATERAL:
            top_left, top_right, *_ = corners = points[0]
            yield Shape(_around(corners), fill, stroke, curved=not _along_axis(top_left, top_right))
        else:
            segments.append(points)
            rules.append(kind == _LINE and _along_axis(*points))
    if segments:
        yield from _connected(segments, rules, fill, stroke)


def read_shapes(page: pymupdf.Page) -> list[Shape]:
    return [shape for path in displayed_paths(page) for shape in _shapes(path)]
