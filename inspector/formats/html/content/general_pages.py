"""The main content of a page that is no article, such as a manual or a letter: all that is not clearly boilerplate."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice, takewhile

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
from inspector.formats.html.content.entries import PRICE_LIST_LENGTH, Entries
from inspector.formats.html.content.features import BlockFeatures, PageFeatures
from inspector.formats.html.content.page_type import PageType
from inspector.formats.html.content.threads import is_mainly_a_comment
from inspector.formats.html.content.titles import keep_plain_title
from inspector.formats.html.elements import has_descendant, self_and_ancestors
from inspector.formats.html.known_producers import MEMBER_DETAILS_CLASS
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate
from inspector.text.sentences import FULL_STOPS, ends_sentence

_MENU_LINK_SHARE = 0.4  # An element with more of its text in links is a menu.
_WRAPPER_SHARE = 0.5  # An element with more of the page's own text is a wrapper, even if it is called "sidebar-layout".
_NOTICE_SHARE = 0.2  # An element with more of the page's text may be its content, even if it is called "popup".
_LIST_TITLES = 5  # So many titles make a list of entries, however short their other lines are.
_PRICE_SHARE = 0.2  # Where more of an element's blocks name a price, it lists things for sale.
_SHORTEST_MENU = 4  # In links.
_PROSE_SHARE = 0.5  # An element with more of its text in prose is no navigation, whatever its name.
_FEW_LINKS_SHARE = 0.25  # Navigation has more of its text in links, unless it is a line of breadcrumbs.
_FEWEST_LINES = 3  # So many blocks without a link are more than breadcrumbs or a menu's labels.
_OWNED_FOOTER = re.compile(r"(?<!\S)(\S+?)(?:-|_+)footer(?!\S)")


class _ElementClassifier:
    """Tells the boilerplate among a page's elements by their tags and names, where their content bears these out."""

    def __init__(self, page: PageFeatures, kind: PageType, entries: Entries) -> None:
        self._page, self._entries = page, entries
        # The kinds whose names count for nothing on this page.
        self.doubted = {Boilerplate.COMMENTS} if kind.is_thread or is_mainly_a_comment(page) else set()
        self._on_site, self._is_thread = kind.on_site, kind.is_thread
        # Where the content is all links, a cookie notice may be the only prose, but it is little of the page.
        self.bulk = {
            element
            for element in bulk_holders(page)
            if page.sizes[element] > _NOTICE_SHARE * page.sizes[page.root]
            or landmarks.by_name(element, use_id=True) is not Boilerplate.PROMOTION
        }
        self._menu_links = page.totals(lambda one: one.in_menu_links)
        self._titles = page.totals(_is_entry_title)
        self._prices = page.totals(lambda one: one.is_price)
        self._structured = page.totals(lambda one: one.kind in STRUCTURED_KINDS)
        with_code = page.totals(lambda one: one.kind is BlockKind.CODE)
        openings = {element for element in page.around_heading if page.prose_sizes[element]}
        self._content = self.bulk | section_series(page) | set(with_code) | openings
        mark_by_element(page, lambda element: None if element in self.bulk else landmarks.by_tag_or_role(element))
        own = page.totals(lambda one: 0 if one.boilerplate else one.beside_menus)
        self._misnamed = {element for element, size in own.items() if size > _WRAPPER_SHARE * own[page.root]}
        self._misnamed.update(wrapper for main in page.root.iter("main") for wrapper in main.iterancestors())
        for one in entries.lists:
            self._misnamed.update(self._misnamed_entries(one, own))

    def _misnamed_entries(self, entries: list[HtmlElement], own: Counter[HtmlElement]) -> list[HtmlElement]:
        """Where "popular" or "ad" only describes an entry: the list fills the page, or others have no such name."""
        kinds = [landmarks.by_name(one, use_id=True) for one in entries]
        if Boilerplate.NAVIGATION in kinds and any(map(self._is_mostly_links, entries)):
            return []
        if sum(own[one] for one in entries) > _WRAPPER_SHARE * own[self._page.root]:
            return [one for entry in entries for one in entry.iter() if own[one] > _WRAPPER_SHARE * own[entry]]
        return entries if kinds.count(None) > 1 else []

    def is_menu(self, element: HtmlElement) -> bool:
        """Whether it is mostly short links. A list of stories or products is not."""
        if self._titles[element] >= _LIST_TITLES or self._is_price_list(element) or self._structured[element]:
            return False
        return self._menu_links[element] > _MENU_LINK_SHARE * self._page.sizes[element]

    def _is_mostly_links(self, element: HtmlElement) -> bool:
        page = self._page
        return page.link_sizes[element] > _MENU_LINK_SHARE * page.sizes[element] and not self._structured[element]

    def _has_few_links(self, element: HtmlElement) -> bool:
        """Whether it is several blocks of mostly plain text. Breadcrumbs have few links too, but are one line."""
        page = self._page
        has_few = page.link_sizes[element] < _FEW_LINKS_SHARE * page.sizes[element]
        return has_few and self._plain_lines[element] >= _FEWEST_LINES

    @cached_property
    def _plain_lines(self) -> Counter[HtmlElement]:
        """For each element, its blocks without a link, even one that only calls a script."""
        unlinked = {one.element for one in self._page.blocks if not one.linked}
        plain = {element for element in unlinked if not has_descendant(element, "a")}
        return self._page.totals(lambda one: one.element in plain)

    def _is_price_list(self, element: HtmlElement) -> bool:
        return self._prices[element] >= max(PRICE_LIST_LENGTH, _PRICE_SHARE * self._page.block_counts[element])

    def classify(self, element: HtmlElement) -> Boilerplate | None:
        if element in self._content:
            return None
        if (
            self._is_thread
            and not self._page.prose_sizes[element]
            and MEMBER_DETAILS_CLASS.search(element.get("class", ""))
        ):
            return Boilerplate.BYLINE
        declared = landmarks.by_tag_or_role(element)
        if not (kind := declared or self._by_name(element)):
            return None
        if declared is Boilerplate.FORM and element in self._entries.entry_of:
            return None  # A shop makes each product a form that puts it in the basket.
        if kind in (Boilerplate.FOOTER, Boilerplate.SIDEBAR) and element.getparent() in self._entries.entry_of:
            return kind if self._is_mostly_links(element) else None  # It is the entry's own, and not the site's.
        if kind is Boilerplate.FOOTER and self._closes_component(element):
            return kind if self._is_mostly_links(element) else None
        is_sidebar = self._on_site and kind is Boilerplate.SIDEBAR and kind not in self.doubted
        certain = declared is Boilerplate.NAVIGATION or is_sidebar
        return kind if certain or _is_confirmed(element, kind) or self._is_mostly_links(element) else None

    def _closes_component(self, footer: HtmlElement) -> bool:
        """Whether it is named after the box around it, as a `card-footer` in a `card` is, and that is not the page."""
        box = footer.getparent()
        if box is None or box in self.bulk or self._page.sizes[box] == self._page.sizes[footer]:
            return False
        owners = _OWNED_FOOTER.findall(footer.get("class", ""))
        return any(name in box.classes and not landmarks.by_name(box, use_id=True) for name in owners)

    def _is_description(self, comment: HtmlElement) -> bool:
        """Readers' comments follow the content. One above its prose, or beside a price in a list, is the seller's."""
        entry = self._entries.entry_of.get(comment)
        if entry is not None and entry is not comment and self._prices[entry] > self._prices[comment]:
            return True
        return comment in self._above_prose and not self._is_mostly_links(comment)

    @cached_property
    def _above_prose(self) -> set[HtmlElement]:
        """The elements that end before the middle of the prose that is likely content."""
        prose = [one for one in self._page.blocks if one.is_prose and one.likely_content]
        if not prose:
            return set()
        middle = prose[len(prose) // 2].element
        return set(takewhile(lambda one: one is not middle, self._page.elements)) - set(middle.iterancestors())

    def _by_name(self, element: HtmlElement) -> Boilerplate | None:
        # The id of a section is made from its title, which may well be "Comments" or "Navigation".
        kind = landmarks.by_name(element, use_id=element.tag == "div" and not landmarks.is_section(element))
        if kind in self.doubted and kind is not Boilerplate.SIDEBAR:
            return None
        if kind is Boilerplate.COMMENTS:
            return None if self._is_description(element) else kind
        if kind is Boilerplate.NAVIGATION:
            is_prose = self._page.prose_sizes[element] > _PROSE_SHARE * self._page.sizes[element]
            if is_prose or self._is_price_list(element) or self._has_few_links(element):  # A restaurant has a menu too.
                return None
        # In a forum or a list, who wrote an entry and when is part of it.
        return None if kind is Boilerplate.BYLINE or element in self._misnamed else kind


def classify_general_page(
    page: PageFeatures, kind: PageType, entries: Entries, posts: Sequence[BlockFeatures]
) -> HtmlElement:
    """Mark the page's boilerplate, and return the container of its content. `posts` are comments that are content."""
    elements = _ElementClassifier(page, kind, entries)
    if posts:
        elements.doubted.add(Boilerplate.COMMENTS)
    mark_by_element(page, elements.classify)
    # A page may be mainly a discussion or rows of products to scroll through, or put its text in an `aside`.
    for doubtful in Boilerplate.COMMENTS, Boilerplate.GALLERY, Boilerplate.SIDEBAR:
        if not (doubtful is Boilerplate.COMMENTS and kind.declares_article) and _outweighs_content(page, doubtful):
            elements.doubted.add(doubtful)
            mark_by_element(page, elements.classify)
    main = next((one for one in page.elements if one in elements.bulk and "main" in (one.tag, one.get("role"))), None)
    container = find_container(page) if main is None else main
    inside = _around_container(page, container, elements) if main is None else _around_main(page, main)
    inside.update(one.element for one in posts)
    if container.find(".//h1") is None:
        inside.update(one for one in page.root.iter("h1") if not page.link_sizes[one])
    for one in page.blocks:
        if not (one.boilerplate or one.element in inside or (one.is_prose and one.likely_content)):
            one.boilerplate = Boilerplate.OUTSIDE_CONTENT
    if kind.has_surroundings:
        _mark_menus_above_heading(page, kind.is_thread)
    keep_plain_title(page)
    return container


def _around_container(page: PageFeatures, container: HtmlElement, elements: _ElementClassifier) -> set[HtmlElement]:
    """The elements that may be content where no `main` holds it: all but the menus beside the container."""
    inside = {*container.iter(), *container.iterancestors()}
    inside.update(one for declared in page.root.iter("main") for one in declared.iter())
    for sibling, is_section in _siblings_upwards(container):
        is_headed = not page.around_heading.isdisjoint((sibling, sibling.getprevious()))
        if is_section or is_headed or not elements.is_menu(sibling) or _is_link_in_text(sibling):
            inside.update(sibling.iter())
    return inside


def _around_main(page: PageFeatures, main: HtmlElement) -> set[HtmlElement]:
    """The elements in `main`, and in the page's opening and further sections if these stand beside it without links."""
    inside = set(main.iter())
    for sibling in (*main.itersiblings(), *main.itersiblings(preceding=True)):
        if (sibling.tag == "section" or sibling in page.around_heading) and not page.link_sizes[sibling]:
            inside.update(sibling.iter())
    return inside


def _mark_menus_above_heading(page: PageFeatures, is_thread: bool) -> None:
    """A row of short links before the page's heading is a menu, even if nothing in its markup says so.

    A thread starts with its heading, so whatever is no prose there belongs to the site.
    """
    above = list(takewhile(lambda one: one is not page.heading, page.blocks))
    if _unlinked_content(above) >= _unlinked_content(page.blocks[len(above) :]):
        return  # There is no such heading, or it does not open the content.
    for one in above if is_thread else ():
        one.boilerplate = one.boilerplate or (None if one.is_prose and one.likely_content else Boilerplate.HEADER)
    for is_link, group in groupby(above, key=lambda one: one.in_menu_links >= len(one.letters)):
        if is_link and len(links := list(group)) >= _SHORTEST_MENU:
            for one in links:
                one.boilerplate = one.boilerplate or Boilerplate.NAVIGATION


def _is_entry_title(one: BlockFeatures) -> bool:
    """A link that is a heading or follows a picture, as a story's or a product's title has."""
    if not one.linked or one.kind is BlockKind.HEADING:
        return one.linked > 0
    before = (element.getprevious() for element in (one.element, *islice(one.element.iterancestors(), 1)))
    return any(other is not None and _is_picture(other) for other in before)


def _is_picture(element: HtmlElement) -> bool:
    return next(element.iter("img"), None) is not None and not any(text.strip() for text in element.itertext())


def _unlinked_content(blocks: Iterable[BlockFeatures]) -> int:
    return sum(one.unlinked for one in blocks if not one.boilerplate)


def _outweighs_content(page: PageFeatures, kind: Boilerplate) -> bool:
    def size(one: BlockFeatures) -> int:
        return one.beside_menus if kind is Boilerplate.GALLERY else one.unlinked  # A card is one large link.

    marked = (one for one in page.blocks if one.boilerplate is kind and one.kind is not BlockKind.TABLE)
    return sum(map(size, marked)) > sum(size(one) for one in page.blocks if not one.boilerplate)


def _is_confirmed(element: HtmlElement, kind: Boilerplate | None) -> bool:
    """Whether the element's content bears out its name. A "comment" with nothing to click on is the author's own."""
    if kind in (Boilerplate.COMMENTS, Boilerplate.PROMOTION):
        return has_descendant(element, *CONTROL_TAGS)
    if kind is Boilerplate.FORM:
        return landmarks.by_name(element, use_id=True) is kind
    return kind is Boilerplate.FOOTER or (kind is Boilerplate.NAVIGATION and has_descendant(element, "a"))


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
