"""Timers."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

# This is longer than the gap between two keystrokes, so work starts only when typing stops.
TYPING_PAUSE_MS = 200


def timer(parent: QObject, milliseconds: int, action: Callable[[], object], *, repeat: bool = False) -> QTimer:
    """A timer that is not running yet. Starting it again postpones its action."""
    result = QTimer(parent)
    result.setInterval(milliseconds)
    result.setSingleShot(not repeat)
    result.timeout.connect(lambda: action())
    return result
