"""PDF. `reading` turns a page into plain evidence, and `verdicts` and `layout` are functions of that evidence."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.formats.protocols import Overview, PageContent, PageReader, Question
from inspector.intake import Source
from inspector.model import Font, Options
from inspector.page.verdicts import fonts as judging


def open_pages(source: Source, options: Options) -> PageReader:
    from inspector.formats.pdf.reader import open_pdf

    return open_pdf(source, options)


def questions(pages: Sequence[PageContent]) -> Sequence[Question]:
    return judging.questions(pages)


def fonts(pages: Sequence[PageContent]) -> Sequence[Font]:
    return judging.fonts(pages)


def picture(source: Source, options: Options, key: str) -> tuple[bytes, str]:
    """The key is `PAGE/NUMBER`, of a sheet's picture."""
    from inspector.formats.pdf.reader import open_pdf

    page, number = map(int, key.split("/"))
    return open_pdf(source, options).picture(page, number), ".png"


def finish(pages: Sequence[PageContent], overview: Overview) -> Sequence[PageContent]:
    from inspector.page.layout.document.last_pass import finish

    return finish(pages, overview)
