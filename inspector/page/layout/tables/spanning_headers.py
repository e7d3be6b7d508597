"""Finds the columns that each header of a table's top rows spans, where no rules show them."""

from __future__ import annotations

import bisect
import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from inspector.model import Box
from inspector.page.layout.graphics import ROUNDING, Ruling, rules_between
from inspector.page.layout.lines.grouping import baseline_groups, bounding_box, by_top
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import is_figure
from inspector.page.layout.tables.line_splitting import crossed_boundaries

# Ems: the headers of single columns start within this distance below the header that spans them.
_SUBHEADER_REACH = 3.5
# Ems by which a header may be off the centre of the columns that it spans.
_MAX_SHIFT = 0.5
# Ems within which the lines of one cell start, end or are centred.
_ALIGNMENT = 0.3
# Ems: the padding that a cell at the table's edge may have beyond its text.
_OUTER_PADDING = 2


def _repeating_spans(subheaders: Mapping[int, TextLine]) -> list[range]:
    """The groups of columns whose headers repeat each other, as "Men, Women" does under each year."""
    texts = {column: line.text for column, line in subheaders.items()}
    for start, again in itertools.combinations(sorted(texts), 2):
        if texts[start] == texts[again]:
            width, group = again - start, [texts.get(at) for at in range(start, again)]
            spans = (range(at, at + width) for at in itertools.count(start, width))
            found = list(itertools.takewhile(lambda span: list(map(texts.get, span)) == group, spans))  # noqa: B023
            return found if width > 1 and len(found) > 1 else []
    return []


def _is_first_line_of(header: TextLine, below: TextLine, is_narrow: bool) -> bool:
    """Whether a header goes on in the line below it. `is_narrow` says that it reaches into no other column."""
    shift = min(abs(header.x0 - below.x0), abs(header.x1 - below.x1), abs(header.centre - below.centre))
    return shift < _ALIGNMENT * header.size and (is_narrow or below.order == header.order + 1)


def _is_centred(header: TextLine, span: range, columns: Mapping[int, Box]) -> bool:
    """Whether a header can be in the middle of these columns. Their edges may lie anywhere between their texts."""
    first, last = columns[span[0]], columns[span[-1]]
    before = columns[span[0] - 1].x1 if span[0] - 1 in columns else first.x0
    after = columns[span.stop].x0 if span.stop in columns else last.x1 + max(last.width, _OUTER_PADDING * header.size)
    slack = _MAX_SHIFT * header.size
    return (before + last.x1) / 2 - slack < header.centre < (first.x0 + after) / 2 + slack


def _centred_spans(
    headers: Mapping[TextLine, range], subheaders: Mapping[int, TextLine], columns: Mapping[int, Box]
) -> dict[TextLine, range]:
    """The columns over which each header is centred. `headers` gives the columns that their texts reach into."""
    reached = Counter(column for own in headers.values() for column in own)
    free = subheaders.keys() - reached
    spans = {}
    for header, own in headers.items():
        if not all(column in subheaders and reached[column] == 1 for column in own):
            continue
        below, is_narrow = [subheaders[column] for column in own], len(own) == 1
        if any(_is_first_line_of(header, line, is_narrow) or (is_narrow and is_figure(line.text)) for line in below):
            continue
        starts = [own.start, *itertools.takewhile(free.__contains__, range(own.start - 1, 0, -1))]
        lasts = [own[-1], *itertools.takewhile(free.__contains__, itertools.count(own.stop))]
        wide = (range(start, last + 1) for start, last in itertools.product(starts, lasts) if last > start)
        if centred := [span for span in wide if _is_centred(header, span, columns)]:
            # A column that this header leaves on its left can belong to no other. One on its right can.
            is_last = own.stop > max(other.start for other in headers.values())
            spans[header] = min(centred, key=lambda span: (span.start, -span.stop if is_last else span.stop))
            free -= set(spans[header])
    return spans


def header_spans(
    top: Sequence[TextLine], rest: Sequence[TextLine], xs: Sequence[float], rules: Sequence[Ruling] = ()
) -> dict[TextLine, range]:
    """The columns of those lines of a top row that span several. `xs` are the boundaries between the columns."""
    by_column: dict[int, list[TextLine]] = {}
    for line in rest:
        if not crossed_boundaries(line, xs):
            by_column.setdefault(bisect.bisect(xs, line.centre), []).append(line)
    reach = top[0].bottom + _SUBHEADER_REACH * top[0].size
    firsts = {column: min(own, key=by_top) for column, own in by_column.items() if column}
    subheaders = {column: line for column, line in firsts.items() if line.top < reach}
    headers = {
        line: range(first, bisect.bisect(xs, line.x1 - ROUNDING) + 1)
        for line in top
        if (first := min(bisect.bisect(xs, line.x0 + ROUNDING), bisect.bisect(xs, line.centre)))
    }
    groups = _repeating_spans(subheaders)
    over = [[line for line in headers if bisect.bisect(xs, line.centre) in group] for group in groups]
    if groups and all(len(own) == 1 for own in over):
        return {own[0]: group for own, group in zip(over, groups, strict=True)}
    columns = {column: bounding_box(own) for column, own in by_column.items()}
    # A rule under a header spans at least the header's columns.
    if underlines := rules_between(rules, top[0].baseline, top[0].baseline + top[0].size):
        subheaders = {
            at: line for at, line in subheaders.items() if any(one.covers(line.x0, line.x1) for one in underlines)
        }
    return _centred_spans({line: own for line, own in headers.items() if own}, subheaders, columns)


def sparse_top_row(lines: Sequence[TextLine]) -> list[TextLine]:
    """A table's first line of text, if it has fewer cells than one of the next lines, and so may span columns."""
    top, *others = baseline_groups(lines)
    near = (row for row in others if row[0].top < top[0].bottom + _SUBHEADER_REACH * top[0].size)
    return top if any(sum(line.x1 > top[0].x1 for line in row) >= len(top) for row in near) else []


def stretched(header: TextLine, span: range, xs: Sequence[float]) -> TextLine:
    """The header as if its text reached into all its columns, which is what merges their cells."""
    x0, x1 = xs[span[0]] - 2 * ROUNDING, xs[span[-1] - 1] + 2 * ROUNDING
    return replace(header, x0=min(header.x0, x0), x1=max(header.x1, x1))


def with_boundary_below(
    headers: Sequence[TextLine], lines: Sequence[TextLine], xs: Sequence[float], ys: list[float]
) -> list[float]:
    """The boundaries between rows, with one between these stretched headers and the headers of single columns."""
    box = bounding_box(headers)
    under = (line for line in lines if line.top > box.y1 and box.x0 < line.x1 and line.x0 < box.x1)
    first = min((line for line in under if not crossed_boundaries(line, xs)), key=by_top, default=None)
    if not first or any(headers[0].middle < y < first.middle for y in ys):
        return ys
    return sorted([*ys, first.top - ROUNDING / 2])
