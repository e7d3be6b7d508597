"""Pairing the words of two texts. Each word is paired once, wherever it stands."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import chain
from typing import NamedTuple

from inspector.comparison.pairing.tokens import TokenizedText
from inspector.model.ranges import consecutive_ranges

UNPAIRED = -1
# As the length of a prefix to match: the whole word, however long it is.
WHOLE_WORD = 0
# A phrase of this many letters, about four words, rarely occurs twice by chance.
PHRASE_LETTERS = 20
# About one line. Shorter text that is out of order is a label or a cell, which has no single right place.
LINE_LETTERS = 40
# Enough letters to recognise a word that the two texts split in different places.
FRAGMENT_LETTERS = 4
# With more unpaired words than this, one would be found inside another by chance.
_MAX_SUBSTRING_WORDS = 30
# Only this many occurrences of a phrase are tried, the nearest ones, so that repetitive text takes linear time.
_MAX_CANDIDATES = 4
# These bound the search for a word that the other text has in pieces, such as the halves of a hyphenated word.
_MAX_FRAGMENTS, _LONGEST_WORD = 6, 60


class WordMatch(NamedTuple):
    """Words of ours and words of theirs that have the same letters."""

    ours: range
    theirs: range


class WordPosition(NamedTuple):
    word: int
    letter: int  # How many letters of that word come before it.


class PairedText:
    """One of the two texts, with the partner that each of its words has found so far."""

    def __init__(self, words: TokenizedText) -> None:
        self.words = words
        self.partners = [UNPAIRED] * len(words)  # For each word, the index of its partner in the other text.
        self.in_phrase = bytearray(len(words))  # Whether it was paired as part of a phrase.
        self.shifts = [0] * len(words)  # Its offset in the other text's stream, minus its offset in this one.

    def unpaired(self, word_ranges: Iterable[range]) -> list[int]:
        partners = self.partners
        return [word for words in word_ranges for word in words if partners[word] == UNPAIRED]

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
        self.shifts[words.start : words.stop] = [shift] * len(words)
        self.partners[words.start : words.stop] = partners
        self.in_phrase[words.start : words.stop] = bytes([in_phrase]) * len(words)


class WordMatcher:
    def __init__(self, ours: TokenizedText, theirs: TokenizedText) -> None:
        self.ours, self.theirs = PairedText(ours), PairedText(theirs)

    def pair_anchors(self, word_ranges: Iterable[range], chunked: bool) -> list[WordMatch]:
        """Pair the passages around phrases that each text has only once. Chunks may have them more often."""
        ours, theirs = self.ours.words, self.theirs.words
        ngrams = [ours.stream[at : at + PHRASE_LETTERS] for at in ours.stream_starts]
        counts = Counter(ngrams)
        first: dict[str, int] = {}
        for word, at in enumerate(theirs.stream_starts[:-1]):
            if first.setdefault(ngram := theirs.stream[at : at + PHRASE_LETTERS], word) != word and not chunked:
                counts.pop(ngram, None)
        anchors = []
        for words in word_ranges:
            word = words.start
            while ours.stream_starts[word] + PHRASE_LETTERS <= ours.stream_starts[words.stop]:
                if counts[ngrams[word]] == 1 and (other := first.get(ngrams[word])) is not None:
                    match = self._extend(word, other, words)
                    if ours.size(match.ours) >= PHRASE_LETTERS:
                        self._pair(match)
                        anchors.append(match)
                        word = match.ours.stop - 1
                word += 1
        return anchors

    def pair_repeats(self, word_ranges: Sequence[range]) -> None:
        """Mark their further copies of paired passages as paired too, or those words would hide a loss nearby."""
        ours, theirs = self.ours, self.theirs
        occurrences = {
            ours.words.ngram(word, PHRASE_LETTERS): word
            for word in chain(*word_ranges)
            if ours.partners[word] != UNPAIRED
        }
        waiting = [run for words in word_ranges for run in consecutive_ranges(ours.unpaired([words]))]
        phrases = {ours.words.ngram(word, PHRASE_LETTERS) for word in chain(*waiting)}
        fragments = {ours.words.keys[word] for run in waiting if ours.words.size(run) < PHRASE_LETTERS for word in run}
        word = UNPAIRED
        for other, key in enumerate(theirs.words.keys):
            ngram = theirs.words.ngram(other, PHRASE_LETTERS)
            if theirs.partners[other] != UNPAIRED or ngram in phrases:
                word = UNPAIRED
                continue
            goes_on = (
                word != UNPAIRED
                and ours.words.keys[word + 1 : word + 2] == [key]
                and ours.partners[word + 1] != UNPAIRED
            )
            word = word + 1 if goes_on else occurrences.get(ngram, UNPAIRED)
            if word != UNPAIRED and key not in fragments:
                theirs.partners[other], theirs.in_phrase[other] = word, True

    def pair_by_prefix(
        self, word_ranges: Sequence[range], window: Sequence[range], length: int, whole: bool = False
    ) -> None:
        """Pair words with those in the window that start with the same `length` letters, and extend each match.

        With `whole`, a match must be as long as a phrase, or cover its whole range.
        """
        ours, partners = self.ours.words, self.ours.partners
        if not (word_ranges := [words for words in word_ranges if UNPAIRED in partners[words.start : words.stop]]):
            return
        occurrences: dict[str, list[int]] = {}
        for other in self.theirs.unpaired(window):
            occurrences.setdefault(self.theirs.words.ngram(other, length), []).append(other)
        expected = window[0].start
        for words in word_ranges if occurrences else ():
            least = min(PHRASE_LETTERS, ours.size(words)) if whole else max(length // 2, 1)
            for word in words:
                if partners[word] == UNPAIRED and (others := occurrences.get(ours.ngram(word, length))):
                    if word == words.start and word and partners[word - 1] != UNPAIRED:
                        expected = partners[word - 1] + 1
                    # Outside a phrase, `1 3` is more likely two cells of a table than a `13` that was split.
                    matches = [
                        self._extend(word, other, words, length == WHOLE_WORD)
                        for other in self._nearest(others, expected)
                    ]
                    best = max(matches, key=lambda match: len(match.ours), default=None)
                    if best and ours.size(best.ours) >= least:
                        self._pair(best)
                if partners[word] != UNPAIRED:
                    expected = partners[word] + 1

    def pair_fragments(self, word_ranges: Sequence[range], window: Sequence[range]) -> None:
        """Pair each unpaired word of either text with unpaired fragments of the other that spell it."""
        for side, wholes, other, pieces in (
            (self.ours, word_ranges, self.theirs, window),
            (self.theirs, window, self.ours, word_ranges),
        ):
            if not (words := side.unpaired(wholes)):
                return
            stock: dict[str, list[int]] = {}
            for piece in other.unpaired(pieces):
                stock.setdefault(other.words.keys[piece], []).append(piece)
            for word in words if stock else ():
                key = side.words.keys[word]
                if len(key) <= _LONGEST_WORD and (taken := _take_fragments(key, stock, _MAX_FRAGMENTS)):
                    side.partners[word] = taken[0]
                    for piece in taken:
                        other.partners[piece] = word

    def pair_substrings(self, word_ranges: Sequence[range], window: Sequence[range]) -> None:
        """Find our unpaired words, whole or in two halves, inside their unpaired words.

        Joining a hyphenated word can glue it to other text, and a formula's letters run together in any order.
        """
        words, others = self.ours.unpaired(word_ranges), self.theirs.unpaired(window)
        if max(len(words), len(others)) > _MAX_SUBSTRING_WORDS:
            return
        rests = {other: self.theirs.words.keys[other] for other in others}
        for word in words:
            key = self.ours.words.keys[word]
            halves = ((key[:at], key[at:]) for at in range(2, min(len(key), _LONGEST_WORD) - 1))
            for pieces in (
                [(key,), *halves] if key.isalpha() and (len(key) == 1 or len(key) >= FRAGMENT_LETTERS) else ()
            ):
                holders = [next((other for other in others if piece in rests[other]), UNPAIRED) for piece in pieces]
                # The halves stood at a line break, so at least one of them must be a word of its own.
                alone = len(pieces) == 1 or any(rests.get(other) in pieces for other in holders)
                if alone and UNPAIRED not in holders and len(set(holders)) == len(holders):
                    self.ours.partners[word] = holders[0]
                    for piece, other in zip(pieces, holders, strict=True):
                        rests[other] = rests[other].replace(piece, " ", 1)
                        self.theirs.partners[other] = UNPAIRED if rests[other].strip() else word
                    break

    def reclaim(self, word_ranges: Sequence[range], window: Sequence[range], dispensable: Set[int]) -> None:
        """Take partners away from dispensable words, and give them to unpaired words with the same letters."""
        words = [word for word in self.ours.unpaired(word_ranges) if word not in dispensable] if dispensable else []
        stock: dict[str, list[int]] = {}
        for other in chain(*window) if words else ():
            if self.theirs.partners[other] in dispensable:
                stock.setdefault(self.theirs.words.keys[other], []).append(other)
        for word in words:
            if others := stock.get(self.ours.words.keys[word]):
                self.ours.partners[word] = other = others.pop()
                self.ours.partners[self.theirs.partners[other]], self.theirs.partners[other] = UNPAIRED, word

    def release(self, match: WordMatch) -> None:
        self.ours.unpair(match.ours)
        self.theirs.unpair(match.theirs)

    def _nearest(self, others: list[int], expected: int) -> list[int]:
        """The unpaired words nearest to the expected place, later ones first. Removes paired words from `others`."""
        partners, at = self.theirs.partners, bisect_left(others, expected)
        stop = at
        while stop < min(len(others), at + _MAX_CANDIDATES):
            if partners[others[stop]] == UNPAIRED:
                stop += 1
            else:
                del others[stop]
        found = others[at:stop]
        while at and len(found) < 2 * _MAX_CANDIDATES:
            at -= 1
            if partners[others[at]] == UNPAIRED:
                found.append(others[at])
            else:
                del others[at]
        return found

    def _pair(self, match: WordMatch) -> None:
        in_phrase = self.ours.words.size(match.ours) >= PHRASE_LETTERS
        self.ours.pair(match.ours, self.theirs.words, match.theirs, in_phrase)
        self.theirs.pair(match.theirs, self.ours.words, match.ours, in_phrase)

    def _extend(self, word: int, other: int, within: range, whole_numbers: bool = False) -> WordMatch:
        stop, other_stop = self._walk(word, other, within.stop, len(self.theirs.partners), 1, whole_numbers)
        if stop > word:
            before = self._walk(word - 1, other - 1, within.start - 1, -1, -1, whole_numbers)
            word, other = before[0] + 1, before[1] + 1
        return WordMatch(range(word, stop), range(other, other_stop))

    def _walk(self, word: int, other: int, end: int, other_end: int, step: int, whole_numbers: bool) -> tuple[int, int]:
        """Step through unpaired words while their letters agree, and return the last word boundary of both texts."""
        keys, partners, other_keys, other_partners = (
            self.ours.words.keys,
            self.ours.partners,
            self.theirs.words.keys,
            self.theirs.partners,
        )
        reached = word, other
        left = right = ""  # Letters of one text that the other has not matched yet.
        while True:
            if not left:
                if word == end or partners[word] != UNPAIRED:
                    return reached
                left, word = keys[word][::step], word + step
            if not right:
                if other == other_end or other_partners[other] != UNPAIRED:
                    return reached
                right, other = other_keys[other][::step], other + step
            if left == right:
                reached, left, right = (word, other), "", ""
            elif whole_numbers and left.isdecimal():
                return reached
            elif left.startswith(right):
                left, right = left[len(right) :], ""
            elif right.startswith(left):
                left, right = "", right[len(left) :]
            else:
                return reached


def _take_fragments(key: str, stock: dict[str, list[int]], most: int) -> list[int]:
    """Remove up to `most` pieces that spell the key from the stock, and return them. Empty if there are none."""
    for length in range(len(key), 0, -1) if most else ():
        if pieces := stock.get(key[:length]):
            piece = pieces.pop()
            if (rest := _take_fragments(key[length:], stock, most - 1)) or length == len(key):
                return [piece, *rest]
            pieces.append(piece)
    return []
