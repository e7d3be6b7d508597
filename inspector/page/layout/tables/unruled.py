"""Finds the lines that stand in columns without any rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inspector.page.layout.graphics import TOLERANCE
from inspector.page.layout.lines.text_line import COLUMN_GAP, TextLine
from inspector.page.layout.order.gutters import Band, Interval, gaps, narrowed
from inspector.page.layout.patterns import BULLET, CAPTION, LEADERS, MARKER

# Ems: rows stand closer than this, and the lines of one cell closer than that.
_ROW_GAP, _LINE_GAP = 2.6, 0.7
# Ems: long cells may narrow a gutter to the first, and a header stands within the second of its table.
_NARROWEST, _HEADER_GAP = 0.5, 1.2
# Characters: a longer line above a table is a sentence.
_LONGEST_HEADER = 40


def _cell_gaps(band: Band, em: float) -> list[Interval]:
    """The gaps in a band, without that after a list's marker."""
    found = gaps(band, COLUMN_GAP * em)
    if found and MARKER.fullmatch(band[0].text) and (len(found) == 1 or BULLET.match(band[0].text)):
        return found[1:]
    return found


def _gap(above: Band, below: Band) -> float:
    return min(line.top for line in below) - max(line.bottom for line in above)


def _cannot_be_row(band: Band) -> bool:
    return any(line.block or LEADERS.search(line.text[-24:]) for line in band) or bool(CAPTION.match(band[0].text))


def _remainder(gutter: Interval, band: Band, own: Sequence[Interval], least: float) -> Interval | None:
    """What a band leaves of a gutter. A gap between two of its cells goes before the room after its last."""
    shared = ((max(x0, gutter[0]), min(x1, gutter[1])) for x0, x1 in own)
    return next((gap for gap in shared if gap[1] - gap[0] >= least), None) or narrowed(gutter, band, least)


def _has_new_column(band: Band, earlier: Sequence[Band]) -> bool:
    return any(all(line.x1 < old.x0 or old.x1 < line.x0 for one in earlier for old in one) for line in band)


def _follow(bands: Sequence[Band], start: int, em: float) -> tuple[int, list[Interval]]:
    """Where the columns of a band end, and the gutters that last so far."""
    gutters = kept = _cell_gaps(bands[start], em)
    stop, lone, widest = start + 1, 0, 0.0
    for at in range(start + 1, len(bands)):
        band = bands[at]
        gap = _gap(bands[at - 1], band)
        if gap > _ROW_GAP * em or _cannot_be_row(band):
            break
        own = _cell_gaps(band, em)
        # An invoice's addresses and its items line up in part, but are not one table.
        if own and at > start + 1 and gap > widest + _LINE_GAP * em and _has_new_column(band, bands[start:at]):
            break
        widest = max(widest, gap)
        rest = [left for gutter in gutters if (left := _remainder(gutter, band, own, _NARROWEST * em))]
        if len(rest) <= len(gutters) / 2 or (not own and len(rest) < len(gutters) - 1):
            break
        if own:
            gutters = rest + [new for new in own if not any(new[0] < x1 and x0 < new[1] for x0, x1 in rest)]
            stop, lone, kept = at + 1, 0, gutters
        elif gap < _LINE_GAP * em and stop == at and (band[0].x0 > min(gutters)[0] or band[0].text[0].islower()):
            stop = at + 1
        elif (lone := lone + 1) > 2:
            break
    return stop, kept


def _is_header(band: Band, below: Band, gutters: Sequence[Interval], em: float) -> bool:
    """Whether a band above a table names its columns, though it does not keep to their gutters."""
    if _cannot_be_row(band) or _gap(band, below) > _HEADER_GAP * em:
        return False
    if len(band) > 1:
        return bool(_cell_gaps(band, em))
    line = band[0]
    beside = (
        line.x0 > min(gutters)[0]
        and line.x1 < below[-1].x1 + 2 * em
        and len(line.text) < _LONGEST_HEADER
        and line.text[-1] != "."
    )
    horizontal = len(gutters) > 1 and line.x0 < min(gutters)[0] and max(gutters)[1] < line.x1 + em
    words = line.text.split()
    return (beside and len(gutters) > 1) or (
        horizontal
        and line.bold
        and len(gutters) < len(words) <= 3 * (len(gutters) + 1)
        and abs(line.x0 - below[0].x0) < 3 * em
    )


def aligned_stretches(bands: Sequence[Band]) -> Iterator[tuple[int, int]]:
    """The stretches of bands that share gutters."""
    start = done = 0
    while start < len(bands):
        band = bands[start]
        em = band[-1].size
        if len(band) < 2 or _cannot_be_row(band) or not _cell_gaps(band, em):
            start += 1
            continue
        stop, gutters = _follow(bands, start, em)
        if sum(len(one) > 1 for one in bands[start:stop]) < 2:
            start += 1
            continue
        first = start
        while first > max(done, start - 2) and _is_header(bands[first - 1], bands[first], gutters, em):
            first -= 1
        yield first, stop
        start = done = stop


def continues_table(band: Sequence[TextLine], xs: Sequence[float]) -> bool:
    """Whether a band next to a table is a row of it that the rules leave out."""
    inner = xs[1:-1]
    return (
        len(band) >= max(2, 0.5 * len(inner) + 0.5)
        and not _cannot_be_row(list(band))
        and bool(_cell_gaps(list(band), band[0].size))
        and xs[0] - TOLERANCE < band[0].x0
        and band[-1].x1 < xs[-1] + TOLERANCE
        and not any(line.x0 + 2 < x < line.x1 - 2 for line in band for x in inner)
        and any(band[0].x1 - 2 < x < band[-1].x0 + 2 for x in inner)
    )
