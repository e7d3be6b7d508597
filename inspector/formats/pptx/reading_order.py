"""The order in which a reader takes the shapes of a slide: by rows and columns, and else as the author made them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from inspector.model import Box

_SLACK = 0.1  # Frames are larger than their text, so they may overlap by this share of their sides.
_MOST_SLACK = 8  # In points.
_MOST_CUT = 300  # More shapes are the labels of a map or a drawing, and cutting them would take quadratic time.


class _OrderedBox(NamedTuple):
    number: int
    box: Box


class _Cut(NamedTuple):
    rank: tuple[bool, bool, float]  # The greatest is made first.
    before: list[_OrderedBox]
    after: list[_OrderedBox]


def _cuts(items: list[_OrderedBox], into_rows: bool) -> Iterator[_Cut]:
    """Each gap that runs through all the shapes. One that keeps the author's order outranks a wider one."""
    ordered = sorted(items, key=lambda one: one.box.y0 if into_rows else one.box.x0)
    ends = list(accumulate((one.box.y1 if into_rows else one.box.x1 for one in ordered), max))
    latest = list(accumulate((one.number for one in ordered), max))
    earliest = list(accumulate((one.number for one in reversed(ordered)), min))[::-1]
    for at in range(1, len(ordered)):
        if (gap := (ordered[at].box.y0 if into_rows else ordered[at].box.x0) - ends[at - 1]) >= 0:
            keeps_order = latest[at - 1] < earliest[at]
            yield _Cut((keeps_order, keeps_order and into_rows, gap), ordered[:at], ordered[at:])


def _shrunk(box: Box) -> Box:
    across, down = (min(side * _SLACK, _MOST_SLACK) for side in (box.width, box.height))
    return Box(box.x0 + across, box.y0 + down, box.x1 - across, box.y1 - down)


def _best_cut(items: list[_OrderedBox]) -> _Cut | None:
    if len(items) > _MOST_CUT:
        return None
    rows, columns = list(_cuts(items, into_rows=True)), list(_cuts(items, into_rows=False))
    best = max((*rows, *columns), key=lambda cut: cut.rank, default=None)
    # What lies wholly above the rest is read first, even if it also lies to the right of it.
    return next((cut for cut in rows if best and set(cut.before) == set(best.after)), best)


def reading_order(boxes: Sequence[Box], right_to_left: bool) -> Iterator[int]:
    """The indexes of the boxes, which come in the order of painting."""
    mirrored = (Box(-box.x1, box.y0, -box.x0, box.y1) if right_to_left else box for box in boxes)
    pending = [[_OrderedBox(number, _shrunk(box)) for number, box in enumerate(mirrored)]]
    while pending:
        if cut := _best_cut(items := pending.pop()):
            pending += [cut.after, cut.before]
        else:
            yield from (one.number for one in sorted(items, key=lambda one: (one.box.y0, one.box.x0)))
