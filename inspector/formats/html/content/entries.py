"""Entries: elements that a template repeats side by side, such as posts, products, search results or price plans."""

from __future__ import annotations

from collections import defaultdict

from lxml.html import HtmlElement

from inspector.formats.html.content.features import PageFeatures

PRICE_LIST_LENGTH = 5  # In prices. A single offer has fewer, even with an old price and the postage.
_FEWEST_ENTRIES = 3  # Two elements of one build may be the columns of a layout.


def template_name(element: HtmlElement) -> tuple[str, ...]:
    """Its tag and its first class. Further classes tell an entry's state, such as odd, even or first."""
    return str(element.tag), *element.get("class", "").split()[:1]


def template_parts(element: HtmlElement) -> frozenset[tuple[str, ...]]:
    """The named parts of an element, such as a post's author and its text, inside any wrappers."""
    while len(element) == 1:
        (element,) = element
    return frozenset(template_name(child) for child in element if child.get("class") or child.tag != "div")


def is_alike(one: HtmlElement, other: HtmlElement) -> bool:
    return template_name(one) == template_name(other) and template_parts(one) == template_parts(other)


class Entries:
    """The groups of siblings that have the same name and parts, and more text than a menu's links."""

    def __init__(self, page: PageFeatures) -> None:
        groups: dict[object, list[HtmlElement]] = defaultdict(list)
        for element in page.elements:
            has_text = page.block_counts[element] > 1 and page.sizes_beside_menus[element]
            if has_text and len(parts := template_parts(element)) > 1:
                groups[element.getparent(), template_name(element), parts].append(element)
        self.lists = [group for group in groups.values() if len(group) >= _FEWEST_ENTRIES]
        entries = {entry for group in self.lists for entry in group}
        self.entry_of: dict[HtmlElement | None, HtmlElement] = {}  # For each element in an entry, the outermost one.
        for element in page.elements:
            if (parent := element.getparent()) in self.entry_of:
                self.entry_of[element] = self.entry_of[parent]
            elif element in entries:
                self.entry_of[element] = element
