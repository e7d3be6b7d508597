"""CSS colours in any notation. tinycss2 parses them, and ColorAide converts and mixes those that are not sRGB."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, NamedTuple

from inspector.formats.html.css.syntax import components, function_name, keyword, significant, split, text_of
from inspector.model.colours import BLACK, WHITE, blend, channels, difference, from_channels

if TYPE_CHECKING:
    from tinycss2.ast import Node

CURRENT = "currentcolor"
_RGB_SPACES = "srgb", "hsl", "hwb"
FLAT = 20  # Of 255 levels. A gradient or picture that changes less looks like one colour.
FLAT_PICTURE = "flat-picture"  # The function that stands for a picture of one colour in a value.
_GRADIENTS = "linear-gradient", "radial-gradient", "conic-gradient", FLAT_PICTURE
# The words in a gradient that give its direction or shape.
_GRADIENT_SHAPE = {"to", "at", "from", "in", "circle", "ellipse", "top", "left", "bottom", "right", "center"}


class CssColour(NamedTuple):
    rgb: int
    alpha: float = 1

    def over(self, behind: int | None) -> int | None:
        """What shows where it is painted on another colour. None stands for a colour that is not known."""
        return self.rgb if self.alpha == 1 else None if behind is None else blend(self.rgb, behind, self.alpha)


TRANSPARENT = CssColour(BLACK, 0)
# The system's colours, as in Chromium's light scheme.
_SYSTEM = dict.fromkeys(("canvas", "field", "window"), WHITE) | {"linktext": 0x0000EE, "mark": 0xFFFF00}
_SYSTEM |= dict.fromkeys(("canvastext", "fieldtext", "windowtext", "buttontext", "marktext"), BLACK)
_SYSTEM |= {"buttonface": 0xEFEFEF, "graytext": 0x808080}


@functools.lru_cache(maxsize=2048)
def parse_colour(value: str, current: CssColour | None = None) -> CssColour | None:
    """None if it is not understood. `current` is what `currentcolor` stands for."""
    if value in _SYSTEM:
        return CssColour(_SYSTEM[value])
    if value == CURRENT:
        return current
    if len(tokens := components(value)) != 1:
        return None
    try:
        return _parse(tokens[0], current)
    except (ValueError, ArithmeticError):
        return None


def is_colour(token: Node) -> bool:
    """Whether the token is written as a colour, even if its value cannot be worked out."""
    if name := function_name(token):
        return name.startswith(("rgb", "hsl", "hwb", "lab", "lch", "okl", "color", "light-dark"))
    return token.type in ("ident", "hash") and parse_colour(token.serialize(), TRANSPARENT) is not None


def _parse(token: Node, current: CssColour | None) -> CssColour | None:
    from tinycss2 import color4

    if (name := function_name(token)) == "light-dark":
        light, _ = split(token.arguments)
        return parse_colour(text_of(light), current)
    if name == "color-mix":
        return _mix(token, current)
    if not isinstance(colour := color4.parse_color(token), color4.Color):
        return None
    if colour.space not in _RGB_SPACES:
        from coloraide import Color

        rgb = Color(token.serialize()).convert("srgb").coords(nans=False)
    else:
        rgb = (colour if colour.space == "srgb" else colour.to("srgb")).coordinates
    return CssColour(from_channels(255 * min(max(part or 0, 0), 1) for part in rgb), colour.alpha)


def _mix(function: Node, current: CssColour | None) -> CssColour | None:
    from coloraide import Color

    (_, space), *parts = split(significant(function.arguments))
    colours, shares = [], []
    for part in parts:
        if not (own := parse_colour(text_of(one for one in part if one.type != "percentage"), current)):
            return None
        colours.append(Color("srgb", [channel / 255 for channel in channels(own.rgb)], own.alpha))
        shares.append(next((one.value / 100 for one in part if one.type == "percentage"), None))
    (base, added), (first, second) = colours, shares
    if first is None:
        first = 0.5 if second is None else 1 - second
    if second is None:
        second = 1 - first
    if not (0 <= first <= 1 and 0 <= second <= 1):
        return None
    mixed = base.mix(added, second / (first + second), space=keyword(space)).convert("srgb")
    rgb = from_channels(255 * part for part in mixed.coords(nans=False))
    return CssColour(rgb, mixed.alpha(nans=False) * min(first + second, 1))


@functools.lru_cache(maxsize=512)
def _gradient_stops(value: str, current: CssColour | None) -> list[CssColour | None]:
    """None stands for a colour that is not known. The list is empty for an image that is not understood."""
    tokens = components(value)
    if len(tokens) != 1 or not function_name(tokens[0]).endswith(_GRADIENTS):
        return []
    stops = []
    for token in significant(tokens[0].arguments):
        if is_colour(token):
            stops.append(parse_colour(token.serialize(), current))
        elif token.type == "function" or keyword(token) not in {"", *_GRADIENT_SHAPE}:
            return []
    return stops


def is_opaque_stripes(value: str) -> bool:
    """Whether an image is a repeating gradient that lets nothing through."""
    stops = _gradient_stops(value, None) if value.startswith("repeating-") else []
    return bool(stops) and all(one and one.alpha == 1 for one in stops)


def flat_gradient(value: str, current: CssColour | None = None) -> CssColour | None:
    """The colour of an image that is a gradient or a picture of one colour. None for any other image."""
    stops = _gradient_stops(value, current)
    first = stops[0] if stops else None
    alike = (first and one and one.alpha == first.alpha and difference(one.rgb, first.rgb) <= FLAT for one in stops)
    return first if all(alike) else None
