"""A table's cells, from the text and the rules in its area."""

from __future__ import annotations

import bisect
import copy
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence, Set

from inspector.model import Box
from inspector.page.judged_page import Span
from inspector.page.layout import columns, rows
from inspector.page.layout.cells import Area, Grid, with_merged_cells
from inspector.page.layout.frame import Frame
from inspector.page.layout.graphics import TOUCH, Graphics, Rule, Rules
from inspector.page.layout.lines import Line, Piece, around, usual_size
from inspector.page.layout.patterns import CURRENCIES

# More cells than this on one page are graph paper or a map.
_MOST_CELLS = 100_000
# Ems: a gap wider than a space parts two cells, and no column is narrower than the second.
_WIDE_SPACE, _NARROWEST = 0.45, 1.2
# A rule with this share of a table's width parts its rows, wherever it ends.
_FULL_WIDTH = 0.9


class Words:
    """Cuts pieces at their spaces, for the few that reach across a boundary."""

    def __init__(self, words: Callable[[], Sequence[Span]], frame: Frame) -> None:
        self._words, self._frame = words, frame

    @functools.cached_property
    def _by_baseline(self) -> dict[int, list[Piece]]:
        found: dict[int, list[Piece]] = {}
        for word in self._words():
            if word.text.strip():
                piece = Piece(word, 0, self._frame)
                found.setdefault(round(piece.base), []).append(piece)
        return found

    def of(self, piece: Piece) -> list[Piece]:
        if " " not in piece.text or piece.before or piece.after:
            return [piece]
        near = self._by_baseline.get(round(piece.base), ())
        words = [copy.copy(word) for word in near if piece.x0 <= (word.x0 + word.x1) / 2 <= piece.x1]
        words = [word for word in words if word.span.layer is piece.span.layer]
        for word in words:
            word.order = piece.order
        return words if [word.text for word in words] == piece.text.split() else [piece]


def _cut(line: Line, xs: Sequence[float], starts: Set[int], down: Rules, words: Words) -> Iterator[Line]:
    """Cut a line where it holds the text of several cells. `starts` are the places at which other cells start."""
    crossed = xs[bisect.bisect(xs, line.x0 + 1) : bisect.bisect(xs, line.x1 - 1)]
    if not crossed or (len(line.pieces) == 1 and " " not in line.text):
        yield line
        return
    ruled = [x for x in crossed if down.cover(x, line.top, line.bottom)]
    if any(down.at(x) for x in crossed) and not ruled:
        yield line
        return
    pieces = [
        word
        for piece in line.pieces
        for word in (words.of(piece) if any(piece.x0 < x < piece.x1 for x in crossed) else [piece])
    ]
    cuts = set()
    for x in crossed:
        pairs = list(enumerate(itertools.pairwise(pieces), 1))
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
                at for at in itertools.islice(flush, 1) if len(crossed) == len(xs) or not pieces[at].text.islower()
            )
    if not cuts:
        yield line
        return
    for start, stop in itertools.pairwise([0, *sorted(cuts), len(pieces)]):
        yield Line(pieces[start:stop])


def _used(boundaries: list[float], places: Sequence[float], low: float, high: float, least: float) -> list[float]:
    """Without the boundaries of empty strips that are too narrow to write in."""
    taken = {bisect.bisect(boundaries, place) for place in places}
    edges = [low, *boundaries, high]
    narrow = [at for at in range(len(edges) - 1) if at not in taken and edges[at + 1] - edges[at] < least]
    dropped = {min(at, len(boundaries) - 1) for at in narrow}
    return [boundary for at, boundary in enumerate(boundaries) if at not in dropped]


def _without_currency_columns(xs: list[float], lines: Sequence[Line]) -> list[float]:
    """Accounts set the currency sign apart from its amount, often in a shaded cell of its own."""
    signs = {bisect.bisect(xs, line.centre) for line in lines if line.text in CURRENCIES}
    if signs:
        signs -= {bisect.bisect(xs, line.centre) for line in lines if line.text not in CURRENCIES}
    return [x for at, x in enumerate(xs) if at not in signs]


def _without_underlines(across: list[Rule], down: Sequence[Rule], lines: Sequence[Line], box: Box) -> list[Rule]:
    """Without the rules that underline a word or make a fraction, and do not part rows."""
    ends = sorted([box.x0, box.x1, *(rule.at for rule in down)])
    by_base: dict[int, list[Line]] = {}
    for line in lines:
        by_base.setdefault(round(line.base / TOUCH), []).append(line)

    def is_end(x: float) -> bool:
        return bisect.bisect(ends, x - TOUCH) < bisect.bisect(ends, x + TOUCH)

    def underlines(rule: Rule) -> bool:
        near = (line for key in range(-2, 3) for line in by_base.get(round(rule.at / TOUCH) + key, ()))
        return any(line.x0 - TOUCH < rule.start and rule.stop < line.x1 + TOUCH for line in near)

    return [
        rule
        for rule in across
        if (is_end(rule.start) and is_end(rule.stop))
        or rule.stop - rule.start > _FULL_WIDTH * box.width
        or (rule.drawn and not underlines(rule))
    ]


def build_grid(lines: Sequence[Line], box: Box, graphics: Graphics, words: Words) -> Grid | None:
    """The cells of these lines, or None if they have no columns."""
    em = usual_size(lines)
    down = [rule for rule in graphics.down_in(box) if rule.stop - rule.start > em]
    across = _without_underlines(graphics.across_in(box), down, lines, box)
    ruled_ys = _used(columns.positions(across, box.y0, box.y1), [line.middle for line in lines], box.y0, box.y1, em)
    inner = [rule for rule in down if box.x0 + 2 * TOUCH < rule.at < box.x1 - 2 * TOUCH]
    lattice = bool(ruled_ys) and sum(rule.stop - rule.start for rule in inner) > 0.5 * box.height * max(
        len(columns.positions(inner, box.x0, box.x1)), 1
    )
    xs = columns.boundaries(lines, box, down, len(ruled_ys) > 2)
    if not xs:
        return None
    down_rules = Rules(down)
    starts = {round(line.x0 + slack) for line in lines for slack in (-0.3, 0.3)}
    lines = [part for line in lines for part in _cut(line, xs, starts, down_rules, words)]
    xs = _used(xs, [line.centre for line in lines], box.x0, box.x1, _NARROWEST * em)
    xs = _without_currency_columns(xs, lines)
    ys = rows.boundaries(lines, xs, ruled_ys, em, lattice)
    if not xs or (len(xs) + 1) * (len(ys) + 1) > _MOST_CELLS:
        return None
    table = [[Area(y, x, y + 1, x + 1, []) for x in range(len(xs) + 1)] for y in range(len(ys) + 1)]
    for line in lines:
        # Text that overflows its cell belongs where it starts.
        place = min(line.centre, line.x0 + 2 * em) if lattice else line.centre
        table[bisect.bisect(ys, line.middle)][bisect.bisect(xs, place)].lines.append(line)
    box = Box.around([box, around(lines)])
    grid = Grid([box.x0, *xs, box.x1], [box.y0, *ys, box.y1], [], lattice)
    return with_merged_cells(grid, table, Rules(across), down_rules)
