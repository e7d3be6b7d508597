"""Groups the lines of a column into paragraphs, list items and code."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from inspector.model import BlockKind
from inspector.page.layout.blocks.heading_score import SAME_SIZE
from inspector.page.layout.lines.text_line import TextLine, is_raised, next_word_fits
from inspector.page.layout.patterns import (
    BULLET,
    CAPTION,
    LABEL,
    LEADERS,
    MARKER,
    NOTE_MARK,
    PAGE_NUMBER,
    SECTION_NUMBER,
    SOURCE,
)
from inspector.text.hyphenation import HYPHENS
from inspector.text.sentences import ends_sentence

# Ems from baseline to baseline: the most in a paragraph whose leading is unknown, and in double-spaced text.
_LEADING, _WIDEST_LEADING = 1.55, 2.7
# Ems by which a line must move to count as indented.
_INDENT = 0.6
# A recogniser only estimates sizes, so those within this factor are one size.
_SAME_ESTIMATE = 1.35
# Code is often set this much smaller than its sentence.
_SAME_CODE = 1.15
# Ems by which a step may exceed the leading within a paragraph. A tall formula pushes a sentence's lines apart.
_SLACK, _SENTENCE_SLACK = 0.17, 0.55
# Ems by which the centres of centred lines may differ.
_CENTRED = 0.3
# A line that fills less than this share of its column may have been ended on purpose.
_HALF_FULL = 0.55
# Characters: even a newspaper's columns rarely have lines that are all shorter.
_SHORT_LINE = 40
_INVISIBLE = 3  # PDF 32000-1, 9.3.6


@dataclass(slots=True, eq=False)
class LineGroup:
    """A block in the making."""

    lines: list[TextLine]
    left: float  # The edges of its column.
    right: float
    kind: BlockKind = BlockKind.PARAGRAPH
    reason: str | None = None
    marker: str | None = None
    level: int | None = None
    tight: bool = False
    is_contents: bool = False  # An entry of a table of contents or an index.
    hard_breaks: set[TextLine] = field(
        default_factory=set
    )  # The lines that start afresh though there was room before them.

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


class LineSpacing:
    """The distance between the lines of a paragraph, for each size on the page."""

    def __init__(self, columns: Iterable[Sequence[TextLine]]) -> None:
        steps: dict[int, list[float]] = {}
        for column in columns:
            for above, line in itertools.pairwise(column):
                if len(above.text) > 15 and line.text and continues_sentence(above, line) and same_size(above, line):
                    step = (line.baseline - above.baseline) / line.size
                    if 0.8 < step < _WIDEST_LEADING:
                        steps.setdefault(round(line.size), []).append(step)
        self._usual = {size: statistics.median_low(own) for size, own in steps.items() if len(own) > 1 or own[0] < 2}

    def parts(self, above: TextLine, line: TextLine) -> bool:
        """Whether there is more space between two lines than within a paragraph."""
        size = max(above.size, line.size)
        usual = self._usual.get(round(size))
        slack = _SENTENCE_SLACK if continues_sentence(above, line) else _SLACK
        return (line.baseline - above.baseline) / size > (usual + slack if usual else _LEADING - _SLACK + slack)


def continues_sentence(above: TextLine, line: TextLine) -> bool:
    """Whether a line's wording continues the sentence of the one before."""
    first = line.text[0]
    caseless = first.isalpha() and not first.isupper()
    return caseless and not (ends_sentence(above.text) or line.has_drawn_bullet or MARKER.match(line.text))


def is_estimated(line: TextLine) -> bool:
    """Whether a line's size and font come from a recogniser: ours, or the one that made an invisible text layer."""
    return line.main.span.confidence is not None or line.main.style.render_mode == _INVISIBLE


def same_size(one: TextLine, other: TextLine) -> bool:
    limit = _SAME_ESTIMATE if is_estimated(one) else SAME_SIZE
    if one.main.style.monospace != other.main.style.monospace:
        limit = max(limit, _SAME_CODE)
    return one.size < limit * other.size and other.size < limit * one.size


def is_contents_entry(line: TextLine) -> bool:
    """Whether a line ends with a page number that is set apart, as in a table of contents."""
    if LEADERS.search(line.text[-40:]):
        return True
    parts = line.parts
    return (
        len(parts) > 1 and parts[-1].x0 - parts[-2].x1 > 2 * line.size and bool(PAGE_NUMBER.fullmatch(parts[-1].text))
    )


def starts_raised(line: TextLine) -> bool:
    first = line.fragments[0]
    return is_raised(first, line) and bool(NOTE_MARK.match(first.text))


def _changes_style(above: TextLine, line: TextLine) -> bool:
    """Whether two lines are each in one face or colour, and not in the same."""
    if above.bold != line.bold:
        plain = line if above.bold else above
        return not plain.fragments[0 if above.bold else -1].style.bold
    one, other = above.main.style, line.main.style
    if one.font == other.font and one.colour == other.colour:
        return False
    ours = {(fragment.style.font, fragment.style.colour) for fragment in above.fragments}
    return ours.isdisjoint((fragment.style.font, fragment.style.colour) for fragment in line.fragments)


def _share_centre(above: TextLine, line: TextLine) -> bool:
    return abs(line.centre - above.centre) < _CENTRED * line.size


def _is_address(section: Sequence[TextLine]) -> bool:
    """Whether each line starts afresh, as an address or a list of labels does, though no margin may show that."""
    if len(section) > 1 and all(LABEL.match(line.text) for line in section):
        return True
    return (
        len(section) > 2
        and section[-1].text[-1] != "."
        and all(len(line.text) < _SHORT_LINE and (line.text[0].isupper() or line.text[0].isdigit()) for line in section)
    )


class _TextColumn(NamedTuple):
    left: float
    right: float
    spacing: LineSpacing
    typewritten: bool  # The page's ordinary text is in a fixed-width font.

    def is_code(self, line: TextLine) -> bool:
        if self.typewritten or not line.fragments[0].style.monospace:
            return False
        return line.monospace or any(p.style.monospace and p.text.endswith(("#", "//", "/*")) for p in line.fragments)

    def sections(self, lines: Sequence[TextLine]) -> Iterator[list[TextLine]]:
        """Cut at gaps and at changes of size."""
        start = 0
        for at in range(1, len(lines)):
            above, line = lines[at - 1], lines[at]
            if (
                above.block
                or line.block
                or not same_size(above, line)
                or self.spacing.parts(above, line)
                or line.x0 > above.x1 + 4 * line.size
                or line.x1 < above.x0 - 4 * line.size
            ):
                yield list(lines[start:at])
                start = at
        yield list(lines[start:])

    def _starts_item(self, group: LineGroup, line: TextLine, short: bool) -> bool:
        above = group.lines[-1]
        if line.has_drawn_bullet:
            return True
        if starts_raised(line) and (short or ends_sentence(above.text) or starts_raised(group.lines[0])):
            return True
        if not (marker := MARKER.match(line.text)):
            outdented = line.x0 < above.x0 - _INDENT * line.size or len(group.lines) == 1
            return bool(line.parts and outdented and NOTE_MARK.fullmatch(line.parts[0].text))
        if (
            BULLET.match(marker[0])
            or short
            or above.text[-1] in ".:;!?"
            or (line.parts and line.parts[0].text == marker[0])
        ):
            return True
        return bool(MARKER.match(group.lines[0].text)) and abs(group.lines[0].x0 - line.x0) < line.size

    def _starts_paragraph(self, group: LineGroup, line: TextLine, short: bool) -> bool:
        above, first = group.lines[-1], group.lines[0]
        shift = (line.x0 - above.x0) / line.size
        if self.is_code(line) != self.is_code(first):
            wrapped = not short and abs(shift) < 2 and above.x1 > self.right - 3 * line.size
            if not wrapped and not (MARKER.match(first.text) and not short):
                return True
        elif self.is_code(line):
            return False
        if is_contents_entry(above) or self._starts_item(group, line, short):
            return True
        if above.text[-1] in HYPHENS and line.text[0].islower():
            return False
        closed = ends_sentence(above.text)
        if (closed or short) and (CAPTION.match(line.text) or SOURCE.match(line.text)):
            return True
        if _changes_style(above, line) and (short or closed or not continues_sentence(above, line)):
            return not (
                CAPTION.fullmatch(above.text.rstrip(".:")) or (above.bold == line.bold and not short and not closed)
            )
        if above.bold and line.bold and SECTION_NUMBER.match(line.text) and (short or SECTION_NUMBER.match(first.text)):
            return True
        if _share_centre(above, line) and abs(shift) > _INDENT:
            return False
        if abs(shift) > _INDENT and not continues_sentence(above, line):
            if len(group.lines) > 1:
                return closed or short or shift < 0
            return closed and shift > 0 and not MARKER.match(first.text) and line.x1 > above.x1 + line.size
        return short and closed and not line.text[0].islower()

    def groups(self, section: Sequence[TextLine]) -> Iterator[LineGroup]:
        group = LineGroup([section[0]], self.left, self.right)
        is_address = _is_address(section)
        for at in range(1, len(section)):
            above, line = section[at - 1], section[at]
            edge = max(other.x1 for other in section[max(at - 3, 0) : at + 2])
            short = next_word_fits(above, line, min(edge, self.right))
            if (
                not short
                and above.x1 - self.left < _HALF_FULL * (self.right - self.left)
                and len(above.text) < _SHORT_LINE
            ):
                short = not continues_sentence(above, line) and next_word_fits(above, line, self.right)
            if self._starts_paragraph(group, line, short):
                yield group
                group = LineGroup([line], self.left, self.right)
                continue
            centred = _share_centre(above, line) and abs(line.x0 - above.x0) > 1
            cut_off = above.x1 - above.x0 < 0.5 * (edge - above.x0) or not line.text[0].islower()
            tabbed = above.tabbed and not (above.text[-1].isalpha() and continues_sentence(above, line))
            if (tabbed or is_address or (short and cut_off and not centred)) and above.text[-1] not in HYPHENS:
                group.hard_breaks.add(line)
            group.lines.append(line)
        yield group


def _right_edge(lines: Sequence[TextLine]) -> float:
    """Where the column ends, disregarding a few lines that overflow it."""
    ends = sorted(line.x1 for line in lines)
    edge = ends[-1 - len(ends) // 8]
    return edge if ends[-1] - edge > 1 and ends[-1 - len(ends) // 4] > edge - 1 else ends[-1]


def group_column(lines: Sequence[TextLine], spacing: LineSpacing, typewritten: bool) -> list[LineGroup]:
    column = _TextColumn(min(line.x0 for line in lines), _right_edge(lines), spacing, typewritten)
    found: list[LineGroup] = []
    for section in column.sections(lines):
        for group in column.groups(section):
            first = group.lines[0]
            if first.block:
                group.kind = BlockKind.IMAGE  # Whatever it is, no rule for text applies.
            elif is_contents_entry(group.lines[-1]):
                group.is_contents, group.tight = True, bool(found and found[-1].is_contents)
            elif all(map(column.is_code, group.lines)):
                group.kind, group.reason = BlockKind.CODE, "Its lines are in a fixed-width font"
                last = found[-1].lines[-1] if found and found[-1].kind is BlockKind.CODE else None
                if last and first.baseline - last.baseline < _WIDEST_LEADING * first.size and same_size(last, first):
                    found[-1].lines += group.lines
                    continue
            found.append(group)
    return found
