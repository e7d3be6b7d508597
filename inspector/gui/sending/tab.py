"""The Before sending tab."""

from __future__ import annotations

import functools
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QWidget

from inspector.gui import theme
from inspector.gui.banner.repair_button import RepairButton
from inspector.gui.sending.inventory import Inventory, InventoryItem, InventoryKind, take_inventory
from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.contents import Contents
from inspector.gui.state.failures import error_text
from inspector.gui.state.session import Session
from inspector.gui.widgets import CellData, Label, LazyTable, column, row
from inspector.repairs.repairers import REPAIRABLE
from inspector.text.words import is_right_to_left

_INDENT = 24  # Pixels, which put an item under its heading's title.
_EDGE = 10  # Pixels between the last column and the frame.
_MOST_ITEMS = 2000  # Of one kind. More would put the kinds below it out of reach.


class _Heading(NamedTuple):
    kind: InventoryKind
    number: int


def _advice(contents: Contents, inventory: Inventory, can_repair: bool) -> str:
    if not any(inventory.values()):
        return "Nothing was found that travels with this file unseen."
    if can_repair:
        return (
            "All this travels with the file. A repaired copy removes what it can: look at this list for the copy too."
        )
    if contents.document.metadata.kind in REPAIRABLE:
        return "All this travels with the file. A repair would remove none of it."
    return "All this travels with the file. Such a file cannot be repaired here, so remove it in its own program."


class InventoryTable(LazyTable):
    """A heading for each kind, with its items below. The kinds that the file does not have come last."""

    opened = Signal()  # The user wants to see the selected item in the text.

    def __init__(self, session: Session) -> None:
        super().__init__("Before sending", {"What": 0, "Where": 18}, ruled=True, right=["Where"], wrapped=["What"])
        self._session = session
        self._entries: list[_Heading | InventoryItem] = []
        self.row_chosen.connect(self._go)
        self.doubleClicked.connect(self._open)

    def show_inventory(self, inventory: Inventory) -> None:
        self.select_quietly(None)
        self._entries = []
        for kind, items in sorted(inventory.items(), key=lambda pair: not pair[1]):
            if items or kind is not InventoryKind.UNCHECKED:
                number = sum(item.amount for item in items) or len(items)
                self._entries += [_Heading(kind, number), *items[:_MOST_ITEMS]]
            if len(items) > _MOST_ITEMS:
                self._entries.append(InventoryItem(f"And {len(items) - _MOST_ITEMS:,} more.", ""))
        self.set_rows(len(self._entries), functools.partial(_describe, self._entries))

    def paint_background(self, painter: QPainter, area: QRectF, selected: bool) -> None:
        if isinstance(self._entries[self.rowAt(round(area.top()) + 1)], _Heading):
            painter.fillRect(area, QColor(theme.colours().chrome))
        super().paint_background(painter, area, selected)

    def paint_cell(self, painter: QPainter, area: QRectF, row: int, column: int, selected: bool) -> None:
        if not column and isinstance(self._entries[row], InventoryItem):
            self.paint_background(painter, area, selected)
            area = area.adjusted(_INDENT, 0, 0, 0)
        elif column:
            self.paint_background(painter, area, selected)
            area = area.adjusted(0, 0, -_EDGE, 0)
        super().paint_cell(painter, area, row, column, selected)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._open() if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) else super().keyPressEvent(event)

    def _go(self, at: int) -> bool:
        self.select_quietly(at)
        if isinstance(entry := self._entries[at], InventoryItem) and entry.location:
            self._session.go(entry.location, self)
            return True
        return False

    def _open(self) -> None:
        if (at := self.currentIndex().row()) >= 0 and self._go(at):
            self.opened.emit()


def _describe(entries: list[_Heading | InventoryItem], at: int) -> list[CellData]:
    colours, entry = theme.colours(), entries[at]
    if isinstance(entry, InventoryItem):
        what = CellData(entry.text, right_to_left=is_right_to_left(entry.text))
        return [what, CellData(entry.where, colours.muted.foreground)]
    colour, font = colours.text if entry.number else colours.muted.foreground, theme.font(bold=bool(entry.number))
    number = f"{entry.number:,}" if entry.number else "None found"
    return [CellData(entry.kind.title, colour, font, (entry.kind.icon, colour)), CellData(number, colour, font)]


class SendingTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._contents: Contents | None = None  # What the list was made from, or is being made from.
        self.task = BackgroundTask(self)
        self.advice, self.repair, self.table = (
            Label(muted=True, wrap=True),
            RepairButton(session, self),
            InventoryTable(session),
        )
        top = row(self.advice, self.repair, spacing=12, margins=(14, 8))
        top.setStretch(0, 1)
        self.setLayout(column(top, self.table))
        self.task.failed.connect(lambda error: self.advice.setText(error_text(error)))
        for signal in session.document_opened, session.contents_changed, session.progress_changed:
            signal.connect(self._update)

    def showEvent(self, event: QShowEvent) -> None:
        self._update()

    def _update(self) -> None:
        contents = self._session.contents if self._session.ready and self.isVisible() else None
        if contents is self._contents and contents:
            return
        if self._contents or self.isVisible():
            self.task.cancel()
            self.table.show_inventory({})
            self.advice.setText("Working…" if contents else "This is shown once the whole file has been read.")
        self._contents = contents
        if contents:
            self.task.start(functools.partial(take_inventory, contents), functools.partial(self._present, contents))

    def _present(self, contents: Contents, inventory: Inventory) -> None:
        self.advice.setText(_advice(contents, inventory, self.repair.is_offered))
        self.table.show_inventory(inventory)
