"""Whether the table at the top of a page is the rest of the one at the bottom of the page before."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from inspector.model import Block, Box, Cell, Run
from inspector.model.continuation import repeated_rows
from inspector.model.joining import cell_text
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.patterns import NUMERIC, share
from inspector.text.sentences import ends_sentence
from inspector.text.words import unspaced, word_count

# A short note or caption that says that a table goes on.
CONTINUED = re.compile(
    r"^.{0,120}(?:\bcontinued\b|\bcont(?:['’]?d|\.)|fortsetzung|fortgesetzt|\(suite\)|continuaci[oó]n|продолжение|续表|[(（][续續][)）]|続き)"
    r".{0,30}$",
    re.IGNORECASE,
)
# So many rows of a piece are enough to show what its columns hold.
_SAMPLE_ROWS = 8
# A column holds figures if at least this share of its cells do.
_FIGURES_SHARE = 0.8
# A cell with no more words than this seldom wraps, so a break does not cut it.
_MAX_UNWRAPPED_WORDS = 4
# Points by which the same column may lie apart on two pages.
_COLUMN_SLACK = 3
# Points by which the font sizes in one column may differ.
_SIZE_SLACK = 0.6
# The share of the narrower of the two that lies within the other.
_MIN_OVERLAP = 0.75


def column_boxes(table: Block) -> dict[int, Box]:
    """The box around the cells of each column, without those that span several."""
    boxes: defaultdict[int, list[Box]] = defaultdict(list)
    for cell in table.cells:
        if cell.box and cell.column_span == 1:
            boxes[cell.column].append(cell.box)
    return {column: Box.around(own) for column, own in boxes.items()}


def column_runs(table: Block) -> defaultdict[int, list[Run]]:
    runs: defaultdict[int, list[Run]] = defaultdict(list)
    for cell in table.cells:
        runs[cell.column] += table.runs_of(cell)
    return runs


def is_aligned(one: Run, other: Run) -> bool:
    """Whether two runs have one size, and start, end or are centred in one place."""
    if not (one.box and other.box and one.style and other.style):
        return False
    left, right = one.box.x0 - other.box.x0, one.box.x1 - other.box.x1
    is_same_size = abs((one.style.size or 0) - (other.style.size or 0)) < _SIZE_SLACK
    return is_same_size and min(abs(left), abs(right), abs(left + right) / 2) < ROUNDING


def _texts_line_up(earlier: Block, later: Block) -> bool:
    """Whether each column starts in line with its text in the other piece. Without rules, the edges may differ."""
    above = column_runs(earlier)
    firsts = {column: runs[0] for column, runs in column_runs(later).items() if runs}
    return len(firsts) > 1 and all(any(is_aligned(run, other) for other in above[at]) for at, run in firsts.items())


def _columns_line_up(earlier: Block, later: Block) -> bool:
    """Whether each column lies where it does in the other piece. Facing pages may differ in margin."""
    one, other = column_boxes(earlier), column_boxes(later)
    shared = one.keys() & other.keys()

    def fits(shift: float) -> bool:
        return all(
            min(one[at].x1, other[at].x1 + shift) - max(one[at].x0, other[at].x0 + shift) + _COLUMN_SLACK
            > _MIN_OVERLAP * min(one[at].width, other[at].width)
            for at in shared
        )

    return bool(shared) and (fits(0) or fits(one[min(shared)].x0 - other[min(shared)].x0))


def with_missing_columns(later: Block, earlier: Block) -> Block:
    """A piece with the columns of the one before. Without rules, a column that is empty on a page does not show."""
    width = earlier.shape[1]
    if later.shape[1] >= width or any(cell.column_span > 1 or cell.row_span > 1 for cell in later.cells):
        return later
    columns, places = column_boxes(earlier), {}
    texts: defaultdict[int, list[Box]] = defaultdict(list)
    for cell in later.cells:
        texts[cell.column] += [run.box for run in later.runs_of(cell) if run.box]
    for column, boxes in texts.items():
        under = [
            at
            for at, one in columns.items()
            if any(one.x0 < box.x1 - _COLUMN_SLACK and box.x0 + _COLUMN_SLACK < one.x1 for box in boxes)
        ]
        if len(under) != 1 or under[0] in places:
            return later
        places[under[0]] = column
    if 2 * len(places) <= width:
        return later
    cells = {(cell.row, cell.column): cell for cell in later.cells}

    def content(row: int, column: int) -> tuple[Cell, Sequence[Run]]:
        if not (cell := cells.get((row, places.get(column, -1)))):
            return Cell(row, column), ()
        box = cell.box and cell.box._replace(x0=columns[column].x0, x1=columns[column].x1)
        return cell._replace(column=column, box=box), later.runs_of(cell)

    return later.with_cells(content(row, column) for row in range(later.shape[0]) for column in range(width))


def _is_bold(table: Block, cells: Iterable[Cell]) -> bool:
    runs = [run for cell in cells for run in table.runs_of(cell) if run.text.strip()]
    return bool(runs) and all(run.style and run.style.bold for run in runs)


def _has_own_header(later: Block) -> bool:
    """Whether the first row names the columns: it alone is bold, or it has words over columns of figures."""
    top = [cell for cell in later.cells if not cell.row and cell_text(later, cell)]
    below = [cell for cell in later.cells if 0 < cell.row <= _SAMPLE_ROWS and cell_text(later, cell)]
    if len(top) < 2 or not below:
        return False
    if _is_bold(later, top) and not _is_bold(later, below):
        return True
    figures = [
        cell
        for cell in top
        if share([NUMERIC.fullmatch(cell_text(later, one)) for one in below if one.column == cell.column])
        >= _FIGURES_SHARE
    ]
    return bool(figures) and not any(character.isdigit() for cell in figures for character in cell_text(later, cell))


def _rows(table: Block) -> list[list[str]]:
    return [[cell_text(table, cell) for cell in row] for _, row in itertools.groupby(table.cells, attrgetter("row"))]


def _starts_within_row(first: Block, earlier: Block, later: Block) -> bool:
    """Whether the break cuts a row: a cell's sentence runs on, or only one of the two halves has the row's label."""
    if any(cell.row_span > 1 for cell in (*earlier.cells[-_SAMPLE_ROWS * earlier.shape[1] :], *later.cells)):
        return False
    width = earlier.shape[1]
    rows = _rows(earlier)
    # The header and the rest of a row from the page before do not show how the table's rows look.
    skipped = min(repeated_rows(first, earlier) + earlier.tight, len(rows) - 1) if earlier.continues else 1
    above = [row for row in rows[skipped:] if len(row) == width or any(row)]
    below = _rows(later)[repeated_rows(first, later) :]
    if width == 1 or not above or not below or not len(above[-1]) == len(below[0]) == width:
        return False
    end, start = above[-1], below[0]
    others = [row for row in above[-_SAMPLE_ROWS:-1] + below[1:_SAMPLE_ROWS] if len(row) == width]
    both = [at for at in range(width) if end[at] and start[at]]
    if any(NUMERIC.fullmatch(end[at]) and NUMERIC.fullmatch(start[at]) for at in both):
        return False
    long = [at for at in both if word_count(f"{end[at]} {start[at]}") > _MAX_UNWRAPPED_WORDS]
    if not others:
        return bool(end[0]) and not start[0] and any(start[at][0].islower() for at in long)
    if long and bool(end[0]) != bool(start[0]) and all(row[0] for row in others):
        return True
    return any(
        start[at][0].islower() and not ends_sentence(end[at]) and not any(row[at][:1].islower() for row in others)
        for at in long
        if not (end[0] and start[0] and any(start[1:])) or all(ends_sentence(row[at]) for row in others)
    )


def with_cut_row(first: Block, earlier: Block, later: Block) -> Block:
    """If a piece starts within a row, it is made tight, and its first cells get the space that joins them on."""
    if not _starts_within_row(first, earlier, later):
        return later
    row, ends = repeated_rows(first, later), next(one for one in reversed(_rows(earlier)) if len(one) > 1)

    def runs(cell: Cell) -> Sequence[Run]:
        own = later.runs_of(cell)
        is_joined = cell.row == row and own and ends[cell.column]
        return [Run(" "), *own] if is_joined and not unspaced(ends[cell.column], own[0].text) else own

    return later.with_cells((cell, runs(cell)) for cell in later.cells)._replace(tight=True)


def continues_table(first: Block, earlier: Block, later: Block) -> bool:
    """Whether `later` carries on `earlier`. `first` is the table's first piece, which has its header."""
    if earlier.shape[1] != later.shape[1]:
        return False
    if repeated_rows(first, later):
        return True
    return (_columns_line_up(earlier, later) or _texts_line_up(earlier, later)) and not _has_own_header(later)
