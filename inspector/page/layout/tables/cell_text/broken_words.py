"""Puts together the words that are too long for their cells, and so are broken without a hyphen."""

from __future__ import annotations

import functools
import itertools
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from inspector.page.layout.lines.text_line import TextLine
from inspector.text.language import guess_language
from inspector.text.word_lists import rarities
from inspector.text.words import WORD

# Ems from baseline to baseline: the lines of one cell are closer than this.
_MAX_LINE_STEP = 1.7
# Ems: a word is broken where its next letter does not fit, so it ends this near to the column's widest line.
_WIDEST_LETTER = 1
# Words: enough to tell a page's language.
_LANGUAGE_SAMPLE = 200
# A word that is rarer than this, one in 100,000, may be in the word list only as a piece of other words.
_COMMON = 500
# Letters: a shorter end of a word is a word itself only by chance.
_MIN_WORD_LENGTH = 3
# A figure that ends within a group of thousands.
_CUT_FIGURE = re.compile(r"\W?\d{1,3}(?:[.,]\d{3})*[.,]\d{0,2}")
_WHOLE_FIGURE = re.compile(r"\W?\d{1,3}(?:[.,]\d{3})+(?:[.,]\d\d)?\W?")


class Vocabulary:
    """The words of a page's language. They are loaded only if a word may be broken."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self._lines = lines

    @functools.cached_property
    def _rarities(self) -> dict[str, int]:
        found = (word for line in self._lines for word in WORD.findall(line.text.casefold()))
        words = list(itertools.islice(found, _LANGUAGE_SAMPLE))
        return rarities(language) if words and (language := guess_language(words)) else {}

    def rarity(self, word: str) -> float:
        return self._rarities.get(word.casefold(), math.inf)


def _may_go_on(head: TextLine, tail: TextLine, width: float) -> bool:
    """Whether a line is one word that fills its column, and the file goes on below it without a space."""
    last, first = head.fragments[-1], tail.fragments[0]
    if " " in head.text or first.order != last.order + 1 or last.after or first.before or head.monospace:
        return False
    is_word = head.text[-1].isalpha() and tail.text[0].islower() and not last.span.text.endswith(" ")
    return (
        bool(is_word or (_CUT_FIGURE.fullmatch(head.text) and _WHOLE_FIGURE.fullmatch(head.text + tail.text)))
        and 0 < tail.baseline - head.baseline < _MAX_LINE_STEP * head.size
        and head.x1 - head.x0 > width - _WIDEST_LETTER * head.size
    )


def _chains(column: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    """The runs of lines in a column that may each hold one word."""
    width = max((line.x1 - line.x0 for line in column), default=0)
    chain: list[TextLine] = []
    for head, tail in itertools.pairwise(sorted(column, key=attrgetter("order"))):
        if _may_go_on(head, tail, width):
            chain += [tail] if chain else [head, tail]
        elif chain:
            yield chain
            chain = []
    if chain:
        yield chain


def _pieces(chain: Sequence[TextLine]) -> list[str]:
    return [line.text.split()[0].strip("(),.:;") for line in chain]


def _is_surely_one_word(pieces: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Whether the pieces spell a word that is more common than one of them."""
    if not all(map(str.isalpha, pieces)):
        return False
    rarest = max(vocabulary.rarity(piece) if len(piece) > 1 else math.inf for piece in pieces)
    return rarest > _COMMON and vocabulary.rarity("".join(pieces)) < rarest


def _are_words(pieces: Sequence[str], vocabulary: Vocabulary) -> bool:
    return all(len(piece) >= _MIN_WORD_LENGTH and vocabulary.rarity(piece) < _COMMON for piece in pieces)


def _joined(chain: Sequence[TextLine]) -> TextLine:
    first, *others = chain
    fragments = list(first.fragments)
    for line in others:
        start, *rest = line.fragments
        fragments += [replace(start, continues_word=True), *rest]
    text = "".join(line.text for line in chain)
    return replace(first, fragments=fragments, text=text, bottom=chain[-1].bottom, parts=())


def whole_words(columns: Iterable[Sequence[TextLine]], vocabulary: Vocabulary) -> dict[TextLine, list[TextLine]]:
    """What replaces the lines of each broken word: one line for the first, and none for the others.

    One word that the vocabulary knows shows that a table breaks words. It is then believed of rare words and figures.
    """
    chains = [chain for column in columns for chain in _chains(column)]
    if not any(_is_surely_one_word(_pieces(chain), vocabulary) for chain in chains):
        return {}
    return {
        line: [_joined(chain)] if line is chain[0] else []
        for chain in chains
        if not _are_words(_pieces(chain), vocabulary)
        for line in chain
    }
