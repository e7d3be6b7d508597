"""Finds the boundaries between a table's rows. Without a rule, each line either starts a row or continues one."""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import LineBand, baseline_groups, by_top, split_into_bands
from inspector.page.layout.lines.prose import MIN_PROSE_WORDS
from inspector.page.layout.lines.text_line import TextLine, next_word_fits
from inspector.page.layout.patterns import BULLET, NUMERIC, is_figure
from inspector.page.layout.tables.cells import MIN_GROUPED_COLUMNS
from inspector.page.layout.tables.line_splitting import crossed_boundaries
from inspector.page.layout.tables.stored_rows import with_stored_rows
from inspector.text.sentences import COLONS, FULL_STOPS
from inspector.text.words import word_count

# Ems by which the gap between rows exceeds that between the lines of a cell, in a table that has both.
_ROW_PADDING = 0.22
# Ems: the lines of a cell never stand further apart.
_MAX_LINE_GAP = 0.95
# Ems from baseline to baseline: two rows of figures are further apart than this.
_MIN_ROW_STEP = 0.9
# Ems above a line at which its row starts, where it touches the line before.
_TOP_PADDING = 0.1
# The gap within a cell is taken from the narrowest sixth of all gaps, as a few lines may overlap.
_TIGHT_FRACTION = 6
# Only so many lines of a row are looked back on, so that a very tall one takes no quadratic time.
_MAX_LOOKBACK = 10
# If wide gaps separate the rows, at least this share of all gaps are wide.
_WIDE_GAPS_SHARE = 0.15
# A first column with text on fewer than this share of the lines names groups of rows.
_SPARSE_SHARE = 0.25
# The lines between two rules are separate rows if this share of them, and at least so many, start with a label.
_LABELLED_SHARE, _MIN_LABELLED = 0.7, 3
# They also are if this share of them, and at least so many, are full rows of figures.
_NUMERIC_SHARE, _MIN_NUMERIC = 0.45, 3
# A full row has text in this share of the columns.
_FULL_ROW_SHARE = 0.6
# Characters: a value no longer than this does not wrap.
_MAX_UNWRAPPED_LENGTH = 4
# Rules that only set off a header and a total cut a table into at most this many strips.
_MAX_PLAIN_STRIPS = 3
# The body among those strips has this share of all lines. It takes more for the first, which is usually the header.
_BODY_SHARE, _FIRST_BODY_SHARE = 0.5, 0.6
# Ems by which a label starts further left than the line above it, if it is no part of that line's cell.
_MIN_OUTDENT = 0.25
# So many lines on which all cells start anew show the rows of a table of prose.
_MIN_RESTARTS = 2
# A line this many times as long as the one above it is not the second line of that text.
_REST_LENGTH_RATIO = 3
_TICKS = frozenset("xX✓✔✗✘×√")
# A name such as "pH" or "x86" does not continue a sentence, though it starts in lower case.
_NAME = re.compile(r"[a-z]+[A-Z\d]")


class _TableLine(NamedTuple):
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
    return _split_at(band, cuts)


def _split_at(lines: Sequence[TextLine], ys: Sequence[float]) -> list[list[TextLine]]:
    """The lines between each two of these heights. Empty strips are left out."""
    strips: list[list[TextLine]] = [[] for _ in range(len(ys) + 1)]
    for line in lines:
        strips[bisect.bisect(ys, line.middle)].append(line)
    return [strip for strip in strips if strip]


def _table_lines(lines: Sequence[TextLine], xs: Sequence[float]) -> list[_TableLine]:
    found = []
    for band in (part for whole in split_into_bands(lines) for part in _split_band(whole, xs)):
        band.sort(key=by_top)
        by_column = [(bisect.bisect(xs, line.x0 + ROUNDING), line) for line in band]
        first, last = dict(reversed(by_column)), dict(by_column)
        numeric = {column for column, line in first.items() if NUMERIC.fullmatch(line.text) or line.text in _TICKS}
        spans_columns = any(crossed_boundaries(line, xs) for line in band)
        found.append(_TableLine(band[0].top, max(line.bottom for line in band), first, last, numeric, spans_columns))
    return found


def _is_continuation(line: TextLine) -> bool:
    """Whether a line's wording suggests that it continues a cell."""
    is_name = bool(_NAME.match(line.text))
    return (line.text[0].islower() and not is_name) or line.text[0] in "(&" or bool(BULLET.match(line.text))


def _count_continuations(line: _TableLine) -> int:
    return sum(map(_is_continuation, line.first.values()))


def _is_subheader(above: _TableLine, below: _TableLine) -> bool:
    return above.spans_columns and not below.spans_columns and len(below.first) > 1


def _is_subtitle_edge(above: _TableLine, below: _TableLine) -> bool:
    """Whether one of two lines is a subtitle. It stands alone, and is bolder, further left or ends with a colon."""
    if 0 not in above.last or 0 not in below.first or min(len(above.first), len(below.first)) > 1:
        return False
    upper, lower = above.last[0], below.first[0]
    if _is_continuation(lower):
        return False
    is_outdented = len(below.first) == 1 and lower.x0 < upper.x0 - _MIN_OUTDENT * lower.size
    is_centred = abs(lower.centre - upper.centre) < ROUNDING or abs(lower.x1 - upper.x1) < ROUNDING
    is_introduced = upper.text[-1] in COLONS and len(above.first) == len(below.first)
    return upper.bold != lower.bold or is_introduced or (is_outdented and not is_centred)


def _is_first_below_header(header: Sequence[_TableLine], below: _TableLine) -> bool:
    """Whether a line starts the body, given the lines of the row so far."""
    above = header[-1]
    if 0 in below.first and not any(0 in line.first for line in header[-_MAX_LOOKBACK:]):
        # Under a header that has no name for the labels, this is a subtitle or a row with figures.
        if len(below.first) == 1:
            return not _is_continuation(below.leftmost)
        pairs = ((above.last[column], below.first[column]) for column in below.numeric & above.last.keys())
        if 2 * sum(is_figure(lower.text) and not is_figure(upper.text) for upper, lower in pairs) >= len(below.first):
            return True
    if len(above.last) == 1 or any(cell.bold for cell in below.first.values()):
        return False
    if 0 in below.first:
        is_bold = all(cell.bold for cell in above.last.values())
        return is_bold and len(below.first) > 1 and not _is_continuation(below.leftmost)
    # The rest of a row from the page before stands under a repeated header, which is far too short to have wrapped.
    return (
        len(header) == 1
        and not above.numeric
        and any(
            len(cell.text) > _REST_LENGTH_RATIO * len(above.last[column].text) and not cell.text.startswith("(")
            for column, cell in below.first.items()
            if column in above.last
        )
    )


def _ends_long_cell(above: _TableLine, line: _TableLine) -> bool:
    """Whether a line holds only the rest of a sentence, in a column other than the first."""
    column = min(line.first)
    if len(line.first) > 1 or not column or not line.leftmost.text[0].islower() or column not in above.last:
        return False
    return word_count(above.last[column].text) > MIN_PROSE_WORDS and above.last[column].text[-1] not in FULL_STOPS


def _repeated_figures(line: _TableLine, row: Sequence[_TableLine]) -> set[int]:
    """The columns in which a line has a figure, and the row so far has one already."""
    return line.numeric & set().union(*(earlier.numeric for earlier in row[-_MAX_LOOKBACK:]))


def _is_next_entry(line: _TableLine, row: Sequence[_TableLine]) -> bool:
    """Whether words and a figure follow a header or another such entry, as a credit follows a debit."""
    column = min(line.first.keys() - line.numeric, default=None)
    if column is None or max(line.numeric, default=0) <= column:
        return False
    words = line.first[column]
    if all(cell.bold for cell in row[0].first.values()) and not words.bold:
        return True
    return not _is_continuation(words) and any(max(one.numeric, default=0) > column for one in row[-_MAX_LOOKBACK:])


def _are_rows_of_figures(lines: Sequence[_TableLine], columns: int) -> bool:
    """Whether most lines are full rows with figures. Two are enough if both have a label, and otherwise three."""
    full = [one for one in lines if one.numeric and len(one.first) > 1 and len(one.first) >= _FULL_ROW_SHARE * columns]
    labelled = sum(min(line.first) <= 1 and not _is_continuation(line.leftmost) for line in full)
    return len(full) >= _NUMERIC_SHARE * len(lines) and (labelled > 1 or len(full) >= _MIN_NUMERIC)


def _are_rows_of_prose(lines: Sequence[_TableLine]) -> bool:
    """Whether cells end one after another, and then all start anew on one line, several times over."""
    restarts = sum(
        0 in below.first
        and len(below.first) > 1
        and not any(cell.text[0].islower() for cell in below.first.values())
        and (len(above.first) < len(below.first) or 0 not in above.first)
        for above, below in itertools.pairwise(lines)
    )
    return restarts >= _MIN_RESTARTS


class _RowSplitter:
    """Splits rows that have no rule between them, by their spacing and their wording."""

    def __init__(self, lines: Sequence[_TableLine], columns: int, em: float) -> None:
        self._em = em
        is_sparse = sum(0 in line.first for line in lines) < _SPARSE_SHARE * len(lines)
        # The column that names the rows. It is the second if the first names groups of rows.
        self._label_column = 1 if is_sparse and columns >= MIN_GROUPED_COLUMNS else 0
        self._widths: dict[int, float] = {}
        for line in lines:
            for column, cell in line.last.items() if not line.spans_columns else ():
                self._widths[column] = max(self._widths.get(column, 0), cell.x1 - cell.x0)

    def is_labelled(self, line: _TableLine) -> bool:
        return min(line.first) <= self._label_column and len(line.first) > 1 and not _is_continuation(line.leftmost)

    def _may_wrap(self, above: _TableLine, line: _TableLine, column: int) -> bool:
        """Whether the text above fills its column, so that its cell may go on in this line."""
        last = above.last.get(column)
        return bool(last and not next_word_fits(last, line.first[column], last.x0 + self._widths.get(column, 0)))

    def _starts_row_by_wording(self, line: _TableLine, row: Sequence[_TableLine]) -> bool:
        """Whether a line starts a row, where spacing does not tell. `row` holds the lines of the row so far."""
        if _repeated_figures(line, row) or _is_next_entry(line, row):
            return True
        column, above = min(line.first), row[-1]
        if column > self._label_column:
            return False
        if column not in above.last:
            return any(min(earlier.first) <= self._label_column for earlier in row[-_MAX_LOOKBACK:])
        continues = _is_continuation(line.leftmost)
        if len(line.first) > 1 and not all(self._may_wrap(above, line, own) for own in line.first):
            # The figures of a row whose label wraps often stand on its last line.
            return not (continues and len(above.first) == 1 and self._may_wrap(above, line, column))
        if continues and not _is_continuation(row[0].leftmost):
            return False
        if len(line.first) == 1:
            return above.last[column].text[-1] not in "-,&/" and not self._may_wrap(above, line, column)
        return len(line.first) >= len(row[0].first) or _count_continuations(line) < len(line.first) / 2

    def _starts_row_without_padding(self, line: _TableLine, row: Sequence[_TableLine]) -> bool:
        """Whether a line starts a row although its gap is narrow, in a table whose rows usually have wide gaps."""
        labelled = self.is_labelled(line)
        with_words = (
            column
            for column, cell in line.first.items()
            if column <= self._label_column or len(cell.text) > _MAX_UNWRAPPED_LENGTH
        )
        has_label = any(min(earlier.first) <= self._label_column for earlier in row[-_MAX_LOOKBACK:])
        is_full = labelled and has_label and line.first.keys() >= row[0].first.keys()
        # Without a label, one more figure may belong to the same row.
        has_name = min(line.first) not in line.numeric and not _is_continuation(line.leftmost)
        is_alike = has_name and line.first.keys() == row[0].first.keys()
        allowed_figures = 1 if min(line.first) > self._label_column and not is_alike else 0
        return (
            (is_full and not any(self._may_wrap(row[-1], line, column) for column in with_words))
            or len(_repeated_figures(line, row)) > allowed_figures
            or (labelled and len(line.numeric) > 1 and len(row[-1].first) > 1)
        )

    def split_rows(self, lines: Sequence[_TableLine]) -> list[float]:
        """The boundaries between lines that hold several rows."""
        em = self._em
        gaps = [below.top - above.bottom for above, below in itertools.pairwise(lines)]
        tight = sorted(gaps)[len(gaps) // _TIGHT_FRACTION]
        wide = [gap > tight + _ROW_PADDING * em for gap in gaps]
        # Wide gaps do not mark the rows if there are only a few, between groups of rows, or only above subtitles.
        rows_are_padded = (
            tight < _MAX_LINE_GAP * em
            and any(is_wide and len(line.first) > 1 for line, is_wide in zip(lines[1:], wide, strict=True))
            and sum(wide) >= _WIDE_GAPS_SHARE * len(wide)
        )
        boundaries = []
        row = [lines[0]]
        for line, gap, is_wide in zip(lines[1:], gaps, wide, strict=True):
            if _ends_long_cell(row[-1], line):
                starts = False
            elif gap > _MAX_LINE_GAP * em and (is_wide or len(line.first) > 1 or not _is_continuation(line.leftmost)):
                starts = True
            elif is_wide:
                starts = _count_continuations(line) <= len(line.first) / 2 or self._starts_row_by_wording(line, row)
            elif rows_are_padded:
                starts = self._starts_row_without_padding(line, row)
            else:
                starts = self._starts_row_by_wording(line, row)
            if (
                starts
                or _is_first_below_header(row, line)
                or _is_subheader(row[-1], line)
                or _is_subtitle_edge(row[-1], line)
            ):
                boundaries.append(line.top - gap / 2 if gap > 0 else line.top - _TOP_PADDING * em)
                row = []
            row.append(line)
        return boundaries

    def split_clear_breaks(self, lines: Sequence[_TableLine], is_header: bool) -> list[float]:
        """The boundaries between lines that are probably one row: only below a spanning header, or at a wide gap."""
        boundaries = []
        for above, below in itertools.pairwise(lines):
            new_cells = len(below.first) - _count_continuations(below)
            fresh = sum(column in above.last and not self._may_wrap(above, below, column) for column in below.first)
            is_alike = below.first.keys() == above.last.keys() and fresh > 1 and 0 in below.first
            is_apart = is_alike or (new_cells > 1 and below.top - above.bottom > self._em)
            is_rest = above is lines[0] and 0 in above.first and 0 not in below.first and is_header
            starts_body = (is_rest or below.numeric) and _is_first_below_header([above], below)
            if starts_body or (_is_subheader(above, below) if is_header else is_apart):
                boundaries.append(max((above.bottom + below.top) / 2, below.top - _TOP_PADDING * self._em))
        return boundaries


def row_boundaries(
    lines: Sequence[TextLine], xs: Sequence[float], ruled: Sequence[float], em: float, lattice: bool
) -> list[float]:
    """The boundaries between rows: the horizontal rules, and gaps between lines where there are too few of those."""
    between_rules = _split_at(lines, ruled)
    strips = [_table_lines(strip, xs) for strip in between_rules]
    total, columns = sum(map(len, strips)), len(xs) + 1
    splitter = _RowSplitter([line for strip in strips for line in strip], columns, em)
    boundaries = list(ruled)
    for number, strip in enumerate(strips):
        if len(strip) == 1:
            continue
        is_first = number == 0
        labelled = sum(map(splitter.is_labelled, strip)) >= max(_MIN_LABELLED, _LABELLED_SHARE * len(strip))
        is_large = len(strip) > _FIRST_BODY_SHARE * total if is_first else len(strip) >= _BODY_SHARE * total
        is_body = len(strips) <= _MAX_PLAIN_STRIPS and is_large
        # A table with ruled columns usually rules its rows too, so it takes more evidence to split those further.
        has_rows = (
            is_body and (labelled or _are_rows_of_prose(strip)) if lattice else is_body or (labelled and not is_first)
        )
        if has_rows or _are_rows_of_figures(strip, columns):
            boundaries += with_stored_rows(splitter.split_rows(strip), between_rules[number], xs)
        elif not lattice or is_first:
            boundaries += splitter.split_clear_breaks(strip, is_header=is_first)
    return sorted(boundaries)
