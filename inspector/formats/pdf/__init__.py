"""PDF. This package opens, reads and renders the file with PyMuPDF, and `inspector.page` judges and lays out pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.formats.protocols import AttachedFile, PageReader
from inspector.intake import Source
from inspector.model import Options


def open_pages(source: Source, options: Options) -> PageReader:
    from inspector.formats.pdf.reader import open_pdf

    return open_pdf(source, options)


def attachments(source: Source, options: Options, pages: Sequence[int]) -> Iterator[AttachedFile]:
    from inspector.formats.pdf.reader import open_pdf

    return open_pdf(source, options).attached_files(pages)


def picture(source: Source, options: Options, key: str) -> tuple[bytes, str]:
    """The key is `PAGE/NUMBER`: the page's number, and the picture's place among that page's images.

    A picture that is stored in tiles has their count as a third number.
    """
    from inspector.formats.pdf.reader import open_pdf

    return open_pdf(source, options).picture(*map(int, key.split("/"))), ".png"
