"""Check boxes and radio buttons, which read as a crossed or an empty box."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from inspector.formats.html.elements import has_ancestor

_ROLES = "checkbox", "radio", "switch"
# Pages use a check box's state to open a menu or a panel without a script.
_SWITCH_NAMES = re.compile(r"menu|nav|drop-?down|collaps|accordion|drawer|sidebar|modal|theme|slide|\btab(?!le)", re.I)


def check_mark(element: HtmlElement) -> str | None:
    """None if the element is no check box or radio button."""
    if element.tag == "input":
        if element.get("type", "").lower() not in _ROLES:
            return None
        return "☐" if element.get("checked") is None else "☒"
    if element.get("role") not in _ROLES or element.find(".//input") is not None:
        return None
    return {"true": "☒", "false": "☐"}.get(element.get("aria-checked", ""))


def is_interface_switch(box: HtmlElement) -> bool:
    """Whether it opens a part of the page, and records no answer."""
    if box.get("role") == "button" or box.get("aria-haspopup") or box.get("aria-expanded") or has_ancestor(box, "nav"):
        return True
    return bool(_SWITCH_NAMES.search(f"{box.get('class', '')} {box.get('id', '')}"))


def has_label(box: HtmlElement) -> bool:
    """A page that draws its own box beside the label hides the browser's."""
    following = box.getnext()
    return has_ancestor(box, "label") or (following is not None and following.tag == "label")
