"""Finds the glyphs in a content stream that judged runs were made of."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.repairs.pdf.content.painted import Point, ShownGlyph

_SAME_PLACE = 0.1  # Points. MuPDF computes with less precision than Python.
_SAME_SIZE = 0.05  # As a share of the size.
_SAME_BASELINE = 0.3  # In ems.


class _Candidate(NamedTuple):
    """A judged run that a glyph may belong to."""

    run: GlyphRun
    wanted: bool
    text: str | None = None  # That of the run's glyph at the same origin, if it has one.


def _cell_of(point: Point) -> tuple[int, int]:
    return (math.floor(point[0]), math.floor(point[1])) if math.isfinite(point[0] + point[1]) else (0, 0)


def _cells_around(point: Point) -> set[tuple[int, int]]:
    steps = -_SAME_PLACE, _SAME_PLACE
    return {_cell_of((point[0] + across, point[1] + down)) for across in steps for down in steps}


def box_at(point: Point) -> Box:
    return Box(*point, *point).grown(_SAME_PLACE)


def _is_same_place(one: Point, other: Point) -> bool:
    return math.dist(one, other) <= _SAME_PLACE


def _likeness(glyph: ShownGlyph, candidate: _Candidate) -> int:
    """In how many ways the glyph is painted as the run is."""
    run, (x, y) = candidate.run, glyph.origin
    return sum(
        (
            glyph.inkless == run.inkless,
            glyph.switched_off == (run.span.reason is Hidden.LAYER_OFF),
            abs(glyph.size - run.size) <= _SAME_SIZE * run.size,
            glyph.colour == run.span.style.colour,
            abs(run.upright(Box(x, y, x, y)).y0 - run.baseline) <= _SAME_BASELINE * run.size,
            candidate.text is not None and glyph.font.claim(glyph.code).startswith(candidate.text),
        )
    )


class _GlyphMatcher:
    """A glyph belongs to the run that has a glyph at its origin, or else to one in whose box it lies.

    Where several runs do, as when one text is printed over another, it belongs to the one that is most like it.
    """

    def __init__(self, wanted: Sequence[GlyphRun], others: Sequence[GlyphRun]) -> None:
        self._near = SpatialIndex((run.span.box.grown(max(run.size, 1)), run) for run in wanted)
        candidates = [_Candidate(run, True) for run in wanted]
        candidates += [_Candidate(run, False) for run in others if self._near.overlapping(run.span.box.grown(1), 1)]
        self._by_box = SpatialIndex((candidate.run.span.box, candidate) for candidate in candidates)
        self._by_origin: dict[tuple[int, int], list[tuple[Glyph, _Candidate]]] = defaultdict(list)
        for candidate in candidates:
            for judged in candidate.run.glyphs():
                if not judged.inferred:
                    self._by_origin[_cell_of(judged.origin)].append((judged, candidate._replace(text=judged.text)))

    def _candidates(self, glyph: ShownGlyph) -> list[_Candidate]:
        near = (pair for cell in _cells_around(glyph.origin) for pair in self._by_origin.get(cell, ()))
        exact = [candidate for judged, candidate in near if _is_same_place(judged.origin, glyph.origin)]
        if any(candidate.text == glyph.font.claim(glyph.code) for candidate in exact):
            return exact
        # A glyph that was dropped as a copy, or that replacement text stands for, may start where another run does.
        return exact + self._by_box.overlapping(box_at(glyph.centre))

    def among(self, glyphs: Sequence[ShownGlyph]) -> Iterator[ShownGlyph]:
        """The glyphs of the wanted runs."""
        near = [one for one in glyphs if self._near.overlapping(box_at(one.origin), 1)]
        last = {(_cell_of(glyph.origin), glyph.code): glyph for glyph in near}
        for glyph in near:
            best = {True: (-1, False), False: (-1, False)}
            for candidate in self._candidates(glyph):
                best[candidate.wanted] = max(
                    best[candidate.wanted], (_likeness(glyph, candidate), candidate.text is not None)
                )
            # Of two glyphs that are alike in every way, the one that was painted over is the earlier.
            is_painted_over = best[True][0] >= 0 and last[_cell_of(glyph.origin), glyph.code] is not glyph
            if best[True] > best[False] or (best[True] == best[False] and is_painted_over):
                yield glyph


def glyphs_of(wanted: Sequence[GlyphRun], others: Sequence[GlyphRun], glyphs: Sequence[ShownGlyph]) -> list[ShownGlyph]:
    """The glyphs of the wanted runs. A run without a font stands for a stored value or a picture, and has none."""
    if not (drawn := [run for run in wanted if run.font]):
        return []
    matcher = _GlyphMatcher(drawn, [run for run in others if run.font])
    found = dict.fromkeys(matcher.among(glyphs))
    # Replacement text may be shorter than its glyphs, and then its run does not reach all of them.
    marked = {one.place for glyph in found for one in glyph.marked}
    rest = (glyph for glyph in glyphs if marked and any(one.place in marked for one in glyph.marked))
    shown = SpatialIndex((run.span.box, run) for run in others if run.font)
    loose = (glyph for glyph in rest if not shown.overlapping(box_at(glyph.centre), 1))
    return list(found | dict.fromkeys(loose))
