"""Joins the paragraphs and the code that go on in the next column, or below a figure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from inspector.model import BlockKind
from inspector.page.layout.blocks.block_ends import FULL_PAGE, EndMeasurer, goes_on
from inspector.page.layout.blocks.classification import MAX_FOOTNOTE_SIZE
from inspector.page.layout.blocks.line_group import LineGroup, continues_sentence, same_size
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.prose import is_prose, sentences_run_on
from inspector.page.layout.lines.text_line import TextLine, next_word_fits
from inspector.page.layout.patterns import MARKER
from inspector.text.sentences import ends_sentence

# So many captions, pictures and sidebars may interrupt a paragraph.
_MAX_INTERRUPTIONS = 6
# A line that leaves more than this share of its column free ends its paragraph.
_MAX_UNFILLED_SHARE = 0.25
# Ems from baseline to baseline within which a line is directly below another.
_DIRECTLY_BELOW = 2


def _is_float(group: LineGroup, text: TextLine) -> bool:
    """Whether a group is part of a figure or table, or is small print, and so may stand within a paragraph."""
    is_small = group.kind is BlockKind.PARAGRAPH and group.lines[0].size < MAX_FOOTNOTE_SIZE * text.size
    return is_small or group.kind in (BlockKind.IMAGE, BlockKind.CAPTION)


def _is_in_next_column(above: TextLine, line: TextLine) -> bool:
    return line.x0 > above.x1 and line.baseline < above.baseline


def _is_next_line(earlier: LineGroup, line: TextLine) -> bool:
    """Whether a line stands just where a paragraph's next one would, as when the text flows around a table."""
    if len(earlier.lines) == 1 or line.has_drawn_bullet or MARKER.match(line.text):
        return False
    before, above = earlier.lines[-2:]
    return (
        abs(line.x0 - above.x0) < ROUNDING
        and abs(line.baseline - 2 * above.baseline + before.baseline) < ROUNDING
        and not next_word_fits(above, line, earlier.right)
        and is_prose(earlier.lines)
        and sentences_run_on(earlier.lines)
    )


def _wraps_into(earlier: LineGroup, group: LineGroup, adjacent: bool) -> bool:
    """Whether a paragraph goes on in a part of the page that the reading order has cut off."""
    above, line = earlier.lines[-1], group.lines[0]
    if (earlier.left, earlier.right) == (group.left, group.right):
        return False
    if not continues_sentence(above, line):
        return _is_next_line(earlier, line)
    if above.x1 < earlier.right - _MAX_UNFILLED_SHARE * (earlier.right - earlier.left):
        return False
    is_below = (
        0 < line.baseline - above.baseline < _DIRECTLY_BELOW * line.size and line.x0 < above.x1 and above.x0 < line.x1
    )
    return is_below or (adjacent and len(earlier.lines) > 1 and line.x0 > above.x1)


def _continues(earlier: LineGroup, group: LineGroup, between: Sequence[LineGroup], measurer: EndMeasurer) -> bool:
    """Whether a group carries on an earlier one, from another column or from above a figure."""
    above, line = earlier.lines[-1], group.lines[0]
    has_caption = any(one.kind is BlockKind.CAPTION for one in between)
    if (earlier.left, earlier.right) == (group.left, group.right) and not has_caption:
        return False
    if not same_size(above, line) or above.bold != line.bold:
        return False
    if _wraps_into(earlier, group, not between):
        return True
    is_parted = line.x0 > above.x1 if between else _is_in_next_column(above, line)
    if not (is_parted or has_caption):
        return False
    if not all(_is_float(one, line) for one in between) or line.has_drawn_bullet or MARKER.match(line.text):
        return False
    runs_on = line.text[0].islower() or sentences_run_on(earlier.lines + group.lines)
    if not (runs_on and is_prose(earlier.lines, min_lines=1)):
        return False
    end, start = measurer.ends(earlier), measurer.ends(group)
    if len(earlier.lines) > 1 and not ends_sentence(above.text):
        # Columns may end anywhere on their page. One that ends within a sentence is full.
        end = end._replace(bottom=1)
    is_column_end = end.bottom > FULL_PAGE or bool(between)
    return is_column_end and not start.is_centred and goes_on(above.text, line.text, end, start, not between)


def _continues_code(earlier: LineGroup, group: LineGroup, measurer: EndMeasurer) -> bool:
    above, line = earlier.lines[-1], group.lines[0]
    is_next = _is_in_next_column(above, line) and group.left > earlier.right - ROUNDING
    return is_next and same_size(above, line) and measurer.ends(earlier).bottom > FULL_PAGE


def _in_column_of(earlier: LineGroup, code: LineGroup) -> list[TextLine]:
    """The lines of code, moved sideways so that their indents count from the edge of the earlier column."""
    shift = code.left - earlier.left
    return [replace(line, x0=line.x0 - shift) for line in code.lines]


def join_continuations(groups: Sequence[LineGroup], measurer: EndMeasurer) -> list[LineGroup]:
    joined: list[LineGroup] = []
    for group in groups:
        earlier = None
        if group.kind in (BlockKind.PARAGRAPH, BlockKind.FOOTNOTE) and not group.is_contents:
            kinds = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) if group.kind is BlockKind.PARAGRAPH else (group.kind,)
            recent = joined[-_MAX_INTERRUPTIONS:]
            candidates = ((one, recent[at + 1 :]) for at, one in reversed(list(enumerate(recent))) if one.kind in kinds)
            earlier = next((one for one, between in candidates if _continues(one, group, between, measurer)), None)
        elif joined and group.kind is joined[-1].kind is BlockKind.CODE:
            earlier = joined[-1] if _continues_code(joined[-1], group, measurer) else None
        if earlier:
            is_code = group.kind is BlockKind.CODE
            earlier.lines += _in_column_of(earlier, group) if is_code else group.lines
            earlier.hard_breaks |= group.hard_breaks
            earlier.left, earlier.right = earlier.left if is_code else group.left, group.right
        else:
            joined.append(group)
    return joined
