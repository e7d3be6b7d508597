"""A text as words without their form: no case, accents, ligatures, punctuation or white space."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left
from itertools import accumulate, compress

# Scripts that are written without spaces, and signs that stand for letters. Each character is a word.
_ALONE = (
    r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2100-\u214f\u2e80-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
# Invisible copies of ASCII, in which text is smuggled.
_TAGS = r"\U000e0020-\U000e007e"
_UNTAGGED = {0xE0000 + code: code for code in range(128)}
_WORD = re.compile(rf"(\d+|[{_TAGS}]+|[^\W\d_{_ALONE}]+|[{_ALONE}])")
# Spacing accents and the Arabic filler count as letters, and come and go with the extractor.
_NO_LETTER = re.compile(r"[\W_\u02b0-\u02ff\u0640]")
# Some tools write formulas in LaTeX, which spells Greek letters out.
_COMMAND = re.compile(r"\\[A-Za-z]+")
_GREEK = {unicodedata.name(letter).split()[-1].lower(): letter for letter in "αβγδεζηθικμνξπρστυφχψω"} | {"lambda": "λ"}
_MARKUP = re.compile(
    r"""(?<=\])\([^()\s]*+(?:\([^()\s]*+\)[^()\s]*+)*+(?:\ "[^"\n]*")?\)    # a link's target
      | !\[[^\[\]\n]*\] | \[\^\w+\] | ^\[[^\[\]\n]+\]:\ .*                  # a picture, a note's mark, a definition
      | </?[A-Za-z][^<>]*> | <!--[^<>]*--> | &\#?\w+; | \\[A-Za-z]+         # HTML and LaTeX
      | ^\ *(?:```|~~~).* | \A---\ *\n(?:.+\n)+?---                         # a fence, front matter
      | ^[^\w\n]*+page\ \d+(?:\ of\ \d+)?[^\w\n]*+$                         # a page mark
      | (?:^|(?<=\s))\(?(?:[a-z]|[ivx]{2,5})[.)](?=\s)                      # a list marker
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


def _key(word: str) -> str:
    if word.isascii():
        return word.lower()
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", word.translate(_UNTAGGED)).casefold()).replace("ı", "i")


class Words:
    """Word `n` is `text[starts[n]:ends[n]]`, and without its form `keys[n]` or `stream[at[n]:at[n + 1]]`.

    The stream has no spaces, so it is the same however the text was spaced, wrapped or hyphenated.
    """

    def __init__(self, text: str) -> None:
        pieces = _WORD.split(text)
        edges, words = list(accumulate(map(len, pieces))), pieces[1::2]
        keys = list(map({word: _key(word) for word in set(words)}.__getitem__, words))
        self.text = text
        self.starts, self.ends = list(compress(edges[::2], keys)), list(compress(edges[1::2], keys))
        self.keys = list(filter(None, keys))
        for match in _COMMAND.finditer(text):
            for word in self.between(*match.span()):
                self.keys[word] = _GREEK.get(self.keys[word], self.keys[word])
        self.stream = "".join(self.keys)
        self.at = list(accumulate(map(len, self.keys), initial=0))

    def __len__(self) -> int:
        return len(self.keys)

    def between(self, start: int, end: int) -> range:
        """The words that start in this stretch of the text."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def span(self, words: range) -> tuple[int, int]:
        return self.starts[words[0]], self.ends[words[-1]]

    def letters(self, words: range) -> str:
        return self.stream[self.at[words.start] : self.at[words.stop]]

    def size(self, words: range) -> int:
        return self.at[words.stop] - self.at[words.start]

    def gram(self, word: int, length: int) -> str:
        """So many letters from the start of a word on, or with a length of 0 the word."""
        return self.stream[self.at[word] : self.at[word] + length] if length else self.keys[word]

    def markup(self) -> set[int]:
        """The words that look like markup. They may be text all the same, so they are excused, not removed."""
        return {word for match in _MARKUP.finditer(self.text) for word in self.between(*match.span())}
