"""Tells a table from a chart or a diagram whose lines happen to form a grid."""

from __future__ import annotations

import bisect
from collections.abc import Sequence

from inspector.model import Box
from inspector.page.layout.graphics import ROUNDING, PageGraphics, is_inside, rules_between
from inspector.page.layout.lines.grouping import dominant_size, index_lines
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import (
    TABLE_CAPTION,
    share,
)
from inspector.page.layout.tables.charts import CAPTION_DISTANCE, has_axis, has_upright_bars
from inspector.page.layout.tables.grid.cells import TableGrid

# Shares of a grid's cells. They leave room for a header, a total and a stray entry.
_SOME, _HALF, _MOST, _NEARLY_ALL = 0.25, 0.5, 0.7, 0.85
# The boxes of a diagram may well have a label in each of so many rows.
_MIN_ROWS = 3
# More labels than this do not fill half of a grid by chance.
_MANY_LABELS = 20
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
    """Whether enough cells have text, or else the columns have headers and every row has a label."""
    needed = _HALF if len(grid.filled) > _MANY_LABELS else _NEARLY_ALL
    if len(grid.filled) > needed * grid.row_count * grid.column_count:
        return True
    labelled = {row for cell in grid.filled if cell.left <= 1 for row in range(cell.top, cell.bottom)}
    headed = {at for cell in grid.filled if cell.top == 0 for at in range(cell.left, cell.right)}
    is_regular = len(grid.cells) > _MOST * grid.row_count * grid.column_count or grid.filled_share > _NEARLY_ALL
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
    filled, has_header = grid.filled_share, _has_header(grid)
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
