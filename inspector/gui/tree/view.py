"""A table that looks and acts like a tree."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter

from inspector.gui import theme
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.widgets import CellData, LazyTable, draw_pill, draw_text, fill_rounded, pill_width
from inspector.text.words import is_right_to_left

# The indent for each level in pixels, the deepest level that is indented, and the width of the fold arrow.
_STEP, _DEEPEST, _FOLD = 18, 5, 26


class TreeNode(NamedTuple):
    location: Location
    title: str
    depth: int = 0
    unfolded: bool | None = None  # None where it has no children.
    icon: tuple[str, str] | None = None
    colour: str | None = None
    note: str = ""
    badge: theme.Tone | None = None  # With it, the note is drawn as a badge in these colours.


class TreeView(LazyTable):
    """Subclasses say which rows there are."""

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, {name: 0})
        self.session = session
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.setObjectName("padded")
        self.row_chosen.connect(lambda row: session.go(self.node(row).location, self))
        self.doubleClicked.connect(lambda index: self.toggle(index.row()))
        session.document_opened.connect(self._refill)
        session.contents_changed.connect(self._refill)
        session.location_changed.connect(self._follow)

    def node(self, row: int) -> TreeNode:
        raise NotImplementedError

    def count_rows(self) -> int:
        """Bring the rows up to date with the session and the folds, and count them."""
        raise NotImplementedError

    def row_of(self, location: Location) -> int | None:
        raise NotImplementedError

    def toggle_fold(self, row: int) -> None:
        raise NotImplementedError

    def parent_of(self, row: int) -> int:
        raise NotImplementedError

    def unfold_to(self, location: Location) -> bool:
        """Unfold what must be open to show a location, and say whether there was any."""
        return False

    def _refill(self) -> None:
        row, location, count = self.currentIndex().row(), self.session.location, self.count_rows()
        self.set_rows(count, lambda row: [CellData(self.node(row).title)])
        # An attachment and its first part have one location, and the user may be on either row.
        if not (0 <= row < count and self.selectedIndexes() and self.node(row).location == location.block_only):
            self.select_quietly(self.row_of(location) if self.session.contents else None, scroll=False)

    def _follow(self, origin: object) -> None:
        if origin is not self:
            if self.unfold_to(self.session.location):
                self._refill()
            self.select_quietly(self.row_of(self.session.location))

    def toggle(self, row: int) -> None:
        if self.node(row).unfolded is not None:
            self.toggle_fold(row)
            self._refill()

    def _indent(self, node: TreeNode) -> int:
        return _STEP * min(node.depth, _DEEPEST)

    def paint_cell(self, painter: QPainter, area: QRectF, row: int, column: int, selected: bool) -> None:
        colours, node = theme.colours(), self.node(row)
        painter.fillRect(area, QColor(colours.base))
        if selected:
            edge = colours.accent.foreground if self.hasFocus() else None
            fill_rounded(painter, area.adjusted(5, 0, -5, -1), colours.accent.background, edge=edge)
        left, right = area.left() + self._indent(node) + _FOLD, area.right() - 12
        if node.unfolded is not None:
            arrow = "chevron-down" if node.unfolded else "chevron-right"
            theme.draw_icon(painter, QRectF(left - 18, area.top(), 16, area.height()), arrow, colours.muted.foreground)
        if node.icon:
            theme.draw_icon(painter, QRectF(left, area.top(), 16, area.height()), *node.icon)
            left += 22
        if node.badge:
            right -= pill_width(node.note) - 2
            draw_pill(painter, QPointF(right, area.center().y() - 0.5), node.note, node.badge)
        elif node.note:
            right -= (width := QFontMetricsF(theme.font(0.92)).horizontalAdvance(node.note))
            place = QRectF(right, area.top(), width, area.height())
            draw_text(painter, place, node.note, theme.font(0.92), colours.muted.foreground)
        font = theme.font(bold=node.location.part == self.session.location.part and node.location.block is None)
        place = QRectF(left, area.top(), right - left - 6, area.height())
        draw_text(
            painter, place, node.title, font, node.colour or colours.text, right_to_left=is_right_to_left(node.title)
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.rowAt(int(event.position().y()))
        node = self.node(row) if row >= 0 else None
        if node and node.unfolded is not None and 0 <= event.position().x() - self._indent(node) < _FOLD:
            self.toggle(row)
            return
        super().mousePressEvent(event)
        # A folded part's row is already selected while one of its blocks is, so Qt reports no change.
        if node and node.location.block_only != self.session.location.block_only:
            self.row_chosen.emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.currentIndex().row(), event.key()
        if row >= 0 and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            if self.node(row).unfolded is (key == Qt.Key.Key_Left):
                self.toggle(row)
            elif key == Qt.Key.Key_Left:
                self.selectRow(self.parent_of(row))
        else:
            super().keyPressEvent(event)
