"""What a worker makes of one file: its rows and its outputs, ready to be stored."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple

from inspector.corpus.paths import storable
from inspector.corpus.scanning.walk import FileEntry
from inspector.corpus.search import StoredPassage, passages
from inspector.corpus.settings import ScanPlan
from inspector.export import EXPORTS
from inspector.export.files import file_bytes
from inspector.model import DocumentExtractionError, ExtractedDocument, Failure, Metadata, Reference, Status
from inspector.model.attachments import pages_and_slides, pages_by_reference
from inspector.model.references import Route
from inspector.model.summary import untrusted_family_pages
from inspector.model.warnings import worst


class StoredDocument(NamedTuple):
    """A row of `documents`. docs/scan.md describes the columns."""

    path: str
    status: str
    error: str | None
    error_code: str | None
    category: str | None
    updated_at: str | None
    size_bytes: int
    sha256: str | None
    text_sha256: str | None
    kind: str | None
    title: str | None
    language: str | None
    n_chars: int
    n_pages: int | None
    n_pages_to_recognise: int
    n_pages_recognised: int
    n_warnings: int
    severity: str | None
    worst_warning: str | None
    stamp: str | None
    recipe: str


class StoredWarning(NamedTuple):
    """A row of `warnings`."""

    path: str
    number: int
    code: str
    severity: str
    reference: Reference
    message: str
    remedy: str
    id: str
    reason: str


class StoredAttachment(NamedTuple):
    """A row of `attachments`."""

    path: str
    number: int
    reference: Reference
    name: str
    status: str
    error: str | None
    error_code: str | None
    kind: str | None
    size_bytes: int | None
    sha256: str | None
    n_pages: int | None
    pages_to_recognise: str | None


class StoredPage(NamedTuple):
    """A row of `pages`."""

    path: str
    number: int
    verdict: str
    needs_ocr: bool


class OutputFile(NamedTuple):
    format: str
    content: bytes
    sha256: str


@dataclass(frozen=True, slots=True)
class ScannedFile:
    document: StoredDocument
    warnings: list[StoredWarning]
    pages: list[StoredPage]
    attachments: list[StoredAttachment]
    passages: list[StoredPassage]
    outputs: list[OutputFile]

    @property
    def path(self) -> str:
        return self.document.path


def iso_time(seconds: float | None) -> str | None:
    try:
        return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
    except (OverflowError, OSError, ValueError):
        return None


def _outputs(document: ExtractedDocument, plan: ScanPlan) -> Iterator[OutputFile]:
    for name in plan.formats:
        if not document.error or name == "json":
            content = file_bytes(EXPORTS[name].write(document, plan.export))
            yield OutputFile(name, content, hashlib.sha256(content).hexdigest())


def _error_text(error: Failure | None) -> str | None:
    return storable(f"{error.code}: {error.message}") if error else None


def _attachments(
    path: str, document: ExtractedDocument, unread: Mapping[Route, list[int]]
) -> Iterator[StoredAttachment]:
    for number, one in enumerate(document.attachments, 1):
        yield StoredAttachment(
            path=path,
            number=number,
            reference=one.reference,
            name=storable(one.name),
            status=one.status.value,
            error=_error_text(one.error),
            error_code=one.error.code if one.error else None,
            kind=one.metadata.kind,
            size_bytes=one.metadata.size_bytes,
            sha256=one.metadata.sha256,
            n_pages=one.metadata.page_count,
            pages_to_recognise=",".join(map(str, unread[one.reference.attachments])) or None,
        )


def make_record(file: FileEntry, document: ExtractedDocument, plan: ScanPlan, retry: bool = False) -> ScannedFile:
    """With `retry`, the next scan reads the file again, because its error may be only temporary."""
    document = replace(document, path=file.path)
    metadata, error, worst_warning = document.metadata, document.error, worst(document.warnings)
    outputs = list(_outputs(document, plan))
    unread: dict[Route, list[int]] = defaultdict(list)
    for reference, page in untrusted_family_pages(document).items():
        if page.verdict and page.verdict.untrusted:
            unread[reference.attachments].append(page.number)
    category, nested, _ = file.path.partition("/")
    row = StoredDocument(
        path=file.path,
        status=document.status.value,
        error=_error_text(error),
        error_code=error.code if error else None,
        category=category if nested else None,
        updated_at=iso_time(file.modified),
        size_bytes=file.size,
        sha256=metadata.sha256,
        text_sha256=outputs[0].sha256 if document.status is Status.OK else None,
        kind=metadata.kind,
        title=metadata.title and storable(metadata.title),
        language=metadata.language and storable(metadata.language),
        n_chars=len(document.text),
        n_pages=pages_and_slides(document),
        n_pages_to_recognise=sum(map(len, unread.values())),
        n_pages_recognised=sum(page.recognised for page in pages_by_reference(document).values()),
        n_warnings=len(document.warnings),
        severity=document.severity and document.severity.value,
        worst_warning=worst_warning.code.value if worst_warning else None,
        stamp=None if retry else file.stamp,
        recipe=plan.recipe,
    )
    warnings = [
        StoredWarning(
            path=file.path,
            number=number,
            code=one.code.value,
            severity=one.severity.value,
            reference=one.reference,
            message=storable(one.message),
            remedy=storable(one.remedy),
            id=one.id,
            reason=str(one.reason or one.code),
        )
        for number, one in enumerate(document.warnings, 1)
    ]
    own = set(unread[()])
    pages = [StoredPage(file.path, page.number, str(page.verdict), page.number in own) for page in document.pages]
    return ScannedFile(
        row, warnings, pages, list(_attachments(file.path, document, unread)), list(passages(document)), outputs
    )


def failed_record(
    file: FileEntry, error: DocumentExtractionError, plan: ScanPlan, sha256: str | None = None, retry: bool = False
) -> ScannedFile:
    metadata = Metadata(original_name=file.path.rpartition("/")[2], size_bytes=file.size, sha256=sha256)
    return make_record(file, ExtractedDocument(file.path, Status.ERROR, metadata, error=error.failure), plan, retry)
