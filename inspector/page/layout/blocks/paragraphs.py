"""Groups the lines of a column into paragraphs, list items and code."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import BlockKind
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.code import is_set_as_code, may_go_on_as_code
from inspector.page.layout.blocks.heading_score import SAME_SIZE
from inspector.page.layout.blocks.indents import MAX_INDENT, MIN_INDENT, first_line_indent, hanging_indent, share_centre
from inspector.page.layout.blocks.line_group import LineGroup, continues_sentence, same_size
from inspector.page.layout.blocks.line_spacing import DOUBLE_SPACING, LineSpacing
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.text_line import TextLine, next_word_fits, starts_with_note_mark
from inspector.page.layout.patterns import (
    BULLET,
    CAPTION,
    FIELD_LABEL,
    MARKER,
    NOTE_MARK,
    PAGE_NUMBER,
    SECTION_NUMBER,
    SOURCE_NOTE,
    URL,
    ends_with_leaders,
)
from inspector.text.hyphenation import HYPHENS
from inspector.text.raised import levelled
from inspector.text.sentences import COLONS, FULL_STOPS, TERMINATORS, ends_sentence
from inspector.text.words import word_count

# Ems: a line that lies this far to the side of the one above does not continue it.
_MAX_SIDEWAYS_GAP = 4
# Ems: a line that ends this near to the column's edge is full.
_FULL_LINE_SLACK = 3
# Ems by which a justified line may miss the edge, as its last space or comma may hang over it.
_FLUSH_SLACK = 0.4
# Ems: lines that end within the first of the edge are justified, and one that ends the second short of it is not.
_EXACT_SLACK, _MIN_SHORTFALL = 0.1, 1.5
# Ems between the title and the page number in a table of contents without leaders.
_MIN_PAGE_NUMBER_GAP = 2
# A line that fills less than this share of its column may have been ended on purpose.
_HALF_FULL = 0.55
# Characters: even a newspaper's columns rarely have lines that are all shorter.
_SHORT_LINE = 40
# Fewer short lines than this may be a title that wraps.
_MIN_ADDRESS_LINES = 3
# The right edge near a line is judged from so many lines above it, as text may flow around a picture.
_EDGE_LINES = 3
# Up to this share of the lines may overflow a column, if as many others end exactly at its edge.
_OVERFLOW_SHARE = 0.125
# Ems from baseline to baseline within which code goes on, after up to two blank lines.
_MAX_CODE_STEP = 4
_LEADING_NUMBER = re.compile(r"((?:[0-9]{1,2}\.)*)([0-9]{1,3})(?![0-9.,])")
# What the line before a list item may end with.
_ITEM_ENDS = TERMINATORS + COLONS + ";；"


def _is_contents_entry(line: TextLine) -> bool:
    """Whether a line ends with a page number that is set apart, as in a table of contents."""
    parts = line.parts
    return ends_with_leaders(line.text) or (
        len(parts) > 1
        and parts[-1].x0 - parts[-2].x1 > _MIN_PAGE_NUMBER_GAP * line.size
        and bool(PAGE_NUMBER.fullmatch(parts[-1].text))
    )


def _is_code_entry(line: TextLine) -> bool:
    """Whether a line in a fixed-width font is an entry of the contents: it has a title, and leaders to its number."""
    return ends_with_leaders(line.text) and line.text[-1].isdigit() and word_count(line.text) > 0


def _changes_style(above: TextLine, line: TextLine) -> bool:
    """Whether the weight changes exactly at the line break, or the two lines share no font and colour."""
    if above.bold != line.bold:
        return not (line.fragments[0] if above.bold else above.fragments[-1]).style.bold
    one, other = above.main.style, line.main.style
    if one.font == other.font and one.colour == other.colour:
        return False
    styles = {(fragment.style.font, fragment.style.colour) for fragment in above.fragments}
    return styles.isdisjoint((fragment.style.font, fragment.style.colour) for fragment in line.fragments)


def _keeps_step(before: TextLine, above: TextLine, line: TextLine) -> bool:
    """Whether a sentence goes on at the spacing of its own paragraph, which may be wider than the page's."""
    is_even = abs(line.baseline - 2 * above.baseline + before.baseline) < ROUNDING
    return (
        is_even
        and continues_sentence(above, line)
        and not next_word_fits(above, line, before.x1 - _FULL_LINE_SLACK * line.size)
    )


def _is_address(lines: Sequence[TextLine]) -> bool:
    """Whether each line stands by itself, as in an address or a list of labelled values."""
    if len(lines) > 1 and all(FIELD_LABEL.match(line.text) for line in lines):
        return True
    return (
        len(lines) >= _MIN_ADDRESS_LINES
        and lines[-1].text[-1] not in FULL_STOPS
        and all(len(line.text) < _SHORT_LINE and (line.text[0].isupper() or line.text[0].isdigit()) for line in lines)
    )


def _counts_on(first: TextLine, line: TextLine) -> bool:
    """Whether a line starts with the next number after another's. Some fonts draw raised figures on the baseline."""
    if not (line.text[0].isdigit() and first.text[0].isdigit()) or abs(line.x0 - first.x0) > line.size / 2:
        return False
    one, other = (_LEADING_NUMBER.match(levelled(each.text)) for each in (first, line))
    return bool(one and other and one[1] == other[1] and int(other[2]) == int(one[2]) + 1)


def _starts_item(group: LineGroup, line: TextLine, ends_early: bool) -> bool:
    """Whether a line starts a list item or a footnote. `ends_early` is about the group's last line."""
    first, above = group.lines[0], group.lines[-1]
    if line.has_drawn_bullet:
        return True
    if starts_with_note_mark(line) and (ends_early or ends_sentence(above.text) or starts_with_note_mark(first)):
        return True
    if _counts_on(first, line) and (ends_early or ends_sentence(above.text)):
        return True
    if not (marker := MARKER.match(line.text)):
        outdented = line.x0 < above.x0 - MIN_INDENT * line.size or len(group.lines) == 1
        return bool(line.parts and outdented and NOTE_MARK.fullmatch(line.parts[0].text))
    if marker[0][0].isalpha() and marker[0][0] not in "aAiIа" and above.text[-1] in FULL_STOPS and not ends_early:
        # The end of a dotted name or a person's initial may wrap, and no list starts with such a letter.
        return bool(MARKER.match(first.text)) or abs(line.x0 - above.x0) > MIN_INDENT * line.size
    stands_apart = line.parts and line.parts[0].text == marker[0]
    if BULLET.match(marker[0]) or ends_early or stands_apart or above.text[-1] in _ITEM_ENDS:
        return True
    return bool(MARKER.match(first.text)) and abs(first.x0 - line.x0) < line.size


def _is_numbered_title(group: LineGroup, line: TextLine, ends_early: bool) -> bool:
    """Whether a line is a section's title directly under another title."""
    if not (section := SECTION_NUMBER.match(line.text)):
        return False
    if group.lines[-1].bold and line.bold:
        return ends_early or bool(SECTION_NUMBER.match(group.lines[0].text))
    # In regular type, only its number shows that it subdivides the line above.
    chapter, dot, _ = section["number"].rpartition(".")
    return bool(dot) and len(group.lines) == 1 and group.lines[0].text.split()[0].rstrip(".") == chapter


class _TextColumn(NamedTuple):
    left: float
    right: float
    spacing: LineSpacing
    typewritten: bool
    first_line_indent: float | None  # Where its paragraphs start, if they start with an indent.

    def is_code(self, line: TextLine) -> bool:
        return not self.typewritten and is_set_as_code(line)

    def _is_flush(self, *lines: TextLine) -> bool:
        """Whether the lines end at the column's edge, as those of justified text do."""
        return all(abs(self.right - line.x1) < _FLUSH_SLACK * line.size for line in lines)

    def _runs_on(self, above: TextLine, line: TextLine) -> bool:
        """Whether a long line reaches the edge in mid-sentence, and the next has the type in which it ends.

        Most of either line may be in another type, as when a title runs into its paragraph.
        """
        last = above.fragments[-1]
        return (
            self._is_flush(above)
            and len(above.text) > _SHORT_LINE
            and line.x0 < above.x0 + ROUNDING
            and not ends_sentence(above.text)
            and any(
                one.style.font == last.style.font and abs(one.size - last.size) < (SAME_SIZE - 1) * last.size
                for one in (line.fragments[0], line.main)
            )
        )

    def split_at_gaps(self, lines: Sequence[TextLine]) -> Iterator[Sequence[TextLine]]:
        """Split lines at wide gaps, at changes of size, and around placeholders."""
        start = 0
        for at, (above, line) in enumerate(itertools.pairwise(lines), 1):
            if (
                above.block
                or line.block
                or not (same_size(above, line) or self._runs_on(above, line))
                or (
                    self.spacing.separates(above, line)
                    and not (at > start + 1 and _keeps_step(*lines[at - 2 : at + 1]))
                )
                or max(line.x0 - above.x1, above.x0 - line.x1) > _MAX_SIDEWAYS_GAP * line.size
            ):
                yield lines[start:at]
                start = at
        yield lines[start:]

    def _has_indent(self, line: TextLine) -> bool:
        """Whether a line starts as the column's paragraphs do."""
        indent = self.first_line_indent
        return indent is not None and abs(line.x0 - indent) < ROUNDING and not line.text[0].islower()

    def _starts_paragraph(self, group: LineGroup, line: TextLine, ends_early: bool) -> bool:
        """Whether a line starts a new group. `ends_early` tells that the group's last line left room for more."""
        first, above = group.lines[0], group.lines[-1]
        indent = (line.x0 - above.x0) / line.size
        in_code = self.is_code(first)
        is_code = self.is_code(line) or (in_code and may_go_on_as_code(line))
        if not (in_code or ends_early) and URL.fullmatch(line.text) and not line.has_drawn_bullet:
            return indent > MIN_INDENT and not (
                self._is_flush(above) or MARKER.match(above.text) or above.has_drawn_bullet
            )
        if is_code != in_code:
            # Inline code may fill a whole line of a sentence or a list item.
            wraps = abs(indent) < MAX_INDENT and above.x1 > self.right - _FULL_LINE_SLACK * line.size
            # If it ends the sentence, the full stop after it is in the font of the text.
            closes = is_code and line.text[-1] in FULL_STOPS and not line.fragments[-1].style.monospace
            wraps = wraps or (closes and indent < MAX_INDENT and above.text[-1] not in _ITEM_ENDS)
            is_apart = line.baseline - above.baseline > DOUBLE_SPACING * line.size
            if ends_early or (is_apart and not line.text[0].islower()) or not (wraps or MARKER.match(first.text)):
                return True
        elif is_code:
            return False
        if _is_contents_entry(above) or _starts_item(group, line, ends_early):
            return True
        if above.text[-1] in HYPHENS and line.text[0].islower():
            return False
        sentence_ends = ends_sentence(above.text)
        may_end = sentence_ends or ends_early
        is_justified = len(group.lines) > 1 and abs(indent) < MIN_INDENT and self._is_flush(above)
        is_justified = is_justified and (above.text[-1] == "," or self._is_flush(line))
        if may_end and not is_justified and (CAPTION.match(line.text) or SOURCE_NOTE.match(line.text)):
            return True
        if ends_early and first.bold and above.bold and not line.bold and not CAPTION.match(first.text):
            return True  # Even if the text under a title starts with a bold word.
        if not is_justified and _changes_style(above, line) and (may_end or not continues_sentence(above, line)):
            return (may_end or above.bold != line.bold) and not CAPTION.fullmatch(above.text.rstrip(".:"))
        if _is_numbered_title(group, line, ends_early):
            return True
        # A single line above may be a whole paragraph, or the last line of one from the page before.
        is_ended = (len(group.lines) == 1 and may_end) or (ends_early and above.text[-1] in _ITEM_ENDS)
        is_closed = sentence_ends or above.text[-1] in _ITEM_ENDS
        is_full = line.x1 > self.right - _FULL_LINE_SLACK * line.size
        if not MARKER.match(first.text):
            if is_ended and self._has_indent(line) and (is_closed or is_full):
                return True
        elif ends_early and BULLET.match(first.text) and line.x0 < first.x0 + ROUNDING and not line.text[0].islower():
            return True  # The text after a list starts at its bullets.
        if abs(indent) > MIN_INDENT and share_centre(above, line):
            return False
        if abs(indent) > MIN_INDENT and not continues_sentence(above, line):
            if len(group.lines) > 1:
                return may_end or (indent < 0 and not (self._is_flush(above) and above.text[-1].islower()))
            # After a single line, an indent may be a hanging one.
            return sentence_ends and indent > 0 and not MARKER.match(first.text) and line.x1 > above.x1 + line.size
        return ends_early and sentence_ends and not line.text[0].islower()

    def _ends_early(self, above: TextLine, line: TextLine, local_edge: float) -> bool:
        """Whether the line above was ended on purpose, and not for lack of room."""
        if next_word_fits(above, line, min(local_edge, self.right)):
            return True
        is_short = above.x1 - self.left < _HALF_FULL * (self.right - self.left) and len(above.text) < _SHORT_LINE
        return is_short and not continues_sentence(above, line) and next_word_fits(above, line, self.right)

    def _is_unjustified(self, lines: Sequence[TextLine]) -> bool:
        """Whether the last line ends a sentence short of the edge that the lines before it keep to exactly."""
        last, before = lines[-1], lines[-_EDGE_LINES:-1]
        return (
            len(before) > 1
            and self.right - last.x1 > _MIN_SHORTFALL * last.size
            and all(abs(line.x1 - self.right) < _EXACT_SLACK * line.size for line in before)
            and ends_sentence(last.text, TERMINATORS)
        )

    def split_into_paragraphs(self, lines: Sequence[TextLine]) -> Iterator[LineGroup]:
        """Split evenly spaced lines by their indents, styles and wording."""
        group = LineGroup([lines[0]], self.left, self.right)
        is_address = _is_address(lines)
        hanging = hanging_indent(lines, self.right)
        if hanging and any(line.has_drawn_bullet or _is_contents_entry(line) for line in lines):
            hanging = None  # The indents are the levels of a list or of the contents.
        for at, (above, line) in enumerate(itertools.pairwise(lines), 1):
            edge = max(other.x1 for other in lines[max(at - _EDGE_LINES, 0) : at + 2])
            ends_early = self._ends_early(above, line, edge) or self._is_unjustified(group.lines)
            if hanging and not (ends_early or MARKER.match(line.text)):
                starts = abs(line.x0 - hanging[0]) < ROUNDING and not continues_sentence(above, line)
            else:
                starts = self._starts_paragraph(group, line, ends_early)
            if starts or (hanging and ends_early and abs(line.x0 - hanging[0]) < ROUNDING):
                yield group
                group = LineGroup([line], self.left, self.right)
                continue
            centred = share_centre(above, line) and abs(line.x0 - above.x0) > ROUNDING
            cut_off = above.x1 - above.x0 < (edge - above.x0) / 2 or not line.text[0].islower()
            tabbed = above.tabbed and not (above.text[-1].isalpha() and continues_sentence(above, line))
            if (tabbed or is_address or (ends_early and cut_off and not centred)) and above.text[-1] not in HYPHENS:
                group.hard_breaks.add(line)
            group.lines.append(line)
        yield group


def _right_edge(lines: Sequence[TextLine]) -> float:
    """Where the column ends, disregarding a few lines that overflow it."""
    ends = sorted((line.x1 for line in lines), reverse=True)
    edge, further_in = ends[int(_OVERFLOW_SHARE * len(ends))], ends[int(2 * _OVERFLOW_SHARE * len(ends))]
    return edge if ends[0] - edge > ROUNDING and further_in > edge - ROUNDING else ends[0]


def _with_icons_first(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines, with each picture that stands beside a line moved before it, so that it parts no paragraph."""
    ordered = list(lines)
    for at in range(1, len(ordered)):
        above, picture = ordered[at - 1 : at + 1]
        if (
            picture.block
            and not picture.fragments
            and above.text
            and picture.top < above.bottom
            and picture.x1 < above.x0
        ):
            ordered[at - 1 : at + 1] = picture, above
    return ordered


def group_column(lines: Sequence[TextLine], spacing: LineSpacing, typewritten: bool) -> list[LineGroup]:
    """The groups of a column's lines, which come from the top down."""
    lines = _with_icons_first(lines)
    left = min(line.x0 for line in lines)
    column = _TextColumn(left, _right_edge(lines), spacing, typewritten, first_line_indent(lines))
    groups: list[LineGroup] = []
    for evenly_spaced in column.split_at_gaps(lines):
        for group in column.split_into_paragraphs(evenly_spaced):
            first = group.lines[0]
            is_code = not first.block and column.is_code(first)
            is_code = is_code and all(column.is_code(line) or may_go_on_as_code(line) for line in group.lines[1:])
            if first.block:
                group.kind = BlockKind.IMAGE  # Tables and charts too count as pictures, so no rule for text applies.
            elif is_code and not _is_code_entry(group.lines[-1]):
                group.kind, group.reason = BlockKind.CODE, LayoutReason.FIXED_WIDTH_FONT
                last = groups[-1].lines[-1] if groups and groups[-1].kind is BlockKind.CODE else None
                if last and first.baseline - last.baseline < _MAX_CODE_STEP * first.size and same_size(last, first):
                    groups[-1].lines += group.lines  # The code goes on after a blank line.
                    continue
            elif _is_contents_entry(group.lines[-1]):
                group.is_contents, group.tight = True, bool(groups and groups[-1].is_contents)
            groups.append(group)
    return groups
