"""Signs that what was taken for an article is one post in a thread."""

from __future__ import annotations

import itertools

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.boilerplate import bulk_holders
from inspector.formats.html.content.entries import is_alike, template_parts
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


def is_mainly_a_comment(page: PageFeatures) -> bool:
    """Whether most of the content is one of several comments. Some forums call every post that, even the first."""
    posts = (one for one in bulk_holders(page) if landmarks.by_name(one, use_id=False) is Boilerplate.COMMENTS)
    return any(is_alike(post, other) for post in posts for other in post.itersiblings())


def has_replies(page: PageFeatures, container: HtmlElement) -> bool:
    """Whether text of the same build follows the container. If each has its own headline, it is another story."""
    sizes = page.totals(lambda one: one.unlinked if one.boilerplate is Boilerplate.OUTSIDE_CONTENT else 0)
    for post in self_and_ancestors(container):
        if len(template_parts(post)) > 1 and has_descendant(post, "a", "time"):
            for other in post.itersiblings():
                is_story = post in page.around_heading and has_descendant(other, *HEADINGS)
                if sizes[other] and is_alike(post, other) and not is_story:
                    return True
    return False
