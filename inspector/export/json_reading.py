"""A document from its JSON, as any version wrote it under schema 1."""

from __future__ import annotations

import functools
import importlib
import json
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

import msgspec
from msgspec.structs import asdict

from inspector.export import records
from inspector.formats import REGISTRY
from inspector.model import (
    Attachment,
    Block,
    Box,
    Cell,
    DocumentWarning,
    ExtractedDocument,
    Failure,
    Font,
    Layer,
    Metadata,
    Page,
    Part,
    PartKind,
    Reason,
    Reference,
    Run,
    Style,
    page_reference,
    reasons,
    warn,
)
from inspector.model.joining import block_text
from inspector.model.reasons.undeclared import undeclared_reason
from inspector.model.sheets import SheetAxes
from inspector.model.warning_ids import with_ids

T = TypeVar("T")

# Version 0.1.0 wrote a sentence as the reason, and had no codes.
_NO_CODE = "unspecified"


@functools.cache
def _declared_reasons() -> dict[str, Reason]:
    for module in pkgutil.iter_modules(reasons.__path__):
        importlib.import_module(f"{reasons.__name__}.{module.name}")
    return {reason.value: reason for group in Reason.__subclasses__() for reason in group}


@functools.lru_cache(maxsize=1024)
def _reason_and_detail(code: str | None, explanation: str | None) -> tuple[Reason | None, str | None]:
    if code is None:
        return None, None
    if explanation is None:
        return undeclared_reason(_NO_CODE, code), None
    if reason := _declared_reasons().get(code):
        detail = explanation.removeprefix(f"{reason.sentence.removesuffix('.')} (").removesuffix(").")
        for one in None, detail:
            if reasons.explain(reason, one) == explanation:
                return reason, one
    return undeclared_reason(code, explanation), None


def _copy(kind: Callable[..., T], record: msgspec.Struct, **changed: object) -> T:
    """An object with the record's fields of the same names, except those in `changed`."""
    return kind(**asdict(record) | changed)


def _box(edges: records.Edges | None) -> Box | None:
    return edges and Box(*edges)


def _run(record: records.RunRecord) -> Run:
    reason, detail = _reason_and_detail(record.reason, record.explanation)
    return Run(
        text=record.text,
        layer=record.layer,
        box=_box(record.box),
        source=record.source,
        style=_copy(Style, record.style) if record.style else None,
        confidence=record.confidence,
        reason=reason,
        left_out=record.left_out,
        link=record.link,
        original=None if record.raw == record.text else record.raw,
        detail=detail,
    )


def _cell(record: records.CellRecord, runs: int) -> Cell:
    if not 0 <= record.start <= record.stop <= runs or min(record.row, record.column) < 0:
        raise ValueError("a cell lies outside its table")
    return _copy(Cell, record, box=_box(record.box))


def _axes(record: records.AxesRecord, cells: Iterable[records.CellRecord]) -> SheetAxes:
    rows, columns = tuple(record.rows), tuple(record.columns)
    if any(cell.row + cell.row_span > len(rows) or cell.column + cell.column_span > len(columns) for cell in cells):
        raise ValueError("a cell lies outside its table")
    return SheetAxes(rows, columns, frozenset(record.hidden_rows), frozenset(record.hidden_columns))


def _blocks(part: records.PartRecord, include: frozenset[Layer]) -> Iterator[Block]:
    end = None
    for record in part.blocks:
        reason, detail = _reason_and_detail(record.reason, record.explanation)
        block = Block(
            kind=record.kind,
            runs=tuple(map(_run, record.runs)),
            level=record.level,
            box=_box(record.box),
            cells=tuple(_cell(cell, len(record.runs)) for cell in record.cells or ()),
            # Before 0.3.0, only the offsets told it.
            tight=record.tight or (end is not None and record.start == end + 1),
            marker=record.marker,
            title=record.title,
            inferred=record.inferred,
            reason=reason,
            opens_part=record.opens_part,
            detail=detail,
            continues=record.continues,
            axes=_axes(record.axes, record.cells or ()) if record.axes else None,
            page=part.page_number,
            id=record.id,
            include=include,
        )
        end = end if record.start is None else record.start + len(record.text)
        yield block if block_text(block, include) == record.text else block._replace(as_written=record.text)


def _reading_order(part: Part) -> tuple[tuple[int, ...], bool, int]:
    reference = part.reference
    return reference.attachments, reference.kind not in (PartKind.DOCUMENT, PartKind.SECTION), reference.number or 0


def _parts(record: records.DocumentRecord) -> tuple[Part, ...]:
    if record.parts is None:
        return ()
    members = [((), record.pages), *((Reference(one.reference).attachments, one.pages) for one in record.attachments)]
    pages = (page_reference(page.number).under(route) for route, own in members for page in own)
    parts = {reference: Part(reference, "", reference.number) for reference in pages}
    for part in [*record.parts, *(record.empty_parts or ())]:
        reference, blocks = Reference(part.reference), tuple(_blocks(part, frozenset(record.include)))
        parts[reference] = _copy(Part, part, reference=reference, blocks=blocks)
    return tuple(sorted(parts.values(), key=_reading_order))


def _warning(record: records.WarningRecord) -> DocumentWarning:
    reason = None
    if record.reason and record.reason != record.code:
        reason = _declared_reasons().get(record.reason) or undeclared_reason(record.reason, record.message)
    warning = warn(
        record.code,
        record.message,
        reason=reason,
        severity=record.severity,
        remedy=record.remedy,
        boxes=(Box(*edges) for edges in record.boxes),
        reference=Reference(record.reference),
        block=record.block,
    )
    return replace(warning, id=record.id)


def _metadata(record: records.MetadataRecord) -> Metadata:
    name = next((one.name for one in REGISTRY if one.kind == record.kind), None)
    return _copy(Metadata, record, extra=tuple(record.extra.items()), format_name=name)


def _failure(record: records.FailureRecord | None) -> Failure | None:
    return _copy(Failure, record) if record else None


def _attachment(record: records.AttachmentRecord) -> Attachment:
    reference, metadata, error = Reference(record.reference), _metadata(record.metadata), _failure(record.error)
    pages = tuple(_copy(Page, page) for page in record.pages)
    fonts = tuple(_copy(Font, font, pages=tuple(font.pages)) for font in record.fonts)
    return _copy(Attachment, record, reference=reference, metadata=metadata, error=error, pages=pages, fonts=fonts)


def _document(record: records.DocumentRecord) -> ExtractedDocument:
    blocks = (block for part in [*(record.parts or ()), *(record.empty_parts or ())] for block in part.blocks)
    document = ExtractedDocument(
        path=record.path,
        status=record.status,
        metadata=_metadata(record.metadata),
        text=record.text or "",
        all_parts=_parts(record),
        pages=tuple(_copy(Page, page) for page in record.pages),
        warnings=tuple(map(_warning, record.warnings)),
        error=_failure(record.error),
        fonts=tuple(_copy(Font, font, pages=tuple(font.pages)) for font in record.fonts),
        include=frozenset(record.include),
        markdown=record.markdown,
        attachments=tuple(map(_attachment, record.attachments)),
        saved_pictures=tuple((block.id, block.picture) for block in blocks if block.picture),
    )
    if all(warning.id for warning in document.warnings):
        return document
    return replace(document, warnings=with_ids(document.warnings, document.blocks))


def read_document(text: str | bytes) -> ExtractedDocument:
    """Raises a `ValueError` that says what is wrong with the text."""
    try:
        # Unlike msgspec's parser, this one takes the escapes that stand for a file name which is not Unicode.
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the text is not the JSON of one document: {error}") from error
    if not isinstance(data, dict) or "schema" not in data:
        raise ValueError("the JSON is not a document's; write that with to_json or 'inspector extract --format json'")
    if data["schema"] != 1:
        raise ValueError(f"the JSON has schema {data['schema']!r}, and this version reads schema 1; update it")
    try:
        return _document(msgspec.convert(data, records.DocumentRecord))
    except (msgspec.ValidationError, ValueError) as error:
        raise ValueError(f"the JSON is not a valid document: {error}") from error
