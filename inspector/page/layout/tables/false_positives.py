"""Tells a table from other things that form a grid: charts, lists, contents, code and columns of text."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Sequence

from inspector.page.layout.graphics import PageGraphics
from inspector.page.layout.lines.text_line import Index, rows
from inspector.page.layout.order.gutters import is_prose, sentences_run_on
from inspector.page.layout.patterns import LEADERS, MARKER, MATHEMATICS, NUMERIC, PAGE_NUMBER
from inspector.page.layout.tables.cells import TableGrid
from inspector.page.layout.tables.charts import has_axis
from inspector.text.words import word_count

# Shares of a grid's cells. They leave room for a header, a total and a stray entry.
_SOME, _HALF, _MOST, _NEARLY_ALL = 0.25, 0.5, 0.7, 0.85
# A cell with more lines than the first is a column of the page, as is a column with so many lines of running text.
_LONGEST_CELL, _LONGEST_COLUMN = 25, 12
# Characters: entries shorter than this are names and values rather than sentences.
_SHORT = 25
# So many rows with a column of figures do not line up by chance.
_LEDGER = 10


def share(answers: Sequence[object]) -> float:
    return sum(map(bool, answers)) / len(answers) if answers else 0


def _is_contents(grid: TableGrid) -> bool:
    """Titles with rising page numbers are a table of contents, which reads as lines."""
    width = grid.shape[1]
    last = [line.text for cell in grid.cells if cell.left == width - 1 for line in rows(cell.lines)]
    if width > 3 or not all(PAGE_NUMBER.fullmatch(text) or text.lower() == "page" for text in last):
        return False
    numbers = [int(text) for text in last if text.isdecimal()]
    titled = any(share([word_count(text) for text in grid.column(at)]) > _MOST for at in range(width - 1))
    rising = share([one <= other for one, other in itertools.pairwise(numbers)]) > _NEARLY_ALL
    return len(numbers) > (1 if grid.shape == (2, 3) else 2) and titled and rising


def is_text(grid: TableGrid) -> bool:
    """Whether the cells are really contents, a list, code, or the columns of the page."""
    lines = [line for cell in grid.cells for line in cell.lines]
    if _is_contents(grid) or share([LEADERS.search(line.text[-24:]) for line in lines]) > _SOME:
        return True
    if any(len(cell.lines) > _LONGEST_CELL and is_prose(cell.lines, 2) for cell in grid.cells):
        return True
    if grid.lattice:
        return False
    if grid.shape[1] == 2 and share([MARKER.fullmatch(text) for text in grid.column(0)]) > _MOST:
        return True
    sides = ([line for cell in grid.cells if cell.left == at for line in cell.lines] for at in range(grid.shape[1]))
    is_code = share([line.monospace for line in lines]) > _NEARLY_ALL
    return is_code or all(is_prose(side, _LONGEST_COLUMN) and sentences_run_on(side) for side in sides)


def _fullness(grid: TableGrid) -> float:
    return share([cell.lines for cell in grid.cells])


def _has_header(grid: TableGrid) -> bool:
    first_rows = ([bool(cell.lines) for cell in grid.cells if cell.top == row] for row in (0, 1))
    return any(sum(filled) > 1 and share(filled) > _HALF for filled in first_rows)


def is_chart(grid: TableGrid, graphics: PageGraphics) -> bool:
    """A chart has an axis, few labels for its grid, or bars where a table would have text."""
    lines = [line for cell in grid.cells for line in cell.lines]
    fullness, headed = _fullness(grid), _has_header(grid)
    has_holes, is_crowded = fullness < _NEARLY_ALL, len(grid.filled) < _MOST * len(lines)
    if (has_axis(lines) and (has_holes or is_crowded)) or (fullness < _HALF and not headed):
        return True
    is_regular = len(grid.cells) > _MOST * grid.shape[0] * grid.shape[1]
    if grid.lattice and is_regular and (fullness > _MOST or headed):
        return False
    box, index = grid.box, Index(lines)
    bars = [fill for fill in graphics.fills if fill.overlap(box) > _HALF * fill.area and not index.within(fill)]
    return len(bars) >= min(*grid.shape, 3) and has_holes and not (grid.lattice and fullness > _MOST)


def _is_justified(grid: TableGrid) -> bool:
    """Whether the gutters are only the wide spaces of running text that happen to line up."""
    text = rows(line for cell in grid.cells for line in cell.lines)
    columns = ([cell.lines[0].x0 for cell in grid.filled if cell.left == at] for at in range(1, grid.shape[1]))
    ragged = any(len(starts) > 1 and max(starts) - min(starts) > 1 for starts in columns)
    return ragged and not any(line.tabbed for line in text) and is_prose(text, 2) and sentences_run_on(text)


def _is_tagged(grid: TableGrid) -> bool:
    """Whether the rows are lines that all end with the same tag, such as "[Function]"."""
    last = set(grid.column(grid.shape[1] - 1))
    return len(last) == 1 and word_count(last.pop()) > 0


def _reads_as_lines(texts: Sequence[str]) -> bool:
    """Whether the cells are formulas, single signs or the halves of sentences."""
    return (
        share([MATHEMATICS.search(text) for text in texts]) > _SOME
        or share([len(text) < 2 for text in texts]) > _NEARLY_ALL
        or share([text[0].islower() and word_count(text) > 1 for text in texts]) > _NEARLY_ALL
    )


def is_unruled_table(grid: TableGrid) -> bool | None:
    """Whether text that merely lines up is a table. None where that is in doubt."""
    (height, width), fullness = grid.shape, _fullness(grid)
    texts = [" ".join(line.text for line in cell.lines) for cell in grid.filled]
    figures = any(share([NUMERIC.fullmatch(text) for text in grid.column(at)]) > _HALF for at in range(1, width))
    is_code = share([cell.lines[0].monospace for cell in grid.filled]) > _HALF
    if _reads_as_lines(texts) or (not figures and (_is_tagged(grid) or _is_justified(grid))):
        return False
    short = statistics.median(map(len, texts)) < _SHORT
    bold_header = all(cell.lines[0].bold == (cell.top == 0) for cell in grid.filled if cell.left or not cell.top)
    if width == 2:
        labelled = share([text[-1] in ":：" or not word_count(text) for text in grid.column(0)]) > _HALF
        worded = not labelled and (bold_header or (short and height > 3))
        return height > 2 and fullness > _NEARLY_ALL and (figures or worded)
    if height > 2 and fullness > _MOST and (figures or short or bold_header):
        return True
    # In a ledger each row leaves either its debit or its credit empty.
    if figures and fullness >= _HALF and ((height >= _LEDGER and not is_code) or (bold_header and height > 2)):
        return True
    if height == 2 and bold_header and fullness == 1 and any(map(NUMERIC.fullmatch, texts[width:])):
        return True
    return None if fullness >= _HALF and (height > 2 or figures) and not is_code else False
