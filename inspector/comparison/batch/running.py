"""Reading and comparing many files at a time. Each file's work stays in one worker."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from inspector.comparison.batch.file_comparison import FileComparison
from inspector.comparison.batch.partners import FilePair
from inspector.comparison.differences import compare
from inspector.comparison.engines import engine_text, engines_for
from inspector.comparison.other_text import is_version, read_other
from inspector.comparison.results import OtherText
from inspector.comparison.versions import compare_versions
from inspector.intake import Origin, Upload, file_sha256, shown_path
from inspector.model import (
    DocumentExtractionError,
    DocumentReadError,
    ExtractedDocument,
    ExtractionCancelledError,
    Options,
)
from inspector.pipeline import Event, Extraction
from inspector.workers import Lane, Lanes


class ComparisonRequest(NamedTuple):
    options: Options
    with_files: bool  # Otherwise an engine reads each document.
    engine: str | None = None  # By default the usual one for the format.
    encoding: str | None = None  # Of the other files.
    as_version: bool | None = None  # Whether the other files are versions. By default their formats tell.


class NoEngineError(Exception):
    """The only file to compare has a format that the engine does not read."""

    def __init__(self, usable_engines: list[str]) -> None:
        self.usable_engines = usable_engines


def _compared(document: ExtractedDocument, other: OtherText | ExtractedDocument) -> FileComparison:
    if isinstance(other, OtherText):
        return FileComparison.of(document, compare(document, other), None)
    return FileComparison.of(document, compare_versions(document, other), other)


def _sha256(document: Origin) -> str | None:
    """The digest of a file that is not read. A baseline knows it by that after a rename."""
    if not isinstance(document, Upload) and (path := Path(document)).is_file():
        with contextlib.suppress(OSError):
            return file_sha256(path)
    return None


class _Batch:
    def __init__(
        self, request: ComparisonRequest, lanes: Lanes, on_event: Callable[[Event], None], single_file: bool
    ) -> None:
        self._request, self._lanes, self._on_event, self._single_file = request, lanes, on_event, single_file
        self._open: set[Extraction] = set()
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()
        for extraction in list(self._open):
            extraction.cancel()

    @contextlib.contextmanager
    def _extraction(self, origin: Origin, options: Options, lane: Lane) -> Iterator[Extraction]:
        with Extraction(origin, options, lane) as extraction:
            self._open.add(extraction)
            try:
                if self._cancelled.is_set():
                    raise ExtractionCancelledError
                yield extraction
            finally:
                self._open.discard(extraction)

    def _partner(self, path: Origin, lane: Lane) -> OtherText | ExtractedDocument:
        request, options = self._request, self._request.options
        if not (is_version(path) if request.as_version is None else request.as_version):
            return read_other(path, options.limits, request.encoding)
        with self._extraction(path, replace(options, encoding=request.encoding), lane) as extraction:
            version = extraction.result(self._on_event)
        if version.error:
            raise DocumentReadError(f"{version.path}: {version.error.message}", version.error.remedy)
        return version

    def _by_engine(self, extraction: Extraction, document: ExtractedDocument) -> OtherText | None:
        wanted, usable_engines = self._request.engine, engines_for(document)
        if engine := next((name for name in usable_engines if wanted in (None, name)), None):
            return engine_text(extraction, document, engine, None, self._on_event, self._cancelled)
        if self._single_file:
            raise NoEngineError(usable_engines)
        return None

    def _compare(self, pair: FilePair, lane: Lane) -> FileComparison | None:
        options = self._request.options
        other = self._partner(pair.partner, lane) if pair.partner else None
        with self._extraction(pair.document, options, lane) as extraction:
            document = extraction.result(self._on_event)
            if document.error:
                return FileComparison(document.path, document.metadata.sha256, error=document.error)
            if not (other := other or self._by_engine(extraction, document)):
                return None
        if self._single_file:  # No other file waits, so the comparison runs here, without a worker's limits.
            return _compared(document, other)
        task = lane.submit(_compared, document, other, limit="max_file_seconds", limits=options.limits)
        return task.result()

    def compare(self, pair: FilePair) -> FileComparison | None:
        if self._request.with_files and not pair.partner:
            return FileComparison(shown_path(pair.document), _sha256(pair.document))
        try:
            with Lane(self._lanes) as lane:
                return self._compare(pair, lane)
        except ExtractionCancelledError:
            raise
        except DocumentExtractionError as error:
            return FileComparison(shown_path(pair.document), error=error.failure)


def compare_each(
    pairs: Sequence[FilePair],
    request: ComparisonRequest,
    jobs: int | None,
    on_event: Callable[[Event], None],
    single_file: bool,
) -> Generator[FileComparison | None, None, None]:
    """Yield each file's result when it is ready, or None if no engine reads it."""
    lanes = Lanes(jobs, request.options.limits)
    batch, threads = _Batch(request, lanes, on_event, single_file), ThreadPoolExecutor(lanes.count, "comparison")
    with threads, lanes:
        try:
            for future in as_completed([threads.submit(batch.compare, pair) for pair in pairs]):
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            batch.cancel()
