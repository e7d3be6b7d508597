"""The shapes and pictures of a drawing, in DrawingML or VML, with their places and fills in the order of painting."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from inspector.formats.ooxml.drawing.fills import (
    NO_FILL,
    UNKNOWN_FILL,
    ShapeFill,
    as_one_fill,
    colour_in,
    fill_colours,
    named_colour,
)
from inspector.formats.ooxml.drawing.frames import DEGREE, GroupSpace, ShapeFrame, transform_box
from inspector.formats.ooxml.drawing.outlines import RECTANGLE, UNKNOWN_OUTLINE, ShapeOutline, read_outline
from inspector.formats.ooxml.drawing.picture_placement import ShapeSize, picture_id
from inspector.formats.ooxml.markup import ON_VALUES, A, Element, integer, length, local_name
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.model import Box
from inspector.model.colours import BLACK, WHITE

VML = "{urn:schemas-microsoft-com:vml}"
VML_SHAPES = tuple(VML + name for name in ("shape", "rect", "roundrect", "oval", "line", "image", "group"))

_GROUPS = frozenset({"wgp", "grpSp", "wpc", "lockedCanvas"})
# The names and numbers of VML's outlines that fill nearly all of their box.
_BOX_LIKE = re.compile(r"rect|roundrect|oval|#_x0000_t(1|2|109|176|202)")
_LINE = re.compile(r"line|straightConnector1|#_x0000_t(20|32)")
_RECTANGLE_POINTS = 5  # A freeform that cannot be followed is taken for a box if it has no more points.
_COLUMNS, _ROWS = 8, 3  # A word is sampled at so many points.
_GRAZED = 0.25  # A shape that paints a smaller share of them leaves the word as it is.
SLIGHT_TURN = 3  # In degrees. A shape that is turned no more still fills its box well enough.
_VML_FALSE = ("f", "false")
_VML_WHOLE = 65_536  # What a VML fraction that ends in `f` is out of.


class Turn(NamedTuple):
    degrees: float = 0  # Clockwise.
    mirrored: bool = False
    upside_down: bool = False


class DrawnShape(NamedTuple):
    element: Element
    box: Box  # Around it as it is turned, in points from the drawing's top left.
    fill: ShapeFill
    fills_box: bool = True  # False for an arrow, a star or a slanted shape.
    turn: Turn = Turn()
    size: ShapeSize = ShapeSize(0, 0)  # Before it is turned.
    picture: Element | None = None  # Its `a:blip`, `v:imagedata` or `v:fill`.
    outline: ShapeOutline = RECTANGLE

    def frame_at(self, place: Box) -> ShapeFrame:
        """Its frame, if its `box` is at this place."""
        centre = ShapeFrame.upright(place)
        return centre._replace(**self.size._asdict(), **self.turn._asdict()) if any(self.size) else centre

    def misses(self, place: Box, word: Box) -> bool:
        """Whether a word lies in a hole or an empty corner of this shape, if its `box` is at `place`."""
        if (self.fills_box and self.outline is RECTANGLE) or not all(self.size) or not place.overlap(word):
            return False
        frame = self.frame_at(place)
        x0, y0, x1, y1 = max(place.x0, word.x0), max(place.y0, word.y0), min(place.x1, word.x1), min(place.y1, word.y1)
        points = (
            frame.to_own(x0 + (x1 - x0) * (column + 0.5) / _COLUMNS, y0 + (y1 - y0) * (row + 0.5) / _ROWS)
            for column, row in product(range(_COLUMNS), range(_ROWS))
        )
        reached = sum(self.outline.contains(x / frame.width, y / frame.height) is not False for x, y in points)
        return reached < _GRAZED * _COLUMNS * _ROWS


def vml_style(shape: Element) -> dict[str, str]:
    pairs = (entry.partition(":") for entry in shape.get("style", "").lower().split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def is_hidden(element: Element) -> bool:
    """Whether a drawing, or a shape in it, is set to be hidden."""
    names = (one for one in element if local_name(one) in ("docPr", "cNvPr"))
    return any(one.get("hidden") in ON_VALUES for one in names) or vml_style(element).get("visibility") == "hidden"


def _vml_colour(text: str | None, default: int) -> int | None:
    """Word adds the theme's colour in brackets, as in `black [3213]`."""
    return named_colour(text.partition("[")[0].strip()) if text else default


def _vml_fill(shape: Element) -> ShapeFill:
    fill = shape.find(VML + "fill")
    settings = {} if fill is None else dict(fill.attrib)
    unfilled = shape.get("filled") in _VML_FALSE or settings.get("on") in _VML_FALSE
    if unfilled or shape.find(VML + "textpath") is not None or local_name(shape) == "group":
        return NO_FILL
    text = settings.get("opacity", "1")
    opacity = min(length(text.rstrip("f%"), {"f": 1 / _VML_WHOLE, "%": 0.01}.get(text[-1:], 1)) or 0, 1)
    colour, kind = _vml_colour(settings.get("color") or shape.get("fillcolor"), WHITE), settings.get("type", "solid")
    if kind == "solid":
        return ShapeFill(colour, opacity)
    return ShapeFill(None, opacity, None if kind in ("tile", "frame") else colour)


def shape_fill(shape: Element, theme: OfficeTheme) -> ShapeFill:
    """A shape's own fill, or else its group's or its style's."""
    if shape.tag in VML_SHAPES:
        return _vml_fill(shape)
    properties = next(shape.iterchildren("{*}spPr", "{*}grpSpPr"), None)
    if colours := fill_colours(properties, theme):
        return as_one_fill(colours)
    if properties is not None and properties.find(A + "grpFill") is not None:
        group = shape.getparent()
        return NO_FILL if group is None else shape_fill(group, theme)
    reference = shape.find(f"{{*}}style/{A}fillRef")
    return colour_in(reference, theme) if reference is not None and integer(reference.get("idx")) else NO_FILL


def _in_frame(shape: DrawnShape, frame: ShapeFrame) -> DrawnShape:
    upright = min(frame.degrees % 90, -frame.degrees % 90) <= SLIGHT_TURN
    size, turn = ShapeSize(frame.width, frame.height), Turn(frame.degrees, frame.mirrored, frame.upside_down)
    return shape._replace(box=frame.box, size=size, turn=turn, fills_box=shape.fills_box and upright)


def _turned(shape: DrawnShape, turn: Turn) -> DrawnShape:
    return _in_frame(shape, ShapeFrame.upright(shape.box)._replace(**turn._asdict()))


def _stroke(element: Element, box: Box, fill: ShapeFill, width: float) -> DrawnShape:
    """A line is a bar as thick as its stroke, if it is about level."""
    level = box.height <= width
    return DrawnShape(element, Box(box.x0, box.y0 - width / 2, box.x1, box.y1 + width / 2), fill if level else NO_FILL)


def _mapped(box: Box, source: Box, target: Box) -> Box:
    """A box in a group's own coordinates, as it lies in the group's place."""
    # A group that states no size for its coordinates does not scale its members.
    across = target.width / source.width if source.width else 1
    down = target.height / source.height if source.height else 1
    x, y = target.x0 + (box.x0 - source.x0) * across, target.y0 + (box.y0 - source.y0) * down
    return Box(x, y, x + box.width * across, y + box.height * down)


def _transform(shape: Element) -> Element | None:
    return next((one for properties in shape for one in properties.iterchildren(A + "xfrm")), None)


def _members(shapes: Iterator[DrawnShape], box: Box, turn: Turn) -> Iterator[DrawnShape]:
    """The members of a group at this place, turned and mirrored with it."""
    group = GroupSpace(ShapeFrame.upright(box)._replace(**turn._asdict()), box)
    return (_in_frame(shape, group.place(shape.frame_at(shape.box))) for shape in shapes) if any(turn) else shapes


def outline_of(shape: Element) -> ShapeOutline:
    return read_outline(next((one for own in shape for one in own.iterchildren(A + "custGeom", A + "prstGeom")), None))


def _outlined(shape: DrawnShape) -> DrawnShape:
    outline, freeform = outline_of(shape.element), shape.element.find(f"*/{A}custGeom")
    fills_box = outline.fills_frame
    if freeform is not None and outline is UNKNOWN_OUTLINE:
        fills_box = len(freeform.findall(f"{A}pathLst//{A}pt")) <= _RECTANGLE_POINTS
    return shape._replace(outline=outline, fills_box=fills_box)


def drawingml_shapes(shape: Element, box: Box, theme: OfficeTheme) -> Iterator[DrawnShape]:
    name, transform = local_name(shape), _transform(shape)
    if is_hidden(shape):
        return
    settings = {} if transform is None else dict(transform.attrib)
    degrees = (integer(settings.get("rot")) or 0) / DEGREE
    turn = Turn(degrees, settings.get("flipH") in ON_VALUES, settings.get("flipV") in ON_VALUES)
    if name in _GROUPS:
        if name == "wpc":
            yield DrawnShape(shape, box, as_one_fill(fill_colours(shape.find("{*}bg"), theme)))
        own = transform_box(transform, "chOff", "chExt") or Box(0, 0, box.width, box.height)
        for member in shape:
            if place := transform_box(_transform(member), "off", "ext"):
                yield from _members(drawingml_shapes(member, _mapped(place, own, box), theme), box, turn)
    elif (picture := shape.find(f".//{A}blip") if name == "pic" else shape.find(f"*/{A}blipFill/{A}blip")) is not None:
        yield _turned(_outlined(DrawnShape(shape, box, UNKNOWN_FILL, picture=picture)), turn)
    elif name in ("wsp", "sp", "cxnSp"):
        preset, line = shape.find(f"*/{A}prstGeom"), shape.find(f"*/{A}ln")
        outline = "" if preset is None else preset.get("prst", "")
        if _LINE.fullmatch(outline):
            colours = fill_colours(line, theme) or (colour_in(shape.find(f"{{*}}style/{A}lnRef"), theme),)
            width = (None if line is None else length(line.get("w"))) or 0
            yield _turned(_stroke(shape, box, as_one_fill(colours), width), turn)
        else:
            yield _turned(_outlined(DrawnShape(shape, box, shape_fill(shape, theme))), turn)
    else:  # A chart, a diagram or ink.
        yield DrawnShape(shape, box, UNKNOWN_FILL, fills_box=False)


def _pair(text: str, unit: float) -> tuple[float, float]:
    first, _, second = text.partition(",")
    return length(first, unit) or 0, length(second, unit) or 0


def vml_box(shape: Element, unit: float = 0.75) -> Box:
    """A shape's place as its style gives it. A bare number is in pixels, or in a group in the group's own units."""
    if local_name(shape) == "line":
        (x0, y0), (x1, y1) = _pair(shape.get("from", ""), unit), _pair(shape.get("to", ""), unit)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
    lengths = {name: length(text, unit) or 0 for name, text in vml_style(shape).items()}
    x, y = (lengths.get(side, 0) + lengths.get(f"margin-{side}", 0) for side in ("left", "top"))
    return Box(x, y, x + lengths.get("width", 0), y + lengths.get("height", 0))


def _vml_picture(shape: Element) -> Element | None:
    """The picture that a shape shows, or that a filled box is stretched over."""
    boxed = _BOX_LIKE.fullmatch(shape.get("type") or local_name(shape)) and _vml_fill(shape).opacity == 1
    fills = shape.findall(f"{VML}fill[@type='frame']") if boxed else []
    return next(filter(picture_id, [*shape.findall(VML + "imagedata"), *fills]), None)


def _vml_shapes(shape: Element, box: Box, theme: OfficeTheme) -> Iterator[DrawnShape]:
    style, outline = vml_style(shape), shape.get("type") or local_name(shape)
    if is_hidden(shape):
        return
    flip = style.get("flip", "")
    turn = Turn(length(style.get("rotation"), 1) or 0, "x" in flip, "y" in flip)
    if local_name(shape) == "group":
        (x, y), (width, height) = _pair(shape.get("coordorigin", ""), 1), _pair(shape.get("coordsize", "1000,1000"), 1)
        for member in shape.iterchildren(*VML_SHAPES):
            place = _mapped(vml_box(member, 1), Box(x, y, x + width, y + height), box)
            yield from _members(_vml_shapes(member, place, theme), box, turn)
    elif (picture := _vml_picture(shape)) is not None:
        yield _turned(DrawnShape(shape, box, UNKNOWN_FILL, picture=picture), turn)
    elif _LINE.fullmatch(outline):
        stroke = ShapeFill(_vml_colour(shape.get("strokecolor"), BLACK))
        yield _stroke(shape, box, stroke, length(shape.get("strokeweight")) or 0)
    elif outline != "#_x0000_t75":  # An empty picture frame.
        fills_box = bool(_BOX_LIKE.fullmatch(outline)) or shape.find(VML + "textbox") is not None
        yield _turned(DrawnShape(shape, box, _vml_fill(shape), fills_box), turn)


def drawn_shapes(frame: Element, width: float, height: float, theme: OfficeTheme) -> list[DrawnShape]:
    """What a DrawingML frame or a VML shape of this size paints."""
    box = Box(0, 0, width, height)
    if frame.tag in VML_SHAPES:
        return list(_vml_shapes(frame, box, theme))
    members = () if is_hidden(frame) else frame.iterfind(f"{A}graphic/{A}graphicData/*")
    return [shape for member in members for shape in drawingml_shapes(member, box, theme)]
