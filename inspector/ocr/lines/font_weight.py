"""Tells bold lines by the width of their strokes, beside that of the page's other lines."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

import numpy as np

from inspector.ocr.results import Grey

_PARTS = 3  # A line is measured in so many parts, so that a bold start does not make all of it bold.
_PART_LENGTH = 2.5  # In heights of the line: a shorter part has too few letters.
_BOLD = 1.2  # Bold strokes are at least so many times as wide as the usual ones.
_SPREAD = 5  # They also lie so many times further from those than most lines do. A typewriter strikes unevenly.
_SIZE_POWER = 0.6  # Strokes in a scan grow more slowly than the type does, as blur adds the same to all.
_TITLE_SIZE = 1.3  # Lines so many times as large as usual are judged together by size, so that a title stays whole.
_LEAST_LINES = 5  # Fewer do not show what is usual.


def _stroke_width(ink: Grey) -> float:
    """Twice the area over the length of the outline."""
    outline = np.count_nonzero(ink[1:] != ink[:-1]) + np.count_nonzero(ink[:, 1:] != ink[:, :-1])
    return float(2 * np.count_nonzero(ink) / outline) if outline else np.inf


def stroke_width(ink: Grey) -> float:
    """In pixels, in the lightest part of a line."""
    count = min(max(int(ink.shape[1] / len(ink) / _PART_LENGTH), 1), _PARTS)
    return min(map(_stroke_width, np.array_split(ink, count, axis=1)))


def are_bold(strokes: Sequence[float], sizes: Sequence[float], lengths: Sequence[int]) -> list[bool]:
    """For each line of a page, from the width of its strokes, its font size and its number of characters."""
    if len(strokes) < _LEAST_LINES:
        return [False] * len(strokes)
    usual_size = float(np.median(np.repeat(sizes, lengths)))
    weights = [stroke / max(size / usual_size, 1) ** _SIZE_POWER for stroke, size in zip(strokes, sizes, strict=True)]
    usual = float(np.median(np.repeat(weights, lengths)))
    least = max(_BOLD * usual, usual + _SPREAD * median(abs(weight - usual) for weight in weights))
    titles = {size for size in sizes if size > _TITLE_SIZE * usual_size}
    of_titles = {title: median(w for w, size in zip(weights, sizes, strict=True) if size == title) for title in titles}
    return [of_titles.get(size, weight) > least for size, weight in zip(sizes, weights, strict=True)]
