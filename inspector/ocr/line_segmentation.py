"""Cutting a found line out of its page: level, black on white, and rid of its neighbours, of rules and of specks."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.ocr.detection import DetectedLine, axes
from inspector.ocr.pixels import ink, resized
from inspector.ocr.results import Components, Grey

# Every line is brought to this thickness, at which its font is about 40 pixels; the sizes below are in such pixels.
_THICKNESS = 64
_GROUND = np.ones((33, 33), np.uint8)  # Wider than any stroke of a letter.
_FAINT = 200  # Thin rules come out grey.
_ACCENT = 8  # Dots and accents lie this near their letters; those of the next line do not.
_RULE = np.ones((1, 101), np.uint8)  # Longer than a dash.
_RULE_WIDTH = 10
_HOLLOW = 0.15  # The corner of a frame fills less of its box than any letter does.
_LEADER = 7  # More dots in a row than a Chinese ellipsis has.
_SPECK = 8  # Less area than a full stop has.
_HALO = np.ones((5, 5), np.uint8)  # Keeps the grey edges of letters.
_MARGIN = 6


class LineImage(NamedTuple):
    picture: Grey
    centre: NDArray[np.float64]  # Where its middle lies on the page.
    pixel: float  # The size of its pixels on the page.
    angle: float  # In degrees clockwise.

    def flipped(self) -> LineImage:
        return self._replace(picture=self.picture[::-1, ::-1], angle=self.angle + 180)


def crop_line(page: Grey, line: DetectedLine, angle: float) -> LineImage | None:
    """The line, taken to run at this angle. None if no ink is left of it."""
    turn = axes(angle)
    core = line.core @ turn.T
    reach = np.array([1.5, 1.2]) * line.margin
    start, size = core.min(axis=0) - reach, np.ceil(np.ptp(core, axis=0) + 2 * reach)
    matrix = np.column_stack([turn.T, (start + 0.5) @ turn - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    level = cv2.warpAffine(page, matrix, size.astype(int).tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    zoom = _THICKNESS / line.thickness
    picture = _evened(resized(level, *(size * zoom)))
    kept = _own_marks(picture, *np.round(reach * zoom).astype(int))
    x, y, width, height = cv2.boundingRect(kept)
    if not width:
        return None
    picture = np.where(cv2.dilate(kept, _HALO), picture, 255)[y : y + height, x : x + width]
    centre = (start + np.array([x + width / 2, y + height / 2]) / zoom) @ turn
    return LineImage(np.pad(picture, _MARGIN, constant_values=255), centre, 1 / zoom, angle)


def _evened(picture: Grey) -> Grey:
    """Black on white, whatever the colours and the lighting."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    inner = smooth[len(smooth) // 6 : -(len(smooth) // 6) or None]
    # Ink is the minority, so it pulls the mean its way.
    if inner.mean() > np.median(inner):
        smooth = 255 - smooth
    depth = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, _GROUND)
    paper, darkest = np.percentile(depth[::2, ::2], [40, 99.5])
    return np.asarray(255 - np.clip((depth - paper) * (255 / max(darkest - paper, 1)), 0, 255), np.uint8)


def _own_marks(picture: Grey, beside: int, above: int) -> Grey:
    """The ink of the line whose core lies this far inside the picture. Rules are wiped from the picture."""
    height, width = picture.shape
    faint = (picture < _FAINT).astype(np.uint8)
    upright = cv2.morphologyEx(faint, cv2.MORPH_OPEN, np.ones((height * 7 // 8 | 1, 1), np.uint8), borderValue=[0])
    level = cv2.morphologyEx(faint, cv2.MORPH_OPEN, _RULE, borderValue=[0])
    # Only under the line: the serifs of a blurred word, and the bar that Devanagari hangs from, are as long.
    level[: height - above + 2] = 0
    picture[cv2.dilate(np.maximum(upright, level), _HALO[:3]) > 0] = 255
    marks = ink(picture)
    _, labels, extents, _ = cv2.connectedComponentsWithStats(marks)
    x, y, across, down, area = extents.T
    cut_off = (x == 0) | (y == 0) | (x + across == width) | (y + down == height)
    level_rule = (across > _RULE.size) & (down <= _RULE_WIDTH)
    frame = cut_off & (down > 0.7 * _THICKNESS) & ((across <= _RULE_WIDTH) | (area < _HOLLOW * across * down))
    letter = ~level_rule & ~frame & (area >= _SPECK) & (np.arange(len(area)) > 0)
    own = letter & (y < height - above) & (y + down > above) & (x < width - beside) & (x + across > beside)
    if own.any():
        own |= letter & ~cut_off & (y + down > y[own].min() - _ACCENT) & (y < (y + down)[own].max() + _ACCENT)
    own &= ~_leaders(extents, own)
    kept: Grey = own.astype(np.uint8)[labels]
    picture[(marks > 0) & (kept == 0)] = 255
    return kept


def _leaders(extents: Components, own: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which marks are the dots that lead to a page number, and that recognisers make letters of."""
    leaders = np.zeros_like(own)
    from_left = sorted(np.flatnonzero(own), key=lambda mark: extents[mark, 0])
    for small, group in itertools.groupby(from_left, key=lambda mark: extents[mark, 2:4].max() <= _RULE_WIDTH):
        dots = list(group)
        leaders[dots] = small and len(dots) >= _LEADER
    return leaders
