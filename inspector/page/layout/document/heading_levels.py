"""Gives each heading its level, from the outline, its section number, its tag and its font style."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.page.layout.blocks.heading_score import FontStyle
from inspector.page.layout.document.numbering import NumberForm, SectionNumber
from inspector.page.layout.patterns import ABSTRACT, CONTENTS_TITLE

# Markdown and HTML have no deeper level.
_MAX_LEVEL = 6
# Sections with these numbers hold those with figures, whatever the tags or the type say.
_ALWAYS_OVER_FIGURES = NumberForm.HAN, NumberForm.HAN_IN_BRACKETS
# In the same type, "A." subdivides "I.".
_ROMAN_OVER_LETTER = NumberForm.ROMAN, NumberForm.LETTER


class DetectedHeading(NamedTuple):
    text: str
    number: SectionNumber | None
    style: FontStyle | None
    level: int | None  # If the outline or a tag gives it.
    in_outline: bool
    is_title: bool = False  # It opens the document, and another heading follows at once.


class _OpenSection(NamedTuple):
    heading: DetectedHeading
    level: int


def _prominence(style: FontStyle) -> tuple[float, bool, bool]:
    return round(style.size), style.bold, not style.italic


def _outranks(upper: DetectedHeading, lower: DetectedHeading) -> bool:
    if CONTENTS_TITLE.fullmatch(upper.text) or (lower.number and ABSTRACT.fullmatch(upper.text)):
        return False
    if upper.number and lower.number and (contains := upper.number.contains(lower.number)) is not None:
        return contains
    if not upper.style or not lower.style:
        return True
    one, other = _prominence(upper.style), _prominence(lower.style)
    if one == other and upper.is_title and not upper.number and lower.number:
        return True
    if one == other and upper.number and lower.number and (upper.number.form, lower.number.form) == _ROMAN_OVER_LETTER:
        return True
    is_other_series = not lower.number or bool(upper.number and upper.number.form != lower.number.form)
    return one > other or (one == other and upper.text.isupper() and not lower.text.isupper() and is_other_series)


def _subdivides(heading: DetectedHeading, sections: Sequence[_OpenSection]) -> bool:
    """Whether an unnumbered title has the type of the open subsection, whose own parent has a larger one."""
    if heading.number or len(sections) == 1 or not heading.style:
        return False
    parent, last = sections[-2].heading, sections[-1].heading
    is_alike = last.number and last.number.is_subsection and last.style == heading.style
    return bool(is_alike and parent.number and parent.style and _prominence(parent.style) > _prominence(heading.style))


def _level_by_number(number: SectionNumber, sections: Sequence[_OpenSection], declared: int | None) -> int | None:
    """The level of the open section that this number follows, or one below the section that it subdivides."""
    for section in reversed(sections):
        if (other := section.heading.number) and number.follows(other):
            return section.level
        if other and other.contains(number):
            is_parent = number.is_subsection and number.parts[:-1] == other.parts
            is_ranked = number.form < NumberForm.DECIMAL or other.form in _ALWAYS_OVER_FIGURES
            is_too_high = declared is not None and declared <= section.level and is_ranked
            return min(section.level + 1, _MAX_LEVEL) if is_parent or is_too_high else None
    return None


def _level_in_series(
    heading: DetectedHeading, last: _OpenSection | None, sections: Sequence[_OpenSection]
) -> int | None:
    """The level of the number before this one, if only unnumbered headings, such as a chart's title, have closed it."""
    if not (last and heading.number and last.heading.number and heading.number.follows(last.heading.number)):
        return None
    if heading.number.parts[:-1] != last.heading.number.parts[:-1]:
        return None
    is_within_other = any(one.heading.number and one.heading.number.contains(heading.number) for one in sections)
    return last.level if last.heading.style == heading.style and not is_within_other else None


def heading_levels(headings: Sequence[DetectedHeading]) -> list[int]:
    """Where neither the outline nor the numbering tells, a heading goes under the nearest that is larger or bolder."""
    declared: defaultdict[FontStyle | None, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if heading.level:
            declared[heading.style][heading.level] += 1
    levels = []
    sections: list[_OpenSection] = []
    last_of_rank: dict[tuple[NumberForm, int], _OpenSection] = {}
    for heading in headings:
        level = heading.level
        if not level and heading.style and (counts := declared.get(heading.style)):
            level = max(counts, key=counts.__getitem__)
        if heading.number and not heading.in_outline:
            level = _level_by_number(heading.number, sections, level) or level
            level = level or _level_in_series(heading, last_of_rank.get(heading.number.rank), sections)
        if level:
            while sections and sections[-1].level >= level:
                sections.pop()
        else:
            while sections and not (_outranks(sections[-1].heading, heading) or _subdivides(heading, sections)):
                sections.pop()
            level = min(sections[-1].level + 1, _MAX_LEVEL) if sections else 1
        sections.append(_OpenSection(heading, level))
        if heading.number:
            last_of_rank[heading.number.rank] = sections[-1]
        levels.append(level)
    return levels
