"""Combs: fields with a box for each letter. Their bars are read as letters, so the letters are moved together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.pixels import ConnectedComponents, connected_components, foreground_mask, within
from inspector.ocr.results import Grey

_CELL_SIDES = 0.5, 2  # As shares of the thickness of a detected line.
_CELL_FILL = 0.6  # Of its box: so much of a cell is paper, even around a letter.
_BAR = 0.3  # Of a cell's height: no bar between cells is thicker, and neighbours differ by less in size and level.
_LEAST_CELLS = 5  # Fewer may be a small table.
_SPECK_SIDE, _SPECK_INK = 0.07, 0.08  # Of a cell's height, and of its ink. Full stops and parts of letters have more.
_WHOLE_LETTER = 0.9  # Of the height of a cell's ink. The pieces of a broken letter are lower.
_FRAME_INK = 0.8  # A frame that goes on has ink in this share of the columns beside the last cell.
_LETTER_GAP, _SPACE = 0.03, 0.5  # Of a cell's height: what is left between letters, and of an empty cell.
_BLUR = 2  # In pixels: how far grey edges reach past the ink.


class MovedLetter(NamedTuple):
    moved: Box
    shift: float  # How far to the right of that it is printed.


class JoinedCombs(NamedTuple):
    picture: Grey  # With each filled-in comb replaced by its letters.
    letters: list[MovedLetter]


class _CellLetter(NamedTuple):
    pixels: Grey  # The inked columns of a cell. An empty cell has none.
    left: int


def _rows_of_cells(mask: Grey, thickness: float) -> Iterator[list[Box]]:
    """Each row of equal cells that has no cell right above or below it, as a table's rows have."""
    holes, _ = connected_components(255 - mask, connectivity=4)
    least, most = (share * thickness for share in _CELL_SIDES)
    shaped = (np.minimum(holes.width, holes.height) > least) & (holes.longer_side < most)
    cells = holes.select(shaped & (holes.area > _CELL_FILL * holes.width * holes.height)).boxes()
    index, used = SpatialIndex((cell, cell) for cell in cells), set[Box]()

    def after(cell: Box) -> Box | None:
        bar = _BAR * cell.height
        expected = cell._replace(x0=cell.x1 + bar / 2, x1=cell.x1 + cell.width + bar / 2)
        return next((one for one in index.overlapping(expected) if np.allclose(one, expected, 0, bar)), None)

    for first in sorted(cells):
        row = [] if first in used else [first]
        while row and (cell := after(row[-1])):
            row.append(cell)
        used.update(row)
        if len(row) >= _LEAST_CELLS and len(index.overlapping(Box.around(row).grown(_BAR * first.height))) == len(row):
            yield row


def _goes_on(mask: Grey, cells: Sequence[Box]) -> bool:
    """Whether the frame is longer than these cells, as where bars are broken. Half of a number must not be moved."""
    first, last = cells[0], cells[-1]
    left = Box(first.x0 - first.width, first.y0, first.x0, first.y0).grown(_BLUR)
    right = Box(last.x1, last.y0, last.x1 + last.width, last.y0).grown(_BLUR)
    return any(mask[within(mask, side)].any(axis=0).mean() > _FRAME_INK for side in (left, right))


def _holds_several(ink: ConnectedComponents) -> bool:
    if len(ink.area) < 2:
        return False
    width, height = ink.right.max() - ink.left.min(), ink.bottom.max() - ink.top.min()
    return bool(width > height and (ink.height > _WHOLE_LETTER * height).sum() > 1)


def _letters(picture: Grey, mask: Grey, cells: Sequence[Box]) -> list[_CellLetter]:
    """What each cell holds. The list is empty if a cell holds several letters."""
    letters = []
    for cell in cells:
        window = within(picture, cell.grown(-_BLUR))
        patches, _ = connected_components(mask[window])
        is_ink = (patches.longer_side > _SPECK_SIDE * cell.height) & (patches.area > _SPECK_INK * patches.area.sum())
        if _holds_several(ink := patches.select(is_ink)):
            return []
        columns = slice(max(ink.left.min() - 1, 0), ink.right.max() + 1) if len(ink.area) else slice(0, 0)
        letters.append(_CellLetter(picture[window][:, columns], window[1].start + columns.start))
    return letters


def _erase(picture: Grey, mask: Grey, cells: Sequence[Box]) -> None:
    """Paint over the cells and their frame. A caption beside the frame stays."""
    box = Box.around(cells)
    paper, window = np.median(picture[within(picture, box)]), within(picture, box.grown(_BAR * cells[0].height))
    patches, labels = connected_components(mask[window])
    frame = (labels == patches.width.argmax() + 1).astype(np.uint8)
    picture[window][cv2.dilate(frame, np.ones((2 * _BLUR + 1,) * 2, np.uint8)) > 0] = paper
    for cell in cells:
        picture[within(picture, cell)] = paper


def _draw(picture: Grey, cells: Sequence[Box], letters: Sequence[_CellLetter]) -> list[MovedLetter]:
    """Set the letters side by side, from the first cell on."""
    first, last, drawn = cells[0], cells[-1], []
    x, slope = first.x0, (last.y0 - first.y0) / (last.x0 - first.x0)
    for letter in letters:
        rows, columns = letter.pixels.shape
        left, top = round(x), max(round(first.y0 + slope * (x - first.x0) + (first.height - rows) / 2), 0)
        place = picture[top : top + rows, left : left + columns]
        place[:] = letter.pixels[: len(place), : place.shape[1]]
        drawn += [MovedLetter(Box(left, top, left + columns, top + rows), int(letter.left - left))] if columns else []
        x += columns + (_LETTER_GAP if columns else _SPACE) * first.height
    return drawn


def join_combs(picture: Grey, thickness: float) -> JoinedCombs:
    """The lines of the picture are this thick."""
    mask, joined, moved = foreground_mask(picture), picture.copy(), []
    for cells in _rows_of_cells(mask, thickness):
        letters = [] if _goes_on(mask, cells) else _letters(picture, mask, cells)
        if any(letter.pixels.size for letter in letters):
            _erase(joined, mask, cells)
            moved += _draw(joined, cells, letters)
    return JoinedCombs(joined, moved)


def as_printed(word: Box, letters: SpatialIndex[MovedLetter]) -> Box:
    """The box of a word that was read, widened again if its letters were moved."""
    own = sorted(one for one in letters.overlapping(word) if word.contains(*one.moved.centre))
    return word._replace(x0=word.x0 + own[0].shift, x1=word.x1 + own[-1].shift) if own else word
