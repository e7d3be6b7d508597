"""Ranges of cells, such as `B2:D9`, and finding those that a row crosses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_CORNER = r"\$?([A-Z]{1,3})?\$?([0-9]{1,9})?"
_RANGE = re.compile(rf"{_CORNER}(?::{_CORNER})?")


@lru_cache(maxsize=LAST_COLUMN)
def column_number(letters: str) -> int:
    """1 for `A`, and 0 for what is not a column's name."""
    number = 0
    for letter in letters.upper() if re.fullmatch("[A-Za-z]{1,3}", letters) else "":
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


class CellRange(NamedTuple):
    """Rows and columns count from 1, and both ends belong to it."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)


def cell_ranges(text: str | None) -> Iterator[CellRange]:
    """The ranges in a list such as `A1 C2:D9 F:F`."""
    for word in (text or "").upper().split():
        if (match := _RANGE.fullmatch(word)) and any(match.groups()):
            first_column, first_row, last_column, last_row = match.groups()
            top, bottom = sorted((int(first_row or 1), int(last_row or first_row or LAST_ROW)))
            left = column_number(first_column or "A")
            left, right = sorted((left, column_number(last_column or first_column or "XFD")))
            yield CellRange(top, left, bottom, right)


class RangeSweep(Generic[T]):
    """Gives the ranges that a row crosses. It is quick if the rows are asked for from the top down."""

    def __init__(self, items: Iterable[tuple[CellRange, T]]) -> None:
        self._items = sorted(items, key=lambda item: item[0].top)
        self._next = 0
        self._crossed: list[tuple[CellRange, T]] = []
        self._valid = range(0)  # The rows that cross just these.

    def at(self, row: int) -> list[tuple[CellRange, T]]:
        """It is the same list for as long as nothing changes."""
        if row not in self._valid:
            if row < self._valid.start:
                self._next, self._crossed = 0, []
            start = self._next
            while self._next < len(self._items) and self._items[self._next][0].top <= row:
                self._next += 1
            candidates = self._crossed + self._items[start : self._next]
            self._crossed = [(cells, item) for cells, item in candidates if cells.bottom >= row]
            changes = [cells.bottom + 1 for cells, _ in self._crossed]
            changes += [cells.top for cells, _ in self._items[self._next : self._next + 1]]
            self._valid = range(row, min(changes, default=LAST_ROW + 1))
        return self._crossed
