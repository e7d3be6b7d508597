"""The strings that a file keeps about its pages' words: its title, bookmarks, tags and links."""

from __future__ import annotations

import contextlib
import functools
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document import metadata
from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.document.outline import read_outline
from inspector.formats.pdf.objects import catalog_entry, elements, is_new, text_at
from inspector.model import Box
from inspector.model.reasons.pages import Leftover
from inspector.page.evidence import PageDescription

_TAG_TEXTS = "ActualText", "Alt", "T", "E"  # PDF 32000-1, 14.7.2


def _tag_texts(document: pymupdf.Document) -> Iterator[tuple[int, str]]:
    """The texts in the structure tree, each with the object number of its page, or 0 if it names none."""
    waiting, seen = [(catalog_entry(document, "StructTreeRoot"), 0)], set[int]()
    while waiting:
        element, page = waiting.pop()
        if mupdf.pdf_is_dict(element) and is_new(element, seen):
            page = mupdf.pdf_to_num(mupdf.pdf_dict_gets(element, "Pg")) or page
            yield from ((page, text) for key in _TAG_TEXTS if (text := text_at(element, key)))
            waiting += [(kid, page) for kid in elements(mupdf.pdf_dict_gets(element, "K"))]


class PdfDescriptions:
    """The outline and the tags are read once, when the first page asks."""

    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document

    @functools.cached_property
    def _by_page(self) -> dict[int, list[PageDescription]]:
        """By the page's object number. Those under 0 may be about any page."""
        document, found = self._document, defaultdict(list)
        about = metadata.properties(document)
        found[0] = [
            PageDescription(Leftover.TITLE, text) for text in (about.title, dict(about.extra).get("subject")) if text
        ]
        with contextlib.suppress(*PARSER_ERRORS):
            for bookmark in read_outline(document):
                found[document.page_xref(bookmark.page - 1)].append(PageDescription(Leftover.BOOKMARK, bookmark.title))
            for page, text in _tag_texts(document):
                found[page].append(PageDescription(Leftover.TAG, text))
        return found

    def of(self, page: pymupdf.Page) -> list[PageDescription]:
        found = [*self._by_page[page.xref], *self._by_page[0]]
        with contextlib.suppress(*PARSER_ERRORS):
            link = page.first_link
            while link:
                if link.is_external:
                    found.append(PageDescription(Leftover.LINK, unquote(link.uri), Box(*link.rect)))
                link = link.next
        return found
