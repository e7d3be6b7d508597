"""The last resorts for a page whose text cannot be mended glyph by glyph."""

from __future__ import annotations

from collections.abc import Sequence

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.objects import name_at
from inspector.formats.pdf.reader import PdfFile
from inspector.model import Box
from inspector.page.rendering import within_budget
from inspector.repairs.pdf.content.interpreter import PAINTING_OPERATORS
from inspector.repairs.pdf.content.pages import EditablePage
from inspector.repairs.pdf.content.painted import ShownGlyph
from inspector.repairs.pdf.content.streams import ContentStream
from inspector.repairs.pdf.objects import (
    add_resource,
    delete_keys,
    new_stream,
    numbers_source,
    page_data,
    page_resources,
)
from inspector.repairs.pdf.removal.annotations import remove_annotations, store_only

_SCALE, _BUDGET = 300 / 72, 40_000_000  # Pixels to a point, and in all: A4 at 600 dpi.


def _drop_all_but_text(stream: ContentStream) -> None:
    for index, operation in enumerate(stream.operations):
        if operation.operator in PAINTING_OPERATORS:
            stream.replacements[index] = b"n"
        elif operation.operator in ("sh", "BI", "Do") and index not in stream.forms:
            stream.replacements[index] = b""
    for form in stream.forms.values():
        _drop_all_but_text(form)
        # MuPDF rewrites forms in place, so each must be a copy that no other page shares.
        form.copied = True


def outlines_source(page: EditablePage, glyphs: Sequence[ShownGlyph]) -> bytes:
    """The instructions that draw these glyphs of the page's content as paths, which no program takes for text.

    The page's edits must not have been written yet.
    """
    document, wanted, spare = page.document, set(glyphs), EditablePage(page.document, page.number).content
    for glyph, same in zip(page.content.painted.glyphs, spare.painted.glyphs, strict=True):
        if glyph not in wanted:
            same.remove()
    for marked in spare.painted.marked:
        marked.remove_words()
    _drop_all_but_text(spare.stream)
    # MuPDF can do this only to a whole page, so the page holds nothing else for a while.
    own = {key: mupdf.pdf_dict_gets(page.source, key) for key in ("Contents", "Resources", "Annots", "StructParents")}
    delete_keys(page.source, "Annots", "StructParents")
    try:
        mupdf.pdf_dict_puts(page.source, "Contents", new_stream(document, spare.stream.edited_data()))
        mupdf.pdf_vectorize_page(mupdf.pdf_load_page(mupdf.pdf_specifics(document.this), page.number - 1))
        bounds = numbers_source(*(document[page.number - 1].rect * ~page.matrix))
        form = new_stream(document, page_data(page.source), f"<</Subtype/Form/BBox[{bounds}]>>")
        mupdf.pdf_dict_puts(form, "Resources", page_resources(page.source))
    finally:
        delete_keys(page.source, *own)
        for key, value in own.items():
            if internals.exists(value):
                mupdf.pdf_dict_puts(page.source, key, value)
    return f"/{add_resource(page_resources(page.source), 'XObject', form)} Do\n".encode()


def turn_into_picture(page: EditablePage, original: PdfFile, masks: Sequence[Box]) -> None:
    """The picture is the page as a viewer shows it, with the masks black. Of its annotations, only links are left."""
    document, area = page.document, original.area(page.number)
    raster = original.render(page.number, within_budget(_SCALE, area, _BUDGET), None, masks)
    about = f"<</Subtype/Image/Width {raster.width}/Height {raster.height}/ColorSpace/DeviceRGB/BitsPerComponent 8>>"
    mupdf.pdf_dict_puts_dict(page.source, "Resources", 1)
    name = add_resource(page_resources(page.source), "XObject", new_stream(document, raster.samples, about))
    matrix = pymupdf.Matrix(area.width, 0, 0, -area.height, 0, area.height) * ~page.matrix
    source = f"q {numbers_source(*matrix)} cm /{name} Do Q"
    mupdf.pdf_dict_puts(page.source, "Contents", new_stream(document, source.encode()))
    delete_keys(page.source, "Group", "StructParents")
    drawn = [one for one in page.annotations if name_at(one, "Subtype") not in ("Link", "Text", "FileAttachment")]
    for annotation in drawn:
        store_only(document, annotation, "")
    remove_annotations(page, drawn)
