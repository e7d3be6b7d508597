"""A page's annotations and form fields: which of them are drawn, and what each of them stores."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pymupdf import mupdf

from inspector.formats.pdf.internals import c_struct, exists
from inspector.formats.pdf.objects import text_at
from inspector.model import Box
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import AnnotationKind, PageAnnotation

_UNSEEN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
# These have no text of their own, or repeat that of another annotation.
_SILENT = mupdf.PDF_ANNOT_POPUP, mupdf.PDF_ANNOT_LINK
# An icon that lies on a word does not hide it from a reader, who can move it.
_ICONS = mupdf.PDF_ANNOT_TEXT, mupdf.PDF_ANNOT_FILE_ATTACHMENT, mupdf.PDF_ANNOT_SOUND, mupdf.PDF_ANNOT_CARET
_TAG, _BREAK = re.compile(r"<[^<>]*>"), re.compile(r"</p|<br")
_TEXT_MARKS = mupdf.PDF_ANNOT_HIGHLIGHT, mupdf.PDF_ANNOT_UNDERLINE, mupdf.PDF_ANNOT_SQUIGGLY
_TICKS = mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON
_CHOICES = mupdf.PDF_WIDGET_TYPE_COMBOBOX, mupdf.PDF_WIDGET_TYPE_LISTBOX


class PdfAnnotation(NamedTuple):
    source: Any  # MuPDF's annotation.
    facts: PageAnnotation
    painted: bool  # Its appearance is part of the page's paint.
    generated: bool = False  # The file has no appearance for it, so MuPDF makes one.
    code: str = ""  # What a choice field stores for its chosen option.


def _as_box(rect: Any) -> Box:
    return Box(rect.x0, rect.y0, rect.x1, rect.y1)


def annotations_of(page: Any) -> Iterator[tuple[int, Any]]:
    """The annotations of a MuPDF page, each with its type. PyMuPDF's own listing fails on a name that is not UTF-8."""
    annotation = mupdf.pdf_first_annot(page)
    while exists(annotation):
        yield mupdf.pdf_annot_type(annotation), annotation
        annotation = mupdf.pdf_next_annot(annotation)


def _fields_of(page: Any) -> Iterator[Any]:
    field = mupdf.pdf_first_widget(page)
    while exists(field):
        yield field
        field = mupdf.pdf_next_widget(field)


def _has(entry: Any, path: str) -> bool:
    return exists(mupdf.pdf_dict_getp(entry, path))


def _rich_text(entry: Any) -> str:
    """The words of an annotation's XHTML (PDF 32000-1, 12.7.3.4)."""
    if not _has(entry, "RC"):
        return ""
    markup = mupdf.pdf_load_stream_or_string_as_utf8(mupdf.pdf_dict_gets(entry, "RC"))
    return " ".join(html.unescape(_TAG.sub(lambda tag: " " if _BREAK.match(tag[0]) else "", markup)).split())


def _why_not_drawn(annotation: Any, document: Any) -> Hidden | None:
    if mupdf.pdf_annot_flags(annotation) & _UNSEEN:
        return Hidden.ANNOTATION_FLAG
    layer = mupdf.pdf_dict_gets(mupdf.pdf_annot_obj(annotation), "OC")
    is_off = exists(layer) and mupdf.ll_pdf_is_ocg_hidden(c_struct(document), None, "View", c_struct(layer))
    return Hidden.LAYER_OFF if is_off else None


def _is_ticked(entry: Any) -> bool:
    """Whether the appearance state is an "on" state that the field can draw (PDF 32000-1, 12.7.4.2.3)."""
    state = mupdf.pdf_dict_gets(entry, "AS")
    if not exists(state):
        state = mupdf.pdf_dict_gets_inheritable(entry, "V")
    if not mupdf.pdf_is_name(state) or mupdf.pdf_name_eq(state, mupdf.pdf_new_name("Off")):
        return False
    states = mupdf.pdf_dict_getp(entry, "AP/N")
    return not exists(states) or bool(mupdf.pdf_is_stream(states)) or exists(mupdf.pdf_dict_get(states, state))


def _chosen(entry: Any) -> str:
    """An option may pair the value that is stored with the text that is shown (PDF 32000-1, 12.7.4.4)."""
    shown = {
        mupdf.pdf_choice_field_option(entry, 1, at): mupdf.pdf_choice_field_option(entry, 0, at)
        for at in range(mupdf.pdf_choice_field_option_count(entry))
    }
    stored = mupdf.pdf_dict_gets_inheritable(entry, "V")
    chosen = [mupdf.pdf_array_get_text_string(stored, at) for at in range(mupdf.pdf_array_len(stored))]
    return ", ".join(shown.get(value, value) for value in chosen or [mupdf.pdf_field_value(entry)])


def _make_drawable(field: Any) -> None:
    """MuPDF skips a field without a name or a type, and draws a prompt over the appearance of an unsigned one."""
    entry = mupdf.pdf_annot_obj(field)
    if not exists(mupdf.pdf_dict_gets_inheritable(entry, "T")):
        mupdf.pdf_dict_puts(entry, "T", mupdf.pdf_new_text_string("unnamed"))
    unsigned = mupdf.pdf_widget_type(field) == mupdf.PDF_WIDGET_TYPE_SIGNATURE and not mupdf.pdf_widget_is_signed(field)
    if unsigned or not exists(mupdf.pdf_dict_gets_inheritable(entry, "FT")):
        mupdf.pdf_dict_puts(entry, "FT", mupdf.pdf_new_name("Btn"))
        mupdf.pdf_dict_puts(entry, "Ff", mupdf.pdf_new_int(mupdf.PDF_BTN_FIELD_IS_PUSHBUTTON))


def _read_field(field: Any, document: Any) -> PdfAnnotation:
    kind, entry = mupdf.pdf_widget_type(field), mupdf.pdf_annot_obj(field)
    generated = not _has(entry, "AP/N")
    facts = PageAnnotation(AnnotationKind.VALUE, _as_box(mupdf.pdf_bound_annot(field)))
    facts = facts._replace(not_drawn=_why_not_drawn(field, document))
    if kind in _TICKS:
        facts = facts._replace(kind=AnnotationKind.TICK, text="☒" if _is_ticked(entry) else "☐")
    elif kind in _CHOICES:
        is_list = kind == mupdf.PDF_WIDGET_TYPE_LISTBOX
        facts = facts._replace(kind=AnnotationKind.LIST if is_list else AnnotationKind.VALUE, text=_chosen(entry))
    elif kind == mupdf.PDF_WIDGET_TYPE_TEXT:
        facts = facts._replace(text=mupdf.pdf_field_value(entry))
        if mupdf.pdf_annot_field_flags(field) & mupdf.PDF_TX_FIELD_IS_PASSWORD:
            facts = facts._replace(not_drawn=facts.not_drawn or Hidden.UNSHOWN_VALUE)
    code = mupdf.pdf_field_value(entry) if kind in _CHOICES else ""
    prompt = generated and kind == mupdf.PDF_WIDGET_TYPE_SIGNATURE  # MuPDF would draw one of its own.
    return PdfAnnotation(field, facts, not facts.not_drawn and not prompt, generated, code)


def _read_markup(kind: int, markup: Any, document: Any) -> PdfAnnotation:
    entry = mupdf.pdf_annot_obj(markup)
    facts = PageAnnotation(
        AnnotationKind.VALUE if kind == mupdf.PDF_ANNOT_FREE_TEXT else AnnotationKind.COMMENT,
        _as_box(mupdf.pdf_bound_annot(markup)),
        text_at(entry, "Contents") or _rich_text(entry),
        # A reviewer's "Accepted" is always flagged as hidden, and shows in the list of comments.
        None if _has(entry, "State") else _why_not_drawn(markup, document),
        text_at(entry, "T"),
        marked=tuple(_marked_areas(markup)) if kind in _TEXT_MARKS else (),
    )
    return PdfAnnotation(markup, facts, not facts.not_drawn and kind not in _ICONS, not _has(entry, "AP/N"))


def _marked_areas(mark: Any) -> list[Box]:
    count = mupdf.pdf_annot_quad_point_count(mark)
    quads = [mupdf.fz_rect_from_quad(mupdf.pdf_annot_quad_point(mark, at)) for at in range(count)]
    return [_as_box(rect) for rect in quads or [mupdf.pdf_annot_rect(mark)]]


def _in_paint_order(found: list[PdfAnnotation], page: Any) -> list[PdfAnnotation]:
    """The page's array gives the order (PDF 32000-1, 12.5.2). MuPDF keeps fields in a list of their own."""
    listed = mupdf.pdf_dict_gets(page.obj(), "Annots")
    places = {mupdf.pdf_to_num(mupdf.pdf_array_get(listed, at)): at for at in range(mupdf.pdf_array_len(listed))}
    return sorted(found, key=lambda one: places.get(mupdf.pdf_to_num(mupdf.pdf_annot_obj(one.source)), 0))


def read_annotations(page: Any) -> tuple[list[PdfAnnotation], list[Box]]:
    """A MuPDF page's annotations in paint order, and the areas that are marked for redaction (12.5.6.23)."""
    found, marks, document = [], [], page.doc()
    for kind, annotation in annotations_of(page):
        if kind == mupdf.PDF_ANNOT_REDACT:
            marks += _marked_areas(annotation)
        elif kind not in _SILENT:
            found.append(_read_markup(kind, annotation, document))
    fields = [_read_field(field, document) for field in _fields_of(page)]
    for field in fields:
        if field.painted and not field.generated:
            _make_drawable(field.source)
    if fields:
        mupdf.pdf_update_page(page)  # A change discards the appearances that MuPDF has made.
    return _in_paint_order(found + fields, page) if found and fields else found + fields, marks


def asks_for_appearances(page: Any) -> bool:
    """Whether the form tells viewers to draw its fields anew from their values (PDF 32000-1, 12.7.2)."""
    trailer = mupdf.pdf_trailer(page.doc())
    return bool(mupdf.pdf_to_bool(mupdf.pdf_dict_getp(trailer, "Root/AcroForm/NeedAppearances")))


def redrawn(field: PdfAnnotation) -> PdfAnnotation:
    """The field with an appearance that is made from its value."""
    mupdf.pdf_annot_request_resynthesis(field.source)
    mupdf.pdf_update_annot(field.source)
    return field._replace(generated=True)
