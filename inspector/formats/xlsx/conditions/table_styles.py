"""The colours that a table's style gives to cells that have none of their own (ECMA-376 part 1, 18.8.40 and annex G).

Of a built-in style, only the strong fills count. Its pale tints and stripes make no text readable or unreadable.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from inspector.formats.ooxml.drawing.fills import UNKNOWN_FILL, ShapeFill
from inspector.formats.ooxml.markup import Element, integer
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.xlsx.markup import X, is_on
from inspector.formats.xlsx.ranges import CellRange, cell_ranges
from inspector.formats.xlsx.styles import StyleChange, WorkbookStyles
from inspector.model.colours import BLACK, WHITE

_BUILT_IN = re.compile(r"TableStyle(Light|Medium|Dark)(\d\d?)")
_COLOURS_OF_A_FAMILY = 7  # Black, and the theme's six accents.
_FIRST_ACCENT = 4  # Its number among the theme's colours.
_EDGES = ("headerRow", "firstColumn", "lastColumn")
# The areas that are filled and have white text, by the name and the number of a family of seven styles.
_FILLED_AREAS = {
    ("Light", 1): ("headerRow",),
    ("Medium", 0): ("headerRow",),
    ("Medium", 1): (*_EDGES, "totalRow"),
    ("Medium", 2): _EDGES,
    ("Dark", 0): ("wholeTable",),
    ("Dark", 1): ("headerRow",),
}


class TableArea(NamedTuple):
    rank: int  # The highest lies on top.
    change: StyleChange


def _changes(name: str, styles: WorkbookStyles) -> dict[str, StyleChange]:
    for own in styles.root.iterfind(f"{X}tableStyles/{X}tableStyle"):
        if own.get("name") == name:
            return {one.get("type", ""): styles.listed_change(one.get("dxfId")) for one in own}
    if not (match := _BUILT_IN.fullmatch(name)):
        return {}
    family, accent = divmod(int(match[2]) - 1, _COLOURS_OF_A_FAMILY)
    fill = ShapeFill(styles.theme_colours[_FIRST_ACCENT + accent - 1] if accent else BLACK)
    return dict.fromkeys(_FILLED_AREAS.get((match[1], family), ()), StyleChange(WHITE, fill))


def _areas(table: Element, cells: CellRange, styles: WorkbookStyles) -> Iterator[tuple[CellRange, TableArea]]:
    if (shown := table.find(X + "tableStyleInfo")) is None:
        return
    changes = _changes(shown.get("name", ""), styles)
    top = cells.top + (integer(table.get("headerRowCount", "1")) or 0)
    bottom = cells.bottom - (integer(table.get("totalsRowCount")) or 0)
    areas = {"wholeTable": cells}
    if is_on(shown, "showRowStripes"):
        # Which stripe a row has is not worked out, so its fill is not known.
        stripes = [changes[name] for name in ("firstRowStripe", "secondRowStripe") if name in changes]
        changes["stripes"] = StyleChange(fill=UNKNOWN_FILL if any(one.fill for one in stripes) else None)
        areas["stripes"] = cells._replace(top=top, bottom=bottom)
    if is_on(shown, "showLastColumn"):
        areas["lastColumn"] = cells._replace(left=cells.right)
    if is_on(shown, "showFirstColumn"):
        areas["firstColumn"] = cells._replace(right=cells.left)
    areas |= {"headerRow": cells._replace(bottom=top - 1), "totalRow": cells._replace(top=bottom + 1)}
    for rank, (name, area) in enumerate(areas.items()):
        if area.rows and (change := changes.get(name, StyleChange())) != StyleChange():
            yield area, TableArea(rank, change)


def table_areas(sheet: PackagePart, styles: WorkbookStyles) -> Iterator[tuple[CellRange, TableArea]]:
    for related in sheet.relationships.values():
        is_table = related.kind in ("table", "pivotTable") and not related.external
        if is_table and (part := sheet.package.part(related.target, holds_text=False)):
            for cells in cell_ranges(part.root.get("ref")):
                yield from _areas(part.root, cells, styles)
            # A pivot table's style is not worked out.
            for place in part.root.iterchildren(X + "location"):
                yield from (
                    (cells, TableArea(0, StyleChange(fill=UNKNOWN_FILL))) for cells in cell_ranges(place.get("ref"))
                )
