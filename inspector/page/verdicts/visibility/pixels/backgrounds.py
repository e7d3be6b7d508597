"""Measures colours and contrast at a glyph's place. Levels are out of 255."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from inspector.checks.visibility import CONTRAST, CONTRAST_ON_DARK, DARK
from inspector.model import Box
from inspector.model.colours import BLACK, channels, difference, from_channels
from inspector.page.glyphs.runs import Glyph, GlyphRun

if TYPE_CHECKING:
    from inspector.page.rendering import Pixels

# A background is even if this share of its pixels is within so many levels of their median.
_EVEN_SHARE, _EVEN_LEVELS = 0.9, 24
INK_LEVELS = 128  # A pixel this close to the text's colour is more ink than paper.
# In ems. Every letter has ink this near its baseline, and a careless bar may leave the rest of the letter showing.
X_HEIGHT = 0.55
_INSET = 0.1  # As a share of a glyph's width. Its neighbours reach no further into its box.


class MeasuredBackground(NamedTuple):
    """An area as it is rendered without text."""

    colour: int  # The median.
    even: bool

    @property
    def even_colour(self) -> int | None:
        return self.colour if self.even else None

    def resembles(self, colour: int | None) -> bool:
        """Whether thin strokes in this colour could vanish on it in a rendering."""
        return difference(self.colour, colour or BLACK) < CONTRAST_ON_DARK


def measure_background(without_text: Pixels) -> MeasuredBackground:
    pixels = without_text.reshape(-1, 3).astype(np.int16)
    median = np.sort(pixels, axis=0)[len(pixels) // 2]
    even = (np.abs(pixels - median).max(axis=1) <= _EVEN_LEVELS).mean() >= _EVEN_SHARE
    return MeasuredBackground(from_channels(median.tolist()), bool(even))


def ink_channels(run: GlyphRun) -> Pixels:
    return np.array(channels(run.span.style.colour or BLACK), np.int16)


def brightest(pixels: Pixels) -> Pixels:
    """The highest channel of each pixel. numpy's `max` is ten times slower over so short an axis."""
    found: Pixels = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    return found


def visibly_changed(with_text: Pixels, without_text: Pixels) -> Pixels:
    """Where text makes a difference that the eye can see."""
    change = brightest(np.maximum(with_text, without_text) - np.minimum(with_text, without_text))
    found: Pixels = change >= np.where(brightest(without_text) < DARK, CONTRAST_ON_DARK, CONTRAST)
    return found


def distance_from(pixels: Pixels, colour: int) -> Pixels:
    return brightest(np.abs(pixels - np.array(channels(colour), np.int16)))


def ink_coloured(without_text: Pixels, run: GlyphRun) -> Pixels:
    """Where the background has about the text's colour."""
    return distance_from(without_text, run.span.style.colour or BLACK) < INK_LEVELS


def _near_baseline(box: Box, origin: tuple[float, float], run: GlyphRun, inset: float) -> Box:
    (x, y), height, angle = origin, X_HEIGHT * run.size, run.span.angle
    if angle in (0, 180):
        inset, top = inset * box.width, y if angle else y - height
        return Box(box.x0 + inset, top, box.x1 - inset, top + height)
    if angle in (90, 270):
        inset, left = inset * box.height, x if angle == 90 else x - height
        return Box(left, box.y0 + inset, left + height, box.y1 - inset)
    return box.grown(-inset * min(box.width, box.height))


def x_height_band(run: GlyphRun) -> Box:
    """The part of a run's box between its baseline and its x-height. Its letters cannot be read without that part."""
    return _near_baseline(run.span.box, run.span.origin, run, 0)


def glyph_core(glyph: Glyph, run: GlyphRun) -> Box:
    """One glyph's part of the x-height band, without the edges that its neighbours may reach."""
    return _near_baseline(glyph.box, glyph.origin, run, _INSET)


def axis_across(run: GlyphRun) -> int:
    """The axis of a rendering that crosses the run's baseline."""
    return 1 if 45 < run.span.angle % 180 < 135 else 0
