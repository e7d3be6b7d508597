"""Reading a document."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from typing import Unpack

from inspector.api.arguments import Input, Settings, make_options, origin_of
from inspector.intake import Origin
from inspector.model import (
    DocumentLimitError,
    DocumentReadError,
    EmptyDocumentError,
    ExtractedDocument,
    Ocr,
    Options,
    Status,
)
from inspector.model.block_texts import part_with_texts, with_texts
from inspector.pipeline import Event, Extraction, Finished, Opened, PageRead
from inspector.workers import InPlacePool
from inspector.workers.sharing import shared_pool


@contextlib.contextmanager
def open_extraction(origin: Origin, options: Options, settings: Settings) -> Iterator[Extraction]:
    in_place = settings.get("isolate") is False
    workers = InPlacePool() if in_place else shared_pool(settings.get("jobs"), options.limits)
    with workers as pool, Extraction(origin, options, pool) as extraction:
        yield extraction


def finished_document(events: Iterable[Event]) -> ExtractedDocument:
    """Raises the document's error, if it has one."""
    (document,) = [event.document for event in events if isinstance(event, Finished)]
    if failure := document.error:
        kind = DocumentLimitError if failure.code == DocumentLimitError.code else DocumentReadError
        error = kind(failure.message, failure.remedy)
        error.limit = failure.limit
        raise error
    return document


def _read(origin: Origin, options: Options, settings: Settings) -> ExtractedDocument:
    with open_extraction(origin, options, settings) as extraction:
        return with_texts(finished_document(extraction.run(preview=False)))


def _events(origin: Origin, options: Options, settings: Settings) -> Generator[Event, None, None]:
    with open_extraction(origin, options, settings) as extraction:
        for event in extraction.run():
            if isinstance(event, Opened | Finished):
                event = replace(event, document=with_texts(event.document))
            elif isinstance(event, PageRead):
                event = replace(event, part=part_with_texts(event.part, options.include))
            yield event


def stream(path: Input, *, name: str | None = None, **settings: Unpack[Settings]) -> Generator[Event, None, None]:
    """Yield a file's pages as they are read, and last the finished document. Closing the iterator cancels."""
    return _events(origin_of(path, name), make_options(settings), settings)


def extract(path: Input, *, name: str | None = None, **settings: Unpack[Settings]) -> ExtractedDocument:
    """Extract a file's text, with its verdicts and warnings.

    In place of a path it takes an address, or bytes or a binary file with their `name`. Raises a
    `DocumentExtractionError`; for a file without text, an `EmptyDocumentError` that carries the document.
    """
    document = _read(origin_of(path, name), make_options(settings), settings)
    if document.status is Status.EMPTY:
        raise EmptyDocumentError(document)
    return document


def check(path: Input, *, name: str | None = None, **settings: Unpack[Settings]) -> ExtractedDocument:
    """Find a file's verdicts and warnings, without layout analysis or OCR. A file without text is returned too."""
    return _read(origin_of(path, name), replace(make_options(settings, layout=False), ocr=Ocr.NEVER), settings)
