"""Gives each heading its level, from the outline, its section number and its font style."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.blocks.heading_score import FontStyle
from inspector.page.layout.patterns import SECTION_NUMBER

# Markdown and HTML have no deeper level.
_MAX_LEVEL = 6


class DetectedHeading(NamedTuple):
    text: str
    style: FontStyle | None
    level: int | None  # If the outline gives it.
    from_ocr: bool


class _OpenSection(NamedTuple):
    heading: DetectedHeading
    level: int


def _number_depth(text: str) -> int:
    """2 for "3.1 Results", and 0 for a title without a number."""
    section = SECTION_NUMBER.match(text)
    return section["number"].count(".") + 1 if section else 0


def _prominence(style: FontStyle) -> tuple[float, bool, bool]:
    return round(style.size), style.bold, not style.italic


def _outranks(upper: DetectedHeading, lower: DetectedHeading) -> bool:
    if not upper.style or not lower.style:
        return True
    upper_depth, lower_depth = _number_depth(upper.text), _number_depth(lower.text)
    both_numbered = upper_depth and lower_depth
    if both_numbered and upper_depth != lower_depth:
        return upper_depth < lower_depth
    one, other = _prominence(upper.style), _prominence(lower.style)
    return one > other or (one == other and upper.text.isupper() and not lower.text.isupper() and not both_numbered)


def heading_levels(headings: Sequence[DetectedHeading]) -> list[int]:
    """Each heading goes under the nearest one before it that is larger, bolder, or has a shorter section number."""
    outline_levels: defaultdict[FontStyle | None, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if heading.level:
            outline_levels[heading.style][heading.level] += 1
    levels = []
    sections: list[_OpenSection] = []
    for heading in headings:
        level = heading.level
        if not level and heading.style and (counts := outline_levels.get(heading.style)):
            level = max(counts, key=counts.__getitem__)
        if not level and (depth := _number_depth(heading.text)):
            # Sizes from OCR scatter, so there the numbers alone tell which headings are siblings.
            siblings = (one for one in sections if _number_depth(one.heading.text) == depth)
            level = next((one.level for one in siblings if one.heading.from_ocr or heading.from_ocr), None)
        if level:
            while sections and sections[-1].level >= level:
                sections.pop()
        else:
            while sections and not _outranks(sections[-1].heading, heading):
                sections.pop()
            level = min(sections[-1].level + 1, _MAX_LEVEL) if sections else 1
        sections.append(_OpenSection(heading, level))
        levels.append(level)
    return levels
