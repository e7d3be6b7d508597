"""Signs that what was taken for an article is one post in a thread."""

from __future__ import annotations

import itertools
import re

from lxml.html import HtmlElement

from inspector.formats.html.content import landmarks
from inspector.formats.html.content.boilerplate import bulk_holders
from inspector.formats.html.content.entries import is_alike, template_parts
from inspector.formats.html.content.features import BlockFeatures, PageFeatures
from inspector.formats.html.content.page_type import PageType
from inspector.formats.html.elements import HEADINGS, has_descendant, self_and_ancestors
from inspector.model import BlockKind
from inspector.model.reasons.web import Boilerplate

_THREAD_BYLINES = 3  # An article has a byline at its start or its end. With so many between, it is a series of posts.
_SHORTEST_REPLY = 15  # In letters. Anything shorter is a label, such as "No comments".
_SHORTEST_STORY = 300  # In letters of prose. A shorter text above comments is rather a question that they answer.
_DISCUSSION_SHARE = 0.5  # Of the opening text. Replies that say more are a discussion, unless it is a clear article.
_ANSWER_CLASS = re.compile(r"(?<!\S)answers?(?!\S)")  # Longer names, as `comment-answer`, are mostly reply buttons.
_SITE_BOXES = Boilerplate.SIDEBAR, Boilerplate.NAVIGATION, Boilerplate.FOOTER, Boilerplate.PROMOTION


def has_many_bylines(page: PageFeatures) -> bool:
    """Whether bylines and the content's prose take turns."""
    kinds = (
        one.boilerplate
        for one in page.blocks
        if one.boilerplate is Boilerplate.BYLINE or (one.is_prose and not one.boilerplate)
    )
    turns = [kind for kind, _ in itertools.groupby(kinds)]
    return turns[1:-1].count(Boilerplate.BYLINE) >= _THREAD_BYLINES


def posts_named_comments(page: PageFeatures, kind: PageType, has_byline: bool) -> list[BlockFeatures]:
    """The blocks in elements named as comments, unless the page is clearly a story or a product that they remark on."""
    inside = _in_comments(page)
    posts = [one for one in page.blocks if one.element in inside]
    if not any(one.kind is not BlockKind.HEADING and one.beside_menus >= _SHORTEST_REPLY for one in posts):
        return []
    replies = sum(one.unlinked for one in posts if one.is_prose)
    story = page.prose_sizes[page.root] - replies
    if any(_ANSWER_CLASS.search(element.get("class", "")) for element in inside):
        return posts
    if not kind.declares_more and (not has_byline or replies > _DISCUSSION_SHARE * story):
        return posts
    are_remarks = kind.invites_comments and not (kind.may_be_article and story < _SHORTEST_STORY)
    return [] if are_remarks else posts


def _in_comments(page: PageFeatures) -> set[HtmlElement]:
    """The elements in those named as comments, without the site's boxes and the form for a new comment."""
    inside: set[HtmlElement] = set()
    excluded: set[HtmlElement] = set()
    for element in page.elements:
        if (parent := element.getparent()) in excluded:
            excluded.add(element)
        elif parent in inside:
            (excluded if _is_editor(element) else inside).add(element)
        elif element not in page.around_heading and element.tag not in ("html", "body"):
            kind = landmarks.by_tag_or_role(element) or landmarks.by_name(element, use_id=True)
            if kind is Boilerplate.COMMENTS:
                inside.add(element)
            elif kind in _SITE_BOXES and 2 * page.sizes[element] < page.sizes[page.root]:
                excluded.add(element)
    return inside


def _is_editor(element: HtmlElement) -> bool:
    """A form that has dates wraps the posts themselves, for their moderators."""
    return element.tag == "form" and has_descendant(element, "textarea") and not has_descendant(element, "time")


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
