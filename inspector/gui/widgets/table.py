"""Tables that ask only for the rows on screen, so that their length costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from inspector.gui import theme
from inspector.gui.widgets.controls import tooltip
from inspector.gui.widgets.painting import draw_text
from inspector.model.ranges import consecutive_ranges

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_INDENT, _ICON = 14, 16  # Pixels before the first column, and the side of an icon.
_WRAP = Qt.TextFlag.TextWordWrap
# A wrapped cell shows this many characters at most, or its row would not fit the pane.
_WRAPPED_LENGTH = 400
_WRAPPED_GAP = 16  # Pixels after wrapped text, or its lines would seem to run on into the next column.
_EMPTY_TEXT_HEIGHT = 160  # Pixels. In a tall table the text stays near the top.


class CellData(NamedTuple):
    """What a cell shows."""

    text: str
    colour: str | None = None
    font: QFont | None = None
    icon: tuple[str, str] | None = None  # Its name and colour.
    right_to_left: bool = False


Describe = Callable[[int], Sequence[CellData]]


class _TableModel(QAbstractTableModel):
    def __init__(self, table: LazyTable, titles: Sequence[str], right: Sequence[str]) -> None:
        super().__init__(table)
        self.titles, self.count = titles, 0
        self.alignments = [
            Qt.AlignmentFlag.AlignRight if title in right else Qt.AlignmentFlag.AlignLeft for title in titles
        ]
        self.describe: Describe = lambda _: ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self.alignments[section] | Qt.AlignmentFlag.AlignVCenter
        return ("" if section else "  ") + self.titles[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole) or not index.isValid():
            return None
        text = self.describe(index.row())[index.column()].text
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, table: LazyTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        details: Any = option  # PySide's type stubs lack the option's fields.
        selected = bool(details.state & QStyle.StateFlag.State_Selected)
        self._table.paint_cell(painter, QRectF(details.rect), index.row(), index.column(), selected)


class LazyTable(QTableView):
    """A function supplies the rows. `columns` gives each width in digits; a width of 0 shares the spare room."""

    row_chosen = Signal(int)  # The user moved to this row, or pressed Enter on it.

    def __init__(
        self,
        name: str,
        columns: dict[str, int],
        *,
        headed: bool = False,
        ruled: bool = False,
        right: Sequence[str] = (),
        wrapped: Sequence[str] = (),
        multiple: bool = False,
    ) -> None:
        """The selected row grows to show all of its `wrapped` columns. `multiple` rows can be selected if asked."""
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if multiple else modes.SingleSelection)
        rows, header = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(self.fontMetrics().height() + (14 if ruled else 5))
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setAccessibleName(name)
        self._ruled, self._quiet = ruled, False
        self._wrapped, self._grown = [list(columns).index(title) for title in wrapped], 0
        self._rows = _TableModel(self, list(columns), right)
        self.setModel(self._rows)
        # With the table's selection, the header would visit every selected row each time that it is painted.
        header.setSelectionModel(QItemSelectionModel(self._rows, header))
        self.setItemDelegate(_CellDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header.setVisible(headed)
        for at, digits in enumerate(columns.values()):
            header.resizeSection(at, digits * self.fontMetrics().horizontalAdvance("0"))
            if not digits:
                header.setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self._choose)

    def set_rows(self, count: int, describe: Describe) -> None:
        """Show other rows, and stay scrolled to the same place."""
        rows, self._quiet = self._rows, True
        if count < rows.count:
            rows.beginRemoveRows(_ROOT, count, rows.count - 1)
            rows.count, rows.describe = count, describe
            rows.endRemoveRows()
        elif count > rows.count:
            rows.beginInsertRows(_ROOT, rows.count, count - 1)
            rows.count, rows.describe = count, describe
            rows.endInsertRows()
        rows.describe, self._quiet = describe, False
        self.viewport().update()

    def select_quietly(self, row: int | None, *, scroll: bool = True) -> None:
        """Select a row, or none, without reporting it as the user's choice."""
        self._quiet = True
        if self._wrapped:
            self._grow(row)
        self.setAutoScroll(scroll)
        if row is None:
            self.clearSelection()
        else:
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(self._rows.index(row, 0), flags.ClearAndSelect | flags.Rows)
        self.setAutoScroll(True)
        self._quiet = False

    def select_several(self, rows: Sequence[int]) -> None:
        """Select these rising rows quietly, with the first as the current one. Without any, the selection stays."""
        if not rows:
            return
        self.select_quietly(rows[0])
        selection, last_column = QItemSelection(), self._rows.columnCount() - 1
        for stretch in consecutive_ranges(rows):
            selection.select(self._rows.index(stretch[0], 0), self._rows.index(stretch[-1], last_column))
        self._quiet = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._quiet = False

    def selected_rows(self) -> list[range]:
        selection = self.selectionModel().selection()
        stretches = (range(one.top(), one.bottom() + 1) for one in map(selection.at, range(selection.count())))
        return sorted(stretches, key=lambda stretch: stretch.start)

    def fit_current_row(self) -> None:
        if self._wrapped and self.selectionModel().hasSelection() and (row := self.currentIndex().row()) >= 0:
            self._grow(row)

    def _grow(self, row: int | None) -> None:
        line, metrics = self.verticalHeader().defaultSectionSize(), self.fontMetrics()
        self.setRowHeight(self._grown, line)
        if row is not None:
            entries, self._grown = self._rows.describe(row), row
            heights = (
                metrics.boundingRect(
                    0, 0, self.columnWidth(at) - 8 - _WRAPPED_GAP, 0, _WRAP, entries[at].text[:_WRAPPED_LENGTH]
                )
                for at in self._wrapped
            )
            self.setRowHeight(row, line + max(max(area.height() for area in heights) - metrics.height(), 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit_current_row()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Called from Python, painting takes the GIL once, instead of waiting for it at each call of the model.
        super().paintEvent(event)
        if not self._rows.count and (text := self.empty_text()):
            area = QRectF(0, 0, self.viewport().width(), min(self.viewport().height(), _EMPTY_TEXT_HEIGHT))
            with QPainter(self.viewport()) as painter:
                muted = theme.colours().muted.foreground
                draw_text(painter, area, text, theme.font(), muted, Qt.AlignmentFlag.AlignHCenter)

    def empty_text(self) -> str:
        """What the table says while it has no rows."""
        return ""

    def paint_background(self, painter: QPainter, area: QRectF, selected: bool) -> None:
        colours = theme.colours()
        if selected:
            painter.fillRect(area, QColor(colours.accent.background))
        if self._ruled:
            painter.fillRect(QRectF(area.left(), area.bottom() - 1, area.width(), 1), QColor(colours.line))

    def paint_cell(self, painter: QPainter, area: QRectF, row: int, column: int, selected: bool) -> None:
        colours, entry = theme.colours(), self._rows.describe(row)[column]
        self.paint_background(painter, area, selected)
        area = area.adjusted(4 if column else _INDENT, 0, -4, 0)
        if (line := self.verticalHeader().defaultSectionSize()) < area.height():
            if column in self._wrapped:
                painter.setFont(theme.font())
                painter.setPen(QColor(entry.colour or colours.text))
                top = (line - self.fontMetrics().height()) / 2
                painter.drawText(area.adjusted(0, top, -_WRAPPED_GAP, 0), _WRAP, entry.text[:_WRAPPED_LENGTH])
                return
            area.setHeight(line)
        if entry.icon:
            theme.draw_icon(painter, QRectF(area.left(), area.top(), _ICON, area.height()), *entry.icon)
            area.setLeft(area.left() + _ICON + 8)
        draw_text(
            painter,
            area,
            entry.text,
            entry.font or theme.font(),
            entry.colour or colours.text,
            self._rows.alignments[column],
            right_to_left=entry.right_to_left,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        if row >= 0 and event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif row >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.row_chosen.emit(row)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home) and not self.selected_rows():
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else max(row, 0))
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are keys for deciding, and Qt's search would ask for every row."""

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Whole rows are selected, so Home and End go to the first and the last row."""
        ends = QTableView.CursorAction.MoveHome, QTableView.CursorAction.MoveEnd
        return super().moveCursor(action, Qt.KeyboardModifier.ControlModifier if action in ends else modifiers)

    def copy(self) -> None:
        if (row := self.currentIndex().row()) >= 0:
            QGuiApplication.clipboard().setText("\t".join(entry.text for entry in self._rows.describe(row)))

    def _choose(self) -> None:
        if not self._quiet and len(selected := self.selected_rows()) == 1 and len(selected[0]) == 1:
            if self._wrapped:
                self._grow(selected[0].start)
            self.row_chosen.emit(selected[0].start)
