"""Puts the redactions of a recognised page into the lines that they interrupt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.judged_page import Span

_REACH = 2  # In ems: how far from a bar the next word of its line may stand.
_HIGHEST_BAR = 3  # In ems. A higher box stands for a passage, and is in no line.


def _is_beside(bar: Box, span: Span) -> bool:
    size, box = span.style.size or span.box.height, span.box
    gap = max(box.x0 - bar.x1, bar.x0 - box.x1)
    level = bar.y0 < (box.y0 + box.y1) / 2 < bar.y1
    return level and not span.angle and gap < _REACH * size and bar.height < _HIGHEST_BAR * size


def with_redactions_in_line(spans: Sequence[Span]) -> Iterator[Span]:
    """The spans, with each redacted one moved next to the recognised words beside it."""
    index = SpatialIndex((span.box, at) for at, span in enumerate(spans) if span.confidence is not None)
    moved = set()
    before: dict[int, list[Span]] = defaultdict(list)
    after: dict[int, list[Span]] = defaultdict(list)
    for position, span in enumerate(spans):
        bar = span.box
        near = (
            index.overlapping(bar.grown(_REACH * bar.height), MOST_NEIGHBOURS) if span.layer is Layer.REDACTED else []
        )
        if not (neighbours := [at for at in near if _is_beside(bar, spans[at])]):
            continue
        moved.add(position)
        left = [at for at in neighbours if spans[at].box.x0 < bar.x0]
        at = max(left) if left else min(neighbours)
        own = spans[at]
        placed = span._replace(origin=(bar.x0, own.origin[1]), style=span.style._replace(size=own.style.size))
        (after if left else before)[at].append(placed)
    for at, span in enumerate(spans):
        if at not in moved:
            yield from (*before.get(at, ()), span, *after.get(at, ()))
