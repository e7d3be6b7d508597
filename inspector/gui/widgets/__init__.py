"""Small widgets that the panes share. None of them reads a document's text as markup."""

from inspector.gui.widgets.controls import (
    WHEEL_NOTCH,
    ZOOM_STEP,
    CheckBox,
    Label,
    add_choice,
    bar,
    button,
    column,
    icon_button,
    line_edit,
    row,
    search_edit,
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
    "add_choice",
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
    "search_edit",
    "timer",
    "tooltip",
    "wheel_zoom",
]
