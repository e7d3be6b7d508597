"""What lies behind and over a place on a slide."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from inspector.checks.visibility import PAPER, Extent, Paint, Patch, is_dark, look_alike
from inspector.formats.ooxml.drawing.fills import OPAQUE, UNKNOWN_FILL, ShapeFill, painted
from inspector.formats.ooxml.drawing.frames import ShapeFrame
from inspector.formats.ooxml.drawing.outlines import Point
from inspector.formats.ooxml.drawing.picture_placement import PictureCrop, picture_id, placement_of
from inspector.formats.ooxml.drawing.picture_views import HALF_SEEN, PictureCover, fill_at, is_altered, thumbnail
from inspector.formats.ooxml.drawing.shapes import SLIGHT_TURN
from inspector.formats.ooxml.markup import A, Element
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.pptx.markup import P
from inspector.formats.pptx.scene.animations import Animation
from inspector.formats.pptx.scene.paint import SlidePaint
from inspector.formats.pptx.shapes import SlideShape
from inspector.model import Box
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.visibility import Unverified
from inspector.text.redaction_labels import is_bar_label

if TYPE_CHECKING:
    from PIL import Image

_BAR_HEIGHT = 3.5  # In heights of a word's letters: about two lines.
_WHOLE_SLIDE = 0.9  # A shape over this share of the slide is its background.
_THINNEST_COVER = 4  # In points. A thinner shape is a rule.
_WHOLE_PICTURE = Box(0, 0, 1, 1)
_DIGITS = 4  # Of a share of a picture's side.


class Surroundings(NamedTuple):
    background: Patch
    cover: Patch | None = None
    off_page: bool = False
    doubt: Unverified | None = None
    barred: bool = False  # That paint looks like an attempt to redact.


class PictureFills:
    """The colours of a presentation's pictures. Each is decoded once, and only if text lies on it or under it."""

    def __init__(self) -> None:
        self._thumbnails: dict[tuple[str, PictureCrop], Image.Image | None] = {}

    def at(self, picture: Element, part: PackagePart, area: Box) -> ShapeFill:
        target = part.relationships.get(picture_id(picture) or "")
        crops = (value for crop in picture.itersiblings(A + "srcRect") for value in crop.values())
        insets = (value for inset in picture.iterfind(f"../{A}stretch/{A}fillRect") for value in inset.values())
        leaves_gaps = any(value.startswith("-") for value in crops) or any(value[:1] not in "-0" for value in insets)
        if target is None or target.external or target.target not in part.package or leaves_gaps or is_altered(picture):
            return HALF_SEEN
        crop = placement_of(picture).crop
        if (key := (target.target, crop)) not in self._thumbnails:
            self._thumbnails[key] = thumbnail(part.package.binary(target.target), crop)
        small, tiled = self._thumbnails[key], picture.find(f"../{A}tile") is not None
        return HALF_SEEN if small is None else fill_at(small, _WHOLE_PICTURE if tiled else area)


def _shares(frame: ShapeFrame, area: Box) -> Box:
    """An area of the slide in shares of a frame's sides."""
    xs, ys = zip(*(frame.to_own(x, y) for x in (area.x0, area.x1) for y in (area.y0, area.y1)), strict=True)
    width, height = frame.width or 1, frame.height or 1
    edges = min(xs) / width, min(ys) / height, max(xs) / width, max(ys) / height
    return Box(*(round(min(max(edge, 0), 1), _DIGITS) for edge in edges))


def is_caption(paint: SlidePaint) -> bool:
    """A shape's own words show that it is there to be read, and not to hide anything."""
    return not is_bar_label(paint.label)


def is_above(paint: SlidePaint, shape: SlideShape) -> bool:
    return paint.shape is not None and paint.shape.order > shape.order


def is_temporary(paint: SlidePaint, shape: SlideShape) -> bool:
    """Whether an animation brings the paint and the shape together for a part of the time only."""
    if paint.shape is None:
        return False
    if Animation.MOVES in shape.animation:
        return paint.shape.animated_with != shape.animated_with
    return not paint.shape.animated_with <= shape.animated_with


class SlideScene:
    def __init__(self, background: SlidePaint, paints: Iterable[SlidePaint], pictures: PictureFills) -> None:
        self.area, self._background, self._pictures = background.box, background, pictures
        self._index = SpatialIndex(((one.box, one) for one in paints if one.fill.plain.opacity), self.area.height)
        # Each word is sampled at dozens of points, and each asks for the same area of every picture there.
        self._picture_fills: dict[tuple[Element, ShapeFrame, Box | None], ShapeFill] = {}

    def paints_at(self, box: Box) -> list[SlidePaint]:
        """In the order of painting, from the background up."""
        return [self._background, *self._index.overlapping(box, MOST_NEIGHBOURS)]

    def fill_of(self, paint: SlidePaint, area: Box | None = None) -> ShapeFill:
        """What it paints in an area of the slide, or as a whole."""
        fill = paint.fill
        if fill.picture is None or fill.part is None:
            return fill.plain
        if (key := (fill.picture, paint.frame, area)) not in self._picture_fills:
            shares = _shares(paint.frame, area) if area else _WHOLE_PICTURE
            self._picture_fills[key] = self._pictures.at(fill.picture, fill.part, shares)
        return self._picture_fills[key]

    def _extent(self, paint: SlidePaint, letter_height: float) -> Extent:
        if paint.box.overlap(self.area) >= _WHOLE_SLIDE * self.area.area:
            return Extent.PAGE
        thickness = paint.stroke or min(paint.frame.width, paint.frame.height)
        return Extent.BAR if thickness <= _BAR_HEIGHT * letter_height else Extent.BOX

    def _behind(self, below: Patch, paint: SlidePaint, word: Box, extent: Extent, certain: bool) -> Patch:
        fill = self.fill_of(paint, word)
        if paint.fill.picture is not None and self.fill_of(paint).colour is None:
            extent = Extent.PAGE  # A dark part of a photograph is no bar.
        patch = painted(below, fill, extent)
        same = patch.colour is not None and below.colour is not None and look_alike(patch.colour, below.colour)
        return patch if certain or same else painted(below, UNKNOWN_FILL)

    def _cover(self, below: Patch, paint: SlidePaint, word: Box, extent: Extent) -> Patch | None:
        if self.fill_of(paint, word).opacity < OPAQUE:
            return None
        is_picture, fill = paint.fill.picture is not None, self.fill_of(paint)
        colour = (fill.evened if not is_picture or extent is Extent.BAR else fill).colour
        blends = colour is None or (below.colour is not None and look_alike(colour, below.colour))
        if blends and any(map(str.isalnum, paint.label)) and not is_caption(paint):
            return Patch(colour, extent, Paint.STROKES, below.colour)  # A reader sees the label typed over the words.
        return Patch(colour, extent, Paint.PICTURE if is_picture and blends else Paint.FILL, below.colour)

    def surroundings(
        self, shape: SlideShape, paints: Iterable[tuple[SlidePaint, bool | None]], point: Point, word: ShapeFrame
    ) -> Surroundings:
        """Of a point of a word. Each paint comes with whether it reaches that point, or None if that is not known."""
        found, box = Surroundings(PAPER, off_page=not self.area.contains(*point)), word.box
        for paint, reaches in paints:
            extent = self._extent(paint, word.height)
            is_bar = extent is Extent.BAR and paint.shape is not shape and not is_caption(paint)
            if not is_above(paint, shape):
                extent = Extent.BOX if extent is Extent.BAR and not is_bar else extent
                found = found._replace(background=self._behind(found.background, paint, box, extent, bool(reaches)))
            elif (cover := self._cover(found.cover or found.background, paint, box, extent)) and not found.barred:
                is_black = cover.colour is not None and is_dark(cover.colour)
                in_table = paint.shape is not None and paint.shape.element.tag == P + "graphicFrame"
                # A design that covers a footer, or a table that has grown over a text, is not taken for a bar.
                if (shape.is_furniture and not is_bar) or (in_table and not is_black):
                    cover = cover._replace(colour=None)
                if reaches:
                    stands_out = cover.colour is not None and not look_alike(cover.colour, cover.surroundings or 0)
                    found = found._replace(cover=cover, doubt=None, barred=is_bar and stands_out)
                elif not found.cover and is_black and not is_caption(paint):
                    found = found._replace(cover=cover, doubt=Unverified.COVER)
        return found

    def covers_of(self, shape: SlideShape, frame: ShapeFrame) -> Iterator[PictureCover]:
        """The solid shapes that lie over a picture or a diagram all the time, whatever is animated."""
        for paint in self.paints_at(frame.box):
            if not is_above(paint, shape) or is_temporary(paint, shape):
                continue
            place, fill = paint.box, self.fill_of(paint)
            is_picture, thickness = paint.fill.picture is not None, min(place.width, place.height)
            fill = fill if is_picture else fill.evened
            upright = min(paint.frame.degrees % 90, -paint.frame.degrees % 90) <= SLIGHT_TURN
            fills_box = thickness <= 2 * paint.stroke or (upright and not paint.stroke and paint.outline.fills_frame)
            solid = fill.opacity >= OPAQUE and (fill.colour is not None or not is_picture)
            if solid and fills_box and thickness >= _THINNEST_COVER:
                area = _shares(frame, place.grown(1))
                yield PictureCover(area, Patch(fill.colour, Extent.BOX), is_caption(paint))
