"""The sizes of a sheet's rows and columns, and where a cell lies. Places are in points from the sheet's top left."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from inspector.formats.ooxml.drawing.font_metrics import font_metrics
from inspector.formats.ooxml.markup import Element, integer
from inspector.formats.xlsx.markup import X, is_on, number
from inspector.formats.xlsx.ranges import LAST_COLUMN, LAST_ROW, CellRange
from inspector.formats.xlsx.stored_cells import RowLookup
from inspector.formats.xlsx.styles import CellFont
from inspector.model import Box

_PIXEL = 0.75  # In points.
_USUAL_CHARACTERS, _COLUMN_PADDING = 8, 1.14  # A column is so many figures wide, and this much more.
_ROW_HEIGHT_BY_SIZE = 15 / 11


class SheetGeometry:
    def __init__(self, sheet: Element, font: CellFont, lookup: RowLookup) -> None:
        self._lookup = lookup
        usual = dict(defaults.attrib) if (defaults := sheet.find(X + "sheetFormatPr")) is not None else {}
        # Widths are stored as a number of figures in the workbook's usual font.
        figure = max(round(font_metrics(font.name or "Calibri", False).width("0") * font.size / _PIXEL), 1) * _PIXEL
        characters = (integer(usual.get("baseColWidth")) or _USUAL_CHARACTERS) + _COLUMN_PADDING
        self._widths = [(number(usual.get("defaultColWidth")) or characters) * figure] * LAST_COLUMN
        self._styles: list[str | None] = [None] * LAST_COLUMN
        self._row_height = number(usual.get("defaultRowHeight")) or font.size * _ROW_HEIGHT_BY_SIZE
        self._tops = [0.0]
        for one in sheet.iterfind(f"{X}cols/{X}col"):
            first = max(integer(one.get("min")) or 1, 1)
            chosen = slice(first - 1, max(integer(one.get("max")) or first, 0))
            count = len(range(LAST_COLUMN)[chosen])
            if (width := 0 if is_on(one, "hidden") else number(one.get("width"))) is not None:
                self._widths[chosen] = [max(width, 0) * figure] * count
            self._styles[chosen] = [one.get("style")] * count

    def width(self, column: int) -> float:
        """0 for a hidden column."""
        return self._widths[min(column, LAST_COLUMN) - 1]

    @cached_property
    def hidden_columns(self) -> frozenset[int]:
        return (
            frozenset(at for at, width in enumerate(self._widths, 1) if not width) if 0 in self._widths else frozenset()
        )

    @cached_property
    def _lefts(self) -> list[float]:
        return list(accumulate(self._widths, initial=0))

    def left(self, column: int) -> float:
        return self._lefts[min(max(column - 1, 0), LAST_COLUMN)]

    def _add_row(self) -> None:
        row = self._lookup.row(len(self._tops))
        self._tops.append(self._tops[-1] + (self._row_height if not row or row.height is None else max(row.height, 0)))

    def top(self, row: int) -> float:
        row = min(max(row, 1), LAST_ROW + 1)
        while len(self._tops) < row:
            self._add_row()
        return self._tops[row - 1]

    def box(self, cells: CellRange) -> Box:
        return Box(self.left(cells.left), self.top(cells.top), self.left(cells.right + 1), self.top(cells.bottom + 1))

    def row_at(self, y: float) -> int:
        while self._tops[-1] <= y and len(self._tops) <= LAST_ROW:
            self._add_row()
        return max(bisect_right(self._tops, y), 1)

    def style_at(self, x: float, y: float) -> str | None:
        """The style of the cell at a point, which is its row's or its column's if the cell is not stored."""
        row, column = self._lookup.row(self.row_at(y)), min(max(bisect_right(self._lefts, x), 1), LAST_COLUMN)
        if row and column in row.columns:
            return row.styles[row.columns.index(column)]
        return (row and row.style) or self._styles[column - 1]
