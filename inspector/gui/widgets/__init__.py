"""Small widgets that the panes share. None of them reads a document's text as markup."""

from inspector.gui.widgets.controls import (
    WHEEL_NOTCH,
    ZOOM_STEP,
    CheckBox,
    Label,
    bar,
    button,
    column,
    icon_button,
    line_edit,
    row,
    tooltip,
    wheel_zoom,
)
from inspector.gui.widgets.painting import draw_match, draw_pill, draw_text, fill_rounded, pill_width
from inspector.gui.widgets.table import CellData, LazyTable
from inspector.gui.widgets.timers import TYPING_PAUSE_MS, timer

__all__ = [
    "TYPING_PAUSE_MS",
    "WHEEL_NOTCH",
    "ZOOM_STEP",
    "CellData",
    "CheckBox",
    "Label",
    "LazyTable",
    "bar",
    "button",
    "column",
    "draw_match",
    "draw_pill",
    "draw_text",
    "fill_rounded",
    "icon_button",
    "line_edit",
    "pill_width",
    "row",
    "timer",
    "tooltip",
    "wheel_zoom",
]
