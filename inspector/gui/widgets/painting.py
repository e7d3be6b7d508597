"""Shapes that the panes paint alike."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from inspector.gui import theme
from inspector.model.phrases import cut_after, cut_before
from inspector.text.words import is_right_to_left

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
    *,
    right_to_left: bool = False,
) -> bool:
    """Draw one line, cut short to fit, and return whether all of it did. From right to left, `align` is mirrored."""
    line = text[:_LINE_LENGTH].replace("\n", " ")
    fitted = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, area.width() + 1)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.setLayoutDirection(Qt.LayoutDirection.RightToLeft if right_to_left else Qt.LayoutDirection.LeftToRight)
    painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, fitted)
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    return fitted == line


def draw_match(painter: QPainter, area: QRectF, before: str, found: str, after: str) -> None:
    """Draw one line with the words that a search has found marked in it."""
    colours, metrics = theme.colours(), QFontMetricsF(theme.font())
    if (fitted := metrics.elidedText(before, Qt.TextElideMode.ElideLeft, area.width() / 3)) != before:
        before = cut_before(fitted.removeprefix("…"))
    room = area.width() - metrics.horizontalAdvance(before) - metrics.horizontalAdvance(found)
    if (fitted := metrics.elidedText(after, Qt.TextElideMode.ElideRight, room)) != after:
        after = cut_after(fitted.removesuffix("…"))
    mirrored, used = is_right_to_left(before + found + after), 0.0
    for text, marked in (before, False), (found, True), (after, False):
        width = min(metrics.horizontalAdvance(text), area.width() - used)
        place = QRectF(
            area.right() - used - width if mirrored else area.left() + used, area.top(), width, area.height()
        )
        if marked and text:
            spare = (area.height() - metrics.height() - 2) / 2
            fill_rounded(painter, place.adjusted(0, spare, 0, -spare), colours.match, 2)
        colour = colours.text if marked else colours.muted.foreground
        draw_text(painter, place, text, theme.font(), colour, right_to_left=mirrored)
        used += width


def pill_width(text: str) -> float:
    return QFontMetricsF(theme.font(_PILL_SCALE, bold=True)).horizontalAdvance(text) + 16


def draw_pill(painter: QPainter, left_centre: QPointF, text: str, tone: theme.Tone) -> None:
    font = theme.font(_PILL_SCALE, bold=True)
    height = QFontMetricsF(font).height() + 5
    area = QRectF(left_centre.x(), left_centre.y() - height / 2, pill_width(text), height)
    fill_rounded(painter, area, tone.background, height / 2)
    draw_text(painter, area, text, font, tone.foreground, Qt.AlignmentFlag.AlignHCenter)
