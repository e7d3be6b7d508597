"""Tells passages and tables in a picture from the labels of a chart, a map or a logo. This module loads OpenCV."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from inspector.model.geometry import SpatialIndex
from inspector.ocr.detection import DetectedLine
from inspector.ocr.pixels import within
from inspector.ocr.results import Grey
from inspector.page.content import ImageTextKind
from inspector.page.verdicts.missing.blobs import letter_edges

SURE_SCORE = 0.85  # The detector sometimes takes a pattern for words, but seldom with this score.
_DETECTOR_MARGIN = 2.5  # The detector's box is about this many characters longer than its line.
# Running text has so many characters in long lines, or in shorter ones that stand close together.
_LONG_LINE, _IN_LONG_LINES, _COLUMN_LINE, IN_CLOSE_LINES = 40, 120, 20, 350
_CLOSE = 1 / 3  # Lines are close if the gap between them is less than this share of their height.
# The share of a picture's edges that lie in its lines, rules aside. Under the first, the rest is a drawing.
_MOSTLY_TEXT, _ONLY_TEXT = 0.8, 0.9
_CROSSWISE = 0.15  # A chart's axes have labels in both directions. Text has less than this share of its lines across.
# In a table, this share of the lines stands in a row and a column of at least these lengths.
_IN_GRID, _ROW, _COLUMN = 0.7, 3, 4
_MOST_CELLS = 1000  # So many lines are enough to tell.


def line_characters(line: DetectedLine) -> float:
    return max(line.characters - _DETECTOR_MARGIN, 1)


def _text_share(lines: Sequence[DetectedLine], picture: Grey) -> float:
    edges = letter_edges(picture)
    total = max(int(edges.sum()), 1)
    for line in lines:
        edges[within(edges, line.box)] = 0
    return 1 - int(edges.sum()) / total


def _is_table(lines: Sequence[DetectedLine]) -> bool:
    left, top, right, bottom = np.array([line.box for line in lines[:_MOST_CELLS]]).T
    height, middle = (bottom - top)[:, None], (top + bottom) / 2
    level = np.abs(middle[:, None] - middle) < height / 4
    aligned = np.any([np.abs(x[:, None] - x) < height / 2 for x in (left, right, (left + right) / 2)], axis=0)
    return bool(((level.sum(axis=1) >= _ROW) & (aligned.sum(axis=1) >= _COLUMN)).mean() >= _IN_GRID)


def _runs_both_ways(lines: Sequence[DetectedLine]) -> bool:
    upright = sum(line.box.height > 2 * line.box.width for line in lines)
    level = sum(line.box.width > 2 * line.box.height for line in lines)
    return min(upright, level) > max(_CROSSWISE * (upright + level), 1)


def _amount(lines: Sequence[DetectedLine], shortest: float = 0) -> float:
    """The characters in the lines of at least this length. One line alone is a title."""
    chosen = [line_characters(line) for line in lines if line.characters >= shortest]
    return sum(chosen) if len(chosen) > 1 else 0


def kind_of_text(lines: Sequence[DetectedLine], picture: Grey) -> ImageTextKind:
    """What these lines of a picture are. There must be at least one."""
    index = SpatialIndex(((line.box, line) for line in lines), picture.shape[0])
    sure = [line for line in lines if line.score >= SURE_SCORE]
    close = [line for line in sure if len(index.overlapping(line.box.grown(_CLOSE * line.thickness))) > 1]
    if _amount(close, _LONG_LINE) >= _IN_LONG_LINES:
        return ImageTextKind.RUNNING
    share = _text_share(lines, picture)
    if share >= _ONLY_TEXT and _amount(sure, _LONG_LINE) >= _IN_LONG_LINES:
        return ImageTextKind.RUNNING
    if _runs_both_ways(lines):
        return ImageTextKind.LABELS
    is_table = _is_table(lines)
    if is_table and share >= _ONLY_TEXT:
        return ImageTextKind.RUNNING
    if share >= _MOSTLY_TEXT or is_table:
        return ImageTextKind.RUNNING if _amount(close) >= IN_CLOSE_LINES else ImageTextKind.SCATTERED
    is_column = _amount(close, _COLUMN_LINE) >= max(IN_CLOSE_LINES, _amount(lines) / 2)
    return ImageTextKind.RUNNING if is_column else ImageTextKind.LABELS
