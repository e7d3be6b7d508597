"""Values of a table that the other text has in another row or column.

Equal values are paired in any order, so pairing only tells where the other text has the table. There, each of our rows
is recognised by a cell that the table has only once. Text that does not keep rows on lines is not judged.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property, lru_cache
from typing import NamedTuple

from inspector.comparison.document_text import DocumentText, TextSegment
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.matching import UNPAIRED
from inspector.export.provenance import TextSpan
from inspector.model import BlockKind

_LINE = re.compile(r"[^\n\r\f]+")
_TOKEN = re.compile(r"(?<!\\)\||\t|[^\s|]+")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_HTML_ROW = re.compile(r"<tr\b[^<>]*>(?:[^<]|<(?!/?tr\b))*+(?:</tr>)?", re.IGNORECASE)
_HTML_PIECE = re.compile(r"(</t[dh]>)|<[^<>]*>|[\n\r\t|]", re.IGNORECASE)
_MERGED = re.compile(r"""(?:col|row)span=["']?(?!1\b)""", re.IGNORECASE)
# In a line without separators, longer cells are not looked for: they are running text, which is wrapped.
_LONGEST_CELL_WORDS = 12
# Lines without a paired word are searched too if there are at most this many in a row.
_GAP_LINES = 3

CellKey = tuple[str, ...]


class _Value(NamedTuple):
    key: CellKey
    column: int | None  # None in a line without separators.
    span: TextSpan


class MovedValue(NamedTuple):
    segment: TextSegment
    ours: TextSpan
    theirs: TextSpan
    to_other_row: bool


@lru_cache(maxsize=4096)
def _token_key(token: str) -> str:
    return _NOT_A_LETTER.sub(".", unicodedata.normalize("NFKC", token).casefold()).strip(".")


def _html_row_as_line(row: str, merged: bool) -> str:
    """The row with bars for its tags, at the same length. Merged cells leave its columns unknown."""
    bar = " " if merged else "|"
    line = _HTML_PIECE.sub(lambda piece: (bar if piece[1] else "").ljust(len(piece[0])), row)
    return "\n" + line[1:]


def _words(text: str, line: TextSpan) -> list[_Value]:
    """Each word of a line, with the number of separators before it."""
    separator = next((one for one in "|\t" if text.find(one, line.start, line.end) >= 0), None)
    words, column = [], 0
    for token in _TOKEN.finditer(text, line.start, line.end):
        if token[0] == separator:
            column += 1
        elif key := _token_key(token[0]):
            words.append(_Value((key,), column if separator else None, TextSpan(*token.span())))
    return words


def _joined(words: Sequence[_Value]) -> _Value:
    key = tuple([word.key[0] for word in words])
    return _Value(key, words[0].column, TextSpan(words[0].span.start, words[-1].span.end))


def _cells(words: list[_Value]) -> list[_Value]:
    columns: dict[int | None, list[_Value]] = defaultdict(list)
    for word in words:
        columns[word.column].append(word)
    return list(map(_joined, columns.values()))


def _known_values(words: list[_Value], known: Set[CellKey], beginnings: Set[CellKey]) -> list[_Value]:
    """The cells of our table that a line has. Without separators, the longest cell that fits is taken."""
    if words and words[0].column is not None:
        return [cell for cell in _cells(words) if cell.key in known]
    values, at, keys = [], 0, tuple([word.key[0] for word in words])
    while at < len(words):
        stop = end = at
        while end < len(words) and keys[at : end + 1] in beginnings:
            end += 1
            stop = end if keys[at:end] in known else stop
        if stop > at:
            values.append(_joined(words[at:stop]))
        at = max(stop, at + 1)
    return values


class _RowPair(NamedTuple):
    number: int
    ours: list[_Value]
    theirs: list[_Value]

    def surplus(self, own: bool) -> list[_Value]:
        """The values that one side has and the other lacks."""
        side, other = (self.ours, self.theirs) if own else (self.theirs, self.ours)
        keys = {value.key for value in other}
        return [value for value in side if value.key not in keys]

    def single_values(self) -> list[tuple[_Value, _Value]]:
        """The values that both sides have exactly once, in our order."""
        counts = Counter(value.key for value in self.ours), Counter(value.key for value in self.theirs)
        theirs = {value.key: value for value in self.theirs}
        return [(value, theirs[value.key]) for value in self.ours if counts[0][value.key] == counts[1][value.key] == 1]


def _pair_rows(rows: list[list[_Value]], lines: list[list[_Value]]) -> list[_RowPair]:
    counts = Counter(value.key for row in rows for value in row)
    holders: dict[CellKey, list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        for value in line:
            holders[value.key].append(number)
    claims: dict[int, list[int]] = defaultdict(list)
    for number, row in enumerate(rows):
        label = next((value.key for value in row if counts[value.key] == 1), ())
        if len(holders[label]) == 1:
            claims[holders[label][0]].append(number)
    # A line with the labels of several rows is a column, or running text.
    pairs = [_RowPair(own[0], rows[own[0]], lines[line]) for line, own in claims.items() if len(own) == 1]
    # A line without separators is a row only if it has about as many values as ours.
    return [pair for pair in pairs if pair.theirs[0].column is not None or abs(len(pair.theirs) - len(pair.ours)) <= 1]


def _in_other_rows(pairs: list[_RowPair]) -> Iterator[tuple[_Value, _Value]]:
    spare: dict[CellKey, list[_Value]] = defaultdict(list)
    for pair in reversed(pairs):
        if pair.theirs[0].column is not None or len(pair.theirs) == len(pair.ours):
            for value in pair.surplus(own=False):
                spare[value.key].append(value)
    for pair in pairs:
        for value in pair.surplus(own=True):
            if spare[value.key]:
                yield value, spare[value.key].pop()


def _their_columns(pairs: list[_RowPair]) -> dict[int | None, int | None]:
    """Where the other text has each of our columns: under its heading, or else where most of its values are."""
    votes: dict[int | None, Counter[int | None]] = defaultdict(Counter)
    for pair in pairs:
        for own, other in pair.single_values():
            if other.column is not None:
                votes[own.column][other.column] += 1 if pair.number else len(pairs)
    return {column: max(counted, key=counted.__getitem__) for column, counted in votes.items()}


def _in_other_columns(pairs: list[_RowPair]) -> Iterator[tuple[_Value, _Value]]:
    columns = _their_columns(pairs)
    heading = next((pair.single_values() for pair in pairs if not pair.number), [])
    # The columns may all be in another order, as in a table that runs from right to left.
    headings_in_order = heading == sorted(heading, key=lambda both: both[1].span)
    for pair in pairs:
        values = pair.single_values()
        if pair.theirs[0].column is not None:
            yield from ((own, other) for own, other in values if other.column != columns[own.column])
        elif headings_in_order and Counter(one.key for one in pair.ours) == Counter(one.key for one in pair.theirs):
            placed = sorted(values, key=lambda both: both[1].span)
            if placed[:1] == values[:1]:
                yield from (both for both, there in zip(values, placed, strict=True) if both != there)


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
        """The other text's lines that have words of this table."""
        starts, found = self._alignment.theirs.words.starts, list[TextSpan]()
        number = -1
        for partner in sorted(
            set(self._alignment.ours.partners[segment.words.start : segment.words.stop]) - {UNPAIRED}
        ):
            if not found or starts[partner] >= found[-1].end:
                last, number = number, bisect_right(self._lines, starts[partner], key=lambda line: line.start) - 1
                found += self._lines[last + 1 if found and number - last <= _GAP_LINES + 1 else number : number + 1]
        return found

    def _in_table(self, segment: TextSegment) -> Iterator[MovedValue]:
        text, words = self._ours.document.text, self._ours.words
        stop = text.find("\n", words.ends[segment.words[-1]])
        own_lines = _LINE.finditer(text, segment.offset, len(text) if stop < 0 else stop)
        rows = [_cells(_words(text, TextSpan(*line.span()))) for line in own_lines]
        # A bar inside a cell would put the values after it in the wrong columns.
        width = segment.block.shape[1]
        rows = [row if row and row[-1].column is not None and row[-1].column < width else [] for row in rows]
        known = {value.key for row in rows for value in row}
        short = (key for key in known if len(key) <= _LONGEST_CELL_WORDS)
        beginnings = {key[:stop] for key in short for stop in range(1, len(key) + 1)}
        lines = [_known_values(_words(self._text, line), known, beginnings) for line in self._lines_of(segment)]
        pairs = _pair_rows(rows, lines)
        for moves, to_other_row in (_in_other_rows(pairs), True), (_in_other_columns(pairs), False):
            for own, other in moves:
                if not any(word in self._ours.doubt for word in words.between(own.span.start, own.span.end)):
                    yield MovedValue(segment, own.span, other.span, to_other_row)

    def moved_values(self) -> Iterator[MovedValue]:
        for segment in self._ours.segments:
            if segment.required and segment.block.kind is BlockKind.TABLE:
                yield from self._in_table(segment)
