"""A document as a sequence of rows. Any row and its neighbours are found without looking at the others."""

from __future__ import annotations

import functools
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtGui import QImage

from inspector.gui.state.contents import Contents, estimated_height
from inspector.gui.state.display_text import Cursor, DisplayText, ViewOptions, display_text
from inspector.gui.state.location import Location
from inspector.gui.state.suggested_actions import SuggestedAction
from inspector.gui.state.titles import attachment_title
from inspector.gui.text.blocks import (
    BlockContext,
    PictureViewRow,
    TablePieces,
    TableViewRow,
    TextViewRow,
    cells_of_row,
    column_edges,
    table_pieces,
)
from inspector.gui.text.rows import SeparatorRow, ViewRow, WarningRow
from inspector.gui.text.sheet_rows import SheetGrid, SheetViewRow, sheet_grid
from inspector.gui.text.text_layout import PIECE, TextLayout, piece_at, piece_count
from inspector.model import Block, BlockKind, Code, DocumentWarning, Layer
from inspector.model.packed_tables import packed_runs, run_kinds
from inspector.model.page_status import PageStatus
from inspector.model.reasons.revisions import Revision

T = TypeVar("T")

# In place of a block's position, for the rows at the top of a part: its reference and its general warnings.
HEAD = -1
# Each cache holds this many entries, which is several screens of rows or cells.
_CACHED = 1500
# In a part with more blocks than this, the scroll bar assumes that all blocks have the same height.
_MOST_ESTIMATED_BLOCKS = 2000
# A picture that covers this much of its page is seen better in the page pane.
_SCAN_SHARE = 0.7
_REMARKS = {PageStatus.BLANK: "blank", PageStatus.UNREAD: "not read yet"}
# These warnings get no row where their text is displayed, because its styling says the same.
_MARKED_IN_PLACE = {Code.HIDDEN_TEXT: Layer.HIDDEN, Code.FAILED_REDACTION: Layer.REDACTED}


class RowIndex(NamedTuple):
    """Identifies a row. Indexes sort in reading order. A block's negative rows are its warnings and its picture."""

    part: int
    block: int = HEAD
    row: int = 0
    piece: int = 0

    @property
    def location(self) -> Location:
        return Location(self.part, None if self.block == HEAD else self.block)


class _PartCache(Generic[T]):
    """Values by their place in the document. When it is full, the oldest tenth is dropped."""

    def __init__(self) -> None:
        self._values: dict[Cursor | RowIndex, T] = {}

    def get(self, place: Cursor | RowIndex, make: Callable[[], T]) -> T:
        if place not in self._values:
            if len(self._values) > _CACHED:
                for oldest in list(self._values)[: _CACHED // 10]:
                    del self._values[oldest]
            self._values[place] = make()
        return self._values[place]

    def inherit(self, earlier: _PartCache[T], unchanged: Callable[[int], bool]) -> None:
        self._values = {place: value for place, value in earlier._values.items() if unchanged(place.part)}


class RowOptions(NamedTuple):
    """What a pane adds to the text, and how it wants it laid out."""

    suggestion: Callable[[DocumentWarning], SuggestedAction | None] = lambda _: None
    picture: Callable[[str], QImage | None] | None = None
    zoom: float = 1.0
    even_columns: bool = False  # Tables are two columns of one width.


class RowModel:
    def __init__(
        self, contents: Contents, view_options: ViewOptions, left: float, right: float, row_options: RowOptions
    ) -> None:
        self.contents, self.view_options, self._row_options = contents, view_options, row_options
        self._left, self._right = left, right
        self._display_texts = _PartCache[DisplayText]()
        self._made_rows = _PartCache[ViewRow]()
        self._piece_counts = _PartCache[int]()
        self._column_edges = _PartCache[list[float]]()
        self._table_pieces = _PartCache[TablePieces]()
        self._grids = _PartCache[SheetGrid]()
        self._height_sums = _PartCache[list[int]]()
        self._warning_groups = _PartCache[dict[int, list[DocumentWarning]]]()

    def inherit(self, earlier: RowModel) -> None:
        """Keep what is cached of the unchanged parts. Most are unchanged while pages are being read."""
        old, new = earlier.contents, self.contents
        if (earlier.view_options, earlier._right, old.general) != (self.view_options, self._right, new.general):
            return

        @functools.cache
        def unchanged(at: int) -> bool:
            return at < len(new.parts) and old.parts[at] is new.parts[at] and old.by_part.get(at) == new.by_part.get(at)

        self._display_texts.inherit(earlier._display_texts, unchanged)
        self._made_rows.inherit(earlier._made_rows, unchanged)
        self._piece_counts.inherit(earlier._piece_counts, unchanged)
        self._column_edges.inherit(earlier._column_edges, unchanged)
        self._height_sums.inherit(earlier._height_sums, unchanged)
        self._warning_groups.inherit(earlier._warning_groups, unchanged)

    def display(self, cursor: Cursor) -> DisplayText:
        def make() -> DisplayText:
            return display_text(self.block(cursor), cursor.cell, self.view_options, self.contents.page(cursor.part))

        return self._display_texts.get(cursor.cell_start, make)

    def block(self, place: Cursor | RowIndex) -> Block:
        return self.contents.parts[place.part].blocks[place.block]

    def row(self, row_index: RowIndex) -> ViewRow:
        return self._made_rows.get(row_index, lambda: self._make_row(row_index))

    def first(self, part: int, block: int) -> RowIndex:
        return RowIndex(part, block, self._rows(part, block)[0])

    def last(self, part: int, block: int | None = None) -> RowIndex:
        """The last row of a block, or else of the whole part."""
        block = len(self.contents.parts[part].blocks) - 1 if block is None else block
        row_index = RowIndex(part, block, self._rows(part, block)[-1])
        return row_index._replace(piece=self._pieces(row_index) - 1)

    def after(self, row_index: RowIndex) -> RowIndex | None:
        part, block, row, piece = row_index.part, row_index.block, row_index.row, row_index.piece
        if piece + 1 < self._pieces(row_index):
            return RowIndex(part, block, row, piece + 1)
        if row + 1 in self._rows(part, block):
            return RowIndex(part, block, row + 1)
        if block + 1 < len(self.contents.parts[part].blocks):
            return self.first(part, block + 1)
        return RowIndex(part + 1) if part + 1 < len(self.contents.parts) else None

    def before(self, row_index: RowIndex) -> RowIndex | None:
        part, block, row, piece = row_index.part, row_index.block, row_index.row, row_index.piece
        if piece:
            return RowIndex(part, block, row, piece - 1)
        if row - 1 in self._rows(part, block):
            return RowIndex(part, block, row - 1, self._pieces(RowIndex(part, block, row - 1)) - 1)
        if block > HEAD:
            return self.last(part, block - 1)
        return self.last(part - 1) if part else None

    def walk(self, start: RowIndex | None, forward: bool = True) -> Iterator[RowIndex]:
        while start:
            yield start
            start = self.after(start) if forward else self.before(start)

    def nearest(self, row_index: RowIndex) -> RowIndex:
        """This row if the document has it, or else one close to it."""
        part = min(row_index.part, len(self.contents.parts) - 1)
        block = min(row_index.block, len(self.contents.parts[part].blocks) - 1)
        rows = self._rows(part, block)
        found = RowIndex(part, block, min(max(row_index.row, rows[0]), rows[-1]))
        return found._replace(piece=min(row_index.piece, self._pieces(found) - 1))

    def row_index_of(self, cursor: Cursor) -> RowIndex:
        cells = self.block(cursor).cells
        row = cells[cursor.cell].row if cells else 0
        return RowIndex(cursor.part, cursor.block, row, piece_at(self.display(cursor).text, cursor.offset))

    def layout_of(self, cursor: Cursor) -> TextLayout | None:
        layouts = self.row(self.row_index_of(cursor)).layouts
        return next((layout for layout in layouts if layout.cell.cell == cursor.cell), None)

    def holds(self, cursor: Cursor) -> bool:
        parts = self.contents.parts
        if cursor.part >= len(parts) or cursor.block >= len(parts[cursor.part].blocks):
            return False
        return cursor.cell < max(len(self.block(cursor).cells), 1) and cursor.offset <= len(self.display(cursor).text)

    def position(self, row_index: RowIndex, share: float) -> float:
        """The scroll bar's position for a point that lies this fraction of the way down a row."""
        rows, sums = self._rows(row_index.part, row_index.block), self._sums(row_index.part)
        share = (row_index.row - rows[0] + (row_index.piece + share) / self._pieces(row_index)) / len(rows)
        start, stop = sums[row_index.block + 1], sums[row_index.block + 2]
        share = (start + (stop - start) * share) / sums[-1]
        return self.contents.offsets[row_index.part] + self.contents.heights[row_index.part] * share

    def at_position(self, position: float) -> tuple[RowIndex, float]:
        part, share = _locate(self.contents.offsets, position)
        block, share = _locate(self._sums(part), share * self._sums(part)[-1])
        rows = self._rows(part, block - 1)
        row, share = _locate(range(len(rows) + 1), share * len(rows))
        pieces = self._pieces(RowIndex(part, block - 1, rows[row]))
        piece, share = _locate(range(pieces + 1), share * pieces)
        return RowIndex(part, block - 1, rows[row], piece), share

    def _sums(self, part: int) -> Sequence[int]:
        """The running sum of the estimated heights of a part's head and blocks, starting at zero."""
        blocks = self.contents.parts[part].blocks

        def estimate(block: Block) -> int:
            if block.cells:
                return estimated_height(0, block.cells[-1].row + 1)
            return estimated_height(sum([len(run.text) for run in block.runs]), 1)

        if len(blocks) > _MOST_ESTIMATED_BLOCKS:
            return range(len(blocks) + 2)
        return self._height_sums.get(
            RowIndex(part), lambda: [0, *accumulate(map(estimate, blocks), initial=estimated_height(0, 2))]
        )

    def _warnings_above(self, part: int, block: int) -> Sequence[DocumentWarning]:
        def group() -> dict[int, list[DocumentWarning]]:
            contents, groups = self.contents, dict[int, list[DocumentWarning]]()
            for warning in [*(() if part else contents.general), *contents.warnings_of(part)]:
                if warning.code is Code.COMMENTS:  # The comments themselves are in the text.
                    continue
                place = contents.location_of(warning)
                if not ((about := contents.block(place)) and _is_marked_in_place(warning, about)):
                    groups.setdefault(HEAD if place.block is None else place.block, []).append(warning)
            return groups

        return self._warning_groups.get(RowIndex(part), group).get(block, ())

    def _rows(self, part: int, at: int) -> range:
        warnings = len(self._warnings_above(part, at))
        if at == HEAD:
            return range(warnings + 1)
        block = self.contents.parts[part].blocks[at]
        return range(-warnings - (block.kind is BlockKind.IMAGE), block.cells[-1].row + 1 if block.cells else 1)

    def _pieces(self, row_index: RowIndex) -> int:
        def count() -> int:
            block = self.block(row_index)
            cells: Sequence[int] = cells_of_row(block, row_index.row) if block.cells else [0]
            if cells and (packed := packed_runs(block)) and not self.view_options.raw:
                starts = packed.cells.starts
                if len(packed.text_between(starts[cells[0]], starts[cells[-1] + 1])) <= PIECE:
                    return 1  # This saves displaying the cells that are out of view.
            return max(
                (piece_count(self.display(Cursor(row_index.part, row_index.block, at)).text) for at in cells), default=1
            )

        if row_index.block == HEAD or row_index.row < 0:
            return 1
        return self._piece_counts.get(row_index._replace(piece=0), count)

    def _make_row(self, row_index: RowIndex) -> ViewRow:
        sides, contents = (self._left, self._right), self.contents
        warnings = self._warnings_above(row_index.part, row_index.block)
        at = row_index.row - self._rows(row_index.part, row_index.block)[0] - (row_index.block == HEAD)
        if 0 <= at < len(warnings):
            return WarningRow(*sides, warnings[at], self._row_options.suggestion(warnings[at]))
        if row_index.block == HEAD:
            reference = contents.parts[row_index.part].reference
            return SeparatorRow(*sides, reference, self._remark(row_index.part)) if reference else ViewRow(*sides)
        block, place, fetch = self.block(row_index), Cursor(row_index.part, row_index.block), self._row_options.picture
        context = BlockContext(
            block, place, self.display, contents.document.include, self.view_options.raw, self._row_options.zoom
        )
        if row_index.row < 0:
            page = contents.page(row_index.part)
            scan = page and block.box and block.box.area > _SCAN_SHARE * (page.width or 0) * (page.height or 0)
            picture = functools.partial(fetch, block.picture) if fetch and block.picture and not scan else None
            return PictureViewRow(*sides, context, picture)
        if block.cells:
            return self._table_row(context, row_index)
        return TextViewRow(*sides, context, row_index.piece) if self.display(place).text else ViewRow(*sides)

    def _table_row(self, context: BlockContext, row_index: RowIndex) -> ViewRow:
        blocks, row, piece = self.contents.parts[row_index.part].blocks, row_index.row, row_index.piece
        whole = self._table_pieces.get(context.place, lambda: table_pieces(blocks, row_index.block))
        first, last = (context._replace(block=blocks[at], place=Cursor(row_index.part, at)) for at in whole)
        if context.block.axes:
            grid = self._grids.get(first.place, lambda: sheet_grid(first, last, self._left, blocks))
            is_last = context.place == last.place and row == context.block.cells[-1].row
            return SheetViewRow(context, grid, row, piece, self._pieces(row_index), is_last)
        if self._row_options.even_columns:
            edges = [self._left, (self._left + self._right) // 2, self._right]
        else:
            edges = self._column_edges.get(first.place, lambda: column_edges(first, self._left, self._right))
        return TableViewRow(context, edges, row, piece, self._pieces(row_index), whole)

    def _remark(self, part: int) -> str:
        holder = self.contents.holder(part)
        name = attachment_title(holder.attachment) if holder and holder.parts.start == part else ""
        return ", ".join(filter(None, [name, _REMARKS.get(self.contents.statuses[part])]))


def _is_marked_in_place(warning: DocumentWarning, block: Block) -> bool:
    """Whether the block's text is displayed in a style that says the same as the warning."""
    if isinstance(warning.reason, Revision):
        return any(run.reason is warning.reason for run in run_kinds(block))
    layer = _MARKED_IN_PLACE.get(warning.code)
    return any(run.layer is layer and (run.text or block.axes) for run in run_kinds(block))


def _locate(sums: Sequence[int], value: float) -> tuple[int, float]:
    """The interval between these running sums that holds the value, and how far into it that is, from 0 to 1."""
    at = min(max(bisect_right(sums, value) - 1, 0), len(sums) - 2)
    return at, min((value - sums[at]) / max(sums[at + 1] - sums[at], 1), 1)
