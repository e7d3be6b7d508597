"""Reads the text of a table as lines that run across its columns."""

from __future__ import annotations

import bisect
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import LineBand, baseline_groups, by_top, full_lines, split_into_bands
from inspector.page.layout.lines.text_line import TextLine, next_word_fits
from inspector.page.layout.patterns import BULLET, NUMERIC
from inspector.page.layout.tables.cell_text.line_splitting import crossed_boundaries
from inspector.text.scripts import UNSPACED

# Ems from baseline to baseline: two rows of figures are further apart than this.
_MIN_ROW_STEP = 0.9
_TICKS = frozenset("xX✓✔✗✘×√")
# More than so many lines, and this share of all, show that each has a name of its own.
_MIN_NAMES, _NAMED_SHARE = 2, 0.8
# So many cells in a line are a row, unless their wording says otherwise.
_MANY_CELLS = 3
# A name such as "pH" or "x86" does not continue a sentence, though it starts in lower case.
_NAME = re.compile(r"[a-z]+[A-Z\d]")
# A line that ends with one of these goes on in the next.
_OPEN_ENDS = ("-", "–", ",", "&", "/")


@dataclass(slots=True, eq=False)
class TableLine:
    """One line of text across a table. Its keys are columns. It may hold several lines of one cell."""

    top: float
    bottom: float
    first: dict[int, TextLine]
    last: dict[int, TextLine]
    numeric: set[int]  # The columns in which it has a figure or a tick.
    spanned: set[int]  # The columns of the cells that reach across several.
    wraps: set[int] = field(default_factory=set)  # The columns that the line above fills, so that it may wrap.
    continued: set[int] = field(default_factory=set)  # The columns whose wording suggests that a cell goes on.
    is_fresh: bool = False  # The file writes it as a new row, and none of its cells carries on the one above.

    @property
    def leftmost(self) -> TextLine:
        return self.first[min(self.first)]

    @property
    def continues(self) -> bool:
        """Whether the wording of its leftmost cell suggests that it carries on the one above."""
        return min(self.first) in self.continued


def _split_band(band: LineBand, xs: Sequence[float]) -> list[list[TextLine]]:
    """Split a band that holds several rows, because a cell or a tall sign between them overlaps both."""
    rows: list[TextLine] = []  # The first line of each.
    is_spanned = False  # Whether the last of them is a header over several columns.
    latest = -1  # The last position in the file of the lines so far that have several cells.
    for group in baseline_groups(band):
        figures = sum(bool(NUMERIC.fullmatch(line.text)) for line in group)
        spans = not rows and any(crossed_boundaries(line, xs) for line in group) and group[0].x0 > xs[0]
        is_labelled = group[0].x1 < xs[0] < group[-1].x0 and latest < group[0].order
        latest = max(latest, *(line.order for line in group)) if len(group) > 1 else latest
        is_row = figures > 1 or is_labelled or spans or (is_spanned and len(group) > 1)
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


def _table_lines(lines: Sequence[TextLine], xs: Sequence[float]) -> list[TableLine]:
    found = []
    for band in (part for whole in split_into_bands(lines) for part in _split_band(whole, xs)):
        band.sort(key=by_top)
        by_column: dict[int, list[TextLine]] = {}
        for line in band:
            by_column.setdefault(bisect.bisect(xs, line.x0 + ROUNDING), []).append(line)
        cells = {column: full_lines(own) for column, own in by_column.items()}  # Justified lines come in pieces.
        first, last = ({column: own[at] for column, own in cells.items()} for at in (0, -1))
        numeric = {column for column, line in first.items() if NUMERIC.fullmatch(line.text) or line.text in _TICKS}
        crossed = (bisect.bisect_left(xs, x) for line in band for x in crossed_boundaries(line, xs))
        spanned = {column for left in crossed for column in (left, left + 1)}
        found.append(TableLine(band[0].top, max(line.bottom for line in band), first, last, numeric, spanned))
    return found


def _mark_wraps(strips: Sequence[Sequence[TableLine]]) -> None:
    widths: dict[int, float] = {}
    for line in itertools.chain(*strips):
        for column, cell in line.last.items() if not line.spanned else ():
            widths[column] = max(widths.get(column, 0), cell.x1 - cell.x0)
    for above, line in itertools.chain(*map(itertools.pairwise, strips)):
        line.wraps = {
            column
            for column, last in above.last.items()
            if column in line.first and not next_word_fits(last, line.first[column], last.x0 + widths.get(column, 0))
        }


def _opening(cell: TextLine) -> str:
    """How a text starts, if that suggests the middle of a sentence: "a" stands for any lower-case letter."""
    first = cell.text[0]
    if first.islower():
        return "" if cell.fragments[0].style.monospace or _NAME.match(cell.text) else "a"
    return first if first in "(&" and len(cell.text) > 1 else ""


def _mark_continuations(lines: Sequence[TableLine]) -> None:
    """An opening counts only in a column whose cells do not start that way as a rule. The header does not tell."""
    openings: defaultdict[int, Counter[str]] = defaultdict(Counter)
    # A single word in the first column of nearly every line names a row, so that all those lines start cells.
    names = [line.first[0].text for line in lines[1:] if 0 in line.first]
    are_named = len(names) > max(_MIN_NAMES, _NAMED_SHARE * (len(lines) - 1)) and not any(" " in name for name in names)
    for line in lines[1:]:
        for column in line.first.keys() - (set() if are_named and 0 in line.first else line.wraps):
            openings[column][_opening(line.first[column])] += 1
    for line in lines:
        for column, cell in line.first.items():
            opening, counts = _opening(cell), openings[column]
            if (opening and counts[opening] <= max(1, counts.total() / 2)) or BULLET.match(cell.text):
                line.continued.add(column)


def _is_fresh(above: TableLine, line: TableLine) -> bool:
    """Whether the file goes back to the left for a line, and more of its cells start anew than seem to wrap."""
    written = max(cell.order for cell in above.last.values())
    goes_back = min(line.first) <= max(above.last) and line.leftmost.order > written
    if len(line.first) == 1 or not goes_back or any(above.last[at].text[1:].endswith(_OPEN_ENDS) for at in line.wraps):
        return False
    # Any single word seems to fill its column.
    wrapped = {at for at in line.wraps if " " in (text := above.last[at].text) or UNSPACED.match(text)}
    # The figures of a row may stand on its last line, so cells below empty ones count as one.
    new = len(line.first.keys() & above.last.keys() - wrapped) + bool(line.first.keys() - above.last.keys())
    # A name in code seldom wraps, and neither do many cells at once without one of them reading that way.
    new += line.leftmost.monospace or (len(line.first) >= _MANY_CELLS and not line.continued)
    return new > len(wrapped & line.continued)


def table_lines(strips: Sequence[Sequence[TextLine]], xs: Sequence[float]) -> list[list[TableLine]]:
    """The lines of each strip between two of a table's rules, with what ties each to the one above it."""
    found = [_table_lines(strip, xs) for strip in strips]
    lines = list(itertools.chain(*found))
    _mark_wraps(found)
    _mark_continuations(lines)
    for above, line in itertools.chain(*map(itertools.pairwise, found)):
        line.is_fresh = _is_fresh(above, line)
    return found
