"""A sheet's rows as a table, which comes in pieces if it is long. All spreadsheet formats end here."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, product, repeat
from types import MappingProxyType
from typing import NamedTuple

from inspector.model import Block, BlockKind, Limits, Run
from inspector.model.packed_tables import CellSpan, PackedCells, PackedRuns, with_packed
from inspector.model.reasons.sheets import SheetText
from inspector.model.sheets import SheetAxes, cell_name

# A piece with this many cells is read in a twentieth of a second, and most sheets are one piece.
_PIECE_CELLS = 10_000
# A long table keeps up to so many empty columns between two others, as rows that are not read yet may fill them.
_WIDEST_GAP = 20
# More rows of one cell above a table are a part of it, and not its title.
_MOST_TITLE_ROWS = 5


class SheetRow(NamedTuple):
    """A row's runs from left to right, as three lists. A cell of several runs repeats its column."""

    number: int  # Rows and columns count from 1.
    columns: Sequence[int]
    texts: Sequence[str]
    templates: Sequence[Run]  # What each run is, but for its text and source.
    hidden: bool = False
    merged: Mapping[int, CellSpan] = MappingProxyType({})  # By column, in the sheet's rows and columns.


def _pieces(rows: Iterable[SheetRow]) -> Iterator[tuple[list[SheetRow], bool]]:
    """The rows that have text, in pieces, each with whether more follow."""
    piece: list[SheetRow] = []
    cells = 0
    for row in rows:
        if row.texts:
            if cells >= _PIECE_CELLS:
                yield piece, True
                piece, cells = [], 0
            piece.append(row)
            cells += len(row.texts)
    if piece:
        yield piece, False


def _title_rows(rows: Sequence[SheetRow]) -> int:
    """How many rows at the top are a title: each has one cell, which stands no further right than the table's first."""
    top = rows[: _MOST_TITLE_ROWS + 1]
    header = next((at for at, row in enumerate(top) if row.columns[0] != row.columns[-1]), 0)
    for at, row in enumerate(top[:header]):
        reaches_table = any(row.number + span.rows > top[header].number for span in row.merged.values())
        if reaches_table or row.columns[0] > top[header].columns[0]:
            return at
    return header


def _caption(row: SheetRow) -> Block:
    source = cell_name(row.number, row.columns[0])
    runs = (like._replace(text=text, source=source) for text, like in zip(row.texts, row.templates, strict=True))
    return Block(BlockKind.CAPTION, tuple(runs), reason=SheetText.TITLE_ROW)


def _with_gaps(columns: Sequence[int]) -> list[int]:
    gaps = (range(left + 1, right) for left, right in pairwise(columns))
    return sorted(chain(columns, *(gap for gap in gaps if len(gap) <= _WIDEST_GAP)))


def _without_overlaps(spans: dict[int, CellSpan], rows: Sequence[int], columns: Sequence[int]) -> dict[int, CellSpan]:
    """A table's cells must not overlap, so one that is merged over another's hidden value does not span."""
    filled = set(zip(rows, columns, strict=True)) if spans else set()

    def is_alone(at: int, span: CellSpan) -> bool:
        places = product(range(rows[at], rows[at] + span.rows), range(columns[at], columns[at] + span.columns))
        return filled.isdisjoint(islice(places, 1, None))

    return {at: span for at, span in spans.items() if is_alone(at, span)}


def _table(rows: Sequence[SheetRow], axes: SheetAxes, has_header: bool) -> Block:
    place = {column: at for at, column in enumerate(axes.columns)}
    cell_rows: list[int] = []
    cell_columns: list[int] = []
    starts: list[int] = []
    spans: dict[int, CellSpan] = {}
    runs = 0
    for at, row in enumerate(rows):
        columns = row.columns
        if len(set(columns)) == len(columns):
            starts += range(runs, runs + len(columns))
        else:
            columns = list(dict.fromkeys(columns))
            starts += [runs + row.columns.index(column) for column in columns]
        for column, span in row.merged.items():
            down = max(bisect_right(axes.rows, row.number + span.rows - 1, at) - at, 1)
            across = bisect_right(axes.columns, column + span.columns - 1) - place[column]
            if down > 1 or across > 1:
                spans[len(cell_rows) + columns.index(column)] = CellSpan(down, across)
        cell_rows += repeat(at, len(columns))
        cell_columns += map(place.__getitem__, columns)
        runs += len(row.columns)
    spans = _without_overlaps(spans, cell_rows, cell_columns)
    header_rows = max((span.rows for at, span in spans.items() if not cell_rows[at]), default=1) if has_header else 0
    cells = PackedCells(cell_rows, cell_columns, [*starts, runs], spans, header_rows)
    texts = list(chain.from_iterable(row.texts for row in rows))
    templates = list(chain.from_iterable(row.templates for row in rows))
    return with_packed(Block(BlockKind.TABLE, ()), PackedRuns(texts, templates, cells, axes))


class SheetTables:
    """Makes the blocks of one file's sheets, which share the limit on cells."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._cells = limits, 0

    def blocks(self, rows: Iterable[SheetRow], hidden_columns: Container[int] = ()) -> Iterator[Block]:
        """A sheet's title rows, and its table. Rows and columns without text are left out."""
        columns: list[int] = []
        for piece, more in _pieces(rows):
            if not columns:
                titles = _title_rows(piece)
                yield from map(_caption, piece[:titles])
                del piece[:titles]
            used = sorted(set(columns).union(*(row.columns for row in piece)))
            earlier, columns = columns, _with_gaps(used) if more or columns else used
            self._cells += len(piece) * len(columns)  # Exports write the empty cells too.
            if self._cells > self._limits.max_cells:
                raise self._limits.exceeded("max_cells")
            axes = SheetAxes(
                tuple(row.number for row in piece),
                tuple(columns),
                frozenset(row.number for row in piece if row.hidden),
                frozenset(column for column in columns if column in hidden_columns),
            )
            table = _table(piece, axes, has_header=not earlier)
            # A new column in the middle would shift the values under the header, so it starts another table.
            yield table.as_next_piece() if earlier and columns[: len(earlier)] == earlier else table
