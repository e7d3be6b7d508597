"""Running a comparison. It is slow to import, so the Compare tab imports it on its task's thread."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from inspector.comparison import (
    ENGINES,
    OtherText,
    compare_versions,
    engine_text,
    engines_for,
    is_version,
)
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.pickling import in_pickle_batches
from inspector.gui.tabs.compared_text import ComparedText
from inspector.gui.tabs.paired_rows import compare_in_rows
from inspector.gui.tabs.redline import Redline
from inspector.gui.tabs.side_by_side import SideBySide
from inspector.model import DocumentLimitError, DocumentReadError, ExtractedDocument
from inspector.pipeline import Extraction, Progress

T = TypeVar("T")

_OCR, _OCR_OF_PAGE = "ocr", "ocr-page"


def engine_titles(document: ExtractedDocument) -> dict[str, str]:
    """The engines that can read this document, by their names."""
    titles = {}
    for name in engines_for(document):
        if name == _OCR:
            titles[_OCR_OF_PAGE] = "OCR of this page"
        titles[name] = ENGINES[name].title + (" of every page" if name == _OCR else "")
    return titles


def _read_version(
    path: str, beside: Extraction, report: Callable[[Progress], None], token: CancelToken
) -> ExtractedDocument:
    """Read another version with the open document's options and workers."""
    options = replace(beside.options, encoding=None)
    with Extraction(path, options, beside.pool) as extraction, ThreadPoolExecutor(1, "version") as thread:
        reading = thread.submit(extraction.result, lambda event: report(event) if isinstance(event, Progress) else None)
        version = token.wait_until_done(reading, extraction.cancel)
    if error := version.error:
        raise DocumentReadError(f"{Path(path).name}: {error.message}", error.remedy)
    return version


def run_comparison(
    document: ExtractedDocument,
    extraction: Extraction,
    source: str,
    page: int,
    report: Callable[[Progress], None],
    token: CancelToken,
) -> ComparedText:
    """`source` is an engine's name or a file's path, and `page` is the number of the selected page."""

    def in_worker(function: Callable[..., T], *arguments: object) -> T:
        """Aligning long texts holds the GIL for seconds at a time, and can only be stopped by killing it."""
        pool, limits = extraction.pool, extraction.options.limits
        try:
            return token.wait_for(pool.submit(function, *arguments, limit="max_file_seconds", limits=limits))
        except DocumentLimitError as error:  # Its own remedy names a command-line option.
            raise DocumentLimitError(error.message, "Use the command 'inspector compare' for these.") from error

    other: OtherText | Path
    if source == _OCR_OF_PAGE:
        other = engine_text(extraction, document, _OCR, [page], report, token)
    elif source in ENGINES:
        other = engine_text(extraction, document, source, None, report, token)
    elif is_version(source):
        version = in_pickle_batches(_read_version(source, extraction, report, token))
        return Redline(document, in_worker(compare_versions, in_pickle_batches(document), version), token)
    else:
        other = Path(source)
    return SideBySide(document, in_worker(compare_in_rows, in_pickle_batches(document), other), token)
