"""Pages that a server streams: slow parts come last, hidden, and a script in the page moves each to its place."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from inspector.formats.html.known_producers import STREAMED_PART, STREAMED_PLACEHOLDER

_QUOTED_ID = re.compile(r'"(\w+:\w+)"')


def place_streamed_parts(page: LexborHTMLParser) -> bool:
    """Move each part to the placeholder with its number. A part without one stays hidden, as it does in a browser.

    Returns whether a part was moved that no script of the page names, as when the scripts were not saved.
    """
    if not (parts := page.css(STREAMED_PART)):
        return False
    named = {name for script in page.css("script") for name in _QUOTED_ID.findall(script.text())}
    guessed = False
    waiting = {node.mem_id for part in parts for node in part.css(STREAMED_PLACEHOLDER)}
    placeholders = {_number(node): node for node in page.css(STREAMED_PLACEHOLDER) if node.mem_id not in waiting}
    for part in parts:
        if (placeholder := placeholders.pop(_number(part), None)) is not None:
            guessed |= part.id not in named
            del part.attrs["hidden"]
            placeholder.insert_after(part)  # This makes a copy.
            part.decompose()
            assert placeholder.next
            placeholders.update({_number(node): node for node in placeholder.next.css(STREAMED_PLACEHOLDER)})
    return guessed


def _number(node: LexborNode) -> str:
    return (node.id or "").partition(":")[2]
