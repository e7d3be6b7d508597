"""What is drawn over a page. Labels stay upright when the page is turned."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTransform

from inspector.gui import theme
from inspector.gui.page.labels import LabelPlacer
from inspector.gui.page.scroller import rectangle
from inspector.gui.state.location import PageHighlight
from inspector.gui.text.styles import is_doubtful, layer_style
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import draw_pill, draw_text, fill_rounded, pill_width
from inspector.model import Block, Box, Code, DocumentWarning, Layer
from inspector.model.joining import in_text

# The page is white in the dark appearance too, so overlays always use the light colours.
_PAPER = LIGHT
# More boxes of one kind would only cover the page, and be slow to paint.
MOST_BOXES = 600
_MOST_LABELS = 50
_MOST_WORDS = 4800  # Words are plain rectangles, which are quick to paint.
_MEASURED_CHARACTERS = 200  # Hidden text is fitted to its box by this many, as no line holds more.
_OVERSAMPLING = 8  # Font sizes are whole numbers, so hidden text is written this much larger and scaled down.
_LABEL_HEIGHT, _BADGE_HEIGHT = 20, 16  # Pixels.


def _tint(colour: str, alpha: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(alpha)
    return tinted


def _badge_size(text: str) -> QSizeF:
    return QSizeF(max(pill_width(text) - 8, _BADGE_HEIGHT), _BADGE_HEIGHT)


def _tone(warning: DocumentWarning) -> theme.Tone:
    return _PAPER.hidden if warning.code is Code.HIDDEN_TEXT else _PAPER.tone(warning.severity)


class OverlayPainter:
    def __init__(self, painter: QPainter, to_view: QTransform, labels: LabelPlacer) -> None:
        self._painter, self._to_view, self._labels = painter, to_view, labels
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def area(self, box: Box, grow: float = 3) -> QRectF:
        return self._to_view.mapRect(rectangle(box)).adjusted(-grow, -grow, grow, grow)

    def areas(self, boxes: Sequence[Box], grow: float) -> list[QRectF]:
        """Boxes that touch are merged, because their edges would run through the words."""
        areas: list[QRectF] = []
        for box in boxes[:MOST_BOXES]:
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
        for block in blocks[:MOST_BOXES]:
            layers = {run.layer for run in block.runs[:MOST_BOXES]}
            if block.box and layers == {Layer.FURNITURE}:
                self.frame(self.area(block.box), _tint(_PAPER.muted.foreground, 0.7), dashed=True)
            elif block.box and not (layers and layers <= {Layer.HIDDEN, Layer.REDACTED}):
                self.frame(self.area(block.box), _tint(_PAPER.accent.foreground, 0.3))

    def marks(self, boxes: Sequence[Box], colour: str) -> None:
        """Colour the paper under these words, as a highlighter does."""
        self._painter.save()
        self._painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
        for box in boxes[:_MOST_WORDS]:
            self._painter.fillRect(self.area(box, 1.5), QColor(colour))
        self._painter.restore()

    def selection(self, block: Box | None, boxes: Sequence[Box]) -> None:
        if block:
            self.frame(self.area(block), _PAPER.accent.foreground, 2, 0.07)
        for area in self.areas(boxes, 1):
            self.frame(area, _PAPER.accent.foreground, 0, 0.16)

    def runs(self, blocks: Sequence[Block]) -> None:
        """Write hidden text where it lies, and frame the words that OCR doubts."""
        marked = [run for block in blocks for run in block.runs if run.layer is Layer.HIDDEN or is_doubtful(run)]
        for run in marked[:MOST_BOXES]:
            if run.box and (style := layer_style(run.layer, _PAPER)):
                self._labels.reserve(self.area(run.box, 0))
                area, font = rectangle(run.box.scaled(_OVERSAMPLING)), QFont(theme.font())
                font.setPixelSize(100)
                fitting = (
                    100
                    * area.width()
                    / (QFontMetricsF(font).horizontalAdvance(run.text[:_MEASURED_CHARACTERS].strip()) or 1)
                )
                font.setPixelSize(max(int(min(area.height() * 0.85, fitting)), 1))
                self._painter.save()
                self._painter.setTransform(QTransform.fromScale(1 / _OVERSAMPLING, 1 / _OVERSAMPLING) * self._to_view)
                self._painter.fillRect(area, _tint(style.tone.background, 0.85))
                draw_text(self._painter, area, run.text.strip(), font, style.tone.foreground)
                self._painter.restore()
            elif run.box:
                self.frame(self.area(run.box, 1), _PAPER.warning.foreground, 1, 0.15, dashed=True)

    def warnings(self, warnings: Sequence[DocumentWarning], chosen: DocumentWarning | None) -> None:
        framed = [(warning, self.areas(warning.boxes, 2)) for warning in warnings[:MOST_BOXES] if warning.boxes]
        for warning, areas in framed:
            for area in areas:
                self._labels.reserve(area)
                width = 2.5 if warning == chosen else 1.5
                self.frame(area, _tone(warning).foreground, width, 0.06, dashed=warning.code is Code.HIDDEN_TEXT)
        for warning, areas in framed[:_MOST_LABELS]:
            self._label(areas[0], warning)

    def words(self, words: Sequence[tuple[Box, str]]) -> None:
        self._painter.save()
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(_tint(_PAPER.good.foreground, 0.7))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRects([self.area(box, 0) for box, _ in words[:_MOST_WORDS]])
        self._painter.restore()

    def order(self, blocks: Sequence[Block]) -> None:
        """Number the blocks that are exported."""
        read = (block.box for block in blocks[:MOST_BOXES] if block.box and any(map(in_text, block.runs)))
        corners = [self.area(box).topLeft() + QPointF(-10, 9) for box in read]
        self._painter.setPen(QPen(_tint(_PAPER.button, 0.55), 1.5))
        for start, end in pairwise(corners):
            self._painter.drawLine(start, end)
        for number, corner in enumerate(corners, 1):
            area = QRectF(QPointF(), _badge_size(str(number)))
            area.moveCenter(corner)
            self._badge(area, str(number), _PAPER.button)

    def highlights(self, highlights: Iterable[PageHighlight]) -> None:
        for (colour, label), group in groupby(
            list(highlights)[:MOST_BOXES], lambda highlight: (highlight.colour, highlight.label)
        ):
            areas = self.areas([highlight.box for highlight in group], 2)
            for area in areas:
                self.frame(area, colour, 1, 0.16)
            size = _badge_size(label)
            if label and (place := self._labels.place(areas[0], size) or self._labels.in_margin(areas[0], size)):
                self._badge(place, label, colour)

    def _badge(self, area: QRectF, text: str, colour: str) -> None:
        fill_rounded(self._painter, area, colour, _BADGE_HEIGHT / 2)
        draw_text(self._painter, area, text, theme.font(0.78, bold=True), "white", Qt.AlignmentFlag.AlignHCenter)

    def _label(self, area: QRectF, warning: DocumentWarning) -> None:
        """Name a box. Where the page has no room for that, the warning's icon stands beside the page."""
        caption, tone = warning.code.caption, _tone(warning)
        if label := self._labels.place(area, QSizeF(pill_width(caption), _LABEL_HEIGHT)):
            draw_pill(self._painter, QPointF(label.left(), label.center().y()), caption, tone)
        elif icon := self._labels.in_margin(area, QSizeF(_BADGE_HEIGHT, _BADGE_HEIGHT)):
            colour = theme.colours().tone(warning.severity).foreground
            theme.draw_icon(self._painter, icon, theme.SEVERITY_ICONS[warning.severity], colour)
