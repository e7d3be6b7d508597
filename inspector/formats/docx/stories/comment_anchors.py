"""The words that a comment is about: those between its range's start and end (ECMA-376 part 1, 17.13.4.3)."""

from __future__ import annotations

from inspector.formats.ooxml.markup import Element, W

_START, _END, _TEXT = W + "commentRangeStart", W + "commentRangeEnd", W + "t"


def commented_texts(body: Element, comments: Element) -> dict[Element, str | None]:
    """Each `w:t` of the body that a comment's range holds, with the author of the innermost such comment."""
    ended = {end.get(W + "id") for end in body.iter(_END)}
    authors = {one.get(W + "id"): one.get(W + "author") or None for one in comments.iterchildren(W + "comment")}
    found: dict[Element, str | None] = {}
    open_ranges: dict[str | None, str | None] = {}
    for element in body.iter(_START, _END, _TEXT) if ended else ():
        if element.tag == _TEXT:
            if open_ranges:
                found[element] = next(reversed(open_ranges.values()))
        elif element.tag == _END:
            ended.discard(key := element.get(W + "id"))
            open_ranges.pop(key, None)
        elif (key := element.get(W + "id")) in ended and key in authors:
            open_ranges[key] = authors[key]
    return found
