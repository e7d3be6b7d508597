"""Finds the earlier saves in a file, and the pages that the next save touched."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.objects import elements, name_at, page_object, reachable

_END_OF_SAVE = re.compile(rb"startxref\s+(\d+)\s*(?:%%EOF)?")
_OBJECT = re.compile(rb"(?<![0-9])(\d{1,9})\s+\d{1,5}\s+obj")
# These lead to other pages, or to what draws no text of its own.
_NOT_CONTENT = frozenset(
    {"Parent", "P", "A", "AA", "Dest", "B", "Popup", "IRT", "Reference", "Metadata", "PieceInfo", "Thumb", "Font"}
    | {"ColorSpace", "ExtGState", "Shading", "Properties", "OC", "ProcSet", "Rect", "QuadPoints", "BBox", "Matrix"}
)


class EarlierSave(NamedTuple):
    document: pymupdf.Document
    touched: list[int]  # The indexes of its pages that the next save changed or removed.


def may_have_earlier_saves(document: pymupdf.Document) -> bool:
    """This costs nothing. A repair forgets how many saves there were."""
    return bool(document.is_repaired or mupdf.pdf_count_versions(mupdf.pdf_specifics(document.this)) > 1)


def page_xrefs(document: pymupdf.Document) -> list[int]:
    """The object number of each page. A page keeps it from save to save."""
    return [document.page_xref(index) for index in range(document.page_count)]


def _opened(data: memoryview, password: str | None, latest: pymupdf.Document) -> pymupdf.Document | None:
    """None if these bytes are no whole save. An attached PDF and a linearised first page have end markers too."""
    with contextlib.suppress(*PARSER_ERRORS):
        document = pymupdf.open(stream=data, filetype="pdf")
        # A file can be saved again with the same key only, so the password stays the same.
        if document.needs_pass and not document.authenticate(password or ""):
            return None
        as_sound = not document.is_repaired or (latest.is_repaired and document.pdf_catalog() == latest.pdf_catalog())
        if as_sound and page_xrefs(document):
            return document
    return None


def _written_objects(appended: memoryview, document: pymupdf.Document) -> set[int]:
    """The numbers of the objects in what a save appended, including those packed in object streams."""
    numbers = {int(match[1]) for match in _OBJECT.finditer(appended)}
    for number in list(numbers):
        with contextlib.suppress(*PARSER_ERRORS):
            if document.xref_get_key(number, "Type") == ("name", "/ObjStm"):
                first = int(document.xref_get_key(number, "First")[1])
                numbers.update(map(int, document.xref_stream(number)[:first].split()[::2]))
    return numbers


def _is_link(annotation: mupdf.PdfObj) -> bool:
    return name_at(annotation, "Subtype") == "Link"


def _touched_pages(document: pymupdf.Document, written: set[int], kept: set[int]) -> list[int]:
    """The indexes of the pages that were removed, or that lead to an object that was written anew."""
    touched, unchanged = [], set[int]()  # What pages share is followed only once, unless it leads to a change.
    for index, xref in enumerate(page_xrefs(document)):
        page, used = page_object(document, index), []
        annotations = mupdf.pdf_dict_gets(page, "Annots")
        if xref in kept and written.isdisjoint([xref, mupdf.pdf_to_num(annotations)]):
            parts = [mupdf.pdf_dict_gets_inheritable(page, key) for key in ("Resources", "Contents")]
            parts += [one for one in elements(annotations) if mupdf.pdf_to_num(one) in written or not _is_link(one)]
            for one in reachable(parts, unchanged, _NOT_CONTENT):
                used.append(mupdf.pdf_to_num(one))
                if used[-1] in written:
                    break
            else:
                continue
        unchanged.difference_update(used)
        touched.append(index)
    return touched


def _saves(data: bytes, password: str | None, latest: pymupdf.Document) -> Iterator[tuple[int, pymupdf.Document]]:
    """Each save with its length in bytes, from the first to the latest."""
    view = memoryview(data)
    for end in [match.end() for match in _END_OF_SAVE.finditer(data) if int(match[1])]:
        if _OBJECT.search(data, end) and (document := _opened(view[:end], password, latest)):
            yield end, document
    yield len(data), latest


def earlier_saves(data: bytes, password: str | None, latest: pymupdf.Document) -> Iterator[EarlierSave]:
    """From the oldest on. No page's content is parsed, and only two saves are open at a time."""
    for (start, document), (end, following) in itertools.pairwise(_saves(data, password, latest)):
        written = _written_objects(memoryview(data)[start:end], following) - {0}
        if touched := _touched_pages(document, written, set(page_xrefs(following))):
            yield EarlierSave(document, touched)
