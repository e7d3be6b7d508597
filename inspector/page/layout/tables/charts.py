"""Gathers a chart's labels into one block, so that they are not taken for headings, tables or columns."""

from __future__ import annotations

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Box
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.line_group import is_from_ocr
from inspector.page.layout.blocks.runs import RunAssembler
from inspector.page.layout.graphics import ROUNDING, TOLERANCE, PageGraphics, is_inside, rule_boxes
from inspector.page.layout.lines.grouping import (
    DEFAULT_SIZE,
    LineIndex,
    baseline_groups,
    bounding_box,
    by_x,
    full_lines,
    index_lines,
    join_near_lines,
    lines_between,
)
from inspector.page.layout.lines.prose import MIN_PROSE_WORDS
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import CAPTION, NUMERIC, SOURCE_NOTE, TABLE_CAPTION
from inspector.text.sentences import COLONS, FULL_STOPS
from inspector.text.words import word_count

# Points: shapes and labels this close to a drawing belong to it.
_REACH = 14
# Points: no chart is narrower or lower.
_MIN_CHART_SIZE = 45
# These bound the work on detailed drawings: the shapes looked at, and the largest of them that are clustered.
_MAX_SHAPES, _MAX_CLUSTERED_SHAPES = 3000, 300
# Likewise the shapes that each rule is compared with, and the lines within a shape whose words are counted.
_MAX_SHAPES_PER_RULE, _MAX_LINES_PER_SHAPE = 40, 9
# A longer line is a sentence, and no label.
_MAX_LABEL_WORDS = 6
# At least so many of a chart's labels are numbers, and at least this share of them.
_MIN_NUMBERS, _MIN_NUMERIC_SHARE = 4, 0.25
# Besides its labels a chart may hold a title and a note, and one more longer line for every so many lines.
_MAX_LONG_LINES, _LINES_PER_LONG_LINE = 2, 10
# Labels around a chart are at most this many times the size of the numbers in it. Those that stand beside it or
# centred under it name its axes, and may be larger.
_MAX_LABEL_SIZE, _MAX_AXIS_LABEL_SIZE = 1.1, 1.5
# Labels stand in up to two rings around a chart: those of the ticks, and then the titles of the axes.
_LABEL_RINGS = 2
# A scale shows in so many evenly spaced ticks, which start among the first few numbers.
_SCALE_TICKS, _SCALE_STARTS = 4, 3
# Steps are compared to so many decimal places, as floating point makes 0.3 - 0.2 differ from 0.1.
_STEP_DIGITS = 6
# Ems within which the labels of an axis end of each other.
_AXIS_WIDTH = 2
# The bars of a chart have at least so many heights, and the tallest has this share of the chart's.
_MIN_BAR_HEIGHTS, _TALLEST_BAR_SHARE = 3, 0.4
# Points within which a drawing ends above its caption. Ticks and the title of an axis stand between them.
CAPTION_DISTANCE = 110
# Ems within which a figure's labels stand beside it.
_FIGURE_REACH = 3
# Points within which the title of the upright axis stands to the left of its chart.
_AXIS_TITLE_DISTANCE = 70
# No page has more captioned drawings than this.
_MAX_FIGURES = 20
_TICK = re.compile(r"[$€£]?(-?\d{1,9}(?:\.\d+)?)[%kKM]?")


class _Drawing(NamedTuple):
    area: Box
    labels: list[TextLine]  # The level ones.


def _is_scale(labels: Iterable[TextLine], from_zero: bool = True) -> bool:
    """Whether numbers rise in even steps. With `from_zero` they must start at zero or below it."""
    matches = (_TICK.fullmatch(line.text.replace(",", "").replace("−", "-")) for line in labels)
    ticks = [float(match[1]) for match in matches if match]
    for start in range(min(len(ticks) - _SCALE_TICKS + 1, _SCALE_STARTS)):
        steps = [
            round(high - low, _STEP_DIGITS) for low, high in itertools.pairwise(ticks[start : start + _SCALE_TICKS])
        ]
        if steps[0] > 0 and len(set(steps)) == 1 and (ticks[start] <= 0 or not from_zero):
            return True
    return False


def has_axis(lines: Sequence[TextLine]) -> bool:
    """Whether a scale runs up the left of these lines."""
    left = min(line.x1 for line in lines) + _AXIS_WIDTH * lines[0].size
    return _is_scale(group[0] for group in reversed(baseline_groups(lines)) if group[0].x1 < left)


def has_upright_bars(area: Box, graphics: PageGraphics) -> bool:
    """Whether filled rectangles of one width and several heights stand on one line, and take up much of the area."""
    series: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
    for fill in graphics.fills:
        if is_inside(fill, area.grown(TOLERANCE)):
            series[round(fill.y1), round(fill.width)].append(fill)
    return any(
        len({round(bar.y0) for bar in bars}) >= _MIN_BAR_HEIGHTS
        and max(bar.height for bar in bars) > _TALLEST_BAR_SHARE * area.height
        and all(left.x1 + ROUNDING < right.x0 for left, right in itertools.pairwise(sorted(bars)))
        for bars in series.values()
    )


def _is_plot(picture: Box, index: LineIndex) -> bool:
    """Whether a picture has a scale of stored text along its left or lower edge, as a chart from a slide often has."""
    left = picture._replace(x0=picture.x0 - _REACH, x1=picture.x0).grown(_REACH / 2)
    below = picture._replace(y0=picture.y1, y1=picture.y1 + _REACH).grown(_REACH / 2)
    axes = index.overlapping(left)[::-1], sorted(index.overlapping(below), key=by_x)
    return any(_is_scale((one for one in axis if not is_from_ocr(one)), from_zero=False) for axis in axes)


def _drawing_areas(shapes: Sequence[Box]) -> list[Box]:
    """The box around each cluster of shapes."""
    areas: list[Box] = []
    for shape in sorted(shapes, key=lambda box: -box.area)[:_MAX_CLUSTERED_SHAPES]:
        reach = shape.grown(_REACH)
        near = [area for area in areas if area.grown(ROUNDING).overlap(reach)]
        areas = [area for area in areas if area not in near]
        areas.append(Box.around([shape, *near]))
    return areas


def _is_label(line: TextLine) -> bool:
    text = line.text
    return not (line.block or word_count(text) > _MAX_LABEL_WORDS or CAPTION.match(text) or SOURCE_NOTE.match(text))


def _labels(area: Box, index: LineIndex) -> list[TextLine]:
    """The labels in a drawing and around it. There are none if it holds running text."""
    inside = index.overlapping(area)
    long_lines = sum(not _is_label(line) for line in inside)
    if any(line.block for line in inside) or long_lines > _MAX_LONG_LINES + len(inside) / _LINES_PER_LONG_LINE:
        return []
    numbers = [line for line in inside if NUMERIC.fullmatch(line.text)]
    size = max((line.size for line in numbers), default=DEFAULT_SIZE)
    all_bold = bool(numbers) and all(line.bold for line in numbers)
    top, bottom, centre = area.y0, area.y1, (area.x0 + area.x1) / 2

    def is_in_label_type(line: TextLine) -> bool:
        names_axis = line.middle > top and (line.middle < bottom or abs(line.centre - centre) < _REACH)
        if line.size >= size * (_MAX_AXIS_LABEL_SIZE if names_axis else _MAX_LABEL_SIZE):
            return False
        is_at_axis = line.bottom > top and line.top < bottom + _REACH
        return not line.bold or (all_bold and (is_at_axis or bool(NUMERIC.fullmatch(line.text))))

    labels = {line for line in inside if not CAPTION.match(line.text)}
    for _ in range(_LABEL_RINGS):
        reach = area.grown(_REACH)
        labels |= {
            line
            for line in lines_between(index, reach.y0, reach.y1)
            if line.x1 > reach.x0 and line.x0 < reach.x1 and is_in_label_type(line) and _is_label(line)
            if line.text[-1] not in FULL_STOPS + COLONS
        }
        area = Box.around([area, bounding_box(labels)]) if labels else area
    return sorted(labels, key=lambda line: line.order)


def _count_numbers(lines: Iterable[TextLine]) -> int:
    return sum(bool(NUMERIC.fullmatch(line.text)) for line in lines)


def _holds_text(shape: Box, index: LineIndex) -> bool:
    return sum(word_count(line.text) for line in index.overlapping(shape)[:_MAX_LINES_PER_SHAPE]) >= MIN_PROSE_WORDS


def _figure(caption: TextLine, drawings: Sequence[Box], index: LineIndex) -> _Drawing | None:
    """The drawings that stand directly above a caption, with their labels, unless running text is among those."""
    reach = _FIGURE_REACH * caption.size
    row = join_near_lines(index.overlapping(caption.box._replace(x1=math.inf)), _FIGURE_REACH / 2)
    right = min((line.x1 for line in row if line.x1 >= caption.x1), default=caption.x1)
    above = [
        one
        for one in drawings
        if 0 < caption.middle - one.y1 < CAPTION_DISTANCE and caption.x0 < one.x1 and one.x0 < right
    ]
    if not above:
        return None
    area = Box.around(above)
    near = index.overlapping(Box(area.x0 - reach, area.y0 - _REACH, area.x1 + reach, caption.top - ROUNDING))
    # Lines that reach further out belong to the next column, or to the paragraph above.
    own = [line for line in near if area.x0 < line.centre < area.x1 or line.x1 - line.x0 < reach]
    labels = [line for line in own if line.middle > area.y0 or (line.x0 > area.x0 + _REACH and _is_label(line))]
    is_text = any(not _is_label(line) or (line.top > area.y1 and line.text[-1] in FULL_STOPS) for line in labels)
    return _Drawing(area, labels) if labels and not is_text else None


def _figures(lines: Sequence[TextLine], graphics: PageGraphics) -> Iterator[_Drawing]:
    """The drawings that have a caption below them, whether or not their labels are numbers."""
    captions = [line for line in lines if CAPTION.match(line.text) and not TABLE_CAPTION.match(line.text)]
    if not captions:
        return
    index = index_lines(lines)
    shapes = graphics.curves[:_MAX_SHAPES] + [
        one for one in graphics.fills[:_MAX_SHAPES] if not _holds_text(one, index)
    ]
    areas = _drawing_areas([*shapes, *rule_boxes(graphics.horizontal, graphics.vertical)]) if shapes else []
    drawings = [
        area
        for area in areas
        if min(area.width, area.height) > _MIN_CHART_SIZE and any(area.overlap(one.grown(ROUNDING)) for one in shapes)
    ]
    yield from filter(None, (_figure(caption, drawings, index) for caption in captions[:_MAX_FIGURES]))


def _placeholder(labels: Sequence[TextLine], upright: Sequence[TextLine], assembler: RunAssembler) -> TextLine:
    """`upright` are the labels that run up an axis."""
    rows = full_lines(labels)
    turns = [line for last, line in itertools.pairwise([rows[-1], *upright]) if abs(line.x0 - last.x0) > ROUNDING]
    fragments = [fragment for line in (*labels, *upright) for fragment in line.fragments]
    box = Box.around([fragment.span.box for fragment in fragments])
    runs = tuple(assembler.prose([*rows, *upright], hard_breaks={*rows, *upright[:1], *turns}))
    block = Block(BlockKind.PARAGRAPH, runs, box=box, reason=LayoutReason.CHART_LABELS)
    return TextLine.placeholder(block, bounding_box(labels), fragments)


def _charts(lines: Sequence[TextLine], graphics: PageGraphics, pictures: Sequence[Box]) -> Iterator[_Drawing]:
    """The drawings and pictures that have numbers along their axes."""
    shapes = graphics.fills + graphics.curves
    if (len(shapes) <= 1 and not pictures) or _count_numbers(lines) < _MIN_NUMBERS:
        return
    index = index_lines(lines)
    plots = [picture for picture in pictures[:_MAX_CLUSTERED_SHAPES] if _is_plot(picture, index)]
    shapes = [shape for shape in plots + shapes[:_MAX_SHAPES] if not _holds_text(shape, index)]
    grid_lines = [
        rule
        for rule in rule_boxes(graphics.horizontal, graphics.vertical)
        if any(map(rule.grown(ROUNDING).overlap, shapes[:_MAX_SHAPES_PER_RULE]))
    ]
    # An axis may touch only the other axis, and reach higher than any bar.
    grid_lines += [
        rule
        for rule in rule_boxes((), graphics.vertical)
        if any(one.grown(ROUNDING).contains(rule.x0, rule.y1) for one in grid_lines[:_MAX_SHAPES_PER_RULE])
    ]
    taken: set[TextLine] = set()
    for area in _drawing_areas(shapes + grid_lines):
        if min(area.width, area.height) <= _MIN_CHART_SIZE:
            continue
        labels = [line for line in _labels(area, index) if line not in taken]
        is_numeric = _count_numbers(labels) >= max(_MIN_NUMBERS, _MIN_NUMERIC_SHARE * len(labels))
        within = [shape for shape in shapes if area.overlap(shape)]
        if is_numeric and (len(within) > 1 or any(shape in plots for shape in within)):
            taken.update(labels)
            yield _Drawing(area, labels)


def group_chart_labels(
    lines: list[TextLine],
    rotated: list[TextLine],
    graphics: PageGraphics,
    pictures: Sequence[Box],
    assembler: RunAssembler,
) -> tuple[list[TextLine], list[TextLine]]:
    """The level and the rotated lines, with the labels of each chart or figure replaced by one placeholder."""
    drawings = list(_charts(lines, graphics, pictures))
    for figure in _figures(lines, graphics):
        within = [one for one in drawings if not set(one.labels).isdisjoint(figure.labels)]
        labels = sorted(set(figure.labels).union(*(one.labels for one in within)), key=lambda line: line.order)
        drawings = [one for one in drawings if one not in within]
        drawings.append(_Drawing(Box.around([one.area for one in (figure, *within)]), labels))
    taken = {line for one in drawings for line in one.labels}
    charts = []
    for area, labels in drawings:
        reach = area.grown(2 * _REACH)._replace(x0=area.x0 - _AXIS_TITLE_DISTANCE)
        upright = [line for line in rotated if line not in taken and is_inside(line.box, reach)]
        taken.update(upright)
        charts.append(_placeholder(labels, upright, assembler))
    return [line for line in lines if line not in taken] + charts, [line for line in rotated if line not in taken]
