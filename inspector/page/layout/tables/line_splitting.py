"""Splits a line that holds the text of several cells."""

from __future__ import annotations

import bisect
import functools
import itertools
from collections.abc import Callable, Sequence, Set
from dataclasses import replace

from inspector.page.judged_page import Span
from inspector.page.layout.graphics import ROUNDING, ParallelRules
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextFragment, TextLine

# Ems: a gap wider than this is no ordinary space, and may separate two cells.
_WIDE_SPACE = 0.45
# Ems: a line is split at a space this near to a vertical rule, or where its text overlaps by this much.
_RULE_REACH = 0.5
# Points by which the left edges of the cells in one column may differ.
_START_SLACK = 0.3


class WordSplitter:
    """Splits fragments into words. The page's words are worked out only if a fragment reaches across a boundary."""

    def __init__(self, words: Callable[[], Sequence[Span]], orientation: PageOrientation) -> None:
        self._words, self._orientation = words, orientation

    @functools.cached_property
    def _by_baseline(self) -> dict[int, list[TextFragment]]:
        found: dict[int, list[TextFragment]] = {}
        for word in self._words():
            if word.text.strip():
                fragment = TextFragment.of(word, 0, self._orientation)
                found.setdefault(round(fragment.baseline), []).append(fragment)
        return found

    def split(self, fragment: TextFragment) -> list[TextFragment]:
        """The fragment's words, or the fragment itself if the words at its place do not spell its text."""
        if " " not in fragment.text or fragment.before or fragment.after:
            return [fragment]
        words = [
            replace(word, order=fragment.order)
            for word in self._by_baseline.get(round(fragment.baseline), ())
            if fragment.x0 <= (word.x0 + word.x1) / 2 <= fragment.x1 and word.span.layer is fragment.span.layer
        ]
        return words if [word.text for word in words] == fragment.text.split() else [fragment]


def crossed_boundaries(line: TextLine, xs: Sequence[float]) -> Sequence[float]:
    """The boundaries between columns that a line reaches across."""
    return xs[bisect.bisect(xs, line.x0 + ROUNDING) : bisect.bisect(xs, line.x1 - ROUNDING)]


def _split_line(
    line: TextLine, xs: Sequence[float], cell_starts: Set[int], vertical: ParallelRules, splitter: WordSplitter
) -> list[TextLine]:
    crossed = crossed_boundaries(line, xs)
    if not crossed or (len(line.fragments) == 1 and " " not in line.text):
        return [line]
    ruled = [x for x in crossed if vertical.cover(x, line.top, line.bottom)]
    if any(vertical.at(x) for x in crossed) and not ruled:
        return [line]  # The rule stops short of this line, so the line is in a merged cell.
    words = [
        word
        for fragment in line.fragments
        for word in (splitter.split(fragment) if any(fragment.x0 < x < fragment.x1 for x in crossed) else [fragment])
    ]
    spaces = range(1, len(words))  # Each by the word after it.
    cuts = set()
    for x in crossed if spaces else ():
        distance, nearest = min((max(words[at - 1].x1 - x, x - words[at].x0), at) for at in spaces)
        distance, gap = distance / line.size, (words[nearest].x0 - words[nearest - 1].x1) / line.size
        if x in ruled:
            if distance < _RULE_REACH or gap < -_RULE_REACH:
                cuts.add(nearest)
        elif gap > _WIDE_SPACE and distance < 1:
            cuts.add(nearest)
        else:
            # An ordinary space separates cells if the next word starts exactly where other cells of its column do.
            column = bisect.bisect(xs, x)
            flush = (
                at for at in spaces if round(words[at].x0) in cell_starts and bisect.bisect(xs, words[at].x0) == column
            )
            if (first := next(flush, None)) and (len(crossed) == len(xs) or not words[first].text.islower()):
                cuts.add(first)
    if not cuts:
        return [line]
    return [TextLine.of(words[start:stop]) for start, stop in itertools.pairwise([0, *sorted(cuts), len(words)])]


def split_at_columns(
    lines: Sequence[TextLine], xs: Sequence[float], vertical: ParallelRules, splitter: WordSplitter
) -> list[TextLine]:
    """The lines, split wherever one goes on in another cell. `xs` are the boundaries between the columns."""
    cell_starts = {round(line.x0 + slack) for line in lines for slack in (-_START_SLACK, _START_SLACK)}
    return [part for line in lines for part in _split_line(line, xs, cell_starts, vertical, splitter)]
