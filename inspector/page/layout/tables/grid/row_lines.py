"""Reads the text of a table as lines that run across its columns."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import LineBand, baseline_groups, by_top, split_into_bands
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import NUMERIC
from inspector.page.layout.tables.cell_text.line_splitting import crossed_boundaries

# Ems from baseline to baseline: two rows of figures are further apart than this.
_MIN_ROW_STEP = 0.9
_TICKS = frozenset("xX✓✔✗✘×√")


class TableLine(NamedTuple):
    """One line of text across a table. Its keys are columns. It may hold several lines of one cell."""

    top: float
    bottom: float
    first: dict[int, TextLine]
    last: dict[int, TextLine]
    numeric: set[int]  # The columns in which it has a figure or a tick.
    spans_columns: bool

    @property
    def leftmost(self) -> TextLine:
        return self.first[min(self.first)]


def _split_band(band: LineBand, xs: Sequence[float]) -> list[list[TextLine]]:
    """Split a band that holds several rows of figures or of headers, because a cell between them overlaps both."""
    rows: list[TextLine] = []  # The first line of each.
    is_spanned = False  # Whether the last of them is a header over several columns.
    for group in baseline_groups(band):
        figures = sum(bool(NUMERIC.fullmatch(line.text)) for line in group)
        spans = not rows and any(crossed_boundaries(line, xs) for line in group) and group[0].x0 > xs[0]
        is_row = figures > 1 or spans or (is_spanned and len(group) > 1)
        if is_row and (not rows or group[0].baseline - rows[-1].baseline > _MIN_ROW_STEP * group[0].size):
            rows.append(group[0])
            is_spanned = spans
    cuts = [(above.middle + below.middle) / 2 + ROUNDING for above, below in itertools.pairwise(rows)]
    return split_at(band, cuts)


def split_at(lines: Sequence[TextLine], ys: Sequence[float]) -> list[list[TextLine]]:
    """The lines between each two of these heights. Empty strips are left out."""
    strips: list[list[TextLine]] = [[] for _ in range(len(ys) + 1)]
    for line in lines:
        strips[bisect.bisect(ys, line.middle)].append(line)
    return [strip for strip in strips if strip]


def table_lines(lines: Sequence[TextLine], xs: Sequence[float]) -> list[TableLine]:
    found = []
    for band in (part for whole in split_into_bands(lines) for part in _split_band(whole, xs)):
        band.sort(key=by_top)
        by_column = [(bisect.bisect(xs, line.x0 + ROUNDING), line) for line in band]
        first, last = dict(reversed(by_column)), dict(by_column)
        numeric = {column for column, line in first.items() if NUMERIC.fullmatch(line.text) or line.text in _TICKS}
        spans_columns = any(crossed_boundaries(line, xs) for line in band)
        found.append(TableLine(band[0].top, max(line.bottom for line in band), first, last, numeric, spans_columns))
    return found
