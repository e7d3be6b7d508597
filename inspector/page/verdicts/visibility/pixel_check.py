"""A glyph is visible if the page looks different without it. This module loads numpy."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from inspector.checks.visibility import DARK, Appearance, Extent, Paint, Patch, judge
from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import PageEvidence, PaintOperation
from inspector.page.glyphs.runs import CLIP_MODE, FILL_MODE, TYPE_3, UNMAPPED, GlyphRun, may_be_alphanumeric
from inspector.page.rendering import RenderedArea
from inspector.page.verdicts.garbled.unmapped import is_symbol_font
from inspector.page.verdicts.visibility.backgrounds import (
    axis_across,
    brightest,
    glyph_core,
    ink_channels,
    ink_coloured,
    measure_background,
    visibly_changed,
    x_height_band,
)
from inspector.page.verdicts.visibility.ocr_layer import OCR_LAYER_REASONS
from inspector.page.verdicts.visibility.surroundings import HATCHED_SHARE, SOLID_PAINT, TextSurroundings

if TYPE_CHECKING:
    from inspector.page.rendering import Pixels

_LETTER_GAP = 0.7  # In ems. A narrower gap in a line's ink cannot hold a letter and the space around it.
_STACKED = 0.4  # Runs that share this much of the smaller box lie on each other. The boxes of close lines share less.
# A line that is dark for this share of its height, along this many ems, may have a word blacked out.
_BLACKENED_SHARE, _BLACKENED_LENGTH = 0.8, 0.5

# For each glyph of a run: True if it is unseen, False if it is seen, and None if it has too little ink to tell.
_Unseen = list[bool | None]


class PixelCheck:
    """Compares renderings of a page with and without its text."""

    def __init__(self, evidence: PageEvidence, rendered: RenderedArea, runs: Sequence[GlyphRun]) -> None:
        self._evidence, self._rendered, self._runs = evidence, rendered, runs
        self._surroundings = TextSurroundings(evidence, rendered)

    def measure(self, run: GlyphRun) -> list[tuple[GlyphRun, Appearance]]:
        """The run cut into seen and unseen pieces, each with its facts. The list is empty if all of it is seen."""
        if run.inkless:
            return [] if self._is_painted_otherwise(run) else self._on_scan(run, Appearance(not_drawn=Hidden.NO_INK))
        # The ink of arcs and large brackets lies outside their boxes, and without a map they have no text to hide.
        if not run.span.text.strip(UNMAPPED + " ") and is_symbol_font(run.font):
            return []
        window = self._rendered.window(x_height_band(run))
        ink = visibly_changed(self._rendered.with_text[window], self._rendered.without_text[window])
        if not ink.any():
            unseen = [True if may_be_alphanumeric(one.text) and one.box.area else None for one in run.glyphs()]
        elif (stacked := self._stacked_on(run)) or not self._is_plainly_seen(run, ink):
            unseen = self._unseen_glyphs(run, stacked)
        else:
            return []
        pieces = []
        for is_unseen, piece in run.split(_smoothed(unseen)):
            facts = self._surroundings.appearance(piece) if is_unseen else Appearance(legible=True)
            pieces += self._on_scan(piece, facts) if judge(facts).reason in OCR_LAYER_REASONS else [(piece, facts)]
        return pieces

    def _without_text(self, run: GlyphRun) -> Pixels:
        return self._rendered.without_text[self._rendered.window(x_height_band(run))]

    def _is_painted_otherwise(self, run: GlyphRun) -> bool:
        """Coloured Type 3 glyphs are painted as graphics, and text in a gradient as a clip for that gradient."""
        stencil = run.font.startswith(TYPE_3) or run.span.style.render_mode == CLIP_MODE
        return stencil and not measure_background(self._without_text(run)).even

    def _on_scan(self, run: GlyphRun, facts: Appearance) -> list[tuple[GlyphRun, Appearance]]:
        """The facts about text that may be an OCR layer. A word of it may be blacked out in the picture alone."""
        dark = (brightest(self._without_text(run)) < DARK).mean(axis=axis_across(run)) > _BLACKENED_SHARE
        length = min(round(_BLACKENED_LENGTH * run.size * self._rendered.scale), len(dark))
        if b"\1" * length not in dark.tobytes():
            return [(run, facts)]
        colours = ((word, measure_background(self._without_text(word)).even_colour) for word in run.words())
        return [(word, facts._replace(cover=Patch(colour, Extent.BAR, Paint.PICTURE))) for word, colour in colours]

    @functools.cached_property
    def _inked_runs(self) -> SpatialIndex[GlyphRun]:
        inked = (run for run in self._runs if run.span.layer is Layer.BODY and not run.inkless)
        upright = ((run.span.box, run) for run in inked if run.span.angle % 90 == 0)
        return SpatialIndex(upright, self._evidence.area.height)

    def _stacked_on(self, run: GlyphRun) -> list[GlyphRun]:
        """Other text in the same place, whose ink could be mistaken for this run's."""
        box = run.span.box
        others = (other for other in self._inked_runs.overlapping(box, MOST_NEIGHBOURS) if other.line != run.line)
        return [one for one in others if one.span.box.overlap(box) > _STACKED * min(box.area, one.span.box.area)]

    def _is_plainly_seen(self, run: GlyphRun, ink: Pixels) -> bool:
        """Whether the run leaves ink all along its line. This is quick, because it needs no glyphs."""
        if run.span.angle % 90:
            return False
        across = axis_across(run)
        inked = ink.any(axis=across)
        if self._surroundings.may_be_hatched(run):
            inked &= ink_coloured(self._without_text(run), run).mean(axis=across) < HATCHED_SHARE
        gap = bytes(max(round(_LETTER_GAP * run.size * self._rendered.scale), 1))
        return bool(inked.any()) and gap not in inked.tobytes()

    def _leaves_ink(self, box: Box, run: GlyphRun, shared: bool) -> bool:
        window = self._rendered.window(box)
        with_text, without_text = self._rendered.with_text[window], self._rendered.without_text[window]
        ink = visibly_changed(with_text, without_text)
        if shared and run.span.style.render_mode == FILL_MODE:
            # Where other text shares the box, only pixels that moved towards this run's colour are its ink.
            colour = ink_channels(run)
            ink &= np.abs(with_text - colour).sum(axis=2) < np.abs(without_text - colour).sum(axis=2)
        return bool(ink.any())

    def _unseen_glyphs(self, run: GlyphRun, stacked: Sequence[GlyphRun]) -> _Unseen:
        found: _Unseen = []
        hatching = self._surroundings.may_be_hatched(run)
        for glyph in run.glyphs():
            box = glyph_core(glyph, run)
            if glyph.text == " " or not box.area:
                found.append(None)
                continue
            shared = any(other.span.box.overlap(box) for other in stacked)
            seen = self._leaves_ink(box, run, shared) and not (hatching and self._surroundings.is_hatched(glyph, run))
            plain = seen and not stacked and not hatching
            found.append(not seen if may_be_alphanumeric(glyph.text) else False if plain else None)
        return self._with_replaced_glyphs(found, run, stacked) if stacked else found

    def _with_replaced_glyphs(self, unseen: _Unseen, run: GlyphRun, stacked: Sequence[GlyphRun]) -> _Unseen:
        """Marks glyphs under a cover that has new text on it. They only seemed visible because of that text's ink."""
        glyphs = run.glyphs()
        seen = {index: glyph_core(glyphs[index], run) for index, hidden in enumerate(unseen) if hidden is False}
        over = (one for index, box in seen.items() for one in self._surroundings.painted_over(glyphs[index], box))
        for cover in {one for one in over if one.kind in SOLID_PAINT}:
            later = [other.span.box for other in stacked if self._is_printed_after(other, cover)]
            under = {index: box for index, box in seen.items() if cover.box.overlap(box) > box.area / 2}
            # A glyph that shows where there is no new text proves that the cover lets it through.
            if all(any(map(box.overlap, later)) for box in under.values()):
                unseen = [index in under or hidden for index, hidden in enumerate(unseen)]
        return unseen

    def _is_printed_after(self, run: GlyphRun, operation: PaintOperation) -> bool:
        first = next(filter(None, map(self._evidence.glyph_paint, run.glyphs())), None)
        return first is not None and first.order > operation.order


def _smoothed(unseen: _Unseen) -> list[bool]:
    """A space goes with the letter before it, and a single unseen letter goes with the rest of its word."""
    keys = list(unseen)
    known = [index for index, key in enumerate(keys) if key is not None]
    for hidden, group in itertools.groupby(known, unseen.__getitem__):
        first, *rest = group
        if hidden and not rest and False in unseen[max(first - 1, 0) : first + 2]:
            keys[first] = False
    last = bool(keys[known[0]]) if known else False
    return [last := last if key is None else key for key in keys]
