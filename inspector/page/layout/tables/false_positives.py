"""Tells a table from other things that form a grid: charts, lists, contents, code and columns of text."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Sequence

from inspector.page.layout.graphics import ROUNDING, PageGraphics
from inspector.page.layout.lines.grouping import full_lines, index_lines
from inspector.page.layout.lines.prose import is_prose, sentences_run_on
from inspector.page.layout.patterns import MARKER, MATHEMATICS, NUMERIC, PAGE_NUMBER, ends_with_leaders, share
from inspector.page.layout.tables.cells import TableGrid
from inspector.page.layout.tables.charts import has_axis
from inspector.text.sentences import COLONS
from inspector.text.words import word_count

# Shares of a grid's cells. They leave room for a header, a total and a stray entry.
_SOME, _HALF, _MOST, _NEARLY_ALL = 0.25, 0.5, 0.7, 0.85
# A cell with more lines of running text than this is a column of the page.
_MAX_CELL_LINES = 25
# If every column has so many lines of running text, they are the columns of the page.
_PAGE_COLUMN_LINES = 12
# Characters: entries shorter than this are names and values rather than sentences.
_SHORT_ENTRY = 25
# Lists, forms and tables of contents also have two columns, so it takes more to make these a table.
_TWO_COLUMNS = 2
# Two rows often line up by chance. Short words in two columns do so for even more rows.
_MIN_ROWS, _MIN_ROWS_OF_WORDS = 3, 4
# So many rows with a column of figures do not line up by chance, even with many empty cells.
_MIN_LEDGER_ROWS = 10
# A table of contents has at most a number, a title and a page in each row.
_CONTENTS_COLUMNS = 3
# It has at least this many page numbers, or one fewer if it has all three columns and no other row.
_MIN_CONTENTS_ENTRIES = 3
# So many filled rectangles without text are the bars of a chart, however large the grid.
_MIN_BARS = 3


def _is_table_of_contents(grid: TableGrid) -> bool:
    """Whether the rows are titles with rising page numbers."""
    columns = grid.column_count
    last = [line.text for cell in grid.cells if cell.left == columns - 1 for line in full_lines(cell.lines)]
    if columns > _CONTENTS_COLUMNS or not all(PAGE_NUMBER.fullmatch(text) or text.lower() == "page" for text in last):
        return False
    numbers = [int(text) for text in last if text.isdecimal()]
    titled = any(share([word_count(text) for text in grid.column_texts(at)]) > _MOST for at in range(columns - 1))
    rising = share([one <= other for one, other in itertools.pairwise(numbers)]) > _NEARLY_ALL
    needed = min(_MIN_CONTENTS_ENTRIES, grid.row_count) if columns == _CONTENTS_COLUMNS else _MIN_CONTENTS_ENTRIES
    return len(numbers) >= needed and titled and rising


def is_text(grid: TableGrid) -> bool:
    """Whether the cells are really a table of contents, a list, code, or the columns of the page."""
    lines = grid.lines
    if _is_table_of_contents(grid) or share([ends_with_leaders(line.text) for line in lines]) > _SOME:
        return True
    if any(len(cell.lines) > _MAX_CELL_LINES and is_prose(cell.lines) for cell in grid.cells):
        return True
    if grid.lattice:
        return False
    if grid.column_count == _TWO_COLUMNS and share([MARKER.fullmatch(text) for text in grid.column_texts(0)]) > _MOST:
        return True
    columns = (
        [line for cell in grid.cells if cell.left == at for line in cell.lines] for at in range(grid.column_count)
    )
    is_code = share([line.monospace for line in lines]) > _NEARLY_ALL
    return is_code or all(is_prose(column, _PAGE_COLUMN_LINES) and sentences_run_on(column) for column in columns)


def _filled_share(grid: TableGrid) -> float:
    return share([cell.lines for cell in grid.cells])


def _has_header(grid: TableGrid) -> bool:
    first_rows = ([bool(cell.lines) for cell in grid.cells if cell.top == row] for row in (0, 1))
    return any(sum(filled) > 1 and share(filled) > _HALF for filled in first_rows)


def is_chart(grid: TableGrid, graphics: PageGraphics) -> bool:
    """Whether the grid has an axis, too few labels for its size, or bars where a table would have text."""
    lines = grid.lines
    filled, has_header = _filled_share(grid), _has_header(grid)
    has_holes, is_crowded = filled < _NEARLY_ALL, len(grid.filled) < _MOST * len(lines)
    if (has_axis(lines) and (has_holes or is_crowded)) or (filled < _HALF and not has_header):
        return True
    is_regular = len(grid.cells) > _MOST * grid.row_count * grid.column_count
    if not has_holes or (grid.lattice and (filled > _MOST or (is_regular and has_header))):
        return False
    box, index = grid.box, index_lines(lines)
    bars = sum(
        fill.overlap(box) > _HALF * fill.area and not index.overlapping(fill, limit=1) for fill in graphics.fills
    )
    return bars >= min(grid.row_count, grid.column_count, _MIN_BARS)


def _is_justified_text(grid: TableGrid) -> bool:
    """Whether the gutters are only the wide spaces of running text that happen to line up."""
    text = full_lines(grid.lines)
    columns = ([cell.lines[0].x0 for cell in grid.filled if cell.left == at] for at in range(1, grid.column_count))
    ragged = any(len(starts) > 1 and max(starts) - min(starts) > ROUNDING for starts in columns)
    return ragged and not any(line.tabbed for line in text) and is_prose(text) and sentences_run_on(text)


def _ends_with_same_tag(grid: TableGrid) -> bool:
    """Whether the rows are lines that all end with the same word, such as "[Function]" in a reference manual."""
    last = set(grid.column_texts(grid.column_count - 1))
    return len(last) == 1 and word_count(last.pop()) > 0


def _are_pieces_of_lines(texts: Sequence[str]) -> bool:
    """Whether the cells are formulas, single signs or the halves of sentences."""
    return (
        share([MATHEMATICS.search(text) for text in texts]) > _SOME
        or share([len(text) == 1 for text in texts]) > _NEARLY_ALL
        or share([text[0].islower() and word_count(text) > 1 for text in texts]) > _NEARLY_ALL
    )


def is_unruled_table(grid: TableGrid) -> bool | None:
    """Whether text that merely lines up is a table. None means that the layout model should decide."""
    rows, columns, filled = grid.row_count, grid.column_count, _filled_share(grid)
    texts = [" ".join(line.text for line in cell.lines) for cell in grid.filled]
    numeric = any(
        share([NUMERIC.fullmatch(text) for text in grid.column_texts(at)]) > _HALF for at in range(1, columns)
    )
    is_code = share([cell.lines[0].monospace for cell in grid.filled]) > _HALF
    if _are_pieces_of_lines(texts) or (not numeric and (_ends_with_same_tag(grid) or _is_justified_text(grid))):
        return False
    short = statistics.median(map(len, texts)) < _SHORT_ENTRY
    bold_header = all(cell.lines[0].bold == (cell.top == 0) for cell in grid.filled if cell.left or not cell.top)
    enough_rows = rows >= _MIN_ROWS
    if columns == _TWO_COLUMNS:
        is_form = share([text[-1] in COLONS or not word_count(text) for text in grid.column_texts(0)]) > _HALF
        is_word_table = not is_form and (bold_header or (short and rows >= _MIN_ROWS_OF_WORDS))
        return enough_rows and filled > _NEARLY_ALL and (numeric or is_word_table)
    if enough_rows and filled > _MOST and (numeric or short or bold_header):
        return True
    # In a ledger each row leaves either its debit or its credit empty.
    if numeric and filled >= _HALF and ((rows >= _MIN_LEDGER_ROWS and not is_code) or (bold_header and enough_rows)):
        return True
    if not enough_rows and bold_header and filled == 1 and any(map(NUMERIC.fullmatch, texts[columns:])):
        return True
    return None if filled >= _HALF and (enough_rows or numeric) and not is_code else False
