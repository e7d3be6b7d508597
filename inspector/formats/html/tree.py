"""From markup to the tree that a browser builds. Lexbor parses it; lxml holds it, for XPath and for trafilatura."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from lxml import etree, html
from lxml.html import HtmlElement
from selectolax.lexbor import LexborHTMLParser, LexborNode

from inspector.formats.html.streaming import place_streamed_parts

# As in browsers, an element that is nested too deeply is moved up. This keeps recursion within Python's limit.
_DEEPEST, _MOVED_TO = 200, 150
# At each tag the parser searches all open elements. To bound that cost, at most so many of one name stay open.
_MOST_OPEN = 1000
_FEW_TAGS = 8000  # With fewer tags the parser is quick at any depth, so they are not counted.
_NESTING = re.compile(
    r"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)"  # What looks like a tag in these is none.
    r"|<(/?)(div|span|section|article|blockquote|center|font|b|i|u|em|strong|small|big|ul|ol|dl|\w++-[\w-]*+)(?=[\s>])",
    re.IGNORECASE | re.DOTALL,
)
_TEMPLATE = re.compile(r"<(/?)template\b([^<>]*)", re.IGNORECASE)
SHADOW_ROOT = "shadow-root"
_SEARCH_COST = 300  # Starting a search costs as much as looking at so many elements.
_PROLOGUE_LENGTH = 2000  # In characters. The `html` tag comes within so many.
_DOCTYPE = re.compile(r"<!doctype html(?![^>]*DTD HTML (?:[23]|4.01? Transitional//EN.\s*>))", re.I)
_XHTML = re.compile(r"<\?xml\b|<html\b[^>]*\bxmlns=", re.I)
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|input|meta|link|col)\b)([a-z][\w:-]*+)([^<>]*+)(?<=/)>", re.I)
_NAME = re.compile(r"[a-zA-Z_][\w.-]*", re.ASCII)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _bound_nesting(markup: str) -> str:
    if markup.count("<") < _FEW_TAGS:
        return markup
    opened: Counter[str] = Counter()

    def close_first(tag: re.Match[str]) -> str:
        if not tag[2]:
            return tag[0]
        name = tag[2].lower()
        if not tag[1] and opened[name] >= _MOST_OPEN:
            return f"</{name}>{tag[0]}"
        opened[name] = max(0, opened[name] + (-1 if tag[1] else 1))
        return tag[0]

    return _NESTING.sub(close_first, markup)


def _open_shadow_roots(markup: str) -> str:
    """A template that declares a shadow root is shown, unlike any other, so it becomes an ordinary element."""
    declares: list[bool] = []

    def rename(tag: re.Match[str]) -> str:
        if not tag[1]:
            declares.append("shadowroot" in tag[2].lower())
        shown = bool(declares) and (declares.pop() if tag[1] else declares[-1])
        return f"<{tag[1]}{SHADOW_ROOT}" if shown else tag[0]

    return _TEMPLATE.sub(rename, markup)


def _storable(text: str | None) -> str:
    return _NOT_XML.sub(" ", text) if text else ""


def _attributes(node: LexborNode) -> dict[str, str]:
    return {name: value or "" for name, value in node.attributes.items() if _is_name(name)}


@lru_cache(maxsize=4096)
def _is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def _add_element(parent: HtmlElement, tag: str, attributes: dict[str, str]) -> HtmlElement:
    tag = tag if _is_name(tag) else "span"
    try:
        return etree.SubElement(parent, tag, attributes)
    except ValueError:  # A value has a control character.
        return etree.SubElement(parent, tag, {name: _storable(value) for name, value in attributes.items()})


def _events(top: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
    """The texts and elements below a node in order, each with False. At its end, an element comes again with True."""
    parents, node = [top], top.first_child
    while parents:
        if node is None:
            yield parents[-1], True
            node = parents.pop().next
        elif node.is_element_node:
            yield node, False
            parents.append(node)
            node = node.first_child
        else:
            if node.is_text_node:
                yield node, False
            node = node.next


class HtmlTree:
    """A parsed page. `root` has elements and text only."""

    def __init__(self, markup: str, streamed: bool = False) -> None:
        """With `streamed`, hidden parts are put where a web page's scripts would show them. A mail runs no script."""
        if _XHTML.search(markup, 0, _PROLOGUE_LENGTH):
            markup = _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", markup)
        self.quirks = not _DOCTYPE.search(markup, 0, _PROLOGUE_LENGTH)  # Browsers then accept some old mistakes.
        self._parsed = LexborHTMLParser(_bound_nesting(_open_shadow_roots(markup)))
        self.has_guessed_parts = streamed and place_streamed_parts(self._parsed)
        # Holding every element also keeps lxml from making new proxies, so elements can be keys.
        self._elements: dict[int, HtmlElement] = {}
        assert self._parsed.root
        self.root = self._copy(self._parsed.root)

    def css(self, selector: str, within: Sequence[HtmlElement] | None = None) -> list[HtmlElement]:
        """The elements that match. Raises `SelectolaxError`.

        `within` may list elements that hold all matches or are matches themselves, to save a search of the page.
        """
        if within is None or len(within) * _SEARCH_COST >= len(self._elements):
            return [self._elements[node.mem_id] for node in self._parsed.css(selector)]
        return list({self._elements[node.mem_id]: None for one in within for node in self._nodes[one].css(selector)})

    @cached_property
    def _nodes(self) -> dict[HtmlElement, LexborNode]:
        return {self._elements[node.mem_id]: node for node in self._parsed.css("*")}

    @cached_property
    def scripted(self) -> bool:
        """Whether the page has scripts, which may change what it shows."""
        return any("json" not in script.get("type", "") for script in self.root.iter("script"))

    def _copy(self, top: LexborNode) -> HtmlElement:
        # lxml's own HTML parser calls Python to choose a class each time that an element is reached.
        factory = html.HTMLParser()
        factory.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))
        root = factory.makeelement("html", {name: _storable(value) for name, value in _attributes(top).items()})
        self._elements[top.mem_id] = root
        path: list[tuple[LexborNode, HtmlElement]] = [(top, root)]
        last: HtmlElement | None = None  # The child that the next text follows.
        texts: list[str] = []
        for node, ends in _events(top):
            if node.is_text_node:
                texts.append(node.text_content or "")
            elif ends and node is not path[-1][0]:
                texts.append(" ")  # It was closed early, for its depth.
            else:
                if texts:
                    if last is None:
                        path[-1][1].text = _storable("".join(texts))
                    else:
                        last.tail = _storable("".join(texts))
                    texts.clear()
                if ends:
                    last = path.pop()[1]
                    continue
                if len(path) >= _DEEPEST:
                    del path[_MOVED_TO:]
                tag = (node.tag or "").lower()
                element = _add_element(path[-1][1], tag, _attributes(node))
                self._elements[node.mem_id], last = element, None
                path.append((node, element))
        return root
