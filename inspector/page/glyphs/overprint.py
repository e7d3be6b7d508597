"""Removes the copies of text that is printed twice, as it is to imitate bold type or a shadow."""

from __future__ import annotations

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from inspector.page.evidence import PageEvidence
from inspector.page.glyphs.runs import Glyph, GlyphRun

_SHIFT = 0.13  # Imitated bold and drop shadows move the copy by less than this share of the font's size.
_PREFIX = 3  # Runs are compared only if they start with the same so many characters.
_SHARED_AREA = 0.2  # As a share of the line's height squared. Consecutive runs that overlap by more share a letter.
_CELL = 8  # Glyphs are looked up in a grid with cells of this many points, or a multiple for large type.


def _suspects(runs: Sequence[GlyphRun]) -> set[int]:
    """The indexes of the runs that may share glyphs with another."""
    found = set()
    starts: dict[str, list[tuple[float, float, int]]] = defaultdict(list)
    for index, run in enumerate(runs):
        span, before = run.span, runs[index - 1]
        x, y = span.origin
        starts[span.text[:_PREFIX]].append((y, x, index))
        if index and _are_separate_printings(before, run) and abs(before.span.origin[1] - y) < _SHIFT * before.size:
            box = before.span.box
            if box.overlap(span.box) > _SHARED_AREA * min(box.height, span.box.height) ** 2:
                found |= {index - 1, index}
    # A copy may be any part of its original, as when a line is printed again with another style for some words.
    row, reach, furthest = None, 0.0, 0
    for y, x, index in sorted((round(y), x, index) for alike in starts.values() for y, x, index in alike):
        run = runs[index]
        if y == row and x < reach - _SHIFT * run.size and run.line != runs[furthest].line and not run.span.angle:
            found |= {furthest, index}
        if y != row or run.span.box.x1 > reach:
            row, reach, furthest = y, run.span.box.x1, index
    for alike in starts.values():
        # A copy comes next to its original when they are sorted by rows, or else when they are sorted by columns.
        for order in (sorted(alike), sorted(alike, key=lambda start: start[1])) if len(alike) > 1 else ():
            for (y, x, first), (other_y, other_x, second) in itertools.pairwise(order):
                if math.hypot(x - other_x, y - other_y) < _SHIFT * runs[first].size:
                    found |= {first, second}
    lines = {runs[index].line for index in found}
    return {index for index, run in enumerate(runs) if run.line in lines} if lines else found


def _are_separate_printings(one: GlyphRun, other: GlyphRun) -> bool:
    """A short text and its shadow may follow each other so closely that they count as one line."""
    return one.line != other.line or one.span.style.colour != other.span.style.colour


def _is_copy(glyphs: Sequence[Glyph], own: Sequence[Glyph]) -> bool:
    """Whether the doubled glyphs are a whole end of the run, and not letters that two texts share by chance."""
    whole, rest = ("".join([glyph.text for glyph in some]).replace(" ", "") for some in (glyphs, own))
    return whole.startswith(rest) or whole.endswith(rest)


def _is_painted_out(doubled: Glyph, evidence: PageEvidence) -> bool:
    """Whether something covers a glyph before it is printed again, as when a line is whited out and retyped."""
    first, last = (evidence.glyph_paint(doubled._replace(overprinted=earlier)) for earlier in (True, False))
    if not first or not last:
        return False
    between = (one for one in evidence.paint.operations if first.order < one.order < last.order)
    return any(one.box.overlap(doubled.box) > doubled.box.area / 2 for one in between if not one.harmless)


def without_overprints(runs: list[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """Of glyphs printed on top of each other, keep the last one that has ink. Copies in one colour make it bold."""
    suspects = _suspects(runs)
    if not suspects:
        return runs
    printed: dict[tuple[str, int, int, int], list[tuple[Glyph, int]]] = defaultdict(list)
    kept: dict[int, list[Glyph]] = {}
    bold = set()
    for index in sorted(suspects, key=lambda index: (runs[index].inkless, -index)):
        run = runs[index]
        reach = _SHIFT * run.size
        # A cell is at least as wide as the search, whose corners then meet every cell that it covers.
        side = _CELL << int(2 * reach / _CELL).bit_length()
        glyphs, own, originals, steps = run.glyphs(), [], [], (-reach, reach)
        for glyph in glyphs:
            x, y = glyph.origin
            cells = {(glyph.text, side, int((x + i) // side), int((y + j) // side)) for i in steps for j in steps}
            near = (at for cell in cells for one, at in printed.get(cell, ()) if math.dist(one.origin, (x, y)) < reach)
            original = next((at for at in near if _are_separate_printings(runs[at], run)), None)
            if original is None:
                own.append(glyph)
            elif glyph.text != " ":
                originals.append(original)
        single = set(own)
        doubled = [glyph for glyph in glyphs if glyph not in single and glyph.text != " "]
        differs = doubled and any(glyph.text != " " for glyph in own)
        is_replaced = differs and _is_painted_out(doubled[0], evidence)
        if is_replaced or not _is_copy(glyphs, own):
            if not is_replaced:
                # The later printing may be the copy, of a few letters in the middle of this run.
                for at, count in Counter(originals).items():
                    if runs[at].span.style == run.span.style and count == sum(one.text != " " for one in kept[at]):
                        kept[at] = []
            own, originals = [glyph._replace(overprinted=glyph not in single) for glyph in glyphs], []
        if not run.inkless:
            span = run.span
            bold |= {at for at in originals if runs[at].span.style == span.style and runs[at].span.box != span.box}
        kept[index] = own
        for glyph in own:
            x, y = glyph.origin
            printed[glyph.text, side, int(x // side), int(y // side)].append((glyph, index))
    result = []
    for index, run in enumerate(runs):
        if index in bold:
            run = run._replace(span=run.span._replace(style=run.span.style._replace(bold=True)))
        if index not in kept:
            result.append(run)
        elif any(glyph.text != " " for glyph in kept[index]):
            result.append(run.made_of(kept[index]))
    return result
