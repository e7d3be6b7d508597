"""Parts a frame that holds several grids, one on top of the other, as forms and invoices do."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from inspector.model import Box
from inspector.page.layout.graphics import TOLERANCE, PageGraphics
from inspector.page.layout.tables.grid.columns import rule_positions

# A rule with this share of the frame's width may part two grids.
_FULL_WIDTH = 0.95
# Points by which the rules of one column may miss each other from row to row.
_SAME_COLUMN = 2 * TOLERANCE
# A grid with so many rows that have all of so many columns is a table of its own.
_MIN_ROWS, _MIN_COLUMNS = 3, 3


@dataclass
class _Section:
    top: float
    bottom: float
    rows: list[list[float]]  # The positions of the rules between each row's cells.
    xs: list[float]  # Those of the row that has the most.

    @property
    def is_table(self) -> bool:
        return len(self.xs) + 1 >= _MIN_COLUMNS and sum(len(row) == len(self.xs) for row in self.rows) >= _MIN_ROWS


def _are_among(xs: Sequence[float], others: Sequence[float]) -> bool:
    return all(any(abs(x - other) < _SAME_COLUMN for other in others) for x in xs)


def split_frame(area: Box, graphics: PageGraphics) -> list[Box]:
    """The parts of an area, if one is a regular grid and the rules above or below it do not keep to its columns."""
    vertical = [rule for rule in graphics.vertical_in(area) if rule.drawn]
    across = [rule for rule in graphics.horizontal_in(area) if rule.length > _FULL_WIDTH * area.width]
    ys = [area.y0, *rule_positions(across, area.y0, area.y1), area.y1]
    sections: list[_Section] = []
    for top, bottom in itertools.pairwise(ys) if vertical else ():
        inner = (rule for rule in vertical if rule.start < bottom - TOLERANCE < rule.stop)
        xs = rule_positions(inner, area.x0, area.x1)
        last = sections[-1] if sections else None
        if last and (_are_among(xs, last.xs) or _are_among(last.xs, xs)):
            last.bottom, last.xs = bottom, max(last.xs, xs, key=len)
            last.rows.append(xs)
        else:
            sections.append(_Section(top, bottom, [xs], xs))
    # Neighbours that are no tables of their own stay together.
    cuts = [below.top for above, below in itertools.pairwise(sections) if above.is_table or below.is_table]
    return [area._replace(y0=top, y1=bottom) for top, bottom in itertools.pairwise([area.y0, *cuts, area.y1])]
