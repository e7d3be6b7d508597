"""What a page says and what it shows. Whatever a plain page does not need is read on demand."""

from __future__ import annotations

import functools
from collections import Counter
from typing import TYPE_CHECKING

import pymupdf

from inspector.formats.pdf.reading.drawing import LINE_HEIGHT, TEXT, Drawing, Stroke, line_area, upright, within_budget
from inspector.formats.pdf.reading.fonts import font_facts
from inspector.formats.pdf.reading.marks import Mark, Paint, read_marks
from inspector.formats.pdf.reading.opening import complaints
from inspector.formats.pdf.reading.passages import Glyph, Passage, amount
from inspector.formats.pdf.reading.repairs import print_once
from inspector.formats.pdf.reading.text import read_passages
from inspector.model import Box
from inspector.page.content import FontFacts

if TYPE_CHECKING:
    from inspector.formats.pdf.reading.views import Pixels, Views


class Evidence:
    def __init__(self, page: pymupdf.Page) -> None:
        self._page, self._drawing = page, Drawing(page)
        self.area = self._drawing.area
        self.marks = read_marks(self._drawing)
        # Fonts and images have been loaded by now, so what the parser says next is about the content alone.
        complaints()
        self._passages = read_passages(self._drawing)
        self.damage = complaints()
        self.characters = amount(self._passages)
        self.redaction_marks = self._drawing.redaction_marks()
        self._views: list[Views] = []

    @property
    def images(self) -> list[Mark]:
        return [mark for mark in self.marks.content if mark.paint is Paint.IMAGE]

    def passages(self, guess: bool = False) -> list[Passage]:
        """The text layer; with `guess`, glyphs without a Unicode value are taken for their codes."""
        return print_once(read_passages(self._drawing, guess=True) if guess else self._passages)

    def switched_off(self) -> list[Passage]:
        """The text of optional layers that are off."""
        document = self._page.parent
        if document.xref_get_key(document.pdf_catalog(), "OCProperties")[0] == "null":
            return []
        if self._drawing.text(0).extractText() == self._drawing.text(0, all_layers=True).extractText():
            return []
        shown = Counter(glyph[::2] for passage in self._passages for glyph in passage.glyphs())
        found = []
        for passage in read_passages(self._drawing, all_layers=True):
            off = []
            for glyph in passage.glyphs():
                shown[glyph[::2]] -= 1
                off.append(shown[glyph[::2]] < 0)
            found += [piece for is_off, piece in passage.split(off) if is_off and piece.span.text.strip()]
        return found

    def font_facts(self, fonts: list[str]) -> dict[str, FontFacts]:
        return font_facts(self._page, fonts) if fonts else {}

    def bare_line(self, box: Box, angle: int, size: float) -> Pixels:
        """What lies behind a line of text, upright and large enough to recognise."""
        area = line_area(box, size)
        return upright(self._drawing.pixmap(within_budget(LINE_HEIGHT / max(size, 1), area), area, TEXT), angle)

    def has_annotation_text(self) -> bool:
        """On a page whose content has no text: whether its form fields or annotations show any."""
        return bool(self._page.get_text().strip())

    @functools.cached_property
    def _strokes(self) -> dict[tuple[int, int], dict[str, Stroke]]:
        return self._drawing.strokes()

    def stroke(self, glyph: Glyph) -> Stroke | None:
        """None for what is not printed by itself, such as the second letter of a ligature."""
        here = self._strokes.get((round(glyph.origin[0] * 10), round(glyph.origin[1] * 10)), {})
        return here.get(glyph.text) or next(iter(here.values()), None)

    def views(self, wanted: Box) -> Views:
        """Pixels of at least this area, as far as it is on the page."""
        from inspector.formats.pdf.reading.views import Views

        x1, y1 = max(min(wanted.x1, self.area.x1), 2), max(min(wanted.y1, self.area.y1), 2)
        area = Box(min(max(wanted.x0, 0), x1 - 2), min(max(wanted.y0, 0), y1 - 2), x1, y1)
        for views in self._views:
            if views.area.contains(*area[:2]) and views.area.contains(*area[2:]):
                return views
        self._views.append(Views(self._drawing, area))
        return self._views[-1]
