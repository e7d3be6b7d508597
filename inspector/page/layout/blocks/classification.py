"""Tells captions, footnotes, titles and list items from paragraphs."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from inspector.model import BlockKind, Box
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.heading_score import SAME_SIZE
from inspector.page.layout.blocks.line_group import LineGroup, continues_sentence, same_size
from inspector.page.layout.graphics import ROUNDING, TOLERANCE, PageGraphics
from inspector.page.layout.lines.grouping import index_lines, lines_between
from inspector.page.layout.lines.text_line import TextLine, starts_with_note_mark
from inspector.page.layout.patterns import (
    BULLET,
    CAPTION,
    CHAPTER_LABEL,
    CONTENTS_TITLE,
    MARKER,
    NOTE_MARK,
    SECTION_NUMBER,
    URL,
)
from inspector.text.sentences import COLONS, ends_sentence
from inspector.text.words import word_count

# Ems that a clause's paragraph may reach above and below its number.
_MAX_CLAUSE_REACH = 12
# Ems between two lines of that paragraph. Spacing of one and a half lines leaves 0.7.
_MAX_LEADING = 0.75
# More numbers than this in a column are figures, and number no clauses.
_MAX_CLAUSES = 60
# Points: a number and a title that are both larger than this open a chapter.
_MIN_CHAPTER_TITLE_SIZE = 13
# A chapter's title has at most this many lines, and stands within this many ems below its number.
_MAX_CHAPTER_TITLE_LINES, _MAX_CHAPTER_TITLE_GAP = 3, 2.5
# Ems within which it stands below a label that says "Chapter".
_MAX_LABEL_GAP = 4
# A title of several lines is at least this many times the body's size, and has at most so many ems between its lines.
_MIN_TITLE_RATIO, _MAX_TITLE_LEADING = 1.3, 1.2
# A title within a table of contents has at most this many lines.
_MAX_CONTENTS_TITLE_LINES = 2
# Footnotes are smaller than this share of the body's size.
MAX_FOOTNOTE_SIZE = 0.95
# So many fragments of a footnote's line may be larger, such as its mark and a symbol.
_MAX_LARGE_SIGNS = 2
# Footnotes start below this share of the page's height, and end within this many ems of the page's last line.
_FOOTNOTES_TOP, _FOOTNOTES_BOTTOM = 0.4, 3
# Ems: notes under a rule may end this far above the last line, as a copyright notice may follow them.
_RULED_NOTES_BOTTOM = 6
# Points: a shorter rule above small print underlines a word, and does not set off footnotes.
_MIN_SEPARATOR_LENGTH = 30
# Ems within which that rule lies above the first note, and starts from the column's left edge.
_SEPARATOR_HEIGHT, _SEPARATOR_INDENT = 1.5, 2
# Characters: "Illustration 12.10:" is about the longest label.
_MAX_LABEL_LENGTH = 20
_NUMBER_LABEL = re.compile(rf"{MARKER.pattern}|\d+(?:\.\d+)+\.?|{CAPTION.pattern}[.:]?")
_ENDS_WITH_PAGE = re.compile(r"[\s.]\d{1,4}$")
_CHAPTER_NUMBER = re.compile(r"(?:\d{1,2}|[IVX]{1,5})\.?")


def with_numbers_at_first_line(column: Sequence[TextLine]) -> Sequence[TextLine]:
    """The lines, with each clause's or figure's number that is centred beside its text moved up to the first line."""
    numbers = [line for line in column if len(line.text) < _MAX_LABEL_LENGTH and _NUMBER_LABEL.fullmatch(line.text)]
    # A number that the file writes just before the text on its own baseline is where it belongs.
    starts = {(line.order, round(line.baseline)) for line in column} if numbers else set()
    numbers = [one for one in numbers if (one.fragments[-1].order + 1, round(one.baseline)) not in starts]
    if not numbers:
        return column
    index = index_lines(column)
    moved: dict[TextLine, TextLine] = {}
    for number in numbers[:_MAX_CLAUSES]:
        em = number.size
        near = lines_between(index, number.top - _MAX_CLAUSE_REACH * em, number.bottom + _MAX_CLAUSE_REACH * em)
        paragraphs: list[list[TextLine]] = []
        for line in (line for line in near if line.x0 > number.x1 and not line.block):
            above = paragraphs[-1][-1] if paragraphs else None
            if above and abs(line.x0 - above.x0) < ROUNDING and line.top - above.bottom < _MAX_LEADING * em:
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        for first, *rest in paragraphs:
            if first.text[0].islower():  # The rest of the item before, at the top of a page.
                continue
            if not rest or abs((first.baseline + rest[-1].baseline) / 2 - number.baseline) > ROUNDING:
                continue
            # If the other lines have numbers of their own, this is a list and the number is where it belongs.
            if all(line is number or line.x0 > number.x1 for line in lines_between(index, first.top, rest[-1].bottom)):
                moved[number] = replace(number, baseline=first.baseline, top=first.top, bottom=first.bottom)
    return [moved.get(line, line) for line in column]


def mark_captions(groups: Sequence[LineGroup]) -> None:
    for group in groups:
        if group.kind is BlockKind.PARAGRAPH and not group.is_contents and CAPTION.match(group.lines[0].text):
            group.kind, group.reason = BlockKind.CAPTION, LayoutReason.CAPTION_LABEL


def _stands_over(above: TextLine, line: TextLine, gap: float) -> bool:
    return 0 < line.top - above.bottom < gap * above.size


def _label_lines(groups: Sequence[LineGroup], title: TextLine) -> int:
    """How many of the last groups label the title below them: "3", "Chapter 3", or "CHAPTER" over "THREE"."""
    lines = [group.lines[0] for group in groups[-2:] if len(group.lines) == 1]
    if not lines or len(groups[-1].lines) > 1 or min(lines[-1].size, title.size) <= _MIN_CHAPTER_TITLE_SIZE:
        return 0
    word, number = lines[0], lines[-1]
    if word is not number and number.text.isalnum() and CHAPTER_LABEL.fullmatch(f"{word.text} 1"):
        return 2 * (_stands_over(word, number, _MAX_CHAPTER_TITLE_GAP) and _stands_over(number, title, _MAX_LABEL_GAP))
    if CHAPTER_LABEL.fullmatch(number.text):
        return _stands_over(number, title, _MAX_LABEL_GAP)
    return bool(_CHAPTER_NUMBER.fullmatch(number.text)) and _stands_over(number, title, _MAX_CHAPTER_TITLE_GAP)


def _is_caption_label(label: LineGroup, group: LineGroup) -> bool:
    """Whether "Table 1." stands alone, directly above its title."""
    above, line = label.lines[-1], group.lines[0]
    return (
        label.kind is BlockKind.CAPTION
        and group.kind is BlockKind.PARAGRAPH
        and bool(CAPTION.fullmatch(label.text.rstrip(".:")))
        and len(group.lines) <= _MAX_CHAPTER_TITLE_LINES
        and _stands_over(above, line, _MAX_TITLE_LEADING)
        and min(abs(above.x0 - line.x0), abs(above.centre - line.centre)) < line.size / 2
        and not (ends_sentence(group.text) or line.tabbed or group.is_contents or MARKER.match(line.text))
    )


def _is_title_start(start: LineGroup, group: LineGroup, body_size: float) -> bool:
    """Whether a group in large type is directly above the rest of its title: in the same type, or after a colon."""
    above, line = start.lines[-1], group.lines[0]
    if above.block or line.block:
        return False
    # A title in bold type may be double-spaced, if its second line starts in lower case.
    is_wrapped = above.bold and line.bold and line.text[0].islower() and above.size > SAME_SIZE * body_size
    is_large = min(above.size, line.size) >= _MIN_TITLE_RATIO * body_size
    if not (is_large or is_wrapped) or not _stands_over(above, line, _MAX_TITLE_LEADING + is_wrapped):
        return False
    if any(one.kind is not BlockKind.PARAGRAPH or one.is_contents for one in (start, group)):
        return False
    if line.has_drawn_bullet or any(label.match(line.text) for label in (MARKER, SECTION_NUMBER, CHAPTER_LABEL)):
        return False
    is_aligned = min(abs(above.x0 - line.x0), abs(above.centre - line.centre)) < line.size / 2
    is_short = len(start.lines) + len(group.lines) <= _MAX_CHAPTER_TITLE_LINES
    runs_on = above.text[-1] in COLONS or (same_size(above, line) and continues_sentence(above, line))
    return is_aligned and is_short and runs_on and above.main.style.font == line.main.style.font


def join_titles(groups: Sequence[LineGroup], body_size: float) -> list[LineGroup]:
    """Join a chapter's number or a caption's label to the title below it, and the lines of a title to each other."""
    joined: list[LineGroup] = []
    for group in groups:
        if len(group.lines) <= _MAX_CHAPTER_TITLE_LINES and (count := _label_lines(joined, group.lines[0])):
            for _ in range(count if word_count(group.text) else 0):
                group.lines.insert(0, joined.pop().lines[0])
        elif joined and _is_caption_label(joined[-1], group):
            joined[-1].lines += group.lines
            continue
        elif joined and _is_title_start(joined[-1], group, body_size):
            group.lines[:0] = joined.pop().lines
        joined.append(group)
    return joined


def _mark_plain_entries(groups: Sequence[LineGroup]) -> None:
    """Under the title of a table of contents, mark the entries whose page number follows after a mere space."""
    start = next((at for at, one in enumerate(groups, 1) if CONTENTS_TITLE.fullmatch(one.lines[0].text)), len(groups))
    entries = list(itertools.takewhile(lambda one: _ENDS_WITH_PAGE.search(one.lines[-1].text), groups[start:]))
    for at, group in enumerate(entries if len(entries) > 1 else ()):
        group.is_contents, group.tight = True, at > 0
        group.hard_breaks |= {
            line for above, line in itertools.pairwise(group.lines) if _ENDS_WITH_PAGE.search(above.text)
        }


def mark_contents(groups: Sequence[LineGroup]) -> None:
    """Mark a title between the entries of a table of contents as an entry, though it has no page number."""
    _mark_plain_entries(groups)
    for at, group in enumerate(groups[:-1]):
        may_be_title = group.kind is BlockKind.PARAGRAPH and len(group.lines) <= _MAX_CONTENTS_TITLE_LINES
        follows_entry = groups[at - 1].is_contents if at else CHAPTER_LABEL.match(group.text)
        if may_be_title and follows_entry and groups[at + 1].is_contents and not CONTENTS_TITLE.fullmatch(group.text):
            group.is_contents = True


def _is_under_separator(group: LineGroup, graphics: PageGraphics) -> bool:
    """Whether the short rule that sets off footnotes lies just above a group."""
    line = group.lines[0]
    above = Box(group.left, line.top - _SEPARATOR_HEIGHT * line.size, line.x1, line.top - TOLERANCE)
    if graphics.vertical_in(line.box._replace(x0=group.left - line.size)):  # It is in a cell or a box.
        return False
    return any(
        rule.drawn
        and abs(rule.start - group.left) < _SEPARATOR_INDENT * line.size
        and rule.length > _MIN_SEPARATOR_LENGTH
        for rule in graphics.horizontal_in(above)
    )


def _is_small_print(line: TextLine, body_size: float) -> bool:
    """Whether a line is smaller than the body. A formula only seems so if its indexes are longer than its letters."""
    limit = MAX_FOOTNOTE_SIZE * body_size
    return 0 < line.size < limit and sum(one.size >= limit for one in line.fragments) <= _MAX_LARGE_SIGNS


def _ruled_notes_start(column: Sequence[LineGroup], graphics: PageGraphics) -> int:
    """Where the notes start that have raised marks and a rule above them, in whatever size. Else the column's end."""
    start = len(column)
    while start and column[start - 1].lines[0].text and starts_with_note_mark(column[start - 1].lines[0]):
        start -= 1
    # The first note may have no mark, or be the rest of one from the page before.
    firsts = (start, max(start - 1, 0)) if start < len(column) else ()
    return next((at for at in firsts if column[at].text and _is_under_separator(column[at], graphics)), len(column))


def mark_footnotes(
    column: Sequence[LineGroup], body_size: float, text_bottom: float, page_height: float, graphics: PageGraphics
) -> None:
    """Mark the small print at a column's foot as footnotes, from the first note mark or short rule on."""
    start = len(column)
    while start and _is_small_print(column[start - 1].lines[0], body_size):
        start -= 1
    ruled = _ruled_notes_start(column, graphics)
    reach = (_FOOTNOTES_BOTTOM if ruled == len(column) else _RULED_NOTES_BOTTOM) * body_size
    if (start := min(start, ruled)) == len(column) or column[-1].lines[-1].bottom < text_bottom - reach:
        return
    in_notes = False
    for at, group in enumerate(column[start:], start):
        first, *below = [line for one in column[at : at + 2] for line in one.lines[:2]][:2]
        is_numbered = NOTE_MARK.match(first.text) and not MARKER.match(first.text) and word_count(first.text)
        if group.kind is BlockKind.CAPTION or group.is_contents or first.top < _FOOTNOTES_TOP * page_height:
            in_notes = False
        elif (
            in_notes
            or (is_numbered and (group.kind is not BlockKind.CODE or URL.search(first.text)))
            or starts_with_note_mark(first)
            or (not first.text.strip("_") and any(NOTE_MARK.match(line.text) for line in below))
            or (group.kind is BlockKind.PARAGRAPH and not first.tabbed and _is_under_separator(group, graphics))
        ):
            in_notes, group.kind, group.reason = True, BlockKind.FOOTNOTE, LayoutReason.SMALL_PRINT_AT_FOOT


def mark_side_notes(column: Sequence[LineGroup], body_size: float, body: Sequence[LineGroup]) -> None:
    """Mark small print that starts with a note mark as footnotes, if it has a narrow column beside all other text."""
    if not any(group.lines[0].text and starts_with_note_mark(group.lines[0]) for group in column):
        return
    left, right = column[0].left, column[0].right
    text = [one for one in body if len(one.lines) > 1 and one.lines[0].size >= MAX_FOOTNOTE_SIZE * body_size]
    if text and all((one.right < left or right < one.left) and one.right - one.left > right - left for one in text):
        for group in column:
            if _is_small_print(group.lines[0], body_size) and starts_with_note_mark(group.lines[0]):
                group.kind, group.reason = BlockKind.FOOTNOTE, LayoutReason.SMALL_PRINT_AT_FOOT


def mark_list_items(groups: Sequence[LineGroup]) -> None:
    """Mark the paragraphs that start with a bullet or number, and give each the level of its indent."""
    indents: list[float] = []
    last = None
    for group in groups:
        first = group.lines[0]
        if last and group.left > last.right:
            indents = [indent + group.left - last.left for indent in indents]  # The list goes on in the next column.
        marker = MARKER.match(first.text)
        marked = marker and (len(first.text) > marker.end() or len(group.lines) > 1) and not first.fragments[0].before
        if first.text[:1] in "—–" and len(group.lines) == 1 and 2 * first.x0 > group.left + group.right:
            marked = False  # The author of a motto.
        if group.kind is BlockKind.PARAGRAPH and not group.is_contents and (marked or first.has_drawn_bullet):
            # Numbers may be set flush right, so that their starts differ. Bullets of one level are in line.
            slack = first.size / 2 if BULLET.match(first.text) or first.text[0] in "-–" else first.size
            while indents and first.x0 < indents[-1] - slack:
                indents.pop()
            if not indents or first.x0 > indents[-1] + slack:
                indents.append(first.x0)
            group.kind, group.reason = BlockKind.LIST_ITEM, LayoutReason.LIST_MARKER
            group.marker, group.level = marker[0] if marker and marked else None, len(indents)
            group.tight = last is not None and last.kind is BlockKind.LIST_ITEM
        elif indents and (group.kind is BlockKind.HEADING or group.lines[-1].x0 < indents[0] + first.size / 2):
            indents.clear()
        last = group
