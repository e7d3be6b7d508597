"""The page, zoomed and scrolled."""

from __future__ import annotations

import time
from enum import StrEnum

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from inspector.gui import theme
from inspector.gui.page.images import PageImages
from inspector.gui.page.overlays import OverlayPainter
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.widgets import timer, wheel_zoom
from inspector.model import Box, Layer, Page

_MARGIN = 18  # Pixels around the page.
_A4 = QSizeF(595, 842)  # The size that is assumed until the page's own is known.
# The zoom's range, as the page's width in pixels: from a thumbnail to single letters.
_NARROWEST, _WIDEST = 120, 20_000
_PIXELS_PER_POINT = 96 / 72
# While the user zooms or resizes, the old image is stretched. A new one is rendered after a pause of this length.
_RENDER_DELAY_MS = 60
# The wheel turns the page only after a pause of this length, so that scrolling to the end does not overshoot.
_TURN_SECONDS = 0.25
# The selection is scrolled into view with this many pixels to spare at the side.
_SIDE_ROOM = 40
_LARGEST_SCROLL = 2**30  # A scroll bar's range is a 32-bit number.


class Overlay(StrEnum):
    """What can be drawn over the page. The value is the label of its check box."""

    WARNINGS = "Warnings"
    BLOCKS = "Blocks"
    ORDER = "Reading order"
    WORDS = "Words"


class PageView(QAbstractScrollArea):
    zoomed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Page")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._session = session
        self._zoom: float | None = None  # Pixels a point; None fits the width.
        self._last_wheel_time = 0.0
        self._drawn: Page | None = None
        self.overlays = {Overlay.WARNINGS, Overlay.BLOCKS}
        self.images = PageImages(session, self)
        self.images.updated.connect(self._update_geometry)
        self._render_delay = timer(self, _RENDER_DELAY_MS, self._fetch)
        for bar in self.verticalScrollBar(), self.horizontalScrollBar():
            bar.setSingleStep(24)
        session.document_opened.connect(self._show_page)
        session.contents_changed.connect(self._refresh_if_changed)
        session.location_changed.connect(self._follow)
        session.highlights_changed.connect(self.viewport().update)

    @property
    def page(self) -> Page | None:
        return self._session.page

    @property
    def percent(self) -> int | None:
        """The zoom, unless the page fits the width."""
        return round(100 * self._zoom / _PIXELS_PER_POINT) if self._zoom else None

    def page_rect(self) -> QRectF:
        """Where the page lies in the view."""
        size = self._points() * self._scale()
        left = max((self.viewport().width() - size.width()) // 2, _MARGIN) - self.horizontalScrollBar().value()
        return QRectF(QPointF(left, _MARGIN - self.verticalScrollBar().value()), size)

    def zoom(self, factor: float | None, around: QPointF | None = None) -> None:
        """Zoom by a factor, holding one point of the view still. None fits the page to the width."""
        around = around or QRectF(self.viewport().rect()).center()
        point, width = self._to_page(around), self._points().width()
        self._zoom = min(max(self._scale() * factor, _NARROWEST / width), _WIDEST / width) if factor else None
        self._update_geometry()
        self._scroll_by(self.page_rect().topLeft() + point * self._scale() - around)
        self.zoomed.emit()

    def show_overlay(self, name: Overlay, wanted: bool) -> None:
        self.overlays.add(name) if wanted else self.overlays.discard(name)
        self._update_geometry()

    def _points(self) -> QSizeF:
        page, whole = self.page, self.images.whole
        if page and page.width and page.height:
            return QSizeF(page.width, page.height)
        return QSizeF(whole.width, whole.height) if whole else _A4

    def _scale(self) -> float:
        return self._zoom or max(self.viewport().width() - 2 * _MARGIN, _NARROWEST) / self._points().width()

    def _to_page(self, point: QPointF) -> QPointF:
        return (point - self.page_rect().topLeft()) * (1 / self._scale())

    def _scroll_by(self, distance: QPointF) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + round(distance.x()))
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + round(distance.y()))

    def _refresh_if_changed(self) -> None:
        """Most changes concern other pages, and need no repaint."""
        if self.page is not self._drawn:
            self._show_page()

    def _show_page(self) -> None:
        self._drawn = self.page
        turned = self.images.turn_to(self.page.number if self.page else None)
        self._update_geometry()
        if turned:
            self.verticalScrollBar().setValue(0)
            self._fetch()

    def _follow(self, origin: object) -> None:
        self._show_page()
        contents, location = self._session.contents, self._session.location
        block = contents.block(location) if contents else None
        box = location.boxes[0] if location.boxes else block.box if block else None
        if box and origin is not self:
            corner = self.page_rect().topLeft() + QPointF(box.x0, box.y0) * self._scale()
            room = QRectF(self.viewport().rect())
            across = 0 if 0 <= corner.x() < room.width() - _SIDE_ROOM else corner.x() - _SIDE_ROOM
            fits = corner.y() >= 0 and corner.y() + min(box.height * self._scale(), room.height() / 2) < room.height()
            self._scroll_by(QPointF(across, 0 if fits else corner.y() - room.height() / 4))

    def _update_geometry(self) -> None:
        size, room = self._points() * self._scale(), self.viewport().size()
        for bar, length, seen in (
            (self.horizontalScrollBar(), size.width(), room.width()),
            (self.verticalScrollBar(), size.height(), room.height()),
        ):
            bar.setRange(0, max(min(round(length) + 2 * _MARGIN - seen, _LARGEST_SCROLL), 0))
            bar.setPageStep(seen)
        self._render_delay.start()
        self.viewport().update()

    def _fetch(self) -> None:
        if not self.page or not self.isVisible():
            return
        size, room = self._points(), QRectF(self.viewport().rect()) & self.page_rect()
        start, end = self._to_page(room.topLeft()), self._to_page(room.bottomRight())
        seen = Box(start.x(), start.y(), end.x(), end.y())
        self.images.fetch(size.width(), size.height(), self._scale() * self.devicePixelRatioF(), seen)
        if Overlay.WORDS in self.overlays:
            self.images.fetch_words()

    def paintEvent(self, _: QPaintEvent) -> None:
        images, place = self.images, self.page_rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(theme.colours().canvas))
            if not self.page:
                return
            painter.translate(place.topLeft())
            paper, overlays = QRectF(QPointF(), place.size()), OverlayPainter(painter, self._scale(), place.size())
            painter.fillRect(paper, Qt.GlobalColor.white)
            if images.whole:
                self._draw(painter, paper, images.whole.image)
            elif images.failure:
                painter.setPen(Qt.GlobalColor.darkGray)
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(paper.adjusted(20, 60, -20, 0), flags, f"The page cannot be shown.\n{images.failure}")
            if images.detail:
                self._draw(painter, overlays.area(images.detail.area, 0), images.detail.image)
            self._paint_overlays(overlays, self.page)

    def _draw(self, painter: QPainter, area: QRectF, image: QImage) -> None:
        """An image that was rendered for this size is drawn pixel for pixel, as slight stretching would blur it."""
        exact = QSizeF(image.size()) * (1 / self.devicePixelRatioF())
        fits = abs(exact.width() - area.width()) <= 2
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not fits)
        painter.drawImage(QRectF(area.topLeft(), exact) if fits else area, image)

    def _paint_overlays(self, overlays: OverlayPainter, page: Page) -> None:
        contents, location = self._session.contents, self._session.location
        assert contents
        blocks, chosen = contents.parts[location.part].blocks, contents.block(location)
        if Overlay.BLOCKS in self.overlays:
            overlays.blocks(blocks)
        if Overlay.WORDS in self.overlays:
            overlays.words(self.images.words)
        for on_page in self._session.highlights.values():
            overlays.highlights(on_page(page.number))
        framed = Overlay.WARNINGS in self.overlays and location.warning in contents.warnings_of(location.part)
        overlays.selection(chosen, () if framed else location.boxes)
        if Overlay.WARNINGS in self.overlays:
            overlays.runs(blocks)
            overlays.warnings(contents.warnings_of(location.part), location.warning)
        if Overlay.ORDER in self.overlays:
            overlays.order(blocks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        contents, part = self._session.contents, self._session.location.part
        if not contents:
            return
        point = self._to_page(event.position())
        x, y = point.x(), point.y()
        warned = (one for one in contents.warnings_of(part) if any(box.contains(x, y) for box in one.boxes))
        location = Location(part, contents.block_under(part, x, y), warning=next(warned, None))
        if block := contents.block(location):
            runs = (at for at, run in enumerate(block.runs) if run.box and run.box.contains(x, y))
            location = location._replace(run=next(runs, None))
            secret = location.run is not None and block.runs[location.run].layer is Layer.REDACTED
            if Overlay.WORDS in self.overlays and not secret:
                words = (
                    location._replace(word=word, boxes=(box,)) for box, word in self.images.words if box.contains(x, y)
                )
                location = next(words, location)
        self._session.go(location, self)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn, now = self.verticalScrollBar(), event.angleDelta().y(), time.monotonic()
        if factor := wheel_zoom(event):
            self.zoom(factor, event.position())
        elif not turn or bar.value() != (0 if turn > 0 else bar.maximum()):
            self._last_wheel_time = now
            super().wheelEvent(event)
        elif now - self._last_wheel_time > _TURN_SECONDS:
            self._last_wheel_time = now
            self._step_page(-1 if turn > 0 else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() == Qt.Key.Key_PageDown and bar.value() == bar.maximum():
            self._step_page(1)
        elif event.key() == Qt.Key.Key_PageUp and not bar.value():
            self._step_page(-1)
        else:
            super().keyPressEvent(event)

    def _step_page(self, step: int) -> None:
        if (part := self._session.location.part + step) >= 0:
            self._session.go(Location(part), self, remember=False)
            if step < 0:
                self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._render_delay.start()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_geometry()
