"""Finds the figures that a font itself draws small, and high or low. The file gives them as ordinary figures."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Set

from inspector.page.drawn_glyphs import DrawnGlyphs, FigureForm, MappedGlyph, PlacedGlyph, ReplacementText, Typeface

SIGNS = "+-−"
_FIGURES_AND_SIGNS = frozenset("0123456789" + SIGNS)
_FIGURES = re.compile(f"[0-9/⁄{re.escape(SIGNS)}]+")

# These are in ems.
_SHORTEST, _TALLEST = 0.25, 0.5  # A small figure's height. Old-style figures that descend are taller.
_LEAST_RISE, _HIGHEST = 0.2, 1.05  # The bottom and the top of a raised figure.
_LEAST_DROP = 0.06  # Round figures dip under the baseline by less.
_LOWEST_TOP = 0.17  # Of a lowered figure. What hangs further down is a mark of another script, with a wrong map.
_RAISED_SIGN = 0.45  # The middle of a raised sign. Even one that is made to go with capitals is lower.


def _form(glyph: MappedGlyph, character: str) -> FigureForm | None:
    if glyph.face.substitute or not (ink := glyph.face.ink(glyph.glyph_id)) or ink.y1 > _HIGHEST:
        return None
    if character in SIGNS:
        return FigureForm.RAISED if (ink.y0 + ink.y1) / 2 > _RAISED_SIGN else None
    if not character.isdecimal() or not _SHORTEST < ink.height < _TALLEST or ink.y1 < _LOWEST_TOP:
        return None
    if ink.y0 > _LEAST_RISE:
        return FigureForm.RAISED
    return FigureForm.LOWERED if ink.y0 < -_LEAST_DROP else FigureForm.SMALL


def figure_forms(
    drawn: DrawnGlyphs, fonts: Mapping[Typeface, Set[tuple[int, str]]], replacements: Sequence[ReplacementText]
) -> list[tuple[PlacedGlyph, FigureForm]]:
    """Where the page has such figures, and raised signs. `fonts` and `replacements` are those of `drawn`."""
    characters = {
        MappedGlyph(face, glyph_id, claim): claim
        for face, distinct in fonts.items()
        if face.true_to_size  # Other fonts may draw all their figures so.
        for glyph_id, claim in distinct
        if claim in _FIGURES_AND_SIGNS
    }
    for one in replacements:
        if len(one.text) == len(one.glyphs) and _FIGURES.fullmatch(one.text):
            characters.update(zip((placed.glyph for placed in one.glyphs), one.text, strict=True))
    forms = {glyph: form for glyph, character in characters.items() if (form := _form(glyph, character))}
    if all(form is FigureForm.SMALL or characters[glyph] in SIGNS for glyph, form in forms.items()):
        return []
    return [(one, forms[one.glyph]) for one in drawn.placed({glyph.face for glyph in forms}) if one.glyph in forms]
