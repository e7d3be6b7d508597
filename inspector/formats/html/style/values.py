"""What CSS values mean: lengths, colours and the kinds of box."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from PIL import ImageColor

from inspector.formats.html.elements import HEADINGS
from inspector.model.colours import from_channels

Declarations = Mapping[str, str]

SCREEN_WIDTH = 1280  # In pixels: pages are read as on an ordinary desktop screen.
POINTS_PER_PIXEL = 0.75
_EM = 16  # In pixels: the browsers' default font size.
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "em": _EM, "rem": _EM, "%": _EM / 100, "vw": 12.8, "vh": 8, "cm": 38, "in": 96}
_LENGTH = re.compile(r"(-?(?:\d+\.?\d*|\.\d+))([a-z%]*)")
_TRANSPARENT = re.compile(
    r"transparent|(?:rgb|hsl)a?\((?:[^,/]*,[^,/]*,[^,/]*,|[^/]*/)\s*0?\.?0*%?\s*\)|#\w{6}00|#\w{3}0"
)

LIST_TAGS = {"ul", "ol", "menu", "dir"}
CODE_TAGS = {"pre", "listing", "xmp", "plaintext"}
CAPTION_TAGS = {"caption", "figcaption"}
# These stay blocks under `display: inline`, so that they keep their kind.
_ALWAYS_BLOCKS = {*HEADINGS, *CODE_TAGS, *CAPTION_TAGS}
_BLOCKS = {"html", "body", "main", "article", "section", "nav", "aside", "header", "footer", "hgroup", "search", "div"}
_BLOCKS |= {"p", "address", "blockquote", "center", "hr", "figure", "details", "summary", "dialog", "form", "fieldset"}
_BLOCKS |= {"legend", "li", "dl", "dt", "dd", "table", "thead", "tbody", "tfoot", "tr", "td", "th", *LIST_TAGS}
_BLOCK_DISPLAYS = {"block", "flex", "grid", "table", "table-row", "table-cell", "list-item"}


def pixels(value: str | None) -> float | None:
    """A plain length in pixels."""
    match = _LENGTH.fullmatch(value or "")
    return float(match[1]) * _PIXELS[match[2]] if match and match[2] in _PIXELS else None


def is_set(style: Declarations, *names: str) -> bool:
    """Whether one of these lengths is given and is not zero."""
    return any(style.get(name, "0").strip("0px ") for name in names)


@functools.lru_cache(maxsize=1024)
def opaque_colour(value: str) -> int | None:
    """None for a colour that is translucent or not understood."""
    try:
        red, green, blue, *alpha = ImageColor.getrgb(re.sub(r"rgba\((.*),\s*1(?:\.0*)?\s*\)", r"rgb(\1)", value))
    except ValueError:
        return None
    return from_channels((red, green, blue)) if alpha in ([], [255]) else None


def is_transparent(colour: str) -> bool:
    return bool(_TRANSPARENT.fullmatch(colour))


def is_block(tag: str, style: Declarations) -> bool:
    display = style.get("display")
    return display in _BLOCK_DISPLAYS or tag in _ALWAYS_BLOCKS or (tag in _BLOCKS and display != "inline")
