"""How a page or a section has fared, as the page strip of the window and of the report show it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from inspector.model.document import Page, Verdict
from inspector.model.warnings import Code, DocumentWarning, Severity, is_recovered, worst


class PageStatus(IntEnum):
    """A cell that stands for several pages shows the highest of their statuses."""

    BLANK = 0
    GOOD = 1
    UNREAD = 2
    INFO = 3
    RECOGNISED = 4  # Its text comes from OCR, ours or the file's own.
    WARNING = 5
    ERROR = 6

    @property
    def severity(self) -> Severity | None:
        return _SEVERITIES.get(self)


_SEVERITIES = {
    PageStatus.INFO: Severity.INFO,
    PageStatus.RECOGNISED: Severity.INFO,
    PageStatus.WARNING: Severity.WARNING,
    PageStatus.ERROR: Severity.ERROR,
}


def page_status(page: Page | None, warnings: Sequence[DocumentWarning]) -> PageStatus:
    """The status of a part with these outstanding warnings. `page` is None in a file without pages."""
    recognised = any(one.code is Code.TEXT_RECOGNISED for one in warnings)
    unread = page and page.verdict and (page.verdict.untrusted or page.verdict is Verdict.UNREADABLE)
    if unread and not recognised and not is_recovered(warnings):
        return PageStatus.ERROR
    gravest = worst(warnings)
    if gravest and gravest.severity is not Severity.INFO:
        return PageStatus.ERROR if gravest.severity is Severity.ERROR else PageStatus.WARNING
    if gravest:
        has_ocr_layer = any(one.code is Code.OCR_LAYER for one in warnings)
        return PageStatus.RECOGNISED if recognised or has_ocr_layer else PageStatus.INFO
    if page and page.verdict is None:
        return PageStatus.UNREAD
    return PageStatus.BLANK if page and page.verdict is Verdict.BLANK else PageStatus.GOOD
