"""Comparing two texts and cutting them into rows of two cells. This runs in a worker, and needs no Qt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from inspector.comparison import Comparison, DifferenceKind, OtherText, PartComparison, compare, read_other
from inspector.model import Block, Cell, ExtractedDocument, Reference, Run, table

OURS, THEIRS = 0, 1
# A row starts up to this many words before its difference, to give it context.
_LEAD_WORDS, _LEAD_CHARACTERS = 6, 200
# Differences that are fewer characters apart share a row.
_SHORTEST_ROW = 120
# A cell has about this many characters at most. Copying a far longer string would stop the window.
_LONGEST_CELL = 100_000
_WORD = re.compile(r"\S+")
_CLOSING_MARKS = re.compile(r"[^\w\s]+(?!\S)")

Offsets = tuple[int, int]  # One for each side.


class PairedRows(NamedTuple):
    """One part as a table of two columns, with a new row just before each difference."""

    table: Block
    starts: list[int]  # Where each cell starts in its side's text.


class ComparisonInRows(NamedTuple):
    comparison: Comparison  # Without its `other_text`, which the rows hold.
    rows: dict[Reference, PairedRows]  # Of the parts that have text on either side.


def _preceding_words(text: str, start: int, stop: int) -> list[int]:
    """The starts of the last words before `stop`."""
    return [word.start() for word in _WORD.finditer(text, max(start, stop - _LEAD_CHARACTERS), stop)][-_LEAD_WORDS:]


def _cuts(texts: tuple[str, str], part: PartComparison) -> Iterator[Offsets]:
    """Offsets in the two texts that correspond."""
    yield (last := (part.start, part.other_start))
    for one in part.differences:
        in_step = last[THEIRS] <= one.other_start <= part.other_end and one.kind is not DifferenceKind.REORDERED
        if in_step and one.start - last[OURS] >= _SHORTEST_ROW:
            line = texts[OURS].rfind("\n", last[OURS], one.start) + 1
            ours = _preceding_words(texts[OURS], max(last[OURS], line), one.start)
            theirs = _preceding_words(texts[THEIRS], last[THEIRS], one.other_start)
            if words := min(len(ours), len(theirs)):
                yield (last := (ours[-words], theirs[-words]))
            else:  # A loss is placed right after a word of theirs, whose full stop belongs in the row before.
                marks = None if one.theirs else _CLOSING_MARKS.match(texts[THEIRS], one.other_start, part.other_end)
                yield (last := (one.start, marks.end() if marks else one.other_start))
    yield part.end, part.other_end


def _cell_end(text: str, start: int, stop: int) -> int:
    """A cell that would be too long ends with a line, or else with a word, if one is near."""
    if stop <= (limit := start + _LONGEST_CELL):
        return stop
    ends = (text.rfind(space, limit - _LONGEST_CELL // 2, limit) + 1 for space in "\n ")
    return next(filter(None, ends), limit)


def _row_edges(texts: tuple[str, str], part: PartComparison) -> Iterator[tuple[Offsets, Offsets]]:
    for starts, stops in pairwise(_cuts(texts, part)):
        while True:
            ours, theirs = map(_cell_end, texts, starts, stops)
            yield starts, (ours, theirs)
            if (starts := (ours, theirs)) == stops:
                break


def _paired_rows(texts: tuple[str, str], part: PartComparison) -> PairedRows | None:
    cells, offsets = [], []
    for row, (starts, stops) in enumerate(_row_edges(texts, part)):
        for side, text in enumerate(texts):
            own = text[starts[side] : stops[side]]
            offsets.append(starts[side] + len(own) - len(own.lstrip()))
            cells.append((Cell(row, side), [Run(own.strip().replace("\f", "\n"))]))
    return PairedRows(table(cells), offsets) if any(runs[0].text for _, runs in cells) else None


def compare_in_rows(document: ExtractedDocument, other: OtherText | Path) -> ComparisonInRows:
    comparison = compare(document, read_other(other) if isinstance(other, Path) else other)
    texts = document.text, comparison.other_text
    rows = {reference: own for reference, part in comparison.parts.items() if (own := _paired_rows(texts, part))}
    return ComparisonInRows(replace(comparison, other_text=""), rows)
