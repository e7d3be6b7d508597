"""Tells from wording and type whether a line of a table starts a row."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.prose import MIN_PROSE_WORDS
from inspector.page.layout.patterns import is_figure
from inspector.page.layout.tables.grid.row_lines import TableLine
from inspector.text.sentences import COLONS, FULL_STOPS
from inspector.text.words import word_count

# Only so many lines of a row are looked back on, so that a very tall one takes no quadratic time.
MAX_LOOKBACK = 10
# They also are if this share of them, and at least so many, are full rows of figures.
_NUMERIC_SHARE, _MIN_NUMERIC = 0.45, 3
# A full row has text in this share of the columns.
_FULL_ROW_SHARE = 0.6
# Ems by which a label starts further left than the line above it, if it is no part of that line's cell.
_MIN_OUTDENT = 0.25
# So many lines on which all cells start anew show the rows of a table of prose.
_MIN_RESTARTS = 2
# A line this many times as long as the one above it is not the second line of that text.
_REST_LENGTH_RATIO = 3


def is_subheader(above: TableLine, below: TableLine) -> bool:
    return not above.spanned.isdisjoint(below.first) and not below.spanned and len(below.first) > 1


def is_subtitle_edge(above: TableLine, below: TableLine) -> bool:
    """Whether one of two lines is a subtitle. It stands alone, and is bolder, further left or ends with a colon."""
    if 0 not in above.last or 0 not in below.first or min(len(above.first), len(below.first)) > 1:
        return False
    upper, lower = above.last[0], below.first[0]
    if below.continues:
        return False
    is_outdented = len(below.first) == 1 and lower.x0 < upper.x0 - _MIN_OUTDENT * lower.size
    is_centred = abs(lower.centre - upper.centre) < ROUNDING or abs(lower.x1 - upper.x1) < ROUNDING
    is_introduced = upper.text[-1] in COLONS and len(above.first) == len(below.first)
    return upper.bold != lower.bold or is_introduced or (is_outdented and not is_centred)


def is_first_below_header(header: Sequence[TableLine], below: TableLine) -> bool:
    """Whether a line starts the body, given the lines of the row so far."""
    above = header[-1]
    if 0 in below.first and not any(0 in line.first for line in header[-MAX_LOOKBACK:]):
        # Under a header that has no name for the labels, this is a subtitle or a row with figures.
        if len(below.first) == 1:
            return not below.continues
        pairs = ((above.last[column], below.first[column]) for column in below.numeric & above.last.keys())
        if 2 * sum(is_figure(lower.text) and not is_figure(upper.text) for upper, lower in pairs) >= len(below.first):
            return True
    if len(above.last) == 1 or any(cell.bold for cell in below.first.values()):
        return False
    if 0 in below.first:
        is_bold = all(cell.bold for cell in above.last.values())
        return is_bold and len(below.first) > 1 and not below.continues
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


def ends_long_cell(above: TableLine, line: TableLine) -> bool:
    """Whether a line holds only the rest of a sentence, in a column other than the first."""
    column = min(line.first)
    if len(line.first) > 1 or not column or not line.leftmost.text[0].islower() or column not in above.last:
        return False
    return word_count(above.last[column].text) > MIN_PROSE_WORDS and above.last[column].text[-1] not in FULL_STOPS


def repeated_figures(line: TableLine, row: Sequence[TableLine]) -> set[int]:
    """The columns in which a line has a figure, and the row so far has one already."""
    return line.numeric & set().union(*(earlier.numeric for earlier in row[-MAX_LOOKBACK:]))


def is_next_entry(line: TableLine, row: Sequence[TableLine]) -> bool:
    """Whether words and a figure follow a header or another such entry, as a credit follows a debit."""
    column = min(line.first.keys() - line.numeric, default=None)
    if column is None or max(line.numeric, default=0) <= column:
        return False
    words = line.first[column]
    if all(cell.bold for cell in row[0].first.values()) and not words.bold:
        return True
    return column not in line.continued and any(max(one.numeric, default=0) > column for one in row[-MAX_LOOKBACK:])


def are_rows_of_figures(lines: Sequence[TableLine], columns: int) -> bool:
    """Whether most lines are full rows with figures. Two are enough if both have a label, and otherwise three."""
    full = [one for one in lines if one.numeric and len(one.first) > 1 and len(one.first) >= _FULL_ROW_SHARE * columns]
    labelled = sum(min(line.first) <= 1 and not line.continues for line in full)
    return len(full) >= _NUMERIC_SHARE * len(lines) and (labelled > 1 or len(full) >= _MIN_NUMERIC)


def are_rows_of_prose(lines: Sequence[TableLine]) -> bool:
    """Whether cells end one after another, and then all start anew on one line, several times over."""
    restarts = sum(
        0 in below.first
        and len(below.first) > 1
        and not any(cell.text[0].islower() for cell in below.first.values())
        and (len(above.first) < len(below.first) or 0 not in above.first)
        for above, below in itertools.pairwise(lines)
    )
    return restarts >= _MIN_RESTARTS
