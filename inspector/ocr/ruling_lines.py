"""The rules of tables in a picture."""

from __future__ import annotations

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.pixels import foreground_mask, resized
from inspector.ocr.results import Grey

# The picture is shrunk until its font is this many pixels, at which letters do not yet run together.
_FONT = 24
# In sizes of the font: no stroke of a letter is as long, and a thicker bar is a redaction or a picture.
_LENGTH, _WIDTH = 2, 0.35


def find_rules(picture: Grey, skew: float, font_size: float) -> list[Box]:
    """Level and upright rules, as boxes without width on the straightened picture."""
    scale = min(_FONT / font_size, 1)
    small = resized(picture, picture.shape[1] * scale, picture.shape[0] * scale)
    height, width = small.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), skew, 1)
    marks = foreground_mask(cv2.warpAffine(small, turn, (width, height), borderMode=cv2.BORDER_REPLICATE))
    length, rules = round(_LENGTH * font_size * scale) | 1, []
    for level in (True, False):
        straight = cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones((1, length) if level else (length, 1), np.uint8))
        for x, y, across, down, area in cv2.connectedComponentsWithStats(straight)[2][1:].tolist():
            if area / max(across, down) <= _WIDTH * font_size * scale:
                middle_x, middle_y = x + across / 2, y + down / 2
                ends = (x, middle_y, x + across, middle_y) if level else (middle_x, y, middle_x, y + down)
                rules.append(Box(*(end / scale for end in ends)))
    return rules
