"""What a content stream paints, each with the operation that paints it. Places are on the page as displayed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import pymupdf

from inspector.model import Box
from inspector.repairs.pdf.content.fonts import ContentFont
from inspector.repairs.pdf.content.streams import ContentStream
from inspector.repairs.pdf.objects import Object

Point = tuple[float, float]

ADJUSTMENT_UNITS = 1000  # Of a number in a `TJ` array, to an em.


class Place(NamedTuple):
    """An operation of a stream."""

    stream: ContentStream
    operation: int


class MarkedText(NamedTuple):
    """Marked content whose properties hold words, such as replacement text (PDF 32000-1, 14.9)."""

    place: Place
    texts: list[str]
    content_id: int | None  # Its link to the structure tree.

    def remove_words(self) -> None:
        operation = self.place.stream.operations[self.place.operation]
        tag = operation.name if operation.name.isascii() and operation.name.isalnum() else "Span"
        if operation.operator == "DP":
            source = f"/{tag} MP"
        else:
            source = f"/{tag} BMC" if self.content_id is None else f"/{tag}<</MCID {self.content_id}>>BDC"
        self.place.stream.replacements[self.place.operation] = source.encode()


@dataclass(slots=True, eq=False)
class ShownGlyph:
    place: Place
    offset: tuple[int, int]  # The index of its string, and where it starts in that.
    font: ContentFont
    code: bytes
    spacing: float  # In ems: what the text state adds to its advance.
    origin: Point
    centre: Point
    size: float
    inkless: bool
    colour: int | None  # If it is given in grey or RGB.
    switched_off: bool
    marked: tuple[MarkedText, ...]

    def remove(self) -> None:
        """An adjustment that moves the pen as far takes its place."""
        adjustment = -ADJUSTMENT_UNITS * (self.font.exact_advance(self.code) + self.spacing)
        self.place.stream.removed_glyphs[self.place.operation][self.offset] = len(self.code), adjustment


class PlacedPicture(NamedTuple):
    place: Place
    source: Object | None  # None for an inline image.
    matrix: pymupdf.Matrix  # From the unit square.

    @property
    def box(self) -> Box:
        return Box(*(pymupdf.Rect(0, 0, 1, 1) * self.matrix))


class PathSegment(NamedTuple):
    operation: int
    points: list[Point]  # Its start, its control points and its end.
    opens: bool  # It is the first of its subpath.


class DrawnPath(NamedTuple):
    stream: ContentStream
    segments: list[PathSegment]


@dataclass
class Painted:
    """In the order of painting."""

    glyphs: list[ShownGlyph] = field(default_factory=list)
    pictures: list[PlacedPicture] = field(default_factory=list)
    paths: list[DrawnPath] = field(default_factory=list)
    marked: list[MarkedText] = field(default_factory=list)
