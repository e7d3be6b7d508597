"""Small helpers for walking MuPDF's objects. A reference is followed wherever its target is asked for."""

from __future__ import annotations

from collections.abc import Iterator

import pymupdf
from pymupdf import mupdf


def catalog_entry(document: pymupdf.Document, path: str) -> mupdf.PdfObj:
    return mupdf.pdf_dict_getp(mupdf.pdf_trailer(mupdf.pdf_specifics(document.this)), f"Root/{path}")


def page_object(document: pymupdf.Document, index: int) -> mupdf.PdfObj:
    """A page's dictionary, without the cost of loading the page and its annotations."""
    return mupdf.pdf_lookup_page_obj(mupdf.pdf_specifics(document.this), index)


def name_at(dictionary: mupdf.PdfObj, path: str) -> str:
    """The name under a path of keys, or an empty string."""
    return str(mupdf.pdf_to_name(mupdf.pdf_dict_getp(dictionary, path)))


def text_at(dictionary: mupdf.PdfObj, path: str) -> str:
    """The string under a path of keys, or an empty one."""
    return str(mupdf.pdf_to_text_string(mupdf.pdf_dict_getp(dictionary, path)))


def elements(value: mupdf.PdfObj) -> list[mupdf.PdfObj]:
    """The elements of an array. Many entries allow a single value in place of an array of one."""
    if mupdf.pdf_is_array(value):
        return [mupdf.pdf_array_get(value, at) for at in range(mupdf.pdf_array_len(value))]
    return [] if mupdf.pdf_is_null(value) else [value]


def entries(dictionary: mupdf.PdfObj) -> list[tuple[mupdf.PdfObj, mupdf.PdfObj]]:
    """The keys and values of a dictionary. Any other object has none."""
    places = range(mupdf.pdf_dict_len(dictionary))
    return [(mupdf.pdf_dict_get_key(dictionary, at), mupdf.pdf_dict_get_val(dictionary, at)) for at in places]


def is_new(value: mupdf.PdfObj, seen: set[int]) -> bool:
    """Whether a walk meets this object for the first time. It is then added to `seen`."""
    number = mupdf.pdf_to_num(value)
    if number in seen:
        return False
    if number:
        seen.add(number)
    return True


def reachable(start: list[mupdf.PdfObj], seen: set[int], skipped_keys: frozenset[str]) -> Iterator[mupdf.PdfObj]:
    """These objects and all that they lead to, each once."""
    waiting = list(start)
    while waiting:
        if is_new(value := waiting.pop(), seen):
            yield value
            if mupdf.pdf_is_array(value):
                waiting += elements(value)
                continue
            for key, item in entries(value):
                if (name := mupdf.pdf_to_name(key)) == "XObject" and mupdf.pdf_to_num(item) not in seen:
                    # Its keys are names of the producer's choice, so none of them is skipped.
                    waiting += [drawing for _, drawing in entries(item)]
                if name not in skipped_keys:
                    waiting.append(item)
