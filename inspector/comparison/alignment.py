"""Aligning a text that has no page marks with our parts: first by unique phrases, then part by part."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, chain

from inspector.comparison.boundaries import Group, find_borders
from inspector.comparison.document_text import Ours
from inspector.comparison.matching import FREE, LINE, PHRASE, SYLLABLES, Match, Matcher
from inspector.comparison.tokens import Words

# About a line's words: too many to go missing by a slip of the pairing.
_STRETCH = 12
# A table that repeats its header goes on for a few pages, each of which may take the copy of the one before.
_NEIGHBOURS = 3


def in_order(matches: Sequence[Match], weight: Callable[[Match], int]) -> list[Match]:
    """Of matches in our order, the heaviest selection that is in their order too."""
    ends: list[int] = []  # Where chains end on their side. A later one is kept only if it is heavier.
    chains: list[tuple[int, int]] = []  # The weight and the last match of each.
    before: list[int] = []
    for number, match in enumerate(matches):
        at = bisect_left(ends, match.theirs.start)
        total, last = chains[at - 1] if at else (0, -1)
        total += weight(match)
        before.append(last)
        stop = bisect_right(chains, (total, number), at)
        ends[at:stop], chains[at:stop] = [match.theirs.start], [(total, number)]
    kept, number = [], chains[-1][1] if chains else -1
    while number >= 0:
        kept.append(matches[number])
        number = before[number]
    return kept[::-1]


class Alignment:
    def __init__(self, ours: Ours, theirs: Words, repeats: bool) -> None:
        self._ours, self._matcher = ours, Matcher(ours.words, theirs)
        self.ours, self.theirs = self._matcher.ours, self._matcher.theirs
        self.anchors = self._matcher.anchor((segment.words for segment in ours.segments), repeats)
        needed = [match for match in self.anchors if ours.segment_of(match.ours.start).needed]
        self.backbone = in_order(needed, self.weight)
        of_part = self._groups()
        self._settle_strays(of_part)
        self._fill(list({id(group): group for group in of_part}.values()), repeats)

    def weight(self, match: Match) -> int:
        return self.ours.words.size(match.ours)

    def _groups(self) -> list[Group]:
        """The group of each part."""
        ours, end = self._ours, len(self.theirs.words)
        own: list[list[Match]] = [[] for _ in ours.parts]
        for match in self.backbone:
            own[ours.segment_of(match.ours.start).part].append(match)
        groups: list[Group] = []
        of_part = []
        for found in own:
            # A short anchor at a part's edge may lie in the neighbour, if that has the same labels in another order.
            long = [at for at, match in enumerate(found) if self.weight(match) >= LINE]
            anchors = found[long[0] : long[-1] + 1] if long else found
            if anchors or not groups or groups[-1].anchors:
                groups.append(Group(anchors=anchors))
            of_part.append(groups[-1])
        for segment in ours.segments:
            of_part[segment.part].segments.append(segment)
        start = 0
        for number, group in enumerate(groups):
            later = (one.anchors[0].theirs.start for one in groups[number + 1 : number + 3] if one.anchors)
            group.reach = range(start, next(later, end))
            start = group.anchors[-1].theirs.stop if group.anchors else start
        return of_part

    def _settle_strays(self, of_part: list[Group]) -> None:
        """An anchor away from its part may be chance if it is short. If not, it was moved with its surroundings."""
        placed, chance = sorted(self.anchors, key=lambda match: match.theirs.start), set()
        for number, match in enumerate(placed):
            group = of_part[self._ours.segment_of(match.ours.start).part]
            if group.anchors and group.anchors[0].theirs.start <= match.theirs.start < group.anchors[-1].theirs.stop:
                continue
            if self.weight(match) < LINE:
                self._matcher.release(match)
                chance.add(match)
            elif match.theirs.start not in group.reach:
                start = placed[number - 1].theirs.stop if number else 0
                stop = placed[number + 1].theirs.start if number + 1 < len(placed) else len(self.theirs.words)
                group.islands.append(range(start, stop))
        self.anchors = [match for match in self.anchors if match not in chance]
        self.backbone = [match for match in self.backbone if match not in chance]

    def _is_gone(self, group: Group) -> bool:
        stretches = group.stretches(True)
        return 2 * len(self.ours.free(stretches)) > sum(map(len, stretches))

    def _amid_losses(self, group: Group) -> set[int]:
        """The words in stretches that are mostly lost. What counterparts they have are chance."""
        words = list(chain(*group.stretches(True)))
        free = list(accumulate((self.ours.mates[word] == FREE for word in words), initial=0))
        starts = (at for at in range(len(words) - _STRETCH + 1) if 2 * (free[at + _STRETCH] - free[at]) > _STRETCH)
        return {word for at in starts for word in words[at : at + _STRETCH]} if free[-1] else set()

    def _fill(self, groups: list[Group], repeats: bool) -> None:
        """Go from strong evidence to weak and from near to far, so that a loss takes no words from its neighbours."""
        matcher, borders = self._matcher, find_borders(groups, self.ours, self.theirs)
        near = [(group, group.window(*borders[at : at + 2])) for at, group in enumerate(groups)]
        far = [(group, group.window(group.reach.start, group.reach.stop)) for group in groups]
        far.sort(key=lambda pair: not pair[0].anchors)
        # Of two parts with the same labels, one may have taken the other's and left its own.
        wide = [
            (group, group.window(borders[max(at - _NEIGHBOURS, 0)], borders[min(at + 1 + _NEIGHBOURS, len(groups))]))
            for at, group in enumerate(groups)
            if group.anchors
        ]
        for group, window in near:
            matcher.fill(group.stretches(True), window, PHRASE)
        if repeats:
            matcher.pair_repeats([*chain(*(group.stretches(True) for group in groups)), *self._ours.secrets])
        for group, window in near:
            matcher.fill(group.stretches(False), window, PHRASE)
        for needed, windows in (True, near), (True, far), (False, far), (True, wide):
            for group, window in windows:
                stretches = group.stretches(needed)
                for length in PHRASE, 0, SYLLABLES:
                    matcher.fill(stretches, window, length)
                matcher.assemble(stretches, window)
        gone = set(chain(*(words for group in groups if self._is_gone(group) for words in group.stretches(True))))
        for group, window in wide:
            matcher.reclaim(group.stretches(True), window, gone)
        dispensable = self._ours.optional_words.union(*map(self._amid_losses, groups))
        for group, window in far:
            matcher.reclaim(group.stretches(True), window, dispensable)
        for group, window in near:
            matcher.carve(group.stretches(True), window)
        rest = [segment.words for segment in self._ours.segments if segment.needed or segment.aside]
        matcher.fill(rest, [range(len(self.theirs.words))], 0, whole=True)
