"""Classifying what an alignment leaves unpaired as lost, garbled, added, reordered or carried along."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from inspector.comparison.cells import MovedValueFinder
from inspector.comparison.document_text import DocumentText, TextSegment
from inspector.comparison.pairing.alignment import Alignment, in_order
from inspector.comparison.pairing.matching import (
    FRAGMENT_LETTERS,
    LINE_LETTERS,
    PHRASE_LETTERS,
    UNPAIRED,
    WordMatch,
)
from inspector.comparison.results import Cause, DifferenceKind
from inspector.comparison.sign_meanings import TICKED_BOX
from inspector.comparison.signs import find_substitutions
from inspector.comparison.unmatched import UnmatchedText
from inspector.export.provenance import TextSpan
from inspector.model import BlockKind, Layer
from inspector.model.ranges import consecutive_ranges

# Inside a lost passage, this many words may find a partner by chance without splitting the loss in two.
_CHANCE_WORDS = 2
# One loss can span a footer and a header, which together have at most about this many words.
_FURNITURE_WORDS = 40
# Garbled text is about as long as the text it stands for. Below this share of that length, it is a loss.
_GARBLED_SHARE = 0.3
# Hidden text with fewer letters, such as a page number, would be found in any text.
_CARRIED_LETTERS = 3
# Fragments count as our words only if at most this share of their letters is not ours.
_FOREIGN_SHARE = 1 / 3
# Added text goes to a page without text if that is among the first few parts in which it may belong.
_NEAR_PARTS = 3
# Scattered words are quoted as one passage if that is at most this many times as long as they are.
_QUOTE_SPREAD = 2
# Checking the first few words of a passage is enough to tell that it is written backwards.
_BACKWARDS_SAMPLE = 20
# Two readings of the same printed words are at least this similar, in percent.
_SIMILAR_READING = 50
# An index that was read apart from its letter stands within this many words of it.
_INDEX_REACH = 12
_CARRIED = {
    Layer.HIDDEN: DifferenceKind.HIDDEN,
    Layer.DELETED: DifferenceKind.HIDDEN,
    Layer.REDACTED: DifferenceKind.REDACTED,
    Layer.GARBLED: DifferenceKind.GARBLED,
}
_FLOWING = {BlockKind.PARAGRAPH, BlockKind.LIST_ITEM, BlockKind.HEADING, BlockKind.CODE}
UNKNOWN_CHARACTER = re.compile(r"[?\ufffd\x00-\x08\x0e-\x1f\ue000-\uf8ff□]")


class Mismatch(NamedTuple):
    """A difference before it gets its message and its boxes."""

    kind: DifferenceKind
    part: int
    segment: TextSegment | None
    ours: TextSpan
    theirs: TextSpan
    weight: int  # The letters that it touches, on both sides.
    cause: Cause | None = None  # If the way in which it was found tells.


class MismatchFinder:
    def __init__(
        self, ours: DocumentText, alignment: Alignment, unmatched: Sequence[UnmatchedText], chunked: bool
    ) -> None:
        self._chunked = chunked
        self._ours, self._alignment, self._theirs = ours, alignment, alignment.theirs.words
        self._unmatched = {extra.words.start: extra for extra in unmatched}
        self._ending = {extra.words.stop: extra.words.start for extra in unmatched}

    def mismatches(self) -> list[Mismatch]:
        changes = [*self._losses(), *self._substitutions(), *self._moved_values()]
        return [*changes, *self._additions(), *self._moves(), *self._carried()]

    def _missing(self) -> list[range]:
        """The ranges of our words that the other text lacks."""
        unpaired = self._alignment.ours.unpaired(segment.words for segment in self._ours.segments if segment.required)
        found: list[range] = []
        for words in consecutive_ranges(word for word in unpaired if word not in self._ours.optional_words):
            joined = found and self._one_loss(found[-1], words)
            found.append(range(found.pop().start, words.stop) if joined else words)
        return found

    def _one_loss(self, before: range, after: range) -> bool:
        between, partners = range(before.stop, after.start), self._alignment.ours.partners
        allowed = min(_CHANCE_WORDS, max(len(before), len(after)) - 1)
        return len(between) <= _FURNITURE_WORDS and sum(partners[word] != UNPAIRED for word in between) <= allowed

    def _surroundings(self, words: range) -> tuple[int, int]:
        """The start and stop of the gap in the other text between the partners of these words' neighbours."""
        partners, shown = self._alignment.ours.partners, self._ours.words.between(0, len(self._ours.document.text))
        before = next((partners[word] for word in range(words.start - 1, -1, -1) if partners[word] != UNPAIRED), -1)
        after = next(
            (partners[word] for word in range(words.stop, shown.stop) if partners[word] != UNPAIRED), len(self._theirs)
        )
        return before + 1, after

    def _replacement(self, words: range) -> tuple[DifferenceKind, TextSpan]:
        """What the other text has in place of words that it lacks."""
        theirs, size = self._theirs, self._ours.words.size(words)
        start, stop = self._surroundings(words)
        paired = self._alignment.theirs
        if start < stop and stop - start <= len(words) * PHRASE_LETTERS and 1 not in paired.in_phrase[start:stop]:
            inside = [self._unmatched[word] for word in range(start, stop) if word in self._unmatched]
            real = [one for one in inside if not one.markup and (not one.ignorable or one.words == range(start, stop))]
        else:
            near = (self._unmatched.get(first) for first in (start, self._ending.get(stop, UNPAIRED)))
            real = [one for one in near if one and not one.ignorable][:1]
        if real and sum(theirs.size(one.words) for one in real) >= size * _GARBLED_SHARE:
            for one in real:
                del self._unmatched[one.words.start]
            letters = "".join(theirs.letters(one.words) for one in real)
            return self._kind_of_change(words, letters), theirs.span(range(real[0].words.start, real[-1].words.stop))
        at = theirs.ends[start - 1] if start else 0
        end = theirs.starts[start] if start < len(theirs) else len(theirs.text)
        if len(UNKNOWN_CHARACTER.findall(theirs.text, at, end)) > max(size * _GARBLED_SHARE, 1):
            return DifferenceKind.GARBLED, TextSpan(at, end)
        return DifferenceKind.LOST, TextSpan(at, at)

    def _kind_of_change(self, words: range, letters: str) -> DifferenceKind:
        """Reordered if the same letters merely changed places, as the indices in a formula do. Otherwise garbled."""
        keys = [self._ours.words.keys[word] for word in words if self._alignment.ours.partners[word] == UNPAIRED]
        backwards = any(len(key) > 1 and key[::-1] in letters for key in keys[:_BACKWARDS_SAMPLE])
        shuffled = len(keys) > 1 and not backwards and sorted("".join(keys)) == sorted(letters)
        return DifferenceKind.REORDERED if shuffled and not letters.isdecimal() else DifferenceKind.GARBLED

    def _scattered(self, missing: list[range]) -> set[int]:
        """The parts whose missing words the other text has in fragments, as happens to slanted text and formulas."""
        ours, partners = self._ours, self._alignment.ours.partners
        words: dict[int, list[str]] = defaultdict(list)
        fragments: dict[int, list[str]] = defaultdict(list)
        for word in chain(*missing):
            if partners[word] == UNPAIRED:
                words[ours.segment_of(word).part].append(ours.words.keys[word])
        for one in self._unmatched.values():
            keys = self._theirs.keys[one.words.start : one.words.stop]
            fragments[one.parts.start] += (key for key in keys if key.isalpha() and (len(key) == 1 or not one.markup))
        scattered = set()
        for part, keys in words.items():
            wanted, found = Counter("".join(keys)), Counter("".join(fragments[part]))
            foreign = (found - wanted).total()
            if len(fragments[part]) > len(keys) and wanted <= found and foreign <= _FOREIGN_SHARE * found.total():
                scattered.add(part)
        return scattered

    def _spare_letters(self) -> dict[int, Counter[str]]:
        """For each part, the letters of their unpaired words."""
        spare: dict[int, Counter[str]] = defaultdict(Counter)
        for one in self._unmatched.values():
            spare[one.parts.start].update(self._theirs.letters(one.words))
        return spare

    def _takes_formula_letters(self, words: range, spare: dict[int, Counter[str]]) -> bool:
        """A formula's letters and indices form other words in each tool. They are there if they are to spare."""
        segment = self._ours.segment_of(words.start)
        if segment.block.kind is not BlockKind.FORMULA or words.stop > segment.words.stop:
            return False
        partners, keys = self._alignment.ours.partners, self._ours.words.keys
        wanted = Counter("".join(keys[word] for word in words if partners[word] == UNPAIRED))
        if found := wanted <= spare[segment.part]:
            spare[segment.part] -= wanted
        return found

    def _differs_by_indices(self, words: range, other: TextSpan) -> bool:
        """Whether one side has, inside these words, single letters that stand loose nearby on the other side."""
        from rapidfuzz.distance import Indel

        sides = self._alignment.ours, self._alignment.theirs
        ranges = words, self._theirs.between(other.start, other.end)
        if not ranges[1] or len(words) > _INDEX_REACH:
            return False
        (short, side, near), (long, _, _) = sorted(
            ((side.words.letters(own), side, own) for side, own in zip(sides, ranges, strict=True)),
            key=lambda one: len(one[0]),
        )
        around = range(max(near.start - _INDEX_REACH, 0), min(near.stop + _INDEX_REACH, len(side.words)))
        loose = Counter(side.words.keys[word] for word in around if word not in near and not side.in_phrase[word])
        extra = Counter(long) - Counter(short)
        return "".join(extra).isalpha() and extra <= loose and Indel.distance(short, long) == extra.total()

    def _may_be_misread(self, words: range, other: TextSpan) -> bool:
        """Whether these are uncertain words, and either a mere speck or much like the other text's reading."""
        from rapidfuzz import fuzz

        if not all(word in self._ours.doubt for word in words):
            return False
        letters = self._ours.words.letters(words)
        theirs = self._theirs.letters(self._theirs.between(other.start, other.end))
        return len(letters) < FRAGMENT_LETTERS or fuzz.ratio(letters, theirs) >= _SIMILAR_READING

    def _is_beside_doubt(self, extra: UnmatchedText) -> bool:
        """Whether their words may be the right reading of a doubtful word of ours that found no partner."""
        partners = self._alignment.ours.partners
        near = [word + step for word, step in ((extra.before, 1), (extra.after, -1)) if word is not None]
        return any(word in self._ours.doubt and partners[word] == UNPAIRED for word in near)

    def _losses(self) -> Iterator[Mismatch]:
        ours, missing = self._ours, self._missing()
        scattered = self._scattered(missing)
        spare = self._spare_letters()
        for words in missing:
            kind, other = self._replacement(words)
            if self._takes_formula_letters(words, spare) or self._differs_by_indices(words, other):
                kind = DifferenceKind.REORDERED
            if self._may_be_misread(words, other):
                continue
            size = ours.words.size(words)
            for part, group in groupby(words, lambda word: ours.segment_of(word).part):
                own = next(consecutive_ranges(group))
                # Text that replaces the words of several parts is divided among them in proportion.
                shares = (ours.words.size(range(words.start, edge)) / size for edge in (own.start, own.stop))
                first, last = (other.start + round((other.end - other.start) * share) for share in shares)
                weight = 2 * ours.words.size(own)
                own_kind = DifferenceKind.REORDERED if part in scattered else kind
                yield Mismatch(
                    own_kind, part, ours.segment_of(own.start), ours.words.span(own), TextSpan(first, last), weight
                )

    def _substitutions(self) -> Iterator[Mismatch]:
        """Paired words whose meaning has changed, although their letters and digits are the same."""
        ours, found = self._ours, dict[int, Mismatch]()
        for one in find_substitutions(self._alignment.ours, self._alignment.theirs, self._chunked):
            segment = ours.segment_of(one.word)
            in_marker = segment.offset <= one.offset < segment.offset + len(segment.block.marker or "")
            # A list's marker is only formatting, unless it turns into another or is a ticked box.
            is_bullet = in_marker and not (one.meaning is TICKED_BOX or one.replaced)
            is_markup = (
                ours.document.markdown is not None and one.meaning and one.meaning.is_markup and not one.replaced
            )
            doubtful = (one.word in ours.optional_words and not in_marker) or one.word in ours.doubt
            if segment.required and not (is_bullet or is_markup or doubtful):
                cause = Cause.CHANGED_SIGNS if one.meaning else Cause.GARBLED_FONT
                part, weight = ours.spans[segment.part], 2 * len(ours.words.keys[one.word])
                span = TextSpan(max(one.ours.start, part.start), min(one.ours.end, part.end))
                mismatch = Mismatch(DifferenceKind.GARBLED, segment.part, segment, span, one.theirs, weight, cause)
                found.setdefault(span.end, mismatch)
        yield from found.values()

    def _moved_values(self) -> Iterator[Mismatch]:
        for one in MovedValueFinder(self._ours, self._alignment).moved_values():
            cause = Cause.OTHER_ROW if one.to_other_row else Cause.OTHER_COLUMN
            weight = 2 * self._ours.words.size(self._ours.words.between(one.ours.start, one.ours.end))
            yield Mismatch(DifferenceKind.MISPLACED, one.segment.part, one.segment, one.ours, one.theirs, weight, cause)

    def _additions(self) -> Iterator[Mismatch]:
        ours = self._ours
        for extra in self._unmatched.values():
            if extra.ignorable or ours.borders_on_unread(extra.before, extra.after) or self._is_beside_doubt(extra):
                continue
            near = extra.after if extra.before is None else extra.before
            segment = None if near is None else ours.segment_of(near)
            blank = next((part for part in extra.parts[:_NEAR_PARTS] if not ours.parts[part].text), None)
            if near is None or segment is None or (blank is not None and blank != segment.part):
                part, segment, at = blank or 0, None, ours.spans[blank or 0].start
            else:
                edges = ours.words.starts if extra.before is None else ours.words.ends
                part, at = segment.part, segment.offset if segment.excluded_runs else edges[near]
            span, weight = self._theirs.span(extra.words), self._theirs.size(extra.words)
            yield Mismatch(DifferenceKind.ADDED, part, segment, TextSpan(at, at), span, weight)

    def _moves(self) -> Iterator[Mismatch]:
        """Running text that is out of order. Tables, notes and captions have no single right place."""
        ours, weight = self._ours, self._alignment.weight

        def segment_of(match: WordMatch) -> TextSegment:
            return ours.segment_of(match.ours.start)

        flowing = [
            match
            for match in self._alignment.anchors
            if (segment := segment_of(match)).required
            and segment.block.kind in _FLOWING
            and segment.layer is Layer.BODY
        ]
        kept = set(in_order(flowing, weight))
        for (stays, _), group in groupby(flowing, lambda match: (match in kept, segment_of(match).part)):
            moved = list(group)
            if not stays and max(map(weight, moved)) >= LINE_LETTERS:
                segment = segment_of(moved[0])
                span = ours.words.span(range(moved[0].ours.start, moved[-1].ours.stop))
                ranges = [match.theirs for match in moved]
                hull = range(min(one.start for one in ranges), max(one.stop for one in ranges))
                other = hull if len(hull) <= _QUOTE_SPREAD * sum(map(len, ranges)) else ranges[0]
                yield Mismatch(
                    DifferenceKind.REORDERED,
                    segment.part,
                    segment,
                    span,
                    self._theirs.span(other),
                    sum(map(weight, moved)),
                )

    def _carried(self) -> Iterator[Mismatch]:
        """Unseen text that the other text carries: a phrase of it, most of it, or one word if it is redacted."""
        side = self._alignment.ours
        for segment in self._ours.segments:
            if not segment.excluded_runs or not (kind := _CARRIED.get(segment.layer)):
                continue
            paired = [word for word in segment.words if side.partners[word] != UNPAIRED]
            size = sum(len(side.words.keys[word]) for word in paired)
            most = 2 * size > side.words.size(segment.words)
            if self._chunked:  # Overlapping chunks leave spare words everywhere, so every word must be there.
                enough = len(paired) == len(segment.words) and (
                    2 * size >= PHRASE_LETTERS or kind is DifferenceKind.REDACTED
                )
            elif kind is DifferenceKind.REDACTED:
                enough = most or size > _CARRIED_LETTERS
            else:
                enough = most and size >= _CARRIED_LETTERS
            if enough or any(side.in_phrase[word] for word in paired):
                partners = sorted({side.partners[word] for word in paired})
                whole = range(partners[0], partners[-1] + 1)
                words = (
                    whole if len(whole) <= _QUOTE_SPREAD * len(paired) else max(consecutive_ranges(partners), key=len)
                )
                yield Mismatch(
                    kind,
                    segment.part,
                    segment,
                    TextSpan(segment.offset, segment.offset),
                    self._theirs.span(words),
                    size,
                )
