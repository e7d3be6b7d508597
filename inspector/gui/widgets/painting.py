"""Shapes that the panes paint alike."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from inspector.gui import theme

# No line on a screen holds more characters, and measuring a longer text is slow.
_LINE_LENGTH = 400
_PILL_SCALE = 0.85


def fill_rounded(
    painter: QPainter, area: QRectF, fill: str | QColor, radius: float = 6, edge: str | None = None
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5) if edge else area, radius, radius)


def draw_text(
    painter: QPainter,
    area: QRectF,
    text: str,
    font: QFont,
    colour: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> bool:
    """Draw one line, cut short to fit, and return whether all of it did."""
    line = text[:_LINE_LENGTH].replace("\n", " ")
    fitted = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, area.width() + 1)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, fitted)
    return fitted == line


def pill_width(text: str) -> float:
    return QFontMetricsF(theme.font(_PILL_SCALE, bold=True)).horizontalAdvance(text) + 16


def draw_pill(painter: QPainter, left_centre: QPointF, text: str, tone: theme.Tone) -> None:
    font = theme.font(_PILL_SCALE, bold=True)
    height = QFontMetricsF(font).height() + 5
    area = QRectF(left_centre.x(), left_centre.y() - height / 2, pill_width(text), height)
    fill_rounded(painter, area, tone.background, height / 2)
    draw_text(painter, area, text, font, tone.foreground, Qt.AlignmentFlag.AlignHCenter)
