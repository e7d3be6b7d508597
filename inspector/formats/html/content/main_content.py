"""Telling a page's main content from its boilerplate.

Trafilatura finds prose well but drops headings, code and tables, so its output only marks blocks as likely content.
The container is the element that holds those blocks. Every page is first read with caution: everything is content
unless it is clearly not. On an article the content is only the container, without what the site has inserted into it.
That narrower reading is taken where it keeps enough of the cautious one.
"""

from __future__ import annotations

from collections.abc import Sequence

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.articles import classify_article, largest_prose_group
from inspector.formats.html.content.boilerplate import STRUCTURED_KINDS, mark_by_element
from inspector.formats.html.content.entries import entry_lists
from inspector.formats.html.content.features import BlockFeatures, PageFeatures
from inspector.formats.html.content.general_pages import classify_general_page
from inspector.formats.html.content.page_type import page_type
from inspector.formats.html.content.threads import has_many_bylines, has_replies
from inspector.formats.html.elements import has_descendant
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.model.reasons.web import Boilerplate

# Of all that may be content, an article is at least this share. Where it is less, the page is a forum or a list.
_ARTICLE_SHARE = 0.65
_DECLARED_ARTICLE_SHARE = 0.2  # A short news item may stand among many teasers of other stories.
_LOST_SUBSTANCE_SHARE = 0.15  # Where more than this is left out, it is a shop's products or a landing page's sections.
_DATED = "boolean(//time or //meta[contains(@property, 'published') or @itemprop='datePublished'])"
_STORY_SHARE = 0.5  # An element with more of the page's prose is no box beside the content.
_SMALL_PRINT = Boilerplate.FOOTER, Boilerplate.PROMOTION
_BODY_SHARE = 0.3  # At least this share of an article is paragraphs that stand side by side.


def mark_boilerplate(root: HtmlElement, blocks: Sequence[HtmlBlock]) -> tuple[list[HtmlBlock], HtmlElement]:
    """The blocks with the boilerplate turned into furniture, and the container of the main content."""
    page, kind = PageFeatures(root, blocks), page_type(root, blocks)
    if kind.has_surroundings:
        page.ask_trafilatura()
        _doubt_small_print(page)
    if not any(one.likely_content and one.is_prose for one in page.blocks):
        _guess_content_from_markup(page, kind.may_be_article)
    if kind.has_surroundings:
        _add_wrapped_story(page)
    container = classify_general_page(page, kind)
    if kind.may_be_article and (article := _read_as_article(page, kind.declares_article)) is not None:
        container = article
    marked = list(blocks)
    if all(one.boilerplate for one in page.blocks):
        return marked, root  # On a page that is nothing but a menu, the menu is the content.
    for one in page.blocks:
        if one.boilerplate:
            marked[one.index] = blocks[one.index].as_boilerplate(one.boilerplate)
    return marked, container


def _doubt_small_print(page: PageFeatures) -> None:
    """On a page with little prose of its own, trafilatura settles for the footer or a cookie notice."""
    sizes = page.totals(lambda one: len(one.letters) - one.in_menu_links)

    def small_print(element: HtmlElement) -> Boilerplate | None:
        kind = landmarks.by_tag_or_role(element) or landmarks.by_name(element, use_id=True)
        is_small = kind in _SMALL_PRINT and sizes[element] <= _STORY_SHARE * sizes[page.root]
        return kind if is_small and not _holds_start(page, element) else None

    mark_by_element(page, small_print)
    for one in page.blocks:
        one.likely_content &= not one.boilerplate


def _holds_start(page: PageFeatures, element: HtmlElement) -> bool:
    return element in page.around_heading or has_descendant(element, "main")


def _add_wrapped_story(page: PageFeatures) -> None:
    """Trafilatura skips an `aside`, a `header` and the like, even where a template wraps the whole story in one."""
    prose = page.totals(lambda one: one.unlinked * one.is_prose)
    for element in page.elements:
        holds_most = prose[element] > _STORY_SHARE * prose[page.root]
        if holds_most and landmarks.by_tag_or_role(element) and _holds_start(page, element):
            inside = set(element.iter())
            story = [one for one in page.blocks if one.is_prose and one.element in inside]
            if not any(one.likely_content for one in story):
                for one in story:
                    one.likely_content = True


def _read_as_article(page: PageFeatures, declared: bool) -> HtmlElement | None:
    """Classify the page again as an article, unless that loses too much. Returns the container if it is one."""
    before, whole, substance = [one.boilerplate for one in page.blocks], _content_size(page), _substance(page)
    container = classify_article(page)
    size = _content_size(page)
    teasers = sum(len(one.letters) for one in page.blocks if one.boilerplate is Boilerplate.TEASER)
    # Many sites declare every page an article, so it must also look like one: dated or signed, with a body of prose.
    body = sum(one.unlinked for one in largest_prose_group(page))
    if declared and body >= max(_BODY_SHARE * size, teasers) and _is_dated_or_signed(page):
        keeps_enough = size >= _DECLARED_ARTICLE_SHARE * whole
    else:
        lost = sum(len(one.letters) for one in substance if one.boilerplate and not _is_notice(one))
        keeps_enough = body > 0 and size >= _ARTICLE_SHARE * whole and lost <= _LOST_SUBSTANCE_SHARE * whole
        for one in () if declared else substance:
            if one.is_prose and one.likely_content and one.boilerplate is Boilerplate.OUTSIDE_CONTENT:
                one.boilerplate = None  # Such as a product's description above its reviews.
    if keeps_enough and not (has_replies(page, container) or (not declared and has_many_bylines(page))):
        return container
    for one, boilerplate in zip(page.blocks, before, strict=True):
        one.boilerplate = boilerplate
    return None


def _substance(page: PageFeatures) -> list[BlockFeatures]:
    """The content that is prose, a table or a part of an entry, and so is no mere label."""
    in_entries = {part for entries in entry_lists(page) for entry in entries for part in entry.iter()}
    content = (one for one in page.blocks if not one.boilerplate)
    return [one for one in content if one.is_prose or one.kind in STRUCTURED_KINDS or one.element in in_entries]


def _is_notice(one: BlockFeatures) -> bool:
    return one.is_prose and one.boilerplate is Boilerplate.PROMOTION


def _is_dated_or_signed(page: PageFeatures) -> bool:
    return any(one.boilerplate is Boilerplate.BYLINE for one in page.blocks) or bool(page.root.xpath(_DATED))


def _content_size(page: PageFeatures) -> int:
    return sum(len(one.letters) for one in page.blocks if not one.boilerplate)


def _guess_content_from_markup(page: PageFeatures, is_article: bool) -> None:
    """Where trafilatura found no prose or was not asked: take an article's largest group of prose, or else all text."""
    mark_by_element(page, landmarks.by_tag_or_role)
    unmarked = [one for one in page.blocks if not one.boilerplate]
    for one in (largest_prose_group(page) if is_article else []) or unmarked or page.blocks:
        one.likely_content = True
