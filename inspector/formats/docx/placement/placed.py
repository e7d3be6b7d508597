"""The words and the paint of an estimated layout, with their places."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from inspector.formats.docx.placement.measuring import InlineItem
from inspector.formats.ooxml.drawing.shapes import DrawnShape
from inspector.formats.ooxml.markup import Element, W
from inspector.model import Box

# Paint with a higher level lies on top: behind the text or not, then the drawing's order, then the order in it.
PaintLevel = tuple[int, int, int]


class PlacementKind(Enum):
    FLOATING = auto()  # It lies over or behind any text at its place.
    WRAPPED = auto()  # The text around it keeps clear of it, so it meets only other drawings.
    SHADING = auto()  # That of a paragraph or cell. It matters only behind a text box.


@dataclass(slots=True)
class Spot:
    """Where something lies."""

    page: int
    box: Box
    level: PaintLevel
    stretch: int  # Two positions can be compared only if this number is the same: see flow.py.


class PlacedWord(NamedTuple):
    item: InlineItem
    spot: Spot  # The body of its letters.
    paragraph: Element
    in_text_box: bool
    off_page: bool
    overflows: bool  # It lies well below the end of its text box.


class PlacedPaint(NamedTuple):
    shape: DrawnShape
    spot: Spot
    kind: PlacementKind
    paragraph: Element | None = None  # The one that it is anchored in, if it lies where text can be.
    fixed_on_page: bool = False  # It does not move with that paragraph.
    drop: float = 0  # How far it lies below the paragraph or the edge that it is placed from.


def moved(box: Box, x: float, y: float) -> Box:
    return Box(box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y)


def text_content(shape: Element) -> Element | None:
    return shape.find(f"*/{W}txbxContent")
