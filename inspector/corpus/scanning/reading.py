"""Reading a batch of files. The same code runs on this machine and on a cluster's workers."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from inspector.corpus.paths import from_stored
from inspector.corpus.scanning.records import ScannedFile, failed_record, make_record
from inspector.corpus.scanning.walk import FileEntry
from inspector.corpus.settings import ScanPlan
from inspector.formats import REGISTRY
from inspector.intake import Probe, ScratchFolder, file_sha256
from inspector.intake.file_types import detect
from inspector.model import (
    DocumentExtractionError,
    DocumentReadError,
    ExtractionCancelledError,
    UnsupportedDocumentFormatError,
)
from inspector.model.errors import TemporaryFolderError
from inspector.model.options import MEGABYTE
from inspector.pipeline import Extraction
from inspector.workers import InPlacePool, Lane, Lanes, WorkerKilledError, Workers
from inspector.workers.calls import own_errors

P = ParamSpec("P")
T = TypeVar("T")

_MAIL_AND_ARCHIVES = "zip", "eml", "msg", "tnef", "mbox"


class FileTask(NamedTuple):
    file: FileEntry
    sha256: str | None = None  # If the file still has this hash, it is not read again.


# A file's new record, or the file itself if only its time has changed.
FileResult = ScannedFile | FileEntry


def read_files(batch: Sequence[FileTask], plan: ScanPlan, lanes: Lanes) -> list[FileResult]:
    """Read files under the limits, and return a result for each.

    Pages, and the attachments of mail and archives, are read one by one, so that one that hangs loses only itself.
    Other files are read and exported entirely inside one worker process, many in a row, which leaves this process
    almost nothing to do.
    """
    results: list[FileResult] = []
    whole = []
    with Lane(lanes) as pool:
        for task in batch:
            if task.file.refusal:
                results.append(failed_record(task.file, UnsupportedDocumentFormatError(task.file.refusal), plan))
            elif _is_read_in_pieces(_location(task.file, plan)):
                results.append(_read(task, plan, pool))
            else:
                whole.append(task)
        return results + (_read_in_child(whole, plan, pool) if whole else [])


def run_in_scratch_folder(
    folder: str, function: Callable[P, Iterator[T]], *arguments: P.args, **keywords: P.kwargs
) -> Iterator[T]:
    """Run a function in a worker with its temporary files in `folder`, which the parent removes even after a kill."""
    tempfile.tempdir = folder
    try:
        yield from function(*arguments, **keywords)
    finally:
        tempfile.tempdir = None


def _location(file: FileEntry, plan: ScanPlan) -> Path:
    return plan.folder / from_stored(file.path)


def _is_read_in_pieces(location: Path) -> bool:
    """Whether the file has pages or is made of attachments, each of which has a time limit of its own."""
    try:
        probe = Probe(location, location.suffix.lower())
        if probe.container:  # Only a worker may look inside it, so its name has to do.
            return any(probe.extension in REGISTRY[kind].extensions for kind in _MAIL_AND_ARCHIVES)
        kind = REGISTRY[detect(probe, list(REGISTRY)).kind]
        return kind.paged or kind.kind in _MAIL_AND_ARCHIVES
    except (OSError, DocumentExtractionError):
        return False


def _read_in_child(batch: Sequence[FileTask], plan: ScanPlan, pool: Workers) -> list[FileResult]:
    results: list[FileResult] = []
    with ScratchFolder() as scratch:
        request = run_in_scratch_folder, scratch, _read_in_place, batch, plan
        limits = plan.options.limits
        future = pool.submit(
            *request, limit=limits.or_timeout("max_file_seconds"), limits=limits, on_item=results.append
        )
        try:
            future.result()
        except ExtractionCancelledError:
            raise
        except DocumentExtractionError as error:
            if len(batch) == 1:
                return [_failure(batch[0].file, error, plan)]
            # The files shared one limit, so each remaining file is tried again with the whole limit to itself.
            done = results.copy()
            return done + [_read_in_child([task], plan, pool)[0] for task in batch[len(done) :]]
    return results


def _read_in_place(batch: Sequence[FileTask], plan: ScanPlan) -> Iterator[FileResult]:
    pool = InPlacePool()
    for task in batch:
        yield _read(task, plan, pool)


def _read(task: FileTask, plan: ScanPlan, pool: Workers) -> FileResult:
    """Any failure, even outside the parser, becomes this file's error."""
    if task.sha256 and task.sha256 == _hash(task.file, plan):
        return task.file
    try:
        with own_errors():
            return _extract(task.file, plan, pool)
    except ExtractionCancelledError:
        raise
    except DocumentExtractionError as error:
        return _failure(task.file, error, plan)


def _extract(file: FileEntry, plan: ScanPlan, pool: Workers) -> ScannedFile:
    with Extraction(_location(file, plan), plan.options, pool) as extraction:
        document = extraction.result()
    retry = extraction.disturbed
    if document.error and not document.metadata.sha256:
        # The file could not be copied for reading. Its permissions or the free disk space may be different next time.
        retry = document.error.code == DocumentReadError.code
        document = replace(document, metadata=replace(document.metadata, sha256=_hash(file, plan)))
    return make_record(file, document, plan, retry)


def _failure(file: FileEntry, error: DocumentExtractionError, plan: ScanPlan) -> ScannedFile:
    retry = isinstance(error, WorkerKilledError | TemporaryFolderError)
    return failed_record(file, error, plan, _hash(file, plan), retry)


def _hash(file: FileEntry, plan: ScanPlan) -> str | None:
    """None if the file cannot be opened, or is larger than any that would be read."""
    limits = plan.options.limits
    if file.size <= max(limits.max_pdf_mb, limits.max_file_mb) * MEGABYTE:
        with contextlib.suppress(OSError):
            return file_sha256(_location(file, plan))
    return None
