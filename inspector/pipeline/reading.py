"""The reading of one file, without its attachments."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace

from inspector import checks
from inspector.formats import REGISTRY
from inspector.intake import Source
from inspector.model import (
    DocumentExtractionError,
    ExtractedDocument,
    Metadata,
    Options,
    Status,
    UnsupportedDocumentFormatError,
)
from inspector.pipeline.events import Event
from inspector.pipeline.flow import read_flow
from inspector.pipeline.job import Deadline, Job
from inspector.pipeline.paged import PagedReading
from inspector.pipeline.unpacking import Allowance, FamilyExchange
from inspector.workers import Workers
from inspector.workers.calls import own_errors


def with_failure(document: ExtractedDocument, error: DocumentExtractionError) -> ExtractedDocument:
    """What is left of a document whose reading ended in this error."""
    about = document.metadata
    if isinstance(error, UnsupportedDocumentFormatError) and about.kind == "text":
        about = replace(about, kind=None, format_name=None, media_type=None)  # Text is only the kind of last resort.
    return replace(document, status=Status.ERROR, metadata=about, warnings=(), error=error.failure)


class FileReading:
    """Its `document` is masked for the file's own secrets, but not yet for those of the rest of its family."""

    def __init__(
        self,
        pool: Workers,
        cancelled: threading.Event,
        deadline: Deadline,
        source: Source,
        options: Options,
        allowance: Allowance,
    ) -> None:
        self.source, self.options, self.exchange = source, options, FamilyExchange(allowance)
        kind = REGISTRY[source.kind]
        join_hyphens = options.join_hyphens and kind.kind == "text"
        self.job = Job(source, replace(options, join_hyphens=join_hyphens), pool, cancelled, deadline)
        self.paged: PagedReading | None = None
        metadata = Metadata(
            original_name=source.name,
            kind=kind.kind,
            format_name=kind.name,
            media_type=kind.media_type,
            size_bytes=source.size,
            sha256=source.sha256,
        )
        warnings = tuple(warning.about_document() for warning in source.warnings)
        self.document = ExtractedDocument("", Status.EMPTY, metadata, warnings=warnings, include=options.include)

    def read(self, path: str, preview: bool, focus: Callable[[], int | None]) -> Generator[Event, None, None]:
        self.document = replace(self.document, path=path)
        if REGISTRY[self.source.kind].paged:
            self.paged = PagedReading(self.job, self.document, focus, self.exchange, preview)
            yield from self._complete(self.paged.read())
        else:
            yield from self._complete(read_flow(self.job, self.document, preview, self.exchange))

    def recognise(self, pages: Iterable[int]) -> Generator[Event, None, None]:
        if self.paged:
            yield from self._complete(self.paged.recognise(pages))

    def release(self) -> None:
        if self.paged:
            self.paged.release()
            self.paged = None  # Through `focus`, it refers back to the extraction.

    def _complete(self, reading: Generator[Event, None, ExtractedDocument]) -> Generator[Event, None, None]:
        with own_errors():  # The last pass and the checks of the whole run in this process.
            document = yield from reading
            found = tuple(warning.about_document() for warning in checks.check_document(document))
        self.document = replace(document, warnings=document.warnings + found)
