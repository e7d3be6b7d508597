"""Reading order by recursive XY-cut: the page is cut into columns, and those again, until each part reads downwards.

Position decides where a cut can be made, and `column_evidence` whether it should be.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from inspector.page.layout.lines.grouping import LineBand, dominant_size, lines_of, split_into_bands, vertical_gap
from inspector.page.layout.lines.prose import has_running_text
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.order.column_evidence import (
    CELL_BY_CELL,
    LINE_BY_LINE,
    MIN_INTERLEAVED_LINES,
    alternation,
    are_columns,
    are_side_notes,
    is_written_in_rows,
)
from inspector.page.layout.order.gutters import Gutter, find_gutters

# Ems: a narrower gap is a wide space between words.
_MIN_GUTTER_WIDTH = 0.7
# Ems: skew and blur leave no more than this of the gutters of a tightly set scan.
_NARROW_GUTTER_WIDTH = 0.15
# Ems: it takes a gap this high across both columns for a new pair of columns to start.
_MIN_SECTION_GAP = 0.9
# At most this share of a column's lines run over its edge.
_MAX_OVERFLOW_SHARE = 0.2
# Ems beyond the gutter within which the last piece of such a line starts.
_MAX_OVERFLOW = 6
# These bound the work on pages of scattered labels, such as maps.
_MAX_GUTTERS, _MAX_DEPTH = 8, 12

# Gives the lines of some bands with each table replaced by a placeholder, or None if they hold no table.
FindTables = Callable[[list[LineBand]], list[TextLine] | None]


def _earliest(orders: Sequence[Sequence[int]]) -> list[float]:
    """For each band, the earliest position in the file of anything in it or below it."""
    return list(itertools.accumulate((min(own, default=math.inf) for own in reversed(orders)), min))[::-1]


def _sections(gutter: Gutter, bands: Sequence[LineBand], em: float) -> Iterator[slice]:
    """Split the bands along a gutter at each gap where the file has written all that is above before anything below.

    A sidebar below may have been written at any time, so it is enough that the file goes from the right side above
    to the left side below.
    """
    orders = [[line.order for line in band if line.order >= 0] for band in bands]
    _, right = gutter.sides(lines_of(bands))
    on_right = {line.order for line in right}
    latest = list(itertools.accumulate((max(own, default=-1) for own in orders), max))
    earliest = _earliest(orders)
    earliest_left = _earliest([[order for order in own if order not in on_right] for own in orders])
    start = 0
    for at in range(1, len(bands)):
        last = latest[at - 1]
        is_finished = last < earliest[at] or (last in on_right and last < earliest_left[at] < math.inf)
        if orders[at - 1] and is_finished and vertical_gap(bands[at - 1], bands[at]) > _MIN_SECTION_GAP * em:
            yield slice(start, at)
            start = at
    yield slice(start, len(bands))


def _two_sided(gutter: Gutter, bands: Sequence[LineBand], sections: Sequence[slice]) -> slice:
    """From the first to the last section that has text on both sides of the gutter."""
    both = [section for section in sections if all(gutter.sides(lines_of(bands[section])))] or sections
    return slice(both[0].start, both[-1].stop)


def _past_overflows(
    gutter: Gutter, bands: Sequence[LineBand], left: Sequence[TextLine], right: Sequence[TextLine]
) -> Gutter:
    """The gutter, carried on past lines that run over it, such as a wide formula or a long line of code.

    What the file writes between the two sides is the foot of the left column and the head of the right one.
    """
    last = max((line.order for line in left), default=-1)
    first = min((line.order for line in right if line.order >= 0), default=-1)
    if first - last <= 1 or not has_running_text([*left, *right]):
        return gutter
    edge = gutter.gap.x0
    between = [(at, line) for at, band in enumerate(bands) for line in band if last < line.order < first]
    last = max([last, *(line.order for _, line in between if line.x0 < edge)])
    start = min([gutter.start, *(at for at, line in between if line.order > last)])
    stop = max([gutter.stop, *(at + 1 for at, line in between if line.order <= last)])
    lines = lines_of(bands[start:stop])
    extended = Gutter(
        gutter.gap, start, stop, frozenset(one for one in lines if 0 <= one.order < last and one.x0 > edge)
    )
    left, right = extended.sides(lines)
    overflowing = sum(line.x1 > gutter.gap.x1 for line in left if not line.block)
    is_displaced = any(one.x0 > gutter.gap.x1 + _MAX_OVERFLOW * one.size for one in left if not one.block)
    is_sound = not (alternation(left, right) or is_displaced) and overflowing <= _MAX_OVERFLOW_SHARE * len(left)
    return extended if is_sound else gutter


def _cut(bands: list[LineBand], gutters: Sequence[Gutter], em: float, strict: bool) -> list[list[TextLine]] | None:
    """Cut along the first gutter that separates columns. The parts are what lies above, left, right and below."""
    for found in gutters:
        sides = found.sides(lines_of(bands[found.start : found.stop]))
        if strict and max(map(len, sides)) < MIN_INTERLEAVED_LINES:  # Most gaps are those after a bullet or a label.
            continue
        rate = 0 if are_side_notes(*sides) else alternation(*sides)
        gutter = _past_overflows(found, bands, *sides) if strict and not rate else found
        beside = bands[gutter.start : gutter.stop]
        if strict and (CELL_BY_CELL <= rate < LINE_BY_LINE or (rate and is_written_in_rows(*sides))):
            continue
        sections = list(_sections(gutter, beside, em)) if len(beside) > 1 else [slice(0, 1)]
        if len(sections) > 1 and rate >= LINE_BY_LINE:
            # A file that writes line by line seems to finish a section at every gap, so try them as one.
            whole = _two_sided(gutter, beside, sections)
            if are_columns(*gutter.sides(lines_of(beside[whole])), em, strict):
                sections = [whole]
        elif strict and rate >= LINE_BY_LINE:
            continue
        parts: list[list[TextLine]] = []
        done = 0
        for section in sections:
            left, right = gutter.sides(lines_of(beside[section]))
            if are_columns(left, right, em, strict):
                parts += [lines_of(bands[done : gutter.start + section.start]), left, right]
                done = gutter.start + section.stop
        if parts:
            return [part for part in [*parts, lines_of(bands[done:])] if part]
    return None


def _cut_narrow(bands: list[LineBand], em: float) -> list[list[TextLine]] | None:
    """Cut along a gutter that is no wider than a space, if the file finishes one side before it starts the other."""
    found = find_gutters(bands, _NARROW_GUTTER_WIDTH * em, _MAX_GUTTERS)
    narrow = (gutter for gutter in found if gutter.gap.width < _MIN_GUTTER_WIDTH * em)
    certain = [one for one in narrow if not alternation(*one.sides(lines_of(bands[one.start : one.stop])))]
    return _cut(bands, certain, em, strict=True)


def columns_in_order(lines: list[TextLine], find_tables: FindTables, depth: int = 0) -> Iterator[list[TextLine]]:
    """The parts of a region that each read from the top down, in reading order.

    Certain columns are cut first, then tables are looked for, and only then are doubtful columns cut.
    """
    bands = split_into_bands(lines)
    parts = None
    if depth < _MAX_DEPTH and len(bands) < len(lines):
        em = dominant_size(lines)
        gutters = find_gutters(bands, _MIN_GUTTER_WIDTH * em, _MAX_GUTTERS)
        parts = _cut(bands, gutters, em, strict=True) or _cut_narrow(bands, em)
        if not parts and (with_tables := find_tables(bands)):
            parts = [with_tables]
        parts = parts or _cut(bands, gutters, em, strict=False)
    elif depth < _MAX_DEPTH and (with_tables := find_tables(bands)):  # Leaders make one line of a whole row.
        parts = [with_tables]
    if parts:
        for part in parts:
            yield from columns_in_order(part, find_tables, depth + 1)
    elif lines:
        yield lines
