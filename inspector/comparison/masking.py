"""Keeping redacted text out of the other side, also where that has it in part, cut up or misread."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from inspector.comparison.alignment import Alignment
from inspector.comparison.document_text import Ours
from inspector.comparison.matching import FREE, runs_of
from inspector.comparison.unmatched import Leftover

MASK = "█"
# A word that shares so many letters in a row with a secret may be a piece of it.
_TRACE = 4


def _traces(letters: str) -> set[str]:
    return {letters[at : at + _TRACE] for at in range(len(letters) - _TRACE + 1)}


def _secret_words(ours: Ours, alignment: Alignment, leftovers: Sequence[Leftover]) -> Iterator[int]:
    """All of their words that are not shown to be ours, if they stand near a secret or resemble one."""
    guarded, theirs = ours.guarded_parts(), alignment.theirs
    for leftover in leftovers:
        near = bisect_left(guarded, leftover.parts.start) < bisect_left(guarded, leftover.parts.stop)
        if near or ours.borders_on_unread(leftover.before, leftover.after):
            yield from leftover.words
    secrets = ours.secrets
    own = {word for words in secrets for word in words}
    yield from {alignment.ours.mates[word] for word in own} - {FREE}
    keys = {ours.words.keys[word] for word in own}
    traces = {trace for words in secrets for trace in _traces(ours.words.letters(words))}
    for word, mate in enumerate(theirs.mates) if secrets else ():
        key = theirs.words.keys[word]
        if mate in own or (not theirs.firm[word] and key in keys and not _in_place(alignment, word)):
            yield word
        elif mate == FREE and not traces.isdisjoint(_traces(key) | {theirs.words.gram(word, _TRACE)}):
            yield from _unpaired_around(theirs.mates, word)


def _in_place(alignment: Alignment, word: int) -> bool:
    """Whether a word is paired together with one of its neighbours, and so not by chance."""
    mates = alignment.theirs.mates
    near = (step for step in (-1, 1) if 0 <= word + step < len(mates))
    return mates[word] != FREE and any(mates[word + step] == mates[word] + step for step in near)


def _unpaired_around(mates: list[int], word: int) -> Iterator[int]:
    return (near for near in range(max(word - 1, 0), min(word + _TRACE, len(mates))) if mates[near] == FREE)


def masked_text(ours: Ours, alignment: Alignment, leftovers: Sequence[Leftover]) -> str:
    """Their text with each character of a secret replaced, so that offsets stay as they are."""
    theirs = alignment.theirs.words
    pieces, done = [], 0
    for words in runs_of(sorted(set(_secret_words(ours, alignment, leftovers)))):
        start, end = theirs.span(words)
        pieces += [theirs.text[done:start], re.sub(r".", MASK, theirs.text[start:end])]
        done = end
    return "".join([*pieces, theirs.text[done:]])
