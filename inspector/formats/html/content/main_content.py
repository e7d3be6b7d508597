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
from inspector.formats.html.content.article_choice import read_as_article
from inspector.formats.html.content.articles import largest_prose_group
from inspector.formats.html.content.boilerplate import mark_by_element
from inspector.formats.html.content.bylines import shows_byline
from inspector.formats.html.content.entries import Entries
from inspector.formats.html.content.features import PageFeatures
from inspector.formats.html.content.general_pages import classify_general_page
from inspector.formats.html.content.listings import introduced_list, keep_list
from inspector.formats.html.content.page_type import page_type
from inspector.formats.html.content.threads import posts_named_comments
from inspector.formats.html.content.titles import keep_linked_title
from inspector.formats.html.elements import has_descendant
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.model.reasons.web import Boilerplate

_STORY_SHARE = 0.5  # An element with more of the page's prose is no box beside the content.
_SMALL_PRINT = Boilerplate.FOOTER, Boilerplate.PROMOTION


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
    entries = Entries(page)
    rows = introduced_list(page) if kind.has_surroundings else []
    has_byline = kind.has_surroundings and shows_byline(page, entries, rows)
    posts = posts_named_comments(page, kind, has_byline)
    container = classify_general_page(page, kind, entries, posts)
    may_be_article = kind.may_be_article and not posts
    if may_be_article and (article := read_as_article(page, entries, kind, has_byline)) is not None:
        container = article
    if not (has_byline and kind.declares_more):
        keep_list(page, rows, has_byline)
    keep_linked_title(page)
    marked = list(blocks)
    if all(one.boilerplate for one in page.blocks):
        return marked, root  # On a page that is nothing but a menu, the menu is the content.
    for one in page.blocks:
        if one.boilerplate:
            marked[one.index] = blocks[one.index].as_boilerplate(one.boilerplate)
    return marked, container


def _doubt_small_print(page: PageFeatures) -> None:
    """On a page with little prose of its own, trafilatura settles for the footer or a cookie notice."""
    sizes = page.sizes_beside_menus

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
    prose = page.prose_sizes
    for element in page.elements:
        holds_most = prose[element] > _STORY_SHARE * prose[page.root]
        if holds_most and landmarks.by_tag_or_role(element) and _holds_start(page, element):
            inside = set(element.iter())
            story = [one for one in page.blocks if one.is_prose and one.element in inside]
            if not any(one.likely_content for one in story):
                for one in story:
                    one.likely_content = True


def _guess_content_from_markup(page: PageFeatures, is_article: bool) -> None:
    """Where trafilatura found no prose or was not asked: take an article's largest group of prose, or else all text."""
    mark_by_element(page, landmarks.by_tag_or_role)
    unmarked = [one for one in page.blocks if not one.boilerplate]
    for one in (largest_prose_group(page) if is_article else []) or unmarked or page.blocks:
        one.likely_content = True
