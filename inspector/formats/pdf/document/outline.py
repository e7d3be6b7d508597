"""The file's outline."""

from __future__ import annotations

import math

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.internals import exists
from inspector.model.cleaning import clean
from inspector.page.layout.page_summary import Bookmark


def read_outline(document: pymupdf.Document) -> list[Bookmark]:
    """The entries that point to a page of this file. A broken or cyclic outline has none."""
    try:
        first = mupdf.fz_load_outline(document.this)
    except mupdf.FzErrorBase:
        return []
    found = []
    waiting = [(first, 1)]
    while waiting:
        entry, level = waiting.pop()
        if not exists(entry):
            continue
        waiting += (entry.next(), level), (entry.down(), level + 1)
        title, page, y = " ".join(clean(entry.title() or "").split()), entry.page().page, entry.y()
        if title and 0 <= page < document.page_count and not mupdf.fz_is_external_link(entry.uri() or ""):
            found.append(Bookmark(level, title, page + 1, y if math.isfinite(y) else None))
    return found
