"""Boxes, and the index that finds them by place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# A limit for searches. A line has fewer letters, and with it a heap of text in one place does not take quadratic time.
MOST_NEIGHBOURS = 200
_BANDS = 64  # Down the page: about a line of text each.


class Box(NamedTuple):
    """A rectangle in points from the top left of the page as displayed."""

    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return max(self.x1 - self.x0, 0) * max(self.y1 - self.y0, 0)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1

    def overlap(self, other: Box) -> float:
        """The area that the two boxes share."""
        width = min(self.x1, other.x1) - max(self.x0, other.x0)
        height = min(self.y1, other.y1) - max(self.y0, other.y0)
        return width * height if width > 0 and height > 0 else 0.0

    def lies_mostly_in(self, other: Box) -> bool:
        """Whether more than half of its area is in the other box."""
        return 2 * self.overlap(other) > self.area

    def grown(self, margin: float) -> Box:
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)

    def scaled(self, factor: float) -> Box:
        return Box(self.x0 * factor, self.y0 * factor, self.x1 * factor, self.y1 * factor)

    @staticmethod
    def around(boxes: Iterable[Box]) -> Box:
        """The smallest box that holds all of one or more boxes."""
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        return Box(min(x0), min(y0), max(x1), max(y1))


class SpatialIndex(Generic[T]):
    """Finds the items at a place without trying all of them. Each is listed under the horizontal bands it touches."""

    def __init__(self, items: Iterable[tuple[Box, T]], height: float | None = None) -> None:
        """`height` is that of the page; without it the bands reach down to the lowest item."""
        self._items = list(items)
        if height is None:
            height = max((box.y1 for box, _ in self._items), default=0)
        self._step = _BANDS / max(height, 1)
        self._bands: dict[int, list[tuple[float, float, float, float, int]]] = defaultdict(list)
        for index, (box, _) in enumerate(self._items):
            entry = (*box, index)
            for band in self._bands_of(box.y0, box.y1):
                self._bands[band].append(entry)

    def _bands_of(self, top: float, bottom: float) -> range:
        """What lies above or below the page is in the first or last band."""
        first, last = top * self._step, bottom * self._step
        start = 0 if not first > 0 else int(first) if first < _BANDS else _BANDS
        return range(start, _BANDS + 1 if not last < _BANDS else int(last) + 1 if last > 0 else 1)

    def __bool__(self) -> bool:
        return bool(self._items)

    def overlapping(self, box: tuple[float, float, float, float], limit: int | None = None) -> list[T]:
        """The items whose boxes overlap this one, in the order given. With `limit`, the search stops at so many."""
        left, top, right, bottom = box
        found: list[int] = []
        for band in self._bands_of(top, bottom):
            for x0, y0, x1, y1, index in self._bands.get(band, ()):
                if x0 < right and left < x1 and y0 < bottom and top < y1:
                    found.append(index)
                    if len(found) == limit:
                        return self._chosen(found)
        return self._chosen(found) if found else []

    def _chosen(self, indexes: list[int]) -> list[T]:
        return [self._items[index][1] for index in sorted(set(indexes))]
