"""A page's shapes as layout needs them: rules, filled areas, curves and drawn bullets."""

from __future__ import annotations

import bisect
import heapq
import itertools
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from inspector.model import Box
from inspector.model.colours import WHITE
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.revisions import Revision
from inspector.page.judged_page import Picture, Shape, Span
from inspector.page.layout.lines.orientation import PageOrientation

# Points within which strokes count as touching, and up to which a rectangle counts as a rule.
TOLERANCE = 3.0
# Points by which edges may differ through rounding alone.
ROUNDING = 1
# Points: a shorter stroke is a dot or a tick, and no rule.
_MIN_RULE_LENGTH = 2 * TOLERANCE
# Points: strokes closer than this lie on one line.
_SAME_LINE = TOLERANCE / 2
# Points by which the shading of two neighbouring cells may miss each other.
_SEAM = 0.1
# Points within which a rule marks a boundary. It is enough to include both strokes of a double rule.
_BOUNDARY_REACH = 1.6 * TOLERANCE
# A page with more rules than this in one direction is a drawing, of which only the longest can frame a table.
_MAX_RULES = 600
# More dots than this on one line are a plot.
_MAX_DOTS = 10
# Points across a drawn bullet, from small print to a slide's.
_MIN_DOT_WIDTH, _MAX_DOT_WIDTH = 2, 14
# Ems: a larger dot is a check box or the key of a legend.
_MAX_BULLET_WIDTH = 0.55
# Ems between a bullet and its text.
_MIN_BULLET_GAP, _MAX_BULLET_GAP = 0.2, 2
# Ems: a bullet's top is at least this far above the bottom of its line.
_MIN_BULLET_RISE = 0.3
# A rectangle with this share of the page's area is its background or border.
_BACKGROUND_SHARE = 0.85
# A rule separates two cells if it runs along this share of their common side.
_COVERING_SHARE = 0.6
# Ems above the baseline. A higher line is the border of a cell.
_HIGHEST_STRIKE = 0.6
# Points: the shading behind words of running text is no higher.
_MAX_HIGHLIGHT_HEIGHT = 20
# Words fill this share of its width. A shaded row has more room between its cells.
_HIGHLIGHTED_SHARE = 0.9

# The share of a slide's height within which the bars of its header and footer lie.
_BAR_DEPTH = 0.1

_NO_SHAPE = Shape(Box(0, 0, 0, 0), None, None)

by_position = attrgetter("at")


class Ruling(NamedTuple):
    """A horizontal rule at the height `at`, or a vertical one at that distance from the left."""

    at: float
    start: float
    stop: float
    drawn: bool = True  # False for the mere edge of a filled area.

    @property
    def length(self) -> float:
        return self.stop - self.start

    def covers(self, start: float, stop: float) -> bool:
        return min(self.stop, stop) - max(self.start, start) > _COVERING_SHARE * (stop - start)


def rules_between(rules: Sequence[Ruling], low: float, high: float) -> Sequence[Ruling]:
    """Those of the sorted, parallel rules that lie between two positions."""
    return rules[bisect.bisect_left(rules, low, key=by_position) : bisect.bisect_left(rules, high, key=by_position)]


def rule_boxes(horizontal: Iterable[Ruling], vertical: Iterable[Ruling]) -> list[Box]:
    boxes = [Box(rule.start, rule.at, rule.stop, rule.at) for rule in horizontal]
    return boxes + [Box(rule.at, rule.start, rule.at, rule.stop) for rule in vertical]


class ParallelRules:
    """Sorted rules of one direction. They tell whether a boundary between cells is ruled."""

    def __init__(self, rules: Sequence[Ruling]) -> None:
        self._rules = rules

    def at(self, position: float) -> Sequence[Ruling]:
        return rules_between(self._rules, position - _BOUNDARY_REACH, position + _BOUNDARY_REACH)

    def cover(self, position: float, start: float, stop: float) -> bool:
        return any(rule.covers(start, stop) for rule in self.at(position))


def _merge_strokes(strokes: list[Ruling]) -> list[Ruling]:
    """Join the strokes that make up one rule. The result is sorted."""
    collinear: list[list[Ruling]] = []
    for stroke in sorted(set(strokes)):
        if collinear and stroke.at - collinear[-1][0].at <= _SAME_LINE:
            collinear[-1].append(stroke)
        else:
            collinear.append([stroke])
    rules = []
    for group in collinear:
        rule, *others = sorted(group, key=attrgetter("start"))
        for stroke in others:
            if stroke.start > rule.stop + TOLERANCE:
                rules.append(rule)
                rule = stroke
            else:
                # The corner of another rule does not make the edge of a shaded area a drawn rule.
                shorter, longer = (rule, stroke) if rule.length < stroke.length else (stroke, rule)
                drawn = longer.drawn or (shorter.drawn and shorter.length > _MIN_RULE_LENGTH)
                rule = Ruling(rule.at, rule.start, max(rule.stop, stroke.stop), drawn)
        rules.append(rule)
    long = [rule for rule in rules if rule.length > _MIN_RULE_LENGTH]
    return sorted(heapq.nlargest(_MAX_RULES, long, key=attrgetter("length")))


def is_inside(inner: Box, outer: Box) -> bool:
    outer = outer.grown(ROUNDING)
    return outer.x0 < inner.x0 and inner.x1 < outer.x1 and outer.y0 < inner.y0 and inner.y1 < outer.y1


def _carries_on(shape: Shape, before: Shape) -> bool:
    """Whether a fill starts where the one before it ends, with the same colour, top and bottom."""
    if shape.stroke is not None or shape.fill is None or shape.fill != before.fill:
        return False
    box, last = shape.box, before.box
    return max(abs(box.x0 - last.x1), abs(box.y0 - last.y0), abs(box.y1 - last.y1)) < _SEAM


def picture_rules(pictures: Iterable[Picture]) -> list[Shape]:
    """The pictures that are as thin as a rule. Files that were made through PostScript draw their rules that way."""
    thin = (picture.box for picture in pictures if min(picture.box.width, picture.box.height) <= TOLERANCE / 2)
    return [Shape(box, None, None) for box in thin]


def without_strikes(shapes: Sequence[Shape], spans: Iterable[Span]) -> Sequence[Shape]:
    """The shapes without the lines through struck-out words, which would divide a table's row."""
    struck = [span for span in spans if span.reason is Revision.STRUCK_OUT and not span.angle]
    if not struck:
        return shapes
    index = SpatialIndex((span.box, span) for span in struck)

    def is_strike(box: Box) -> bool:
        near = index.overlapping(box, MOST_NEIGHBOURS) if box.height <= TOLERANCE < box.width else ()
        return any(0 < span.origin[1] - box.y0 < _HIGHEST_STRIKE * (span.style.size or 0) for span in near)

    return [shape for shape in shapes if not is_strike(shape.box)]


def without_highlights(shapes: list[Shape], spans: Iterable[Span]) -> list[Shape]:
    """The shapes without the shading that fits a few words exactly, whose edges would divide their line into cells."""
    fills = [shape for shape in shapes if shape.stroke is None and TOLERANCE < shape.box.height < _MAX_HIGHLIGHT_HEIGHT]
    if not fills:
        return shapes
    index = SpatialIndex((span.box, span.box) for span in spans)

    def is_highlight(box: Box) -> bool:
        words = [text for text in index.overlapping(box, MOST_NEIGHBOURS) if text.overlap(box) > text.area / 2]
        if sum(text.width for text in words) < _HIGHLIGHTED_SHARE * box.width or not words:
            return False
        text = Box.around(words)
        return max(abs(text.x0 - box.x0), abs(text.x1 - box.x1), abs(text.height - box.height) / TOLERANCE) < ROUNDING

    highlights = {shape for shape in fills if is_highlight(shape.box)}
    return [shape for shape in shapes if shape not in highlights]


def without_edge_bars(shapes: Sequence[Shape], width: float, height: float) -> list[Shape]:
    """The shapes without the bars along a slide's top or bottom edge, which would make a table of its footer."""

    def is_bar(box: Box) -> bool:
        is_in_margin = box.y1 < _BAR_DEPTH * height or box.y0 > (1 - _BAR_DEPTH) * height
        return is_in_margin and min(box.x0, box.y0, width - box.x1, height - box.y1) < ROUNDING

    return [shape for shape in shapes if not is_bar(shape.box)]


class PageGraphics:
    """The shapes of a page, sorted by kind, in the coordinates of the upright page."""

    def __init__(self, shapes: Iterable[Shape], orientation: PageOrientation) -> None:
        horizontal: list[Ruling] = []
        vertical: list[Ruling] = []
        self.curves: list[Box] = []
        self.fills: list[Box] = []
        self.dots: list[Box] = []
        last_fills: dict[int | None, Box] = {}
        for before, shape in itertools.pairwise([_NO_SHAPE, *shapes]):
            box = orientation.box(shape.box)
            width, height = box.x1 - box.x0, box.y1 - box.y0
            if _MIN_DOT_WIDTH < width < _MAX_DOT_WIDTH and abs(height - width) < ROUNDING:
                self.dots.append(box)
                if width < _MIN_RULE_LENGTH:
                    continue
            if height <= TOLERANCE:
                if width > height:
                    horizontal.append(Ruling((box.y0 + box.y1) / 2, box.x0, box.x1))
            elif width <= TOLERANCE:
                if not _carries_on(shape, before):  # A very narrow cell of a shaded row is no rule.
                    vertical.append(Ruling((box.x0 + box.x1) / 2, box.y0, box.y1))
            elif shape.curved:
                self.curves.append(box)
            elif (
                width * height < _BACKGROUND_SHARE * orientation.width * orientation.height
                and height < orientation.height - ROUNDING
            ):
                drawn = shape.stroke is not None and (shape.stroke != shape.fill)
                if not drawn:
                    # A fill shows no edges if it is white, or lies within an earlier fill of the same colour.
                    if shape.fill == WHITE or (shape.fill in last_fills and is_inside(box, last_fills[shape.fill])):
                        continue
                    last_fills[shape.fill] = box
                if shape.fill not in (None, WHITE):
                    self.fills.append(box)
                horizontal += Ruling(box.y0, box.x0, box.x1, drawn), Ruling(box.y1, box.x0, box.x1, drawn)
                vertical += Ruling(box.x0, box.y0, box.y1, drawn), Ruling(box.x1, box.y0, box.y1, drawn)
        self.horizontal, self.vertical = _merge_strokes(horizontal), _merge_strokes(vertical)
        self.dots.sort(key=attrgetter("y0"))

    def has_bullet_before(self, line: Box, em: float) -> bool:
        """Whether a bullet is drawn as a shape to the left of a line."""
        start = bisect.bisect_left(self.dots, line.y0, key=attrgetter("y0"))
        stop = bisect.bisect_left(self.dots, line.y1 - _MIN_BULLET_RISE * em, key=attrgetter("y0"))
        return any(
            dot.width < _MAX_BULLET_WIDTH * em and _MIN_BULLET_GAP * em < line.x0 - dot.x1 < _MAX_BULLET_GAP * em
            for dot in self.dots[start : min(stop, start + _MAX_DOTS)]
        )

    def horizontal_in(self, box: Box) -> list[Ruling]:
        return _within(self.horizontal, box.y0, box.y1, box.x0, box.x1)

    def vertical_in(self, box: Box) -> list[Ruling]:
        return _within(self.vertical, box.x0, box.x1, box.y0, box.y1)


def _within(rules: Sequence[Ruling], low: float, high: float, start: float, stop: float) -> list[Ruling]:
    near = rules_between(rules, low - TOLERANCE, high + TOLERANCE)
    return [rule for rule in near if rule.start < stop - TOLERANCE and rule.stop > start + TOLERANCE]
