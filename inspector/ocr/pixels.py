"""Small operations on pictures."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model import Box
from inspector.ocr.results import Grey

MID_GREY = 128
LINE_PADDING = 6  # In pixels: recognisers misread letters that touch the edge of a line's picture.
_SPECK_CONTRAST = 64  # In grey levels; the grain of paper has less.
_SPECKLED_SHARE = 0.0005  # Of the pixels. Fewer specks than this seldom fall into a line of text.
_LONE_DOT_SHARE = 0.5  # Of the suspected specks. If fewer stand alone, they are the hairlines of small print.
_DISC_FILL = 0.7  # A disc fills 0.79 of its box, and no letter that is as wide as high comes near that.
_DISC_SHAPE = 1.3  # Its sides differ by less than this factor.
_FAINTEST_INK = 20  # Ink is at least this many grey levels darker than the paper around it.
_PAPER_WINDOW = 31  # In pixels: the paper's shade is averaged over a square that is wider than a stroke.

Measures = NDArray[np.int32]


class ConnectedComponents(NamedTuple):
    """The connected patches of ink in a picture. Each array has one value for each patch, in pixels."""

    left: Measures
    top: Measures
    width: Measures
    height: Measures
    area: Measures

    @property
    def right(self) -> Measures:
        return self.left + self.width

    @property
    def bottom(self) -> Measures:
        return self.top + self.height

    @property
    def longer_side(self) -> Measures:
        return np.maximum(self.width, self.height)

    @property
    def is_disc(self) -> NDArray[np.bool_]:
        """Which patches are solid and about as wide as high."""
        is_solid = self.area >= _DISC_FILL * self.width * self.height
        return is_solid & (self.longer_side < _DISC_SHAPE * np.minimum(self.width, self.height))

    def boxes(self) -> list[Box]:
        return [Box(*edges) for edges in np.column_stack([self.left, self.top, self.right, self.bottom]).tolist()]

    def scaled(self, factor: int) -> ConnectedComponents:
        lengths = (values * factor for values in (self.left, self.top, self.width, self.height))
        return ConnectedComponents._make((*lengths, self.area * factor**2))

    def select(self, which: NDArray[np.bool_] | NDArray[np.intp]) -> ConnectedComponents:
        """The patches that a mask or an array of indexes picks."""
        return ConnectedComponents(*(values[which] for values in self))


def connected_components(mask: Grey, connectivity: int = 8) -> tuple[ConnectedComponents, Grey]:
    """The patches of a mask, and a picture with 0 on the background and each patch's index plus 1 on that patch."""
    _, labels, statistics, _ = cv2.connectedComponentsWithStats(mask, connectivity=connectivity)
    return ConnectedComponents(*statistics[1:].T), labels


def resized(picture: Grey, width: float, height: float) -> Grey:
    method = cv2.INTER_AREA if height < picture.shape[0] else cv2.INTER_CUBIC
    return cv2.resize(picture, (max(round(width), 1), max(round(height), 1)), interpolation=method)


def within(picture: Grey, box: Box) -> tuple[slice, slice]:
    """The rows and columns of a box, at least one of each."""
    height, width = picture.shape
    top, left = min(max(round(box.y0), 0), height - 1), min(max(round(box.x0), 0), width - 1)
    return slice(top, max(round(box.y1), top + 1)), slice(left, max(round(box.x1), left + 1))


def painted_over(picture: Grey, areas: Iterable[tuple[Box, int]]) -> Grey:
    """A copy in which each of these boxes is filled with its grey level."""
    clean = picture.copy()
    for box, level in areas:
        clean[within(picture, box)] = level
    return clean


def ink(picture: Grey) -> Grey:
    """255 where a picture of dark text on an even background is dark, and 0 elsewhere."""
    return cv2.threshold(picture, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]


def straight_runs(mask: Grey, width: int, height: int) -> Grey:
    """The parts of a mask in which a rectangle with these odd sides fits."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((height, width), np.uint8), borderValue=[0])


def dark_on_light(line: Grey) -> Grey:
    """A picture of one line as black on white, whatever its colours. Its edge is taken to be the background."""
    stretched = cv2.normalize(line, np.empty_like(line), 0, 255, cv2.NORM_MINMAX)
    edge = np.concatenate([stretched[0], stretched[-1], stretched[:, 0], stretched[:, -1]])
    return 255 - stretched if np.median(edge) < MID_GREY else stretched


def percentiles(picture: Grey, *percents: float) -> list[int]:
    """The grey levels under which these percentages of the pixels lie. Counting is much quicker than sorting."""
    counts = cv2.calcHist([picture], [0], None, [256], [0, 256]).cumsum(dtype=np.int64)
    return [int(np.searchsorted(counts, picture.size * percent / 100)) for percent in percents]


def foreground_mask(picture: Grey) -> Grey:
    """255 where a page differs from the background around it, and 0 elsewhere. That may be dark or uneven."""
    light = 255 - picture if percentiles(picture[::4, ::4], 50)[0] < cv2.mean(picture)[0] - 1 else picture
    return cv2.adaptiveThreshold(
        light, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, _PAPER_WINDOW, _FAINTEST_INK
    )


def despeckled(picture: Grey) -> Grey:
    """The picture without lone dots, if it has many of them, as a poor fax does."""
    smooth = cv2.medianBlur(picture, 3)
    odd = cv2.absdiff(picture, smooth) > _SPECK_CONTRAST
    # The median filter also changes the corners of letters. Only a speck has an even background around it.
    lone = odd & (cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) < _SPECK_CONTRAST)
    return (
        np.where(lone, smooth, picture)
        if lone.sum() > _SPECKLED_SHARE * picture.size and _mostly_dots(lone)
        else picture
    )


def _mostly_dots(specks: Grey) -> bool:
    """The median filter also removes the hairlines of small print. Unlike specks, their pixels have neighbours."""
    neighbours = cv2.boxFilter(specks.astype(np.uint8), -1, (3, 3), normalize=False)
    return bool((neighbours[specks] == 1).mean() > _LONE_DOT_SHARE)
