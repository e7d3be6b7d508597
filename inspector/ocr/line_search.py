"""Finds all lines of a page: where and at what scale the detector runs, and what is added to its result."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.cell_columns import cell_rows, is_cell_column, lone_digits
from inspector.ocr.detection import LEAST_AREA, MOST_ZOOM, DetectedLine, find_lines, line_around
from inspector.ocr.missed_letters import areas_outside, holds_several_rows, letter_shaped
from inspector.ocr.pixels import ConnectedComponents, connected_components, foreground_mask, resized, within
from inspector.ocr.results import Grey

_HALF_SIZE_SIDE = 1600  # In pixels. The letters of a larger page are measured at half size, where they are still apart.
_SMALL_PRINT = 0.25  # The share of a page's letters that may be smaller than those that set the scale.
_LETTERS_PER_SIDE = 50  # No patch weighs more than a letter of which so many fit across the page.
_WIDE_GAP = 12  # In letter heights: more than lies between paragraphs.
_AREA_MARGIN = 3  # In letter heights: the model needs some paper around the text.
_LETTER_PIXELS = 6.5  # The model finds lines reliably once small letters are this many pixels high.
# The side of the model's input, in pixels. Below the first it misses small print; the second bounds its memory.
_LEAST_SIDE, _MOST_SIDE = 560, 1500
_LEAST_ROW = 0.2  # Of a usual line's thickness. A lower band of ink is a rule, a dot or a speck.
_INSIDE_SHARE = 0.7  # A line with this share of its box inside a column of cells is a piece of that column.
# In thicknesses of its line: a bullet's height, how far before the line it hangs, and how far off its middle.
_BULLET_SIZES, _BULLET_REACH, _BULLET_SHIFT = (0.16, 0.5), 2.5, 0.05
_MOST_BANDS = 6  # Enough for a newspaper page.
_BAND_OVERLAP = 48  # In pixels of the model's input: the height of a headline.
_LEAST_LETTER = 0.35  # Of a usual line's thickness: about the height of its small letters.
# A second look is so many times as close. All its areas together take no more than a square of this side.
_SECOND_ZOOM, _SECOND_SIDE = 2, 1500
_TALLEST = 2  # Times its width. At a second look, a taller line is a column of close rows, read downwards.
_THINNEST = 1.5  # In letter heights. At a second look, a thinner line is a row of dots.
_MISSED_LETTERS = 20  # So many letters in no line are reported. Fewer may be a row of signs or the parts of a logo.
_ROW_STEP = 2  # In letter heights: the usual step from row to row.


class PageLines(NamedTuple):
    lines: list[DetectedLine]
    missed: list[Box]  # Rows of letters in which no line was found.


def find_all_lines(picture: Grey) -> PageLines:
    """The lines of a page, down to its small print."""
    found = _find_at_letter_scale(picture)
    if sum(line.length * (1 if abs(line.angle) > 45 else -1) for line in found.lines) <= 0:
        return found
    # The model splits lines that run down the page, so it is run again on the rotated page.
    found, width = _find_at_letter_scale(cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE)), picture.shape[1]

    def turned_back(box: Box) -> Box:
        return Box(width - box.y1, box.x0, width - box.y0, box.x1)

    lines = [
        line._replace(
            box=turned_back(line.box),
            core=np.column_stack([width - line.core[:, 1], line.core[:, 0]]),
            angle=line.angle % 180 - 90,
        )
        for line in found.lines
    ]
    return PageLines(lines, list(map(turned_back, found.missed)))


def _with_short_cells(picture: Grey, patches: ConnectedComponents, lines: list[DetectedLine]) -> list[DetectedLine]:
    """The lines, with each column of short cells replaced by its rows, and with the lone digits added."""
    thickness = median(line.thickness for line in lines)
    least = _LEAST_ROW * thickness
    tall = (line.box for line in lines if line.box.height > line.box.width)
    for area, rows in cell_rows(picture, [box for box in tall if is_cell_column(picture, box, least)], least):
        lines = [line for line in lines if area.overlap(line.box) < _INSIDE_SHARE * line.box.area]
        longer = [line.box for line in lines if area.overlap(line.box)]
        lines += [
            line_around(row) for row in rows if all(row.overlap(box) < _INSIDE_SHARE * row.area for box in longer)
        ]
    digits = lone_digits(patches, [line.box for line in lines], thickness)
    return lines + [line_around(digit)._replace(score=0) for digit in digits]


def _with_bullets(patches: ConnectedComponents, lines: list[DetectedLine]) -> list[DetectedLine]:
    """The lines, each drawn out to the bullet that hangs before it. The model leaves most bullets out."""
    taken = SpatialIndex((line.box, line) for line in lines)
    index = SpatialIndex((box, box) for box in patches.select(patches.is_disc).boxes())

    def with_bullet(line: DetectedLine) -> DetectedLine:
        unit, start, y = line.thickness, line.box.x0 + line.margin / 2, line.start[1]
        before = Box(start - _BULLET_REACH * unit, y - _BULLET_SHIFT * unit, start, y + _BULLET_SHIFT * unit)
        found = [box for box in index.overlapping(before) if _BULLET_SIZES[0] < box.height / unit < _BULLET_SIZES[1]]
        if len(found) != 1 or any(other is not line for other in taken.overlapping(before._replace(x0=found[0].x0))):
            return line
        x = found[0].centre[0]
        return line._replace(box=line.box._replace(x0=x - line.margin), core=np.vstack([line.core, (x, y)]))

    return list(map(with_bullet, lines))


def _find_at_letter_scale(picture: Grey) -> PageLines:
    """Run the model only on the areas with ink, at the smallest scale at which it finds the page's small print."""
    height, width = picture.shape
    side = math.sqrt(picture.size)
    step = 2 if side > _HALF_SIZE_SIDE else 1
    patches, _ = connected_components(foreground_mask(resized(picture, width / step, height / step)))
    patches = patches.select(patches.area >= LEAST_AREA).scaled(step)
    if not len(patches.area):
        return PageLines([], [])
    sizes = np.sort(patches.longer_side)
    # Each patch is weighted by its size, so that specks do not count as small print. The cap does the same for rules.
    weights = np.cumsum(np.minimum(sizes, side / _LETTERS_PER_SIDE))
    letter = float(sizes[np.searchsorted(weights, weights[-1] * _SMALL_PRINT)])
    scale = min(max(_LETTER_PIXELS / letter, _LEAST_SIDE / side), MOST_ZOOM)
    areas = _inked_areas(patches, letter)
    lines = [line for area in areas for line in _in_bands(picture, area.grown(_AREA_MARGIN * letter), scale)]
    # Where dot leaders or specks set the scale, the lines tell better how small a letter can be.
    letter = max(letter, _LEAST_LETTER * median(line.thickness for line in lines) if lines else 0)
    letters = letter_shaped(patches, letter)
    if (closer := min(_SECOND_ZOOM * scale, MOST_ZOOM)) > scale:
        lines = _with_second_look(picture, letters, lines, letter, closer)
    lines = _with_bullets(patches, _with_short_cells(picture, patches, lines)) if lines else []
    missed = areas_outside([line.box for line in lines], letters, letter, _MISSED_LETTERS)
    return PageLines(lines, [row for area in missed for row in _strips(area, _ROW_STEP * letter)])


def _strips(area: Box, height: float) -> Iterator[Box]:
    edges = np.linspace(area.y0, area.y1, max(round(area.height / height), 1) + 1).tolist()
    return (area._replace(y0=top, y1=bottom) for top, bottom in itertools.pairwise(edges))


def _with_second_look(
    picture: Grey, letters: ConnectedComponents, lines: list[DetectedLine], letter: float, scale: float
) -> list[DetectedLine]:
    """Look again, at a larger scale, where letters lie in no line. The model misses or merges closely set rows."""
    merged = {line.box: line for line in lines if holds_several_rows(line.box, line.thickness, letters)}
    sound = {line.box: line for line in lines if line.box not in merged}
    budget: float = _SECOND_SIDE**2
    for area in (one.grown(_AREA_MARGIN * letter) for one in areas_outside(list(sound), letters, letter)):
        if (cost := area.area * scale**2) > budget:
            continue
        budget -= cost
        for new in _in_bands(picture, area, scale):
            if new.box.height > _TALLEST * new.box.width or new.thickness < _THINNEST * letter:
                continue
            met = {box for box, old in sound.items() if old.core_box.overlap(new.core_box)}
            if all(box.overlap(new.box) > _INSIDE_SHARE * box.area and box.width < new.box.width for box in met):
                sound = {box: old for box, old in sound.items() if box not in met} | {new.box: new}
                merged = {box: old for box, old in merged.items() if not box.contains(*new.box.centre)}
    return sorted([*sound.values(), *merged.values()], key=lambda line: (line.box.y0, line.box.x0))


def _inked_areas(patches: ConnectedComponents, letter: float) -> Iterator[Box]:
    """The boxes around the ink between wide empty stripes. Empty space costs time, and makes the model split lines."""
    from_top = patches.top.argsort()
    gaps = patches.top[from_top][1:] - np.maximum.accumulate(patches.bottom[from_top])[:-1]
    for indexes in np.split(from_top, np.flatnonzero(gaps > _WIDE_GAP * letter) + 1):
        group = patches.select(indexes)
        if group.longer_side.max() >= letter / 2:
            yield Box(int(group.left.min()), int(group.top.min()), int(group.right.max()), int(group.bottom.max()))


def _in_bands(picture: Grey, area: Box, scale: float) -> Iterator[DetectedLine]:
    """The lines in an area. An area that is too large for the model is read in overlapping bands."""
    count = min(math.ceil(area.area * scale**2 / _MOST_SIDE**2), _MOST_BANDS)
    for _, top, _, bottom in _strips(area, area.height / count):
        start, stop = max(top - _BAND_OVERLAP / scale, area.y0), min(bottom + _BAND_OVERLAP / scale, area.y1)
        rows, columns = within(picture, Box(area.x0, start, area.x1, stop))
        band, x, y = picture[rows, columns], columns.start, rows.start
        for line in find_lines(band, min(math.sqrt(band.size) * scale, _MOST_SIDE)):
            box = Box(*np.add(line.box, (x, y, x, y)).tolist())
            if top <= (box.y0 + box.y1) / 2 < bottom:
                yield line._replace(box=box, core=np.add(line.core, (x, y)))
