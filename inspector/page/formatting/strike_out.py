"""Finds the words that a line is drawn through, by the page's content or by an annotation.

A strike is level, passes through the small letters, and starts and ends with the text. Underlines, table rules,
fraction bars, leaders and the lines of a chart each miss one of these.
"""

from __future__ import annotations

import bisect
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inspector.checks.visibility import UnseenText, look_alike, visibility_warnings
from inspector.model import Box, DocumentWarning, Layer
from inspector.model.colours import WHITE
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.revisions import Revision
from inspector.page.evidence import PageEvidence, PaintKind
from inspector.page.glyphs.runs import Glyph, GlyphRun, may_be_alphanumeric, text_of

# These are shares of the size of the struck text.
_LOWEST, _HIGHEST = 0.13, 0.52  # Above the baseline. Underlines lie lower, and overlines and table rules higher.
_THICKEST = 0.2  # A thicker line is a bar.
_OVERSHOOT = 0.8  # A strike may take in a space at either end, or be drawn by hand.
_PRECISION = 0.2  # A strike that ends within a word, or on a single letter, ends this close to a glyph's edge.
_UNDERLINE_DEPTH = 0.35  # A line that is no further below a baseline underlines that text.

_LEAST_TEXT = 0.6  # Text takes this share of a strike's length, which may include a tab, and a strike of its text's.
_THICKEST_LINE = 4  # Points: the strike through a title.
_TALLEST_CURVE = 20  # Points. A smaller curve may be part of a letter's outline; a larger one surrounds the text.
_SHORTEST_BORDER = 12  # Points: the side of a cell. A shorter upright line may be part of a letter's outline.
_DASH_GAP = 4  # Points. Level pieces that are closer are one line, dashed or drawn cell by cell.
_TOUCHING = 0.6  # Points.
_FEWEST_STRIPS = 4  # So many lines that lie edge to edge are a fill, such as a gradient.
_CLEARANCE = 0.05  # Points. A line that ends further from a border does not meet it.


class _Rule(NamedTuple):
    """A straight line. Its box is as `GlyphRun.upright` gives it."""

    box: Box
    colour: int

    @property
    def level(self) -> float:
        return (self.box.y0 + self.box.y1) / 2


def _passes_through(level: float, run: GlyphRun) -> bool:
    return _LOWEST * run.size < run.baseline - level < _HIGHEST * run.size


def _may_be_struck(runs: Sequence[GlyphRun], evidence: PageEvidence) -> bool:
    """Whether the page's paths are worth reading. A path with many strikes has the first of them at its top."""
    if not evidence.paint.complete:
        return False
    first = runs[0]
    paths = (one for one in evidence.paint.operations if one.kind not in (PaintKind.IMAGE, PaintKind.PATTERN))
    boxes = ((one.kind, first.upright(one.box)) for one in paths)
    tops = sorted(
        ((box.y0 + box.y1) / 2 if box.height < _THICKEST_LINE else box.y0, box.x0, box.x1)
        for kind, box in boxes
        if box.width > 2 * _TOUCHING and (kind is not PaintKind.RECTANGLE or box.height < _THICKEST_LINE)
    )
    for run in runs if tops else ():
        start = bisect.bisect(tops, (run.baseline - _HIGHEST * run.size,))
        stop = bisect.bisect(tops, (run.baseline - _LOWEST * run.size,), start)
        if start < stop:
            box = run.upright(run.span.box)
            if any(left < box.x1 and box.x0 < right for _, left, right in tops[start:stop]):
                return True
    return False


def _ends(line: _Rule) -> tuple[int, int]:
    return round(line.box.x0), round(line.box.x1)


def _without_strips(lines: Iterable[_Rule]) -> Iterator[_Rule]:
    """The lines that are no strips of a fill. Those have the same ends, and lie edge to edge."""
    stacks: list[list[_Rule]] = []
    for line in sorted(lines, key=lambda one: (_ends(one), one.level)):
        if stacks and _ends(last := stacks[-1][-1]) == _ends(line) and line.box.y0 - last.box.y1 < _TOUCHING:
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return (line for stack in stacks if len({one.level for one in stack}) < _FEWEST_STRIPS for line in stack)


def _free_rules(evidence: PageEvidence, text: GlyphRun) -> Iterator[_Rule]:
    """The lines in the direction of this text, with their pieces joined, that are no part of a grid or a drawing."""
    painted = SpatialIndex((one.box, one) for one in evidence.paint.operations if one.kind is not PaintKind.IMAGE)
    levels: dict[tuple[float, int], list[Box]] = defaultdict(list)
    others = []
    for shape in evidence.shapes():
        box, colour = text.upright(shape.box), shape.fill if shape.stroke is None else shape.stroke
        is_thin = min(box.width, box.height) < _THICKEST_LINE
        if is_thin and box.width > 2 * box.height:
            if colour is not None and painted.overlapping(shape.box.grown(_TOUCHING), 1):
                levels[round(box.y0 + box.y1, 1), colour].append(box)
        elif is_thin or (shape.curved and shape.fill is None and box.height < _TALLEST_CURVE):
            others.append((box.grown(_TOUCHING), box))
    frames = SpatialIndex(others)
    for (_, colour), pieces in levels.items():
        lines: list[Box] = []
        for box in sorted(pieces):
            joins = lines and box.x0 - lines[-1].x1 < _DASH_GAP
            lines.append(Box.around([lines.pop(), box]) if joins else box)
        for line in lines:
            ends = (line._replace(x0=x, x1=x) for x in (line.x0, line.x1))
            touched = [frames.overlapping(end, 1) for end in ends]
            # Struck words may start or end at the border of their cell, but a rule runs from border to border.
            borders = [box for boxes in touched for box in boxes]
            stops_short = any(max(box.x0 - line.x1, line.x0 - box.x1) > _CLEARANCE for box in borders)
            if (stops_short or not all(touched)) and all(box.height > _SHORTEST_BORDER for box in borders):
                yield _Rule(line, colour)


def _is_under(glyph: Glyph, run: GlyphRun, rule: _Rule) -> bool:
    box = run.upright(glyph.box)
    margin = 0 if box.width else _TOUCHING  # The later letters of a ligature stand at its edge.
    return rule.box.x0 + margin < (box.x0 + box.x1) / 2 < rule.box.x1 + margin


def _strikes(rule: _Rule, crossed: Sequence[GlyphRun], near: Sequence[GlyphRun]) -> bool:
    """Whether a line that passes through these runs is meant to strike them. `near` has all runs that it touches."""
    under = [(glyph, run) for run in crossed for glyph in run.glyphs() if _is_under(glyph, run, rule)]
    inked = [glyph for glyph, _ in under if not glyph.text.isspace()]
    if not inked:
        return False
    size, line = max(run.size for _, run in under), rule.box
    boxes = [run.upright(glyph.box) for glyph, run in under]
    text = Box.around(boxes)
    own_colour = any(look_alike(rule.colour, run.span.style.colour or 0) for run in crossed)
    underlines = any(0 <= rule.level - run.baseline < _UNDERLINE_DEPTH * run.size < size / 2 for run in near)
    if line.height > _THICKEST * size or (not own_colour and (underlines or look_alike(rule.colour, WHITE))):
        return False
    if len(inked) == 1 and not own_colour and not may_be_alphanumeric(inked[0].text):
        return False
    if len(inked) == 1 and all(run.ocr_layer for run in crossed):
        return False  # The line is the letter's own print, as a dash is.
    overshoot = _PRECISION if len(boxes) == 1 else _OVERSHOOT
    fits = all(-_PRECISION * size < past < overshoot * size for past in (text.x0 - line.x0, line.x1 - text.x1))
    length = sum(box.width for box in boxes)
    return fits and length > _LEAST_TEXT * line.width and line.width > _LEAST_TEXT * text.width


def _cut(run: GlyphRun, rules: Sequence[_Rule]) -> Iterator[GlyphRun]:
    """A space before struck words stays visible, so that their neighbours do not fuse."""
    struck: list[bool] = []
    for glyph in run.glyphs():
        leading = glyph.text.isspace() and not (struck and struck[-1])
        struck.append(not leading and any(_is_under(glyph, run, rule) for rule in rules))
    for is_struck, piece in run.split(struck):
        yield piece.moved_to(Layer.DELETED, Revision.STRUCK_OUT) if is_struck else piece


def _strikes_by_run(runs: dict[int, GlyphRun], evidence: PageEvidence) -> Iterator[tuple[int, _Rule]]:
    """For runs that have one direction, each one's key with each line that strikes it."""
    index = SpatialIndex((run.upright(run.span.box), at) for at, run in runs.items())
    for rule in _without_strips(_free_rules(evidence, next(iter(runs.values())))):
        near = {at: runs[at] for at in index.overlapping(rule.box, MOST_NEIGHBOURS)}
        crossed = {at: run for at, run in near.items() if _passes_through(rule.level, run)}
        if crossed and _strikes(rule, list(crossed.values()), list(near.values())):
            yield from ((at, rule) for at in crossed)


def with_struck_out(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Sequence[GlyphRun]:
    """The runs, with struck-out words in the deleted layer."""
    if not evidence.paint.operations:
        return runs
    by_angle: dict[int, dict[int, GlyphRun]] = defaultdict(dict)
    for at, run in enumerate(runs):
        if run.span.layer is Layer.BODY and not run.span.angle % 90:
            by_angle[run.span.angle][at] = run
    rules: dict[int, list[_Rule]] = defaultdict(list)
    for group in by_angle.values():
        if _may_be_struck(list(group.values()), evidence):
            for at, rule in _strikes_by_run(group, evidence):
                rules[at].append(rule)
    if not rules:
        return runs
    return [piece for at, run in enumerate(runs) for piece in (_cut(run, rules[at]) if at in rules else [run])]


def struck_out_warnings(runs: Sequence[GlyphRun]) -> Iterator[DocumentWarning]:
    passages = (list(group) for struck, group in itertools.groupby(runs, _is_struck) if struck)
    return visibility_warnings(
        UnseenText(Revision.STRUCK_OUT, text_of(passage), tuple(run.span.box for run in passage))
        for passage in passages
    )


def _is_struck(run: GlyphRun) -> bool:
    return run.span.reason is Revision.STRUCK_OUT
