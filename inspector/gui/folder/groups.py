"""The counts by status: a bar, and under it a button for each status that filters the table."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QWidget

from inspector.gui import theme
from inspector.gui.widgets import draw_text, fill_rounded, row
from inspector.review.files import FileGroup

ICONS = {
    FileGroup.ERROR: "alert-octagon",
    FileGroup.FLAGGED: "alert",
    FileGroup.SCANNED: "text-recognition",
    FileGroup.UNREAD: "file-cancel-outline",
    FileGroup.EMPTY: "file-hidden",
    FileGroup.DISMISSED: "close-circle-outline",
    FileGroup.OK: "check-circle-outline",
}
# One bad file among 100,000 still shows in the bar.
_LEAST_WIDTH = 6
_GAP, _PADDING, _ICON = 2, 10, 16


def tone(group: FileGroup) -> theme.Tone:
    colours = theme.colours()
    tones = {
        FileGroup.ERROR: colours.error,
        FileGroup.FLAGGED: colours.warning,
        FileGroup.SCANNED: colours.accent,
        FileGroup.UNREAD: colours.muted,
        FileGroup.EMPTY: colours.hidden,
        FileGroup.DISMISSED: colours.good,
        FileGroup.OK: colours.good,
    }
    return tones[group]


class CountsBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(8)
        self.setAccessibleName("Files by status")
        self._counts: Mapping[FileGroup, int] = {}

    def set_counts(self, counts: Mapping[FileGroup, int]) -> None:
        self._counts = {group: files for group, files in counts.items() if files}
        self.setAccessibleDescription(", ".join(f"{group.value} {files}" for group, files in self._counts.items()))
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        area, outline = QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(area, area.height() / 2, area.height() / 2)
        room = area.width() + _GAP - (_LEAST_WIDTH + _GAP) * len(self._counts)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self._counts:
                painter.fillPath(outline, QColor(theme.colours().line))
            for group, files in self._counts.items():
                area.setWidth(_LEAST_WIDTH + room * files / sum(self._counts.values()))
                stretch = QPainterPath()
                stretch.addRect(area)
                painter.fillPath(outline & stretch, QColor(tone(group).foreground))
                area.translate(area.width() + _GAP, 0)


class _Chip(QAbstractButton):
    def __init__(self, group: FileGroup | None) -> None:
        super().__init__()
        self.status, self._title, self._number = group, group.value if group else "All", ""
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.set_count(0)

    def set_count(self, files: int) -> None:
        self._number = f"{files:,}"
        self.setText(f"{self._title} {self._number}")
        self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetricsF(theme.font(bold=True))
        width = metrics.horizontalAdvance(self.text()) + 2 * _PADDING + 4 + (_ICON + 6 if self.status else 0)
        return QSize(round(width), round(metrics.height()) + 12)

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            if self.isChecked() or self.underMouse() or self.hasFocus():
                fill = colours.accent.background if self.isChecked() else colours.canvas
                fill_rounded(painter, area, fill, edge=colours.accent.foreground if self.hasFocus() else None)
            area.adjust(_PADDING, 0, -_PADDING, 0)
            if self.status:
                place = QRectF(area.left(), 0, _ICON, area.height())
                theme.draw_icon(painter, place, ICONS[self.status], tone(self.status).foreground)
                area.setLeft(place.right() + 6)
            draw_text(painter, area, self._title, theme.font(bold=self.isChecked()), colours.text)
            draw_text(painter, area, self._number, theme.font(), colours.muted.foreground, Qt.AlignmentFlag.AlignRight)


class GroupFilter(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._chips = [_Chip(group) for group in (None, *FileGroup)]
        buttons = QButtonGroup(self)
        for chip in self._chips:
            buttons.addButton(chip)
        self.choose(None)
        buttons.buttonClicked.connect(self.changed)
        self.setLayout(row(*self._chips, spacing=2))

    @property
    def group(self) -> FileGroup | None:
        return next(chip.status for chip in self._chips if chip.isChecked())

    def choose(self, group: FileGroup | None) -> None:
        next(chip for chip in self._chips if chip.status is group).setChecked(True)

    def set_counts(self, counts: Mapping[FileGroup, int]) -> None:
        for chip in self._chips:
            chip.set_count(counts.get(chip.status, 0) if chip.status else sum(counts.values()))
            chip.setVisible(bool(not chip.status or counts.get(chip.status) or chip.isChecked()))
