"""Sets aside hidden, garbled and redacted spans, so that layout neither reads them nor loses them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import Box, Layer
from inspector.page.judged_page import Span
from inspector.page.layout.frame import Frame
from inspector.page.layout.lines import Piece
from inspector.page.layout.plain import between

# Ems within which a concealed span counts as part of its neighbour's sentence.
_NEAR = 2


class Aside(NamedTuple):
    """Spans that stand apart from the visible text, and the piece before them in the file."""

    spans: list[Span]
    follows: Piece | None


def is_visible(span: Span) -> bool:
    return span.layer is Layer.BODY or span.layer is Layer.NOTE or span.layer is Layer.FURNITURE


def _adjoins(last: Span, span: Span) -> bool:
    margin = _NEAR * (last.style.size or last.box.height)
    return between(last, span) in ("", " ") and last.box.grown(margin).overlap(span.box.grown(1)) > 0


def _attached(spans: Sequence[Span], backwards: bool = False) -> int:
    """How many spans after the first continue its line."""
    pairs = ((b, a) if backwards else (a, b) for a, b in itertools.pairwise(spans))
    return sum(1 for _ in itertools.takewhile(lambda pair: _adjoins(*pair), pairs))


def _in_order(spans: Sequence[Span], frame: Frame) -> Sequence[Span]:
    """Recognised text has no order of its own, so it follows the file's text, row by row."""
    recognised = [(frame.box(span.box), span) for span in spans if span.confidence is not None]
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


def separate(spans: Sequence[Span], frame: Frame) -> tuple[list[Piece], list[Aside]]:
    """The visible spans as pieces, which carry the concealed spans of their sentence, and the other concealed spans."""
    pieces: list[Piece] = []
    asides: list[Aside] = []
    waiting: list[Span] = []

    def settle(following: Piece | None) -> None:
        last = pieces[-1] if pieces else None
        if last:
            count = _attached([last.span, *waiting])
            last.after = tuple(waiting[:count])
            del waiting[:count]
        if following and (count := _attached([following.span, *reversed(waiting)], backwards=True)):
            following.before = tuple(waiting[-count:])
            del waiting[-count:]
        if waiting:
            asides.append(Aside(waiting.copy(), last))
            waiting.clear()

    for span in _in_order(spans, frame):
        if not is_visible(span):
            waiting.append(span)
        elif span.text and not span.text.isspace():
            piece = Piece(span, len(pieces), frame)
            if waiting:
                settle(piece)
            pieces.append(piece)
    if waiting:
        settle(None)
    return pieces, asides
