"""The words of the other text that have no partner: where they stand, and whether they are only formatting."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from inspector.comparison.document_text import DocumentText
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.tokens import TokenizedText
from inspector.model import Layer

# Fewer numbers in a row than this are page numbers, line numbers or the marks of notes and lists.
_STRAY_NUMBERS = 5
# Next to such numbers, a single letter is a mark too. This many letters are a word.
_LETTERS_OF_A_WORD = 2
# Text that a chunk repeats is looked for within this many letters, which is more than any usual chunk holds.
_OVERLAP_LETTERS = 20_000


class UnmatchedText(NamedTuple):
    """Consecutive words of the other text that have no partner."""

    words: range
    before: int | None  # The partners of the words before and after it. None at either end of the text.
    after: int | None
    parts: range  # The parts in which it may belong.
    markup: bool  # Whether it is nothing but markup.
    ignorable: bool  # Markup, a running header, an outline's title, a stray number or a chunk's overlap.


def find_unmatched(ours: DocumentText, alignment: Alignment, chunked: bool) -> Iterator[UnmatchedText]:
    theirs, partners = alignment.theirs.words, alignment.theirs.partners
    passages = list(alignment.theirs.unpaired_ranges([range(len(theirs))]))
    markup = theirs.markup() if passages else set()
    keys = ours.words.keys
    known = {keys[word] for one in ours.segments if one.layer is Layer.FURNITURE for word in one.words}
    known.update(keys[word][:stop] for word in ours.clipped_words for stop in range(len(keys[word])))
    known.update(keys if chunked else ())
    known.update(TokenizedText(" ".join(block.title or "" for block in ours.document.blocks if not block.runs)).keys)

    def repeats(words: range, near: int | None) -> bool:
        at = ours.words.stream_starts[near or 0]
        nearby = ours.words.stream[max(at - _OVERLAP_LETTERS, 0) : at + _OVERLAP_LETTERS]
        return all(theirs.keys[word] in nearby for word in words if theirs.keys[word] not in known)

    for words in passages:
        before = partners[words.start - 1] if words.start else None
        after = partners[words.stop] if words.stop < len(partners) else None
        first = 0 if before is None else ours.segment_of(before).part
        last = len(ours.parts) - 1 if after is None else ours.segment_of(after).part
        text = [theirs.keys[word] for word in words if word not in markup]
        new = [key for key in text if key not in known]
        stray = len(new) < _STRAY_NUMBERS and sum(len(key) for key in new if not key.isdecimal()) < _LETTERS_OF_A_WORD
        ignorable = stray or (chunked and repeats(words, before))
        yield UnmatchedText(words, before, after, range(min(first, last), max(first, last) + 1), not text, ignorable)
