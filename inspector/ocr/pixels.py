"""Small operations on pictures."""

from __future__ import annotations

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.results import Grey

_SPECK_CONTRAST = 64  # In grey levels; the grain of paper has less.
_STREWN = 0.0005  # A share of the pixels; fewer dots than this seldom fall into a line.
_FAINTEST = 20  # Ink is at least this many grey levels darker than the paper around it.


def resized(picture: Grey, width: float, height: float) -> Grey:
    method = cv2.INTER_AREA if height < picture.shape[0] else cv2.INTER_CUBIC
    return cv2.resize(picture, (max(round(width), 1), max(round(height), 1)), interpolation=method)


def within(picture: Grey, box: Box) -> tuple[slice, slice]:
    """The rows and columns of a box, at least one of each."""
    height, width = picture.shape
    top, left = min(max(round(box.y0), 0), height - 1), min(max(round(box.x0), 0), width - 1)
    return slice(top, max(round(box.y1), top + 1)), slice(left, max(round(box.x1), left + 1))


def ink(picture: Grey) -> Grey:
    """255 where a picture of dark text on an even ground is dark, and 0 elsewhere."""
    return cv2.threshold(picture, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]


def dark_on_light(line: Grey) -> Grey:
    """A picture of one line as black on white, whatever its colours. Its rim is taken for the ground."""
    stretched = cv2.normalize(line, np.empty_like(line), 0, 255, cv2.NORM_MINMAX)
    rim = np.concatenate([stretched[0], stretched[-1], stretched[:, 0], stretched[:, -1]])
    return 255 - stretched if np.median(rim) < 128 else stretched


def foreground_mask(picture: Grey) -> Grey:
    """255 where a page stands out from the ground around it, and 0 elsewhere. The ground may be dark or uneven."""
    light = 255 - picture if np.median(picture[::4, ::4]) < picture.mean() - 1 else picture
    return cv2.adaptiveThreshold(light, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, _FAINTEST)


def despeckled(picture: Grey) -> Grey:
    """The picture without lone dots, if it is strewn with them as a poor fax is."""
    smooth = cv2.medianBlur(picture, 3)
    odd = cv2.absdiff(picture, smooth) > _SPECK_CONTRAST
    # The median rounds off the corners of letters too, but leaves no even ground around them.
    lone = odd & (cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) < _SPECK_CONTRAST)
    return np.where(lone, smooth, picture) if lone.sum() > _STREWN * picture.size and _mostly_dots(lone) else picture


def _mostly_dots(marks: Grey) -> bool:
    """The median wipes out the hairlines of small print as well, whose pixels have neighbours."""
    neighbours = cv2.boxFilter(marks.astype(np.uint8), -1, (3, 3), normalize=False)
    return bool((neighbours[marks] == 1).mean() > 0.5)
