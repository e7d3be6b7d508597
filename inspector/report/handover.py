"""The hand-over of a review: a report, a table of the files and a table of the findings."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from inspector.export.files import write_file
from inspector.export.tables import spreadsheet_csv
from inspector.model import ExtractedDocument
from inspector.model.attachments import place_label
from inspector.model.file_names import portable_name
from inspector.model.summary import Summary
from inspector.pipeline import Extraction
from inspector.report.files import WarningEvidence, warning_evidence
from inspector.report.templating import render_page
from inspector.review.counts import ReviewCounts
from inspector.review.files import FileGroup, ListedFinding, ReviewedFile
from inspector.review.remedies import plain_remedy

# A crop is about 50 kB, and a browser still opens a page of 50 MB. The files share the total between them.
_CROPS_IN_ALL, _FEWEST_CROPS = 1000, 5
_LONGEST_NAME = 60  # Characters, so that a folder's name fits in 255 bytes.
_TONES = {
    FileGroup.ERROR: "error",
    FileGroup.FLAGGED: "warning",
    FileGroup.SCANNED: "info",
    FileGroup.UNREAD: "info",
    FileGroup.EMPTY: "info",
    FileGroup.DISMISSED: None,
    FileGroup.OK: None,
}


class ReviewRecord(NamedTuple):
    name: str  # Of the folder or the file that was reviewed.
    summary: Summary
    files: Sequence[ReviewedFile]
    evidence: Mapping[str, Mapping[str, WarningEvidence]]  # By a file's content, and then by finding id.


def evidence_by_id(document: ExtractedDocument, extraction: Extraction, files: int) -> dict[str, WarningEvidence]:
    """The evidence in one of `files` files."""
    found = warning_evidence(document, extraction, max(_CROPS_IN_ALL // files, _FEWEST_CROPS))
    return {one.warning.id: one for one in found}


def _severity(listed: ListedFinding) -> str:
    """A file that has not been read is an error to the commands. Here it must not look as grave as a leak."""
    unread = listed.group in (FileGroup.SCANNED, FileGroup.UNREAD, FileGroup.EMPTY)
    return listed.group.value.lower() if unread else listed.finding.severity


def _file_rows(files: Sequence[ReviewedFile]) -> Iterator[dict[str, object]]:
    for file in files:
        counts, worst = file.counts, file.worst
        yield {
            "File": file.path,
            "Status": file.group.value,
            "Worst warning": worst and worst.warning_caption,
            "Warnings": counts.warnings,
            "Open": counts.open,
            "Confirmed": counts.confirmed,
            "For information": counts.notes,
            "Dismissed": counts.dismissed,
            "Format": file.kind,
            "Pages": file.pages,
            "Characters": file.characters,
            "Duplicate of": file.original if file.same_bytes else None,
            "Same text as": None if file.same_bytes else file.original,
            "SHA-256": file.sha256,
        }


def _finding_rows(files: Sequence[ReviewedFile]) -> Iterator[Sequence[object]]:
    yield "File", "Where", "Severity", "Finding", "Message", "Remedy", "Decision", "Note", "Code", "Reference", "Id"
    for file, one in ((each, listed) for each in files for listed in each.findings):
        finding = one.finding
        yield (
            file.path,
            place_label(finding.reference, file.attachment_names),
            _severity(one),
            one.caption,
            one.message,
            plain_remedy(one.remedy),
            one.state or ("open" if one.is_open else ""),
            one.decision and one.decision.note,
            finding.code,
            finding.reference,
            finding.id,
        )


def new_folder(parent: Path, name: str) -> Path:
    """A folder that did not exist before, so that nothing is overwritten."""
    name = portable_name(name[-_LONGEST_NAME:].replace("/", "_"))
    for number in itertools.count(1):
        with contextlib.suppress(FileExistsError):
            (folder := parent / (f"{name} {number}" if number > 1 else name)).mkdir()
            break
    return folder


def write_handover(parent: Path, record: ReviewRecord) -> Path:
    """Write a new folder in `parent`, with the most harmful files first, and return it."""
    files = sorted(record.files, key=lambda file: file.harm, reverse=True)
    counts = ReviewCounts.total(file.counts for file in files)
    report = render_page(
        "review.html", record=record, files=files, counts=counts, tones=_TONES, place=place_label, plain=plain_remedy
    )
    rows = list(_file_rows(files))
    folder = new_folder(parent, f"{record.name} review")
    write_file(folder / "report.html", report)
    write_file(folder / "files.csv", spreadsheet_csv([*rows[:1], *(row.values() for row in rows)]))
    write_file(folder / "findings.csv", spreadsheet_csv(_finding_rows(files)))
    return folder
