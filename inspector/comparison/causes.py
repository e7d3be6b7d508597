"""Why two texts differ. Hundreds of differences usually come down to a few causes."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from inspector.comparison.document_text import DocumentText
from inspector.comparison.mismatches import UNKNOWN_CHARACTER, Mismatch
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.matching import PHRASE_LETTERS
from inspector.comparison.pairing.paired_text import UNPAIRED
from inspector.comparison.results import Cause, CauseCount, DifferenceKind
from inspector.model import BlockKind, Layer
from inspector.model.phrases import quote

# A page is lost if this share of its letters is. The rest found partners by chance.
_LOST_PART_SHARE = 0.9
# Columns are mixed if the other text comes back this often to a paragraph that it had left.
_RETURNS = 3
# Fewer words that run together are an accident, and no fault of the tool.
_FEWEST_JOINED_WORDS = 3
# Shorter words are mostly the letters of formulas, which have no right spacing.
_SHORTEST_WORD = 2
_GLYPH_CODE = re.compile(r"\bcid:\d|\bGLYPH<")
_OF_KIND = {
    DifferenceKind.LOST: Cause.LOST_TEXT,
    DifferenceKind.GARBLED: Cause.CHANGED_WORDS,
    DifferenceKind.ADDED: Cause.ADDED_TEXT,
    DifferenceKind.REORDERED: Cause.MOVED_TEXT,
    DifferenceKind.HIDDEN: Cause.HIDDEN_TEXT,
    DifferenceKind.REDACTED: Cause.REDACTED_TEXT,
}


def _parts_with_mixed_columns(ours: DocumentText, alignment: Alignment) -> set[int]:
    in_their_order = sorted(alignment.anchors, key=lambda match: match.theirs.start)
    segments = (ours.segment_of(match.ours.start) for match in in_their_order)
    running = (one for one in segments if one.required and one.block.kind is not BlockKind.TABLE)
    visits = Counter(visit for visit, _ in groupby(running, lambda one: (one.part, one.offset)))
    returns: dict[int, int] = defaultdict(int)
    for (part, _), times in visits.items():
        returns[part] += times - 1
    return {part for part, times in returns.items() if times >= _RETURNS}


class CauseFinder:
    def __init__(
        self, ours: DocumentText, alignment: Alignment, mismatches: Sequence[Mismatch], other_text: str
    ) -> None:
        self._ours, self._alignment, self._other_text = ours, alignment, other_text
        self._mixed = _parts_with_mixed_columns(ours, alignment)
        self._lost_letters: Counter[int] = Counter()
        for one in mismatches:
            if one.kind is DifferenceKind.LOST:
                self._lost_letters[one.part] += one.weight // 2

    def cause_of(self, mismatch: Mismatch) -> Cause:
        kind, segment = mismatch.kind, mismatch.segment
        if mismatch.cause:
            return mismatch.cause
        if kind is DifferenceKind.REORDERED and mismatch.part in self._mixed:
            return Cause.MIXED_COLUMNS
        if kind is DifferenceKind.GARBLED:
            return self._cause_of_change(mismatch)
        if kind is DifferenceKind.LOST and segment:
            whole = self._lost_letters[mismatch.part] >= _LOST_PART_SHARE * self._ours.sizes[mismatch.part]
            if whole and self._ours.parts[mismatch.part].page_number:
                return Cause.LOST_PAGES
            if segment.block.kind is BlockKind.TABLE:
                return Cause.LOST_TABLES
            if segment.layer is Layer.NOTE or segment.block.kind in (BlockKind.FOOTNOTE, BlockKind.COMMENT):
                return Cause.LOST_NOTES
            if whole:
                return Cause.LOST_PARTS
        return _OF_KIND[kind]

    def _cause_of_change(self, mismatch: Mismatch) -> Cause:
        words = self._ours.words
        own = words.between(mismatch.ours.start, mismatch.ours.end)
        theirs = self._other_text[mismatch.theirs.start : mismatch.theirs.end]
        if not own or UNKNOWN_CHARACTER.search(theirs) or _GLYPH_CODE.search(theirs):
            return Cause.GARBLED_FONT
        if len(theirs.split()) == 1 and words.letters(own) in theirs.casefold()[1:] + " " + theirs.casefold()[:-1]:
            return Cause.MISSING_SPACES if theirs.isalpha() else Cause.CHANGED_WORDS
        recognised = own.start in self._ours.doubt
        return Cause.GARBLED_FONT if recognised or words.size(own) >= 2 * PHRASE_LETTERS else Cause.CHANGED_WORDS

    def joined_words(self) -> CauseCount | None:
        """The places where the other text has all the letters of two words, but not the space between them."""
        ours, side, theirs = self._ours, self._alignment.ours, self._alignment.theirs
        words = ours.words
        starts_a_word = bytearray(max(len(words.stream), len(theirs.words.stream)) + 1)  # By offset in their stream.
        for start in theirs.words.stream_starts:
            starts_a_word[start] = True
        inside_a_word = (
            word
            for word, (start, shift) in enumerate(zip(words.stream_starts, side.shifts, strict=False))
            if not starts_a_word[start + shift] and word and side.partners[word] != UNPAIRED
        )
        places = [
            word
            for word in inside_a_word
            if words.text[words.ends[word - 1] : words.starts[word]] == " "
            and all(len(key) >= _SHORTEST_WORD and key.isalpha() for key in words.keys[word - 1 : word + 1])
            and ours.segment_of(word).required
            and word not in ours.doubt
            and side.counterpart(word, theirs).letter
        ]
        if len(places) < _FEWEST_JOINED_WORDS:
            return None
        other = side.counterpart(places[0], theirs).word
        example = quote(self._other_text[theirs.words.starts[other] : theirs.words.ends[other]])
        reference = ours.parts[ours.segment_of(places[0]).part].reference
        return CauseCount(Cause.MISSING_SPACES, len(places), reference, f"Has {example}")
