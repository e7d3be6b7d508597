"""What an alignment leaves unpaired on their side: where it stands, and whether it is only form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from inspector.comparison.alignment import Alignment
from inspector.comparison.document_text import Ours
from inspector.comparison.matching import FREE, runs_of
from inspector.comparison.tokens import Words
from inspector.model import Layer

# Fewer numbers in a row are page numbers, line numbers or the marks of notes and lists.
_STRAY_NUMBERS = 5
# How many letters around its place a chunk's overlap is looked for.
_OVERLAP_REACH = 20_000


class Leftover(NamedTuple):
    words: range
    before: int | None  # Our words that are paired with its neighbours.
    after: int | None
    parts: range  # The parts in which it may belong.
    markup: bool
    form: bool  # Markup, a running header, an outline's title, a stray number or a chunk's overlap.


def leftovers(ours: Ours, alignment: Alignment, chunked: bool) -> Iterator[Leftover]:
    theirs, mates = alignment.theirs.words, alignment.theirs.mates
    markup = theirs.markup()
    keys = ours.words.keys
    known = {keys[word] for one in ours.segments if one.layer is Layer.FURNITURE for word in one.words}
    known.update(keys[word][:stop] for word in ours.clipped_words for stop in range(len(keys[word])))
    known.update(keys if chunked else ())
    known.update(Words(" ".join(block.title or "" for block in ours.document.blocks if not block.runs)).keys)

    def repeats(words: range, near: int | None) -> bool:
        at = ours.words.at[near or 0]
        nearby = ours.words.stream[max(at - _OVERLAP_REACH, 0) : at + _OVERLAP_REACH]
        return all(theirs.keys[word] in nearby for word in words if theirs.keys[word] not in known)

    for words in runs_of(word for word, mate in enumerate(mates) if mate == FREE):
        before = mates[words.start - 1] if words.start else None
        after = mates[words.stop] if words.stop < len(mates) else None
        first = 0 if before is None else ours.segment_of(before).part
        last = len(ours.parts) - 1 if after is None else ours.segment_of(after).part
        text = [theirs.keys[word] for word in words if word not in markup]
        new = [key for key in text if key not in known]
        stray = len(new) < _STRAY_NUMBERS and sum(len(key) for key in new if not key.isdecimal()) < 2
        form = stray or (chunked and repeats(words, before))
        yield Leftover(words, before, after, range(min(first, last), max(first, last) + 1), not text, form)
