"""The document as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

import msgspec

from inspector.checks.masking import without_redacted_text
from inspector.export import records
from inspector.export.provenance import PageBox
from inspector.model import (
    Attachment,
    Block,
    Box,
    Cell,
    DocumentWarning,
    ExtractedDocument,
    Failure,
    Layer,
    Metadata,
    Part,
    Reference,
    Run,
    Style,
    page_reference,
)
from inspector.model.joining import cell_texts, placed_blocks
from inspector.model.sheets import SheetAxes

R = TypeVar("R", bound=msgspec.Struct)


def _plain_string(value: object) -> str:
    """msgspec does not encode a subclass of `str` by itself."""
    if isinstance(value, Reference):
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def encode(value: object) -> str:
    """One line of JSON. Text that is not valid Unicode, such as some file names, comes out escaped."""
    try:
        return msgspec.json.encode(value, enc_hook=_plain_string).decode()
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value, enc_hook=_plain_string), separators=(",", ":"))


def box_data(box: Box) -> records.Edges:
    return round(box.x0, 2), round(box.y0, 2), round(box.x1, 2), round(box.y1, 2)


def boxes_data(boxes: Iterable[PageBox]) -> list[dict[str, object]]:
    return [{"page": one.page, "box": box_data(one.box)} for one in boxes]


def _record(kind: type[R], source: object, **changed: object) -> R:
    """A record whose fields are copied from the source's attributes of the same names, except those in `changed`."""
    return kind(**{name: getattr(source, name) for name in kind.__struct_fields__ if name not in changed}, **changed)


@lru_cache(maxsize=1024)
def _style(style: Style) -> records.StyleRecord:
    return _record(records.StyleRecord, style, size=style.size and round(style.size, 2))


def _run(run: Run) -> records.RunRecord:
    # Written out, because there can be millions of runs and `_record` is several times slower.
    return records.RunRecord(
        text=run.text,
        raw=run.raw,
        layer=run.layer,
        box=run.box and box_data(run.box),
        source=run.source,
        style=run.style and _style(run.style),
        confidence=run.confidence,
        reason=run.reason,
        explanation=run.explanation,
        left_out=run.left_out,
        link=run.link,
    )


def _cell(cell: Cell, text: str) -> records.CellRecord:
    return records.CellRecord(
        row=cell.row,
        column=cell.column,
        row_span=cell.row_span,
        column_span=cell.column_span,
        header=cell.header,
        box=cell.box and box_data(cell.box),
        start=cell.start,
        stop=cell.stop,
        text=text,
    )


def _axes(axes: SheetAxes) -> records.AxesRecord:
    return records.AxesRecord(
        list(axes.rows), list(axes.columns), sorted(axes.hidden_rows), sorted(axes.hidden_columns)
    )


def _block(
    block: Block, text: str, start: int | None, include: frozenset[Layer], picture: str | None
) -> records.BlockRecord:
    cells = list(map(_cell, block.cells, cell_texts(block, include))) if block.cells else None
    block = block if Layer.REDACTED in include else without_redacted_text(block)
    return records.BlockRecord(
        id=block.id,
        kind=block.kind,
        text=text,
        start=start,
        box=block.box and box_data(block.box),
        runs=list(map(_run, block.runs)),
        cells=cells,
        level=block.level,
        marker=block.marker,
        inferred=block.inferred,
        reason=block.reason,
        explanation=block.explanation,
        picture=picture,
        continues=block.continues,
        tight=block.tight,
        title=block.title,
        opens_part=block.opens_part,
        axes=block.axes and _axes(block.axes),
    )


def _warning(warning: DocumentWarning) -> records.WarningRecord:
    boxes, reason = list(map(box_data, warning.boxes)), warning.reason or warning.code
    return _record(records.WarningRecord, warning, boxes=boxes, reason=reason)


def _failure(failure: Failure | None) -> records.FailureRecord | None:
    return _record(records.FailureRecord, failure) if failure else None


def _metadata(metadata: Metadata) -> records.MetadataRecord:
    return _record(records.MetadataRecord, metadata, extra=dict(metadata.extra))


def _attachment(child: Attachment, content: bool) -> records.AttachmentRecord:
    return _record(
        records.AttachmentRecord,
        child,
        error=_failure(child.error),
        metadata=_metadata(child.metadata),
        pages=[_record(records.PageRecord, page) for page in child.pages],
        fonts=[_record(records.FontRecord, font) for font in child.fonts],
        markdown=child.markdown if content else None,
    )


def _parts(
    document: ExtractedDocument, pictures: Mapping[str, str]
) -> tuple[list[records.PartRecord], list[records.PartRecord]]:
    """The parts that have text, and those without it. An empty page is only among the pages."""
    placements = {id(placed.block): placed for placed in placed_blocks(document)}

    def block_record(block: Block) -> records.BlockRecord:
        placed = placements.get(id(block))
        text, start = (document.text[placed.start : placed.end], placed.start) if placed else ("", None)
        return _block(block, text, start, document.include, pictures.get(block.id))

    def part_record(part: Part) -> records.PartRecord:
        return _record(records.PartRecord, part, blocks=list(map(block_record, part.blocks)))

    pages = {page_reference(page.number) for page in document.pages}
    without_text = (
        part for part in document.all_parts if not part.text and (part.blocks or part.reference not in pages)
    )
    return list(map(part_record, document.parts)), list(map(part_record, without_text))


def to_json(document: ExtractedDocument, content: bool = True, pictures: Mapping[str, str] | None = None) -> str:
    """One line of JSON. Without `content` it has no text and no parts. `pictures` maps block ids to saved files."""
    parts, empty_parts = _parts(document, pictures or dict(document.saved_pictures)) if content else (None, None)
    record = records.DocumentRecord(
        schema=1,
        path=document.path,
        status=document.status,
        error=_failure(document.error),
        metadata=_metadata(document.metadata),
        pages=[_record(records.PageRecord, page) for page in document.pages],
        warnings=list(map(_warning, document.warnings)),
        fonts=[_record(records.FontRecord, font) for font in document.fonts],
        attachments=[_attachment(child, content) for child in document.attachments],
        include=sorted(document.include),
        text=document.text if content else None,
        parts=parts,
        empty_parts=empty_parts,
        markdown=document.markdown if content else None,
    )
    return encode(record)
