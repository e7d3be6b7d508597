"""The rules of a page's own style sheets that apply on a desktop screen, in order."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html import known_producers
from inspector.formats.html.css.conditions import both, is_supported, media_holds
from inspector.formats.html.css.properties import Written, written_declarations
from inspector.formats.html.css.pruning import pruned
from inspector.formats.html.css.selectors import CssSelector, SelectorIndex, parse_selectors
from inspector.formats.html.css.syntax import (
    components,
    function_name,
    is_too_deep,
    keyword,
    significant,
    text_of,
    tokenise,
)
from inspector.formats.html.elements import has_ancestor
from inspector.formats.html.markup import decode_part
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.html.tree import SHADOW_ROOT, HtmlTree

if TYPE_CHECKING:
    from tinycss2.ast import Node

_DEEPEST = 20  # Rules and imports that nest deeper are not followed.
_MOST_FILES = 500  # Sheets can import each other many times over, so no more are loaded for one page.
_UNCERTAIN_GROUPS = "container", "scope"  # Whether their rules apply depends on the layout.


class StyleRule(NamedTuple):
    selectors: list[CssSelector]
    ordinary: tuple[Written, ...]
    important: tuple[Written, ...]
    layer: tuple[float, ...]  # Among ordinary declarations, the greater layer wins.
    certain: bool  # Otherwise it is not known whether the rule applies.
    base: str | None  # The address of its sheet.


class _RuleContext(NamedTuple):
    """What the rules inside a pair of braces, or in a file, have in common."""

    base: str | None = None  # The address of their sheet.
    selectors: list[CssSelector] | None = None
    layer: tuple[int, ...] = ()
    applies: bool | None = True
    depth: int = 0

    def where(self, condition: bool | None) -> _RuleContext:
        return self._replace(applies=both(self.applies, condition))


def sheet_elements(tree: HtmlTree) -> list[HtmlElement]:
    """The `style` and `link` elements that a browser takes style sheets from."""
    return [
        one
        for one in tree.root.iter("style", "link")
        if (one.text if one.tag == "style" else _links_sheet(one))
        and one.get("type", "").partition(";")[0].strip().lower() in ("", "text/css")
        and not has_ancestor(one, SHADOW_ROOT)
        # A link inside `noscript` is kept, because it mostly repeats what a script would load.
        and not (one.tag == "style" and has_ancestor(one, "noscript"))
    ]


def _links_sheet(link: HtmlElement) -> bool:
    kinds = link.get("rel", "").lower().split()
    if "preload" in kinds and link.get("as") == "style":
        return bool(link.get("onload"))  # That handler turns it into a style sheet.
    return "stylesheet" in kinds and "alternate" not in kinds and link.get("disabled") is None


class StyleSheets:
    def __init__(self, elements: list[HtmlElement], files: SavedFiles, index: SelectorIndex) -> None:
        self._files, self._index, self._loaded = files, index, 0
        self._layers: dict[tuple[tuple[int, ...], str], int] = {}
        self.missing: list[str] = []  # The addresses of the sheets that are not saved with the page.
        self.texts: list[str] = []
        self.registers_variables = False
        self.rules = [rule for element in elements for rule in self._element(element)]

    def _element(self, element: HtmlElement) -> Iterator[StyleRule]:
        # A link with a handler is for print only until it has loaded.
        media = None if element.get("onload") else element.get("media")
        context = _RuleContext(
            applies=media_holds(components(media)) if media not in (None, "", "all", "screen") else True
        )
        if context.applies is False:
            return iter(())
        if element.tag == "style":
            return self._sheet(element.text or "", context)
        return self._file(element.get("href", "").strip(), context)

    def _file(self, address: str, context: _RuleContext) -> Iterator[StyleRule]:
        self._loaded += 1
        within_limits = self._loaded <= _MOST_FILES and context.depth < _DEEPEST
        if within_limits and (part := self._files.find(address, context.base)):
            yield from self._sheet(decode_part(part).text, context._replace(base=part.address, depth=context.depth + 1))
        elif not known_producers.FONT_SERVICE.search(address):
            self.missing.append(address)

    def _sheet(self, text: str, context: _RuleContext) -> Iterator[StyleRule]:
        import tinycss2

        self.texts.append(text)
        nodes = tinycss2.parse_stylesheet(tokenise(pruned(text, self._index.names)), skip_whitespace=True)
        return self._rules(nodes, context)

    def _rules(self, nodes: list[Node], context: _RuleContext) -> Iterator[StyleRule]:
        for kind, group in itertools.groupby(nodes, lambda node: node.type):
            if kind == "declaration" and context.selectors:
                ordinary, important = written_declarations(group)
                if ordinary or important:
                    layer = (*context.layer, math.inf)  # A layer's own rules outrank those of the layers in it.
                    yield StyleRule(context.selectors, ordinary, important, layer, bool(context.applies), context.base)
            elif kind == "qualified-rule":
                for node in group:
                    if selectors := parse_selectors(node.prelude, context.selectors or ()):
                        yield from self._block(node, context._replace(selectors=selectors))
            elif kind == "at-rule":
                for node in group:
                    yield from self._at_rule(node, context)

    def _block(self, node: Node, context: _RuleContext) -> Iterator[StyleRule]:
        import tinycss2

        if node.content and context.applies is not False and context.depth < _DEEPEST:
            nodes = tinycss2.parse_blocks_contents(node.content, skip_comments=True, skip_whitespace=True)
            yield from self._rules(nodes, context._replace(depth=context.depth + 1))

    def _at_rule(self, node: Node, context: _RuleContext) -> Iterator[StyleRule]:
        name = node.lower_at_keyword
        if is_too_deep(node.prelude):
            return
        if name in ("media", "supports"):
            if node.content:
                yield from self._block(
                    node, context.where((media_holds if name == "media" else is_supported)(node.prelude))
                )
        elif name in _UNCERTAIN_GROUPS:
            yield from self._block(node, context.where(None))
        elif name == "layer":
            layers = [self._in_layer(one.strip(), context) for one in text_of(node.prelude).split(",")]
            yield from self._block(node, layers[0])
        elif name == "import" and (prelude := significant(node.prelude)):
            yield from self._import(prelude, context)
        elif name == "property":
            self.registers_variables = True

    def _in_layer(self, name: str, context: _RuleContext) -> _RuleContext:
        """Layers rank in the order in which they are first named. One without a name is always new."""
        layer = context.layer
        for part in name.split("."):
            layer += (self._layers.setdefault((layer, part or f" {len(self._layers)}"), len(self._layers)),)
        return context._replace(layer=layer)

    def _import(self, prelude: list[Node], context: _RuleContext) -> Iterator[StyleRule]:
        target, *conditions = prelude
        if function_name(target) == "url" and target.arguments:
            target = (significant(target.arguments) or [target])[0]
        media = []
        for token in conditions:
            if "layer" in (keyword(token), function_name(token)):
                context = self._in_layer(text_of(token.arguments) if function_name(token) else "", context)
            elif function_name(token) == "supports":
                context = context.where(is_supported(components(f"({text_of(token.arguments)})")))
            else:
                media.append(token)
        context = context.where(media_holds(media))
        if target.type in ("url", "string") and context.applies is not False:
            yield from self._file(target.value, context)
