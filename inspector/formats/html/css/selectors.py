"""The elements that selectors match. cssselect2 parses a selector, and Lexbor matches it."""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lxml.html import HtmlElement
from selectolax.lexbor import SelectolaxError

from inspector.formats.html.css.syntax import function_name, is_too_deep, keyword, significant, split
from inspector.formats.html.tree import HtmlTree

if TYPE_CHECKING:
    from cssselect2.parser import CombinedSelector, CompoundSelector
    from tinycss2.ast import Node

_LONGEST = 5000  # In characters. Nested selector lists multiply, so a longer result is not followed.
# The states that no element is in on a page that has just been opened.
_STATES = {"hover", "focus", "focus-within", "focus-visible", "active", "visited", "target", "popover-open", "modal"}
_STATES |= {"fullscreen", "autofill", "user-invalid", "user-valid", "host"}
_STRUCTURAL = {"root", "empty", "link", "any-link", "checked", "disabled", "enabled", "required", "optional"}
_STRUCTURAL |= {f"{place}-{kind}" for place in ("first", "last", "only") for kind in ("child", "of-type")}
_STRUCTURAL |= {f"{place}-{kind}" for place in ("nth", "nth-last") for kind in ("child", "of-type")}
_LOGICAL = {"is", "where", "not", "has"}
_BOXES = {"before", "after"}
_OTHER_PSEUDO_ELEMENTS = {"first-line", "first-letter", "marker", "selection", "placeholder", "backdrop"}
_EVERY_ELEMENT = "*"
_ONE_NAME = re.compile(r"[.#][a-zA-Z_][\w-]*|[a-z][a-z\d]*")  # Most selectors are no more than this.


class CssSelector(NamedTuple):
    text: str  # Without its pseudo-element, and without what is not understood.
    pseudo_element: str | None
    understood: bool


def parse_selectors(prelude: list[Node], parents: Sequence[CssSelector]) -> list[CssSelector]:
    """A rule's selectors. `parents` are those of the rule that it is nested in, if any."""
    if is_too_deep(prelude):
        return []
    outer = [one.text for one in parents if not one.pseudo_element] if parents else [":root"]
    parent = f":is({','.join(outer)})"
    found = []
    for group in split(prelude):
        writer = _SelectorWriter(parent)
        text = writer.write(group)
        if parents and not writer.nests:
            text = f"{parent} {text}"
        if len(outer) == 1 and text.strip().startswith(parent):
            text = text.replace(parent, outer[0], 1)  # It means the same, and its names can be looked up.
        if outer and len(text) <= _LONGEST:
            found.append(
                CssSelector(text.strip(), writer.pseudo_element, writer.understood and bool(significant(group)))
            )
    # A browser drops the whole rule if it cannot parse one of the selectors.
    understood = all(one.understood for one in (*found, *parents))
    return [one._replace(understood=understood) for one in found]


class _SelectorWriter:
    """Writes a selector in the terms that Lexbor knows."""

    def __init__(self, parent: str) -> None:
        self._parent = parent
        self.pseudo_element: str | None = None
        self.understood, self.nests = True, False

    def write(self, tokens: list[Node]) -> str:
        text, colons = "", 0
        for token in tokens:
            if token == ":":
                colons += 1
                continue
            if colons:
                text += self._pseudo(token, colons, starts=not text or text[-1] in " \t\n>+~,")
            elif token == "&":
                text, self.nests = text + self._parent, True
            else:
                text += token.serialize()
            colons = 0
        return text

    def _pseudo(self, token: Node, colons: int, starts: bool) -> str:
        name, anything = keyword(token) or function_name(token), "*" if starts else ""
        if colons > 1 or name in _BOXES or name in _OTHER_PSEUDO_ELEMENTS:
            self.pseudo_element = name or _EVERY_ELEMENT
            self.understood &= name in _BOXES or name in _OTHER_PSEUDO_ELEMENTS or name.startswith("-webkit-")
            return anything
        if name in _LOGICAL and token.type == "function":
            return f":{name}({self.write(token.arguments)})"
        if name in _STATES:
            return ":hover"  # Lexbor finds no element in this state.
        if name in _STRUCTURAL:
            return f":{token.serialize()}"
        self.understood = False
        return anything


class SelectorMatch(NamedTuple):
    elements: Sequence[HtmlElement]
    specificity: tuple[int, int, int] = (0, 0, 0)
    subject_classes: tuple[str, ...] = ()  # Those that a matching element must have itself.
    exact: bool = True  # Otherwise the elements are all that could match.


class SelectorIndex:
    """Finds matches from the elements that have a selector's rarest name, to save a pass over the page."""

    def __init__(self, tree: HtmlTree) -> None:
        self._tree = tree
        self._matches: dict[str, SelectorMatch] = {}
        self._by_attribute: dict[str, dict[str | None, list[HtmlElement]]] = {}

    @functools.cached_property
    def _named(self) -> dict[str, list[HtmlElement]]:
        """The elements of each tag, `.class` and `#id`."""
        named, by_classes = defaultdict(list), defaultdict(list)
        for element in self._tree.root.iter():
            named[str(element.tag)].append(element)
            if names := element.get("class"):
                by_classes[names].append(element)
            if identifier := element.get("id"):
                named[f"#{identifier}"].append(element)
        for names, elements in by_classes.items():
            for name in names.split():
                named[f".{name}"] += elements
        return dict(named)

    @functools.cached_property
    def names(self) -> set[str]:
        return {name.lower() for name in self._named}

    def match(self, selector: str) -> SelectorMatch:
        if selector not in self._matches:
            self._matches[selector] = self._match(selector)
        return self._matches[selector]

    def _match(self, text: str) -> SelectorMatch:
        if _ONE_NAME.fullmatch(text):
            specificity = int(text[0] == "#"), int(text[0] == "."), int(text[0].isalpha())
            return SelectorMatch(self._named.get(text, ()), specificity, (text[1:],) if text[0] == "." else ())
        from cssselect2 import parser

        try:
            (selector,) = parser.parse(text)
            steps = list(_steps(selector.parsed_tree))
            specificity = selector.specificity
        except (ValueError, RecursionError):
            return SelectorMatch(())  # A browser drops such a rule too.
        subject = steps[-1].compound.simple_selectors
        classes = tuple(one.class_name for one in subject if isinstance(one, parser.ClassSelector))
        candidates = [self._candidates(step.compound) for step in steps]
        if [] in candidates:
            return SelectorMatch((), specificity, classes)
        try:
            return SelectorMatch(self._tree.css(text, _subtrees(steps, candidates)), specificity, classes)
        except SelectolaxError:
            return SelectorMatch(candidates[-1] or (), specificity, classes, exact=False)

    def _candidates(self, compound: CompoundSelector) -> list[HtmlElement] | None:
        """The elements that have the compound's rarest name. None if it names nothing."""
        from cssselect2 import parser

        found = []
        for one in compound.simple_selectors:
            if isinstance(one, parser.ClassSelector):
                found.append(self._named.get(f".{one.class_name}", []))
            elif isinstance(one, parser.IDSelector):
                found.append(self._named.get(f"#{one.ident}", []))
            elif isinstance(one, parser.LocalNameSelector):
                found.append(self._named.get(one.lower_local_name, []))
            elif isinstance(one, parser.AttributeSelector):
                found.append(self._with_attribute(one.lower_name, one.value.lower() if one.operator == "=" else None))
        return min(found, key=len, default=None)

    def _with_attribute(self, name: str, value: str | None) -> list[HtmlElement]:
        """The elements whose attribute has this value in any case, or has any value if that is None."""
        if not self._by_attribute:
            for element in self._tree.root.iter():
                for key, own in element.items():
                    values = self._by_attribute.setdefault(key.lower(), {None: []})
                    values[None].append(element)
                    values.setdefault(own.lower(), []).append(element)
        return self._by_attribute.get(name, {}).get(value, [])


class _Step(NamedTuple):
    combinator: str  # The one before the compound.
    compound: CompoundSelector


def _steps(selector: CombinedSelector | CompoundSelector) -> Iterator[_Step]:
    if hasattr(selector, "combinator"):
        yield from _steps(selector.left)
        yield _Step(selector.combinator, selector.right)
    else:
        yield _Step("", selector)


def _subtrees(steps: list[_Step], candidates: list[list[HtmlElement] | None]) -> list[HtmlElement] | None:
    """Elements that hold all matches, or are matches themselves. None stands for the whole page."""
    named = [(len(found), -index, found) for index, found in enumerate(candidates) if found]
    if not named:
        return None
    _, from_start, roots = min(named)
    for step in steps[1 - from_start :]:
        if step.combinator not in ("+", "~"):
            break
        if step.combinator == "~":
            return list({parent: None for root in roots if (parent := root.getparent()) is not None})
        roots = [following for root in roots if (following := root.getnext()) is not None]
    return roots
