"""One side of a pairing: each word of a text, and its partner in the other text."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from inspector.comparison.pairing.tokens import TokenizedText

UNPAIRED = -1
# In an array's bytes, only -1 gives four of these in a row. Searching those is far quicker than visiting each number.
_UNPAIRED_BYTES = re.compile(rb"\xff\xff\xff\xff+")


class WordPosition(NamedTuple):
    word: int
    letter: int  # How many letters of that word come before it.


class PairedText:
    """One of the two texts, with the partner that each of its words has found so far."""

    def __init__(self, words: TokenizedText) -> None:
        self.words = words
        self.partners = array("i", [UNPAIRED]) * len(words)  # For each word, its partner's index in the other text.
        self.in_phrase = bytearray(len(words))  # Whether it was paired as part of a phrase.
        self.shifts = array("i", [0]) * len(words)  # Its offset in the other text's stream, minus that in this one.

    def unpaired_ranges(self, word_ranges: Iterable[range]) -> Iterator[range]:
        size = self.partners.itemsize
        for words in word_ranges:
            for match in _UNPAIRED_BYTES.finditer(self.partners, words.start * size, words.stop * size):
                yield range((match.start() + size - 1) // size, match.end() // size)

    def unpaired(self, word_ranges: Iterable[range]) -> Sequence[int]:
        return array("i", chain.from_iterable(self.unpaired_ranges(word_ranges)))

    def counterpart(self, word: int, other: PairedText) -> WordPosition:
        """Where exactly the first letter of a paired word is in the other text."""
        key, at, partner = (
            self.words.keys[word],
            self.words.stream_starts[word] + self.shifts[word],
            self.partners[word],
        )
        if other.words.stream.startswith(key, at):
            exact = bisect_right(other.words.stream_starts, at) - 1
            if other.shifts[exact] == -self.shifts[word] and other.partners[exact] != UNPAIRED:
                return WordPosition(exact, at - other.words.stream_starts[exact])
        return WordPosition(partner, max(other.words.keys[partner].rfind(key), 0))

    def pair(self, words: range, other: TokenizedText, others: range, in_phrase: bool) -> None:
        """Where the texts cut words differently, a partner is the word that holds the first letter."""
        starts, other_starts = self.words.stream_starts, other.stream_starts
        shift = other_starts[others.start] - starts[words.start]
        partners: Sequence[int] = others
        if len(others) != len(words):
            inner = (bisect_right(other_starts, starts[word] + shift, others.start) - 1 for word in words[:-1])
            partners = [*inner, others[-1]]
        self._set(words, partners, in_phrase, shift)

    def unpair(self, words: range) -> None:
        self._set(words, [UNPAIRED] * len(words), False, 0)

    def _set(self, words: range, partners: Sequence[int], in_phrase: bool, shift: int) -> None:
        self.shifts[words.start : words.stop] = array("i", [shift]) * len(words)
        self.partners[words.start : words.stop] = array("i", partners)
        self.in_phrase[words.start : words.stop] = bytes([in_phrase]) * len(words)
