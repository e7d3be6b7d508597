"""Plays a page to MuPDF's devices, to get its text, its graphics and its pixels.

Everything comes out in points from the top left of the page as displayed.
"""

from __future__ import annotations

import sys
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.annotations import annotations_of, as_box, fields_of
from inspector.model import Box
from inspector.page.evidence import GlyphPaint, Raster, RenderMode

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
# An icon that lies on a word does not hide it from a reader, who can move it.
_ICONS = {mupdf.PDF_ANNOT_TEXT, mupdf.PDF_ANNOT_FILE_ATTACHMENT, mupdf.PDF_ANNOT_SOUND, mupdf.PDF_ANNOT_CARET}
_DARK_FIELD = 0.3  # Nobody fills in a form field whose background has all channels under this, so it serves as a bar.
_ORIGIN_STEPS = 10  # To a point. Two devices agree on a glyph's origin to this precision.


def origin_key(x: float, y: float) -> tuple[int, int]:
    return round(x * _ORIGIN_STEPS), round(y * _ORIGIN_STEPS)


def _is_blacked_out(field: Any) -> bool:
    """Whether a form field's background is dark. It is given in grey, RGB or CMYK (PDF 32000-1, 12.5.6.19)."""
    colour = mupdf.pdf_dict_getp(mupdf.pdf_annot_obj(field), "MK/BG")
    match [mupdf.pdf_array_get_real(colour, at) for at in range(mupdf.pdf_array_len(colour))]:
        case [cyan, magenta, yellow, black]:
            return bool(1 - min(cyan, magenta, yellow) - black < _DARK_FIELD)
        case parts:
            return bool(max(parts, default=1) < _DARK_FIELD)


class PagePlayer:
    """Plays a page's content and the annotations that can cover it. Form fields count only if they are black bars."""

    def __init__(self, page: pymupdf.Page) -> None:
        self.area = Box(*page.rect)
        self._page = mupdf.pdf_page_from_fz_page(page.this)

    def play_content(self, device: Any, all_layers: bool = False) -> None:
        usage = None if all_layers else "View"  # Without a usage, MuPDF hides no optional content.
        mupdf.pdf_run_page_contents_with_usage(self._page, device, mupdf.FzMatrix(), usage, mupdf.FzCookie())

    def play_annotations(self, device: Any) -> None:
        for kind, annotation in annotations_of(self._page):
            if kind not in _ICONS and kind != mupdf.PDF_ANNOT_REDACT:
                mupdf.pdf_run_annot(annotation, device, mupdf.FzMatrix(), mupdf.FzCookie())
        for field in filter(_is_blacked_out, fields_of(self._page)):
            mupdf.pdf_run_annot(field, device, mupdf.FzMatrix(), mupdf.FzCookie())

    def redaction_marks(self) -> list[Box]:
        """The areas that were marked for redaction and never cleared (PDF 32000-1, 12.5.6.23)."""
        boxes = []
        for kind, annotation in annotations_of(self._page):
            if kind == mupdf.PDF_ANNOT_REDACT:
                count = mupdf.pdf_annot_quad_point_count(annotation)
                quads = [mupdf.fz_rect_from_quad(mupdf.pdf_annot_quad_point(annotation, at)) for at in range(count)]
                boxes += [as_box(rect) for rect in quads or [mupdf.pdf_annot_rect(annotation)]]
        return boxes

    def text(self, flags: int = 0, all_layers: bool = False) -> pymupdf.TextPage:
        """The text, on and off the page."""
        found = mupdf.FzStextPage(mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
        device = mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(flags))
        self.play_content(device, all_layers)
        mupdf.fz_close_device(device)
        return pymupdf.TextPage(found)

    def glyph_paints(self) -> dict[tuple[int, int], dict[str, GlyphPaint]]:
        """How each glyph was painted, by the key of its origin and then by its text."""
        spans: list[dict[str, Any]] = []
        device = internals.text_trace_device(spans)
        self.play_content(device)
        mupdf.fz_close_device(device)
        found: dict[tuple[int, int], dict[str, GlyphPaint]] = {}
        for span in spans:
            for code, glyph_id, (x, y), _ in span["chars"]:
                text = chr(code % (sys.maxunicode + 1))
                found.setdefault(origin_key(x, y), {})[text] = GlyphPaint(span["seqno"], glyph_id)
        return found

    def render(self, scale: float, area: Box, mode: RenderMode) -> Raster:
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
        self.play_content(device)
        self.play_annotations(device)
        mupdf.fz_close_device(device)
        return Raster(pixmap.width, pixmap.height, pixmap.samples)
