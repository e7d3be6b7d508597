"""The fill and the text colour that a table's style gives each cell (ECMA-376 part 1, 20.1.4.2)."""

from __future__ import annotations

from typing import NamedTuple

from lxml import etree

from inspector.formats.ooxml.drawing.fills import FILL_TAGS, UNKNOWN_FILL, ShapeFill, colour_in
from inspector.formats.ooxml.markup import A, Element
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.markup import Inherited
from inspector.formats.pptx.scene.paint import SlideFill, read_fill
from inspector.model.colours import blend


def _region(name: str, text: str, tint: str) -> str:
    colours = f'<tcTxStyle><schemeClr val="{text}"/></tcTxStyle>'
    paint = f'<solidFill><schemeClr val="accent1">{tint}</schemeClr></solidFill>'
    return f"<{name}>{colours}<tcStyle><fill>{paint}</fill></tcStyle></{name}>"


# PowerPoint knows its own styles by their ids, so libraries name them without storing them. These are the usual ones.
_BUILT_IN = {
    "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}": _region("wholeTbl", "dk1", '<tint val="20000"/>')
    + "".join(_region(name, "dk1", '<tint val="40000"/>') for name in ("band1H", "band1V"))
    + "".join(_region(name, "lt1", "") for name in ("firstRow", "lastRow", "firstCol", "lastCol")),
    "{2D5ABB26-0587-4C30-8999-92F81FD0307C}": "",
    "{5940675A-B579-460E-94D1-54222C63F5DA}": "",
}


class CellLook(NamedTuple):
    fill: SlideFill
    colour: ShapeFill | None
    bold: bool


def _stored_style(slide: Slide, key: str) -> Element | None:
    styles = slide.deck.shared_part(slide.deck.main, "tableStyles")
    for style in styles.root if styles else ():
        if style.get("styleId", "").upper() == key:
            return style
    return etree.fromstring(f'<tblStyle xmlns="{A[1:-1]}">{_BUILT_IN[key]}</tblStyle>') if key in _BUILT_IN else None


def _on_background(cell: SlideFill, table: SlideFill) -> SlideFill:
    """The table's own background shows through a cell that is not opaque."""
    above, below = cell.plain, table.plain
    if above.opacity == 1 or not below.opacity:
        return cell
    if not above.opacity:
        return table
    if above.colour is None or below.colour is None or below.opacity < 1:
        return SlideFill(UNKNOWN_FILL._replace(opacity=max(above.opacity, below.opacity)))
    return SlideFill(ShapeFill(blend(above.colour, below.colour, above.opacity)))


class SlideTableStyle:
    def __init__(self, table: Element, slide: Slide, rows: int, columns: int) -> None:
        self._slide, self._rows, self._columns = slide, rows, columns
        self._settings = settings = Inherited([table.find(A + "tblPr")])
        key, own = table.findtext(f"{A}tblPr/{A}tableStyleId", "").strip().upper(), settings.child(A + "tableStyle")
        self._style = Inherited([own, _stored_style(slide, key)])
        self.is_known = not key or bool(self._style.elements)
        self.has_header = settings.is_on("firstRow")
        self._background = self._fill(settings.child(*FILL_TAGS), Inherited([self._style.child(A + "tblBg")]))

    def _fill(self, own: Element | None, styles: Inherited) -> SlideFill:
        styled = (one for style in styles.elements for one in (style.find(f"{A}fill/*"), style.find(A + "fillRef")))
        fill = next(iter(Inherited([own, *styled]).elements), None)
        return read_fill(fill, self._slide, self._slide.part)

    def _regions(self, row: int, column: int) -> list[str]:
        """The parts of the style that apply to a cell, the one that takes precedence first."""
        is_on = self._settings.is_on
        edges = {
            "firstRow": row == 0,
            "lastRow": row == self._rows - 1,
            "firstCol": column == 0,
            "lastCol": column == self._columns - 1,
        }
        regions = [name for name, there in edges.items() if there and is_on(name)]
        if is_on("bandCol") and not regions:
            regions.append(f"band{(column - is_on('firstCol')) % 2 + 1}V")
        if is_on("bandRow") and not {"firstRow", "lastRow"}.intersection(regions):
            regions.append(f"band{(row - is_on('firstRow')) % 2 + 1}H")
        return [*regions, "wholeTbl"]

    def look(self, row: int, column: int, own_fill: Element | None) -> CellLook:
        slide = self._slide
        regions = Inherited(self._style.child(A + name) for name in self._regions(row, column))
        fill = self._fill(own_fill, regions.below(A + "tcStyle"))
        if own_fill is None and not self.is_known and not self._background.plain.opacity:
            fill = SlideFill(UNKNOWN_FILL)
        texts = regions.below(A + "tcTxStyle")
        colours = (colour for text in texts.elements if (colour := colour_in(text, slide.theme)) is not UNKNOWN_FILL)
        return CellLook(_on_background(fill, self._background), next(colours, None), texts.is_on("b"))
