"""Which text a reader cannot see. Geometry settles some of it and picks the suspects, and pixels settle the rest."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence

from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.marks import Mark
from inspector.formats.pdf.reading.passages import Glyph, Passage, text_of
from inspector.model import Box, Layer
from inspector.model.geometry import SpatialIndex
from inspector.page.verdicts.hiding import Hiding

# In points, on a page at least as large as A5. The labels of a shrunken figure go down to about 2.
_SMALLEST_SIZE, _SMALL_PAGE = 1.6, 595
# Text with a channel under this stands out from white paper and from any light backdrop.
_DARK = 0x70
# A mark that takes less of a line's height is a rule, and it takes several of them to hide the line.
_RULE, _RULES = 0.3, 3
# This much of a line may stick out of the page and still count as part of that line.
_OVERRUN_WORDS = 3
_line = operator.attrgetter("line")


def _centre(glyph: Glyph) -> tuple[float, float]:
    x0, y0, x1, y1 = glyph.box
    return (x0 + x1) / 2, (y0 + y1) / 2


def _cut(passage: Passage, areas: Sequence[Box], hiding: Hiding, inside: bool) -> list[Passage]:
    """The passage, with its glyphs inside the areas, or those outside them, hidden."""
    keys = (any(area.contains(*_centre(glyph)) for area in areas) == inside for glyph in passage.glyphs())
    return [hiding.apply(piece) if hidden else piece for hidden, piece in passage.split(keys)]


def _is_overrun(line: Sequence[Passage]) -> bool:
    """A line that is cut off near its end, as in a narrow cell, hides nothing: a reader sees that it goes on."""
    cut = [piece for piece in line if piece.span.layer is not Layer.BODY]
    return (
        len(cut) < len(line)
        and all(piece.span.reason in (Hiding.CLIPPED, Hiding.OFF_PAGE) for piece in cut)
        and len(text_of(cut).split()) <= _OVERRUN_WORDS
    )


def _by_geometry(passages: Sequence[Passage], evidence: Evidence) -> Iterator[Passage]:
    page = evidence.area
    smallest = _SMALLEST_SIZE * min(max(page.width, page.height) / _SMALL_PAGE, 1)
    for passage in passages:
        x0, y0, x1, y1 = box = passage.span.box
        if passage.size < smallest and not passage.invisible:
            pieces = [Hiding.MICROSCOPIC.apply(passage)]
        elif x0 < 0 or y0 < 0 or x1 > page.x1 or y1 > page.y1:
            pieces = _cut(passage, [page.grown(passage.size / 4)], Hiding.OFF_PAGE, inside=False)
        else:
            pieces = [passage]
        if evidence.redaction_marks and (marks := list(filter(box.overlap, evidence.redaction_marks))):
            pieces = [part for piece in pieces for part in _cut(piece, marks, Hiding.MARKED, inside=True)]
        yield from pieces


@functools.lru_cache(maxsize=256)
def _is_pale(colour: int | None) -> bool:
    return min((colour or 0).to_bytes(3)) >= _DARK


def _may_be_covered(passage: Passage, covers: SpatialIndex[Mark]) -> bool:
    x0, y0, x1, y1 = passage.span.box
    thin = _RULE * passage.size
    if not (marks := covers.overlapping((x0 + thin / 2, y0 + thin / 2, x1 - thin / 2, y1 - thin / 2))):
        return False
    return len(marks) >= _RULES or any(min(mark.box.width, mark.box.height) >= thin for mark in marks)


def _suspects(passages: Sequence[Passage], evidence: Evidence) -> set[int]:
    marks = evidence.marks
    covers = SpatialIndex(
        ((one.box, one) for one in marks.content + marks.annotations if not one.harmless), evidence.area.height
    )
    veils = SpatialIndex(((box, box) for box in marks.veils), evidence.area.height)
    return {
        index
        for index, passage in enumerate(passages)
        if passage.span.layer is Layer.BODY
        and (
            not marks.complete
            or passage.invisible
            or passage.opacity < 1
            or _is_pale(passage.span.style.colour)
            or (veils and veils.overlapping(passage.span.box))
            or (covers and _may_be_covered(passage, covers))
        )
    }


def _by_sight(passages: list[Passage], evidence: Evidence) -> list[Passage]:
    suspects = _suspects(passages, evidence)
    if not suspects:
        return passages
    from inspector.page.verdicts.sight import Sight

    area = Box.around(passages[index].span.box.grown(passages[index].size) for index in suspects)
    sight = Sight(evidence, evidence.views(area), passages)
    return [
        piece
        for at, passage in enumerate(passages)
        for piece in (sight.judge(passage) if at in suspects else [passage])
    ]


def conceal(passages: list[Passage], evidence: Evidence) -> list[Passage]:
    """The passages, cut where needed, with what cannot be seen in the hidden and redacted layers."""
    judged = _by_sight(list(_by_geometry(passages, evidence)), evidence)
    if all(passage.span.layer is Layer.BODY for passage in judged):
        return passages
    whole = {number: list(line) for number, line in itertools.groupby(passages, _line)}
    found = []
    for number, pieces in itertools.groupby(judged, _line):
        line = list(pieces)
        found += whole[number] if _is_overrun(line) else line
    return found
