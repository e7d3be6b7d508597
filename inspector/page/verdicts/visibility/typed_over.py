"""Finds text that is blacked out with other text: block characters or a row of crosses typed over it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.checks.visibility import Extent, Paint, Patch, look_alike
from inspector.model import Box, Layer
from inspector.model.colours import BLACK
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.text.redaction_labels import BLOCK_CHARACTERS

BLOCK = re.compile(f"[{BLOCK_CHARACTERS}]")
_CROSSES = "XXX", "xxx", "###"
_COVER = re.compile(f"{BLOCK.pattern}+|X{{3,}}|x{{3,}}|#{{3,}}")
_SIZES = 2 / 3, 2.5  # A cover's type is between these multiples of the size of what it hides.
_MIDDLE = 0.25  # Ems above the baseline: the middle of a small letter.
_REACH = 0.45  # A cover hides a letter whose middle is within this many of its ems from its own middle.


class _TypedCover(NamedTuple):
    position: int  # Of its run among the page's runs.
    run: GlyphRun
    box: Box
    solid: bool


def has_typed_cover(text: str) -> bool:
    """This is asked of every page, and a search for a string is far quicker than the whole pattern."""
    return any(crosses in text for crosses in _CROSSES) or (not text.isascii() and bool(BLOCK.search(text)))


def _covers(position: int, run: GlyphRun) -> Iterator[_TypedCover]:
    if run.span.layer is Layer.BODY and not run.inkless and run.opacity == 1 and has_typed_cover(run.span.text):
        glyphs = run.glyphs()
        for row in _COVER.finditer("".join([glyph.text[:1] or " " for glyph in glyphs])):
            box = Box.around(glyph.box for glyph in glyphs[row.start() : row.end()])
            yield _TypedCover(position, run, box, bool(BLOCK.match(row[0])))


def _hides(cover: _TypedCover, position: int, run: GlyphRun) -> bool:
    """Text that is printed on blocks can be read unless it has their colour. Crosses under text are a placeholder."""
    own, other = run.span, cover.run.span
    smallest, largest = _SIZES
    if cover.run.line == run.line or own.angle != other.angle or not smallest <= cover.run.size / run.size <= largest:
        return False
    alike, later = look_alike(own.style.colour or BLACK, other.style.colour or BLACK), cover.position > position
    axis = 0 if own.angle % 180 else 1
    apart = abs(own.origin[axis] - other.origin[axis]) - _MIDDLE * abs(cover.run.size - run.size)
    return apart < _REACH * cover.run.size and ((alike or later) if cover.solid else (alike and later))


def _patch_on(glyph: Glyph, covers: Sequence[_TypedCover]) -> Patch | None:
    box = glyph.box
    for cover in covers:
        if cover.box.contains((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2):
            return Patch(cover.run.span.style.colour or BLACK, Extent.BAR, Paint.FILL if cover.solid else Paint.STROKES)
    return None


def under_typed_covers(runs: Sequence[GlyphRun]) -> dict[int, list[tuple[Patch | None, GlyphRun]]]:
    """The runs that have something typed over them, by their index, in pieces with and without a cover."""
    if not has_typed_cover("".join([run.span.text for run in runs])):
        return {}
    index = SpatialIndex((cover.box, cover) for at, run in enumerate(runs) for cover in _covers(at, run))
    found = {}
    for at, run in enumerate(runs):
        near = index.overlapping(run.span.box, MOST_NEIGHBOURS)
        covers = [cover for cover in near if run.size and _hides(cover, at, run)]
        if covers and _COVER.sub("", run.span.text).strip():
            found[at] = list(run.split(_patch_on(glyph, covers) for glyph in run.glyphs()))
    return found
