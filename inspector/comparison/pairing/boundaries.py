"""Where one part ends and the next begins in a text that has no marks between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from inspector.comparison.document_text import TextSegment
from inspector.comparison.pairing.matching import WordMatch
from inspector.comparison.pairing.paired_text import UNPAIRED, PairedText
from inspector.export.provenance import TextSpan, merge_spans


@dataclass
class PartGroup:
    """One part, or consecutive parts that have no anchors, and where in the other text to look for its words."""

    segments: list[TextSegment]
    anchors: list[WordMatch]
    search_range: range  # From the previous group's last anchor to the next group's first.
    # The words around those of its anchors that lie outside `search_range`.
    moved_ranges: list[range] = field(default_factory=list)

    def word_ranges(self, required: bool) -> list[range]:
        return [segment.words for segment in self.segments if segment.required is required]

    def window(self, start: int, stop: int) -> list[range]:
        """These words of the other text, together with the places to which the group's text was moved."""
        spans = [TextSpan(start, stop), *(TextSpan(one.start, one.stop) for one in self.moved_ranges)]
        return [range(span.start, span.end) for span in merge_spans(spans)]


def _terms(side: PairedText, words: Iterable[int]) -> Iterator[tuple[str, ...]]:
    """For each unpaired word, the word and its bigram. Bigrams tell apart parts that have the same words."""
    keys = side.words.keys
    return (
        (keys[word], " ".join(keys[word : word + 2]) + " ") if side.partners[word] == UNPAIRED else () for word in words
    )


def _letters_found(terms: Iterable[tuple[str, ...]], wanted: Counter[str]) -> list[int]:
    """A running total: item `n` is how many letters of the wanted terms the first `n` words hold."""
    totals, wanted = [0], wanted.copy()
    for own in terms:
        totals.append(totals[-1] + sum(len(term) for term in own if wanted[term] > 0))
        wanted.subtract(own)
    return totals


class _LackingTerms(NamedTuple):
    """The terms that a group cannot find between its own anchors."""

    anywhere: Counter[str]
    at_start: Counter[str]
    at_end: Counter[str]


def _lacking_terms(group: PartGroup, ours: PairedText, theirs: PairedText) -> _LackingTerms:
    def lacking(word_ranges: Iterable[range]) -> Counter[str]:
        return Counter(chain(*_terms(ours, ours.unpaired(word_ranges))))

    anywhere = lacking(segment.words for segment in group.segments)
    if not group.anchors:
        return _LackingTerms(anywhere, anywhere, anywhere)
    first, last = group.anchors[0], group.anchors[-1]
    anywhere -= Counter(chain(*_terms(theirs, theirs.unpaired([range(first.theirs.start, last.theirs.stop)]))))
    shown = [segment.words for segment in group.segments if not segment.excluded_runs]
    at_start = lacking(range(words.start, min(words.stop, first.ours.start)) for words in shown)
    at_end = lacking(range(max(words.start, last.ours.stop), words.stop) for words in shown)
    return _LackingTerms(anywhere, at_start, at_end)


def find_boundaries(groups: Sequence[PartGroup], ours: PairedText, theirs: PairedText) -> list[int]:
    """The word at which each group starts in the other text, and then that text's length.

    A boundary is placed so that the most unpaired words fall to the group that lacks them.
    """
    lacking = [_lacking_terms(group, ours, theirs) for group in groups] if len(groups) > 1 else []
    boundaries = [0]
    for number, group in enumerate(groups[1:], 1):
        zone = range(max(boundaries[-1], group.search_range.start), groups[number - 1].search_range.stop)
        terms, before = list(_terms(theirs, zone)), lacking[number - 1]
        # A group without anchors shares the zone with the group after it.
        after = lacking[number : number + (1 if group.anchors else 2)]
        left = [_letters_found(terms, wanted) for wanted in (before.anywhere, before.at_end)]
        right = [
            _letters_found(reversed(terms), sum(wanted, Counter[str]()))[::-1]
            for wanted in ([one.anywhere for one in after], [one.at_start for one in after])
        ]
        scores = list(map(sum, zip(*left, *right, strict=True)))
        # On a tie, a group without anchors gets fewer words, because it may be missing altogether.
        candidates = range(len(scores)) if group.anchors else reversed(range(len(scores)))
        boundaries.append(zone.start + max(candidates, key=scores.__getitem__))
    return [*boundaries, len(theirs.words)]
