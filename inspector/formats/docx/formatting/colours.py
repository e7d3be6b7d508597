"""Word's colours: theme colours with their tints and shades, highlights, shading and the page's colour."""

from __future__ import annotations

import re

from inspector.checks.visibility import PAPER, Extent, Patch
from inspector.formats.docx.markup import VAL, child, is_on
from inspector.formats.ooxml.drawing.fills import NO_FILL, UNKNOWN_FILL, ShapeFill, as_one_fill, with_luminance
from inspector.formats.ooxml.markup import Element, W, hex_colour, local_name
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.model.colours import BLACK, WHITE, blend

# DrawingML's names for the theme's colours, where Word's differ.
_THEME_NAMES = {
    "dark1": "dk1",
    "light1": "lt1",
    "dark2": "dk2",
    "light2": "lt2",
    "background1": "bg1",
    "text1": "tx1",
    "background2": "bg2",
    "text2": "tx2",
    "t1": "tx1",
    "t2": "tx2",
    "hyperlink": "hlink",
    "followedHyperlink": "folHlink",
}
_HIGHLIGHTS = {
    "black": BLACK,
    "white": WHITE,
    "red": 0xFF0000,
    "green": 0x00FF00,
    "blue": 0x0000FF,
    "yellow": 0xFFFF00,
    "cyan": 0x00FFFF,
    "magenta": 0xFF00FF,
    "darkRed": 0x800000,
    "darkGreen": 0x008000,
    "darkBlue": 0x000080,
    "darkYellow": 0x808000,
    "darkCyan": 0x008080,
    "darkMagenta": 0x800080,
    "darkGray": 0x808080,
    "lightGray": 0xC0C0C0,
}
_PERCENTAGE = re.compile(r"pct([0-9]{1,2})")
_BYTE = re.compile(r"[0-9a-fA-F]{1,2}")


def theme_roles(settings: Element | None) -> dict[str, str]:
    """Which of the theme's colours the document uses for text and backgrounds."""
    mapping = child(settings, "clrSchemeMapping")
    pairs = () if mapping is None else ((name.removeprefix(W), value) for name, value in mapping.items())
    return {_THEME_NAMES.get(role, role): _THEME_NAMES.get(name, name) for role, name in pairs}


def read_colour(element: Element, attribute: str, theme: OfficeTheme) -> int | None:
    """The colour in `val`, `color` or `fill`; None is the automatic one. Word prefers the theme's colour beside it."""
    prefix = W + ("themeFill" if attribute == "fill" else "theme")
    name = element.get(prefix if attribute == "fill" else prefix + "Color", "")
    if (colour := theme.colours.get(_THEME_NAMES.get(name, name))) is None:
        return hex_colour(element.get(W + attribute))
    if _BYTE.fullmatch(tint := element.get(prefix + "Tint", "")):
        return with_luminance(colour, int(tint, 16) / 255, 1 - int(tint, 16) / 255)
    if _BYTE.fullmatch(shade := element.get(prefix + "Shade", "")):
        return with_luminance(colour, int(shade, 16) / 255)
    return colour


def read_highlight(element: Element) -> ShapeFill:
    colour = _HIGHLIGHTS.get(element.get(VAL, "none"))
    return NO_FILL if colour is None else ShapeFill(colour)


def read_shading(element: Element, theme: OfficeTheme) -> ShapeFill:
    """What a `w:shd` paints: a pattern in one colour, over a fill in another."""
    pattern, fill = element.get(VAL, "clear"), read_colour(element, "fill", theme)
    if pattern == "nil":
        return NO_FILL
    if pattern == "clear":
        return ShapeFill(fill) if fill is not None else UNKNOWN_FILL if element.get(W + "themeFill") else NO_FILL
    ink, ground = read_colour(element, "color", theme) or BLACK, WHITE if fill is None else fill
    if pattern == "solid":
        return ShapeFill(ink)
    if percentage := _PERCENTAGE.fullmatch(pattern):
        return ShapeFill(blend(ink, ground, int(percentage[1]) / 100))
    return as_one_fill([ShapeFill(ink), ShapeFill(ground)])


def page_colour(document: Element, settings: Element | None, theme: OfficeTheme) -> Patch:
    background = child(document, "background")
    if background is None or not is_on(child(settings, "displayBackgroundShape")):
        return PAPER
    if any(local_name(one) == "fill" for one in background.iter()):  # A gradient, a texture or a picture.
        return Patch(None, Extent.PAGE)
    colour = read_colour(background, "color", theme)
    return PAPER if colour is None else Patch(colour, Extent.PAGE)
