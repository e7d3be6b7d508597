"""What the wording of a line says about its part on the page."""

from __future__ import annotations

import re

# Each part may be missing, so the ends see to it that not all are.
ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[ivxlc])"

# Symbol and Wingdings bullets reach the text layer as private-use characters.
BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙►▶▸➢➤➔❖◆◇♦✓✔❑❒\uf020-\uf0ff]|[·・](?=\s)")
MARKER = re.compile(
    rf"{BULLET.pattern}|(?:[-–—*+]|\(?(?:\d{{1,3}}|[a-zA-Zа-я]|(?i:{ROMAN}))\)|(?:\d{{1,3}}|[a-zA-Z]|(?i:{ROMAN}))\."
    r"|\[\d{1,3}\])(?=\s|$)|\d{1,2}、|（[\d一二三四五六七八九十]{1,2}）|[①-⑳]"
)
NOTE_MARK = re.compile(r"(?:\d{1,3}(?![\d,%]|\.\d)|[*∗†‡§¶¹²³⁴-⁹])")
SECTION_NUMBER = re.compile(rf"((?:\d{{1,2}}|[A-Z](?=\.)|(?i:{ROMAN})(?=\.))(?:\.\d{{1,3}})*)\.?\s+(?=\S)")
DIVISION = re.compile(
    rf"(?i:chapter|part|appendix|annex|section|article|item|kapitel|chapitre|capítulo|глава)\s+(?:\d+|[A-Z]|(?i:{ROMAN}))\b"
    r"|第\s*[\d一二三四五六七八九十百]+\s*[章节節部条條]|[一二三四五六七八九十]{1,3}、"
)
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura)?s?|tab(?:le|elle|leau|la|ela)?|diagram|chart|graph|exhibit|plate|scheme|listing|algorithm|map"
    r"|photo|image|illustration|abb(?:ildung)?|рис(?:унок)?|таблица|[图圖図表])"
    r"(?:\.?\s*(?:[A-Z]?[-.]?\d+(?:[-–.]\d+)*[a-zA-Z]?|[IVX]+\b|[A-Z](?=[.:]))(?![\d,)]|[-–.]\d|\s+[a-zа-я(])|:)"
)
TABLE_CAPTION = re.compile(r"(?i:tab|таб|表)")
LABEL = re.compile(r"[^\W\d_]{1,12}(?::\s|：)")
SOURCE = re.compile(r"(?i:sources?|notes?)\s*:")
LEADERS = re.compile(r"(?:[.·…_] ?){4}\s*(?:\d{1,4}|[ivxlcIVXLC]{1,7})(?:, ?\d+)*$|(?:\. ?){8}")
INDEX_ENTRY = re.compile(r", \d{1,4}(?:[-–]\d{1,4})?,?$")
PAGE_NUMBER = re.compile(rf"\d{{1,4}}|{ROMAN}")
CURRENCIES = frozenset("$€£¥")
NUMERIC = re.compile(r"[-–−+±<>≤≥~(*]*\s?[$€£¥]?\s?\d[\d.,\s±/:–-]*[%)*†a-zA-Zμµ]{0,3}|[-–—]")
MATHEMATICS = re.compile(r"[=∑∏∫√∂∇≈≠≡≤≥∈∀∃⊂⊆\U0001d400-\U0001d7ff]")
