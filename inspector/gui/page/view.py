"""Painting the page, and selecting on it."""

from __future__ import annotations

from enum import StrEnum
from itertools import islice

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QShowEvent

from inspector.gui import theme
from inspector.gui.page.images import PageImages
from inspector.gui.page.labels import LabelPlacer
from inspector.gui.page.overlays import MOST_BOXES, OverlayPainter
from inspector.gui.page.scroller import PageScroller, rectangle
from inspector.gui.page.shown import ShownPage, ShownPages
from inspector.gui.page.words import PlacedWord
from inspector.gui.state.contents import Contents, selected_cell
from inspector.gui.state.display_text import TextRange
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import timer
from inspector.model import Box, Part

# While the user zooms or resizes, the old image is stretched. A new one is rendered after a pause of this length.
_RENDER_DELAY_MS = 60
_DRAG_PIXELS = 4  # A click may move the pointer this far without selecting anything.


class Overlay(StrEnum):
    """What can be drawn over the page. The value is the label of its check box."""

    WARNINGS = "Warnings"
    BLOCKS = "Blocks"
    ORDER = "Reading order"
    WORDS = "Words"


class PageView(PageScroller):
    page_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self._session = session
        self.page: ShownPage | None = None
        self.overlays = {Overlay.WARNINGS}
        self.pages, self.images = ShownPages(session, self), PageImages(session, self)
        # What the words on the page were placed from.
        self._part: Part | None = None
        self._view_options = session.view_options
        self._pressed: QPointF | None = None  # Where a drag began, in points.
        self._render_delay = timer(self, _RENDER_DELAY_MS, self._fetch)
        self.viewport().setMouseTracking(True)
        self.images.updated.connect(self._measure)
        self.moved.connect(self._fetch_soon)
        self.step_requested.connect(self._step)
        self.pages.changed.connect(lambda: self._follow(None))
        session.document_opened.connect(self._reset)
        session.contents_changed.connect(self._show_page)
        session.location_changed.connect(self._follow)
        for signal in self.moved, session.highlights_changed, session.text_selected:
            signal.connect(lambda *_: self.viewport().update())

    def show_overlay(self, name: Overlay, wanted: bool) -> None:
        self.overlays.add(name) if wanted else self.overlays.discard(name)
        self.viewport().update()

    def match_boxes(self) -> list[Box]:
        """The places of the words that Find has found on this page."""
        words, pattern = self.images.words, self._session.find_pattern
        matches = islice(words.matches(pattern), MOST_BOXES) if pattern else ()
        return [box for match in matches for box in words.boxes(match)]

    def showEvent(self, event: QShowEvent) -> None:
        self._follow(None)
        self._fetch_soon()

    def _reset(self) -> None:
        self.rotation = 0
        self._show_page()

    def _show_page(self) -> None:
        if self.isVisible():
            self.pages.print_pages()
        session, old, self.page = self._session, self.page, self.pages.page
        part = session.contents.parts[session.location.part] if session.contents else None
        # Most changes of the contents concern other pages, and need no repaint.
        if self.page == old and part is self._part and session.view_options == self._view_options:
            return
        self._part, self._view_options = part, session.view_options
        turned = self.images.turn_to(self.page)
        self.images.place_words()
        self._measure()
        if turned:
            self.verticalScrollBar().setValue(0)
            self._fetch()
        self.page_changed.emit()

    def _measure(self) -> None:
        page, whole = self.page, self.images.whole
        if page and page.width and page.height:
            self.points = QSizeF(page.width, page.height)
        elif whole:
            self.points = QSizeF(whole.width, whole.height)
        self.update_ranges()

    def _follow(self, origin: object) -> None:
        self._show_page()
        self.viewport().update()
        if origin is not self and (box := next(iter(self._session.location.boxes), None) or self._selected_box()):
            self.reveal(box)

    def _selected_box(self) -> Box | None:
        contents, location = self._session.contents, self._session.location
        if not contents or not self.page or not (block := contents.block(location)):
            return None
        if self.page.printed is None:
            return block.box
        cell = selected_cell(contents, location)
        own = (one for one in self.page.printed if Location(one.part, one.block) == location.block_only)
        boxes = [one.box for one in own if cell in (None, one.cell)]
        return Box.around(boxes) if boxes else None

    def _step(self, direction: int) -> None:
        before = self.page
        self.pages.step(direction, self)
        if direction < 0 and self.page != before:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _fetch_soon(self) -> None:
        self._render_delay.start(_RENDER_DELAY_MS if self.images.whole else 0)

    def _fetch(self) -> None:
        if self.page and self.isVisible():
            scale = self.scale * self.devicePixelRatioF()
            self.images.fetch(self.points.width(), self.points.height(), scale, self.visible_box())

    def paintEvent(self, _: QPaintEvent) -> None:
        images, contents = self.images, self._session.contents
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(theme.colours().canvas))
            if self.page:
                painter.fillRect(self.page_rect(), Qt.GlobalColor.white)
            if images.whole:
                self._draw(painter, QRectF(QPointF(), self.points), images.whole.image)
            elif failure := images.failure or self.pages.failure:
                self._write(painter, f"The page cannot be shown.\n{failure}")
            elif not self.page and self.pages.can_print:
                self._write(painter, "LibreOffice is laying out the pages…")
            elif not self.page:
                self._write(painter, "The selected text is on no page.")
            if images.detail:
                self._draw(painter, rectangle(images.detail.area), images.detail.image)
            if self.page and contents:
                self._paint_overlays(painter, contents, self.page)

    def _write(self, painter: QPainter, message: str) -> None:
        painter.setPen(QColor((LIGHT if self.page else theme.colours()).muted.foreground))
        area = QRectF(self.viewport().rect()).adjusted(40, 80, -40, 0)
        painter.drawText(area, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, message)

    def _draw(self, painter: QPainter, area: QRectF, image: QImage) -> None:
        """An image that was rendered for this size is drawn pixel for pixel, as slight stretching would blur it."""
        exact = QSizeF(image.size()) * (1 / (self.devicePixelRatioF() * self.scale))
        fits = abs(exact.width() - area.width()) * self.scale <= 2
        painter.save()
        painter.setTransform(self.to_view())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not fits)
        painter.drawImage(QRectF(area.topLeft(), exact) if fits else area, image)
        painter.restore()

    def _paint_overlays(self, painter: QPainter, contents: Contents, page: ShownPage) -> None:
        session, images = self._session, self.images
        labels = LabelPlacer(self.page_rect(), self.to_page(), images.whole)
        overlays, location = OverlayPainter(painter, self.to_view(), labels), session.location
        is_own = page.printed is None
        shown = self.overlays if is_own else set()
        blocks, warnings = contents.parts[location.part].blocks, contents.warnings_of(location.part)
        matches, selected = self.match_boxes(), images.words.boxes(span) if (span := session.selected_text) else []
        overlays.marks(matches, LIGHT.match)
        overlays.marks(selected, LIGHT.current_match if set(selected) <= set(matches) else LIGHT.selection)
        if Overlay.BLOCKS in shown:
            overlays.blocks(blocks)
        if Overlay.WORDS in shown:
            overlays.words(images.drawn_words or ())
        framed = Overlay.WARNINGS in shown and location.warning in warnings
        overlays.selection(self._selected_box(), () if framed or session.selected_text else location.boxes)
        if Overlay.WARNINGS in shown:
            overlays.runs(blocks)
            overlays.warnings(warnings, location.warning)
        for on_page in session.highlights.values() if location.part < len(contents.pages) else ():
            overlays.highlights(on_page(page.number))
        if Overlay.ORDER in shown:
            overlays.order(blocks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        session, left = self._session, event.button() is Qt.MouseButton.LeftButton
        if not session.contents or not self.page or (not left and session.selected_text):
            return
        point = self.to_page().map(event.position())
        self._pressed = point if left else None
        session.go(self._location_at(session.contents, self.page, point.x(), point.y()), self)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, words = self.to_page().map(event.position()), self.images.words
        if self._pressed is None:
            over_word = words.at(point.x(), point.y())
            self.viewport().setCursor(Qt.CursorShape.IBeamCursor if over_word else Qt.CursorShape.ArrowCursor)
        elif (point - self._pressed).manhattanLength() * self.scale > _DRAG_PIXELS:
            self._select(*(words.nearest(end.x(), end.y()) for end in (self._pressed, point)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self.to_page().map(event.position())
        self._select(self.images.words.at(point.x(), point.y()))

    def _select(self, *ends: PlacedWord | None) -> None:
        if words := list(filter(None, ends)):
            span = TextRange(min(word.start for word in words), max(word.stop for word in words))
            self._session.select_text(span, self)

    def _location_at(self, contents: Contents, page: ShownPage, x: float, y: float) -> Location:
        part = self._session.location.part
        if page.printed is not None:
            under = min(
                (one for one in page.printed if one.box.contains(x, y)), key=lambda one: one.box.area, default=None
            )
            if not under:
                return Location(part)
            cells = contents.parts[under.part].blocks[under.block].cells
            return Location(under.part, under.block, cells[under.cell].start if cells else None)
        warned = (one for one in contents.warnings_of(part) if any(box.contains(x, y) for box in one.boxes))
        location = Location(part, contents.block_under(part, x, y), warning=next(warned, None))
        if block := contents.block(location):
            runs = (at for at, run in enumerate(block.runs) if run.box and run.box.contains(x, y))
            location = location._replace(run=next(runs, None))
            if (word := self.images.words.at(x, y)) and word.start.block == location.block:
                location = location._replace(word=word.text, boxes=(word.box,))
        return location
