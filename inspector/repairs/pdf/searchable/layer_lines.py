"""Sets recognised words in even columns, so that programs which sort text by its place find the reading order.

Poppler is the measure. It makes a block of the lines that have one size and are at most 1.5 ems apart, and adds
what is within 0.7 ems of its sides. It takes blocks that line up for a table, and reads across them. So each column is
made one block, and is kept clear of its neighbours.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from statistics import median

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.page.recognition.printed_words import PrintedWord
from inspector.text.scripts import RIGHT_TO_LEFT

Line = list[PrintedWord]

BLANK = "  "  # A word that only fills a gap. Poppler takes a glyph for text if it stands for more than one space.

# Distances are in ems.
_SAME_LINE = 0.6  # How far the next word of a line may be off its baseline.
_JOINED_PITCH = 1.4  # From baseline to baseline. Wider lines get a larger size, so selection takes in their leading.
_LARGEST_PITCH = 1.45  # What poppler joins, less room for rounding.
_WIDEST_PITCH = 2.4  # Double spacing.
_WIDEST_BREAK = 8  # Between the paragraphs of a column.
_GUTTER = 1.05  # Lines stop this far before the next column, if they lose no more than this by it.
_CELL_GAP = 2  # Wider than any space in justified text.
_WIDEST_NUMBER = 4  # Of a page.
_LIKE_SIZE = 1.15  # Sizes that are measured from ink vary by this factor. A heading keeps its own.
_OTHER_SIZE = 0.92  # Poppler does not join lines whose sizes differ by this factor.


def _lines(words: Sequence[PrintedWord]) -> Iterator[Line]:
    """The words of each line, from the left."""
    lines: list[Line] = []
    for word in words:
        last = lines[-1][-1] if lines else None
        if not last or last.angle != word.angle or abs(last.offset(word.origin)[1]) > _SAME_LINE * last.size:
            lines.append([])
        lines[-1].append(word)
    for line in lines:
        if any(RIGHT_TO_LEFT.search(word.text) for word in line):
            places = {word: line[0].offset(word.origin)[0] for word in line}
            line = [word._replace(text=f"{word.text.strip()} ") for word in sorted(line, key=places.__getitem__)]
        yield line


def _size(*lines: Line) -> float:
    return median(word.size for line in lines for word in line)


def _baseline(line: Line) -> Box:
    """On the page as it is turned to make the line level."""
    axes = line[0]._replace(origin=(0, 0))
    (start, level), (last, _) = axes.offset(line[0].origin), axes.offset(line[-1].origin)
    return Box(min(start, last), level, max(start, last) + line[-1].length, level)


def _extent(line: Line) -> Box:
    baseline = _baseline(line)
    return baseline._replace(y0=baseline.y0 - _size(line) / 2)


def _is_row(line: Line) -> bool:
    gaps = ((word.offset(after.origin)[0] - word.length) / word.size for word, after in itertools.pairwise(line))
    return any(gap > _CELL_GAP for gap in gaps)


class _Column:
    """Lines that follow each other down the page in about one size, with no other line among them."""

    def __init__(self, line: Line) -> None:
        self.lines, self.box = [line], _extent(line)

    def takes(self, line: Line, others: SpatialIndex[Line]) -> bool:
        first, box, (small, large) = self.lines[0], _extent(line), sorted([_size(self.lines[0]), _size(line)])
        is_below = 0 < box.y1 - self.box.y1 < _WIDEST_BREAK * large and box.x0 < self.box.x1 and box.x1 > self.box.x0
        if not is_below or first[0].angle != line[0].angle or large > _LIKE_SIZE * small:
            return False
        return len(others.overlapping(Box.around([self.box, box]))) <= len(self.lines) + 1

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.box = Box.around([self.box, _extent(line)])

    def joining_size(self) -> float:
        """Running text with wide leading is set larger. Other lines keep their size, and blanks join them."""
        size = _size(*self.lines)
        levels = [_baseline(line).y0 for line in self.lines if not _is_row(line)]
        pitches = [low - high for high, low in itertools.pairwise(levels) if low - high < _WIDEST_PITCH * size]
        return max(size, median(pitches) / _JOINED_PITCH) if len(pitches) > max(len(self.lines) / 2, 2) else size

    def set_lines(self, size: float, right: float) -> Iterator[Line]:
        """In this size, ending at `right`, and with blank lines in the breaks between paragraphs."""
        for line, following in itertools.zip_longest(self.lines, self.lines[1:]):
            *words, last = (word._replace(size=size) for word in line)
            excess = max(_baseline(line).x1 - right, 0)
            yield [*words, last._replace(length=max(last.length - excess, last.length / 2))]
            pitch = line[0].offset(following[0].origin)[1] if following else 0
            (x, y), (cosine, sine) = line[0].origin, line[0].direction
            steps = math.ceil(pitch / (_LARGEST_PITCH * size))
            for drop in (pitch * step / steps for step in range(1, steps)):
                yield [PrintedWord(BLANK, (x - drop * sine, y + drop * cosine), size / 2, size, last.angle)]


def _past_gutter(column: _Column, boxes: Sequence[Box]) -> Iterator[Line]:
    """A blank that widens a page number below a gutter. Poppler would stretch both columns to it, and mix them up."""
    box, last = column.box, column.lines[-1][-1]
    above = [other for other in boxes if other.y1 < box.y0]
    lefts, rights = [one for one in above if one.x1 < box.x0], [one for one in above if one.x0 > box.x1]
    if box.width > _WIDEST_NUMBER * last.size or not lefts or not rights:
        return
    start = last.length + last.size / 2
    (x, y), (cosine, sine) = last.origin, last.direction
    length = max(rights, key=lambda one: one.area).x0 - box.x1 + last.size
    if length < _WIDEST_NUMBER * last.size:
        yield [last._replace(text=BLANK, origin=(x + start * cosine, y + start * sine), length=length)]


def even_lines(words: Sequence[PrintedWord]) -> Iterator[Line]:
    """The lines in reading order. The words of each have one size."""
    lines = list(_lines(words))
    index, columns = SpatialIndex((_extent(line), line) for line in lines), list[_Column]()
    for line in lines:
        if columns and columns[-1].takes(line, index):
            columns[-1].add(line)
        else:
            columns.append(_Column(line))
    areas = [column.box for column in columns]
    boxes, placed = SpatialIndex((box, box) for box in areas), list[tuple[Box, float]]()
    for column in columns:
        size, box = column.joining_size(), column.box
        touching = [
            other
            for near, other in placed
            if near.overlap(box._replace(y0=box.y0 - _JOINED_PITCH * size, y1=box.y1 + _JOINED_PITCH * size))
        ]
        while any(_OTHER_SIZE < size / other < 1 / _OTHER_SIZE for other in touching):
            size *= _OTHER_SIZE
        placed.append((box, size))
        beside = boxes.overlapping(box._replace(x0=box.x1, x1=box.x1 + _GUTTER * size))
        right = min((other.x0 - _GUTTER * size for other in beside if other.x0 >= box.x1), default=box.x1)
        yield from column.set_lines(size, right)
        yield from _past_gutter(column, areas)
