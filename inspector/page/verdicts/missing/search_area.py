"""Decides from a page's paint, without rendering it, where it could show words as pictures or outlines."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from inspector.model import Box
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation

FEW_CHARACTERS = 80  # Under this many Latin characters, the words in a picture are labels or a logo.
_CHARACTER_AREA = 30  # Square points that one character takes in the smallest print.
_MOST_ICONS, _ICON_SIZE = 12, 48  # Fewer shapes than this, of at most this many points, are icons and not letters.
_THINNEST_FILL, _THINNEST_STROKE = 1, 2  # Points. A thinner path is a rule.
_LARGEST_STROKE = 30  # Points. The letters that a plotter draws as strokes are no larger.
LINE_SHAPE = 5  # A line of a few words is at least this many times as wide as it is high.
_LOWEST_LINE = 5  # Points.
_LETTERS_IN_A_ROW = 10  # So many shapes that closely follow each other may be a line in outlines.
_MARGIN = 4  # Points of paper around the area, so that letters at its edge have an outline.


def _may_hold_letters(operation: PaintOperation) -> bool:
    kind, box = operation.kind, operation.box
    if kind is PaintKind.FILL:
        return min(box.width, box.height) > _THINNEST_FILL
    if kind is PaintKind.STROKE:
        return min(box.width, box.height) > _THINNEST_STROKE and max(box.width, box.height) < _LARGEST_STROKE
    return kind in (PaintKind.IMAGE, PaintKind.PATTERN)


def _follows(before: Box, box: Box) -> bool:
    reach = max(before.height, box.height)
    return before.x0 < box.x0 < before.x1 + reach and box.y0 < before.y1 + reach / 2 and before.y0 < box.y1 + reach / 2


def _may_be_a_line(boxes: Sequence[Box]) -> bool:
    """Whether one of the boxes, or a row of them, is shaped like a line of words."""
    rows = itertools.groupby(itertools.starmap(_follows, itertools.pairwise(boxes)))
    return any(_LOWEST_LINE <= box.height <= box.width / LINE_SHAPE for box in boxes) or any(
        follows and len(list(row)) >= _LETTERS_IN_A_ROW for follows, row in rows
    )


def search_area(evidence: PageEvidence, has_text: bool) -> Box | None:
    """Where to look for words that are not text. None if there is no room for enough of them to matter."""
    paint = evidence.paint
    if not paint.complete:
        return evidence.area
    boxes = [operation.box for operation in paint.operations if _may_hold_letters(operation)]
    if not has_text and (painted := [operation.box for operation in paint.content] + boxes):
        return Box.around(painted).grown(_ICON_SIZE)
    if len(boxes) < _MOST_ICONS:
        boxes = [box for box in boxes if max(box.width, box.height) > _ICON_SIZE]
    room = sum(box.area for box in boxes) / _CHARACTER_AREA
    return Box.around(boxes).grown(_MARGIN) if room >= FEW_CHARACTERS or _may_be_a_line(boxes) else None
