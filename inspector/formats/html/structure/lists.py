"""The bullets and numbers of list items."""

from __future__ import annotations

from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.elements import integer_attribute
from inspector.formats.html.style.display import LIST_TAGS
from inspector.formats.numerals import BULLET, roman
from inspector.model import Block, BlockKind, Run
from inspector.model.sheets import column_letters

_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "decimal": "1"}
_STYLES |= {"lower-roman": "i", "upper-roman": "I", "disc": BULLET, "none": ""}


def _list_style(element: HtmlElement, style: Declarations, inherited: str) -> str:
    named = (_STYLES[word] for word in style.get("list-style-type", "").split() if word in _STYLES)
    given = element.get("type", "")
    return next(named, given if given in ("1", "a", "A", "i", "I") else inherited)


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
        numeral = column_letters(value) if list_style in "aA" else roman(value)
        return f"{numeral.upper() if list_style.isupper() else numeral.lower()}."


class PendingItem(NamedTuple):
    """A list item that has no text yet."""

    marker: str
    depth: int

    def opened_by(self, block: Block, template: Run) -> Block:
        """The item's first block, with the marker before its text."""
        if block.kind is BlockKind.PARAGRAPH:
            block = block._replace(kind=BlockKind.LIST_ITEM, level=self.depth, detail="li")
        elif block.kind is BlockKind.CODE or self.marker == BULLET:
            return block
        if not self.marker:
            return block
        start = template._replace(text=f"{self.marker} ", style=None, link=None)
        return block._replace(runs=(start, *block.runs), marker=self.marker)


def in_same_list(first: HtmlElement, second: HtmlElement) -> bool:
    """Whether the outermost list around both is the same."""
    if first.getparent() is second.getparent() and first.tag == second.tag == "li":
        return True
    return list(first.iterancestors(*LIST_TAGS))[-1:] == list(second.iterancestors(*LIST_TAGS))[-1:]
