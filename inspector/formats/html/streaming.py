"""Pages that a server streams: slow parts come last, hidden, and a script in the page moves each to its place."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from inspector.formats.html.known_producers import (
    BOUNDARY_COMMENTS,
    STREAMED_BOUNDARY,
    STREAMED_PART,
    STREAMED_PLACEHOLDER,
    STREAMING_CALL,
    STREAMING_FUNCTION,
)

_RUNS_INLINE = 'script:not([src], [nomodule], noscript *):is(:not([type]), [type=""], [type$="/javascript" i])'
_FALLBACK_WRAPPER = '<div role="status" style="display: none !important">'  # The role marks it as interface text.
_COMMENT = re.compile(r"//|/\*")


def place_streamed_parts(page: LexborHTMLParser) -> bool:
    """Move the parts that the page's scripts would move. The others stay hidden, as they do in a browser.

    If those others are the page's content, it was saved without its scripts. They are then moved too, and the result
    is True, because it is not known whether a reader ever saw them.
    """
    if not (parts := page.css(STREAMED_PART)):
        return False
    moved = _moved_by_scripts(page)
    placed = _place(page, [part for part in parts if part.id in moved])
    for placeholder in reversed(page.css(STREAMED_BOUNDARY)):
        if _number(placeholder.id) in placed:
            _hide_fallback(placeholder)
    others = page.css(STREAMED_PART)
    return bool(others) and _are_content(page, others) and bool(_place(page, others))


def _moved_by_scripts(page: LexborHTMLParser) -> set[str]:
    """The ids of the parts that a script moves to their own placeholders. It is not enough that one names them."""
    moved, is_defined = set(), False
    for script in page.css(_RUNS_INLINE):
        code = script.text()
        is_defined = is_defined or bool("insertBefore" in code and STREAMING_FUNCTION.search(code))
        if is_defined and (call := STREAMING_CALL.search(code)):
            first, second = call.groups()
            if _number(first) == _number(second) and not _COMMENT.search(code, 0, call.start()):
                moved |= {first, second}
    return moved


def _are_content(page: LexborHTMLParser, parts: list[LexborNode]) -> bool:
    """Whether the parts hold most of the page's text, or the only heading or main element that it has."""
    assert page.body
    if 2 * sum(map(_text_length, parts)) > _text_length(page.body):
        return True
    return any(0 < sum(len(part.css(tag)) for part in parts) == len(page.css(tag)) for tag in ("h1", "main"))


def _text_length(node: LexborNode) -> int:
    return len(node.text(strip=True)) - sum(len(code.text(strip=True)) for code in node.css("script, style"))


def _place(page: LexborHTMLParser, parts: list[LexborNode]) -> set[str]:
    """Move each part to the placeholder with its number, if it has one. Returns the numbers that had one."""
    waiting = {node.mem_id for part in parts for node in part.css(STREAMED_PLACEHOLDER)}
    placeholders = {_number(node.id): node for node in page.css(STREAMED_PLACEHOLDER) if node.mem_id not in waiting}
    placed = set()
    for part in parts:
        if (placeholder := placeholders.pop(_number(part.id), None)) is not None:
            placed.add(_number(part.id))
            del part.attrs["hidden"]
            placeholder.insert_before(part)  # This makes a copy.
            part.decompose()
            assert placeholder.prev
            placeholders.update({_number(node.id): node for node in placeholder.prev.css(STREAMED_PLACEHOLDER)})
    return placed


def _hide_fallback(placeholder: LexborNode) -> None:
    """The script removes what stood in for the part: all up to the comment that closes the placeholder's boundary."""
    fallback, depth, node = [], 1, placeholder.next
    while node is not None:
        if node.is_comment_node and not (depth := depth + BOUNDARY_COMMENTS.get(node.html or "", 0)):
            break
        fallback.append(node)
        node = node.next
    if node is None:
        return
    placeholder.insert_before(LexborHTMLParser(_FALLBACK_WRAPPER).css("div")[0])
    assert placeholder.prev
    for one in fallback:
        placeholder.prev.insert_child(one)
        one.decompose()


def _number(identifier: str | None) -> str:
    return (identifier or "").partition(":")[2]
