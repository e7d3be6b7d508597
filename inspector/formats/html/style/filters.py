"""What CSS filters do to a text: they change its colours, or blur it."""

from __future__ import annotations

import functools

from inspector.formats.html.css.colours import CssColour
from inspector.formats.html.css.lengths import FontSizes, measure
from inspector.formats.html.css.syntax import arguments, components, function_name
from inspector.model.colours import channels, from_channels

UNREADABLE_BLUR = 0.2  # In ems: the standard deviation of a blur that runs the letters together.


@functools.lru_cache(maxsize=256)
def filtered(colour: CssColour | None, filters: str) -> CssColour | None:
    """The colour as filters leave it (Filter Effects 1, 13.1)."""
    if not filters or colour is None:
        return colour
    parts, alpha = [channel / 255 for channel in channels(colour.rgb)], colour.alpha
    for token in components(filters):
        name = function_name(token)
        amount = measure(given[0], whole=1) if name and (given := arguments(token)) else 1
        if amount is None:
            return None
        if name == "brightness":
            parts = [part * amount for part in parts]
        elif name == "contrast":
            parts = [(part - 0.5) * amount + 0.5 for part in parts]
        elif name == "invert":
            parts = [part + (1 - 2 * part) * min(amount, 1) for part in parts]
        elif name == "opacity":
            alpha *= min(amount, 1)
        elif name != "blur" and (name not in ("grayscale", "saturate", "hue-rotate") or len(set(parts)) > 1):
            return None
        parts = [min(max(part, 0), 1) for part in parts]
    return CssColour(from_channels(255 * part for part in parts), alpha)


def blurs_away(filters: str, fonts: FontSizes) -> bool:
    radii = (arguments(token) for token in components(filters) if function_name(token) == "blur")
    return any((measure(one, fonts) or 0) > UNREADABLE_BLUR * (fonts.own or 0) for radius in radii for one in radius)
