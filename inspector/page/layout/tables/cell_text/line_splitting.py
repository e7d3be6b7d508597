"""Splits a line that holds the text of several cells."""

from __future__ import annotations

import bisect
import itertools
import math
import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from inspector.model import Layer
from inspector.page.glyphs.spacing import WORD_GAP
from inspector.page.layout.graphics import ROUNDING, ParallelRules
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextFragment, TextLine
from inspector.page.layout.patterns import NUMERIC

# Ems: a gap wider than this is no ordinary space, and may separate two cells.
_WIDE_SPACE = 0.45
# Ems: a line is split at a space this near to a vertical rule, or where its text overlaps by this much.
_RULE_REACH = 0.5
# Points by which the left edges of the cells in one column may differ.
START_SLACK = 0.3
# So many cells do not end in one place by chance.
_MIN_FLUSH_CELLS = 3
_DIGIT_GROUP = re.compile(r"\d{3}\b")


class _CellEdges(NamedTuple):
    """Where the table's lines start and end."""

    starts: Set[int]  # In whole points, like the ends.
    ends: Counter[int]
    exact_starts: Sequence[float]  # From left to right.


class WordSplitter:
    """Splits fragments into words, and remembers the results."""

    def __init__(self, orientation: PageOrientation) -> None:
        self._orientation = orientation
        self._words: dict[TextFragment, list[TextFragment]] = {}

    def split(self, fragment: TextFragment) -> list[TextFragment]:
        """The fragment's words, or the fragment itself if its span's words do not spell its text."""
        if " " not in fragment.text or fragment.before or fragment.after:
            return [fragment]
        if fragment not in self._words:
            spans = (word for word in fragment.span.words() if word.text.strip())
            words = [TextFragment.of(word, fragment.order, self._orientation) for word in spans]
            self._words[fragment] = words if [word.text for word in words] == fragment.text.split() else [fragment]
        return list(self._words[fragment])


def crossed_boundaries(line: TextLine, xs: Sequence[float]) -> Sequence[float]:
    """The boundaries between columns that a line reaches across."""
    return xs[bisect.bisect(xs, line.x0 + ROUNDING) : bisect.bisect(xs, line.x1 - ROUNDING)]


def are_two_figures(left: TextFragment, right: TextFragment) -> bool:
    """Whether two neighbouring words are figures of their own. In "1 250" they are one."""
    is_one = left.text[-1] in ".," or (left.text.isdecimal() and _DIGIT_GROUP.match(right.text))
    is_spaced = right.x0 - left.x1 > WORD_GAP * left.size
    return bool(is_spaced and not is_one and NUMERIC.fullmatch(left.text) and NUMERIC.fullmatch(right.text))


def _are_two_cells(left: TextFragment, right: TextFragment, edges: _CellEdges) -> bool:
    """Whether two words are figures, or both end exactly where other cells do, as headers that are flush right."""
    is_flush = min(edges.ends[round(left.x1)], edges.ends[round(right.x1)]) >= _MIN_FLUSH_CELLS
    return is_flush or are_two_figures(left, right)


def _starts_anew(before: TextFragment, word: TextFragment) -> bool:
    return not word.text.islower() or word.style.monospace != before.style.monospace


def _after_overflow(words: Sequence[TextFragment], x: float, edges: _CellEdges) -> int | None:
    """The word that starts the cell to the right of a rule, even if the text before it overflows that rule."""
    at = bisect.bisect(edges.exact_starts, x)
    start = edges.exact_starts[at] if at < len(edges.exact_starts) else math.inf
    flush = (at for at, word in enumerate(words) if abs(word.x0 - start) < START_SLACK and start - x < word.size)
    return next(flush, None)


def _split_line(
    line: TextLine, xs: Sequence[float], edges: _CellEdges, vertical: ParallelRules, splitter: WordSplitter
) -> list[TextLine]:
    crossed = crossed_boundaries(line, xs)
    if not crossed or (len(line.fragments) == 1 and " " not in line.text):
        return [line]
    ruled = [x for x in crossed if vertical.cover(x, line.top, line.bottom)]
    if any(rule.drawn for x in crossed for rule in vertical.at(x)) and not ruled:
        return [line]  # The rule stops short of this line, so the line is in a merged cell.
    # Each cell of a merged row may still be shaded on its own.
    ruled = [x for x in ruled if any(rule.drawn and rule.covers(line.top, line.bottom) for rule in vertical.at(x))]
    words = [
        word
        for fragment in line.fragments
        for word in (splitter.split(fragment) if any(fragment.x0 < x < fragment.x1 for x in crossed) else [fragment])
    ]
    spaces = range(1, len(words))  # Each by the word after it.
    cuts, flush_cuts = set(), set()
    for x in crossed if spaces else ():
        distance, nearest = min((max(words[at - 1].x1 - x, x - words[at].x0), at) for at in spaces)
        distance, gap = distance / line.size, (words[nearest].x0 - words[nearest - 1].x1) / line.size
        if x in ruled:
            if after_overflow := _after_overflow(words, x, edges):
                cuts.add(after_overflow)
            elif distance < _RULE_REACH or gap < -_RULE_REACH:
                cuts.add(nearest)
        elif distance < 1 and (gap > _WIDE_SPACE or _are_two_cells(words[nearest - 1], words[nearest], edges)):
            cuts.add(nearest)
        else:
            # An ordinary space separates cells if the next word starts exactly where other cells of its column do.
            column = bisect.bisect(xs, x)
            flush = (
                at for at in spaces if round(words[at].x0) in edges.starts and bisect.bisect(xs, words[at].x0) == column
            )
            if (first := next(flush, None)) and (
                len(crossed) == len(xs) or _starts_anew(*words[first - 1 : first + 1])
            ):
                flush_cuts.add(first)
    # In a sentence that runs across many columns, some word starts in line with one of them by chance.
    if 2 * len(cuts | flush_cuts) > len(crossed):
        cuts |= flush_cuts
    if not cuts:
        return [line]
    return [TextLine.of(words[start:stop]) for start, stop in itertools.pairwise([0, *sorted(cuts), len(words)])]


def _without_struck_cell(line: TextLine, xs: Sequence[float]) -> TextLine:
    """Struck-out words in the cell before a line must not draw it into their column."""
    if not line.fragments or not any(span.layer is Layer.DELETED for span in line.fragments[0].before):
        return line
    start = min(fragment.x0 for fragment in line.fragments)
    return replace(line, x0=start) if any(x < start + ROUNDING for x in crossed_boundaries(line, xs)) else line


def split_at_columns(
    lines: Sequence[TextLine], xs: Sequence[float], vertical: ParallelRules, splitter: WordSplitter
) -> list[TextLine]:
    """The lines, split wherever one goes on in another cell. `xs` are the boundaries between the columns."""
    lines = [_without_struck_cell(line, xs) for line in lines]
    slacks = -START_SLACK, START_SLACK
    edges = _CellEdges(
        {round(line.x0 + slack) for line in lines for slack in slacks},
        Counter(end for line in lines for end in {round(line.x1 + slack) for slack in slacks}),
        sorted(line.x0 for line in lines),
    )
    return [part for line in lines for part in _split_line(line, xs, edges, vertical, splitter)]
