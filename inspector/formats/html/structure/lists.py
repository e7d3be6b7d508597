"""The bullets and numbers of list items."""

from __future__ import annotations

from lxml.html import HtmlElement

from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.elements import integer_attribute
from inspector.formats.numerals import roman

BULLET = "•"
_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "decimal": "1"}
_STYLES |= {"lower-roman": "i", "upper-roman": "I", "disc": BULLET, "none": ""}


def _list_style(element: HtmlElement, style: Declarations, inherited: str) -> str:
    named = (_STYLES[word] for word in style.get("list-style-type", "").split() if word in _STYLES)
    given = element.get("type", "")
    return next(named, given if given in ("1", "a", "A", "i", "I") else inherited)


def _letters(value: int) -> str:
    """a to z, then aa, ab and so on."""
    return _letters((value - 1) // 26) + chr(ord("a") + (value - 1) % 26) if value else ""


class ListCounter:
    """Counts the items of one list."""

    def __init__(self, element: HtmlElement, style: Declarations, depth: int) -> None:
        self.depth = depth
        self._list_style = _list_style(element, style, "1" if element.tag == "ol" else BULLET)
        self._step = 1 if element.get("reversed") is None else -1
        self._next = integer_attribute(element, "start", 1 if self._step > 0 else len(element.findall("li")))

    def marker(self, item: HtmlElement, style: Declarations, displayed: bool) -> str:
        """An item's marker, which is empty if it has none. An item that is not displayed takes no number."""
        list_style, value = _list_style(item, style, self._list_style), integer_attribute(item, "value", self._next)
        if list_style in ("", BULLET):
            return list_style
        if not displayed:
            return BULLET
        self._next = value + self._step
        if list_style == "1" or value < 1:
            return f"{value}."
        numeral = _letters(value) if list_style in "aA" else roman(value)
        return f"{numeral.upper() if list_style.isupper() else numeral.lower()}."
