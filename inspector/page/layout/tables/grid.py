"""A table's cells, from the text and the rules in its area."""

from __future__ import annotations

import bisect
import copy
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence, Set

from inspector.model import Box
from inspector.page.judged_page import Span
from inspector.page.layout.graphics import TOLERANCE, PageGraphics, Ruling, RulingIndex
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextFragment, TextLine, bounding_box, dominant_size
from inspector.page.layout.patterns import CURRENCIES
from inspector.page.layout.tables import columns, rows
from inspector.page.layout.tables.cells import GridCell, TableGrid, with_merged_cells

# More cells than this on one page are graph paper or a map.
_MOST_CELLS = 100_000
# Ems: a gap wider than a space parts two cells, and no column is narrower than the second.
_WIDE_SPACE, _NARROWEST = 0.45, 1.2
# A rule with this share of a table's width parts its rows, wherever it ends.
_FULL_WIDTH = 0.9


class WordSplitter:
    """Cuts pieces at their spaces, for the few that reach across a boundary."""

    def __init__(self, words: Callable[[], Sequence[Span]], orientation: PageOrientation) -> None:
        self._words, self._frame = words, orientation

    @functools.cached_property
    def _by_baseline(self) -> dict[int, list[TextFragment]]:
        found: dict[int, list[TextFragment]] = {}
        for word in self._words():
            if word.text.strip():
                fragment = TextFragment(word, 0, self._frame)
                found.setdefault(round(fragment.baseline), []).append(fragment)
        return found

    def of(self, fragment: TextFragment) -> list[TextFragment]:
        if " " not in fragment.text or fragment.before or fragment.after:
            return [fragment]
        near = self._by_baseline.get(round(fragment.baseline), ())
        words = [copy.copy(word) for word in near if fragment.x0 <= (word.x0 + word.x1) / 2 <= fragment.x1]
        words = [word for word in words if word.span.layer is fragment.span.layer]
        for word in words:
            word.order = fragment.order
        return words if [word.text for word in words] == fragment.text.split() else [fragment]


def _cut(
    line: TextLine, xs: Sequence[float], starts: Set[int], vertical: RulingIndex, words: WordSplitter
) -> Iterator[TextLine]:
    """Cut a line where it holds the text of several cells. `starts` are the places at which other cells start."""
    crossed = xs[bisect.bisect(xs, line.x0 + 1) : bisect.bisect(xs, line.x1 - 1)]
    if not crossed or (len(line.fragments) == 1 and " " not in line.text):
        yield line
        return
    ruled = [x for x in crossed if vertical.cover(x, line.top, line.bottom)]
    if any(vertical.at(x) for x in crossed) and not ruled:
        yield line
        return
    fragments = [
        word
        for fragment in line.fragments
        for word in (words.of(fragment) if any(fragment.x0 < x < fragment.x1 for x in crossed) else [fragment])
    ]
    cuts = set()
    for x in crossed:
        pairs = list(enumerate(itertools.pairwise(fragments), 1))
        if not pairs:
            break
        at, (left, right) = min(pairs, key=lambda pair: max(pair[1][0].x1 - x, x - pair[1][1].x0))
        distance, gap = max(left.x1 - x, x - right.x0) / line.size, (right.x0 - left.x1) / line.size
        if x in ruled:
            if distance < 0.5 or gap < -0.5:
                cuts.add(at)
        elif gap > _WIDE_SPACE and distance < 1:
            cuts.add(at)
        else:
            column = bisect.bisect(xs, x)
            flush = (at for at, (_, word) in pairs if round(word.x0) in starts and bisect.bisect(xs, word.x0) == column)
            cuts.update(
                at for at in itertools.islice(flush, 1) if len(crossed) == len(xs) or not fragments[at].text.islower()
            )
    if not cuts:
        yield line
        return
    for start, stop in itertools.pairwise([0, *sorted(cuts), len(fragments)]):
        yield TextLine(fragments[start:stop])


def _used(boundaries: list[float], places: Sequence[float], low: float, high: float, least: float) -> list[float]:
    """Without the boundaries of empty strips that are too narrow to write in."""
    taken = {bisect.bisect(boundaries, place) for place in places}
    edges = [low, *boundaries, high]
    narrow = [at for at in range(len(edges) - 1) if at not in taken and edges[at + 1] - edges[at] < least]
    dropped = {min(at, len(boundaries) - 1) for at in narrow}
    return [boundary for at, boundary in enumerate(boundaries) if at not in dropped]


def _without_currency_columns(xs: list[float], lines: Sequence[TextLine]) -> list[float]:
    """Accounts set the currency sign apart from its amount, often in a shaded cell of its own."""
    signs = {bisect.bisect(xs, line.centre) for line in lines if line.text in CURRENCIES}
    if signs:
        signs -= {bisect.bisect(xs, line.centre) for line in lines if line.text not in CURRENCIES}
    return [x for at, x in enumerate(xs) if at not in signs]


def _without_underlines(
    horizontal: list[Ruling], vertical: Sequence[Ruling], lines: Sequence[TextLine], box: Box
) -> list[Ruling]:
    """Without the rules that underline a word or make a fraction, and do not part rows."""
    ends = sorted([box.x0, box.x1, *(rule.at for rule in vertical)])
    by_baseline: dict[int, list[TextLine]] = {}
    for line in lines:
        by_baseline.setdefault(round(line.baseline / TOLERANCE), []).append(line)

    def is_end(x: float) -> bool:
        return bisect.bisect(ends, x - TOLERANCE) < bisect.bisect(ends, x + TOLERANCE)

    def underlines(rule: Ruling) -> bool:
        near = (line for key in range(-2, 3) for line in by_baseline.get(round(rule.at / TOLERANCE) + key, ()))
        return any(line.x0 - TOLERANCE < rule.start and rule.stop < line.x1 + TOLERANCE for line in near)

    return [
        rule
        for rule in horizontal
        if (is_end(rule.start) and is_end(rule.stop))
        or rule.stop - rule.start > _FULL_WIDTH * box.width
        or (rule.drawn and not underlines(rule))
    ]


def build_grid(lines: Sequence[TextLine], box: Box, graphics: PageGraphics, words: WordSplitter) -> TableGrid | None:
    """The cells of these lines, or None if they have no columns."""
    em = dominant_size(lines)
    vertical = [rule for rule in graphics.vertical_in(box) if rule.stop - rule.start > em]
    horizontal = _without_underlines(graphics.horizontal_in(box), vertical, lines, box)
    ruled_ys = _used(columns.positions(horizontal, box.y0, box.y1), [line.middle for line in lines], box.y0, box.y1, em)
    inner = [rule for rule in vertical if box.x0 + 2 * TOLERANCE < rule.at < box.x1 - 2 * TOLERANCE]
    lattice = bool(ruled_ys) and sum(rule.stop - rule.start for rule in inner) > 0.5 * box.height * max(
        len(columns.positions(inner, box.x0, box.x1)), 1
    )
    xs = columns.boundaries(lines, box, vertical, len(ruled_ys) > 2)
    if not xs:
        return None
    vertical_rules = RulingIndex(vertical)
    starts = {round(line.x0 + slack) for line in lines for slack in (-0.3, 0.3)}
    lines = [part for line in lines for part in _cut(line, xs, starts, vertical_rules, words)]
    xs = _used(xs, [line.centre for line in lines], box.x0, box.x1, _NARROWEST * em)
    xs = _without_currency_columns(xs, lines)
    ys = rows.boundaries(lines, xs, ruled_ys, em, lattice)
    if not xs or (len(xs) + 1) * (len(ys) + 1) > _MOST_CELLS:
        return None
    table = [[GridCell(y, x, y + 1, x + 1, []) for x in range(len(xs) + 1)] for y in range(len(ys) + 1)]
    for line in lines:
        # Text that overflows its cell belongs where it starts.
        place = min(line.centre, line.x0 + 2 * em) if lattice else line.centre
        table[bisect.bisect(ys, line.middle)][bisect.bisect(xs, place)].lines.append(line)
    box = Box.around([box, bounding_box(lines)])
    grid = TableGrid([box.x0, *xs, box.x1], [box.y0, *ys, box.y1], [], lattice)
    return with_merged_cells(grid, table, RulingIndex(horizontal), vertical_rules)
