"""Finds hyphens and spaces that a font's map calls invisible characters, which the text would lose.

Fonts draw several characters with one glyph. A producer that builds the map from the font may name the wrong one of
them, such as the soft hyphen for the hyphen. Then `13-24` would read `1324`.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence

from inspector.page.drawn_glyphs import DrawnGlyphs, GlyphReading, MappedGlyph, Mend, PlacedGlyph
from inspector.page.glyphs.spacing import WIDE_GAP, WORD_GAP
from inspector.page.verdicts.garbled.shapes.context import glyph_words
from inspector.text.hyphenation import SOFT_HYPHEN

ZERO_WIDTH = frozenset("\u200b\u2060\ufeff")
_INVISIBLE = ZERO_WIDTH | {SOFT_HYPHEN}


def _is_hyphen(glyph: MappedGlyph, placed: Sequence[PlacedGlyph]) -> bool:
    """A real soft hyphen is drawn only at the end of a line, after a letter."""
    words = ([one.glyph for one in word] for word in glyph_words(placed))
    return any(glyph in word[:-1] or (len(word) > 1 and word[-2].claim.isdecimal()) for word in words if glyph in word)


def _is_space(glyph: MappedGlyph, placed: Sequence[PlacedGlyph]) -> bool:
    """Whether it mostly takes the room of a space. The glyph after a really invisible one starts in the same place."""
    steps = [
        math.dist(one.origin, after.origin) / (one.size or 1)
        for one, after in itertools.pairwise(placed)
        if one.glyph == glyph and one.end != one.origin
    ]
    return sum(WORD_GAP < step < WIDE_GAP for step in steps) > len(steps) / 2


def shown_after_all(
    confirmed: Iterable[MappedGlyph], empty: Iterable[MappedGlyph], drawn: DrawnGlyphs
) -> dict[MappedGlyph, GlyphReading]:
    """The hyphens among the glyphs that look like their claims, and the spaces among those that draw nothing."""
    hyphen_shaped = {glyph for glyph in confirmed if glyph.claim == SOFT_HYPHEN}
    blank = {glyph for glyph in empty if glyph.claim in _INVISIBLE}
    faces = {glyph.face for glyph in hyphen_shaped | blank}
    placed = list(drawn.placed(faces)) if faces else []
    hyphens = {glyph: GlyphReading("-", Mend.STANDARD) for glyph in hyphen_shaped if _is_hyphen(glyph, placed)}
    return hyphens | {glyph: GlyphReading(" ", Mend.STANDARD) for glyph in blank if _is_space(glyph, placed)}
