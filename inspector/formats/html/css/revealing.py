"""The elements that a style sheet shows on demand: under the pointer, or when a script adds a class such as `open`."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable

from lxml.html import HtmlElement

from inspector.formats.html.css.pruning import innermost_rules
from inspector.formats.html.css.selectors import SelectorIndex
from inspector.formats.html.tree import HtmlTree

_STATE = re.compile(r"(?<![\\(]):(?:hover|focus(?:-within|-visible)?|checked|target)(?![\w-])", re.IGNORECASE)
_PSEUDO_ELEMENT = re.compile(r"::|:before|:after", re.IGNORECASE)
_SHOWS = re.compile(
    r"(?<![\w-])(?:display\s*+:\s*+(?!none)|visibility\s*+:\s*+visible|opacity\s*+:\s*+(?:1|0?\.[5-9]))", re.IGNORECASE
)
_CLASS = re.compile(r"(?<![\\(])\.[\w-]++(?!\\)")
_NAMED_SUBJECT = re.compile(r"[.#][\w-]++\Z")
_HIDES_INLINE = re.compile("display|visibility|opacity", re.IGNORECASE)


def shown_on_demand(tree: HtmlTree, sheets: Iterable[str], has_scripts: bool) -> set[HtmlElement]:
    """The cascade leaves these rules out, because none applies on the page as it is. Only a script adds a class."""
    index, shown = SelectorIndex(tree), set[HtmlElement]()
    for sheet in sheets:
        for prelude, body in innermost_rules(sheet):
            for selector in prelude.split(",") if _SHOWS.search(body) else ():
                if at_rest := _without_trigger(selector.strip(), index.names, has_scripts):
                    match = index.match(at_rest)
                    shown.update(match.elements if match.exact else ())
    # What an element's own attributes hide, a rule was not written to show.
    return {one for one in shown if one.get("hidden") is None and not _HIDES_INLINE.search(one.get("style", ""))}


def _without_trigger(selector: str, names: Container[str], has_scripts: bool) -> str | None:
    """The selector without its state, or without the one class that the page lacks. None if it has no such trigger."""
    if _PSEUDO_ELEMENT.search(selector):
        return None
    if _STATE.search(selector):
        return _STATE.sub("", selector).strip()
    absent = [name for name in _CLASS.finditer(selector) if name[0].lower() not in names]
    if len(absent) != 1 or not has_scripts:
        return None
    # Without a name of its own, the subject of `.other p` would be every paragraph.
    rest = selector[: absent[0].start()] + selector[absent[0].end() :]
    return rest.strip() if _NAMED_SUBJECT.search(rest) else None
