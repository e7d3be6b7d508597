"""From an alignment to what was lost, garbled, added, reordered or carried along."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from inspector.comparison.alignment import Alignment, in_order
from inspector.comparison.document_text import Ours, Segment
from inspector.comparison.matching import FREE, LINE, PHRASE, Match, runs_of
from inspector.comparison.results import DifferenceKind
from inspector.comparison.substitutions import changes, with_signs
from inspector.comparison.unmatched import Leftover
from inspector.export.provenance import Span
from inspector.model import BlockKind, Layer

# In a lost passage, a few words in a row may find a stray counterpart.
_CHANCE_WORDS = 2
# A loss reaches across a footer and a header, which take about so many words at most.
_FURNITURE_WORDS = 40
# Garbled text is about as long as the text it stands for. Far less is a loss with a scrap in its place.
_GARBLED_SHARE = 0.3
# A hidden letter or page number would be found in any text.
_CARRIED_LETTERS = 3
# Scraps are taken for our words only if they have no more than this share of other letters among them.
_FOREIGN_SHARE = 1 / 3
_CARRIED = {
    Layer.HIDDEN: DifferenceKind.HIDDEN,
    Layer.DELETED: DifferenceKind.HIDDEN,
    Layer.REDACTED: DifferenceKind.REDACTED,
    Layer.GARBLED: DifferenceKind.GARBLED,
}
_FLOWING = {BlockKind.PARAGRAPH, BlockKind.LIST_ITEM, BlockKind.HEADING, BlockKind.CODE}
_DEBRIS = re.compile(r"[?\ufffd\x00-\x08\x0e-\x1f\ue000-\uf8ff□]")


class Finding(NamedTuple):
    kind: DifferenceKind
    part: int
    segment: Segment | None
    ours: Span
    theirs: Span
    weight: int  # The letters that it touches, on both sides.


class Finder:
    def __init__(self, ours: Ours, alignment: Alignment, leftovers: Sequence[Leftover], chunked: bool) -> None:
        self._chunked = chunked
        self._ours, self._alignment, self._theirs = ours, alignment, alignment.theirs.words
        self._leftovers = {leftover.words.start: leftover for leftover in leftovers}
        self._ending = {leftover.words.stop: leftover.words.start for leftover in leftovers}

    def findings(self) -> list[Finding]:
        return [*self._losses(), *self._changes(), *self._additions(), *self._moves(), *self._carried()]

    def _missing(self) -> list[range]:
        """Stretches of our words that they lack."""
        free = self._alignment.ours.free(segment.words for segment in self._ours.segments if segment.needed)
        found: list[range] = []
        for words in runs_of(word for word in free if word not in self._ours.optional_words):
            joined = found and self._one_loss(found[-1], words)
            found.append(range(found.pop().start, words.stop) if joined else words)
        return found

    def _one_loss(self, before: range, after: range) -> bool:
        between, mates = range(before.stop, after.start), self._alignment.ours.mates
        allowed = min(_CHANCE_WORDS, max(len(before), len(after)) - 1)
        return len(between) <= _FURNITURE_WORDS and sum(mates[word] != FREE for word in between) <= allowed

    def _surroundings(self, words: range) -> tuple[int, int]:
        """Their word after the one paired before this stretch of ours, and their word paired after it."""
        mates, shown = self._alignment.ours.mates, self._ours.words.between(0, len(self._ours.document.text))
        before = next((mates[word] for word in range(words.start - 1, -1, -1) if mates[word] != FREE), -1)
        after = next((mates[word] for word in range(words.stop, shown.stop) if mates[word] != FREE), len(self._theirs))
        return before + 1, after

    def _stand_in(self, words: range) -> tuple[DifferenceKind, Span]:
        """What they have in the place of a stretch that they lack."""
        theirs, size = self._theirs, self._ours.words.size(words)
        start, stop = self._surroundings(words)
        paired = self._alignment.theirs
        if start < stop and stop - start <= len(words) * PHRASE and 1 not in paired.firm[start:stop]:
            inside = [self._leftovers[word] for word in range(start, stop) if word in self._leftovers]
            real = [one for one in inside if not one.markup and (not one.form or one.words == range(start, stop))]
        else:
            near = (self._leftovers.get(first) for first in (start, self._ending.get(stop, FREE)))
            real = [one for one in near if one and not one.form][:1]
        if real and sum(theirs.size(one.words) for one in real) >= size * _GARBLED_SHARE:
            for one in real:
                del self._leftovers[one.words.start]
            letters = "".join(theirs.letters(one.words) for one in real)
            return self._change(words, letters), theirs.span(range(real[0].words.start, real[-1].words.stop))
        at = theirs.ends[start - 1] if start else 0
        end = theirs.starts[start] if start < len(theirs) else len(theirs.text)
        if len(_DEBRIS.findall(theirs.text, at, end)) > max(size * _GARBLED_SHARE, 1):
            return DifferenceKind.GARBLED, (at, end)
        return DifferenceKind.LOST, (at, at)

    def _change(self, words: range, letters: str) -> DifferenceKind:
        """It is no loss if only pieces of the words changed places, as the indices in a formula do."""
        keys = [self._ours.words.keys[word] for word in words if self._alignment.ours.mates[word] == FREE]
        backwards = any(len(key) > 1 and key[::-1] in letters for key in keys[:PHRASE])
        shuffled = len(keys) > 1 and not backwards and sorted("".join(keys)) == sorted(letters)
        return DifferenceKind.REORDERED if shuffled and not letters.isdecimal() else DifferenceKind.GARBLED

    def _scattered(self, missing: list[range]) -> set[int]:
        """The parts whose missing words they have in scraps, as tools give slanted text and formulas."""
        ours, mates = self._ours, self._alignment.ours.mates
        words: dict[int, list[str]] = defaultdict(list)
        scraps: dict[int, list[str]] = defaultdict(list)
        for word in chain(*missing):
            if mates[word] == FREE:
                words[ours.segment_of(word).part].append(ours.words.keys[word])
        for one in self._leftovers.values():
            keys = self._theirs.keys[one.words.start : one.words.stop]
            scraps[one.parts.start] += (key for key in keys if key.isalpha() and (len(key) == 1 or not one.markup))
        scattered = set()
        for part, keys in words.items():
            wanted, found = Counter("".join(keys)), Counter("".join(scraps[part]))
            foreign = (found - wanted).total()
            if len(scraps[part]) > len(keys) and wanted <= found and foreign <= _FOREIGN_SHARE * found.total():
                scattered.add(part)
        return scattered

    def _losses(self) -> Iterator[Finding]:
        ours, missing = self._ours, self._missing()
        scattered = self._scattered(missing)
        for words in missing:
            kind, (start, end) = self._stand_in(words)
            size = ours.words.size(words)
            for part, group in groupby(words, lambda word: ours.segment_of(word).part):
                own = next(runs_of(group))
                # What stands in for several parts is shared among them by their sizes.
                shares = (ours.words.size(range(words.start, edge)) / size for edge in (own.start, own.stop))
                first, last = (start + round((end - start) * share) for share in shares)
                weight = 2 * ours.words.size(own)
                own_kind = DifferenceKind.REORDERED if part in scattered else kind
                yield Finding(own_kind, part, ours.segment_of(own.start), ours.words.span(own), (first, last), weight)

    def _changes(self) -> Iterator[Finding]:
        """Paired words that say something else all the same."""
        ours, theirs, found = self._alignment.ours, self._alignment.theirs, {}
        for offset, word, other in changes(ours, theirs):
            segment = self._ours.segment_of(word)
            form = offset < segment.offset + len(segment.block.marker or "") or word in self._ours.optional_words
            if segment.needed and not form:
                span, weight = with_signs(ours.words, word), 2 * len(ours.words.keys[word])
                found[span] = Finding(
                    DifferenceKind.GARBLED, segment.part, segment, span, with_signs(theirs.words, other), weight
                )
        yield from found.values()

    def _additions(self) -> Iterator[Finding]:
        ours = self._ours
        for leftover in self._leftovers.values():
            if leftover.form or ours.borders_on_unread(leftover.before, leftover.after):
                continue
            near = leftover.after if leftover.before is None else leftover.before
            segment = None if near is None else ours.segment_of(near)
            blank = next((part for part in leftover.parts[:3] if not ours.parts[part].text), None)
            if near is None or segment is None or (blank is not None and blank != segment.part):
                part, segment, at = blank or 0, None, ours.spans[blank or 0][0]
            else:
                edges = ours.words.starts if leftover.before is None else ours.words.ends
                part, at = segment.part, segment.offset if segment.aside else edges[near]
            span, weight = self._theirs.span(leftover.words), self._theirs.size(leftover.words)
            yield Finding(DifferenceKind.ADDED, part, segment, (at, at), span, weight)

    def _moves(self) -> Iterator[Finding]:
        """Running text that is out of order. Tables, notes and captions have no one right place."""
        ours, weight = self._ours, self._alignment.weight

        def segment_of(match: Match) -> Segment:
            return ours.segment_of(match.ours.start)

        flowing = [
            match
            for match in self._alignment.anchors
            if (segment := segment_of(match)).needed and segment.block.kind in _FLOWING and segment.layer is Layer.BODY
        ]
        kept = set(in_order(flowing, weight))
        for (stays, _), group in groupby(flowing, lambda match: (match in kept, segment_of(match).part)):
            moved = list(group)
            if not stays and max(map(weight, moved)) >= LINE:
                segment = segment_of(moved[0])
                span = ours.words.span(range(moved[0].ours.start, moved[-1].ours.stop))
                places = [match.theirs for match in moved]
                hull = range(min(one.start for one in places), max(one.stop for one in places))
                other = hull if len(hull) <= 2 * sum(map(len, places)) else places[0]
                yield Finding(
                    DifferenceKind.REORDERED,
                    segment.part,
                    segment,
                    span,
                    self._theirs.span(other),
                    sum(map(weight, moved)),
                )

    def _carried(self) -> Iterator[Finding]:
        """Text that a reader does not see, if they have a phrase of it, most of it or a word of a secret."""
        side = self._alignment.ours
        for segment in self._ours.segments:
            if not segment.aside or not (kind := _CARRIED.get(segment.layer)):
                continue
            paired = [word for word in segment.words if side.mates[word] != FREE]
            size = sum(len(side.words.keys[word]) for word in paired)
            most = 2 * size > side.words.size(segment.words)
            if self._chunked:  # Overlaps leave spare words everywhere.
                enough = len(paired) == len(segment.words) and (2 * size >= PHRASE or kind is DifferenceKind.REDACTED)
            elif kind is DifferenceKind.REDACTED:
                enough = most or size > _CARRIED_LETTERS
            else:
                enough = most and size >= _CARRIED_LETTERS
            if enough or any(side.firm[word] for word in paired):
                mates = sorted({side.mates[word] for word in paired})
                whole = range(mates[0], mates[-1] + 1)
                words = whole if len(whole) <= 2 * len(paired) else max(runs_of(mates), key=len)
                yield Finding(kind, segment.part, segment, (segment.offset,) * 2, self._theirs.span(words), size)
