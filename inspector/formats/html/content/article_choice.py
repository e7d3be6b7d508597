"""Choosing between the cautious reading of a page and the narrower one that suits an article."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from lxml.html import HtmlElement

from inspector.formats.html.content.articles import classify_article, largest_prose_group
from inspector.formats.html.content.boilerplate import STRUCTURED_KINDS
from inspector.formats.html.content.entries import PRICE_LIST_LENGTH, Entries
from inspector.formats.html.content.features import BlockFeatures, PageFeatures
from inspector.formats.html.content.page_type import PUBLICATION_DATE, PageType
from inspector.formats.html.content.threads import has_many_bylines, has_replies, is_mainly_a_comment
from inspector.formats.html.elements import has_descendant
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate

# Of all that may be content, an article is at least this share. Where it is less, the page is a forum or a list.
_ARTICLE_SHARE = 0.65
_STORY_SHARE = 0.2  # A short news item may stand among many teasers of other stories.
_SUBSTANCE_SHARE = 0.15  # Where more substance is left out, it is a shop's products or a landing page's sections.
_MOST_FACTS = 8  # In lines under the headline of an offer. More lines with a price are a form or a box of products.
_BODY_SHARE = 0.3  # At least this share of an article is paragraphs that stand side by side.


def read_as_article(page: PageFeatures, entries: Entries, kind: PageType, has_byline: bool) -> HtmlElement | None:
    """Classify the page again as an article, unless that loses too much. Returns the container if it is one."""
    declared = kind.declares_article and (kind.declares_more or has_byline)
    if is_mainly_a_comment(page) or (not declared and _is_mainly_tables(_content(page))):
        return None
    before, cautious = [one.boilerplate for one in page.blocks], _content(page)
    container = classify_article(page)
    left_out = [one for one in cautious if one.boilerplate]
    # Only a byline that this reading has found counts from here on: one in a sidebar is another story's.
    has_byline &= any(one.boilerplate is Boilerplate.BYLINE for one in page.blocks) or has_descendant(page.root, "time")
    is_dated = has_byline or bool(page.root.xpath(PUBLICATION_DATE))
    size, body = _size(_content(page)), sum(one.unlinked for one in largest_prose_group(page))
    teasers = _size(one for one in page.blocks if one.boilerplate is Boilerplate.TEASER)
    # Many sites declare every page an article, so it must also look like one: dated or signed, with a body of prose.
    if declared and is_dated and body >= max(_BODY_SHARE * size, teasers):
        share, lost = _STORY_SHARE, [one for one in left_out if _is_in_plain_entry(one, page, entries)]
    else:
        share, lost = _ARTICLE_SHARE, [one for one in left_out if _is_substance(one, entries)]
    keeps_enough = body and size >= share * _size(cautious) and _size(lost) <= _SUBSTANCE_SHARE * _size(cautious)
    loses_prices = sum(one.is_price for one in lost) >= PRICE_LIST_LENGTH
    is_thread = has_replies(page, container) or (not declared and has_many_bylines(page))
    if not keeps_enough or loses_prices or is_thread:
        for one, boilerplate in zip(page.blocks, before, strict=True):
            one.boilerplate = boilerplate
        return None
    kept = [] if declared else list(filter(_may_be_content, lost))
    opening = _opening_lines(page, left_out)
    if not (declared or is_dated):
        kept += opening
        kept += [one for one in left_out if one.boilerplate is Boilerplate.OUTSIDE_CONTENT and not one.linked]
    elif len(opening) <= _MOST_FACTS and any(one.is_price for one in opening):
        kept += opening
    for one in kept:
        one.boilerplate = None
    return container


def _content(page: PageFeatures) -> list[BlockFeatures]:
    return [one for one in page.blocks if not one.boilerplate]


def _size(blocks: Iterable[BlockFeatures]) -> int:
    return sum(len(one.letters) for one in blocks)


def _is_substance(one: BlockFeatures, entries: Entries) -> bool:
    """Whether it is more than a label or a site's notice: prose, a table or a part of an entry."""
    if one.is_prose:
        return one.boilerplate is not Boilerplate.PROMOTION
    return one.kind in STRUCTURED_KINDS or one.element in entries.entry_of


def _is_in_plain_entry(one: BlockFeatures, page: PageFeatures, entries: Entries) -> bool:
    """An entry without links, such as one of a firm's services, is no teaser of another story."""
    entry = entries.entry_of.get(one.element)
    return one.boilerplate is Boilerplate.OUTSIDE_CONTENT and entry is not None and not page.link_sizes[entry]


def _may_be_content(one: BlockFeatures) -> bool:
    """Whether it is an entry's title, or prose apart from the rest, such as a description above a product's reviews."""
    if one.boilerplate is Boilerplate.TEASER:
        return one.kind is BlockKind.HEADING
    return one.boilerplate is Boilerplate.OUTSIDE_CONTENT and one.is_prose and one.likely_content


def _opening_lines(page: PageFeatures, blocks: Iterable[BlockFeatures]) -> list[BlockFeatures]:
    """Those without links that stand between the page's heading and its prose.

    There a product has its price, a service its summary and a profile its address.
    """
    start = next((one.index for one in _content(page) if one.is_prose), 0)
    opening = range(page.heading.index if page.heading else start, start)
    return [one for one in blocks if not one.linked and one.index in opening]


def _is_mainly_tables(blocks: Sequence[BlockFeatures]) -> bool:
    """Whether tables say more than the prose, as on an invoice or a price list."""
    return _size(one for one in blocks if one.kind is BlockKind.TABLE) > _size(one for one in blocks if one.is_prose)
