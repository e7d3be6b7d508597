"""Describes a glyph by the directions of its edges in each part of its box.

A picture is held as one integer with a bit for each pixel, so that each step works on all pixels at once. Importing
numpy would take longer than the whole check of a short file.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Iterable
from typing import NamedTuple

from inspector.page.drawn_glyphs import Typeface

_SIZE = 40  # Pixels along the longer side of a glyph. Hairlines survive at this size.
_STEP = 2  # An edge is found between pixels so far apart, which smooths the steps of a slanted line.
_STRIDE = _SIZE + 2 * _STEP  # With empty pixels at each end of a row.
_CELLS = 5  # The box is divided into so many cells each way.
_DIRECTIONS = 8
LENGTH = _CELLS * _CELLS * _DIRECTIONS
NORM = 64  # The length of every vector of features. Whole numbers are then fine enough, and pack well.
_STRETCH = 0.25  # The power of its proportions that a glyph keeps. Narrow and wide type then look much alike.
_DAMPING = 0.75  # A power under 1 keeps long stems from outweighing the small parts that tell letters apart.
_WEIGHTS = [count**_DAMPING for count in range(2 * (_SIZE // 2) ** 2)]
_NEAR, _FAR = 0.45, 0.85  # In cells: the two windows around each cell's centre.
_INK = 96  # Of 255. A pixel that is covered so far counts as ink.
_BITS = bytes(b"01"[level >= _INK] for level in range(256))


class GlyphShape(NamedTuple):
    edges: bytes  # For each direction and cell, how much edge it has.
    top: float  # Of its ink, in ems above the baseline.
    bottom: float
    width: float


class _Band(NamedTuple):
    """The rows of pixels that the windows of one row of cells cover. Counting in these alone is quicker.

    The rows of the near windows are repeated after those of the far ones, so that one count serves for both.
    """

    start: int  # In bits, as are all of these.
    far_rows: int
    near_rows: int
    near_shift: int
    windows: list[int]  # A mask for each cell.


def _window(cell: int, reach: float) -> list[int]:
    """The rows or the columns within so many cells of a cell's centre."""
    step = (_SIZE + _STEP) / _CELLS
    return [at for at in range(_SIZE + _STEP) if abs(at + 0.5 - (cell + 0.5) * step) <= reach * step]


def _mask(rows: Iterable[int], columns: Iterable[int]) -> int:
    return sum(1 << y * _STRIDE for y in rows) * sum(1 << x for x in columns)


def _band(row: int) -> _Band:
    first = min(_window(row, _FAR))
    near, far = ([y - first for y in _window(row, reach)] for reach in (_NEAR, _FAR))
    shift = (len(far) - min(near)) * _STRIDE
    windows = [_mask(far, _window(cell, _FAR)) | _mask(near, _window(cell, _NEAR)) << shift for cell in range(_CELLS)]
    return _Band(first * _STRIDE, _mask(far, range(_STRIDE)), _mask(near, range(_STRIDE)), shift, windows)


_BANDS = list(map(_band, range(_CELLS)))


def _edge_planes(pixels: int) -> list[int]:
    """For each direction, the squares between four pixels that an edge crosses in that direction."""
    a, b, c, d = pixels, pixels >> _STEP, pixels >> _STEP * _STRIDE, pixels >> _STEP * (_STRIDE + 1)
    falling, rising = a ^ d, b ^ c
    straight, only_falling, only_rising = falling & rising, falling & ~rising, rising & ~falling
    return [
        *(straight & one & other for one, other in ((a, b), (c, d), (a, c), (b, d))),
        *(only_falling & a, only_falling & d, only_rising & b, only_rising & c),
    ]


def _edge_counts(pixels: int) -> list[int]:
    """An edge counts twice near a cell's centre and once further out, so a small shift makes a small difference."""
    counts: list[int] = []
    for plane in _edge_planes(pixels):
        for start, far_rows, near_rows, near_shift, windows in _BANDS:
            if far := plane >> start & far_rows:
                both = far | (far & near_rows) << near_shift
                for window in windows:
                    counts.append((both & window).bit_count())
            else:
                counts += [0] * _CELLS
    return counts


@functools.lru_cache(maxsize=4096)  # The subsets of a font repeat its glyphs, and so do the files of one producer.
def _edges(pixels: int) -> bytes:
    counts = _edge_counts(pixels)
    look_up = operator.itemgetter(*counts)
    scale = NORM / (math.hypot(*look_up(_WEIGHTS)) or 1)
    return bytes(look_up({count: int(_WEIGHTS[count] * scale + 0.5) for count in set(counts)}))


def shape_of(face: Typeface, glyph_id: int) -> GlyphShape | None:
    """None if the glyph draws nothing."""
    if not (ink := face.ink(glyph_id)):
        return None
    longer = max(ink.width, ink.height)
    width, height = (max(round(_SIZE * (side / longer) ** _STRETCH), 1) for side in (ink.width, ink.height))
    image = face.draw(glyph_id, width, height)
    bits, gap = image.samples.translate(_BITS), b"0" * (_STRIDE - image.width)
    rows = gap.join([bits[at : at + image.width] for at in range(0, len(bits), image.width or 1)])
    pixels = int(rows or b"0", 2) << (_STEP + (_SIZE - height) // 2) * _STRIDE + _STEP + (_SIZE - width) // 2
    return GlyphShape(_edges(pixels), ink.y1, ink.y0, ink.width)
