"""Reading order: the page is cut into columns, and those again, until each part reads from the top down.

Position decides where a cut can be made. The order of the file is evidence for whether it should be: a file that
writes one side of a gutter before the other has columns there, and one that goes back and forth has rows, unless both
sides are running text.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from inspector.page.layout.lines.text_line import (
    TextLine,
    bands,
    baseline_groups,
    bounding_box,
    dominant_size,
    phrases,
    rows,
)
from inspector.page.layout.order.gutters import Band, Gutter, find_gutters, is_prose, sentences_run_on
from inspector.page.layout.patterns import INDEX_ENTRY, MARKER
from inspector.page.layout.tables.false_positives import share
from inspector.text.words import word_count

# Ems: the narrowest gutter, and the least gap across both columns at which they may start afresh.
_GUTTER, _BREAK = 0.7, 0.9
# Ems to which a space stretches in a narrow justified column.
_JUSTIFIED = 1.6
# These bound the work on pages of scattered labels, such as maps.
_MOST_GUTTERS, _DEEPEST = 8, 12
# So many lines of running text on both sides leave no doubt that they are columns.
_SURE_LINES = 5
# More lines than this under a title are a table's column.
_CARD_LINES = 10
# So many lines on each side are more than a table's cell holds.
_LONG_SIDE = 8
# Shares of a side's lines: labels stand level with their values, and most are short or end with a colon.
_LEVEL, _LABELS = 0.7, 0.6
# From these rates of changing sides on, a file may be writing cell by cell, and is writing line by line.
_BY_CELLS, _BY_LINES = 0.3, 0.6

Region = list[TextLine]
FindTables = Callable[[list[Band]], list[TextLine] | None]


def _lines(page_bands: Sequence[Band]) -> Region:
    return [line for band in page_bands for line in band]


def _earliest(orders: Sequence[Sequence[int]]) -> list[float]:
    """For each band, the first place in the file of anything in it or below it."""
    return list(itertools.accumulate((min(own, default=math.inf) for own in reversed(orders)), min))[::-1]


def _stretches(gutter: Gutter, page_bands: Sequence[Band], em: float) -> Iterator[tuple[int, int]]:
    """Cut bands at each gap where the file has written all that is above before anything below.

    A sidebar below may have been written at any time, so it is enough that the file goes from the right side above
    to the left side below.
    """
    orders = [[line.order for line in band if line.order >= 0] for band in page_bands]
    on_right = {line.order for line in gutter.sides(_lines(page_bands))[1]}
    latest = list(itertools.accumulate((max(own, default=-1) for own in orders), max))
    earliest, on_left = _earliest(orders), _earliest([[one for one in own if one not in on_right] for own in orders])
    start = 0
    for at in range(1, len(page_bands)):
        last = latest[at - 1]
        if orders[at - 1] and (last < earliest[at] or (last in on_right and last < on_left[at] < math.inf)):
            gap = min(line.top for line in page_bands[at]) - max(line.bottom for line in page_bands[at - 1])
            if gap > _BREAK * em:
                yield start, at
                start = at
    yield start, len(page_bands)


def _alternation(left: Region, right: Region) -> float:
    """How often the file changes sides, for each line of the shorter side."""
    sides = sorted((line.order, side) for side, lines in enumerate((left, right)) for line in lines if line.order >= 0)
    switches = sum(one[1] != other[1] for one, other in itertools.pairwise(sides))
    return switches / min(len(baseline_groups(left)), len(baseline_groups(right))) if switches >= 3 else 0


def _beside(sides: tuple[Region, Region]) -> tuple[Region, Region]:
    """On each baseline, the text next to the gutter."""
    left, right = ([phrases(level, _JUSTIFIED) for level in baseline_groups(side)] for side in sides)
    return [level[-1] for level in left], [level[0] for level in right]


def _level_share(side: Region, other: Region, em: float) -> float:
    """The share of a side's lines that have one of the other side's on their baseline, to within half an em."""
    bases = {round(2 * line.baseline / em) + step for line in other if not line.block for step in (-1, 0, 1)}
    return sum(round(2 * line.baseline / em) in bases for line in side) / len(side)


def _are_independent(left: Region, right: Region, alternation: float) -> bool:
    """Whether the file writes one long side after the other, and they are an index or make no rows."""
    if alternation or min(len(left), len(right)) < _LONG_SIDE:
        return False
    if all(share([INDEX_ENTRY.search(line.text) for line in side]) > 0.5 for side in (left, right)):
        return True
    bases = {round(line.baseline) for line in right}
    return sum(round(line.baseline) in bases for line in left) < len(left) / 2


def _are_labels(side: Region, other: Region, em: float) -> bool:
    """Whether a side only holds bullets, numbers or labels that each belong to a line of the other."""
    if any(line.block for line in side) or _level_share(side, other, em) < _LEVEL:
        return False
    short = sum(len(line.text) < 5 or not word_count(line.text) or bool(MARKER.fullmatch(line.text)) for line in side)
    return len(baseline_groups(side)) < 2 or max(short, sum(line.text[-1] in ":：" for line in side)) >= _LABELS * len(
        side
    )


def _are_cards(left: Region, right: Region, em: float) -> bool:
    """Whether each side is a few lines under its own title, as on a slide."""
    sides = [rows(side) for side in (left, right)]
    if any(not 2 <= len(side) <= _CARD_LINES or side[0].block or side[1].block for side in sides):
        return False
    titles = [side[0] for side in sides]
    return (
        abs(titles[0].baseline - titles[1].baseline) < 0.2 * em
        and titles[0].main.style == titles[1].main.style
        and all(word_count(title.text) for title in titles)
        and all(line.block or line.main.style != side[0].main.style for side in sides for line in side[2:] or side[1:])
        and min(line.x0 for line in right) - max(line.x1 for line in left) > 2 * em
    )


def _are_columns(gutter: Gutter, page_bands: Sequence[Band], em: float, sure: bool) -> bool:
    sides = left, right = gutter.sides(_lines(page_bands))
    if (
        not left
        or not right
        or bounding_box(right).y1 <= bounding_box(left).y0
        or bounding_box(left).y1 <= bounding_box(right).y0
    ):
        return False
    alternation, near = _alternation(left, right), _beside(sides)
    if alternation >= _BY_LINES:
        running = all(is_prose(side, 3) and sentences_run_on(side) for side in near) and 2 * len(near[0]) > len(near[1])
        return running or (not sure and _are_cards(left, right, em))
    if (
        sure
        and not _are_independent(left, right, alternation)
        and not (
            alternation < _BY_CELLS
            and any(is_prose(side, _SURE_LINES) for side in near)
            and all(is_prose(side, 2) or len(side) >= _SURE_LINES or any(line.block for line in side) for side in near)
        )
    ):
        return False
    return not (_are_labels(left, right, em) or _are_labels(right, left, em))


def _cut(page_bands: list[Band], gutters: Sequence[Gutter], em: float, sure: bool) -> list[Region] | None:
    """The parts on either side of the first gutter that parts columns, with those above and below."""
    for gutter in gutters:
        inside = page_bands[gutter.start : gutter.stop]
        left, right = gutter.sides(_lines(inside))
        stretches = list(_stretches(gutter, inside, em))
        if len(stretches) > 1 and _alternation(left, right) >= _BY_LINES:
            trimmed = _two_sided(gutter, inside, stretches)
            if _are_columns(gutter, inside[slice(*trimmed)], em, sure):
                stretches = [trimmed]
        elif sure and _alternation(left, right) >= _BY_CELLS:
            continue
        parts: list[Region] = []
        done = 0
        for start, stop in stretches:
            if _are_columns(gutter, inside[start:stop], em, sure):
                parts += [_lines(page_bands[done : gutter.start + start]), *gutter.sides(_lines(inside[start:stop]))]
                done = gutter.start + stop
        if parts:
            return [part for part in [*parts, _lines(page_bands[done:])] if part]
    return None


def _two_sided(gutter: Gutter, page_bands: Sequence[Band], stretches: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """From the first to the last stretch that has text on both sides."""
    both = [
        (start, stop) for start, stop in stretches if all(gutter.sides(_lines(page_bands[start:stop])))
    ] or stretches
    return both[0][0], both[-1][1]


def columns(region: Region, with_tables: FindTables, depth: int = 0) -> Iterator[Region]:
    """The parts of a region that each read from the top down, in reading order.

    `with_tables` gives a part's lines with its tables put together, or None if it has none.
    """
    page_bands = bands(region)
    parts = None
    if depth < _DEEPEST and len(page_bands) < len(region):
        em = dominant_size(region)
        gutters = find_gutters(page_bands, _GUTTER * em, _MOST_GUTTERS)
        parts = _cut(page_bands, gutters, em, sure=True)
        if not parts and (tabled := with_tables(page_bands)):
            parts = [tabled]
        parts = parts or _cut(page_bands, gutters, em, sure=False)
    if parts:
        for part in parts:
            yield from columns(part, with_tables, depth + 1)
    elif region:
        yield region
