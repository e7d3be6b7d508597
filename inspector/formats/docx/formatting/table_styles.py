"""Table styles and their conditional formatting (ECMA-376 part 1, 17.7.6): what they give each cell."""

from __future__ import annotations

from typing import NamedTuple

from inspector.formats.docx.formatting.colours import read_shading
from inspector.formats.docx.formatting.properties import RunProperties, leaves_no_room, run_properties
from inspector.formats.docx.formatting.run_format import ContainerFormat, TextSurface
from inspector.formats.docx.formatting.styles import WordStyles
from inspector.formats.docx.markup import VAL, child, is_on, value
from inspector.formats.ooxml.drawing.fills import NO_FILL
from inspector.formats.ooxml.markup import Element, W, integer

# The older form of `w:tblLook` is a mask of these bits.
_LOOK_BITS = {
    "firstRow": 0x20,
    "lastRow": 0x40,
    "firstColumn": 0x80,
    "lastColumn": 0x100,
    "noHBand": 0x200,
    "noVBand": 0x400,
}
_DEFAULT_LOOK = "04A0"  # What Word assumes of a table that says nothing.
_WHOLE = "wholeTable"
_CORNERS = {
    ("firstRow", "firstCol"): "nwCell",
    ("firstRow", "lastCol"): "neCell",
    ("lastRow", "firstCol"): "swCell",
    ("lastRow", "lastCol"): "seCell",
}


class _TableStyle(NamedTuple):
    parts: dict[str, list[Element]]  # By condition, the elements that hold its properties, the furthest ancestor first.
    band_rows: int
    band_columns: int
    formats: dict[tuple[str, ...], ContainerFormat]  # By the conditions that hold for a cell.


def _look(table_look: Element | None) -> set[str]:
    try:
        mask = int(_DEFAULT_LOOK if table_look is None else table_look.get(VAL, "0"), 16)
    except ValueError:
        mask = 0
    return {
        name
        for name, bit in _LOOK_BITS.items()
        if (is_on(table_look, W + name) if table_look is not None and table_look.get(W + name) else mask & bit)
    }


def _condition(index: int, count: int, first: bool, last: bool, band: int, edge: str, stripe: str) -> str:
    """What a row or a column is in its table: the first, the last, or in an odd or even band."""
    if first and index == 0:
        return "first" + edge
    if last and index == count - 1:
        return "last" + edge
    return f"band{(index - first) // band % 2 + 1}{stripe}" if band else ""


class TableFormat:
    """The formatting of one table."""

    def __init__(self, properties: Element | None, style: _TableStyle, styles: WordStyles, rows: int) -> None:
        self._style, self._theme, self._rows = style, styles.theme, rows
        table_look = child(properties, "tblLook")
        self._look, self._shading = _look(table_look), child(properties, "shd")
        self.marks_first_row = table_look is not None and "firstRow" in self._look and "firstRow" in style.parts

    def _conditions(self, row: int, column: int, columns: int) -> tuple[str, ...]:
        """The conditions that hold for a cell. Later ones take precedence."""
        look, style = self._look, self._style
        band = 0 if "noHBand" in look else style.band_rows
        across = _condition(row, self._rows, "firstRow" in look, "lastRow" in look, band, "Row", "Horz")
        band = 0 if "noVBand" in look else style.band_columns
        down = _condition(column, columns, "firstColumn" in look, "lastColumn" in look, band, "Col", "Vert")
        order = (across, down) if across.startswith("band") and not down.startswith("band") else (down, across)
        return _WHOLE, *order, _CORNERS.get((across, down), "")

    def _container(self, conditions: tuple[str, ...]) -> ContainerFormat:
        if conditions not in self._style.formats:
            run: RunProperties = {}
            shading = NO_FILL
            for owner in (one for condition in conditions for one in self._style.parts.get(condition, ())):
                run |= run_properties(child(owner, "rPr"), self._theme)
                for path in ("tblPr/shd", "tcPr/shd", "pPr/shd"):
                    if (element := child(owner, path)) is not None:
                        fill = read_shading(element, self._theme)
                        shading = fill if fill.opacity or path == "tcPr/shd" else shading
            self._style.formats[conditions] = ContainerFormat(run, shading)
        return self._style.formats[conditions]

    def row_surface(self, outer: TextSurface, row: Element) -> TextSurface:
        height = child(row, "trPr/trHeight")
        flat = height is not None and leaves_no_room(height.get(VAL), height.get(W + "hRule"))
        # A merged cell goes on in the rows below, where it has room.
        return outer._replace(clipped=True) if flat and row.find(f".//{W}vMerge") is None else outer

    def cell_surface(
        self, outer: TextSurface, row: int, column: int, columns: int, shading: Element | None
    ) -> TextSurface:
        """`shading` is the `w:shd` that the cell or its row sets. It replaces the style's and the table's."""
        container = None
        if self._style.parts:
            conditional = len(self._style.parts) > 1
            container = self._container(self._conditions(row, column, columns) if conditional else (_WHOLE,))
        surface = outer if container is outer.container else outer._replace(container=container)
        if shading is not None:
            return surface.shaded(read_shading(shading, self._theme))
        if container and container.shading.opacity:
            return surface.shaded(container.shading)
        return surface if self._shading is None else surface.shaded(read_shading(self._shading, self._theme))


class TableStyles:
    def __init__(self, styles: WordStyles) -> None:
        self._styles = styles
        self._known: dict[str | None, _TableStyle] = {}

    def _read(self, style_id: str | None) -> _TableStyle:
        parts: dict[str, list[Element]] = {}
        rows = columns = 1
        for definition in self._styles[style_id].definitions:
            if any(child(definition, path) is not None for path in ("rPr", "tblPr/shd", "tcPr/shd", "pPr/shd")):
                parts.setdefault(_WHOLE, []).append(definition)
            for part in definition.iterchildren(W + "tblStylePr"):
                parts.setdefault(_WHOLE, [])
                parts.setdefault(part.get(W + "type", _WHOLE), []).append(part)
            rows = integer(value(definition, "tblPr/tblStyleRowBandSize")) or rows
            columns = integer(value(definition, "tblPr/tblStyleColBandSize")) or columns
        return _TableStyle(parts, rows, columns, {})

    def of_table(self, table: Element, rows: int) -> TableFormat:
        properties = child(table, "tblPr")
        if (style_id := value(properties, "tblStyle")) not in self._known:
            self._known[style_id] = self._read(style_id)
        return TableFormat(properties, self._known[style_id], self._styles, rows)
