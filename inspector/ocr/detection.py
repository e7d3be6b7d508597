"""Finding lines of text in any script, direction and colour, with PP-OCR's detection model."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.cell_columns import cell_rows, is_cell_column, lone_digits
from inspector.ocr.engines import models
from inspector.ocr.pixels import ConnectedComponents, connected_components, foreground_mask, resized, within
from inspector.ocr.results import Grey

_STRIDE = 32  # The model takes sides that are multiples of this.
# The model marks the core of each line. These three are PP-OCR's own values for turning cores into boxes.
_CORE_THRESHOLD, _BOX_THRESHOLD, _UNCLIP_RATIO = 0.3, 0.5, 1.6
_LEAST_AREA = 4  # In pixels; anything smaller is a speck.
_MOST_ZOOM = 1.5  # Lone digits in a screenshot need a little enlarging.
_DEFAULT_SIDE = 480  # In pixels: enough for the lines of a region of a page.
_CHARACTERS_PER_THICKNESS = 3.5  # A detected line is about as thick as so many Latin characters are wide.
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
# As shares of the height of a line's ink: how far its core lies inside, and how far its box reaches past the core.
_CORE_INSET, _ROW_MARGIN = 0.2, 0.65
# In thicknesses of its line: a bullet's height, how far before the line it hangs, and how far off its middle.
_BULLET_SIZES, _BULLET_REACH, _BULLET_SHIFT = (0.16, 0.5), 2.5, 0.05
_MOST_BANDS = 6  # Enough for a newspaper page.
_BAND_OVERLAP = 48  # In pixels of the model's input: the height of a headline.


class DetectedLine(NamedTuple):
    box: Box
    length: float
    thickness: float
    score: float  # The model's confidence. It is 0 for a patch that only its shape suggests to be a digit.
    angle: float  # Of its long side, in degrees clockwise from -90 to 90.
    core: NDArray[np.float64]  # The outline of its middle band, which the model marks.
    margin: float  # How far the line reaches past its core.

    @property
    def characters(self) -> float:
        """About how many Latin characters a line of this shape holds."""
        return _CHARACTERS_PER_THICKNESS * self.length / self.thickness


def axes(angle: float) -> NDArray[np.float64]:
    """Two rows: the directions along and down a line at this angle."""
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[cosine, sine], [-sine, cosine]])


def find_lines(picture: Grey, side: float = _DEFAULT_SIDE) -> list[DetectedLine]:
    """The lines in a picture, which is scaled to the area of a square of this side. That area decides the cost."""
    height, width = picture.shape
    scale = min(side / math.sqrt(width * height), _MOST_ZOOM)
    columns, rows = (max(round(length * scale / _STRIDE), 1) * _STRIDE for length in (width, height))
    probabilities = models.run("det", resized(picture, columns, rows))[0]
    stretch = np.array([width / columns, height / rows])
    cores, labels = connected_components((probabilities > _CORE_THRESHOLD).astype(np.uint8), connectivity=4)
    lines = []
    for index in np.flatnonzero(cores.area >= _LEAST_AREA):
        x, y = cores.left[index], cores.top[index]
        window = slice(y, y + cores.height[index]), slice(x, x + cores.width[index])
        own = labels[window] == index + 1
        if (score := float(probabilities[window][own].mean())) >= _BOX_THRESHOLD:
            points = (np.argwhere(own)[:, ::-1] + (x + 0.5, y + 0.5)) * stretch
            lines.append(_line(points, float(stretch.mean()), score))
    return sorted(lines, key=lambda line: (line.box.y0, line.box.x0))


def _line(points: NDArray[np.float64], pixel: float, score: float) -> DetectedLine:
    """The line whose core is these points, which lie `pixel` apart."""
    (xx, xy), (_, yy) = np.cov(points.T)
    angle = math.degrees(math.atan2(2 * xy, xx - yy) / 2)
    length = float(np.ptp(points @ axes(angle)[0])) + pixel
    thickness = len(points) * pixel**2 / length
    margin = _UNCLIP_RATIO * length * (thickness + pixel) / (2 * (length + thickness + pixel))
    box = Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist()).grown(margin + pixel / 2)
    outline = cv2.convexHull(points.astype(np.float32))[:, 0].astype(np.float64)
    return DetectedLine(box, length + 2 * margin, thickness + 2 * margin, score, angle, outline, margin + pixel / 2)


def find_all_lines(picture: Grey) -> list[DetectedLine]:
    """The lines of a page, down to its small print."""
    lines = _find_at_letter_scale(picture)
    if sum(line.length * (1 if abs(line.angle) > 45 else -1) for line in lines) <= 0:
        return lines
    # The model splits lines that run down the page, so it is run again on the rotated page.
    width = picture.shape[1]
    return [
        line._replace(
            box=Box(width - line.box.y1, line.box.x0, width - line.box.y0, line.box.x1),
            core=np.column_stack([width - line.core[:, 1], line.core[:, 0]]),
            angle=line.angle % 180 - 90,
        )
        for line in _find_at_letter_scale(cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE))
    ]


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
        unit, start = line.thickness, line.box.x0 + line.margin / 2
        y = line.box.centre[1] - math.tan(math.radians(line.angle)) * line.box.width / 2
        before = Box(start - _BULLET_REACH * unit, y - _BULLET_SHIFT * unit, start, y + _BULLET_SHIFT * unit)
        found = [box for box in index.overlapping(before) if _BULLET_SIZES[0] < box.height / unit < _BULLET_SIZES[1]]
        if len(found) != 1 or any(other is not line for other in taken.overlapping(before._replace(x0=found[0].x0))):
            return line
        x = found[0].centre[0]
        return line._replace(box=line.box._replace(x0=x - line.margin), core=np.vstack([line.core, (x, y)]))

    return list(map(with_bullet, lines))


def line_around(row: Box) -> DetectedLine:
    """The line that the model would have found for this box of ink."""
    core, margin = row.grown(-min(_CORE_INSET * row.height, row.width / 3)), _ROW_MARGIN * row.height
    corners = np.array([(x, y) for x in (core.x0, core.x1) for y in (core.y0, core.y1)])
    box = core.grown(margin)
    return DetectedLine(box, box.width, box.height, 1, 0, corners, margin)


def _find_at_letter_scale(picture: Grey) -> list[DetectedLine]:
    """Run the model only on the areas with ink, at the smallest scale at which it finds the page's small print."""
    height, width = picture.shape
    side = math.sqrt(picture.size)
    step = 2 if side > _HALF_SIZE_SIDE else 1
    patches, _ = connected_components(foreground_mask(resized(picture, width / step, height / step)))
    patches = patches.select(patches.area >= _LEAST_AREA).scaled(step)
    if not len(patches.area):
        return []
    sizes = np.sort(patches.longer_side)
    # Each patch is weighted by its size, so that specks do not count as small print. The cap does the same for rules.
    weights = np.cumsum(np.minimum(sizes, side / _LETTERS_PER_SIDE))
    letter = float(sizes[np.searchsorted(weights, weights[-1] * _SMALL_PRINT)])
    scale = min(max(_LETTER_PIXELS / letter, _LEAST_SIDE / side), _MOST_ZOOM)
    areas = _inked_areas(patches, letter)
    lines = [line for area in areas for line in _in_bands(picture, area.grown(_AREA_MARGIN * letter), scale)]
    return _with_bullets(patches, _with_short_cells(picture, patches, lines)) if lines else []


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
    for top, bottom in itertools.pairwise(np.linspace(area.y0, area.y1, count + 1).tolist()):
        start, stop = max(top - _BAND_OVERLAP / scale, area.y0), min(bottom + _BAND_OVERLAP / scale, area.y1)
        rows, columns = within(picture, Box(area.x0, start, area.x1, stop))
        band, x, y = picture[rows, columns], columns.start, rows.start
        for line in find_lines(band, min(math.sqrt(band.size) * scale, _MOST_SIDE)):
            box = Box(*np.add(line.box, (x, y, x, y)).tolist())
            if top <= (box.y0 + box.y1) / 2 < bottom:
                yield line._replace(box=box, core=np.add(line.core, (x, y)))
