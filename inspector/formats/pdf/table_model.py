"""Asks PyMuPDF's small layout model where a page's tables are. The model never supplies text."""

from __future__ import annotations

import pymupdf

from inspector.formats.pdf.internals import predict_layout
from inspector.model import Box

# The model's time grows with the square of its lines, to about a second at this many. Each cell is a line to it.
_MOST_LINES = 700


def detect_tables(page: pymupdf.Page) -> list[Box]:
    """The boxes of the tables on a page that is not rotated. There are none if the model fails on it."""
    try:
        found = predict_layout(page, _MOST_LINES)
    except Exception:  # The model reads the file with code of its own, and a fault in that must not lose the page.
        return []
    return [Box(*map(float, box)) for *box, name in found if name == "table"]
