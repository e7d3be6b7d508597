"""Finds superscripts and subscripts by their size and baseline, and writes them as `text.raised` does."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from inspector.model import Box, Layer
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.glyphs.spacing import WORD_GAP, box_gap
from inspector.text.raised import is_note_letter, lowered, raised

# These are shares of the size of the text that a superscript or subscript belongs to.
_SMALLEST, _LARGEST = 0.4, 0.9  # Smaller type stands beside a drop capital or a display figure.
_LEAST_RISE, _LEAST_DROP = 0.17, 0.07  # Small type that is only centred on its line moves less.
_FULL_SIZE_SHIFT = 0.18  # Type that keeps its size must move further than that of a form, which is placed by hand.
_FULL_SIZE_DROP = 0.38  # Type that keeps its size and lies lower is in another cell.
_MOST_SHIFT = 0.75  # Further away is another line.
_REACH = 0.6  # A note's mark may follow a space, but not the gap between two cells.
_MOST_OVERLAP = 1.5  # A subscript under a superscript starts back by that one's length.

_LONGEST_FULL_SIZE = 4  # Characters. Longer text in full size off the baseline is a line of its own.
_PROSE = re.compile(r"[^\W\d_]{3}\S*\s+\S|\S\s+[^\W\d_]{3}")  # Small print beside large type is no superscript.
_NOTE_START = re.compile(r"[^\W\d_]{2}")  # A note starts with a word. A raised o before one letter is a degree sign.
_ALPHANUMERIC = re.compile(r"[^\W_]")


class _Shift(Enum):
    RAISED = auto()
    LOWERED = auto()


def _gap(first: GlyphRun, second: GlyphRun) -> float:
    return box_gap(first.span.box, second.span.box, first.span.angle)


def _continues(last: GlyphRun, run: GlyphRun) -> bool:
    one, other = last.span, run.span
    if one.angle != other.angle:
        return False
    size = max(one.style.size or 0, other.style.size or 0)
    is_near = -_MOST_OVERLAP * size < box_gap(one.box, other.box, one.angle) < _REACH * size
    return is_near and abs(last.baseline - run.baseline) < 2 * _MOST_SHIFT * size


def _shift(run: GlyphRun, base: GlyphRun) -> _Shift | None:
    if not base.size or run.span.layer is not Layer.BODY or run.inkless or run.span.angle % 90:
        return None
    rise, scale = (base.baseline - run.baseline) / base.size, run.size / base.size
    if not _SMALLEST <= scale <= 1 or abs(rise) > _MOST_SHIFT:
        return None
    if scale > _LARGEST:
        text = run.span.text.rstrip()
        attached = abs(_gap(base, run)) < WORD_GAP * base.size and not base.span.text.endswith(" ")
        is_figure = len(text) <= _LONGEST_FULL_SIZE and text.lstrip("+-−").isdecimal()
        if not (attached and is_figure and abs(rise) > _FULL_SIZE_SHIFT and -rise < _FULL_SIZE_DROP):
            return None
    return _Shift.RAISED if rise > _LEAST_RISE else _Shift.LOWERED if -rise > _LEAST_DROP else None


def _shifts(line: Sequence[GlyphRun]) -> Iterator[_Shift | None]:
    """Each run is measured against the last one on the baseline. Bullets and large brackets have no true baseline."""
    worded = [run for run in line if _ALPHANUMERIC.search(run.span.text)] or line
    base = next((run for run in worded if _LARGEST * run.size >= worded[0].size), worded[0])
    if not _shift(worded[0], base):
        base = worded[0]
    capitals = base
    for run in line:
        # Small capitals may be smaller than their superscript, which is sized by the full capitals before them.
        yield (shift := _shift(run, base) or (_shift(run, capitals) if run.size > base.size else None))
        if not shift and _ALPHANUMERIC.search(run.span.text):
            base = run
            capitals = capitals if run.size < capitals.size and run.baseline == capitals.baseline else run


def _on_baseline(run: GlyphRun, base: GlyphRun) -> GlyphRun:
    (x, y), (base_x, base_y) = run.span.origin, base.span.origin
    return run.reading(run.span.text, run.span.box, (base_x, y) if run.span.angle % 180 else (x, base_y))


def _written(line: Sequence[GlyphRun]) -> list[GlyphRun]:
    if len({run.baseline for run in line}) == 1:
        return list(line)
    found: list[GlyphRun] = []
    opens_note = False
    for shift, pairs in itertools.groupby(zip(_shifts(line), line, strict=True), lambda pair: pair[0]):
        group = [run for _, run in pairs]
        if opens_note and _NOTE_START.match(group[0].span.text) and group[0].span.text[0].isupper():
            found[-1] = found[-1].reading(found[-1].span.text.rstrip() + " ", found[-1].span.box)
        opens_note = False
        if shift and len(group) < len(line):
            first, plain = group[0], "".join([run.span.text for run in _written(group)])
            touching = found and plain[0] != " " and _gap(found[-1], first) < WORD_GAP * found[-1].size
            before = found[-1].span.text if touching and not found[-1].span.text.endswith(" ") else ""
            text = (raised if shift is _Shift.RAISED else lowered)(plain, before)
            opens_note = shift is _Shift.RAISED and not before and is_note_letter(plain)
            if text != plain and not _PROSE.search(plain):
                written = first.reading(text, Box.around([run.span.box for run in group]))
                # A subscript goes on the baseline, or a superscript after it would seem to be on another line.
                group = [_on_baseline(written, found[-1]) if shift is _Shift.LOWERED and found else written]
        found += group
    return found


def with_raised_text(runs: Sequence[GlyphRun]) -> list[GlyphRun]:
    """The runs, with each superscript and subscript as one run in its plain-text form."""
    lines: list[list[GlyphRun]] = []
    for run in runs:
        if lines and _continues(lines[-1][-1], run):
            lines[-1].append(run)
        else:
            lines.append([run])
    return [run for line in lines for run in (_written(line) if len(line) > 1 else line)]
