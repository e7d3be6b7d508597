"""Finding the ruling lines of tables in a picture."""

from __future__ import annotations

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.pixels import connected_components, foreground_mask, resized
from inspector.ocr.results import Grey

# The picture is shrunk until its font is this many pixels, at which letters do not yet run together.
_FONT_PIXELS = 24
# In font sizes. No stroke of a letter is this long, and a bar that is thicker is a redaction or a picture.
_SHORTEST_RULE, _THICKEST_RULE = 2, 0.35


def find_rules(picture: Grey, skew: float, font_size: float) -> list[Box]:
    """Horizontal and vertical rules, as boxes without thickness on the deskewed picture."""
    scale = min(_FONT_PIXELS / font_size, 1)
    small = resized(picture, picture.shape[1] * scale, picture.shape[0] * scale)
    height, width = small.shape
    rotation = cv2.getRotationMatrix2D((width / 2, height / 2), skew, 1)
    mask = foreground_mask(cv2.warpAffine(small, rotation, (width, height), borderMode=cv2.BORDER_REPLICATE))
    length, rules = round(_SHORTEST_RULE * font_size * scale) | 1, []
    for horizontal in (True, False):
        straight = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, length) if horizontal else (length, 1), np.uint8))
        patches, _ = connected_components(straight)
        thin = patches.select(patches.area / patches.longer_side <= _THICKEST_RULE * font_size * scale)
        for left, top, right, bottom in np.column_stack([thin.left, thin.top, thin.right, thin.bottom]).tolist():
            x, y = (left + right) / 2, (top + bottom) / 2
            ends = (left, y, right, y) if horizontal else (x, top, x, bottom)
            rules.append(Box(*(end / scale for end in ends)))
    return rules
