"""Describes a glyph by the directions of its edges in each part of its box.

A picture is held as one integer with a bit for each pixel, so that each step works on all pixels at once. Importing
numpy would take longer than the whole check of a short file.
"""

from __future__ import annotations

import functools
import math
import operator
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
_REACHES = 0.45, 0.85  # In cells: the two windows around each cell's centre.
_INK = 96  # Of 255. A pixel that is covered so far counts as ink.
_BITS = bytes(b"01"[level >= _INK] for level in range(256))


class GlyphShape(NamedTuple):
    edges: bytes  # For each direction and cell, how much edge it has.
    top: float  # Of its ink, in ems above the baseline.
    bottom: float
    width: float


@functools.cache
def _windows(reach: float) -> list[int]:
    """A mask for each cell, of the pixels within so many cells of its centre."""
    step = (_SIZE + _STEP) / _CELLS
    centres = [(cell + 0.5) * step for cell in range(_CELLS)]
    spans = [[at for at in range(_SIZE + _STEP) if abs(at + 0.5 - centre) <= reach * step] for centre in centres]
    across = [sum(1 << x for x in span) for span in spans]
    return [sum(row << y * _STRIDE for y in down) for down in spans for row in across]


def _edge_planes(pixels: int) -> list[int]:
    """For each direction, the squares between four pixels that an edge crosses in that direction."""
    a, b, c, d = pixels, pixels >> _STEP, pixels >> _STEP * _STRIDE, pixels >> _STEP * (_STRIDE + 1)
    falling, rising = a ^ d, b ^ c
    straight, only_falling, only_rising = falling & rising, falling & ~rising, rising & ~falling
    return [
        *(straight & one & other for one, other in ((a, b), (c, d), (a, c), (b, d))),
        *(only_falling & a, only_falling & d, only_rising & b, only_rising & c),
    ]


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
    # An edge counts twice near a cell's centre and once further out, so a small shift makes a small difference.
    weights: list[float] = []
    for plane in _edge_planes(pixels):
        near, far = (map(int.bit_count, map(plane.__and__, _windows(reach))) for reach in _REACHES)
        weights += map(_WEIGHTS.__getitem__, map(operator.add, near, far))
    scale = NORM / (math.hypot(*weights) or 1)
    return GlyphShape(bytes([int(weight * scale + 0.5) for weight in weights]), ink.y1, ink.y0, ink.width)
