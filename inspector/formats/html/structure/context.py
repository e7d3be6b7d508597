"""What an element passes on to its children during the walk."""

from __future__ import annotations

from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.elements import HEADINGS, integer_attribute
from inspector.formats.html.known_producers import is_code_listing
from inspector.formats.html.structure.lists import ListCounter
from inspector.formats.html.style.computed_style import ComputedStyle
from inspector.formats.html.style.display import CAPTION_TAGS, CODE_TAGS, LIST_TAGS
from inspector.model import BlockKind, Run

_KINDS = dict.fromkeys(HEADINGS, BlockKind.HEADING)
_KINDS |= dict.fromkeys(CODE_TAGS, BlockKind.CODE) | dict.fromkeys(CAPTION_TAGS, BlockKind.CAPTION)
_ARIA_HEADING_LEVEL = 2  # ARIA's default for `role="heading"`.


class WalkContext(NamedTuple):
    """What an element's children inherit."""

    computed: ComputedStyle
    template: Run  # A run without text, from which the runs in the element are made.
    block_element: HtmlElement  # The nearest block element.
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int | None = None
    counter: ListCounter | None = None
    flat: bool = False  # In a heading, a cell or code, where block elements only break lines.
    verbatim: bool = False


def with_block_kind(context: WalkContext, element: HtmlElement, style: Declarations) -> WalkContext:
    """The context inside a block element, which may be a heading, code, a caption or a list."""
    tag = str(element.tag)
    kind = BlockKind.CODE if is_code_listing(element) else _KINDS.get(tag)
    if kind is BlockKind.HEADING or element.get("role") == "heading":
        level = integer_attribute(element, "aria-level", int(tag[1]) if tag in HEADINGS else _ARIA_HEADING_LEVEL)
        context = context._replace(kind=BlockKind.HEADING, level=min(max(level, 1), len(HEADINGS)), flat=True)
    elif kind:
        code = kind is BlockKind.CODE
        context = context._replace(kind=kind, flat=code, verbatim=code or context.verbatim)
    elif tag in LIST_TAGS:
        depth = context.counter.depth + 1 if context.counter else 1
        context = context._replace(counter=ListCounter(element, style, depth))
    return context
