"""The colours. Widgets ask for them as they paint, so a change of appearance needs only a repaint."""

from __future__ import annotations

import functools
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication

from inspector.model import Severity


class Tone(NamedTuple):
    """A colour for text and icons, and a pale one to put behind it."""

    foreground: str
    background: str


class Colours(NamedTuple):
    text: str
    base: str  # Behind content.
    chrome: str  # Behind bars and tabs.
    canvas: str  # Around a page.
    line: str
    button: str  # The main button, under white text.
    error_fill: str  # A solid error mark, under white text.
    match: str
    current_match: str
    selection: str
    muted: Tone
    accent: Tone
    good: Tone
    warning: Tone
    error: Tone
    hidden: Tone

    def tone(self, severity: Severity | None) -> Tone:
        """The colours for a severity. None means that all is well."""
        tones = {None: self.good, Severity.INFO: self.accent, Severity.WARNING: self.warning}
        return tones.get(severity, self.error)


LIGHT = Colours(
    text="#1f2328",
    base="#ffffff",
    chrome="#f6f8fa",
    canvas="#e4e7eb",
    line="#d8dde3",
    button="#0a66d0",
    error_fill="#c62828",
    match="#fff0a0",
    current_match="#ffbf5e",
    selection="#b3d4fb",
    muted=Tone("#5f6873", "#eef1f4"),
    accent=Tone("#0a66d0", "#e3effd"),
    good=Tone("#1a7f37", "#e5f4e9"),
    warning=Tone("#9a5b00", "#fff3d6"),
    error=Tone("#c62828", "#fdecec"),
    hidden=Tone("#6f42c1", "#f1ebfb"),
)
DARK = Colours(
    text="#e6e9ed",
    base="#1b1e23",
    chrome="#24282e",
    canvas="#121418",
    line="#383e46",
    button="#1f6fdb",
    error_fill="#cf3636",
    match="#5c5012",
    current_match="#96590a",
    selection="#2b5591",
    muted=Tone("#9ba4af", "#2b3037"),
    accent=Tone("#6cb0ff", "#1d324d"),
    good=Tone("#5fc97b", "#1b3123"),
    warning=Tone("#e8b04a", "#3a2f16"),
    error=Tone("#ff8a84", "#3f2123"),
    hidden=Tone("#bf9ffa", "#302747"),
)


@functools.cache
def colours() -> Colours:
    """The scheme that the application's palette was made from. Clear the cache when the palette changes."""
    return DARK if QGuiApplication.palette().base().color().lightnessF() < 0.5 else LIGHT
