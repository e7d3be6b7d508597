"""A page's shapes as layout sees them: rules, and everything else that is drawn."""

from __future__ import annotations

import bisect
import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.page.judged_page import Shape
from inspector.page.layout.frame import Frame

# Points within which strokes count as touching, and up to which a rectangle counts as a rule.
TOUCH = 3.0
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


class Rule(NamedTuple):
    """A horizontal rule at the height `at`, or a vertical one at that distance from the left."""

    at: float
    start: float
    stop: float
    drawn: bool = True  # Not merely the edge of a filled area.

    def covers(self, start: float, stop: float) -> bool:
        return min(self.stop, stop) - max(self.start, start) > _COVERING * (stop - start)


class Rules:
    """Tells whether a boundary is ruled along a stretch."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules

    def at(self, position: float) -> Sequence[Rule]:
        first, last = (bisect.bisect_left(self._rules, (position + side * 1.6 * TOUCH,)) for side in (-1, 1))
        return self._rules[first:last]

    def cover(self, position: float, start: float, stop: float) -> bool:
        return any(rule.covers(start, stop) for rule in self.at(position))


def _merged(rules: list[Rule]) -> list[Rule]:
    """Join the strokes that make up one rule. The result is sorted."""
    tracks: list[list[Rule]] = []
    for rule in sorted(set(rules)):
        if tracks and rule.at - tracks[-1][0].at <= TOUCH / 2:
            tracks[-1].append(rule)
        else:
            tracks.append([rule])
    found = []
    for track in tracks:
        track.sort(key=lambda rule: rule.start)
        at, start, stop, drawn = track[0]
        for rule in track[1:]:
            if rule.start > stop + TOUCH:
                found.append(Rule(at, start, stop, drawn))
                at, start, stop, drawn = rule
            else:
                stop, drawn = max(stop, rule.stop), drawn or rule.drawn
        found.append(Rule(at, start, stop, drawn))
    long = [rule for rule in found if rule.stop - rule.start > 2 * TOUCH]
    return sorted(heapq.nlargest(_MOST_RULES, long, key=lambda rule: rule.stop - rule.start))


def _is_inside(inner: Box, outer: Box) -> bool:
    return outer.x0 - 1 < inner.x0 and inner.x1 < outer.x1 + 1 and outer.y0 - 1 < inner.y0 and inner.y1 < outer.y1 + 1


class Graphics:
    def __init__(self, shapes: Iterable[Shape], frame: Frame) -> None:
        across: list[Rule] = []
        down: list[Rule] = []
        self.curves: list[Box] = []
        self.fills: list[Box] = []
        self.dots: list[Box] = []
        last_fills: dict[int | None, Box] = {}
        for shape in shapes:
            x0, y0, x1, y1 = box = frame.box(shape.box)
            if _SMALLEST_DOT < x1 - x0 < _LARGEST_DOT and abs(box.height - box.width) < 1:
                self.dots.append(box)
                if x1 - x0 < 2 * TOUCH:
                    continue
            if y1 - y0 <= TOUCH:
                if x1 - x0 > y1 - y0:
                    across.append(Rule((y0 + y1) / 2, x0, x1))
            elif x1 - x0 <= TOUCH:
                down.append(Rule((x0 + x1) / 2, y0, y1))
            elif shape.curved:
                self.curves.append(box)
            elif (x1 - x0) * (y1 - y0) < _BACKGROUND * frame.width * frame.height:
                drawn = shape.stroke is not None and (shape.stroke != shape.fill)
                if not drawn:
                    # Word shades a cell, and then each of its lines again.
                    if shape.fill == _WHITE or (shape.fill in last_fills and _is_inside(box, last_fills[shape.fill])):
                        continue
                    last_fills[shape.fill] = box
                if shape.fill not in (None, _WHITE):
                    self.fills.append(box)
                across += Rule(y0, x0, x1, drawn), Rule(y1, x0, x1, drawn)
                down += Rule(x0, y0, y1, drawn), Rule(x1, y0, y1, drawn)
        self.across, self.down = _merged(across), _merged(down)
        self.dots.sort(key=lambda box: box.y0)

    def has_dot_before(self, line: Box, em: float) -> bool:
        """Browsers draw their bullets, so those are not in the text."""
        start, stop = (bisect.bisect_left(self.dots, y, key=lambda box: box.y0) for y in (line.y0, line.y1 - 0.3 * em))
        near = self.dots[start : min(stop, start + _MOST_DOTS)]
        return any(dot.width < _BULLET * em and 0.2 * em < line.x0 - dot.x1 < 2 * em for dot in near)

    def across_in(self, box: Box) -> list[Rule]:
        return _within(self.across, box.y0, box.y1, box.x0, box.x1)

    def down_in(self, box: Box) -> list[Rule]:
        return _within(self.down, box.x0, box.x1, box.y0, box.y1)


def _within(rules: Sequence[Rule], low: float, high: float, start: float, stop: float) -> list[Rule]:
    first, last = (bisect.bisect_left(rules, (at,)) for at in (low - TOUCH, high + TOUCH))
    return [rule for rule in rules[first:last] if rule.start < stop - TOUCH and rule.stop > start + TOUCH]
