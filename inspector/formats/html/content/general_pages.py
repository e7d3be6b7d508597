"""The main content of a page that is no article, such as a manual or a letter: all that is not clearly boilerplate."""

from __future__ import annotations

from collections.abc import Iterator

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.boilerplate import (
    CONTROL_TAGS,
    STRUCTURED_KINDS,
    bulk_holders,
    find_container,
    follows_heading,
    mark_by_element,
    section_series,
)
from inspector.formats.html.content.features import PageFeatures, letters
from inspector.formats.html.elements import has_descendant, self_and_ancestors
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate
from inspector.text.sentences import FULL_STOPS, ends_sentence

_MENU_LINK_SHARE = 0.4  # An element with more of its text in links is a menu.
_TITLE_SHARE = 0.5  # A block that repeats more of the page's title is that title. The rest is often the site's name.


def classify_general_page(page: PageFeatures) -> HtmlElement:
    """Mark the page's boilerplate, and return the container of its content."""
    bulk, sections = bulk_holders(page), section_series(page)
    sizes, linked = page.totals(lambda one: len(one.letters)), page.totals(lambda one: one.linked)
    code = page.totals(lambda one: one.kind is BlockKind.CODE)
    structured = page.totals(lambda one: one.kind in STRUCTURED_KINDS)

    def is_menu(element: HtmlElement) -> bool:
        return linked[element] > _MENU_LINK_SHARE * sizes[element] and not structured[element]

    def classify(element: HtmlElement) -> Boilerplate | None:
        if element in bulk or code[element] or element in sections:
            return None
        declared = landmarks.by_tag_or_role(element)
        # The id of a section is made from its title, which may well be "Comments" or "Navigation".
        use_id = element.tag == "div" and not landmarks.is_section(element)
        kind = declared or landmarks.by_name(element, use_id)
        certain = declared is Boilerplate.NAVIGATION or _is_confirmed(element, kind)
        return kind if certain or is_menu(element) else None

    mark_by_element(page, classify)
    main = next((one for one in page.elements if one in bulk and "main" in (one.tag, one.get("role"))), None)
    container = find_container(page) if main is None else main
    inside = set(container.iter())
    if main is None:
        inside.update(container.iterancestors())
        for sibling, is_section in _siblings_upwards(container):
            if is_section or not is_menu(sibling) or _is_link_in_text(sibling):
                inside.update(sibling.iter())
    if container.find(".//h1") is None:
        inside.update(one for one in page.root.iter("h1") if not linked[one])
    for one in page.blocks:
        if not one.boilerplate and one.element not in inside:
            one.boilerplate = Boilerplate.OUTSIDE_CONTENT
    _keep_title(page)
    return container


def _is_confirmed(element: HtmlElement, kind: Boilerplate | None) -> bool:
    """Whether the element's content bears out its name. A "comment" with nothing to click on is the author's own."""
    if kind in (Boilerplate.COMMENTS, Boilerplate.PROMOTION):
        return has_descendant(element, *CONTROL_TAGS)
    return kind is Boilerplate.FOOTER or (kind is Boilerplate.NAVIGATION and has_descendant(element, "a"))


def _keep_title(page: PageFeatures) -> None:
    """Some manuals show their title only as plain text in a box of links."""
    title = letters(page.root.findtext(".//title", ""))
    repeats = [one for one in page.blocks if len(one.letters) > _TITLE_SHARE * len(title) and one.letters in title]
    if repeats and all(one.boilerplate for one in repeats) and not repeats[0].linked:
        repeats[0].boilerplate = None


def _is_link_in_text(element: HtmlElement) -> bool:
    """Links that are no menu: those in a sentence, and the button of an e-mail, which is a table row of its own."""
    if element.tag == "p":
        return ends_sentence(element.text_content(), FULL_STOPS)
    return element.tag == "tr" and len(element.findall(".//a")) == 1


def _siblings_upwards(element: HtmlElement) -> Iterator[tuple[HtmlElement, bool]]:
    """The siblings of an element and of its ancestors, and whether each is a further section of the same text."""
    for one in self_and_ancestors(element):
        for other in (*one.itersiblings(), *one.itersiblings(preceding=True)):
            alike = other.tag == one.tag and (other.tag == "section" or other.get("class", "") == one.get("class"))
            yield other, alike or follows_heading(other)
