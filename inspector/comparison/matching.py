"""Pairing the words of two texts. Each word is paired once, wherever it stands."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain, groupby
from typing import NamedTuple

from inspector.comparison.tokens import Words

FREE = -1
# So many letters, about four words, rarely recur by chance.
PHRASE = 20
# Less than about a line out of order is a label or a cell, whose place is a matter of taste.
LINE = 40
# Enough letters to find words again that the two sides cut in different places.
SYLLABLES = 4
# Where more words are left over, one would be found inside another by chance.
_FEW_WORDS = 30
# Of a phrase's places, only those nearest to where it is expected are tried, which keeps repetitive text linear.
_TRIED = 4
# Bounds on taking a word for pieces that the other side has apart, as the halves of a hyphenated word.
_MOST_PIECES, _LONGEST_WORD = 6, 60


class Match(NamedTuple):
    """Words of ours and words of theirs that have the same letters."""

    ours: range
    theirs: range


class Side:
    def __init__(self, words: Words) -> None:
        self.words = words
        self.mates = [FREE] * len(words)  # For each word, about where its counterpart is on the other side.
        self.firm = bytearray(len(words))  # Whether it was paired as part of a phrase.
        self.shifts = [0] * len(words)  # How much further on its letters stood in the other stream when it was paired.

    def free(self, stretches: Iterable[range]) -> list[int]:
        mates = self.mates
        return [word for words in stretches for word in words if mates[word] == FREE]

    def counterpart(self, word: int, other: Side) -> tuple[int, int]:
        """The word on the other side that has a paired word's first letter, and how many letters come before it."""
        key, at, mate = self.words.keys[word], self.words.at[word] + self.shifts[word], self.mates[word]
        if other.words.stream.startswith(key, at):
            exact = bisect_right(other.words.at, at) - 1
            if other.shifts[exact] == -self.shifts[word] and other.mates[exact] != FREE:
                return exact, at - other.words.at[exact]
        return mate, max(other.words.keys[mate].rfind(key), 0)

    def pair(self, words: range, others: range, firm: bool, shift: int = 0) -> None:
        self.shifts[words.start : words.stop] = [shift] * len(words)
        mates = others if len(others) == len(words) else [*[others[0]] * (len(words) - 1), others[-1]]
        self.mates[words.start : words.stop] = mates
        self.firm[words.start : words.stop] = bytes([firm]) * len(words)


def runs_of(numbers: Iterable[int]) -> Iterator[range]:
    """Ascending numbers as ranges of consecutive ones."""
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield range(run[0], run[-1] + 1)


class Matcher:
    def __init__(self, ours: Words, theirs: Words) -> None:
        self.ours, self.theirs = Side(ours), Side(theirs)

    def anchor(self, stretches: Iterable[range], repeats: bool) -> list[Match]:
        """Pair the passages around phrases that each text has only once, or ours alone if theirs `repeats` itself."""
        ours, theirs = self.ours.words, self.theirs.words
        grams = [ours.stream[at : at + PHRASE] for at in ours.at]
        counts = Counter(grams)
        first: dict[str, int] = {}
        for word, at in enumerate(theirs.at[:-1]):
            if first.setdefault(gram := theirs.stream[at : at + PHRASE], word) != word and not repeats:
                counts.pop(gram, None)
        anchors = []
        for words in stretches:
            word = words.start
            while ours.at[word] + PHRASE <= ours.at[words.stop]:
                if counts[grams[word]] == 1 and (other := first.get(grams[word])) is not None:
                    match = self._grow(word, other, words)
                    if ours.size(match.ours) >= PHRASE:
                        self._pair(match)
                        anchors.append(match)
                        word = match.ours.stop - 1
                word += 1
        return anchors

    def pair_repeats(self, stretches: Sequence[range]) -> None:
        """Set aside their second copies of paired passages, whose words would otherwise hide a loss nearby."""
        ours, theirs = self.ours, self.theirs
        places = {ours.words.gram(word, PHRASE): word for word in chain(*stretches) if ours.mates[word] != FREE}
        waiting = [run for words in stretches for run in runs_of(ours.free([words]))]
        phrases = {ours.words.gram(word, PHRASE) for word in chain(*waiting)}
        scraps = {ours.words.keys[word] for run in waiting if ours.words.size(run) < PHRASE for word in run}
        word = FREE
        for other, key in enumerate(theirs.words.keys):
            gram = theirs.words.gram(other, PHRASE)
            if theirs.mates[other] != FREE or gram in phrases:
                word = FREE
                continue
            goes_on = word != FREE and ours.words.keys[word + 1 : word + 2] == [key] and ours.mates[word + 1] != FREE
            word = word + 1 if goes_on else places.get(gram, FREE)
            if word != FREE and key not in scraps:
                theirs.mates[other], theirs.firm[other] = word, True

    def fill(self, stretches: Sequence[range], window: Sequence[range], length: int, whole: bool = False) -> None:
        """Pair free words that start with the same `length` letters as free words in the window, and all around them.

        With `whole`, only a phrase or an entire stretch will do.
        """
        ours, mates = self.ours.words, self.ours.mates
        if not (stretches := [words for words in stretches if FREE in mates[words.start : words.stop]]):
            return
        places: dict[str, list[int]] = {}
        for other in self.theirs.free(window):
            places.setdefault(self.theirs.words.gram(other, length), []).append(other)
        expected = window[0].start
        for words in stretches if places else ():
            least = min(PHRASE, ours.size(words)) if whole else max(length // 2, 1)
            for word in words:
                if mates[word] == FREE and (others := places.get(ours.gram(word, length))):
                    if word == words.start and word and mates[word - 1] != FREE:
                        expected = mates[word - 1] + 1
                    # Outside a phrase, `1 3` is two cells of a table sooner than a `13` that was cut up.
                    matches = [self._grow(word, other, words, not length) for other in self._nearest(others, expected)]
                    best = max(matches, key=lambda match: len(match.ours), default=None)
                    if best and ours.size(best.ours) >= least:
                        self._pair(best)
                if mates[word] != FREE:
                    expected = mates[word] + 1

    def assemble(self, stretches: Sequence[range], window: Sequence[range]) -> None:
        """Pair free words with their pieces on the other side."""
        for side, wholes, other, pieces in (
            (self.ours, stretches, self.theirs, window),
            (self.theirs, window, self.ours, stretches),
        ):
            if not (words := side.free(wholes)):
                return
            stock: dict[str, list[int]] = {}
            for piece in other.free(pieces):
                stock.setdefault(other.words.keys[piece], []).append(piece)
            for word in words if stock else ():
                key = side.words.keys[word]
                if len(key) <= _LONGEST_WORD and (taken := _take(key, stock, _MOST_PIECES)):
                    side.mates[word] = taken[0]
                    for piece in taken:
                        other.mates[piece] = word

    def carve(self, stretches: Sequence[range], window: Sequence[range]) -> None:
        """Find free words, whole or in halves, inside theirs.

        Joining a hyphenated word can glue it to other text, and a formula's letters run together in any order.
        """
        words, others = self.ours.free(stretches), self.theirs.free(window)
        if max(len(words), len(others)) > _FEW_WORDS:
            return
        rests = {other: self.theirs.words.keys[other] for other in others}
        for word in words:
            key = self.ours.words.keys[word]
            halves = ((key[:at], key[at:]) for at in range(2, min(len(key), _LONGEST_WORD) - 1))
            for pieces in [(key,), *halves] if key.isalpha() and (len(key) == 1 or len(key) >= SYLLABLES) else ():
                holders = [next((other for other in others if piece in rests[other]), FREE) for piece in pieces]
                # A half stands at a line's end or at its start, so one of them is a word of its own.
                alone = len(pieces) == 1 or any(rests.get(other) in pieces for other in holders)
                if alone and FREE not in holders and len(set(holders)) == len(holders):
                    self.ours.mates[word] = holders[0]
                    for piece, other in zip(pieces, holders, strict=True):
                        rests[other] = rests[other].replace(piece, " ", 1)
                        self.theirs.mates[other] = FREE if rests[other].strip() else word
                    break

    def reclaim(self, stretches: Sequence[range], window: Sequence[range], dispensable: Set[int]) -> None:
        """Give free words the counterparts that dispensable words have taken."""
        words = [word for word in self.ours.free(stretches) if word not in dispensable] if dispensable else []
        stock: dict[str, list[int]] = {}
        for other in chain(*window) if words else ():
            if self.theirs.mates[other] in dispensable:
                stock.setdefault(self.theirs.words.keys[other], []).append(other)
        for word in words:
            if others := stock.get(self.ours.words.keys[word]):
                self.ours.mates[word] = other = others.pop()
                self.ours.mates[self.theirs.mates[other]], self.theirs.mates[other] = FREE, word

    def release(self, match: Match) -> None:
        for side, words in (self.ours, match.ours), (self.theirs, match.theirs):
            side.pair(words, range(FREE, 0), firm=False)

    def _nearest(self, others: list[int], expected: int) -> list[int]:
        """The free ones nearest to the expected place, those after it first. Paired ones are dropped on the way."""
        mates, at = self.theirs.mates, bisect_left(others, expected)
        stop = at
        while stop < min(len(others), at + _TRIED):
            if mates[others[stop]] == FREE:
                stop += 1
            else:
                del others[stop]
        found = others[at:stop]
        while at and len(found) < 2 * _TRIED:
            at -= 1
            if mates[others[at]] == FREE:
                found.append(others[at])
            else:
                del others[at]
        return found

    def _pair(self, match: Match) -> None:
        firm = self.ours.words.size(match.ours) >= PHRASE
        shift = self.theirs.words.at[match.theirs.start] - self.ours.words.at[match.ours.start]
        self.ours.pair(match.ours, match.theirs, firm, shift)
        self.theirs.pair(match.theirs, match.ours, firm, -shift)

    def _grow(self, word: int, other: int, within: range, whole_numbers: bool = False) -> Match:
        stop, other_stop = self._walk(word, other, within.stop, len(self.theirs.mates), 1, whole_numbers)
        if stop > word:
            before = self._walk(word - 1, other - 1, within.start - 1, -1, -1, whole_numbers)
            word, other = before[0] + 1, before[1] + 1
        return Match(range(word, stop), range(other, other_stop))

    def _walk(self, word: int, other: int, end: int, other_end: int, step: int, whole_numbers: bool) -> tuple[int, int]:
        """Go on while free words have the same letters, and return the last place at which both sides had a space."""
        keys, mates, other_keys, other_mates = (
            self.ours.words.keys,
            self.ours.mates,
            self.theirs.words.keys,
            self.theirs.mates,
        )
        reached = word, other
        left = right = ""  # Letters of one side that the other has yet to show.
        while True:
            if not left:
                if word == end or mates[word] != FREE:
                    return reached
                left, word = keys[word][::step], word + step
            if not right:
                if other == other_end or other_mates[other] != FREE:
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


def _take(key: str, stock: dict[str, list[int]], most: int) -> list[int]:
    """Take from the stock pieces that spell the key, or none."""
    for length in range(len(key), 0, -1) if most else ():
        if pieces := stock.get(key[:length]):
            piece = pieces.pop()
            if (rest := _take(key[length:], stock, most - 1)) or length == len(key):
                return [piece, *rest]
            pieces.append(piece)
    return []
