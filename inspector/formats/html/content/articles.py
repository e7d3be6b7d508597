"""The main content of an article on a site: its container, without what the site has inserted there."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.boilerplate import (
    CONTROL_TAGS,
    STRUCTURED_KINDS,
    bulk_holders,
    content_sizes,
    find_container,
    follows_heading,
    mark_by_element,
    section_series,
)
from inspector.formats.html.content.features import BlockFeatures, PageFeatures, letters
from inspector.formats.html.elements import has_descendant, self_and_ancestors
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate
from inspector.text.sentences import FULL_STOPS, ends_sentence

_TEASER_LINK_SHARE = 0.75  # A paragraph with more of its text in links is only a link with a few words before it.
_MISSED_ARTICLE_RATIO = 3  # An element with so many times the likely content is an article that trafilatura missed.
_PIECE_LEVELS = 4  # Where advertisements cut an article into pieces, these share an ancestor within so many levels.
_HEADING_LEVELS = 3  # A heading's parent is within so many levels of the text that the heading introduces.
_CAPTION_LEVELS = 2  # A caption's class is on its own element or on the parent.
_ADVERTISEMENT_LABEL = re.compile(
    r"advert(?:isement)?s?|sponsored|anzeige|publicidad|publicité|реклама|广告", re.IGNORECASE
)
_PHOTO_CLASS = re.compile(r"caption|photo|image", re.IGNORECASE)


def classify_article(page: PageFeatures) -> HtmlElement:
    """Mark the page's boilerplate, and return the container of its content."""
    bulk, sections = bulk_holders(page), section_series(page)
    bulk.update(wrapper for main in page.root.iter("main") for wrapper in main.iterancestors())

    def classify(element: HtmlElement) -> Boilerplate | None:
        if element in bulk:
            return None
        declared = landmarks.by_tag_or_role(element)
        return declared or (None if element in sections else landmarks.by_name(element, use_id=True))

    mark_by_element(page, classify)
    _add_missed_prose(page)
    container = find_container(page)
    inside = set(container.iter())
    beside = set(_parent_or_self(container).iter())  # A lead paragraph or a closing table may stand there.
    for one in page.blocks:
        if one.boilerplate:
            continue
        if one.element in inside:
            one.boilerplate = _insertion(one)
        elif not (one.likely_content and (one.is_prose or one.kind in STRUCTURED_KINDS) and one.element in beside):
            one.boilerplate = Boilerplate.OUTSIDE_CONTENT
    _keep_titled_lists(page, container)
    _keep_headings_of_content(page, container)
    _drop_trailing_headings(page)
    if headline := _headline(page):
        headline.boilerplate = None
    return container


def largest_prose_group(page: PageFeatures) -> list[BlockFeatures]:
    """The paragraphs of the element that has the most prose."""
    return max(_prose_by_parent(page).values(), key=_size, default=[])


def _parent_or_self(element: HtmlElement) -> HtmlElement:
    return next(element.iterancestors(), element)


def _prose_by_parent(page: PageFeatures) -> dict[HtmlElement, list[BlockFeatures]]:
    groups: dict[HtmlElement, list[BlockFeatures]] = {}
    for one in page.blocks:
        if one.is_prose and not one.boilerplate and (parent := one.element.getparent()) is not None:
            groups.setdefault(parent, []).append(one)
    return groups


def _size(blocks: Iterable[BlockFeatures]) -> int:
    return sum(one.unlinked for one in blocks)


def _keep_titled_lists(page: PageFeatures, container: HtmlElement) -> None:
    """A list without links under a heading, such as a recipe's ingredients, may stand apart from the prose."""
    region = next((one for one in self_and_ancestors(container) if one.tag in ("article", "main")), container)
    lists = (one for one in region.iter("ul", "ol") if follows_heading(one) and not has_descendant(one, *CONTROL_TAGS))
    inside = {element for one in lists for element in one.iter()}
    for one in page.blocks:
        if one.boilerplate is Boilerplate.OUTSIDE_CONTENT and one.element in inside:
            one.boilerplate = None


def _keep_headings_of_content(page: PageFeatures, container: HtmlElement) -> None:
    """A heading is content if the next block is, and the two share a small parent element."""
    wrappers = set(self_and_ancestors(container))
    for one, following in pairwise(page.blocks):
        doubtful = one.boilerplate in (Boilerplate.OUTSIDE_CONTENT, Boilerplate.TEASER)
        if one.kind is BlockKind.HEADING and doubtful and not following.boilerplate:
            parent = one.element.getparent()
            if parent not in wrappers and parent in self_and_ancestors(following.element)[:_HEADING_LEVELS]:
                one.boilerplate = None


def _drop_trailing_headings(page: PageFeatures) -> None:
    """A heading after all the content introduces boilerplate."""
    for one in reversed(page.blocks):
        if not one.boilerplate and (one.kind is not BlockKind.HEADING or one.likely_content):
            break
        one.boilerplate = one.boilerplate or Boilerplate.OUTSIDE_CONTENT


def _add_missed_prose(page: PageFeatures) -> None:
    """Mark as likely content all prose in the article's main element, and in nearby elements of its tag and class."""
    if not (groups := _prose_by_parent(page)):
        return
    main = max(groups, key=lambda parent: _size(one for one in groups[parent] if one.likely_content))
    largest = max(groups, key=lambda parent: _size(groups[parent]))
    if _size(groups[largest]) > _MISSED_ARTICLE_RATIO * content_sizes(page)[page.root]:
        main = largest
    near = set()
    for element in self_and_ancestors(main)[:_PIECE_LEVELS]:
        near.add(element)
        if element.tag == "article":
            break  # Another <article> is another story, however alike it looks.
    for parent, group in groups.items():
        alike = main.get("class") and (parent.tag, parent.get("class")) == (main.tag, main.get("class"))
        if parent is main or (alike and not near.isdisjoint(self_and_ancestors(parent)[:_PIECE_LEVELS])):
            for one in group:
                one.likely_content = True


def _insertion(one: BlockFeatures) -> Boilerplate | None:
    """What a block inside the container is, if the site put it there."""
    if _is_teaser(one):
        return Boilerplate.TEASER
    if not one.likely_content and _is_photo_caption(one):
        return Boilerplate.PHOTO_CAPTION
    return Boilerplate.PROMOTION if _ADVERTISEMENT_LABEL.fullmatch(one.letters) else None


def _is_teaser(one: BlockFeatures) -> bool:
    if one.kind in STRUCTURED_KINDS or one.linked <= _TEASER_LINK_SHARE * len(one.letters):
        return False
    return not one.likely_content or (one.kind is BlockKind.PARAGRAPH and not ends_sentence(one.text, FULL_STOPS))


def _is_photo_caption(one: BlockFeatures) -> bool:
    if one.kind not in (BlockKind.CAPTION, BlockKind.PARAGRAPH) or one.element.tag == "caption":
        return False
    if one.kind is BlockKind.CAPTION:
        return next(_parent_or_self(one.element).iter("table", "pre", "blockquote"), None) is None
    near = self_and_ancestors(one.element)[:_CAPTION_LEVELS]
    return any(_PHOTO_CLASS.search(element.get("class", "")) for element in near)


def _headline(page: PageFeatures) -> BlockFeatures | None:
    """The longest heading before the content's prose that the page's title repeats, or else the last `h1` there."""
    titles = letters(" ".join(page.root.xpath("//title/text()|//meta[@property='og:title']/@content")))
    repeated = last_h1 = None
    for one in page.blocks:
        if one.likely_content and not one.boilerplate and one.is_prose:
            break
        if one.kind is BlockKind.HEADING and one.letters and one.letters in titles:
            repeated = one if repeated is None or len(one.letters) >= len(repeated.letters) else repeated
        elif one.element.tag == "h1" and not one.linked and one.boilerplate in (None, Boilerplate.OUTSIDE_CONTENT):
            last_h1 = one
    return repeated or last_h1
