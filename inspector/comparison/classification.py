"""Classifying the result of an alignment as lost, garbled, added, reordered, misplaced or carried along."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from inspector.comparison.document_text import DocumentText, TextSegment
from inspector.comparison.losses import LossFinder
from inspector.comparison.meaning.cells import MovedValueFinder
from inspector.comparison.meaning.sign_spellings import TICKED_BOX
from inspector.comparison.meaning.signs import find_substitutions
from inspector.comparison.mismatches import Mismatch
from inspector.comparison.pairing.alignment import Alignment, in_order
from inspector.comparison.pairing.matching import LINE_LETTERS, PHRASE_LETTERS, WordMatch
from inspector.comparison.pairing.paired_text import UNPAIRED
from inspector.comparison.results import Cause, DifferenceKind
from inspector.comparison.unmatched import UnmatchedText
from inspector.export.provenance import TextSpan
from inspector.model import BlockKind, Layer
from inspector.model.ranges import consecutive_ranges

# Hidden text with fewer letters, such as a page number, would be found in any text.
_CARRIED_LETTERS = 3
# Added text goes to a page without text if that is among the first few parts in which it may belong.
_NEAR_PARTS = 3
# Scattered words are quoted as one passage if that is at most this many times as long as they are.
_QUOTE_SPREAD = 2
_CARRIED = {
    Layer.HIDDEN: DifferenceKind.HIDDEN,
    Layer.DELETED: DifferenceKind.HIDDEN,
    Layer.REDACTED: DifferenceKind.REDACTED,
    Layer.GARBLED: DifferenceKind.GARBLED,
}
_FLOWING = {BlockKind.PARAGRAPH, BlockKind.LIST_ITEM, BlockKind.HEADING, BlockKind.CODE}


class MismatchFinder:
    def __init__(self, ours: DocumentText, alignment: Alignment, chunked: bool) -> None:
        self._ours, self._alignment, self._chunked = ours, alignment, chunked
        self._theirs = alignment.theirs.words

    def mismatches(self, unmatched: Sequence[UnmatchedText]) -> list[Mismatch]:
        finder = LossFinder(self._ours, self._alignment, unmatched)
        changes = [*finder.losses(), *self._substitutions(), *self._moved_values()]
        return [*changes, *self._additions(finder.unexplained()), *self._moves(), *self._carried()]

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

    def _is_beside_doubt(self, passage: UnmatchedText) -> bool:
        """Whether their words may be the right reading of a doubtful word of ours that found no partner."""
        partners = self._alignment.ours.partners
        near = [word + step for word, step in ((passage.before, 1), (passage.after, -1)) if word is not None]
        return any(word in self._ours.doubt and partners[word] == UNPAIRED for word in near)

    def _additions(self, unmatched: Sequence[UnmatchedText]) -> Iterator[Mismatch]:
        ours = self._ours
        for passage in unmatched:
            if (
                passage.ignorable
                or ours.borders_on_unread(passage.before, passage.after)
                or self._is_beside_doubt(passage)
            ):
                continue
            near = passage.after if passage.before is None else passage.before
            segment = None if near is None else ours.segment_of(near)
            blank = next((part for part in passage.parts[:_NEAR_PARTS] if not ours.parts[part].text), None)
            if near is None or segment is None or (blank is not None and blank != segment.part):
                part, segment, at = blank or 0, None, ours.spans[blank or 0].start
            else:
                edges = ours.words.starts if passage.before is None else ours.words.ends
                part, at = segment.part, segment.offset if segment.excluded_runs else edges[near]
            span, weight = self._theirs.span(passage.words), self._theirs.size(passage.words)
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
