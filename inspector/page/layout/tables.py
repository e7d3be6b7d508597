"""Finds a page's tables, by their rules, their alignment or the layout model, and makes blocks of them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from inspector.model import Box, Cell, Run, table
from inspector.page.layout.aligned import aligned_stretches, continues_table
from inspector.page.layout.cells import Area, Grid
from inspector.page.layout.frame import Frame
from inspector.page.layout.graphics import Graphics
from inspector.page.layout.grid import Words, build_grid
from inspector.page.layout.gutters import Band
from inspector.page.layout.lines import Index, Line, around, bands, rows
from inspector.page.layout.lookalikes import certainty, is_chart, is_text, share
from inspector.page.layout.opinion import Opinion
from inspector.page.layout.patterns import CAPTION, NUMERIC, TABLE_CAPTION
from inspector.page.layout.ruled import ruled_areas
from inspector.page.layout.runs import Writer

# Ems: how far beyond its rules a table's outer rows are looked for, and the most white space before each.
_OUTSIDE, _ROW_GAP = 4, 1.1
# Ems within which a caption stands of its table.
_CAPTION_REACH = 6
# More rows than this under one cell are a group in the body.
_MOST_HEADER_ROWS = 3
_PREDICTED = "The layout model sees a table"


@dataclass
class Tables:
    graphics: Graphics
    words: Words
    frame: Frame
    writer: Writer
    opinion: Opinion
    _refused: set[tuple[Line, Line]] = field(default_factory=set)

    def _grid(self, lines: Sequence[Line], box: Box) -> Grid | None:
        grid = build_grid(lines, box, self.graphics, self.words) if len(lines) > 2 else None
        if not grid or min(grid.shape) < 2 or is_text(grid) or is_chart(grid, self.graphics):
            return None
        return grid

    def _cell(self, area: Area, grid: Grid, header_rows: int) -> tuple[Cell, Sequence[Run]]:
        lines = rows(area.lines)
        box = self.frame.displayed(
            Box(grid.xs[area.left], grid.ys[area.top], grid.xs[area.right], grid.ys[area.bottom])
        )
        cell = Cell(area.top, area.left, area.bottom - area.top, area.right - area.left, area.top < header_rows, box)
        return cell, self.writer.prose(lines)

    def _placed(self, grid: Grid, reason: str) -> Line:
        first = [cell for cell in grid.filled if cell.top == 0]
        figures = share([NUMERIC.fullmatch(cell.lines[0].text) and not cell.lines[0].bold for cell in first])
        header_rows = 0 if figures > 0.5 and grid.cells[0].lines else max((cell.bottom for cell in first), default=0)
        header_rows = header_rows if header_rows < min(grid.shape[0], _MOST_HEADER_ROWS + 1) else 1
        cells = (self._cell(area, grid, header_rows) for area in grid.cells)
        block = table(cells, self.frame.displayed(grid.box), reason)
        lines = [line for cell in grid.cells for line in cell.lines]
        box = around(lines)._replace(x0=grid.box.x0 + 1, x1=grid.box.x1 - 1)
        return Line.holding(block, box, [piece for line in lines for piece in line.pieces])

    def _with_outer_rows(self, grid: Grid, lines: list[Line], free: Index, taken: set[Line]) -> list[Line]:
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
                area = around(band)
                gap = edge - area.y1 if upwards else area.y0 - edge
                if gap > _ROW_GAP * em or not continues_table(band, grid.xs):
                    break
                found += band
                edge = area.y0 if upwards else area.y1
        return found

    def ruled(self, lines: list[Line], turned: list[Line]) -> tuple[list[Line], list[Line]]:
        """Both lists, with the ruled tables put together in the first. A table takes the turned lines inside it."""
        if len(self.graphics.across) + len(self.graphics.down) < 2:
            return lines, turned
        index = Index(lines + turned)
        taken: set[Line] = set()
        found = []
        for box in ruled_areas(self.graphics, index):
            inside = index.within(box)
            if not taken.isdisjoint(inside):
                continue
            if not (grid := self._grid(inside, box)):
                continue
            more = self._with_outer_rows(grid, inside, index, taken)
            if len(more) > len(inside) and (larger := self._grid(more, Box.around([box, around(more).grown(2)]))):
                grid, inside = larger, more
            taken.update(inside)
            reason = "Rules part its rows and columns" if grid.lattice else "Its text lines up in columns between rules"
            found.append(self._placed(grid, reason))
        return [line for line in lines if line not in taken] + found, [line for line in turned if line not in taken]

    def _predicted(
        self, area: Box, lines: Iterable[Line], known: Sequence[Line] = ()
    ) -> tuple[Grid, list[Line]] | None:
        """The table that the layout model sees in an area, which holds at least the known lines."""
        inside = [line for line in lines if area.contains(line.centre, line.middle) and not CAPTION.match(line.text)]
        inside = list(dict.fromkeys([*(line for line in inside if line.pieces), *known]))
        if not inside or any(line.block for line in inside):
            return None
        grid = self._grid(inside, around(inside).grown(2))
        return (grid, inside) if grid else None

    def captioned(self, lines: list[Line]) -> list[Line]:
        """The lines, with the tables put together that a caption announces and no rules show."""
        blocks = [line for line in lines if line.block]
        captions = (line for line in lines if TABLE_CAPTION.match(line.text) and CAPTION.match(line.text))
        if all(any(one.box.grown(_CAPTION_REACH * line.size).overlap(line.box) for one in blocks) for line in captions):
            return lines
        for area in self.opinion.tables():
            if found := self._predicted(area, lines):
                taken = set(found[1])
                lines = [*(line for line in lines if line not in taken), self._placed(found[0], _PREDICTED)]
        return lines

    def _stretch(self, some: list[Band], start: int, stop: int) -> tuple[Line, list[Line]] | None:
        lines = [line for band in some[start:stop] for line in band]
        box = around(lines).grown(2)
        grid = self._grid(lines, box)
        certain = certainty(grid) if grid else False
        if not grid or certain is False:
            return None
        if not certain or (self.opinion.freely and _is_frayed(some, start, stop)):
            area = self.opinion.table_at(box)
            if area and (
                found := self._predicted(area, (line for band in some for line in band), lines if certain else ())
            ):
                return self._placed(found[0], _PREDICTED), found[1]
        return (self._placed(grid, "Its text lines up in rows and columns"), lines) if certain else None

    def aligned(self, some: list[Band]) -> list[Line] | None:
        """The lines of these bands with their unruled tables put together, or None if there are none."""
        taken: set[Line] = set()
        found = []
        for start, stop in aligned_stretches(some):
            ends = some[start][0], some[stop - 1][-1]
            if ends in self._refused or not taken.isdisjoint(ends):
                continue
            if (made := self._stretch(some, start, stop)) and taken.isdisjoint(made[1]):
                found.append(made[0])
                taken.update(made[1])
            else:
                self._refused.add(ends)
        return [line for band in some for line in band if line not in taken] + found if found else None


def _is_frayed(some: Sequence[Band], start: int, stop: int) -> bool:
    """Whether other text stands as close to a table as its own rows do, so that its extent is in doubt."""
    gaps = [
        around(below).y0 - around(above).y1 for above, below in itertools.pairwise(some[max(start - 1, 0) : stop + 1])
    ]
    first, last = start > 0, stop < len(some)
    widest = max(gaps[first : len(gaps) - last], default=0)
    return (first and gaps[0] < widest + 1) or (last and gaps[-1] < widest + 1)
