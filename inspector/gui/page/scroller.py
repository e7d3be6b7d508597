"""Zooming, turning and scrolling one page. Points are those of the page before the user turns it."""

from __future__ import annotations

import time
from enum import StrEnum

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from inspector.gui.widgets import wheel_zoom
from inspector.model import Box

_MARGIN = 18  # Pixels around the page.
# The zoom's range, as the page's width in pixels: from a thumbnail to single letters.
_NARROWEST, _WIDEST = 120, 20_000
_PIXELS_PER_POINT = 96 / 72
# The wheel turns the page only after a pause of this length, so that scrolling to the end does not overshoot.
_TURN_SECONDS = 0.25
# The selection is scrolled into view with this many pixels to spare at the side.
_SIDE_ROOM = 40
_LARGEST_SCROLL = 2**30  # A scroll bar's range is a 32-bit number.


class Fit(StrEnum):
    WIDTH = "Fit width"
    PAGE = "Fit page"


def rectangle(box: Box) -> QRectF:
    return QRectF(box.x0, box.y0, box.width, box.height)


class PageScroller(QAbstractScrollArea):
    zoomed = Signal()
    moved = Signal()  # Another part of the page is in view, or the same at another size.
    step_requested = Signal(int)  # The user has scrolled past an end of the page.

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.points = QSizeF(595, 842)  # The page's size. A4 is assumed until its own is known.
        self.rotation = 0  # Degrees clockwise.
        self._zoom: float | Fit = Fit.WIDTH  # A number is pixels a point.
        self._last_wheel_time = 0.0
        for bar in self.verticalScrollBar(), self.horizontalScrollBar():
            bar.setSingleStep(24)

    @property
    def zoom_title(self) -> str:
        return self._zoom if isinstance(self._zoom, Fit) else f"{self._zoom / _PIXELS_PER_POINT:.0%}"

    @property
    def scale(self) -> float:
        """Pixels a point."""
        if not isinstance(self._zoom, Fit):
            return self._zoom
        room, size = self.viewport().size(), self._turned_points()
        across = max(room.width() - 2 * _MARGIN, _NARROWEST) / size.width()
        down = max(room.height() - 2 * _MARGIN, _NARROWEST) / size.height()
        return min(across, down) if self._zoom is Fit.PAGE else across

    def page_rect(self) -> QRectF:
        """Where the page lies in the view."""
        size = self._turned_points() * self.scale
        left = max((self.viewport().width() - size.width()) // 2, _MARGIN) - self.horizontalScrollBar().value()
        return QRectF(QPointF(left, _MARGIN - self.verticalScrollBar().value()), size)

    def to_view(self) -> QTransform:
        turned = QTransform().rotate(self.rotation).scale(self.scale, self.scale)
        shift = self.page_rect().topLeft() - turned.mapRect(QRectF(QPointF(), self.points)).topLeft()
        return turned * QTransform.fromTranslate(shift.x(), shift.y())

    def to_page(self) -> QTransform:
        inverse, _ = self.to_view().inverted()
        return inverse

    def visible_box(self) -> Box:
        seen = self.to_page().mapRect(QRectF(self.viewport().rect()) & self.page_rect())
        return Box(seen.left(), seen.top(), seen.right(), seen.bottom())

    def zoom(self, change: float | Fit | None, around: QPointF | None = None) -> None:
        """Fit the page, or zoom by a factor and hold one point of the view still. None fits the width."""
        around = around or QRectF(self.viewport().rect()).center()
        point, width = self.to_page().map(around), self.points.width()
        if change is None or isinstance(change, Fit):
            self._zoom = change or Fit.WIDTH
        else:
            self._zoom = min(max(self.scale * change, _NARROWEST / width), _WIDEST / width)
        self.update_ranges()
        self._scroll_by(self.to_view().map(point) - around)
        self.zoomed.emit()

    def rotate(self, degrees: int) -> None:
        self.rotation = (self.rotation + degrees) % 360
        self.update_ranges()

    def reveal(self, box: Box) -> None:
        area, room = self.to_view().mapRect(rectangle(box)), QRectF(self.viewport().rect())
        across = 0 if 0 <= area.left() < room.width() - _SIDE_ROOM else area.left() - _SIDE_ROOM
        fits = area.top() >= 0 and area.top() + min(area.height(), room.height() / 2) < room.height()
        self._scroll_by(QPointF(across, 0 if fits else area.top() - room.height() / 4))

    def update_ranges(self) -> None:
        size, room = self._turned_points() * self.scale, self.viewport().size()
        for bar, length, seen in (
            (self.horizontalScrollBar(), size.width(), room.width()),
            (self.verticalScrollBar(), size.height(), room.height()),
        ):
            bar.setRange(0, max(min(round(length) + 2 * _MARGIN - seen, _LARGEST_SCROLL), 0))
            bar.setPageStep(seen)
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn, now = self.verticalScrollBar(), event.angleDelta().y(), time.monotonic()
        if factor := wheel_zoom(event):
            self.zoom(factor, event.position())
        elif not turn or bar.value() != (0 if turn > 0 else bar.maximum()):
            self._last_wheel_time = now
            super().wheelEvent(event)
        elif now - self._last_wheel_time > _TURN_SECONDS:
            self._last_wheel_time = now
            self.step_requested.emit(-1 if turn > 0 else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() == Qt.Key.Key_PageDown and bar.value() == bar.maximum():
            self.step_requested.emit(1)
        elif event.key() == Qt.Key.Key_PageUp and not bar.value():
            self.step_requested.emit(-1)
        else:
            super().keyPressEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.update_ranges()

    def _turned_points(self) -> QSizeF:
        return self.points.transposed() if self.rotation % 180 else self.points

    def _scroll_by(self, distance: QPointF) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + round(distance.x()))
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + round(distance.y()))
