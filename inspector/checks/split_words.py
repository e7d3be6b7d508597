"""Words cut by stray spaces: two pieces that, when joined, make a much more common word."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence

from inspector.checks.excerpts import Excerpt, batches
from inspector.model import Code, DocumentWarning, warn
from inspector.model.phrases import count, quote
from inspector.text.language import guess_language
from inspector.text.word_lists import rarities

_PASSAGE = 3000  # Characters that are judged together: about a page.
# A tool that splits words does so throughout, so this many passages spread over a file are enough.
_MOST_PASSAGES = 100
# Healthy prose has a pair such as "data base" now and then: never so many different ones, at such a rate.
_LEAST_SPLITS, _LEAST_RATE = 4, 0.015
_COMMONER = 50  # In steps of rarity: three times.
_UNKNOWN = 700  # The lists end at a rarity of 600.
_SHORTEST, _LONGEST = 4, 20  # Shorter words arise by chance from symbols in formulas.
_SPACED_WORD = 4  # In prose, a word and its space are longer than this on average.
_PUNCTUATION = ".,;:!?()\"'“”«»"
_SPACED_OUT = re.compile(r"(?<!\S)[^\W\d_](?: [^\W\d_]){7,}\b")


def _pairs(words: Sequence[str], rarity: Mapping[str, int]) -> Iterator[str]:
    for first, second in itertools.pairwise(words):
        whole = (first + second).strip(_PUNCTUATION)
        if whole in rarity and len(whole) >= _SHORTEST and whole.isalpha():
            halves = first.lstrip(_PUNCTUATION), second.rstrip(_PUNCTUATION)
            if all(halves) and max(rarity.get(half, _UNKNOWN) for half in halves) - rarity[whole] >= _COMMONER:
                yield " ".join(halves)


def _spaced_out(text: str, rarity: Mapping[str, int]) -> Iterator[str]:
    """Words with a space after every letter. One or two are a heading's style."""
    for match in _SPACED_OUT.finditer(text):
        letters, start = match[0][::2], 0
        while start < len(letters):
            lengths = range(min(_LONGEST, len(letters) - start), _SHORTEST, -1)
            length = next((length for length in lengths if letters[start : start + length] in rarity), 1)
            if length > 1:
                yield " ".join(letters[start : start + length])
            start += length


def _passages(texts: Sequence[Excerpt]) -> Iterator[list[tuple[Excerpt, int]]]:
    """Stretches of about a page, each as its blocks with the offset at which to start reading them."""
    for batch in batches([text for text in texts if not text.block.cells], _PASSAGE):
        yield [(excerpt, 0) for excerpt in batch]
        yield from ([(batch[-1], start)] for start in range(_PASSAGE, len(batch[-1].text), _PASSAGE))


def _warning(passage: Sequence[tuple[Excerpt, int]]) -> DocumentWarning | None:
    # A word that ends a line may have lost its hyphen, which is no stray space.
    text = "\n".join([excerpt.text[start : start + _PASSAGE] for excerpt, start in passage]).replace("\n", " / ")
    words = (text := text.casefold()).split()
    if len(words) < 2 * _LEAST_SPLITS or not (language := guess_language(words)):
        return None
    rarity = rarities(language)
    found = list(_pairs(words, rarity))
    found += _spaced_out(text, rarity) if len(text) < _SPACED_WORD * len(words) else ()
    splits = dict.fromkeys(found)
    if len(splits) < _LEAST_SPLITS or len(found) < _LEAST_RATE * len(words):
        return None
    pattern = re.compile("|".join(r"\b" + re.escape(split).replace(r"\ ", " +") + r"\b" for split in splits), re.I)
    places = [
        (excerpt, match)
        for excerpt, start in passage
        for match in pattern.finditer(excerpt.text, start, start + _PASSAGE)
    ]
    if not places:
        return None
    first, second, *_ = dict.fromkeys([*(match[0] for _, match in places), *splits])
    message = f"Stray spaces cut {count(len(found), 'word')}, such as {quote(first)} and {quote(second)}."
    boxes = dict.fromkeys(box for excerpt, match in places for box in excerpt.boxes(*match.span()))
    return warn(Code.SPLIT_WORDS, message, boxes=boxes, block=places[0][0].block.id)


def split_words(texts: Sequence[Excerpt]) -> Iterator[DocumentWarning]:
    """A warning for each passage with many split words, and at most one for a block."""
    passages = list(_passages(texts))
    warnings = filter(None, map(_warning, passages[:: math.ceil(len(passages) / _MOST_PASSAGES) or 1]))
    return iter({warning.block: warning for warning in warnings}.values())
