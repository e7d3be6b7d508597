"""A page's shapes as layout sees them: rules, and everything else that is drawn."""

from __future__ import annotations

import bisect
import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.page.judged_page import Shape
from inspector.page.layout.lines.orientation import PageOrientation

# Points within which strokes count as touching, and up to which a rectangle counts as a rule.
TOLERANCE = 3.0
# A page with more rules than this in one direction is a drawing, of which only the longest can frame a table.
_MOST_RULES = 600
# More dots than this on one line are a plot.
_MOST_DOTS = 10
# Points across a drawn bullet, from small print to a slide's.
_SMALLEST_DOT, _LARGEST_DOT = 2, 14
# Ems: a larger dot is a check box or the key of a legend.
_BULLET = 0.55
# A rectangle with this share of the page's area is its background or border.
_BACKGROUND = 0.85
# A rule parts two cells if it runs along this share of their common side.
_COVERING = 0.6
_WHITE = 0xFFFFFF


class Ruling(NamedTuple):
    """A horizontal rule at the height `at`, or a vertical one at that distance from the left."""

    at: float
    start: float
    stop: float
    drawn: bool = True  # Not merely the edge of a filled area.

    def covers(self, start: float, stop: float) -> bool:
        return min(self.stop, stop) - max(self.start, start) > _COVERING * (stop - start)


class RulingIndex:
    """Tells whether a boundary is ruled along a stretch."""

    def __init__(self, rules: Sequence[Ruling]) -> None:
        self._rules = rules

    def at(self, position: float) -> Sequence[Ruling]:
        first, last = (bisect.bisect_left(self._rules, (position + side * 1.6 * TOLERANCE,)) for side in (-1, 1))
        return self._rules[first:last]

    def cover(self, position: float, start: float, stop: float) -> bool:
        return any(rule.covers(start, stop) for rule in self.at(position))


def _merged(rules: list[Ruling]) -> list[Ruling]:
    """Join the strokes that make up one rule. The result is sorted."""
    tracks: list[list[Ruling]] = []
    for rule in sorted(set(rules)):
        if tracks and rule.at - tracks[-1][0].at <= TOLERANCE / 2:
            tracks[-1].append(rule)
        else:
            tracks.append([rule])
    found = []
    for track in tracks:
        track.sort(key=lambda rule: rule.start)
        at, start, stop, drawn = track[0]
        for rule in track[1:]:
            if rule.start > stop + TOLERANCE:
                found.append(Ruling(at, start, stop, drawn))
                at, start, stop, drawn = rule
            else:
                stop, drawn = max(stop, rule.stop), drawn or rule.drawn
        found.append(Ruling(at, start, stop, drawn))
    long = [rule for rule in found if rule.stop - rule.start > 2 * TOLERANCE]
    return sorted(heapq.nlargest(_MOST_RULES, long, key=lambda rule: rule.stop - rule.start))


def _is_inside(inner: Box, outer: Box) -> bool:
    return outer.x0 - 1 < inner.x0 and inner.x1 < outer.x1 + 1 and outer.y0 - 1 < inner.y0 and inner.y1 < outer.y1 + 1


class PageGraphics:
    def __init__(self, shapes: Iterable[Shape], orientation: PageOrientation) -> None:
        horizontal: list[Ruling] = []
        vertical: list[Ruling] = []
        self.curves: list[Box] = []
        self.fills: list[Box] = []
        self.dots: list[Box] = []
        last_fills: dict[int | None, Box] = {}
        for shape in shapes:
            x0, y0, x1, y1 = box = orientation.box(shape.box)
            if _SMALLEST_DOT < x1 - x0 < _LARGEST_DOT and abs(box.height - box.width) < 1:
                self.dots.append(box)
                if x1 - x0 < 2 * TOLERANCE:
                    continue
            if y1 - y0 <= TOLERANCE:
                if x1 - x0 > y1 - y0:
                    horizontal.append(Ruling((y0 + y1) / 2, x0, x1))
            elif x1 - x0 <= TOLERANCE:
                vertical.append(Ruling((x0 + x1) / 2, y0, y1))
            elif shape.curved:
                self.curves.append(box)
            elif (x1 - x0) * (y1 - y0) < _BACKGROUND * orientation.width * orientation.height:
                drawn = shape.stroke is not None and (shape.stroke != shape.fill)
                if not drawn:
                    # Word shades a cell, and then each of its lines again.
                    if shape.fill == _WHITE or (shape.fill in last_fills and _is_inside(box, last_fills[shape.fill])):
                        continue
                    last_fills[shape.fill] = box
                if shape.fill not in (None, _WHITE):
                    self.fills.append(box)
                horizontal += Ruling(y0, x0, x1, drawn), Ruling(y1, x0, x1, drawn)
                vertical += Ruling(x0, y0, y1, drawn), Ruling(x1, y0, y1, drawn)
        self.horizontal, self.vertical = _merged(horizontal), _merged(vertical)
        self.dots.sort(key=lambda box: box.y0)

    def has_dot_before(self, line: Box, em: float) -> bool:
        """Browsers draw their bullets, so those are not in the text."""
        start, stop = (bisect.bisect_left(self.dots, y, key=lambda box: box.y0) for y in (line.y0, line.y1 - 0.3 * em))
        near = self.dots[start : min(stop, start + _MOST_DOTS)]
        return any(dot.width < _BULLET * em and 0.2 * em < line.x0 - dot.x1 < 2 * em for dot in near)

    def horizontal_in(self, box: Box) -> list[Ruling]:
        return _within(self.horizontal, box.y0, box.y1, box.x0, box.x1)

    def vertical_in(self, box: Box) -> list[Ruling]:
        return _within(self.vertical, box.x0, box.x1, box.y0, box.y1)


def _within(rules: Sequence[Ruling], low: float, high: float, start: float, stop: float) -> list[Ruling]:
    first, last = (bisect.bisect_left(rules, (at,)) for at in (low - TOLERANCE, high + TOLERANCE))
    return [rule for rule in rules[first:last] if rule.start < stop - TOLERANCE and rule.stop > start + TOLERANCE]
