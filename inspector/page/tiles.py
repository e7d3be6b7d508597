"""Joining the tiles or strips in which a printer driver or a scanner has stored one picture."""

from __future__ import annotations

from collections.abc import Iterable

from inspector.model import Box
from inspector.page.judged_page import Picture

_SEAM = 0.8  # Points. Tiles are placed to within a pixel, and many overlap by one so that no seam shows.


def _are_tiles(one: Box, other: Box) -> bool:
    """Whether the two share a whole edge."""

    def meet(*edges: tuple[float, float]) -> bool:
        return all(abs(first - second) <= _SEAM for first, second in edges)

    stacked = meet((one.x0, other.x0), (one.x1, other.x1)) and (meet((one.y1, other.y0)) or meet((one.y0, other.y1)))
    abreast = meet((one.y0, other.y0), (one.y1, other.y1)) and (meet((one.x1, other.x0)) or meet((one.x0, other.x1)))
    return stacked or abreast


def join_tiles(pictures: Iterable[Picture]) -> list[Picture]:
    """Tiles are drawn one after another, so they join into rows, and each finished row joins those before it."""
    joined: list[Picture] = []
    for tile in pictures:
        picture = tile
        while joined and _are_tiles(joined[-1].box, picture.box):
            before = joined.pop()
            picture = Picture(Box.around([before.box, picture.box]), before.number, before.tiles + picture.tiles)
        joined.append(picture)
    return joined
