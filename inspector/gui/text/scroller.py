"""Scrolling through rows. The position is a row and an offset into it, so changes above the view do not move it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QFrame

from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import ViewOptions
from inspector.gui.state.location import Location
from inspector.gui.text.row_model import HEAD, RowIndex, RowModel, RowOptions
from inspector.gui.text.rows import ViewRow
from inspector.gui.widgets import WHEEL_NOTCH, wheel_zoom

MARGIN = 24  # Pixels beside and below the text.
LINE = 22  # Pixels that one step of the scroll bar moves.
_SMALLEST_ZOOM, LARGEST_ZOOM = 0.7, 3.0
_WHEEL_LINES = 3  # For each notch, as is usual on desktops.
_NARROWEST_TEXT = 100  # Pixels. In a narrower pane the text scrolls sideways.
_ROW_NUMBERS_WIDTH = 70  # Pixels at the left that a sheet's row numbers may cover.
_Action = QAbstractSlider.SliderAction


class ScrollPosition(NamedTuple):
    row_index: RowIndex
    offset: float = 0  # Pixels from the top of that row to the top of the view.


class VisibleRow(NamedTuple):
    row_index: RowIndex
    row: ViewRow
    top: float  # Pixels from the top of the view.


_START = ScrollPosition(RowIndex(0))


class RowScroller(QAbstractScrollArea):
    scrolled = Signal()  # Only when the user scrolls.
    row_model: RowModel | None = None  # Declared here, because Qt sends events before `__init__` has finished.
    _laid_out_width = 0  # The pane's width when the row model was made.

    def __init__(self, row_options: RowOptions, gutter: int = MARGIN) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)

        self.selected: Location | None = None
        self._row_options, self._gutter = row_options, gutter
        self._top = _START
        # Where the view was sent while the file is being read. It may get there only once more text lies below.
        self._destination: ScrollPosition | None = None
        self._syncing = False
        self.scrolled.connect(self._forget_destination)
        self.verticalScrollBar().actionTriggered.connect(self._step)
        self.horizontalScrollBar().setSingleStep(LINE)

    def set_contents(self, contents: Contents | None, view_options: ViewOptions | None = None) -> None:
        """Show another state of the same document without moving what is being read, or start afresh with None."""
        old, rows = self.row_model, list(self.rows())
        self.row_model = self._make_row_model(contents, view_options or ViewOptions()) if contents else None
        if not self.row_model or not old or not contents:
            self._destination = None
            self._move_to(_START)
            return
        self.row_model.inherit(old)
        place = ScrollPosition(self.row_model.nearest(self._top.row_index), self._top.offset)
        chosen = self.selected.block_only if self.selected else None
        destination, self._destination = self._destination, None if contents.summary else self._destination
        if destination and not destination.offset and self._top < destination:
            self.scroll_to(self.row_model.nearest(destination.row_index))
            return
        if self._top != _START:
            # Hold the selected block still if it is in view, or else the selected part, or else the first block.
            def rank(visible: VisibleRow) -> tuple[bool, ...]:
                part, block = visible.row_index.part, visible.row_index.block
                return Location(part, block) != chosen, not chosen or part != chosen.part, block == HEAD

            for visible in sorted(rows, key=rank):
                row_index = visible.row_index
                same = contents.follow(row_index.location, old.contents)
                now = self.row_model.nearest(
                    row_index._replace(part=same.part, block=HEAD if same.block is None else same.block)
                )
                if (same.block is not None or row_index.block == HEAD) and self.row_model.row(now).height:
                    place = ScrollPosition(now, -visible.top)
                    break
        self._move_to(place)

    def refresh(self) -> None:
        """Lay the rows out anew."""
        if self.row_model:
            row_index, into = self._top.row_index, self._top.offset
            share = into / (self.row_model.row(row_index).height or 1)
            self.row_model = self._make_row_model(self.row_model.contents, self.row_model.view_options)
            self._move_to(ScrollPosition(row_index, round(share * self.row_model.row(row_index).height)))

    def zoom(self, factor: float | None) -> None:
        """Enlarge the text by a factor. None gives it its usual size."""
        zoom = min(max(self._row_options.zoom * factor, _SMALLEST_ZOOM), LARGEST_ZOOM) if factor else 1.0
        self._row_options = self._row_options._replace(zoom=round(zoom, 2))
        self.refresh()

    def rows(self) -> Iterator[VisibleRow]:
        y, height = -self._top.offset, self.viewport().height()
        for row_index in self.row_model.walk(self._top.row_index) if self.row_model else ():
            if y >= height or not self.row_model:
                return
            if (row := self.row_model.row(row_index)).height:
                yield VisibleRow(row_index, row, y)
                y += row.height

    def scroll_by(self, pixels: float) -> None:
        self._move_to(ScrollPosition(self._top.row_index, self._top.offset + pixels))
        self.scrolled.emit()

    def scroll_to(self, row_index: RowIndex, above: float = 0) -> None:
        self._move_to(wanted := ScrollPosition(row_index, -above))
        self._destination = wanted if self.row_model and not self.row_model.contents.summary else None

    def _forget_destination(self) -> None:
        self._destination = None

    def reveal(self, row_index: RowIndex, area: QRectF, *, gently: bool = False) -> None:
        """Scroll an area of a row to the upper part of the view or, `gently`, just far enough to show it."""
        height, across = self.viewport().height(), self.horizontalScrollBar()
        y = next((visible.top for visible in self.rows() if visible.row_index == row_index), None)
        if y is None or y + area.top() < 0 or y + area.bottom() > height:
            down = row_index > self._top.row_index if y is None else y + area.top() >= 0
            above = (height - area.height() - LINE if down else LINE) if gently else height // 4
            self.scroll_to(row_index, max(above, 0) - area.top())
        first = across.value() + _ROW_NUMBERS_WIDTH if across.value() else 0
        if area.width() and not first <= area.left() <= across.value() + self.viewport().width() - MARGIN:
            across.setValue(int(area.left()) - self.viewport().width() // 2)

    def _make_row_model(self, contents: Contents, view_options: ViewOptions) -> RowModel:
        # The scroll bar's room is always kept, so that its coming and going does not rewrap the text.
        self._laid_out_width = self.width()
        right = self.width() - self.verticalScrollBar().sizeHint().width() - MARGIN + 8
        return RowModel(
            contents, view_options, self._gutter, max(right, self._gutter + _NARROWEST_TEXT), self._row_options
        )

    @staticmethod
    def _normalised(row_model: RowModel, row_index: RowIndex, into: float) -> ScrollPosition:
        """The same position, expressed by the row that it falls in."""
        while into < 0 and (before := row_model.before(row_index)):
            row_index, into = before, into + row_model.row(before).height
        while into > 0 and into >= row_model.row(row_index).height and (after := row_model.after(row_index)):
            row_index, into = after, into - row_model.row(row_index).height
        return ScrollPosition(row_index, max(into, 0))

    def _move_to(self, place: ScrollPosition) -> None:
        row_model, down, across = self.row_model, self.verticalScrollBar(), self.horizontalScrollBar()
        self._syncing = True
        if row_model:
            height, last = self.viewport().height(), row_model.last(len(row_model.contents.parts) - 1)
            end = self._normalised(row_model, last, row_model.row(last).height + MARGIN - height)
            self._top = min(self._normalised(row_model, place.row_index, place.offset), end)
            position, limit = (
                row_model.position(one.row_index, one.offset / (row_model.row(one.row_index).height or 1))
                for one in (self._top, end)
            )
            down.setRange(0, round(limit))
            down.setPageStep(height)
            if not down.isSliderDown():
                down.setValue(round(position))
            widest = max((visible.row.right for visible in self.rows()), default=0)
            across.setRange(0, max(round(widest) + MARGIN // 2 - self.viewport().width(), 0))
            across.setPageStep(self.viewport().width())
        else:
            self._top = place
            down.setRange(0, 0)
        self._syncing = False
        self.viewport().update()

    def _step(self, action: int) -> None:
        """The scroll bar's arrows and track move by exact pixels. Only its handle relies on estimated heights."""
        page = self.viewport().height() - LINE
        distances = {
            _Action.SliderSingleStepAdd: LINE,
            _Action.SliderSingleStepSub: -LINE,
            _Action.SliderPageStepAdd: page,
            _Action.SliderPageStepSub: -page,
        }
        if pixels := distances.get(_Action(action)):
            self.scroll_by(pixels)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self.row_model and dy and not self._syncing:
            bar = self.verticalScrollBar()
            row_index, share = self.row_model.at_position(bar.value() + (bar.value() == bar.maximum()) * LINE)
            self._move_to(ScrollPosition(row_index, round(share * self.row_model.row(row_index).height)))
            self.scrolled.emit()
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if factor := wheel_zoom(event):
            self.zoom(factor)
        elif abs(event.angleDelta().x()) > abs(event.angleDelta().y()):
            super().wheelEvent(event)
        else:
            self.scroll_by(
                -(event.pixelDelta().y() or round(event.angleDelta().y() / WHEEL_NOTCH * _WHEEL_LINES * LINE))
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        # This is the viewport's event, which also comes when only the scroll bar has appeared.
        if self.width() != self._laid_out_width:
            self.refresh()
        else:
            self._move_to(self._top)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange:
            self.refresh()
        super().changeEvent(event)
