"""Vertical Chinese and Japanese, which files store as single upright characters below each other."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from inspector.model import Layer
from inspector.page.glyphs.runs import GlyphRun
from inspector.text.scripts import UNSPACED

_DOWNWARDS = 90
_MOST_STEP = 2  # In ems: each character starts within this distance below the one before.
_WIDEST_GROUP = 1.8  # In ems. Up to three digits or so are set side by side in the place of one character.


def _stands_under(above: GlyphRun, run: GlyphRun) -> bool:
    one, other = above.span.box, run.span.box
    size = max(above.size, run.size)
    return abs(one.x0 + one.x1 - other.x0 - other.x1) < size and 0 < other.y0 - one.y0 < _MOST_STEP * size


def _is_upright_character(run: GlyphRun) -> bool:
    return len(run.span.text) == 1 and not run.span.angle


def _turned(run: GlyphRun) -> GlyphRun:
    box = run.span.box
    return run._replace(span=run.span._replace(angle=_DOWNWARDS, origin=((box.x0 + box.x1 - run.size) / 2, box.y0)))


def with_vertical_writing(runs: Sequence[GlyphRun]) -> Sequence[GlyphRun]:
    """Where most runs are such characters, mark them as running downwards, and the digits among them too."""
    shown = [run for run in runs if run.span.layer is Layer.BODY]
    stacked = sum(
        _is_upright_character(run) and _is_upright_character(above) and _stands_under(above, run)
        for above, run in itertools.pairwise(shown)
        if not run.span.text.isascii() and UNSPACED.match(run.span.text)
    )
    if stacked <= len(shown) / 2:
        return runs
    in_column = {
        at + step for at, pair in enumerate(itertools.pairwise(runs)) if _stands_under(*pair) for step in (0, 1)
    }
    groups = {
        at for at in in_column if not runs[at].span.angle and runs[at].span.box.width < _WIDEST_GROUP * runs[at].size
    }
    return [_turned(run) if at in groups or _is_upright_character(run) else run for at, run in enumerate(runs)]
