"""What a page's markup says about its type."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.elements import HEADINGS
from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.model import BlockKind

_SITE_LINKS = 20  # A page with fewer links has no site around it.
_SITE_SCRIPTS = 5  # A page with so many scripts may get its menus from them.
_MANUAL_SIGNS = 4  # A page with so many code blocks and headings with a permalink is a manual.
_SECTION_WORDS = 3  # A breadcrumb with more words is a headline.
_OPEN_GRAPH_TYPE = "string(//meta[@property='og:type']/@content)"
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
PUBLICATION_DATE = "boolean(//meta[contains(@property, 'published') or @itemprop='datePublished'])"
_JSON_LD_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w+)')
_LISTING_TYPES = {"Product", "ProductGroup", "CollectionPage", "SearchResultsPage"}
_THREAD_TYPES = {"DiscussionForumPosting", "QAPage"}
_BLOG_ENTRY = "boolean(//article[contains(@class, 'hentry')] | //div[contains(@class, 'hentry')])"  # A microformat.
# Most forums declare no thread, and many declare an article. They do name themselves, in these places.
_OWN_ADDRESSES = "/html/head/link[@rel='canonical']/@href | /html/head/meta[@property='og:url']/@content"
_SECTION_NAMES = "/html/body/@class | /html/body/@id | /html/head/meta[@property='og:site_name']/@content"
_FORUM_ADDRESS = re.compile(r"/(?:forums?|foros?|foren|discuss(?:ions?)?|threads?|viewtopic|showthread)[/.]", re.I)
_FORUM_NAME = re.compile(r"(?<![^\W_])(?:f[oó]rums?|foros?|foren|форум|q&a)(?![^\W_])|论坛|論壇|掲示板", re.IGNORECASE)
TITLE_SEPARATOR = re.compile(r"\s[-|–—•·»:]+\s")


class PageType(NamedTuple):
    has_surroundings: bool  # It may hold more than its own content.
    on_site: bool  # A publisher's menus, boxes and advertisements surround it, and it is no manual.
    may_be_article: bool
    declares_article: bool
    declares_more: bool  # Its type rests on more than `og:type=article`, which many sites put on every page.
    is_thread: bool
    invites_comments: bool  # It declares an article or a product, so comments are not what the page is for.


def page_type(root: HtmlElement, blocks: Sequence[HtmlBlock]) -> PageType:
    has_menus, published = sum(1 for _ in root.iter("a")) >= _SITE_LINKS, bool(root.xpath(_PUBLISHED))
    on_site = published and (has_menus or len(root.findall(".//script")) >= _SITE_SCRIPTS)
    on_site = on_site and not _is_manual(root, blocks)
    types = _schema_types(root) if has_menus or published else set()
    is_thread = not types.isdisjoint(_THREAD_TYPES) or _is_in_forum(root)
    is_article = any(name.endswith(("Article", "BlogPosting")) for name in types)
    is_shop = (not is_article and not types.isdisjoint(_LISTING_TYPES)) or bool(root.xpath(_SHOP_OR_WIKI))
    declares_article = is_article or root.xpath(_OPEN_GRAPH_TYPE).lower() == "article"
    is_blog_entry = bool(root.xpath(_BLOG_ENTRY))
    return PageType(
        has_surroundings=has_menus or published,
        on_site=on_site,
        may_be_article=on_site and not is_thread and not is_shop,
        declares_article=declares_article,
        declares_more=is_article or is_shop or is_blog_entry or bool(root.xpath(PUBLICATION_DATE)),
        is_thread=is_thread,
        invites_comments=not is_thread and (declares_article or is_shop or is_blog_entry),
    )


def _is_in_forum(root: HtmlElement) -> bool:
    """Whether its address, its site's name, its body's class or its breadcrumbs name a forum."""
    if any(map(_FORUM_ADDRESS.search, root.xpath(_OWN_ADDRESSES))):
        return True
    _, *site = TITLE_SEPARATOR.split(root.findtext("head/title", ""))
    trails = root.xpath("//@class[contains(., 'readcrumb')]/..")
    crumbs = [link.text_content() for trail in trails for link in trail.iter("a")]
    return any(map(_FORUM_NAME.search, (*site[-1:], *root.xpath(_SECTION_NAMES), *filter(_is_short, crumbs))))


def _is_short(crumb: str) -> bool:
    return len(crumb.split()) <= _SECTION_WORDS


def _schema_types(root: HtmlElement) -> set[str]:
    """The types of schema.org that the page's microdata and JSON-LD name."""
    scripts = (script.text or "" for script in root.iter("script") if script.get("type") == "application/ld+json")
    types = {name for script in scripts for name in _JSON_LD_TYPE.findall(script)}
    return types | {address.rpartition("/")[2] for address in root.xpath("//@itemtype")}


def _is_manual(root: HtmlElement, blocks: Sequence[HtmlBlock]) -> bool:
    code_blocks = sum(one.block.kind is BlockKind.CODE for one in blocks)
    return code_blocks + sum(map(_has_permalink, root.iter(*HEADINGS))) >= _MANUAL_SIGNS


def _has_permalink(heading: HtmlElement) -> bool:
    parent = heading.getparent()
    if not (heading.get("id") or (parent is not None and parent.get("id"))):
        return False
    return any(link.get("href", "").startswith("#") and link.get("href") != "#" for link in heading.iter("a"))
