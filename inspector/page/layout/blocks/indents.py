"""Finds how a column marks the starts of its paragraphs: by indenting their first line, or all the others."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Sequence

from inspector.page.layout.blocks.line_group import MIN_FULL_LINE, continues_sentence
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.text_line import TextLine, next_word_fits
from inspector.text.sentences import ends_sentence

# Ems by which a line must move to count as indented, and beyond which that is no ordinary indent.
MIN_INDENT, MAX_INDENT = 0.6, 2
# Ems by which the centres of centred lines may differ.
_CENTRE_SLACK = 0.3
# So many entries must wrap to show a hanging indent.
_MIN_HANGING = 3


def share_centre(above: TextLine, line: TextLine) -> bool:
    return abs(line.centre - above.centre) < _CENTRE_SLACK * line.size


def _is_indented(line: TextLine, other: TextLine) -> bool:
    return MIN_INDENT * line.size < line.x0 - other.x0 < 2 * MAX_INDENT * line.size


def _is_text(above: TextLine, line: TextLine) -> bool:
    is_long = above.x1 - above.x0 >= MIN_FULL_LINE * line.size
    return bool(above.text and line.text) and is_long and not (line.monospace or share_centre(above, line))


def first_line_indent(lines: Sequence[TextLine]) -> float | None:
    """Where most of the lines start whose sentence goes on further left in the line below."""
    starts = [
        above.x0
        for before, above, line in zip([None, *lines], lines, lines[1:], strict=False)
        if _is_indented(above, line) and _is_text(above, line)
        if continues_sentence(above, line) and not next_word_fits(above, line, line.x1)
        if not (before and abs(before.x0 - above.x0) < ROUNDING and not ends_sentence(before.text))  # Beside a picture.
    ]
    return statistics.median_low(starts) if starts else None


def hanging_indent(lines: Sequence[TextLine], right: float) -> tuple[float, float] | None:
    """Where the entries start and where they go on, if evenly spaced lines are set like a list of references."""
    if len(lines) < 2 * _MIN_HANGING:
        return None
    pairs = list(itertools.pairwise(lines))
    wraps = [
        (above.x0, line.x0)
        for above, line in pairs
        if _is_indented(line, above) and _is_text(above, line)
        if not (ends_sentence(above.text) or next_word_fits(above, line, right))
    ]
    if len(wraps) < _MIN_HANGING:
        return None
    start, rest = sorted(wraps)[len(wraps) // 2]
    if any(min(abs(line.x0 - start), abs(line.x0 - rest)) > ROUNDING for line in lines):
        return None
    runs_on = sum(abs(line.x0 - start) < ROUNDING and continues_sentence(above, line) for above, line in pairs)
    return None if runs_on * _MIN_HANGING > len(wraps) else (start, rest)
