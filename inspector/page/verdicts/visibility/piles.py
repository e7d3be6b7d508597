"""Finds letters, words and lines that are printed on one another until they are a blot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.model import Box, Layer
from inspector.page.glyphs.runs import TYPE_3, GlyphRun

_DEPTH = 2.5  # Letters that lie this many deep are a blot. Two lines on each other can still be made out.
_FEWEST_LETTERS = 8  # Fewer may be the parts of a sign, or a letter with its accents.
_TOUCHING = 0.2  # The share of the smaller run's box that the other must overlap. Kerning overlaps less.
_WIDEST_LETTER = 1  # In square ems: the box of an average letter is smaller.


def _lies_on(run: GlyphRun, last: GlyphRun) -> bool:
    box, other = run.span.box, last.span.box
    if box.x0 >= other.x1 or box.y0 >= other.y1 or run.size != last.size:
        return False
    return run.span.angle == last.span.angle and box.overlap(other) > _TOUCHING * min(box.area, other.area)


def _is_crowded(run: GlyphRun) -> bool:
    """Whether one run could be a blot by itself. This settles nearly every run of a page."""
    letters = len(run.span.text)
    return letters >= _FEWEST_LETTERS and _DEPTH * run.span.box.area <= letters * _WIDEST_LETTER * run.size**2


def _is_blot(runs: Sequence[GlyphRun]) -> bool:
    """A copy of the same words is a shadow or imitates bold type, so it counts once."""
    first = runs[0]
    distinct = {run.span.text.strip(): run for run in runs}
    if first.inkless or first.span.angle % 90 or first.font.startswith(TYPE_3):
        return False
    place, letters = first.upright(Box.around(run.span.box for run in runs)), sum(map(str.isalnum, "".join(distinct)))
    if letters < _FEWEST_LETTERS or letters * _WIDEST_LETTER * first.size**2 < _DEPTH * place.area:
        return False
    # Letters that stand for one drawn glyph, as those of replacement text do, share its box.
    boxes = ({glyph.box for glyph in run.glyphs() if glyph.text.isalnum()} for run in distinct.values())
    return sum(box.area for own in boxes for box in own) >= _DEPTH * place.area > 0


def piled_runs(runs: Sequence[GlyphRun]) -> Iterator[int]:
    """The indexes of the visible runs that follow each other in the file and together make a blot."""
    piles: list[list[int]] = []
    for at, run in enumerate(runs):
        if run.span.layer is Layer.BODY:
            if piles and _lies_on(run, runs[piles[-1][-1]]):
                piles[-1].append(at)
            else:
                piles.append([at])
    for pile in piles:
        if (len(pile) > 1 or _is_crowded(runs[pile[0]])) and _is_blot([runs[at] for at in pile]):
            yield from pile
