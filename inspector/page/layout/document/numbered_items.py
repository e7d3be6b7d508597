"""Tells the bold items of a numbered list from numbered headings, and lettered items from running text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Set

from inspector.model import Block, BlockKind
from inspector.model.joining import block_text
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.document.numbering import NumberForm, SectionNumber, section_number
from inspector.page.layout.patterns import MARKER

# A letter with a full stop, other than those that start a list.
_LATER_LETTER = re.compile(r"[b-hj-zB-HJ-Z]\.")
_LETTER_LABEL = re.compile(r"([a-z]{1,2})\.", re.IGNORECASE)
_ROMAN_BEFORE = {"v": "iv", "x": "ix", "V": "IV", "X": "IX"}


def unmark_lone_letters(pages: Collection[list[Block]]) -> None:
    """Make a paragraph of an item such as "n." if no block starts with the letter before or after it.

    Such a letter is a variable that ends a sentence, or an initial. Blocks are changed in place.
    """
    doubtful = [
        (blocks, at, block.marker[0])
        for blocks in pages
        for at, block in enumerate(blocks)
        if block.reason is LayoutReason.LIST_MARKER and block.marker and _LATER_LETTER.fullmatch(block.marker)
    ]
    if not doubtful:
        return
    labels = {label[1] for blocks in pages for block in blocks if (label := _LETTER_LABEL.match(block_text(block)))}
    for blocks, at, letter in doubtful:
        if labels.isdisjoint((chr(ord(letter) - 1), chr(ord(letter) + 1), _ROMAN_BEFORE.get(letter))):
            blocks[at] = blocks[at]._replace(
                kind=BlockKind.PARAGRAPH, level=None, marker=None, tight=False, reason=None
            )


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
