"""What can be decided on, and the decisions. Nothing here holds a document's text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from inspector.model import (
    DOCUMENT,
    Code,
    DocumentWarning,
    ExtractedDocument,
    Ocr,
    Options,
    PartKind,
    Reference,
    Severity,
    Status,
)
from inspector.model.warning_ids import IdSource, finding_ids

# The codes of the findings that come from a file's status, and not from a warning.
UNREADABLE_FILE, NO_TEXT = "unreadable-file", "no-text"
# These explain why a file has no text, so `no-text` is not added. A scan then has the same findings without OCR.
_MISSING_TEXT_CODES = {Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER, Code.GARBLED_TEXT}
_READING_CODES = {*Code, UNREADABLE_FILE, NO_TEXT}


class Finding(NamedTuple):
    """A warning, a difference in a comparison, or a file's bad status."""

    id: str
    code: str
    severity: Severity
    reference: Reference


class ReviewState(StrEnum):
    """A finding without a decision is open."""

    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


class Decision(NamedTuple):
    finding: Finding
    state: ReviewState
    note: str = ""


class CheckedFile(NamedTuple):
    """One file's findings in one run."""

    location: str  # A path, an address, or what `upload_location` gives.
    sha256: str | None
    findings: Sequence[Finding]
    # Whether this run would have found an earlier finding if it were still there. Only then is a missing one gone.
    covers: Callable[[Finding], bool]


def is_from_reading(finding: Finding) -> bool:
    """Whether a check or a scan reports such a finding, and not a comparison."""
    return finding.code in _READING_CODES


def status_findings(status: Status, error_code: str | None, warnings: Iterable[Finding]) -> list[Finding]:
    """A file that cannot be read or has no text counts as an error, so that has to be a finding too."""
    explained = any(one.code in _MISSING_TEXT_CODES and one.severity is Severity.ERROR for one in warnings)
    if status is Status.OK or (status is Status.EMPTY and explained):
        return []
    code = UNREADABLE_FILE if status is Status.ERROR else NO_TEXT
    (finding_id,) = finding_ids([IdSource(DOCUMENT, (code, error_code))])
    return [Finding(finding_id, code, Severity.ERROR, DOCUMENT)]


def finding_of(warning: DocumentWarning) -> Finding:
    return Finding(warning.id, warning.code.value, warning.severity, warning.reference)


def findings_of(document: ExtractedDocument) -> list[Finding]:
    """One for each warning, in their order, and last one for a bad status."""
    warnings = [finding_of(one) for one in document.warnings]
    return warnings + status_findings(document.status, document.error.code if document.error else None, warnings)


def coverage(findings: Iterable[Finding], pages: Sequence[range] | None, ocr: bool) -> Callable[[Finding], bool]:
    """Make `CheckedFile.covers` for a run that gave these findings, for these pages, with or without OCR."""
    gaps = [one for one in findings if one.code in (UNREADABLE_FILE, Code.UNREADABLE_PAGE, Code.UNREAD_CONTENT)]
    unreadable = any(one.code == UNREADABLE_FILE for one in gaps)
    unread_pages = {one.reference for one in gaps if one.code == Code.UNREADABLE_PAGE}
    unread_attachments = {one.reference.attachments for one in gaps if one.reference.kind is PartKind.DOCUMENT} - {()}

    def covers(earlier: Finding) -> bool:
        place, route = earlier.reference, earlier.reference.attachments
        if unreadable or not is_from_reading(earlier):
            return earlier.code == UNREADABLE_FILE
        if place in unread_pages or any(route[:depth] in unread_attachments for depth in range(1, len(route) + 1)):
            return False
        if pages and not route and place.kind is PartKind.PAGE and not any(place.number in one for one in pages):
            return False
        return ocr or earlier.code != Code.TEXT_RECOGNISED

    return covers


def checked_file(document: ExtractedDocument, location: str, options: Options) -> CheckedFile:
    findings = findings_of(document)
    return CheckedFile(
        location, document.metadata.sha256, findings, coverage(findings, options.pages, options.ocr is not Ocr.NEVER)
    )
