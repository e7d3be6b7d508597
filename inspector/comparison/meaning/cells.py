"""Values of a table that the other text has in another row or column.

Equal values are paired in any order, so pairing only tells where the other text has the table. There, each of our rows
is recognised by its place if every cell is whole and every row has one line, and otherwise by its label.
Text that does not keep rows on lines is not judged.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from inspector.comparison.document_text import DocumentText, TextSegment
from inspector.comparison.meaning.cell_values import CellValue, KnownCells, grouped, split_cells
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.paired_text import UNPAIRED
from inspector.export.provenance import TextSpan
from inspector.model import BlockKind

_LINE = re.compile(r"[^\n\r\f]+")
_WORD = re.compile(r"\d+|[^\W\d]+")
_SEPARATOR = re.compile(r"[|\t]")
_HTML_ROW = re.compile(r"<tr\b[^<>]*>(?:[^<]|<(?!/?tr\b))*+(?:</tr>)?", re.IGNORECASE)
_HTML_PIECE = re.compile(r"(</t[dh]>)|<[^<>]*>|[\n\r\t|]", re.IGNORECASE)
_MERGED = re.compile(r"""(?:col|row)span=["']?(?!1\b)""", re.IGNORECASE)
# Other lines between a table's lines are searched too if there are at most this many in a row.
_GAP_LINES = 3
# This many values of one column in other rows are a shifted column, and no accident of wrapping.
_SHIFTED_VALUES = 2


class MovedValue(NamedTuple):
    segment: TextSegment
    ours: TextSpan
    theirs: TextSpan
    to_other_row: bool


def _html_row_as_line(row: str, merged: bool) -> str:
    """The row with bars for its tags, at the same length. Merged cells leave its columns unknown."""
    bar = " " if merged else "|"
    line = _HTML_PIECE.sub(lambda piece: (bar if piece[1] else "").ljust(len(piece[0])), row)
    return "\n" + line[1:]


def _bare(lines: Iterable[str]) -> list[str]:
    """The lines that have a value, without spaces, with bars for tabs, and without a border on both sides."""
    bare = [line.replace("\t", "|").replace(" ", "") for line in lines if _WORD.search(line)]
    border = all(line[0] == line[-1] == "|" for line in bare)
    return [line[border:].rstrip("|") for line in bare]


class _RowPair(NamedTuple):
    number: int
    ours: list[CellValue]
    theirs: list[CellValue]

    def surplus(self, own: bool) -> list[CellValue]:
        """The values that one side has more often than the other."""
        side, other = (self.ours, self.theirs) if own else (self.theirs, self.ours)
        matched = {(value.key, value.column) for value in other}
        more = Counter(value.key for value in side) - Counter(value.key for value in other)
        found = []
        for value in sorted(side, key=lambda value: (value.key, value.column) in matched) if more else ():
            if more[value.key]:
                more[value.key] -= 1
                found.append(value)
        return found

    def common_values(self) -> list[tuple[CellValue, CellValue]]:
        """The values that both sides have equally often, in our order. Equal ones are paired in order."""
        if [value.key for value in self.ours] == [value.key for value in self.theirs]:
            return list(zip(self.ours, self.theirs, strict=True))
        ours, theirs = (grouped((value.key, value) for value in side) for side in (self.ours, self.theirs))
        pairs = (zip(own, theirs[key], strict=True) for key, own in ours.items() if len(own) == len(theirs[key]))
        return sorted(chain(*pairs), key=lambda both: both[0].span)


def _pair_rows(rows: list[list[CellValue]], lines: list[list[CellValue]]) -> list[_RowPair]:
    """A row's line is the one with its first value, or else the one with a value that the table has only once."""
    own = grouped((value.key, number) for number, row in enumerate(rows) for value in row)
    others = grouped((value.key, number) for number, line in enumerate(lines) for value in line)
    own_firsts = grouped((row[0].key, number) for number, row in enumerate(rows) if row)
    other_firsts = grouped((line[0].key, number) for number, line in enumerate(lines) if line)
    line_of = {
        row: line
        for key, numbers in own_firsts.items()
        if len(numbers) == len(other_firsts[key]) and len(own[key]) == len(others[key])
        for row, line in zip(numbers, other_firsts[key], strict=True)
    }
    for number, row in enumerate(rows):
        if label := next((value.key for value in row if len(own[value.key]) == len(others[value.key]) == 1), None):
            line_of.setdefault(number, others[label][0])
    # A line that several rows claim is a column, or running text.
    claims = grouped((line, row) for row, line in sorted(line_of.items()))
    pairs = [
        _RowPair(numbers[0], rows[numbers[0]], lines[line]) for line, numbers in claims.items() if len(numbers) == 1
    ]
    # A line without separators is a row only if it has about as many values as ours.
    return [pair for pair in pairs if pair.theirs[0].column is not None or abs(len(pair.theirs) - len(pair.ours)) <= 1]


def _pair_rows_in_order(rows: list[list[CellValue]], lines: list[list[CellValue]]) -> list[_RowPair] | None:
    """Each row with the line in its place. None unless nothing wraps and the rows keep their order."""
    numbers, lines = [number for number, row in enumerate(rows) if row], list(filter(None, lines))
    if len(numbers) != len(lines) or any(line[0].column is not None for line in lines):
        return None
    if Counter(value.key for value in chain(*rows)) != Counter(value.key for value in chain(*lines)):
        return None
    pairs = [_RowPair(number, rows[number], line) for number, line in zip(numbers, lines, strict=True)]
    own, others = ([sorted(value.key for value in row) for row in side if row] for side in (rows, lines))
    if own != others and sorted(own) == sorted(others):
        return None
    labelled = [pair for pair in pairs if _has_own_label(rows, pair.number)]
    return pairs if all(pair.ours[0].key in [value.key for value in pair.theirs] for pair in labelled) else None


def _has_own_label(rows: list[list[CellValue]], number: int) -> bool:
    """Whether the row starts with a value that cannot be the label of the next row too."""
    return all(row and row[0].column == 0 for row in rows[number : number + 2])


def _exchanged(pairs: list[_RowPair]) -> list[tuple[CellValue, CellValue]]:
    """Each value that its own row lacks, with the same value in a row that should not have it."""
    spare = grouped((value.key, value) for pair in reversed(pairs) for value in pair.surplus(own=False))
    return [(value, spare[value.key].pop()) for pair in pairs for value in pair.surplus(own=True) if spare[value.key]]


def _in_other_rows(pairs: list[_RowPair], rows: list[list[CellValue]]) -> list[tuple[CellValue, CellValue]]:
    """Without separators, a line may have the centred label of several rows, or be only a part of a wrapped row."""

    pairs = [pair for pair in pairs if pair.theirs[0].column is not None or _has_own_label(rows, pair.number)]
    moves = _exchanged(pairs)
    if max(Counter(own.column for own, _ in moves).values(), default=0) >= _SHIFTED_VALUES:
        return moves
    return _exchanged([one for one in pairs if one.theirs[0].column is not None or len(one.theirs) == len(one.ours)])


def _in_rows_of_others(pairs: list[_RowPair]) -> list[tuple[CellValue, CellValue]]:
    """For rows in order. A value may stand beside any of the empty cells around it, which may be merged with it."""
    row_of = {value: at for at, pair in enumerate(pairs) for value in pair.ours}
    line_of = {value: at for at, pair in enumerate(pairs) for value in pair.theirs}
    filled = grouped((value.column, at) for value, at in row_of.items())

    def passes_a_value(own: CellValue, other: CellValue) -> bool:
        first, last = sorted((row_of[own], line_of[other]))
        return bisect_right(filled[own.column], last) - bisect_left(filled[own.column], first) > 1

    return [move for move in _exchanged(pairs) if passes_a_value(*move)]


def _in_other_columns(pairs: list[_RowPair]) -> Iterator[tuple[CellValue, CellValue]]:
    """A column is where the other text has its topmost value, which is its heading."""
    columns: dict[int | None, int | None] = {}
    for pair in pairs:
        values = pair.common_values()
        if pair.theirs[0].column is not None:
            yield from (both for both in values if columns.setdefault(both[0].column, both[1].column) != both[1].column)
        elif len(values) == len(pair.ours) == len(pair.theirs):
            placed = sorted(values, key=lambda both: both[1].span)
            if pair.number and placed[0] == values[0]:
                yield from (both for both, there in zip(values, placed, strict=True) if both != there)
            if not pair.number and placed != values:
                return  # All columns are in another order, as in a table that runs from right to left.


class MovedValueFinder:
    def __init__(self, ours: DocumentText, alignment: Alignment) -> None:
        self._ours, self._alignment = ours, alignment

    @cached_property
    def _text(self) -> str:
        text = self._alignment.theirs.words.text
        merged = bool(_MERGED.search(text))
        return _HTML_ROW.sub(lambda row: _html_row_as_line(row[0], merged), text)

    @cached_property
    def _lines(self) -> list[TextSpan]:
        return [TextSpan(*line.span()) for line in _LINE.finditer(self._text)]

    def _lines_of(self, segment: TextSegment) -> list[TextSpan]:
        """The other text's lines that are mostly paired with this table, and a few lines between those."""
        theirs, lines = self._alignment.theirs, self._lines
        partners = set(self._alignment.ours.partners[segment.words.start : segment.words.stop]) - {UNPAIRED}
        counts = Counter(bisect_right(self._line_starts, theirs.words.starts[word]) - 1 for word in partners)
        found: list[TextSpan] = []
        last = -1
        for number in sorted(counts):
            if 2 * counts[number] >= len(_WORD.findall(self._text, lines[number].start, lines[number].end)):
                found += lines[last + 1 if found and number - last <= _GAP_LINES + 1 else number : number + 1]
                last = number
        return found

    @cached_property
    def _line_starts(self) -> list[int]:
        return [line.start for line in self._lines]

    def _in_table(self, segment: TextSegment) -> Iterator[MovedValue]:
        text, words = self._ours.document.text, self._ours.words
        stop = text.find("\n", words.ends[segment.words[-1]])
        own_lines = list(_LINE.finditer(text, segment.offset, len(text) if stop < 0 else stop))
        other_lines = self._lines_of(segment)
        if _bare(line[0] for line in own_lines) == _bare(self._text[start:end] for start, end in other_lines):
            return  # The usual case, which needs no further work.
        only_spaces = not any(_SEPARATOR.search(self._text, start, end) for start, end in other_lines)
        rows = [split_cells(text, TextSpan(*line.span()), numbers_apart=only_spaces) for line in own_lines]
        known = KnownCells(chain(*rows))
        lines = [known.in_line(self._text, line) for line in other_lines]
        if pairs := _pair_rows_in_order(rows, lines):
            in_other_rows = _in_rows_of_others(pairs)
        else:
            # A bar inside a cell would put the values after it in the wrong columns.
            width = segment.block.shape[1]
            rows = [row if row and row[-1].column is not None and row[-1].column < width else [] for row in rows]
            rows, lines = ([[value for value in row if not value.is_sign] for row in side] for side in (rows, lines))
            pairs = _pair_rows(rows, lines)
            in_other_rows = _in_other_rows(pairs, rows)
        for moves, to_other_row in (in_other_rows, True), (_in_other_columns(pairs), False):
            for own, other in moves:
                own_words = words.between(own.span.start, own.span.end)
                if own_words and not any(word in self._ours.doubt for word in own_words):
                    yield MovedValue(segment, own.span, other.span, to_other_row)

    def moved_values(self) -> Iterator[MovedValue]:
        for segment in self._ours.segments:
            if segment.required and segment.block.kind is BlockKind.TABLE:
                yield from self._in_table(segment)
