"""A page's judged text and its graphics: what verdicts and OCR hand to layout.

All positions are in points from the top left of the page as displayed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inspector.model import Box, Layer, Run, Style
from inspector.model.reasons import Reason


class Span(NamedTuple):
    """Text on one line, in one style and layer, with no gap as wide as that between table cells.

    Its text is in logical order, and starts or ends with a space where the file has one.
    """

    text: str
    box: Box
    origin: tuple[float, float]  # Where its baseline starts.
    style: Style
    angle: int = 0  # The direction of its baseline, in degrees clockwise from rightwards.
    layer: Layer = Layer.BODY
    confidence: float | None = None
    reason: Reason | None = None
    claims: tuple[tuple[str, str], ...] = ()  # Words that were mended, each with what the file says in its place.
    has_jump: bool = False  # A space in it may only stand for a gap in the file.
    split: Callable[[], Sequence[Span]] | None = None  # Finds its words and their boxes, which few spans need.
    region: int = 0  # From 1 in reading order, where OCR has found columns.

    def words(self) -> Sequence[Span]:
        return self.split() if self.split else [self]

    def run(self, text: str | None = None) -> Run:
        text = self.text if text is None else text
        run = Run(text, self.layer, self.box, None, self.style, self.confidence, self.reason)
        if self.claims:
            claims = dict(self.claims)
            stored = re.sub(r"\S+", lambda word: claims.get(word[0], word[0]), text)
            return run if stored == text else run._replace(original=stored)
        return run


class Shape(NamedTuple):
    """A straight line, a rectangle, or the box around any other path. Colours are 0xRRGGBB."""

    box: Box
    fill: int | None
    stroke: int | None
    curved: bool = False  # It is neither a horizontal or vertical line nor a rectangle.


class Picture(NamedTuple):
    box: Box
    number: int  # Its place among the page's images, in drawing order.
    tiles: int = 1  # How many images, from that one on, it is made of.


@dataclass(frozen=True)
class JudgedPage:
    number: int
    width: float
    height: float
    spans: Sequence[Span]  # In the order of the file.
    shapes: Callable[[], Sequence[Shape]]
    pictures: Sequence[Picture]
    skew: float = 0.0  # Degrees clockwise by which recognised spans were straightened.
