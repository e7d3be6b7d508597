"""What a screen reader gets of a text view: the rows in view as one text, with the caret and the selection in it."""

from __future__ import annotations

import functools
from typing import NamedTuple

import shiboken6
from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtGui import QAccessible, QAccessibleTextCursorEvent, QAccessibleTextInterface
from PySide6.QtWidgets import QAccessibleWidget

from inspector.gui.state.display_text import Cursor
from inspector.gui.text.text_layout import TextLayout, from_units, to_units
from inspector.gui.text.view import TextView


class _SpokenPiece(NamedTuple):
    text: str  # With the line end or the tab that follows it.
    layout: TextLayout | None  # None for what is not the document's own text.
    top: float


class _SpokenText:
    """Qt counts offsets in UTF-16 units."""

    def __init__(self, view: TextView) -> None:
        self._pieces: list[_SpokenPiece] = []
        for visible in view.rows():
            if remark := visible.row.remark:
                self._pieces.append(_SpokenPiece(f"{remark}\n", None, visible.top))
            for layout in visible.row.layouts:
                end = "\n" if layout is visible.row.layouts[-1] else "\t"
                self._pieces.append(
                    _SpokenPiece(layout.display.text[layout.start : layout.stop] + end, layout, visible.top)
                )
        self.text = "".join([piece.text for piece in self._pieces])

    def units(self, cursor: Cursor | None) -> int:
        """A cursor that is out of view counts as at the nearer end."""
        before = 0
        for piece in self._pieces if cursor else ():
            if cursor and piece.layout and cursor <= piece.layout.cursor(piece.layout.stop):
                inside = max(cursor, piece.layout.cursor(piece.layout.start)).offset - piece.layout.start
                return to_units(self.text, before + inside)
            before += len(piece.text)
        return to_units(self.text, before)

    def locate(self, units: int) -> tuple[TextLayout, Cursor, float] | None:
        """The first place in the document's text from this offset on, with its layout and the top of its row."""
        offset = from_units(self.text, units)
        for piece in self._pieces:
            if piece.layout and offset < len(piece.text):
                return piece.layout, piece.layout.cursor(piece.layout.start + max(offset, 0)), piece.top
            offset -= len(piece.text)
        return None

    def cursor(self, units: int) -> Cursor | None:
        if not (found := self.locate(min(units, to_units(self.text, len(self.text)) - 1))):
            return None
        _, cursor, _ = found
        return cursor


class _TextInterface(QAccessibleTextInterface):
    def __init__(self, view: TextView) -> None:
        super().__init__()
        self._view = view

    @property
    def _spoken(self) -> _SpokenText:
        return _SpokenText(self._view)

    def characterCount(self) -> int:
        return to_units(text := self._spoken.text, len(text))

    def text(self, startOffset: int, endOffset: int) -> str:
        text = self._spoken.text
        return text[from_units(text, startOffset) : from_units(text, endOffset) if endOffset >= 0 else None]

    def attributes(self, offset: int) -> tuple[str, int, int]:
        return "", 0, self.characterCount()

    def cursorPosition(self) -> int:
        return self._spoken.units(self._view.caret)

    def setCursorPosition(self, position: int) -> None:
        self.setSelection(0, position, position)

    def selectionCount(self) -> int:
        return int(self._view.selection is not None)

    def selection(self, selectionIndex: int) -> tuple[int, int]:
        span, spoken = self._view.selection, self._spoken
        return (spoken.units(span.start), spoken.units(span.stop)) if span else (0, 0)

    def setSelection(self, selectionIndex: int, startOffset: int, endOffset: int) -> None:
        spoken = self._spoken
        self._view.select(spoken.cursor(startOffset), spoken.cursor(endOffset))

    def addSelection(self, startOffset: int, endOffset: int) -> None:
        self.setSelection(0, startOffset, endOffset)

    def removeSelection(self, selectionIndex: int) -> None:
        self._view.select(self._view.caret, self._view.caret)

    def scrollToSubstring(self, startIndex: int, endIndex: int) -> None:
        if cursor := self._spoken.cursor(startIndex):
            self._view.show_cursor(cursor)

    def characterRect(self, offset: int) -> QRect:
        if not (found := self._spoken.locate(offset)):
            return QRect()
        layout, cursor, top = found
        area = next(layout.areas(cursor.offset, cursor.offset + 1), layout.caret(cursor.offset)).toAlignedRect()
        corner = QPoint(-self._view.horizontalScrollBar().value(), round(top))
        return area.translated(self._view.viewport().mapToGlobal(corner))

    def offsetAtPoint(self, point: QPoint) -> int:
        cursor = self._view.cursor_at(self._view.viewport().mapFromGlobal(point))
        return self._spoken.units(cursor) if cursor else -1


class _AccessibleTextView(QAccessibleWidget):
    def __init__(self, view: TextView) -> None:
        super().__init__(view, QAccessible.Role.EditableText)
        self._text = _TextInterface(view)
        view.selection_changed.connect(lambda: self._announce_caret(view))

    def state(self) -> QAccessible.State:
        state = super().state()
        for name in "readOnly", "multiLine", "selectableText":  # PySide's type stubs lack the fields.
            setattr(state, name, True)
        return state

    def text(self, t: QAccessible.Text) -> str:
        return self._text.text(0, -1) if t is QAccessible.Text.Value else super().text(t)

    def interface_cast(self, t: QAccessible.InterfaceType) -> int:
        if t is not QAccessible.InterfaceType.TextInterface:
            return super().interface_cast(t)
        address, *_ = shiboken6.getCppPointer(self._text)
        return shiboken6.VoidPtr(address)  # type: ignore[return-value]

    def _announce_caret(self, view: TextView) -> None:
        if QAccessible.isActive() and view.caret:
            QAccessible.updateAccessibility(QAccessibleTextCursorEvent(view, self._text.cursorPosition()))


def _interface_for(_: str, target: QObject) -> QAccessibleWidget | None:
    return _AccessibleTextView(target) if isinstance(target, TextView) else None


@functools.cache
def install() -> None:
    QAccessible.installFactory(_interface_for)
