"""Turns and mirrors a page, so that the rest of layout only meets text that runs rightwards and downwards."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from inspector.model import Box
from inspector.page.judged_page import Span
from inspector.text.words import is_right_to_left

# Degrees by which a scan's lines may slope and still count as level.
_MAX_SLOPE = 10


def nearest_right_angle(angle: int) -> int | None:
    """The multiple of 90 degrees that an angle stands for, or None for diagonal text."""
    nearest = round(angle / 90) * 90
    return nearest % 360 if abs(angle - nearest) <= _MAX_SLOPE else None


class PageOrientation(NamedTuple):
    """Turns the displayed page until most of its text is level, and mirrors it if that text runs leftwards."""

    angle: int
    mirrored: bool
    width: float  # Of the page after turning.
    height: float
    # For each angle of slightly sloping text, where its leftmost line starts. It is levelled about that place.
    pivots: Mapping[int, float] = MappingProxyType({})

    @staticmethod
    def of(spans: Sequence[Span], width: float, height: float) -> PageOrientation:
        angle = 0
        if any(span.angle for span in spans):
            amounts: Counter[int] = Counter()
            for span in spans:
                amounts[nearest_right_angle(span.angle) or 0] += len(span.text)
            angle = amounts.most_common(1)[0][0]
        mirrored = is_right_to_left("".join([span.text for span in spans]))
        turned = PageOrientation(angle, mirrored, *((height, width) if angle % 180 else (width, height)))
        pivots: dict[int, float] = {}
        for span in spans:
            if span.angle != angle and nearest_right_angle(span.angle) == angle:
                pivots[span.angle] = min(pivots.get(span.angle, math.inf), turned.point(*span.origin)[0])
        return turned._replace(pivots=pivots)

    @property
    def upright(self) -> bool:
        return not self.angle and not self.mirrored

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the displayed page lies on the upright page."""
        if self.angle == 90:
            x, y = y, self.height - x
        elif self.angle == 180:
            x, y = self.width - x, self.height - y
        elif self.angle == 270:
            x, y = self.width - y, x
        return self.width - x if self.mirrored else x, y

    def levelled_baseline(self, span: Span) -> float:
        """The baseline that sloping text shares with the rest of its line."""
        x, y = self.point(*span.origin)
        slope = math.tan(math.radians(span.angle - self.angle))
        return y - (x - self.pivots[span.angle]) * (-slope if self.mirrored else slope)

    def box(self, box: Box) -> Box:
        """Where a box of the displayed page lies on the upright page."""
        if self.upright:
            return box
        (x0, y0), (x1, y1) = self.point(box.x0, box.y0), self.point(box.x1, box.y1)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def displayed(self, box: Box) -> Box:
        """The inverse of `box`."""
        if self.mirrored:
            box = Box(self.width - box.x1, box.y0, self.width - box.x0, box.y1)
        size = (self.height, self.width) if self.angle % 180 else (self.width, self.height)
        return PageOrientation(-self.angle % 360, False, *size).box(box)
