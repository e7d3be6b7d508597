"""A sheet's drawing: where each of its shapes lies, and which of them hide what is below (ECMA-376 part 1, 20.5)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from inspector.checks.visibility import PAPER, Extent, Paint, Patch
from inspector.formats.ooxml.drawing.fills import NO_FILL, painted
from inspector.formats.ooxml.drawing.frames import read_frame
from inspector.formats.ooxml.drawing.picture_placement import picture_id, placement_of
from inspector.formats.ooxml.drawing.picture_views import fill_at, is_altered, thumbnail
from inspector.formats.ooxml.drawing.shapes import DrawnShape, drawingml_shapes
from inspector.formats.ooxml.drawing.text import drawing_text
from inspector.formats.ooxml.markup import MC, A, Element, M, integer, length, local_name
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.xlsx.drawing.covers import SheetCover
from inspector.formats.xlsx.grid import SheetGeometry
from inspector.formats.xlsx.markup import is_on
from inspector.formats.xlsx.workbook import Workbook
from inspector.model import Box
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.text.redaction_labels import is_bar_label

_SHAPES = ("sp", "cxnSp", "pic", "graphicFrame")
_OPAQUE = 0.95  # Black text under black paint of this opacity cannot be read.


class SheetShape(NamedTuple):
    drawn: DrawnShape
    hidden: bool
    order: int  # Of painting.


def _children(parent: Element) -> Iterator[Element]:
    """Of content that is stored twice, the first is what Excel shows. The second is mostly a note for older versions,
    such as "This shape represents a slicer", but it has an equation as plain text.
    """
    for child in parent:
        if child.tag != MC + "AlternateContent":
            yield child
        elif len(child):
            yield from _children(child[0 if child.find(f".//{M}oMath") is None else -1])


def _is_control(shape: Element) -> bool:
    """Excel marks its copy of a button or a check box as hidden, and draws the control itself."""
    return shape.find("*/{*}cNvPr//{*}compatExt") is not None


def _is_hidden(shape: Element) -> bool:
    if _is_control(shape):
        return False
    return any(is_on(one.find("*/{*}cNvPr"), "hidden") for one in (shape, *shape.iterancestors("{*}grpSp")))


class SheetScene:
    def __init__(self, part: PackagePart, grid: SheetGeometry, workbook: Workbook) -> None:
        self.part, self._grid, self._workbook = part, grid, workbook
        drawn = (shape for anchor in _children(part.root) for shape in self._anchored(anchor))
        self.shapes = [SheetShape(one, _is_hidden(one.element), order) for order, one in enumerate(drawn)]
        self._shown = SpatialIndex((one.drawn.box, one) for one in self.shapes if not one.hidden)
        self._covers: dict[int, SheetCover | None] = {}

    def _corner(self, marker: Element) -> Box:
        """An offset reaches no further than its cell does."""
        column, row = ((integer(marker.findtext("{*}" + name)) or 0) + 1 for name in ("col", "row"))
        across, down = (length(marker.findtext("{*}" + name)) or 0 for name in ("colOff", "rowOff"))
        x = min(self._grid.left(column) + across, self._grid.left(column + 1))
        y = min(self._grid.top(row) + down, self._grid.top(row + 1))
        return Box(x, y, x, y)

    def _place(self, anchor: Element) -> Box:
        corners = [self._corner(marker) for marker in anchor.iterchildren("{*}from", "{*}to")]
        for place in anchor.iterchildren("{*}pos"):
            x, y = (length(place.get(name)) or 0 for name in "xy")
            corners.append(Box(x, y, x, y))
        box = Box.around(corners or [Box(0, 0, 0, 0)])
        if (size := anchor.find("{*}ext")) is None:
            return box
        return box._replace(x1=box.x0 + (length(size.get("cx")) or 0), y1=box.y0 + (length(size.get("cy")) or 0))

    def _anchored(self, anchor: Element) -> Iterator[DrawnShape]:
        for top in _children(anchor):
            if local_name(top) in (*_SHAPES, "grpSp"):
                box = self._place(anchor)
                placed = {one.element: one for one in drawingml_shapes(top, box, self._workbook.theme)}
                if top in placed and placed[top].turn.degrees % 180:  # An anchor holds the shape as it is turned.
                    placed[top] = placed[top]._replace(box=box)
                elif (frame := read_frame(top.find(f"{{*}}grpSpPr/{A}xfrm"))) and frame.degrees % 180:
                    # So the members of a turned group are not where they were worked out to be.
                    placed = {element: one._replace(fills_box=False) for element, one in placed.items()}
                for element in top.iter(*("{*}" + name for name in _SHAPES)):
                    drawn = None if _is_control(element) else placed.get(element)
                    yield drawn or DrawnShape(element, box, NO_FILL, fills_box=False)

    def picture_name(self, shape: DrawnShape) -> str | None:
        target = self.part.relationships.get(picture_id(shape.picture) or "") if shape.picture is not None else None
        return target.target if target and not target.external else None

    def _picture_patch(self, shape: DrawnShape) -> Patch | None:
        """None if what lies below may show through the picture."""
        name, blip = self.picture_name(shape), shape.picture
        if not name or blip is None or name not in self.part.package or is_altered(blip):
            return None
        small = thumbnail(self.part.package.binary(name), placement_of(blip).crop)
        fill = fill_at(small, Box(0, 0, 1, 1)) if small else NO_FILL
        return Patch(fill.evened.colour, Extent.BOX, Paint.PICTURE) if fill.opacity >= _OPAQUE else None

    def _cover(self, shape: DrawnShape) -> SheetCover | None:
        if shape.picture is not None:
            patch = self._picture_patch(shape)
        else:
            # A box with words of its own is there to be read, unless they say that something was removed.
            is_caption = not is_bar_label(drawing_text(shape.element))
            patch = Patch(None if is_caption else shape.fill.evened.colour, Extent.BOX)
        return patch and SheetCover(shape.box, patch)

    @staticmethod
    def may_cover(shape: SheetShape) -> bool:
        """A chart does not count: it is commonly put over the very cells that it plots."""
        drawn = shape.drawn
        return not shape.hidden and drawn.fills_box and drawn.fill.opacity >= _OPAQUE

    def covers(self, box: Box, above: int = -1) -> list[SheetCover]:
        """The opaque shapes that overlap a box, and are painted later than the shape of this order."""
        near = self._shown.overlapping(box, MOST_NEIGHBOURS)
        shapes = [one for one in near if one.order > above and self.may_cover(one)]
        for shape in shapes:
            if shape.order not in self._covers:
                self._covers[shape.order] = self._cover(shape.drawn)
        return list(filter(None, (self._covers[shape.order] for shape in shapes)))

    def background(self, shape: SheetShape) -> Patch:
        """What is behind the text in the middle of a shape."""
        box = shape.drawn.box
        x, y = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
        patch = painted(PAPER, self._workbook.styles.cell_style(self._grid.style_at(x, y)).fill)
        for below in self._shown.overlapping(Box(x, y, x, y).grown(1), MOST_NEIGHBOURS):
            patch = painted(patch, below.drawn.fill) if below.order < shape.order else patch
        return painted(patch, shape.drawn.fill)
