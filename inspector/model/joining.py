"""From runs to text, and from an offset in the text back to its run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from inspector.model.blocks import REDACTION_MARK, Block, BlockKind, Cell, Layer, Run
from inspector.model.document import PART_SEPARATOR, ExtractedDocument, Part
from inspector.model.packed_tables import PackedRuns, packed_runs
from inspector.model.sheets import SheetAxes

_BODY = Layer.BODY
_LOOSE_END = re.compile(r"\n(?<=\s\n)")
_WORDS = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_SEEN = frozenset({Layer.BODY, Layer.NOTE, Layer.FURNITURE})

# A piece of a block's text and the index of its run; separators have none.
Piece = tuple[str, int | None]


def in_text(run: Run, include: Set[Layer] = frozenset()) -> bool:
    """Whether a run is part of `text` when these layers are added to the usual ones."""
    return (run.layer in _SEEN and not run.left_out) or run.layer in include


def redacted_ranges(runs: Sequence[Run], indexes: range | None = None) -> list[range]:
    """The indexes of each stretch of neighbouring redacted runs, with the white space between them."""
    stretches: list[range] = []
    for index in range(len(runs)) if indexes is None else indexes:
        if runs[index].layer is Layer.REDACTED:
            joins = stretches and all(not runs[between].text.strip() for between in range(stretches[-1].stop, index))
            stretches.append(range(stretches.pop().start if joins else index, index + 1))
    return stretches


def redaction_marks(runs: Sequence[Run], indexes: range | None = None) -> dict[int, str]:
    """The text that replaces each redacted run. A stretch gets one mark, and keeps the white space at its ends."""
    marks: dict[int, str] = {}
    for stretch in redacted_ranges(runs, indexes):
        text = "".join([runs[index].text for index in stretch])
        marks |= dict.fromkeys(stretch, "")
        marks[stretch.start] = _WORDS.sub(REDACTION_MARK, text)
    return marks


def _trim_end(pieces: list[Piece]) -> int:
    """Drop trailing white space, and return how many line ends it held."""
    lines = 0
    while pieces:
        text, index = pieces.pop()
        kept = text.rstrip()
        lines += text.count("\n", len(kept))
        if kept:
            pieces.append((kept, index))
            break
    return lines


def _run_pieces(runs: Sequence[Run], indexes: range, include: Set[Layer], code: bool) -> list[Piece]:
    """The pieces of these runs that are in the text, with the white space settled where others are left out."""
    pieces: list[Piece] = []
    skipped = gap = False
    marks: dict[int, str] = {}
    for index in indexes:
        run = runs[index]
        if not marks and run.layer is Layer.REDACTED and Layer.REDACTED not in include:
            marks = redaction_marks(runs, indexes)
        if index not in marks and not in_text(run, include):
            skipped, gap = True, gap or run.text[:1].isspace() or run.text[-1:].isspace()
            continue
        text = marks.get(index, run.text)
        if gap and pieces and text[:1].isalnum() and not pieces[-1][0][-1].isspace():
            pieces.append((" ", None))  # The run left out held the only space between two words.
        if text[:1].isspace():
            lead = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
            if lead and not (code and pieces):
                lines = _trim_end(pieces) + text.count("\n", 0, lead)
                text = ("\n" * min(lines, 2) if pieces else "") + text[lead:]
            elif skipped and not code and (not pieces or pieces[-1][0][-1].isspace()):
                text = text.lstrip(" ")
        if text:
            pieces.append((text, index))
            skipped = gap = False
    if pieces and pieces[-1][0][-1].isspace():
        _trim_end(pieces)
    return pieces


def cell_pieces(block: Block, cell: Cell, include: Set[Layer] = frozenset()) -> list[Piece]:
    """The pieces of a cell's text, with its line ends."""
    pieces = _run_pieces(block.runs, range(cell.start, cell.stop), include, code=False)
    while pieces and pieces[0][0][0].isspace():
        text, index = pieces.pop(0)
        if text := text.lstrip():
            pieces.insert(0, (text, index))
    return pieces


def cell_text(block: Block, cell: Cell, include: Set[Layer] = frozenset()) -> str:
    return "".join([text for text, _ in cell_pieces(block, cell, include)])


def _rows_of_pieces(block: Block, include: Set[Layer]) -> Iterator[list[list[Piece]]]:
    """Each row, with an empty place for each position that a merged cell covers, so that values keep their column."""
    covered: dict[int, int] = {}  # For each cell of several rows, by the column after it: the row below it.
    for number, group in groupby(block.cells, attrgetter("row")):
        cells = list(group)
        row: list[list[Piece]] = []
        for cell in cells:
            row += [[] for _ in range(len(row), cell.column)]
            row.append(cell_pieces(block, cell, include))
            if cell.row_span > 1:
                covered[cell.column + cell.column_span] = number + cell.row_span
        covered = {end: below for end, below in covered.items() if below > number}
        if len(row) > 1:  # A title across the whole table has no columns.
            row += [[] for _ in range(len(row), max([cells[-1].column + cells[-1].column_span, *covered]))]
        yield row


def _omits_hidden_cells(include: Set[Layer]) -> bool:
    return Layer.HIDDEN not in include and Layer.REDACTED not in include


def displayed_axes(axes: SheetAxes, include: Set[Layer]) -> SheetAxes:
    return axes.shown() if _omits_hidden_cells(include) else axes


def as_displayed(block: Block, include: Set[Layer] = frozenset()) -> Block:
    """A sheet's table without its hidden rows and columns, unless what they hold is asked for. Its runs all stay."""
    axes = block.axes
    if not (axes and (axes.hidden_rows or axes.hidden_columns) and _omits_hidden_cells(include)):
        return block
    above, before = axes.shown_above(), axes.shown_before()
    cells = [
        cell._replace(
            row=above[cell.row],
            column=before[cell.column],
            row_span=above[cell.row + cell.row_span] - above[cell.row],
            column_span=before[cell.column + cell.column_span] - before[cell.column],
        )
        for cell in block.cells
        if axes.rows[cell.row] not in axes.hidden_rows and axes.columns[cell.column] not in axes.hidden_columns
    ]
    return block._replace(cells=tuple(cells), axes=axes.shown())


def plain_rows(packed: PackedRuns, texts: list[str], include: Set[Layer]) -> Iterator[list[str]]:
    """The displayed rows of a plain packed table, given a text for each cell. A row ends with its last cell."""
    axes, columns, omits_hidden = packed.axes, packed.cells.columns, _omits_hidden_cells(include)
    if left_out := {id(template) for template in packed.distinct if not in_text(template, include)}:
        texts = [
            "" if id(template) in left_out else text for text, template in zip(texts, packed.templates, strict=True)
        ]
    hidden = [at for at, column in enumerate(axes.columns) if omits_hidden and column in axes.hidden_columns]
    for number, cells in zip(axes.rows, packed.cells.row_slices(), strict=True):
        if omits_hidden and number in axes.hidden_rows:
            continue
        row, width = texts[cells], columns[cells.stop - 1] + 1
        if len(row) < width or hidden:
            placed = dict(zip(columns[cells], row, strict=True))
            last = max(placed.keys() - hidden, default=-1)
            row = [placed.get(column, "") for column in range(last + 1) if column not in hidden]
        yield row


def cell_texts(block: Block, include: Set[Layer] = frozenset()) -> list[str]:
    """The text of each of a table's cells."""
    if (packed := plain_table(block)) and all(in_text(template, include) for template in packed.distinct):
        return [text.strip() for text in packed.texts()]
    return [cell_text(block, cell, include) for cell in block.cells]


def plain_table(block: Block) -> PackedRuns | None:
    """A sheet's packed runs, if each cell is one run and none is merged or redacted. `plain_rows` reads those."""
    packed = packed_runs(block)
    return (
        packed
        if packed and packed.is_plain and all(run.layer is not Layer.REDACTED for run in packed.distinct)
        else None
    )


def _plain_table_text(packed: PackedRuns, include: Set[Layer]) -> str:
    """What `_table_pieces` gives, in a twentieth of the time."""
    texts = [text.strip() for text in packed.texts()]
    if "\n" in packed.text:
        texts = [text.replace("\n\n", " ").replace("\n", " ") for text in texts]
    lines = (
        " | ".join(row) if all(row) else "|".join([f" {text} " if text else " " for text in row]).strip()
        for row in filter(any, plain_rows(packed, texts, include))
    )
    return "\n".join(lines)


def _table_pieces(block: Block, include: Set[Layer]) -> list[Piece]:
    pieces: list[Piece] = []
    for row in filter(any, _rows_of_pieces(as_displayed(block, include), include)):
        if pieces:
            pieces.append(("\n", None))
        for number, cell_content in enumerate(row):
            if number:
                bar = " |" if pieces and pieces[-1][0] != "\n" else "|"
                pieces.append((bar + " " if cell_content else bar, None))
            pieces += [(text.replace("\n\n", " ").replace("\n", " "), index) for text, index in cell_content]
    return pieces


def block_pieces(block: Block, include: Set[Layer] = frozenset()) -> list[Piece]:
    """The pieces that make up a block's text. A table's row is one line, its cells joined by a bar."""
    if block.cells:
        return _table_pieces(block, include)
    return _run_pieces(block.runs, range(len(block.runs)), include, block.kind is BlockKind.CODE)


def block_text(block: Block, include: Set[Layer] = frozenset()) -> str:
    if block.as_written is not None and include == block.include:
        return block.as_written
    if block.axes and (packed := plain_table(block)):
        return _plain_table_text(packed, include)
    if not block.cells:
        texts = [run.text for run in block.runs if run.layer is _BODY and not run.left_out]
        text = "".join(texts)
        # Most blocks have nothing to leave out, and no white space to settle between their runs.
        if len(texts) == len(block.runs) and not text[:1].isspace() and (len(texts) < 2 or not _LOOSE_END.search(text)):
            return text.rstrip()
    return "".join([text for text, _ in block_pieces(block, include)])


def heading_title(block: Block, include: Set[Layer] = frozenset()) -> str:
    """A heading's title on one line."""
    return " ".join((block_text(block, include) if block.title is None else block.title).split())


def _separator(block: Block) -> str:
    return "\n" if block.tight else "\n\n"


def join_blocks(blocks: Iterable[Block], include: Set[Layer] = frozenset()) -> str:
    """The text of a part that has these blocks."""
    texts = []
    for block in blocks:
        if text := block_text(block, include):
            texts += [_separator(block), text]
    return "".join(texts[1:])


class PlacedBlock(NamedTuple):
    """A block whose text is `document.text[start:end]`."""

    start: int
    end: int
    part: Part
    block: Block


def placed_blocks(document: ExtractedDocument) -> Iterator[PlacedBlock]:
    """Every block that has text, with its offsets in the document's `text`."""
    end = 0
    for part in document.parts:
        first = True
        for block in part.blocks:
            if text := block_text(block, document.include):
                start = end and end + len(PART_SEPARATOR if first else _separator(block))
                end, first = start + len(text), False
                yield PlacedBlock(start, end, part, block)


def placed_runs(placed: PlacedBlock, include: Set[Layer] = frozenset()) -> Iterator[tuple[int, int, Run]]:
    """The runs in a block's text, each with its start and end in the document's `text`."""
    start = placed.start
    for text, index in block_pieces(placed.block, include):
        if index is not None:
            yield start, start + len(text), placed.block.runs[index]
        start += len(text)


def locate(document: ExtractedDocument, offset: int) -> tuple[Part, Block, Run]:
    """The part, block and run of the character at this offset, or of the next one if it is a separator."""
    if offset >= 0:
        for placed in placed_blocks(document):
            if offset < placed.end:
                runs = list(placed_runs(placed, document.include))
                return placed.part, placed.block, next((run for _, end, run in runs if offset < end), runs[-1][2])
    raise IndexError(f"offset {offset} is outside the text")
