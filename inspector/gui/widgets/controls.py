"""Labels, buttons and the layouts that hold them."""

from __future__ import annotations

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from inspector.gui import theme
from inspector.gui.widgets.painting import draw_text, fill_rounded

# As high as a row of tabs, so that bars and tabs line up across the window.
_BAR_HEIGHT = 35
_TOOLTIP_LENGTH = 1000  # Characters. A longer tooltip would fill the screen.
WHEEL_NOTCH = 120  # Qt's units of rotation for one notch of a mouse wheel.
ZOOM_STEP = 1.2

BoxLayout = TypeVar("BoxLayout", bound=QBoxLayout)
Member = QWidget | QLayout | None


def wheel_zoom(event: QWheelEvent) -> float | None:
    """The factor to zoom by, if the wheel was turned with Ctrl held."""
    held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return ZOOM_STEP ** (event.angleDelta().y() / WHEEL_NOTCH) if held else None


def tooltip(text: str) -> str:
    """Plain text as a tooltip, which Qt would otherwise read as HTML."""
    return text and f"<p style='white-space: pre-wrap'>{html.escape(text[:_TOOLTIP_LENGTH])}</p>"


class Label(QLabel):
    """Plain text that wraps, or else is cut short with an ellipsis where it does not fit."""

    def __init__(
        self, text: str = "", *, scale: float = 1.0, bold: bool = False, muted: bool = False, wrap: bool = False
    ) -> None:
        super().__init__()
        self._muted = muted
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(theme.font(scale, bold=bold))
        self.setWordWrap(wrap)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.contentsRect())
        colour = colours.muted.foreground if self._muted else colours.text
        with QPainter(self) as painter:
            if self.wordWrap():
                painter.setPen(colour)
                painter.drawText(area, self.alignment() | Qt.TextFlag.TextWordWrap, self.text())
            else:
                whole = draw_text(painter, area, self.text(), self.font(), colour, self.alignment())
                self.setToolTip("" if whole else tooltip(self.text()))


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    result = QPushButton(text)
    result.setProperty("primary", primary)
    result.setAutoDefault(True)  # Enter presses it while it has the focus.
    result.clicked.connect(lambda: action())
    return result


def icon_button(name: str, icon: str, action: Callable[[], object]) -> QToolButton:
    result = QToolButton()
    result.setToolTip(name)
    result.setAccessibleName(name)
    theme.set_icon(result, icon)
    result.clicked.connect(lambda: action())
    return result


def _fill(layout: BoxLayout, members: tuple[Member, ...], spacing: int, margins: tuple[int, int]) -> BoxLayout:
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for member in members:
        if member is None:
            layout.addStretch(1)
        elif isinstance(member, QLayout):
            layout.addLayout(member)
        else:
            layout.addWidget(member)
    return layout


def row(*members: Member, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QHBoxLayout:
    """Widgets and layouts side by side. None takes up the spare room."""
    return _fill(QHBoxLayout(), members, spacing, margins)


def column(*members: Member, spacing: int = 0, margins: tuple[int, int] = (0, 0)) -> QVBoxLayout:
    """Widgets and layouts one above the other. None takes up the spare room."""
    return _fill(QVBoxLayout(), members, spacing, margins)


def bar(*members: Member) -> QFrame:
    """A strip of controls above a pane."""
    frame = QFrame()
    frame.setObjectName("bar")
    frame.setFixedHeight(_BAR_HEIGHT)
    frame.setLayout(row(*members, margins=(12, 0)))
    return frame


def line_edit(hint: str) -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(hint)
    field.setAccessibleName(hint)
    field.setClearButtonEnabled(True)
    return field


def search_edit(hint: str) -> QLineEdit:
    field = line_edit(hint)
    magnifier = QAction(field)
    theme.set_icon(magnifier, "magnify")
    field.addAction(magnifier, QLineEdit.ActionPosition.LeadingPosition)
    return field


def add_choice(menu: QMenu, title: str, chosen: bool, choose: Callable[[], object]) -> None:
    """Add an entry that has a tick while it is chosen."""
    action = menu.addAction(title)
    action.setCheckable(True)
    action.setChecked(chosen)
    action.triggered.connect(lambda: choose())


class CheckBox(QCheckBox):
    """A check box in the colour of the accent."""

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect())
        icon = (
            ("checkbox-marked", colours.accent.foreground)
            if self.isChecked()
            else ("checkbox-blank-outline", colours.muted.foreground)
        )
        with QPainter(self) as painter:
            if self.hasFocus():
                fill_rounded(painter, area, colours.accent.background, 4)
            theme.draw_icon(painter, QRectF(0, 0, 17, area.height()), *icon)
            draw_text(painter, area.adjusted(21, 0, 4, 0), self.text(), self.font(), colours.text)
