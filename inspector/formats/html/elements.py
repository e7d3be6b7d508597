"""Small questions about elements, which several steps ask."""

from __future__ import annotations

from lxml.html import HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MOST_DIGITS = 12  # No real count is longer, and converting a huge number is slow.


def has_descendant(element: HtmlElement, *tags: str) -> bool:
    return next(element.iterdescendants(*tags), None) is not None


def has_ancestor(element: HtmlElement, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def self_and_ancestors(element: HtmlElement) -> list[HtmlElement]:
    """From the element up to the root."""
    return [element, *element.iterancestors()]


def integer_attribute(element: HtmlElement, name: str, default: int) -> int:
    try:
        return int(element.get(name, "")[:_MOST_DIGITS])
    except ValueError:
        return default
