"""The Help window: every key, and what the marks and colours mean."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from inspector.gui import theme
from inspector.gui.commands import Command, Menu, declared
from inspector.gui.text.styles import layer_style, mark_style
from inspector.gui.widgets import CellData, LazyTable, button, column, row
from inspector.model import Layer, Severity
from inspector.model.reasons.revisions import CommentAnchor, Revision

_KEYS_IN_PANES = (
    ("Move between the panes", "Tab, Shift+Tab"),
    ("Move in the text; with Shift, select", "Arrow keys, Home, End, PgUp, PgDown"),
    ("Fold and unfold in a tree, or like findings", "Left, Right"),
    ("In the list of findings or of files: confirm, dismiss, reopen, note", "C, D, O, N"),
    ("Zoom what is under the pointer", "Ctrl+wheel"),
)
_SEVERITIES = (
    (Severity.ERROR, "Error", "Text is missing or wrong, or something that was meant to be removed is still there."),
    (Severity.WARNING, "Warning", "Something that could change a reader's mind about the content."),
    (Severity.INFO, "Note", "Worth knowing, but no fault."),
    (None, "Checked", "Nothing was found."),
)
_LAYERS = {
    Layer.REDACTED: "Still in the file under a bar. A click or Ctrl+E reveals it. It is never exported.",
    Layer.HIDDEN: "In the file, but a reader does not see it. It is not exported.",
    Layer.DELETED: "A tracked deletion, or struck-out words. It is not exported.",
    Layer.GARBLED: "The file stores other characters than the page shows. It is not exported.",
    Layer.FURNITURE: "A header, a footer, or a web page's menus. Repeats are not exported.",
}
_MARKS = {
    Revision.INSERTED: "A tracked insertion, underlined. It is exported. Point at it to see its author.",
    CommentAnchor.COMMENTED: "The words that a comment is about, with a dashed line. The comment follows below.",
}


def _keys(menus: Sequence[Menu]) -> list[list[CellData]]:
    commands = ((menu, one) for menu in menus for one in declared([menu]) if isinstance(one, Command) and one.keys)
    rows = [(menu.title.replace("&", ""), one.name, one.native_keys) for menu, one in commands]
    rows += [("In the panes", title, keys) for title, keys in _KEYS_IN_PANES]
    muted = theme.colours().muted.foreground
    return [[CellData(where, muted), CellData(title), CellData(keys)] for where, title, keys in rows]


def _legend() -> list[list[CellData]]:
    colours = theme.colours()

    def entry(name: str, icon: str, colour: str, meaning: str) -> list[CellData]:
        return [CellData(name, colour, theme.font(bold=True), (icon, colour)), CellData(meaning)]

    rows = [
        entry(name, theme.SEVERITY_ICONS[severity], colours.tone(severity).foreground, meaning)
        for severity, name, meaning in _SEVERITIES
    ]
    for layer, meaning in _LAYERS.items():
        if style := layer_style(layer):
            rows.append(entry(style.name.capitalize(), style.icon, style.tone.foreground, meaning))
    for reason, meaning in _MARKS.items():
        if style := mark_style(reason):
            rows.append(entry(style.name.capitalize(), style.icon, style.tone.foreground, meaning))
    doubtful = "Text recognition is unsure of this word. It is exported."
    strip = "A cell for each page, coloured by its worst finding. An uncoloured cell is a blank page."
    return [
        *rows,
        entry("Wavy line", "format-underline-wavy", colours.warning.foreground, doubtful),
        entry("Strip of pages", "view-column-outline", colours.text, strip),
    ]


def _table(name: str, columns: dict[str, int], rows: Sequence[Sequence[CellData]]) -> LazyTable:
    table = LazyTable(name, columns, headed=True, ruled=True)
    table.set_rows(len(rows), rows.__getitem__)
    return table


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget, menus: Sequence[Menu], legend_first: bool) -> None:
        super().__init__(parent)
        self.keys = _table("Keys", {"Menu": 16, "Command": 0, "Keys": 0}, _keys(menus))
        self.legend = _table("Legend", {"Mark": 24, "Meaning": 0}, _legend())
        tabs = QTabWidget()
        for table in self.keys, self.legend:
            tabs.addTab(table, table.accessibleName())
        tabs.setCurrentWidget(self.legend if legend_first else self.keys)
        self.setLayout(column(tabs, row(None, button("Close", self.accept), margins=(12, 10))))
        self.setWindowTitle("Help")
        self.resize(820, 520)
        self.finished.connect(self.deleteLater)
