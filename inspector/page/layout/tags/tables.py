"""Makes tables of tagged cells. The tags give the rows. The page gives the columns, as empty cells may lack tags."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import Box, Cell, Run, table
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.runs import RunAssembler
from inspector.page.layout.lines.grouping import bounding_box, by_top, full_lines, vertical_gap
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.tables.cell_text.broken_words import Vocabulary, whole_words
from inspector.page.layout.tables.cell_text.line_splitting import WordSplitter
from inspector.page.layout.tables.grid.spanning_headers import header_spans
from inspector.page.layout.tags.lookup import TagLookup
from inspector.page.structure_tags import StructureElement, TagRole

# A cell with more lines than this is a column of a page that was laid out with a table.
_MAX_CELL_LINES = 15
# Ems: the paragraphs of one cell stand closer than this.
_MAX_LINE_GAP = 1.6
# Only so many rows at the top may hold headers that span columns.
_MAX_SPANNING_ROWS = 2
_CELL_ROLES = TagRole.CELL, TagRole.HEADER_CELL

# The lines of each cell of each row.
_Rows = dict[StructureElement, dict[StructureElement, list[TextLine]]]


class _TaggedCell(NamedTuple):
    lines: list[TextLine]
    box: Box
    header: bool


def _gather(
    lines: Sequence[TextLine], tags: TagLookup, words: WordSplitter
) -> dict[StructureElement, tuple[_Rows, list[TextLine]]]:
    """Each table's rows, and the lines that they are made of. A line that runs through several cells is cut."""
    tables: dict[StructureElement, tuple[_Rows, list[TextLine]]] = {}
    for line in sorted(lines, key=by_top):
        if not (owner := tags.element(line, TagRole.TABLE)) or not (row := tags.element(line, TagRole.ROW)):
            continue
        pieces = [piece for one in line.fragments for piece in (words.split(one) if one.span.has_jump else [one])]
        cells = [text.innermost(*_CELL_ROLES) if (text := tags.of(one)) else None for one in pieces]
        if None in cells:
            continue
        rows, members = tables.setdefault(owner, ({}, []))
        # The page's number may be taken for more of the last cell that the file wrote.
        if (
            row in rows
            and vertical_gap(itertools.chain(*rows[row].values()), [line]) > _MAX_LINE_GAP * line.size
            and cells[0] in rows[row]
        ):
            continue
        members.append(line)
        for cell in filter(None, dict.fromkeys(cells)):
            own = [fragment for fragment, other in zip(pieces, cells, strict=True) if other == cell]
            rows.setdefault(row, {}).setdefault(cell, []).append(line if len(own) == len(cells) else TextLine.of(own))
    return tables


def _side_by_side(cells: Sequence[Box]) -> list[Box]:
    """The columns of cells that have the same place in their rows. A ledger's debits and credits are two."""
    edge = min(cell.x1 for cell in cells)
    left, right = [cell for cell in cells if cell.x0 < edge], [cell for cell in cells if cell.x0 >= edge]
    is_split = min(len(left), len(right)) > 1 and Box.around(left).x1 < Box.around(right).x0
    return [Box.around(left), Box.around(right)] if is_split else [Box.around(cells)]


def _columns(rows: Sequence[Sequence[_TaggedCell]]) -> list[Box] | None:
    """The columns of the rows that have the most cells, unless they overlap."""
    width = max(map(len, rows))
    full = [row for row in rows if len(row) == width]
    columns = [box for column in zip(*full, strict=True) for box in _side_by_side([cell.box for cell in column])]
    return columns if width > 1 and all(one.x1 <= other.x0 for one, other in itertools.pairwise(columns)) else None


def _places(
    row: Sequence[_TaggedCell], columns: Sequence[Box], below: Sequence[Sequence[_TaggedCell]]
) -> list[range] | None:
    """The columns that each cell covers, unless two cells share one or a cell stands between them.

    `below` has the other rows if this is one of the first, whose headers may span more columns than their text does.
    """
    rest = (
        [line for other in below if len(other) >= len(columns) - 1 for cell in other for line in cell.lines]
        if len(row) < len(columns)
        else []
    )
    xs = [(one.x1 + other.x0) / 2 for one, other in itertools.pairwise(columns)]
    spans = header_spans([cell.lines[-1] for cell in row], rest, xs) if rest else {}
    places: list[range] = []
    for cell in row:
        under = spans.get(cell.lines[-1]) or [
            at for at, column in enumerate(columns) if column.x0 < cell.box.x1 and cell.box.x0 < column.x1
        ]
        if not under or (places and under[0] < places[-1].stop):
            return None
        places.append(range(under[0], under[-1] + 1))
    return places


def _cells(
    rows: _Rows, vocabulary: Vocabulary, orientation: PageOrientation, assembler: RunAssembler
) -> list[tuple[Cell, list[Run]]]:
    """The table's cells, or none if the page does not show them as a table."""
    grid = [
        [
            _TaggedCell(full_lines(lines), bounding_box(lines), cell.role is TagRole.HEADER_CELL)
            for cell, lines in sorted(rows[row].items(), key=lambda item: bounding_box(item[1]).x0)
        ]
        for row in sorted(rows, key=lambda row: row.address)
    ]
    extents = [Box.around([cell.box for cell in row]) for row in grid]
    runs_down = all(above.y1 <= below.y0 for above, below in itertools.pairwise(extents))
    if len(grid) < 2 or not runs_down or not (columns := _columns(grid)):
        return []
    mended = whole_words((cell.lines for row in grid for cell in row), vocabulary)
    contents: list[tuple[Cell, list[Run]]] = []
    for number, (row, extent) in enumerate(zip(grid, extents, strict=True)):
        if not (places := _places(row, columns, grid[number + 1 :] if number < _MAX_SPANNING_ROWS else ())) or any(
            len(cell.lines) > _MAX_CELL_LINES for cell in row
        ):
            return []
        header = all(cell.header for cell in row) and len(row) > 1
        filled = {place.start: (place, cell) for place, cell in zip(places, row, strict=True)}
        at = 0
        while at < len(columns):
            place, cell = filled.get(at, (range(at, at + 1), None))
            box = orientation.displayed(Box(columns[at].x0, extent.y0, columns[place[-1]].x1, extent.y1))
            lines = [whole for line in cell.lines for whole in mended.get(line, [line])] if cell else []
            contents.append((Cell(number, at, 1, len(place), header, box), assembler.prose(lines)))
            at = place.stop
    return contents


def find_tagged_tables(
    lines: list[TextLine],
    tags: TagLookup,
    words: WordSplitter,
    vocabulary: Vocabulary,
    orientation: PageOrientation,
    assembler: RunAssembler,
) -> list[TextLine]:
    """The lines, with a placeholder for those of each tagged table."""
    for rows, members in _gather(lines, tags, words).values() if tags.texts else ():
        box, taken = bounding_box(members), set(members)
        others = [line for line in lines if line not in taken]
        has_headings = any(tags.element(line, TagRole.HEADING) for line in members)
        if has_headings or any(line.box.overlap(box) for line in others):
            continue
        if contents := _cells(rows, vocabulary, orientation, assembler):
            block = table(contents, orientation.displayed(box), LayoutReason.TAGGED)
            lines = [*others, TextLine.placeholder(block, box, [one for line in members for one in line.fragments])]
    return lines
