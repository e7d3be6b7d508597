"""Pages that exist for a list, such as vacancies or an archive, and whose prose only introduces it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.boilerplate import follows_heading
from inspector.formats.html.content.entries import template_name, template_parts
from inspector.formats.html.content.features import BlockFeatures, PageFeatures
from inspector.formats.html.content.titles import title_heading
from inspector.formats.html.elements import self_and_ancestors
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate

_FEWEST_ROWS = 5  # A site's box of teasers or of buttons often has three or four.
_FEWEST_OFFERS = 3  # With a price each, as plans or tickets have, so many are a list too.
_LIST_SHARE = 0.2  # Of the prose beside it. A smaller list is an appendix to a text.
_SIGNED_LIST_SHARE = 0.5  # A text with a date or an author is more often the subject itself.
_LOST_SHARE = 0.5  # Where less of a list is left out, that is its buttons and badges.
_MOST_LABELS = 3  # So many lines, such as a count of results, may stand between the introduction and its list.


def introduced_list(page: PageFeatures) -> list[HtmlElement]:
    """The rows of the list or the table that follows the page's heading and introduction, if it has one."""
    if (heading := title_heading(page)) is None:
        return []
    around = set(self_and_ancestors(heading.element))
    rows_of = {element: rows for rows in _lists(page, around) for element in rows[0].iter()}
    labels, is_titled = 0, False
    for one in page.blocks:
        if one.index <= heading.index or _is_in_filter(one.element, around):
            continue
        rows = [one.element] if one.kind is BlockKind.TABLE else rows_of.get(one.element)
        if rows:
            is_whole = rows[0].getparent() is rows[-1].getparent()  # Otherwise the title is only its first part's.
            return [] if _is_site_box(rows[0], around, is_titled and is_whole) else rows
        labels += not one.is_prose
        is_titled = not one.is_prose and (is_titled or one.kind is BlockKind.HEADING)
        if labels > _MOST_LABELS:
            break
    return []


def keep_list(page: PageFeatures, rows: list[HtmlElement], has_byline: bool) -> None:
    """Make the rows content if they are the page's subject and mostly left out, whatever they are named."""
    blocks, size = _blocks_in(page, rows), sum(page.sizes[row] for row in rows)
    prose = page.prose_sizes[page.root] - sum(page.prose_sizes[row] for row in rows)
    is_large = size >= (_SIGNED_LIST_SHARE if has_byline else _LIST_SHARE) * prose
    if not is_large and (has_byline or sum(one.is_price for one in blocks) < _FEWEST_OFFERS):
        return
    if sum(len(one.letters) for one in blocks if one.boilerplate) > _LOST_SHARE * size:
        for one in blocks:
            one.boilerplate = None


def _lists(page: PageFeatures, around_heading: set[HtmlElement]) -> Iterator[list[HtmlElement]]:
    """Groups of siblings of one build that are more than paragraphs or a menu's links."""
    groups: dict[object, list[HtmlElement]] = defaultdict(list)
    for element in page.elements:
        has_details = page.sizes_beside_menus[element] or page.block_counts[element] > 1
        is_row = page.block_counts[element] > 1 or (page.link_sizes[element] and not page.prose_sizes[element])
        if has_details and is_row and element not in around_heading:
            # A list may come in several parts, each under its own subheading.
            parent = next(element.iterancestors(), element)
            owner = (parent.getparent(), template_name(parent)) if follows_heading(parent) else parent
            groups[owner, template_name(element), template_parts(element)].append(element)
    prices = page.totals(lambda one: one.is_price)
    for rows in groups.values():
        if len(rows) >= (_FEWEST_OFFERS if all(prices[row] for row in rows) else _FEWEST_ROWS):
            yield rows


def _is_in_filter(element: HtmlElement, around_heading: set[HtmlElement]) -> bool:
    """Whether it is in a form that searches or filters the list. Some sites wrap the whole page in a form."""
    return any(form not in around_heading for form in element.iterancestors("form", "search"))


def _is_site_box(row: HtmlElement, around_heading: set[HtmlElement], is_titled: bool) -> bool:
    """A name such as `related` counts only if the box also has a title, such as "Read next"."""
    wrappers = [one for one in self_and_ancestors(row) if one not in around_heading]
    names = {landmarks.by_name(one, use_id=True) for one in wrappers} - {None}
    if any(map(landmarks.by_tag_or_role, wrappers)) or (is_titled and names):
        return True
    return not names.isdisjoint((Boilerplate.COMMENTS, Boilerplate.FOOTER, Boilerplate.FORM))


def _blocks_in(page: PageFeatures, rows: list[HtmlElement]) -> list[BlockFeatures]:
    inside = {element for row in rows for element in row.iter()}
    return [one for one in page.blocks if one.element in inside]
