"""Whether the table at the top of a page is the rest of the one at the bottom of the page before."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from inspector.model import Block, Box, Cell
from inspector.model.continuation import repeated_rows
from inspector.model.joining import cell_text
from inspector.page.layout.patterns import NUMERIC, share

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
# Points by which the same column may lie apart on two pages.
_COLUMN_SLACK = 3
# The share of the narrower of the two that lies within the other.
_MIN_OVERLAP = 0.75


def _columns(table: Block) -> dict[int, Box]:
    boxes: defaultdict[int, list[Box]] = defaultdict(list)
    for cell in table.cells:
        if cell.box and cell.column_span == 1:
            boxes[cell.column].append(cell.box)
    return {column: Box.around(own) for column, own in boxes.items()}


def _columns_line_up(earlier: Block, later: Block) -> bool:
    """Whether each column lies where it does in the other piece. Facing pages may differ in margin."""
    one, other = _columns(earlier), _columns(later)
    shared = one.keys() & other.keys()

    def fits(shift: float) -> bool:
        return all(
            min(one[at].x1, other[at].x1 + shift) - max(one[at].x0, other[at].x0 + shift) + _COLUMN_SLACK
            > _MIN_OVERLAP * min(one[at].width, other[at].width)
            for at in shared
        )

    return bool(shared) and (fits(0) or fits(one[min(shared)].x0 - other[min(shared)].x0))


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


def continues_table(first: Block, earlier: Block, later: Block) -> bool:
    """Whether `later` carries on `earlier`. `first` is the table's first piece, which has its header."""
    if earlier.shape[1] != later.shape[1]:
        return False
    return bool(repeated_rows(first, later)) or (_columns_line_up(earlier, later) and not _has_own_header(later))
