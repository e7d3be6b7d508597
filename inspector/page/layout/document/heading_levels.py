"""The levels of headings that were told by their looks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.blocks.heading_score import FontStyle
from inspector.page.layout.patterns import SECTION_NUMBER

_DEEPEST = 6


class DetectedHeading(NamedTuple):
    text: str
    font_style: FontStyle | None
    level: int | None  # Where the outline gives it.
    estimated: bool  # Its size is a recogniser's estimate.


def _depth(text: str) -> int:
    number = SECTION_NUMBER.match(text)
    return number[1].count(".") + 1 if number else 0


def _weight(font_style: FontStyle) -> tuple[float, bool, bool]:
    return round(font_style.size), font_style.bold, not font_style.italic


def heading_levels(headings: Sequence[DetectedHeading]) -> list[int]:
    """Each heading goes under the nearest one before it that is weightier: larger, bolder, or with a shorter number."""
    known: defaultdict[FontStyle | None, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if heading.level:
            known[heading.font_style][heading.level] += 1
    levels = []
    above: list[tuple[DetectedHeading, int]] = []
    for heading in headings:
        level = heading.level
        if not level and heading.font_style and heading.font_style in known:
            level = known[heading.font_style].most_common(1)[0][0]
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


def _outranks(upper: DetectedHeading, lower: DetectedHeading) -> bool:
    if not upper.font_style or not lower.font_style:
        return True
    depths = _depth(upper.text), _depth(lower.text)
    if all(depths) and depths[0] != depths[1]:
        return depths[0] < depths[1]
    one, other = _weight(upper.font_style), _weight(lower.font_style)
    return one > other or (one == other and upper.text.isupper() and not lower.text.isupper() and not all(depths))
