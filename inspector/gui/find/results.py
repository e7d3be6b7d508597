"""The list of what Find has found."""

from __future__ import annotations

import functools

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from inspector.gui import theme
from inspector.gui.find.box import FindBox
from inspector.gui.find.search import SearchResults
from inspector.gui.state.titles import place_titles
from inspector.gui.widgets import CellData, LazyTable, draw_match

_MOST_ROWS = 50_000  # Qt takes time for each row of a table. F3 reaches the further matches too.
_TEXT = 1


class MatchesTable(LazyTable):
    def __init__(self, find_box: FindBox) -> None:
        super().__init__("Matches", {"Where": 24, "Text": 0}, ruled=True)
        self._find_box = find_box
        self.matches: SearchResults | None = None
        self.row_chosen.connect(find_box.go_to)
        find_box.matches_changed.connect(self._refill)

    def paint_cell(self, painter: QPainter, area: QRectF, row: int, column: int, selected: bool) -> None:
        if column == _TEXT and self.matches:
            match = self.matches.in_context(row)
            self.paint_background(painter, area, selected)
            draw_match(painter, area.adjusted(4, 0, -12, 0), match.before, match.found, match.after)
        else:
            super().paint_cell(painter, area, row, column, selected)

    def _refill(self) -> None:
        matches, number = self._find_box.matches, self._find_box.current_number
        # The old rows stay while a changed query is searched, so that the pane does not come and go with each key.
        if matches is not self.matches and (matches is not None or not self._find_box.is_searching):
            self.matches = matches
            self.set_rows(min(len(matches), _MOST_ROWS) if matches else 0, functools.partial(_describe, matches))
        self.select_quietly(number if number is not None and number < _MOST_ROWS else None)


def _describe(matches: SearchResults | None, row: int) -> list[CellData]:
    assert matches
    match = matches.in_context(row)
    where = CellData(
        " › ".join(filter(None, [*place_titles(matches.contents, match.part), match.cell])),
        theme.colours().accent.foreground,
    )
    return [where, CellData(match.before + match.found + match.after)]
