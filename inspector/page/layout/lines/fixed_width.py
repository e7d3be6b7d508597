"""Finds the fixed-width fonts that neither their flags nor their names give away, such as TeX's bitmap fonts."""

from __future__ import annotations

import functools
import statistics
from collections import defaultdict
from collections.abc import Sequence

from inspector.page.glyphs.runs import INVISIBLE_MODE
from inspector.page.judged_page import Span
from inspector.page.layout.lines.invisible_text import is_visible

# A font is judged by at least so many different texts on a page, and by no more than the second number.
_MIN_TEXTS, _MAX_TEXTS = 3, 12
# The share by which the advances of a fixed-width font differ through rounding.
_ADVANCE_SLACK = 0.012
# At least this share of its texts agree. In the others the file has one space for a wider gap.
_AGREEING_SHARE = 0.75
# Ems: letters of a proportional font are narrower on average, so long lines of it do not pass by chance.
_MIN_ADVANCE = 0.495
# So many different words must each be as wide as their letters, within this share of one letter.
_MIN_WORDS, _WORD_SLACK = 5, 0.25
_NARROW, _WIDE = frozenset("iljt.,()"), frozenset("mwo")


def _advance(span: Span) -> float:
    """In ems. A span's box leaves out the spaces at its ends."""
    return span.box.width / max(len(span.text.strip()), 1) / (span.style.size or 1)


def _is_fixed_width(spans: Sequence[Span]) -> bool:
    """Whether narrow and wide letters all advance alike. Figures and Chinese characters do so in any font."""
    texts = {span.text: span for span in spans if span.text.isascii() and not span.angle and span.confidence is None}
    if len(texts) < _MIN_TEXTS or spans[0].style.render_mode == INVISIBLE_MODE:
        return False
    advances = {text: _advance(span) for text, span in texts.items()}
    usual = statistics.median_low(advances.values())
    agreeing = [text for text, advance in advances.items() if abs(advance - usual) < _ADVANCE_SLACK * usual]
    if usual < _MIN_ADVANCE or len(agreeing) < max(_MIN_TEXTS, _AGREEING_SHARE * len(texts)):
        return False
    # Whole lines of any font have much the same average, so single words must show it too.
    words = [word._replace(text=word.text.strip()) for text in agreeing for word in texts[text].words()]
    words = [word for word in words if word.text]
    lettered = {word.text for word in words if any(map(str.islower, word.text))}
    letters = set("".join(lettered))
    if len(lettered) < _MIN_WORDS or letters.isdisjoint(_NARROW) or letters.isdisjoint(_WIDE):
        return False
    return all(abs(_advance(word) - usual) * len(word.text) < _WORD_SLACK * usual for word in words)


def _marked_words(span: Span) -> list[Span]:
    return [word._replace(style=word.style._replace(monospace=True)) for word in span.words()]


def with_fixed_width_marked(spans: Sequence[Span]) -> Sequence[Span]:
    samples: defaultdict[str | None, list[Span]] = defaultdict(list)
    for span in filter(is_visible, spans):
        if len(span.text) > 1 and not span.style.monospace and len(own := samples[span.style.font]) < _MAX_TEXTS:
            own.append(span)
    if not (fonts := {font for font, own in samples.items() if _is_fixed_width(own)}):
        return spans
    return [
        span._replace(style=span.style._replace(monospace=True), split=functools.partial(_marked_words, span))
        if span.style.font in fonts
        else span
        for span in spans
    ]
