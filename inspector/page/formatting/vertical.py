"""Vertical Chinese and Japanese, which files store as single upright characters below each other."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence

from inspector.model import Layer
from inspector.page.glyphs.runs import GlyphRun
from inspector.text.scripts import FIRST_WIDE, UNSPACED

_DOWNWARDS = 90
_MOST_STEP = 2  # In ems: each character starts within this distance below the one before.
_SOLID_STEP = 1.15  # In ems. Running text has no room between its characters, while the rows of a table do.
_SHORTEST_LINE = 7  # Steps. On a page of level text, a shorter column may be the label of a table's cell.
_WIDEST_GROUP = 1.8  # In ems. Up to three digits or so are set side by side in the place of one character.


def _stands_under(above: GlyphRun, run: GlyphRun) -> bool:
    one, other = above.span.box, run.span.box
    size = max(above.size, run.size)
    return abs(one.x0 + one.x1 - other.x0 - other.x1) < size and 0 < other.y0 - one.y0 < _MOST_STEP * size


def _stands_beside(left: GlyphRun, run: GlyphRun) -> bool:
    is_level = not (left.span.angle or run.span.angle) and left.baseline == run.baseline
    return is_level and left.span.box.x0 < run.span.box.x0 < left.span.box.x1 + run.size


def _is_upright_character(run: GlyphRun) -> bool:
    return len(run.span.text) == 1 and not run.span.angle


def _is_unspaced_character(run: GlyphRun) -> bool:
    return _is_upright_character(run) and bool(UNSPACED.match(run.span.text))


def _turned(run: GlyphRun) -> GlyphRun:
    box = run.span.box
    return run._replace(span=run.span._replace(angle=_DOWNWARDS, origin=((box.x0 + box.x1 - run.size) / 2, box.y0)))


def _both_of(runs: Sequence[GlyphRun], are_pair: Callable[[GlyphRun, GlyphRun], bool]) -> set[int]:
    """The positions of the runs that make such a pair with the one before or after them."""
    return {at + step for at, pair in enumerate(itertools.pairwise(runs)) if are_pair(*pair) for step in (0, 1)}


def with_vertical_writing(runs: Sequence[GlyphRun]) -> Sequence[GlyphRun]:
    """Marks such characters as running downwards, and the digits among them too."""
    shown = [run for run in runs if run.span.layer is Layer.BODY]
    steps = [
        (run.baseline - above.baseline) / (run.size or 1)
        if _is_upright_character(run) and _is_upright_character(above) and _stands_under(above, run)
        else math.inf
        for above, run in itertools.pairwise(shown)
        if run.span.text >= FIRST_WIDE and UNSPACED.match(run.span.text)
    ]
    is_vertical_page = sum(map(math.isfinite, steps)) > len(shown) / 2
    solid = (list(group) for is_solid, group in itertools.groupby(steps, lambda step: step < _SOLID_STEP) if is_solid)
    if not is_vertical_page and all(len(line) < _SHORTEST_LINE for line in solid):
        return runs
    # Text that runs across the same page may be stored character by character too.
    in_column, in_row = _both_of(runs, _stands_under), _both_of(runs, _stands_beside)
    in_passage = _both_of(runs, lambda *pair: _stands_under(*pair) and any(map(_is_unspaced_character, pair))) - in_row

    def runs_down(at: int, run: GlyphRun) -> bool:
        if not is_vertical_page and at not in in_passage:
            return False
        if at in in_column:
            return not run.span.angle and run.span.box.width < _WIDEST_GROUP * run.size
        return is_vertical_page and _is_upright_character(run) and at not in in_row

    return [_turned(run) if runs_down(at, run) else run for at, run in enumerate(runs)]
