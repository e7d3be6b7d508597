"""A table as a grid, and as text for a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Set

from inspector.model import Block, Layer
from inspector.model.joining import as_displayed, cell_text

# A signed number is a value to a spreadsheet, and should stay one.
_NUMBER = re.compile(r"[-+]?[$€£¥]?[.,]?\d[\d.,]*+(?:[eE][-+]?\d+)?\s?%?|-+")


def grid(block: Block, include: Set[Layer] = frozenset()) -> list[list[str]]:
    """The texts of a table, row by row. A merged cell's text is in its top left position."""
    block = as_displayed(block, include)
    height, width = block.shape
    rows = [[""] * width for _ in range(height)]
    for cell in block.cells:
        if text := cell_text(block, cell, include):
            rows[cell.row][cell.column] = f"{rows[cell.row][cell.column]} {text}".lstrip()
    return rows


def escape_formula(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet could take it for a formula."""
    first = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return f"'{text}" if first in ("=", "+", "-", "@") and not _NUMBER.fullmatch(text) else text


def delimited(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """CSV, or tab-separated text for the clipboard. No cell can become a formula."""
    output = io.StringIO()
    # Quotes keep a cell whole in a spreadsheet that also splits at semicolons or other delimiters.
    quoting = csv.QUOTE_MINIMAL if delimiter == "\t" else csv.QUOTE_NONNUMERIC
    writer = csv.writer(output, delimiter=delimiter, quoting=quoting)  # type: ignore[arg-type]
    writer.writerows([escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return output.getvalue()


def to_csv(block: Block, include: Set[Layer] = frozenset()) -> str:
    """A table as a file. The byte order mark tells Excel that it is UTF-8."""
    return "\ufeff" + delimited(grid(block, include))


def to_tsv(block: Block, include: Set[Layer] = frozenset()) -> str:
    """A table for the clipboard."""
    return delimited(grid(block, include), "\t")
