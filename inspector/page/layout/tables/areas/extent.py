"""Where a ruled table starts and ends. Its rules may leave out rows, or take in its title and its notes."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Sequence, Set

from inspector.model import Box
from inspector.page.layout.graphics import ROUNDING, PageGraphics, is_inside
from inspector.page.layout.lines.grouping import (
    LineBand,
    LineIndex,
    baseline_groups,
    bounding_box,
    by_x,
    dominant_size,
    full_lines,
    lines_of,
    split_into_bands,
    vertical_gap,
)
from inspector.page.layout.lines.prose import sentences_run_on
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import CAPTION, CURRENCIES, NUMERIC, SOURCE_NOTE
from inspector.page.layout.tables.areas.unruled import cannot_be_row, cell_gaps, is_continuation_note
from inspector.page.layout.tables.grid.cells import GridCell, TableGrid
from inspector.text.sentences import ends_sentence

# Ems above a table's rules within which its header is looked for. Further rows may follow for much longer.
_HEADER_REACH, _BODY_REACH = 5, 80
# Ems below a grid that is drawn in full: only a total stands there.
_TOTAL_REACH = 1.5
# A grid with no more rows than this may be only the header of its table.
_MAX_HEADER_ROWS = 2
# Ems: a wider gap separates a row from the table, unless the table's own rows stand as far apart.
_MAX_ROW_GAP = 1.1
# Ems by which such a gap may exceed the usual one, and a row may be wider than the rules.
_SLACK = 0.5
# Ems: the lines of one cell stand closer than this.
_MAX_LINE_GAP = 0.5
# Rows go on past at most this many lines that have only one cell.
_MAX_PLAIN_LINES = 3
# In a table of figures at least this share of the rows have a figure in each column, and a label.
_LABELLED_SHARE = 0.7
# A line that starts within so many ems of a table's left edge, and has this share of its width, is running text.
_MAX_TEXT_INDENT, _WIDE_TEXT_SHARE = 2, 0.6
# A grid with a table in a cell has at least this many columns. With fewer it lays out the page.
_MIN_OUTER_COLUMNS = 3


def _column_texts(grid: TableGrid) -> list[Box]:
    """The box around the text of each column that has cells of its own."""
    columns: dict[int, list[TextLine]] = {}
    for cell in grid.filled:
        if cell.right - cell.left == 1:
            columns.setdefault(cell.left, []).extend(cell.lines)
    return [bounding_box(columns[at]) for at in sorted(columns)]


def _keeps_to_columns(band: LineBand, columns: Sequence[Box], is_header: bool) -> bool:
    """Whether no line reaches from one column's text into another's. A header may span all but the first."""
    touched = [[at for at, one in enumerate(columns) if one.x0 < line.x1 and line.x0 < one.x1] for line in band]
    cells = max(sum(line.text not in CURRENCIES for line in row) for row in baseline_groups(band))
    return (is_header or cells <= len(columns) + 1) and all(
        len(own) <= 1 or (is_header and 0 not in own) for own in touched
    )


def _rows_beyond(grid: TableGrid, bands: Sequence[LineBand], upwards: bool) -> list[TextLine]:
    """The lines of those bands that carry the table on. The bands come in order of their distance from it."""
    box, em, columns = grid.box, dominant_size(grid.lines), _column_texts(grid)
    gaps = [vertical_gap(*pair) for pair in itertools.pairwise(split_into_bands(grid.lines))]
    max_gap = max(_MAX_ROW_GAP * em, min(statistics.median(gaps or [0]), 2 * em) + _SLACK * em)
    found: list[TextLine] = []
    waiting: list[LineBand] = []  # Lines of one cell, which belong to the table if more of its rows follow.
    first_gap = 0.0  # From the rule to the text. Two rows stand about twice as far apart.
    edge = box.y0 if upwards else box.y1
    for band in bands if len(columns) > 1 else ():
        area = bounding_box(band)
        gap, edge = (edge - area.y1, area.y0) if upwards else (area.y0 - edge, area.y1)
        first_gap = min(gap, _MAX_ROW_GAP * em) if band is bands[0] else first_gap
        fits = box.x0 - _SLACK * em < area.x0 and area.x1 < box.x1 + _SLACK * em
        if gap > max_gap or not fits or cannot_be_row(band) or not _keeps_to_columns(band, columns, upwards):
            break
        is_indented = area.x0 > columns[0].x1
        is_flush = abs(area.x0 - columns[0].x0) < ROUNDING
        is_row = (
            bool(cell_gaps(band, band[0].size))
            and area.x1 > columns[1].x0
            and (2 * len(band) >= len(columns) or bool(found) or (is_indented if upwards else is_flush))
        )
        # Upwards, a plain line above a header is a title, unless the other columns have a second header above it.
        if upwards and found and waiting and not is_indented:
            break
        most_waiting = 1 if upwards else _MAX_PLAIN_LINES
        wraps = is_indented or (not upwards and band[0].text[0].islower())
        if is_row or (found and not waiting and wraps and gap < _MAX_LINE_GAP * em):
            found += itertools.chain(*waiting, band)
            waiting, max_gap = [], max(max_gap, 2 * first_gap + _SLACK * em)
        elif len(waiting) < most_waiting and len(band) == 1:
            waiting.append(band)
        else:
            break
    return found


def outer_rows(grid: TableGrid, graphics: PageGraphics, index: LineIndex, taken: Set[TextLine]) -> list[TextLine]:
    """The lines of a header above a table's first rule, and of the rows below its last."""
    box, em = grid.box, dominant_size(grid.lines)
    is_closed = (
        grid.lattice and grid.row_count > _MAX_HEADER_ROWS and any(one.drawn for one in graphics.vertical_in(box))
    )
    strips = (
        box._replace(y0=box.y0 - _HEADER_REACH * em, y1=box.y0),
        box._replace(y0=box.y1, y1=box.y1 + (_TOTAL_REACH if is_closed else _BODY_REACH) * em),
    )
    above, below = (split_into_bands(one for one in index.overlapping(strip) if one not in taken) for strip in strips)
    if is_closed:
        below = [band for band in below[:1] if NUMERIC.fullmatch(band[-1].text)]
    return _rows_beyond(grid, above[::-1], upwards=True) + _rows_beyond(grid, below, upwards=False)


def has_labels_outside(grid: TableGrid, index: LineIndex, taken: Set[TextLine]) -> bool:
    """Whether the rules only underline the figures of a wider table, whose labels stand to their left."""
    figures = [cell.lines[0] for cell in grid.filled if not cell.left and NUMERIC.fullmatch(cell.lines[0].text)]
    if grid.lattice or len(figures) < _LABELLED_SHARE * grid.row_count:
        return False
    beside = (index.overlapping(figure.box._replace(x0=0, x1=grid.box.x0)) for figure in figures)
    labels = [
        label
        for figure, lines in zip(figures, beside, strict=True)
        if lines and (label := min(lines, key=by_x)) not in taken and abs(label.baseline - figure.baseline) < ROUNDING
    ]
    return len(labels) >= _LABELLED_SHARE * len(figures) and not sentences_run_on(labels)


def _whole_row(cell: GridCell, grid: TableGrid) -> list[TextLine]:
    """A cell's lines, if it is as wide as the table."""
    return full_lines(cell.lines) if cell.right - cell.left == grid.column_count else []


def without_title_and_notes(grid: TableGrid) -> Box:
    """The table's box, without a caption in its first row and notes in its last ones."""
    top, bottom = 0, grid.row_count
    if (title := _whole_row(grid.cells[0], grid)) and CAPTION.match(title[0].text):
        top = grid.cells[0].bottom
    for cell in itertools.takewhile(lambda cell: _whole_row(cell, grid), reversed(grid.cells)):
        if any(SOURCE_NOTE.match(line.text) for line in cell.lines):
            bottom = cell.top
    if is_continuation_note([line for cell in grid.filled if cell.bottom == bottom for line in cell.lines]):
        bottom -= 1
    return grid.box._replace(y0=grid.ys[top], y1=grid.ys[bottom]) if bottom - top > 1 else grid.box


def without_running_text(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines in an area that the layout model gives, without the paragraphs that it takes in above and below."""
    bands, box = split_into_bands(lines), bounding_box(lines)
    rows = [at for at, band in enumerate(bands) if cell_gaps(band, band[0].size) and not cannot_be_row(band)]
    if not rows:
        return list(lines)

    def is_text(band: LineBand) -> bool:
        first, area = band[0], bounding_box(band)
        starts_left = area.x0 < box.x0 + _MAX_TEXT_INDENT * first.size
        is_prose = starts_left and (area.width > _WIDE_TEXT_SHARE * box.width or ends_sentence(band[-1].text))
        return (
            is_prose or bool(CAPTION.match(first.text) or SOURCE_NOTE.match(first.text)) or is_continuation_note(band)
        )

    start = max((at + 1 for at in range(rows[0]) if is_text(bands[at])), default=0)
    stop = next((at for at in range(rows[-1] + 1, len(bands)) if is_text(bands[at])), len(bands))
    return lines_of(bands[start:stop])


def holds_in_cells(grid: TableGrid, nested: Sequence[Box]) -> bool:
    """Whether a grid is a table in its own right, and each of these other tables lies within one of its cells."""
    cells = [Box(grid.xs[one.left], grid.ys[one.top], grid.xs[one.right], grid.ys[one.bottom]) for one in grid.cells]
    is_table = grid.lattice and grid.column_count >= _MIN_OUTER_COLUMNS
    return is_table and all(any(is_inside(table, cell) for cell in cells) for table in nested)
