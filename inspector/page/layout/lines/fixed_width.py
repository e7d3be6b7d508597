"""Finds the fixed-width fonts that neither their flags nor their names give away, such as TeX's bitmap fonts."""

from __future__ import annotations

import functools
import itertools
import re
import statistics
from collections import defaultdict
from collections.abc import Sequence

from inspector.page.glyphs.runs import INVISIBLE_MODE
from inspector.page.judged_page import Span
from inspector.page.layout.lines.invisible_text import is_visible
from inspector.text.scripts import UNSPACED

# A font is judged by at most so many of its texts on a page.
_MAX_TEXTS = 12
# Ems: letters of a proportional font are narrower on average, so its words need not be measured.
_MIN_ADVANCE = 0.495
# So many different words must each be as wide as their letters, within this share of one letter.
_MIN_WORDS, _WORD_SLACK = 4, 0.12
# Of at most so many words that are measured, this share must agree. A few have a ligature or a sign of another width.
_MAX_WORDS, _AGREEING_SHARE = 24, 0.85
_FIGURE = re.compile(r"\d")
_NARROW, _WIDE = frozenset("iljt.,()гт"), frozenset("mwoMWмжшщюо")


def _advance(span: Span) -> float:
    """In ems. A span's box leaves out the spaces at its ends."""
    return span.box.width / max(len(span.text.strip()), 1) / (span.style.size or 1)


def _is_fixed_width(spans: Sequence[Span]) -> bool:
    """Whether narrow and wide letters all advance alike. Figures and Chinese characters do so in any font."""
    spans = [span for span in spans if not (span.angle or UNSPACED.search(span.text)) and span.confidence is None]
    if not spans or spans[0].style.render_mode == INVISIBLE_MODE:
        return False
    if statistics.median_low(map(_advance, spans)) < _MIN_ADVANCE:
        return False
    found = (word for span in spans for word in span.words() if any(map(str.islower, word.text)))
    # Words that differ only in their figures are equally wide in any font, so they count as one.
    advances = {_FIGURE.sub("0", word.text.strip()): _advance(word) for word in itertools.islice(found, _MAX_WORDS)}
    usual = statistics.median_low(advances.values() or [0])
    lettered = [text for text, advance in advances.items() if abs(advance - usual) * len(text) < _WORD_SLACK * usual]
    if len(lettered) < max(_MIN_WORDS, _AGREEING_SHARE * len(advances)):
        return False
    letters = set("".join(lettered))
    return not (letters.isdisjoint(_NARROW) or letters.isdisjoint(_WIDE))


def _marked_words(span: Span) -> list[Span]:
    return [word._replace(style=word.style._replace(monospace=True)) for word in span.words()]


def with_fixed_width_marked(spans: Sequence[Span]) -> Sequence[Span]:
    samples: defaultdict[str | None, list[Span]] = defaultdict(list)
    for span in spans:
        is_wanted = not span.style.monospace and len(own := samples[span.style.font]) < _MAX_TEXTS
        if is_wanted and is_visible(span) and span.text != span.text.upper():
            own.append(span)
    if not (fonts := {font for font, own in samples.items() if _is_fixed_width(own)}):
        return spans
    return [
        span._replace(style=span.style._replace(monospace=True), split=functools.partial(_marked_words, span))
        if span.style.font in fonts
        else span
        for span in spans
    ]
