"""Telling a page's main content from its boilerplate.

Trafilatura finds prose well but drops headings, code and tables, so its output only marks blocks as likely content.
The container is the element that holds those blocks. On an article, the content is the container without what the site
has inserted into it. On any other page, such as a manual or a letter, everything is content unless it is clearly not.
"""

from __future__ import annotations

from collections.abc import Sequence

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.articles import classify_article, largest_prose_group
from inspector.formats.html.content.boilerplate import mark_by_element
from inspector.formats.html.content.features import PageFeatures
from inspector.formats.html.content.general_pages import classify_general_page
from inspector.formats.html.elements import HEADINGS
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.model import BlockKind

_SITE_LINKS = 20  # A page with fewer links has no site around it.
_SITE_SCRIPTS = 5  # A page with so many scripts may get its menus from them.
_MANUAL_SIGNS = 4  # A page with so many code blocks and headings with a permalink is a manual.
# Cards for social networks, advertisements and feeds mark the pages of a publisher.
_PUBLISHED = (
    "boolean(//meta[starts-with(@property, 'og:') or starts-with(@name, 'og:') or starts-with(@name, 'twitter:')]"
    " or //iframe[contains(@src, '//')] or //ins[@class] or //link[@type='application/rss+xml'])"
)
# In a shop or a wiki, prices, lists of links and captions are content as much as prose is.
_SHOP_OR_WIKI = (
    "boolean(//meta[@property='og:type' and contains(@content, 'product') or @property='product:price:amount'"
    " or @name='generator' and contains(@content, 'Wiki')])"
)


def mark_boilerplate(root: HtmlElement, blocks: Sequence[HtmlBlock]) -> tuple[list[HtmlBlock], HtmlElement]:
    """The blocks with the boilerplate turned into furniture, and the container of the main content."""
    page = PageFeatures(root, blocks)
    on_site = sum(1 for _ in root.iter("a")) >= _SITE_LINKS
    published = bool(root.xpath(_PUBLISHED))
    if on_site or published:
        page.ask_trafilatura()
    is_article = published and (on_site or len(root.findall(".//script")) >= _SITE_SCRIPTS)
    is_article = is_article and not root.xpath(_SHOP_OR_WIKI) and not _is_manual(root, blocks)
    if not any(one.likely_content and one.is_prose for one in page.blocks):
        _guess_content_from_markup(page, is_article)
    container = classify_article(page) if is_article else classify_general_page(page)
    marked = list(blocks)
    if all(one.boilerplate for one in page.blocks):
        return marked, root  # On a page that is nothing but a menu, the menu is the content.
    for one in page.blocks:
        if one.boilerplate:
            marked[one.index] = blocks[one.index].as_boilerplate(one.boilerplate)
    return marked, container


def _is_manual(root: HtmlElement, blocks: Sequence[HtmlBlock]) -> bool:
    code_blocks = sum(one.block.kind is BlockKind.CODE for one in blocks)
    return code_blocks + sum(map(_has_permalink, root.iter(*HEADINGS))) >= _MANUAL_SIGNS


def _has_permalink(heading: HtmlElement) -> bool:
    parent = heading.getparent()
    if not (heading.get("id") or (parent is not None and parent.get("id"))):
        return False
    return any(link.get("href", "").startswith("#") and link.get("href") != "#" for link in heading.iter("a"))


def _guess_content_from_markup(page: PageFeatures, is_article: bool) -> None:
    """Where trafilatura found no prose or was not asked: take an article's largest group of prose, or else all text."""
    mark_by_element(page, landmarks.by_tag_or_role)
    unmarked = [one for one in page.blocks if not one.boilerplate]
    for one in (largest_prose_group(page) if is_article else []) or unmarked or page.blocks:
        one.likely_content = True
