"""Aligning a text that has no page marks with our parts: first by anchors, then part by part.

An anchor is a matched passage around a phrase that occurs only once in each text.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from inspector.comparison.document_text import DocumentText, TextSegment
from inspector.comparison.pairing.boundaries import PartGroup, find_boundaries
from inspector.comparison.pairing.matching import (
    FRAGMENT_LETTERS,
    LINE_LETTERS,
    PHRASE_LETTERS,
    WHOLE_WORD,
    WordMatch,
    WordMatcher,
)
from inspector.comparison.pairing.tokens import TokenizedText

# About a line of words. If most of so many are unpaired, that is a real loss and not a mistake in pairing.
_LOSS_WINDOW_WORDS = 12
# Words are also looked for this many parts away, since each page of a long table may be paired with another's header.
_NEIGHBOUR_PARTS = 3


class _Chain(NamedTuple):
    """A sequence of matches that is in order in both texts."""

    weight: int
    last: int  # The index of its last match, or -1 if it is empty.


def in_order(matches: Sequence[WordMatch], weight: Callable[[WordMatch], int]) -> list[WordMatch]:
    """Of matches that are in our order, the heaviest subsequence that is also in the other text's order."""
    empty = _Chain(0, -1)
    ends: list[int] = []  # Where each chain ends in the other text. A later one is kept only if it is heavier.
    chains: list[_Chain] = []
    previous: list[int] = []
    for number, match in enumerate(matches):
        index = bisect_left(ends, match.theirs.start)
        before = chains[index - 1] if index else empty
        extended = _Chain(before.weight + weight(match), number)
        previous.append(before.last)
        stop = bisect_right(chains, extended, index)
        ends[index:stop], chains[index:stop] = [match.theirs.start], [extended]
    kept, number = [], (chains[-1] if chains else empty).last
    while number >= 0:
        kept.append(matches[number])
        number = previous[number]
    return kept[::-1]


class Alignment:
    def __init__(self, ours: DocumentText, theirs: TokenizedText, chunked: bool) -> None:
        self._ours, self._matcher = ours, WordMatcher(ours.words, theirs)
        self.ours, self.theirs = self._matcher.ours, self._matcher.theirs
        self.anchors = self._matcher.pair_anchors((segment.words for segment in ours.segments), chunked)
        required = [match for match in self.anchors if ours.segment_of(match.ours.start).required]
        self.anchor_chain = in_order(required, self.weight)
        of_part = self._group_of_each_part()
        self._handle_stray_anchors(of_part)
        self._pair_the_rest(list({id(group): group for group in of_part}.values()), chunked)

    def weight(self, match: WordMatch) -> int:
        return self.ours.words.size(match.ours)

    def _group_of_each_part(self) -> list[PartGroup]:
        """A part with anchors is a group of its own. Consecutive parts without anchors share one."""
        ours, end = self._ours, len(self.theirs.words)
        anchors: list[list[WordMatch]] = [[] for _ in ours.parts]
        for match in self.anchor_chain:
            anchors[ours.segment_of(match.ours.start).part].append(match)
        segments: list[list[TextSegment]] = [[] for _ in ours.parts]
        for segment in ours.segments:
            segments[segment.part].append(segment)
        firsts = [part for part, own in enumerate(anchors) if own or not part or anchors[part - 1]]
        anchors = [self._without_short_ends(anchors[part]) for part in firsts]
        of_part: list[PartGroup] = []
        start = 0
        for number, (first, stop) in enumerate(pairwise([*firsts, len(ours.parts)])):
            own = anchors[number]
            # Of two neighbouring groups, at least one has anchors.
            later = (one[0].theirs.start for one in anchors[number + 1 : number + 3] if one)
            members = sorted(chain(*segments[first:stop]), key=lambda segment: segment.words.start)
            of_part += [PartGroup(members, own, range(start, next(later, end)))] * (stop - first)
            start = own[-1].theirs.stop if own else start
        return of_part

    def _without_short_ends(self, anchors: list[WordMatch]) -> list[WordMatch]:
        """A short anchor at a part's edge may belong to the next part, if that has the same labels in another order."""
        long = [index for index, match in enumerate(anchors) if self.weight(match) >= LINE_LETTERS]
        return anchors[long[0] : long[-1] + 1] if long else anchors

    def _handle_stray_anchors(self, of_part: list[PartGroup]) -> None:
        """Unpair short anchors that lie outside their part, as coincidences. A long one marks text that was moved."""
        placed, chance = sorted(self.anchors, key=lambda match: match.theirs.start), set()
        for number, match in enumerate(placed):
            group = of_part[self._ours.segment_of(match.ours.start).part]
            if group.anchors and group.anchors[0].theirs.start <= match.theirs.start < group.anchors[-1].theirs.stop:
                continue
            if self.weight(match) < LINE_LETTERS:
                self._matcher.release(match)
                chance.add(match)
            elif match.theirs.start not in group.search_range:
                start = placed[number - 1].theirs.stop if number else 0
                stop = placed[number + 1].theirs.start if number + 1 < len(placed) else len(self.theirs.words)
                group.moved_ranges.append(range(start, stop))
        self.anchors = [match for match in self.anchors if match not in chance]
        self.anchor_chain = [match for match in self.anchor_chain if match not in chance]

    def _is_mostly_lost(self, group: PartGroup) -> bool:
        word_ranges = group.word_ranges(required=True)
        return 2 * len(self.ours.unpaired(word_ranges)) > sum(map(len, word_ranges))

    def _words_among_losses(self, group: PartGroup) -> set[int]:
        """The words in passages that are mostly lost. Any partner that such a word has is a coincidence."""
        word_ranges = group.word_ranges(required=True)
        unpaired = self.ours.unpaired(word_ranges)
        words = array("i", chain(*word_ranges) if unpaired else ())
        places, found = [bisect_left(words, word) for word in unpaired], set[int]()
        # Take each window that holds more than half of its words from these consecutive unpaired ones.
        for first, last in zip(places, places[_LOSS_WINDOW_WORDS // 2 :], strict=False):
            earliest, latest = max(last + 1 - _LOSS_WINDOW_WORDS, 0), min(first, len(words) - _LOSS_WINDOW_WORDS)
            if earliest <= latest:
                found.update(words[earliest : latest + _LOSS_WINDOW_WORDS])
        return found

    def _pair_the_rest(self, groups: list[PartGroup], chunked: bool) -> None:
        """Pair the rest, long and near matches first, so that a lost passage takes no words from its neighbours."""
        matcher, boundaries = self._matcher, find_boundaries(groups, self.ours, self.theirs)
        near = [(group, group.window(boundaries[at], boundaries[at + 1])) for at, group in enumerate(groups)]
        anchored_first = sorted(groups, key=lambda group: not group.anchors)
        far = [(group, group.window(group.search_range.start, group.search_range.stop)) for group in anchored_first]
        # If two parts have the same labels, one may have been paired with the other's, which leaves its own unpaired.
        wide = []
        for at, group in enumerate(groups):
            if group.anchors:
                first, last = max(at - _NEIGHBOUR_PARTS, 0), min(at + 1 + _NEIGHBOUR_PARTS, len(groups))
                wide.append((group, group.window(boundaries[first], boundaries[last])))
        for group, window in near:
            matcher.pair_by_prefix(group.word_ranges(required=True), window, PHRASE_LETTERS)
        if chunked:
            matcher.pair_repeats([*chain(*(group.word_ranges(required=True) for group in groups)), *self._ours.secrets])
        for group, window in near:
            matcher.pair_by_prefix(group.word_ranges(required=False), window, PHRASE_LETTERS)
        for required, windows in (True, near), (True, far), (False, far), (True, wide):
            for group, window in windows:
                word_ranges = group.word_ranges(required)
                for length in PHRASE_LETTERS, WHOLE_WORD, FRAGMENT_LETTERS:
                    matcher.pair_by_prefix(word_ranges, window, length)
                matcher.pair_fragments(word_ranges, window)
        lost_groups = filter(self._is_mostly_lost, groups)
        lost = {word for group in lost_groups for words in group.word_ranges(required=True) for word in words}
        for group, window in wide:
            matcher.reclaim(group.word_ranges(required=True), window, lost)
        dispensable = self._ours.optional_words.union(*map(self._words_among_losses, groups))
        for group, window in far:
            matcher.reclaim(group.word_ranges(required=True), window, dispensable)
        for group, window in near:
            matcher.pair_substrings(group.word_ranges(required=True), window)
        rest = [segment.words for segment in self._ours.segments if segment.required or segment.excluded_runs]
        matcher.pair_by_prefix(rest, [range(len(self.theirs.words))], WHOLE_WORD, whole=True)
