"""Finds the cells of a table without padding, which stand so close together that a row reads as one line."""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from inspector.page.layout.lines.grouping import LineBand, baseline_groups, lines_of
from inspector.page.layout.lines.text_line import COLUMN_GAP, TextFragment, TextLine
from inspector.page.layout.patterns import MARKER, SECTION_NUMBER
from inspector.page.layout.tables.cell_text.line_splitting import START_SLACK, WordSplitter, are_two_figures

# Ems: two figures that are further apart than this have more than a space between them.
_MIN_FIGURE_GAP = 0.4
# Fewer lines than this may end with spaced figures by chance, as justified text does.
_MIN_LINES = 3
# Two cells may start exactly under two words by chance, but so many do not.
_MIN_HEADED_CELLS = 3
# Ems: a narrower gap is kerning or a formula's spacing, even where the file jumps over it.
_MIN_JUMP = 0.2
# Ems from baseline to baseline within which the rows of a tight table follow each other.
_MAX_ROW_STEP = 4
# A gutter runs through at least this share of a table's rows. The others are headers that span it.
_GUTTER_SHARE = 0.7
# A short label, if any, and then two figures or more.
_ROW_OF_FIGURES = re.compile(r"(?:\S+ ){0,4}?(?:[-–−+($€£¥]{0,2}\d[\d.,]*[%)]?(?: |$)){2,}")


def _words(line: TextLine, splitter: WordSplitter) -> list[TextFragment]:
    return [word for fragment in line.fragments for word in splitter.split(fragment)]


def _cut(words: Sequence[TextFragment], cuts: Sequence[int]) -> list[TextLine]:
    return [TextLine.of(words[start:stop]) for start, stop in itertools.pairwise([0, *cuts, len(words)])]


def _split_figures(lines: Sequence[TextLine], splitter: WordSplitter) -> dict[TextLine, list[TextLine]]:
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


def _jumps_over(left: TextFragment, right: TextFragment) -> bool:
    """Whether two words have room between them, but no space in the file."""
    is_written = right.span.text[0] == " " or (left.span.text[-1] == " " and not left.span.has_jump)
    return not is_written and right.x0 - left.x1 > _MIN_JUMP * left.size


def _cut_at_jumps(line: TextLine, splitter: WordSplitter) -> list[TextLine]:
    fragments = () if line.block else line.fragments
    has_jump = any(one.span.has_jump for one in fragments) or any(map(_jumps_over, fragments, fragments[1:]))
    if not has_jump or line.monospace or line.main.span.confidence is not None:
        return [line]
    words = _words(line, splitter)
    cuts = [at for at, pair in enumerate(itertools.pairwise(words), 1) if _jumps_over(*pair)]
    if cuts[:1] == [1] and (MARKER.fullmatch(words[0].text) or SECTION_NUMBER.match(line.text)):
        del cuts[0]
    return _cut(words, cuts) if cuts else [line]


def _split_at_jumps(lines: Sequence[TextLine], splitter: WordSplitter) -> dict[TextLine, list[TextLine]]:
    """The cells of each line whose every jump lies in a gutter. A browser writes no space between two cells."""
    cells = {line: own for line in lines if len(own := _cut_at_jumps(line, splitter)) > 1}
    tables: list[list[LineBand]] = []
    for row in baseline_groups(lines) if cells else ():
        if len(row) > 1 or row[0] in cells:
            if not tables or row[0].baseline - tables[-1][-1][0].baseline > _MAX_ROW_STEP * row[0].size:
                tables.append([])
            tables[-1].append(row)
    found = {}
    for rows in tables:
        parts = [[part for line in row for part in cells.get(line, [line])] for row in rows]
        lefts, rights = sorted(part.x0 for part in lines_of(parts)), sorted(part.x1 for part in lines_of(parts))
        gaps = [pair for row in parts for pair in itertools.pairwise(row)]
        starts, ends = sorted(left.x1 for left, _ in gaps), sorted(right.x0 for _, right in gaps)
        needed = max(_MIN_LINES, _GUTTER_SHARE * len(rows))
        for line in filter(cells.__contains__, lines_of(rows)):
            jumps = itertools.pairwise(cells[line])
            # A word that has hardly any text above or below it is part of a header that is wider than its figures.
            in_columns = all(
                bisect.bisect(lefts, one.x1) - bisect.bisect(rights, one.x0) >= _MIN_LINES for one in cells[line]
            )
            if in_columns and all(
                bisect.bisect(starts, right.x0) - bisect.bisect(ends, left.x1) >= needed for left, right in jumps
            ):
                found[line] = cells[line]
    return found


def split_tight_cells(lines: Sequence[TextLine], splitter: WordSplitter) -> dict[TextLine, list[TextLine]]:
    """The cells of each line that holds several."""
    return _split_figures(lines, splitter) | _split_at_jumps(lines, splitter)


def _split_header(band: LineBand, below: LineBand, splitter: WordSplitter) -> dict[TextLine, list[TextLine]]:
    """The cells of a bold line, if each cell of the row below starts exactly under one of its words."""
    line = band[0]
    is_header = len(band) == 1 and line.bold and not line.block
    if not is_header or len(below) < _MIN_HEADED_CELLS or abs(line.x0 - below[0].x0) > START_SLACK:
        return {}
    words = _words(line, splitter)
    cuts = [at for at, word in enumerate(words) if at and any(abs(word.x0 - one.x0) < START_SLACK for one in below[1:])]
    return {line: _cut(words, cuts)} if len(cuts) == len(below) - 1 else {}


def _padded(cells: Sequence[TextLine]) -> list[TextLine]:
    """The cells, each shortened to leave the usual gap before the next."""
    return [*(replace(one, x1=max(one.x0, one.x1 - COLUMN_GAP * one.size)) for one in cells[:-1]), cells[-1]]


def bands_with_padding(bands: Sequence[LineBand], splitter: WordSplitter) -> list[LineBand]:
    """The bands as they would be if their cells had padding, so that their gutters show."""
    cells = split_tight_cells(lines_of(bands), splitter)
    for band, below in itertools.pairwise(bands):
        cells |= _split_header(band, below, splitter)
    return [[part for line in band for part in (_padded(cells[line]) if line in cells else [line])] for band in bands]
