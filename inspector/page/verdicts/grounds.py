"""What the pixels at a glyph's place say. Levels are out of 255. This module loads numpy."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from inspector.formats.pdf.reading.passages import Glyph, Passage
from inspector.formats.pdf.reading.views import Pixels
from inspector.model import Box

# The palest watermarks differ from their paper by 10; on black the eye needs far more.
_CONTRAST, _CONTRAST_ON_BLACK = 7, 40
BLACK, _PAPER = 60, 200
# A ground is even if this share of it is within so many levels of its median.
_EVEN_SHARE, _EVEN_LEVELS = 0.9, 24
# Of the font's size. Every letter has ink this near its baseline, and a careless bar may leave the rest showing.
_X_HEIGHT = 0.55
_INSET = 0.1  # Of a glyph's width: its neighbours reach no further in.


class Ground(NamedTuple):
    """An area as it is without text."""

    colour: Pixels
    even: bool

    @property
    def black(self) -> bool:
        return self.even and bool(self.colour.max() < BLACK)

    @property
    def paper(self) -> bool:
        return self.even and bool(self.colour.min() >= _PAPER)

    def matches(self, passage: Passage) -> bool:
        return bool(np.abs(self.colour - colour_of(passage)).max() < _CONTRAST_ON_BLACK)


def ground_of(bare: Pixels) -> Ground:
    pixels = bare.reshape(-1, 3).astype(np.int16)
    colour = np.sort(pixels, axis=0)[len(pixels) // 2]
    return Ground(colour, bool((np.abs(pixels - colour).max(axis=1) <= _EVEN_LEVELS).mean() >= _EVEN_SHARE))


def colour_of(passage: Passage) -> Pixels:
    return np.array(list((passage.span.style.colour or 0).to_bytes(3)), np.int16)


def brightest(pixels: Pixels) -> Pixels:
    """Of each pixel's channels; `max` over so short an axis is ten times slower."""
    found: Pixels = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    return found


def changed(shown: Pixels, bare: Pixels) -> Pixels:
    """Where text makes a difference that the eye can see."""
    difference = brightest(np.maximum(shown, bare) - np.minimum(shown, bare))
    found: Pixels = difference >= np.where(brightest(bare) < BLACK, _CONTRAST_ON_BLACK, _CONTRAST)
    return found


def darkened(bare: Pixels, passage: Passage) -> Pixels:
    """Where the ground has taken on the text's colour."""
    return brightest(np.abs(bare - colour_of(passage))) < 128


def _near_baseline(box: Box, origin: tuple[float, float], passage: Passage, inset: float) -> Box:
    (x, y), height, angle = origin, _X_HEIGHT * passage.size, passage.span.angle
    if angle in (0, 180):
        inset, top = inset * box.width, y if angle else y - height
        return Box(box.x0 + inset, top, box.x1 - inset, top + height)
    if angle in (90, 270):
        inset, left = inset * box.height, x if angle == 90 else x - height
        return Box(left, box.y0 + inset, left + height, box.y1 - inset)
    return box.grown(-inset * min(box.width, box.height))


def band(passage: Passage) -> Box:
    """The part of a passage's box that its letters cannot be read without."""
    return _near_baseline(passage.span.box, passage.span.origin, passage, 0)


def core(glyph: Glyph, passage: Passage) -> Box:
    """The same of one glyph, where its neighbours do not reach."""
    return _near_baseline(Box(*glyph.box), glyph.origin, passage, _INSET)
