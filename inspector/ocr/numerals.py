"""Roman numerals, whose strokes recognisers take for `l`, or in Cyrillic for `П` and `Ш`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from inspector.ocr.results import OcrWord

_LOOK_ALIKES = str.maketrans({**dict.fromkeys("l|!]", "I"), "П": "II", "Ш": "III", "Х": "X", "У": "V"})
_CANDIDATE = re.compile(r"(?:[IVXl|]{2,}|[ХУПШ][ХУПШI!|\]]*)(?=[.,:;)]*\s*$)")
_NUMERAL = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
# `Il`, `Ill` and `П` are words or initials too, so they count as numerals only after a word that numbers follow.
_NUMBERED = re.compile(
    "(?:part|chapter|section|article|annex|appendix|schedule|title|volume|book|act|table|figure|phase|stage|type|class"
    "|level|grade|tier|war|teil|kapitel|anhang|partie|chapitre|titre|annexe|parte|capítulo|anexo)s?"
    "|(?:част|глав|стать|раздел|том|книг|приложени|таблиц)[аеиыуьяю]?",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"(?:век|квартал|столети)\w{0,2}\b|вв?\.")


def _mended(before: str, word: OcrWord, after: str) -> OcrWord:
    if not (match := _CANDIDATE.match(word.text)):
        return word
    numeral = match[0].translate(_LOOK_ALIKES)
    plain = match[0].isascii() and set(numeral) != {"I"}
    expected = _NUMBERED.fullmatch(before.strip()) or _COUNTED.match(after)
    if _NUMERAL.fullmatch(numeral) and (plain or expected):
        return word._replace(text=numeral + word.text[match.end() :])
    return word


def with_numerals(words: Sequence[OcrWord]) -> tuple[OcrWord, ...]:
    texts = ["", *(word.text for word in words), ""]
    return tuple(map(_mended, texts, words, texts[2:]))
