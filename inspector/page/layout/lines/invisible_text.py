"""Sets aside hidden, garbled and redacted spans, so that layout neither reads them nor loses them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import Box, Layer
from inspector.page.judged_page import Span
from inspector.page.layout.file_order import between
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextFragment

# Ems within which a concealed span counts as part of its neighbour's sentence.
_NEAR = 2


class DetachedSpans(NamedTuple):
    """Spans that stand apart from the visible text, and the piece before them in the file."""

    spans: list[Span]
    follows: TextFragment | None


def is_visible(span: Span) -> bool:
    return span.layer is Layer.BODY or span.layer is Layer.NOTE or span.layer is Layer.FURNITURE


def _adjoins(last: Span, span: Span) -> bool:
    margin = _NEAR * (last.style.size or last.box.height)
    return between(last, span) in ("", " ") and last.box.grown(margin).overlap(span.box.grown(1)) > 0


def _attached(spans: Sequence[Span], backwards: bool = False) -> int:
    """How many spans after the first continue its line."""
    pairs = ((b, a) if backwards else (a, b) for a, b in itertools.pairwise(spans))
    return sum(1 for _ in itertools.takewhile(lambda pair: _adjoins(*pair), pairs))


def _in_order(spans: Sequence[Span], orientation: PageOrientation) -> Sequence[Span]:
    """Recognised text has no order of its own, so it follows the file's text, row by row."""
    recognised = [(orientation.box(span.box), span) for span in spans if span.confidence is not None]
    if not recognised:
        return spans
    rows: list[list[tuple[Box, Span]]] = []
    for box, span in sorted(recognised, key=lambda placed: placed[0].y0 + placed[0].y1):
        first = rows[-1][0][0] if rows else None
        if not first or (box.y0 + box.y1 - first.y0 - first.y1) > min(box.height, first.height):
            rows.append([])
        rows[-1].append((box, span))
    stored = [span for span in spans if span.confidence is None]
    return stored + [span for row in rows for _, span in sorted(row, key=lambda placed: placed[0].x0)]


def separate(spans: Sequence[Span], orientation: PageOrientation) -> tuple[list[TextFragment], list[DetachedSpans]]:
    """The visible spans as pieces, which carry the concealed spans of their sentence, and the other concealed spans."""
    fragments: list[TextFragment] = []
    detached: list[DetachedSpans] = []
    waiting: list[Span] = []

    def settle(following: TextFragment | None) -> None:
        last = fragments[-1] if fragments else None
        if last:
            count = _attached([last.span, *waiting])
            last.after = tuple(waiting[:count])
            del waiting[:count]
        if following and (count := _attached([following.span, *reversed(waiting)], backwards=True)):
            following.before = tuple(waiting[-count:])
            del waiting[-count:]
        if waiting:
            detached.append(DetachedSpans(waiting.copy(), last))
            waiting.clear()

    for span in _in_order(spans, orientation):
        if not is_visible(span):
            waiting.append(span)
        elif span.text and not span.text.isspace():
            fragment = TextFragment(span, len(fragments), orientation)
            if waiting:
                settle(fragment)
            fragments.append(fragment)
    if waiting:
        settle(None)
    return fragments, detached
