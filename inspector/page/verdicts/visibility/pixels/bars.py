"""Finds the bar or box that a reader sees at a place, from pixels alone."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from inspector.model import Box
from inspector.page.rendering import RenderedArea
from inspector.page.verdicts.visibility.pixels.backgrounds import distance_from, measure_background

if TYPE_CHECKING:
    from inspector.page.rendering import Pixels

_SAME_LEVELS = 32  # Out of 255: the grain of a scanned bar.
_SOLID = 0.7  # A row or column belongs to the bar if this share of it has the bar's colour.
_EDGE, _RING = 1, 4  # Pixels: a bar's edge is blurred by the first, and its surroundings are measured up to the second.
_EDGE_LEVELS = 55  # A bar differs by more than this from what is around it. The shadows of a photo fade out.
_CLEAR = 0.4  # The share of its surroundings that must differ so. Other bars and letters may touch the rest.
_FILLED, _SHARP_SIDES = 0.9, 3  # A drawn bar fills this share of its box. One of its sides may touch another bar.


class Bar(NamedTuple):
    box: Box
    colour: int


def unbroken_stretch(inside: Pixels, at: int) -> slice:
    """The unbroken row of true values around an index."""
    gaps = np.flatnonzero(~inside)
    return slice(int(gaps[gaps < at].max(initial=-1)) + 1, int(gaps[gaps > at].min(initial=len(inside))))


def find_bar(page: RenderedArea, spot: Box) -> Bar | None:
    """The rectangle of one colour that holds the spot, if it has sharp edges and does not reach the page's edge."""
    pixels, (rows, columns) = page.without_text, page.window(spot)
    background = measure_background(pixels[rows, columns])
    if not background.even:
        return None

    def distance(part: Pixels) -> Pixels:
        return distance_from(part, background.colour)

    columns = unbroken_stretch((distance(pixels[rows]) <= _SAME_LEVELS).mean(axis=0) >= _SOLID, columns.start)
    rows = unbroken_stretch((distance(pixels[:, columns]) <= _SAME_LEVELS).mean(axis=1) >= _SOLID, rows.start)
    height, width, _ = pixels.shape
    if min(rows.start, columns.start, height - rows.stop, width - columns.stop) < _RING:
        return None
    around = distance(pixels[rows.start - _RING : rows.stop + _RING, columns.start - _RING : columns.stop + _RING])
    ring = np.ones(around.shape, bool)
    ring[_RING - _EDGE : _EDGE - _RING, _RING - _EDGE : _EDGE - _RING] = False
    if (around[ring] > _EDGE_LEVELS).mean() < _CLEAR:
        return None
    return Bar(page.on_page(Box(columns.start, rows.start, columns.stop, rows.stop)), background.colour)


def is_rectangular(page: RenderedArea, bar: Bar) -> bool:
    """Whether a bar fills its box and has three sharp sides or four, unlike a shadow in a photo."""
    pixels, (rows, columns) = page.without_text, page.window(bar.box)
    if (distance_from(pixels[rows, columns], bar.colour) <= _SAME_LEVELS).mean() < _FILLED:
        return False
    above, below = max(rows.start - _RING, 0), min(rows.stop + _RING, pixels.shape[0]) - 1
    left, right = max(columns.start - _RING, 0), min(columns.stop + _RING, pixels.shape[1]) - 1
    sides = pixels[[above], columns], pixels[[below], columns], pixels[rows, [left]], pixels[rows, [right]]
    return sum((distance_from(side, bar.colour) > _SAME_LEVELS).mean() >= _SOLID for side in sides) >= _SHARP_SIDES
