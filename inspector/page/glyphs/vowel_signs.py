"""Moves the Indic vowel signs that a file stores where they are drawn, before their consonants, to after them."""

from __future__ import annotations

import unicodedata
from collections import defaultdict

from inspector.model.lazy_patterns import lazy_pattern
from inspector.page.glyphs.runs import Glyph, GlyphRun

# Devanagari, Bengali, Gurmukhi, Gujarati, Oriya, Tamil and Malayalam.
_SIGN = "[\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6-\u0bc8\u0d46-\u0d48]"
_CONSONANTS = (
    "\u0915-\u0939\u0958-\u095f\u0995-\u09b9\u09dc-\u09df\u09f0\u09f1\u0a15-\u0a39\u0a59-\u0a5e\u0a95-\u0ab9"
    "\u0b15-\u0b39\u0b5c-\u0b5f\u0b95-\u0bb9\u0d15-\u0d3a"
)
_NUKTAS = "\u093c\u09bc\u0a3c\u0abc\u0b3c"
_VIRAMAS = "\u094d\u09cd\u0a4d\u0acd\u0b4d\u0d4d"  # They join consonants. Tamil's does not.
_CONSONANT = f"[{_CONSONANTS}][{_NUKTAS}]?"
_ANY_SIGN = lazy_pattern(_SIGN)
_DRAWN_SYLLABLE = lazy_pattern(f"{_SIGN}(?:{_CONSONANT}[{_VIRAMAS}]\u200d?)*{_CONSONANT}")
_WITHOUT_CONSONANT_BEFORE = lazy_pattern(f"(?<![{_CONSONANTS}{_NUKTAS}]){_SIGN}")
_WITHOUT_CONSONANT_AFTER = lazy_pattern(f"{_SIGN}(?![{_CONSONANTS}])")
_MAJORITY = 4  # So many times more signs must be impossible in reading order than in the order of drawing.


def _reordered(run: GlyphRun) -> GlyphRun:
    glyphs = list(run.glyphs())
    if len(glyphs) != len(run.span.text):
        return run
    for syllable in _DRAWN_SYLLABLE.finditer(run.span.text):
        start, stop = syllable.span()
        sign, *consonants = glyphs[start:stop]
        glyphs[start:stop] = [*consonants, sign]
    whole: list[Glyph] = []
    for glyph in glyphs:
        # Some vowels are drawn in two parts, one on each side of the consonant.
        is_after_sign = whole and _ANY_SIGN.match(whole[-1].text)
        if is_after_sign and len(vowel := unicodedata.normalize("NFC", whole[-1].text + glyph.text)) == 1:
            whole[-1] = glyph._replace(text=vowel)
        else:
            whole.append(glyph)
    return run.made_of(whole)


def with_vowel_signs_in_order(runs: list[GlyphRun]) -> list[GlyphRun]:
    """Most words can be read in either order, so all of a font's text on the page decides which one it is in."""
    by_font: dict[str, list[str]] = defaultdict(list)
    for run in runs:
        if not run.span.text.isascii() and _ANY_SIGN.search(run.span.text):
            by_font[run.font].append(run.span.text)
    as_drawn = set()
    for font, texts in by_font.items():
        # A run may start or end within a word, so its ends prove nothing.
        text = "क".join(["", *texts, ""])
        if len(_WITHOUT_CONSONANT_BEFORE.findall(text)) > _MAJORITY * len(_WITHOUT_CONSONANT_AFTER.findall(text)):
            as_drawn.add(font)
    return [_reordered(run) if run.font in as_drawn else run for run in runs] if as_drawn else runs
