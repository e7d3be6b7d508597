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
_JSON_LD_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w+)')
_LISTING_TYPES = {"Product", "ProductGroup", "CollectionPage", "SearchResultsPage"}
_THREAD_TYPES = {"DiscussionForumPosting", "QAPage"}


class PageType(NamedTuple):
    has_surroundings: bool  # It may hold more than its own content.
    on_site: bool  # A publisher's menus, boxes and advertisements surround it, and it is no manual.
    may_be_article: bool
    declares_article: bool
    declares_thread: bool


def page_type(root: HtmlElement, blocks: Sequence[HtmlBlock]) -> PageType:
    has_menus, published = sum(1 for _ in root.iter("a")) >= _SITE_LINKS, bool(root.xpath(_PUBLISHED))
    on_site = published and (has_menus or len(root.findall(".//script")) >= _SITE_SCRIPTS)
    on_site = on_site and not _is_manual(root, blocks)
    types = _schema_types(root) if has_menus or published else set()
    is_thread = not types.isdisjoint(_THREAD_TYPES)
    is_article = any(name.endswith(("Article", "BlogPosting")) for name in types)
    is_other = is_thread or (not is_article and not types.isdisjoint(_LISTING_TYPES))
    return PageType(
        has_surroundings=has_menus or published,
        on_site=on_site,
        may_be_article=on_site and not is_other and not root.xpath(_SHOP_OR_WIKI),
        declares_article=is_article or root.xpath(_OPEN_GRAPH_TYPE).lower() == "article",
        declares_thread=is_thread,
    )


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
