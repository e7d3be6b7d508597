"""Builds lines from the fragments of a page."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import replace

from inspector.model import Layer
from inspector.page.layout.lines.grouping import by_x, dominant_size, index_lines, lines_between
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import COLUMN_GAP, MAX_BASELINE_SHIFT, TextFragment, TextLine

# The em that measures a gap is at most this many times the smaller text's size, so large type does not bridge columns.
_MAX_SIZE_RATIO = 1.5
# Characters: a fragment this long shows the line's baseline as well as any longer one.
_TELLING_LENGTH = 4
# Ems: fragments that overlap by more than this are stacked, as in a fraction.
_STACKED_OVERLAP = 0.3
# A drop capital is more than this many times the size of the text beside it.
_DROP_CAPITAL_SIZE = 2.0
# Characters: a drop capital is one letter, perhaps after a quotation mark.
_DROP_CAPITAL_LENGTH = 2
# Ems: the lines beside a drop capital start at most this far above it, and this far to its right.
_DROP_CAPITAL_ABOVE, _DROP_CAPITAL_GAP = 0.5, 2


def _extent(fragment: TextFragment, orientation: PageOrientation) -> tuple[float, float]:
    """The ends of a fragment, with the redacted and garbled words beside it, which take up room on the line."""
    boxes = [orientation.box(span.box) for span in fragment.before + fragment.after if span.layer is not Layer.HIDDEN]
    return min([fragment.x0, *(box.x0 for box in boxes)]), max([fragment.x1, *(box.x1 for box in boxes)])


def build_lines(fragments: Iterable[TextFragment], orientation: PageOrientation) -> list[TextLine]:
    """Join the fragments that follow each other both in the file and on the page."""
    lines: list[TextLine] = []
    group: list[TextFragment] = []
    x0 = x1 = baseline = size = weight = 0.0

    def end_line() -> None:
        may_be_out_of_order = len(group) > 1 and (
            orientation.mirrored or group[0].x0 > x0 + size or not "".join(one.text for one in group).isascii()
        )
        lines.append(TextLine.of(_in_page_order(group) if may_be_out_of_order else group, (x0, x1)))

    for fragment in fragments:
        has_neighbours = fragment.before or fragment.after
        left, right = _extent(fragment, orientation) if has_neighbours else (fragment.x0, fragment.x1)
        small, large = (size, fragment.size) if size < fragment.size else (fragment.size, size)
        if (
            group
            and max(left - x1, x0 - right) < COLUMN_GAP * min(large, _MAX_SIZE_RATIO * small)
            and abs(fragment.baseline - baseline) < MAX_BASELINE_SHIFT * large
            and fragment.baseline - baseline < fragment.size  # A headline does not take in the small line under it.
            and not (len(group) == 1 and _may_be_drop_capital(group[0], fragment.size))
        ):
            group.append(fragment)
            x0, x1 = min(x0, left), max(x1, right)
        else:
            if group:
                end_line()
            group, x0, x1, weight = [fragment], left, right, -1
        if (own_weight := min(len(fragment.text), _TELLING_LENGTH) * fragment.size) > weight:
            baseline, size, weight = fragment.baseline, fragment.size, own_weight
    if group:
        end_line()
    return _join_drop_capitals(lines)


def _in_page_order(fragments: list[TextFragment]) -> list[TextFragment]:
    """The fragments from left to right. Those that are stacked, as in a formula, keep the order of the file."""
    ordered = sorted(fragments, key=by_x)
    stacked = any(left.x1 - right.x0 >= _STACKED_OVERLAP * left.size for left, right in itertools.pairwise(ordered))
    return fragments if stacked else ordered


def _may_be_drop_capital(text: TextFragment | TextLine, em: float) -> bool:
    return text.size > _DROP_CAPITAL_SIZE * em and len(text.text) <= _DROP_CAPITAL_LENGTH


def _join_drop_capitals(lines: list[TextLine]) -> list[TextLine]:
    """Put each drop capital at the start of its word, and remove the indent of the lines beside it."""
    em = dominant_size(lines)
    capitals = [line for line in lines if _may_be_drop_capital(line, em) and line.text[-1].isupper()]
    if not capitals:
        return lines
    index = index_lines(lines)
    replaced: dict[TextLine, TextLine | None] = {}
    for capital in capitals:
        beside = [
            line
            for line in lines_between(index, capital.top - _DROP_CAPITAL_ABOVE * em, capital.bottom)
            if -em < line.x0 - capital.x1 < _DROP_CAPITAL_GAP * em and line.size < _MAX_SIZE_RATIO * em
        ]
        if len(beside) > 1 and beside[0] not in replaced:
            first, *others = beside
            letters = [replace(one, baseline=first.baseline, size=first.size, x1=first.x0) for one in capital.fragments]
            replaced |= {capital: None, first: TextLine.of([*letters, *first.fragments])}
            replaced |= {line: replace(line, x0=capital.x0) for line in others if line not in replaced}
    return [kept for line in lines if (kept := replaced.get(line, line))]
