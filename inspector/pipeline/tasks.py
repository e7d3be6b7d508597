"""What the pipeline asks of workers. Each function here runs in a child process."""

from __future__ import annotations

import importlib
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from inspector import checks
from inspector.checks.invisible_characters import decode_invisible
from inspector.checks.masking import redacted_passages, without_redacted_extras, without_redacted_text
from inspector.formats import REGISTRY
from inspector.formats.protocols import (
    AttachedFile,
    AttachmentSource,
    Bitmap,
    FlowExtractor,
    Item,
    PagedExtractor,
    PageReader,
    PictureSource,
    Secret,
)
from inspector.formats.registry import Format
from inspector.intake import Source
from inspector.model import Block, Box, DocumentWarning, Layer, Options, Properties
from inspector.model.blocks import block_id
from inspector.model.cleaning import clean, clean_block
from inspector.ocr.threads import ocr_threads
from inspector.page.content import EarlierText, FontAnswer, FontQuestion, Overview, PageContent, PriorResults
from inspector.pipeline.unpacking import Allowance, UnpackedFile, Unpacker

# The first batch fills a screen at once; later ones are small enough to unpack without stalling a window.
_FIRST_BATCH, _BATCH = 200, 2000
_FIRST_DELAY = 0.02  # In seconds. A file whose blocks all come within this time needs no provisional result.


class FlowBatch(NamedTuple):
    items: list[Item | UnpackedFile]
    last: bool


def warm_up() -> None:
    """Load the PDF parser ahead of need."""
    importlib.import_module("inspector.formats.pdf.reader")


def _prepare(block: Block, name: str, page: int | None, options: Options) -> tuple[Block, list[DocumentWarning]]:
    if Layer.REDACTED not in options.include:
        block = without_redacted_extras(block) if options.keep_redacted else without_redacted_text(block)
    block, warnings = decode_invisible(block)
    block = clean_block(block, fold=options.fold, join_hyphens=options.join_hyphens)
    return block._replace(page=page, id=name), [replace(warning, block=name) for warning in warnings]


def _clean_properties(properties: Properties) -> Properties:
    names = "title", "author", "producer", "language", "created", "modified"
    values: dict[str, Any] = {name: clean(getattr(properties, name) or "").strip() or None for name in names}
    return replace(properties, **values, extra=tuple((clean(key), clean(value)) for key, value in properties.extra))


def _flow_format(source: Source, options: Options) -> Format:
    """An encrypted Office file was given its kind by its name, which may be wrong."""
    if source.kind not in ("docx", "xlsx", "pptx"):
        return REGISTRY[source.kind]
    from inspector.formats.ooxml.encryption import encrypted_kind

    return REGISTRY[encrypted_kind(source.path, options.password) or source.kind]


def read_flow(source: Source, options: Options, allowance: Allowance) -> Iterator[FlowBatch]:
    """Read a file without pages, in batches."""
    extractor: FlowExtractor = _flow_format(source, options).extractor
    blocks: list[Block] = []
    batch: list[Item | UnpackedFile] = []
    unpacker = Unpacker(source, options, allowance)
    cells = 0  # Each counts as an item of the batch.
    first_due = math.inf
    for item in extractor.read(source, options):
        if isinstance(item, Block):
            block, warnings = _prepare(item, block_id(len(blocks) + 1), None, options)
            block = block._replace(continues=blocks[-1].id) if block.continues else block
            cells += len(block.cells)
            first_due = first_due if blocks else time.monotonic() + _FIRST_DELAY
            blocks.append(block)
            batch += [block, *warnings, *map(Secret, redacted_passages([item]))]
        elif isinstance(item, AttachedFile):
            batch += unpacker.unpack(item)
        elif isinstance(item, DocumentWarning) and blocks and not (item.reference or item.block):
            batch.append(replace(item, block=blocks[-1].id))
        else:
            batch.append(_clean_properties(item) if isinstance(item, Properties) else item)
        size = len(batch) + cells
        if size >= _BATCH or (size >= _FIRST_BATCH and time.monotonic() > first_due):
            yield FlowBatch(batch, last=False)
            batch, cells, first_due = [], 0, math.inf
    yield FlowBatch([*batch, *checks.check_blocks(blocks)], last=True)


def open_pages(source: Source, options: Options) -> PageReader:
    extractor: PagedExtractor = REGISTRY[source.kind].extractor
    return extractor.open_pages(source, options)


def overview(source: Source, options: Options) -> Overview:
    found = open_pages(source, options).overview()
    return replace(found, properties=_clean_properties(found.properties))


def read_page(source: Source, options: Options, number: int, prior: PriorResults, ocr: bool) -> PageContent:
    content = open_pages(source, options).read_page(number, prior, ocr)
    blocks, warnings = [], list(content.warnings)
    for index, raw in enumerate(content.blocks, 1):
        block, found = _prepare(raw, f"p{number}b{index}", number, options)
        blocks.append(block)
        warnings += found
    return replace(
        content,
        blocks=tuple(blocks),
        warnings=(*warnings, *checks.check_blocks(blocks)),
        secrets=content.secrets | redacted_passages(content.blocks),
    )


def recognise_page(
    source: Source, options: Options, number: int, prior: PriorResults, languages: tuple[str, ...], cores: int
) -> PageContent:
    with ocr_threads(cores, options.limits):
        return read_page(source, replace(options, languages=languages), number, prior, ocr=True)


def attachments(source: Source, options: Options, pages: Sequence[int], allowance: Allowance) -> Iterator[UnpackedFile]:
    extractor: AttachmentSource = REGISTRY[source.kind].extractor
    unpacker = Unpacker(source, options, allowance)
    for file in extractor.attachments(source, options, pages):
        yield from unpacker.unpack(file)


def pages_to_search(source: Source, options: Options, numbers: Sequence[int]) -> list[int]:
    return open_pages(source, options).pages_to_search(numbers)


def secrets(source: Source, options: Options, number: int) -> frozenset[str]:
    return open_pages(source, options).secrets(number)


def earlier_text(source: Source, options: Options) -> EarlierText:
    return open_pages(source, options).earlier_text()


def answer(source: Source, options: Options, question: FontQuestion) -> FontAnswer | None:
    return open_pages(source, options).answer(question)


def render(source: Source, options: Options, number: int, width: int, area: Box | None = None) -> Bitmap:
    return open_pages(source, options).render(number, width, area)


def render_unmasked(source: Source, options: Options, number: int, width: int, area: Box | None = None) -> Bitmap:
    """For the window alone, while the user has a redaction revealed."""
    return open_pages(source, options).render(number, width, area, masked=False)


def words(source: Source, options: Options, number: int) -> list[tuple[Box, str]]:
    return open_pages(source, options).words(number)


def picture(source: Source, options: Options, key: str) -> tuple[bytes, str]:
    extractor: PictureSource = _flow_format(source, options).extractor
    return extractor.picture(source, options, key)
