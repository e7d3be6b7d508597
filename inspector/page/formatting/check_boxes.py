"""Reads check boxes and radio buttons that are drawn on the page, as printed and flattened forms have them.

One is a small free-standing frame on a line of text, with nothing in it or a tick, a cross or a dot. A legend's swatch
is filled, a bullet is smaller, a table's cell touches its neighbours, and a chart's marker has a line through it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from inspector.model import Box, Layer, Style
from inspector.model.colours import WHITE, difference
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.lazy_patterns import lazy_pattern
from inspector.page.evidence import AnnotationKind, PageEvidence, PaintKind
from inspector.page.glyphs.runs import Glyph, GlyphRun, may_be_alphanumeric
from inspector.page.judged_page import Shape
from inspector.page.producers import TICK_FONT
from inspector.text.scripts import RIGHT_TO_LEFT

TICKED, UNTICKED = "☒", "☐"

_SMALLEST, _LARGEST = 5.5, 22  # Points along a side.
_SQUARENESS = 0.85  # The shorter side is at least this share of the longer one.
_SMALLEST_IN_EMS, _LARGEST_IN_EMS = 0.58, 2.4  # Against its label. A hollow bullet is under half an em.
_LABEL_GAP = 2.5  # In ems. A label stands closer to its box, unless the two are in the columns of a table.
_TOLERANCE = 1.3  # Points by which the fill, the outline and the paint of one frame differ.
_THINNEST_FRAME = 0.3  # Points, of both sides together.
_TICK_OVERHANG = 0.35  # A tick may stick out of its box by this share of a side.
_RING = 0.72  # A filled shape with a hole of this share of its side is a frame. A radio button's dot is smaller.
_MOST_STROKES = 3  # More strokes in a frame are hatching or an icon.
_PALE = 45  # Channel levels from white. Form fields are tinted by less, and the swatches of a legend by more.
_LEGEND_STEP = 3  # In sides. The swatches of a legend are closer than this above each other.
_MOST_STRAYS = 0.25  # If more of the frames of one size are no check boxes, they all are the markers of a chart.
_TICK = lazy_pattern("[xX×✓✔✕✖✗✘√●•■◼◆★✱🗸]")
_PATHS = PaintKind.RECTANGLE, PaintKind.FILL, PaintKind.STROKE


class _Look(Enum):
    EMPTY = auto()
    MARKED = auto()
    SWATCH = auto()
    OTHER = auto()


class _Neighbour(NamedTuple):
    """A glyph on the line of a frame."""

    glyph: Glyph
    run: GlyphRun
    position: int  # Of its run among the page's.
    gap: float  # From the frame, in ems.
    follows: bool  # It is read after the frame.


class _Frame(NamedTuple):
    box: Box
    look: _Look
    is_circle: bool
    ticks: Sequence[_Neighbour]
    label: _Neighbour | None


def _same(one: Box, other: Box) -> bool:
    return all(abs(a - b) <= _TOLERANCE for a, b in zip(one, other, strict=True))


def _within(box: Box, outer: Box) -> bool:
    return outer.contains(box.x0, box.y0) and outer.contains(box.x1, box.y1)


def _small_squares(evidence: PageEvidence) -> list[Box]:
    """The outermost of the paths that have the size of a check box."""
    boxes = [
        box
        for one in evidence.paint.content
        if _SMALLEST < (box := one.box).x1 - box.x0 < _LARGEST
        and _SQUARENESS < box.height / box.width < 1 / _SQUARENESS
        and one.kind in _PATHS
    ]
    index = SpatialIndex((box, box) for box in boxes)
    outermost = (max(index.overlapping(box, MOST_NEIGHBOURS), key=lambda one: (one.area, one)) for box in boxes)
    return list(dict.fromkeys(outermost))


def _neighbours(box: Box, runs: Sequence[GlyphRun], index: SpatialIndex[int]) -> Iterator[_Neighbour]:
    middle, centre = (box.y0 + box.y1) / 2, (box.x0 + box.x1) / 2
    for at in index.overlapping((float("-inf"), middle, float("inf"), middle), MOST_NEIGHBOURS):
        run = runs[at]
        backwards = bool(RIGHT_TO_LEFT.search(run.span.text))
        for glyph in run.glyphs():
            if not glyph.text.isspace():
                inside = box.x0 < (glyph.box.x0 + glyph.box.x1) / 2 < box.x1
                gap = -1 if inside else max(glyph.box.x0 - box.x1, box.x0 - glyph.box.x1, 0) / run.size
                yield _Neighbour(glyph, run, at, gap, (glyph.box.x0 > centre) != backwards)


def _look(box: Box, touching: Sequence[Shape]) -> _Look:
    own = [shape for shape in touching if _within(shape.box, box.grown(_TICK_OVERHANG * box.width))]
    # A background or a cell may surround the frame, and a rule may run along it. Nothing else touches it.
    inner = box.grown(-_TOLERANCE)
    for other in (shape.box for shape in touching if shape not in own):
        is_rule = min(other.width, other.height) < _TOLERANCE and not other.grown(0.1).overlap(inner)
        if not _within(inner, other) and not (is_rule and other.width > _LABEL_GAP * box.width):
            return _Look.OTHER
    solid = [shape for shape in own if shape.curved or min(shape.box.width, shape.box.height) > _TOLERANCE]
    whole = [shape for shape in solid if _same(shape.box, box)]
    outlines = sorted((shape for shape in whole if shape.stroke is not None), key=lambda shape: shape.curved)
    fills = [shape.fill for shape in whole if shape.fill is not None]
    # Without an outline, a frame is a filled shape with a slightly smaller one painted over it or cut out of it.
    ring = [one for one in solid if not outlines and one.fill is not None and one.box.width > _RING * box.width]
    ring = [one for one in ring if one.curved == ring[0].curved]
    is_ring = len(ring) > 1 and ring[-1].box.width < ring[0].box.width - _THINNEST_FRAME
    ground = fills[-1] if fills else WHITE
    if is_ring:
        ground = WHITE if ring[-1].fill == ring[0].fill else ring[-1].fill or 0
    marks = [
        shape
        for shape in solid
        # The strokes of a cross reach the corners, so they are as large as the square's outline.
        if (shape not in whole and shape not in ring) or (shape in outlines and shape.curved > outlines[0].curved)
        if any(colour is not None and difference(colour, ground) > _PALE for colour in (shape.fill, shape.stroke))
    ]
    # A thick stroke may be drawn as many thin ones.
    strokes = sum(not any(_same(mark.box, other.box) for other in marks[:at]) for at, mark in enumerate(marks))
    if strokes > _MOST_STROKES:
        return _Look.SWATCH
    if difference(ground, WHITE) > _PALE:
        is_tick = len(marks) == 1 and marks[0].curved and marks[0].stroke == WHITE
        return _Look.MARKED if is_tick else _Look.OTHER if marks else _Look.SWATCH
    if not is_ring and all(shape.stroke == WHITE for shape in outlines):
        return _Look.OTHER
    if any(shape not in solid and shape.box.grown(0.1).overlap(inner) for shape in own):
        return _Look.OTHER  # A level or upright stroke, as in the icons for plus, minus and information.
    return _Look.MARKED if marks else _Look.EMPTY


def _frame(box: Box, touching: Sequence[Shape], neighbours: Sequence[_Neighbour]) -> _Frame:
    look, ticks = _look(box, touching), [one for one in neighbours if one.gap < 0]
    if ticks and look is not _Look.OTHER:
        is_tick = len(ticks) == 1 and (_TICK.match(ticks[0].glyph.text) or TICK_FONT.search(ticks[0].run.font))
        look = _Look.MARKED if is_tick else _Look.OTHER
    labels = (one for one in neighbours if one.gap >= 0 and box.width / one.run.size > _SMALLEST_IN_EMS)
    label = min(labels, key=lambda one: (not one.follows or one.gap > _LABEL_GAP, one.gap), default=None)
    is_worded = label and any(map(may_be_alphanumeric, label.run.span.text))
    if not is_worded or (label and box.width > _LARGEST_IN_EMS * label.run.size):
        label = None
    is_circle = all(shape.curved for shape in touching if _within(shape.box, box.grown(_TOLERANCE)))
    return _Frame(box, look, is_circle, ticks, label)


def _in_line(one: Box, other: Box, reach: float = float("inf")) -> bool:
    """Whether two frames are in one row, or in one column and within so many sides of each other."""
    across, down = abs(one.x0 - other.x0), abs(one.y0 - other.y0)
    return one != other and (down < _TOLERANCE or (across < _TOLERANCE and down < reach * one.width))


def _check_boxes(frames: Sequence[_Frame]) -> Iterator[tuple[_Frame, _Neighbour]]:
    """Those of the frames of one size that are check boxes, each with its label."""
    boxes = [frame for frame in frames if frame.look in (_Look.EMPTY, _Look.MARKED)]
    swatches = [frame.box for frame in frames if frame.look is _Look.SWATCH]
    unlabelled = sum(not frame.label for frame in frames if frame.look is not _Look.SWATCH)
    if unlabelled > _MOST_STRAYS * len(frames) and not any(frame.look is _Look.MARKED for frame in boxes):
        return
    for frame in boxes:
        if frame.label and not any(_in_line(frame.box, swatch, _LEGEND_STEP) for swatch in swatches):
            alone = not any(_in_line(frame.box, other.box) for other in boxes)
            if not alone or (frame.label.gap < _LABEL_GAP and not (frame.is_circle and frame.look is _Look.EMPTY)):
                yield frame, frame.label


def _frames(squares: Sequence[Box], runs: Sequence[GlyphRun], evidence: PageEvidence) -> Iterator[_Frame]:
    level = (at for at, run in enumerate(runs) if run.span.layer is Layer.BODY and run.size and not run.span.angle)
    text = SpatialIndex((runs[at].span.box, at) for at in level)
    neighbours = {box: list(_neighbours(box, runs, text)) for box in squares}
    if not any(neighbours.values()):
        return
    shapes = SpatialIndex((shape.box.grown(0.1), shape) for shape in evidence.shapes())
    # A live form field has its state in the file, and what a picture or a pattern shows is not known.
    fields = [one.box for one in evidence.annotations() if one.kind is AnnotationKind.TICK]
    pictures = [one.box for one in evidence.paint.content if one.kind in (PaintKind.IMAGE, PaintKind.PATTERN)]
    for box in squares:
        if not any(box.overlap(field) for field in fields):
            frame = _frame(box, shapes.overlapping(box, MOST_NEIGHBOURS), neighbours[box])
            pictured = any(_within(picture, box.grown(_TOLERANCE)) for picture in pictures[:MOST_NEIGHBOURS])
            yield frame._replace(look=_Look.SWATCH) if pictured else frame


def _sign(frame: _Frame, label: GlyphRun) -> GlyphRun:
    style, place = label.span.style, label.span.box._replace(x0=frame.box.x0, x1=frame.box.x1)
    sign = label.reading(f" {TICKED if frame.look is _Look.MARKED else UNTICKED} ", place)
    return sign._replace(span=sign.span._replace(style=Style(style.font, style.size, engine=style.engine)))


def with_check_boxes(runs: Sequence[GlyphRun], evidence: PageEvidence) -> Sequence[GlyphRun]:
    """The runs, with a sign for each drawn check box next to its label, and without the glyphs that tick them."""
    squares = _small_squares(evidence) if evidence.paint.complete else []
    if not 0 < len(squares) <= 2 * MOST_NEIGHBOURS:
        return runs
    by_size: dict[int, list[_Frame]] = defaultdict(list)
    for frame in _frames(squares, runs, evidence):
        size = next((size for size in by_size if abs(size - frame.box.width) < _TOLERANCE), round(frame.box.width))
        by_size[size].append(frame)
    signs: dict[tuple[int, bool], list[GlyphRun]] = defaultdict(list)
    ticks: dict[int, list[Glyph]] = defaultdict(list)
    for frame, label in sorted((one for group in by_size.values() for one in _check_boxes(group)), key=_by_place):
        signs[label.position, label.follows].append(_sign(frame, label.run))
        for tick in frame.ticks:
            ticks[tick.position].append(tick.glyph)
    found: list[GlyphRun] = []
    for at, run in enumerate(runs):
        rest = [run]
        if at in ticks:
            pieces = run.split(glyph in ticks[at] for glyph in run.glyphs())
            rest = [piece for is_tick, piece in pieces if not is_tick and piece.span.text.strip()]
        found += [*signs.get((at, True), ()), *rest, *signs.get((at, False), ())]
    return found


def _by_place(found: tuple[_Frame, _Neighbour]) -> Box:
    frame, _ = found
    return frame.box
