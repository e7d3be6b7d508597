"""A scanned folder under review: each file's findings with the decisions, and how much is left."""

from __future__ import annotations

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.quality import DUPLICATES
from inspector.corpus.summary import CatalogueOverview, summarise
from inspector.model import Code, DocumentWarning, Reference, Severity, Status
from inspector.model.phrases import count, need_a_look
from inspector.model.reasons.pages import NOT_FOR_OCR
from inspector.model.summary import Summary
from inspector.review.counts import ReviewCounts
from inspector.review.documents import Decisions
from inspector.review.files import FileGroup, Harm, ListedFinding, ReviewedFile, listed_status, listed_warnings
from inspector.review.findings import ReviewState, finding_of, status_findings

_CODES = {code.value: code for code in Code}
_REASONS = {reason.value: reason for reason in NOT_FOR_OCR}  # No other reason changes what is listed.


class FileSummary(NamedTuple):
    """A file with the properties that depend on all its findings, worked out once so that sorting is quick."""

    file: ReviewedFile
    worst: ListedFinding | None
    group: FileGroup
    harm: Harm
    counts: ReviewCounts
    codes: frozenset[str]  # Of the findings that are not dismissed.
    open_in_document: bool  # Whether an open finding has a place in the document, unlike a bad status.
    recognised: int  # How many pages and pictures OCR has read.

    @staticmethod
    def of(file: ReviewedFile) -> FileSummary:
        return FileSummary(
            file,
            file.worst,
            file.group,
            file.harm,
            file.counts,
            frozenset(one.finding.code for one in file.findings if one.state is not ReviewState.DISMISSED),
            any(one.is_open and one.finding.code in _CODES for one in file.findings),
            sum(one.finding.code == Code.TEXT_RECOGNISED for one in file.findings),
        )


@dataclass(frozen=True, slots=True)
class FolderReview:
    file_summaries: Mapping[int, FileSummary] = field(
        default_factory=dict
    )  # By row, of the files with findings or copies.
    rows: Mapping[str, int] = field(default_factory=dict)  # Those rows, by path.
    groups: Mapping[FileGroup, int] = field(default_factory=dict)  # The files in each.
    codes: Mapping[Code, int] = field(default_factory=dict)  # The files with each warning.
    duplicates: frozenset[int] = frozenset()  # The rows of the copies and of their originals.
    counts: ReviewCounts = field(default_factory=ReviewCounts)
    open_files: int = 0

    @property
    def progress(self) -> str:
        """How much is left."""
        counts, dismissed = self.counts, f", {self.counts.dismissed:,} dismissed" if self.counts.dismissed else ""
        if counts.open:
            left = f"{counts.open:,} of {count(counts.warnings, 'warning')} left to decide"
            return f"{left} in {count(self.open_files, 'file')}{dismissed}."
        return f"All is decided: {counts.confirmed:,} confirmed{dismissed}." if counts.confirmed or dismissed else ""


def _warnings(catalogue: Catalogue) -> dict[str, list[DocumentWarning]]:
    found = defaultdict(list)
    for row in catalogue.execute("SELECT * FROM warnings ORDER BY path, number"):
        found[row["path"]].append(
            DocumentWarning(
                _CODES.get(row["code"], Code.CUSTOM_CHECK),  # A newer version may know more codes.
                Severity(row["severity"]),
                Reference(row["reference"]),
                row["message"],
                row["remedy"],
                reason=_REASONS.get(row["reason"]),
                id=row["id"] or "",
            )
        )
    return found


def catalogued_file(row: sqlite3.Row) -> ReviewedFile:
    """The file in a row of `documents`, without its findings."""
    return ReviewedFile(row["path"], row["sha256"], row["kind"], row["n_pages"], row["n_chars"], findings=())


def reviewed_files(
    catalogue: Catalogue, decisions: Mapping[str, Decisions], *, clean: bool
) -> Iterator[tuple[int, ReviewedFile]]:
    """Each file with its row's number. Without `clean`, only those that have a finding or a duplicate."""
    warnings, originals = _warnings(catalogue), {row["path"]: row for row in catalogue.execute(DUPLICATES)}
    notable = "? OR status != 'ok' OR n_warnings OR path IN (SELECT value FROM json_each(?))"
    copies = json.dumps([*originals, *(one["original"] for one in originals.values())])
    for row in catalogue.execute(f"SELECT rowid, * FROM documents WHERE {notable} ORDER BY path", [clean, copies]):
        own, decided, code = warnings.get(row["path"], []), decisions.get(row["sha256"], {}), row["error_code"]
        findings = listed_warnings(own, decided)
        for one in status_findings(Status(row["status"]), code, map(finding_of, own)):
            findings.append(listed_status(one, code, (row["error"] or "").removeprefix(f"{code}: "), decided))
        file = catalogued_file(row)._replace(findings=findings)
        if copy := originals.get(row["path"]):
            file = file._replace(original=copy["original"], same_bytes=copy["same"] == "bytes")
        yield row["rowid"], file


def folder_review(catalogue: Catalogue, decisions: Mapping[str, Decisions]) -> FolderReview:
    file_summaries = {row: FileSummary.of(file) for row, file in reviewed_files(catalogue, decisions, clean=False)}
    groups = Counter(one.group for one in file_summaries.values())
    groups[FileGroup.OK] += catalogue.value("SELECT count(*) FROM documents") - len(file_summaries)
    codes = Counter(code for one in file_summaries.values() for code in one.codes)
    originals = {one.file.original for one in file_summaries.values()}
    return FolderReview(
        file_summaries,
        {one.file.path: row for row, one in file_summaries.items()},
        {group: groups[group] for group in FileGroup},
        {code: codes[code] for code in Code if codes[code]},
        frozenset(row for row, one in file_summaries.items() if one.file.original or one.file.path in originals),
        ReviewCounts.total(one.counts for one in file_summaries.values()),
        sum(bool(one.counts.open) for one in file_summaries.values()),
    )


def summarise_review(folder: CatalogueOverview, review: FolderReview) -> Summary:
    """The scan's summary without what is dismissed, and with the worst harm first."""
    files, groups, scanned = folder.totals.files, review.groups, summarise(folder)
    bad = files - groups.get(FileGroup.OK, 0) - groups.get(FileGroup.DISMISSED, 0)
    if not folder.complete or not (bad or review.counts.dismissed):
        return scanned
    detail = f"{review.progress} {scanned.detail}" if folder.notices else review.progress
    if not bad:
        return Summary(Severity.WARNING if folder.notices else None, "No faults left in any file", detail)
    if review.open_files:
        headline = need_a_look(review.open_files, files)
    else:
        headline = f"{bad:,} of {count(files, 'file')} {'has' if bad == 1 else 'have'} confirmed faults"
    if leaking := review.codes.get(Code.FAILED_REDACTION):
        headline = f"{count(leaking, 'file has', 'files have')} a failed redaction; {headline}"
    return Summary(Severity.ERROR if groups[FileGroup.ERROR] else Severity.WARNING, headline, detail)
