"""Signs of a font map that is wrong for a few letters, in scripts whose glyphs have no reference shapes."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Sequence

from inspector.model.lazy_patterns import lazy_pattern
from inspector.text.scripts import HANGUL_SYLLABLES
from inspector.text.word_lists import rarities

INDIC, THAI = "\u0900-\u0d7f", "\u0e01-\u0e5b"
CHECKED_LETTER = lazy_pattern(f"[{INDIC}{THAI}{HANGUL_SYLLABLES}]")

_WORD_LISTS = {"hi": "\u0900-\u0963", "bn": "\u0980-\u09e3", "ta": "\u0b80-\u0bd7"}
# Hindi's list holds nine in ten words of Hindi, but only about half of Marathi's or Nepali's. These tell Hindi apart.
_HINDI = frozenset(["है", "हैं", "और", "में", "नहीं"])
_KNOWN_SHARE = {"hi": 0.7, "bn": 0.35, "ta": 0.2}  # Sound text has more of its words in the list.
_FEWEST_WORDS = 25  # Fewer may be a list of names.
_JOINERS = lazy_pattern("[\u200c\u200d]")
_THAI_CONSONANT, _THAI_VOWEL_SIGN, _THAI_TONE = "\u0e01-\u0e2e", "\u0e31\u0e34-\u0e3a\u0e47", "\u0e48-\u0e4b"
_IMPOSSIBLE_THAI = lazy_pattern(
    rf"(?<![{_THAI_CONSONANT}{_THAI_TONE}\u0e34-\u0e3a])[{_THAI_VOWEL_SIGN}]"  # A sign without its consonant.
    rf"|(?<![{_THAI_CONSONANT}{_THAI_VOWEL_SIGN}\u0e33\u0e4d])[{_THAI_TONE}]"
    rf"|(?<![{_THAI_CONSONANT}{_THAI_TONE}\u0e4d])[\u0e32\u0e33]"
    rf"|[\u0e40-\u0e44][^{_THAI_CONSONANT}\u0e40]"  # A vowel that is written first, and no consonant after it.
)


@functools.cache
def _impossible_indic() -> re.Pattern[str]:
    """A vowel sign or a virama that follows no consonant."""
    names = {chr(code): unicodedata.name(chr(code), "") for code in range(0x900, 0xD80)}
    signs = "".join(character for character, name in names.items() if "VOWEL SIGN" in name)
    viramas = "".join(character for character, name in names.items() if name.endswith("VIRAMA"))
    return re.compile(f"(?:^|[{signs}{viramas}])[{signs}]|^[{viramas}]")


@functools.cache
def _is_rare_syllable(syllable: str) -> bool:
    """Korean's national standard has the 2,350 syllables in use. The other 8,822 hardly ever occur."""
    return len(syllable.encode("euc_kr", "ignore")) != 2


def is_impossible(word: str) -> bool:
    """Whether no word of its script can be spelt so."""
    word = _JOINERS.sub("", unicodedata.normalize("NFC", word))
    syllables = re.findall(f"[{HANGUL_SYLLABLES}]", word)
    return bool(_impossible_indic().search(word) or _IMPOSSIBLE_THAI.search(word)) or any(
        map(_is_rare_syllable, syllables)
    )


def unknown_words(words: Sequence[str]) -> set[str]:
    """The words that a language's list lacks, if they are far too many. Otherwise there are none."""
    for language, letters in _WORD_LISTS.items():
        pattern = re.compile(f"[{letters}]{{2,}}")
        cores = ((word, pattern.search(_JOINERS.sub("", unicodedata.normalize("NFC", word)))) for word in words)
        own = [(word, core[0]) for word, core in cores if core]
        if len(own) < _FEWEST_WORDS or (language == "hi" and _HINDI.isdisjoint(core for _, core in own)):
            continue
        unknown = [word for word, core in own if core not in rarities(language)]
        if 1 - len(unknown) / len(own) < _KNOWN_SHARE[language]:
            return set(unknown)
    return set()
