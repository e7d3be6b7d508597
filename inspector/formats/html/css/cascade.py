"""The cascade: which declarations win on each element, with their variables replaced."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.css.defaults import TAGS_WITH_DEFAULTS, attribute_colour, default_style
from inspector.formats.html.css.flat_pictures import with_flat_pictures
from inspector.formats.html.css.properties import (
    Declarations,
    Written,
    longhands,
    with_variables,
    without_resets,
    written_declarations,
)
from inspector.formats.html.css.selectors import SelectorIndex
from inspector.formats.html.css.sheets import StyleRule, StyleSheets, sheet_elements
from inspector.formats.html.css.syntax import UNKNOWN, components, tokenise
from inspector.formats.html.known_producers import STYLE_SCRIPT, is_bar_by_class
from inspector.formats.html.saved_files import SavedFiles
from inspector.formats.html.tree import HtmlTree

_NO_STYLE: Declarations = {}
_OF_FIRST_LINE = "color", "background", "font"  # What a first line can change about being readable.
_LONGEST_VALUE = 5000  # In characters. Variables that repeat each other grow exponentially.
_LONGEST_CHAIN = 12  # Variables that refer to each other more deeply are not followed.
_DEFAULTS, _SHEET, _INLINE, _IMPORTANT_SHEET, _IMPORTANT_INLINE, _FIRST_LINE = range(6)
# In a rule that may not apply, these values are ignored. Made unknown, they would undo another rule that surely hides.
_HIDING = {("display", "none"), ("visibility", "hidden")}


class _Rank(NamedTuple):
    origin: int
    layer: tuple[float, ...] = ()
    specificity: tuple[int, int, int] = (0, 0, 0)
    order: int = 0


class _DeclarationBlock:
    """The declarations of one rule that have the same importance."""

    def __init__(self, written: tuple[Written, ...], rank: _Rank) -> None:
        self.rank = rank
        self.variables = {name: value for name, value in written if name.startswith("--")}
        self.properties = [(name, value) for name, value in written if name not in self.variables]
        self.uses_variables = any("var(" in value.lower() for _, value in self.properties)


_BLACK_ON_BLACK = _DeclarationBlock((("color", "black"), ("background-color", "black")), _Rank(_SHEET))


class Cascade:
    """The declarations that reach each element, without inheritance. Equal styles are mostly one object."""

    def __init__(self, tree: HtmlTree, files: SavedFiles) -> None:
        self._tree, self.files = tree, files
        self._blocks: dict[str | None, dict[HtmlElement, list[_DeclarationBlock]]] = {
            pseudo_element: defaultdict(list) for pseudo_element in (None, "before", "after")
        }
        self._styles: dict[HtmlElement, Declarations] = {}
        self._merged: dict[tuple[object, ...], Declarations] = {}
        self._variables: dict[tuple[HtmlElement, str], str | None] = {}
        self._own_variables: dict[HtmlElement, dict[str, str]] = {}
        self._inline_with_pictures = functools.cache(functools.partial(_parse_inline, files=files))
        self._chain = 0
        self.missing_sheets: list[str] = []
        self.sheet_texts: list[str] = []
        self.fading_in: set[str] = set()  # The classes in rules that set `opacity: 1`, which a script may add.
        self.with_pseudo_elements: set[HtmlElement] = set()
        self._variables_elsewhere = tree.scripted
        if elements := sheet_elements(tree):
            index = SelectorIndex(tree)
            sheets = StyleSheets(elements, files, index)
            self.missing_sheets, self.sheet_texts = sheets.missing, sheets.texts
            self._variables_elsewhere |= sheets.registers_variables or bool(sheets.missing)
            for order, rule in enumerate(sheets.rules):
                self._apply(rule, order, index)
        self.missing_sheets += filter(STYLE_SCRIPT.search, (one.get("src", "") for one in tree.root.iter("script")))
        link = next((body.get("link") for body in tree.root.iterchildren("body")), None)
        self._link_colour = UNKNOWN if self.missing_sheets else attribute_colour(link) if link else "linktext"

    def _apply(self, rule: StyleRule, order: int, index: SelectorIndex) -> None:
        for selector in rule.selectors:
            # The first line may be all of the text or a part, and its style outranks the element's own.
            if first_line := selector.pseudo_element == "first-line":
                selector = selector._replace(pseudo_element=None, understood=False)
            if selector.pseudo_element not in self._blocks:
                continue
            match = index.match(selector.text)
            if ("opacity", "1") in rule.ordinary + rule.important and ":hover" not in selector.text:
                self.fading_in.update(() if selector.pseudo_element else match.subject_classes)
            if not match.elements:
                continue
            if selector.pseudo_element:
                self.with_pseudo_elements.update(match.elements)
            for written, origin in (rule.ordinary, _SHEET), (rule.important, _IMPORTANT_SHEET):
                if first_line:
                    written = tuple((name, value) for name, value in written if name.startswith(_OF_FIRST_LINE))
                if not (rule.certain and selector.understood and match.exact):
                    written = tuple((name, UNKNOWN) for name, value in written if (name, value) not in _HIDING)
                if written := with_flat_pictures(written, self.files, rule.base):
                    layer = rule.layer if origin == _SHEET else tuple(-place for place in rule.layer)
                    block = _DeclarationBlock(
                        written, _Rank(_FIRST_LINE if first_line else origin, layer, match.specificity, order)
                    )
                    for element in match.elements:
                        self._blocks[selector.pseudo_element][element].append(block)

    def of(self, element: HtmlElement) -> Declarations:
        if (style := self._styles.get(element)) is None:
            blocks = self._own_blocks(element)
            style = self._styles[element] = self._resolve(blocks, element) if blocks else _NO_STYLE
        return style

    def pseudo_elements(self, element: HtmlElement) -> Iterator[Declarations]:
        """The styles of the boxes that `::before` and `::after` add to the element."""
        for name in "before", "after":
            style = self._resolve(self._blocks[name].get(element, []), element)
            if style and style.get("content") not in ("none", "normal") and style.get("display") != "none":
                yield style

    def _own_blocks(self, element: HtmlElement) -> list[_DeclarationBlock]:
        blocks = self._blocks[None].get(element, [])
        if element.tag in TAGS_WITH_DEFAULTS and (
            own := default_style(element, self._link_colour, self._tree.quirks, self.files)
        ):
            blocks = [_default_block(own), *blocks]
        if self.missing_sheets and is_bar_by_class(element.get("class", "")):
            blocks = [_BLACK_ON_BLACK, *blocks]
        if inline := element.get("style"):
            blocks = [*blocks, *(self._inline_with_pictures(inline) if "url(" in inline else _inline_blocks(inline))]
        return blocks

    def _resolve(self, blocks: list[_DeclarationBlock], element: HtmlElement) -> Declarations:
        if (style := self._merged.get(key := tuple(blocks))) is not None:
            return style
        blocks = sorted(blocks, key=lambda block: block.rank)
        found: dict[str, str] = {}
        variables = _winning_variables(blocks)
        defaults: Declarations = _NO_STYLE
        for block in blocks:
            if block.rank.origin == _DEFAULTS:
                found = dict(defaults := dict(block.properties))
                continue
            for name, value in block.properties:
                if block.uses_variables and "var(" in value.lower():
                    found |= self._with_variables(name, value, element, variables)
                else:
                    found |= longhands(name, value, self._tree.quirks)
        style = without_resets(found, defaults)
        if any(block.uses_variables for block in blocks):
            return self._merged.setdefault(tuple(style.items()), style)
        return self._merged.setdefault(key, style)

    def _with_variables(self, name: str, value: str, element: HtmlElement, own: dict[str, str]) -> Declarations:
        replaced = with_variables(components(value), lambda variable: self._declared(variable, element, own, element))
        return (replaced and longhands(name, replaced)) or longhands(name, "unset")

    def _declared(
        self, name: str, element: HtmlElement, own: dict[str, str], inherited_from: HtmlElement | None
    ) -> str | None:
        """A variable's value: from the element's own variables, or else from another element."""
        value = own.get(name, "inherit")
        if value in ("inherit", "unset"):
            if inherited_from is None:
                return UNKNOWN if self._variables_elsewhere else None
            return self._variable(name, inherited_from)
        if "var(" not in value.lower():
            return None if value == "initial" else value
        if self._chain >= _LONGEST_CHAIN:
            return UNKNOWN
        self._chain += 1
        replaced = with_variables(components(value), lambda other: self._variable(other, element))
        self._chain -= 1
        return UNKNOWN if replaced and len(replaced) > _LONGEST_VALUE else replaced

    def _variable(self, name: str, element: HtmlElement) -> str | None:
        passed = []
        owner: HtmlElement | None = element
        value: str | None = UNKNOWN if self._variables_elsewhere else None
        while owner is not None:
            if (owner, name) in self._variables:
                value = self._variables[owner, name]
                break
            passed.append(owner)
            if owner not in self._own_variables:
                self._own_variables[owner] = _winning_variables(self._own_blocks(owner))
            if name in self._own_variables[owner]:
                self._variables[owner, name] = None  # A variable that refers to itself is not defined.
                value = self._declared(name, owner, self._own_variables[owner], owner.getparent())
                break
            owner = owner.getparent()
        for one in passed:
            self._variables[one, name] = value
        return value


def _winning_variables(blocks: list[_DeclarationBlock]) -> dict[str, str]:
    declaring = sorted((block for block in blocks if block.variables), key=lambda block: block.rank)
    return {name: value for block in declaring for name, value in block.variables.items()}


@functools.lru_cache(maxsize=256)
def _default_block(written: tuple[Written, ...]) -> _DeclarationBlock:
    return _DeclarationBlock(written, _Rank(_DEFAULTS))


@functools.lru_cache(maxsize=4096)
def _inline_blocks(text: str) -> list[_DeclarationBlock]:
    return _parse_inline(text, None)


def _parse_inline(text: str, files: SavedFiles | None) -> list[_DeclarationBlock]:
    import tinycss2

    nodes = tinycss2.parse_blocks_contents(tokenise(text), skip_whitespace=True)
    ordinary, important = written_declarations(node for node in nodes if node.type == "declaration")
    if files:
        ordinary, important = with_flat_pictures(ordinary, files), with_flat_pictures(important, files)
    ranked = (ordinary, _INLINE), (important, _IMPORTANT_INLINE)
    return [_DeclarationBlock(written, _Rank(origin)) for written, origin in ranked if written]
