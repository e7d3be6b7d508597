"""Finds the letters of a page that the detector has put into no line, or into one with other rows."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inspector.model import Box
from inspector.ocr.pixels import ConnectedComponents, connected_components

_HEIGHTS = 0.7, 3  # Of a letter, as multiples of the size of the page's small print.
_WIDEST = 2  # Times its height.
_LEAST_LETTERS = 6  # Fewer may be specks, or parts of a drawing.
_ROW_THICKNESS = 3.5  # The line of one row is at most so many times as thick as its letters are high.
_SAME_HEIGHT, _EVEN_SHARE = 0.25, 0.6  # So large a share of the letters of a text differ in height by less than this.


def letter_shaped(patches: ConnectedComponents, letter: float) -> ConnectedComponents:
    height = patches.height
    is_high = (height > _HEIGHTS[0] * letter) & (height < _HEIGHTS[1] * letter)
    return patches.select(is_high & (patches.width < _WIDEST * height) & ~patches.is_disc)


def _inside(box: Box, letters: ConnectedComponents) -> NDArray[np.bool_]:
    x, y = letters.left + letters.width / 2, letters.top + letters.height / 2
    return (x > box.x0) & (x < box.x1) & (y > box.y0) & (y < box.y1)


def _are_text(heights: NDArray[np.int32]) -> bool:
    """Whether there are enough of them, and most are equally high, unlike the patches of a picture."""
    if len(heights) < _LEAST_LETTERS:
        return False
    return bool((np.abs(heights / np.median(heights) - 1) < _SAME_HEIGHT).mean() > _EVEN_SHARE)


def holds_several_rows(line: Box, thickness: float, letters: ConnectedComponents) -> bool:
    heights = letters.height[_inside(line, letters)]
    return _are_text(heights) and thickness > _ROW_THICKNESS * float(np.median(heights))


def areas_outside(
    lines: Sequence[Box], letters: ConnectedComponents, letter: float, least: int = _LEAST_LETTERS
) -> list[Box]:
    """The boxes around the groups of at least so many letters that lie in none of these lines, the fullest first."""
    for line in lines:
        letters = letters.select(~_inside(line, letters))
    if len(letters.area) < least:
        return []
    # On a grid of cells two letters wide, neighbours touch.
    rows, columns = ((edges // (2 * letter)).astype(int) for edges in (letters.top, letters.left))
    grid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    grid[rows, columns] = 1
    labels = connected_components(grid)[1][rows, columns]
    groups = [letters.select(labels == label) for label in np.flatnonzero(np.bincount(labels) >= least)]
    texts = sorted((group for group in groups if _are_text(group.height)), key=lambda group: -len(group.area))
    return [Box.around(group.boxes()) for group in texts]
