"""Tables, with their merged cells and header rows (ECMA-376 part 1, 17.4)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from inspector.formats.docx.content.nested_blocks import BlockMerger
from inspector.formats.docx.content.traversal import content_children, revised_by
from inspector.formats.docx.context import ReadContext, StoryItem
from inspector.formats.docx.deferred_rows import DEFERRED_ROWS
from inspector.formats.docx.formatting.run_format import TextSurface
from inspector.formats.docx.formatting.table_styles import TableFormat
from inspector.formats.docx.markup import VAL, child, is_on, value
from inspector.formats.ooxml.markup import Element, W, integer, tags
from inspector.model import Block, Cell, Run, table
from inspector.model.reasons.visibility import Hidden
from inspector.model.reasons.word import WordBlock

# Word's tables have at most 63 columns, though their grids can be finer.
_WIDEST_SPAN = 256
# Cell properties that affect neither the grid nor the text. Most cells have only these.
_LAYOUT_ONLY = tags("tcW tcBorders tcMar vAlign noWrap cnfStyle hideMark", W)
# A value that is repeated in a merged cell is short. Comparing all runs of a growing cell would take quadratic time.
_COMPARED_RUNS = 20
# In rows. A longer table comes in pieces, the first of which fills a screen.
_LONG_TABLE, _FIRST_PIECE, _PIECE = 1000, 100, 250


@dataclass(slots=True)
class _GrowingCell:
    row: int
    column: int
    column_span: int
    header: bool
    runs: list[Run]
    row_span: int = 1


def _rows_or_cells(parent: Element, context: ReadContext, name: str) -> list[tuple[Element, ReadContext]]:
    """A table's rows or a row's cells. If the file leaves that level out, the parent is taken as the only one."""
    found = list(content_children(parent, context))
    return found if not found or any(element.tag == W + name for element, _ in found) else [(parent, context)]


def _span(properties: Element | None, name: str) -> int:
    return min(max(integer(value(properties, name)) or 0, 0), _WIDEST_SPAN)


def _in_cell(context: ReadContext, surface: TextSurface) -> ReadContext:
    return context if surface is context.surface else context._replace(surface=surface)


def _continues_merge(merge: Element | None) -> bool:
    return merge is not None and merge.get(VAL) != "restart"


class _TableBuilder:
    def __init__(self, table_format: TableFormat, rows: int) -> None:
        self._format, self._rows = table_format, rows
        self._has_begun = False  # A piece of the table has been taken.
        self.cells: list[_GrowingCell] = []
        self.merger = BlockMerger()
        self._merging: dict[int, _GrowingCell] = {}  # By column, the cells of the row above that may span further rows.

    def add_row(self, number: int, row: Element, context: ReadContext, path: str) -> None:
        properties = child(row, "trPr")
        context = revised_by(properties, context)
        surface, row_shading = self._format.row_surface(context.surface, row), child(row, "tblPrEx/shd")
        header, column = is_on(child(properties, "tblHeader")), _span(properties, "gridBefore")
        if column:
            self.cells.append(_GrowingCell(number, 0, column, header, []))
        above, self._merging, left = self._merging, {}, None
        cells = _rows_or_cells(row, context, "tc")
        for index, (element, inner) in enumerate(cells, 1):
            cell_properties, source = child(element, "tcPr"), f"{path}/tc[{index}]"
            span, merge, merges_left, shading = 1, None, False, None
            if cell_properties is not None and any(one.tag not in _LAYOUT_ONLY for one in cell_properties):
                inner, shading = revised_by(cell_properties, inner), child(cell_properties, "shd")
                span, merge = _span(cell_properties, "gridSpan") or 1, child(cell_properties, "vMerge")
                merges_left = _continues_merge(child(cell_properties, "hMerge"))
            shading = row_shading if shading is None else shading
            inner = _in_cell(inner, self._format.cell_surface(surface, number, index - 1, len(cells), shading))
            if _continues_merge(merge) and column in above and above[column].column_span >= span:
                left = self._merging[column] = above[column]
                left.row_span += 1
                span = left.column_span
                self._append_covered(left, element, inner, source)
            elif merges_left and left:
                span = span if left.row == number else 0  # A cell that comes from above has its width already.
                left.column_span += span
                self._append(left, element, inner, source)
            else:
                left = _GrowingCell(number, column, span, header, [])
                self._append(left, element, inner, source)
                self.cells.append(left)
                if merge is not None:
                    self._merging[column] = left
            column += span

    def take_block(self) -> Block | None:
        """The rows that were added since the last call. None if they have no text."""
        cells, self.cells, self._merging = self.cells, [], {}
        if not any(cell.runs for cell in cells):
            return None
        top = cells[0].row if self._has_begun else 0
        stands_out = self._format.marks_first_row or (_is_bold(cells, 0) and not _is_bold(cells, 1))
        header_row = 0 if self._rows > 1 and stands_out else None
        contents = (
            (
                Cell(one.row - top, one.column, one.row_span, one.column_span, one.header or one.row == header_row),
                one.runs,
            )
            for one in cells
        )
        block, follows, self._has_begun = table(contents, reason=WordBlock.TABLE), self._has_begun, True
        return block.as_next_piece() if follows else block

    def _append(self, cell: _GrowingCell, element: Element, context: ReadContext, source: str) -> None:
        runs = self.merger.merge(context.story.document.readers.blocks(element, context, source), context.layer)
        cell.runs += [Run("\n", context.layer), *runs] if cell.runs and runs else runs

    def _append_covered(self, cell: _GrowingCell, element: Element, context: ReadContext, source: str) -> None:
        """Word neither shows nor numbers what a cell holds once it is merged into the one above."""
        text = "".join(one.text or "" for one in element.iter(W + "t")).strip()
        # Some programs repeat a merged cell's value in each of its rows.
        if text and text != "".join(run.text for run in cell.runs[:_COMPARED_RUNS]).strip():
            self._append(cell, element, context.unseen(Hidden.UNDER_MERGED_CELL), source)


def _is_bold(cells: list[_GrowingCell], row: int) -> bool:
    runs = [run for cell in cells if cell.row == row for run in cell.runs if run.text.strip()]
    return bool(runs) and all(run.style and run.style.bold for run in runs)


def _frame_cell(
    rows: list[tuple[Element, ReadContext]], table_format: TableFormat
) -> tuple[Element, ReadContext] | None:
    """The only cell of a table that just draws a box around several blocks, or that has no cells of its own."""
    if len(rows) != 1:
        return None
    [(row, row_context)] = rows
    cells = _rows_or_cells(row, revised_by(child(row, "trPr"), row_context), "tc")
    if len(cells) != 1:
        return None
    [(cell, context)] = cells
    if cell.tag == W + "tc" and len(list(content_children(cell, context))) <= 1:
        return None
    return cell, _in_cell(
        context,
        table_format.cell_surface(table_format.row_surface(context.surface, row), 0, 0, 1, child(cell, "tcPr/shd")),
    )


def _deferred_row_count(table_element: Element, context: ReadContext) -> int | None:
    """The number of rows of a table of which some are deferred."""
    if next(table_element.iter(DEFERRED_ROWS), None) is None:
        return None
    rows = (
        one
        for one in table_element.iter(W + "tr", DEFERRED_ROWS)
        if next(one.iterancestors(W + "tbl")) is table_element
    )
    counts = [context.story.document.deferred.count(one) if one.tag == DEFERRED_ROWS else 1 for one in rows]
    return sum(counts) if sum(counts) > len(counts) else None


def read_table(element: Element, context: ReadContext, path: str) -> Iterator[StoryItem]:
    """A long table comes in pieces, each cut where no merged cell goes on."""
    document, count = context.story.document, _deferred_row_count(element, context)
    listed = [] if count else _rows_or_cells(element, context, "tr")
    rows, count = listed or content_children(element, context), count or len(listed)
    table_format = document.table_styles.of_table(element, count)
    if frame := _frame_cell(listed, table_format):
        yield from document.readers.blocks(*frame, f"{path}/tr[1]/tc[1]")
        return
    grid = _TableBuilder(table_format, count)
    cut = _FIRST_PIECE if count > _LONG_TABLE and not context.nested else count
    for number, (row, inner) in enumerate(rows):
        if cut <= number < count and not any(map(_continues_merge, row.iter(W + "vMerge"))):
            yield from grid.merger.piece(grid.take_block())
            cut = number + _PIECE
        grid.add_row(number, row, inner._replace(nested=True), f"{path}/tr[{number + 1}]")
    yield from grid.merger.finish(grid.take_block())
