"""Values of a table that the other text has in another row or column.

Equal values are paired in any order, so pairing only tells where the other text has the table. There, each of our rows
is recognised by its label. Text that does not keep rows on lines is not judged.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from inspector.comparison.document_text import DocumentText, TextSegment
from inspector.comparison.pairing.alignment import Alignment
from inspector.comparison.pairing.matching import UNPAIRED
from inspector.export.provenance import TextSpan
from inspector.model import BlockKind

_LINE = re.compile(r"[^\n\r\f]+")
_TOKEN = re.compile(r"(?<!\\)\||\t|[^\s|]+")
_WORD = re.compile(r"\d+|[^\W\d]+")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_HTML_ROW = re.compile(r"<tr\b[^<>]*>(?:[^<]|<(?!/?tr\b))*+(?:</tr>)?", re.IGNORECASE)
_HTML_PIECE = re.compile(r"(</t[dh]>)|<[^<>]*>|[\n\r\t|]", re.IGNORECASE)
_MERGED = re.compile(r"""(?:col|row)span=["']?(?!1\b)""", re.IGNORECASE)
# In a line without separators, longer cells are not looked for: they are running text, which is wrapped.
_LONGEST_CELL_WORDS = 12
# Other lines between a table's lines are searched too if there are at most this many in a row.
_GAP_LINES = 3
# This many values of one column in other rows are a shifted column, and no accident of wrapping.
_SHIFTED_VALUES = 2

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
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


def _bare(lines: Iterable[str]) -> list[str]:
    """The lines that have a value, without spaces, with bars for tabs, and without a border on both sides."""
    bare = [line.replace("\t", "|").replace(" ", "") for line in lines if _WORD.search(line)]
    border = all(line[0] == line[-1] == "|" for line in bare)
    return [line[border:].rstrip("|") for line in bare]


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
    return list(map(_joined, _grouped((word.column, word) for word in words).values()))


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

    def common_values(self) -> list[tuple[_Value, _Value]]:
        """The values that both sides have equally often, in our order. Equal ones are paired in order."""
        if [value.key for value in self.ours] == [value.key for value in self.theirs]:
            return list(zip(self.ours, self.theirs, strict=True))
        ours, theirs = (_grouped((value.key, value) for value in side) for side in (self.ours, self.theirs))
        pairs = (zip(own, theirs[key], strict=True) for key, own in ours.items() if len(own) == len(theirs[key]))
        return sorted(chain(*pairs), key=lambda both: both[0].span)


def _grouped(items: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups: dict[K, list[V]] = defaultdict(list)
    for key, value in items:
        groups[key].append(value)
    return groups


def _pair_rows(rows: list[list[_Value]], lines: list[list[_Value]]) -> list[_RowPair]:
    """A row's line is the one with its first value, or else the one with a value that the table has only once."""
    own = _grouped((value.key, number) for number, row in enumerate(rows) for value in row)
    others = _grouped((value.key, number) for number, line in enumerate(lines) for value in line)
    own_firsts = _grouped((row[0].key, number) for number, row in enumerate(rows) if row)
    other_firsts = _grouped((line[0].key, number) for number, line in enumerate(lines) if line)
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
    claims = _grouped((line, row) for row, line in sorted(line_of.items()))
    pairs = [
        _RowPair(numbers[0], rows[numbers[0]], lines[line]) for line, numbers in claims.items() if len(numbers) == 1
    ]
    # A line without separators is a row only if it has about as many values as ours.
    return [pair for pair in pairs if pair.theirs[0].column is not None or abs(len(pair.theirs) - len(pair.ours)) <= 1]


def _exchanged(pairs: list[_RowPair]) -> list[tuple[_Value, _Value]]:
    """Each value that its own row lacks, with the same value in a row that should not have it."""
    spare = _grouped((value.key, value) for pair in reversed(pairs) for value in pair.surplus(own=False))
    return [(value, spare[value.key].pop()) for pair in pairs for value in pair.surplus(own=True) if spare[value.key]]


def _in_other_rows(pairs: list[_RowPair], rows: list[list[_Value]]) -> list[tuple[_Value, _Value]]:
    """Without separators, a line may have the centred label of several rows, or be only a part of a wrapped row."""

    def has_own_label(pair: _RowPair) -> bool:
        return all(row and row[0].column == 0 for row in rows[pair.number : pair.number + 2])

    pairs = [pair for pair in pairs if pair.theirs[0].column is not None or has_own_label(pair)]
    moves = _exchanged(pairs)
    if max(Counter(own.column for own, _ in moves).values(), default=0) >= _SHIFTED_VALUES:
        return moves
    return _exchanged([one for one in pairs if one.theirs[0].column is not None or len(one.theirs) == len(one.ours)])


def _in_other_columns(pairs: list[_RowPair]) -> Iterator[tuple[_Value, _Value]]:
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
        rows = [_cells(_words(text, TextSpan(*line.span()))) for line in own_lines]
        # A bar inside a cell would put the values after it in the wrong columns.
        width = segment.block.shape[1]
        rows = [row if row and row[-1].column is not None and row[-1].column < width else [] for row in rows]
        known = {value.key for row in rows for value in row}
        short = (key for key in known if len(key) <= _LONGEST_CELL_WORDS)
        beginnings = {key[:stop] for key in short for stop in range(1, len(key) + 1)}
        lines = [_known_values(_words(self._text, line), known, beginnings) for line in other_lines]
        pairs = _pair_rows(rows, lines)
        for moves, to_other_row in (_in_other_rows(pairs, rows), True), (_in_other_columns(pairs), False):
            for own, other in moves:
                if not any(word in self._ours.doubt for word in words.between(own.span.start, own.span.end)):
                    yield MovedValue(segment, own.span, other.span, to_other_row)

    def moved_values(self) -> Iterator[MovedValue]:
        for segment in self._ours.segments:
            if segment.required and segment.block.kind is BlockKind.TABLE:
                yield from self._in_table(segment)
