"""Whether a page shows who wrote it or when, as an article does."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.entries import Entries
from inspector.formats.html.content.features import PageFeatures
from inspector.model.reasons.web import Boilerplate

_SIGNATURE = re.compile(r"\s*(?:By|(?:Written|Posted) by)\s+[A-Z]")


def shows_byline(page: PageFeatures, entries: Entries, rows: list[HtmlElement]) -> bool:
    """Whether it has a date or an author of its own. Those of its comments, entries and `rows` do not count."""
    signed = {one.element for one in page.blocks if not one.is_prose and _SIGNATURE.match(one.text)}
    listed = {*rows, *entries.entry_of.values()}
    wrappers = page.around_heading.union(*(row.iterancestors() for row in rows[:1]))
    pending = [page.root]
    while pending:
        element = pending.pop()
        is_wrapper = element in wrappers or element.tag in ("html", "body")
        name = None if is_wrapper or element.tag == "meta" else landmarks.by_name(element, use_id=True)
        if name is Boilerplate.COMMENTS or (element in listed and not is_wrapper):
            continue
        if name is Boilerplate.BYLINE or element.tag == "time" or element in signed:
            return True
        pending.extend(element.iterchildren("*"))
    return False
