"""Takes unseen words out of what annotations and form fields store, and applies marks for redaction."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.objects import catalog_entry, elements, is_new, name_at
from inspector.model import Box
from inspector.repairs.pdf.content.pages import EditablePage
from inspector.repairs.pdf.objects import Object, delete_keys, identity, numbers_source

_COLOUR_OPERATORS = {1: "g", 3: "rg", 4: "k"}
_LINKED_SHARE = 0.25  # Of a link. That of the next line or word may reach into an area by less.
_INHERITED = "FT", "Ff", "DA", "Q", "MaxLen"


def _with_parents(field: Object) -> Iterator[Object]:
    seen: set[int] = set()
    while mupdf.pdf_is_dict(field) and is_new(field, seen):
        yield field
        field = mupdf.pdf_dict_gets(field, "Parent")


def _remove_from(holder: Object, key: str, unwanted: Collection[int]) -> None:
    """The array may be shared, so a new one takes its place."""
    old = elements(mupdf.pdf_dict_gets(holder, key))
    kept = mupdf.pdf_dict_put_array(holder, mupdf.pdf_new_name(key), len(old))
    for one in old:
        if identity(one) not in unwanted:
            mupdf.pdf_array_push(kept, one)


def _detach(document: pymupdf.Document, widget: Object) -> None:
    """Make a widget a field of its own, since the other widgets of its field go on showing the value."""
    for key in _INHERITED:
        if internals.exists(value := mupdf.pdf_dict_gets_inheritable(widget, key)):
            mupdf.pdf_dict_puts(widget, key, value)
    _remove_from(mupdf.pdf_dict_gets(widget, "Parent"), "Kids", {identity(widget)})
    delete_keys(widget, "Parent")
    mupdf.pdf_dict_puts(widget, "T", mupdf.pdf_new_text_string(f"field-{abs(identity(widget))}"))
    if mupdf.pdf_is_array(fields := catalog_entry(document, "AcroForm/Fields")):
        mupdf.pdf_array_push(fields, widget)


def store_only(document: pymupdf.Document, annotation: Object, text: str) -> None:
    """Make an annotation store this text, which is what a reader sees of it, and no other."""
    value = mupdf.pdf_new_text_string(text)
    if name_at(annotation, "Subtype") != "Widget":
        delete_keys(annotation, "RC")
        mupdf.pdf_dict_puts(annotation, "Contents", value)
        if mupdf.pdf_is_dict(popup := mupdf.pdf_dict_gets(annotation, "Popup")):
            delete_keys(popup, "Contents", "RC")
        return
    is_nameless = not internals.exists(mupdf.pdf_dict_gets(annotation, "T"))
    if is_nameless and mupdf.pdf_array_len(mupdf.pdf_dict_getp(annotation, "Parent/Kids")) > 1:
        _detach(document, annotation)
    is_nameless = not internals.exists(mupdf.pdf_dict_gets(annotation, "T"))
    field = mupdf.pdf_dict_gets(annotation, "Parent") if is_nameless else annotation
    for holder in _with_parents(annotation):
        delete_keys(holder, "V", "DV", "RV", "I")
    delete_keys(mupdf.pdf_dict_gets(annotation, "MK"), "CA", "RC", "AC")
    if text:
        mupdf.pdf_dict_puts(field if mupdf.pdf_is_dict(field) else annotation, "V", value)
    if mupdf.pdf_is_dict(form := catalog_entry(document, "AcroForm")):
        delete_keys(form, "XFA")  # It is a second copy of all values.


def remove_annotations(page: EditablePage, annotations: Sequence[Object]) -> None:
    """They are emptied too, since a tag or a pop-up may still refer to them."""
    if annotations:
        popups = [popup for one in annotations if mupdf.pdf_is_dict(popup := mupdf.pdf_dict_gets(one, "Popup"))]
        _remove_from(page.source, "Annots", set(map(identity, [*annotations, *popups])))
        for annotation in [*annotations, *popups]:
            delete_keys(annotation, "A", "AA", "PA", "Dest", "Contents", "RC", "AP", "RO", "OverlayText", "Subj")


def links_within(page: EditablePage, areas: Sequence[Box]) -> list[Object]:
    """The links of which these areas are a good part. Such a link's address tells what the words were."""
    links = (one for one in page.annotations if name_at(one, "Subtype") == "Link")
    boxes = ((link, page.annotation_box(link)) for link in links)
    return [link for link, box in boxes if sum(map(box.overlap, areas)) > _LINKED_SHARE * box.area]


def redaction_marks(page: EditablePage) -> list[Object]:
    return [one for one in page.annotations if name_at(one, "Subtype") == "Redact"]


def bars_source(page: EditablePage, areas: Sequence[Box]) -> bytes:
    """The instructions that fill the marked areas, each in the colour that its mark asks for or else in black."""
    marks = [(mark, page.annotation_box(mark)) for mark in redaction_marks(page)]
    lines = ["q", f"{numbers_source(*~page.matrix)} cm"]
    for area in areas:
        mark = max(marks, key=lambda pair: pair[1].overlap(area), default=(Object(), area))[0]
        levels = [mupdf.pdf_to_real(level) for level in elements(mupdf.pdf_dict_gets(mark, "IC"))]
        operator = _COLOUR_OPERATORS.get(len(levels))
        colour = f"{numbers_source(*levels)} {operator}" if operator else "0 g"
        lines.append(f"{colour} {numbers_source(area.x0, area.y0, area.width, area.height)} re f")
    return "\n".join([*lines, "Q\n"]).encode()
