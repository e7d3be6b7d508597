"""The levels of headings that were told by their looks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.looks import Look
from inspector.page.layout.patterns import SECTION_NUMBER

_DEEPEST = 6


class Heading(NamedTuple):
    text: str
    look: Look | None
    level: int | None  # Where the outline gives it.
    estimated: bool  # Its size is a recogniser's estimate.


def _depth(text: str) -> int:
    number = SECTION_NUMBER.match(text)
    return number[1].count(".") + 1 if number else 0


def _weight(look: Look) -> tuple[float, bool, bool]:
    return round(look.size), look.bold, not look.italic


def heading_levels(headings: Sequence[Heading]) -> list[int]:
    """Each heading goes under the nearest one before it that is weightier: larger, bolder, or with a shorter number."""
    known: defaultdict[Look | None, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if heading.level:
            known[heading.look][heading.level] += 1
    levels = []
    above: list[tuple[Heading, int]] = []
    for heading in headings:
        level = heading.level
        if not level and heading.look and heading.look in known:
            level = known[heading.look].most_common(1)[0][0]
        if not level and (depth := _depth(heading.text)):
            # Estimated sizes scatter, so there the numbers alone tell which headings are siblings.
            unsure = (own for one, own in above if (one.estimated or heading.estimated) and _depth(one.text) == depth)
            level = next(unsure, None)
        if level:
            while above and above[-1][1] >= level:
                above.pop()
        else:
            while above and not _outranks(above[-1][0], heading):
                above.pop()
            level = min(above[-1][1] + 1, _DEEPEST) if above else 1
        above.append((heading, level))
        levels.append(level)
    return levels


def _outranks(upper: Heading, lower: Heading) -> bool:
    if not upper.look or not lower.look:
        return True
    depths = _depth(upper.text), _depth(lower.text)
    if all(depths) and depths[0] != depths[1]:
        return depths[0] < depths[1]
    one, other = _weight(upper.look), _weight(lower.look)
    return one > other or (one == other and upper.text.isupper() and not lower.text.isupper() and not all(depths))
