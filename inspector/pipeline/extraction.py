"""The extraction of one file with its attachments."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Self

from inspector.formats import REGISTRY
from inspector.intake import Origin, Snapshot, Source, Upload, shown_path
from inspector.model import (
    DocumentExtractionError,
    ExtractedDocument,
    ExtractionCancelledError,
    Metadata,
    Options,
    Status,
)
from inspector.model.attachments import split_picture_key
from inspector.model.references import Route
from inspector.model.warning_ids import with_ids
from inspector.model.warnings import by_reference
from inspector.page.content import RepairPageRecord
from inspector.pipeline import tasks
from inspector.pipeline.events import Event, Finished, PageRead, Progress
from inspector.pipeline.family import Family, first_allowance
from inspector.pipeline.job import Deadline
from inspector.pipeline.plugin_checks import CHECKS, plugin_warnings
from inspector.pipeline.reading import FileReading, with_failure
from inspector.workers import Workers
from inspector.workers.calls import own_errors


class Extraction:
    """Reads one file in a pool's workers, and holds its snapshot until it is closed.

    One thread at a time iterates over `run` or `recognise`. Any thread may set `focus` or call `cancel`.
    """

    def __init__(self, location: Origin, options: Options, pool: Workers, deadline: Deadline | None = None) -> None:
        self.location = location if isinstance(location, Upload) else os.fspath(location)
        self.options, self.pool = options, pool
        self._owner = os.getpid()
        self.focus: int | None = None  # The page to read next.
        self._cancelled = threading.Event()
        self.deadline = deadline  # Unless another file's is given, it starts with `run`. Later work shares it.
        self._snapshot: Snapshot | None = None
        self._family: Family | None = None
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
        return bool(self._family and any(reading.job.disturbed for reading in self._family.readings))

    def run(self, preview: bool = True) -> Iterator[Event]:
        """Yield the events up to `Finished`, or raise a `DocumentExtractionError`.

        Without `preview` there are no provisional pages, and a file without pages yields no `Opened`. That saves the
        time to build and mask them.
        """
        self.deadline = self.deadline or Deadline(self.options.limits.timeout)
        self._snapshot = Snapshot(self.location, list(REGISTRY), self.options.limits, self._cancelled)
        start = partial(FileReading, self.pool, self._cancelled, self.deadline)
        root = start(self.source, self.options, first_allowance(self.source, self.options.limits))
        self._family = family = Family(root, start)
        yield from self._provisional(root.read(self._document.path, preview, lambda: self.focus))
        yield from family.read_attachments()
        yield from self._finish(family)

    def recognise(self, pages: Iterable[int], attachment: Route = ()) -> Iterator[Event]:
        """After `run`, recognise these pages too. Pages done before a cancel stay recognised."""
        self._cancelled.clear()
        return self._recognise(pages, attachment)

    def _recognise(self, pages: Iterable[int], attachment: Route) -> Iterator[Event]:
        assert self._family
        events = self._provisional(self.member(attachment).recognise(pages))
        yield from (event for event in events if not attachment or isinstance(event, Progress))
        yield from self._finish(self._family)

    def member(self, route: Route = ()) -> FileReading:
        """After `run`, the file or one of its attachments, whose `source` and `options` serve for further tasks."""
        assert self._family
        return self._family.member(route)

    def attachment_path(self, route: Route) -> Path | None:
        """After `run`, the private file with an attachment's bytes. It is None if they could not be unpacked."""
        assert self._family
        return self._family.path(route)

    def picture_holder(self, key: str) -> tuple[Source, Options, str]:
        """The arguments of `tasks.picture` for a block's `picture`, which may be in an attachment."""
        route, own_key = split_picture_key(key)
        member = self.member(route)
        return member.source, member.options, own_key

    def picture(self, key: str) -> tuple[bytes, str]:
        """A block's picture as a file's content, and that file's extension."""
        return self.pool.submit(tasks.picture, *self.picture_holder(key), limits=self.options.limits).result()

    def page_records(self) -> dict[int, RepairPageRecord]:
        """After `run`, what a repair needs of each page. A file without pages has none."""
        return paged.page_records() if (paged := self.member().paged) else {}

    def earlier_secrets(self, route: Route = ()) -> frozenset[str]:
        """After `run` on all pages, the text that only the earlier saves of the file or an attachment hold."""
        return paged.other_secrets() if (paged := self.member(route).paged) else frozenset()

    def result(self, on_event: Callable[[Event], None] | None = None) -> ExtractedDocument:
        """Run to the end. A file that cannot be read gives a document with the status `error`."""
        try:
            for event in self.run(preview=False):
                if on_event:
                    on_event(event)
        except ExtractionCancelledError:
            raise
        except DocumentExtractionError as error:
            return with_failure(self.member().document if self._family else self._document, error)
        assert isinstance(event, Finished)
        return event.document

    def cancel(self) -> None:
        """Kill the workers that are busy with this file; the iteration raises `ExtractionCancelledError`."""
        self._cancelled.set()
        for reading in self._family.readings if self._family else ():
            reading.job.abort()

    def close(self) -> None:
        """Free the pages and remove the snapshot. No iteration may go on after this."""
        if os.getpid() != self._owner:  # A forked child is exiting, and its parent still needs all of this.
            return
        self.cancel()
        if self._family:
            self._family.release()
        if self._snapshot:
            self._snapshot.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _provisional(self, events: Iterator[Event]) -> Iterator[Event]:
        """In a file with attachments, no page is final before their secrets are known."""
        attached = self.member().exchange.files
        return (event for event in events if not (attached and isinstance(event, PageRead) and event.final))

    def _finish(self, family: Family) -> Iterator[Event]:
        with own_errors():
            document = family.document()
            if CHECKS:
                found = tuple(one.about_document() for one in plugin_warnings(self.member().job, document))
                document = replace(document, warnings=document.warnings + found)
        document = replace(document, warnings=with_ids(document.warnings, document.blocks))
        if document.pages and not self.options.layout:
            document = replace(document, metadata=replace(document.metadata, character_count=None))
        if document.attachments:
            yield from _final_pages(document)
        yield Finished(document)


def _final_pages(document: ExtractedDocument) -> Iterator[PageRead]:
    warnings = by_reference(document.warnings)
    for page, part in zip(document.pages, document.all_parts, strict=False):
        yield PageRead(page, part, tuple(warnings[part.reference]), final=True)
