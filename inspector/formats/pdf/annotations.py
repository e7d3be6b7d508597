"""What is written on a page besides its content: form values, typed text and comments."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.internals import exists
from inspector.model import Box
from inspector.page.evidence import AnnotationKind, PageAnnotation

_UNSEEN = pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW
# These have no text of their own, or repeat that of another annotation.
_SILENT = pymupdf.PDF_ANNOT_POPUP, pymupdf.PDF_ANNOT_LINK, pymupdf.PDF_ANNOT_REDACT
_SHAPES = pymupdf.PDF_ANNOT_SQUARE, pymupdf.PDF_ANNOT_CIRCLE, pymupdf.PDF_ANNOT_POLYGON
_OPAQUE = 0.9  # A shape with more opacity than this hides what is under it.


def as_box(rect: Any) -> Box:
    return Box(rect.x0, rect.y0, rect.x1, rect.y1)


def annotations_of(page: Any) -> Iterator[tuple[int, Any]]:
    """The annotations of a MuPDF page, each with its type. PyMuPDF's own listing fails on a name that is not UTF-8."""
    annotation = mupdf.pdf_first_annot(page)
    while exists(annotation):
        yield mupdf.pdf_annot_type(annotation), annotation
        annotation = mupdf.pdf_next_annot(annotation)


def fields_of(page: Any) -> Iterator[Any]:
    """The form fields of a MuPDF page."""
    field = mupdf.pdf_first_widget(page)
    while exists(field):
        yield field
        field = mupdf.pdf_next_widget(field)


def _value(field: Any) -> tuple[AnnotationKind, str]:
    kind, entry = mupdf.pdf_widget_type(field), mupdf.pdf_annot_obj(field)
    if kind in (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON):
        state = mupdf.pdf_dict_get_name(entry, mupdf.pdf_new_name("AS")) or mupdf.pdf_field_value(entry)
        return AnnotationKind.TICK, "☐" if state in ("", "Off") else "☒"
    if kind == mupdf.PDF_WIDGET_TYPE_TEXT:
        return AnnotationKind.VALUE, mupdf.pdf_field_value(entry)
    if kind not in (mupdf.PDF_WIDGET_TYPE_COMBOBOX, mupdf.PDF_WIDGET_TYPE_LISTBOX):
        return AnnotationKind.VALUE, ""
    # An option may pair the value that is stored with the text that is shown (PDF 32000-1, 12.7.4.4).
    shown = {
        mupdf.pdf_choice_field_option(entry, 1, at): mupdf.pdf_choice_field_option(entry, 0, at)
        for at in range(mupdf.pdf_choice_field_option_count(entry))
    }
    stored = mupdf.pdf_dict_gets_inheritable(entry, "V")
    chosen = [mupdf.pdf_array_get_text_string(stored, at) for at in range(mupdf.pdf_array_len(stored))]
    return AnnotationKind.VALUE, ", ".join(
        shown.get(value, value) for value in chosen or [mupdf.pdf_field_value(entry)]
    )


def _box(annotation: Any) -> Box:
    return as_box(mupdf.pdf_bound_annot(annotation))


def _field_values(page: Any) -> Iterator[PageAnnotation]:
    for field in fields_of(page):
        kind, text = _value(field)
        is_password = (
            kind is AnnotationKind.VALUE and mupdf.pdf_annot_field_flags(field) & mupdf.PDF_TX_FIELD_IS_PASSWORD
        )
        if text.strip():
            yield PageAnnotation(kind, _box(field), text, bool(mupdf.pdf_annot_flags(field) & _UNSEEN or is_password))


def _markup(page: Any) -> Iterator[PageAnnotation]:
    for kind, markup in annotations_of(page):
        hidden = bool(mupdf.pdf_annot_flags(markup) & _UNSEEN)
        filled = kind in _SHAPES and mupdf.pdf_array_len(mupdf.pdf_dict_gets(mupdf.pdf_annot_obj(markup), "IC"))
        if kind == pymupdf.PDF_ANNOT_REDACT or (filled and not hidden and mupdf.pdf_annot_opacity(markup) > _OPAQUE):
            yield PageAnnotation(AnnotationKind.COVER, _box(markup))
        if kind not in _SILENT and (text := mupdf.pdf_annot_contents(markup)).strip():
            is_typed = kind == pymupdf.PDF_ANNOT_FREE_TEXT
            yield PageAnnotation(
                AnnotationKind.VALUE if is_typed else AnnotationKind.COMMENT, _box(markup), text, hidden
            )


def read_annotations(page: pymupdf.Page) -> list[PageAnnotation]:
    """The page's annotations, with boxes as displayed."""
    source = mupdf.pdf_page_from_fz_page(page.this)
    return [*_field_values(source), *_markup(source)]
