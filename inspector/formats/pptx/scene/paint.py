"""The paint of a slide: its background, and the fills, pictures and thick strokes of its shapes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from inspector.formats.ooxml.drawing.fills import (
    FILL_TAGS,
    NO_FILL,
    UNKNOWN_FILL,
    ShapeFill,
    as_one_fill,
    colour_in,
    fill_colours,
)
from inspector.formats.ooxml.drawing.frames import ShapeFrame
from inspector.formats.ooxml.drawing.outlines import RECTANGLE, UNKNOWN_OUTLINE, Point, ShapeOutline, read_outline
from inspector.formats.ooxml.drawing.text import drawing_text
from inspector.formats.ooxml.markup import ON_VALUES, A, Element, integer
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.markup import P
from inspector.formats.pptx.shapes import SlideShape
from inspector.model import Box
from inspector.model.colours import WHITE

_THINNEST_STROKE = 4  # In points. A thinner line is a rule, and hides nothing.
_FIRST_BACKGROUND_STYLE = 1001  # A theme's fills are numbered from 1, and its backgrounds from here.


class SlideFill(NamedTuple):
    plain: ShapeFill
    picture: Element | None = None  # Its `a:blip`.
    part: PackagePart | None = None  # The one that refers to that picture.


class SlidePaint(NamedTuple):
    shape: SlideShape | None  # None for the background.
    frame: ShapeFrame
    fill: SlideFill
    outline: ShapeOutline = RECTANGLE
    stroke: float = 0  # If it has a width, the paint is a stroke along the outline.
    label: str = ""  # The shape's own text.

    @property
    def box(self) -> Box:
        return self.frame.box.grown(self.stroke / 2)

    def contains(self, point: Point) -> bool | None:
        """None if it is not known."""
        frame = self.frame
        x, y = frame.to_own(*point)
        if self.stroke:
            return self.outline.distance((x, y), frame.width, frame.height) <= self.stroke / 2
        return bool(frame.width and frame.height) and self.outline.contains(x / frame.width, y / frame.height)


def read_fill(fill: Element | None, slide: Slide, part: PackagePart) -> SlideFill:
    """What an element such as `a:solidFill` paints, or a reference to one of the theme's fills."""
    if fill is None:
        return SlideFill(NO_FILL)
    if fill.tag in (A + "fillRef", P + "bgRef"):
        return SlideFill(_theme_fill(fill, slide))
    if fill.tag == A + "grpFill":
        groups = (group.find(P + "grpSpPr") for group in fill.iterancestors(P + "grpSp"))
        fills = (one for group in groups if group is not None for one in group.iterchildren(*FILL_TAGS))
        return read_fill(next((one for one in fills if one.tag != A + "grpFill"), None), slide, part)
    if fill.tag in (A + "blipFill", P + "blipFill"):
        return SlideFill(UNKNOWN_FILL, fill.find(A + "blip"), part)
    return SlideFill(as_one_fill(fill_colours([fill], slide.theme)))


def _theme_fill(reference: Element, slide: Slide) -> ShapeFill:
    number, given = integer(reference.get("idx")) or 0, colour_in(reference, slide.theme)
    if number <= 0 or number == _FIRST_BACKGROUND_STYLE - 1:
        return NO_FILL
    name, place = (
        ("bgFill", number - _FIRST_BACKGROUND_STYLE + 1) if number >= _FIRST_BACKGROUND_STYLE else ("fill", number)
    )
    style = slide.theme_part.root.find(f".//{A}{name}StyleLst") if slide.theme_part else None
    if style is None or place > len(style) or given.colour is None:
        return given
    theme = slide.theme._replace(colours={**slide.theme.colours, "phClr": given.colour})
    fill = as_one_fill(fill_colours([style[place - 1]], theme))
    return fill._replace(opacity=fill.opacity * given.opacity)


def background(slide: Slide) -> SlidePaint:
    frame = ShapeFrame.upright(slide.deck.area)
    for part in slide.lineage:
        for setting in part.root.iterfind(f"{P}cSld/{P}bg/*"):
            fill = setting if setting.tag == P + "bgRef" else next(setting.iterchildren(*FILL_TAGS), None)
            return SlidePaint(None, frame, read_fill(fill, slide, part))
    return SlidePaint(None, frame, SlideFill(ShapeFill(WHITE)))


def shape_fill(shape: SlideShape, slide: Slide) -> SlideFill:
    element = shape.element
    if element.get("useBgFill") in ON_VALUES:
        return SlideFill(background(slide).fill.plain)
    if element.tag == P + "pic":
        return read_fill(next(element.iter(P + "blipFill"), None), slide, shape.part)
    for one in shape.lineage.elements:
        own = (fill for properties in one.iterchildren(P + "spPr") for fill in properties.iterchildren(*FILL_TAGS))
        for fill in (*own, *one.iterfind(f"{P}style/{A}fillRef")):
            part = next(part for part in slide.lineage if part.root is one.getroottree().getroot())
            return read_fill(fill, slide, part)
    return SlideFill(NO_FILL)


def outline_of(shape: SlideShape) -> ShapeOutline:
    return read_outline(shape.properties.child(A + "prstGeom", A + "custGeom"))


def shape_paints(shape: SlideShape, slide: Slide) -> Iterator[SlidePaint]:
    """What any shape but a table paints."""
    if shape.frame is None:
        return
    paint = SlidePaint(shape, shape.frame, SlideFill(UNKNOWN_FILL))
    if shape.element.tag in (P + "graphicFrame", P + "contentPart"):  # A chart, a diagram, an object or ink.
        yield paint._replace(outline=UNKNOWN_OUTLINE)
        return
    outline, fill = outline_of(shape), shape_fill(shape, slide)
    if (outline.areas or not outline.lines) and fill.plain.opacity:
        if shape.element.tag == P + "pic":  # Its own fill shows where the picture is transparent.
            yield paint._replace(fill=read_fill(shape.properties.child(*FILL_TAGS), slide, shape.part), outline=outline)
        yield paint._replace(fill=fill, outline=outline, label=drawing_text(shape.element))
        return
    line = shape.properties.below(A + "ln")
    if (width := line.points("w")) >= _THINNEST_STROKE and outline.exact and outline is not RECTANGLE:
        colour = line.child(*FILL_TAGS)
        styled = SlideFill(colour_in(shape.element.find(f"{P}style/{A}lnRef"), slide.theme))
        fill = styled if colour is None else read_fill(colour, slide, shape.part)
        yield paint._replace(fill=fill, outline=outline, stroke=width)
