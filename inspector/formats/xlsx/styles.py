"""A workbook's cell styles: fonts, fills and number formats (ECMA-376 part 1, 18.8)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from lxml import etree

from inspector.checks.visibility import is_dark
from inspector.formats.ooxml.cell_formats import BUILT_IN_CODES
from inspector.formats.ooxml.drawing.fills import (
    NO_FILL,
    OFFICE_ACCENTS,
    UNKNOWN_FILL,
    ShapeFill,
    as_one_fill,
    with_luminance,
)
from inspector.formats.ooxml.markup import Element, hex_colour, integer
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.formats.xlsx.markup import X, is_on, number, switch
from inspector.model.colours import BLACK, WHITE, blend

T = TypeVar("T")

_BASIC = "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF "
_PALETTE = _BASIC * 2 + (
    "800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF "
    "000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 "
    "3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"
)
_WINDOW_BACKGROUND = 65  # The index of the system's own white. Other indexes beyond the palette mean "automatic".
# The theme's colours in the order of their numbers, each with what it is in a file that has no theme.
_THEME_COLOURS = {
    "lt1": WHITE,
    "dk1": BLACK,
    "lt2": 0xE7E6E6,
    "dk2": 0x44546A,
    **OFFICE_ACCENTS,
    "hlink": 0x0563C1,
    "folHlink": 0x954F72,
}
# The share of a cell that a pattern's foreground takes. Dark hatching takes half, and light hatching a quarter.
_PATTERN_SHARES = {"solid": 1, "darkGray": 0.75, "mediumGray": 0.5, "gray125": 0.125, "gray0625": 0.0625}


class CellFont(NamedTuple):
    name: str | None = None
    size: float = 11
    ink: int | None = None  # None for the automatic colour.
    bold: bool = False
    italic: bool = False
    struck: bool = False
    shift: str | None = None  # `superscript` or `subscript`.
    stored_ink: tuple[tuple[str, str], ...] = ()  # How the file names the colour. Black may be chosen, or the default.


class StyleChange(NamedTuple):
    """What a conditional format or a table style does to a cell. None leaves a property as it is."""

    ink: int | None = None
    fill: ShapeFill | None = None
    code: str | None = None
    struck: bool | None = None

    def over(self, below: StyleChange) -> StyleChange:
        return below._replace(**{name: own for name, own in self._asdict().items() if own is not None})


class CellAlignment(NamedTuple):
    across: str = "general"
    down: str = "bottom"
    wraps: bool = False
    indent: int = 0


class CellStyle(NamedTuple):
    font: CellFont = CellFont()
    fill: ShapeFill = NO_FILL
    code: str = "General"
    alignment: CellAlignment = CellAlignment()

    def changed(self, change: StyleChange) -> CellStyle:
        font = self.font if change.ink is None else self.font._replace(ink=change.ink)
        font = font if change.struck is None else font._replace(struck=change.struck)
        return CellStyle(font, change.fill or self.fill, change.code or self.code, self.alignment)


def _pick(items: Sequence[T], index: str | None, default: T) -> T:
    at = integer(index)
    return items[at] if at is not None and 0 <= at < len(items) else default


def _value(parent: Element, name: str) -> str | None:
    child = parent.find(X + name)
    return None if child is None else child.get("val")


class WorkbookStyles:
    def __init__(self, part: PackagePart | None, theme: OfficeTheme) -> None:
        self.root = root = part.root if part else etree.Element(X + "styleSheet")
        self.theme_colours = [theme.colours.get(name, usual) for name, usual in _THEME_COLOURS.items()]
        own = [one.get("rgb", "")[-6:] for one in root.iterfind(f"{X}colors/{X}indexedColors/*")]
        self.palette = [hex_colour(text) for text in own + _PALETTE.split()[len(own) :]][: len(_PALETTE.split())]
        self._codes = BUILT_IN_CODES | {
            integer(one.get("numFmtId")): one.get("formatCode", "") for one in root.iterfind(f"{X}numFmts/{X}numFmt")
        }
        self._fonts = [self.font(_chosen(one), CellFont()) for one in root.iterfind(f"{X}fonts/*")]
        self._fills = [self._fill(_chosen(one)) or NO_FILL for one in root.iterfind(f"{X}fills/*")]
        self._changes = [self.change(_chosen(one)) for one in root.iterfind(f"{X}dxfs/*")]
        self._styles = [self._style(_chosen(one)) for one in root.iterfind(f"{X}cellXfs/*")]
        self.usual = self._styles[0] if self._styles else CellStyle()
        fills = ((str(index), style.fill.colour) for index, style in enumerate(self._styles))
        # The colour of each style that has a black fill, by its index as cells give it.
        self.black_fills: dict[str | None, int] = {at: fill for at, fill in fills if fill is not None and is_dark(fill)}

    def cell_style(self, index: str | None) -> CellStyle:
        return _pick(self._styles, index, self.usual)

    def listed_change(self, index: str | None) -> StyleChange:
        return _pick(self._changes, index, StyleChange())

    def colour(self, element: Element | None) -> int | None:
        """None for the automatic colour. Excel ignores the alpha channel."""
        if element is None or is_on(element, "auto"):
            return None
        if element.get("theme") is not None:
            colour: int | None = _pick(self.theme_colours, element.get("theme"), BLACK)
        elif rgb := element.get("rgb"):
            colour = hex_colour(rgb[-6:])
        else:
            index = element.get("indexed")
            colour = _pick(self.palette, index, WHITE if integer(index) == _WINDOW_BACKGROUND else None)
        tint = number(element.get("tint"))
        return with_luminance(colour, 1 - abs(tint), max(tint, 0)) if tint and colour is not None else colour

    def font(self, element: Element, below: CellFont) -> CellFont:
        """The font of a style, or of a stretch of a cell's text."""
        ink = element.find(X + "color")
        return CellFont(
            _value(element, "name") or _value(element, "rFont") or below.name,
            number(_value(element, "sz")) or below.size,
            self.colour(ink),
            bool(switch(element, "b")),
            bool(switch(element, "i")),
            bool(switch(element, "strike")),
            _value(element, "vertAlign"),
            () if ink is None or self.colour(ink) is None else tuple(ink.items()),
        )

    def _fill(self, element: Element | None, is_change: bool = False) -> ShapeFill | None:
        if element is None:
            return None
        if stops := element.findall(f"{X}gradientFill/{X}stop/{X}color"):
            return as_one_fill([ShapeFill(self.colour(stop)) for stop in stops])
        if (pattern := element.find(X + "patternFill")) is None:
            return None
        kind = pattern.get("patternType", "solid" if is_change else "none")
        front, back = (self.colour(pattern.find(X + name)) for name in ("fgColor", "bgColor"))
        if kind == "none":
            return None
        if is_change and kind == "solid":  # In a change, a solid fill has its colour as the background.
            colour = front if back is None else back
            return None if colour is None else ShapeFill(colour)
        if kind == "solid" and front is None:  # Programs do not agree on the automatic colour of a fill.
            return UNKNOWN_FILL
        share = _PATTERN_SHARES.get(kind, 0.5 if kind.startswith("dark") else 0.25)
        return ShapeFill(blend(front or BLACK, WHITE if back is None else back, share))

    def change(self, element: Element) -> StyleChange:
        font, code = element.find(X + "font"), element.find(X + "numFmt")
        ink = None if font is None else font.find(X + "color")
        return StyleChange(
            None if ink is None else self.colour(ink) or BLACK,
            self._fill(element.find(X + "fill"), is_change=True),
            None if code is None else code.get("formatCode"),
            None if font is None else switch(font, "strike"),
        )

    def _style(self, element: Element) -> CellStyle:
        alignment, placing = CellAlignment(), element.find(X + "alignment")
        if placing is not None:
            across, down = placing.get("horizontal", alignment.across), placing.get("vertical", alignment.down)
            alignment = CellAlignment(across, down, is_on(placing, "wrapText"), integer(placing.get("indent")) or 0)
        return CellStyle(
            _pick(self._fonts, element.get("fontId", "0"), CellFont()),
            _pick(self._fills, element.get("fillId"), NO_FILL),
            self._codes.get(integer(element.get("numFmtId")), "General"),
            alignment,
        )


def _chosen(entry: Element) -> Element:
    """Hancom Office stores some entries twice, once with its own extensions. The last is the standard one."""
    return entry if str(entry.tag).startswith(X) else next(reversed(entry.findall("*/*")), entry)
