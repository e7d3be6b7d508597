"""Finds a page's tables, by their rules, their alignment or the layout model, and makes blocks of them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from inspector.model import Box, Cell, Run, table
from inspector.page.layout.blocks.runs import RunAssembler
from inspector.page.layout.graphics import PageGraphics
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import Index, TextLine, bands, bounding_box, rows
from inspector.page.layout.order.gutters import Band
from inspector.page.layout.patterns import CAPTION, NUMERIC, TABLE_CAPTION
from inspector.page.layout.tables.cells import GridCell, TableGrid
from inspector.page.layout.tables.false_positives import is_chart, is_text, is_unruled_table, share
from inspector.page.layout.tables.grid import WordSplitter, build_grid
from inspector.page.layout.tables.ruled import ruled_areas
from inspector.page.layout.tables.unruled import aligned_stretches, continues_table

# Ems: how far beyond its rules a table's outer rows are looked for, and the most white space before each.
_OUTSIDE, _ROW_GAP = 4, 1.1
# Ems within which a caption stands of its table.
_CAPTION_REACH = 6
# More rows than this under one cell are a group in the body.
_MOST_HEADER_ROWS = 3
# The model's boxes are tight, so one matches a table if they share this much of the smaller one.
_MATCHING_OVERLAP = 0.4
_PREDICTED = "The layout model sees a table"


@dataclass
class TableFinder:
    graphics: PageGraphics
    words: WordSplitter
    orientation: PageOrientation
    assembler: RunAssembler
    detect_tables: Callable[[], Sequence[Box]] | None  # The layout model, if it can read this page.
    _refused: set[tuple[TextLine, TextLine]] = field(default_factory=set)

    @functools.cached_property
    def _detected(self) -> Sequence[Box]:
        """The tables that the layout model sees. It is slow, so it is asked only where the rules are in doubt."""
        return self.detect_tables() if self.detect_tables else ()

    def _grid(self, lines: Sequence[TextLine], box: Box) -> TableGrid | None:
        grid = build_grid(lines, box, self.graphics, self.words) if len(lines) > 2 else None
        if not grid or min(grid.shape) < 2 or is_text(grid) or is_chart(grid, self.graphics):
            return None
        return grid

    def _cell(self, area: GridCell, grid: TableGrid, header_rows: int) -> tuple[Cell, Sequence[Run]]:
        lines = rows(area.lines)
        box = self.orientation.displayed(
            Box(grid.xs[area.left], grid.ys[area.top], grid.xs[area.right], grid.ys[area.bottom])
        )
        cell = Cell(area.top, area.left, area.bottom - area.top, area.right - area.left, area.top < header_rows, box)
        return cell, self.assembler.prose(lines)

    def _placed(self, grid: TableGrid, reason: str) -> TextLine:
        first = [cell for cell in grid.filled if cell.top == 0]
        figures = share([NUMERIC.fullmatch(cell.lines[0].text) and not cell.lines[0].bold for cell in first])
        header_rows = 0 if figures > 0.5 and grid.cells[0].lines else max((cell.bottom for cell in first), default=0)
        header_rows = header_rows if header_rows < min(grid.shape[0], _MOST_HEADER_ROWS + 1) else 1
        cells = (self._cell(area, grid, header_rows) for area in grid.cells)
        block = table(cells, self.orientation.displayed(grid.box), reason)
        lines = [line for cell in grid.cells for line in cell.lines]
        box = bounding_box(lines)._replace(x0=grid.box.x0 + 1, x1=grid.box.x1 - 1)
        return TextLine.holding(block, box, [fragment for line in lines for fragment in line.fragments])

    def _with_outer_rows(
        self, grid: TableGrid, lines: list[TextLine], free: Index, taken: set[TextLine]
    ) -> list[TextLine]:
        """Add the header above the first rule and the rows below the last."""
        box, em = grid.box, lines[0].size
        found = list(lines)
        for upwards in (True, False):
            reach = (
                Box(box.x0, box.y0 - _OUTSIDE * em, box.x1, box.y0)
                if upwards
                else Box(box.x0, box.y1, box.x1, box.y1 + _OUTSIDE * em)
            )
            near = bands(line for line in free.within(reach) if line not in taken)
            edge = box.y0 if upwards else box.y1
            for band in reversed(near) if upwards else near:
                area = bounding_box(band)
                gap = edge - area.y1 if upwards else area.y0 - edge
                if gap > _ROW_GAP * em or not continues_table(band, grid.xs):
                    break
                found += band
                edge = area.y0 if upwards else area.y1
        return found

    def ruled(self, lines: list[TextLine], turned: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
        """Both lists, with the ruled tables put together in the first. A table takes the turned lines inside it."""
        if len(self.graphics.horizontal) + len(self.graphics.vertical) < 2:
            return lines, turned
        index = Index(lines + turned)
        taken: set[TextLine] = set()
        found = []
        for box in ruled_areas(self.graphics, index):
            inside = index.within(box)
            if not taken.isdisjoint(inside):
                continue
            if not (grid := self._grid(inside, box)):
                continue
            more = self._with_outer_rows(grid, inside, index, taken)
            if len(more) > len(inside) and (larger := self._grid(more, Box.around([box, bounding_box(more).grown(2)]))):
                grid, inside = larger, more
            taken.update(inside)
            reason = "Rules part its rows and columns" if grid.lattice else "Its text lines up in columns between rules"
            found.append(self._placed(grid, reason))
        return [line for line in lines if line not in taken] + found, [line for line in turned if line not in taken]

    def _predicted(self, area: Box, lines: Iterable[TextLine]) -> tuple[TableGrid, list[TextLine]] | None:
        """The table that the layout model sees in an area."""
        inside = [line for line in lines if area.contains(line.centre, line.middle) and not CAPTION.match(line.text)]
        inside = [line for line in inside if line.fragments]
        if not inside or any(line.block for line in inside):
            return None
        grid = self._grid(inside, bounding_box(inside).grown(2))
        return (grid, inside) if grid else None

    def captioned(self, lines: list[TextLine]) -> list[TextLine]:
        """The lines, with the tables put together that a caption announces and no rules show."""
        blocks = [line for line in lines if line.block]
        captions = (line for line in lines if TABLE_CAPTION.match(line.text) and CAPTION.match(line.text))
        if all(any(one.box.grown(_CAPTION_REACH * line.size).overlap(line.box) for one in blocks) for line in captions):
            return lines
        for area in self._detected:
            if found := self._predicted(area, lines):
                taken = set(found[1])
                lines = [*(line for line in lines if line not in taken), self._placed(found[0], _PREDICTED)]
        return lines

    def _stretch(self, page_bands: list[Band], start: int, stop: int) -> tuple[TextLine, list[TextLine]] | None:
        lines = [line for band in page_bands[start:stop] for line in band]
        box = bounding_box(lines).grown(2)
        grid = self._grid(lines, box)
        certain = is_unruled_table(grid) if grid else False
        if not grid or certain is False:
            return None
        if certain:
            return self._placed(grid, "Its text lines up in rows and columns"), lines
        matches = (area for area in self._detected if area.overlap(box) > _MATCHING_OVERLAP * min(box.area, area.area))
        area = next(matches, None)
        if area and (found := self._predicted(area, (line for band in page_bands for line in band))):
            return self._placed(found[0], _PREDICTED), found[1]
        return None

    def aligned(self, page_bands: list[Band]) -> list[TextLine] | None:
        """The lines of these bands with their unruled tables put together, or None if there are none."""
        taken: set[TextLine] = set()
        found = []
        for start, stop in aligned_stretches(page_bands):
            ends = page_bands[start][0], page_bands[stop - 1][-1]
            if ends in self._refused or not taken.isdisjoint(ends):
                continue
            if (made := self._stretch(page_bands, start, stop)) and taken.isdisjoint(made[1]):
                found.append(made[0])
                taken.update(made[1])
            else:
                self._refused.add(ends)
        return [line for band in page_bands for line in band if line not in taken] + found if found else None
