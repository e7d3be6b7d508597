"""Gives one size to each bitmap font whose size had to be estimated, word by word, from the widths of its letters."""

from __future__ import annotations

import itertools
import statistics
from collections import Counter
from collections.abc import Sequence

from inspector.page.glyphs.runs import TYPE_3
from inspector.page.judged_page import Span

# A font's size is an estimate if it changes between more than this share of its neighbouring spans on a line.
_CHANGING_SHARE = 0.5


def _resized(span: Span, size: float) -> Span:
    scale, baseline, box = size / (span.style.size or size), span.origin[1], span.box
    box = box._replace(y0=baseline + scale * (box.y0 - baseline), y1=baseline + scale * (box.y1 - baseline))
    words = span.split and (lambda: [_resized(word._replace(split=None), size) for word in span.words()])
    return span._replace(box=box, style=span.style._replace(size=size), split=words)


def with_steady_sizes(spans: Sequence[Span]) -> Sequence[Span]:
    drawn = [span for span in spans if (span.style.font or "").startswith(TYPE_3) and not span.angle]
    pairs = [
        (one.style, other.style)
        for one, other in itertools.pairwise(drawn)
        if one.style.font == other.style.font and one.origin[1] == other.origin[1]
    ]
    neighbours = Counter(one.font for one, _ in pairs)
    changes = Counter(one.font for one, other in pairs if one.size != other.size)
    estimates: dict[str | None, list[float]] = {
        font: [] for font, count in changes.items() if count > _CHANGING_SHARE * neighbours[font]
    }
    if not estimates:
        return spans
    for span in drawn:
        estimates.get(span.style.font, []).extend([span.style.size or 1] * len(span.text))
    sizes = {font: statistics.median_low(own) for font, own in estimates.items()}
    return [_resized(one, size) if not one.angle and (size := sizes.get(one.style.font)) else one for one in spans]
