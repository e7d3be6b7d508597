"""The window's theme: colours in light and dark, icons, and the few style rules."""

from inspector.gui.theme.icons import SEVERITY_ICONS, draw_icon, icon, set_icon
from inspector.gui.theme.scheme import Colours, Tone, colours
from inspector.gui.theme.style import APPEARANCES, apply, font, prepare

__all__ = [
    "APPEARANCES",
    "SEVERITY_ICONS",
    "Colours",
    "Tone",
    "apply",
    "colours",
    "draw_icon",
    "font",
    "icon",
    "prepare",
    "set_icon",
]
