"""Glyphs whose character follows from a standard: the codes of well-known symbol fonts, and TeX's glyph names."""

from __future__ import annotations

import re
import string

from inspector.model.lazy_patterns import lazy_pattern
from inspector.page.drawn_glyphs import MappedGlyph
from inspector.page.glyphs.runs import font_name
from inspector.text.symbol_fonts import from_symbols

_FAMILY = lazy_pattern(
    r"(?:ITC ?)?(?:(symbol)(?:MT|PS|std)?\b|(wingdings|webdings)[- ]?([23])?|zapf ?(dingbats))", re.I
)
# Adobe's Symbol font has these in the private use area, from U+F8E5 on, and a few more from U+F6D9 on.
_ADOBE_SIGNS = dict(zip(map(chr, range(0xF8E5, 0xF8FF)), "‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", strict=True))
_ADOBE_SIGNS |= {"\uf6d9": "©", "\uf6da": "®", "\uf6db": "™"}
# Adobe's text fonts have their old-style figures there too, in two widths, and their small capitals.
_ADOBE_SIGNS |= {chr(zero + digit): str(digit) for zero in (0xF643, 0xF730) for digit in range(10)}
_ADOBE_SIGNS |= {chr(0xF700 + ord(letter)): letter for letter in string.ascii_lowercase}
# TeX's large signs hang below the baseline and have no fixed proportions, so only their names tell what they are.
_LARGE_SIGN = lazy_pattern(r"([a-z]+?)(?:[bB]igg?|text|display)")
_LARGE_SIGNS = {
    "parenleft": "(",
    "parenright": ")",
    "bracketleft": "[",
    "bracketright": "]",
    "braceleft": "{",
    "braceright": "}",
    "angbracketleft": "⟨",
    "angbracketright": "⟩",
    "floorleft": "⌊",
    "floorright": "⌋",
    "ceilingleft": "⌈",
    "ceilingright": "⌉",
    "summation": "∑",
    "product": "∏",
    "integral": "∫",
    "radical": "√",
    "contintegral": "∮",
    "union": "⋃",
    "intersection": "⋂",
    "slash": "/",
    "circleplus": "⨁",
}


def symbol_family(font: str) -> str | None:
    """The name under which `text/symbol_fonts.py` knows a font."""
    if not (found := _FAMILY.match(font_name(font))):
        return None
    symbol, dings, number, _ = found.groups()
    return " ".join(filter(None, [symbol or dings or "zapfdingbats", number])).lower()


def standard_sign(glyph: MappedGlyph) -> str | None:
    """The sign that a symbol font has under the code that the glyph claims as its character."""
    if len(glyph.claim) != 1:
        return None
    sign = _ADOBE_SIGNS.get(glyph.claim) or from_symbols(glyph.claim, symbol_family(glyph.face.name))
    return sign if sign != glyph.claim else None


def named_sign(glyph: MappedGlyph) -> str | None:
    found = _LARGE_SIGN.fullmatch(glyph.face.glyph_name(glyph.glyph_id))
    return _LARGE_SIGNS.get(found[1]) if found else None
