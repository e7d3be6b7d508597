"""Finds what was painted over a glyph, and whether hatching, a scribble or tiles hide it."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence

from inspector.checks.visibility import DARK
from inspector.model import Box
from inspector.model.colours import BLACK, difference
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation, is_light
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.rendering import RenderedArea
from inspector.page.verdicts.visibility.pixels.backgrounds import (
    INK_LEVELS,
    distance_from,
    glyph_core,
    ink_coloured,
    measure_background,
    x_height_band,
)
from inspector.page.verdicts.visibility.pixels.glyph_ink import GlyphInk, diagonal_width

SOLID_PAINT = PaintKind.RECTANGLE, PaintKind.IMAGE
FILLS = PaintKind.RECTANGLE, PaintKind.FILL, PaintKind.PATTERN
HATCHED_SHARE = 0.55  # Hatching hides a glyph once it covers this share of it. A line through a word covers a fifth.
_HATCHING_LINES = 3  # More thin lines than this over one glyph are not a border or an underline.
_THIN_LINE = 1 / 3  # In ems. Thicker paint is a bar.
_VOIDING_LINE = 0.45  # In ems. A thicker line hides the small letters that it runs along.
_HATCHING_MARGIN = 0.25  # In ems: enough around a glyph to include the gaps between the lines.
_PURE_INK_SHARE = 0.1  # Of the pixels around a hatched glyph. An axis that passes it on a dark ground has fewer.
_GLYPH_PATH = 1.8  # In ems. The outline of one glyph is no larger, even if it is slanted.
# A letter cannot be read if less than the first share of its ink shows, and can if more than the second does.
LEGIBLE_SHARE, CLEAR_SHARE = 0.35, 0.7
_LARGEST_TILE = 4  # In square ems. Larger rectangles have too few seams to matter.
_TILED_SHARE = 0.9  # Tiles hide a glyph if they cover this share of it.
# A number or an initial of this share of the page's height is an ornament, and the lines over it are a drawing.
_DISPLAY_SIZE, _DISPLAY_LENGTH = 0.15, 2
_SMALLEST_BLOCK = 3  # In ems. A voided block or a card spans at least this much in both directions.
_SHADED_SHARE = 0.75  # A card and its drop shadow share this much of the area of either.


def is_own_outline(paths: Sequence[PaintOperation], run: GlyphRun) -> bool:
    """Some producers imitate bold type by drawing each glyph's outline as a path. Its neighbours' may reach it."""
    sizes = (max(one.box.width, one.box.height) for one in paths)
    return 0 < len(paths) <= _HATCHING_LINES and max(sizes) < _GLYPH_PATH * run.size


def _is_tile(paint: PaintOperation) -> bool:
    return paint.kind is PaintKind.RECTANGLE and paint.opaque and not paint.harmless


def _is_panel(paint: PaintOperation, run: GlyphRun) -> bool:
    return paint.kind is PaintKind.RECTANGLE and min(paint.box.width, paint.box.height) >= _SMALLEST_BLOCK * run.size


def _is_shadow(shadow: PaintOperation, card: PaintOperation) -> bool:
    """A shadow is its card moved aside. A box that holds all of the card is a frame."""
    shared = card.box.overlap(shadow.box)
    is_moved = _SHADED_SHARE * max(card.box.area, shadow.box.area) < shared < card.box.area - 1
    return is_moved and card.opaque and is_light(card.colour) and not is_light(shadow.colour)


class Overpaint:
    """The paint of one page, as it bears on single glyphs."""

    def __init__(self, evidence: PageEvidence, rendered: RenderedArea) -> None:
        self._evidence, self._rendered = evidence, rendered
        self._paint = SpatialIndex(((one.box, one) for one in evidence.paint.operations), evidence.area.height)
        self._diagonals: dict[PaintOperation, float] = {}

    @functools.cached_property
    def whole_page(self) -> RenderedArea:
        """A panel may reach beyond the area that was rendered for the text."""
        return RenderedArea(self._evidence, self._evidence.area)

    def painted_at(self, box: Box) -> list[PaintOperation]:
        return self._paint.overlapping(box)

    def painted_over(self, glyph: Glyph, box: Box) -> list[PaintOperation]:
        """What was painted in this box after the glyph, or may have been if the glyph's order is not known."""
        own = self._evidence.glyph_paint(glyph)
        return [one for one in self._paint.overlapping(box) if (one.order > own.order if own else not one.harmless)]

    def is_card(self, over: Sequence[PaintOperation], run: GlyphRun) -> bool:
        """Whether this paint is a pale panel or its drop shadow, and has no bar besides that shadow."""
        bars = [one for one in over if one.kind in FILLS and one.may_be_bar]
        top = next((one for one in reversed(over) if _is_panel(one, run)), None)
        if top is None or len(bars) > 1:
            return False
        panels = [one for one in self._paint.overlapping(top.box, MOST_NEIGHBOURS) if _is_panel(one, run)]
        pairs = itertools.pairwise(sorted(panels, key=lambda one: one.order))
        return any(
            top in (shadow, card) and bars in ([], [shadow]) and _is_shadow(shadow, card) for shadow, card in pairs
        )

    def may_be_hatched(self, run: GlyphRun) -> bool:
        drawn = (one for one in self._paint.overlapping(x_height_band(run)) if not one.harmless)
        return any(one.kind not in SOLID_PAINT or one.box.area < run.size**2 for one in drawn)

    def _lines_over(self, glyph: Glyph, run: GlyphRun) -> list[PaintOperation]:
        """The paths over a glyph that a reader could take for a pen's, which pale ones and its own outline are not."""
        if run.size > _DISPLAY_SIZE * self._evidence.area.height and len(run.span.text.strip()) <= _DISPLAY_LENGTH:
            return []
        over = self.painted_over(glyph, glyph_core(glyph, run))
        lines = [one for one in over if one.kind is not PaintKind.IMAGE and not is_light(one.colour)]
        return [] if is_own_outline(lines, run) else [one for one in lines if not self._crosses_out(one, run)]

    def _crosses_out(self, paint: PaintOperation, run: GlyphRun) -> bool:
        """Whether it is a line or a cross from corner to corner of a block, which voids the block and hides nothing."""
        if paint.kind is not PaintKind.STROKE or min(paint.box.width, paint.box.height) < _SMALLEST_BLOCK * run.size:
            return False
        page = self.whole_page
        if paint not in self._diagonals:
            self._diagonals[paint] = diagonal_width(page.without_text[page.window(paint.box)], paint.colour or BLACK)
        return self._diagonals[paint] < _VOIDING_LINE * run.size * page.scale

    def is_hatched(self, glyph: Glyph, run: GlyphRun) -> bool:
        """Whether lines in about the glyph's colour are so dense that it cannot be told from them."""
        rendered, box, ink = self._rendered, glyph_core(glyph, run), run.span.style.colour or BLACK
        if is_light(ink) or ink_coloured(rendered.without_text[rendered.window(box)], run).mean() < HATCHED_SHARE:
            return False
        over = self._lines_over(glyph, run)
        lines = [one.box for one in over if one.colour is None or difference(one.colour, ink) < INK_LEVELS]
        if sum(min(line.width, line.height) < _THIN_LINE * run.size for line in lines) > _HATCHING_LINES:
            return True
        around = rendered.without_text[rendered.window(box.grown(_HATCHING_MARGIN * run.size))]
        if not lines or measure_background(around).even:
            return False
        # Hatching has pixels of the text's own colour and pixels far from it. A tint behind the text does not.
        distances = distance_from(around, ink)
        return bool((distances < DARK).mean() > _PURE_INK_SHARE and distances.max() > 2 * DARK)

    def may_be_tiled(self, run: GlyphRun) -> bool:
        drawn = self._paint.overlapping(x_height_band(run), MOST_NEIGHBOURS)
        return sum(_is_tile(one) and one.box.area < _LARGEST_TILE * run.size**2 for one in drawn) > 1

    def is_tiled(self, glyph: Glyph, run: GlyphRun) -> bool:
        """Whether rectangles side by side cover a glyph. A rendering lets a trace of it through at their seams."""
        box = glyph_core(glyph, run)
        ink = GlyphInk.of(self._rendered, box, run)
        if ink.clear.sum() >= LEGIBLE_SHARE * ink.drawn.sum() or not self._evidence.glyph_paint(glyph):
            return False
        tiles = {one.box for one in self.painted_over(glyph, box) if _is_tile(one)}
        return len(tiles) > 1 and sum(map(box.overlap, tiles)) >= _TILED_SHARE * box.area

    def may_have_bar(self, run: GlyphRun) -> bool:
        drawn = self._paint.overlapping(x_height_band(run), MOST_NEIGHBOURS)
        return any(one.may_be_bar and one.kind is not PaintKind.IMAGE for one in drawn)

    def bar_colours(self, run: GlyphRun) -> set[int]:
        drawn = self._paint.overlapping(x_height_band(run), MOST_NEIGHBOURS)
        return {one.colour for one in drawn if one.colour is not None and one.may_be_bar}

    def may_be_scribbled(self, run: GlyphRun) -> bool:
        drawn = self._paint.overlapping(x_height_band(run), MOST_NEIGHBOURS)
        return any(one.kind is PaintKind.STROKE and one.opaque and not one.harmless for one in drawn)

    def is_scribbled(self, glyph: Glyph, run: GlyphRun, showing: float = CLEAR_SHARE) -> bool:
        """Whether strokes of any colour let less than this share of the glyph's ink show."""
        ink = GlyphInk.of(self._rendered, glyph_core(glyph, run), run)
        if ink.clear.sum() >= showing * ink.drawn.sum():
            return False
        pens = {one.colour for one in self._lines_over(glyph, run) if one.kind is PaintKind.STROKE and one.opaque}
        return any(ink.share_beside(pen or BLACK) < showing for pen in pens)
