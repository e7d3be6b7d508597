"""Finding where a text repeats a secret, or a distinctive part of one, however it is spelled there.

A secret is a passage that the author meant to remove. Case, accents, spaces and punctuation are ignored, so that
`Ada Quill` is also found in `QUILL, A.` and in `aquill@example.org`.
"""

from __future__ import annotations

import functools
import itertools
import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from inspector.model.lazy_patterns import lazy_pattern
from inspector.model.ranges import consecutive_ranges
from inspector.text.language import guess_language
from inspector.text.scripts import UNSPACED, UNSPACED_LETTERS, WIDE
from inspector.text.word_lists import rarities
from inspector.text.words import WORD_MARKS, letters_and_digits

# In a script without spaces, each character counts as a word.
_WORD = lazy_pattern(rf"[{UNSPACED_LETTERS}]|(?:[^\W_{UNSPACED_LETTERS}]|[{WORD_MARKS}])+")

_SHORTEST = 3  # Letters or digits. Shorter strings turn up by chance.
_FOUND_INSIDE_WORDS = 5  # From this length on, a term is also found inside a longer word, as in an address.
# Words this long are found without their last letters, which change with a word's case or number.
_INFLECTED, _ENDING = 7, 2
# A capitalised word is distinctive if it reaches the first rarity, and any other at the second. About 100 and 1,000
# words of a language are more common than these.
_RARE_NAME, _RARE_WORD = 300, 400
# This many common words in a row are distinctive if they have this many letters.
_PHRASE_WORDS, _PHRASE_LETTERS = 3, 12
# Characters in a row that are distinctive in Chinese or Japanese, and in an alphabet without spaces, such as Thai.
_WIDE_CHARACTERS, _UNSPACED_LETTERS = 2, 4
_LANGUAGE_SAMPLE = 3000  # Characters of the document that tell which word list applies.
_PREFIX = 2  # Terms are looked up by their first letters, and none is shorter than this.
# How names are spelled in addresses and file names, where dropping the accents is not all that happens.
_TRANSCRIPTIONS = (
    str.maketrans(
        {
            "ä": "ae",
            "ö": "oe",
            "ü": "ue",
            "å": "aa",
            "ø": "oe",
            "đ": "dj",
            "Ä": "Ae",
            "Ö": "Oe",
            "Ü": "Ue",
            "Å": "Aa",
            "Ø": "Oe",
            "Đ": "Dj",
        }
    ),
    str.maketrans("øđØĐ", "odOD"),
)
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"})

Words = tuple[str, ...]


@functools.lru_cache(maxsize=65536)
def _folded(word: str) -> str:
    return letters_and_digits(word).translate(_PLAIN_LETTERS)


def _spellings(secret: str) -> set[str]:
    composed = unicodedata.normalize("NFC", secret)
    return {secret, *(composed.translate(table) for table in _TRANSCRIPTIONS)}


def _words(text: str) -> list[re.Match[str]]:
    return [word for word in _WORD.finditer(text) if _folded(word[0])]


def _windows(words: Sequence[str], length: int) -> Iterator[Words]:
    return (tuple(words[start : start + length]) for start in range(len(words) - length + 1))


def _distinctive_parts(secret: str, rarity: Callable[[str], float]) -> Iterator[Words]:
    """The folded words, and rows of words, that would give some of this secret away."""
    written = [word[0] for word in _words(secret)]
    words = [_folded(word) for word in written]
    short = len(words) <= _PHRASE_WORDS
    if short and len("".join(words)) >= _SHORTEST:
        yield tuple(words)
    for word, folded in zip(written, words, strict=True):
        # In a short secret a capitalised word is a name, even `Will` or `May`.
        least = (0 if short else _RARE_NAME) if word[0].isupper() else _RARE_WORD
        if len(folded) >= _SHORTEST and not UNSPACED.match(word) and (not word.isalpha() or rarity(word) >= least):
            yield (folded,)
    yield from (row for row in _windows(words, _PHRASE_WORDS) if len("".join(row)) >= _PHRASE_LETTERS)
    for digits, group in itertools.groupby(words, str.isdigit):
        if digits and len("".join(number := tuple(group))) >= _FOUND_INSIDE_WORDS:
            yield number
    for unspaced, group in itertools.groupby(words, lambda word: bool(UNSPACED.match(word))):
        if unspaced:
            characters = list(group)
            yield from _windows(characters, _WIDE_CHARACTERS if WIDE.match(characters[0]) else _UNSPACED_LETTERS)


def _term(part: Words) -> str:
    """The letters by which a distinctive part is found."""
    letters = "".join(part)
    return letters[:-_ENDING] if len(part) == 1 and len(letters) >= _INFLECTED and letters.isalpha() else letters


class Secrets:
    """The secrets of one document. What the document shows elsewhere gives nothing away, and is not looked for."""

    def __init__(self, passages: Iterable[str], visible_text: Callable[[], str]) -> None:
        self._passages, self._visible_text = sorted(set(passages)), functools.cache(visible_text)
        self._distinctive: dict[str, bool] = {}

    @functools.cached_property
    def _parts(self) -> dict[str, set[Words]]:
        """The distinctive parts by their terms."""
        sample = self._visible_text()[:_LANGUAGE_SAMPLE].casefold().split()
        known = rarities((guess_language(sample) if sample else None) or "en")

        def rarity(word: str) -> float:
            return known.get(word.casefold(), _RARE_WORD)

        parts = defaultdict(set)
        for passage in itertools.chain.from_iterable(map(_spellings, self._passages)):
            for part in _distinctive_parts(passage, rarity):
                parts[_term(part)].add(part)
        return parts

    @functools.cached_property
    def _lengths(self) -> dict[str, set[int]]:
        """The lengths of the terms by their first letters. This makes a search one pass, whatever their number."""
        lengths = defaultdict(set)
        for term in self._parts:
            lengths[term[:_PREFIX]].add(len(term))
        return lengths

    @functools.cached_property
    def _visible(self) -> tuple[set[str], str]:
        words = list(filter(None, map(_folded, _WORD.findall(self._visible_text()))))
        return set(words), f" {' '.join(words)} "

    def _is_visible(self, part: Words) -> bool:
        words, text = self._visible
        return words.issuperset(part) and (len(part) == 1 or f" {' '.join(part)} " in text)

    def _is_distinctive(self, term: str) -> bool:
        if term not in self._distinctive:
            self._distinctive[term] = not all(map(self._is_visible, self._parts[term]))
        return self._distinctive[term]

    def find(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each stretch of whole words that repeats something distinctive, in order."""
        words = _words(text)
        letters = "".join([_folded(word[0]) for word in words])
        starts = list(itertools.accumulate((len(_folded(word[0])) for word in words), initial=0))
        found: set[int] = set()
        for start in range(len(letters)):
            for length in self._lengths.get(letters[start : start + _PREFIX], ()):
                term, end = letters[start : start + length], start + length
                if len(term) == length and term in self._parts:
                    first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
                    begins, ends = starts[first] == start, starts[last + 1] == end
                    fits = (begins or first == last) if length >= _FOUND_INSIDE_WORDS else begins and ends
                    if fits and self._is_distinctive(term):
                        found.update(range(first, last + 1))
        stretches = consecutive_ranges(sorted(found))
        return [(words[stretch[0]].start(), words[stretch[-1]].end()) for stretch in stretches]
