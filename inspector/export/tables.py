"""A table as a grid, and as text for a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from inspector.model import Block, ExtractedDocument, Layer, Reference
from inspector.model.block_texts import block_with_texts
from inspector.model.continuation import joined
from inspector.model.joining import as_displayed, cell_text, displayed_axes, plain_rows, plain_table
from inspector.model.reasons.layout import LayoutReason

_FOUND_BY_LAYOUT = (
    LayoutReason.RULED_GRID,
    LayoutReason.ALIGNED_BETWEEN_RULES,
    LayoutReason.ALIGNED_TEXT,
    LayoutReason.DETECTED_TABLE,
)
# A signed number is a value to a spreadsheet, and should stay one.
_NUMBER = re.compile(r"[-+]?[$€£¥]?[.,]?\d[\d.,]*+(?:[eE][-+]?\d+)?\s?%?|-+")


def grid(block: Block, include: Set[Layer] = frozenset()) -> list[list[str]]:
    """The texts of a table, row by row. A merged cell's text is in its top left position."""
    if packed := plain_table(block):
        axes = displayed_axes(packed.axes, include)
        shown = plain_rows(packed, list(map(str.strip, packed.texts())), include)
        return [row + [""] * (len(axes.columns) - len(row)) for row in shown]
    block = as_displayed(block, include)
    height, width = block.shape
    rows = [[""] * width for _ in range(height)]
    for cell in block.cells:
        if text := cell_text(block, cell, include):
            rows[cell.row][cell.column] = f"{rows[cell.row][cell.column]} {text}".lstrip()
    return rows


@dataclass(frozen=True, slots=True)
class Table:
    """A table with its rows from all its pages."""

    rows: list[list[str]]  # All of the same length. A merged cell's text is in its top left position.
    header_rows: int  # How many rows at the top the file marks as a header.
    references: list[Reference]
    block: Block = field(repr=False)

    @property
    def reference(self) -> Reference:
        """Where it starts."""
        return self.references[0]


def lacks_header(block: Block) -> bool:
    """Whether layout has found that the first row is an entry. Other tables often have a header without marking it."""
    return block.reason in _FOUND_BY_LAYOUT and not any(cell.header for cell in block.cells)


def header_rows(block: Block) -> int:
    count = 0
    for row, cells in groupby(block.cells, attrgetter("row")):
        if not all(cell.header for cell in cells):
            break
        count = row + 1
    return count


def document_tables(document: ExtractedDocument) -> Iterator[Table]:
    """The tables that have text."""
    places = {block.id: part.reference for part in document.all_parts for block in part.blocks if block.cells}
    whole = joined(document)
    for block in whole.document.blocks:
        if block.cells and any(map(any, rows := grid(block, document.include))):
            pieces = [share.block for share in whole.shares.get(block.id, ())] or [block]
            references = list(dict.fromkeys(places[piece.id] for piece in pieces))
            yield Table(
                rows,
                header_rows(as_displayed(block, document.include)),
                references,
                block_with_texts(block, document.include),
            )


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


def spreadsheet_csv(rows: Iterable[Iterable[object]]) -> str:
    """The byte order mark tells Excel that it is UTF-8."""
    return "\ufeff" + delimited(rows)


def to_csv(block: Block, include: Set[Layer] = frozenset()) -> str:
    """A table as a file."""
    return spreadsheet_csv(grid(block, include))


def to_tsv(block: Block, include: Set[Layer] = frozenset()) -> str:
    """A table for the clipboard."""
    return delimited(grid(block, include), "\t")
