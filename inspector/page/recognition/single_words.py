"""Puts recognised words in the places of the doubtful words that they replace, inside lines that are otherwise kept."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.model import Layer
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.pages import Garbled
from inspector.page.judged_page import Span

_PUNCTUATION = ".,:;!?()"
_SAME_PLACE = 0.5  # Of the smaller box. Recognised text that overlaps a word so far stands for it.


def _fitted(old: Span, found: Sequence[Span]) -> Span:
    """The recognised text in the old word's place. Punctuation beside that word is in the text already."""
    own, text = old.text.strip(), " ".join([span.text.strip() for span in found])
    text = text if own[-1] in _PUNCTUATION + "\ufffd" else text.rstrip(_PUNCTUATION)
    text = text if own[0] in _PUNCTUATION + "\ufffd" else text.lstrip(_PUNCTUATION)
    style = old.style._replace(engine=found[0].style.engine)
    return Span(old.text.replace(own, text), old.box, old.origin, style, old.angle, confidence=found[0].confidence)


def merged_spans(
    before: Sequence[Span], after: Sequence[Span], recognised: Sequence[Span], height: float
) -> list[Span]:
    """`after` has the spans of `before`, with the replaced ones in the garbled layer. Other new text comes last."""
    index = SpatialIndex(((span.box, at) for at, span in enumerate(recognised)), height)
    merged: list[Span] = []
    placed: set[int] = set()
    for old, span in zip(before, after, strict=True):
        merged.append(span)
        if old.reason is Garbled.DOUBTFUL_CHARACTERS and span.layer is Layer.GARBLED:
            boxes = {at: recognised[at].box for at in sorted(index.overlapping(old.box)) if at not in placed}
            own = [at for at, box in boxes.items() if box.overlap(old.box) > _SAME_PLACE * min(box.area, old.box.area)]
            placed.update(own)
            merged += [_fitted(old, [recognised[at] for at in own])] if own else []
    return merged + [span for at, span in enumerate(recognised) if at not in placed]
