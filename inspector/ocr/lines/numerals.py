"""Roman numerals, whose strokes recognisers take for `l`, or in Cyrillic for `П` and `Ш`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from inspector.ocr.results import OcrWord

_HOMOGLYPHS = str.maketrans({**dict.fromkeys("l|!]", "I"), "П": "II", "Ш": "III", "Х": "X", "У": "V"})
_MISREAD_NUMERAL = re.compile(r"(?:[IVXl|]{2,}|[ХУПШ][ХУПШI!|\]]*)(?=[.,:;)]*\s*$)")
_NUMERAL = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
# `Il`, `Ill` and `П` are words or initials too, so they count as numerals only after a word such as "Part".
_WORD_BEFORE_NUMERAL = re.compile(
    "(?:part|chapter|section|article|annex|appendix|schedule|title|volume|book|act|table|figure|phase|stage|type|class"
    "|level|grade|tier|war|teil|kapitel|anhang|partie|chapitre|titre|annexe|parte|capítulo|anexo)s?"
    "|(?:част|глав|стать|раздел|том|книг|приложени|таблиц)[аеиыуьяю]?",
    re.IGNORECASE,
)
# Russian words that follow a numeral: century and quarter.
_WORD_AFTER_NUMERAL = re.compile(r"(?:век|квартал|столети)\w{0,2}\b|вв?\.")


def _corrected(before: str, word: OcrWord, after: str) -> OcrWord:
    if not (match := _MISREAD_NUMERAL.match(word.text)):
        return word
    numeral = match[0].translate(_HOMOGLYPHS)
    plain = match[0].isascii() and set(numeral) != {"I"}
    expected = _WORD_BEFORE_NUMERAL.fullmatch(before.strip()) or _WORD_AFTER_NUMERAL.match(after)
    if _NUMERAL.fullmatch(numeral) and (plain or expected):
        return word._replace(text=numeral + word.text[match.end() :])
    return word


def with_numerals(words: Sequence[OcrWord]) -> tuple[OcrWord, ...]:
    texts = ["", *(word.text for word in words), ""]
    return tuple(map(_corrected, texts, words, texts[2:]))
