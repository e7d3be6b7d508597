"""The page strip: a cell for each page, or for each few pages of a long document."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import DocumentWarning, ExtractedDocument, Page, Reference, page_reference
from inspector.model.page_status import PageStatus, page_status
from inspector.model.summary import outstanding
from inspector.model.warnings import worst

_MOST_CELLS = 120  # Five rows of a printed page.
# The style sheet's class for each status. A page with nothing but a remark is fine, as far as the reader need know.
_CSS_CLASSES = {status: status.name.lower() for status in PageStatus} | {PageStatus.INFO: "good"}
LEGEND = {
    "unread": "Not read",
    "blank": "Blank",
    "good": "Fine",
    "recognised": "Read by OCR",
    "warning": "Has a warning",
    "error": "Has an error",
}


class StripCell(NamedTuple):
    label: str
    css_class: str  # That of its worst page.
    warning_index: int | None  # Of the warning that it links to, among the document's.


def strip(document: ExtractedDocument) -> list[StripCell]:
    indexes = {id(warning): index for index, warning in enumerate(document.warnings)}
    by_part: defaultdict[Reference, list[DocumentWarning]] = defaultdict(list)
    for warning in outstanding(document.warnings):
        by_part[warning.reference].append(warning)

    def status(page: Page) -> PageStatus:
        return page_status(page, by_part[page_reference(page.number)])

    def cell(pages: Sequence[Page]) -> StripCell:
        label = "–".join(dict.fromkeys([str(pages[0].number), str(pages[-1].number)]))
        page = max(pages, key=status)
        linked = worst(by_part[page_reference(page.number)]) if status(page) >= PageStatus.WARNING else None
        return StripCell(label, _CSS_CLASSES[status(page)], indexes[id(linked)] if linked else None)

    size = math.ceil(len(document.pages) / _MOST_CELLS) or 1
    return [cell(document.pages[start : start + size]) for start in range(0, len(document.pages), size)]
