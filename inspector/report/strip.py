"""The page strip: a cell for each page, sheet or slide, or for each few of them in a long document."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import DocumentWarning, ExtractedDocument, PartKind, Reference, page_reference
from inspector.model.page_status import PageStatus, page_status
from inspector.model.summary import outstanding
from inspector.model.warnings import by_named_page, by_reference, worst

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
    warning_index: int | None  # Of the warning that it links to, among those listed.


def strip(document: ExtractedDocument, listed: Sequence[DocumentWarning]) -> list[StripCell]:
    """`listed` has the warnings that the report lists: the document's, and those that were dismissed from it."""
    indexes = {id(warning): index for index, warning in enumerate(listed)}
    by_part = by_reference(outstanding(document.warnings))
    for named, naming in by_named_page(document.warnings).items():
        by_part[named] += naming

    pages = {page_reference(page.number): page for page in document.pages}
    own = (part.reference for part in document.all_parts if not part.reference.attachments)
    places = list(pages) or [one for one in own if one.kind in (PartKind.SHEET, PartKind.SLIDE)]

    def status(place: Reference) -> PageStatus:
        return page_status(pages.get(place), by_part[place])

    def cell(group: Sequence[Reference]) -> StripCell:
        label = "–".join(dict.fromkeys([str(group[0].number), str(group[-1].number)]))
        place = max(group, key=status)
        linked = worst(by_part[place]) if status(place) >= PageStatus.WARNING else None
        return StripCell(label, _CSS_CLASSES[status(place)], indexes[id(linked)] if linked else None)

    size = math.ceil(len(places) / _MOST_CELLS) or 1
    return [cell(places[start : start + size]) for start in range(0, len(places), size)]
