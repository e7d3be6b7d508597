"""The extractors to compare with. They run in the workers of the extraction that has the file open."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from inspector.comparison.results import ComparisonEngine, OtherText
from inspector.intake import Source
from inspector.model import ExtractedDocument, Ocr, Options
from inspector.model.joining import join_blocks
from inspector.page.content import PriorResults
from inspector.pipeline import Extraction, Progress, tasks
from inspector.pipeline.job import Job
from inspector.plugins import Extensible
from inspector.workers.calls import own_errors

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def engines_for(document: ExtractedDocument) -> list[str]:
    """The names of the engines that read this kind of file, the usual one first."""
    return [name for name, engine in ENGINES.items() if document.metadata.kind in engine.kinds]


def _page_text(source: Source, options: Options, number: int, engine: str) -> str:
    if engine == "ocr":
        return join_blocks(
            tasks.read_page(source, replace(options, ocr=Ocr.ALWAYS), number, PriorResults(), True).blocks
        )
    from inspector.formats.pdf.reader import open_pdf

    return open_pdf(source, options).other_text(number, engine)


def _python_docx_text(source: Source, _: Options) -> str:
    """The `text` of paragraphs and cells, which is how python-docx's documentation reads a file."""
    import docx
    from docx.table import Table

    lines = []
    for item in docx.Document(str(source.path)).iter_inner_content():
        if isinstance(item, Table):
            lines += ["\t".join(cell.text for cell in row.cells) for row in item.rows]
        else:
            lines.append(item.text)
    return "\n".join(lines)


def _accept(_: EntryPoint, loaded: object) -> ComparisonEngine:
    if not isinstance(loaded, ComparisonEngine) or not callable(loaded.read):
        raise TypeError("an engine must be an inspector.ComparisonEngine with a function that reads the file")
    return loaded


_BUILT_IN = {
    "pypdf": ComparisonEngine("pypdf", ("pdf",)),
    "pymupdf": ComparisonEngine("PyMuPDF's raw text", ("pdf",)),
    "ocr": ComparisonEngine("OCR", ("pdf",)),
    "python-docx": ComparisonEngine("python-docx", ("docx",), _python_docx_text),
}
ENGINES = Extensible("engines", _BUILT_IN, _accept)


def _whole_text(source: Source, options: Options, engine: str) -> str:
    read = ENGINES[engine].read
    assert read
    with own_errors(f"The engine '{engine}'"):
        if not isinstance(text := read(source, options), str):
            raise TypeError(f"it must return a string, not {type(text).__name__}")
    return text


def engine_text(
    extraction: Extraction,
    document: ExtractedDocument,
    engine: str,
    pages: Iterable[int] | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    cancelled: threading.Event | None = None,
) -> OtherText:
    """Blocks until the engine is done. A page on which it fails has no text, and the others are still read."""
    job = Job(
        extraction.source, extraction.options, extraction.pool, cancelled or threading.Event(), extraction.deadline
    )
    title = ENGINES[engine].title
    if ENGINES[engine].read:
        ((_, whole),) = job.spread(iter([engine]), lambda name: job.submit(_whole_text, name, limit="max_file_seconds"))
        return OtherText(title, whole.result())
    numbers = [page.number for page in document.pages] if pages is None else sorted(pages)
    limit = "max_ocr_seconds" if engine == "ocr" else "max_page_seconds"
    texts: dict[int, str] = {}
    failure = None
    ended = job.spread(iter(numbers), lambda number: job.submit(_page_text, number, engine, limit=limit))
    for done, (number, task) in enumerate(ended, 1):
        if (error := task.exception()) is None:
            texts[number] = task.result()
        failure = failure or error
        if on_progress:
            on_progress(Progress(f"Reading with {title}", done, len(numbers)))
    if failure and job.timed_out:  # The pages that were not reached would pass for text that the engine lost.
        raise extraction.options.limits.exceeded("timeout")
    if failure and not texts:
        raise failure
    return OtherText(title, "\n\n".join(texts.get(number, "") for number in numbers), pages=frozenset(numbers))
