"""Pairing the words of two texts. Each word is paired once, wherever it stands."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import chain
from typing import NamedTuple

from inspector.comparison.pairing.paired_text import UNPAIRED, PairedText
from inspector.comparison.pairing.tokens import TokenizedText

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
# Equal passages are compared this many words at a time.
_STRIDE = 32
_NO_PARTNERS = array("i", [UNPAIRED]) * _STRIDE


class WordMatch(NamedTuple):
    """Words of ours and words of theirs that have the same letters."""

    ours: range
    theirs: range


def _by_initial(words: TokenizedText) -> dict[str, array[int]]:
    groups: dict[str, array[int]] = defaultdict(lambda: array("i"))
    for word, key in enumerate(words.keys):
        groups[key[0]].append(word)
    return groups


def _unique_phrases(ours: TokenizedText, theirs: TokenizedText, chunked: bool) -> Sequence[int]:
    """For each of our words, the word of theirs that starts the same phrase, if each text has that phrase once.

    The phrases of one initial letter are counted at a time, as all together would take gigabytes for a long text.
    """
    found, their_groups = array("i", [UNPAIRED]) * len(ours), _by_initial(theirs)
    for initial, words in _by_initial(ours).items():
        others = their_groups[initial]
        phrases, their_phrases = ours.ngrams(words, PHRASE_LETTERS), theirs.ngrams(others, PHRASE_LETTERS)
        first = dict(zip(reversed(their_phrases), reversed(others), strict=True))
        counts = Counter(phrases)
        counts.update(first.keys() if chunked else their_phrases)
        for word, phrase in zip(words, phrases, strict=True):
            if counts[phrase] == 2:
                found[word] = first.get(phrase, UNPAIRED)
    return found


class WordMatcher:
    def __init__(self, ours: TokenizedText, theirs: TokenizedText) -> None:
        self.ours, self.theirs = PairedText(ours), PairedText(theirs)

    def pair_anchors(self, word_ranges: Iterable[range], chunked: bool) -> list[WordMatch]:
        """Pair the passages around phrases that each text has only once. Chunks may have them more often."""
        ours = self.ours.words
        same_phrase = _unique_phrases(ours, self.theirs.words, chunked)
        anchors = []
        for words in word_ranges:
            word, last_start = words.start, ours.stream_starts[words.stop] - PHRASE_LETTERS
            while ours.stream_starts[word] <= last_start:
                if (other := same_phrase[word]) != UNPAIRED:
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
        waiting = list(ours.unpaired_ranges(word_ranges))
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
        if not (word_ranges := [words for words in word_ranges if any(self.ours.unpaired_ranges([words]))]):
            return
        occurrences: dict[str, list[int]] = defaultdict(list)
        for other in self.theirs.unpaired(window):
            occurrences[self.theirs.words.ngram(other, length)].append(other)
        expected = window[0].start
        for words in word_ranges if occurrences else ():
            least = min(PHRASE_LETTERS, ours.size(words)) if whole else max(length // 2, 1)
            word = words.start
            while word < words.stop:
                if partners[word] == UNPAIRED and (others := occurrences.get(ours.ngram(word, length))):
                    if word == words.start and word and partners[word - 1] != UNPAIRED:
                        expected = partners[word - 1] + 1
                    # Outside a phrase, `1 3` is more likely two cells of a table than a `13` that was split.
                    best = self._longest_match(word, self._nearest(others, expected), words, length == WHOLE_WORD)
                    if best and ours.size(best.ours) >= least:
                        self._pair(best)
                        word = best.ours[-1]
                if partners[word] != UNPAIRED:
                    expected = partners[word] + 1
                word += 1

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

    def _longest_match(self, word: int, others: list[int], within: range, whole_numbers: bool) -> WordMatch | None:
        matches = []
        for other in others:
            matches.append(self._extend(word, other, within, whole_numbers))
            if matches[-1].ours == within:
                break
        return max(matches, key=lambda match: len(match.ours), default=None)

    def _extend(self, word: int, other: int, within: range, whole_numbers: bool = False) -> WordMatch:
        same = self._same_words(word, other, within.stop - word)
        stop, other_stop = self._walk(word + same, other + same, within.stop, len(self.theirs.words), 1, whole_numbers)
        if stop > word:
            before = self._walk(word - 1, other - 1, within.start - 1, -1, -1, whole_numbers)
            word, other = before[0] + 1, before[1] + 1
        return WordMatch(range(word, stop), range(other, other_stop))

    def _same_words(self, word: int, other: int, most: int) -> int:
        """Count the words from these on that are equal and unpaired, in whole strides. `_walk` does the rest."""
        ours, theirs, same = self.ours, self.theirs, 0
        while step := min(_STRIDE, most - same):
            own, others = slice(word + same, word + same + step), slice(other + same, other + same + step)
            equal = ours.words.keys[own] == theirs.words.keys[others]
            if not (equal and ours.partners[own] == theirs.partners[others] == _NO_PARTNERS[:step]):
                break
            same += step
        return same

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
