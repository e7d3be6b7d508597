"""A glyph is visible if the page looks different without it."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from inspector.checks.visibility import DARK, Appearance, Extent, Paint, Patch, are_both_dim, judge
from inspector.model import Box
from inspector.model.colours import BLACK
from inspector.model.reasons.visibility import Hidden, Unverified
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation, is_light
from inspector.page.glyphs.runs import (
    CLIP_MODE,
    FILL_MODE,
    TYPE_3,
    UNMAPPED,
    Glyph,
    GlyphRun,
    may_be_alphanumeric,
    text_of,
)
from inspector.page.rendering import GREEN, RenderedArea
from inspector.page.verdicts.garbled.unmapped import is_symbol_font
from inspector.page.verdicts.visibility.ocr_layer import OCR_LAYER_REASONS
from inspector.page.verdicts.visibility.pixels.backgrounds import (
    INK_LEVELS,
    axis_across,
    brightest,
    distance_from,
    glyph_core,
    ink_channels,
    ink_coloured,
    measure_background,
    visibly_changed,
    x_height_band,
)
from inspector.page.verdicts.visibility.pixels.glyph_ink import GlyphInk
from inspector.page.verdicts.visibility.pixels.overpaint import (
    CLEAR_SHARE,
    HATCHED_SHARE,
    LEGIBLE_SHARE,
    SOLID_PAINT,
    Overpaint,
)
from inspector.page.verdicts.visibility.pixels.surroundings import TextSurroundings
from inspector.page.verdicts.visibility.typed_over import BLOCK

if TYPE_CHECKING:
    from inspector.page.rendering import Pixels

_LETTER_GAP = 0.7  # In ems. A narrower gap in a line's ink cannot hold a letter and the space around it.
# A line that is dark for this share of its height, along this many ems, may have a word blacked out.
_BLACKENED_SHARE, _BLACKENED_LENGTH = 0.8, 0.5
_THINNEST_BAR, _SHORTEST_BAR = 0.6, 1.1  # In ems: a bar hides the small letters, and at least two of them.
_THINNEST_PRINT = 5  # Points. No line of print is thinner, whatever size its OCR layer claims.
_ICON_REACH = 0.25  # In ems: how far an icon may reach beyond the letter that it was read as.
_FEWEST_SCRIBBLED = 3  # Letters. A chart's line or a signature crosses fewer at a time.
_LOST_SHARE = 0.25  # Words that have lost this share of their letters cannot be read.
_BRIGHT_GREEN = 128  # Of 255. No colour with so much green is dim.
_SEEN = Appearance(legible=True)
_DOUBTFUL = Appearance(cover=Patch(None, Extent.BAR, Paint.STROKES), doubt=Unverified.STROKES)

# For each glyph of a run: True if it is unseen, False if it is seen, and None if it has too little ink to tell.
_Unseen = list[bool | None]


class PixelCheck:
    """Compares renderings of a page with and without its text."""

    def __init__(self, evidence: PageEvidence, rendered: RenderedArea, runs: Sequence[GlyphRun]) -> None:
        self._evidence, self._rendered = evidence, rendered
        self._overpaint = Overpaint(evidence, rendered)
        self._surroundings = TextSurroundings(evidence, rendered, runs, self._overpaint)

    def measure(self, run: GlyphRun) -> list[tuple[GlyphRun, Appearance]]:
        """The run cut into seen and unseen pieces, each with its facts. The list is empty if all of it is seen."""
        if run.inkless:
            return [] if self._is_painted_otherwise(run) else self._on_scan(run, Appearance(not_drawn=Hidden.NO_INK))
        # The ink of arcs and large brackets lies outside their boxes, and without a map they have no text to hide.
        if not run.span.text.strip(UNMAPPED + " ") and is_symbol_font(run.font):
            return []
        window = self._rendered.window(x_height_band(run))
        ink = visibly_changed(self._rendered.with_text[window], self._rendered.without_text[window])
        stacked = self._surroundings.stacked_on(run)
        if _is_halo(run, stacked):
            return [(run, Appearance(not_drawn=Hidden.COPY))]
        if not ink.any():
            unseen = [True if may_be_alphanumeric(one.text) and one.box.area else None for one in run.glyphs()]
        elif stacked or self._overpaint.may_be_tiled(run) or not self._is_plainly_seen(run, ink):
            unseen = self._unseen_glyphs(run, stacked)
        else:
            return self._on_dim_bars(run)
        doubtful = self._settle_scribbles(unseen, run) if self._overpaint.may_be_scribbled(run) else set()
        keys = ((is_unseen, at in doubtful and not is_unseen) for at, is_unseen in enumerate(_smoothed(unseen)))
        pieces = []
        for (is_unseen, in_doubt), piece in run.split(keys):
            facts = self._surroundings.appearance(piece) if is_unseen else _DOUBTFUL if in_doubt else _SEEN
            if facts is _SEEN:
                pieces += self._on_dim_bars(piece) or [(piece, facts)]
            else:
                pieces += self._on_scan(piece, facts) if judge(facts).reason in OCR_LAYER_REASONS else [(piece, facts)]
        return pieces

    def _on_dim_bars(self, run: GlyphRun) -> list[tuple[GlyphRun, Appearance]]:
        """The run cut where it lies on a bar like navy, on which black letters change pixels and cannot be read."""
        ink = run.span.style.colour or BLACK
        if is_light(ink) or not any(are_both_dim(ink, one) for one in self._overpaint.bar_colours(run)):
            return []
        if self._without_text(run)[..., GREEN].min() >= _BRIGHT_GREEN:  # As in a table whose grid is one black path.
            return []

        def is_dim(glyph: Glyph) -> bool | None:
            if not may_be_alphanumeric(glyph.text) or not (box := glyph_core(glyph, run)).area:
                return None
            background = measure_background(self._rendered.without_text[self._rendered.window(box)])
            return background.even and are_both_dim(ink, background.colour)

        pieces = run.split(_smoothed(list(map(is_dim, run.glyphs()))))
        return [(piece, self._surroundings.on_highlight(piece) if dim else _SEEN) for dim, piece in pieces]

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
        has_dark_stretch = b"\1" * length in dark.tobytes()
        if not has_dark_stretch and not self._overpaint.may_have_bar(run):
            return [(run, facts)]
        return [(word, facts._replace(cover=self._bar_on(word) or facts.cover)) for word in run.words()]

    def _bar_on(self, word: GlyphRun) -> Patch | None:
        """A blot, a rule or a shadow in a scan is not a bar, although OCR may have read some letters in it."""
        bar = self._surroundings.bar_at(x_height_band(word))
        if not bar:
            return None
        thickness, length = sorted((bar.box.width, bar.box.height))
        fits = thickness >= max(_THINNEST_BAR * word.size, _THINNEST_PRINT) and length >= _SHORTEST_BAR * word.size
        if fits and len(word.span.text.strip()) == 1:
            # OCR reads an icon on a dark ground as a letter, which may lie in the icon's hollow.
            fits = self._surroundings.is_bare(bar, word.span.box.grown(_ICON_REACH * word.size))
        return Patch(bar.colour, Extent.BAR) if fits else None

    def _is_plainly_seen(self, run: GlyphRun, ink: Pixels) -> bool:
        """Whether the run leaves ink all along its line. This is quick, because it needs no glyphs."""
        if run.span.angle % 90:
            return False
        across = axis_across(run)
        inked = ink.any(axis=across)
        if self._overpaint.may_be_hatched(run):
            inked &= ink_coloured(self._without_text(run), run).mean(axis=across) < HATCHED_SHARE
        if self._overpaint.may_be_scribbled(run):
            glyphs = GlyphInk.of(self._rendered, x_height_band(run), run)
            inked &= glyphs.clear.sum(axis=across) > CLEAR_SHARE * glyphs.drawn.sum(axis=across)
        gap = bytes(max(round(_LETTER_GAP * run.size * self._rendered.scale), 1))
        return bool(inked.any()) and gap not in inked.tobytes()

    def _leaves_ink(self, box: Box, run: GlyphRun, others: Sequence[GlyphRun]) -> bool:
        window = self._rendered.window(box)
        with_text, without_text = self._rendered.with_text[window], self._rendered.without_text[window]
        ink = visibly_changed(with_text, without_text)
        if any(other.line < run.line and BLOCK.search(other.span.text) for other in others):
            # Block characters are this glyph's background, and are missing from the rendering without text.
            return bool(ink.any() and (distance_from(with_text, run.span.style.colour or BLACK) < INK_LEVELS).any())
        if others and run.span.style.render_mode == FILL_MODE:
            # Where other text shares the box, only pixels that moved towards this run's colour are its ink.
            colour = ink_channels(run)
            ink &= np.abs(with_text - colour).sum(axis=2) < np.abs(without_text - colour).sum(axis=2)
        return bool(ink.any())

    def _unseen_glyphs(self, run: GlyphRun, stacked: Sequence[GlyphRun]) -> _Unseen:
        found: _Unseen = []
        hatching, tiles = self._overpaint.may_be_hatched(run), self._overpaint.may_be_tiled(run)
        for glyph in run.glyphs():
            box = glyph_core(glyph, run)
            if glyph.text == " " or not box.area:
                found.append(None)
                continue
            others = [other for other in stacked if other.span.box.overlap(box)]
            seen = self._leaves_ink(box, run, others) and not (hatching and self._overpaint.is_hatched(glyph, run))
            seen = seen and not (tiles and self._overpaint.is_tiled(glyph, run))
            plain = seen and not stacked and not hatching
            found.append(not seen if may_be_alphanumeric(glyph.text) else False if plain else None)
        return self._with_replaced_glyphs(found, run, stacked) if stacked else found

    def _settle_scribbles(self, unseen: _Unseen, run: GlyphRun) -> set[int]:
        """Marks the glyphs that are scribbled out, and returns those that may or may not be legible.

        A scribble lets more of some letters show than of others, so it is judged as a whole.
        """
        glyphs, is_scribbled = run.glyphs(), self._overpaint.is_scribbled
        doubtful: set[int] = set()
        letters = (at for at, glyph in enumerate(glyphs) if may_be_alphanumeric(glyph.text))
        for scribbled, group in itertools.groupby(letters, lambda at: is_scribbled(glyphs[at], run)):
            row = list(group)
            if not scribbled or len(row) < _FEWEST_SCRIBBLED:
                continue
            lost = sum(bool(unseen[at]) or is_scribbled(glyphs[at], run, LEGIBLE_SHARE) for at in row)
            if lost >= _LOST_SHARE * len(row):
                start, end = _word_edge(glyphs, row[0], -1), _word_edge(glyphs, row[-1], 1) + 1
                unseen[start:end] = [True] * (end - start)
            else:
                doubtful.update(range(row[0], row[-1] + 1))
        return doubtful

    def _with_replaced_glyphs(self, unseen: _Unseen, run: GlyphRun, stacked: Sequence[GlyphRun]) -> _Unseen:
        """Marks glyphs under a cover that has new text on it. They only seemed visible because of that text's ink."""
        glyphs = run.glyphs()
        seen = {index: glyph_core(glyphs[index], run) for index, hidden in enumerate(unseen) if hidden is False}
        over = (one for index, box in seen.items() for one in self._overpaint.painted_over(glyphs[index], box))
        for cover in {one for one in over if one.kind in SOLID_PAINT or one.opaque}:
            later = [other.span.box for other in stacked if self._is_printed_after(other, cover)]
            under = {index: box for index, box in seen.items() if cover.box.overlap(box) > box.area / 2}
            if cover.kind not in SOLID_PAINT:
                under = {index: box for index, box in under.items() if self._has_colour(box, cover.colour)}
            certain = cover.opaque and cover.kind is PaintKind.RECTANGLE
            # A glyph that shows where there is no new text proves that the cover lets it through.
            if certain or all(any(map(box.overlap, later)) for box in under.values()):
                unseen = [index in under or hidden for index, hidden in enumerate(unseen)]
        return unseen

    def _has_colour(self, box: Box, colour: int | None) -> bool:
        """Whether a path fills this place. Its box alone does not say so."""
        background = measure_background(self._rendered.without_text[self._rendered.window(box)])
        return colour is not None and background.even and background.resembles(colour)

    def _is_printed_after(self, run: GlyphRun, operation: PaintOperation) -> bool:
        first = next(filter(None, map(self._evidence.glyph_paint, run.glyphs())), None)
        return first is not None and first.order > operation.order


def _is_halo(run: GlyphRun, stacked: Sequence[GlyphRun]) -> bool:
    """Whether a pale run is a copy behind darker text, which sets a map's label off from the lines around it."""
    if not stacked or not is_light(run.span.style.colour):
        return False
    labels = (one for one in stacked if one.line > run.line and not is_light(one.span.style.colour))
    return "".join(run.span.text.split()) in "".join(text_of(labels).split())


def _word_edge(glyphs: Sequence[Glyph], at: int, step: int) -> int:
    """The glyph that ends a word in this direction, if it is near. A scribble thins out at its ends."""
    for edge in range(at, at + step * (_FEWEST_SCRIBBLED + 1), step):
        if not 0 <= edge + step < len(glyphs) or not glyphs[edge + step].text.isalnum():
            return edge
    return at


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
