"""The list of warnings."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from inspector.gui import theme
from inspector.gui.state.session import Session
from inspector.gui.state.wording import plain_remedy
from inspector.gui.widgets import CellData, LazyTable, draw_text
from inspector.model import DocumentWarning


def _entries(warning: DocumentWarning) -> list[CellData]:
    colours = theme.colours()
    icon = theme.SEVERITY_ICONS[warning.severity], colours.tone(warning.severity).foreground
    return [
        CellData(warning.code.caption, font=theme.font(bold=True), icon=icon),
        CellData(warning.reference.label, colours.accent.foreground),
        CellData(warning.message),
        CellData(plain_remedy(warning.remedy), colours.muted.foreground),
    ]


class WarningsTable(LazyTable):
    def __init__(self, session: Session) -> None:
        columns = {"Warning": 21, "Where": 14, "Message": 0, "Remedy": 32}
        super().__init__("Warnings", columns, ruled=True, wrapped=("Message", "Remedy"))
        self.setVerticalScrollMode(LazyTable.ScrollMode.ScrollPerPixel)
        self._session = session
        self._warnings: Sequence[DocumentWarning] = ()
        self.row_chosen.connect(self._visit)
        session.document_opened.connect(self._refill)
        session.contents_changed.connect(self._refill)
        session.progress_changed.connect(self.viewport().update)
        session.location_changed.connect(lambda: self.select_quietly(self._row()))

    def step(self, direction: int) -> None:
        """Go to the next or the previous warning, wrapping around at the ends."""
        if not self._warnings:
            self._session.message_posted.emit("There are no warnings.")
        elif self._session.location.warning and (row := self._row()) is not None:
            self._visit((row + direction) % len(self._warnings))
        else:
            part = self._session.location.part
            self._visit(((self._first_from(part) if part else 0) - (direction < 0)) % len(self._warnings))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._warnings and self._session.ready:
            with QPainter(self.viewport()) as painter:
                area, foreground = QRectF(self.viewport().rect()), theme.colours().muted.foreground
                draw_text(painter, area, "No warnings", theme.font(), foreground, Qt.AlignmentFlag.AlignHCenter)

    def _first_from(self, part: int) -> int:
        positions = self._session.contents.positions if self._session.contents else {}
        return bisect_left(self._warnings, part, key=lambda warning: positions.get(warning.reference, -1))

    def _row(self) -> int | None:
        """The row of the selected warning, or else of one about the selected block."""
        contents, location = self._session.contents, self._session.location
        if not contents:
            return None
        first = self._first_from(location.part)
        own = range(first, first + len(contents.warnings_of(location.part)))
        rows = [*range(len(contents.general)), *own]
        if location.warning:  # Two warnings can be equal, so prefer the identical object.
            equal = [row for row in rows if self._warnings[row] == location.warning]
            return min(equal, key=lambda row: self._warnings[row] is not location.warning, default=None)
        here = location.block_only
        return next((row for row in own if contents.location_of(self._warnings[row]).block_only == here), None)

    def _visit(self, row: int) -> None:
        if contents := self._session.contents:
            self._session.go(contents.location_of(self._warnings[row]))

    def _refill(self) -> None:
        warnings = self._warnings = self._session.contents.warnings if self._session.contents else ()
        self.set_rows(len(warnings), lambda row: _entries(warnings[row]))
        self.select_quietly(self._row(), scroll=False)
