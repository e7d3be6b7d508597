"""What a PDF page stores and shows. Whatever a plain page does not need is read on demand."""

from __future__ import annotations

import functools
from collections.abc import Container, Sequence

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import table_model
from inspector.formats.pdf.annotations import annotations_of
from inspector.formats.pdf.appearances import annotation_facts, redraw_stale_fields, with_annotation_runs
from inspector.formats.pdf.document.opening import take_parser_warnings
from inspector.formats.pdf.drawing import PagePlayer, TextRecording, origin_key
from inspector.formats.pdf.fonts import font_facts
from inspector.formats.pdf.objects import catalog_entry
from inspector.formats.pdf.paint import read_paint
from inspector.formats.pdf.shapes import read_shapes
from inspector.formats.pdf.tags import read_tags
from inspector.formats.pdf.text import read_glyph_runs
from inspector.model import Box
from inspector.page.content import FontFacts
from inspector.page.drawn_glyphs import GlyphCheck
from inspector.page.evidence import AnnotationKind, GlyphPaint, PageAnnotation, Raster, RenderMode
from inspector.page.glyphs.runs import Glyph, GlyphRun, extra_pieces
from inspector.page.judged_page import Shape
from inspector.page.structure_tags import TaggedText


class PdfPageEvidence:
    """Implements `PageEvidence`, where each member is described."""

    def __init__(self, page: pymupdf.Page) -> None:
        self._page, self._player = page, PagePlayer(page)
        self.number: int = page.number + 1
        self.area = self._player.area
        redraw_stale_fields(self._player, page)
        self.paint, text = read_paint(self._player, TextRecording())
        # Fonts and images have been loaded by now, so the warnings of a second playing are about the content alone.
        is_sound = not any(take_parser_warnings())
        self._runs = read_glyph_runs(self._player, played=text if is_sound else None)
        self.damage = take_parser_warnings()
        self._runs = with_annotation_runs(self._player, read_glyph_runs, self._runs)
        self._annotations = annotation_facts(self._player, self.paint)
        self.redaction_marks: Sequence[Box] = self._player.redaction_marks

    def glyph_runs(self, codes_as_letters: bool = False) -> list[GlyphRun]:
        if not codes_as_letters:
            return self._runs
        read = functools.partial(read_glyph_runs, codes_as_letters=True)
        return with_annotation_runs(self._player, read, read(self._player))

    def replace_runs(self, runs: list[GlyphRun]) -> None:
        """Takes runs that include what MuPDF leaves out of the page's text."""
        self._runs = runs

    def glyph_checks(self) -> list[GlyphCheck]:
        return [check for (_, all_layers), check in self._player.glyph_checks.items() if not all_layers]

    def switched_off_runs(self) -> list[GlyphRun]:
        if mupdf.pdf_is_null(catalog_entry(self._page.parent, "OCProperties")):
            return []
        if self._player.text().extractText() == self._player.text(all_layers=True).extractText():
            return []
        return extra_pieces(read_glyph_runs(self._player, all_layers=True), self._runs)

    @functools.cached_property
    def _glyph_paints(self) -> dict[tuple[int, int], dict[str, list[GlyphPaint]]]:
        return self._player.glyph_paints()

    def glyph_paint(self, glyph: Glyph) -> GlyphPaint | None:
        here = self._glyph_paints.get(origin_key(*glyph.origin), {})
        paints = here.get(glyph.text) or next(iter(here.values()), None)
        return paints[0 if glyph.overprinted else -1] if paints else None

    def font_facts(self, fonts: Sequence[str]) -> dict[str, FontFacts]:
        return font_facts(self._page, fonts) if fonts else {}

    def shapes(self) -> list[Shape]:
        return read_shapes(self._page) if self.paint.operations or not self.paint.complete else []

    def annotations(self) -> Sequence[PageAnnotation]:
        return self._annotations

    def annotation_place(self, at: int) -> int:
        """Where one of `annotations` stands in the page's own array, which also has links and pop-ups."""
        listed = mupdf.pdf_dict_gets(mupdf.pdf_page_from_fz_page(self._page.this).obj(), "Annots")
        return int(mupdf.pdf_array_find(listed, mupdf.pdf_annot_obj(self._player.annotations[at].source)))

    def has_annotation_text(self) -> bool:
        return any(one.text and one.pictorial and one.kind is not AnnotationKind.COMMENT for one in self.annotations())

    def has_attachments(self) -> bool:
        every = annotations_of(mupdf.pdf_page_from_fz_page(self._page.this))
        return any(kind == mupdf.PDF_ANNOT_FILE_ATTACHMENT for kind, _ in every)

    def structure_tags(self) -> list[TaggedText]:
        return read_tags(self._page, self._player)

    def detect_tables(self) -> list[Box]:
        return [] if self._page.rotation else table_model.detect_tables(self._page)

    def render(self, scale: float, area: Box, mode: RenderMode) -> Raster:
        return self._player.render(scale, area, mode)

    def render_under(self, scale: float, area: Box, omitted: Container[int]) -> Raster:
        return self._player.render(scale, area, RenderMode.WITHOUT_TEXT, omitted)
