"""The document as JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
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
from inspector.model.joining import cell_texts, placed_blocks, plain_table
from inspector.model.packed_tables import PackedCells, PackedRuns
from inspector.model.sheets import SheetAxes, column_letters

R = TypeVar("R", bound=msgspec.Struct)

_PIECE_LENGTH = 2**18  # Characters. Each piece is a write of its own, so short ones are joined.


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


def _packed_runs(packed: PackedRuns) -> list[records.RunRecord]:
    """What `_run` gives for each, without making the runs. Each cell must be one run."""
    likes = {id(like): _run(like) for like in packed.distinct}
    rows, columns = list(map(str, packed.axes.rows)), list(map(column_letters, packed.axes.columns))
    places = zip(packed.cells.rows, packed.cells.columns, strict=True)
    names = [columns[column] + rows[row] for row, column in places]
    own = zip(packed.texts(), packed.raw_texts(), names, map(likes.__getitem__, map(id, packed.templates)), strict=True)
    return [
        records.RunRecord(
            text, raw, one.layer, None, name, one.style, None, one.reason, one.explanation, False, one.link
        )
        for text, raw, name, one in own
    ]


def _packed_cells(cells: PackedCells, texts: Iterable[str]) -> list[records.CellRecord]:
    """The same for `_cell`, in a table without merged cells."""
    own = zip(cells.rows, cells.columns, cells.starts, texts, strict=False)
    return [
        records.CellRecord(row, column, 1, 1, row < cells.header_rows, None, start, start + 1, text)
        for row, column, start, text in own
    ]


def _axes(axes: SheetAxes) -> records.AxesRecord:
    return records.AxesRecord(
        list(axes.rows), list(axes.columns), sorted(axes.hidden_rows), sorted(axes.hidden_columns)
    )


def _block(
    block: Block, text: str, start: int | None, include: frozenset[Layer], picture: str | None
) -> records.BlockRecord:
    cells: list[records.CellRecord] | None
    if packed := plain_table(block):
        cells, runs = _packed_cells(packed.cells, cell_texts(block, include)), _packed_runs(packed)
    else:
        cells = list(map(_cell, block.cells, cell_texts(block, include))) if block.cells else None
        block = block if Layer.REDACTED in include else without_redacted_text(block)
        runs = list(map(_run, block.runs))
    return records.BlockRecord(
        id=block.id,
        kind=block.kind,
        text=text,
        start=start,
        box=block.box and box_data(block.box),
        runs=runs,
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


def _document(document: ExtractedDocument, content: bool) -> records.DocumentRecord:
    """Without the parts, and without the Markdown that follows them."""
    return records.DocumentRecord(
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
    )


def _part_pieces(parts: Iterable[Part], block_record: Callable[[Block], records.BlockRecord]) -> Iterator[str]:
    """The members of an array of parts. The blocks are a part's last field."""
    for number, part in enumerate(parts):
        yield ("," if number else "") + encode(_record(records.PartRecord, part, blocks=[])).removesuffix("]}")
        for index, block in enumerate(part.blocks):
            yield ("," if index else "") + encode(block_record(block))
        yield "]}"


def _small_pieces(document: ExtractedDocument, pictures: Mapping[str, str]) -> Iterator[str]:
    placements = {id(placed.block): placed for placed in placed_blocks(document)}

    def block_record(block: Block) -> records.BlockRecord:
        placed = placements.get(id(block))
        text, start = (document.text[placed.start : placed.end], placed.start) if placed else ("", None)
        return _block(block, text, start, document.include, pictures.get(block.id))

    pages = {page_reference(page.number) for page in document.pages}  # An empty page is only among these.
    without_text = (
        part for part in document.all_parts if not part.text and (part.blocks or part.reference not in pages)
    )
    yield encode(_document(document, content=True)).removesuffix("}") + ',"parts":['
    yield from _part_pieces(document.parts, block_record)
    yield '],"empty_parts":['
    yield from _part_pieces(without_text, block_record)
    yield "]}" if document.markdown is None else f'],"markdown":{encode(document.markdown)}}}'


def json_pieces(document: ExtractedDocument, pictures: Mapping[str, str] | None = None) -> Iterator[str]:
    """One line of JSON in pieces, as a sheet's is 25 times as long as its text. `pictures` has files by block id."""
    waiting: list[str] = []
    length = 0
    for piece in _small_pieces(document, pictures or dict(document.saved_pictures)):
        waiting.append(piece)
        length += len(piece)
        if length >= _PIECE_LENGTH:
            yield "".join(waiting)
            waiting, length = [], 0
    yield "".join(waiting)


def to_json(document: ExtractedDocument, content: bool = True, pictures: Mapping[str, str] | None = None) -> str:
    """One line of JSON. Without `content` it has no text and no parts."""
    return "".join(json_pieces(document, pictures)) if content else encode(_document(document, content=False))
