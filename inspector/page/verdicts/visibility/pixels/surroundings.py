"""Works out what lies over and behind glyphs that leave no trace in a rendering."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from inspector.checks.visibility import Appearance, Extent, Paint, Patch, is_dark
from inspector.model import Box, Layer
from inspector.model.colours import BLACK, WHITE
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation, is_light, is_paper_like
from inspector.page.glyphs.runs import WHOLE_PAGE, Glyph, GlyphRun, in_margin, may_be_alphanumeric
from inspector.page.rendering import RenderedArea
from inspector.page.verdicts.visibility.pixels.backgrounds import (
    MeasuredBackground,
    glyph_core,
    measure_background,
    x_height_band,
)
from inspector.page.verdicts.visibility.pixels.bars import Bar, find_bar, is_rectangular
from inspector.page.verdicts.visibility.pixels.overpaint import FILLS, Overpaint, is_own_outline

_STACKED = 0.15  # In square ems: half a small letter. Neighbours on one baseline overlap by less.
_SLACK = 4, 2  # In ems: by how much a block that is drawn for a passage may be longer and higher than the passage.
_BAR_HEIGHT = 1.5  # In ems. A highlight is as high as its line's box, which is less. Higher paint is a box or a panel.
_PANEL_HEIGHT = 3  # In ems. Paint that is higher may be a part of the page's design.
_BORDER = 4  # Points: the width of the strip around a panel in which its surroundings are measured.
_SMALLEST_TRACE = 2.5  # In pixels. Smaller letters, as on a huge page, leave too faint a trace to judge them by.
_LEGIBLE = Appearance(legible=True)


class _PaintAtRun(NamedTuple):
    """The paint at a run's middle glyph, which stands for all of the run."""

    glyph: Glyph
    spot: Box  # The glyph's core.
    window: tuple[slice, slice]  # The pixels of the whole run.
    behind: set[PaintOperation]
    over: list[PaintOperation]
    top: PaintOperation | None  # None if there is no paint, or if it is not all known.
    background: MeasuredBackground
    # It could be seen before anything covered it. White text on bare paper could not, so a logo does not redact it.
    was_visible: bool


def _reaches_middle(box: Box, band: Box) -> bool:
    """Whether a box reaches the middle third of a run's x-height band. That of a close line does not."""
    core = band.grown(-min(band.width, band.height) / 3)
    return box.overlap(core) > 0


def _has_image(operations: Iterable[PaintOperation]) -> bool:
    return any(operation.kind is PaintKind.IMAGE for operation in operations)


class TextSurroundings:
    """The paint around the text of one page."""

    def __init__(
        self, evidence: PageEvidence, rendered: RenderedArea, runs: Sequence[GlyphRun], overpaint: Overpaint
    ) -> None:
        self._evidence, self._rendered, self._runs, self._overpaint = evidence, rendered, runs, overpaint
        self._surrounding: dict[Box, MeasuredBackground | None] = {}
        self._photos: dict[Box, bool] = {}

    @functools.cached_property
    def _text(self) -> SpatialIndex[GlyphRun]:
        inked = (run for run in self._runs if run.span.layer is Layer.BODY and not run.inkless)
        return SpatialIndex(((run.span.box, run) for run in inked), self._evidence.area.height)

    def stacked_on(self, run: GlyphRun) -> list[GlyphRun]:
        """Other text in the same place, whose ink could be mistaken for this run's."""
        band = x_height_band(run)
        near = self._text.overlapping(band, MOST_NEIGHBOURS)
        return [
            one
            for one in near
            if one.line != run.line
            and one.span.angle % 90 == 0
            and _reaches_middle(one.span.box, band)
            and one.span.box.overlap(band) > _STACKED * min(run.size, one.size) ** 2
        ]

    def _is_made_for(self, patch: Box, run: GlyphRun) -> bool:
        """Whether a patch holds only text in the run's colour, and is hardly larger than that text."""
        near = self._text.overlapping(patch, MOST_NEIGHBOURS)
        held = [one.span for one in near if one.span.box.lies_mostly_in(patch)]
        if not held or any(span.style.colour != run.span.style.colour for span in held):
            return False
        text, (along, across) = Box.around(span.box for span in held), _SLACK
        wider, higher = (across, along) if run.span.angle % 180 else (along, across)
        return patch.width - text.width < wider * run.size and patch.height - text.height < higher * run.size

    def bar_at(self, spot: Box) -> Bar | None:
        return find_bar(self._overpaint.whole_page, spot)

    def is_bare(self, bar: Bar, place: Box) -> bool:
        """Whether nothing is drawn on the part of a bar that lies in this place."""
        page, (left, top, right, bottom) = self._overpaint.whole_page, bar.box.grown(-1)
        part = Box(max(place.x0, left), max(place.y0, top), min(place.x1, right), min(place.y1, bottom))
        return measure_background(page.without_text[page.window(part)]).even

    def _extent(self, top: Box | None, run: GlyphRun) -> Extent:
        """The extent of the topmost paint. Where that is not known, it is taken for a box."""
        if top is None:
            return Extent.BOX
        if top.area > WHOLE_PAGE * self._evidence.area.area:
            return Extent.PAGE
        is_narrow = min(top.width, top.height) < _BAR_HEIGHT * run.size
        return Extent.BAR if is_narrow or self._is_made_for(top, run) else Extent.BOX

    def _around(self, patch: Box) -> MeasuredBackground | None:
        """None if the patch fills the page."""
        if patch not in self._surrounding:
            page = self._overpaint.whole_page
            outer = page.window(patch.grown(_BORDER))
            border = np.ones(page.without_text.shape[:2], bool)
            border[page.window(patch)] = False
            pixels = page.without_text[outer][border[outer]]
            self._surrounding[patch] = measure_background(pixels) if pixels.size else None
        return self._surrounding[patch]

    def _with_surroundings(self, patch: Patch, top: Box | None, run: GlyphRun) -> Patch:
        """A coloured panel and a pale bar are compared with their surroundings.

        Any other patch counts as standing out, because a redaction that is taken for hidden text is quoted.
        """
        if top is None or patch.colour is None or is_dark(patch.colour):
            return patch
        is_panel = patch.extent is Extent.BOX and min(top.width, top.height) >= _PANEL_HEIGHT * run.size
        is_pale_bar = patch.extent is Extent.BAR and is_light(patch.colour)
        around = self._around(top) if is_panel or is_pale_bar else None
        # A pale bar among the lines of a map or a chart is the ground of another label.
        return patch._replace(surroundings=around.colour) if around and (is_panel or around.even) else patch

    def _place_of(self, run: GlyphRun) -> _PaintAtRun:
        rendered = self._rendered
        glyphs = [glyph for glyph in run.glyphs() if may_be_alphanumeric(glyph.text)]
        middle = glyphs[len(glyphs) // 2]
        spot = glyph_core(middle, run)
        window = rendered.window(spot if run.span.angle % 90 else Box.around(glyph_core(one, run) for one in glyphs))
        here, later = self._overpaint.painted_at(spot), self._overpaint.painted_over(middle, spot)
        over = [one for one in later if one.box.overlap(spot) > spot.area / 2] or later
        background = measure_background(rendered.without_text[window])
        behind = set(here).difference(later)
        was_visible = not is_paper_like(run.span.style.colour) or any(one.may_be_bar for one in behind)
        if was_visible and not background.even and any(one.may_be_bar and one.kind in FILLS for one in over):
            # Each word may have a bar of its own, and a bar may have a gradient.
            local = measure_background(rendered.without_text[rendered.window(spot)])
            background = local._replace(even=True) if local.even or over[-1].kind is PaintKind.PATTERN else background
        if (
            was_visible
            and not background.even
            and self._overpaint.may_be_tiled(run)
            and self._overpaint.is_tiled(middle, run)
        ):
            background = background._replace(even=True)
        top = (over or here)[-1] if here and self._evidence.paint.complete else None
        return _PaintAtRun(middle, spot, window, behind, over, top, background, was_visible)

    def _patch_box(self, place: _PaintAtRun) -> Box | None:
        """One path may draw all the bars of a page, so only a rectangle's box is the patch that a reader sees."""
        top = place.top
        is_known = (top and top.kind is PaintKind.RECTANGLE) or _has_image(place.over)
        bar = self.bar_at(place.spot) if place.background.even and not is_known else None
        return bar.box if bar else top.box if top else None

    def _is_shade_of_photo(self, place: _PaintAtRun, run: GlyphRun) -> bool:
        """Whether the run lies on an even part of a large picture that has not the shape of a bar."""
        top = place.top
        if place.over or not top or top.kind is not PaintKind.IMAGE:
            return False
        if (bar := self.bar_at(place.spot)) and is_rectangular(self._overpaint.whole_page, bar):
            return False
        page, is_large = self._overpaint.whole_page, min(top.box.width, top.box.height) > _PANEL_HEIGHT * run.size
        if is_large and top.box not in self._photos:
            whole = measure_background(page.without_text[page.window(top.box)])
            # A picture of a page is mostly paper, and its bars may have any shape.
            self._photos[top.box] = not whole.even and not is_paper_like(whole.colour)
        return is_large and self._photos[top.box]

    def _cover(self, place: _PaintAtRun, run: GlyphRun, extent: Extent) -> Patch | None:
        """What hides the run, unless that is its own colour."""
        background, top = place.background, place.top.box if place.top else None
        ink, cover = run.span.style.colour or BLACK, Patch(background.even_colour, extent, surroundings=None)
        repainted = top and place.over and any(one.box == top for one in place.behind)
        page = self._evidence.area
        if (
            top
            and repainted
            and in_margin([run], page)
            and (2 * top.width > page.width or 2 * top.height > page.height)
        ):
            # A page that replaces its template's running header paints the same band again, as a new background.
            return cover._replace(extent=Extent.PAGE)
        if self._overpaint.is_card(place.over, run):
            return Patch(None, Extent.BOX)
        if (
            place.was_visible
            and not background.even
            and (self._overpaint.is_hatched(place.glyph, run) or self._overpaint.is_scribbled(place.glyph, run))
        ):
            return cover._replace(paint=Paint.STROKES)
        if _has_image(place.over):
            # A picture that is all of one colour is a bar like any other, unless it is a part of a larger picture.
            plain = self.bar_at(place.spot) if background.even else None
            is_bar = plain and top and plain.box.overlap(top) > top.area / 2
            return cover if is_bar else cover._replace(paint=Paint.PICTURE)
        # Later paint that leaves white paper white, such as a frame, is not what hides white text.
        if background.resembles(ink) and (not place.over or (background.even and background.resembles(WHITE))):
            return None
        bars = (one for one in place.over if one.may_be_bar)
        if not place.was_visible and not any(one.colour is None or background.resembles(one.colour) for one in bars):
            return cover._replace(colour=None)  # A gradient that is drawn as thin strips is even, but it is no bar.
        # A box is measured with its frame, which is no part of its surroundings.
        return self._with_surroundings(cover, self._patch_box(place) if extent is Extent.BAR else top, run)

    def on_highlight(self, run: GlyphRun) -> Appearance:
        """The facts about a run that leaves a faint trace. Only a bar that is hardly longer than it can hide it."""
        place = self._place_of(run)
        box = self._patch_box(place)
        if not box or not place.background.even:
            return _LEGIBLE
        patch, text = run.upright(box), run.upright(run.span.box)
        is_snug = max(patch.width - text.width, patch.height - text.height) <= run.size
        if not is_snug and not self._is_made_for(box, run):
            return _LEGIBLE
        around = self._around(box)
        bar = Patch(place.background.colour, Extent.BAR, surroundings=around and around.colour)
        return Appearance(ink=run.span.style.colour or BLACK, background=bar)

    def appearance(self, run: GlyphRun) -> Appearance:
        """The facts about a run that leaves no trace. They may show no cause, as when the font lacks its glyphs."""
        place, paint, ink = self._place_of(run), self._evidence.paint, run.span.style.colour or BLACK
        background, over = place.background, place.over
        if not _has_image(over) and not self._rendered.glyph_mask[place.window].any():
            # Some OCR programs write their layer in a font whose glyphs are empty. Others trace the print as
            # glyphs, whose ink may lie outside their boxes.
            is_empty = _has_image(place.behind) and any(one.blank for one in self._evidence.glyph_checks())
            return Appearance(not_drawn=Hidden.NO_INK) if is_empty else _LEGIBLE
        blends_in = background.resembles(ink)
        if run.size * self._rendered.scale < _SMALLEST_TRACE and not blends_in:
            return _LEGIBLE
        outlined = is_own_outline(over, run) and all(one.kind is PaintKind.STROKE for one in over)
        if outlined and not background.even and not self._overpaint.is_scribbled(place.glyph, run):
            return _LEGIBLE
        box = self._patch_box(place)
        extent = self._extent(box, run)
        # An uneven background, such as a photo, is no bar or box to a reader.
        is_patch = background.even and not self._is_shade_of_photo(place, run)
        behind = Patch(background.colour, extent if is_patch else Extent.PAGE, surroundings=None)
        facts = Appearance(ink=ink, opacity=run.opacity, background=behind, legible=False)
        if not over and not blends_in and paint.complete:
            return facts._replace(clipped=any(area.overlap(place.spot) for area in paint.masked_areas))
        if cover := self._cover(place, run, extent):
            return facts._replace(cover=cover)
        return facts._replace(background=self._with_surroundings(behind, box, run))
