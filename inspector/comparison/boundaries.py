"""Where one part ends and the next begins in a text that has no marks between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from inspector.comparison.document_text import Segment
from inspector.comparison.matching import FREE, Match, Side
from inspector.export.provenance import united


@dataclass
class Group:
    """A part, or consecutive parts without an anchor in order, and where its words are looked for."""

    segments: list[Segment] = field(default_factory=list)
    anchors: list[Match] = field(default_factory=list)
    reach: range = range(0)  # From the last anchor before its own to the first after them.
    islands: list[range] = field(default_factory=list)  # Around its anchors that lie out of reach.

    def stretches(self, needed: bool) -> list[range]:
        return [segment.words for segment in self.segments if segment.needed is needed]

    def window(self, start: int, stop: int) -> list[range]:
        return [range(*span) for span in united([(start, stop), *((one.start, one.stop) for one in self.islands)])]


def _terms(side: Side, words: Iterable[int]) -> Iterator[tuple[str, ...]]:
    """For each word that is free, the word and the pair that it starts. Pairs tell parts with the same words apart."""
    keys = side.words.keys
    return ((keys[word], " ".join(keys[word : word + 2]) + " ") if side.mates[word] == FREE else () for word in words)


def _found(terms: Iterable[tuple[str, ...]], wanted: Counter[str]) -> list[int]:
    """For each number of words from the first on, how many letters of the wanted terms they hold."""
    totals, wanted = [0], wanted.copy()
    for own in terms:
        totals.append(totals[-1] + sum(len(term) for term in own if wanted[term] > 0))
        wanted.subtract(own)
    return totals


def _wanted(group: Group, ours: Side, theirs: Side) -> tuple[Counter[str], Counter[str], Counter[str]]:
    """The terms that a group cannot find between its own anchors: all, those at its start, and those at its end."""

    def lacking(stretches: Iterable[range]) -> Counter[str]:
        return Counter(chain(*_terms(ours, ours.free(stretches))))

    every = lacking(segment.words for segment in group.segments)
    if not group.anchors:
        return every, every, every
    first, last = group.anchors[0], group.anchors[-1]
    every -= Counter(chain(*_terms(theirs, theirs.free([range(first.theirs.start, last.theirs.stop)]))))
    shown = [segment.words for segment in group.segments if not segment.aside]
    head = lacking(range(words.start, min(words.stop, first.ours.start)) for words in shown)
    return every, head, lacking(range(max(words.start, last.ours.stop), words.stop) for words in shown)


def find_borders(groups: Sequence[Group], ours: Side, theirs: Side) -> list[int]:
    """Where each group starts in their text: at the place that leaves most words on the side that wants them."""
    every, heads, tails = zip(*(_wanted(group, ours, theirs) for group in groups), strict=True)
    borders = [0]
    for number, group in enumerate(groups[1:], 1):
        zone = range(max(borders[-1], group.reach.start), groups[number - 1].reach.stop)
        terms, later = list(_terms(theirs, zone)), slice(number, number + (1 if group.anchors else 2))
        left = [_found(terms, wanted[number - 1]) for wanted in (every, tails)]
        right = [_found(reversed(terms), sum(wanted[later], Counter[str]()))[::-1] for wanted in (every, heads)]
        scores = list(map(sum, zip(*left, *right, strict=True)))
        # In doubt, a group without anchors gets less: it may be missing altogether.
        places = range(len(scores)) if group.anchors else reversed(range(len(scores)))
        borders.append(zone.start + max(places, key=scores.__getitem__))
    return [*borders, len(theirs.words)]
