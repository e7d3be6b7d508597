"""Telling tables of data from tables that only arrange a page, and placing their cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lxml.html import HtmlElement

from inspector.formats.html.elements import HEADINGS, has_descendant, integer_attribute
from inspector.model import Cell

_WIDEST_SPAN = 1000  # The HTML standard's limit for colspan.
_LONGEST_DATA_CELL = 1500  # In characters. A longer cell is a column of prose.
_MOST_LAYOUT_ROWS = 5  # A table with more rows holds data, however long its cells are.
# A table this small that holds a `pre` is a framed example, or code beside its line numbers.
_CODE_FRAME_ROWS, _CODE_FRAME_CELLS = 2, 3


def rows_of(table: HtmlElement) -> list[HtmlElement]:
    """The table's own rows in the order shown, which has the foot last."""
    groups = sorted(table.iterchildren("thead", "tbody", "tfoot"), key=lambda group: group.tag == "tfoot")
    return [row for group in groups for row in group.iterchildren("tr")]


def cells_of(row: HtmlElement) -> list[HtmlElement]:
    return list(row.iterchildren("td", "th"))


def is_title_row(row: HtmlElement) -> bool:
    """A row that is nothing but a heading divides a table in two."""
    return len(row) == 1 and has_descendant(row, *HEADINGS)


def holds_data(table: HtmlElement, rows: Sequence[HtmlElement]) -> bool:
    if table.get("role") in ("presentation", "none"):
        return False
    grid = [cells_of(row) for row in rows if not is_title_row(row)]
    cells = [cell for row in grid for cell in row]
    if len(grid) <= _CODE_FRAME_ROWS and len(cells) <= _CODE_FRAME_CELLS and has_descendant(table, "pre"):
        return False
    if any(cell.tag == "th" for cell in cells) or table.find("thead") is not None:
        return True
    if max(map(len, grid), default=0) < 2 or any(has_descendant(cell, "table", *HEADINGS) for cell in cells):
        return False
    if len(grid) == 1 and has_descendant(table, "pre", "p", "div", "ul"):
        return False
    return len(grid) > _MOST_LAYOUT_ROWS or all(len(cell.text_content()) < _LONGEST_DATA_CELL for cell in cells)


def place_cells(rows: Sequence[HtmlElement]) -> Iterator[tuple[HtmlElement, Cell]]:
    """Each cell with its place in the grid."""
    spanning: dict[int, Cell] = {}  # The last cell in each column that spans rows.
    ends = {row.getparent(): index + 1 for index, row in enumerate(rows)}  # No span leaves its group of rows.
    for index, row in enumerate(rows):
        column, group = 0, row.getparent()
        for cell in cells_of(row):
            while (above := spanning.get(column)) and above.row + above.row_span > index:
                column += above.column_span
            left = ends[group] - index
            down = min(max(integer_attribute(cell, "rowspan", 1), 0) or left, left)
            across = min(max(integer_attribute(cell, "colspan", 1), 1), _WIDEST_SPAN)
            header = cell.tag == "th" or (group is not None and group.tag == "thead")
            placed = Cell(index, column, down, across, header)
            if down > 1:
                spanning[column] = placed
            yield cell, placed
            column += across
