"""Entries: elements that a template repeats side by side, such as posts, products, search results or price plans."""

from __future__ import annotations

from collections import defaultdict

from lxml.html import HtmlElement

from inspector.formats.html.content.features import PageFeatures

_FEWEST_ENTRIES = 3  # Two elements of one build may be the columns of a layout.


def template_name(element: HtmlElement) -> tuple[str, ...]:
    """Its tag and its first class. Further classes tell an entry's state, such as odd, even or first."""
    return str(element.tag), *element.get("class", "").split()[:1]


def template_parts(element: HtmlElement) -> frozenset[tuple[str, ...]]:
    """The named parts of an element, such as a post's author and its text, inside any wrappers."""
    while len(element) == 1:
        (element,) = element
    return frozenset(template_name(child) for child in element if child.get("class") or child.tag != "div")


def entry_lists(page: PageFeatures) -> list[list[HtmlElement]]:
    """The groups of siblings that have the same name and parts, and more text than a menu's links."""
    block_counts = page.totals(lambda _: 1)
    own = page.totals(lambda one: len(one.letters) - one.in_menu_links)
    groups: dict[object, list[HtmlElement]] = defaultdict(list)
    for element in page.elements:
        if block_counts[element] > 1 and own[element] and len(parts := template_parts(element)) > 1:
            groups[element.getparent(), template_name(element), parts].append(element)
    return [group for group in groups.values() if len(group) >= _FEWEST_ENTRIES]
