"""Painting the rows, and selecting text in them by mouse and keyboard."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip

from inspector.gui import theme
from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.contents import Contents, selected_cell
from inspector.gui.state.display_text import Cursor, TextRange, ViewOptions
from inspector.gui.state.location import Location
from inspector.gui.text import caret, styles
from inspector.gui.text.copying import END, selected_text
from inspector.gui.text.row_model import RowIndex, RowOptions
from inspector.gui.text.rows import ViewRow, WarningRow
from inspector.gui.text.scroller import LINE, MARGIN, RowScroller
from inspector.gui.text.text_layout import Highlight, TextLayout
from inspector.gui.widgets import timer, tooltip
from inspector.model import Layer, Run
from inspector.model.packed_tables import first_run_with

_Key = Qt.Key
_CARET_KEYS = _Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down, _Key.Key_Home, _Key.Key_End
_DRAG_MS = 30  # While a selection is dragged beyond the view, it scrolls this often.

# Gives the highlights for a range of a layout's text.
Highlighter = Callable[[TextLayout, int, int], Iterable[Highlight]]


class RowHit(NamedTuple):
    """What lies at a point of the view."""

    row_index: RowIndex
    row: ViewRow
    point: QPointF  # In the row.


def _cell_of(contents: Contents, location: Location) -> Cursor | None:
    """In a table without a page, the cell that the location's run or warning is in."""
    block, warning = contents.block(location), location.warning
    if not block or not block.cells or block.page:
        return None
    if location.run is None and warning and warning.reason:
        location = location._replace(run=first_run_with(block, warning.reason))
    cell = selected_cell(contents, location)
    return None if cell is None else Cursor(location.part, location.block or 0, cell)


class TextView(RowScroller):
    location_picked = Signal(object, bool)  # With the `Location`, and whether it was clicked and not reached by key.
    contents_changed = Signal()
    selection_changed = Signal()
    redaction_clicked = Signal(str)  # With its block's id.

    def __init__(self, name: str, row_options: RowOptions | None = None, gutter: int = MARGIN) -> None:
        super().__init__(row_options or RowOptions(), gutter)
        self.setAccessibleName(name)
        self.viewport().setMouseTracking(True)
        self.highlighters: list[Highlighter] = []
        self.shades_selected = True
        self.anchor: Cursor | None = None
        self.caret: Cursor | None = None
        self._keeps_in_view = False
        self.scrolled.connect(self._stop_keeping_in_view)
        self._copying = BackgroundTask(self)
        self._pointer = QPointF()
        self._drag = timer(self, _DRAG_MS, self._auto_scroll, repeat=True)

    @property
    def selection(self) -> TextRange | None:
        anchor, end = self.anchor, self.caret
        return TextRange(min(anchor, end), max(anchor, end)) if anchor and end and anchor != end else None

    def set_contents(self, contents: Contents | None, view_options: ViewOptions | None = None) -> None:
        old = self.row_model
        super().set_contents(contents, view_options)
        new, ends = self.row_model, [end for end in (self.anchor, self.caret) if end and end.block != END]
        if not (old and new and all(new.holds(end) and new.display(end).text == old.display(end).text for end in ends)):
            self.select(None, None)
        self.contents_changed.emit()

    def select(self, anchor: Cursor | None, end: Cursor | None) -> None:
        self.anchor, self.caret = anchor, end
        self.selection_changed.emit()
        self.viewport().update()

    def select_all(self) -> None:
        if self.row_model and (start := caret.end_of(self.row_model, start=True)):
            self.select(Cursor(len(self.row_model.contents.parts) - 1, END), start)

    def show_location(self, location: Location, scroll: bool) -> None:
        self._keeps_in_view = bool(location.warning) and (scroll or (self._keeps_in_view and location == self.selected))
        self.selected = location
        self.viewport().update()
        if not scroll or not self.row_model:
            return
        self.select(None, None)
        if location.block is None:
            self.scroll_to(RowIndex(location.part))
            return
        if cell := _cell_of(self.row_model.contents, location):
            self.select(cell, cell._replace(offset=len(self.row_model.display(cell).text)))
            self.show_cursor(cell)
            return
        row_index = self.row_model.first(location.part, location.block)
        self.reveal(row_index, QRectF(0, 0, 0, min(self.row_model.row(row_index).height, 4 * LINE)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A list or a page that appears must not push away the warning that the user has just gone to."""
        super().resizeEvent(event)
        if self._keeps_in_view and self.selected and event.size().expandedTo(event.oldSize()) != event.size():
            self.show_location(self.selected, scroll=True)

    def _stop_keeping_in_view(self) -> None:
        self._keeps_in_view = False

    def show_cursor(self, cursor: Cursor, *, gently: bool = False) -> None:
        if self.row_model and self.row_model.holds(cursor) and (layout := self.row_model.layout_of(cursor)):
            self.reveal(self.row_model.row_index_of(cursor), layout.caret(cursor.offset), gently=gently)

    def location_of(self, cursor: Cursor) -> Location:
        assert self.row_model
        display, block = self.row_model.display(cursor), self.row_model.block(cursor)
        run, (start, stop) = display.run_at(cursor.offset), caret.word_around(display, cursor.offset)
        box = block.cells[cursor.cell].box if block.cells else None
        return Location(cursor.part, cursor.block, run, display.plain[start:stop] or None, boxes=(box,) if box else ())

    def copy(self, cite: bool = False) -> None:
        """Copy the selected text, or else the selected block or part."""
        if span := self.selection:
            self.copy_range(span.start, span.stop, cite=cite)
        elif self.selected:
            part, block = self.selected.part, self.selected.block
            self.copy_range(Cursor(part, block or 0), Cursor(part, END if block is None else block, END), cite=cite)

    def copy_range(self, start: Cursor, stop: Cursor, *, cite: bool = False) -> None:
        if self.row_model:
            contents, view_options = self.row_model.contents, self.row_model.view_options
            self._copying.start(
                lambda token: selected_text(contents, view_options, start, stop, cite, token),
                QGuiApplication.clipboard().setText,
            )

    def hit(self, point: QPointF | QPoint, *, text: bool = False) -> RowHit | None:
        """The row at a point, or the nearest one; with `text`, the nearest that has any."""
        rows = [visible for visible in self.rows() if visible.row.layouts or not text]
        if not rows:
            return None
        near = min(rows, key=lambda one: max(one.top - point.y(), point.y() - one.top - one.row.height))
        return RowHit(
            near.row_index, near.row, QPointF(point.x() + self.horizontalScrollBar().value(), point.y() - near.top)
        )

    def cursor_at(self, point: QPointF | QPoint) -> Cursor | None:
        if not (hit := self.hit(point, text=True)):
            return None
        layout, y = hit.row.layout_near(hit.point.x()), hit.point.y()
        return layout.cursor(
            layout.start if y < 0 else layout.stop if y > hit.row.height else layout.offset_at(hit.point)
        )

    def _run_at(self, hit: RowHit | None) -> Run | None:
        if not hit or not hit.row.layouts or not self.row_model:
            return None
        layout = hit.row.layout_near(hit.point.x())
        offset = layout.character_at(hit.point)
        index = None if offset is None else layout.display.run_at(offset)
        return None if index is None else self.row_model.block(hit.row_index).runs[index]

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, height = theme.colours(), self.viewport().height()
        chosen = self.selected if self.shades_selected else None
        focus = self.caret if self.hasFocus() else None
        rows, view = list(self.rows()), QRectF(self.viewport().rect()).translated(self.horizontalScrollBar().value(), 0)
        with QPainter(self.viewport()) as painter:
            painter.translate(-view.left(), 0)
            for visible in rows:
                row, y = visible.row, visible.top
                painter.save()
                painter.translate(0, round(y))
                clip = QRectF(view.left(), max(-y, 0), view.width(), min(row.height, height - y) - max(-y, 0))
                painter.setClipRect(clip)
                if isinstance(row, WarningRow):
                    row.paint(painter, bool(chosen and chosen.warning == row.warning))
                else:
                    row.paint(painter, bool(chosen and chosen.block_only == visible.row_index.location))
                for layout in row.layouts_between(view.left(), view.right()):
                    layout.paint(painter, self._highlights(layout, clip), clip)
                    if focus and layout.cursor(layout.start) <= focus <= layout.cursor(layout.stop):
                        painter.fillRect(layout.caret(focus.offset), QColor(colours.text))
                row.paint_over(painter, view)
                painter.restore()
            if rows:
                rows[0].row.paint_heading(painter, view, -rows[0].top)

    def _highlights(self, layout: TextLayout, clip: QRectF) -> list[Highlight]:
        seen = layout.offsets_between(clip.top(), clip.bottom()) if self.highlighters else (0, 0)
        highlights = [highlight for marker in self.highlighters for highlight in marker(layout, *seen)]
        if span := self.selection:
            start, stop = max(span.start, layout.cursor(layout.start)), min(span.stop, layout.cursor(layout.stop))
            # A selected match keeps its own colour.
            if start < stop and all(
                (highlight.start, highlight.stop) != (start.offset, stop.offset) for highlight in highlights
            ):
                highlights.append(Highlight(start.offset, stop.offset, theme.colours().selection))
        return highlights

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit, left = self.hit(event.position()), event.button() is Qt.MouseButton.LeftButton
        if not hit or not self.row_model or (not left and self.anchor != self.caret):
            return
        if left and (action := hit.row.action_at(hit.point)):
            action()
            return
        cursor = self.cursor_at(event.position())
        extend = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self.select(self.anchor if extend and self.anchor else cursor, cursor)
        if left:
            self._pointer = event.position()
            self._drag.start()
        if isinstance(hit.row, WarningRow):
            self.location_picked.emit(self.row_model.contents.location_of(hit.row.warning), True)
        elif cursor and hit.row.layouts:
            self.location_picked.emit(self.location_of(cursor), True)
        else:
            self.location_picked.emit(hit.row_index.location, True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._drag.isActive():
            self.select(self.anchor, self.cursor_at(self._pointer) or self.caret)
            return
        hit = self.hit(self._pointer)
        run, shapes = self._run_at(hit), Qt.CursorShape
        clickable = (hit and hit.row.action_at(hit.point)) or (run and run.layer is Layer.REDACTED)
        plain = shapes.IBeamCursor if hit and hit.row.layouts else shapes.ArrowCursor
        self.viewport().setCursor(shapes.PointingHandCursor if clickable else plain)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, hit = self._drag.isActive(), self.hit(event.position())
        self._drag.stop()
        run = self._run_at(hit)
        if pressed and self.row_model and hit and run and run.layer is Layer.REDACTED and self.anchor == self.caret:
            self.redaction_clicked.emit(self.row_model.block(hit.row_index).id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.row_model and (cursor := self.cursor_at(event.position())):
            start, stop = caret.word_around(self.row_model.display(cursor), cursor.offset)
            self.select(cursor._replace(offset=start), cursor._replace(offset=stop))

    def _auto_scroll(self) -> None:
        """Scroll while the pointer is held beyond the top or the bottom."""
        y = self._pointer.y()
        if beyond := min(y, 0) or max(y - self.viewport().height(), 0):
            self.scroll_by(round(beyond))
            self.select(self.anchor, self.cursor_at(self._pointer) or self.caret)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        if key in (_Key.Key_PageUp, _Key.Key_PageDown):
            self.scroll_by((self.viewport().height() - LINE) * (1 if key == _Key.Key_PageDown else -1))
            self._move_caret(self.cursor_at(QPointF(0, self.viewport().height() / 2)), modifiers)
        elif key in _CARET_KEYS and self.row_model and not modifiers & Qt.KeyboardModifier.AltModifier:
            self.caret = self._caret_in_view()
            control = bool(modifiers & Qt.KeyboardModifier.ControlModifier)
            self._move_caret(self.caret and caret.moved(self.row_model, self.caret, key, control), modifiers)
        else:
            event.ignore()

    def _caret_in_view(self) -> Cursor | None:
        """The caret, or where there is none, the start of the selected block or of the view."""
        if self.caret:
            return self.caret
        chosen = self.selected.block_only if self.selected else None
        layouts = [visible.row.layouts[0] for visible in self.rows() if visible.row.layouts]
        layout = min(layouts, key=lambda one: Location(one.cell.part, one.cell.block) != chosen, default=None)
        self.anchor = layout.cursor(layout.start) if layout else None
        return self.anchor

    def _move_caret(self, cursor: Cursor | None, modifiers: Qt.KeyboardModifier) -> None:
        if cursor:
            self.select(
                self.anchor if modifiers & Qt.KeyboardModifier.ShiftModifier and self.anchor else cursor, cursor
            )
            self.show_cursor(cursor, gently=True)
            self.location_picked.emit(self.location_of(cursor), False)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.row_model:
            run = self._run_at(self.hit(event.pos()))
            tip = styles.explain(run, self.row_model.contents.document.include) if run else ""
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return super().viewportEvent(event)
