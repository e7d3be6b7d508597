"""Finds the pieces of one line that a file stores apart.

Letters from a fallback font, subscripts and the words of right-to-left text are often printed in a later pass, into
gaps that the first pass left.
"""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from inspector.model.geometry import MOST_NEIGHBOURS
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.glyphs.spacing import WIDE_GAP
from inspector.text.scripts import SHAPED, UNSPACED

# These are shares of the font's size.
_SAME_BASELINE = 0.1
_SHIFT = 0.5  # A subscript or superscript is no further from its line.
_TOUCHING = 0.12  # Pieces this close are parts of one word.
_SPACE = 0.5  # Pieces this close are words of one phrase.

_SMALLER, _SMALLEST = 0.9, 0.4  # The size of a subscript against that of its line.
_COLLISION = 0.5  # Glyphs that share more of the narrower one's width are printed over or above each other.
_LONGEST_STRAY = 3  # Characters. A longer text that only touches a line is its neighbour in a table or a column.
_FIGURE = re.compile(rf"\d{{1,{_LONGEST_STRAY}}}")


class _StoredLine(NamedTuple):
    baseline: float
    size: float
    x0: float
    x1: float
    number: int  # Among the page's lines.
    row: int  # The same for lines that follow each other in the file along one baseline.
    runs: Sequence[GlyphRun]

    @property
    def text(self) -> str:
        return "".join([run.span.text for run in self.runs])

    def extents(self) -> list[tuple[float, float]]:
        glyphs = (glyph for run in self.runs for glyph in run.glyphs())
        return [(glyph.box.x0, glyph.box.x1) for glyph in glyphs if glyph.text != " " and glyph.box.x0 < glyph.box.x1]


def _pieces(lines: Sequence[Sequence[GlyphRun]]) -> Iterator[_StoredLine]:
    row, last = 0, 0.0
    for number, runs in enumerate(lines):
        if not runs or runs[0].span.angle:
            continue
        main = runs[0]
        x0, _, x1, _ = main.span.box
        for run in runs[1:]:
            x0, x1 = min(x0, run.span.box.x0), max(x1, run.span.box.x1)
            main = run if len(run.span.text) > len(main.span.text) else main
        (_, baseline), size = main.span.origin, main.size
        row, last = row + (abs(baseline - last) > _SHIFT * size), baseline
        yield _StoredLine(baseline, size, x0, x1, number, row, runs)


def _least_gap(pieces: Sequence[_StoredLine]) -> float | None:
    """The narrowest gap between glyphs of different pieces, or None if any collide."""
    glyphs = sorted((x0, x1, piece.number) for piece in pieces for x0, x1 in piece.extents())
    gaps = []
    for (x0, x1, number), (next_x0, next_x1, next_number) in itertools.pairwise(glyphs):
        if number != next_number:
            if min(x1, next_x1) - next_x0 > _COLLISION * min(x1 - x0, next_x1 - next_x0):
                return None
            gaps.append(next_x0 - x1)
    return min(gaps, default=None)


def _belong_together(one: _StoredLine, other: _StoredLine) -> bool:
    size, shift = max(one.size, other.size), abs(one.baseline - other.baseline)
    smaller = min(one.size, other.size)
    # In shaped text a mark stands off the baseline in full size, and a space between two fonts is often left out.
    is_shaped = one.row == other.row and SHAPED.search(one.text + other.text)
    is_level = shift < _SAME_BASELINE * size or smaller < _SMALLER * size or is_shaped
    # A figure may be raised or lowered in full size. It then touches its line.
    is_moved_figure = not is_level and any(_FIGURE.fullmatch(piece.text) for piece in (one, other))
    if smaller < _SMALLEST * size or not (is_level or is_moved_figure):
        return False
    if smaller < _SMALLER * size and UNSPACED.search(min(one, other, key=attrgetter("size")).text):
        return False  # It is ruby beside a vertical line.
    distance = max(one.x0 - other.x1, other.x0 - one.x1)
    if is_shaped:
        reach = WIDE_GAP
    elif is_moved_figure:
        reach = _TOUCHING
    elif one.row == other.row or distance < -_SPACE * smaller:
        reach = _SPACE
    elif min(len(one.text), len(other.text)) <= _LONGEST_STRAY:
        reach = _TOUCHING
    else:
        return False
    if distance > reach * size:
        return False
    if not one.extents() or not other.extents():
        return one.row == other.row
    gap = _least_gap([one, other])
    return gap is not None and gap < reach * size


def scattered_lines(lines: Sequence[Sequence[GlyphRun]]) -> Iterator[list[int]]:
    """The numbers of those stored lines that are one line on the page, in groups."""
    pieces = sorted(_pieces(lines), key=attrgetter("baseline"))
    baselines = [piece.baseline for piece in pieces]
    groups: dict[int, list[_StoredLine]] = {}
    for at, piece in enumerate(pieces):
        reach = WIDE_GAP * piece.size
        start = bisect.bisect(baselines, piece.baseline - _SHIFT * piece.size)
        stop = bisect.bisect(baselines, piece.baseline + _SHIFT * piece.size)
        for other in pieces[max(start, at - MOST_NEIGHBOURS) : min(stop, at + MOST_NEIGHBOURS)]:
            near = other.x0 - reach < piece.x1 and piece.x0 < other.x1 + reach
            if near and (other.size, other.number) < (piece.size, piece.number):
                own, others = groups.get(piece.number, [piece]), groups.get(other.number, [other])
                if own is not others and _belong_together(piece, other):
                    groups.update(dict.fromkeys([one.number for one in own + others], own + others))
    for number, group in groups.items():
        if number == group[0].number and (_least_gap(group) is not None or not all(map(_StoredLine.extents, group))):
            yield sorted(piece.number for piece in group)
