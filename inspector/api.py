"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypedDict, Unpack

from inspector.model import (
    DocumentLimitError,
    DocumentReadError,
    EmptyDocumentError,
    ExtractedDocument,
    Layer,
    Limits,
    Ocr,
    Options,
    Status,
)
from inspector.model.options import parse_pages
from inspector.pipeline import Event, Extraction, Finished
from inspector.repairs import Repair, RepairedCopy, copy_name
from inspector.workers import InPlacePool
from inspector.workers.sharing import shared_pool


class Settings(TypedDict, total=False):
    """The keyword arguments of the functions here. They mirror the command's options."""

    password: str | None
    pages: str | Iterable[int] | None
    ocr: str
    lang: str | Iterable[str]
    include: str | Iterable[str]
    fold: bool
    join_hyphens: bool
    encoding: str | None
    select: str | Iterable[str]
    render: bool
    attachments: bool
    limits: Limits
    jobs: int | None
    isolate: bool


def _many(value: str | Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def make_options(settings: Settings, layout: bool = True) -> Options:
    """Check the settings and give them their inner form."""
    given: dict[str, Any] = {name: value for name, value in settings.items() if name not in ("jobs", "isolate")}
    if (pages := given.pop("pages", None)) is not None:
        given["pages"] = parse_pages(pages if isinstance(pages, str) else ",".join(map(str, pages)))
    languages = " ".join(_many(given.pop("lang", ()))).replace("+", " ").replace(",", " ")
    if languages.strip():
        from inspector.ocr.languages import readable_languages

        try:
            readable_languages(tuple(languages.split()))
        except DocumentReadError as error:
            raise ValueError(f"{error.message} {error.remedy}") from error
    return Options(
        ocr=Ocr(given.pop("ocr", Ocr.AUTO)),
        languages=tuple(languages.split()),
        include=frozenset(map(Layer, _many(given.pop("include", ())))),
        select=_many(given.pop("select", ())),
        layout=layout,
        **given,
    )


def _events(path: str | os.PathLike[str], settings: Settings, layout: bool, preview: bool = False) -> Iterator[Event]:
    options = make_options(settings, layout)
    workers = shared_pool(settings.get("jobs"), options.limits) if settings.get("isolate", True) else InPlacePool()
    with workers as pool, Extraction(path, options, pool) as extraction:
        yield from extraction.run(preview)


def _document(events: Iterator[Event]) -> ExtractedDocument:
    (document,) = [event.document for event in events if isinstance(event, Finished)]
    if failure := document.error:
        kind = DocumentLimitError if failure.code == DocumentLimitError.code else DocumentReadError
        error = kind(failure.message, failure.remedy)
        error.limit = failure.limit
        raise error
    return document


def stream(path: str | os.PathLike[str], **settings: Unpack[Settings]) -> Iterator[Event]:
    """Yield a file's pages as they are read, and last the finished document. Closing the iterator cancels."""
    return _events(path, settings, layout=True, preview=True)


def extract(path: str | os.PathLike[str], **settings: Unpack[Settings]) -> ExtractedDocument:
    """Extract a file's text, with its verdicts and warnings.

    Raises a `DocumentExtractionError`; for a file without text, an `EmptyDocumentError` that carries the document.
    """
    document = _document(_events(path, settings, layout=True))
    if document.status is Status.EMPTY:
        raise EmptyDocumentError(document)
    return document


def check(path: str | os.PathLike[str], **settings: Unpack[Settings]) -> ExtractedDocument:
    """Find a file's verdicts and warnings, without layout analysis or OCR. A file without text is returned too."""
    return _document(_events(path, {**settings, "ocr": Ocr.NEVER}, layout=False))


def repair(
    path: str | os.PathLike[str],
    output: str | os.PathLike[str],
    keep: str | Iterable[str] = (),
    **settings: Unpack[Settings],
) -> RepairedCopy:
    """Write a proved copy with the file's findings mended, but for those whose code or id is in `keep`.

    `output` is a folder, or the copy's own path if it has an extension and is no folder. Raises a
    `DocumentExtractionError` if there is no copy.
    """
    options = make_options({**settings, "ocr": Ocr.NEVER})  # The repair recognises the pages that need it.
    workers = shared_pool(settings.get("jobs"), options.limits) if settings.get("isolate", True) else InPlacePool()
    with workers as pool, Extraction(path, options, pool) as extraction:
        document, target = _document(extraction.run(preview=False)), Path(output)
        if target.is_dir() or not target.suffix:
            target /= copy_name(document)
        return Repair(extraction, document, target, _many(keep)).result()
