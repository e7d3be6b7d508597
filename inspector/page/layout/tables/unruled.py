"""Finds lines that stand in columns without any rules. Other tools call these borderless or stream tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.page.layout.graphics import TOLERANCE
from inspector.page.layout.lines.grouping import LineBand, vertical_gap
from inspector.page.layout.lines.text_line import COLUMN_GAP
from inspector.page.layout.order.gutters import HorizontalGap, find_gaps, free_part
from inspector.page.layout.patterns import BULLET, CAPTION, MARKER, ends_with_leaders
from inspector.text.sentences import FULL_STOPS

# Ems: rows stand closer than the first, and the lines of one cell closer than the second.
_MAX_ROW_GAP, _MAX_LINE_GAP = 2.6, 0.7
# Ems: long cells may narrow a gutter to this width.
_MIN_GUTTER_WIDTH = 0.5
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
# Points by which a cell's text may reach over the boundary of its column.
_CELL_OVERHANG = 2


def _cell_gaps(band: LineBand, em: float) -> list[HorizontalGap]:
    """The gaps in a band, without the one after a list's marker."""
    gaps = find_gaps(band, COLUMN_GAP * em)
    if gaps and MARKER.fullmatch(band[0].text) and (len(gaps) == 1 or BULLET.match(band[0].text)):
        return gaps[1:]
    return gaps


def _cannot_be_row(band: LineBand) -> bool:
    """Whether a band is a finished block, an entry of a table of contents, or a caption."""
    return any(line.block or ends_with_leaders(line.text) for line in band) or bool(CAPTION.match(band[0].text))


def _rest_of_gutter(
    gutter: HorizontalGap, band: LineBand, gaps: Sequence[HorizontalGap], min_width: float
) -> HorizontalGap | None:
    """What a band leaves of a gutter. A gap between two of its cells is preferred to the room after its last cell."""
    for gap in gaps:
        x0, x1 = max(gap.x0, gutter.x0), min(gap.x1, gutter.x1)
        if x1 - x0 >= min_width:
            return HorizontalGap(x0, x1)
    return free_part(gutter, band, min_width)


def _has_new_column(band: LineBand, earlier: Sequence[LineBand]) -> bool:
    return any(all(line.x1 < old.x0 or old.x1 < line.x0 for one in earlier for old in one) for line in band)


def _follow_gutters(bands: Sequence[LineBand], start: int, em: float) -> tuple[int, list[HorizontalGap]]:
    """Follow the columns of one band downwards. Returns the band at which they stop, and their gutters."""
    gutters = _cell_gaps(bands[start], em)
    stop, plain_lines, widest = start + 1, 0, 0.0
    for at in range(start + 1, len(bands)):
        band = bands[at]
        space = vertical_gap(bands[at - 1], band)
        if space > _MAX_ROW_GAP * em or _cannot_be_row(band):
            break
        gaps = _cell_gaps(band, em)
        # A new column after a wide space starts another table, as an invoice's items do below its addresses.
        if gaps and at > start + 1 and space > widest + _MAX_LINE_GAP * em and _has_new_column(band, bands[start:at]):
            break
        widest = max(widest, space)
        kept = [rest for gutter in gutters if (rest := _rest_of_gutter(gutter, band, gaps, _MIN_GUTTER_WIDTH * em))]
        if len(kept) <= len(gutters) / 2 or (not gaps and len(kept) < len(gutters) - 1):
            break
        if gaps:
            gutters = kept + [gap for gap in gaps if not any(map(gap.overlaps, kept))]
            stop, plain_lines = at + 1, 0
        elif space < _MAX_LINE_GAP * em and stop == at and (band[0].x0 > min(gutters).x0 or band[0].text[0].islower()):
            stop = at + 1  # A cell of the last row wraps onto this line.
        elif (plain_lines := plain_lines + 1) > _MAX_PLAIN_LINES:
            break
    return stop, gutters


def _is_header(band: LineBand, below: LineBand, gutters: Sequence[HorizontalGap], em: float) -> bool:
    """Whether a band above a table names its columns, though it does not keep to their gutters."""
    if _cannot_be_row(band) or vertical_gap(band, below) > _MAX_HEADER_GAP * em:
        return False
    if len(band) > 1:
        return bool(_cell_gaps(band, em))
    if len(gutters) <= 1:
        return False
    line = band[0]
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


def aligned_ranges(bands: Sequence[LineBand]) -> Iterator[slice]:
    """The ranges of bands that share gutters, each with its header."""
    start = done = 0
    while start < len(bands):
        band = bands[start]
        em = band[-1].size
        if len(band) == 1 or _cannot_be_row(band) or not _cell_gaps(band, em):
            start += 1
            continue
        stop, gutters = _follow_gutters(bands, start, em)
        if not any(len(later) > 1 for later in bands[start + 1 : stop]):
            start += 1
            continue
        first = start
        while first > max(done, start - _MAX_HEADER_LINES) and _is_header(bands[first - 1], bands[first], gutters, em):
            first -= 1
        yield slice(first, stop)
        start = done = stop


def continues_table(band: LineBand, xs: Sequence[float]) -> bool:
    """Whether a band just outside a table's rules is a row of it. `xs` are the edges of the table's columns."""
    inner = xs[1:-1]
    return (
        len(band) > 1
        and 2 * len(band) > len(inner)
        and not _cannot_be_row(band)
        and bool(_cell_gaps(band, band[0].size))
        and xs[0] - TOLERANCE < band[0].x0
        and band[-1].x1 < xs[-1] + TOLERANCE
        and not any(line.x0 + _CELL_OVERHANG < x < line.x1 - _CELL_OVERHANG for line in band for x in inner)
        and any(band[0].x1 - _CELL_OVERHANG < x < band[-1].x0 + _CELL_OVERHANG for x in inner)
    )
