"""The markup of each block, for people who debug an extraction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from lxml.html import HtmlElement, defs

from inspector.formats.html.structure.blocks import HtmlBlock
from inspector.model import Layer

_LONGEST = 1500  # Characters: a screenful.


def _markup(element: HtmlElement, redacted: set[HtmlElement]) -> Iterator[str]:
    """Piece by piece, so that the start of a huge element costs no more than a small one."""
    attributes = "".join(f' {name}="{escape(value[:_LONGEST])}"' for name, value in element.items())
    yield f"<{element.tag!s}{attributes}>"
    if element in redacted:
        yield "…"
    else:
        yield escape((element.text or "")[:_LONGEST], quote=False)
        for child in element:
            yield from _markup(child, redacted)
            yield escape((child.tail or "")[:_LONGEST], quote=False)
    if element.tag not in defs.empty_tags:
        yield f"</{element.tag!s}>"


def _fragment(element: HtmlElement, redacted: set[HtmlElement]) -> str:
    fragment = ""
    for piece in _markup(element, redacted):
        fragment += piece
        if len(fragment) > _LONGEST:
            return fragment[:_LONGEST] + "…"
    return fragment


def with_fragments(blocks: Sequence[HtmlBlock]) -> list[HtmlBlock]:
    """The blocks, each with the start of its markup. The content of redacted elements is left out."""
    bars = {one.element for block in blocks for one, _ in block.concealed if one.layer is Layer.REDACTED}
    redacted = {element for bar in bars for element in bar.iter()}
    fragments = {element: _fragment(element, redacted) for element in {block.element for block in blocks}}
    return [one._replace(block=one.block._replace(fragment=fragments[one.element])) for one in blocks]
