"""A cell for each page, or for each group of pages where there are many."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from inspector.gui import theme
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.state.titles import part_title
from inspector.gui.widgets import draw_text, fill_rounded, tooltip
from inspector.model import Severity
from inspector.model.page_status import PageStatus
from inspector.model.summary import Summary

# In pixels: a cell's height, and the room around the cells for the ring that marks the selected one.
_HEIGHT, _RING = 30, 4
# The widths of a cell with its gap: the widest, the narrowest that has room for a number, and the narrowest of all.
_WIDEST, _NUMBERED, _NARROWEST = 30, 23, 6
# A wider strip would crowd the banner's sentence.
_FULL_WIDTH = 560
# Cells without numbers are bars, and a worse one is taller. These are shares of the full height.
_BAR_HEIGHTS = {None: 0.45, Severity.INFO: 0.6, Severity.WARNING: 0.8, Severity.ERROR: 1.0}
_PLAIN_STATUSES = {PageStatus.BLANK: "blank", PageStatus.UNREAD: "not read yet"}
_CORNER_ICONS = {Severity.WARNING: "alert", Severity.INFO: "information"}


class PageCell(NamedTuple):
    area: QRectF
    worst: int  # The position of its worst part.
    parts: range


class ComparisonScores(NamedTuple):
    """A comparison's result, which the banner and the strip show in place of the warnings."""

    summary: Summary
    statuses: Sequence[PageStatus]
    describe: Callable[[int], str]


class PageStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._scores: ComparisonScores | None = None
        self.setAccessibleName("Pages")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        for signal in session.document_opened, session.contents_changed, session.location_changed:
            signal.connect(self._refresh)

    @property
    def statuses(self) -> Sequence[PageStatus]:
        contents = self._session.contents
        if contents and self._scores and len(self._scores.statuses) == len(contents.parts):
            return self._scores.statuses
        return contents.statuses if contents and contents.pages else ()

    def show_scores(self, scores: ComparisonScores | None) -> None:
        self._scores = scores
        self._refresh()

    def cells(self) -> list[PageCell]:
        statuses, room = self.statuses, self.width() - 2 * _RING
        total = len(statuses)
        count = max(min(total, room // _NARROWEST), 1)
        step = min(room // count, _WIDEST)
        cells = []
        for cell in range(count if total else 0):
            parts = range(cell * total // count, (cell + 1) * total // count)
            own = statuses[parts.start : parts.stop]
            left = self.width() - _RING - (count - cell) * step
            area = QRectF(left, _RING, step - (4 if step >= _NUMBERED else 1), _HEIGHT)
            cells.append(PageCell(area, parts.start + own.index(max(own)), parts))
        return cells

    def sizeHint(self) -> QSize:
        return QSize(min(len(self.statuses) * _WIDEST, _FULL_WIDTH) + 2 * _RING, _HEIGHT + 2 * _RING)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(_FULL_WIDTH // 2, 100))

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, statuses, contents = theme.colours(), self.statuses, self._session.contents
        with QPainter(self) as painter:
            ring = None
            for cell in self.cells():
                is_attached = contents and contents.route(cell.worst)
                self._paint_cell(painter, cell.area, statuses[cell.worst], None if is_attached else cell.worst + 1)
                ring = cell.area if self._session.location.part in cell.parts else ring
            if ring:
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QColor(colours.text if self.hasFocus() else colours.accent.foreground))
                for grow in 1.5, 2.5:
                    painter.drawRoundedRect(ring.adjusted(-grow, -grow, grow, grow), 3 + grow, 3 + grow)

    def _paint_cell(self, painter: QPainter, area: QRectF, status: PageStatus, number: int | None) -> None:
        """The parts of an attachment have a paperclip in place of a number."""
        colours, error = theme.colours(), status is PageStatus.ERROR
        tone, empty = colours.tone(status.severity), status in (PageStatus.BLANK, PageStatus.UNREAD)
        numbered = area.width() >= _NUMBERED - 4
        fill = QColor(colours.error_fill if error else colours.base if empty else tone.foreground)
        if not numbered:
            area = area.adjusted(0, area.height() * (1 - _BAR_HEIGHTS[status.severity]), 0, 0)
            fill.setAlphaF(0.45 if status is PageStatus.GOOD else 1)
            fill_rounded(painter, area, fill, 1.5, colours.line if empty else None)
            return
        fill_rounded(painter, area, colours.base, 4, colours.line if empty else None)
        if not empty:
            fill.setAlphaF(1 if error else 0.28)
            fill_rounded(painter, area, fill, 4)
        foreground = "white" if error else colours.muted.foreground if status is PageStatus.UNREAD else colours.text
        if number:
            font = theme.font(0.85, bold=error)
            draw_text(painter, area, str(number), font, foreground, Qt.AlignmentFlag.AlignHCenter)
        else:
            theme.draw_icon(
                painter, QRectF(area.center().x() - 7, area.top(), 14, area.height()), "paperclip", foreground
            )
        if status.severity and (icon := _CORNER_ICONS.get(status.severity)):
            theme.draw_icon(painter, QRectF(area.right() - 11, area.top(), 10, 11), icon, tone.foreground)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event.position().x()):
            self._session.go(Location(cell.worst))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cells, here = self.cells(), self._session.location.part
        if event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right) or not cells:
            super().keyPressEvent(event)
            return
        at = next(at for at, cell in enumerate(cells) if here in cell.parts)
        at += 1 if event.key() == Qt.Key.Key_Right else -1
        self._session.go(Location(cells[min(max(at, 0), len(cells) - 1)].worst))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (cell := self._cell_at(event.pos().x())):
            QToolTip.showText(event.globalPos(), tooltip(self._describe(cell.worst, cell.parts)), self)
            return True
        return super().event(event)

    def _cell_at(self, x: float) -> PageCell | None:
        return min(self.cells(), key=lambda cell: abs(cell.area.center().x() - x), default=None)

    def _describe(self, worst: int, parts: range) -> str:
        contents = self._session.contents
        assert contents
        captions = dict.fromkeys(warning.code.caption for warning in contents.warnings_concerning(worst))
        about = (
            self._scores.describe(worst)
            if self._scores
            else ", ".join(captions) or _PLAIN_STATUSES.get(contents.statuses[worst], "no faults")
        )
        group = f"\nThe worst of {len(parts):,} from {part_title(contents, parts.start)} on" if len(parts) > 1 else ""
        return f"{part_title(contents, worst)}: {about}{group}"

    def _refresh(self) -> None:
        self.setVisible(bool(self.statuses))
        self.updateGeometry()
        self.update()
