"""How many of a text's words are words of some language."""

from __future__ import annotations

import re
from typing import NamedTuple

from inspector.text.language import guess_language
from inspector.text.scripts import LATIN, script_of
from inspector.text.word_lists import alphabet, rarities

# Shorter strings are words by chance.
_WORD = re.compile(r"[^\W\d_]{4,}")
_VOWEL_SIGNS = re.compile(r"[\u0591-\u05c7\u0640\u064b-\u065f]")  # Word lists leave them out, and tatweel too.
_LANGUAGES = {"Arabic": ("ar", "fa", "ur"), "Hebrew": ("he",)}
_SAMPLE = 60  # Words to look up: more would not change the share.
_PLAINLY_ENGLISH = 0.6  # No other language's list need be loaded from this share on.
_HARDLY_ANY = 0.15  # A list of place names still has half of its words in the list.


class Vocabulary(NamedTuple):
    words: int  # How many were looked up. It is 0 for a script that has no word list.
    known: float  # Their share that is in the list.


def _look_up(text: str) -> tuple[list[str], float, str | None]:
    """A sample of the words, the share of them in the best list, and that list's language."""
    words = _WORD.findall(_VOWEL_SIGNS.sub("", text).casefold())[:_SAMPLE]
    if not words:
        return [], 0, None

    def share(language: str) -> float:
        return sum(map(rarities(language).__contains__, words)) / len(words)

    initials = "".join([word[0] for word in words])
    script = LATIN if initials.isascii() else script_of(initials)
    if script == LATIN and (english := share("en")) > _PLAINLY_ENGLISH:
        return words, english, "en"
    guess = guess_language(text.casefold().split())
    best = max(_LANGUAGES.get(script or "") or filter(None, [guess]), key=share, default=None)
    return (words, share(best), best) if best else ([], 0, None)


def vocabulary(text: str) -> Vocabulary:
    words, known, _ = _look_up(text)
    return Vocabulary(len(words), known)


def unknown_and_corrected(text: str, other_reading: str, context: str) -> tuple[int, int]:
    """How many words of a text do not exist, and how many of those another reading has as real words.

    `context` is a longer text in the same language.
    """
    from rapidfuzz.distance import Levenshtein

    _, _, language = _look_up(context)
    known = rarities(language) if language else {}
    own, other = (_WORD.findall(one.casefold()) for one in (text, other_reading))
    changes = (change for change in Levenshtein.editops(own, other) if change.tag == "replace")
    corrected = sum(own[change.src_pos] not in known and other[change.dest_pos] in known for change in changes)
    return sum(word not in known for word in own), corrected


def is_gibberish(text: str) -> bool:
    """Whether it has many words in just the alphabet of a language, and hardly any of them are words of it."""
    words, known, language = _look_up(text)
    if not language or len(words) < _SAMPLE / 2 or known > _HARDLY_ANY or script_of(words[0]) == LATIN:
        return False
    return alphabet(language).issuperset("".join(words))
