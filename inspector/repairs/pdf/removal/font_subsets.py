"""Takes the letters that only removed words used out of their fonts.

A subset holds just the letters that a document uses, often in the order of their first use, and so may spell a secret.
"""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterable, Set

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.objects import elements, entries, name_at
from inspector.repairs.pdf.content.fonts import ContentFont, read_unicode_map, write_unicode_map
from inspector.repairs.pdf.content.interpreter import Interpreter
from inspector.repairs.pdf.content.painted import ShownGlyph
from inspector.repairs.pdf.content.streams import ContentStream
from inspector.repairs.pdf.objects import Object, delete_keys, identity, set_stream, stream_data, walk
from inspector.repairs.pdf.removal.resources import StoredStream

_SUBSET = re.compile(r"[A-Z]{6}\+")
_PLAIN_FONT = {"Type": "Font", "Subtype": "Type1", "BaseFont": "Helvetica"}
_PROGRAM_KEYS = "FontFile", "FontFile2", "FontFile3"


def _descriptor(font: Object) -> Object:
    inner = elements(mupdf.pdf_dict_gets(font, "DescendantFonts"))
    return mupdf.pdf_dict_gets(inner[0] if inner else font, "FontDescriptor")


def _program(font: Object) -> int:
    """The object number of its font file, or 0."""
    return max(int(mupdf.pdf_to_num(mupdf.pdf_dict_gets(_descriptor(font), key))) for key in _PROGRAM_KEYS)


def _without_shapes(program: bytes, glyph_ids: Set[int]) -> bytes | None:
    """A TrueType font with these glyphs emptied, but for those that are parts of others. None if it is not readable."""
    from fontTools.ttLib import TTFont
    from fontTools.ttLib.tables._g_l_y_f import Glyph

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        font = TTFont(io.BytesIO(program), recalcBBoxes=False, recalcTimestamp=False)
        font.setGlyphOrder(names := [f"g{number}" for number in range(font["maxp"].numGlyphs)])
        shapes, unwanted = font["glyf"], {names[number] for number in glyph_ids if 0 < number < len(names)}
        parts = [
            part for name in names if name not in unwanted for part in shapes.glyphs[name].getComponentNames(shapes)
        ]
        for part in parts:
            parts += [inner for inner in shapes.glyphs[part].getComponentNames(shapes) if inner not in parts]
        for name in unwanted.difference(parts):
            shapes[name] = Glyph()
        for table in font["cmap"].tables if "cmap" in font else ():
            table.cmap = {code: name for code, name in table.cmap.items() if name not in unwanted}
        font.save(result := io.BytesIO())
    except Exception:  # fontTools raises all kinds of errors on the broken fonts that viewers still draw.
        return None
    return result.getvalue()


def _remove_glyph_names(font: Object, codes: Set[bytes]) -> None:
    """Remove the glyphs' names from a simple font's encoding, and their drawings from a Type 3 font."""
    differences, code = mupdf.pdf_dict_getp(font, "Encoding/Differences"), 0
    names: dict[int, tuple[int, Object]] = {}
    for at, item in enumerate(elements(differences)):
        if mupdf.pdf_is_name(item):
            names[code] = at, item
        code = code + 1 if mupdf.pdf_is_name(item) else mupdf.pdf_to_int(item)
    unwanted = {int.from_bytes(code) for code in codes} & names.keys()
    still_named = {mupdf.pdf_to_name(name) for code, (_, name) in names.items() if code not in unwanted}
    encoding = mupdf.pdf_deep_copy_obj(mupdf.pdf_resolve_indirect(mupdf.pdf_dict_gets(font, "Encoding")))
    for at, name in (names[code] for code in unwanted):
        mupdf.pdf_array_put(mupdf.pdf_dict_gets(encoding, "Differences"), at, mupdf.pdf_new_name(".notdef"))
        if name_at(font, "Subtype") == "Type3" and mupdf.pdf_to_name(name) not in still_named:
            mupdf.pdf_dict_del(mupdf.pdf_dict_gets(font, "CharProcs"), name)
    if unwanted:
        mupdf.pdf_dict_puts(font, "Encoding", encoding)


class RemovedLetters:
    """The codes of removed glyphs, by their font, for as long as no use of them has been found."""

    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document
        self._fonts: dict[int, ContentFont] = {}
        self._codes: dict[int, set[bytes]] = {}
        self._used: dict[int, set[bytes]] = {}

    def add(self, glyphs: Iterable[ShownGlyph]) -> None:
        for glyph in glyphs:
            font = glyph.font
            if font.key not in self._fonts and (
                _SUBSET.match(name_at(font.source, "BaseFont")) or name_at(font.source, "Subtype") == "Type3"
            ):
                self._fonts[font.key], self._codes[font.key], self._used[font.key] = font, set(), set()
            if font.key in self._fonts:
                self._codes[font.key].add(glyph.code)

    def note_use(self, stored: StoredStream) -> None:
        """Reading a stream is slow, so that is done only while it could clear a letter."""
        fonts = (font for _, font in entries(mupdf.pdf_dict_gets(stored.resources, "Font")) if mupdf.pdf_is_dict(font))
        if stored.data and any(self._codes.get(identity(font)) for font in fonts):
            stream = ContentStream(self._document, stored.source, stored.data, stored.resources)
            for glyph in Interpreter(self._document).run(stream, pymupdf.Matrix(1, 1)).glyphs:
                if glyph.font.key in self._codes:
                    self._codes[glyph.font.key].discard(glyph.code)
                    self._used[glyph.font.key].add(glyph.code)

    def remove(self) -> None:
        """To be called once every stream's use has been noted."""
        if not (fonts := [self._fonts[key] for key, codes in self._codes.items() if codes]):
            return
        programs = [_program(holder) for holder, _ in walk(self._document) if name_at(holder, "Type") == "Font"]
        for font in fonts:
            codes, used, source = self._codes[font.key], self._used[font.key], font.source
            if not used:
                for key, _ in entries(source):
                    mupdf.pdf_dict_del(source, key)
                for name, value in _PLAIN_FONT.items():
                    mupdf.pdf_dict_puts(source, name, mupdf.pdf_new_name(value))
                continue
            if texts := read_unicode_map(source):
                write_unicode_map(
                    self._document, source, {one: text for one, text in texts.items() if one not in codes}
                )
            program = mupdf.pdf_dict_gets(_descriptor(source), "FontFile2")
            # A composite font counts twice, with its descendant.
            is_shared = programs.count(_program(source)) > (2 if name_at(source, "Subtype") == "Type0" else 1)
            unwanted = set(map(font.glyph_id, codes)) - set(map(font.glyph_id, used))
            if (
                mupdf.pdf_is_stream(program)
                and not is_shared
                and (new := _without_shapes(stream_data(program), unwanted))
            ):
                set_stream(self._document, program, new)
                mupdf.pdf_dict_puts(program, "Length1", mupdf.pdf_new_int(len(new)))
            delete_keys(_descriptor(source), "CharSet", "CIDSet")
            _remove_glyph_names(source, codes)
