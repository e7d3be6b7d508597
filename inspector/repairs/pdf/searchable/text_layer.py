"""An invisible text layer, word by word on the print, in a font without shapes that serves any script."""

from __future__ import annotations

import io
import itertools
import re
from collections.abc import Iterator, Sequence

import pymupdf
from pymupdf import mupdf

from inspector.page.glyphs.runs import INVISIBLE_MODE
from inspector.page.recognition.printed_words import PrintedWord
from inspector.repairs.pdf.content.fonts import write_unicode_map
from inspector.repairs.pdf.content.streams import append_to_page
from inspector.repairs.pdf.objects import (
    Object,
    add_resource,
    new_object,
    new_stream,
    numbers_source,
    page_matrix,
    page_resources,
    reference_source,
)
from inspector.repairs.pdf.searchable.layer_lines import BLANK, even_lines
from inspector.text.scripts import RIGHT_TO_LEFT

LAYER_FONT = "GlyphLessFont"  # Tesseract's name for such a font, by which programs know an OCR layer.
_UNITS, _WIDTH, _ASCENT, _DESCENT = 1000, 500, 800, -200
_WORD_GAP = 0.25  # In ems. Extractors join words that stand closer, and OCR draws its boxes loosely.
_WIDE_GAP = 0.7  # In ems. Such a gap in a line is filled with blanks, or poppler would read a table by columns.
_BLANK_CODE = b"\0\1"
_STEP = 0.5  # Points. The layer's places and sizes are whole numbers of these.
_SHORT_WORD, _COARSE_STRETCH = 10, 4  # Up to so many letters, steps of so many per cent miss by a tenth of an em.
_LAST_CODE, _FREE_CODES = 0xFFFF, range(0xD800, 0xE000)
_ESCAPES = str.maketrans({"(": r"\(", ")": r"\)", "\\": r"\\", "\r": r"\r"})
_ASCII = {number.to_bytes(2): chr(number) for number in range(0x20, 0x7F)}  # As one range, it takes least room.
_JOINED = 1  # In ems. A word with no space after it is stretched up to the next, if that is nearer than this.
_LEFT_TO_RIGHT = re.compile(r"[0-9A-Za-z\u0660-\u0669\u06f0-\u06f9](?:[.,:/-]?[0-9A-Za-z\u0660-\u0669\u06f0-\u06f9])*")


def _font_program() -> bytes:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.ttLib.tables._g_l_y_f import Glyph

    builder, names = FontBuilder(_UNITS), [".notdef", "blank"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf({name: Glyph() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (_WIDTH, 0)))
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"psName": LAYER_FONT}, mac=False)
    builder.setupPost(keepGlyphNames=False)
    builder.save(program := io.BytesIO())
    return program.getvalue()


def in_visual_order(word: str) -> str:
    """Extractors expect a right-to-left word as it is printed, from the left, with its figures as they are read."""
    return _LEFT_TO_RIGHT.sub(lambda match: match[0][::-1], word[::-1]) if RIGHT_TO_LEFT.search(word) else word


def _length(word: PrintedWord, following: PrintedWord | None) -> float:
    if following is None or (room := word.offset(following.origin)[0]) <= 0:
        return word.length
    if word.text.endswith(" "):
        return min(word.length, max(room - _WORD_GAP * word.size, room / 2))
    return room if room - word.length < _JOINED * word.size else word.length


class TextLayer:
    """One for a document. `finish` must follow the last page."""

    def __init__(self, document: pymupdf.Document) -> None:
        self.document = document
        self._codes: dict[str, bytes] = {}
        self._font_number, self._size = 0, 0.0

    @property
    def _font(self) -> Object:
        """By its number, so that the document may be saved and opened again between pages."""
        self._font_number = self._font_number or mupdf.pdf_to_num(new_object(self.document, "<<>>"))
        return mupdf.pdf_new_indirect(mupdf.pdf_specifics(self.document.this), self._font_number, 0)

    def _code(self, letter: str) -> bytes:
        """A letter's own number if that has two bytes, and else one that Unicode leaves free."""
        if letter not in self._codes:
            rare = sum(one > chr(_LAST_CODE) for one in self._codes) if ord(letter) > _LAST_CODE else None
            self._codes[letter] = (ord(letter) if rare is None else _FREE_CODES[rare % len(_FREE_CODES)]).to_bytes(2)
        return self._codes[letter]

    def _string(self, text: str) -> str:
        return f"({b''.join(map(self._code, text)).decode('latin-1').translate(_ESCAPES)})"

    def _blanks_source(self, ems: float) -> str:
        """As many spaces as fit, which keeps a table's columns apart in plain text."""
        self._codes[BLANK], number = _BLANK_CODE, max(round(ems), 1)
        stretch = round(100 * ems / (number * _WIDTH / _UNITS))
        return f"{stretch} Tz({(_BLANK_CODE * number).decode()})Tj"

    def _line_source(self, line: Sequence[PrintedWord], font: str) -> Iterator[str]:
        """Numbers are as coarse as the eye allows, since they take more room in the file than the words do."""
        first = line[0]
        cosine, sine = first.direction
        origin = numbers_source(*(place / _STEP for place in first.origin), decimals=0)
        yield f"{numbers_source(cosine, sine, sine, -cosine)} {origin} Tm"
        along = below = 0
        for word, following in itertools.zip_longest(line, line[1:]):
            text, size = in_visual_order(word.text.strip()), max(round(word.size / _STEP, 1), 1)
            if size != self._size:
                yield f"/{font} {size:g} Tf"
            start, drop = (round(distance / _STEP) for distance in first.offset(word.origin))
            if word is not first:
                yield f"{start - along} {below - drop} Td"
            along, below, self._size = start, drop, size
            if word.text == BLANK:
                yield self._blanks_source(word.length / word.size)
                continue
            length = _length(word, following)
            stretch = max(100 * length / _STEP / (len(text) * size * _WIDTH / _UNITS), 1)
            grain = _COARSE_STRETCH if len(text) <= _SHORT_WORD and stretch > _COARSE_STRETCH else 1
            space = " " if word.text.endswith(" ") or not following else ""
            yield f"{round(stretch / grain) * grain} Tz{self._string(text + space)}Tj"
            if following and (gap := (word.offset(following.origin)[0] - length) / word.size) > _WIDE_GAP:
                along += (step := round(length / _STEP + _WORD_GAP * size))
                yield f"{step} 0 Td {self._blanks_source(gap - 2 * _WORD_GAP)}"

    def add(self, page: Object, words: Sequence[PrintedWord]) -> None:
        if not words:
            return
        font, self._size = add_resource(page_resources(page), "Font", self._font), 0
        lines = (" ".join(self._line_source(line, font)) for line in even_lines(words))
        matrix = numbers_source(*(pymupdf.Matrix(_STEP, _STEP) * ~page_matrix(page)), decimals=6)
        start = f"q {matrix} cm BT {INVISIBLE_MODE} Tr"
        append_to_page(self.document, page, "\n".join([start, *lines, "ET Q\n"]).encode("latin-1"))

    def finish(self) -> None:
        if not self._codes:
            return
        document, program = self.document, _font_program()
        file = reference_source(new_stream(document, program, f"<</Length1 {len(program)}>>"))
        glyphs = reference_source(new_stream(document, b"\0\1" * (int.from_bytes(max(self._codes.values())) + 1)))
        descriptor = new_object(
            document,
            f"<</Type/FontDescriptor/FontName/{LAYER_FONT}/Flags 5/FontBBox[0 {_DESCENT} {_WIDTH} {_ASCENT}]"
            f"/ItalicAngle 0/Ascent {_ASCENT}/Descent {_DESCENT}/CapHeight {_ASCENT}/StemV 80/FontFile2 {file}>>",
        )
        descendant = new_object(
            document,
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont/{LAYER_FONT}/DW {_WIDTH}/CIDToGIDMap {glyphs}"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/FontDescriptor {reference_source(descriptor)}>>",
        )
        document.update_object(
            self._font_number,
            f"<</Type/Font/Subtype/Type0/BaseFont/{LAYER_FONT}/Encoding/Identity-H"
            f"/DescendantFonts[{reference_source(descendant)}]>>",
        )
        write_unicode_map(document, self._font, _ASCII | {code: letter for letter, code in self._codes.items()})
