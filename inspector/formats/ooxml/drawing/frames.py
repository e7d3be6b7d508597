"""The place of a shape in its drawing, through groups that scale, mirror and turn it (ECMA-376 part 1, 20.1.7.6)."""

from __future__ import annotations

import math
from typing import NamedTuple

from inspector.formats.ooxml.drawing.outlines import Point
from inspector.formats.ooxml.markup import ON_VALUES, A, Element, integer, length
from inspector.model import Box

DEGREE = 60_000  # DrawingML's unit of angles.


class ShapeFrame(NamedTuple):
    """A rectangle that is mirrored and then turned about its centre. Its own coordinates start at its top left."""

    x: float  # Of its centre.
    y: float
    width: float
    height: float
    degrees: float = 0  # Clockwise.
    mirrored: bool = False
    upside_down: bool = False

    @staticmethod
    def upright(box: Box) -> ShapeFrame:
        return ShapeFrame((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2, box.width, box.height)

    def _turned(self, x: float, y: float, direction: int) -> Point:
        if not self.degrees:
            return x, y
        angle = math.radians(self.degrees * direction)
        return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)

    def _flipped(self, x: float, y: float) -> Point:
        return -x if self.mirrored else x, -y if self.upside_down else y

    def to_slide(self, x: float, y: float) -> Point:
        x, y = self._turned(*self._flipped(x - self.width / 2, y - self.height / 2), 1)
        return self.x + x, self.y + y

    def to_own(self, x: float, y: float) -> Point:
        x, y = self._flipped(*self._turned(x - self.x, y - self.y, -1))
        return x + self.width / 2, y + self.height / 2

    def on_slide(self, own: Box) -> Box:
        """The upright box around an area of this frame."""
        xs, ys = zip(*(self.to_slide(x, y) for x in (own.x0, own.x1) for y in (own.y0, own.y1)), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def box(self) -> Box:
        return self.on_slide(Box(0, 0, self.width, self.height))

    def part(self, own: Box) -> ShapeFrame:
        """The frame of an area of this one."""
        x, y = self.to_slide((own.x0 + own.x1) / 2, (own.y0 + own.y1) / 2)
        return self._replace(x=x, y=y, width=own.width, height=own.height)

    def quarter_turned(self, degrees: float) -> ShapeFrame:
        """The same area, with its top at another side."""
        return self._replace(width=self.height, height=self.width, degrees=self.degrees + degrees)


def transform_box(transform: Element | None, offset: str, extent: str) -> Box | None:
    corner, size = (None if transform is None else transform.find(A + name) for name in (offset, extent))
    if corner is None or size is None:
        return None
    x, y = (length(corner.get(name)) or 0 for name in "xy")
    return Box(x, y, x + (length(size.get("cx")) or 0), y + (length(size.get("cy")) or 0))


def read_frame(transform: Element | None) -> ShapeFrame | None:
    """The frame that an `xfrm` gives, in the coordinates of its group."""
    if transform is None or (box := transform_box(transform, "off", "ext")) is None:
        return None
    return ShapeFrame.upright(box)._replace(
        width=abs(box.width),
        height=abs(box.height),
        degrees=(integer(transform.get("rot")) or 0) / DEGREE,
        mirrored=transform.get("flipH") in ON_VALUES,
        upside_down=transform.get("flipV") in ON_VALUES,
    )


class GroupSpace(NamedTuple):
    """A group's frame on the slide, and the area that this frame takes up in its members' coordinates."""

    frame: ShapeFrame
    members: Box

    def place(self, member: ShapeFrame) -> ShapeFrame:
        group, area = self.frame, self.members
        across = group.width / area.width if area.width else 1
        down = group.height / area.height if area.height else 1
        x, y = group.to_slide((member.x - area.x0) * across, (member.y - area.y0) * down)
        if 45 <= member.degrees % 180 < 135:  # Office scales such a member as if it were turned a full quarter.
            across, down = down, across
        return ShapeFrame(
            x,
            y,
            member.width * across,
            member.height * down,
            group.degrees + (member.degrees if group.mirrored == group.upside_down else -member.degrees),
            member.mirrored != group.mirrored,
            member.upside_down != group.upside_down,
        )
