"""Patterns in a line's wording that show its role on the page."""

from __future__ import annotations

import re
from collections.abc import Sequence

# Every part of a Roman numeral is optional, so the assertions at both ends keep the match from being empty.
ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[ivxlc])"

# Symbol and Wingdings bullets reach the text layer as private-use characters.
BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙►▶▸➢➤➔❖◆◇♦✓✔❑❒\uf020-\uf0ff]|[·・](?=\s)")
# What a list item starts with: a bullet, a dash, or a number or letter with its punctuation. A long number
# may fill the indent, and touch its text.
MARKER = re.compile(
    rf"{BULLET.pattern}|(?:[-–—*+]|\(?(?:\d{{1,3}}|[a-zA-Zа-я]|(?i:{ROMAN}))\)|(?:\d{{1,3}}|[a-zA-Z]|(?i:{ROMAN}))\."
    r"|\[\d{1,3}\])(?=\s|$)|(?:\d{2,3}|[ivx]{2,4})\.(?=[A-Z][a-z ]|[一-鿿])"
    r"|\d{1,2}(?:、|．(?!\d))|（[\d一二三四五六七八九十]{1,2}）|[①-⑳]"
)
# What a footnote starts with.
NOTE_MARK = re.compile(r"(?:\d{1,3}(?![\d,%]|\.\d)|[⁰¹²³⁴-⁹]{1,3}|[*∗†‡§¶])")
SECTION_NUMBER = re.compile(rf"(?P<number>(?:\d{{1,2}}|[A-Z](?=\.)|(?i:{ROMAN})(?=\.))(?:\.\d{{1,3}})*)\.?\s+(?=\S)")
_NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|twenty"
# "Chapter 3", "Appendix B" and their like.
CHAPTER_LABEL = re.compile(
    rf"(?i:chapter|part|appendix|annex|section|article|item|kapitel|chapitre|capítulo|глава"
    rf"|artikel|artículo|articolo|статья|раздел|часть)"
    rf"\s+(?:\d+|[A-Z]|(?i:{ROMAN}|{_NUMBER_WORDS}))\b"
    r"|第\s*[\d一二三四五六七八九十百]+\s*[章节節部条條编編篇]|[一二三四五六七八九十]{1,3}、"
)
ABSTRACT = re.compile(r"abstract|zusammenfassung|résumé|resumen|resumo|аннотация|[摘概]\s*要", re.IGNORECASE)
CONTENTS_TITLE = re.compile(
    r"(?:table of )?contents|list of (?:figures|tables)|inhalt(?:sverzeichnis)?|sommaire|table des matières|[ií]ndice"
    r"|содержание|оглавление|目\s*[录錄次]",
    re.IGNORECASE,
)
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura)?s?|tab(?:le|elle|leau|la|ela)?|diagram|chart|graph|exhibit|plate|scheme|listing|algorithm|map"
    r"|photo|image|illustration|abb(?:ildung)?|рис(?:унок)?|таблица|[图圖図表])"
    r"(?:\.?\s*(?:[A-Z]{0,2}[-.]?\d+(?:[-–.]\d+)*[a-zA-Z]?+|[IVX]+\b|[A-Z](?=[.:]))(?![\d,)]|[-–.]\d|\s+[a-zа-я(])|:)"
)
TABLE_CAPTION = re.compile(r"(?i:tab|таб|表)")
# A word and a colon, as in "Date: 4 May".
FIELD_LABEL = re.compile(r"[^\W\d_]{1,12}(?::\s|：)")
# The line under a table or chart that credits it.
SOURCE_NOTE = re.compile(r"(?i:sources?|notes?|quellen?|fuente|fonte|bron|источник|(?:资料|数据)?来源|注)\s*[:：]")
URL = re.compile(r"(?:https?://|ftp://|www\.)\S+")
# The foot of a table that goes on. A row may also start with "Continued", as in "Continued operations".
CONTINUATION_NOTE = re.compile(r"(?i)\W*(?:table )?continue[ds](?: overleaf| on (?:the )?(?:next|following) page)?\W*")
# The dots that lead to a page number in a table of contents.
_LEADERS = re.compile(r"(?:[.·…_．] ?){4}\s*(?:\d{1,4}|[ivxlcIVXLC]{1,7})(?:, ?\d+)*$|(?:[.．] ?){8}")
PAGE_NUMBER = re.compile(rf"\d{{1,4}}|{ROMAN}")
# "5-12" or "A-3", where each chapter counts its own pages.
CHAPTER_PAGE = re.compile(r"(?:\d{1,2}|[A-Z]{1,2})[-–](?P<number>[1-9]\d?)")
CURRENCIES = frozenset("$€£¥")
NUMERIC = re.compile(
    r"[-–−+±<>≤≥~(*]*\s?[$€£¥]?\s?\d[\d.,\s±/:–-]*(?:[eE][-−+]\d+)?[%)*∗†‡a-zA-Zμµ]{0,3}[⁰¹²³⁴-⁾]*|[-–—]"
)
_YEAR = re.compile(r"(?:19|20)\d\d\b(?![.,]\d)")
EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3})*[a-z]?\)")
MATHEMATICS = re.compile(r"[=∑∏∫√∂∇≈≠≡≤≥∈∀∃⊂⊆\U0001d400-\U0001d7ff]")

# Characters at the end of a line that are searched for leaders. Searching whole lines would be slow.
_LEADERS_TAIL = 40


def ends_with_leaders(text: str) -> bool:
    return bool(_LEADERS.search(text[-_LEADERS_TAIL:]))


def is_figure(text: str) -> bool:
    """Whether a cell's text is a number other than a year, which may be a column's name."""
    return bool(NUMERIC.fullmatch(text)) and not _YEAR.match(text)


def share(answers: Sequence[object]) -> float:
    """The share of these matches or other answers that are true."""
    return sum(map(bool, answers)) / len(answers) if answers else 0
