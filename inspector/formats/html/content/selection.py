"""Content that the user selects with CSS or XPath."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lxml import etree
from lxml.html import HtmlElement
from selectolax.lexbor import SelectolaxError

from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.formats.html.structure.walker import DomWalker
from inspector.formats.html.tree import HtmlTree
from inspector.model import DocumentReadError
from inspector.model.phrases import quote
from inspector.model.reasons.web import Boilerplate

_XPATH_STARTS = ("/", "./", "(", "id(")
_SELECTOR_REMEDY = "Write CSS such as 'article .text', or an XPath such as '//article'."


def _matches(tree: HtmlTree, selector: str) -> Sequence[HtmlElement | str]:
    xpath = selector.lstrip().startswith(_XPATH_STARTS)
    try:
        found = tree.root.xpath(selector) if xpath else tree.css(selector)
    except (etree.XPathError, SelectolaxError, ValueError) as error:
        raise DocumentReadError(
            f"{quote(selector)} is not a valid {'XPath' if xpath else 'CSS selector'}.", _SELECTOR_REMEDY
        ) from error
    if not isinstance(found, list):
        raise DocumentReadError(f"The XPath {quote(selector)} gives a value, not a part of the page.", _SELECTOR_REMEDY)
    if not found:
        remedy = "Check it against the page's source, or use --render if a script adds the content."
        raise DocumentReadError(f"Nothing in the page matches {quote(selector)}.", remedy)
    return found if xpath else list(dict.fromkeys(found))  # CSS gives an element once for each selector in a list.


def select(tree: HtmlTree, walker: DomWalker, selectors: Sequence[str]) -> Iterator[HtmlBlock]:
    """A part for each selector, and after them the rest of the page as furniture."""
    taken: set[HtmlElement] = set()
    for selector, matches in [(selector, _matches(tree, selector)) for selector in selectors]:
        elements = {match for match in matches if not isinstance(match, str)}
        blocks: list[HtmlBlock] = []
        for match in matches:
            if isinstance(match, str):
                blocks += walker.text_block(match, _owner(tree, match))
            elif elements.isdisjoint(match.iterancestors()):
                blocks += walker.walk(match)
        if not blocks:
            raise DocumentReadError(f"What matches {quote(selector)} holds no text.", "Select an element around it.")
        yield blocks[0]._replace(block=blocks[0].block._replace(opens_part=selector, tight=False))
        yield from blocks[1:]
        taken |= elements
    for block in walker.walk(tree.root, taken):
        yield block.as_boilerplate(Boilerplate.OUTSIDE_SELECTION)._replace(concealed=())


def _owner(tree: HtmlTree, value: str) -> HtmlElement:
    """The element that holds the attribute or the piece of text that an XPath gave."""
    owner = value.getparent() if isinstance(value, etree._ElementUnicodeResult) else None
    if owner is not None and getattr(value, "is_tail", False):
        owner = owner.getparent()
    return owner if isinstance(owner, HtmlElement) else tree.root
