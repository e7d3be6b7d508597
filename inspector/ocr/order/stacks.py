"""Chains lines into stacks, each of which is a column or a part of one, and tells running text from other stacks."""

from __future__ import annotations

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.lines.geometry import DESCENT
from inspector.ocr.order.gutters import LEAST_COLUMN, SLACK, BoxedLine
from inspector.text.sentences import INDEX_ENTRY, ends_sentence
from inspector.text.words import word_count

_LINE_GAP = 1.6  # In ems: lines that are further apart are in different stacks.
# In ems: pieces that are closer are one line, and pieces that are further apart are not.
_TOUCHING, _WIDEST_SPACE = 0.1, 5
_NEAR_ROWS, _INDENT = 2.2, 1.5  # In ems: the reach of two more lines, and a paragraph's indent.
HEADING_SIZE = 1.3  # A heading is so many times as large as its text.
_SAME_SIZE = 1.25  # Sizes that are measured from the ink of one font differ by less than this factor.
DISPLAY_SIZE = 1.6  # Type that is so many times as large is a title or a pull quote.
_SAME_STEP = 0.12  # The steps between the baselines of a paragraph differ by less than this share.
# Running text has at least so many lines of so many words, and this share of its lines fill that share of its width.
_PROSE_LINES, _PROSE_WORDS, _FULL_SHARE, _FULL_WIDTH = 3, 3, 0.55, 0.75
_INDEX_LINES = 7  # More entries than this are an index.
_RUN_ON_SHARE = 0.4  # At least this share of the lines of running text start within a sentence.
MOST_STACKS = 150  # Sorting takes cubic time, and a page with more regions is a map or a drawing.
HEADING_GAP = 3  # In ems: a heading stands no further above its text.
OVERHANG = 3  # In ems: an indent or a ragged edge makes a part of a column at most so much narrower.


class Stack:
    """Lines that are read from the top down, and each row of them from left to right."""

    def __init__(self, lines: Iterable[BoxedLine]) -> None:
        self.rows: list[list[BoxedLine]] = []
        for one in sorted(lines, key=lambda one: one.box.y1):
            if not self.rows or one.box.y1 - self.rows[-1][0].box.y1 > one.line.size / 2:
                self.rows.append([])
            self.rows[-1].append(one)
        for row in self.rows:
            row.sort(key=lambda one: one.box.x0)
        self.lines = [one for row in self.rows for one in row]
        self.size: float = median(one.line.size for one in self.lines)
        self.bounds = box = Box.around(one.box for one in self.lines)
        slack = min(SLACK * self.size, box.width / 3)
        self.box = box._replace(x0=box.x0 + slack, x1=box.x1 - slack)

    @staticmethod
    def joined(stacks: Iterable[Stack]) -> Stack:
        return Stack(one for stack in stacks for one in stack.lines)

    @functools.cached_property
    def full_rows(self) -> list[bool]:
        """Each row is measured against its neighbours, as a column narrows where it flows around a picture."""
        widths = [row[-1].box.x1 - row[0].box.x0 for row in self.rows]
        return [width > _FULL_WIDTH * max(widths[max(at - 1, 0) : at + 2]) for at, width in enumerate(widths)]

    @functools.cached_property
    def paragraph_starts(self) -> list[float]:
        """The lower edges of the rows that may start a paragraph: those after a short row, or after a sentence."""
        ends = (
            not full or ends_sentence(row[-1].line.line.text)
            for row, full in zip(self.rows, self.full_rows, strict=True)
        )
        return [row[0].box.y1 for row, starts in zip(self.rows, [True, *ends], strict=False) if starts]

    @property
    def is_narrow(self) -> bool:
        """Whether it has room only for markers or figures, each of which stands for itself."""
        return self.box.width < LEAST_COLUMN * self.size

    def evened(self) -> Stack:
        """Running text with one size for each run of evenly spaced rows, as varying sizes would cut its paragraphs."""
        if not self.is_prose:
            return self
        baselines = [row[0].box.y1 - DESCENT * row[0].line.size for row in self.rows]
        steps = [after - before for before, after in itertools.pairwise(baselines)]
        runs = [[0]]
        for at, step in enumerate(steps):
            if any(
                abs(step - other) < _SAME_STEP * step for other in steps[max(at - 1, 0) : at] + steps[at + 1 : at + 2]
            ):
                runs[-1].append(at + 1)
            else:
                runs.append([at + 1])
        lines = []
        for run in runs:
            own = [one for at in run for one in self.rows[at]]
            size = median(one.line.size for one in own)
            lines += [one._replace(line=one.line._replace(size=size)) for one in own]
        return Stack(lines)

    @functools.cached_property
    def is_prose(self) -> bool:
        """Whether it is running text, or an index, which is read in the same way."""
        rows = (row for row, is_full in zip(self.rows, self.full_rows, strict=True) if is_full)
        full = [" ".join(one.line.line.text for one in row) for row in rows]
        entries = sum(bool(INDEX_ENTRY.search(row[-1].line.line.text)) for row in self.rows)
        return entries > max(_INDEX_LINES, len(self.rows) / 2) or (
            len(full) >= max(_PROSE_LINES, _FULL_SHARE * len(self.rows))
            and median(map(word_count, full)) >= _PROSE_WORDS
            and sum(not (text[0].isupper() or text[0] in "0123456789([") for text in full) >= _RUN_ON_SHARE * len(full)
        )


def are_level(one: Box, other: Box) -> bool:
    return one.y0 < other.y1 and other.y0 < one.y1


def share_column(one: Box, other: Box) -> bool:
    return one.x0 < other.x1 and other.x0 < one.x1


def is_same_size(one: Stack, other: Stack, ratio: float = _SAME_SIZE) -> bool:
    return 1 / ratio < other.size / one.size < ratio


_Links = dict[Stack, list[Stack]]


def _overlap(one: Box, other: Box, em: float) -> bool:
    """Whether two lines share a column. A last line may be a single short word."""
    return min(one.x1, other.x1) - max(one.x0, other.x0) > min(2 * SLACK * em, one.width / 2, other.width / 2)


def _neighbours(lines: Sequence[Stack]) -> tuple[_Links, _Links]:
    """For each line, those right over it and those right under it.

    Where there are several, only those of its own size count, so that a column goes on past a pull quote.
    """
    index = SpatialIndex((one.bounds, one) for one in lines)
    above: _Links = defaultdict(list)
    below: _Links = defaultdict(list)
    for one in lines:
        box = one.bounds
        near = index.overlapping(box._replace(y0=box.y1, y1=box.y1 + _LINE_GAP * one.size))
        lower = [other for other in near if other.box.y0 > box.centre[1] and _overlap(box, other.bounds, one.size)]
        nearest = min((other.box.y1 for other in lower), default=0)
        below[one] = [other for other in lower if other.box.centre[1] < nearest]
        for other in below[one]:
            above[other].append(one)
    for links in above, below:
        for one, others in links.items():
            ratio = _SAME_SIZE if len(others) > 1 else DISPLAY_SIZE
            links[one] = [other for other in others if is_same_size(one, other, ratio)]
    return above, below


def _are_one_line(left: BoxedLine, right: BoxedLine, index: SpatialIndex[Box]) -> bool:
    """Whether the gap between two pieces is a wide space: a line near it spans it, and no column starts after it."""
    em, (_, y), start, end = min(left.line.size, right.line.size), right.box.centre, left.box.x1, right.box.x0
    if not _TOUCHING * em < end - start < _WIDEST_SPACE * em:
        return end - start <= _TOUCHING * em
    if max(left.line.size, right.line.size) > DISPLAY_SIZE * em:
        return False
    spanned = False
    for top in y - _NEAR_ROWS * em - em, y + em:
        near = index.overlapping(Box(start, top, end + _INDENT * em, top + _NEAR_ROWS * em))
        if any(box.x0 < start and end < box.x1 for box in near):
            spanned = True
        elif sum(abs(box.x0 - end) < _INDENT * em for box in near) > 1:
            return False
    return spanned


def _whole_lines(pieces: Sequence[BoxedLine]) -> Iterator[Stack]:
    """The detector parts a justified line at its wide spaces."""
    index = SpatialIndex((one.box, one.box) for one in pieces)
    for row in Stack(pieces).rows:
        starts = [at for at in range(1, len(row)) if not _are_one_line(row[at - 1], row[at], index)]
        yield from (Stack(row[start:stop]) for start, stop in itertools.pairwise([0, *starts, len(row)]))


def _starts_section(upper: Stack, lower: Stack) -> bool:
    """Whether a line stands apart, and is a heading or lies under only the right half of the line over it."""
    is_other = lower.size > HEADING_SIZE * upper.size or lower.box.x0 > upper.box.centre[0]
    return is_other and lower.box.y0 - upper.box.y1 > upper.size / 2


def _are_ruled_off(upper: Stack, lower: Stack, rules: SpatialIndex[Box]) -> bool:
    """Whether a rule lies between two lines. An underline is within the upper one's box."""
    between = rules.overlapping(lower.box._replace(y0=upper.box.y1, y1=lower.box.centre[1]))
    return any(rule.width > LEAST_COLUMN * lower.size for rule in between)


def find_stacks(boxed: Iterable[BoxedLine], rules: Sequence[Box]) -> list[Stack]:
    """Chains of lines in which each is the only line right under the one before, and that one the only line over it."""
    lines = list(_whole_lines(list(boxed)))
    index = SpatialIndex((rule, rule) for rule in rules)
    above, below = _neighbours(lines)
    chains: dict[Stack, list[Stack]] = {}  # By the last line.
    for one in sorted(lines, key=lambda one: one.box.y0):
        continues = len(above[one]) == 1 and below[above[one][0]] == [one]
        continues = continues and not (_are_ruled_off(above[one][0], one, index) or _starts_section(above[one][0], one))
        chains[one] = chains.pop(above[one][0]) if continues else []
        chains[one].append(one)
    return _with_strays(list(chains.values()))


def _with_strays(chains: Sequence[list[Stack]]) -> list[Stack]:
    """The chains as stacks. A lone line that a chain passes by, as its size was misjudged, is put back into it."""
    index = SpatialIndex((one.box, chain) for chain in chains if len(chain) > 1 for one in chain)
    kept = [chain for chain in chains if len(chain) > 1]
    for (one,) in [chain for chain in chains if len(chain) == 1]:
        y = one.box.centre[1]
        over, under = (
            index.overlapping(one.box._replace(y0=top, y1=top + one.size))
            for top in (y - 1.5 * one.size, y + one.size / 2)
        )
        if over and under and over[0] is under[0]:
            over[0].append(one)
        else:
            kept.append([one])
    return list(map(Stack.joined, kept))
