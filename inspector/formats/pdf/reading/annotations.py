"""What is written on a page besides its content: form values, typed text and comments."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.model import Box
from inspector.page.annotations import Annotation, Kind

_UNSEEN = pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW
# These have no text of their own, or repeat that of another annotation.
_SILENT = pymupdf.PDF_ANNOT_POPUP, pymupdf.PDF_ANNOT_LINK, pymupdf.PDF_ANNOT_REDACT
_SHAPES = pymupdf.PDF_ANNOT_SQUARE, pymupdf.PDF_ANNOT_CIRCLE, pymupdf.PDF_ANNOT_POLYGON
# A shape that lets less than this share of the light through hides what is under it.
_OPAQUE = 0.9


def _value(field: Any) -> tuple[Kind, str]:
    kind, entry = mupdf.pdf_widget_type(field), mupdf.pdf_annot_obj(field)
    if kind in (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON):
        state = mupdf.pdf_dict_get_name(entry, mupdf.pdf_new_name("AS")) or mupdf.pdf_field_value(entry)
        return Kind.TICK, "☐" if state in ("", "Off") else "☒"
    if kind == mupdf.PDF_WIDGET_TYPE_TEXT:
        return Kind.VALUE, mupdf.pdf_field_value(entry)
    if kind not in (mupdf.PDF_WIDGET_TYPE_COMBOBOX, mupdf.PDF_WIDGET_TYPE_LISTBOX):
        return Kind.VALUE, ""
    # An option may pair the value that is stored with the text that is shown (PDF 32000-1, 12.7.4.4).
    shown = {
        mupdf.pdf_choice_field_option(entry, 1, at): mupdf.pdf_choice_field_option(entry, 0, at)
        for at in range(mupdf.pdf_choice_field_option_count(entry))
    }
    stored = mupdf.pdf_dict_gets_inheritable(entry, "V")
    chosen = [mupdf.pdf_array_get_text_string(stored, at) for at in range(mupdf.pdf_array_len(stored))]
    return Kind.VALUE, ", ".join(shown.get(value, value) for value in chosen or [mupdf.pdf_field_value(entry)])


def _box(annotation: Any) -> Box:
    rect = mupdf.pdf_bound_annot(annotation)
    return Box(rect.x0, rect.y0, rect.x1, rect.y1)


def _fields(page: Any) -> Iterator[Annotation]:
    field = mupdf.pdf_first_widget(page)
    while field.m_internal:
        kind, text = _value(field)
        is_password = kind is Kind.VALUE and mupdf.pdf_annot_field_flags(field) & mupdf.PDF_TX_FIELD_IS_PASSWORD
        if text.strip():
            yield Annotation(kind, _box(field), text, bool(mupdf.pdf_annot_flags(field) & _UNSEEN or is_password))
        field = mupdf.pdf_next_widget(field)


def _marks(page: Any) -> Iterator[Annotation]:
    mark = mupdf.pdf_first_annot(page)
    while mark.m_internal:
        kind, hidden = mupdf.pdf_annot_type(mark), bool(mupdf.pdf_annot_flags(mark) & _UNSEEN)
        filled = kind in _SHAPES and mupdf.pdf_array_len(mupdf.pdf_dict_gets(mupdf.pdf_annot_obj(mark), "IC"))
        if kind == pymupdf.PDF_ANNOT_REDACT or (filled and not hidden and mupdf.pdf_annot_opacity(mark) > _OPAQUE):
            yield Annotation(Kind.COVER, _box(mark))
        if kind not in _SILENT and (text := mupdf.pdf_annot_contents(mark)).strip():
            is_typed = kind == pymupdf.PDF_ANNOT_FREE_TEXT
            yield Annotation(Kind.VALUE if is_typed else Kind.COMMENT, _box(mark), text, hidden)
        mark = mupdf.pdf_next_annot(mark)


def read_annotations(page: pymupdf.Page) -> list[Annotation]:
    """The page's annotations, with boxes as displayed."""
    source = mupdf.pdf_page_from_fz_page(page.this)
    return [*_fields(source), *_marks(source)]
