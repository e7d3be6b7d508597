"""Signs that what was taken for an article is one post in a thread."""

from __future__ import annotations

import itertools

from lxml.html import HtmlElement

from inspector.formats.html.content.entries import template_name, template_parts
from inspector.formats.html.content.features import PageFeatures
from inspector.formats.html.elements import HEADINGS, has_descendant, self_and_ancestors
from inspector.model.reasons.web import Boilerplate

_THREAD_BYLINES = 3  # An article has a byline at its start or its end. With so many between, it is a series of posts.


def has_many_bylines(page: PageFeatures) -> bool:
    """Whether bylines and the content's prose take turns."""
    kinds = (
        one.boilerplate
        for one in page.blocks
        if one.boilerplate is Boilerplate.BYLINE or (one.is_prose and not one.boilerplate)
    )
    turns = [kind for kind, _ in itertools.groupby(kinds)]
    return turns[1:-1].count(Boilerplate.BYLINE) >= _THREAD_BYLINES


def has_replies(page: PageFeatures, container: HtmlElement) -> bool:
    """Whether the container is followed by text of the same build. With a heading, that would be another story."""
    sizes = page.totals(lambda one: one.unlinked if one.boilerplate is Boilerplate.OUTSIDE_CONTENT else 0)
    for post in self_and_ancestors(container):
        if len(build := template_parts(post)) > 1 and has_descendant(post, "a", "time"):
            for other in post.itersiblings():
                alike = sizes[other] and template_name(other) == template_name(post) and template_parts(other) == build
                if alike and not (has_descendant(post, "h1") and has_descendant(other, *HEADINGS)):
                    return True
    return False
