"""Keeping redacted text out of the other text, even where it is split, misread or there only in part."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from inspector.comparison.document_text import DocumentText
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.paired_text import UNPAIRED
from inspector.comparison.unmatched import UnmatchedText
from inspector.model.ranges import consecutive_ranges

MASK = "█"
# A word that shares this many consecutive letters with a secret may be a piece of it.
_NGRAM_LETTERS = 4


def _ngrams(letters: str) -> set[str]:
    return {letters[at : at + _NGRAM_LETTERS] for at in range(len(letters) - _NGRAM_LETTERS + 1)}


def _secret_words(ours: DocumentText, alignment: Alignment, unmatched: Sequence[UnmatchedText]) -> Iterator[int]:
    """Their words that match a secret, and their unpaired words that stand near a secret or resemble one."""
    guarded, theirs = ours.parts_to_mask(), alignment.theirs
    for passage in unmatched:
        near = bisect_left(guarded, passage.parts.start) < bisect_left(guarded, passage.parts.stop)
        if near or ours.borders_on_unread(passage.before, passage.after):
            yield from passage.words
    secrets = ours.secrets
    own = {word for words in secrets for word in words}
    yield from {alignment.ours.partners[word] for word in own} - {UNPAIRED}
    keys = {ours.words.keys[word] for word in own}
    secret_ngrams = {ngram for words in secrets for ngram in _ngrams(ours.words.letters(words))}
    for word, partner in enumerate(theirs.partners) if secrets else ():
        key = theirs.words.keys[word]
        if partner in own or (not theirs.in_phrase[word] and key in keys and not _in_place(alignment, word)):
            yield word
        elif partner == UNPAIRED and not secret_ngrams.isdisjoint(
            _ngrams(key) | {theirs.words.ngram(word, _NGRAM_LETTERS)}
        ):
            yield from _unpaired_around(theirs.partners, word)


def _in_place(alignment: Alignment, word: int) -> bool:
    """Whether a word is paired together with one of its neighbours, and so not by chance."""
    partners = alignment.theirs.partners
    near = (step for step in (-1, 1) if 0 <= word + step < len(partners))
    return partners[word] != UNPAIRED and any(partners[word + step] == partners[word] + step for step in near)


def _unpaired_around(partners: Sequence[int], word: int) -> Iterator[int]:
    return (
        near
        for near in range(max(word - 1, 0), min(word + _NGRAM_LETTERS, len(partners)))
        if partners[near] == UNPAIRED
    )


def masked_text(ours: DocumentText, alignment: Alignment, unmatched: Sequence[UnmatchedText]) -> str:
    """Their text with each character of a secret replaced, so that offsets stay as they are."""
    theirs = alignment.theirs.words
    pieces, done = [], 0
    for words in consecutive_ranges(sorted(set(_secret_words(ours, alignment, unmatched)))):
        start, end = theirs.span(words)
        pieces += [theirs.text[done:start], re.sub(r".", MASK, theirs.text[start:end])]
        done = end
    return "".join([*pieces, theirs.text[done:]])
