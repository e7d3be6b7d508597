"""Finds lines that stand in columns without any rules. Other tools call these borderless or stream tables."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import LineBand, lines_of, vertical_gap
from inspector.page.layout.lines.text_line import COLUMN_GAP, TextLine
from inspector.page.layout.order.gutters import HorizontalGap, find_gaps, free_part
from inspector.page.layout.patterns import (
    BULLET,
    CAPTION,
    CONTINUATION_NOTE,
    CURRENCIES,
    MARKER,
    NUMERIC,
    SECTION_NUMBER,
    ends_with_leaders,
)
from inspector.page.layout.tables.cell_text.leaders import is_typed_rule, leads_to_figures
from inspector.text.sentences import FULL_STOPS
from inspector.text.words import word_count

# Ems: rows stand closer than the first, and the lines of one cell closer than the second.
_MAX_ROW_GAP, _MAX_LINE_GAP = 2.6, 0.7
# Ems: long cells may narrow a gutter to this width.
_MIN_GUTTER_WIDTH = 0.35
# A table goes on past at most this many lines in a row that have no cells, such as subtitles.
_MAX_PLAIN_LINES = 2
# A header has at most this many lines, and stands within this many ems of its table.
_MAX_HEADER_LINES, _MAX_HEADER_GAP = 2, 1.2
# Characters: a longer line above a table is a sentence.
_MAX_HEADER_LENGTH = 40
# A header that is stored as one line has at most this many words for each column.
_MAX_HEADER_WORDS = 3
# Ems by which a header may end to the right of the first row, and start to either side of it.
_HEADER_OVERHANG, _HEADER_INDENT = 2, 3
# Ems: a subtitle, and the row of figures after it, may stand this far below the line before.
_MAX_SECTION_GAP = 4
# Ems within which the lines of one header cell start, end or are centred.
_ALIGNMENT = 0.3
# A line in type this many times the table's is the next heading, if it is numbered or is bold and alone.
_HEADING_SIZE = 1.15
# So many of a table's first lines show where its cells start.
_SAMPLE_ROWS = 10
# These start a list's item, unless they are set as code.
_OPERATORS = frozenset("-+*")


def cell_gaps(band: LineBand, em: float) -> list[HorizontalGap]:
    """The gaps in a band, without those after a list's marker or a currency sign."""
    gaps = find_gaps(band, COLUMN_GAP * em)
    first = band[0]
    if gaps and MARKER.fullmatch(first.text) and (len(gaps) == 1 or BULLET.match(first.text)):
        is_operator = first.text in _OPERATORS and first.monospace and not band[-1].monospace
        return gaps if is_operator else gaps[1:]
    signs = {line.x1 for line in band if line.text in CURRENCIES}
    return [gap for gap in gaps if gap.x0 not in signs]


def is_continuation_note(row: Sequence[TextLine]) -> bool:
    return len(row) == 1 and bool(CONTINUATION_NOTE.fullmatch(row[0].text))


def cannot_be_row(band: LineBand) -> bool:
    """Whether a band is a finished block, an entry of a table of contents, a caption or a note."""
    is_entry = any(ends_with_leaders(line.text) for line in band) and not leads_to_figures(band)
    return (
        is_entry or is_continuation_note(band) or any(line.block for line in band) or bool(CAPTION.match(band[0].text))
    )


def is_next_heading(row: Sequence[TextLine], em: float) -> bool:
    """Whether a row is a heading that ends the table above it, whose type has the size `em`."""
    first = row[0]
    is_title = len(row) == 1 and first.bold and word_count(first.text) > 0
    return first.size > _HEADING_SIZE * em and (is_title or bool(SECTION_NUMBER.match(f"{first.text} x")))


def _rest_of_gutter(
    gutter: HorizontalGap, band: LineBand, gaps: Sequence[HorizontalGap], min_width: float
) -> HorizontalGap | None:
    """What a band leaves of a gutter. A gap between two of its cells is preferred to the room after its last cell."""
    for gap in gaps:
        x0, x1 = max(gap.x0, gutter.x0), min(gap.x1, gutter.x1)
        if x1 - x0 >= min_width:
            return HorizontalGap(x0, x1)
    return free_part(gutter, band, min_width)


def _is_subtitle(band: LineBand) -> bool:
    line = band[0]
    return len(band) == 1 and line.bold and len(line.text) < _MAX_HEADER_LENGTH and not SECTION_NUMBER.match(line.text)


def _ends_with_figure(band: LineBand) -> bool:
    return len(band) > 1 and bool(NUMERIC.fullmatch(band[-1].text))


def _has_new_column(band: LineBand, earlier: Sequence[LineBand]) -> bool:
    return any(all(line.x1 < old.x0 or old.x1 < line.x0 for one in earlier for old in one) for line in band)


def _names_figures(band: LineBand, above: LineBand, later: Sequence[LineBand]) -> bool:
    """Whether a band has words in every column, between two rows of figures."""
    between_figures = bool(later) and _ends_with_figure(above) and _ends_with_figure(later[0])
    return between_figures and len(band) >= len(later[0]) and not any(NUMERIC.fullmatch(line.text) for line in band)


def _is_underlined_header(bands: Sequence[LineBand], at: int) -> bool:
    """Whether a band starts another typewritten table: a blank line comes before it, and a typed rule after it."""
    if at + 1 == len(bands) or not all(map(is_typed_rule, bands[at + 1])) or word_count(bands[at][0].text) == 0:
        return False
    spaces = (vertical_gap(*pair) for pair in itertools.pairwise(bands[max(at - _MAX_HEADER_LINES, 0) : at + 1]))
    return max(spaces) > bands[at][0].size


def _runs_on(line: TextLine) -> bool:
    return line.text[0].islower() or (line.text[0] == "(" and not MARKER.match(line.text))


def _may_end_cell(line: TextLine, above: LineBand, edge: float) -> bool:
    """Whether a line runs on, or stands in a later column in the type of the line above. `edge` ends the labels."""
    styles = {fragment.style for one in above for fragment in one.fragments}
    return _runs_on(line) or (
        line.x0 > edge and (line.fragments[0].style in styles or any(abs(one.x0 - line.x0) < ROUNDING for one in above))
    )


def _follow_gutters(bands: Sequence[LineBand], start: int, em: float) -> tuple[int, list[HorizontalGap]]:
    """Follow the columns of one band downwards. Returns the band at which they stop, and their gutters."""
    gutters = cell_gaps(bands[start], em)
    stop, plain_lines, widest = start + 1, 0, 0.0
    for at in range(start + 1, len(bands)):
        band = bands[at]
        if all(map(is_typed_rule, band)):
            stop += stop == at
            continue
        space = vertical_gap(bands[at - 1], band)
        is_section = _is_subtitle(band) and _ends_with_figure(bands[stop - 1])
        if space > (_MAX_SECTION_GAP if is_section else _MAX_ROW_GAP) * em or cannot_be_row(band):
            break
        if is_next_heading(band, max(em, bands[start][0].size)) and not is_section:
            break
        gaps = cell_gaps(band, em)
        # After a wide space, a new column or a new header starts another table, as an invoice's items do.
        is_apart = gaps and at > start + 1 and space > widest + _MAX_LINE_GAP * em
        if is_apart and (
            _has_new_column(band, bands[start:at]) or _names_figures(band, bands[at - 1], bands[at + 1 : at + 2])
        ):
            break
        if at > start + 1 and _is_underlined_header(bands, at):
            break
        widest = max(widest, space)
        kept = [rest for gutter in gutters if (rest := _rest_of_gutter(gutter, band, gaps, _MIN_GUTTER_WIDTH * em))]
        if len(kept) <= len(gutters) / 2 or (not gaps and len(kept) < len(gutters) - 1):
            break
        if gaps:
            # The wide spaces of a justified cell are no gutters, as the lines above run through them.
            above = lines_of(bands[max(start + 1, at - _SAMPLE_ROWS) : at])
            new = (gap for gap in gaps if not any(map(gap.overlaps, kept)))
            gutters = kept + [gap for gap in new if not any(one.x0 < gap.x0 and gap.x1 < one.x1 for one in above)]
            stop, plain_lines = at + 1, 0
        elif space < _MAX_LINE_GAP * em and stop == at and _may_end_cell(band[0], bands[at - 1], min(gutters).x0):
            stop = at + 1  # A cell of the last row wraps onto this line.
        elif (plain_lines := plain_lines + (band[0].x0 < min(gutters).x0)) > _MAX_PLAIN_LINES:
            break
    return stop, gutters


def _is_header(band: LineBand, below: LineBand, gutters: Sequence[HorizontalGap], em: float) -> bool:
    """Whether a band above a table names its columns, though it does not keep to their gutters."""
    if cannot_be_row(band) or vertical_gap(band, below) > _MAX_HEADER_GAP * em:
        return False
    if len(band) > 1:
        return bool(cell_gaps(band, em))
    line = band[0]
    if len(gutters) <= 1:
        cell = below[-1]
        shift = min(abs(line.x0 - cell.x0), abs(line.centre - cell.centre), abs(line.x1 - cell.x1))
        is_close = vertical_gap(band, below) < _MAX_LINE_GAP * em and shift < _ALIGNMENT * em
        return is_close and line.x0 > min(gutters).x0 and line.main.style == cell.main.style
    spans_later_columns = (
        line.x0 > min(gutters).x0
        and line.x1 < below[-1].x1 + _HEADER_OVERHANG * em
        and len(line.text) < _MAX_HEADER_LENGTH
        and line.text[-1] not in FULL_STOPS
    )
    return spans_later_columns or (
        line.x0 < min(gutters).x0
        and max(gutters).x1 < line.x1 + em
        and line.bold
        and len(gutters) < len(line.text.split()) <= _MAX_HEADER_WORDS * (len(gutters) + 1)
        and abs(line.x0 - below[0].x0) < _HEADER_INDENT * em
    )


def _first_section(bands: Sequence[LineBand], rows: slice, gutters: Sequence[HorizontalGap], em: float) -> int:
    """Where a table with subtitles starts: at the subtitle above its first row, or at a header over its figures."""
    start, edge = int(rows.start), min(gutters).x1
    styles = {band[0].main.style for band in bands[rows] if _is_subtitle(band)}
    first = start
    for at in range(start - 1, max(start - _MAX_PLAIN_LINES - 1, 0) - 1, -1) if styles else ():
        band = bands[at]
        if cannot_be_row(band) or vertical_gap(band, bands[at + 1]) > _MAX_ROW_GAP * em:
            break
        if band[0].x0 > min(gutters).x0 and all(len(line.text) < _MAX_HEADER_LENGTH for line in band):
            return at
        if band[-1].x1 > edge:
            break
        if at == start - 1 and _is_subtitle(band) and band[0].main.style in styles:
            first = at
    return first


def _starts_cell(band: LineBand, below: LineBand, rows: Sequence[LineBand], edge: float) -> bool:
    """Whether a band holds the first lines of cells whose row has its label further down. `edge` ends the labels."""
    em = band[0].size
    if cannot_be_row(band) or band[0].x0 < edge or vertical_gap(band, below) > _MAX_HEADER_GAP * em:
        return False
    cells = lines_of(rows[:_SAMPLE_ROWS])
    return word_count(band[0].text) > 1 and all(
        any(abs(line.x0 - one.x0) < ROUNDING and line.main.style == one.main.style for one in cells) for line in band
    )


def aligned_ranges(bands: Sequence[LineBand]) -> Iterator[slice]:
    """The ranges of bands that share gutters, each with its header."""
    start = done = 0
    while start < len(bands):
        band = bands[start]
        em = band[-1].size
        if len(band) == 1 or cannot_be_row(band) or not cell_gaps(band, em):
            start += 1
            continue
        stop, gutters = _follow_gutters(bands, start, em)
        if not any(len(later) > 1 for later in bands[start + 1 : stop]):
            start += 1
            continue
        top, edge = start, min(gutters).x0
        while top > done and len(gutters) > 1 and _starts_cell(bands[top - 1], bands[top], bands[start:stop], edge):
            top -= 1
        first = top
        while first > max(done, top - _MAX_HEADER_LINES) and _is_header(bands[first - 1], bands[first], gutters, em):
            first -= 1
        if first == start and _ends_with_figure(band) and not band[-1].bold:
            first = max(done, _first_section(bands, slice(start, stop), gutters, em))
        yield slice(first, stop)
        start = done = stop
