"""Finds the cells of a table without padding, which stand so close together that a row reads as one line."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from inspector.page.layout.lines.grouping import LineBand, lines_of
from inspector.page.layout.lines.text_line import COLUMN_GAP, TextFragment, TextLine
from inspector.page.layout.tables.line_splitting import START_SLACK, WordSplitter, are_two_figures

# Ems: two figures that are further apart than this have more than a space between them.
_MIN_FIGURE_GAP = 0.4
# Fewer lines than this may end with spaced figures by chance, as justified text does.
_MIN_LINES = 3
# Two cells may start exactly under two words by chance, but so many do not.
_MIN_HEADED_CELLS = 3
# A short label, if any, and then two figures or more.
_ROW_OF_FIGURES = re.compile(r"(?:\S+ ){0,4}?(?:[-–−+($€£¥]{0,2}\d[\d.,]*[%)]?(?: |$)){2,}")


def _words(line: TextLine, splitter: WordSplitter) -> list[TextFragment]:
    return [word for fragment in line.fragments for word in splitter.split(fragment)]


def _cut(words: Sequence[TextFragment], cuts: Sequence[int]) -> list[TextLine]:
    return [TextLine.of(words[start:stop]) for start, stop in itertools.pairwise([0, *cuts, len(words)])]


def split_figures(lines: Sequence[TextLine], splitter: WordSplitter) -> dict[TextLine, list[TextLine]]:
    """The cells of each line that holds several figures with wide spaces between them."""
    rows = [line for line in lines if " " in line.text and _ROW_OF_FIGURES.fullmatch(line.text) and not line.monospace]
    cells = {}
    for line in rows if len(rows) >= _MIN_LINES else ():
        words = _words(line, splitter)
        cuts = [
            at
            for at, (left, right) in enumerate(itertools.pairwise(words), 1)
            if right.x0 - left.x1 > _MIN_FIGURE_GAP * line.size and are_two_figures(left, right)
        ]
        if cuts:
            cells[line] = _cut(words, cuts)
    return cells if len(cells) >= _MIN_LINES else {}


def _split_header(band: LineBand, below: LineBand, splitter: WordSplitter) -> dict[TextLine, list[TextLine]]:
    """The cells of a bold line, if each cell of the row below starts exactly under one of its words."""
    line = band[0]
    if len(band) > 1 or len(below) < _MIN_HEADED_CELLS or not line.bold or abs(line.x0 - below[0].x0) > START_SLACK:
        return {}
    words = _words(line, splitter)
    cuts = [at for at, word in enumerate(words) if at and any(abs(word.x0 - one.x0) < START_SLACK for one in below[1:])]
    return {line: _cut(words, cuts)} if len(cuts) == len(below) - 1 else {}


def _padded(cells: Sequence[TextLine]) -> list[TextLine]:
    """The cells, each shortened to leave the usual gap before the next."""
    return [*(replace(one, x1=max(one.x0, one.x1 - COLUMN_GAP * one.size)) for one in cells[:-1]), cells[-1]]


def bands_with_padding(bands: Sequence[LineBand], splitter: WordSplitter) -> list[LineBand]:
    """The bands as they would be if their cells had padding, so that their gutters show."""
    cells = split_figures(lines_of(bands), splitter)
    for band, below in itertools.pairwise(bands):
        cells |= _split_header(band, below, splitter)
    return [[part for line in band for part in (_padded(cells[line]) if line in cells else [line])] for band in bands]
