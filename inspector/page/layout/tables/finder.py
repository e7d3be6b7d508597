"""Finds a page's tables by their rules, their alignment or the layout model, and makes blocks of them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from inspector.model import Box, Cell, Run, table
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.runs import RunAssembler
from inspector.page.layout.graphics import ROUNDING, PageGraphics, is_inside
from inspector.page.layout.lines.grouping import (
    LineBand,
    LineIndex,
    bounding_box,
    full_lines,
    index_lines,
    lines_of,
)
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import CAPTION, TABLE_CAPTION
from inspector.page.layout.tables.areas.extent import (
    has_labels_outside,
    holds_in_cells,
    outer_rows,
    without_running_text,
    without_title_and_notes,
)
from inspector.page.layout.tables.areas.ruled import rule_groups, ruled_areas, single_column_grids
from inspector.page.layout.tables.areas.unruled import aligned_ranges
from inspector.page.layout.tables.cell_text.broken_words import Vocabulary
from inspector.page.layout.tables.cell_text.leaders import (
    bands_without_leaders,
    has_figures_after_leaders,
)
from inspector.page.layout.tables.cell_text.line_splitting import WordSplitter
from inspector.page.layout.tables.cell_text.tight_cells import bands_with_padding
from inspector.page.layout.tables.drawings import is_chart
from inspector.page.layout.tables.false_positives import is_text, is_unruled_table, reaches_into_next_column
from inspector.page.layout.tables.grid.building import build_grid
from inspector.page.layout.tables.grid.cells import GridCell, TableGrid
from inspector.page.layout.tables.grid.header_rows import count_header_rows

# A table has at least two rows and two columns, of whose cells one may be empty.
_MIN_ROWS_AND_COLUMNS, _MIN_LINES = 2, 3
# Points between the text of an unruled table and its outer edges.
_PADDING = 2
# Ems within which a caption stands of its table.
_CAPTION_REACH = 6
# The model's boxes are tight, so one matches a table if they share this much of the smaller one.
_MATCHING_OVERLAP = 0.4

# Runs the layout model on the page, and gives the boxes of the tables that it sees.
DetectTables = Callable[[], Sequence[Box]]


class _FoundTable(NamedTuple):
    placeholder: TextLine
    lines: list[TextLine]  # The lines that it replaces.


@dataclass
class TableFinder:
    """Each public method takes lines, and replaces those of each table that it finds with one placeholder."""

    graphics: PageGraphics
    words: WordSplitter
    vocabulary: Vocabulary
    orientation: PageOrientation
    assembler: RunAssembler
    detect_tables: DetectTables | None  # None if the layout model cannot read this page.
    _ruled_boxes: list[Box] = field(default_factory=list)  # The areas of the ruled tables found so far.
    _captions: list[TextLine] = field(default_factory=list)
    _rejected: set[tuple[TextLine, TextLine]] = field(default_factory=set)  # First and last lines of what is no table.

    def find_ruled(self, lines: list[TextLine], rotated: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
        """Find the tables that rules or shading show. They take in the rotated lines in them; the rest are returned."""
        if len(self.graphics.horizontal) + len(self.graphics.vertical) <= 1:
            return lines, rotated
        self._captions = [line for line in lines if CAPTION.match(line.text)]
        index = index_lines(lines + rotated)
        groups = list(rule_groups(self.graphics, index))
        taken: set[TextLine] = set()
        tables: list[TextLine] = []
        areas = ruled_areas(groups, self.graphics, index)
        for box in areas:
            shares_frame = any(one.x0 == box.x0 and (one.y0 == box.y1 or one.y1 == box.y0) for one in areas)
            if found := self._ruled_table(box, index, taken, shares_frame):
                taken.update(found.lines)
                tables.append(found.placeholder)
                self._ruled_boxes.append(box)
        for grid in single_column_grids(groups, index):
            if taken.isdisjoint(grid.lines):
                taken.update(grid.lines)
                tables.append(self._placeholder(grid, LayoutReason.RULED_GRID))
        return [line for line in lines if line not in taken] + tables, [line for line in rotated if line not in taken]

    def _ruled_table(self, box: Box, index: LineIndex, taken: Set[TextLine], shares_frame: bool) -> _FoundTable | None:
        """The table in a ruled area. `taken` are the lines of the tables found so far."""
        within = index.overlapping(box)
        lines = [line for line in within if line not in taken]
        nested = [one for one in self._ruled_boxes if is_inside(one, box)]
        if len(lines) < len(within):
            # A frame around other tables is no table. A grid with a table in one of its cells is.
            grid = self._grid(lines, box, nested) if nested else None
            if not grid or not holds_in_cells(grid, nested):
                return None
        elif not (grid := self._grid(lines, box)) or has_labels_outside(grid, index, taken):
            return None
        if (body := without_title_and_notes(grid)) != grid.box:
            lines = [line for line in lines if body.y0 < line.middle < body.y1]
            grid = self._grid(lines, body, nested)
        elif not shares_frame and (outer := outer_rows(grid, self.graphics, index, taken)):
            area = Box.around([box, bounding_box(outer).grown(_PADDING)])
            if (larger := self._grid(lines + outer, area, nested)) and larger.column_count >= grid.column_count:
                grid, lines = larger, lines + outer
        if not grid:
            return None
        reason = LayoutReason.RULED_GRID if grid.lattice else LayoutReason.ALIGNED_BETWEEN_RULES
        return _FoundTable(self._placeholder(grid, reason), lines)

    def find_captioned(self, lines: list[TextLine]) -> list[TextLine]:
        """Ask the layout model for tables if a table's caption has no table or picture near it."""
        blocks = [line for line in lines if line.block]
        captions = (line for line in lines if TABLE_CAPTION.match(line.text) and CAPTION.match(line.text))
        if all(any(one.box.grown(_CAPTION_REACH * line.size).overlap(line.box) for one in blocks) for line in captions):
            return lines
        if has_figures_after_leaders(lines):  # These show the table well enough.
            return lines
        for area in self._detected_areas:
            if found := self._detected_table(area, lines):
                taken = set(found.lines)
                lines = [*(line for line in lines if line not in taken), found.placeholder]
        return lines

    def find_unruled(self, bands: list[LineBand]) -> list[TextLine] | None:
        """Find the tables that only the alignment of their text shows. The result is None if there are none."""
        taken: set[TextLine] = set()
        tables = []
        for rows in aligned_ranges(bands_with_padding(bands_without_leaders(bands, self.words), self.words)):
            lines = lines_of(bands[rows])
            ends = lines[0], lines[-1]
            if ends in self._rejected or not taken.isdisjoint(ends):
                continue
            if (found := self._unruled_table(lines, bands)) and taken.isdisjoint(found.lines):
                tables.append(found.placeholder)
                taken.update(found.lines)
            else:
                self._rejected.add(ends)
        return [line for line in lines_of(bands) if line not in taken] + tables if tables else None

    @functools.cached_property
    def _detected_areas(self) -> Sequence[Box]:
        """Where the layout model sees tables. It is slow, so it runs only when the other evidence leaves doubt."""
        return self.detect_tables() if self.detect_tables else ()

    def _detected_table(self, area: Box, lines: Iterable[TextLine]) -> _FoundTable | None:
        inside = [line for line in lines if line.fragments and area.contains(line.centre, line.middle)]
        if not inside or any(line.block for line in inside):
            return None
        if not (inside := [line for line in without_running_text(inside) if not CAPTION.match(line.text)]):
            return None
        grid = self._grid(inside, bounding_box(inside).grown(_PADDING))
        if not grid or reaches_into_next_column(grid):
            return None
        return _FoundTable(self._placeholder(grid, LayoutReason.DETECTED_TABLE), inside)

    def _unruled_table(self, lines: list[TextLine], region: Sequence[LineBand]) -> _FoundTable | None:
        """The table that these aligned lines form. In doubt the model decides, and may add lines from the region."""
        box = bounding_box(lines).grown(_PADDING)
        grid = self._grid(lines, box)
        if not grid or (is_table := is_unruled_table(grid)) is False:
            return None
        if is_table:
            return _FoundTable(self._placeholder(grid, LayoutReason.ALIGNED_TEXT), lines)
        for area in self._detected_areas:
            if area.overlap(box) > _MATCHING_OVERLAP * min(box.area, area.area):
                return self._detected_table(area, lines_of(region))
        return None

    def _grid(self, lines: Sequence[TextLine], box: Box, nested: Sequence[Box] = ()) -> TableGrid | None:
        """The cells of these lines, or None if they are clearly no table."""
        needed = _MIN_ROWS_AND_COLUMNS if all(line.bold for line in lines) else _MIN_LINES  # A blank form's header.
        if len(lines) < needed:
            return None
        grid = build_grid(lines, box, self.graphics, self.words, self.vocabulary, nested)
        if (
            not grid
            or min(grid.row_count, grid.column_count) < _MIN_ROWS_AND_COLUMNS
            or len(grid.filled) < (needed if grid.lattice else _MIN_LINES)
        ):
            return None
        return None if is_text(grid) or is_chart(grid, self.graphics, self._captions) else grid

    def _cell(self, cell: GridCell, grid: TableGrid, header_rows: int) -> tuple[Cell, Sequence[Run]]:
        box = Box(grid.xs[cell.left], grid.ys[cell.top], grid.xs[cell.right], grid.ys[cell.bottom])
        row_span, column_span, is_header = cell.bottom - cell.top, cell.right - cell.left, cell.top < header_rows
        runs = [
            run._replace(left_out=True) if run.reason is LayoutReason.TABLE_DECORATION else run
            for run in self.assembler.prose(full_lines(cell.lines))
        ]
        return Cell(cell.top, cell.left, row_span, column_span, is_header, self.orientation.displayed(box)), runs

    def _placeholder(self, grid: TableGrid, reason: LayoutReason) -> TextLine:
        header_rows = count_header_rows(grid, self.graphics)
        cells = (self._cell(cell, grid, header_rows) for cell in grid.cells)
        block = table(cells, self.orientation.displayed(grid.box), reason)
        lines = grid.lines
        box = bounding_box(lines)._replace(x0=grid.box.x0 + ROUNDING, x1=grid.box.x1 - ROUNDING)
        return TextLine.placeholder(block, box, [fragment for line in lines for fragment in line.fragments])
