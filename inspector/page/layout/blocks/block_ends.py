"""Measures how the blocks at a page's top and bottom start and end, so that the last pass can tell what goes on."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.model import BlockKind
from inspector.page.layout.blocks.line_group import LineGroup, is_from_ocr
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.text_line import TextLine, first_word_room
from inspector.page.layout.page_summary import BlockEnds
from inspector.page.layout.tags.lookup import TagLookup

# So many blocks at each end of a page are measured: enough to get past a header, a figure and its labels.
MAX_END_BLOCKS = 12
# Ems by which a first line stands further right than the second if it is indented.
_MIN_INDENT = 0.6
# A column is justified if this share of its wrapped lines, and at least so many, end exactly at its edge.
_JUSTIFIED_SHARE, _MIN_JUSTIFIED_LINES = 0.7, 3


def _is_indented(lines: Sequence[TextLine]) -> bool:
    return lines[0].x0 - lines[1].x0 > _MIN_INDENT * lines[0].size


def measure_ends(groups: Sequence[LineGroup], height: float, tags: TagLookup) -> dict[LineGroup, BlockEnds]:
    """The groups come in reading order."""
    wrapped = [group for group in groups if group.kind is BlockKind.PARAGRAPH and len(group.lines) > 1]
    # The edges on both sides of a column break are not known, so only the lines after it count.
    at_edge = [
        abs(line.x1 - group.right) < ROUNDING for group in wrapped for line in group.lines[:-1] if line.x1 > group.left
    ]
    justified = sum(at_edge) >= max(_JUSTIFIED_SHARE * len(at_edge), _MIN_JUSTIFIED_LINES)
    indenting = 2 * sum(_is_indented(group.lines) for group in wrapped) > max(len(wrapped), 2)
    notes = [group for group in groups if group.kind is BlockKind.FOOTNOTE]
    body = [group for group in groups if group.kind is not BlockKind.FOOTNOTE]
    bottom = max((group.lines[-1].bottom for group in notes), default=0)
    ends = {}
    for group in (*body[:MAX_END_BLOCKS], *body[MAX_END_BLOCKS:][-MAX_END_BLOCKS:], *notes):
        first, last = group.lines[0], group.lines[-1]
        several = len(group.lines) > 1
        is_flush_right = not several and first.x0 - group.left > first.x1 - first.x0
        ends[group] = BlockEnds(
            size=last.size,
            estimated=is_from_ocr(last),
            starts_bold=bool(first.fragments) and first.fragments[0].style.bold,
            ends_bold=bool(last.fragments) and last.fragments[-1].style.bold,
            indented=_is_indented(group.lines) if several else first.x0 - group.left > _MIN_INDENT * first.size,
            is_centred=group.is_set_off,
            first_word=first_word_room(first) if first.text else 0,
            width=last.x1 - last.x0,
            room=group.right - last.x1,
            bottom=max(last.bottom, bottom) / height,
            is_entry=group.is_contents or last.tabbed or is_flush_right,
            first_element=tags.block_element(first),
            last_element=tags.block_element(last),
            justified=justified,
            indenting=indenting,
        )
    return ends
