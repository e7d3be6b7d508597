"""Gives a table the rows that layout took for text, as it does when a page break leaves too few to show columns."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Mapping, Sequence
from operator import attrgetter

from inspector.model import Block, BlockKind, Box, Cell, Layer, Run
from inspector.model.continuation import is_aside
from inspector.model.joining import block_text
from inspector.page.layout.blocks.block_ends import FULL_PAGE, MAX_END_BLOCKS
from inspector.page.layout.document.long_tables import (
    column_boxes,
    column_runs,
    continues_table,
    is_aligned,
    with_missing_columns,
)
from inspector.page.layout.document.page_flow import PageFlow
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.patterns import CONTINUATION_NOTE
from inspector.text.words import unspaced

# Points by which the boxes of two lines overlap where they are set tight.
_OVERLAP = 3
# A row stands within so many heights of its own first line below the row before.
_MAX_ROW_GAP = 1.2
# More blocks than this under a header would have shown their columns.
_MAX_LOOSE_BLOCKS = 3

# The runs of each cell of a row, by its column.
_Row = dict[int, list[Run]]


def _spaced(run: Run, is_first: bool) -> Run:
    """The run as a cell's text has it: without line breaks, and without a space at the cell's start."""
    return run._replace(text=run.text.lstrip() if is_first else run.text.replace("\n", " "))


class LooseRows:
    """Collects the rows of those blocks whose text keeps to the columns of a table."""

    def __init__(self, table: Block) -> None:
        self._table, self._width = table, table.shape[1]
        self.rows: list[_Row] = []

    @functools.cached_property
    def _columns(self) -> dict[int, Box]:
        return column_boxes(self._table)

    @functools.cached_property
    def _texts(self) -> Mapping[int, list[Run]]:
        return column_runs(self._table)

    def _column(self, box: Box) -> int | None:
        under = [at for at, one in self._columns.items() if one.x0 < box.x1 - ROUNDING and box.x0 < one.x1]
        return under[0] if len(under) == 1 else None

    def _row(self, runs: Sequence[Run]) -> _Row:
        """The runs by their columns. The result is empty unless each cell starts in line with its column's text."""
        row: _Row = {}
        for run in runs:
            if run.layer is not Layer.BODY or not run.box or (column := self._column(run.box)) is None:
                return {}
            if column not in row and not any(is_aligned(run, other) for other in self._texts[column]):
                return {}
            own = row.setdefault(column, [])
            own.append(_after(own[-1], run) if own and run.text[:1].isspace() else _spaced(run, not own))
        return row if self._width > 1 and len(self._columns) == self._width else {}

    def fits(self, runs: Sequence[Run]) -> bool:
        """Whether these runs are a row with a label and most of its other cells."""
        return 0 in (row := self._row(runs)) and 2 * len(row) > self._width

    def take(self, block: Block) -> bool:
        """Take a block if it is a row, or the rest of a row's cells. Text in the first column alone is neither."""
        row = self._row(block.runs) if block.kind is BlockKind.PARAGRAPH else {}
        if not row or (0 in row and 2 * len(row) <= self._width):
            return False
        last = self.rows[-1] if self.rows else None
        # A label that is centred on its row may come after the row's first line.
        if not last or (0 in row and (0 in last or _extent(row).y0 > _extent(last).y1 - _OVERLAP)):
            self.rows.append(row)
        else:
            _extend(self.rows[-1], row)
        return True

    def take_header(self, block: Block) -> bool:
        """Take a block as the first row. It may lack a name for the labels, but for no other column."""
        return self.take(block) and (0 in self.rows[0] or len(self.rows[0]) == self._width - 1 > 1)

    def take_subtitle(self, block: Block) -> bool:
        """Take a block that has text in the first column alone, as a row of its own."""
        if not block.cells and (row := self._row(block.runs)).keys() == {0}:
            self.rows.append(row)
            return True
        return False

    def split_off_header(self) -> None:
        """If the first row starts with the table's repeated header, make a row of its own of what follows that."""
        row, header = self.rows[0], [cell for cell in self._table.cells if not cell.row and self._table.runs_of(cell)]
        counts = {cell.column: len(self._table.runs_of(cell)) for cell in header}
        own = {column: row.get(column, [])[:count] for column, count in counts.items()}
        rest = {column: runs[counts.get(column, 0) :] for column, runs in row.items()}
        if all(_letters(own[cell.column]) == _letters(self._table.runs_of(cell)) for cell in header) and own:
            below = {column: [_spaced(runs[0], True), *runs[1:]] for column, runs in rest.items() if runs}
            self.rows[:1] = [own, below] if below else [own]

    def _contents(self, row: _Row, number: int, header: bool = False) -> list[tuple[Cell, Sequence[Run]]]:
        extent = _extent(row)
        boxes = {at: box._replace(y0=extent.y0, y1=extent.y1) for at, box in sorted(self._columns.items())}
        return [(Cell(number, at, header=header, box=box), row.get(at, ())) for at, box in boxes.items()]

    def as_piece(self, place: Block, header: bool = False) -> Block:
        """A piece of the table with these rows alone, which takes the place of a block on another page."""
        contents = [one for at, row in enumerate(self.rows) for one in self._contents(row, at, header and not at)]
        piece = Block(BlockKind.TABLE, (), reason=self._table.reason, page=place.page, id=place.id)
        return _with_contents(piece, contents)

    def appended(self) -> Block:
        """The table with these rows after its own. If the first has no label, it is the rest of the last row."""
        table, rows, count = self._table, self.rows, self._table.shape[0]
        contents = [(cell, table.runs_of(cell)) for cell in table.cells]
        last = {cell.column: list(runs) for cell, runs in contents if cell.row == count - 1}
        if 0 not in rows[0] and all(last.get(column) for column in rows[0]):
            _extend(last, rows[0])
            rows = rows[1:]
            contents = [
                (_grown(cell, last[cell.column]), last[cell.column]) if cell.row == count - 1 else (cell, runs)
                for cell, runs in contents
            ]
        added = [one for at, row in enumerate(rows, count) for one in self._contents(row, at)]
        return _with_contents(table, contents + added)

    def with_narrow_start(self, later: Block) -> Block:
        """The later piece, whose first row may lack rules and so span the table, with that text in its own column."""
        first, *others = later.cells
        row = self._row(later.runs_of(first)) if first.column_span == later.shape[1] == self._width else {}
        if not row or 0 in row or first.row_span > 1:
            return later
        return later.with_cells([*self._contents(row, 0), *((cell, later.runs_of(cell)) for cell in others)])


def _letters(runs: Sequence[Run]) -> str:
    return "".join("".join(run.text for run in runs).split())


def _extent(row: _Row) -> Box:
    return Box.around([run.box for runs in row.values() for run in runs if run.box])


def _after(above: Run, run: Run) -> Run:
    """The run with the space that joins it to the line above it."""
    text = run.text.lstrip()
    return run._replace(text=text if text and unspaced(above.text, text) else " " + text)


def _extend(row: _Row, rest: _Row) -> None:
    """Add more text to a row's cells. In each cell, the upper of the two texts comes first."""
    for column, runs in rest.items():
        if own := row.get(column):
            upper, (first, *others) = sorted((own, runs), key=lambda text: text[0].box.y0 if text[0].box else 0)
            row[column] = [*upper, _after(upper[-1], first), *others]
        else:
            row[column] = runs


def _grown(cell: Cell, runs: Sequence[Run]) -> Cell:
    return cell._replace(box=cell.box and Box.around([cell.box, *(run.box for run in runs if run.box)]))


def _with_contents(table: Block, contents: Sequence[tuple[Cell, Sequence[Run]]]) -> Block:
    return table.with_cells(contents)._replace(box=Box.around([cell.box for cell, _ in contents if cell.box]))


def _is_just_below(block: Block, above: Box | None) -> bool:
    """Whether a block starts within a line's height below a box, or beside its last lines."""
    line = min((run.box for run in block.runs if run.box), key=attrgetter("y0"), default=None)
    return bool(line and above and above.y0 < line.y1 and line.y0 - above.y1 < _MAX_ROW_GAP * line.height)


def _join_row(rows: LooseRows, page: PageFlow, at: int, earliest: int = 0) -> None:
    """Make one block of this one and those beside it, if together they are a row. It takes the place of the first."""
    near = range(max(at - MAX_END_BLOCKS, earliest), min(at + MAX_END_BLOCKS, len(page.blocks)))
    blocks = {index: page.blocks[index] for index in near}
    boxes = {
        index: one.box for index, one in blocks.items() if one.box and one.runs and not one.cells and not is_aside(one)
    }
    if at not in boxes:
        return
    extent = boxes[at]
    for _ in range(2):  # A cell of one line may be level with a taller neighbour, but not with all the others.
        level = [index for index, box in boxes.items() if min(box.y1, extent.y1) - max(box.y0, extent.y0) > _OVERLAP]
        extent = Box.around([extent, *map(boxes.__getitem__, level)])
    if len(level) < 2:
        return
    starts = (blocks[index].runs for index in sorted(level, key=lambda index: boxes[index].y0))
    lead, *runs = (run for start, *rest in starts for run in (start._replace(text=" " + start.text), *rest))
    if rows.fits([lead, *runs]):
        first, *others = level
        place = blocks[first]
        page.blocks[first] = Block(
            BlockKind.PARAGRAPH, (_spaced(lead, True), *runs), box=extent, page=place.page, id=place.id
        )
        for index in reversed(others):
            del page.blocks[index]


def _take_following(rows: LooseRows, page: PageFlow, at: int) -> None:
    """Move the blocks that follow a block closely from the page into the rows, for as long as they fit."""
    blocks, owner = page.blocks, page.blocks[at]
    while at + 1 < len(blocks):
        above = _extent(rows.rows[-1]) if rows.rows else owner.box
        if rows.rows:
            _join_row(rows, page, at + 1, at + 1)
        is_note = CONTINUATION_NOTE.fullmatch(block_text(blocks[at + 1]))
        if is_note or not _is_just_below(blocks[at + 1], above) or not rows.take(blocks[at + 1]):
            return
        if ends := page.ends.get(blocks.pop(at + 1).id):
            page.ends[owner.id] = ends


def _gather_on_page(page: PageFlow) -> None:
    """Add to each table the rows that follow it closely."""
    for at, table in enumerate(page.blocks):
        if table.cells:
            _take_following(rows := LooseRows(table), page, at)
            if rows.rows:
                page.blocks[at] = rows.appended()


def _open_page(page: PageFlow, at: int, rows: LooseRows, earlier: Block) -> None:
    """Replace a block with a piece that holds these rows, and whatever follows of the earlier page's table."""
    _take_following(rows, page, at)
    rows.split_off_header()
    piece = rows.as_piece(page.blocks[at])
    rest = page.blocks[at + 1] if at + 1 < len(page.blocks) else None
    rest = with_missing_columns(rest, earlier) if rest and rest.cells else None
    if rest and _is_just_below(rest, piece.box) and continues_table(earlier, earlier, rest):
        moved = [
            (cell._replace(row=cell.row + len(rows.rows), header=False), rest.runs_of(cell)) for cell in rest.cells
        ]
        piece = _with_contents(piece, [*((cell, piece.runs_of(cell)) for cell in piece.cells), *moved])
        if ends := page.ends.get(page.blocks.pop(at + 1).id):
            page.ends[piece.id] = ends
    page.blocks[at] = piece


def _close_page(page: PageFlow, last: int, later: Block) -> bool:
    """Make a piece of the blocks up to `last`, if they are the header and the first rows of the next page's table."""
    blocks, first = page.blocks, last
    while first and last - first < _MAX_LOOSE_BLOCKS and _is_just_below(blocks[first], blocks[first - 1].box):
        first -= 1
    for start in range(first, last + 1):
        rows = LooseRows(later)
        if rows.take_header(blocks[start]) and all(
            rows.take(one) or rows.take_subtitle(one) for one in blocks[start + 1 : last + 1]
        ):
            blocks[start : last + 1] = [rows.as_piece(blocks[last], header=True)]
            return True
    return False


def _outermost(page: PageFlow, indexes: Sequence[int]) -> list[int]:
    """The blocks at one end of a page, from that end up to the first that is not in the margin."""
    count = next((count for count, at in enumerate(indexes, 1) if page.blocks[at].id not in page.margins), None)
    return list(indexes[:count])


def _gather_over_break(before: PageFlow, after: PageFlow) -> None:
    """Make a piece of the row that stands alone on one side of a page break, if its table is on the other."""
    if not any(block.cells for block in itertools.chain(before.blocks, after.blocks)):
        return
    for page, facing, step in (after, before, 1), (before, after, -1):
        for table in (facing.blocks[at] for at in _outermost(facing, facing.body()[::-step])):
            for at in page.body()[::step][:1] if table.cells else ():
                _join_row(LooseRows(table), page, at)
    tail, head = _outermost(before, before.body()[::-1]), _outermost(after, after.body())
    for earlier, later in itertools.product(tail, head):
        one, other = before.blocks[earlier], after.blocks[later]
        if bool(one.cells) == bool(other.cells) or not (ends := before.ends.get(one.id)) or ends.bottom < FULL_PAGE:
            continue
        rows = LooseRows(one if one.cells else other)
        if one.cells and rows.take(other):
            _open_page(after, later, rows, one)
            return
        if other.cells and _close_page(before, earlier, other):
            return


def gather_loose_rows(pages: Mapping[int, PageFlow]) -> None:
    """Change the blocks in place. The keys of `pages` are page numbers, in rising order."""
    for number, page in pages.items():
        _gather_on_page(page)
        if before := pages.get(number - 1):
            _gather_over_break(before, page)
