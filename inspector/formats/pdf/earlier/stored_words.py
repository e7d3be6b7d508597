"""The words that a page stores, seen or not, and which of an earlier page's words are gone."""

from __future__ import annotations

import functools
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.stored_text import stored_text
from inspector.formats.pdf.objects import elements, name_at, page_object, text_at
from inspector.model import Box
from inspector.page.producers import PLACEHOLDER
from inspector.text.scripts import UNSPACED

_NO_PLACE = Box(0, 0, 0, 0)
_WHOLE_LINE = 20  # Characters. A line this long is not found inside other text by chance.
_NO_VALUE = re.compile(r"[\W_0]*")  # What an empty field shows, such as 0.00.
_EDGE_PUNCTUATION = re.compile(r"^\W+|\W+$")


class StoredWord(NamedTuple):
    text: str
    box: Box  # It is empty for a word of a comment or a field.

    @property
    def key(self) -> str:
        return _EDGE_PUNCTUATION.sub("", unicodedata.normalize("NFKC", self.text).casefold())


StoredLine = Sequence[StoredWord]


def _content_lines(page: pymupdf.Page) -> Iterator[StoredLine]:
    lines: dict[tuple[int, int], list[StoredWord]] = {}
    for x0, y0, x1, y1, text, block, line, _ in stored_text(page).extractWORDS():
        lines.setdefault((block, line), []).append(StoredWord(text, Box(x0, y0, x1, y1)))
    yield from lines.values()


def _typed_text(annotation: mupdf.PdfObj) -> str:
    """A comment's text or a text field's value. A field's default is no loss when it is filled in."""
    if (kind := name_at(annotation, "Subtype")) != "Widget":
        return "" if kind in ("Link", "Popup") else text_at(annotation, "Contents")
    if mupdf.pdf_to_name(mupdf.pdf_dict_gets_inheritable(annotation, "FT")) != "Tx":
        return ""
    value, default = (mupdf.pdf_to_text_string(mupdf.pdf_dict_gets_inheritable(annotation, key)) for key in ("V", "DV"))
    return "" if value == default or _NO_VALUE.fullmatch(value) or PLACEHOLDER.match(value) else str(value)


def stored_lines(document: pymupdf.Document, index: int) -> list[StoredLine]:
    typed = map(_typed_text, elements(mupdf.pdf_dict_gets(page_object(document, index), "Annots")))
    typed_lines = ([StoredWord(word, _NO_PLACE) for word in text.split()] for text in typed)
    return list(filter(letters_of, [*_content_lines(document[index]), *typed_lines]))


def letters_of(line: StoredLine) -> str:
    return "".join([word.key for word in line])


class WordComparison:
    """Matches earlier lines with these later ones: first whole lines, and then the words of the rest."""

    def __init__(self, later: Sequence[StoredLine]) -> None:
        letters = list(map(letters_of, later))
        self._later, self._text = dict(zip(letters, later, strict=True)), "".join(letters)
        self._unmatched = Counter(letters)

    def changed_lines(self, earlier: Iterable[StoredLine]) -> list[StoredLine]:
        """The lines that have no equal. Call this for all earlier lines before `lost_passages`."""
        changed = []
        for line in earlier:
            if self._unmatched[letters := letters_of(line)]:
                self._unmatched[letters] -= 1
            else:
                changed.append(line)
        return changed

    @functools.cached_property
    def _spare_words(self) -> Counter[str]:
        return Counter(word.key for letters in self._unmatched.elements() for word in self._later[letters])

    def _is_lost(self, word: StoredWord) -> bool:
        if UNSPACED.search(word.key):  # Such a word is as much of a line as happens to have no space.
            return word.key not in self._text
        self._spare_words[word.key] -= 1
        return self._spare_words[word.key] < 0

    def lost_passages(self, changed: Iterable[StoredLine]) -> list[StoredLine]:
        """The rows of words that are gone. Words that only moved or were spaced anew are not."""
        passages: list[StoredLine] = []
        for line in changed:
            rows = itertools.groupby((word for word in line if word.key), self._is_lost)
            lost = [list(row) for is_lost, row in rows if is_lost]
            if lost and not (len(letters := letters_of(line)) >= _WHOLE_LINE and letters in self._text):
                passages += lost
        return passages
