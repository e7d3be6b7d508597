"""The steps that the classifier of articles shares with that of other pages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.features import PageFeatures
from inspector.formats.html.elements import HEADINGS, has_descendant
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate

CONTROL_TAGS = "a", "form", "button", "iframe", "ins"
STRUCTURED_KINDS = BlockKind.CODE, BlockKind.TABLE
_CONTAINER_SHARE = 0.85  # Of the likely content. The rest may be mistakes, such as a cookie notice.
_BULK_SHARE = 0.5  # An element with more of the likely content is never boilerplate, whatever its name.
_SERIES_LENGTH = 2  # So many ordinary sections show that a sibling of the same build is one too, whatever its name.


def follows_heading(element: HtmlElement) -> bool:
    """Whether it comes straight after a subheading."""
    before = element.getprevious()
    return before is not None and before.tag in HEADINGS and before.tag != "h1"


def content_sizes(page: PageFeatures) -> Counter[HtmlElement]:
    """For each element, the size of the likely content in it that is not marked as boilerplate."""
    return page.totals(lambda one: one.unlinked if one.likely_content and not one.boilerplate else 0)


def bulk_holders(page: PageFeatures) -> set[HtmlElement]:
    """The elements that hold most of the likely content."""
    sizes = page.totals(lambda one: one.unlinked * one.likely_content)
    least = _BULK_SHARE * sizes[page.root]
    return {element for element, size in sizes.items() if size > least}


def mark_by_element(page: PageFeatures, classify: Callable[[HtmlElement], Boilerplate | None]) -> None:
    """Give each block the class of the outermost element around it that is boilerplate."""
    classes: dict[HtmlElement | None, Boilerplate | None] = {None: None}
    for element in page.elements:
        classes[element] = classes[element.getparent()] or classify(element)
    for one in page.blocks:
        one.boilerplate = classes[one.element]


def find_container(page: PageFeatures) -> HtmlElement:
    """The innermost element that holds nearly all the likely content, and is more than a single block."""
    sizes, block_counts, container = content_sizes(page), page.block_counts, page.root
    least = _CONTAINER_SHARE * sizes[page.root]
    while len(container) and sizes[child := max(container, key=sizes.__getitem__)] > least:
        if block_counts[child] == 1 and child.tag in ("p", "pre", "table"):
            break
        container = child
    return container


def section_series(page: PageFeatures) -> set[HtmlElement]:
    """Sibling elements of prose that each open with the same level of heading.

    They are content whatever their names: a section of a privacy policy may well be called "cookies" or "sharing".
    """
    prose = page.prose_sizes
    groups: dict[object, list[HtmlElement]] = {}
    for element in page.elements:
        if prose[element] and len(element) and element[0].tag in HEADINGS and not has_descendant(element, "form"):
            groups.setdefault((element.getparent(), element.tag, element[0].tag), []).append(element)
    return {
        element
        for group in groups.values()
        if sum(not landmarks.by_name(one, use_id=True) for one in group) >= _SERIES_LENGTH
        for element in group
    }
