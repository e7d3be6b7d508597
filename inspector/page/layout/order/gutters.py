"""Strips of white space that run down between text, and whether the text beside them is set in columns."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inspector.page.layout.lines.text_line import TextLine
from inspector.text.words import word_count

Interval = tuple[float, float]
Band = list[TextLine]

# A line of running text has at least this many words, even in a narrow column.
_PROSE_WORDS = 3
# A full line has this share of its column's width, and that share of a paragraph's lines are full.
_FULL_LINE, _FULL_LINES = 0.75, 0.55
# The column's width is that of the line at this rank, as a few lines may overflow it.
_MEASURE = 0.9
# In running text at least this share of the lines start within a sentence.
_FLOWING = 0.4


class Gutter(NamedTuple):
    """It runs through `bands[start:stop]`."""

    x0: float
    x1: float
    start: int
    stop: int

    def sides(self, lines: Iterable[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
        left: list[TextLine] = []
        right: list[TextLine] = []
        for line in lines:
            (left if line.x0 < self.x0 + 0.01 else right).append(line)
        return left, right


def gaps(band: Iterable[TextLine], least: float) -> list[Interval]:
    """The white space between lines that are sorted from left to right."""
    found = []
    edge = None
    for line in band:
        if edge is not None and line.x0 - edge >= least:
            found.append((edge, line.x0))
        edge = line.x1 if edge is None or line.x1 > edge else edge
    return found


def narrowed(gap: Interval, band: Band, least: float) -> Interval | None:
    """The widest part of a gap that a band leaves free."""
    x0, x1 = gap
    best = 0.0, 0.0
    for line in band:
        if line.x0 >= x1:
            break
        if line.x1 > x0:
            best = max(best, (x0, line.x0), key=_width)
            x0 = line.x1
    best = max(best, (x0, x1), key=_width)
    return best if _width(best) >= least else None


def _width(interval: Interval) -> float:
    return interval[1] - interval[0]


def find_gutters(bands: Sequence[Band], least: float, most: int) -> list[Gutter]:
    """The gutters with the most text beside them, best first. At most `most` are followed at a time."""
    found: list[Gutter] = []
    open_: list[tuple[Interval, int]] = []
    for number, band in enumerate([*bands, None]):
        going_on = []
        for gap, start in open_:
            if band and (rest := narrowed(gap, band, least)):
                going_on.append((rest, start))
            else:
                found.append(Gutter(*gap, start, number))
        if band and len(band) > 1:
            for gap in sorted(gaps(band, least), key=_width, reverse=True)[:most]:
                if len(going_on) < most and not any(gap[0] < x1 and x0 < gap[1] for (x0, x1), _ in going_on):
                    going_on.append((gap, number))
        open_ = going_on
    counts = [0, *itertools.accumulate(map(len, bands))]
    found.sort(key=lambda gutter: (counts[gutter.start] - counts[gutter.stop], gutter.x0))
    return [_extended_upwards(gutter, bands, least) for gutter in found[:most]]


def _extended_upwards(gutter: Gutter, bands: Sequence[Band], least: float) -> Gutter:
    gap, start = gutter[:2], gutter.start
    while start and (rest := narrowed(gap, bands[start - 1], least)):
        gap, start = rest, start - 1
    return Gutter(*gap, start, gutter.stop)


def is_prose(lines: Sequence[TextLine], least: int) -> bool:
    """Whether there are at least so many lines, and most of them are words that fill their column."""
    lines = [line for line in lines if not line.block]
    if len(lines) < least:
        return False
    widths = sorted(line.x1 - line.x0 for line in lines)
    measure = widths[int(_MEASURE * (len(widths) - 1) + 0.5)]
    full = [line for line in lines if line.x1 - line.x0 > _FULL_LINE * measure]
    return (
        len(full) >= max(_FULL_LINES * len(lines), least - 1)
        and statistics.median(word_count(line.text) for line in full[:20]) >= _PROSE_WORDS
    )


def sentences_run_on(lines: Sequence[TextLine]) -> bool:
    """Whether sentences run on from line to line, as they do in a paragraph and not in a column of cells."""
    starts = [line.text[0] for line in lines if line.text]
    return sum(not (start.isupper() or start.isdigit()) for start in starts) >= _FLOWING * len(starts)
