"""Gathers a chart's labels into one block, so that they are not taken for headings, tables or columns."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Sequence

from inspector.model import Block, BlockKind, Box
from inspector.page.layout.blocks.runs import RunAssembler
from inspector.page.layout.graphics import PageGraphics
from inspector.page.layout.lines.text_line import Index, TextLine, baseline_groups, bounding_box, rows
from inspector.page.layout.patterns import CAPTION, NUMERIC, SOURCE
from inspector.text.words import word_count

# Points: marks this close are one drawing, and no chart is smaller than that.
_NEAR, _SMALLEST = 14, 45
# The largest marks are enough to show where the drawings are.
_MOST_MARKS = 300
# A label has at most this many words, and a chart at least that many numbers.
_LABEL_WORDS, _NUMBERS = 6, 4
# At least this share of a chart's labels are numbers.
_NUMERIC = 0.25
_TICK = re.compile(r"[$€£]?(-?\d{1,9}(?:\.\d+)?)[%kKM]?")


def _is_scale(labels: Iterable[TextLine]) -> bool:
    """Whether numbers rise in even steps from zero, or through it."""
    ticks = [
        float(tick[1]) for line in labels if (tick := _TICK.fullmatch(line.text.replace(",", "").replace("−", "-")))
    ]
    for start in range(min(len(ticks) - 3, 3)):
        steps = [round(high - low, 6) for low, high in itertools.pairwise(ticks[start : start + 4])]
        if steps[0] > 0 and len(set(steps)) == 1 and ticks[start] <= 0:
            return True
    return False


def has_axis(lines: Sequence[TextLine]) -> bool:
    """Whether a scale runs up the left of these lines."""
    grouped = baseline_groups(lines)
    left = min(line.x1 for line in lines) + 2 * lines[0].size
    upwards = [level[0] for level in reversed(grouped) if level[0].x1 < left]
    return _is_scale(upwards)


def _drawings(marks: Sequence[Box]) -> list[tuple[Box, int]]:
    """The areas that marks form, each with its number of marks."""
    found: list[tuple[Box, int]] = []
    for mark in sorted(marks, key=lambda box: -box.area)[:_MOST_MARKS]:
        reach = mark.grown(_NEAR)
        near = [one for one in found if one[0].grown(1).overlap(reach)]
        found = [one for one in found if one not in near]
        found.append((Box.around([mark, *(box for box, _ in near)]), 1 + sum(count for _, count in near)))
    return found


def _is_label(line: TextLine) -> bool:
    return not (
        line.block or word_count(line.text) > _LABEL_WORDS or CAPTION.match(line.text) or SOURCE.match(line.text)
    )


def _labels(area: Box, index: Index) -> list[TextLine]:
    """The labels in a drawing and around it. There are none if it holds running text."""
    inside = index.within(area)
    if any(line.block for line in inside) or sum(not _is_label(line) for line in inside) > 2 + len(inside) / 10:
        return []
    largest = 1.1 * max((line.size for line in inside if NUMERIC.fullmatch(line.text)), default=10)
    found = {line for line in inside if _is_label(line) or not CAPTION.match(line.text)}
    for _ in range(2):
        near = index.between(area.y0 - _NEAR, area.y1 + _NEAR)
        found |= {
            line
            for line in near
            if line.x1 > area.x0 - _NEAR and line.x0 < area.x1 + _NEAR and line.size < largest and _is_label(line)
            if line.text[-1] not in ".:" and not line.bold
        }
        area = Box.around([area, bounding_box(found)]) if found else area
    return sorted(found, key=lambda line: line.order)


def with_charts(lines: list[TextLine], graphics: PageGraphics, assembler: RunAssembler) -> list[TextLine]:
    """The lines, with the labels of each chart put together."""
    marks = graphics.fills + graphics.curves
    if len(marks) < 2 or sum(bool(NUMERIC.fullmatch(line.text)) for line in lines) < _NUMBERS:
        return lines
    index = Index(lines)
    bare = [
        mark
        for mark in marks[: 10 * _MOST_MARKS]
        if sum(map(word_count, (one.text for one in index.within(mark)[:9]))) < 3
    ]
    grid = [Box(rule.start, rule.at, rule.stop, rule.at) for rule in graphics.horizontal]
    grid += [Box(rule.at, rule.start, rule.at, rule.stop) for rule in graphics.vertical]
    taken: set[TextLine] = set()
    charts = []
    for area, _ in _drawings(bare + [rule for rule in grid if any(rule.grown(1).overlap(mark) for mark in bare[:40])]):
        labels = (
            [line for line in _labels(area, index) if line not in taken]
            if min(area.width, area.height) > _SMALLEST
            else []
        )
        numbers = sum(bool(NUMERIC.fullmatch(line.text)) for line in labels)
        if numbers >= max(_NUMBERS, _NUMERIC * len(labels)) and sum(area.overlap(mark) > 0 for mark in bare) > 1:
            taken.update(labels)
            ordered = rows(labels)
            fragments = [fragment for line in labels for fragment in line.fragments]
            box = Box.around([fragment.span.box for fragment in fragments])
            block = Block(
                BlockKind.PARAGRAPH,
                tuple(assembler.prose(ordered, set(ordered))),
                box=box,
                reason="These are a chart's labels",
            )
            charts.append(TextLine.holding(block, bounding_box(labels), fragments))
    return [line for line in lines if line not in taken] + charts
