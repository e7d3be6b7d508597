"""The per-file task, the same on this machine and on a cluster."""

from __future__ import annotations

import contextlib
import hashlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from inspector.corpus.paths import from_stored
from inspector.corpus.scanning.records import ScannedFile, failed_record, make_record
from inspector.corpus.scanning.walk import FileEntry
from inspector.corpus.settings import ScanPlan
from inspector.formats import REGISTRY
from inspector.intake import Probe, scratch_folder
from inspector.intake.file_types import detect
from inspector.model import (
    DocumentExtractionError,
    DocumentReadError,
    ExtractionCancelledError,
    UnsupportedDocumentFormatError,
)
from inspector.model.options import MEGABYTE
from inspector.pipeline import Extraction
from inspector.workers import InPlacePool, Lane, Lanes, WorkerKilledError, Workers
from inspector.workers.calls import own_errors

T = TypeVar("T")


class FileTask(NamedTuple):
    file: FileEntry
    sha256: str | None = None  # If the file still has this hash, its row stands.


# A file's new record, or the file itself if only its time has changed.
FileResult = ScannedFile | FileEntry


def read_files(batch: Sequence[FileTask], plan: ScanPlan, lanes: Lanes) -> list[FileResult]:
    """Read files under the limits, and return a result for each.

    A file with pages goes page by page, as everywhere, so that one that hangs costs only itself. Other files are read
    and exported wholly inside one child, many in a row, which leaves this process almost nothing to do for them.
    """
    results: list[FileResult] = []
    whole = []
    with Lane(lanes) as pool:
        for work in batch:
            if work.file.refusal:
                results.append(failed_record(work.file, UnsupportedDocumentFormatError(work.file.refusal), plan))
            elif _is_paged(_location(work.file, plan)):
                results.append(_read(work, plan, pool))
            else:
                whole.append(work)
        return results + (_read_in_child(whole, plan, pool) if whole else [])


def with_scratch(folder: str, function: Callable[..., Iterator[T]], *arguments: Any) -> Iterator[T]:
    """For a child: keep temporary files in a folder that the parent removes, even if it has to kill this process."""
    tempfile.tempdir = folder
    try:
        yield from function(*arguments)
    finally:
        tempfile.tempdir = None


def _location(file: FileEntry, plan: ScanPlan) -> Path:
    return plan.folder / from_stored(file.path)


def _is_paged(location: Path) -> bool:
    try:
        probe = Probe(location, location.suffix.lower())
        # Listing an archive is parsing, which is a child's work; no format with pages is one.
        return not probe.container and REGISTRY[detect(probe, list(REGISTRY)).kind].paged
    except (OSError, DocumentExtractionError):
        return False


def _read_in_child(batch: Sequence[FileTask], plan: ScanPlan, pool: Workers) -> list[FileResult]:
    results: list[FileResult] = []
    with scratch_folder() as scratch:
        request = with_scratch, scratch, _read_in_place, batch, plan
        task = pool.submit(*request, limit="max_file_seconds", limits=plan.options.limits, on_item=results.append)
        try:
            task.result()
        except ExtractionCancelledError:
            raise
        except DocumentExtractionError as error:
            if len(batch) == 1:
                return [_failure(batch[0].file, error, plan)]
            # The files shared one limit, so none is to blame until it has had the limit to itself.
            done = results.copy()
            return done + [_read_in_child([work], plan, pool)[0] for work in batch[len(done) :]]
    return results


def _read_in_place(batch: Sequence[FileTask], plan: ScanPlan) -> Iterator[FileResult]:
    pool = InPlacePool()
    for work in batch:
        yield _read(work, plan, pool)


def _read(work: FileTask, plan: ScanPlan, pool: Workers) -> FileResult:
    """Whatever fails on the way, also outside the parser, becomes this file's error."""
    if work.sha256 and work.sha256 == _hash(work.file, plan):
        return work.file
    try:
        with own_errors():
            return _extract(work.file, plan, pool)
    except ExtractionCancelledError:
        raise
    except DocumentExtractionError as error:
        return _failure(work.file, error, plan)


def _extract(file: FileEntry, plan: ScanPlan, pool: Workers) -> ScannedFile:
    with Extraction(_location(file, plan), plan.options, pool) as extraction:
        document = extraction.result()
    settled = not extraction.disturbed
    if document.error and not document.metadata.sha256:
        # It never became a snapshot. Its permissions, or the room for a copy, may be other next time.
        settled = document.error.code != DocumentReadError.code
        document = replace(document, metadata=replace(document.metadata, sha256=_hash(file, plan)))
    return make_record(file, document, plan, settled)


def _failure(file: FileEntry, error: DocumentExtractionError, plan: ScanPlan) -> ScannedFile:
    return failed_record(file, error, plan, _hash(file, plan), settled=not isinstance(error, WorkerKilledError))


def _hash(file: FileEntry, plan: ScanPlan) -> str | None:
    """None if the file cannot be opened, or is larger than any that would be read."""
    limits = plan.options.limits
    if file.size <= max(limits.max_pdf_mb, limits.max_file_mb) * MEGABYTE:
        with contextlib.suppress(OSError), _location(file, plan).open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    return None
