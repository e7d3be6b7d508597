"""Measures how blocks start and end, and tells from that which text goes on over a column or page break."""

from __future__ import annotations

import re
from collections.abc import Sequence

from inspector.model import BlockKind
from inspector.page.layout.blocks.heading_score import SAME_ESTIMATED_SIZE
from inspector.page.layout.blocks.line_group import MIN_FULL_LINE, LineGroup, is_from_ocr
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.text_line import TextLine, first_word_room
from inspector.page.layout.page_summary import BlockEnds
from inspector.page.layout.patterns import FIELD_LABEL
from inspector.page.layout.tags.lookup import TagLookup
from inspector.text.hyphenation import HYPHENS
from inspector.text.sentences import PAUSES, ends_sentence

# So many blocks at each end of a page are measured: enough to get past a header, a figure and its labels.
MAX_END_BLOCKS = 12
# A page whose text ends above this share of its height was ended on purpose.
FULL_PAGE = 0.7
# The sizes of one paragraph differ by less than this factor, unless OCR estimated them.
SAME_TEXT_SIZE = 1.12
# Ems by which a first line stands further right than the second if it is indented.
_MIN_INDENT = 0.6
# A column is justified if this share of its wrapped lines, and at least so many, end exactly at its edge.
_JUSTIFIED_SHARE, _MIN_JUSTIFIED_LINES = 0.7, 3
# Two lines of more than so many characters end within so many points of each other only if they are justified.
_MIN_LEVEL_LENGTH, _LEVEL = 25, 0.1
# A line that fills this share of its column may go on, though the next word would have fitted.
_NEARLY_FULL = 0.7
# A line that was ended by hand, to make room for a figure, leaves at most the room of so many first words.
_FORCED_BREAK_ROOM = 2
# Ems: in justified text, a line that ends this far short of the edge ends its paragraph.
_MIN_SHORTFALL = 1.5
# Hardly any text ends with a comma or with a word as short as "the", "und" or "для".
_OPEN_END, _OPEN_END_LENGTH = re.compile(r"(?: [a-zà-ÿа-я]{1,3}|[,，、])$"), 4


def _is_indented(lines: Sequence[TextLine]) -> bool:
    return lines[0].x0 - lines[1].x0 > _MIN_INDENT * lines[0].size


class EndMeasurer:
    """Measures a page's groups. It is made before any are joined, while each lies within one column."""

    def __init__(self, groups: Sequence[LineGroup], height: float, tags: TagLookup) -> None:
        wrapped = [group for group in groups if group.kind is BlockKind.PARAGRAPH and len(group.lines) > 1]
        at_edge = [abs(line.x1 - group.right) < ROUNDING for group in wrapped for line in group.lines[:-1]]
        self._justified = sum(at_edge) >= max(_JUSTIFIED_SHARE * len(at_edge), _MIN_JUSTIFIED_LINES)
        self._indenting = 2 * sum(_is_indented(group.lines) for group in wrapped) > max(len(wrapped), 2)
        self._notes_bottom = max((one.lines[-1].bottom for one in groups if one.kind is BlockKind.FOOTNOTE), default=0)
        self._height, self._tags = height, tags

    def ends(self, group: LineGroup) -> BlockEnds:
        first, last = group.lines[0], group.lines[-1]
        several = len(group.lines) > 1
        is_flush_right = not several and first.x0 - group.left > first.x1 - first.x0
        edge = group.lines[1].x0 if several else group.left
        # A figure or a line of code may be wider than the text, whose own edge shows in its justified lines.
        is_level = several and abs(group.lines[-2].x1 - last.x1) < _LEVEL and len(last.text) > _MIN_LEVEL_LENGTH
        return BlockEnds(
            size=last.size,
            estimated=is_from_ocr(last),
            starts_bold=bool(first.fragments) and first.fragments[0].style.bold,
            ends_bold=bool(last.fragments) and last.fragments[-1].style.bold,
            indented=abs(first.x0 - edge) > _MIN_INDENT * first.size,
            is_centred=group.is_set_off,
            first_word=first_word_room(first) if first.text else 0,
            inset=min(line.x0 for line in group.lines) - group.left,
            width=last.x1 - last.x0,
            room=0 if is_level else group.right - last.x1,
            bottom=max(last.bottom, self._notes_bottom) / self._height,
            is_entry=group.is_contents or last.tabbed or is_flush_right,
            first_element=self._tags.block_element(first),
            last_element=self._tags.block_element(last),
            justified=self._justified,
            indenting=self._indenting,
        )

    def outer_ends(self, groups: Sequence[LineGroup]) -> dict[LineGroup, BlockEnds]:
        """The ends of the groups at the page's top and bottom, and of its footnotes. They come in reading order."""
        notes = [group for group in groups if group.kind is BlockKind.FOOTNOTE]
        body = [group for group in groups if group.kind is not BlockKind.FOOTNOTE]
        outer = *body[:MAX_END_BLOCKS], *body[MAX_END_BLOCKS:][-MAX_END_BLOCKS:], *notes
        return {group: self.ends(group) for group in outer}


def goes_on(earlier: str, later: str, end: BlockEnds, start: BlockEnds, adjacent: bool) -> bool:
    """Whether one text carries on another. `adjacent` means that no figure or table stands between them."""
    limit = SAME_ESTIMATED_SIZE if end.estimated or start.estimated else SAME_TEXT_SIZE
    if end.is_entry or start.is_entry or max(end.size, start.size) > limit * min(end.size, start.size):
        return False
    is_long = end.width > MIN_FULL_LINE * end.size
    is_full = is_long and end.room < start.first_word
    is_flush = is_full and end.justified and abs(end.room) < ROUNDING
    is_low = end.bottom > FULL_PAGE
    if end.last_element and start.first_element:
        if end.last_element == start.first_element and (is_full or not ends_sentence(earlier)):
            return True
        if ends_sentence(earlier):  # Otherwise the page decides, as some producers start a new element on each page.
            return False
    if ends_sentence(earlier):
        # Only the way in which the page sets its paragraphs can show that this one has not ended.
        is_marked = (is_flush and not end.indenting) or (is_full and end.indenting and (is_flush or not end.justified))
        is_plain = not start.indented and start.starts_bold == end.ends_bold
        return adjacent and is_low and ((is_marked and is_plain) or (is_full and later[0].islower()))
    is_nearly_full = is_long and end.width > _NEARLY_FULL * (end.width + end.room)
    if later[0].islower():
        is_broken = earlier[-1] in HYPHENS + PAUSES
        is_wrapped = is_nearly_full and (adjacent or end.room < _FORCED_BREAK_ROOM * start.first_word)
        return is_full or is_wrapped or (adjacent and is_broken and is_low and end.room < start.first_word)
    is_open = bool(_OPEN_END.search(earlier[-_OPEN_END_LENGTH:]))
    if end.justified and end.room > _MIN_SHORTFALL * end.size and not is_open:
        return False
    is_cut = is_flush or is_open
    is_full = is_full or (is_open and adjacent and is_nearly_full and earlier[-1].isalpha())
    starts_anew = (start.indented and start.indenting) or (start.starts_bold and not end.ends_bold and not is_cut)
    return is_full and not starts_anew and not FIELD_LABEL.match(later) and (is_cut or (adjacent and is_low))
