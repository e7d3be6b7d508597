"""What is drawn over a page. Boxes are in points of the page as displayed, so they need only scaling."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from inspector.gui import theme
from inspector.gui.state.location import PageHighlight
from inspector.gui.text.styles import is_doubtful, layer_style
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import draw_pill, draw_text, fill_rounded, pill_width
from inspector.model import Block, Box, Code, DocumentWarning, Layer
from inspector.model.joining import in_text

# The page is white in the dark appearance too, so overlays always use the light colours.
_PAPER = LIGHT
# More boxes of one kind would only cover the page, and be slow to paint.
_MOST_BOXES = 600
_MOST_WORDS = 4800  # Words are plain rectangles, which are quick to paint.
_MEASURED_CHARACTERS = 200  # Hidden text is fitted to its box by this many, as no line holds more.


def _tint(colour: str, alpha: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(alpha)
    return tinted


class OverlayPainter:
    """Draws on a page of this size in pixels, whose top left corner is the painter's origin."""

    def __init__(self, painter: QPainter, scale: float, size: QSizeF) -> None:
        self._painter, self._scale, self._page = painter, scale, QRectF(QPointF(), size)
        self._labels: list[QRectF] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def area(self, box: Box, grow: float = 3) -> QRectF:
        scaled = box.scaled(self._scale)
        return QRectF(scaled.x0, scaled.y0, scaled.width, scaled.height).adjusted(-grow, -grow, grow, grow)

    def areas(self, boxes: Sequence[Box], grow: float) -> list[QRectF]:
        """Boxes that touch are merged, because their edges would run through the words."""
        areas: list[QRectF] = []
        for box in boxes[:_MOST_BOXES]:
            area = self.area(box, grow)
            areas.append(areas.pop() | area if areas and areas[-1].intersects(area) else area)
        return areas

    def frame(
        self, area: QRectF, colour: str | QColor, width: float = 1.5, fill: float = 0, dashed: bool = False
    ) -> None:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self._painter.setPen(QPen(QColor(colour), width, style) if width else Qt.PenStyle.NoPen)
        self._painter.setBrush(_tint(QColor(colour).name(), fill) if fill else Qt.BrushStyle.NoBrush)
        self._painter.drawRoundedRect(area, 3, 3)

    def blocks(self, blocks: Sequence[Block]) -> None:
        for block in blocks[:_MOST_BOXES]:
            layers = {run.layer for run in block.runs[:_MOST_BOXES]}
            if block.box and layers == {Layer.FURNITURE}:
                self.frame(self.area(block.box), _tint(_PAPER.muted.foreground, 0.7), dashed=True)
            elif block.box and not (layers and layers <= {Layer.HIDDEN, Layer.REDACTED}):
                self.frame(self.area(block.box), _tint(_PAPER.accent.foreground, 0.3))

    def selection(self, block: Block | None, boxes: Sequence[Box]) -> None:
        if block and block.box:
            self.frame(self.area(block.box), _PAPER.accent.foreground, 2, 0.07)
        for area in self.areas(boxes, 1):
            self.frame(area, _PAPER.accent.foreground, 0, 0.16)

    def runs(self, blocks: Sequence[Block]) -> None:
        """Write hidden text where it lies, and frame the words that OCR doubts."""
        marked = [run for block in blocks for run in block.runs if run.layer is Layer.HIDDEN or is_doubtful(run)]
        for run in marked[:_MOST_BOXES]:
            if run.box and (style := layer_style(run.layer, _PAPER)):
                area, font = self.area(run.box, 0), QFont(theme.font())
                font.setPixelSize(100)
                fitting = (
                    100
                    * area.width()
                    / (QFontMetricsF(font).horizontalAdvance(run.text[:_MEASURED_CHARACTERS].strip()) or 1)
                )
                font.setPixelSize(max(int(min(area.height() * 0.85, fitting)), 1))
                self._painter.fillRect(area, _tint(style.tone.background, 0.85))
                draw_text(self._painter, area, run.text.strip(), font, style.tone.foreground)
            elif run.box:
                self.frame(self.area(run.box, 1), _PAPER.warning.foreground, 1, 0.15, dashed=True)

    def warnings(self, warnings: Iterable[DocumentWarning], chosen: DocumentWarning | None) -> None:
        for warning in warnings:
            hidden = warning.code is Code.HIDDEN_TEXT
            tone = _PAPER.hidden if hidden else _PAPER.tone(warning.severity)
            areas = self.areas(warning.boxes, 4 if warning.code is Code.FAILED_REDACTION else 3)
            for area in areas:
                self.frame(area, tone.foreground, 2.5 if warning == chosen else 1.5, 0.06, dashed=hidden)
            if areas:
                self._label(areas[0], warning.code.caption, tone)

    def words(self, words: Sequence[tuple[Box, str]]) -> None:
        self._painter.save()
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(_tint(_PAPER.good.foreground, 0.7))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRects([self.area(box, 0) for box, _ in words[:_MOST_WORDS]])
        self._painter.restore()

    def order(self, blocks: Sequence[Block]) -> None:
        """Number the blocks that are exported."""
        read = (block.box for block in blocks[:_MOST_BOXES] if block.box and any(map(in_text, block.runs)))
        corners = [self.area(box).topLeft() + QPointF(-10, 9) for box in read]
        self._painter.setPen(QPen(_tint(_PAPER.button, 0.55), 1.5))
        for start, end in pairwise(corners):
            self._painter.drawLine(start, end)
        for number, corner in enumerate(corners, 1):
            self._badge(corner, str(number), _PAPER.button)

    def highlights(self, highlights: Iterable[PageHighlight]) -> None:
        for (colour, label), group in groupby(
            list(highlights)[:_MOST_BOXES], lambda highlight: (highlight.colour, highlight.label)
        ):
            areas = self.areas([highlight.box for highlight in group], 2)
            for area in areas:
                self.frame(area, colour, 1, 0.16)
            if label:
                self._badge(areas[0].topRight() + QPointF(pill_width(label) / 2, 9), label, colour)

    def _badge(self, centre: QPointF, text: str, colour: str) -> None:
        width = max(pill_width(text) - 8, 16)
        area = QRectF(min(centre.x() - width / 2, self._page.right() - width), centre.y() - 8, width, 16)
        if self._labels and area.intersects(self._labels[-1]):
            area.moveTop(self._labels[-1].bottom() + 1)
        self._labels.append(area)
        fill_rounded(self._painter, area, colour, 8)
        draw_text(self._painter, area, text, theme.font(0.78, bold=True), "white", Qt.AlignmentFlag.AlignHCenter)

    def _label(self, area: QRectF, text: str, tone: theme.Tone) -> None:
        """Name a box: beside it if there is room, else above it, and always on the page."""
        label = QRectF(area.right() + 14, area.center().y() - 10, pill_width(text), 20)
        if label.right() > self._page.right() - 4:
            label.moveBottomRight(area.topRight() - QPointF(0, 3))
        label.moveLeft(min(max(label.left(), 4), self._page.right() - label.width() - 4))
        label.moveTop(min(max(label.top(), 4), self._page.bottom() - label.height() - 4))
        if not any(label.intersects(other) for other in self._labels):
            self._labels.append(label)
            draw_pill(self._painter, QPointF(label.left(), label.center().y()), text, tone)
