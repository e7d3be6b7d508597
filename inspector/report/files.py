"""The report of a check on one or many files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import DocumentWarning, ExtractedDocument, Layer, Run, Severity
from inspector.model.attachments import member_documents
from inspector.model.metadata_rows import format_and_size, metadata_rows
from inspector.model.references import route_label
from inspector.model.summary import Summary, outstanding, summarise_attachment
from inspector.pipeline import Extraction
from inspector.report.evidence import Crop, crops, passage, revealed
from inspector.report.strip import LEGEND, StripCell, strip
from inspector.report.templating import render_page
from inspector.review.counts import ReviewCounts
from inspector.review.documents import Decisions, count_warnings, reviewed_summary, without_dismissed

# A crop is up to 200 kB, and a report should fit in an email. The files of a report share the total between them.
_CROPS_IN_ALL, _MOST_CROPS, _FEWEST_CROPS = 120, 30, 2


class WarningEvidence(NamedTuple):
    warning: DocumentWarning
    crop: Crop | None
    revealed: Sequence[Run]  # Hidden text, to be written over the crop.
    passage: Sequence[tuple[Layer | None, str]]
    file_name: str | None  # Of the attachment that it is in.


class AttachmentRow(NamedTuple):
    label: str
    name: str
    about: str  # Its format and its size.
    summary: Summary


class FileReport(NamedTuple):
    """All that the report shows of a file, so that its text need not be kept."""

    name: str
    path: str
    summary: Summary
    strip: Sequence[StripCell]
    metadata: Sequence[tuple[str, str]]
    attachments: Sequence[AttachmentRow]
    findings: Sequence[WarningEvidence]
    counts: ReviewCounts  # Without the findings that OCR has mended.
    decisions: Decisions


def _attachment_rows(document: ExtractedDocument) -> Iterator[AttachmentRow]:
    for route, member in member_documents(document).items():
        if route:
            about = format_and_size(member.metadata)
            yield AttachmentRow(route_label(route), member.path, about, summarise_attachment(member))


def warning_evidence(document: ExtractedDocument, extraction: Extraction, most_crops: int) -> list[WarningEvidence]:
    """One for each warning. The extraction must be open, as this waits for its workers."""
    pictures = crops(document, extraction, most_crops) if document.warnings else {}
    named = {warning.block for warning in document.warnings if warning.block}
    neighbours = (pair for part in document.all_parts for pair in zip(part.blocks, (None, *part.blocks), strict=False))
    passages = {
        block.id: passage(block, previous) for block, previous in neighbours if block.id in named and block.page is None
    }
    names = {one.reference.attachments: one.name for one in document.attachments}
    return [
        WarningEvidence(
            warning,
            pictures.get(index),
            revealed(document, warning) if index in pictures else (),
            passages.get(warning.block or "", ()),
            names.get(warning.reference.attachments),
        )
        for index, warning in enumerate(document.warnings)
    ]


def file_report(
    document: ExtractedDocument, extraction: Extraction, files: int = 1, decisions: Decisions | None = None
) -> FileReport:
    """The report on one of `files` files."""
    findings = warning_evidence(document, extraction, min(max(_CROPS_IN_ALL // files, _FEWEST_CROPS), _MOST_CROPS))
    decisions = decisions or {}
    counts = count_warnings(outstanding(document.warnings), decisions)
    remaining = without_dismissed(document, decisions)
    return FileReport(
        name=document.metadata.original_name or document.path,
        path=document.path,
        summary=reviewed_summary(remaining, counts),
        strip=strip(remaining, document.warnings),
        metadata=metadata_rows(document),
        attachments=list(_attachment_rows(document)),
        findings=findings,
        counts=counts,
        decisions=decisions,
    )


def check_page(files: Sequence[FileReport]) -> str:
    flagged = [file.summary.severity for file in files if file.summary.severity in (Severity.WARNING, Severity.ERROR)]
    worst = Severity.ERROR if Severity.ERROR in flagged else Severity.WARNING
    return render_page("check.html", files=files, flagged=len(flagged), worst=worst, legend=LEGEND)
