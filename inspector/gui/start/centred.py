"""The layout of the welcome page and the error page: one centred column."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLayout, QWidget

from inspector.gui.widgets import Label, column, row

_WIDTH = 920


def centred(text: str = "", *, scale: float = 1.0, bold: bool = False, muted: bool = False) -> Label:
    label = Label(text, scale=scale, bold=bold, muted=muted, wrap=True)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label


def lay_out_centred(page: QWidget, *members: QWidget | QLayout) -> None:
    content = QWidget()
    content.setMaximumWidth(_WIDTH)
    content.setLayout(column(None, *members, None, spacing=14, margins=(0, 12)))
    layout = row(None, content, None, margins=(12, 0))
    layout.setStretchFactor(content, _WIDTH)  # The sides get only what the content cannot take.
    page.setLayout(layout)
    page.setBackgroundRole(QPalette.ColorRole.Base)
    page.setAutoFillBackground(True)
