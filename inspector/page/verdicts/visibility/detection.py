"""Finds the text that a reader cannot see. Geometry settles some of it and picks the suspects for a pixel check."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence

from inspector.checks.visibility import SMALLEST_SIZE, Appearance, judge
from inspector.model import Box, Layer
from inspector.model.colours import BLACK, channels
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.visibility import Hidden, Unverified
from inspector.page.evidence import PageEvidence, PaintOperation
from inspector.page.glyphs.runs import TYPE_3, Glyph, GlyphRun, text_of
from inspector.page.rendering import RenderCache
from inspector.page.verdicts.visibility.disguised_bars import with_disguised_bars
from inspector.page.verdicts.visibility.piles import piled_runs
from inspector.page.verdicts.visibility.typed_over import under_typed_covers
from inspector.text.scripts import UNSPACED

_SMALL_PAGE = 595  # Points: the height of A5. A viewer enlarges a smaller page, and its text with it.
_EDGE_TOLERANCE = 0.25  # A glyph whose centre is this many ems beyond the page's edge still shows in part.
_PALE = 0x70  # Text with a channel under this level stands out from white paper and from any light background.
_RULE_THICKNESS = 0.3  # Paint that is thinner than this many ems is a rule, which cannot hide a line by itself.
_RULES_TO_HIDE = 3  # It takes at least this many rules to hide a line.
_OVERRUN_WORDS = 3  # So many words are often cut off the end of a visible line by accident.
_FEWEST_SQUEEZED = 4  # It takes this many letters to tell squeezed text from accents and narrow signs.
_NARROWEST_GLYPH = 0.2  # In ems. The average glyph of the most condensed type is wider.
_line = operator.attrgetter("line")


def judged(run: GlyphRun, facts: Appearance) -> GlyphRun:
    """The run in the layer that the policy gives to these facts."""
    visibility = judge(facts)
    return run.moved_to(visibility.layer, visibility.reason) if visibility.reason else run


def _is_inside(glyph: Glyph, areas: Sequence[Box]) -> bool:
    box = glyph.box
    return any(area.contains((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2) for area in areas)


def _cut_by(run: GlyphRun, areas: Sequence[Box]) -> Iterator[tuple[bool, GlyphRun]]:
    """The run's pieces, each with whether it is inside the areas."""
    return run.split(_is_inside(glyph, areas) for glyph in run.glyphs())


def _squeezed_size(run: GlyphRun) -> float:
    """The size in the direction that is squeezed most. Otherwise a run's size is the mean of both directions."""
    span, size = run.span, run.size
    if span.angle % 90 or run.font.startswith(TYPE_3):
        return size
    length, height = (span.box.height, span.box.width) if span.angle % 180 else (span.box.width, span.box.height)
    advance = length / len(span.text)
    # A font may misstate its height, but then its glyphs are not also wider than an em.
    if height < size < advance:
        return height
    narrow = advance < _NARROWEST_GLYPH * size and sum(map(str.isalnum, span.text)) >= _FEWEST_SQUEEZED
    # The letters of one glyph, such as a ligature, have no width of their own.
    return advance / _NARROWEST_GLYPH if narrow and all(glyph.box.area for glyph in run.glyphs()) else size


def _by_geometry(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Iterator[GlyphRun]:
    page = evidence.area
    marks = SpatialIndex(((mark, mark) for mark in evidence.redaction_marks), page.height)
    zoom, has_marks = max(_SMALL_PAGE / max(page.width, page.height, 1), 1), bool(marks)
    for run in runs:
        x0, y0, x1, y1 = box = run.span.box
        slim = y1 - y0 < SMALLEST_SIZE or x1 - x0 < len(run.span.text)
        size = (_squeezed_size(run) if slim else run.size) * zoom
        if size < SMALLEST_SIZE and not run.inkless:
            pieces = [judged(run, Appearance(size=size))]
        elif x0 < 0 or y0 < 0 or x1 > page.x1 or y1 > page.y1:
            parts = _cut_by(run, [page.grown(_EDGE_TOLERANCE * run.size)])
            pieces = [judged(part, Appearance(off_page=not inside)) for inside, part in parts]
        else:
            pieces = [run]
        if has_marks and (touching := marks.overlapping(box)):
            parts = itertools.chain.from_iterable([_cut_by(piece, touching) for piece in pieces])
            pieces = [judged(part, Appearance(marked_for_redaction=inside)) for inside, part in parts]
        yield from pieces


def _by_typed_covers(runs: list[GlyphRun]) -> list[GlyphRun]:
    if not (covered := under_typed_covers(runs)):
        return runs
    pieces = (piece for at, run in enumerate(runs) for piece in covered.get(at, [(None, run)]))
    return [judged(piece, Appearance(cover=cover)) for cover, piece in pieces]


@functools.lru_cache(maxsize=256)
def _is_pale(colour: int | None) -> bool:
    return min(channels(colour or BLACK)) >= _PALE


def _may_be_covered(run: GlyphRun, covers: SpatialIndex[PaintOperation]) -> bool:
    thin = _RULE_THICKNESS * run.size
    x0, y0, x1, y1 = run.span.box
    if not (found := covers.overlapping((x0 + thin / 2, y0 + thin / 2, x1 - thin / 2, y1 - thin / 2))):
        return False
    return len(found) >= _RULES_TO_HIDE or any(min(one.box.width, one.box.height) >= thin for one in found)


def _suspects(runs: Sequence[GlyphRun], evidence: PageEvidence) -> set[int]:
    """The indexes of the runs that might not be visible. A plain page has none, and so is never rendered."""
    paint, height = evidence.paint, evidence.area.height
    covers = SpatialIndex(((one.box, one) for one in paint.operations if not one.harmless), height)
    masks = SpatialIndex(((box, box) for box in paint.masked_areas), height)
    return {
        index
        for index, run in enumerate(runs)
        if run.span.layer is Layer.BODY
        and (
            not paint.complete
            or run.inkless
            or run.opacity < 1
            or _is_pale(run.span.style.colour)
            or (masks and masks.overlapping(run.span.box))
            or (covers and _may_be_covered(run, covers))
        )
    }


def _by_pixels(runs: list[GlyphRun], evidence: PageEvidence, renderings: RenderCache) -> list[GlyphRun]:
    suspects = _suspects(runs, evidence)
    if not suspects:
        return runs
    from inspector.page.verdicts.visibility.pixels.pixel_check import PixelCheck

    area = Box.around(runs[index].span.box.grown(runs[index].size) for index in suspects)
    check = PixelCheck(evidence, renderings.covering(area), runs)
    pieces: list[GlyphRun] = []
    for index, run in enumerate(runs):
        found = [judged(piece, facts) for piece, facts in check.measure(run)] if index in suspects else []
        pieces += found if any(piece.span.reason for piece in found) else [run]
    return pieces


def _has_gap(line: Sequence[GlyphRun]) -> bool:
    """Whether whole words are missing between visible ones. Nothing tells a reader that they are there."""
    parts = [(seen, list(part)) for seen, part in itertools.groupby(line, lambda one: one.span.layer is Layer.BODY)]
    return any(
        not seen and (before[-1].span.text[-1:].isspace() or part[0].span.text[:1].isspace())
        for (_, before), (seen, part) in itertools.pairwise(parts[:-1])
    )


def _is_overrun(line: Sequence[GlyphRun]) -> bool:
    """A line that is cut off near its end, as in a narrow cell, conceals nothing: a reader sees that it goes on."""
    cut = [piece for piece in line if piece.span.layer is not Layer.BODY]
    text = text_of(cut)  # In a script without spaces, two characters count as a word.
    return (
        not any(isinstance(piece.span.reason, Unverified) for piece in line)
        and len(cut) < len(line)
        and all(piece.span.reason in (Hidden.CLIPPED, Hidden.OFF_PAGE) for piece in cut)
        and len(text.split()) + len(UNSPACED.findall(text)) // 2 <= _OVERRUN_WORDS
        and not _has_gap(line)
    )


def _cut_between_words(line: Sequence[GlyphRun], pieces: Sequence[GlyphRun]) -> Iterator[GlyphRun]:
    """A line that overruns, with its unseen words hidden. A word of which a part shows stays whole."""
    seen = {
        glyph.origin for one in pieces if one.span.layer is Layer.BODY for glyph in one.glyphs() if glyph.text.strip()
    }
    glyphs = (glyph for run in line for glyph in run.glyphs())
    cut: list[bool] = []
    for is_space, group in itertools.groupby(glyphs, lambda glyph: glyph.text.isspace()):
        word = [glyph.origin for glyph in group]
        cut += [any(cut[-1:]) if is_space else seen.isdisjoint(word)] * len(word)
    keys = iter(cut)
    for run in line:
        own = list(itertools.islice(keys, len(run.glyphs())))
        for is_cut, piece in run.split(own) if any(own) else [(False, run)]:
            yield judged(piece, Appearance(not_drawn=Hidden.CUT_OFF)) if is_cut else piece


def with_visibility(runs: list[GlyphRun], evidence: PageEvidence, renderings: RenderCache) -> list[GlyphRun]:
    """The runs, cut where needed, with the text that cannot be seen in the hidden and redacted layers."""
    pieces = _by_pixels(_by_typed_covers(list(_by_geometry(runs, evidence))), evidence, renderings)
    for at in list(piled_runs(pieces)):
        pieces[at] = judged(pieces[at], Appearance(not_drawn=Hidden.PILED))
    if not any(piece.span.reason for piece in pieces):
        return runs
    whole = {number: list(line) for number, line in itertools.groupby(runs, _line)}
    found: list[GlyphRun] = []
    for number, group in itertools.groupby(pieces, _line):
        line = list(group)
        if all(piece.span.layer is Layer.BODY and not piece.span.reason for piece in line):
            found += whole[number]
        else:
            found += _cut_between_words(whole[number], line) if _is_overrun(line) else line
    return with_disguised_bars(found, evidence)


def switched_off(evidence: PageEvidence) -> list[GlyphRun]:
    """The text of optional layers that are switched off, in the hidden layer."""
    return [judged(run, Appearance(not_drawn=Hidden.LAYER_OFF)) for run in evidence.switched_off_runs()]
