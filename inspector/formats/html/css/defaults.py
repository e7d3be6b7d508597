"""The styles that an element has before any rule: the browser's own, and those of old attributes such as `bgcolor`."""

from __future__ import annotations

from lxml.html import HtmlElement

from inspector.formats.html.css.colours import FLAT_PICTURE, parse_colour
from inspector.formats.html.css.flat_pictures import picture_colour
from inspector.formats.html.css.properties import Written
from inspector.formats.html.css.syntax import UNKNOWN
from inspector.formats.html.saved_files import SavedFiles

_CONTROL = ("color", "fieldtext"), ("font-size", "small"), ("-webkit-text-fill-color", "currentcolor")
_BY_TAG: dict[str, tuple[Written, ...]] = {
    **dict.fromkeys(("b", "strong"), (("font-weight", "bold"),)),
    **dict.fromkeys(("i", "em", "cite", "var", "dfn"), (("font-style", "italic"),)),
    **dict.fromkeys(("s", "del", "strike"), (("text-decoration-line", "line-through"),)),
    **dict.fromkeys(("input", "textarea", "select"), (*_CONTROL, ("background-color", "field"))),
    "button": (*_CONTROL, ("background-color", "buttonface")),
    "dialog": (("color", "canvastext"), ("background-color", "canvas")),
    "mark": (("color", "marktext"), ("background-color", "mark")),
    "sup": (("vertical-align", "super"),),
    "sub": (("vertical-align", "sub"),),
}
_TAKE_BACKGROUNDS = {"body", "table", "thead", "tbody", "tfoot", "tr", "td", "th", "marquee"}
_SVG_TAGS, _SVG_PROPERTIES = ("g", "text", "tspan"), ("display", "visibility", "opacity")
TAGS_WITH_DEFAULTS = frozenset({*_SVG_TAGS, *_BY_TAG, *_TAKE_BACKGROUNDS, "a", "font"})


def default_style(element: HtmlElement, link_colour: str, quirks: bool, files: SavedFiles) -> tuple[Written, ...]:
    tag = str(element.tag)
    found = _BY_TAG.get(tag, ())
    if tag == "a" and element.get("href") is not None:
        return (("color", link_colour),)
    if tag in ("font", "body") and (colour := element.get("color" if tag == "font" else "text")):
        found += (("color", attribute_colour(colour)),)
    if (tag == "font" and element.get("size")) or (tag == "table" and quirks):
        found += (("font-size", "medium"),)  # Every size that the attribute can give is readable.
    if tag in _SVG_TAGS:
        return tuple((name, value.strip()) for name, value in element.items() if name in _SVG_PROPERTIES)
    if tag in _TAKE_BACKGROUNDS:
        if colour := element.get("bgcolor"):
            found += (("background-color", attribute_colour(colour)),)
        if address := element.get("background"):
            colour = picture_colour(address, files)
            found += (("background-image", f"{FLAT_PICTURE}({colour})" if colour else UNKNOWN),)
    return found


def attribute_colour(value: str) -> str:
    """An attribute takes a name or hexadecimal digits. Browsers make some colour of anything else, but not CSS's."""
    value = value.strip().lower()
    if len(value) == len("rrggbb") and parse_colour(f"#{value}"):
        return f"#{value}"
    colour = parse_colour(value) if "(" not in value else None
    return value if colour and (colour.alpha == 1 or value == "transparent") else UNKNOWN
