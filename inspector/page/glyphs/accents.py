"""Puts accents that are printed as glyphs of their own, as TeX prints them, on their letters."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Sequence

from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.glyphs.spacing import WORD_GAP, box_gap

_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛ˋˊ",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0300\u0301",
        strict=True,
    )
)
LOOSE_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
_DOTTED = str.maketrans("ıȷ", "ij")  # These lose their dots only to make room for the accent.
_NEAR = 3  # Glyphs. An accent is stored next to its letter, but a space or another accent may come between.
_LEAST_OVERLAP = 0.5  # Of the narrower of the two. Otherwise the accent stands by itself, as an apostrophe does.


def _overlap(accent: Glyph, letter: Glyph, run: GlyphRun) -> float:
    one, other = run.upright(accent.box), run.upright(letter.box)
    shared = min(one.x1, other.x1) - max(one.x0, other.x0)
    return shared / min(one.width, other.width) if shared > 0 else 0


def with_accents_on_letters(line: Sequence[GlyphRun]) -> list[GlyphRun]:
    """The runs of one line. A letter that Unicode has no accented form of is followed by a combining mark."""
    glyphs = [(glyph, run) for run in line for glyph in run.glyphs()]
    texts = [glyph.text for glyph, _ in glyphs]
    for at, (accent, run) in enumerate(glyphs):
        if accent.text in _COMBINING and not run.span.angle % 90:
            near = range(max(at - _NEAR, 0), min(at + _NEAR + 1, len(glyphs)))
            letters = [one for one in near if texts[one][:1].isalpha() and texts[one] not in _COMBINING]
            share, base = max(((_overlap(accent, glyphs[one][0], run), one) for one in letters), default=(0, at))
            if share > _LEAST_OVERLAP:
                texts[base] = unicodedata.normalize("NFC", texts[base].translate(_DOTTED) + _COMBINING[accent.text])
                texts[at] = ""
    if "" not in texts:
        return list(line)
    # The jumps to an accent and back leave spaces between letters that touch.
    inked = [at for at, text in enumerate(texts) if text.strip()]
    for left, right in itertools.pairwise(inked):
        (one, run), (other, _) = glyphs[left], glyphs[right]
        if "" in texts[left:right] and box_gap(one.box, other.box, run.span.angle) < WORD_GAP * run.size:
            texts[left + 1 : right] = [""] * (right - left - 1)
    found, remaining = [], iter(texts)
    for run in line:
        kept = [
            glyph._replace(text=character)
            for glyph, text in zip(run.glyphs(), remaining, strict=False)
            for character in text
        ]
        if any(glyph.text != " " for glyph in kept):
            found.append(run.made_of(kept))
        elif kept and found:
            found[-1] = found[-1].made_of([*found[-1].glyphs(), *kept])
    return found
