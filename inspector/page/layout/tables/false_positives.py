"""Tells a table from other things that form a grid: lists, contents, code and columns of text."""

from __future__ import annotations

import itertools
import re
import statistics
from collections.abc import Sequence

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import full_lines
from inspector.page.layout.lines.prose import is_prose, sentences_run_on
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.order.column_evidence import alternation
from inspector.page.layout.patterns import (
    BULLET,
    EQUATION_NUMBER,
    MARKER,
    MATHEMATICS,
    NUMERIC,
    PAGE_NUMBER,
    ends_with_leaders,
    share,
)
from inspector.page.layout.tables.grid.cells import TableGrid
from inspector.page.producers import MATH_FONT
from inspector.text.sentences import COLONS
from inspector.text.words import LETTER, word_count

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
# So many rows of single lines are a table, however long their entries.
_MIN_REGISTER_ROWS = 6
# So many rows with a column of figures do not line up by chance, even with many empty cells.
_MIN_LEDGER_ROWS = 10
# A glossary has a term, a colon and a meaning in each row.
_GLOSSARY_COLUMNS = 3
# A table of contents has at most a number, a title and a page in each row.
_CONTENTS_COLUMNS = 3
# It has at least this many page numbers, or one fewer if it has all three columns and no other row.
_MIN_CONTENTS_ENTRIES = 3
# Ems: the lines of a header start within this height.
_HEADER_HEIGHT = 3
# Japanese lists count their items with these.
_KANA = re.compile("[ぁ-ヿ]")
_PLAIN_NUMBER, _BRACKET_PIECE = re.compile(r"\((\d{1,3})\)"), re.compile("[⎛-⎭]")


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
    return len(numbers) >= needed and titled and rising and 0 not in numbers


def _is_code(grid: TableGrid, min_share: float) -> bool:
    """Whether the cells are in a fixed-width font, and neither leaders nor a header in another font show a table."""
    header = [line for cell in grid.filled if cell.top == 0 for line in cell.lines]
    has_header = len(header) >= grid.column_count and not any(line.monospace for line in header)
    has_header = has_header or sum(line.bold and not line.monospace for line in grid.lines) > 1  # Or subtitles.
    return share([line.monospace for line in grid.lines]) > min_share and not has_header and not grid.has_leaders


def _is_text_with_tab(grid: TableGrid) -> bool:
    """Whether all the text is in the last column, but for one label in the margin, such as a chapter's thumb tab."""
    if grid.lattice and grid.row_count < _MIN_ROWS:  # The rest of a row from the page before, and one more row.
        return False
    others = [cell for cell in grid.filled if cell.right < grid.column_count]
    if len(others) != 1 or others[0].bottom - others[0].top > 1:
        return False
    label = others[0].lines[0]
    return others[0].top > 0 or label.top - min(line.top for line in grid.lines) > _HEADER_HEIGHT * label.size


def is_text(grid: TableGrid) -> bool:
    """Whether the cells are really a table of contents, a list, code, or the columns of the page."""
    lines = grid.lines
    if _is_table_of_contents(grid) or share([ends_with_leaders(line.text) for line in lines]) > _SOME:
        return True
    if any(len(cell.lines) > _MAX_CELL_LINES and is_prose(cell.lines) for cell in grid.cells):
        return True
    if _is_text_with_tab(grid):
        return True
    if grid.lattice:
        return False
    firsts = grid.column_texts(0)
    is_bulleted = len(firsts) > _TWO_COLUMNS and len(set(firsts)) == 1
    if (grid.column_count == _TWO_COLUMNS or is_bulleted) and share(list(map(MARKER.fullmatch, firsts))) > _MOST:
        return True
    columns = (
        [line for cell in grid.cells if cell.left == at for line in cell.lines] for at in range(grid.column_count)
    )
    return _is_code(grid, _NEARLY_ALL) or all(
        is_prose(column, _PAGE_COLUMN_LINES) and sentences_run_on(column) for column in columns
    )


def reaches_into_next_column(grid: TableGrid) -> bool:
    """Whether an outer column is running text that the file writes in one go, and so is a column of the page."""
    for column in 0, grid.column_count - 1:
        own = [line for cell in grid.cells if cell.left == column for line in cell.lines]
        others = [line for cell in grid.cells if cell.left != column for line in cell.lines]
        if is_prose(own, _MIN_ROWS) and not alternation(own, others):
            return True
    return False


def _filled_share_between_subtitles(grid: TableGrid) -> float:
    """The share of filled cells, without the rows that have only a bold label, as long as most rows have more."""
    with_values = {cell.top for cell in grid.filled if cell.left or not cell.lines[0].bold}
    subtitles = {cell.top for cell in grid.filled} - with_values
    if len(subtitles) > _SOME * grid.row_count:
        return grid.filled_share
    return share([cell.lines for cell in grid.cells if cell.top not in subtitles])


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


def _are_equations(grid: TableGrid) -> bool:
    """Whether the last column counts "(7)", "(8)" and so on, a column holds only "=", or the signs are a formula's."""
    is_typeset = [any(MATH_FONT.search(one.style.font or "") for one in line.fragments) for line in grid.lines]
    is_numbered = share([EQUATION_NUMBER.fullmatch(text) for text in grid.column_texts(grid.column_count - 1)]) > _HALF
    has_figures = share([NUMERIC.fullmatch(line.text) for line in grid.lines]) > _SOME
    if not has_figures and share(is_typeset) > (_SOME if is_numbered else _MOST):
        return True
    edges = grid.column_texts(0), grid.column_texts(grid.column_count - 1)
    if any(len(texts) == 1 and EQUATION_NUMBER.fullmatch(texts[0]) for texts in edges):  # A numbered matrix.
        return True
    columns = (grid.column_texts(at) for at in range(1, grid.column_count - 1))
    if any(len(texts) > 1 and not "".join(texts).strip("=≤≥≈≡) ") for texts in columns):
        return True
    matches = list(map(_PLAIN_NUMBER.fullmatch, grid.column_texts(grid.column_count - 1)))
    numbers = [int(match[1]) for match in matches if match]
    is_counted = all(matches) and len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return is_counted or any(_BRACKET_PIECE.search(line.text) for line in grid.lines)


def _is_sign(line: TextLine) -> bool:
    """Whether a line is an operator or the like, which is set as code."""
    return line.monospace and not any(map(str.isalnum, line.text))


def _is_checklist(grid: TableGrid) -> bool:
    """Whether every column has a bold header and every row a label. The cells between them may well be empty."""
    header = [cell for cell in grid.cells if cell.top == 0 and cell.left]
    labels = [cell for cell in grid.cells if cell.top and not cell.left]
    return (
        len(header) >= _TWO_COLUMNS
        and len(labels) >= _MIN_ROWS
        and all(cell.lines and cell.lines[0].bold for cell in header)
        and all(cell.lines and word_count(cell.lines[0].text) for cell in labels)
        and not all(cell.lines[0].bold for cell in grid.filled)
    )


def _is_flush_left(grid: TableGrid) -> bool:
    """Whether the cells of each column start in one place. The names of authors over their addresses are centred."""
    starts = {cell.left: cell.lines[0].x0 for cell in grid.filled}
    return all(abs(line.x0 - starts[cell.left]) < ROUNDING for cell in grid.filled for line in cell.lines)


def _is_glossary(grid: TableGrid) -> bool:
    """Whether each term is set as code, and a colon in a column of its own leads to its meaning in another font."""
    return (
        grid.column_count == _GLOSSARY_COLUMNS
        and grid.column_texts(1) == [":"] * grid.row_count
        and all(cell.lines[0].monospace == (cell.left == 0) for cell in grid.filled if cell.left != 1)
    )


def _is_register(grid: TableGrid) -> bool:
    """Whether there are many rows of one line each, which the file writes row by row, unlike the columns of a page."""
    left, right = ([line for cell in grid.filled if cell.left == at for line in cell.lines] for at in (0, 1))
    return (
        grid.row_count >= _MIN_REGISTER_ROWS
        and all(len(full_lines(cell.lines)) == 1 for cell in grid.filled)
        and _is_flush_left(grid)
        and alternation(left, right) > 1
    )


def is_unruled_table(grid: TableGrid) -> bool | None:
    """Whether text that merely lines up is a table. None means that the layout model should decide."""
    rows, columns, filled = grid.row_count, grid.column_count, _filled_share_between_subtitles(grid)
    texts = [" ".join(line.text for line in cell.lines) for cell in grid.filled]
    numeric = any(
        share([NUMERIC.fullmatch(text) for text in grid.column_texts(at)]) > _HALF for at in range(1, columns)
    )
    is_code = _is_code(grid, _HALF)
    if _is_checklist(grid) or _is_glossary(grid) or (grid.has_leaders and rows >= _MIN_ROWS):
        return True
    if (
        all(BULLET.match(f"{text} ") or _KANA.fullmatch(text) for text in grid.column_texts(0))
        or _are_pieces_of_lines(texts)
        or _are_equations(grid)
    ):
        return False
    if not numeric and (_ends_with_same_tag(grid) or _is_justified_text(grid)):
        return False
    short = statistics.median(map(len, texts)) < _SHORT_ENTRY
    bold_header = all(cell.lines[0].bold == (cell.top == 0) for cell in grid.filled if cell.left or not cell.top)
    enough_rows = rows >= _MIN_ROWS
    if columns == _TWO_COLUMNS:
        labels = [cell.lines[-1] for cell in grid.filled if not cell.left]
        is_form = (
            share(
                [
                    (one.text[-1] in COLONS or len(one.text) == 1 or not LETTER.search(one.text)) and not _is_sign(one)
                    for one in labels
                ]
            )
            > _HALF
        )
        is_word_table = not is_form and (bold_header or (short and rows >= _MIN_ROWS_OF_WORDS) or _is_register(grid))
        return enough_rows and filled > _NEARLY_ALL and (numeric or is_word_table)
    if enough_rows and filled > _MOST and (numeric or short or bold_header):
        return True
    # In a ledger each row leaves either its debit or its credit empty.
    if numeric and filled >= _HALF and ((rows >= _MIN_LEDGER_ROWS and not is_code) or (bold_header and enough_rows)):
        return True
    is_one_record = not enough_rows and bold_header and filled == 1
    if is_one_record and (any(map(NUMERIC.fullmatch, texts[columns:])) or (short and _is_flush_left(grid))):
        return True
    return None if filled >= _HALF and (enough_rows or numeric) and not is_code else False
