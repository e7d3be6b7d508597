"""A page's paths as the shapes that layout looks for: rules, rectangles and the rest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pymupdf

from inspector.model import Box
from inspector.page.judged_page import Shape

# In points: a line that strays less than this is upright.
_UPRIGHT = 1.0


def _colour(rgb: tuple[float, ...] | None, opacity: float | None) -> int | None:
    if not rgb or opacity == 0:
        return None
    red, green, blue = (round(min(max(part, 0), 1) * 255) for part in rgb)
    return red << 16 | green << 8 | blue


def _around(points: Any) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _upright(start: tuple[float, float], end: tuple[float, float]) -> bool:
    return abs(start[0] - end[0]) < _UPRIGHT or abs(start[1] - end[1]) < _UPRIGHT


def _outlines(items: list[Any]) -> Iterator[list[Any]]:
    """A path's segments, in connected groups."""
    group: list[Any] = []
    for item in items:
        if group and (item[0] in ("re", "qu") or group[-1][0] in ("re", "qu") or group[-1][-1] != item[1]):
            yield group
            group = []
        group.append(item)
    if group:
        yield group


def _shapes(path: dict[str, Any]) -> Iterator[Shape]:
    fill = _colour(path.get("fill"), path.get("fill_opacity"))
    stroke = _colour(path.get("color"), path.get("stroke_opacity"))
    if fill is None and stroke is None:
        return
    for outline in _outlines(path["items"]):
        kind, first = outline[0][:2]
        if kind == "re":
            yield Shape(_around((first[:2], first[2:])), fill, stroke)
        elif kind == "qu":
            yield Shape(_around(first), fill, stroke, not _upright(*first[:2]))
        elif fill is None:
            bent = [item for item in outline if item[0] != "l" or not _upright(*item[1:])]
            yield from (
                Shape(_around(item[1:]), None, stroke) for item in outline if item[0] == "l" and _upright(*item[1:])
            )
            if bent:
                yield Shape(_around(point for item in bent for point in item[1:]), None, stroke, True)
        else:
            box = _around(point for item in outline for point in item[1:])
            straight = all(item[0] == "l" and _upright(*item[1:]) for item in outline) and len(outline) <= 5
            yield Shape(box, fill, stroke, not straight and min(box.width, box.height) > 2 * _UPRIGHT)


def read_shapes(page: pymupdf.Page) -> list[Shape]:
    # `Page.get_cdrawings` would turn the page upright first.
    paths = pymupdf.extra.get_cdrawings(page.this, None, None, None)
    return [shape for path in paths for shape in _shapes(path)]
