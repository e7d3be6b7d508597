"""Draws the reference shapes for the check of glyphs, from the fonts that come with PyMuPDF.

Run it after a change to the characters here or to `shapes/features.py`.
"""

from __future__ import annotations

import string
import unicodedata
from collections.abc import Iterator

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.internals import c_struct
from inspector.formats.pdf.typefaces import PdfTypeface
from inspector.page.verdicts.garbled.shapes import references
from inspector.page.verdicts.garbled.shapes.features import GlyphShape, shape_of

CHARACTERS = dict.fromkeys(
    string.ascii_letters
    + string.digits
    + string.punctuation
    + "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
    + "ĂăĄąĆćČčĎďĐđĘęĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽžĀāĒēĖėĪīŪū"
    + "ﬀﬁﬂﬃﬄ"
    + "БГДЖЗИЙЛПУФЦЧШЩЪЫЬЭЮЯЄбвгджзийклмнптфцчшщъыьэюяє"
    + "ΔΘΛΞΣΦΨΩαβγδεζηθικλμνξπρςστυφχψωϕϵ"
    + "¡¿«»‹›‘’“”„–—…†‡§¶•·©®™°′″‰€£¥¢₹¼½¾¹²³ªº´¨¯¸ˆ˜ˇ˘˚"
    + "−±∓×÷≠≈≡≅≃∼≤≥⩽⩾≪≫∝∞∂∇√∑∏∫∈∉⊂⊃⊆⊇∩∪∧∨¬∀∃∅⊕⊗⊥∥∗⟨⟩ℓ"
    + "←→↑↓↔⇐⇒⇔➔➢➤"
    + "✓✔✗✘☐☑☒■□▪●○◦◆◇❖▲△▼▽▶►▷◀★☆❑♦♥♠♣☎✉♀♂"
)
_TEXT_FONTS = ["tiro", "helv", "tiit", "heit", "tibo", "hebo", "cour", "tibi", "hebi", "coit", "cobo", "cobi"]
_SIGN_FONTS = "cjk", "symb", "zadb"
_MATHEMATICAL_GREEK = range(0x1D6E2, 0x1D756)  # Italic, and bold italic.
_WIDEST = 1.25  # Ems. The file has no room for more.
_ALIKE = 0.008  # A shape so near to one that the character already has would add nothing.


def _fonts() -> Iterator[mupdf.FzFont]:
    """The most usual first, as a comparison stops at the first good match."""
    fonts = [pymupdf.Font(name).this for name in _TEXT_FONTS]
    fonts += [mupdf.fz_new_builtin_font("Charis SIL", bold, italic) for bold in (0, 1) for italic in (0, 1)]
    fonts += [mupdf.fz_new_builtin_font("Noto Serif", 0, 0), *(pymupdf.Font(name).this for name in _SIGN_FONTS)]
    for kind in ("math", "symbol1", "symbol2"):
        data, size = getattr(mupdf, f"ll_fz_lookup_noto_{kind}_font")()
        fonts.append(mupdf.fz_new_font_from_memory(None, data, size, 0, 0))
    for font in fonts:
        c_struct(font).use_glyph_bbox = 1  # Otherwise every glyph has the box of the whole font.
        yield font


def _variants(character: str) -> Iterator[int]:
    """Its code point, and those of its slanted forms for mathematics if it is a Greek letter."""
    yield ord(character)
    if "GREEK" in unicodedata.name(character):
        yield from (code for code in _MATHEMATICAL_GREEK if unicodedata.normalize("NFKC", chr(code)) == character)


def reference_shapes() -> dict[str, list[GlyphShape]]:
    shapes: dict[str, list[GlyphShape]] = {character: [] for character in CHARACTERS}
    for font in _fonts():
        face = PdfTypeface(c_struct(font))
        for character, own in shapes.items():
            for glyph_id in filter(None, (mupdf.fz_encode_character(font, code) for code in _variants(character))):
                shape = shape_of(face, glyph_id)
                if shape and shape.width < _WIDEST and references.distance(shape, own) > _ALIKE:
                    own.append(shape)
    # ZapfDingbats is a standard font, so its other signs need no shapes but its own.
    dingbats = pymupdf.Font("zadb")
    face = PdfTypeface(c_struct(dingbats.this))
    for code in dingbats.valid_codepoints():
        if chr(code) not in shapes and (shape := shape_of(face, dingbats.has_glyph(code))):
            shapes[chr(code)] = [shape]
    return shapes


if __name__ == "__main__":
    drawn = reference_shapes()
    references.FILE.write_bytes(references.packed(drawn))
    print(f"{sum(map(len, drawn.values())):,} shapes of {len(drawn)} characters")
