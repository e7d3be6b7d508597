"""Measures how much of a glyph's ink shows between the strokes of a pen."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from inspector.checks.visibility import DARK
from inspector.model import Box
from inspector.model.colours import BLACK
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.rendering import RenderedArea
from inspector.page.verdicts.visibility.pixels.backgrounds import INK_LEVELS, brightest, distance_from, visibly_changed
from inspector.page.verdicts.visibility.pixels.bars import unbroken_stretch

if TYPE_CHECKING:
    from inspector.page.rendering import Pixels

_INKED = 160  # Out of 255. A pixel that a glyph covers by less is only its blurred edge.
_PEN_SHARE = 0.35  # A scribble fills this share of a letter's place. A line through it fills about a fifth.
_PAPER_REACH = 0.6  # In ems. Bare paper is found this near to a scribbled letter.
# A fine pen fills no whole pixel. Ink that keeps less than this share of its contrast lies mostly under the pen.
_DIMMED = 0.4
_DIAGONAL_STEPS = np.linspace(0.2, 0.8, 25)  # Near its ends, a thick line misses the diagonal of its box.
_UNBROKEN, _SPARSE = 0.9, 0.2  # A lone line inks this share of that diagonal, and less than this share of its box.


def diagonal_width(without_text: Pixels, pen: int) -> float:
    """The width in pixels of a lone line along a diagonal of this box. It is infinite if there is none."""
    inked = distance_from(without_text, pen) < INK_LEVELS
    inked = inked.T if inked.shape[0] > inked.shape[1] else inked
    rows, columns = ((_DIAGONAL_STEPS * length).astype(int) for length in inked.shape)
    columns = max(columns, columns[::-1], key=lambda one: inked[rows, one].sum())
    if inked[rows, columns].mean() < _UNBROKEN or inked.mean() >= _SPARSE:
        return math.inf
    heights = [unbroken_stretch(inked[:, column], row) for row, column in zip(rows, columns, strict=True)]
    return float(np.median([one.stop - one.start for one in heights])) * math.cos(math.atan2(*inked.shape))


class GlyphInk(NamedTuple):
    """The pixels of a box that holds glyphs."""

    drawn: Pixels  # Where the glyphs have ink.
    shown: Pixels  # Where that ink can be seen.
    clear: Pixels  # Where it also keeps its contrast.
    without_text: Pixels
    around: Pixels  # A larger box, without text.

    @classmethod
    def of(cls, rendered: RenderedArea, box: Box, run: GlyphRun) -> GlyphInk:
        window = rendered.window(box)
        with_text, without_text = rendered.with_text[window], rendered.without_text[window]
        around = rendered.without_text[rendered.window(box.grown(_PAPER_REACH * run.size))]
        drawn = rendered.glyph_mask[window] > _INKED
        shown = drawn & visibly_changed(with_text, without_text)
        contrast = run.opacity * distance_from(around, run.span.style.colour or BLACK).max()
        clear = shown & (brightest(np.abs(with_text.astype(np.int16) - without_text)) >= _DIMMED * contrast)
        return cls(drawn, shown, clear, without_text, around)

    def share_beside(self, pen: int) -> float:
        """The share of the ink that a pen of this colour leaves to be seen."""
        distances = distance_from(self.without_text, pen)
        under_pen = distances < max(distance_from(self.around, pen).max() / 2, DARK)
        if under_pen.mean() <= _PEN_SHARE:  # A stroke's box may be far larger than its ink, as a frame's is.
            return 1
        return float((self.clear | (self.shown & ~under_pen)).sum() / self.drawn.sum())
