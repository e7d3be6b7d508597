"""Reads a table's rows from the order of the file. Most producers write one cell after another, row by row."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Sequence
from operator import attrgetter

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import bounding_box
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import NUMERIC
from inspector.page.layout.tables.cell_text.line_splitting import crossed_boundaries


def goes_back_up(one: TextLine, following: TextLine) -> bool:
    return following.x0 > one.x1 and following.baseline < one.baseline - one.size / 3


def _is_one_row(row: Sequence[TextLine], y: float, xs: Sequence[float]) -> bool:
    """Whether the lines above a height and those below it share a row, given in the order of the file."""
    figures = [line for line in row if NUMERIC.fullmatch(line.text)]
    if any(one.middle < y < other.middle and other.x0 < one.x1 for one, other in itertools.pairwise(figures)):
        return False  # Some authors write several rows of figures into one row of cells.
    if any(line.middle < y and crossed_boundaries(line, xs) for line in row):
        return False  # A header may be written together with those of the columns that it spans.
    first = next(at for at, line in enumerate(row) if line.middle > y)
    if any(line.middle < y for line in row[first:]):
        return True
    above, below = row[first - 1 : first + 1]
    may_wrap = 2 * (above.x1 - above.x0) > below.x1 - below.x0
    return may_wrap and 0 < bisect.bisect(xs, above.x0 + ROUNDING) == bisect.bisect(xs, below.x0 + ROUNDING)


def with_stored_rows(boundaries: Sequence[float], lines: Sequence[TextLine], xs: Sequence[float]) -> list[float]:
    """The boundaries between rows, corrected by the order of the file if that goes cell by cell.

    It does if it goes back up to start a cell, and each return to the left starts below all that came before.
    """
    stored = sorted(lines, key=attrgetter("order", "x0"))
    rows = [[stored[0]]]
    for one, following in itertools.pairwise(stored):
        if bisect.bisect(xs, following.x0 + ROUNDING) < bisect.bisect(xs, one.x0 + ROUNDING):
            rows.append([])
        rows[-1].append(following)
    labels = sum(not bisect.bisect(xs, line.centre) for line in lines)
    boxes = list(map(bounding_box, rows))
    if (
        (len(rows) == 1 and labels > 1)  # The file writes column by column.
        or stored[0].main.span.confidence is not None
        or not any(map(goes_back_up, stored, stored[1:]))
        or any(above.y1 > below.y0 for above, below in itertools.pairwise(boxes))
    ):
        return list(boundaries)
    found = [(above.y1 + below.y0) / 2 for above, below in itertools.pairwise(boxes)]
    # The order cannot tell a subtitle from the start of the next label, so such boundaries stay as they were found.
    for row in rows:
        middles = [line.middle for line in row]
        inside = boundaries[bisect.bisect(boundaries, min(middles)) : bisect.bisect_left(boundaries, max(middles))]
        found += [y for y in inside if not _is_one_row(row, y, xs)]
    return found
