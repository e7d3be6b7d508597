"""Blocks and runs: what every extractor yields.

These are named tuples because a long document has millions of them, and tuples are the quickest
immutable objects to build and to send between processes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from inspector.model.geometry import Box
from inspector.model.reasons import Reason, explain
from inspector.model.sheets import SheetAxes

# Recognised text with less confidence than this is worth a look.
DOUBTFUL = 0.8
# What stands in the text in place of redacted words.
REDACTION_MARK = "[redacted]"
# An extractor knows no ids, so it puts this in `Block.continues`. The pipeline replaces it with the id.
_PREVIOUS_BLOCK = "previous"


class Layer(StrEnum):
    """What a run is to a reader. Text is labelled with a layer, never deleted."""

    BODY = "body"
    NOTE = "note"
    FURNITURE = "furniture"
    HIDDEN = "hidden"
    DELETED = "deleted"
    GARBLED = "garbled"
    REDACTED = "redacted"


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    TABLE = "table"
    CODE = "code"
    FORMULA = "formula"
    CAPTION = "caption"
    IMAGE = "image"
    FOOTNOTE = "footnote"
    COMMENT = "comment"


class Style(NamedTuple):
    """How a run is drawn, as far as its format tells."""

    font: str | None = None
    size: float | None = None
    colour: int | None = None  # 0xRRGGBB
    bold: bool = False
    italic: bool = False
    monospace: bool = False
    render_mode: int | None = None  # PDF 32000-1, 9.3.6
    engine: str | None = None  # The parser or recogniser that supplied the text.


class Run(NamedTuple):
    """A stretch of text in one layer and one place. It carries its own white space."""

    text: str
    layer: Layer = Layer.BODY
    box: Box | None = None
    source: int | str | None = None  # Where there are no pages: the line it starts on, or its element.
    style: Style | None = None
    confidence: float | None = None  # From 0 to 1, for recognised text.
    reason: Reason | None = None  # Why it is in its layer.
    left_out: bool = False  # Furniture that `text` omits: page numbers, repeats, a web page's boilerplate.
    link: str | None = None
    original: str | None = None  # Set by cleaning, where that changed the text.
    detail: str | None = None  # What the reason's sentence leaves open, such as a change's author.

    @property
    def explanation(self) -> str | None:
        """The reason as a sentence."""
        return explain(self.reason, self.detail)

    @property
    def raw(self) -> str:
        """The text before cleaning."""
        return self.text if self.original is None else self.original


class Cell(NamedTuple):
    """A table's cell. Rows and columns count from 0, and its text is `block.runs[start:stop]`."""

    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    header: bool = False
    box: Box | None = None
    start: int = 0
    stop: int = 0
    text: str = ""  # As in the JSON. Only the API sets it; code in here uses `cell_text`.


class Block(NamedTuple):
    """A heading, paragraph, table or the like."""

    kind: BlockKind
    runs: Sequence[Run]  # A tuple, except in a sheet's table: see `packed_tables`.
    level: int | None = None  # A heading's level or a list item's depth, from 1.
    box: Box | None = None
    cells: Sequence[Cell] = ()  # In reading order.
    # No empty line comes before it. If it continues a block, it does so in mid-word, or in the middle of a table's row.
    tight: bool = False
    marker: str | None = None  # The bullet or number that a list item's text starts with.
    title: str | None = None  # A heading's title, where its text also holds markup.
    inferred: bool = False  # A heading that was recognised by its formatting alone.
    reason: Reason | None = None  # Why it has its kind.
    fragment: str | None = None  # Its markup in the file, where the reader keeps that.
    picture: str | None = None  # The key under which the extractor hands out an image block's picture.
    opens_part: str | None = None  # The title of a part that starts here. If any block has one, headings start none.
    detail: str | None = None  # What the reason's sentence leaves open, such as a style's name.
    continues: str | None = None  # The id of the block that it carries on, from an earlier page or piece of a table.
    axes: SheetAxes | None = None  # Of a table on a sheet.
    page: int | None = None  # Set by the pipeline.
    id: str = ""  # Set by the pipeline.
    include: frozenset[Layer] = frozenset()  # The layers that were added to `text`. Only the API sets it.
    as_written: str | None = None  # Its text in another version's JSON, where that joined the runs differently.

    @property
    def text(self) -> str:
        """Its share of the document's text, as in the JSON."""
        from inspector.model.joining import block_text

        return block_text(self, self.include)

    @property
    def explanation(self) -> str | None:
        """The reason as a sentence."""
        return explain(self.reason, self.detail)

    @property
    def shape(self) -> tuple[int, int]:
        """A table's numbers of rows and columns."""
        if self.axes:
            return len(self.axes.rows), len(self.axes.columns)
        rows = max((cell.row + cell.row_span for cell in self.cells), default=0)
        return rows, max((cell.column + cell.column_span for cell in self.cells), default=0)

    def as_next_piece(self) -> Block:
        """This table as more rows of the table yielded just before it. Its own rows count from 0."""
        return self._replace(continues=_PREVIOUS_BLOCK, tight=True)

    def runs_of(self, cell: Cell) -> Sequence[Run]:
        return self.runs[cell.start : cell.stop]

    def with_cells(self, contents: Iterable[tuple[Cell, Sequence[Run]]]) -> Block:
        """This block with these cells, which come in reading order, each with its runs."""
        runs: list[Run] = []
        cells = []
        for cell, own in contents:
            start = len(runs)
            runs += own
            cells.append(
                Cell(cell.row, cell.column, cell.row_span, cell.column_span, cell.header, cell.box, start, len(runs))
            )
        return self._replace(runs=tuple(runs), cells=tuple(cells))

    def map_runs(self, change: Callable[[Sequence[Run]], Sequence[Run]]) -> Block:
        """This block with its runs changed, in a table cell by cell. Their number may change."""
        if self.cells:
            return self.with_cells((cell, change(self.runs_of(cell))) for cell in self.cells)
        return self._replace(runs=tuple(change(self.runs)))


def block_id(number: int) -> str:
    """The id of a block in a file without pages. Blocks count from 1, in the order in which they are read."""
    return f"b{number}"


def table(
    contents: Iterable[tuple[Cell, Sequence[Run]]], box: Box | None = None, reason: Reason | None = None
) -> Block:
    """A table block of these cells, which come in reading order, each with its runs."""
    return Block(BlockKind.TABLE, (), box=box, reason=reason).with_cells(contents)
