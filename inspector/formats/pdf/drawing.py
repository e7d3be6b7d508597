"""Plays a page to MuPDF's devices, to get its text, its graphics and its pixels.

Everything comes out in points from the top left of the page as displayed.
"""

from __future__ import annotations

import copy
import functools
import sys
from collections.abc import Container
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.annotations import PdfAnnotation, read_annotations
from inspector.formats.pdf.filters.clusters import ClusterCodes, ClusterFilter
from inspector.formats.pdf.filters.glyphs import GlyphFilter
from inspector.formats.pdf.filters.paint import PaintFilter
from inspector.formats.pdf.fonts import described_name
from inspector.model import Box
from inspector.page.drawn_glyphs import Corrections, GlyphCheck
from inspector.page.evidence import GlyphPaint, Raster, RenderMode
from inspector.page.verdicts.garbled.glyph_check import check_glyphs

# The drawing calls that a device ignores in each mode.
_IGNORED_CALLS = {
    RenderMode.EVERYTHING: (),
    RenderMode.WITHOUT_TEXT: ("fill_text", "stroke_text"),
    RenderMode.TEXT_ONLY: (
        *("fill_path", "stroke_path", "fill_shade", "fill_image", "fill_image_mask"),
        *("clip_path", "clip_stroke_path", "clip_text", "clip_stroke_text", "clip_image_mask", "pop_clip"),
        *("begin_mask", "end_mask", "begin_group", "end_group", "begin_tile", "end_tile"),
    ),
}
_ORIGIN_STEPS = 10  # Steps in one point. Two devices agree on a glyph's origin to this precision.


def origin_key(x: float, y: float) -> tuple[int, int]:
    return round(x * _ORIGIN_STEPS), round(y * _ORIGIN_STEPS)


class TextRecording:
    """MuPDF's text device behind the filters. Play a page to `device`, and then close this."""

    def __init__(
        self, flags: int = 0, corrections: Corrections | None = None, codes: ClusterCodes | None = None
    ) -> None:
        self._text = mupdf.FzStextPage(mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
        self._targets = [mupdf.fz_new_stext_device(self._text, mupdf.FzStextOptions(flags))]
        if codes:
            self._targets.insert(0, ClusterFilter(self._targets[0], codes))
        self.device = GlyphFilter(self._targets[0], corrections)

    def close(self) -> pymupdf.TextPage:
        for device in (self.device, *self._targets):
            mupdf.fz_close_device(device)
        return pymupdf.TextPage(self._text)


class PagePlayer:
    """Plays a page's content, and the appearances of its annotations and form fields."""

    def __init__(self, page: pymupdf.Page) -> None:
        self.area = Box(*page.rect)
        self._page = mupdf.pdf_page_from_fz_page(page.this)
        self.font_name = functools.cache(functools.partial(described_name, self._page.doc()))
        self.annotations, self.redaction_marks = read_annotations(self._page)
        self._only: PdfAnnotation | None = None
        # The key is the id of the annotation played, and whether all layers were shown. A page's players share it.
        self.glyph_checks: dict[tuple[int, bool], GlyphCheck] = {}

    def of(self, annotation: PdfAnnotation) -> PagePlayer:
        """A player whose content is this annotation's appearance."""
        player = copy.copy(self)
        player.annotations, player._only = [], annotation
        return player

    def play_content(self, device: Any, all_layers: bool = False) -> None:
        if self._only:
            mupdf.pdf_run_annot(self._only.source, device, mupdf.FzMatrix(), mupdf.FzCookie())
            return
        usage = None if all_layers else "View"  # Without a usage, MuPDF hides no optional content.
        mupdf.pdf_run_page_contents_with_usage(self._page, device, mupdf.FzMatrix(), usage, mupdf.FzCookie())

    def play_annotations(self, device: Any) -> None:
        for annotation in self.annotations:
            if annotation.painted:
                self.of(annotation).play_content(device)

    def text(
        self,
        flags: int = 0,
        all_layers: bool = False,
        codes: ClusterCodes | None = None,
        played: TextRecording | None = None,
    ) -> pymupdf.TextPage:
        """The text, on and off the page. It is played a second time if the shapes of its glyphs correct it.

        With `codes`, it goes through a `ClusterFilter`. `played` saves the first playing.
        """

        def play(corrections: Corrections | None) -> TextRecording:
            recording = TextRecording(flags, corrections, codes)
            self.play_content(recording.device, all_layers)
            return recording

        key = id(self._only), all_layers
        if key not in self.glyph_checks:
            played = played or play(None)
            found = played.close()
            self.glyph_checks[key] = check = check_glyphs(played.device.drawn)
            if not any(check.corrections):
                return found
        return play(self.glyph_checks[key].corrections).close()

    def glyph_paints(self) -> dict[tuple[int, int], dict[str, list[GlyphPaint]]]:
        """Each painting of a glyph, in order, by the key of its origin and then by its text."""
        spans: list[dict[str, Any]] = []
        device = internals.text_trace_device(spans)
        self.play_content(device)
        self.play_annotations(device)
        mupdf.fz_close_device(device)
        found: dict[tuple[int, int], dict[str, list[GlyphPaint]]] = {}
        for span in spans:
            for code, glyph_id, (x, y), _ in span["chars"]:
                text = chr(code % (sys.maxunicode + 1))
                found.setdefault(origin_key(x, y), {}).setdefault(text, []).append(GlyphPaint(span["seqno"], glyph_id))
        return found

    def render(self, scale: float, area: Box, mode: RenderMode, omitted: Container[int] = ()) -> Raster:
        matrix, transparent = mupdf.fz_scale(scale, scale), mode is RenderMode.TEXT_ONLY
        bounds = mupdf.fz_round_rect(mupdf.fz_transform_rect(mupdf.FzRect(*area), matrix))
        blank = mupdf.fz_new_pixmap_with_bbox(pymupdf.csRGB.this, bounds, mupdf.FzSeparations(), transparent)
        pixmap = internals.wrap_pixmap(blank)
        if transparent:
            pixmap.clear_with()
        else:
            pixmap.clear_with(255)
        device = mupdf.fz_new_draw_device(matrix, pixmap.this)
        internals.ignore_calls(device, _IGNORED_CALLS[mode])
        first = PaintFilter(device, omitted) if omitted else device
        self.play_content(first)
        self.play_annotations(first)
        if omitted:
            mupdf.fz_close_device(first)
        mupdf.fz_close_device(device)
        return Raster(pixmap.width, pixmap.height, pixmap.samples)
