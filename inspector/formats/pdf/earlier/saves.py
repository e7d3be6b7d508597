"""Finds the earlier saves in a file, and the pages that the next save touched."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.objects import page_object, reachable
from inspector.formats.pdf.opening import PARSER_ERRORS

_END_OF_SAVE = re.compile(rb"startxref\s+(\d+)\s*(?:%%EOF)?")
_OBJECT = re.compile(rb"(?<![0-9])(\d{1,9})\s+\d{1,5}\s+obj")
# These lead to other pages, or to what draws no text of its own.
_NOT_CONTENT = frozenset(
    {"Parent", "P", "A", "AA", "Dest", "B", "Popup", "IRT", "Reference", "Metadata", "PieceInfo", "Thumb", "Font"}
    | {"ColorSpace", "ExtGState", "Shading", "Properties", "OC", "Rect", "Border", "C", "QuadPoints", "BBox", "Matrix"}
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


def _used_objects(document: pymupdf.Document, index: int) -> frozenset[int]:
    page, used = page_object(document, index), set[int]()
    for _ in reachable([mupdf.pdf_dict_gets_inheritable(page, "Resources"), page], used, _NOT_CONTENT):
        pass
    return frozenset(used)


def _saves(data: bytes, password: str | None, latest: pymupdf.Document) -> Iterator[tuple[int, pymupdf.Document]]:
    """Each save with its length in bytes, from the first to the latest."""
    view = memoryview(data)
    for end in [match.end() for match in _END_OF_SAVE.finditer(data) if int(match[1])]:
        if _OBJECT.search(data, end) and (document := _opened(view[:end], password, latest)):
            yield end, document
    yield len(data), latest


def earlier_saves(data: bytes, password: str | None, latest: pymupdf.Document) -> Iterator[EarlierSave]:
    """From the oldest on. No page's content is parsed, and only two saves are open at a time."""
    used: dict[int, frozenset[int]] = {}  # By page. It holds until a save touches that page.
    for (start, document), (end, following) in itertools.pairwise(_saves(data, password, latest)):
        written = _written_objects(memoryview(data)[start:end], following)
        kept, touched = set(page_xrefs(following)), []
        for index, xref in enumerate(page_xrefs(document)):
            if xref not in used:
                used[xref] = _used_objects(document, index)
            if xref not in kept or not written.isdisjoint(used[xref]):
                touched.append(index)
                del used[xref]
        if touched:
            yield EarlierSave(document, touched)
