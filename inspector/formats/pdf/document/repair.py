"""Tells a repair that lost nothing from one that may have."""

from __future__ import annotations

import mmap
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.fallback import SecondReader
from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.objects import catalog_entry, reachable

# These lead away from what the pages show, and often dangle in healthy files.
_NOT_SHOWN = frozenset({"Parent", "P", "A", "Dest", "B", "Metadata", "PieceInfo", "Thumb", "Popup", "IRT"})


def _is_whole(path: Path) -> bool:
    """Whether the file has an end marker with no object after it. Padding may follow."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = data.rfind(b"%%EOF")
        return end >= 0 and data.find(b"obj", end) < 0


def lost_nothing(document: pymupdf.Document, path: Path, second: SecondReader) -> bool:
    """Whether the file has its end and all that its pages refer to, and a second parser finds as many pages."""
    try:
        used = reachable([catalog_entry(document, "Pages")], set(), _NOT_SHOWN)
        if not _is_whole(path) or any(mupdf.pdf_is_indirect(one) and mupdf.pdf_is_null(one) for one in used):
            return False
    except PARSER_ERRORS:
        return False
    return bool(second.page_count() == document.page_count)
