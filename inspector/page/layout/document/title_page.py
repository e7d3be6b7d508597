"""Tells a document's title from the authors, date and subtitle around it, which are large but head no section."""

from __future__ import annotations

import re
from collections.abc import Mapping

from inspector.model import Block, BlockKind
from inspector.model.joining import block_text
from inspector.page.layout.blocks.heading_score import HeadingCandidate
from inspector.page.layout.document.numbering import section_number
from inspector.page.layout.patterns import ABSTRACT, CONTENTS_TITLE

# A longer block is running text. Counting bytes makes up for the width of Chinese characters.
_MIN_TEXT_BYTES = 150
_DATE = re.compile(r"\b\d{1,2}\b.*\b(?:19|20)\d\d$")
_CONTENT = BlockKind.LIST_ITEM, BlockKind.TABLE, BlockKind.CODE


def as_paragraph(heading: Block) -> Block:
    return heading._replace(kind=BlockKind.PARAGRAPH, level=None, inferred=False, reason=None)


def _is_content(block: Block) -> bool:
    text = block_text(block)
    return block.kind in _CONTENT or (len(text.encode()) > _MIN_TEXT_BYTES and "@" not in text)


def unmark_byline(pages: Mapping[int, list[Block]], candidates: Mapping[str, HeadingCandidate]) -> None:
    """Before the first content, keep the largest heading, and those after it whose type later headings have too.

    A heading directly above that content stays, unless it is a date. Blocks are changed in place.
    """
    if len(pages) == 1 or not (first := pages.get(1)):
        return
    styles = {
        block.id: candidates[block.id].style
        for blocks in pages.values()
        for block in blocks
        if block.kind is BlockKind.HEADING and block.id in candidates
    }
    stop = next((at - 1 for at, block in enumerate(first) if block.id not in styles and _is_content(block)), len(first))
    stop += stop < len(first) and bool(_DATE.search(block_text(first[stop])))
    sizes = {at: styles[block.id].size for at, block in enumerate(first[: stop + 1]) if block.id in styles}
    title = max(sizes, key=sizes.__getitem__, default=0)
    front = {at: styles.pop(first[at].id) for at in sizes if at < stop}
    later = set(styles.values())
    for at, style in front.items():
        text = block_text(first[at])
        is_numbered = section_number(text) and not _DATE.search(text)
        is_named = is_numbered or ABSTRACT.fullmatch(text) or CONTENTS_TITLE.fullmatch(text)
        if first[at].inferred and style.size < sizes[title] and not (is_named or (at > title and style in later)):
            first[at] = as_paragraph(first[at])
