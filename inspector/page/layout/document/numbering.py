"""Reads the number at the start of a heading, and tells which of two numbers is the higher in rank."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import NamedTuple

from inspector.page.layout.patterns import ROMAN

_HAN = "[一二三四五六七八九十百零〇]"


class NumberForm(IntEnum):
    """In the order in which documents usually nest them."""

    PART = 1
    CHAPTER = 2
    SECTION = 3
    ARTICLE = 4
    HAN = 5  # 一、
    HAN_IN_BRACKETS = 6  # （一）
    ROMAN = 7
    LETTER = 8
    DECIMAL = 9
    IN_BRACKETS = 10
    LETTER_IN_BRACKETS = 11


_FORMS = {
    NumberForm.PART: rf"(?i:part|teil|partie|parte|часть|раздел)\s+(?:\d+|(?i:{ROMAN})|[A-Z])\b"
    rf"|第\s*(?:\d+|{_HAN}+)\s*[编編篇部卷]",
    NumberForm.CHAPTER: r"(?i:chapter|appendix|annex|kapitel|anhang|chapitre|capítulo|глава|приложение)"
    r"\s+(?:\d+|[A-ZА-Я]+)\b"
    rf"|第\s*(?:\d+|{_HAN}+)\s*章|附[录錄]\s*[A-Z\d]",
    NumberForm.SECTION: rf"第\s*(?:\d+|{_HAN}+)\s*[节節]",
    NumberForm.ARTICLE: r"(?:(?i:article|artikel|artículo|articolo|статья)|§)\s+(?:\d+|[IVXL]+)\b"
    rf"|第\s*(?:\d+|{_HAN}+)\s*[条條]",
    NumberForm.HAN: rf"{_HAN}{{1,3}}\s*[、．.]",
    NumberForm.HAN_IN_BRACKETS: rf"[(（]\s*{_HAN}{{1,3}}\s*[)）]",
    NumberForm.DECIMAL: r"(?P<parts>\d{1,2}(?:[.．]\d{1,3})*|[A-Z](?:\.\d{1,3})+)"
    r"(?:[.．、]?\s+|[.．、]?(?=[぀-鿿])(?![年月日个個]))",
    NumberForm.ROMAN: r"[IVX]{1,5}\.\s",
    NumberForm.LETTER: r"[A-Z]\.\s",
    NumberForm.IN_BRACKETS: r"[(（]\d{1,2}[)）]",
    NumberForm.LETTER_IN_BRACKETS: r"\([a-z]\)\s",
}
_PATTERNS = {form: re.compile(pattern) for form, pattern in _FORMS.items()}
_FIGURE = re.compile(r"\d+|(?<=\s)[A-Z]\b")
# Authors nest these two in either order with figures, so only the type tells their rank.
_UNRANKED = NumberForm.ROMAN, NumberForm.LETTER


class SectionNumber(NamedTuple):
    form: NumberForm
    parts: tuple[str, ...]  # ("3", "1") for 3.1. Empty where the number is not in figures.

    @property
    def rank(self) -> tuple[NumberForm, int]:
        return self.form, len(self.parts) if self.form is NumberForm.DECIMAL else 1

    @property
    def is_subsection(self) -> bool:
        return len(self.parts) > 1

    def follows(self, other: SectionNumber) -> bool:
        """Whether it is a later number of the same series. Where a single figure starts again, that is not known."""
        if self.rank != other.rank or self.form in _UNRANKED:
            return False
        if self.form in (NumberForm.DECIMAL, NumberForm.IN_BRACKETS) and not self.is_subsection:
            return int(self.parts[0]) == int(other.parts[0]) + 1
        return True

    def contains(self, other: SectionNumber) -> bool | None:
        """Whether a section with this number holds one with the other. None if the numbers do not tell."""
        if other.is_subsection and self.parts and other.parts[: len(self.parts)] == self.parts:
            return len(other.parts) > len(self.parts)
        if self.form in _UNRANKED or other.form in _UNRANKED or self.rank == other.rank:
            return None
        if self.is_subsection and other.rank == (NumberForm.DECIMAL, 1):
            chapter = self.parts[0]  # An appendix has a letter here.
            if not chapter.isdecimal() or int(other.parts[0]) <= int(chapter):
                return None  # A count that starts again within a subsection.
        return self.rank < other.rank


def section_number(title: str) -> SectionNumber | None:
    for form, pattern in _PATTERNS.items():
        if match := pattern.match(title):
            parts = re.split("[.．]", match["parts"]) if form is NumberForm.DECIMAL else _FIGURE.findall(match[0])
            return SectionNumber(form, tuple(parts))
    return None
