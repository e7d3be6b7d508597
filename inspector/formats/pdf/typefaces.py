"""The shapes of a font's glyphs."""

from __future__ import annotations

import math
from collections import OrderedDict
from typing import Any

from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.model import Box, GlyphPicture

_KEPT = 200  # Fonts that stay loaded with what is known of them. Few documents have more.
_MEASURING_SIZE = 64  # Pixels across a Type 3 glyph's declared box, in which its ink is looked for.
_UNKNOWN_INK = Box(0, 0, 1, 1)  # For a damaged glyph, which must not pass for an empty one.
_THINNEST = 0.002  # Ems. MuPDF gives an empty glyph a smaller box than this.


class PdfTypeface:
    """Implements `Typeface`. `flipped` is for a Type 3 font whose glyphs are upside down until the page turns them."""

    def __init__(self, font: Any, flipped: bool = False) -> None:
        self._owner = mupdf.FzFont(mupdf.ll_fz_keep_font(font))
        self._font = internals.c_struct(self._owner)
        self._up = -1 if flipped else 1
        self._upright = mupdf.FzMatrix(1, 0, 0, self._up, 0, 0)
        self._inks: dict[int, Box | None] = {}
        self.name: str = font.name
        self.substitute = bool(font.flags.ft_substitute)
        self.true_to_size = not font.t3procs

    def ink(self, glyph_id: int) -> Box | None:
        if glyph_id not in self._inks:
            self._inks[glyph_id] = self._measure(glyph_id)
        return self._inks[glyph_id]

    def _measure(self, glyph_id: int) -> Box | None:
        try:
            bounds = mupdf.ll_fz_bound_glyph(self._font, glyph_id, self._upright.internal())
        except PARSER_ERRORS:
            return _UNKNOWN_INK
        box = Box(bounds.x0, bounds.y0, bounds.x1, bounds.y1)
        if not math.isfinite(box.area):
            return _UNKNOWN_INK
        if self.true_to_size and self._font.use_glyph_bbox:
            return box if min(box.width, box.height) > _THINNEST else None
        if min(box.width, box.height) <= 0:
            return None
        # A Type 3 glyph declares its box, which may be loose. Some substitutes have one box for all their glyphs.
        across, up = _MEASURING_SIZE / box.width, _MEASURING_SIZE / box.height
        left, top, image = self._pixels(glyph_id, box, across, up)
        rows = [image.samples[at : at + image.width] for at in range(0, len(image.samples), image.width or 1)]
        if not (inked := [at for at, row in enumerate(rows) if any(row)]):
            return None
        start = left + image.width - max(len(row.lstrip(b"\0")) for row in rows)
        end = left + max(len(row.rstrip(b"\0")) for row in rows)
        high, low = top + inked[0], top + inked[-1] + 1
        return Box(box.x0 + start / across, box.y1 - low / up, box.x0 + end / across, box.y1 - high / up)

    def _pixels(self, glyph_id: int, box: Box, across: float, up: float) -> tuple[int, int, GlyphPicture]:
        """The glyph at so many pixels to an em, and where it lies from the top left corner of the box."""
        matrix = mupdf.FzMatrix(across, 0, 0, -up * self._up, 0, 0)
        try:
            left, top, image = internals.glyph_pixels(self._font, glyph_id, matrix)
        except PARSER_ERRORS:
            return 0, 0, GlyphPicture(0, 0, b"")
        return left - round(box.x0 * across), top + round(box.y1 * up), image

    def draw(self, glyph_id: int, width: float, height: float) -> GlyphPicture:
        box = self.ink(glyph_id)
        assert box
        left, top, image = self._pixels(glyph_id, box, width / box.width, height / box.height)
        first, last = max(-left, 0), min(round(width) - left, image.width)
        rows = range(max(-top, 0), min(round(height) - top, image.height))
        if last <= first or not rows:
            return GlyphPicture(0, 0, b"")
        if last - first == image.width:
            return GlyphPicture(image.width, len(rows), image.samples[rows.start * last : rows.stop * last])
        samples = b"".join([image.samples[row * image.width + first : row * image.width + last] for row in rows])
        return GlyphPicture(last - first, len(rows), samples)

    def advance(self, glyph_id: int) -> float:
        return float(mupdf.fz_advance_glyph(self._owner, glyph_id, 0))

    def glyph_name(self, glyph_id: int) -> str:
        return str(mupdf.fz_get_glyph_name2(self._owner, glyph_id))


_loaded: OrderedDict[tuple[int, bool], PdfTypeface] = OrderedDict()


def typeface(font: Any, flipped: bool) -> PdfTypeface:
    """One object for each font. It holds on to the font, so no other font can get the same address."""
    key = internals.address(font), flipped and bool(font.t3procs)
    if key not in _loaded:
        _loaded[key] = PdfTypeface(font, key[1])
        if len(_loaded) > _KEPT:
            _loaded.popitem(last=False)
    _loaded.move_to_end(key)
    return _loaded[key]


def forget_typefaces() -> None:
    """Lets go of the fonts of the files that were read before."""
    _loaded.clear()
