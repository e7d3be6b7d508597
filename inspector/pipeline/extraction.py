"""The extraction of one file."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Self

from inspector import checks
from inspector.formats import REGISTRY
from inspector.intake import Origin, Snapshot, Source, Upload, shown_path
from inspector.model import (
    DocumentExtractionError,
    ExtractedDocument,
    ExtractionCancelledError,
    Failure,
    Metadata,
    Options,
    Status,
    UnsupportedDocumentFormatError,
)
from inspector.model.warning_ids import with_ids
from inspector.page.content import PageRecord
from inspector.pipeline.events import Event, Finished
from inspector.pipeline.flow import read_flow
from inspector.pipeline.job import Job
from inspector.pipeline.paged import PagedReading
from inspector.workers import Workers
from inspector.workers.calls import own_errors


class Extraction:
    """Reads one file in a pool's workers, and holds its snapshot until it is closed.

    One thread at a time iterates over `run` or `recognise`. Any thread may set `focus` or call `cancel`.
    """

    def __init__(self, location: Origin, options: Options, pool: Workers) -> None:
        self.location = location if isinstance(location, Upload) else os.fspath(location)
        self.options, self.pool = options, pool
        self._owner = os.getpid()
        self.focus: int | None = None  # The page to read next.
        self._cancelled = threading.Event()
        self._snapshot: Snapshot | None = None
        self._job: Job | None = None
        self._paged: PagedReading | None = None
        path = shown_path(location)
        metadata = Metadata(original_name=PurePath(path).name)
        self._document = ExtractedDocument(path, Status.EMPTY, metadata, include=options.include)

    @property
    def source(self) -> Source:
        """The snapshot, for further tasks on the same file. It is there from the first event on."""
        assert self._snapshot
        return self._snapshot.source

    @property
    def disturbed(self) -> bool:
        """Whether a worker was lost through no fault of the file, so that another try may do better."""
        return bool(self._job and self._job.disturbed)

    def run(self, preview: bool = True) -> Iterator[Event]:
        """Yield the events up to `Finished`, or raise a `DocumentExtractionError`.

        Without `preview`, a file without pages yields no `Opened`, which saves the time to build and mask its start.
        """
        return self._complete(self._read(preview))

    def _read(self, preview: bool) -> Generator[Event, None, ExtractedDocument]:
        self._snapshot = Snapshot(self.location, list(REGISTRY), self.options.limits, self._cancelled)
        source, kind = self.source, REGISTRY[self.source.kind]
        metadata = Metadata(
            original_name=source.name,
            kind=kind.kind,
            format_name=kind.name,
            media_type=kind.media_type,
            size_bytes=source.size,
            sha256=source.sha256,
        )
        warnings = tuple(warning.about_document() for warning in source.warnings)
        self._document = replace(self._document, metadata=metadata, warnings=warnings)
        join_hyphens = self.options.join_hyphens and kind.kind == "text"
        options = replace(self.options, join_hyphens=join_hyphens)
        self._job = Job(source, options, self.pool, self._cancelled)
        if kind.paged:
            self._paged = paged = PagedReading(self._job, self._document, lambda: self.focus)
            return (yield from paged.read())
        return (yield from read_flow(self._job, self._document, preview))

    def recognise(self, pages: Iterable[int]) -> Iterator[Event]:
        """After `run`, recognise these pages too. Pages done before a cancel stay recognised."""
        assert self._paged
        self._cancelled.clear()
        return self._complete(self._paged.recognise(pages))

    def page_records(self) -> dict[int, PageRecord]:
        """After `run`, what a repair needs of each page. A file without pages has none."""
        return self._paged.page_records() if self._paged else {}

    def earlier_secrets(self) -> frozenset[str]:
        """After `run` on all pages, the text that only the file's earlier saves hold."""
        return self._paged.other_secrets() if self._paged else frozenset()

    def result(self, on_event: Callable[[Event], None] | None = None) -> ExtractedDocument:
        """Run to the end. A file that cannot be read gives a document with the status `error`."""
        try:
            for event in self.run(preview=False):
                if on_event:
                    on_event(event)
        except ExtractionCancelledError:
            raise
        except DocumentExtractionError as error:
            document = replace(self._document, status=Status.ERROR, warnings=())
            if isinstance(error, UnsupportedDocumentFormatError) and document.metadata.kind == "text":
                unknown = replace(document.metadata, kind=None, format_name=None, media_type=None)
                document = replace(document, metadata=unknown)  # Text is only the kind of last resort.
            return replace(document, error=Failure(error.code, error.message, error.remedy, error.limit))
        assert isinstance(event, Finished)
        return event.document

    def cancel(self) -> None:
        """Kill the workers that are busy with this file; the iteration raises `ExtractionCancelledError`."""
        self._cancelled.set()
        if self._job:
            self._job.abort()

    def close(self) -> None:
        """Free the pages and remove the snapshot. No iteration may go on after this."""
        if os.getpid() != self._owner:  # A forked child is exiting, and its parent still needs all of this.
            return
        self.cancel()
        if self._paged:
            self._paged.release()
            self._paged = None  # It refers back to this object.
        if self._snapshot:
            self._snapshot.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _complete(self, reading: Generator[Event, None, ExtractedDocument]) -> Iterator[Event]:
        with own_errors():  # The last pass and the checks of the whole run in this process.
            document = yield from reading
            found = tuple(warning.about_document() for warning in checks.check_document(document))
        document = replace(document, warnings=with_ids(document.warnings + found, document.blocks))
        if document.pages and not self.options.layout:
            document = replace(document, metadata=replace(document.metadata, character_count=None))
        yield Finished(document)
