"""Decides from a page's paint, without rendering it, where it could show words as pictures or outlines."""

from __future__ import annotations

from inspector.model import Box
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation

FEW_CHARACTERS = 80  # Under this many Latin characters, the words in a picture are labels or a logo.
_CHARACTER_AREA = 30  # Square points that one character takes in the smallest print.
_MOST_ICONS, _ICON_SIZE = 12, 48  # Fewer shapes than this, of at most this many points, are icons and not letters.
_THINNEST_FILL, _THINNEST_STROKE = 1, 2  # Points. A thinner path is a rule.
_LARGEST_STROKE = 30  # Points. The letters that a plotter draws as strokes are no larger.
_MARGIN = 4  # Points of paper around the area, so that letters at its edge have an outline.


def _may_hold_letters(operation: PaintOperation) -> bool:
    kind, box = operation.kind, operation.box
    if kind is PaintKind.FILL:
        return min(box.width, box.height) > _THINNEST_FILL
    if kind is PaintKind.STROKE:
        return min(box.width, box.height) > _THINNEST_STROKE and max(box.width, box.height) < _LARGEST_STROKE
    return kind in (PaintKind.IMAGE, PaintKind.PATTERN)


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
    return Box.around(boxes).grown(_MARGIN) if room >= FEW_CHARACTERS else None
