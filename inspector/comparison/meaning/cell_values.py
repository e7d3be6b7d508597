"""Cutting a line of text into the values of a table's cells."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from inspector.export.provenance import TextSpan

_TOKEN = re.compile(r"(?<!\\)\||\t|[^\s|]+")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_NUMBER_KEY = re.compile(r"\d[\d.]*")
_TRIE_ROOT = 0

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class CellValue(NamedTuple):
    key: tuple[str, ...]  # Its normalised words.
    column: int | None  # None in a line without separators.
    span: TextSpan

    @property
    def is_sign(self) -> bool:
        """Whether it has no letter or digit, like the dash that stands for no value."""
        return not self.key[0][0].isalnum()


def grouped(items: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups: dict[K, list[V]] = defaultdict(list)
    for key, value in items:
        groups[key].append(value)
    return groups


@lru_cache(maxsize=4096)
def _token_key(token: str) -> str:
    return _NOT_A_LETTER.sub(".", unicodedata.normalize("NFKC", token).casefold()).strip(".") or token


def _words(text: str, line: TextSpan) -> list[CellValue]:
    """Each word of a line, with the number of separators before it."""
    separator = next((one for one in "|\t" if text.find(one, line.start, line.end) >= 0), None)
    words, column = [], 0
    for token in _TOKEN.finditer(text, line.start, line.end):
        if token[0] == separator:
            column += 1
        elif token[0] != "\t":
            words.append(CellValue((_token_key(token[0]),), column if separator else None, TextSpan(*token.span())))
    return words


def _joined(words: Sequence[CellValue]) -> CellValue:
    """One value of these words. Signs that stand among words are left out, since each tool spells them its own way."""
    if len(words) == 1 or not (worded := [word for word in words if not word.is_sign]):
        return words[0]
    key = tuple([word.key[0] for word in worded])
    return CellValue(key, worded[0].column, TextSpan(worded[0].span.start, worded[-1].span.end))


def _cells(words: list[CellValue]) -> list[CellValue]:
    return list(map(_joined, grouped((word.column, word) for word in words).values()))


def split_cells(text: str, line: TextSpan, numbers_apart: bool) -> list[CellValue]:
    """The values between the bars or tabs of a line.

    A cell of several numbers may be narrow columns that were read as one. With `numbers_apart`, each is a value.
    """
    values = []
    for cell in grouped((word.column, word) for word in _words(text, line)).values():
        apart = numbers_apart and all(_NUMBER_KEY.fullmatch(word.key[0]) for word in cell)
        values += cell if apart else [_joined(cell)]
    return values


class KnownCells:
    """The values of our table, as a trie of their words."""

    def __init__(self, values: Iterable[CellValue]) -> None:
        self._keys = {value.key for value in values}
        self._children: dict[tuple[int, str], int] = {}
        self._ends: set[int] = set()
        for key in self._keys:
            node = _TRIE_ROOT
            for word in key:
                node = self._children.setdefault((node, word), len(self._children) + 1)
            self._ends.add(node)

    def _longest_stop(self, words: list[CellValue], start: int) -> int:
        """Where the longest value that begins with this word stops, or `start` if there is none."""
        node, stop = _TRIE_ROOT, start
        for at in range(start, len(words)):
            if child := self._children.get((node, words[at].key[0])):
                node, stop = child, at + 1 if child in self._ends else stop
            elif words[start].is_sign or not words[at].is_sign:
                break
        return stop

    def in_line(self, text: str, line: TextSpan) -> list[CellValue]:
        """Those that a line has. Without separators, the longest that fits is taken."""
        words = _words(text, line)
        if words and words[0].column is not None:
            return [cell for cell in _cells(words) if cell.key in self._keys]
        values, start = [], 0
        while start < len(words):
            if (stop := self._longest_stop(words, start)) > start:
                values.append(_joined(words[start:stop]))
            start = max(stop, start + 1)
        return values
