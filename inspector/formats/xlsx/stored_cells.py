"""A sheet's rows and values as the file stores them (ECMA-376 part 1, 18.3.1)."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import compress
from math import isfinite
from string import ascii_uppercase
from typing import NamedTuple

from inspector.formats.ooxml.markup import ON_VALUES, Element, integer
from inspector.formats.xlsx.markup import LongPart, X, number
from inspector.formats.xlsx.ranges import column_number
from inspector.formats.xlsx.strings import RichText, read_string, unescaped
from inspector.formats.xlsx.workbook import Workbook
from inspector.model.reasons.office import PartDamage
from inspector.model.sheets import cell_name

_CELL, _VALUE, _FORMULA, _INLINE = X + "c", X + "v", X + "f", X + "is"
# In points. A row that was dragged shut further than this shows nothing that can be read.
LOWEST_ROW = 3.1
_START_1900, _START_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_USUAL_ROW = re.compile(r'<row r="(?P<number>[1-9][0-9]{0,8})"(?P<attributes>(?: [\w:]+="[\w:. ]*")*)>')
# Its groups are the column, the style, whether the value is a shared string, whether there is a formula, and the
# value. The last takes whatever else is found.
_USUAL_CELL = re.compile(
    r'<c r="([A-Z]{1,3})[0-9]+"(?: s="([0-9]+)")?(?: t="(s)"(?=><v>[0-9])| t="n")?'
    r"(?:>(?:<(f)\b[^<>]*(?:/>|>[^<]*</f>))?<v>(-?[0-9.]{1,30}(?:[Ee][-+]?[0-9]{1,2})?)</v></c>|/>)|(.+)",
    re.DOTALL,
)

_Attributes = Callable[[str], str | None]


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
        # The names of the cells, in their order. A cell may be added twice.
        self.missing: dict[str, None] = {}
        self.zeros: dict[str, None] = {}
        self.has_results = False

    def add(self, row: int, column: int, value: CellValue) -> None:
        if value is None:
            self.missing[cell_name(row, column)] = None
        elif type(value) is not float or value:
            self.has_results = True
        elif not self.has_results:
            self.zeros[cell_name(row, column)] = None


def _height(attribute: _Attributes) -> float | None:
    if attribute("hidden") in ON_VALUES:
        return 0
    height = number(stated) if (stated := attribute("ht")) else None
    # Programs fit a low row to its text, unless somebody chose that height.
    return None if height is not None and height < LOWEST_ROW and attribute("customHeight") not in ON_VALUES else height


def _row_style(attribute: _Attributes) -> str | None:
    return attribute("s") if attribute("customFormat") in ON_VALUES else None


@lru_cache(maxsize=256)
def _settings(attributes: str) -> StoredRow:
    """An empty row with these attributes."""
    attribute = dict(re.findall(r'([\w:]+)="([^"]*)"', attributes)).get
    return StoredRow(0, _height(attribute), _row_style(attribute), [], [], [])


@lru_cache(maxsize=256)
def _ordered_columns(letters: tuple[str, ...]) -> list[int]:
    columns = list(map(column_number, letters))
    if columns != sorted(set(columns)):
        raise ValueError(letters)
    return columns


class RowReader:
    """One pass over a sheet's rows."""

    def __init__(self, part: LongPart, workbook: Workbook) -> None:
        self._part, self._workbook = part, workbook
        self.formulas = FormulaTally()
        self.hidden_rows: set[int] = set()
        self._columns: dict[str, int] = {}  # By their letters.
        self._last_row, self._lacks_strings = 0, False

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
        found = None if (at := integer(index)) is None or at < 0 else self._workbook.strings.get(at)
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
        """This may run for a million cells, so numbers and shared strings take no further call."""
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
        row = StoredRow(row_number, _height(element.get), _row_style(element.get), columns, styles, values)
        return row if ordered else row.in_order()

    def _parsed_rows(self, stretch: bytes) -> Iterator[StoredRow]:
        """A row or a cell that does not say where it is follows the one before it."""
        for element in self._part.children_in(stretch):
            stated = element.get("r")
            if stated is None and len(element):
                stated = element[0].get("r", "").lstrip(ascii_uppercase)
            self._last_row = max(integer(stated) or 0, 0) or self._last_row + 1
            if len(element) or len(element.attrib) > 1:
                yield self._row(element, self._last_row)

    def _usual_row(self, row_number: int, attributes: str, content: str) -> StoredRow:
        """Raises a `ValueError` if the row has anything but the usual cells."""
        letters, styles, shared, formulas, texts, unusual = zip(*_USUAL_CELL.findall(content), strict=True)
        if any(unusual):
            raise ValueError(row_number)
        strings = self._workbook.strings.read
        values: list[CellValue] = [
            (strings[at] if (at := int(text)) < len(strings) else self._shared(text))
            if is_shared
            else float(text)
            if text
            else None
            for is_shared, text in zip(shared, texts, strict=True)
        ]
        columns, settings = _ordered_columns(letters), _settings(attributes)
        for column, value in compress(zip(columns, values, strict=True), formulas) if any(formulas) else ():
            self.formulas.add(row_number, column, value)
        return StoredRow(row_number, settings.height, settings.style, columns, list(styles), values)

    def _usual_rows(self, stretch: bytes) -> list[StoredRow] | None:
        """The same rows in half the time, if they are all written just as Excel writes numbers and shared strings."""
        text, rows, at = stretch.decode("latin-1"), [], 0
        while row := _USUAL_ROW.match(text, at):
            try:
                end = text.index("</row>", row.end())
                rows.append(self._usual_row(int(row["number"]), row["attributes"], text[row.end() : end]))
            except ValueError:
                return None
            at = end + len("</row>")
        if not rows or text[at:].strip():
            return None
        self._last_row = rows[-1].number
        return rows

    def rows(self) -> Iterator[StoredRow]:
        for stretch in self._part.stretches():
            for row in self._usual_rows(stretch) or self._parsed_rows(stretch):
                if row.height == 0:
                    self.hidden_rows.add(row.number)
                yield row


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
