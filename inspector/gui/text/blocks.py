"""The rows that show blocks: a piece of text, a picture, or one row of a table."""

from __future__ import annotations

import functools
from bisect import bisect_left
from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from inspector.gui import theme
from inspector.gui.state.display_text import Cursor, DisplayText
from inspector.gui.text import styles
from inspector.gui.text.rows import PADDING, ViewRow
from inspector.gui.text.text_layout import TextLayout, piece_count
from inspector.gui.widgets import draw_text, fill_rounded
from inspector.model import Block, BlockKind, Cell, Layer
from inspector.model.joining import in_text
from inspector.model.packed_tables import PackedCells
from inspector.model.reasons.slides import SlideText
from inspector.text.words import is_right_to_left

# A picture takes the same height before and after it loads, so that the text below it does not jump.
PICTURE_HEIGHT = 160
_INDENT, _DEEPEST_INDENT = 20, 6  # Pixels for each level of a list, and the deepest level that is indented.
# Columns are sized by a table's first cells, so that a long table costs no more than a short one.
_MEASURED_CELLS, _MEASURED_CHARACTERS = 200, 150
# In pixels: a short word fits the narrowest column, and a column has the usual width where there is room.
_NARROWEST_COLUMN, _USUAL_COLUMN = 70, 130
# A background that goes on in the next row is drawn this far beyond its own, which hides its rounded corners.
_OVERHANG = 9


class BlockContext(NamedTuple):
    """A block, and what its rows need to know besides."""

    block: Block
    place: Cursor
    display: Callable[[Cursor], DisplayText]
    include: Set[Layer]
    raw: bool
    zoom: float


class TablePieces(NamedTuple):
    """The positions in their part of the first and the last block of a long table. They are shown as one table."""

    first: int
    last: int


def table_pieces(blocks: Sequence[Block], at: int) -> TablePieces:
    first = last = at
    while first and blocks[first].continues == blocks[first - 1].id:
        first -= 1
    while last + 1 < len(blocks) and blocks[last + 1].continues == blocks[last].id:
        last += 1
    return TablePieces(first, last)


def paint_backgrounds(painter: QPainter, block: Block, layout: TextLayout) -> None:
    for start, stop, colour in styles.backgrounds(block, layout.display, layout.start, layout.stop):
        for area in layout.areas(start, stop):
            fill_rounded(painter, area, colour, 4)


class TextViewRow(ViewRow):
    def __init__(self, left: float, right: float, context: BlockContext, piece: int) -> None:
        super().__init__(left, right)
        block, display = context.block, context.display(context.place)
        self._block, self._first, self._last = block, not piece, piece + 1 == piece_count(display.text)
        layer = styles.sole_layer(block, display)
        self._style = styles.layer_style(layer) if layer and layer is not Layer.REDACTED else None
        self._tag = block.kind.value if block.kind in (BlockKind.FOOTNOTE, BlockKind.COMMENT) else ""
        if block.reason is SlideText.SPEAKER_NOTES:
            self._tag = "speaker notes"
        if self._style:
            exported = in_text(block.runs[display.runs[0]], context.include)
            name = "header or footer" if layer is Layer.FURNITURE and block.page else self._style.name
            self._tag = name + ("" if exported else ", not exported")
            left += 24
        if block.kind is BlockKind.LIST_ITEM:
            indent = _INDENT * min((block.level or 1) - 1, _DEEPEST_INDENT)
            left, right = (left, right - indent) if display.right_to_left else (left + indent, right)
        if self._tag:
            right -= min(QFontMetricsF(theme.font(0.88)).horizontalAdvance(self._tag) + 12, (right - left) / 2)
        self.remark = self._tag.capitalize() if self._first else ""
        self._gap = 0 if block.tight or block.kind is BlockKind.LIST_ITEM else 2
        origin = QPointF(left, 2 * self._gap + 1 if self._first else 0)
        font = styles.block_font(block, context.zoom)
        formats = functools.partial(styles.formats, block, display, raw=context.raw, labelled=bool(self._style))
        layout = TextLayout(context.place, display, piece, origin, right - left, font, formats)
        self.layouts = [layout]
        self.height = layout.origin.y() + layout.height + (2 * self._gap + 1 if self._last else 0)

    def paint(self, painter: QPainter, selected: bool) -> None:
        colours, layout, style = theme.colours(), self.layouts[0], self._style
        background = style.tone.background if style and style.tone != colours.muted else None
        if fill := background or (colours.accent.background if selected else None):
            # The background of a block that spans several rows is rounded only at its top and bottom.
            area = self.background_rect(
                self._gap / 2 if self._first else -_OVERHANG,
                self.height - (self._gap / 2 if self._last else -_OVERHANG),
            )
            fill_rounded(painter, area, fill, edge=style.tone.foreground if style and background and selected else None)
        line = QRectF(self.left, layout.origin.y(), self.right - self.left, layout.height / layout.lines)
        if style and self._first:
            theme.draw_icon(
                painter, QRectF(line.left(), line.top(), 16, line.height()), style.icon, style.tone.foreground
            )
        if self._tag and self._first:
            line.setLeft(layout.origin.x() + layout.width)
            foreground = style.tone.foreground if style else colours.muted.foreground
            draw_text(painter, line, self._tag, theme.font(0.88), foreground, Qt.AlignmentFlag.AlignRight)
        if not style:
            paint_backgrounds(painter, self._block, layout)


class PictureViewRow(ViewRow):
    """An image block's picture. `fetch` gives None while it loads, and a null image if it cannot be shown."""

    def __init__(
        self, left: float, right: float, context: BlockContext, fetch: Callable[[], QImage | None] | None
    ) -> None:
        super().__init__(left, right)
        self._fetch, box = fetch, context.block.box
        self._room = round(context.zoom * min(max(box.height, PADDING) if box else PICTURE_HEIGHT, PICTURE_HEIGHT))
        self.height = self._room + 2 * PADDING if fetch else 30

    def paint(self, painter: QPainter, selected: bool) -> None:
        colours, image = theme.colours(), self._fetch() if self._fetch else None
        if selected:
            fill_rounded(painter, self.background_rect(1, self.height - 1), colours.accent.background)
        if image is None or image.isNull():
            theme.draw_icon(painter, QRectF(self.left, 0, 16, self.height), "image-outline", colours.muted.foreground)
            words = "Picture" if image is None else "Picture, of a kind that cannot be shown"
            area = QRectF(self.left + 24, 0, self.right - self.left - 24, self.height)
            draw_text(painter, area, words, theme.font(), colours.muted.foreground)
            return
        room = QSizeF(self.right - self.left, self._room).boundedTo(QSizeF(image.size()))
        area = QRectF(
            QPointF(self.left, PADDING), QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, image)
        fill_rounded(painter, area, "transparent", 0, colours.line)


def cells_of_row(block: Block, row: int) -> range:
    """The positions of the cells that start in this row."""
    if isinstance(block.cells, PackedCells):
        return range(bisect_left(block.cells.rows, row), bisect_left(block.cells.rows, row + 1))
    first, stop = (bisect_left(block.cells, number, key=lambda cell: cell.row) for number in (row, row + 1))
    return range(first, stop)


def column_edges(context: BlockContext, left: float, right: float) -> list[float]:
    """The edge at which each column starts, followed by the table's last edge. The widest columns shrink first."""
    block, metrics = context.block, QFontMetricsF(theme.font(context.zoom, bold=True))
    wanted = [_NARROWEST_COLUMN] * max(cell.column + cell.column_span for cell in block.cells[:_MEASURED_CELLS])
    least = wanted.copy()  # Wide enough for each column's longest word.
    for at, cell in enumerate(block.cells[:_MEASURED_CELLS]):
        if cell.column_span == 1:
            text = context.display(context.place._replace(cell=at)).text[:_MEASURED_CHARACTERS]
            width = round(max(map(metrics.horizontalAdvance, text.split("\n")))) + 2 * PADDING + 2
            wanted[cell.column] = max(wanted[cell.column], width)
            word = round(metrics.horizontalAdvance(max(text.split(), key=len, default=""))) + 2 * PADDING + 2
            least[cell.column] = max(least[cell.column], min(word, _USUAL_COLUMN))
    room = int(right - left)
    if sum(roomy := [max(width, _USUAL_COLUMN) for width in wanted]) <= room:
        wanted = roomy
    widest = room
    for done, width in enumerate(sorted(wanted)):
        widest = room // (len(wanted) - done)
        if width > widest:
            break
        room -= width
    edges = [left]
    for width, narrowest in zip(wanted, least, strict=True):
        edges.append(edges[-1] + max(min(width, widest), narrowest))
    if not _starts_at_right(context):
        return edges
    return [left + max(right, edges[-1]) - edge for edge in edges]


def _starts_at_right(context: BlockContext) -> bool:
    """A table from a page keeps the order that it has there. Any other goes by the direction of its text."""
    cells = context.block.cells[:_MEASURED_CELLS]
    placed = sorted((cell.column, cell.box.x0) for cell in cells if cell.box)
    if len({column for column, _ in placed}) > 1:
        (_, first), (_, last) = placed[0], placed[-1]
        return first > last
    texts = (context.display(context.place._replace(cell=at)).text[:_MEASURED_CHARACTERS] for at in range(len(cells)))
    return is_right_to_left(" ".join(texts))


class TableViewRow(ViewRow):
    """One row of cells, or a piece of it where a cell is very long."""

    def __init__(
        self, context: BlockContext, edges: Sequence[float], row: int, piece: int, pieces: int, whole: TablePieces
    ) -> None:
        super().__init__(min(edges), max(edges))
        block, self._edges = context.block, edges
        self._block, self._cells = block, [block.cells[at] for at in cells_of_row(block, row)]
        self._opens, self._closes = (
            not piece,
            context.place.block == whole.last and row == block.cells[-1].row and piece + 1 == pieces,
        )
        self._top = 6 if context.place.block == whole.first and row == block.cells[0].row and not piece else 0
        layouts = []
        for at, cell in zip(cells_of_row(block, row), self._cells, strict=True):
            place = context.place._replace(cell=at)
            left, right = self._sides(cell)
            self.right = max(self.right, right)
            if piece < piece_count((display := context.display(place)).text):
                origin, font = QPointF(left + PADDING, self._top + 3), theme.font(context.zoom, bold=cell.header)
                formats = functools.partial(styles.formats, block, display, raw=context.raw)
                width, at_right = right - left - 2 * PADDING, edges[0] > edges[-1]
                layouts.append(TextLayout(place, display, piece, origin, width, font, formats, at_right))
        self.layouts = layouts
        self._bottom = self._top + max((layout.height + 6 for layout in layouts), default=0)
        self.height = self._bottom + (7 if self._closes else 0)

    def _sides(self, cell: Cell) -> list[float]:
        return sorted((self._edge(cell.column), self._edge(cell.column + cell.column_span)))

    def _edge(self, column: int) -> float:
        known = min(column, len(self._edges) - 1)
        if column > known and self._edges[0] > self._edges[-1]:  # No room is left of a table that starts at the right.
            return self._edges[0] + (column - known) * _USUAL_COLUMN
        return self._edges[known] + (column - known) * _USUAL_COLUMN

    def paint(self, painter: QPainter, selected: bool) -> None:
        colours = theme.colours()
        line, top, height = QColor(colours.line), self._top, self._bottom - self._top
        if selected:
            area = self.background_rect(1 if top else -_OVERHANG, self.height - (1 if self._closes else -_OVERHANG))
            fill_rounded(painter, area, colours.accent.background)
        painter.fillRect(QRectF(self.left, top, self.right - self.left, height), QColor(colours.base))
        sides = {self.left, self.right}
        for cell in self._cells:  # A column without a cell here is part of a merged cell, and gets no line.
            left, right = self._sides(cell)
            sides |= {left, right}
            if cell.header:
                painter.fillRect(QRectF(left, top, right - left, height), QColor(colours.chrome))
            if self._opens:
                painter.fillRect(QRectF(left, top, right - left, 1), line)
        for x in sides:
            painter.fillRect(QRectF(x, top, 1, height), line)
        if self._closes:
            painter.fillRect(QRectF(self.left, self._bottom, self.right - self.left + 1, 1), line)
        for layout in self.layouts:
            paint_backgrounds(painter, self._block, layout)
