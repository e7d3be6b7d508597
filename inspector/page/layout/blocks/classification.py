"""Tells captions, footnotes and list items from paragraphs, and joins paragraphs that a column's end parts."""

from __future__ import annotations

import re
from collections.abc import Sequence

from inspector.model import BlockKind, Box
from inspector.page.layout.blocks.paragraphs import LineGroup, continues_sentence, same_size, starts_raised
from inspector.page.layout.graphics import PageGraphics
from inspector.page.layout.lines.text_line import Index, TextLine
from inspector.page.layout.patterns import CAPTION, DIVISION, MARKER, NOTE_MARK
from inspector.text.words import word_count

# Footnotes are smaller than this share of the text's size, and start below that share of the page's height.
_NOTE_SIZE, _NOTE_TOP = 0.95, 0.4
# How many captions, pictures and sidebars may interrupt a paragraph.
_INTERRUPTIONS = 4
# Points: a number and a title that are both larger than this open a chapter.
_TITLE_SIZE = 13
# Ems between a chapter's number and its title.
_TITLE_GAP = 2.5
# Points: a shorter rule above small print underlines a word, and does not set off footnotes.
_NOTE_RULE = 30
# A line that leaves more than this share of its column free ends its paragraph.
_UNFILLED = 0.25
# Characters in a clause's number, and the ems that its paragraph may reach above and below it.
_LONGEST_NUMBER, _TALLEST_CLAUSE = 9, 12
# More numbers than this in a column are figures.
_MOST_CLAUSES = 60
_CLAUSE_NUMBER = re.compile(rf"{MARKER.pattern}|\d+(?:\.\d+)+\.?")
_CHAPTER_NUMBER = re.compile(r"(?:\d{1,2}|[IVX]{1,5})\.?")


def raise_centred_numbers(column: Sequence[TextLine]) -> None:
    """A browser centres a clause's number beside its paragraph. Move each such number to the first line."""
    numbers = [line for line in column if len(line.text) < _LONGEST_NUMBER and _CLAUSE_NUMBER.fullmatch(line.text)]
    index = Index(column if numbers else ())
    for number in numbers[:_MOST_CLAUSES]:
        em = number.size
        reach = index.between(number.top - _TALLEST_CLAUSE * em, number.bottom + _TALLEST_CLAUSE * em)
        paragraphs: list[list[TextLine]] = []
        for line in (line for line in reach if line.x0 > number.x1 and not line.block):
            above = paragraphs[-1][-1] if paragraphs else None
            if above and abs(line.x0 - above.x0) < 1 and line.top - above.bottom < em / 2:
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        for first, *rest in paragraphs:
            if not rest or abs((first.baseline + rest[-1].baseline) / 2 - number.baseline) > 1:
                continue
            # In a list, the other lines have numbers of their own.
            if all(line is number or line.x0 > number.x1 for line in index.between(first.top, rest[-1].bottom)):
                number.baseline, number.top, number.bottom = first.baseline, first.top, first.bottom


def mark_captions(groups: Sequence[LineGroup]) -> None:
    for group in groups:
        if group.kind is BlockKind.PARAGRAPH and not group.is_contents and CAPTION.match(group.lines[0].text):
            group.kind, group.reason = BlockKind.CAPTION, "It starts with the label of a figure or table"


def join_numbers(groups: Sequence[LineGroup]) -> list[LineGroup]:
    """Join a chapter's large number to the title below it."""
    found: list[LineGroup] = []
    for group in groups:
        above, line = found[-1].lines[-1] if found else None, group.lines[0]
        if (
            above
            and len(found[-1].lines) == 1
            and (_CHAPTER_NUMBER.fullmatch(above.text) or DIVISION.fullmatch(above.text))
            and word_count(line.text)
            and len(group.lines) < 4
            and min(above.size, line.size) > _TITLE_SIZE
            and 0 < line.top - above.bottom < _TITLE_GAP * above.size
        ):
            group.lines.insert(0, found.pop().lines[0])
        found.append(group)
    return found


def mark_contents(groups: Sequence[LineGroup]) -> None:
    """A title between the entries of a table of contents is one of them, though it has no page number."""
    for at, group in enumerate(groups[:-1]):
        beside = groups[at + 1].is_contents and len(group.lines) < 3 and group.kind is BlockKind.PARAGRAPH
        if beside and (groups[at - 1].is_contents if at else bool(DIVISION.match(group.text))):
            group.is_contents = True


def _under_short_rule(line: TextLine, group: LineGroup, graphics: PageGraphics) -> bool:
    rules = graphics.horizontal_in(Box(group.left, line.top - 1.5 * line.size, line.x1, line.top - 3))
    return any(abs(rule.start - group.left) < 2 * line.size and rule.stop - rule.start > _NOTE_RULE for rule in rules)


def mark_footnotes(
    column: Sequence[LineGroup], size: float, floor: float, height: float, graphics: PageGraphics
) -> None:
    """Small print at a column's foot, from the first note mark or short rule on. `floor` is where all text ends."""
    start = len(column)
    while start and not column[start - 1].lines[0].block and column[start - 1].lines[0].size < _NOTE_SIZE * size:
        start -= 1
    if start == len(column) or column[-1].lines[-1].bottom < floor - 3 * size:
        return
    marked = False
    for group in column[start:]:
        first = group.lines[0]
        if group.kind is BlockKind.CAPTION or group.is_contents or first.top < _NOTE_TOP * height:
            marked = False
            continue
        noted = NOTE_MARK.match(first.text) and not MARKER.match(first.text) and word_count(first.text)
        noted = noted or starts_raised(first)
        marked = (
            marked or bool(noted) or (group.kind is BlockKind.PARAGRAPH and _under_short_rule(first, group, graphics))
        )
        if marked:
            group.kind, group.reason = BlockKind.FOOTNOTE, "It is small print at the foot of the page"


def mark_list_items(groups: Sequence[LineGroup]) -> None:
    indents: list[float] = []
    last = None
    for group in groups:
        first = group.lines[0]
        if last and group.left > last.right:
            indents = [indent + group.left - last.left for indent in indents]  # The list goes on in the next column.
        marker = MARKER.match(first.text)
        marked = marker and (len(first.text) > marker.end() or len(group.lines) > 1) and not first.fragments[0].before
        if group.kind is BlockKind.PARAGRAPH and not group.is_contents and (marked or first.has_drawn_bullet):
            while indents and first.x0 < indents[-1] - first.size:
                indents.pop()
            if not indents or first.x0 > indents[-1] + first.size:
                indents.append(first.x0)
            group.kind, group.reason = BlockKind.LIST_ITEM, "It starts with a bullet or a number"
            group.marker, group.level = marker[0] if marker and marked else None, len(indents)
            group.tight = last is not None and last.kind is BlockKind.LIST_ITEM
        elif indents and (group.kind is BlockKind.HEADING or first.x0 < indents[0] + 0.5 * first.size):
            indents.clear()
        last = group


def _continues(earlier: LineGroup, group: LineGroup, adjacent: bool) -> bool:
    above, line = earlier.lines[-1], group.lines[0]
    if above.block or not continues_sentence(above, line) or not same_size(above, line) or above.bold != line.bold:
        return False
    if (earlier.left, earlier.right) == (group.left, group.right):
        return False
    if above.x1 < earlier.right - _UNFILLED * (earlier.right - earlier.left):
        return False
    beneath = 0 < line.baseline - above.baseline < 2 * line.size and line.x0 < above.x1 and above.x0 < line.x1
    return beneath or (adjacent and len(earlier.lines) > 1 and line.x0 > above.x1)


def join_continuations(groups: Sequence[LineGroup]) -> list[LineGroup]:
    """Join a paragraph that goes on in the next column, or below a sidebar."""
    found: list[LineGroup] = []
    for group in groups:
        earlier = None
        if group.kind in (BlockKind.PARAGRAPH, BlockKind.FOOTNOTE) and not group.is_contents:
            kinds = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) if group.kind is BlockKind.PARAGRAPH else (group.kind,)
            recent = (one for one in reversed(found[-_INTERRUPTIONS:]) if one.kind in kinds)
            earlier = next((one for one in recent if _continues(one, group, one is found[-1])), None)
        if earlier:
            earlier.lines += group.lines
            earlier.hard_breaks |= group.hard_breaks
            earlier.left, earlier.right = group.left, group.right
        else:
            found.append(group)
    return found
