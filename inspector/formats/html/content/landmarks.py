"""The kind of boilerplate that an element's tag, ARIA role, class or id points to."""

from __future__ import annotations

import functools
import re

from lxml.etree import XPath
from lxml.html import HtmlElement

from inspector.formats.html.elements import has_ancestor
from inspector.formats.html.known_producers import BOILERPLATE_WORDS
from inspector.model.reasons.web import Boilerplate

_TAGS = {
    "nav": Boilerplate.NAVIGATION,
    "aside": Boilerplate.SIDEBAR,
    "footer": Boilerplate.FOOTER,
    "header": Boilerplate.HEADER,
    **dict.fromkeys(("form", "search"), Boilerplate.FORM),
}
_ROLES = {
    "banner": Boilerplate.HEADER,
    "contentinfo": Boilerplate.FOOTER,
    "complementary": Boilerplate.SIDEBAR,
    "search": Boilerplate.FORM,
    **dict.fromkeys(("navigation", "menu", "menubar", "toolbar"), Boilerplate.NAVIGATION),
    **dict.fromkeys(("dialog", "alertdialog"), Boilerplate.PROMOTION),
}
_WORDS = {
    Boilerplate.NAVIGATION: "nav navbar navigation menu breadcrumb breadcrumbs pagination pager toc tags skip",
    Boilerplate.HEADER: "masthead topbar",
    Boilerplate.FOOTER: "footer copyright",
    Boilerplate.SIDEBAR: "sidebar related recommended trending popular",
    Boilerplate.COMMENTS: "comments comment respond",
    Boilerplate.FORM: "filter filters facet facets",
    Boilerplate.GALLERY: "gallery slideshow carousel",
    Boilerplate.BYLINE: "byline author dateline timestamp date meta bio credit credits",
    Boilerplate.PROMOTION: "ad ads advert advertisement advertising sponsored promo share sharing social newsletter "
    "subscribe subscription signup cookie cookies consent modal popup",
}
_KIND_OF_WORD = {word: kind for kind, words in _WORDS.items() for word in words.split()} | BOILERPLATE_WORDS
_WORD_IN_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A shop's filters offer choices. With pictures, the element holds the products that they have left.
_IS_FILTER_PANEL = XPath("(.//select or .//input[@type='checkbox' or @type='radio']) and not(.//img)")
_NOTE_CLASS = re.compile(r"note|admonition|callout|warning|\btip\b|topic", re.IGNORECASE)
# Classes that do not say what the element is.
_IRRELEVANT_CLASS = re.compile(
    r"""(?<!\S)(?:\w*_)?(?:tag|cat|category|topic)-\S*  # Its subject, as in `tag-cookies`.
    | (?<!\S)(?:bg|[mp][tblr])-\S* | (?<!\S)[^\s:\[]*+[:\[]\S*  # Its style, as in `pt-navbar` or `md:w-sidebar`.
    | (?<![a-zA-Z])(?:has|with|without|no|is)(?:[-_]|(?=[A-Z]))\S*  # Its state, as in `page--has-sidebar`.
    | \b[a-zA-Z]*+\d++[a-zA-Z]\w*  # A hash.
    """,
    re.VERBOSE,
)


@functools.lru_cache(maxsize=4096)
def _kind_of_names(names: str) -> Boilerplate | None:
    words = (word.lower() for word in _WORD_IN_NAME.findall(_IRRELEVANT_CLASS.sub("", names)))
    kinds = (_KIND_OF_WORD[word] for word in words if word in _KIND_OF_WORD)
    return next(kinds, Boilerplate.GALLERY if "gallery" in names else None)


def by_tag_or_role(element: HtmlElement) -> Boilerplate | None:
    if role := element.get("role"):
        return _ROLES.get(role)
    tag = str(element.tag)
    if tag in ("aside", "footer") and _NOTE_CLASS.search(element.get("class", "")):
        return None
    if tag in ("header", "footer") and has_ancestor(element, "blockquote", "figure"):
        return None
    if tag == "header" and has_ancestor(element, "article", "section", "main"):
        return None
    return _TAGS.get(tag)


def by_name(element: HtmlElement, use_id: bool) -> Boilerplate | None:
    """By the words in its class, and with `use_id` also in its id."""
    if element.get("class") == "header":
        return Boilerplate.HEADER  # In a longer name, such as `post-header`, the word mostly means an article's head.
    kind = _kind_of_names(f"{element.get('class', '')} {element.get('id', '') if use_id else ''}")
    return None if kind is Boilerplate.FORM and not _IS_FILTER_PANEL(element) else kind


def is_section(element: HtmlElement) -> bool:
    """Whether its class marks it as a section of a manual."""
    return "sect" in element.get("class", "")
