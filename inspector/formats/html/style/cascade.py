"""The cascade of a page's own style sheets and inline styles, as on a desktop screen."""

from __future__ import annotations

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lxml.html import HtmlElement
from selectolax.lexbor import SelectolaxError

from inspector.formats.html.style.values import SCREEN_WIDTH, Declarations, pixels
from inspector.formats.html.tree import SHADOW_ROOT, HtmlTree

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_PIECE = re.compile(r"""((?:[^{}"']++|"[^"\n]*+"|'[^'\n]*+'|["'])*+)([{}]|\Z)""")
# Only what bears on whether text is seen, and on where its lines break.
_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility|opacity|color|background(?:-color|-image|-clip)?|font(?:-size)?|position|left|top"
    r"|right|margin(?:-left|-right)?|text-indent|text-shadow|clip(?:-path)?|(?:max-)?(?:height|width)"
    r"|overflow|transform|transition(?:-property)?|animation(?:-name)?|padding(?:-top|-bottom)?|white-space"
    r"|list-style(?:-type)?)\s*:\s*([^;!]*)(!\s*important)?"
)
_SHORTHANDS = {"background-color": "background", "list-style-type": "list-style", "animation-name": "animation"}
_SHORTHANDS |= {"transition-property": "transition"}
_SELECTOR = re.compile(r"(?:[^,(\[]++|\([^)]*+\)|\[[^\]]*+\])++")
_ARGUMENTS = re.compile(r"\([^)]*+\)|\[[^\]]*+\]|\\.")
_NAMED = re.compile(r"[.#][\w-]+")
_DARK_SCHEME = re.compile(r"(?:^|(?<!prefers-)color-scheme\s*:)\s*(?:only )?dark\b")
_DESKTOP = re.compile(r"\(.*:\s*(?:landscape|light|hover|fine|no-preference)\s*\)")
_MOST_NESTING_COST = 10_000  # Nested selector lists multiply, so a rule whose two lengths multiply to more is skipped.
_MEDIA = "img", "video", "canvas"
_DRAWN_BOX = re.compile(r"::?(?:before|after)\s*$")
_STATE_OR_PSEUDO_ELEMENT = re.compile(r"::|(?<!\():(?:hover|focus|active|visited|target|before|after|first-l)")


def _condition_holds(condition: str) -> bool:
    if width := re.fullmatch(r"\(\s*(?:(min|max)-width\s*:|width\s*([<>])=?)\s*(\S+?)\s*\)", condition):
        return ((pixels(width[3]) or 0) <= SCREEN_WIDTH) == (width[1] == "min" or width[2] == ">")
    return condition.removeprefix("only ") in ("", "all", "screen") or bool(_DESKTOP.fullmatch(condition))


def on_screen(media: str) -> bool:
    """Whether a media query holds on an ordinary desktop. One that is not understood does not."""
    queries = (re.split(r"\band\b", query) for query in media.lower().split(","))
    return any(all(_condition_holds(condition.strip()) for condition in query) for query in queries)


@functools.lru_cache(maxsize=4096)
def _declarations(text: str) -> tuple[Declarations, Declarations]:
    """The ordinary and the important declarations."""
    found: tuple[dict[str, str], dict[str, str]] = {}, {}
    for name, value, important in _DECLARATION.findall(text.lower()):
        if name == "font":
            size = re.search(r"(?<![\w.])(?:[\d.]+(?:px|pt|r?em|%)|0(?=/))", value)
            name, value = "font-size", size[0] if size else "medium"
        found[bool(important)][_SHORTHANDS.get(name, name)] = value.strip()
    return found


class _Scope(NamedTuple):
    """The inside of a pair of braces."""

    selectors: str  # Those that its declarations apply to. Empty outside any style rule.
    applies: bool


def _scope(prelude: str, outer: _Scope) -> _Scope:
    if prelude.startswith("@"):
        group = prelude.startswith(("@layer", "@supports")) and " not" not in prelude
        holds = group or (prelude.startswith("@media") and on_screen(prelude.removeprefix("@media")))
        return _Scope(outer.selectors, outer.applies and holds)
    if not outer.selectors:
        return _Scope(prelude, outer.applies)
    if len(prelude) * len(outer.selectors) > _MOST_NESTING_COST:
        return outer._replace(applies=False)
    pairs = itertools.product(_SELECTOR.findall(outer.selectors), _SELECTOR.findall(prelude))
    nested = (own.replace("&", parent.strip()) if "&" in own else f"{parent} {own}" for parent, own in pairs)
    return _Scope(",".join(nested), outer.applies)


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """The selectors and the declarations of each rule that applies."""
    scopes = [_Scope("", True)]
    for text, brace in _PIECE.findall(_COMMENT.sub("", sheet)):
        scope = scopes[-1]
        if brace == "{":
            text, _, prelude = text.rpartition(";")
            scopes.append(_scope(prelude.strip(), scope))
        elif len(scopes) > 1:
            scopes.pop()
        if text and scope.selectors and scope.applies:
            yield scope.selectors, text


def _specificity(selector: str) -> tuple[int, int, int]:
    bare = _ARGUMENTS.sub("", selector)
    classes = bare.count(".") + bare.count(":") + selector.count("[")
    return bare.count("#"), classes, len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", bare))


def _subject_names(selector: str) -> list[str]:
    """The classes and ids that the matched element itself must have."""
    return [] if "\\" in selector else _NAMED.findall(re.split(r"[\s>+~]", _ARGUMENTS.sub("", selector))[-1])


class Cascade:
    """The declarations that reach each element, without inheritance."""

    def __init__(self, tree: HtmlTree) -> None:
        self._tree = tree
        own = [
            sheet.text
            for sheet in tree.root.iter("style")
            if sheet.text
            and on_screen(sheet.get("media", ""))
            and next(sheet.iterancestors("noscript", SHADOW_ROOT), None) is None
        ]
        linked = any("stylesheet" in link.get("rel", "").lower() for link in tree.root.iter("link"))
        self.incomplete = linked or any("@import" in sheet for sheet in own)  # Other sheets are never fetched.
        schemes = [*own, *tree.root.xpath("//meta[@name='color-scheme']/@content|/html/@style")]
        self.dark = any(map(_DARK_SCHEME.search, schemes))  # Text is then light on dark by default.
        self._matched: dict[HtmlElement, list[tuple[Declarations, Declarations]]] = defaultdict(list)
        self._rules = [
            (selector.strip(), declarations)
            for sheet in own
            for selectors, body in _rules(sheet)
            if any(declarations := _declarations(body))
            for selector in _SELECTOR.findall(selectors)
        ]
        possible = (rule for rule in self._rules if self._may_match(rule[0]))
        for selector, declarations in sorted(possible, key=lambda rule: _specificity(rule[0])):
            for element in self._matches(selector):
                self._matched[element].append(declarations)

    def of(self, element: HtmlElement) -> Declarations:
        matched = self._matched.get(element, [])
        if inline := element.get("style"):
            matched = [*matched, _declarations(_COMMENT.sub("", inline))]
        if not matched:
            return {}
        return {name: value for rank in (0, 1) for rule in matched for name, value in rule[rank].items()}

    @functools.cached_property
    def fading_in(self) -> set[str]:
        """The classes in rules that set `opacity: 1`. A script may add one of them to show an element."""
        opaque = (selector for selector, (own, important) in self._rules if {**own, **important}.get("opacity") == "1")
        subjects = (_subject_names(selector) for selector in opaque if not _STATE_OR_PSEUDO_ELEMENT.search(selector))
        return {name[1:] for names in subjects for name in names}

    @functools.cached_property
    def backdrops(self) -> set[HtmlElement | None]:
        """The elements that hold an absolutely positioned picture or colour, on which their text may lie."""
        found: set[HtmlElement | None] = set()
        for selector, (own, _) in self._rules:
            drawn = own.get("position") == "absolute" and any(name.startswith("background") for name in own)
            if drawn and (owner := _DRAWN_BOX.sub("", selector)) != selector and self._may_match(owner):
                found.update(self._matches(owner))
        for element in {*self._matched, *self._tree.root.xpath("//*[@style]")}:
            style = self.of(element)
            if style.get("position") in ("absolute", "fixed") and (
                style.keys() & {"background", "background-image"} or next(element.iter(*_MEDIA), None) is not None
            ):
                found.add(element.getparent())
        return found - {self._tree.root.find("body")}

    @functools.cached_property
    def _named(self) -> dict[str, list[HtmlElement]]:
        """The elements of each `.class` and `#id`."""
        named = defaultdict(list)
        for element in self._tree.root.iter():
            for name in element.get("class", "").split():
                named[f".{name}"].append(element)
            if identifier := element.get("id"):
                named[f"#{identifier}"].append(element)
        return dict(named)

    def _may_match(self, selector: str) -> bool:
        """Most of a site's rules name classes that a page lacks, and each search costs a pass over the page."""
        names = () if "\\" in selector else _NAMED.findall(_ARGUMENTS.sub("", selector))
        return all(name in self._named for name in names) and not _STATE_OR_PSEUDO_ELEMENT.search(selector)

    def _matches(self, selector: str) -> list[HtmlElement]:
        if _NAMED.fullmatch(selector):
            return self._named[selector]
        among = min((self._named[name] for name in _subject_names(selector)), key=len, default=None)
        try:
            return self._tree.css(selector, among)
        except SelectolaxError:
            return []  # A browser drops such a rule too.
