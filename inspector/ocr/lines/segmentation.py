"""Cropping a detected line from its page: deskewed, black on white, and without other lines, rules or specks."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.ocr.detection import DetectedLine, axes
from inspector.ocr.pixels import (
    LINE_PADDING,
    ConnectedComponents,
    connected_components,
    ink,
    percentiles,
    resized,
    straight_runs,
)
from inspector.ocr.results import Grey

# Every line is scaled to this thickness, at which its font is about 40 pixels. The sizes below are in such pixels.
_THICKNESS = 64
_CROP_MARGINS = 1.5, 1.2  # Along and across the line, in the detector's margins, so that no letter is cut.
_UNCLEANED_MARGIN = 0.9  # Likewise across the line: about the crop that PP-OCR was trained on.
_BACKGROUND_KERNEL = np.ones((33, 33), np.uint8)  # Wider than any stroke of a letter.
_PAPER_PERCENTILE, _INK_PERCENTILE = 40, 99.5  # Of darkness. Most of a line is paper, and its darkest dots are noise.
_RULE_GREY = 200  # Thin rules come out grey, but darker than this.
_ACCENT_DISTANCE = 8  # Dots and accents lie this near their letters; those of the next line do not.
_RULE_LENGTH = 101  # Longer than a dash.
_RULE_WIDTH = 10  # Rules and the dots of leaders are no thicker.
_VERTICAL_RULE_SHARE = 7 / 8  # Of the crop's height. No letter has a stroke this long.
_FRAME_HEIGHT = 0.7 * _THICKNESS  # A taller patch that the crop cuts off may be part of a table's frame.
_FRAME_FILL = 0.15  # The corner of a frame fills less of its box than any letter does.
_LEADER_DOTS = 7  # More dots in a row than a Chinese ellipsis has.
_SPECK_AREA = 8  # Less than a full stop has.
_EDGE_KERNEL = np.ones((5, 5), np.uint8)  # Growing the ink by this keeps the grey edges of letters.
_RULE_EDGE_KERNEL = np.ones((3, 5), np.uint8)  # Lower, so that erasing an underline spares the letters on it.


class LineImage(NamedTuple):
    picture: Grey
    centre: NDArray[np.float64]  # Where its middle lies on the page.
    pixel: float  # The size of its pixels on the page.
    angle: float  # In degrees clockwise.
    uncleaned: Grey  # The same columns as they were scanned, with rules and faint strokes, and with more rows.

    def flipped(self) -> LineImage:
        return self._replace(
            picture=self.picture[::-1, ::-1], angle=self.angle + 180, uncleaned=self.uncleaned[::-1, ::-1]
        )


def crop_line(page: Grey, line: DetectedLine, angle: float) -> LineImage | None:
    """The line, taken to run at this angle. None if no ink is left of it."""
    rotation = axes(angle)
    core = line.core @ rotation.T
    reach = np.array(_CROP_MARGINS) * line.margin
    start, size = core.min(axis=0) - reach, np.ceil(np.ptp(core, axis=0) + 2 * reach)
    matrix = np.column_stack([rotation.T, (start + 0.5) @ rotation - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    deskewed = cv2.warpAffine(page, matrix, size.astype(int).tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    zoom = _THICKNESS / line.thickness
    scaled = resized(deskewed, *(size * zoom))
    picture = _black_on_white(scaled)
    kept = _isolate_line(picture, *np.round(reach * zoom).astype(int))
    x, y, width, height = cv2.boundingRect(kept)
    if not width:
        return None
    picture = np.where(cv2.dilate(kept, _EDGE_KERNEL), picture, 255)[y : y + height, x : x + width]
    centre = (start + np.array([x + width / 2, y + height / 2]) / zoom) @ rotation
    inset = round((_CROP_MARGINS[1] - _UNCLEANED_MARGIN) * line.margin * zoom)
    padded = cv2.copyMakeBorder(
        scaled[inset : len(scaled) - inset], 0, 0, LINE_PADDING, LINE_PADDING, cv2.BORDER_REPLICATE
    )
    uncleaned = padded[:, x : x + width + 2 * LINE_PADDING]
    return LineImage(np.pad(picture, LINE_PADDING, constant_values=255), centre, 1 / zoom, angle, uncleaned)


def _black_on_white(picture: Grey) -> Grey:
    """Black on white, whatever the colours and the lighting."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    inner = smooth[len(smooth) // 6 : -(len(smooth) // 6) or None]
    # Most pixels are background, so a mean above the median shows that the ink is the lighter colour.
    if cv2.mean(inner)[0] > percentiles(inner, 50)[0]:
        smooth = 255 - smooth
    depth = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, _BACKGROUND_KERNEL)
    paper, darkest = percentiles(depth[::2, ::2], _PAPER_PERCENTILE, _INK_PERCENTILE)
    levels = 255 - np.clip((np.arange(256) - paper) * (255 / max(darkest - paper, 1)), 0, 255)
    return cv2.LUT(depth, levels.astype(np.uint8))


def _erase_rules(picture: Grey, above: int) -> None:
    """Paint underlines and vertical rules white. The line's core lies this far from the top and the bottom."""
    height = len(picture)
    faint = (picture < _RULE_GREY).astype(np.uint8)
    rules, length = np.zeros_like(faint), int(height * _VERTICAL_RULE_SHARE) | 1
    if (columns := faint.sum(axis=0, dtype=np.uint16) >= length).any():
        rules[:, columns] = straight_runs(faint[:, columns], 1, length)
    # Only under the line: the serifs of a blurred word, and the bar that Devanagari hangs from, are as long as a rule.
    if (under := faint[height - above + 2 :]).any():
        rules[-len(under) :] |= straight_runs(under, _RULE_LENGTH, 1)
    if rules.any():
        picture[cv2.dilate(rules, _RULE_EDGE_KERNEL) > 0] = 255


def _isolate_line(picture: Grey, beside: int, above: int) -> Grey:
    """Paint white all ink but that of the line whose core lies this far inside the picture, and return its mask."""
    _erase_rules(picture, above)
    height, width = picture.shape
    patches, labels = connected_components(ink(picture))
    left, top, right, bottom = patches.left, patches.top, patches.right, patches.bottom
    cut_off = (left == 0) | (top == 0) | (right == width) | (bottom == height)
    rule = (patches.width > _RULE_LENGTH) & (patches.height <= _RULE_WIDTH)
    hollow = patches.area < _FRAME_FILL * patches.width * patches.height
    frame = cut_off & (patches.height > _FRAME_HEIGHT) & ((patches.width <= _RULE_WIDTH) | hollow)
    letter = ~rule & ~frame & (patches.area >= _SPECK_AREA)
    own = letter & (top < height - above) & (bottom > above) & (left < width - beside) & (right > beside)
    if own.any():
        near = (bottom > top[own].min() - _ACCENT_DISTANCE) & (top < bottom[own].max() + _ACCENT_DISTANCE)
        own |= letter & ~cut_off & near
    own &= ~_dot_leaders(patches, own)
    kept: Grey = np.concatenate([[False], own]).astype(np.uint8).take(labels)
    if not own.all():
        picture[(labels > 0) & (kept == 0)] = 255
    return kept


def _dot_leaders(patches: ConnectedComponents, own: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which patches are the dots that lead to a page number. Recognisers would read them as letters."""
    leaders, is_dot = np.zeros_like(own), patches.longer_side <= _RULE_WIDTH
    if (own & is_dot).sum() < _LEADER_DOTS:
        return leaders
    from_left = sorted(np.flatnonzero(own), key=lambda index: patches.left[index])
    for dots, group in itertools.groupby(from_left, key=lambda index: is_dot[index]):
        indexes = list(group)
        leaders[indexes] = dots and len(indexes) >= _LEADER_DOTS
    return leaders
