"""Cutting a text into normalised words: without case, accents, ligatures, punctuation or white space."""

from __future__ import annotations

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, compress

from inspector.export.provenance import TextSpan
from inspector.model.blocks import REDACTION_MARK
from inspector.text.scripts import UNSPACED_LETTERS

# Each of these is a word by itself: the letters of scripts without spaces, and letterlike symbols such as ™ and ℝ.
_SINGLE_CHARACTER_WORDS = UNSPACED_LETTERS + r"\u2100-\u214f"
# Unicode's tag characters: invisible copies of ASCII, which are used to smuggle text.
_TAGS = r"\U000e0020-\U000e007e"
_UNTAGGED = {0xE0000 + code: code for code in range(128)}
# These figures are words of their own, as they are in a text that has plain digits for them.
RAISED_AND_LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"
_WORD = re.compile(
    rf"(\d+|[^\W\d_{_SINGLE_CHARACTER_WORDS}{RAISED_AND_LOWERED}]+"
    rf"|[{_SINGLE_CHARACTER_WORDS}]|[{RAISED_AND_LOWERED}]+|[{_TAGS}]+)"
)
# Spacing accents and the Arabic tatweel are letters to Unicode, but some extractors drop them, so they are removed.
_NO_LETTER = re.compile(r"[\W_\u02b0-\u02ff\u0640]")
# Some tools write formulas in LaTeX, which spells Greek letters out.
_COMMAND = re.compile(r"\\[A-Za-z]+")
_GREEK = {unicodedata.name(letter).split()[-1].lower(): letter for letter in "αβγδεζηθικμνξπρστυφχψω"} | {"lambda": "λ"}
_MARKUP = re.compile(
    r"""(?<!\S(?![(!\[<&\\]))                                               # rules most places out at once
    (?: (?<=\])\([^()\s]*+(?:\([^()\s]*+\)[^()\s]*+)*+(?:\ "[^"\n]*")?\)    # a link's target
      | !\[[^\[\]\n]*\] | \[\^\w+\] | ^\[[^\[\]\n]+\]:\ .*                  # a picture, a note's mark, a definition
      | </?[A-Za-z][^<>]*> | <!--[^<>]*--> | &\#?\w+; | \\[A-Za-z]+         # HTML and LaTeX
      | ^\ *(?:```|~~~).* | \A---\ *\n(?:.+\n)+?---                         # a fence, front matter
      | ^[^\w\n]*+page\ \d+(?:\ of\ \d+)?[^\w\n]*+$                         # a page mark
      | (?:^|(?<=\s))\(?(?:[a-z]|[ivx]{2,5})[.)](?=\s)                      # a list marker
    )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
# A text is cut about this many characters at a time, since each of their words is an object meanwhile.
_STRETCH = 100_000
_SPACE = re.compile(r"\s")


def _stretches(text: str) -> Iterator[TextSpan]:
    start = 0
    while space := _SPACE.search(text, start + _STRETCH):
        yield TextSpan(start, space.end())
        start = space.end()
    yield TextSpan(start, len(text))


def _key(word: str) -> str:
    if word.isascii():
        return word.lower()
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", word.translate(_UNTAGGED)).casefold()).replace("ı", "i")


class TokenizedText:
    """Word `n` is `text[starts[n]:ends[n]]`, and its normalised form is `keys[n]`.

    `stream` joins all keys without spaces, so it is the same however the text was spaced, wrapped or hyphenated.
    Word `n` starts in it at `stream_starts[n]`.
    """

    def __init__(self, text: str) -> None:
        self.text, self.keys = text, list[str]()
        self.starts, self.ends = array("i"), array("i")  # A list of numbers takes ten times the memory.
        key_of = cache(_key)
        for start, end in _stretches(text):
            # The mark of a redaction is not a word of the file.
            pieces = _WORD.split(text[start:end].replace(REDACTION_MARK, " " * len(REDACTION_MARK)))
            edges, keys = list(accumulate(map(len, pieces), initial=start)), list(map(key_of, pieces[1::2]))
            self.starts.extend(compress(edges[1::2], keys))
            self.ends.extend(compress(edges[2::2], keys))
            self.keys += filter(None, keys)
        for match in _COMMAND.finditer(text):
            for word in self.between(*match.span()):
                self.keys[word] = _GREEK.get(self.keys[word], self.keys[word])
        self.stream = "".join(self.keys)
        self.stream_starts = array("i", accumulate(map(len, self.keys), initial=0))

    def __len__(self) -> int:
        return len(self.keys)

    def between(self, start: int, end: int) -> range:
        """The words that start between these offsets of the text."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def span(self, words: range) -> TextSpan:
        return TextSpan(self.starts[words[0]], self.ends[words[-1]])

    def letters(self, words: range) -> str:
        return self.stream[self.stream_starts[words.start] : self.stream_starts[words.stop]]

    def size(self, words: range) -> int:
        return self.stream_starts[words.stop] - self.stream_starts[words.start]

    def ngram(self, word: int, length: int) -> str:
        """The next `length` letters of the stream from a word's start, or the word itself if `length` is 0."""
        return self.stream[self.stream_starts[word] : self.stream_starts[word] + length] if length else self.keys[word]

    def ngrams(self, words: Iterable[int], length: int) -> list[str]:
        """The next `length` letters of the stream from each of these words."""
        stream = self.stream
        return [stream[at : at + length] for at in map(self.stream_starts.__getitem__, words)]

    def markup(self) -> set[int]:
        """The words that look like markup. They stay in the text, since they may be real words, but need no partner."""
        return {word for match in _MARKUP.finditer(self.text) for word in self.between(*match.span())}
