"""Where a table's rows part."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.lines import Line, bands, had_room, levels
from inspector.page.layout.patterns import BULLET, NUMERIC

# Ems by which the gap between rows exceeds that between the lines of a cell, in a table that has both.
_PADDING = 0.22
# Ems: the lines of a cell never stand further apart.
_LEADING = 0.95
# Only so many lines of a row are looked back on, so that a very tall one takes no quadratic time.
_LONGEST_ROW = 10
# The least share of a table's gaps that are wide, if it is the wide ones that part its rows.
_PADDED = 0.15
# A first column with text on fewer than this share of the lines names groups of rows.
_SPARSE = 0.25
# Shares of the lines between two rules that must start with a name, or hold figures, to be rows of their own.
_NAMED, _FIGURES = 0.7, 0.45
# A full row has text in this share of the columns.
_FULL_ROW = 0.6


class _Tier(NamedTuple):
    """A band of a table, with the first and the last line that it has in each column."""

    top: float
    bottom: float
    first: dict[int, Line]
    last: dict[int, Line]
    numbers: set[int]  # The columns in which it has a figure.
    spans: bool  # One of its lines reaches across columns.

    @property
    def leader(self) -> Line:
        return self.first[min(self.first)]


def _unchained(band: list[Line]) -> list[list[Line]]:
    """Part the rows of a band that a cell between them has chained together."""
    full: list[list[Line]] = []
    for level in levels(band):
        figures = sum(bool(NUMERIC.fullmatch(line.text)) for line in level)
        clear = not full or level[0].base - full[-1][0].base > 0.9 * level[0].size
        if clear and figures > 1:
            full.append(level)
    cuts = [(above[0].middle + below[0].middle) / 2 + 1 for above, below in itertools.pairwise(full)]
    parts: list[list[Line]] = [[] for _ in range(len(cuts) + 1)]
    for line in band:
        parts[bisect.bisect(cuts, line.middle)].append(line)
    return [part for part in parts if part]


def _spans(line: Line, xs: Sequence[float]) -> bool:
    return bisect.bisect(xs, line.x0 + 1) < bisect.bisect(xs, line.x1 - 1)


def _tiers(lines: Sequence[Line], xs: Sequence[float]) -> list[_Tier]:
    tiers = []
    for band in (part for chained in bands(lines) for part in _unchained(chained)):
        placed = [(bisect.bisect(xs, line.x0 + 1), line) for line in sorted(band, key=lambda line: line.top)]
        first = dict(reversed(placed))
        numbers = {column for column, line in first.items() if NUMERIC.fullmatch(line.text)}
        spans = any(_spans(line, xs) for line in band)
        tiers.append(_Tier(placed[0][1].top, max(line.bottom for line in band), first, dict(placed), numbers, spans))
    return tiers


def _runs_on(line: Line) -> bool:
    return line.text[0].islower() or line.text[0] in "(&" or bool(BULLET.match(line.text))


def _is_subheader(above: _Tier, below: _Tier) -> bool:
    return above.spans and not below.spans and len(below.first) > 1


def _repeated_figures(tier: _Tier, row: Sequence[_Tier]) -> set[int]:
    """The columns in which a tier has a figure, and the row above it has one already."""
    return tier.numbers & set().union(*(earlier.numbers for earlier in row[-_LONGEST_ROW:]))


def _is_next_entry(tier: _Tier, row: Sequence[_Tier]) -> bool:
    """Whether words and a figure follow a header or another such entry, as a credit follows a debit."""
    column = min(tier.first.keys() - tier.numbers, default=None)
    if column is None or max(tier.numbers, default=0) <= column:
        return False
    words = tier.first[column]
    if all(line.bold for line in row[0].first.values()) and not words.bold:
        return True
    return not _runs_on(words) and any(max(earlier.numbers, default=0) > column for earlier in row[-_LONGEST_ROW:])


class _Parter:
    """Parts rows that no rule parts, by their spacing and their wording."""

    def __init__(self, tiers: Sequence[_Tier], columns: int, em: float) -> None:
        self._em = em
        # The column that names the rows. A first one that is mostly empty names groups of them.
        self.key = 0 if sum(0 in tier.first for tier in tiers) >= _SPARSE * len(tiers) or columns < 3 else 1
        self._widths: dict[int, float] = {}
        for tier in tiers:
            for column, line in tier.last.items() if not tier.spans else ():
                self._widths[column] = max(self._widths.get(column, 0), line.x1 - line.x0)

    def is_named(self, tier: _Tier) -> bool:
        return min(tier.first) <= self.key and len(tier.first) > 1 and not _runs_on(tier.leader)

    def _wraps(self, above: _Tier, tier: _Tier, column: int) -> bool:
        """Whether a cell may go on from one tier to the next."""
        last = above.last.get(column)
        return bool(last and not had_room(last, tier.first[column], last.x0 + self._widths.get(column, 0)))

    def _starts_row(self, tier: _Tier, row: Sequence[_Tier]) -> bool:
        """Whether a tier starts a row, where spacing does not tell."""
        if _repeated_figures(tier, row) or _is_next_entry(tier, row):
            return True
        column = min(tier.first)
        if column > self.key:
            return False
        if column not in row[-1].last:
            return any(min(earlier.first) <= self.key for earlier in row[-_LONGEST_ROW:])
        if len(tier.first) > 1 and not all(self._wraps(row[-1], tier, own) for own in tier.first):
            # The figures of a row whose name wraps often stand on its last line.
            return not (_runs_on(tier.leader) and len(row[-1].first) == 1 and self._wraps(row[-1], tier, column))
        if _runs_on(tier.leader) and not _runs_on(row[0].leader):
            return False
        if len(tier.first) == 1:
            return row[-1].last[column].text[-1] not in "-,&/" and not self._wraps(row[-1], tier, column)
        return len(tier.first) >= len(row[0].first) or sum(map(_runs_on, tier.first.values())) < len(tier.first) / 2

    def parted(self, tiers: Sequence[_Tier]) -> list[float]:
        gaps = [below.top - above.bottom for above, below in itertools.pairwise(tiers)]
        tight = sorted(gaps)[len(gaps) // 6]
        wide = [gap > tight + _PADDING * self._em for gap in gaps]
        # A few wide gaps among many narrow ones set groups of rows apart, not rows, as do those above subtitles.
        padded = sum(is_wide and len(tier.first) > 1 for tier, is_wide in zip(tiers[1:], wide, strict=True))
        spaced = tight < _LEADING * self._em and padded > 0 and sum(wide) >= _PADDED * len(wide)
        found = []
        row = [tiers[0]]
        for tier, gap, is_wide in zip(tiers[1:], gaps, wide, strict=True):
            if gap > _LEADING * self._em and (is_wide or len(tier.first) > 1 or not _runs_on(tier.leader)):
                starts = True
            elif is_wide:
                starts = sum(map(_runs_on, tier.first.values())) <= len(tier.first) / 2 or self._starts_row(tier, row)
            elif spaced:
                full = self.is_named(tier) and tier.first.keys() >= row[0].first.keys()
                wordy = (column for column, line in tier.first.items() if column <= self.key or len(line.text) > 4)
                unwrapped = full and not any(self._wraps(row[-1], tier, column) for column in wordy)
                starts = (
                    unwrapped
                    or len(_repeated_figures(tier, row)) > (min(tier.first) > self.key)
                    or (self.is_named(tier) and len(tier.numbers) > 1 and len(row[-1].first) > 1)
                )
            else:
                starts = self._starts_row(tier, row)
            if starts or _is_subheader(row[-1], tier):
                found.append(tier.top - gap / 2 if gap > 0 else tier.top - 0.1 * self._em)
                row = []
            row.append(tier)
        return found

    def parted_group(self, tiers: Sequence[_Tier], is_header: bool) -> list[float]:
        """A few lines between two rules are one row, except below a spanning title or a gap."""
        found = []
        for above, below in itertools.pairwise(tiers):
            afresh = sum(not _runs_on(line) for line in below.first.values()) > 1
            if _is_subheader(above, below) if is_header else afresh and below.top - above.bottom > self._em:
                found.append(max((above.bottom + below.top) / 2, below.top - 0.1 * self._em))
        return found

    def holds_figures(self, tiers: Sequence[_Tier], columns: int) -> bool:
        """Whether the lines between two rules are rows of figures."""
        full = [tier for tier in tiers if len(tier.first) >= max(2, _FULL_ROW * columns) and tier.numbers]
        named = sum(min(tier.first) <= 1 and not _runs_on(tier.leader) for tier in full)
        return len(full) >= max(2, _FIGURES * len(tiers)) and (named >= 2 or len(full) > 2)


def boundaries(
    lines: Sequence[Line], xs: Sequence[float], ruled: Sequence[float], em: float, lattice: bool
) -> list[float]:
    """The boundaries between rows: the horizontal rules, and gaps between lines where there are too few of those."""
    strips: list[list[Line]] = [[] for _ in range(len(ruled) + 1)]
    for line in lines:
        strips[bisect.bisect(ruled, line.middle)].append(line)
    tiered = [_tiers(strip, xs) for strip in strips if strip]
    every = [tier for tiers in tiered for tier in tiers]
    parter = _Parter(every, len(xs) + 1, em)
    found = list(ruled)
    for number, tiers in enumerate(tiered):
        if len(tiers) < 2:
            continue
        listed = sum(map(parter.is_named, tiers)) >= max(3, _NAMED * len(tiers))
        is_body = len(tiered) <= 3 and len(tiers) >= 0.5 * len(every) and (number > 0 or len(tiers) > 0.6 * len(every))
        # Where rules part the columns, they usually part the rows too, so it takes more to see rows between them.
        evident = is_body and listed if lattice else is_body or (listed and number > 0)
        if evident or parter.holds_figures(tiers, len(xs) + 1):
            found += parter.parted(tiers)
        elif not lattice or not number:
            found += parter.parted_group(tiers, is_header=not number)
    return sorted(found)
