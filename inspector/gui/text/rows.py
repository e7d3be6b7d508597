"""The rows of the text pane that are not a block's text. Each paints itself with its top at zero."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from inspector.gui import theme
from inspector.gui.state.suggested_actions import SuggestedAction
from inspector.gui.text.text_layout import TextLayout
from inspector.gui.widgets import draw_text, fill_rounded
from inspector.model import DocumentWarning, Reference
from inspector.review.remedies import plain_remedy

# Pixels from the text to the edge of its background.
PADDING = 8
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap


class ViewRow:
    """A row with nothing in it. Text lies between `left` and `right`."""

    height = 0.0
    layouts: Sequence[TextLayout] = ()
    remark = ""  # What the row says besides the document's text, for a screen reader.

    def __init__(self, left: float, right: float) -> None:
        self.left, self.right = left, right

    def background_rect(self, top: float, bottom: float) -> QRectF:
        return QRectF(self.left - PADDING, top, self.right - self.left + 2 * PADDING, bottom - top)

    def paint(self, painter: QPainter, selected: bool) -> None:
        """Paint what lies behind the text."""

    def paint_over(self, painter: QPainter, view: QRectF) -> None:
        """Paint what lies over the text, and stays in the `view` while that scrolls sideways."""

    def paint_heading(self, painter: QPainter, view: QRectF, scrolled: float) -> None:
        """Paint what stays at the top of the view while this is its first row, which is `scrolled` pixels above it."""

    def layouts_between(self, left: float, right: float) -> Sequence[TextLayout]:
        """At least those that reach into this range."""
        return self.layouts

    def action_at(self, point: QPointF) -> Callable[[], object] | None:
        return None

    def layout_near(self, x: float) -> TextLayout:
        return min(self.layouts, key=lambda layout: max(layout.origin.x() - x, x - layout.origin.x() - layout.width))


class SeparatorRow(ViewRow):
    """A part's reference, with a remark such as its attachment's name, or that it is blank."""

    height = 40.0

    def __init__(self, left: float, right: float, reference: Reference, remark: str) -> None:
        super().__init__(left, right)
        self._reference, self._remark = reference, remark
        self.remark = f"{reference.label} {remark}".strip()

    def paint(self, painter: QPainter, selected: bool) -> None:
        colours, font = theme.colours(), theme.font(0.92, bold=True, mono=True)
        area = QRectF(self.left, 12, self.right - self.left, 24)
        draw_text(
            painter, area, self._reference, font, colours.accent.foreground if selected else colours.muted.foreground
        )
        area.setLeft(self.left + QFontMetricsF(font).horizontalAdvance(self._reference) + 10)
        if self._remark:
            draw_text(
                painter, area, self._remark, theme.font(0.92), colours.muted.foreground, Qt.AlignmentFlag.AlignRight
            )
            area.setRight(self.right - QFontMetricsF(theme.font(0.92)).horizontalAdvance(self._remark) - 10)
        painter.fillRect(QRectF(area.left(), area.center().y(), max(area.width(), 0), 1), QColor(colours.line))


class WarningRow(ViewRow):
    """A warning in place, with a button if the window can do something about it."""

    def __init__(self, left: float, right: float, warning: DocumentWarning, suggestion: SuggestedAction | None) -> None:
        super().__init__(left, right)
        self.warning, self._suggestion = warning, suggestion
        self._words = warning.message + (
            "" if warning.remedy == warning.code.remedy else f" {plain_remedy(warning.remedy)}"
        )
        self.remark = f"{warning.code.caption}: {self._words}"
        metrics = QFontMetricsF(theme.font())
        button = metrics.horizontalAdvance(suggestion.label) + 32 if suggestion else 0
        self._title = QRectF(left + 30, 10, max(right - left - 40 - button, 60), metrics.height())
        room = self._title.translated(0, metrics.height() + 2)
        self._message = QRectF(room)
        self._message.setHeight(QFontMetricsF(theme.font(0.95)).boundingRect(room, _WRAPPED, self._words).height())
        self.height = round(self._message.bottom()) + 10
        self._button = QRectF(right - button - 2, (self.height - metrics.height() - 12) // 2, button, 0)
        self._button.setHeight(round(metrics.height()) + 12)

    def paint(self, painter: QPainter, selected: bool) -> None:
        colours, warning = theme.colours(), self.warning
        tone, card = colours.tone(warning.severity), self.background_rect(3, self.height - 3)
        fill_rounded(painter, card, tone.background, 4, tone.foreground if selected else None)
        painter.fillRect(QRectF(card.left(), card.top(), 3, card.height()), QColor(tone.foreground))
        area = QRectF(self.left + 4, card.top(), 18, card.height())
        theme.draw_icon(painter, area, theme.SEVERITY_ICONS[warning.severity], tone.foreground)
        draw_text(painter, self._title, warning.code.caption, theme.font(bold=True), tone.foreground)
        painter.setFont(theme.font(0.95))
        painter.setPen(QColor(colours.text))
        painter.drawText(self._message, _WRAPPED, self._words)
        if self._suggestion:
            fill_rounded(painter, self._button, colours.base, edge=colours.line)
            centred = Qt.AlignmentFlag.AlignHCenter
            draw_text(painter, self._button, self._suggestion.label, theme.font(), colours.text, centred)

    def action_at(self, point: QPointF) -> Callable[[], object] | None:
        return self._suggestion.action if self._suggestion and self._button.contains(point) else None
