"""The one guess at a text's language, from its commonest words."""

from __future__ import annotations

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence

from inspector.text.word_lists import words_by_rarity

# The languages with word lists, by alphabet, the usual one first. Others have no spaces or attach particles to words.
_LATIN = "en de fr es pt it nl pl cs sk sl sh sv da nb fi hu ro tr lt lv is ca id vi"
_LANGUAGES = {"[a-z]": _LATIN.split(), "[а-я]": ["ru", "uk", "bg", "mk"], "[α-ω]": ["el"]}
# Words of a rarity under this, about a hundred, make up a third or more of any prose.
_COMMONEST = 300
# A language is possible from the first share of such words on. From the second, no other list need be loaded.
_POSSIBLE_SHARE, _CERTAIN_SHARE = 0.2, 0.3
_LEAD = 1.2  # Another language must score this many times the usual one, as neighbours share many short words.
_SAMPLE = 30  # Words whose first letters tell the alphabet.
_ALPHABET_SHARE = 1 / 3  # With fewer of those letters in any one alphabet, the text is figures or another script.


@functools.cache
def _commonest(language: str) -> frozenset[str]:
    ranks = itertools.islice(words_by_rarity(language), _COMMONEST)
    return frozenset(word for words in ranks for word in words if word.isalpha())


def guess_language(words: Sequence[str]) -> str | None:
    """The language of these case-folded words; their alphabet's commonest where they do not tell."""

    sample = "".join([word[0] for word in words[:: len(words) // _SAMPLE + 1]])
    letters, script = max((len(re.findall(alphabet, sample)), alphabet) for alphabet in _LANGUAGES)
    if letters < _ALPHABET_SHARE * len(sample):
        return None
    usual = _LANGUAGES[script][0]
    if sum(map(_commonest(usual).__contains__, words)) / len(words) >= _CERTAIN_SHARE:
        return usual
    counts = Counter(words)
    distinct = frozenset(counts)

    def share(language: str) -> float:
        return sum(map(counts.__getitem__, _commonest(language) & distinct)) / len(words)

    best = max(_LANGUAGES[script], key=share)
    return best if share(best) >= max(_POSSIBLE_SHARE, _LEAD * share(usual)) else usual
