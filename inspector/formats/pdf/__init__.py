"""PDF. `reading` turns a page into plain evidence, and `verdicts` and `layout` are functions of that evidence."""

from __future__ import annotations

from inspector.formats.protocols import PageReader
from inspector.intake import Source
from inspector.model import Options


def open_pages(source: Source, options: Options) -> PageReader:
    from inspector.formats.pdf.reader import open_pdf

    return open_pdf(source, options)


def picture(source: Source, options: Options, key: str) -> tuple[bytes, str]:
    """The key is `PAGE/NUMBER`, of a sheet's picture."""
    from inspector.formats.pdf.reader import open_pdf

    page, number = map(int, key.split("/"))
    return open_pdf(source, options).picture(page, number), ".png"
