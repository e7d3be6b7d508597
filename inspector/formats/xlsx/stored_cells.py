"""A sheet's rows and values as the file stores them (ECMA-376 part 1, 18.3.1)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from math import isfinite
from typing import NamedTuple

from inspector.formats.ooxml.markup import ON_VALUES, Element
from inspector.formats.xlsx.markup import LongPart, X, is_on, number
from inspector.formats.xlsx.ranges import column_number
from inspector.formats.xlsx.strings import RichText, read_string, unescaped
from inspector.formats.xlsx.workbook import Workbook
from inspector.model.reasons.office import PartDamage
from inspector.model.sheets import cell_name

_CELL, _VALUE, _FORMULA, _INLINE = X + "c", X + "v", X + "f", X + "is"
# In points. A row that was dragged shut further than this shows nothing that can be read.
LOWEST_ROW = 3.1
_START_1900, _START_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)


@dataclass(frozen=True, slots=True)
class CellError:
    text: str  # Such as `#DIV/0!`.


CellValue = float | str | bool | CellError | RichText | None


class StoredRow(NamedTuple):
    """Its cells from left to right, as three lists."""

    number: int
    height: float | None  # In points; 0 if it is hidden, and None if it has the sheet's usual height.
    style: str | None  # Of the cells that are not stored.
    columns: list[int]
    styles: list[str | None]
    values: list[CellValue]

    def in_order(self) -> StoredRow:
        """With its cells sorted. Of two in one place, the last counts."""
        places = sorted({column: at for at, column in enumerate(self.columns)}.items())
        styles, values = [self.styles[at] for _, at in places], [self.values[at] for _, at in places]
        return self._replace(columns=[column for column, _ in places], styles=styles, values=values)


class FormulaTally:
    """Which of a sheet's formulas have no result, or none but 0."""

    def __init__(self) -> None:
        self.missing: list[str] = []
        self.zeros: list[str] = []
        self.has_results = False

    def add(self, row: int, column: int, value: CellValue) -> None:
        if value is None:
            self.missing.append(cell_name(row, column))
        elif type(value) is not float or value:
            self.has_results = True
        elif not self.has_results:
            self.zeros.append(cell_name(row, column))


class RowReader:
    """One pass over a sheet's rows."""

    def __init__(self, part: LongPart, workbook: Workbook) -> None:
        self._part, self._workbook = part, workbook
        self.formulas = FormulaTally()
        self.hidden_rows: set[int] = set()
        self._columns: dict[str, int] = {}  # By their letters.
        self._lacks_strings = False

    def _days(self, text: str) -> float | str:
        """Strict files store a date in ISO 8601."""
        start = _START_1904 if self._workbook.date1904 else _START_1900
        try:
            is_time = ":" in text[:4]
            moment = datetime.combine(start, time.fromisoformat(text)) if is_time else datetime.fromisoformat(text)
        except ValueError:
            return text
        return (moment.replace(tzinfo=None) - start) / timedelta(days=1)

    def _shared(self, index: str) -> CellValue:
        found = self._workbook.strings.get(int(index)) if index.strip().isdecimal() else None
        if found is None and not self._lacks_strings:
            self._lacks_strings = True
            self._workbook.package.report_damage(self._workbook.strings_name, PartDamage.CORRUPT)
        return found

    def _other_value(self, kind: str, text: str) -> CellValue:
        match kind:
            case "b":
                return text.strip().lower() in ON_VALUES
            case "e":
                return CellError(text)
            case "d":
                return self._days(text.strip())
        return unescaped(text)

    def _row(self, element: Element, row_number: int) -> StoredRow:
        """This runs for a million cells, so the usual ones take no further call."""
        height = 0 if element.get("hidden") in ON_VALUES else number(stated) if (stated := element.get("ht")) else None
        if (
            height is not None
            and height < LOWEST_ROW
            and not (is_on(element, "hidden") or is_on(element, "customHeight"))
        ):
            height = None  # Nobody chose it, and programs fit such a row to its text.
        if height == 0:
            self.hidden_rows.add(row_number)
        style = element.get("s") if element.get("customFormat") in ON_VALUES else None
        columns: list[int] = []
        styles: list[str | None] = []
        values: list[CellValue] = []
        column, ordered, strings, known = 0, True, self._workbook.strings.read, self._columns
        for cell in element.iterchildren(_CELL):
            name, kind, before = cell.get("r"), cell.get("t"), column
            letters = name.rstrip("0123456789") if name else ""
            column = known.get(letters) or known.setdefault(letters, column_number(letters)) or column + 1
            ordered = ordered and column > before
            value: CellValue = None
            has_formula = False
            for child in cell[:]:  # A list is quicker to make than an iterator.
                if (tag := child.tag) == _VALUE:
                    if not (text := child.text):
                        value = "" if kind == "str" else value
                    elif kind is None or kind == "n":
                        try:
                            value = figure if isfinite(figure := float(text)) else text
                        except ValueError:
                            value = text
                    elif kind == "s":
                        try:
                            value = strings[int(text) if text[0] != "-" else len(strings)]
                        except (ValueError, IndexError):
                            value = self._shared(text)
                    else:
                        value = self._other_value(kind, text)
                elif tag == _INLINE:
                    value = read_string(child, self._workbook.styles)
                elif tag == _FORMULA:
                    has_formula = True
            if has_formula:
                self.formulas.add(row_number, column, value)
            columns.append(column)
            styles.append(cell.get("s"))
            values.append(value)
        row = StoredRow(row_number, height, style, columns, styles, values)
        return row if ordered else row.in_order()

    def rows(self) -> Iterator[StoredRow]:
        """A row or a cell that does not say where it is follows the one before it."""
        row_number = 0
        for element in self._part.children():
            stated = element.get("r")
            if stated is None and len(element):
                stated = element[0].get("r", "").lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
            row_number = (int(stated) if stated and stated.isdecimal() and len(stated) < 10 else 0) or row_number + 1
            if len(element) or len(element.attrib) > 1:
                yield self._row(element, row_number)


class RowLookup:
    """Finds any row of a sheet, for the few things that depend on other cells. It reads only as far as it must."""

    def __init__(self, part: LongPart, workbook: Workbook) -> None:
        self._unread = RowReader(part, workbook).rows()
        self._rows: dict[int, StoredRow] = {}
        self._last = 0

    def row(self, number: int) -> StoredRow | None:
        while self._last < number and (row := next(self._unread, None)):
            self._rows[row.number], self._last = row, row.number
        return self._rows.get(number)

    def value(self, row_number: int, column: int) -> CellValue:
        row = self.row(row_number)
        return row.values[row.columns.index(column)] if row and column in row.columns else None
