"""Finds the columns that each header of a table's top rows spans, where no rules show them."""

from __future__ import annotations

import bisect
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from inspector.model import Box
from inspector.page.layout.graphics import ROUNDING, Ruling, rules_between
from inspector.page.layout.lines.grouping import baseline_groups, bounding_box, by_top
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import is_figure
from inspector.page.layout.tables.cell_text.line_splitting import crossed_boundaries

# Ems: the headers of single columns start within this distance of each other, and of the header above them.
_SUBHEADER_REACH = 3.5
# Headers of single columns that repeat have at least this many different headers over them.
_MIN_GROUPS = 2
# A header has at most this many rows above those of the single columns.
_MAX_LEVELS = 3
# Ems by which a header may be off the centre of the columns that it spans.
_MAX_SHIFT = 0.5
# Ems within which the lines of one cell start, end or are centred.
_ALIGNMENT = 0.3
# Ems: the padding that a cell at the table's edge may have beyond its text.
_OUTER_PADDING = 2


def _repeating_groups(subheaders: Mapping[int, TextLine]) -> list[range]:
    """The groups of columns whose headers repeat each other, as "Men, Women" does under each year."""
    texts = {column: line.text for column, line in subheaders.items()}
    pairs = itertools.combinations(sorted(texts), 2)
    start, again = next(((one, other) for one, other in pairs if texts[one] == texts[other]), (0, 0))
    groups, width = [range(start, again)], again - start
    while width > 1 and all(at in texts and texts[at] == texts.get(at + width) for at in groups[-1]):
        groups.append(range(groups[-1].stop, groups[-1].stop + width))
    return groups if len(groups) > 1 else []


def _repeating_spans(places: Mapping[TextLine, int], groups: Sequence[range]) -> dict[TextLine, range]:
    """The spans of headers that share these groups out evenly. `places` gives the column of each one's centre."""
    over = [line for line, column in places.items() if any(column in group for group in groups)]
    if len({line.text for line in over}) < _MIN_GROUPS or len(groups) % len(over):
        return {}
    step = len(groups) // len(over)
    spans = {line: range(groups[at * step].start, groups[(at + 1) * step - 1].stop) for at, line in enumerate(over)}
    return spans if all(places[line] in span for line, span in spans.items()) else {}


def _is_in_line(header: TextLine, below: TextLine) -> bool:
    shift = min(abs(header.x0 - below.x0), abs(header.x1 - below.x1), abs(header.centre - below.centre))
    return shift < _ALIGNMENT * header.size


def _starts_with(header: TextLine, below: TextLine) -> bool:
    """Whether a header is flush left over the first of its columns, and does not wrap onto that column's header."""
    return abs(header.x0 - below.x0) < ROUNDING < abs(header.x1 - below.x1) and below.order != header.order + 1


def _is_centred(header: TextLine, span: range, columns: Mapping[int, Box]) -> bool:
    """Whether a header can be in the middle of these columns. Their edges may lie anywhere between their texts."""
    first, last = columns[span[0]], columns[span[-1]]
    before = columns[span[0] - 1].x1 if span[0] - 1 in columns else first.x0
    after = columns[span.stop].x0 if span.stop in columns else last.x1 + max(last.width, _OUTER_PADDING * header.size)
    slack = _MAX_SHIFT * header.size
    return (before + last.x1) / 2 - slack < header.centre < (first.x0 + after) / 2 + slack


def _widest_choice(options: Mapping[TextLine, Sequence[range]]) -> dict[TextLine, range]:
    """One of its spans or none for each header from left to right, so that together they cover the most columns."""

    def covered(choice: Mapping[TextLine, range]) -> int:
        return sum(map(len, choice.values()))

    best: dict[int, dict[TextLine, range]] = {0: {}}  # By the first column that the choice leaves free.
    for header, spans in options.items():
        earlier = dict(best)
        for span in spans:
            before = max((choice for stop, choice in earlier.items() if stop <= span.start), key=covered)
            best[span.stop] = max(best.get(span.stop, {}), before | {header: span}, key=covered)
    return max(best.values(), key=covered)


def _centred_spans(
    headers: Mapping[TextLine, range], subheaders: Mapping[int, TextLine], columns: Mapping[int, Box], underlined: bool
) -> dict[TextLine, range]:
    """The columns over which each header is centred. `headers` gives the columns that their texts reach into."""
    reached = Counter(column for own in headers.values() for column in own)
    free = subheaders.keys() - reached
    options, is_certain = {}, underlined
    for header, own in headers.items():
        if not all(column in subheaders and reached[column] == 1 for column in own):
            continue
        below, is_narrow = [subheaders[column] for column in own], len(own) == 1
        in_line = [line for line in below if _is_in_line(header, line)]
        if any(line.order == header.order + 1 for line in in_line) or (is_narrow and is_figure(below[0].text)):
            continue
        starts = [own.start, *itertools.takewhile(free.__contains__, range(own.start - 1, 0, -1))]
        lasts = [own[-1], *itertools.takewhile(free.__contains__, itertools.count(own.stop))]
        wide = (range(start, last + 1) for start, last in itertools.product(starts, lasts) if last > start)
        options[header] = [span for span in wide if _is_centred(header, span, columns)]
        # A header that is in line with the one below it may just as well wrap onto that line.
        is_certain = is_certain or bool(options[header] and not (is_narrow and in_line))
    return _widest_choice(options) if is_certain else {}


def header_spans(
    top: Sequence[TextLine], rest: Sequence[TextLine], xs: Sequence[float], rules: Sequence[Ruling] = ()
) -> dict[TextLine, range]:
    """The columns of those lines of a top row that span several. `xs` are the boundaries between the columns."""
    if not xs:
        return {}
    by_column: dict[int, list[TextLine]] = {}
    for line in rest:
        if not crossed_boundaries(line, xs):
            by_column.setdefault(bisect.bisect(xs, line.centre), []).append(line)
    reach = min(line.top for line in rest) + _SUBHEADER_REACH * top[0].size
    firsts = {column: min(own, key=by_top) for column, own in by_column.items() if column}
    subheaders = {column: line for column, line in firsts.items() if line.top < reach}
    headers = {
        line: range(first, bisect.bisect(xs, line.x1 - ROUNDING) + 1)
        for line in top
        if (first := min(bisect.bisect(xs, line.x0 + ROUNDING), bisect.bisect(xs, line.centre)))
    }
    columns = {column: bounding_box(own) for column, own in by_column.items()}
    repeating = _repeating_spans(
        {line: bisect.bisect(xs, line.centre) for line in headers}, _repeating_groups(subheaders)
    )
    if repeating and all(
        _is_centred(line, span, columns) or _starts_with(line, subheaders[span[0]]) for line, span in repeating.items()
    ):
        return repeating
    # A rule under a header spans at least the header's columns.
    if underlines := rules_between(rules, top[0].baseline, top[0].baseline + top[0].size):
        subheaders = {
            at: line for at, line in subheaders.items() if any(one.covers(line.x0, line.x1) for one in underlines)
        }
    is_underlined = bool(underlines) and all(rule.start > xs[0] - _OUTER_PADDING * top[0].size for rule in underlines)
    return _centred_spans({line: own for line, own in headers.items() if own}, subheaders, columns, is_underlined)


def _sparse_top_row(lines: Sequence[TextLine]) -> list[TextLine]:
    """A table's first line of text, if it has fewer cells than one of the next lines, and so may span columns."""
    top, *others = baseline_groups(lines)
    near = (row for row in others if row[0].top < top[0].bottom + _SUBHEADER_REACH * top[0].size)
    return top if any(sum(line.x1 > top[0].x1 for line in row) >= len(top) for row in near) else []


def _stretched(header: TextLine, span: range, xs: Sequence[float]) -> TextLine:
    """The header as if its text reached into all its columns, which is what merges their cells."""
    x0, x1 = xs[span[0]] - 2 * ROUNDING, xs[span[-1] - 1] + 2 * ROUNDING
    return replace(header, x0=min(header.x0, x0), x1=max(header.x1, x1))


class SpanningHeaders(NamedTuple):
    xs: list[float]  # The boundaries between the columns below them. A header over a gutter must make no column.
    stretched: dict[TextLine, TextLine]  # By each header's line on the page.


def find_spanning_headers(
    lines: Sequence[TextLine], find_columns: Callable[[Sequence[TextLine]], list[float]], rules: Sequence[Ruling]
) -> SpanningHeaders | None:
    """The headers in a table's first rows that span several columns, if it has any."""
    levels: list[list[TextLine]] = []
    while len(levels) < _MAX_LEVELS and (top := _sparse_top_row(lines)):
        if (
            levels
            and len(top) >= len(levels[-1])
            and top[0].x0 < levels[-1][0].x1
            and any(is_figure(line.text) for line in top)
        ):
            break  # This is the first row of the body.
        levels.append(top)
        lines = [line for line in lines if line not in top]
    while levels:
        xs = find_columns(lines)
        if lowest := header_spans(levels[-1], lines, xs, rules):
            spans = [lowest, *(header_spans(top, lines, xs, rules) for top in levels[:-1])]
            return SpanningHeaders(
                xs, {line: _stretched(line, span, xs) for own in spans for line, span in own.items()}
            )
        lines = [*levels.pop(), *lines]
    return None


def with_boundaries_below(
    headers: Iterable[TextLine], lines: Sequence[TextLine], xs: Sequence[float], ys: list[float]
) -> list[float]:
    """The boundaries between rows, with one between each stretched header and the narrower headers under it."""
    for header in headers:
        first_column, last_column = bisect.bisect(xs, header.x0), bisect.bisect(xs, header.x1)
        below = (line for line in lines if line.top > header.bottom)
        under = [line for line in below if first_column <= bisect.bisect(xs, line.centre) <= last_column]
        first = next((row[0] for row in baseline_groups(under) if len(row) > 1), None)
        if not first:
            continue
        between = [y for y in ys if header.middle < y < first.middle]
        if not between:
            ys = sorted([*ys, first.top - ROUNDING / 2])
        elif all(line.x1 < xs[0] for line in lines if between[0] < line.middle < between[-1]):
            ys = [y for y in ys if y not in between[:-1]]  # A label that is centred on both rows makes no third.
    return ys
