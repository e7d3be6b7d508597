"""Finds check boxes and the keys of legends by their shape. Recognisers read them as letters, or give up their line."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.detection import DetectedLine
from inspector.ocr.lines.geometry import PlacedLine
from inspector.ocr.pixels import connected_components, foreground_mask, ink, painted_over, within
from inspector.ocr.results import Grey, OcrLine, OcrWord

_SIDES = 0.28, 1.6  # As shares of the thickness of a detected line.
_TICKED_SIDE = 0.5  # Likewise. A ticked box is higher than a capital, as a blurred `B` or `R` looks much like one.
_LARGE_SIDE = 0.7  # Likewise. So large a square is no letter, even in the middle of a line.
_LEAST_SIDE = 9  # In pixels. Smaller letters blur into squares.
# A square's longer side is at most so many times its shorter one, without and with a tick that sticks out.
_MOST_ASPECT, _MOST_OVERDRAWN_ASPECT = 1.25, 2
_OVERSHOOT = 0.15  # Of its side: such a tick sticks out at least this far.
_SIDE_INK = 0.65  # Its sides have at least this share of the ink of the patch's fullest row or column.
_OUTLINE_FILL = 0.88  # A square's outline encloses this share of the rectangle around it, unlike that of `N` or `E`.
_CORNER_REACH = 0.13  # Of its side: its ink comes this near to each corner, unlike that of `D` or `O`.
_CLEARANCE = 0.25  # Of its side: no letter is this near on its left or right, or twice as far on both.
_FRAME = 0.25  # Of its side: its frame, with the blur, is no thicker.
_INK_CONTRAST = 40  # In grey levels: even the tint of a legend's key is this much darker than the paper.
# Of its inside: an empty box has less ink than the first share, and a solid one more than the second.
_EMPTY, _SOLID = 0.06, 0.95
_TICK_SIDE = 0.35  # Of the box's side: a tick is at least so high and wide.
_CROSSED = 0.8  # A cross covers this share of both diagonals.
_CROSS_FILL = 0.6  # Of its box. A blot has more ink.
_LONE_LENGTH = 2.5  # In its sides: a detected line that is no longer holds only the mark.
_BLUR = 2  # In pixels: how far grey edges reach past the ink.
_MOST_MARKS = 400  # More squares than this are a pattern.


class SquareMark(NamedTuple):
    box: Box
    text: str
    paper: int  # The grey level around it.

    def fills(self, line: DetectedLine) -> bool:
        return line.length < _LONE_LENGTH * self.box.width and line.box.contains(*self.box.centre)


def _is_square(patch: Grey) -> bool:
    if max(patch.shape) >= _MOST_ASPECT * min(patch.shape):
        return False
    outlines, _ = cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outline = max(outlines, key=len)
    rectangle = cv2.minAreaRect(outline)
    _, (width, height), _ = rectangle
    distances = np.linalg.norm(outline - cv2.boxPoints(rectangle), axis=2).min(axis=0)
    is_full = cv2.contourArea(outline) > _OUTLINE_FILL * width * height
    return is_full and bool(distances.max() < _CORNER_REACH * min(width, height))


def _inside(square: Grey) -> Grey:
    inset = round(_FRAME * min(square.shape))
    return square[inset:-inset, inset:-inset]


def _is_tick(dark: Grey) -> bool:
    """Whether the ink in a box is a tick: unlike a digit, it leaves its upper left and lower right corners empty."""
    x, y, width, height = cv2.boundingRect(dark.astype(np.uint8))
    if min(width, height) < _TICK_SIDE * len(dark):
        return False
    own, third, quarter = dark[y : y + height, x : x + width], width // 3, height // 4
    return not (own[:quarter, : width // 2].any() or own[-quarter:, 2 * third :].any())


def _is_crossed(dark: Grey) -> bool:
    side = min(dark.shape)
    grown = cv2.dilate(cv2.resize(dark.astype(np.uint8), (side, side)), np.ones((2, 2), np.uint8))
    return bool(min(grown.diagonal().mean(), grown[::-1].diagonal().mean()) > _CROSSED)


def _sign(dark: Grey, patch: Grey) -> str | None:
    """What a square stands for. None if it holds something else, such as a digit. `patch` has the frame's own ink."""
    if _is_tick(dark & (cv2.dilate(patch, np.ones((2 * _BLUR + 1,) * 2, np.uint8)) == 0)):
        return "☒"
    inside, joined = _inside(dark), _inside(patch)
    if inside.mean() < _EMPTY:
        return "☐"
    if inside.mean() > _SOLID:
        return "■"
    return "☒" if _is_crossed(inside) or _EMPTY < joined.mean() < 1 / 2 else None


def lone_mark(picture: Grey, engine: str) -> OcrLine | None:
    """A cross or a tick that is all of a line, as in a cell of a form. Recognisers are unsure of those."""
    patches, labels = connected_components(ink(picture))
    if len(patches.area) != 1:
        return None
    [box] = patches.boxes()
    if max(box.width, box.height) >= _MOST_OVERDRAWN_ASPECT * min(box.width, box.height):
        return None
    own = labels[within(picture, box)] > 0
    text = "✓" if _is_tick(own) else "X" if _is_crossed(own) and own.mean() < _CROSS_FILL else None
    return OcrLine((OcrWord(text, box, 1),), engine) if text else None


def _is_overdrawn_box(patch: Grey, least_side: float) -> bool:
    """Whether a patch is a hollow square with a tick or a cross that sticks out at the top."""
    rows, columns = (
        np.flatnonzero(amount >= _SIDE_INK * amount.max()) for amount in (patch.sum(axis=1), patch.sum(axis=0))
    )
    frame = patch[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    if min(frame.shape) < least_side or rows[0] < _OVERSHOOT * len(frame) or not _is_square(frame):
        return False
    return bool(_EMPTY < _inside(frame).mean() < _SOLID)


def find_marks(picture: Grey, lines: Sequence[DetectedLine]) -> list[SquareMark]:
    """The squares of about a letter's size that stand alone, on an upright page with these lines."""
    thickness = median(line.thickness for line in lines)
    patches, labels = connected_components(foreground_mask(picture))
    shorter = np.minimum(patches.width, patches.height)
    shaped = (shorter >= max(_SIDES[0] * thickness, _LEAST_SIDE)) & (patches.longer_side < _SIDES[1] * thickness)
    shaped &= patches.longer_side < _MOST_OVERDRAWN_ASPECT * shorter
    is_letter = np.insert(patches.longer_side > _SIDES[0] * thickness / 2, 0, False)
    least_ticked = max(_TICKED_SIDE * thickness, _LEAST_SIDE)

    def has_letter(area: Box) -> bool:
        return bool(is_letter[labels[within(picture, area)]].any())

    marks = []
    for at, box in zip(np.flatnonzero(shaped).tolist(), patches.select(shaped).boxes(), strict=True):
        reach = _CLEARANCE * box.width
        sides = box._replace(x0=box.x0 - reach, x1=box.x0), box._replace(x0=box.x1, x1=box.x1 + reach)
        is_small = shorter[at] < _LARGE_SIDE * thickness
        spaces = box._replace(x0=box.x0 - 2 * reach, x1=box.x0), box._replace(x0=box.x1, x1=box.x1 + 2 * reach)
        if is_small and (any(map(has_letter, sides)) or all(map(has_letter, spaces))):
            continue
        window = within(picture, box)
        patch = (labels[window] == at + 1).astype(np.uint8)
        is_square = _is_square(patch)
        if not is_square and not _is_overdrawn_box(patch, least_ticked):
            continue
        paper = int(np.median(np.hstack([picture[within(picture, side)] for side in sides])))
        dark = picture[window] < paper - _INK_CONTRAST
        text = _sign(dark, patch) if is_square else "☒"
        if text and dark[patch > 0].mean() > 1 / 2 and (text != "☒" or shorter[at] >= least_ticked):
            marks.append(SquareMark(box, text, paper))
    return marks if len(marks) <= _MOST_MARKS else []


def erased(picture: Grey, marks: Sequence[SquareMark]) -> Grey:
    return painted_over(picture, ((mark.box.grown(_BLUR), mark.paper) for mark in marks))


def without_legends(marks: Sequence[SquareMark]) -> list[SquareMark]:
    """The marks that say something. A row of several solid squares only shows the colours of a chart."""

    def is_key(mark: SquareMark) -> bool:
        row = [one.text for one in marks if one.box.y0 < mark.box.y1 and mark.box.y0 < one.box.y1]
        return len(row) > 1 and set(row) == {"■"}

    return list(itertools.filterfalse(is_key, marks))


def with_mark(lines: Sequence[PlacedLine], mark: SquareMark, x: float, y: float) -> list[PlacedLine]:
    """The lines with a mark whose centre is at this point. It joins the nearest line of its row, if there is one."""

    def distance(line: PlacedLine) -> float:
        box = line.line.box
        return max(box.x0 - x, x - box.x1) if not line.angle and box.y0 < y < box.y1 else math.inf

    nearest = min(lines, key=distance, default=None)
    if not nearest or distance(nearest) == math.inf:
        return list(lines)
    box = nearest.line.box._replace(x0=x - mark.box.width / 2, x1=x + mark.box.width / 2)
    sides = itertools.groupby(nearest.line.words, key=lambda word: word.box.x0 + word.box.x1 < 2 * x)
    parts = [*(tuple(words) for _, words in sides), (OcrWord(mark.text + " ", box, 1),)]
    _, baseline = nearest.origin
    return [
        *(line for line in lines if line is not nearest),
        *(nearest._replace(line=nearest.line._replace(words=one), origin=(one[0].box.x0, baseline)) for one in parts),
    ]
