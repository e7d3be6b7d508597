"""Where a table lies on its sheet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from string import ascii_uppercase
from typing import NamedTuple


@cache
def column_letters(number: int) -> str:
    """`A` for 1, `AA` for 27."""
    before, last = divmod(number - 1, len(ascii_uppercase))
    return (column_letters(before) if before else "") + ascii_uppercase[last]


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row}"


class SheetAxes(NamedTuple):
    """The sheet's number, from 1, for each row and each column of a table. Empty ones are not in the table."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    hidden_rows: frozenset[int] = frozenset()  # By the sheet's numbers too.
    hidden_columns: frozenset[int] = frozenset()

    def shown(self) -> SheetAxes:
        rows = tuple(row for row in self.rows if row not in self.hidden_rows)
        return SheetAxes(rows, tuple(column for column in self.columns if column not in self.hidden_columns))

    def shown_above(self) -> list[int]:
        """For each row, and for the table's end, how many rows above it are shown."""
        return list(accumulate((row not in self.hidden_rows for row in self.rows), initial=0))

    def shown_before(self) -> list[int]:
        """For each column, and for the table's end, how many columns before it are shown."""
        return list(accumulate((column not in self.hidden_columns for column in self.columns), initial=0))

    @staticmethod
    def joined(pieces: Sequence[SheetAxes]) -> SheetAxes:
        """A later piece of a table may have more columns, on the right."""
        rows = tuple(row for piece in pieces for row in piece.rows)
        hidden_rows = frozenset(row for piece in pieces for row in piece.hidden_rows)
        return pieces[-1]._replace(rows=rows, hidden_rows=hidden_rows)
