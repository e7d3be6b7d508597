"""Tells the bold items of a numbered list from numbered headings."""

from __future__ import annotations

from collections.abc import Iterable, Set

from inspector.model import Block, BlockKind
from inspector.model.joining import block_text
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.document.numbering import NumberForm, SectionNumber, section_number
from inspector.page.layout.patterns import MARKER


def mark_numbered_items(pages: Iterable[list[Block]], body_sized: Set[str]) -> None:
    """Make list items of headings that count from 1 within a section such as 2.3, or carry on a plain list's count.

    Only the headings in `body_sized` are in doubt. Blocks are changed in place.
    """
    section: SectionNumber | None = None  # Of the last numbered heading.
    item: SectionNumber | None = None  # Of the last numbered item since then.
    for blocks in pages:
        for at, block in enumerate(blocks):
            if block.kind not in (BlockKind.HEADING, BlockKind.LIST_ITEM):
                continue
            if not (number := section_number(text := block_text(block))):
                continue
            is_figure = number.rank == (NumberForm.DECIMAL, 1)
            if block.kind is BlockKind.LIST_ITEM:
                item = number if is_figure else item
                continue
            goes_on = item and number.follows(item) and not (section and number.follows(section))
            starts = section and section.is_subsection and number.parts == ("1",)
            if is_figure and block.id in body_sized and (goes_on or starts) and (marker := MARKER.match(text)):
                reason = LayoutReason.LIST_MARKER
                blocks[at] = block._replace(
                    kind=BlockKind.LIST_ITEM, level=1, marker=marker[0], inferred=False, reason=reason
                )
                item = number
            else:
                section, item = number, None
