"""Finding the ruling lines of tables in a picture, and erasing those of a form that are written on."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from inspector.model import Box
from inspector.ocr.forms.comb_fields import join_combs
from inspector.ocr.pixels import connected_components, foreground_mask, percentiles, resized, straight_runs, within
from inspector.ocr.results import Grey

# The picture is shrunk until its font is this many pixels, at which letters do not yet run together.
_FONT_PIXELS = 24
# In font sizes. No stroke of a letter is this long, and a bar that is thicker is a redaction or a picture.
_SHORTEST_RULE, _THICKEST_RULE = 2, 0.35
_BOX_SIDE = 3  # Likewise: a dark area that is so large is a box or a picture.
_BOX_CONTRAST = 150  # In grey levels, from the paper.
_LINE_THICKNESS = 1.5  # Likewise: that of a detected line.
# As shares of the thickness of a detected line. No word has a stroke as long as a form's rule, even in Devanagari.
_SHORTEST_FORM_RULE, _THICKEST_FORM_RULE = 3.5, 0.2
# Likewise: text that is written on a rule comes this near to it, along at least this length.
_WRITING_DISTANCE, _WRITTEN_LENGTH = 0.06, 0.5
_LETTER_HEIGHTS = 0.25, 1  # Likewise.


def find_rules(picture: Grey, skew: float, font_size: float) -> list[Box]:
    """Horizontal and vertical rules, as boxes without thickness on the deskewed picture."""
    scale = min(_FONT_PIXELS / font_size, 1)
    small = resized(picture, picture.shape[1] * scale, picture.shape[0] * scale)
    small = join_combs(small, _LINE_THICKNESS * font_size * scale).picture
    height, width = small.shape
    rotation = cv2.getRotationMatrix2D((width / 2, height / 2), skew, 1)
    level = cv2.warpAffine(small, rotation, (width, height), borderMode=cv2.BORDER_REPLICATE)
    mask = foreground_mask(level)
    # In a dark box, what lies between the light letters would look like rules.
    around = cv2.blur(level, (round(_BOX_SIDE * font_size * scale) | 1,) * 2)
    mask[np.abs(around.astype(np.int16) - percentiles(level, 50)[0]) > _BOX_CONTRAST] = 0
    length, rules = round(_SHORTEST_RULE * font_size * scale) | 1, []
    for horizontal in (True, False):
        straight = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, length) if horizontal else (length, 1), np.uint8))
        patches, _ = connected_components(straight)
        thin = patches.select(patches.area / patches.longer_side <= _THICKEST_RULE * font_size * scale)
        for left, top, right, bottom in thin.boxes():
            x, y = (left + right) / 2, (top + bottom) / 2
            ends = (left, y, right, y) if horizontal else (x, top, x, bottom)
            rules.append(Box(*(end / scale for end in ends)))
    return rules


def _column(height: float) -> Grey:
    return np.ones((round(height) | 1, 1), np.uint8)


def without_form_rules(picture: Grey, skew: float, thickness: float) -> Grey | None:
    """The picture without the rules that text stands on, or None if it has none. Its lines of text are this thick.

    Such a rule hides faint typing from the detector. Strokes that cross it, as those of `p` and `y` do, are kept.
    """
    size = picture.shape[::-1]
    rotation = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), skew, 1)
    ink = cv2.warpAffine(foreground_mask(picture), rotation, size, flags=cv2.INTER_NEAREST)
    shortest, thickest = round(_SHORTEST_FORM_RULE * thickness) | 1, _THICKEST_FORM_RULE * thickness
    if not (straight := straight_runs(ink, shortest, 1)).any():
        return None
    thin = cv2.morphologyEx(straight, cv2.MORPH_TOPHAT, _column(thickest + 1))
    # A fax draws a sloping rule in steps, which are shorter runs along its edges. Blur adds a pixel on each side.
    steps = np.minimum(cv2.morphologyEx(ink, cv2.MORPH_OPEN, _column(thickness / 2).T), cv2.dilate(thin, _column(3)))
    rules = cv2.dilate(steps, _column(3))
    writing = cv2.subtract(ink, rules)
    patches, labels = connected_components(rules)
    reach = max(round(_WRITING_DISTANCE * thickness), 2)
    touches = (rules[reach:] > rules[reach - 1 : -1]) & (writing[:-reach] > 0)
    lengths = np.bincount(labels[reach:][touches], minlength=len(patches.area) + 1)
    is_written_on = lengths > _WRITTEN_LENGTH * thickness
    if not is_written_on.any():
        return None
    across = _column(2 * thickest)
    strokes = cv2.morphologyEx(writing, cv2.MORPH_OPEN, _column(3))  # Without the crumbs of the rule's edges.
    unwanted = is_written_on[labels] & (cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, across) == 0)
    on_page = cv2.warpAffine(unwanted.astype(np.uint8), rotation, size, flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
    return np.where(on_page, cv2.morphologyEx(picture, cv2.MORPH_CLOSE, _column(thickness)), picture)


def around_hidden_text(picture: Grey, without_rules: Grey, lines: Sequence[Box], thickness: float) -> Grey | None:
    """The picture without rules, blank but for the rows in which a letter on a rule is in no line. None if none is."""
    mask = foreground_mask(without_rules)
    for line in lines:
        mask[within(mask, line)] = 0
    patches, _ = connected_components(mask)
    least, most = (share * thickness for share in _LETTER_HEIGHTS)
    kept = np.zeros(len(picture), bool)
    for box in patches.select((patches.height > least) & (patches.height < most) & (patches.width > least / 2)).boxes():
        window = within(picture, box.grown(least))
        if not np.array_equal(picture[window], without_rules[window]):
            rows, _ = within(picture, box.grown(2 * thickness))
            kept[rows] = True
    paper = np.uint8(np.median(picture[::8, ::8]))
    return np.where(kept[:, None], without_rules, paper) if kept.any() else None
