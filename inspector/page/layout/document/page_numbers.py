"""Tells a page's number from other figures in its margins, such as an invoice's number, which may rise in step too."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.page.layout.graphics import TOLERANCE
from inspector.page.layout.page_summary import MarginPosition
from inspector.page.layout.patterns import CHAPTER_PAGE, ROMAN
from inspector.text.words import word_count

_PAGE_WORD = (
    r"(?:page|pg\.?|p\.|sheet|slide|folio|seite|blatt|folie|feuille|página|pagina|pág\.?|pag\.?|hoja|folha|blad|side"
    r"|sida|sivu|strona|strana|sayfa|стр\.?|страница|лист)"
)
_TOTAL = r"(?P<total>\s*(?:/|of|von|de|sur|di|van|av|af|z|из)\s*(?!(?:19|20)\d\d\b)\d{1,5})"
_NUMBER = rf"(?P<number>\d{{1,5}}|{ROMAN})"
_SEPARATORS = " |•·-–—,"
# The forms of a page number: "Page 2 of 9" anywhere in a text, "- 2 -" alone, "2 | Title" and "Title | 2".
_WORDED = re.compile(
    rf"(?:(?<![\w.]){_PAGE_WORD}(?![^\W\d])(?:\s*no\b\.?)?:?|(第))\s*{_NUMBER}"
    rf"(?(1)\s*[页頁](?:\W*共\s*\d+\s*[页頁])?|\b(?![-.,]\d){_TOTAL}?)",
    re.I,
)
_BARE = re.compile(rf"[-–—\[(|~•·★]?\s*{_NUMBER}{_TOTAL}?\s*(?:[-–—\])~•·★]|\|(?:\s*p ?a ?g ?e)?)?", re.I)
_LEADING = re.compile(rf"^{_NUMBER}(?P<bar>\s*[|•·]\s*|\s+[-–—]\s+)?(?(bar)|\s+)")
_TRAILING = re.compile(rf"(?P<bar>\s*[|•·]\s*|\s+[-–—]\s+|,\s+(?=\d+\s*(?:/|of)))?(?(bar)|\s+){_NUMBER}{_TOTAL}?$")
# What announces a number that is not the page's.
_IDENTIFIER_LABEL = re.compile(
    r"(?:[:：#№号]|\b(?:no|nr|nº|n°|num|number|nummer|numéro|número|id|ref|invoice|order|receipt|ticket|voucher|cheque"
    r"|account|customer|batch|lot|week|day|unit|room|exhibit|rechnung|facture|factura|fattura|factuur|сч[её]т)\.?)$",
    re.I,
)
_MONTH = re.compile(r"(?i:jan|feb|ma[ryi]|apr|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?,? \d{4}\b")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}

# A number rises with the pages if it does so on at least this many.
_MIN_REPEATS = 2
# What recurs on fewer than one in so many pages may do so by chance.
_CHANCE_PAGES = 30
# With fewer pages than this, what recurs proves little, so a page number is known by its form alone.
_ENOUGH_PAGES = 3
# A number with more digits than this is then taken for a year.
_MAX_PAGE_DIGITS = 3
# A page number with only a space between it and other words is at most this far ahead of the page's position.
_MAX_LEAD = 2
# A number that stands alone at the top and is this far ahead of its page may well be an invoice's, so it stays.
_SERIAL_LEAD = 1000


class MarginText(NamedTuple):
    page: int
    label: str | None  # The page's label in the file.
    position: MarginPosition
    text: str


class _PrintedNumber(NamedTuple):
    where: slice
    value: int
    certain: bool  # Its wording or the page's label shows what it counts.


def beyond_chance(pages: int) -> float:
    """On how many of the pages something must recur to be no accident."""
    return max(_MIN_REPEATS, pages / _CHANCE_PAGES)


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    values = [_ROMAN_VALUES.get(letter, 0) for letter in number.lower()]
    return sum(-value if value < following else value for value, following in itertools.pairwise([*values, 0]))


def _possible_numbers(text: str) -> Iterator[re.Match[str]]:
    if bare := _BARE.fullmatch(text) or CHAPTER_PAGE.fullmatch(text):
        yield bare
    else:
        yield from filter(None, (_WORDED.search(text), _LEADING.search(text), _TRAILING.search(text)))


def _worded_number(match: re.Match[str]) -> slice | None:
    """Where "Page 2" stands, with the separator beside it, unless it is part of a sentence."""
    text = match.string
    before, after = text[: match.start()].rstrip(), text[match.end() :].lstrip()
    follows_word = before and before[-1] not in _SEPARATORS and match[0][0].islower() and not match["total"]
    if follows_word or after[:1].islower():
        return None
    return slice(len(before.rstrip(_SEPARATORS)), match.end() if before else len(text) - len(after.lstrip(_SEPARATORS)))


def _belongs_to_words(match: re.Match[str], offset: int) -> bool:
    """Whether a number at one end of a text is part of what the text says, as in "Parcel 2 of 4" or "3 May 2024"."""
    text = match.string
    if _IDENTIFIER_LABEL.search(text[: match.start()]) or _MONTH.match(text, match.end()):
        return True
    return not match["bar"] and (offset > _MAX_LEAD or word_count(text) < 2 or bool(match.groupdict().get("total")))


def _page_number(margin: MarginText, beside: str, offsets: Counter[int], pages: int) -> _PrintedNumber | None:
    """The page's number in a margin's text. `beside` is the text to its left on the same row.

    `offsets` counts the pages for each difference between a printed number and the page's position in the file.
    """
    for match in _possible_numbers(margin.text):
        number = match["number"]
        value = _value(number)
        offset, is_label = value - margin.page, number == margin.label
        counts_pages = (
            is_label
            or offsets[offset] >= beyond_chance(pages)
            or (offsets[offset] >= _MIN_REPEATS and match[0] == margin.text)
        )
        plausible = pages < _ENOUGH_PAGES and (
            len(number) <= _MAX_PAGE_DIGITS if number.isdecimal() else number.islower() and number != "c"
        )
        if match.re is _WORDED:
            if (where := _worded_number(match)) and (counts_pages or plausible or not offset or match["total"]):
                return _PrintedNumber(where, value, certain=True)
        elif match.re is CHAPTER_PAGE:
            is_at_foot = not (margin.position.top or _IDENTIFIER_LABEL.search(beside))
            if (counts_pages and is_at_foot) or margin.text == margin.label:
                return _PrintedNumber(slice(*match.span()), value, certain=False)
        elif number.startswith("0") and (offset > _MAX_LEAD or len(number) > _MAX_PAGE_DIGITS):
            continue  # A serial number.
        elif match.re is _BARE:
            is_serial = offset >= _SERIAL_LEAD and margin.position.top and number == margin.text
            is_identifier = not is_label and (is_serial or (offset > _MAX_LEAD and _IDENTIFIER_LABEL.search(beside)))
            if (counts_pages or plausible or not offset) and not is_identifier:
                return _PrintedNumber(slice(*match.span()), value, is_label)
        elif counts_pages or (match["bar"] and plausible):
            is_apart = margin.position.number_apart and offsets[offset] >= _ENOUGH_PAGES and offset < _SERIAL_LEAD
            if not _belongs_to_words(match, 0 if is_label or is_apart else offset):
                return _PrintedNumber(slice(*match.span()), value, is_label)
    return None


def _text_beside(before: MarginText | None, margin: MarginText) -> str:
    if not before or (before.page, before.position.top) != (margin.page, margin.position.top):
        return ""
    return before.text if abs(before.position.depth - margin.position.depth) < TOLERANCE else ""


def find_page_numbers(margins: Sequence[MarginText], pages: int) -> list[slice | None]:
    """The part of each text that gives its page's number. The texts come in reading order."""
    printed = {
        (one.page, _value(match["number"]) - one.page) for one in margins for match in _possible_numbers(one.text)
    }
    offsets = Counter(offset for _, offset in printed)
    numbers = [
        _page_number(margin, _text_beside(before, margin), offsets, pages)
        for before, margin in zip([None, *margins], margins, strict=False)
    ]
    # Where a page states its number, another figure that rises with the pages counts something else.
    stated = {one.page: number.value for one, number in zip(margins, numbers, strict=True) if number and number.certain}
    # The same holds where the page has a number that is close to its position in the file.
    near = {
        one.page: number.value
        for one, number in zip(margins, numbers, strict=True)
        if number and abs(number.value - one.page) <= _MAX_LEAD and offsets[number.value - one.page] > pages / 2
    }
    stated = (near if pages >= _ENOUGH_PAGES else {}) | stated
    return [
        number.where if number and (number.certain or stated.get(one.page, number.value) == number.value) else None
        for one, number in zip(margins, numbers, strict=True)
    ]
