"""The elements that a style sheet shows on demand: under the pointer, on a phone, or once a script adds a class."""

from __future__ import annotations

import functools
import re
from collections.abc import Container, Iterable

from lxml.html import HtmlElement

from inspector.formats.html.css.conditions import PHONE, media_holds
from inspector.formats.html.css.pruning import innermost_rules
from inspector.formats.html.css.selectors import SelectorIndex
from inspector.formats.html.css.syntax import components
from inspector.formats.html.tree import HtmlTree

_STATE = re.compile(r"(?<![\\(]):(?:hover|focus(?:-within|-visible)?|checked|target)(?![\w-])", re.IGNORECASE)
_PSEUDO_ELEMENT = re.compile(r"::|:before|:after", re.IGNORECASE)
_SHOWS = re.compile(
    r"(?<![\w-])(?:display\s*+:\s*+(?!none)|visibility\s*+:\s*+visible|opacity\s*+:\s*+(?:1|0?\.[5-9]))", re.IGNORECASE
)
_HIDES = re.compile(r"(?<![\w-])display\s*+:\s*+none", re.IGNORECASE)
_CLASS = re.compile(r"(?<![\\(])\.[\w-]++(?!\\)")
_NAMED_SUBJECT = re.compile(r"[.#][\w-]++\Z")
_HIDES_INLINE = re.compile("display|visibility|opacity", re.IGNORECASE)


def shown_on_demand(tree: HtmlTree, sheets: Iterable[str], has_scripts: bool) -> set[HtmlElement]:
    """The cascade knows only the page as it opens on a desktop, so this reads the sheets again."""
    index, shown = SelectorIndex(tree), set[HtmlElement]()
    for sheet in sheets:
        for around, prelude, body in innermost_rules(sheet):
            shows = bool(_SHOWS.search(body))
            if (shows or _HIDES.search(body)) and _holds_on_phone_and_desktop(around) == (shows, not shows):
                selectors = [one.strip() for one in prelude.split(",") if _NAMED_SUBJECT.search(one.strip())]
            elif shows:
                selectors = [_without_trigger(one.strip(), index.names, has_scripts) for one in prelude.split(",")]
            else:
                continue
            for match in map(index.match, filter(None, selectors)):
                shown.update(match.elements if match.exact else ())
    # What an element's own attributes hide, a rule was not written to show.
    return {one for one in shown if one.get("hidden") is None and not _HIDES_INLINE.search(one.get("style", ""))}


@functools.lru_cache(maxsize=256)
def _holds_on_phone_and_desktop(prelude: str) -> tuple[bool | None, bool | None]:
    if not prelude.lower().startswith("@media"):
        return True, True
    query = components(prelude[len("@media") :])
    return media_holds(query, PHONE), media_holds(query)


def _without_trigger(selector: str, names: Container[str], has_scripts: bool) -> str:
    """The selector without its state, or without the one class that the page lacks. Empty if it has no such trigger."""
    if _PSEUDO_ELEMENT.search(selector):
        return ""
    if _STATE.search(selector):
        return _STATE.sub("", selector).strip()
    absent = [name for name in _CLASS.finditer(selector) if name[0].lower() not in names]
    if len(absent) != 1 or not has_scripts:
        return ""
    # Without a name of its own, the subject of `.other p` would be every paragraph.
    rest = selector[: absent[0].start()] + selector[absent[0].end() :]
    return rest.strip() if _NAMED_SUBJECT.search(rest) else ""
