"""Works out what lies over and behind glyphs that leave no trace in a rendering. This module loads numpy."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np

from inspector.checks.visibility import DARK, Appearance, Extent, Paint, Patch, is_dark
from inspector.model import Box
from inspector.model.colours import BLACK, WHITE
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation
from inspector.page.glyphs.runs import WHOLE_PAGE, Glyph, GlyphRun, in_margin, may_be_alphanumeric
from inspector.page.rendering import RenderedArea
from inspector.page.verdicts.visibility.backgrounds import (
    distance_from_ink,
    glyph_core,
    ink_coloured,
    measure_background,
    x_height_band,
)

SOLID_PAINT = PaintKind.RECTANGLE, PaintKind.IMAGE
HATCHED_SHARE = 0.55  # Hatching hides a glyph once it covers this share of it. A line through a word covers a fifth.
_HATCHING_LINES = 3  # More thin lines than this over one glyph are not a border or an underline.
_THIN_LINE = 1 / 3  # In ems. Thicker paint is a bar.
_HATCHING_MARGIN = 0.25  # In ems: enough around a glyph to include the gaps between the lines.
_BAR_HEIGHT = 1.5  # In ems. A highlight is as high as its line's box, which is less. Higher paint is a box or a panel.
_PANEL_HEIGHT = 3  # In ems. Paint that is higher may be a part of the page's design.
_BORDER = 4  # Points: the width of the strip around a panel in which its surroundings are measured.
_SMALLEST_TRACE = 2.5  # In pixels. Smaller letters, as on a huge page, leave too faint a trace to judge them by.
_LEGIBLE = Appearance(legible=True)


def _has_image(operations: Sequence[PaintOperation]) -> bool:
    return any(operation.kind is PaintKind.IMAGE for operation in operations)


class TextSurroundings:
    """The paint around the text of one page."""

    def __init__(self, evidence: PageEvidence, rendered: RenderedArea) -> None:
        self._evidence, self._rendered = evidence, rendered
        self._paint = SpatialIndex(((one.box, one) for one in evidence.paint.operations), evidence.area.height)
        self._colours_around: dict[Box, int | None] = {}

    def painted_over(self, glyph: Glyph, box: Box) -> list[PaintOperation]:
        """What was painted in this box after the glyph, or may have been if the glyph's order is not known."""
        own = self._evidence.glyph_paint(glyph)
        return [one for one in self._paint.overlapping(box) if (one.order > own.order if own else not one.harmless)]

    def may_be_hatched(self, run: GlyphRun) -> bool:
        drawn = (one for one in self._paint.overlapping(x_height_band(run)) if not one.harmless)
        return any(one.kind not in SOLID_PAINT or one.box.area < run.size**2 for one in drawn)

    def is_hatched(self, glyph: Glyph, run: GlyphRun) -> bool:
        rendered, box = self._rendered, glyph_core(glyph, run)
        if ink_coloured(rendered.without_text[rendered.window(box)], run).mean() < HATCHED_SHARE:
            return False
        lines = [one.box for one in self.painted_over(glyph, box) if one.kind is not PaintKind.IMAGE]
        if sum(min(line.width, line.height) < _THIN_LINE * run.size for line in lines) > _HATCHING_LINES:
            return True
        around = rendered.without_text[rendered.window(box.grown(_HATCHING_MARGIN * run.size))]
        if not lines or measure_background(around).even:
            return False
        # Hatching has pixels of the text's own colour and pixels far from it. A tint behind the text does not.
        distances = distance_from_ink(around, run)
        return bool(distances.min() < DARK and distances.max() > 2 * DARK)

    def _extent(self, top: Box | None, run: GlyphRun) -> Extent:
        """The extent of the topmost paint. Where that is not known, it is taken for a box."""
        if top is None:
            return Extent.BOX
        if top.area > WHOLE_PAGE * self._evidence.area.area:
            return Extent.PAGE
        return Extent.BAR if min(top.width, top.height) < _BAR_HEIGHT * run.size else Extent.BOX

    @functools.cached_property
    def _whole_page(self) -> RenderedArea:
        """A panel may reach beyond the area that was rendered for the text."""
        return RenderedArea(self._evidence, self._evidence.area)

    def _colour_around(self, panel: Box) -> int | None:
        if panel not in self._colours_around:
            page = self._whole_page
            border = np.zeros_like(page.without_text[..., 0], bool)
            border[page.window(panel.grown(_BORDER))] = True
            border[page.window(panel)] = False
            self._colours_around[panel] = measure_background(page.without_text[border]).colour if border.any() else None
        return self._colours_around[panel]

    def _with_surroundings(self, cover: Patch, top: Box | None, run: GlyphRun) -> Patch:
        """Only a coloured panel is compared with its surroundings.

        A smaller or a black cover counts as standing out, because a redaction that is taken for hidden text is quoted.
        """
        if top is None or cover.extent is not Extent.BOX or cover.colour is None or is_dark(cover.colour):
            return cover
        is_panel = min(top.width, top.height) >= _PANEL_HEIGHT * run.size
        return cover._replace(surroundings=self._colour_around(top)) if is_panel else cover

    def appearance(self, run: GlyphRun) -> Appearance:
        """The facts about a run that leaves no trace. They may show no cause, as when the font lacks its glyphs."""
        rendered, paint = self._rendered, self._evidence.paint
        glyphs = [glyph for glyph in run.glyphs() if may_be_alphanumeric(glyph.text)]
        middle = glyphs[len(glyphs) // 2]
        spot = glyph_core(middle, run)
        window = rendered.window(spot if run.span.angle % 90 else Box.around(glyph_core(one, run) for one in glyphs))
        here, over = self._paint.overlapping(spot), self.painted_over(middle, spot)
        over = [one for one in over if one.box.overlap(spot) > spot.area / 2] or over
        if not _has_image(over) and not rendered.glyph_mask[window].any():
            # Some OCR programs write their layer in a font whose glyphs are empty.
            return Appearance(not_drawn=Hidden.NO_INK) if _has_image(here) else _LEGIBLE
        background, ink = measure_background(rendered.without_text[window]), run.span.style.colour or BLACK
        blends_in = background.resembles(ink)
        if run.size * rendered.scale < _SMALLEST_TRACE and not blends_in:
            return _LEGIBLE
        top = (over or here)[-1].box if here and paint.complete else None
        extent = self._extent(top, run)
        # An uneven background, such as a photo, is no bar or box to a reader.
        behind = Patch(background.colour, extent if background.even else Extent.PAGE, surroundings=None)
        facts = Appearance(ink=ink, opacity=run.opacity, background=behind, legible=False)
        if not over and not blends_in and paint.complete:
            return facts._replace(clipped=any(area.overlap(spot) for area in paint.masked_areas))
        cover = Patch(background.even_colour, extent, surroundings=None)
        if over and in_margin([run], self._evidence.area) and any(one.box == top and one not in over for one in here):
            # A page that replaces its template's running header paints the same band again, as a new background.
            return facts._replace(cover=cover._replace(extent=Extent.PAGE))
        if not background.even and self.is_hatched(middle, run):
            return facts._replace(cover=cover._replace(paint=Paint.STROKES))
        if _has_image(over):
            return facts._replace(cover=cover._replace(paint=Paint.PICTURE))
        # Later paint that leaves white paper white, such as a frame, is not what hides white text.
        if blends_in and (not over or (background.even and background.resembles(WHITE))):
            return facts
        return facts._replace(cover=self._with_surroundings(cover, top, run))
