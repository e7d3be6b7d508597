"""Checks a page's glyphs against their shapes, before they become text."""

from __future__ import annotations

import unicodedata

from inspector.model.lazy_patterns import lazy_pattern
from inspector.page.drawn_glyphs import (
    Corrections,
    DrawnGlyphs,
    GlyphCheck,
    GlyphReading,
    MappedGlyph,
    Mend,
    ReplacementText,
)
from inspector.page.glyphs.figure_forms import figure_forms
from inspector.page.glyphs.runs import UNMAPPED
from inspector.page.verdicts.garbled.replacement_text import false_replacements, spelled_out_initials, ungrouped_numbers
from inspector.page.verdicts.garbled.shapes.font_check import check_font, is_sound
from inspector.page.verdicts.garbled.shapes.invisible_claims import ZERO_WIDTH
from inspector.text.scripts import RIGHT_TO_LEFT

# Typesetting programs store their own codes for indents, tabs and leaders as replacement text.
_TYPESETTING_CODES = lazy_pattern(r"[\x01-\x08\x0e-\x1f\ufffd]+")
_SIGN_IN_WORD = lazy_pattern(r"(?<=[^\W\d_])[-'’./·](?=[^\W\d_])")


def _character(glyph: MappedGlyph, reading: GlyphReading) -> str | None:
    """A doubtful glyph keeps its claim, unless that is a space, which would hide that anything is there."""
    if reading.mend is not Mend.DOUBTFUL:
        return reading.character
    return UNMAPPED if glyph.claim.isspace() or glyph.claim in ZERO_WIDTH else None


def _is_right_to_left_form(glyph: MappedGlyph, reading: GlyphReading) -> bool:
    """Right-to-left text draws a bracket as its mirror image, and may draw any digit as an Arabic one.

    Arabic fonts also build letters from pieces, of which only one has the letter.
    """
    if glyph.claim.isspace() and reading.mend is Mend.DOUBTFUL:
        return True
    is_arabic_digit = glyph.claim.isdecimal() and not reading.character.isdecimal()
    return reading.mend is not Mend.RECOVERED and (is_arabic_digit or any(map(unicodedata.mirrored, glyph.claim)))


def _says_less_than_glyphs(replacement: ReplacementText) -> bool:
    """Whether it is a typesetter's code, or only drops signs within words, which would leave gaps in those words."""
    stored, first, last = replacement.text.strip(), replacement.glyphs[0], replacement.glyphs[-1]
    if _TYPESETTING_CODES.fullmatch(stored):
        return True
    shown = "".join([placed.glyph.claim for placed in replacement.glyphs]).strip()
    is_one_line = abs(first.origin[1] - last.origin[1]) < first.size / 2  # A hyphen at a line's end is rightly dropped.
    return is_one_line and shown != stored == _SIGN_IN_WORD.sub("", shown)


def check_glyphs(drawn: DrawnGlyphs) -> GlyphCheck:
    readings: dict[MappedGlyph, GlyphReading] = {}
    confirmed: set[MappedGlyph] = set()
    blank: set[MappedGlyph] = set()
    replacements = drawn.replacements()
    fonts = drawn.distinct()
    for face, distinct in fonts.items():
        if not replacements and is_sound(face, distinct):
            continue
        font = check_font(face, distinct, drawn)
        readings |= font.readings
        confirmed |= font.confirmed
        blank |= font.blank
    if readings and RIGHT_TO_LEFT.search("".join([claim for own in fonts.values() for _, claim in own])):
        readings = {one: own for one, own in readings.items() if not _is_right_to_left_form(one, own)}
    false = false_replacements(replacements, readings, confirmed, blank)
    lesser = (at for at, one in enumerate(replacements) if one.glyphs and _says_less_than_glyphs(one))
    ignored = frozenset(
        {*false, *lesser, *ungrouped_numbers(replacements), *spelled_out_initials(replacements, confirmed)}
    )
    placed = list(drawn.placed({glyph.face for glyph in (*readings, *blank)}, ignored))
    disputed = [(one, readings[one.glyph]) for one in placed if one.glyph in readings]
    characters = {one.glyph: _character(one.glyph, reading) for one, reading in disputed}
    # Replacement text over glyphs that draw nothing is as unseen as they are.
    unseen = (one.glyphs for one in replacements if one.text.strip() and not one.other_content)
    unseen = (own for own in unseen if not any(one.glyph.face.ink(one.glyph.glyph_id) for one in own))
    return GlyphCheck(
        Corrections({glyph: character for glyph, character in characters.items() if character}, ignored),
        disputed,
        [one for glyphs in (placed, *unseen) for one in glyphs if one.glyph in blank],
        list(false.values()),
        figure_forms(drawn, fonts, replacements),
        [(one.text, one.filled) for one in replacements if one.filled and not one.glyphs],
    )
