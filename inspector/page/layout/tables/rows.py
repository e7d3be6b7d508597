"""Where a table's rows part."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.lines.text_line import TextLine, bands, baseline_groups, next_word_fits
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


class _RowBand(NamedTuple):
    """A band of a table, with the first and the last line that it has in each column."""

    top: float
    bottom: float
    first: dict[int, TextLine]
    last: dict[int, TextLine]
    numbers: set[int]  # The columns in which it has a figure.
    spans: bool  # One of its lines reaches across columns.

    @property
    def leader(self) -> TextLine:
        return self.first[min(self.first)]


def _unchained(band: list[TextLine]) -> list[list[TextLine]]:
    """Part the rows of a band that a cell between them has chained together."""
    full: list[list[TextLine]] = []
    for level in baseline_groups(band):
        figures = sum(bool(NUMERIC.fullmatch(line.text)) for line in level)
        clear = not full or level[0].baseline - full[-1][0].baseline > 0.9 * level[0].size
        if clear and figures > 1:
            full.append(level)
    cuts = [(above[0].middle + below[0].middle) / 2 + 1 for above, below in itertools.pairwise(full)]
    parts: list[list[TextLine]] = [[] for _ in range(len(cuts) + 1)]
    for line in band:
        parts[bisect.bisect(cuts, line.middle)].append(line)
    return [part for part in parts if part]


def _spans(line: TextLine, xs: Sequence[float]) -> bool:
    return bisect.bisect(xs, line.x0 + 1) < bisect.bisect(xs, line.x1 - 1)


def _row_bands(lines: Sequence[TextLine], xs: Sequence[float]) -> list[_RowBand]:
    row_bands = []
    for band in (part for chained in bands(lines) for part in _unchained(chained)):
        placed = [(bisect.bisect(xs, line.x0 + 1), line) for line in sorted(band, key=lambda line: line.top)]
        first = dict(reversed(placed))
        numbers = {column for column, line in first.items() if NUMERIC.fullmatch(line.text)}
        spans = any(_spans(line, xs) for line in band)
        row_bands.append(
            _RowBand(placed[0][1].top, max(line.bottom for line in band), first, dict(placed), numbers, spans)
        )
    return row_bands


def _is_continuation(line: TextLine) -> bool:
    return line.text[0].islower() or line.text[0] in "(&" or bool(BULLET.match(line.text))


def _is_subheader(above: _RowBand, below: _RowBand) -> bool:
    return above.spans and not below.spans and len(below.first) > 1


def _repeated_figures(row_band: _RowBand, row: Sequence[_RowBand]) -> set[int]:
    """The columns in which a tier has a figure, and the row above it has one already."""
    return row_band.numbers & set().union(*(earlier.numbers for earlier in row[-_LONGEST_ROW:]))


def _is_next_entry(row_band: _RowBand, row: Sequence[_RowBand]) -> bool:
    """Whether words and a figure follow a header or another such entry, as a credit follows a debit."""
    column = min(row_band.first.keys() - row_band.numbers, default=None)
    if column is None or max(row_band.numbers, default=0) <= column:
        return False
    words = row_band.first[column]
    if all(line.bold for line in row[0].first.values()) and not words.bold:
        return True
    return not _is_continuation(words) and any(
        max(earlier.numbers, default=0) > column for earlier in row[-_LONGEST_ROW:]
    )


class _RowSplitter:
    """Parts rows that no rule parts, by their spacing and their wording."""

    def __init__(self, row_bands: Sequence[_RowBand], columns: int, em: float) -> None:
        self._em = em
        # The column that names the rows. A first one that is mostly empty names groups of them.
        self.key = (
            0 if sum(0 in row_band.first for row_band in row_bands) >= _SPARSE * len(row_bands) or columns < 3 else 1
        )
        self._widths: dict[int, float] = {}
        for row_band in row_bands:
            for column, line in row_band.last.items() if not row_band.spans else ():
                self._widths[column] = max(self._widths.get(column, 0), line.x1 - line.x0)

    def is_named(self, row_band: _RowBand) -> bool:
        return min(row_band.first) <= self.key and len(row_band.first) > 1 and not _is_continuation(row_band.leader)

    def _wraps(self, above: _RowBand, row_band: _RowBand, column: int) -> bool:
        """Whether a cell may go on from one tier to the next."""
        last = above.last.get(column)
        return bool(last and not next_word_fits(last, row_band.first[column], last.x0 + self._widths.get(column, 0)))

    def _starts_row(self, row_band: _RowBand, row: Sequence[_RowBand]) -> bool:
        """Whether a tier starts a row, where spacing does not tell."""
        if _repeated_figures(row_band, row) or _is_next_entry(row_band, row):
            return True
        column = min(row_band.first)
        if column > self.key:
            return False
        if column not in row[-1].last:
            return any(min(earlier.first) <= self.key for earlier in row[-_LONGEST_ROW:])
        if len(row_band.first) > 1 and not all(self._wraps(row[-1], row_band, own) for own in row_band.first):
            # The figures of a row whose name wraps often stand on its last line.
            return not (
                _is_continuation(row_band.leader) and len(row[-1].first) == 1 and self._wraps(row[-1], row_band, column)
            )
        if _is_continuation(row_band.leader) and not _is_continuation(row[0].leader):
            return False
        if len(row_band.first) == 1:
            return row[-1].last[column].text[-1] not in "-,&/" and not self._wraps(row[-1], row_band, column)
        return (
            len(row_band.first) >= len(row[0].first)
            or sum(map(_is_continuation, row_band.first.values())) < len(row_band.first) / 2
        )

    def parted(self, row_bands: Sequence[_RowBand]) -> list[float]:
        gaps = [below.top - above.bottom for above, below in itertools.pairwise(row_bands)]
        tight = sorted(gaps)[len(gaps) // 6]
        wide = [gap > tight + _PADDING * self._em for gap in gaps]
        # A few wide gaps among many narrow ones set groups of rows apart, not rows, as do those above subtitles.
        padded = sum(is_wide and len(row_band.first) > 1 for row_band, is_wide in zip(row_bands[1:], wide, strict=True))
        spaced = tight < _LEADING * self._em and padded > 0 and sum(wide) >= _PADDED * len(wide)
        found = []
        row = [row_bands[0]]
        for row_band, gap, is_wide in zip(row_bands[1:], gaps, wide, strict=True):
            if gap > _LEADING * self._em and (
                is_wide or len(row_band.first) > 1 or not _is_continuation(row_band.leader)
            ):
                starts = True
            elif is_wide:
                starts = sum(map(_is_continuation, row_band.first.values())) <= len(
                    row_band.first
                ) / 2 or self._starts_row(row_band, row)
            elif spaced:
                full = self.is_named(row_band) and row_band.first.keys() >= row[0].first.keys()
                wordy = (column for column, line in row_band.first.items() if column <= self.key or len(line.text) > 4)
                unwrapped = full and not any(self._wraps(row[-1], row_band, column) for column in wordy)
                starts = (
                    unwrapped
                    or len(_repeated_figures(row_band, row)) > (min(row_band.first) > self.key)
                    or (self.is_named(row_band) and len(row_band.numbers) > 1 and len(row[-1].first) > 1)
                )
            else:
                starts = self._starts_row(row_band, row)
            if starts or _is_subheader(row[-1], row_band):
                found.append(row_band.top - gap / 2 if gap > 0 else row_band.top - 0.1 * self._em)
                row = []
            row.append(row_band)
        return found

    def parted_group(self, row_bands: Sequence[_RowBand], is_header: bool) -> list[float]:
        """A few lines between two rules are one row, except below a spanning title or a gap."""
        found = []
        for above, below in itertools.pairwise(row_bands):
            afresh = sum(not _is_continuation(line) for line in below.first.values()) > 1
            if _is_subheader(above, below) if is_header else afresh and below.top - above.bottom > self._em:
                found.append(max((above.bottom + below.top) / 2, below.top - 0.1 * self._em))
        return found

    def holds_figures(self, row_bands: Sequence[_RowBand], columns: int) -> bool:
        """Whether the lines between two rules are rows of figures."""
        full = [
            row_band
            for row_band in row_bands
            if len(row_band.first) >= max(2, _FULL_ROW * columns) and row_band.numbers
        ]
        named = sum(min(row_band.first) <= 1 and not _is_continuation(row_band.leader) for row_band in full)
        return len(full) >= max(2, _FIGURES * len(row_bands)) and (named >= 2 or len(full) > 2)


def boundaries(
    lines: Sequence[TextLine], xs: Sequence[float], ruled: Sequence[float], em: float, lattice: bool
) -> list[float]:
    """The boundaries between rows: the horizontal rules, and gaps between lines where there are too few of those."""
    strips: list[list[TextLine]] = [[] for _ in range(len(ruled) + 1)]
    for line in lines:
        strips[bisect.bisect(ruled, line.middle)].append(line)
    banded = [_row_bands(strip, xs) for strip in strips if strip]
    every = [row_band for row_bands in banded for row_band in row_bands]
    splitter = _RowSplitter(every, len(xs) + 1, em)
    found = list(ruled)
    for number, row_bands in enumerate(banded):
        if len(row_bands) < 2:
            continue
        listed = sum(map(splitter.is_named, row_bands)) >= max(3, _NAMED * len(row_bands))
        is_body = (
            len(banded) <= 3
            and len(row_bands) >= 0.5 * len(every)
            and (number > 0 or len(row_bands) > 0.6 * len(every))
        )
        # Where rules part the columns, they usually part the rows too, so it takes more to see rows between them.
        evident = is_body and listed if lattice else is_body or (listed and number > 0)
        if evident or splitter.holds_figures(row_bands, len(xs) + 1):
            found += splitter.parted(row_bands)
        elif not lattice or not number:
            found += splitter.parted_group(row_bands, is_header=not number)
    return sorted(found)
