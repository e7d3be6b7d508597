"""A page's text as the file stores it, for the searches that must be quick."""

from __future__ import annotations

import pymupdf
from pymupdf import mupdf


def stored_text(page: pymupdf.Page, flags: int = 0) -> pymupdf.TextPage:
    """The text of the page's content, on and off the page and in all layers. No glyph is checked or corrected."""
    found = mupdf.FzStextPage(mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
    options = mupdf.FzStextOptions()
    options.flags |= flags
    device, source = mupdf.fz_new_stext_device(found, options), mupdf.pdf_page_from_fz_page(page.this)
    # Without a usage, MuPDF hides no optional content.
    mupdf.pdf_run_page_contents_with_usage(source, device, mupdf.FzMatrix(), None, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return pymupdf.TextPage(found)
