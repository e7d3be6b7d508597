"""The coloured strip at the top of a document or a folder."""

from __future__ import annotations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from inspector.gui import theme
from inspector.gui.widgets.controls import Label, column, row
from inspector.model import Severity
from inspector.model.summary import Summary
from inspector.pipeline import Progress


class Banner(QWidget):
    """A summary in the colour of its severity, with a line along its foot that shows the progress of any work."""

    def __init__(self, *controls: QWidget | QLayout) -> None:
        super().__init__()
        self._severity: Severity | None = Severity.INFO
        self._progress: Progress | None = None
        self.headline, self.detail = Label(scale=1.2, bold=True), Label(muted=True)
        for label in self.headline, self.detail:
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            label.setMinimumWidth(360)
        layout = row(column(self.headline, self.detail, spacing=3), *controls, spacing=24)
        layout.setStretch(0, 1)
        layout.setContentsMargins(56, 11, 14, 12)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_summary(self, summary: Summary, progress: Progress | None) -> None:
        self._severity, self._progress = summary.severity, progress
        self.headline.setText(summary.headline)
        self.detail.setText(summary.detail)
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, progress = theme.colours(), self._progress
        tone, width, height = colours.tone(self._severity), self.width(), self.height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(tone.background))
            painter.fillRect(0, height - 1, width, 1, QColor(colours.line))
            icon = "progress-clock" if progress else theme.SEVERITY_ICONS[self._severity]
            theme.draw_icon(painter, QRectF(17, 0, 26, height - 2), icon, tone.foreground)
            if progress and progress.total:
                painter.fillRect(0, height - 3, width * progress.done // progress.total, 3, QColor(colours.button))
