"""Separates hidden, garbled and redacted spans from the visible ones, so that layout neither reads nor loses them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import Layer
from inspector.page.judged_page import Span
from inspector.page.layout.file_order import white_space_between
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import MAX_LINE_STEP, TextFragment

# Ems within which an invisible span counts as part of its neighbour's sentence.
_MAX_DISTANCE = 2


class DetachedSpans(NamedTuple):
    """Invisible spans that are not on a line of visible text."""

    spans: Sequence[Span]
    follows: int | None  # The `order` of the fragment before them in the file.


def is_visible(span: Span) -> bool:
    return span.layer is Layer.BODY or span.layer is Layer.NOTE or span.layer is Layer.FURNITURE


def _adjoins(first: Span, second: Span) -> bool:
    margin = _MAX_DISTANCE * (first.style.size or first.box.height)
    return white_space_between(first, second) in ("", " ") and first.box.grown(margin).overlap(second.box.grown(1)) > 0


def _count_adjoining(spans: Sequence[Span], backwards: bool = False) -> int:
    """How many spans after the first one continue its line."""
    pairs = ((b, a) if backwards else (a, b) for a, b in itertools.pairwise(spans))
    return sum(1 for _ in itertools.takewhile(lambda pair: _adjoins(*pair), pairs))


def _are_struck_lines(
    above: Span, spans: Sequence[Span], below: Span, is_cut: bool, orientation: PageOrientation
) -> bool:
    """Whether spans are whole lines struck out of a paragraph. `is_cut` tells that a line beside them is partly so."""
    if any(span.layer is not Layer.DELETED for span in spans):
        return False
    size = above.style.size or above.box.height
    baselines = [orientation.point(*span.origin)[1] for span in (above, *spans, below)]
    follow_on = all(-size / 2 < lower - upper < MAX_LINE_STEP * size for upper, lower in itertools.pairwise(baselines))
    return follow_on and (is_cut or below.text.lstrip()[0].islower())


def split_by_visibility(
    spans: Sequence[Span], orientation: PageOrientation
) -> tuple[list[TextFragment], list[DetachedSpans]]:
    """The visible spans as fragments, each with the invisible spans beside it, and the other invisible spans."""
    visible: list[Span] = []
    invisible: dict[int, list[Span]] = {}  # By the number of visible spans before them.
    for span in spans:
        if not is_visible(span):
            invisible.setdefault(len(visible), []).append(span)
        elif span.text and not span.text.isspace():
            visible.append(span)

    before: dict[int, tuple[Span, ...]] = {}
    after: dict[int, tuple[Span, ...]] = {}
    detached = []
    for at, rest in invisible.items():
        if at and (count := _count_adjoining([visible[at - 1], *rest])):
            after[at - 1], rest = tuple(rest[:count]), rest[count:]
        if at < len(visible) and (count := _count_adjoining([visible[at], *reversed(rest)], backwards=True)):
            before[at], rest = tuple(rest[-count:]), rest[:-count]
        if rest and 0 < at < len(visible):
            is_cut = at - 1 in after or at in before
            if _are_struck_lines(visible[at - 1], rest, visible[at], is_cut, orientation):
                after[at - 1], rest = (*after.get(at - 1, ()), *rest), []
        if rest:
            detached.append(DetachedSpans(rest, at - 1 if at else None))
    fragments = [
        TextFragment.of(span, at, orientation, before.get(at, ()), after.get(at, ())) for at, span in enumerate(visible)
    ]
    return fragments, detached
