"""A sheet as a grid, with its row numbers and column letters. These stay in view while the cells scroll."""

from __future__ import annotations

import functools
import heapq
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence, Set
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from inspector.gui import theme
from inspector.gui.text import styles
from inspector.gui.text.blocks import BlockContext, cells_of_row, paint_backgrounds
from inspector.gui.text.rows import ViewRow
from inspector.gui.text.text_layout import TextLayout, line_spacing, piece_count
from inspector.gui.widgets import draw_text
from inspector.model import Block, BlockKind, Cell, Layer
from inspector.model.packed_tables import run_kinds, stored_cell_text
from inspector.model.sheets import SheetAxes, cell_name, column_letters

# In pixels. A column is as wide as its texts within these bounds, and a longer text wraps.
_NARROWEST, _WIDEST = 56, 300
_PADDING, _GAP = 6, 6  # Pixels beside a cell's text, and above and below the grid.
# Columns are sized by this many cells at each end of the sheet, and by this many characters of each.
_MEASURED_CELLS, _MEASURED_CHARACTERS = 200, 80
_MEASURED_TEXTS = 6  # The widest text of a column is nearly always among this many longest.
_LABEL_SCALE = 0.88
_CORNER = 8  # Pixels: the sides of the triangle that marks a cell with a comment.
# Numbers, amounts and numeric dates stand at the right, as in a spreadsheet program.
_NUMBER = re.compile(r"[^\w\n]{0,3}\d[\d.,:/' \xa0\u202f-]*(E[+-]\d+)?[^\w\n]{0,3}")


class SheetGrid(NamedTuple):
    """What all rows of a sheet share."""

    left: float  # Of the row numbers.
    edges: Sequence[float]  # Where each column starts, and then where the last one ends.
    axes: SheetAxes  # Of the last piece, which has all the columns.
    zoom: float
    commented: Set[object]  # The names of the cells that have a comment.

    @property
    def letters_height(self) -> float:
        return line_spacing(theme.font(self.zoom * _LABEL_SCALE)) + 4

    def columns_between(self, left: float, right: float) -> range:
        return range(
            max(bisect_right(self.edges, left) - 1, 0), min(bisect_left(self.edges, right), len(self.edges) - 1)
        )

    def paint_label(self, painter: QPainter, area: QRectF, label: str, hidden: bool) -> None:
        """A hidden row's or column's label is in italics, and in the colours of hidden text."""
        colours, font = theme.colours(), theme.font(self.zoom * _LABEL_SCALE)
        if hidden:
            font = QFont(font)
            font.setItalic(True)
        painter.fillRect(area.adjusted(0, 0, 1, 1), QColor(colours.line))
        painter.fillRect(area.adjusted(1, 1, 0, 0), QColor(colours.hidden.background if hidden else colours.chrome))
        colour = (colours.hidden if hidden else colours.muted).foreground
        draw_text(painter, area, label, font, colour, Qt.AlignmentFlag.AlignHCenter)

    def paint_letters(self, painter: QPainter, top: float, view: QRectF) -> None:
        for at in self.columns_between(view.left(), view.right()):
            area = QRectF(self.edges[at], top, self.edges[at + 1] - self.edges[at], self.letters_height)
            number = self.axes.columns[at]
            self.paint_label(painter, area, column_letters(number), number in self.axes.hidden_columns)
        self.paint_label(painter, self.number_area(top, self.letters_height, view), "", False)

    def number_area(self, top: float, height: float, view: QRectF) -> QRectF:
        return QRectF(max(self.left, view.left()), top, self.edges[0] - self.left, height)


def sheet_grid(first: BlockContext, last: BlockContext, left: float, blocks: Sequence[Block]) -> SheetGrid:
    """The grid of a table whose first and last pieces these are, among a sheet's `blocks`."""
    assert last.block.axes
    axes, metrics = last.block.axes, QFontMetricsF(theme.font(first.zoom, bold=True))
    texts: list[list[str]] = [[""] for _ in axes.columns]
    sample = max(_MEASURED_CELLS, 2 * len(axes.columns))  # In a wide sheet, a header and one row.
    head, tail = range(len(first.block.cells))[:sample], range(len(last.block.cells))[-sample:]
    for context, indexes in (first, head), (last, tail):
        block, has_redaction = context.block, _has_redaction(context)
        for at in indexes:
            if (cell := block.cells[at]).column_span == 1:
                text = (
                    context.display(context.place._replace(cell=at)).text
                    if has_redaction
                    else stored_cell_text(block, cell)
                )
                texts[cell.column] += text[:_MEASURED_CHARACTERS].split("\n")
    edges = [round(left + metrics.horizontalAdvance(str(max(axes.rows[-1], 10))) + 2 * _PADDING)]
    for own in texts:
        width = max(map(metrics.horizontalAdvance, heapq.nlargest(_MEASURED_TEXTS, own, key=len))) + 2 * _PADDING + 4
        edges.append(edges[-1] + round(min(max(width, _NARROWEST * first.zoom), _WIDEST * first.zoom)))
    commented = {block.runs[0].source for block in blocks if block.kind is BlockKind.COMMENT and block.runs}
    return SheetGrid(left, edges, axes, first.zoom, commented)


def _has_redaction(context: BlockContext) -> bool:
    return any(run.layer is Layer.REDACTED for run in run_kinds(context.block))


def _plain(start: int, stop: int) -> tuple[()]:
    return ()


class SheetViewRow(ViewRow):
    """One row of a sheet. A cell that fits on one line is laid out only once it comes into view."""

    def __init__(
        self, context: BlockContext, grid: SheetGrid, row: int, piece: int, pieces: int, is_last: bool
    ) -> None:
        super().__init__(grid.left, grid.edges[-1])
        block = context.block
        assert block.axes
        self._context, self._grid, self._piece = context, grid, piece
        self._is_styled = context.raw or any(run.layer is not Layer.BODY or run.reason for run in run_kinds(block))
        self._number = block.axes.rows[row]
        self._is_hidden = self._number in block.axes.hidden_rows
        self._cells = {at: block.cells[at] for at in cells_of_row(block, row)}
        self._layouts: dict[int, TextLayout | None] = {}
        self.remark = "" if piece else f"Row {self._number}{', hidden' if self._is_hidden else ''}"
        columns = enumerate(grid.axes.columns) if grid.commented and not piece else ()
        self.commented_columns = [at for at, number in columns if cell_name(self._number, number) in grid.commented]
        self._top = _GAP + grid.letters_height if not (row or piece or block.continues) else 0
        font = theme.font(context.zoom, bold=True)
        metrics, differs = QFontMetricsF(font), context.raw or _has_redaction(context)
        heights: list[float] = [line_spacing(font)]
        for at, cell in self._cells.items():
            text, (left, right) = stored_cell_text(block, cell), self._sides(cell)
            may_wrap = (
                differs or "\n" in text or metrics.horizontalAdvance(text[:_WIDEST]) > right - left - 2 * _PADDING
            )
            if (may_wrap or "\t" in text) and (layout := self._layout(at)):
                heights.append(layout.height)
        self._bottom = self._top + max(heights) + 4
        self.height = self._bottom + (_GAP if is_last and piece + 1 == pieces else 0)

    @property
    def layouts(self) -> Sequence[TextLayout]:  # type: ignore[override]
        return self.layouts_between(self.left, self.right)

    def layouts_between(self, left: float, right: float) -> Sequence[TextLayout]:
        sides = ((at, self._sides(cell)) for at, cell in self._cells.items())
        return [layout for at, (start, end) in sides if start < right and end > left and (layout := self._layout(at))]

    def _sides(self, cell: Cell) -> tuple[float, float]:
        edges = self._grid.edges
        return edges[cell.column], edges[min(cell.column + cell.column_span, len(edges) - 1)]

    def _layout(self, at: int) -> TextLayout | None:
        if at not in self._layouts:
            context, cell = self._context, self._cells[at]
            place, (left, right) = context.place._replace(cell=at), self._sides(cell)
            display, font = context.display(place), theme.font(context.zoom, bold=cell.header)
            formats = (
                functools.partial(styles.formats, context.block, display, raw=context.raw)
                if self._is_styled
                else _plain
            )
            origin, width = QPointF(left + _PADDING, self._top + 2), right - left - 2 * _PADDING
            at_right = bool(_NUMBER.fullmatch(display.text))
            has_text = self._piece < piece_count(display.text)
            self._layouts[at] = (
                TextLayout(place, display, self._piece, origin, width, font, formats, at_right) if has_text else None
            )
        return self._layouts[at]

    def paint(self, painter: QPainter, selected: bool) -> None:
        view, edges, line = painter.clipBoundingRect(), self._grid.edges, QColor(theme.colours().line)
        merged = {at for cell in self._cells.values() for at in range(cell.column + 1, cell.column + cell.column_span)}
        painter.fillRect(QRectF(self.left, self._top, self.right - self.left, 1), line)
        painter.fillRect(QRectF(self.left, self._bottom, self.right - self.left + 1, 1), line)
        for at in self._grid.columns_between(view.left(), view.right()):
            if at + 1 not in merged:
                painter.fillRect(QRectF(edges[at + 1], self._top, 1, self._bottom - self._top), line)
        for at in self.commented_columns:
            corner = QPointF(edges[at + 1], self._top + 1)
            triangle = QPainterPath(corner)
            triangle.lineTo(corner - QPointF(_CORNER, 0))
            triangle.lineTo(corner + QPointF(0, _CORNER))
            painter.fillPath(triangle, QColor(theme.colours().accent.foreground))
        if self._is_styled:
            for layout in self.layouts_between(view.left(), view.right()):
                paint_backgrounds(painter, self._context.block, layout)

    def paint_over(self, painter: QPainter, view: QRectF) -> None:
        area = self._grid.number_area(self._top, self._bottom - self._top, view)
        self._grid.paint_label(painter, area, "" if self._piece else str(self._number), self._is_hidden)
        if self._top:
            self._grid.paint_letters(painter, _GAP, view)

    def paint_heading(self, painter: QPainter, view: QRectF, scrolled: float) -> None:
        if not self._top or scrolled > _GAP:
            self._grid.paint_letters(painter, 0, view)
