"""Choosing among PP-OCR's spellings of a word by the page's language. The model itself has no dictionary.

Only spellings that the model found likely are considered, so a clearly printed name or misprint stays as it is.
"""

from __future__ import annotations

import re
from collections import ChainMap, Counter
from collections.abc import Mapping, Sequence

from inspector.model import DOUBTFUL
from inspector.ocr.results import OcrLine, OcrWord, RivalSpelling
from inspector.text.language import guess_language
from inspector.text.word_lists import rarities

WORD_PART = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")  # What a dictionary lists: a word without its punctuation.
SIGN = re.compile(r"[^\w\s]")
# A page is in a language if it has so many sure words of so many letters, and this share of them is in the list.
_ENOUGH_WORDS, _LONG_WORD, _LISTED_SHARE = 5, 4, 0.5
# These are added to a rival's own cost: for each step of a listed word's rarity, or else for an unlisted word.
_RARITY_COST, _UNLISTED_COST = 0.008, 9.0
_DROP_COST = 1.5  # For each letter that a rival lacks. Short words are common, so they would win too easily.
_REPEATED_RARITY = 400  # A name that was surely read twice on the page counts as a word of this rarity.
_LETTERS_PER_DIGIT = 2  # With no more letters than this for each digit, a word is a code, and stays as it is.
_AMOUNT_AFTER_S = re.compile(r"S\d+(?:[.,]\d{2,3})+[.,]?")  # A fax loses the thin stroke of a dollar sign.
_RESPELT_CONFIDENCE = DOUBTFUL - 0.01  # A word that the dictionary changed is marked.


def _parts(text: str) -> list[str]:
    return WORD_PART.findall(text.replace("’", "'"))


class Speller:
    def __init__(self, lines: Sequence[OcrLine]) -> None:
        """It learns the language and the repeated names from these lines of a page."""
        sure = " ".join(word.text for line in lines for word in line.words if word.confidence >= DOUBTFUL)
        words = [word for word in _parts(sure.casefold()) if word.isalpha()]
        long = [word for word in words if len(word) >= _LONG_WORD]
        has_rivals = any(word.rivals for line in lines for word in line.words)
        language = guess_language(words) if has_rivals and len(long) >= _ENOUGH_WORDS else None
        listed = rarities(language) if language else {}
        self._listed = listed if sum(word in listed for word in long) >= _LISTED_SHARE * len(long) else {}
        self._repeated = {word: _REPEATED_RARITY for word, count in Counter(long).items() if count > 1}

    def respelt(self, line: OcrLine) -> OcrLine:
        """The line with the likeliest spelling of each word, and without the rivals."""
        words = line.words
        if self._listed and any(word.rivals for word in words):
            # A line may be in another language than its page.
            language = guess_language(line.text.casefold().split())
            listed = ChainMap(self._listed, rarities(language) if language else {}, self._repeated)
            words = tuple(_likeliest(word, listed) for word in words)
        return line._replace(words=tuple(word._replace(rivals=()) for word in words))


def _cost(part: str, listed: Mapping[str, int]) -> float:
    rarity = listed.get(part.casefold())
    is_word = part.replace("'", "").isalpha() and (part.isupper() or part.islower() or part.istitle())
    return _RARITY_COST * rarity if is_word and rarity is not None else _UNLISTED_COST


def _likeliest(word: OcrWord, listed: Mapping[str, int]) -> OcrWord:
    own = RivalSpelling(word.text.strip(), 0)
    if _AMOUNT_AFTER_S.fullmatch(own.text):
        best = next((rival for rival in word.rivals if rival.text == f"${own.text[1:]}"), own)
    elif sum(map(str.isalpha, own.text)) > _LETTERS_PER_DIGIT * sum(map(str.isdigit, own.text)):
        best = _cheapest(own, word.rivals, listed)
    else:
        best = own
    if best is own:
        return word
    confidence = min(word.confidence, _RESPELT_CONFIDENCE)
    return word._replace(text=word.text.replace(own.text, best.text), confidence=confidence)


def _cheapest(own: RivalSpelling, rivals: Sequence[RivalSpelling], listed: Mapping[str, int]) -> RivalSpelling:
    """A rival must consist of listed words, and have the same punctuation."""
    signs, totals = SIGN.findall(own.text), {}
    for one in own, *rivals:
        costs = [_cost(part, listed) for part in _parts(one.text)]
        if one is own or (SIGN.findall(one.text) == signs and costs and max(costs) < _UNLISTED_COST):
            totals[one] = one.cost + sum(costs) + _DROP_COST * max(len(own.text) - len(one.text), 0)
    return min(totals, key=totals.__getitem__)
