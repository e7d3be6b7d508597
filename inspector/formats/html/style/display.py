"""The kinds of box that an element can have."""

from __future__ import annotations

from inspector.formats.html.css.properties import SIDES, Declarations
from inspector.formats.html.elements import HEADINGS

LIST_TAGS = {"ul", "ol", "menu", "dir"}
CODE_TAGS = {"pre", "listing", "xmp", "plaintext"}
CAPTION_TAGS = {"caption", "figcaption"}
# These stay blocks under `display: inline`, so that they keep their kind.
_ALWAYS_BLOCKS = {*HEADINGS, *CODE_TAGS, *CAPTION_TAGS}
_BLOCKS = {"html", "body", "main", "article", "section", "nav", "aside", "header", "footer", "hgroup", "search", "div"}
_BLOCKS |= {"p", "address", "blockquote", "center", "hr", "figure", "details", "summary", "dialog", "form", "fieldset"}
_BLOCKS |= {"legend", "li", "dl", "dt", "dd", "table", "thead", "tbody", "tfoot", "tr", "td", "th", *LIST_TAGS}
_BLOCK_DISPLAYS = {"block", "flex", "grid", "table", "table-row", "table-cell", "list-item"}
_REPLACED = {"img", "svg", "input", "button", "select", "textarea", "iframe", "object", "video", "canvas", "marquee"}


def is_set(style: Declarations, *names: str) -> bool:
    """Whether one of these lengths is given and is not zero."""
    return any(style.get(name, "0").strip("0px ") for name in names)


def is_block(tag: str, style: Declarations) -> bool:
    display = style.get("display")
    return display in _BLOCK_DISPLAYS or tag in _ALWAYS_BLOCKS or (tag in _BLOCKS and display != "inline")


def is_out_of_flow(style: Declarations) -> bool:
    return style.get("position") in ("absolute", "fixed")


def is_positioned(style: Declarations) -> bool:
    return style.get("position", "static") != "static"


def has_negative_margin(style: Declarations) -> bool:
    return any(style.get(f"margin-{side}", "").startswith("-") for side in SIDES)


def arranges_children(style: Declarations) -> bool:
    return style.get("display", "").endswith(("flex", "grid"))


def has_own_box(tag: str, style: Declarations, parent: Declarations) -> bool:
    """Whether sizes, clipping and transforms apply to the element, as they do not to plain inline text."""
    if (display := style.get("display")) == "contents":
        return False
    if is_out_of_flow(style) or style.get("float", "none") != "none" or arranges_children(parent) or tag in _REPLACED:
        return True
    return display != "inline" if display else is_block(tag, style)
