"""Words that a page shows as pictures or outlines, and where they could be."""

from __future__ import annotations

from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.marks import Mark, Paint
from inspector.model import Box

# Amounts of text are in Latin characters. Under this many, words in a picture are labels or a logo.
FEW = 80
_CHARACTER_AREA = 30  # Square points, in the smallest print.
_ICONS, _ICON_SIZE = 12, 48  # Fewer marks than this, of no more points than this, are icons and not letters.
_LARGEST_STROKE = 30  # Points: a plotter's letters are strokes of no more than this.


def _carriers(evidence: Evidence) -> list[Mark]:
    """The marks that could be, or hold, letters."""
    return [
        mark
        for mark in evidence.marks.content + evidence.marks.annotations
        if mark.paint in (Paint.IMAGE, Paint.PATTERN)
        or (mark.paint is Paint.FILL and min(mark.box.width, mark.box.height) > 1)
        or (
            mark.paint is Paint.STROKE
            and min(mark.box.width, mark.box.height) > 2
            and max(mark.box.width, mark.box.height) < _LARGEST_STROKE
        )
    ]


def lettered_area(evidence: Evidence, has_text: bool) -> Box | None:
    """Where to look for words that are not text; None if there is no room for enough of them to matter."""
    carriers = _carriers(evidence)
    if not evidence.marks.complete:
        return evidence.area
    if not has_text and (marks := evidence.marks.content + carriers):
        return Box.around(mark.box for mark in marks).grown(_ICON_SIZE)
    if len(carriers) < _ICONS:
        carriers = [mark for mark in carriers if max(mark.box.width, mark.box.height) > _ICON_SIZE]
    room = sum(mark.box.area for mark in carriers) / _CHARACTER_AREA
    return Box.around(mark.box for mark in carriers).grown(4) if room >= FEW else None
