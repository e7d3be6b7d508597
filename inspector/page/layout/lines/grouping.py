"""Groups and finds lines by their position."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter

from inspector.model.geometry import Box, SpatialIndex
from inspector.page.layout.lines.text_line import TextLine

# Points: the font size that is assumed where the page shows none.
DEFAULT_SIZE = 10.0
# Ems: baselines closer than this are one baseline, unless all of the lower text lies under the upper one.
_SAME_BASELINE = 0.5

# Lines that no horizontal gap separates, sorted from left to right.
LineBand = list[TextLine]
LineIndex = SpatialIndex[TextLine]

by_x, by_top, by_baseline = attrgetter("x0"), attrgetter("top"), attrgetter("baseline")


def dominant_size(lines: Iterable[TextLine]) -> float:
    """The font size of most of the text."""
    amounts: dict[float, int] = {}
    for line in lines:
        amounts[line.size] = amounts.get(line.size, 0) + len(line.text)
    return max(amounts, key=amounts.__getitem__, default=0) or DEFAULT_SIZE


def bounding_box(lines: Iterable[TextLine]) -> Box:
    # Plain tuples, as this is called for every band, and they are much quicker to make than boxes.
    x0, top, x1, bottom = zip(*[(line.x0, line.top, line.x1, line.bottom) for line in lines], strict=True)
    return Box(min(x0), min(top), max(x1), max(bottom))


def split_into_bands(lines: Iterable[TextLine]) -> list[LineBand]:
    """Split lines at every horizontal gap, from the top down."""
    bands: list[LineBand] = []
    bottom = 0.0
    for line in sorted(lines, key=by_top):
        if bands and line.top < bottom:
            bands[-1].append(line)
            bottom = max(bottom, line.bottom)
        else:
            bands.append([line])
            bottom = line.bottom
    for band in bands:
        band.sort(key=by_x)
    return bands


def lines_of(bands: Iterable[LineBand]) -> list[TextLine]:
    return [line for band in bands for line in band]


def vertical_gap(above: Iterable[TextLine], below: Iterable[TextLine]) -> float:
    return min(line.top for line in below) - max(line.bottom for line in above)


def baseline_groups(lines: Iterable[TextLine]) -> list[list[TextLine]]:
    """Group lines by their baseline. Each group is sorted from left to right."""
    groups: list[list[TextLine]] = []
    first = None  # Of the last group, unless that is a placeholder.
    for line in sorted(lines, key=by_baseline):
        if (
            first
            and not line.block
            and line.baseline - first.baseline < min(_SAME_BASELINE * max(line.size, first.size), line.size)
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
            first = None if line.block else line
    for group in groups:
        if len(group) > 1:
            group.sort(key=by_x)
    return groups


def join_lines(parts: Sequence[TextLine]) -> TextLine:
    """One line made of several on the same baseline, which come from left to right."""
    if len(parts) == 1:
        return parts[0]
    fragments = [fragment for part in parts for fragment in part.fragments]
    return TextLine.of(fragments, (parts[0].x0, max(part.x1 for part in parts)), parts)


def join_near_lines(parts: Sequence[TextLine], max_gap: float) -> list[TextLine]:
    """Join those lines of one baseline that are at most `max_gap` ems apart."""
    groups = [[parts[0]]]
    for line in parts[1:]:
        if line.x0 - groups[-1][-1].x1 > max_gap * line.size:
            groups.append([])
        groups[-1].append(line)
    return list(map(join_lines, groups))


def full_lines(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines of one column from the top down, with all those on one baseline joined."""
    if len(lines) <= 1:  # As in most cells of a table.
        return list(lines)
    joined = map(join_lines, baseline_groups(lines))
    return sorted(joined, key=lambda line: line.top if line.block else line.baseline - line.size / 2)


def index_lines(lines: Iterable[TextLine]) -> LineIndex:
    """An index that finds each line by its centre point. It gives lines from the top down."""
    centres = sorted([(line.middle, line.centre, line) for line in lines], key=itemgetter(0))
    return SpatialIndex([(Box(x, y, x, y), line) for y, x, line in centres])


def lines_between(index: LineIndex, top: float, bottom: float) -> list[TextLine]:
    return index.overlapping(Box(-math.inf, top, math.inf, bottom))
