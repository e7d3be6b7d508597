"""Finds gutters: the strips of white space that run down between columns."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from inspector.page.layout.lines.grouping import LineBand
from inspector.page.layout.lines.text_line import TextLine

# Points: a line of no width may start exactly on a gutter's left edge, and still belongs to the left.
_EDGE_SLACK = 0.01


class HorizontalGap(NamedTuple):
    x0: float
    x1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    def overlaps(self, other: HorizontalGap) -> bool:
        return self.x0 < other.x1 and other.x0 < self.x1


class Gutter(NamedTuple):
    """A gap that runs through `bands[start:stop]`."""

    gap: HorizontalGap
    start: int
    stop: int
    overflows: frozenset[TextLine] = frozenset()  # Ends of the left side's lines that lie in it or beyond it.

    def sides(self, lines: Iterable[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
        """The lines to its left and those to its right."""
        left: list[TextLine] = []
        right: list[TextLine] = []
        edge = self.gap.x0 + _EDGE_SLACK
        for line in lines:
            (left if line.x0 < edge or line in self.overflows else right).append(line)
        return left, right


def find_gaps(band: Iterable[TextLine], min_width: float) -> list[HorizontalGap]:
    """The white space between lines that are sorted from left to right."""
    gaps = []
    edge = None
    for line in band:
        if edge is not None and line.x0 - edge >= min_width:
            gaps.append(HorizontalGap(edge, line.x0))
        edge = line.x1 if edge is None or line.x1 > edge else edge
    return gaps


def free_part(gap: HorizontalGap, band: LineBand, min_width: float) -> HorizontalGap | None:
    """The widest part of a gap that a band leaves free, if that is wide enough."""
    start, left, right = gap.x0, 0.0, 0.0
    for line in band:
        if line.x0 >= gap.x1:
            break
        if line.x1 > start:
            if line.x0 - start > right - left:
                left, right = start, line.x0
            start = line.x1
    if gap.x1 - start > right - left:
        left, right = start, gap.x1
    return HorizontalGap(left, right) if right - left >= min_width else None


def find_gutters(bands: Sequence[LineBand], min_width: float, limit: int) -> list[Gutter]:
    """The gutters with the most text beside them, best first.

    At most `limit` are followed at a time. Beyond the best `limit`, a gutter counts only if it reaches rows that no
    better one does, so that the many gaps of a matrix or a table do not crowd out the columns above it.
    """
    gutters: list[Gutter] = []
    followed: list[tuple[HorizontalGap, int]] = []  # Each with the band in which it starts.
    for number, band in enumerate([*bands, None]):
        continuing = []
        for gap, start in followed:
            if band and (rest := free_part(gap, band, min_width)):
                continuing.append((rest, start))
            else:
                gutters.append(Gutter(gap, start, number))
        if band and len(band) > 1:
            for gap in sorted(find_gaps(band, min_width), key=attrgetter("width"), reverse=True)[:limit]:
                if len(continuing) < limit and not any(gap.overlaps(other) for other, _ in continuing):
                    continuing.append((gap, number))
        followed = continuing
    lines_above = [0, *itertools.accumulate(map(len, bands))]
    gutters.sort(key=lambda gutter: (lines_above[gutter.start] - lines_above[gutter.stop], gutter.gap.x0))
    best: list[Gutter] = []
    reached: set[int] = set()
    for gutter in gutters:
        rows = set(range(gutter.start, gutter.stop))
        if len(best) < limit or len(rows - reached) > 1:
            best.append(_extend_upwards(gutter, bands, min_width))
            reached |= rows
    return best


def _extend_upwards(gutter: Gutter, bands: Sequence[LineBand], min_width: float) -> Gutter:
    gap, start = gutter.gap, gutter.start
    while start and (rest := free_part(gap, bands[start - 1], min_width)):
        gap, start = rest, start - 1
    return Gutter(gap, start, gutter.stop)
