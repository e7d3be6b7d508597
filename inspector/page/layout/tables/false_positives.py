"""Tells a table from other things that form a grid: charts, lists, contents, code and columns of text."""

from __future__ import annotations

import bisect
import itertools
import re
import statistics
from collections.abc import Sequence

from inspector.model import Box
from inspector.page.layout.graphics import ROUNDING, PageGraphics, is_inside, rules_between
from inspector.page.layout.lines.grouping import dominant_size, full_lines, index_lines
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
    TABLE_CAPTION,
    ends_with_leaders,
    share,
)
from inspector.page.layout.tables.charts import CAPTION_DISTANCE, has_axis, has_upright_bars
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
# So many filled rectangles without text are the bars of a chart, however large the grid.
_MIN_BARS = 3
# Ems: a smaller curve is a tick, an icon or a letter.
_MIN_CURVE = 2
# So many curves that run from cell to cell show a drawing. One may be a brace or a signature.
_MIN_STRAY_CURVES = 2
# Ems: the caption of a table that stands this close to a grid is its own.
_TABLE_CAPTION_REACH = 2.5
# Ems by which the first words of a caption may end to the left of its figure.
_CAPTION_OUTDENT = 10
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


def _filled_share(grid: TableGrid) -> float:
    return share([cell.lines for cell in grid.cells])


def _filled_share_between_subtitles(grid: TableGrid) -> float:
    """The same, without the rows that have only a bold label, as long as most rows have more."""
    with_values = {cell.top for cell in grid.filled if cell.left or not cell.lines[0].bold}
    subtitles = {cell.top for cell in grid.filled} - with_values
    if len(subtitles) > _SOME * grid.row_count:
        return _filled_share(grid)
    return share([cell.lines for cell in grid.cells if cell.top not in subtitles])


def _has_header(grid: TableGrid) -> bool:
    first_rows = ([bool(cell.lines) for cell in grid.cells if cell.top == row] for row in (0, 1))
    return any(sum(filled) > 1 and share(filled) > _HALF for filled in first_rows)


def _is_ragged(grid: TableGrid) -> bool:
    """Whether the rules are those of bars or boxes, so that few cells are single, and much of the rest is empty."""
    positions = grid.row_count * grid.column_count
    merged = [cell for cell in grid.cells if cell.size > 1]
    if sum(cell.size for cell in merged) <= _MOST * positions:
        return False
    is_sparse = not grid.lattice and len(grid.filled) < _HALF * positions
    return is_sparse or sum(cell.size for cell in merged if not cell.lines) > _SOME * positions


def _is_orderly(grid: TableGrid) -> bool:
    """Whether nearly all cells have text, or else the columns have headers and every row has a label."""
    if len(grid.filled) > _NEARLY_ALL * grid.row_count * grid.column_count:
        return True
    labelled = {row for cell in grid.filled if cell.left <= 1 for row in range(cell.top, cell.bottom)}
    headed = {at for cell in grid.filled if cell.top == 0 for at in range(cell.left, cell.right)}
    is_regular = len(grid.cells) > _MOST * grid.row_count * grid.column_count or _filled_share(grid) > _NEARLY_ALL
    return is_regular and len(labelled | {0}) == grid.row_count > _MIN_ROWS and len(headed | {0}) == grid.column_count


def _is_drawing(grid: TableGrid, graphics: PageGraphics, figure_captions: Sequence[Box]) -> bool:
    """Whether an irregular grid has curves that run from cell to cell, or the caption of a figure below it."""
    box, em = grid.box, dominant_size(grid.lines)
    below = Box(box.x0 - _CAPTION_OUTDENT * em, box.y1 - em, box.x1, box.y1 + CAPTION_DISTANCE)
    large = (one for one in graphics.curves if max(one.width, one.height) > _MIN_CURVE * em and one.overlap(box))

    def is_stray(curve: Box) -> bool:
        """A curve within one cell is a picture, and one along whole columns is a rounded frame or shading."""
        xs, ys = (
            bisect.bisect(edges, high - em / 2) - bisect.bisect(edges, low + em / 2)
            for edges, low, high in ((grid.xs, curve.x0, curve.x1), (grid.ys, curve.y0, curve.y1))
        )
        return (
            max(xs, ys) > 0
            and not is_inside(box, curve)
            and not (curve.width > _HALF * box.width and _fills_cells(curve, grid, em))
        )

    is_figure = any(map(below.overlap, figure_captions)) or sum(map(is_stray, large)) >= _MIN_STRAY_CURVES
    return is_figure and not _is_orderly(grid)


def _fills_cells(fill: Box, grid: TableGrid, em: float) -> bool:
    """Whether a filled area starts and ends with the grid's columns, as the shading of cells does."""
    return all(bisect.bisect(grid.xs, x - em) < bisect.bisect(grid.xs, x + em) for x in (fill.x0, fill.x1))


def is_chart(grid: TableGrid, graphics: PageGraphics, captions: Sequence[TextLine]) -> bool:
    """Whether the grid has an axis, too few labels for its size, or bars where a table would have text."""
    near = grid.box.grown(_TABLE_CAPTION_REACH * dominant_size(grid.lines))
    if grid.lattice and any(TABLE_CAPTION.match(line.text) and near.overlap(line.box) for line in captions):
        return False
    figure_captions = [line.box for line in captions if not TABLE_CAPTION.match(line.text)]
    if _is_ragged(grid) or _is_drawing(grid, graphics, figure_captions) or has_upright_bars(grid.box, graphics):
        return True
    lines = grid.lines
    # The labels of a chart stand level with its lines, and the text of a table between them.
    rules = [rule for rule in graphics.horizontal_in(grid.box) if rule.drawn]
    if share([rules_between(rules, line.top + ROUNDING, line.baseline - ROUNDING) for line in lines]) > _NEARLY_ALL:
        return True
    filled, has_header = _filled_share(grid), _has_header(grid)
    has_holes, is_crowded = filled < _NEARLY_ALL, len(grid.filled) < _MOST * len(lines)
    if (has_axis(lines) and (has_holes or is_crowded)) or (filled < _HALF and not has_header):
        return True
    is_regular = len(grid.cells) > _MOST * grid.row_count * grid.column_count
    if not has_holes or (grid.lattice and (filled > _MOST or (is_regular and has_header))):
        return False
    box, index = grid.box, index_lines(lines)
    fills = [fill for fill in graphics.fills if fill.overlap(box) > _HALF * fill.area]
    if is_regular and has_header and filled > _MOST:
        em = dominant_size(lines)
        fills = [fill for fill in fills if not _fills_cells(fill, grid, em)]
    bars = sum(not index.overlapping(fill, limit=1) for fill in fills)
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
