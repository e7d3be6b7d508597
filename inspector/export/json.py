"""The document as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from inspector.checks.secrets import conceal
from inspector.export import records
from inspector.model import (
    Attachment,
    Block,
    Box,
    DocumentWarning,
    ExtractedDocument,
    Failure,
    Layer,
    Metadata,
    Part,
    Reference,
    Run,
    Style,
)
from inspector.model.joining import cell_text, placed_blocks

R = TypeVar("R", bound=msgspec.Struct)


def _plain_string(value: object) -> str:
    """msgspec does not encode a subclass of `str` by itself."""
    if isinstance(value, Reference):
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def encode(value: object) -> str:
    """One line of JSON. What is not valid Unicode, as a file's name may be, comes out escaped."""
    try:
        return msgspec.json.encode(value, enc_hook=_plain_string).decode()
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value, enc_hook=_plain_string), separators=(",", ":"))


def box_data(box: Box) -> records.Edges:
    return round(box.x0, 2), round(box.y0, 2), round(box.x1, 2), round(box.y1, 2)


def boxes_data(boxes: Iterable[tuple[int, Box]]) -> list[dict[str, object]]:
    return [{"page": page, "box": box_data(box)} for page, box in boxes]


def _record(kind: type[R], source: object, **changed: Any) -> R:
    """A record of the source's attributes of the same names."""
    return kind(**{name: getattr(source, name) for name in kind.__struct_fields__ if name not in changed}, **changed)


@lru_cache(maxsize=1024)
def _style(style: Style) -> records.StyleRecord:
    return _record(records.StyleRecord, style, size=style.size and round(style.size, 2))


def _run(run: Run) -> records.RunRecord:
    box, style = run.box and box_data(run.box), run.style and _style(run.style)
    return records.RunRecord(
        run.text,
        run.raw,
        run.layer,
        box,
        run.source,
        style,
        run.confidence,
        run.reason,
        run.explanation,
        run.left_out,
        run.link,
    )


def _block(
    block: Block, text: str, start: int | None, include: frozenset[Layer], picture: str | None
) -> records.BlockRecord:
    cells = [
        records.CellRecord(
            *cell[:5], cell.box and box_data(cell.box), cell.start, cell.stop, cell_text(block, cell, include)
        )
        for cell in block.cells
    ]
    block = block if Layer.REDACTED in include else conceal(block)
    box, runs = block.box and box_data(block.box), list(map(_run, block.runs))
    details = block.level, block.marker, block.inferred, block.reason, block.explanation, picture, block.continues
    return records.BlockRecord(block.id, block.kind, text, start, box, runs, cells or None, *details)


def _warning(warning: DocumentWarning) -> records.WarningRecord:
    boxes, reason = list(map(box_data, warning.boxes)), warning.reason or warning.code
    return _record(records.WarningRecord, warning, boxes=boxes, reason=reason)


def _failure(failure: Failure | None) -> records.FailureRecord | None:
    return _record(records.FailureRecord, failure) if failure else None


def _metadata(metadata: Metadata) -> records.MetadataRecord:
    return _record(records.MetadataRecord, metadata, extra=dict(metadata.extra))


def _attachment(child: Attachment) -> records.AttachmentRecord:
    return _record(records.AttachmentRecord, child, error=_failure(child.error), metadata=_metadata(child.metadata))


def _add_content(record: records.DocumentRecord, document: ExtractedDocument, pictures: Mapping[str, str]) -> None:
    spans = {id(placed.block): (placed.start, placed.end) for placed in placed_blocks(document)}

    def block_record(block: Block) -> records.BlockRecord:
        start, end = spans.get(id(block), (None, 0))
        return _block(block, document.text[start:end], start, document.include, pictures.get(block.id))

    def part_record(part: Part) -> records.PartRecord:
        return _record(records.PartRecord, part, blocks=list(map(block_record, part.blocks)))

    record.text = document.text
    record.parts = list(map(part_record, document.parts))
    record.empty_parts = [part_record(part) for part in document.all_parts if part.blocks and not part.text]


def to_json(document: ExtractedDocument, content: bool = True, pictures: Mapping[str, str] | None = None) -> str:
    """One line; without `content`, that of a check. `pictures` has the paths of saved pictures by block id."""
    record = records.DocumentRecord(
        schema=1,
        path=document.path,
        status=document.status,
        error=_failure(document.error),
        metadata=_metadata(document.metadata),
        pages=[_record(records.PageRecord, page) for page in document.pages],
        warnings=list(map(_warning, document.warnings)),
        fonts=[_record(records.FontRecord, font) for font in document.fonts],
        attachments=list(map(_attachment, document.attachments)),
        include=sorted(document.include),
    )
    if content:
        _add_content(record, document, pictures or {})
    return encode(record)
