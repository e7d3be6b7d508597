"""Whether text looks like language, judged by its words or else its letters. It is quick enough for every page.

This only raises doubt: names, codes and formulas fail it too.
"""

from __future__ import annotations

import functools
import re
import unicodedata
from collections import Counter

from inspector.text.scripts import CYRILLIC, GREEK, HAN, LATIN, script_of_letter
from inspector.text.vocabulary import vocabulary

# Eight or nine letters make up over half of any text in these scripts, and about a third of one with a wrong map.
_COMMON = {
    LATIN: "aeinorstl",
    CYRILLIC: "аеиінорстл",
    GREEK: "αεηινοστς",
    "Arabic": "اليیمنورت",
    "Hebrew": "אהויילמרתב",
}
_COMMON_SHARE = {LATIN: 0.5, CYRILLIC: 0.48, GREEK: 0.48, "Arabic": 0.45, "Hebrew": 0.45}
# The national standards list the characters in daily use first: up to these lead bytes.
_EVERYDAY = (("gb2312", 0xD7), ("big5", 0xC6), ("euc_jp", 0xCF), ("euc_kr", 0xC8))
_EVERYDAY_SHARE = 0.75
_VARIETY = 0.25  # Different characters for each one of the text. An alphabet that is mapped onto them has far fewer.
_VOWEL_SHARES = 0.25, 0.6  # In any language written in Latin letters.
_ACCENTED_SHARE = 0.4  # Vietnamese, which has the most, stays under it.
_SYMBOL_SHARE = 0.3  # Of the characters. Prose and tables of figures have far fewer unusual signs.
# Without the question mark, which also stands for a letter that was lost.
_PUNCTUATION = frozenset(".,:;!'\"()[]/-_%$+=*|·•…‘’“”„«»‐–—−§°€£，。、：；（）《》「」！？،")
_ODD_WORD = re.compile(r"[a-zа-я][A-ZА-Я]|[^\W\d_][\d#$%&*+;<=>@\[\\\]^`{|}~]+[^\W\d_]|([^\W\d_])\1\1")
_ODD_SHARE = 0.25  # Of the words. Source code and product names stay under it.
_FIRST_CODES = frozenset('!"#$%&')  # A table of figures has few of these.
_SIGNS = frozenset("!\"#$%&'()*+;<=>?@")
# Word lists hold over 0.6 of the words of ordinary text, and under 0.1 of those of garbled text.
MOST_KNOWN, _FEW_KNOWN, _MANY_WORDS = 0.6, 0.35, 12
_CHARACTERS_PER_KNOWN_WORD = 40  # With fewer known words than one in so many characters, the letters decide.
FEWEST_LETTERS = 12  # Fewer letters are too few for their shares to mean anything.
ENOUGH = 400  # Characters; more would not change the shares.


@functools.cache
def _kind(character: str) -> tuple[str | None, bool, bool, bool]:
    """Its script if it is a letter; whether it is common there, a Latin vowel, and Latin beyond ASCII."""
    if not character.isalpha():
        return (
            None,
            character.isdigit() or character in _PUNCTUATION or unicodedata.category(character)[0] == "M",
            False,
            False,
        )
    script = script_of_letter(character)
    base = unicodedata.normalize("NFKD", character)[0].lower()
    if script in (HAN, "Hangul"):
        everyday = any(b"" < character.encode(codec, "ignore")[:1] <= bytes([last]) for codec, last in _EVERYDAY)
        return script, everyday, False, False
    return script, base in _COMMON.get(script, ""), base in "aeiouyı", script == LATIN and not character.isascii()


def looks_like_language(text: str) -> bool | None:
    """None where there is too little to tell, as in a column of figures."""
    words, known = vocabulary(text[: 2 * ENOUGH])
    if words >= _MANY_WORDS and known < _FEW_KNOWN:
        return False
    return (
        True
        if known >= MOST_KNOWN and words * known >= min(len(text), ENOUGH) / _CHARACTERS_PER_KNOWN_WORD
        else _by_letters(text)
    )


def _is_jumble(word: str) -> bool:
    """A subset font without a map numbers its glyphs from 33 on, which are ASCII's signs and digits."""
    return not word.isalnum() and len(_SIGNS.intersection(word[1:-1])) > 1


def _by_letters(text: str) -> bool | None:
    words = text[:ENOUGH].split()
    letters: Counter[str] = Counter()
    common: Counter[str] = Counter()
    symbols = vowels = accented = total = 0
    for character, times in Counter("".join(words)).items():
        script, usual, vowel, beyond = _kind(character)
        total += times
        if script:
            letters[script] += times
            common[script] += times * usual
            vowels += times * vowel
            accented += times * beyond
        elif not usual:
            symbols += times
    if total >= FEWEST_LETTERS and symbols > _SYMBOL_SHARE * total:
        return False
    if total >= FEWEST_LETTERS and sum(map(len, filter(_is_jumble, words))) > _SYMBOL_SHARE * total:
        return False
    script, number = max(letters.items(), key=lambda pair: pair[1], default=("", 0))
    if number < FEWEST_LETTERS:
        return False if len(_FIRST_CODES.intersection(text)) > len(_FIRST_CODES) / 2 else None
    if script in (HAN, "Hangul"):
        return common[script] >= _EVERYDAY_SHARE * number and len(set(text[:ENOUGH])) > _VARIETY * number
    if script not in _COMMON or common[script] < _COMMON_SHARE[script] * number:
        return False
    if script == LATIN and (
        accented > _ACCENTED_SHARE * number or not _VOWEL_SHARES[0] < vowels / number < _VOWEL_SHARES[1]
    ):
        return False
    return len(list(filter(_ODD_WORD.search, words))) <= _ODD_SHARE * len(words)
