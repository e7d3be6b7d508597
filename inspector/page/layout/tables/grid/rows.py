"""Finds the boundaries between a table's rows. Without a rule, each line either starts a row or continues one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence, Set

from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.tables.grid.cells import MIN_GROUPED_COLUMNS
from inspector.page.layout.tables.grid.row_clues import (
    MAX_LOOKBACK,
    are_rows_of_figures,
    are_rows_of_prose,
    ends_long_cell,
    is_first_below_header,
    is_next_entry,
    is_subheader,
    is_subtitle_edge,
    repeated_figures,
)
from inspector.page.layout.tables.grid.row_lines import TableLine, split_at, table_lines
from inspector.page.layout.tables.grid.stored_rows import with_stored_rows

# Ems by which the gap between rows exceeds that between the lines of a cell, in a table that has both.
_ROW_PADDING = 0.22
# Ems: the lines of a cell never stand further apart.
_MAX_LINE_GAP = 0.95
# Ems above a line at which its row starts, where it touches the line before.
_TOP_PADDING = 0.1
# The gap within a cell is taken from the narrowest sixth of all gaps, as a few lines may overlap.
_TIGHT_FRACTION = 6
# If wide gaps separate the rows, at least this share of all gaps are wide.
_WIDE_GAPS_SHARE = 0.15
# A first column with text on fewer than this share of the lines names groups of rows.
_SPARSE_SHARE = 0.25
# The lines between two rules are separate rows if this share of them, and at least so many, start with a label.
_LABELLED_SHARE, _MIN_LABELLED = 0.7, 3
# Characters: a value no longer than this does not wrap.
_MAX_UNWRAPPED_LENGTH = 4
# A row of the header starts within so many lines.
_MAX_HEADER_LINES = 4
# Rules that only set off a header and a total cut a table into at most this many strips.
_MAX_PLAIN_STRIPS = 3
# The body among those strips has this share of all lines. It takes more for the first, which is usually the header.
_BODY_SHARE, _FIRST_BODY_SHARE = 0.5, 0.6
# Lines are rows, whatever their rules and spacing say, if the file writes more than this share of them as rows.
_FRESH_SHARE = 0.65
# Those lines have at least so many cells. Two may be one row whose cells are both broken by hand.
_MIN_FRESH_CELLS = 3


def _are_fresh(lines: Iterable[TableLine]) -> bool:
    """Whether the file writes most of those lines that have several cells as new rows."""
    with_cells = [line for line in lines if len(line.first) > 1]
    fresh = [len(line.first) for line in with_cells if line.is_fresh]
    return sum(fresh) >= _MIN_FRESH_CELLS and len(fresh) > _FRESH_SHARE * len(with_cells)


class _RowSplitter:
    """Splits rows that have no rule between them, by their spacing and their wording."""

    def __init__(self, lines: Sequence[TableLine], columns: int, em: float) -> None:
        self._em = em
        # The lines that start a row of the header: the first, and those below a header that spans columns.
        spanned = itertools.pairwise(lines[:_MAX_HEADER_LINES])
        self.header_starts = {lines[0], *(below for above, below in spanned if min(above.spanned, default=0))}
        is_sparse = sum(0 in line.first for line in lines) < _SPARSE_SHARE * len(lines)
        # The column that names the rows. It is the second if the first names groups of rows.
        self._label_column = 1 if is_sparse and columns >= MIN_GROUPED_COLUMNS else 0

    def is_labelled(self, line: TableLine) -> bool:
        return min(line.first) <= self._label_column and len(line.first) > 1 and not line.continues

    def _starts_row_by_wording(self, line: TableLine, row: Sequence[TableLine]) -> bool:
        """Whether a line starts a row, where spacing does not tell. `row` holds the lines of the row so far."""
        if (
            repeated_figures(line, row)
            or is_next_entry(line, row)
            or (len(line.numeric) > 1 and line.numeric & row[-1].last.keys() and line.is_fresh)
        ):
            return True
        column, above = min(line.first), row[-1]
        if column > self._label_column:
            return False
        if column not in above.last:
            return any(min(earlier.first) <= self._label_column for earlier in row[-MAX_LOOKBACK:])
        continues = line.continues
        if len(line.first) > 1 and line.first.keys() - line.wraps:
            # The figures of a row whose label wraps often stand on its last line.
            return not (continues and len(above.first) == 1 and column in line.wraps)
        if continues and not row[0].continues:
            return False
        if len(line.first) == 1:
            return above.last[column].text[-1] not in "-,&" and column not in line.wraps
        return len(line.first) >= len(row[0].first) or len(line.continued) < len(line.first) / 2

    def _starts_row_without_padding(self, line: TableLine, row: Sequence[TableLine]) -> bool:
        """Whether a line starts a row although its gap is narrow, in a table whose rows usually have wide gaps."""
        labelled = self.is_labelled(line)
        with_words = (
            column
            for column, cell in line.first.items()
            if column <= self._label_column or len(cell.text) > _MAX_UNWRAPPED_LENGTH
        )
        has_label = any(min(earlier.first) <= self._label_column for earlier in row[-MAX_LOOKBACK:])
        is_full = labelled and has_label and line.first.keys() >= row[0].first.keys()
        # Without a label, one more figure may belong to the same row.
        has_name = min(line.first) not in line.numeric and not line.continues
        is_alike = has_name and line.first.keys() == row[0].first.keys()
        allowed_figures = 1 if min(line.first) > self._label_column and not is_alike else 0
        return (
            (is_full and line.wraps.isdisjoint(with_words))
            or len(repeated_figures(line, row)) > allowed_figures
            or (labelled and len(line.numeric) > 1 and len(row[-1].first) > 1)
        )

    def split_rows(self, lines: Sequence[TableLine]) -> list[float]:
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
            and not _are_fresh(line for line, is_wide in zip(lines[1:], wide, strict=True) if not is_wide)
        )
        boundaries = []
        row = [lines[0]]
        for line, gap, is_wide in zip(lines[1:], gaps, wide, strict=True):
            if ends_long_cell(row[-1], line):
                starts = False
            elif gap > _MAX_LINE_GAP * em and (is_wide or len(line.first) > 1 or not line.continues):
                starts = True
            elif is_wide:
                starts = len(line.continued) <= len(line.first) / 2 or self._starts_row_by_wording(line, row)
            elif rows_are_padded:
                starts = self._starts_row_without_padding(line, row)
            else:
                is_header = row[0] in self.header_starts
                starts = (line.is_fresh and not is_header and len(row[0].first) > 1) or self._starts_row_by_wording(
                    line, row
                )
            if (
                starts
                or is_first_below_header(row, line)
                or is_subheader(row[-1], line)
                or is_subtitle_edge(row[-1], line)
            ):
                boundaries.append(line.top - gap / 2 if gap > 0 else line.top - _TOP_PADDING * em)
                row = []
            row.append(line)
        return boundaries

    def split_clear_breaks(self, lines: Sequence[TableLine], is_header: bool) -> list[float]:
        """The boundaries between lines that are probably one row: only below a spanning header, or at a wide gap."""
        boundaries = []
        for above, below in itertools.pairwise(lines):
            new_cells = len(below.first) - len(below.continued)
            fresh = len(below.first.keys() & above.last.keys() - below.wraps)
            is_alike = below.first.keys() == above.last.keys() and fresh > 1 and 0 in below.first
            is_apart = is_alike or (new_cells > 1 and below.top - above.bottom > self._em)
            is_rest = above is lines[0] and 0 in above.first and 0 not in below.first and is_header
            starts_body = (is_rest or below.numeric) and is_first_below_header([above], below)
            if starts_body or (is_subheader(above, below) if is_header else is_apart):
                boundaries.append(max((above.bottom + below.top) / 2, below.top - _TOP_PADDING * self._em))
        return boundaries


def _is_group(strip: Sequence[TableLine]) -> bool:
    """Whether the lines between two rules are several rows, whatever the others are. A name in code counts twice."""
    labels = [line.first[0] for line in strip if line.is_fresh and 0 in line.first]
    return sum(1 + label.monospace for label in labels) >= _MIN_LABELLED and _are_fresh(strip[1:])


def _first_group(strips: Sequence[Sequence[TableLine]], header_starts: Set[TableLine]) -> int:
    """The strip from which on the rules set off groups of rows, as the file writes several rows between them."""
    with_cells = (strip for strip in strips if any(len(line.first) > 1 for line in strip))
    body = [strip for strip in with_cells if strip[0] not in header_starts or _is_group(strip)]
    with_rows = [strip for strip in body if any(line.is_fresh for line in strip)]
    later = (line for strip in body for line in strip[1:])
    if not (any(map(_is_group, body)) or 2 * len(with_rows) >= len(body)) or not _are_fresh(later):
        return len(strips)
    return strips.index(with_rows[0])


def row_boundaries(
    lines: Sequence[TextLine], xs: Sequence[float], ruled: Sequence[float], em: float, lattice: bool
) -> list[float]:
    """The boundaries between rows: the horizontal rules, and gaps between lines where there are too few of those."""
    between_rules = split_at(lines, ruled)
    strips = table_lines(between_rules, xs)
    total, columns = sum(map(len, strips)), len(xs) + 1
    splitter = _RowSplitter([line for strip in strips for line in strip], columns, em)
    # OCR gives any grid line by line, as with a form's labels over their values, so its order shows no groups.
    is_scanned_grid = lattice and all(line.main.span.confidence is not None for line in lines)
    boundaries, first_group = (
        list(ruled),
        len(strips) if is_scanned_grid else _first_group(strips, splitter.header_starts),
    )
    for number, strip in enumerate(strips):
        if len(strip) == 1:
            continue
        is_first = number == 0
        labelled = sum(map(splitter.is_labelled, strip)) >= max(_MIN_LABELLED, _LABELLED_SHARE * len(strip))
        is_large = len(strip) > _FIRST_BODY_SHARE * total if is_first else len(strip) >= _BODY_SHARE * total
        is_body = len(strips) <= _MAX_PLAIN_STRIPS and is_large
        # A table with ruled columns usually rules its rows too, so it takes more evidence to split those further.
        has_rows = (
            is_body and (labelled or are_rows_of_prose(strip)) if lattice else is_body or (labelled and not is_first)
        )
        if has_rows or number >= first_group or _is_group(strip) or are_rows_of_figures(strip, columns):
            boundaries += with_stored_rows(splitter.split_rows(strip), between_rules[number], xs)
        elif not lattice or is_first:
            boundaries += splitter.split_clear_breaks(strip, is_header=is_first)
    return sorted(boundaries)
