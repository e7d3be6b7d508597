"""Files under review: their findings with the decisions, and how much harm each file could do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from inspector.model import Code, DocumentWarning, ExtractedDocument, Severity, UnsupportedDocumentFormatError
from inspector.model.attachments import attachment_names, pages_and_slides
from inspector.model.references import Route
from inspector.model.summary import outstanding
from inspector.review.counts import ReviewCounts
from inspector.review.documents import Decisions
from inspector.review.findings import NO_TEXT, UNREADABLE_FILE, Decision, Finding, ReviewState, finding_of, findings_of

_ERROR_CAPTIONS = {"unsupported": "Unsupported format", "encrypted": "Needs a password", "limit": "Past a limit"}
# Within a group, what gives away words that were meant to be gone comes first. The most harmful is last here.
_LEAKS = Code.STRUCK_OUT, Code.TRACKED_CHANGES, Code.HIDDEN_TEXT, Code.EARLIER_VERSION, Code.FAILED_REDACTION
_LEAK_RANKS: dict[str, int] = {code: rank for rank, code in enumerate(_LEAKS, 1)}


class FileGroup(Enum):
    """Each file is in the group of its most harmful finding that is not dismissed. The most harmful group is first."""

    ERROR = "With errors"
    FLAGGED = "With warnings"
    SCANNED = "To recognise"
    UNREAD = "Not read"
    EMPTY = "Empty"
    DISMISSED = "Dismissed"  # All its warnings are. A file that was never read must not pass for a clean one.
    OK = "OK"


_GROUP_RANKS = {group: rank for rank, group in enumerate(reversed(FileGroup))}


class Harm(NamedTuple):
    """It sorts higher for what is worse."""

    group: int = -1
    within_group: int = 0


class ListedFinding(NamedTuple):
    """A finding with its words and its decision."""

    finding: Finding
    caption: str
    message: str
    remedy: str
    group: FileGroup
    harm: Harm
    decision: Decision | None

    @property
    def state(self) -> ReviewState | None:
        return self.decision.state if self.decision else None

    @property
    def warning_caption(self) -> str:
        """Empty for a note, which must not pass for a file's worst warning."""
        return "" if self.group is FileGroup.OK else self.caption

    @property
    def is_open(self) -> bool:
        """Whether it still needs a decision. A note needs none."""
        return not self.decision and self.finding.severity is not Severity.INFO


class ReviewedFile(NamedTuple):
    path: str
    sha256: str | None
    kind: str | None
    pages: int | None
    characters: int
    findings: Sequence[ListedFinding]
    original: str | None = None  # The first file by path that has the same bytes or the same complete text.
    same_bytes: bool = False  # As its original. With only the same text, either may hide what the other does not.
    attachment_names: Mapping[Route, str] = {}

    @property
    def resemblance(self) -> str:
        """The words that stand before its original's name."""
        return "Duplicate of" if self.same_bytes else "A different file with the same text as"

    @property
    def counts(self) -> ReviewCounts:
        return ReviewCounts.of((one.finding.severity, one.state) for one in self.findings)

    @property
    def worst(self) -> ListedFinding | None:
        """The first of the most harmful findings that are not dismissed."""
        remaining = (one for one in self.findings if one.state is not ReviewState.DISMISSED)
        return max(remaining, key=lambda one: one.harm, default=None)

    @property
    def group(self) -> FileGroup:
        if (worst := self.worst) and worst.group is not FileGroup.OK:
            return worst.group
        had_warnings = any(one.group is not FileGroup.OK for one in self.findings)
        return FileGroup.DISMISSED if had_warnings else FileGroup.OK

    @property
    def harm(self) -> Harm:
        if self.group is FileGroup.DISMISSED:
            return Harm(_GROUP_RANKS[FileGroup.DISMISSED])
        return worst.harm if (worst := self.worst) else Harm()


def _group(warning: DocumentWarning) -> FileGroup:
    if warning.severity is Severity.INFO:
        return FileGroup.OK
    if warning.code in (Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER):
        return FileGroup.SCANNED
    return FileGroup.ERROR if warning.severity is Severity.ERROR else FileGroup.FLAGGED


def listed_warnings(warnings: Sequence[DocumentWarning], decisions: Decisions) -> list[ListedFinding]:
    """The warnings that OCR has not mended."""
    listed = []
    for one in outstanding(warnings):
        group = _group(one)
        harm = Harm(_GROUP_RANKS[group], _LEAK_RANKS.get(one.code, 0))
        decision = decisions.get(one.id)
        listed.append(ListedFinding(finding_of(one), one.code.caption, one.message, one.remedy, group, harm, decision))
    return listed


def listed_status(finding: Finding, error_code: str | None, message: str, decisions: Decisions) -> ListedFinding:
    """One of `status_findings`. `message` is that of the file's error."""
    decision = decisions.get(finding.id)
    if finding.code == NO_TEXT:
        harm, remedy = Harm(_GROUP_RANKS[FileGroup.EMPTY]), Code.LITTLE_TEXT.remedy
        return ListedFinding(finding, "No text", "The file holds no words.", remedy, FileGroup.EMPTY, harm, decision)
    harm = Harm(_GROUP_RANKS[FileGroup.UNREAD], error_code != UnsupportedDocumentFormatError.code)
    caption = _ERROR_CAPTIONS.get(error_code or "", "Unreadable")
    return ListedFinding(finding, caption, message, Code.UNREAD_CONTENT.remedy, FileGroup.UNREAD, harm, decision)


def reviewed_file(document: ExtractedDocument, decisions: Decisions) -> ReviewedFile:
    about, error = document.metadata, document.error
    findings = listed_warnings(document.warnings, decisions)
    findings += [
        listed_status(one, error.code if error else None, error.message if error else "", decisions)
        for one in findings_of(document)
        if one.code in (NO_TEXT, UNREADABLE_FILE)
    ]
    file = ReviewedFile(
        about.original_name, about.sha256, about.kind, pages_and_slides(document), len(document.text), findings
    )
    return file._replace(attachment_names=attachment_names(document))
