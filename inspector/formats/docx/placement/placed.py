"""The words and the paint of an estimated layout, with their places."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from inspector.formats.docx.placement.measured import InlineItem
from inspector.formats.ooxml.drawing.shapes import DrawnShape
from inspector.formats.ooxml.markup import Element, W
from inspector.model import Box

# Paint with a higher level lies on top. The first number is -1 behind the text, 0 in it and 1 in front of it. The
# second is the drawing's order among drawings, and the third is the shape's order within its drawing.
PaintLevel = tuple[int, int, int]


class PlacementKind(Enum):
    FLOATING = auto()  # It lies over or behind any text at its place.
    WRAPPED = auto()  # The text around it keeps clear of it, so it meets only other drawings.
    SHADING = auto()  # The shading of a paragraph or cell. It matters only behind a text box.


@dataclass(slots=True)
class Spot:
    """Where something lies."""

    page: int
    box: Box
    level: PaintLevel
    segment: int  # Two positions can be compared only if this number is the same: see flow.py.

    @property
    def is_in_front_of_text(self) -> bool:
        side, _, _ = self.level
        return side > 0

    @property
    def is_in_line(self) -> bool:
        """Whether it stands in the flow of the text, and is no part of a floating drawing."""
        side, order, _ = self.level
        return side == order == 0


class LaidOutWord(NamedTuple):
    item: InlineItem
    spot: Spot  # Its box reaches from the baseline to the top of the small letters.
    paragraph: Element
    in_text_box: bool
    off_page: bool
    overflows: bool  # It lies well below the end of its text box.


class LaidOutPaint(NamedTuple):
    shape: DrawnShape
    spot: Spot
    kind: PlacementKind
    paragraph: Element | None = None  # The paragraph that it is anchored in. None if it reaches into the margins.
    fixed_on_page: bool = False  # It does not move with that paragraph.
    drop: float = 0  # How far it lies below the paragraph or the edge that it is placed from.


def moved(box: Box, x: float, y: float) -> Box:
    return Box(box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y)


def text_content(shape: Element) -> Element | None:
    """The content of a shape that is a text box."""
    return shape.find(f"*/{W}txbxContent")
