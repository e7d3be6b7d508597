"""Sorts the regions of a page into reading order."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np

from inspector.model import Box
from inspector.ocr.order.gutters import LEAST_COLUMN
from inspector.ocr.order.stacks import (
    DISPLAY_SIZE,
    HEADING_GAP,
    HEADING_SIZE,
    MOST_STACKS,
    OVERHANG,
    Stack,
    share_column,
)


def _story_tops(regions: Sequence[Stack]) -> Iterator[Box]:
    """The line over each headline, as far to the right as it meets no text. It parts stories as a rule does.

    A heading that is not very large must also have a column beside it stop over it, and start again under it.
    """
    em = median(one.line.size for region in regions for one in region.lines)
    prose = [region.box for region in regions if region.is_prose]
    for first in (region.lines[0] for region in regions if region.lines[0].line.size > HEADING_SIZE * em):
        x, y, _, bottom = first.box
        cut = (one.box.x0 for one in regions if one.box.x0 > x + em and one.box.y0 < y - em and y < one.box.y1)
        top = Box(x + em, y, min(cut, default=math.inf) - OVERHANG * em, y)
        beside = [box for box in prose if x + LEAST_COLUMN * em < box.x0 < top.x1]
        starts = [box for box in beside if -em / 2 < box.y0 - bottom < HEADING_GAP * em]
        stops = [box for box in beside if 0 < y - box.y1 < 2 * HEADING_GAP * em]
        if first.line.size > DISPLAY_SIZE * em or any(share_column(one, other) for one in starts for other in stops):
            yield top


def _sorted(regions: Sequence[Stack], rules: Sequence[Box]) -> list[Stack]:
    """A topological sort after Breuel, "High Performance Document Layout Analysis" (2003).

    A region precedes those under it. It also precedes those to its right, unless a region or a rule that spans both
    lies between, as between the stories of a newspaper.
    """
    boxes = [region.box for region in regions]
    between = [rule for rule in rules if not any(box.overlap(rule.grown(1)) for box in boxes)]
    x0, y0, x1, y1 = np.array([*boxes, *between[:MOST_STACKS], *_story_tops(regions)]).T
    middle = (y0 + y1) / 2
    overlap = (x0[:, None] < x1) & (x0 < x1[:, None])
    over = overlap & (middle[:, None] < middle)
    separated = (over.astype(int) @ over.astype(int)).T > 0
    precedes = over | ((x1[:, None] <= x0) & ~separated)
    order, left = [], np.arange(len(x0)) < len(regions)
    while left.any():
        # Where the relation has a cycle, the region with the fewest predecessors goes first.
        first = min(np.flatnonzero(left).tolist(), key=lambda at: (precedes[left, at].sum(), y0[at]))
        order.append(regions[first])
        left[first] = False
    return order


def _flows_around(column: Stack, inset: Stack) -> bool:
    return column.is_prose and len(column.rows) > len(inset.rows) and column.box.overlap(inset.box) > inset.size**2


def sorted_regions(regions: Sequence[Stack], rules: Sequence[Box]) -> list[Stack]:
    """The regions in order. What columns flow around must not cut them, so it goes before or after them."""
    hosts = {inset: [column for column in regions if _flows_around(column, inset)] for inset in regions}
    order = _sorted([region for region in regions if not hosts[region]], rules)
    places: dict[Stack, tuple[float, float]] = {region: (at, 0) for at, region in enumerate(order)}
    # The largest go first, as an inset may itself flow around another.
    for inset in sorted((region for region in regions if hosts[region]), key=lambda region: -len(region.rows)):
        beside = [places[host][0] for host in hosts[inset]]
        is_at_top = inset.box.y0 < min(host.box.y0 for host in hosts[inset]) + inset.size
        places[inset] = (min(beside) - 0.5 if is_at_top else max(beside) + 0.5), inset.box.y0
    return sorted(regions, key=places.__getitem__)
