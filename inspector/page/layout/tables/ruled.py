"""Finds the areas that rules or shading mark as tables."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.page.layout.graphics import TOLERANCE, PageGraphics, Ruling
from inspector.page.layout.lines.text_line import (
    COLUMN_GAP,
    Index,
    TextLine,
    bands,
    baseline_groups,
    bounding_box,
    joined,
)
from inspector.page.layout.order.gutters import gaps
from inspector.page.layout.patterns import CAPTION, MARKER, SECTION_NUMBER, SOURCE

# Points: no table is narrower, and the rules of one table end this close to each other.
_NARROWEST, _SAME_END = 50, 6
# Points: a row of one line is no higher.
_ONE_ROW = 30
# A line with this share of a table's width is running text.
_WIDE = 0.85
# Between two rules at least this share of the lines are parted into cells, and at most as many of those are wide.
_FEW = 0.2
# Ems: the most that a cell's text keeps from the rule above it or below it, and from a grid that it belongs to.
_PADDING_ABOVE, _PADDING_BELOW, _STAND_OFF = 4, 5, 1.1


class _RuleGroup(NamedTuple):
    """Rules that touch each other and part columns, or one horizontal rule."""

    box: Box
    parted: bool


def _connected(horizontal: Sequence[Ruling], vertical: Sequence[Ruling]) -> Iterator[tuple[list[Ruling], list[Ruling]]]:
    owners = list(range(len(horizontal) + len(vertical)))

    def owner(at: int) -> int:
        while owners[at] != at:
            owners[at] = at = owners[owners[at]]
        return at

    for number, rule in enumerate(horizontal):
        first, last = (bisect.bisect_left(vertical, (x,)) for x in (rule.start - TOLERANCE, rule.stop + TOLERANCE))
        for at in range(first, last):
            if vertical[at].start - TOLERANCE <= rule.at <= vertical[at].stop + TOLERANCE:
                owners[owner(len(horizontal) + at)] = owner(number)
    groups: dict[int, tuple[list[Ruling], list[Ruling]]] = {}
    for number, rule in enumerate([*horizontal, *vertical]):
        groups.setdefault(owner(number), ([], []))[number >= len(horizontal)].append(rule)
    return iter(groups.values())


def _units(graphics: PageGraphics) -> Iterator[_RuleGroup]:
    for horizontal, vertical in _connected(graphics.horizontal, graphics.vertical):
        if not horizontal:
            continue
        box = Box.around(
            [Box(rule.start, rule.at, rule.stop, rule.at) for rule in horizontal]
            + [Box(rule.at, rule.start, rule.at, rule.stop) for rule in vertical]
        )
        if box.width < _NARROWEST:
            continue
        if any(box.x0 + 3 * TOLERANCE < rule.at < box.x1 - 3 * TOLERANCE for rule in vertical):
            yield _RuleGroup(box, True)
        else:
            yield from (_RuleGroup(Box(rule.start, rule.at, rule.stop, rule.at), False) for rule in horizontal)


def _is_parted(level: Sequence[TextLine]) -> bool:
    """Whether there are gaps between lines, other than that after a list's marker or a heading's number."""
    first = level[0]
    numbered = MARKER.fullmatch(first.text) or SECTION_NUMBER.match(f"{first.text} x")
    if len(level) == 2 and numbered and level[1].x0 - first.x1 < 2 * first.size:
        return False
    return bool(gaps(level, COLUMN_GAP * first.size))


def _is_tabular(lines: Sequence[TextLine], box: Box) -> bool | None:
    """Whether the text between two rules is cells. None if it could be, as an empty row or a subtitle could."""
    if not lines:
        return None if box.height < _ONE_ROW else False
    if any(line.block or line.x0 < box.x0 - 3 * TOLERANCE or line.x1 > box.x1 + 3 * TOLERANCE for line in lines):
        return False
    rows = baseline_groups(lines)
    if any(
        CAPTION.match(row[0].text) and (len(row) == 1 or CAPTION.fullmatch(row[0].text.rstrip(".:"))) for row in rows
    ):
        return False
    em = lines[0].size
    if (
        min(line.top for line in lines) - box.y0 > _PADDING_ABOVE * em
        or box.y1 - max(line.bottom for line in lines) > _PADDING_BELOW * em
    ):
        return False
    wide = sum(line.x1 - line.x0 > _WIDE * box.width for line in lines)
    parted = sum(map(_is_parted, rows)) or sum(map(_is_parted, bands(lines)))
    if not parted:
        text = joined(rows[0]).text
        is_heading = (number := SECTION_NUMBER.match(text)) and "." in number[1]
        return None if len(rows) <= 2 and not (wide or is_heading or SOURCE.match(text)) else False
    return wide <= _FEW * parted and (parted >= _FEW * len(rows) or _is_blank_form(lines))


def _is_blank_form(lines: Sequence[TextLine]) -> bool:
    """A header over rows that have only their names."""
    header, *rows = baseline_groups(lines)
    return len(header) > 1 and len(rows) > 2 and all(row[-1].x1 < header[1].x0 for row in rows)


def _stacks(units: list[_RuleGroup]) -> Iterator[list[_RuleGroup]]:
    """Units of the same width, from the top down."""
    stacks: list[list[_RuleGroup]] = []
    for unit in sorted(units, key=lambda unit: unit.box.y0):
        for stack in stacks:
            if abs(stack[0].box.x0 - unit.box.x0) < _SAME_END > abs(stack[0].box.x1 - unit.box.x1):
                stack.append(unit)
                break
        else:
            stacks.append([unit])
    return iter(stacks)


def _stands_off(lines: Sequence[TextLine], above: _RuleGroup, below: _RuleGroup) -> bool:
    """Whether text keeps further from a whole grid beside it than a row of that grid would."""
    box, em = bounding_box(lines), lines[0].size
    margins = (above, box.y0 - above.box.y1), (below, below.box.y0 - box.y1)
    return any(unit.parted and unit.box.height > _ONE_ROW and margin > _STAND_OFF * em for unit, margin in margins)


def _areas(stack: Sequence[_RuleGroup], index: Index) -> Iterator[Box]:
    """The stretches of a stack that have cells between their units."""
    x0, x1 = min(unit.box.x0 for unit in stack), max(unit.box.x1 for unit in stack)
    top, bottom, proof = stack[0].box.y0, stack[0].box.y1, 2 * stack[0].parted
    for above, unit in itertools.pairwise(stack):
        strip = Box(x0, above.box.y1, x1, unit.box.y0)
        lines = index.within(strip)
        tabular = _is_tabular(lines, strip)
        if above.parted and unit.parted and tabular is None and (lines or strip.height > 3 * TOLERANCE):
            tabular = None if max(above.box.height, unit.box.height) < _ONE_ROW else False
        if lines and _stands_off(lines, above, unit):
            tabular = False
        if tabular is False or (tabular is None and not proof and (len(lines) != 1 or above.box.y0 != top)):
            if proof > 1:
                yield Box(x0, top, x1, bottom)
            top, proof = unit.box.y0, 0
        proof += bool(tabular) + 2 * unit.parted + bool(tabular and _is_blank_form(lines))
        if tabular or unit.parted:
            bottom = unit.box.y1
    if proof > 1:
        yield Box(x0, top, x1, bottom)


def ruled_areas(graphics: PageGraphics, index: Index) -> list[Box]:
    """The areas that may be tables, the smallest first, so that a frame around a table does not take its place."""
    found = [area for stack in _stacks(list(_units(graphics))) for area in _areas(stack, index)]
    return sorted(found, key=lambda box: box.area)
