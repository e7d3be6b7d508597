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
_Moves = dict[str | None, str | None]  # From the id of a part to that of its placeholder.


def place_streamed_parts(page: LexborHTMLParser) -> bool:
    """Move the parts that the page's scripts would move. The others stay hidden, as they do in a browser.

    If those others are the page's content, it was saved without its scripts. They are then moved too, and the result
    is True, because it is not known whether a reader ever saw them.
    """
    if not (parts := page.css(STREAMED_PART)):
        return False
    placed = _place(page, parts, _moves_of_scripts(page))
    for placeholder in reversed(page.css(STREAMED_BOUNDARY)):
        if placeholder.id in placed:
            _hide_fallback(placeholder)
    others = page.css(STREAMED_PART)
    if not (others and _are_content(page, others)):
        return False
    by_number = {_number(node.id): node.id for node in page.css(STREAMED_PLACEHOLDER)}
    return bool(_place(page, others, {part.id: by_number.get(_number(part.id)) for part in others}))


def _moves_of_scripts(page: LexborHTMLParser) -> _Moves:
    """The moves that the page's scripts make. It is not enough that one names a part."""
    moves: _Moves = {}
    is_defined = False
    for script in page.css(_RUNS_INLINE):
        code = script.text()
        is_defined = is_defined or bool("insertBefore" in code and STREAMING_FUNCTION.search(code))
        if is_defined and (call := STREAMING_CALL.search(code)) and not _COMMENT.search(code, 0, call.start()):
            placeholder, part = sorted(call.groups())  # `B:` and `P:` sort before `S:`.
            moves.setdefault(part, placeholder)
    return moves


def _are_content(page: LexborHTMLParser, parts: list[LexborNode]) -> bool:
    """Whether the parts hold most of the page's text, or the only heading or main element that it has."""
    assert page.body
    if 2 * sum(map(_text_length, parts)) > _text_length(page.body):
        return True
    return any(0 < sum(len(part.css(tag)) for part in parts) == len(page.css(tag)) for tag in ("h1", "main"))


def _text_length(node: LexborNode) -> int:
    return len(node.text(strip=True)) - sum(len(code.text(strip=True)) for code in node.css("script, style"))


def _place(page: LexborHTMLParser, parts: list[LexborNode], moves: _Moves) -> set[str | None]:
    """Move the content of each part to its placeholder, if the page has that. Returns the ids of those filled."""
    waiting = {node.mem_id for part in parts for node in part.css(STREAMED_PLACEHOLDER)}
    placeholders = {node.id: node for node in page.css(STREAMED_PLACEHOLDER) if node.mem_id not in waiting}
    placed = set()
    for part in parts:
        if (placeholder := placeholders.pop(moves.get(part.id), None)) is not None:
            placed.add(placeholder.id)
            placeholder.insert_before(part)  # This makes a copy.
            part.decompose()
            copy = placeholder.prev
            assert copy
            placeholders.update({node.id: node for node in copy.css(STREAMED_PLACEHOLDER)})
            copy.unwrap(delete_empty=True)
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
