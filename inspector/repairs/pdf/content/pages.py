"""A page's content and the appearances of its annotations, ready to be edited."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.objects import elements, name_at, page_object
from inspector.model import Box
from inspector.repairs.pdf.content.interpreter import Interpreter
from inspector.repairs.pdf.content.painted import Painted
from inspector.repairs.pdf.content.streams import ContentStream
from inspector.repairs.pdf.objects import Object, as_matrix, delete_keys, new_stream, page_matrix, page_resources


class PagePart(NamedTuple):
    """The page's own content, or one annotation's appearance."""

    stream: ContentStream
    painted: Painted
    annotation: Object | None = None


def _appearance(annotation: Object) -> Object:
    normal = mupdf.pdf_dict_getp(annotation, "AP/N")
    return normal if mupdf.pdf_is_stream(normal) else mupdf.pdf_dict_get(normal, mupdf.pdf_dict_gets(annotation, "AS"))


def _rectangle(annotation: Object) -> pymupdf.Rect:
    """In the page's own space."""
    return pymupdf.Rect(mupdf.pdf_to_rect(mupdf.pdf_dict_gets(annotation, "Rect")))


def _appearance_matrix(annotation: Object, form: Object) -> pymupdf.Matrix:
    """An appearance is fitted to its annotation's rectangle (PDF 32000-1, 12.5.5)."""
    own = as_matrix(mupdf.pdf_xobject_matrix(form))
    box, room = pymupdf.Rect(mupdf.pdf_xobject_bbox(form)) * own, _rectangle(annotation)
    across, up = room.width / box.width if box.width else 0, room.height / box.height if box.height else 0
    return pymupdf.Matrix(own * (across, 0, 0, up, room.x0 - box.x0 * across, room.y0 - box.y0 * up))


class EditablePage:
    def __init__(self, document: pymupdf.Document, number: int) -> None:
        self.document, self.number = document, number
        self.source = page_object(document, number - 1)
        self.matrix = page_matrix(self.source)
        self.annotations = elements(mupdf.pdf_dict_gets(self.source, "Annots"))

    @functools.cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(self.document)

    @functools.cached_property
    def content(self) -> PagePart:
        stream = ContentStream.of_page(self.document, self.source)
        return PagePart(stream, self._interpreter.run(stream, self.matrix))

    @functools.cached_property
    def appearances(self) -> dict[int, PagePart]:
        """By their annotations' places in `annotations`."""
        found = {}
        for at, annotation in enumerate(self.annotations):
            if name_at(annotation, "Subtype") != "Redact" and mupdf.pdf_is_stream(form := _appearance(annotation)):
                stream = ContentStream.of_form(self.document, form, page_resources(self.source))
                painted = self._interpreter.run(stream, _appearance_matrix(annotation, form) * self.matrix)
                found[at] = PagePart(stream, painted, annotation)
        return found

    @property
    def parts(self) -> Iterator[PagePart]:
        yield self.content
        yield from self.appearances.values()

    def annotation_box(self, annotation: Object) -> Box:
        return Box(*(_rectangle(annotation) * self.matrix))

    def write(self, part: PagePart) -> None:
        """Put a part's edits into the document. This may be done again after more edits."""
        if part.annotation is None:
            mupdf.pdf_dict_puts(self.source, "Contents", new_stream(self.document, part.stream.edited_data()))
            return
        # The dictionary may be shared, and the appearances under the mouse have the same words.
        appearances = mupdf.pdf_dict_puts_dict(part.annotation, "AP", 1)
        mupdf.pdf_dict_puts(appearances, "N", part.stream.edited_form())
        delete_keys(part.annotation, "AS")

    def write_edits(self) -> None:
        for part in self.parts:
            if part.stream.edited:
                self.write(part)
