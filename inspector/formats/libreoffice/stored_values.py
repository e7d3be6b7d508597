"""Keeps an OpenDocument spreadsheet's cells as their author saw them.

The file stores each cell's displayed text beside its value. LibreOffice would calculate the formulas again, and write
dates and numbers in the manner of the country that it runs in.
"""

from __future__ import annotations

from lxml import etree

from inspector.formats.libreoffice.markup import NAMESPACES, NUMBER, OFFICE, TABLE, TEXT
from inspector.formats.ooxml.markup import Element, integer
from inspector.model import Limits

_ROWS, _COLUMNS = TABLE + "number-rows-repeated", TABLE + "number-columns-repeated"
_TYPE = OFFICE + "value-type"
_VALUES = {OFFICE + name for name in ("value", "date-value", "time-value", "boolean-value", "currency")}
# What makes it depend on a cell's value whether the cell is seen: a conditional format, a number format in white, and
# one that shows no text.
_NEEDS_VALUES = (
    "//*[local-name()='conditional-format'] | //style:style/style:map"
    " | //number:*/style:text-properties[translate(@fo:color, 'F', 'f')='#ffffff']"
    " | //number:text-style[not(number:text-content)]"
)
# Of the empty rows at a sheet's end, which may be a million with a colour, so many stay: shapes may lie over them.
_MOST_EMPTY_ROWS = 500


def _keep_cell(cell: Element, as_text: bool) -> None:
    if (kind := cell.get(_TYPE)) is None:
        return
    cell.attrib.pop(TABLE + "formula", None)
    shown = "".join([str(text) for line in cell.iterchildren(TEXT + "p") for text in line.itertext()])
    if as_text and kind != "string" and shown.strip("# "):
        for name in cell.keys():  # noqa: SIM118  # Iterating over an element gives its children.
            if name in _VALUES or name.endswith("}value-type"):
                del cell.attrib[name]
        cell.set(_TYPE, "string")


def keep_stored_values(content: Element, styles: Element | None, limits: Limits) -> None:
    """Also refuses a file whose repeated cells pass the limit, before LibreOffice would make them all."""
    roots = [root for root in (content, styles) if root is not None]
    as_text = not any(root.xpath(_NEEDS_VALUES, namespaces=NAMESPACES) for root in roots)
    etree.strip_attributes(content, NUMBER + "automatic-order")
    cells = 0
    for table in content.iter(TABLE + "table"):
        last_empty_rows: list[Element] = []
        for row in table.iter(TABLE + "table-row"):
            filled = [cell for cell in row if len(cell) or cell.get(_TYPE) or cell.get(TABLE + "formula")]
            cells += max(integer(row.get(_ROWS)) or 1, 1) * sum(
                max(integer(one.get(_COLUMNS)) or 1, 1) for one in filled
            )
            for cell in filled:
                _keep_cell(cell, as_text)
            if filled:
                last_empty_rows.clear()
            else:
                last_empty_rows.append(row)
        for row in last_empty_rows:
            row.set(_ROWS, str(min(integer(row.get(_ROWS)) or 1, _MOST_EMPTY_ROWS)))
    if cells > limits.max_cells:
        raise limits.exceeded("max_cells")
