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
_HEAVY_SHARE = 0.35  # Ordinary type inks less of the middle of its line.
# Heavy letters cover more than the first share of the crop, and none is as long as the second share of it.
_ISLAND_SHARE, _LABEL_SHARE = 0.1, 0.6
_RULE_GREY = 200  # Thin rules come out grey, but darker than this.
_ACCENT_DISTANCE = 8  # Dots and accents lie this near their letters; those of the next line do not.
_MARK_DEPTH = 12  # A dot or a vowel sign hangs no further under its letter.
_RULE_LENGTH = 101  # Longer than a dash.
_UNDERLINE_SHARE = 0.6  # Of the crop's width. The rule under a short figure is so long, and the figure's feet are not.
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


def _island_area(mask: Grey) -> int:
    """The area of the patches that may be letters: they touch no edge, and are not as long as a label's background."""
    (height, width), (patches, _) = mask.shape, connected_components(mask)
    inside = (patches.left > 0) & (patches.top > 0) & (patches.right < width) & (patches.bottom < height)
    return int(patches.area[inside & (patches.width < _LABEL_SHARE * width)].sum())


def _has_light_ink(picture: Grey) -> bool:
    """The ink has fewer pixels than the background. Heavy type has as many, and is told by the islands it forms."""
    rows = slice(len(picture) // 6, -(len(picture) // 6) or None)
    dark = ink(picture)
    if _HEAVY_SHARE < cv2.countNonZero(dark[rows]) / dark[rows].size < 1 - _HEAVY_SHARE:
        light_area, dark_area = _island_area(255 - dark), _island_area(dark)
        if max(light_area, dark_area) > _ISLAND_SHARE * dark.size:
            return light_area > dark_area
    return cv2.mean(picture[rows])[0] > percentiles(picture[rows], 50)[0]


def _black_on_white(picture: Grey) -> Grey:
    """Black on white, whatever the colours and the lighting."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    if _has_light_ink(smooth):
        smooth = 255 - smooth
    depth = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, _BACKGROUND_KERNEL)
    paper, darkest = percentiles(depth[::2, ::2], _PAPER_PERCENTILE, _INK_PERCENTILE)
    levels = 255 - np.clip((np.arange(256) - paper) * (255 / max(darkest - paper, 1)), 0, 255)
    return cv2.LUT(depth, levels.astype(np.uint8))


def _erase_rules(picture: Grey, above: int) -> None:
    """Paint underlines and vertical rules white. The line's core lies this far from the top and the bottom."""
    height, width = picture.shape
    faint = (picture < _RULE_GREY).astype(np.uint8)
    rules, length = np.zeros_like(faint), int(height * _VERTICAL_RULE_SHARE) | 1
    if (columns := faint.sum(axis=0, dtype=np.uint16) >= length).any():
        rules[:, columns] = straight_runs(faint[:, columns], 1, length)
    # Only under the line: the serifs of a blurred word, and the bar that Devanagari hangs from, are as long as a rule.
    if (under := faint[height - above + 2 :]).any():
        rules[-len(under) :] |= straight_runs(under, min(_RULE_LENGTH, int(_UNDERLINE_SHARE * width) | 1), 1)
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
        own |= letter & ~cut_off & near & ~_marks_of_next_line(patches, own)
    own &= ~_dot_leaders(patches, own)
    kept: Grey = np.concatenate([[False], own]).astype(np.uint8).take(labels)
    if not own.all():
        picture[(labels > 0) & (kept == 0)] = 255
    return kept


def _marks_of_next_line(patches: ConnectedComponents, own: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which patches lie as low as the descenders, and hang under no letter: the dots and accents of the line below."""
    letters = patches.select(own)
    low = ~own & (patches.top > np.median(letters.bottom) + _ACCENT_DISTANCE)
    for at in np.flatnonzero(low):
        is_over = (letters.left < patches.right[at]) & (letters.right > patches.left[at])
        low[at] = not (is_over & (letters.bottom > patches.top[at] - _MARK_DEPTH)).any()
    return low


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
