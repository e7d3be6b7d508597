"""Removes spaces that take no room, and cuts runs at wide gaps."""

from __future__ import annotations

import math
from collections.abc import Sequence

from inspector.model import Box
from inspector.page.glyphs.runs import Glyph, GlyphRun

# These are shares of the font's size.
NO_ROOM = 0.04  # A narrower gap is no space: the tightest word spaces in justified text are over 0.1.
WORD_GAP = 0.14  # Narrower than any ordinary space, and wider than kerning and italic correction.
WIDE_GAP = 0.8  # Table cells and columns stand this far apart, and words seldom do.
_THIN_GLYPH = 0.16  # A narrower glyph is an accent or a squeezed letter, and the gap after it proves nothing.
_LEAST_SLANTED_GAP = 0.25  # As a share of a glyph's diagonal. Slanted glyphs have loose boxes, so their spaces stay.


def box_gap(one: Box, other: Box, angle: int) -> float:
    """The room between two boxes on a horizontal or vertical line, whichever of them comes first."""
    if angle % 180:
        return max(other.y0 - one.y1, one.y0 - other.y1)
    return max(other.x0 - one.x1, one.x0 - other.x1)


def _gap(first: Glyph, second: Glyph, angle: int) -> float:
    """The room between two glyphs along their baseline, whichever of them comes first."""
    one, other = first.box, second.box
    if angle % 90:
        reach = max(math.hypot(box.width, box.height) for box in (one, other))
        return max(math.dist(first.origin, second.origin) - reach, _LEAST_SLANTED_GAP * reach)
    return box_gap(one, other, angle)


def _is_thin(glyph: Glyph, size: float) -> bool:
    """The later letters of a ligature have no width at all, and stand at its end."""
    return 0 < min(glyph.box.width, glyph.box.height) < _THIN_GLYPH * size


def has_odd_gaps(gaps: Sequence[float], size: float) -> bool:
    """Whether a line with these gaps between its words needs `respace`."""
    return not NO_ROOM * size < min(gaps) <= max(gaps) < WIDE_GAP * size


def respace(line: Sequence[GlyphRun]) -> list[GlyphRun]:
    """The runs of one line without the spaces that take no room, and cut at wide gaps."""
    groups: list[tuple[GlyphRun, list[Glyph]]] = []
    current: list[Glyph] = []
    owner: GlyphRun | None = None
    last: Glyph | None = None
    space: Glyph | None = None
    for run in line:
        size, angle = run.size or 1, run.span.angle
        for glyph in run.glyphs():
            if glyph.text == " ":
                space = glyph
                continue
            room = _gap(last, glyph, angle) / size if last and space else 0
            # An OCR layer stretches its words until they touch, so its spaces always stay.
            if last and space and (abs(room) > NO_ROOM or run.inkless or _is_thin(last, size)):
                current.append(space)
            if owner is not run or room >= WIDE_GAP:
                owner, current = run, [space] if space and not last else []
                groups.append((run, current))
            current.append(glyph)
            last, space = glyph, None
    if space:
        current.append(space)
    return [run.made_of(glyphs) for run, glyphs in groups]
