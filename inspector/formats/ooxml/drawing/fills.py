"""Colours and fills of DrawingML (ECMA-376 part 1, 20.1.2.3 and 20.1.8), and of Word's text effects, which copy it."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from inspector.checks.visibility import CONTRAST_ON_DARK, Extent, Patch, look_alike
from inspector.formats.ooxml.markup import A, Element, hex_colour, integer, local_name
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.model.colours import BLACK, WHITE, blend, channels, difference, from_channels

_WHOLE = 100_000  # DrawingML counts in thousandths of a per cent.
_FULL_TURN = 21_600_000
_GAMMA = 2.2  # Tints, shades and `scrgbClr` are in linear light.
_WITHOUT_THEME = {"bg1": WHITE, "lt1": WHITE, "tx1": BLACK, "dk1": BLACK, "window": WHITE, "windowText": BLACK}
OFFICE_ACCENTS = {
    f"accent{number}": colour
    for number, colour in enumerate((0x4472C4, 0xED7D31, 0xA5A5A5, 0xFFC000, 0x5B9BD5, 0x70AD47), 1)
}
_WITHOUT_THEME |= OFFICE_ACCENTS  # LibreOffice keeps a shape's reference to one of them but may write no theme.
_ABBREVIATED = {"dk": "dark", "lt": "light", "med": "medium"}
FILL_TAGS = tuple(A + kind + "Fill" for kind in ("no", "solid", "grad", "patt", "blip", "grp"))
OPAQUE = 0.9  # Letters cannot be read through paint with this opacity.


class ShapeFill(NamedTuple):
    colour: int | None  # None if it is uneven or not known.
    opacity: float = 1
    main_colour: int | None = None  # Of an uneven fill.
    weight: float = 1  # Of a gradient's stop: the share of the gradient that is nearest to it.

    @property
    def evened(self) -> ShapeFill:
        """With one colour, which is enough to judge a shape that lies over text."""
        return self if self.main_colour is None else ShapeFill(self.main_colour, self.opacity)


NO_FILL, UNKNOWN_FILL = ShapeFill(None, 0), ShapeFill(None)


def _attribute(element: Element, name: str = "val") -> str:
    """Word's text effects put their attributes in a namespace, and DrawingML does not."""
    return element.get(name) or element.get(str(element.tag).removesuffix(local_name(element)) + name) or ""


def percentage(text: str) -> float:
    """A percentage as a share of 1."""
    return (integer(text.removesuffix("%")) or 0) / (100 if text.endswith("%") else _WHOLE)


def _share(element: Element, name: str = "val") -> float:
    return percentage(_attribute(element, name))


def named_colour(name: str) -> int | None:
    """A colour by its CSS name, or written as `#rgb` or `#rrggbb`."""
    from PIL import ImageColor

    try:
        return from_channels(ImageColor.getrgb(name)[:3])
    except ValueError:
        return None


def with_luminance(colour: int, factor: float, offset: float = 0) -> int:
    hue, luminance, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in channels(colour)))
    changed = min(max(luminance * factor + offset, 0), 1)
    return from_channels(channel * 255 for channel in colorsys.hls_to_rgb(hue, changed, saturation))


def _mixed(colour: int, share: float, other: float) -> int:
    """This share of the colour, and the rest white (1) or black (0)."""
    share = min(max(share, 0), 1)
    linear = ((channel / 255) ** _GAMMA * share + other * (1 - share) for channel in channels(colour))
    return from_channels(255 * channel ** (1 / _GAMMA) for channel in linear)


def _base_colour(element: Element, theme: OfficeTheme) -> int | None:
    value = _attribute(element)
    match local_name(element):
        case "srgbClr":
            return hex_colour(value)
        case "schemeClr":
            return theme.colours.get(value, _WITHOUT_THEME.get(value))
        case "sysClr":
            return _WITHOUT_THEME.get(value, hex_colour(element.get("lastClr")))
        case "prstClr":
            return named_colour(re.sub("^(dk|lt|med)(?=[A-Z])", lambda short: _ABBREVIATED[short[0]], value))
        case "scrgbClr":
            return from_channels(255 * max(_share(element, name), 0) ** (1 / _GAMMA) for name in "rgb")
        case "hslClr":
            hue = (integer(element.get("hue")) or 0) / _FULL_TURN
            rgb = colorsys.hls_to_rgb(hue, _share(element, "lum"), _share(element, "sat"))
            return from_channels(255 * channel for channel in rgb)
    return None


def colour_in(parent: Element | None, theme: OfficeTheme) -> ShapeFill:
    """The colour that an element holds, with its transforms."""
    element = None if parent is None else next((one for one in parent if local_name(one).endswith("Clr")), None)
    if element is None:
        return UNKNOWN_FILL
    colour, opacity = _base_colour(element, theme), 1.0
    for transform in element:
        name, share = local_name(transform), _share(transform)
        if name == "alpha":  # In a text effect, this is the transparency.
            opacity = share if transform.tag == A + "alpha" else 1 - share
        elif name in ("alphaMod", "alphaOff"):
            opacity = opacity * share if name == "alphaMod" else opacity + share
        elif colour is not None and name in ("lumMod", "lumOff"):
            colour = with_luminance(colour, share) if name == "lumMod" else with_luminance(colour, 1, share)
        elif colour is not None and name in ("tint", "shade"):
            colour = _mixed(colour, share, name == "tint")
        elif name in ("inv", "comp", "lum") or name.startswith(("red", "green", "blue")):
            colour = None
    return ShapeFill(colour, min(max(opacity, 0), 1))


def _stops(gradient: Element, theme: OfficeTheme) -> tuple[ShapeFill, ...]:
    stops = sorted(gradient.iterfind("{*}gsLst/{*}gs"), key=lambda stop: _share(stop, "pos"))
    places = [min(max(_share(stop, "pos"), 0), 1) for stop in stops]
    edges = [0, *((one + other) / 2 for one, other in pairwise(places)), 1]
    weights = (end - start for start, end in pairwise(edges))
    return tuple(colour_in(stop, theme)._replace(weight=weight) for stop, weight in zip(stops, weights, strict=False))


def fill_colours(properties: Iterable[Element] | None, theme: OfficeTheme) -> tuple[ShapeFill, ...]:
    """All colours of the fill that these properties set: several for a gradient or pattern, none if they set none."""
    for fill in () if properties is None else properties:
        match local_name(fill):
            case "noFill":
                return (NO_FILL,)
            case "solidFill":
                return (colour_in(fill, theme),)
            case "gradFill":
                return _stops(fill, theme) or (UNKNOWN_FILL,)
            case "pattFill":
                return tuple(colour_in(one, theme) for one in fill) or (UNKNOWN_FILL,)
            case "blipFill":
                return (UNKNOWN_FILL,)
    return ()


def as_one_fill(fills: Sequence[ShapeFill]) -> ShapeFill:
    """A gradient or pattern has one colour only if a reader can hardly tell its colours apart."""
    if not any(fill.opacity for fill in fills):
        return NO_FILL
    colours = [fill.colour for fill in fills if fill.colour is not None]
    even = len(colours) == len(fills) and all(difference(one, colours[0]) < CONTRAST_ON_DARK for one in colours)
    opacity = round(sum(fill.opacity * fill.weight for fill in fills) / sum(fill.weight for fill in fills), 6)
    middle = blend(colours[0], colours[-1], 0.5) if colours else None
    return ShapeFill(middle, opacity) if even else ShapeFill(None, opacity, middle)


def painted(below: Patch, fill: ShapeFill | None, extent: Extent = Extent.BOX) -> Patch:
    """The background once this fill is painted on it."""
    if fill is None or not fill.opacity:
        return below
    colour = fill.colour
    if colour is not None and fill.opacity < 1:
        colour = None if below.colour is None else blend(colour, below.colour, fill.opacity)
    alike = colour is not None and below.colour is not None and look_alike(colour, below.colour)
    if alike and extent is Extent.BOX and below.extent is Extent.BOX:  # A reader sees one box.
        return below._replace(colour=colour)
    return Patch(colour, extent, surroundings=below.colour)
