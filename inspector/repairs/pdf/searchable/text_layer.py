"""An invisible text layer, word by word on the print, in a font without shapes that serves any script."""

from __future__ import annotations

import functools
import io
import itertools
import math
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
    number_source,
    numbers_source,
    page_matrix,
    page_resources,
    reference_source,
)
from inspector.text.scripts import RIGHT_TO_LEFT

LAYER_FONT = "GlyphLessFont"  # Tesseract's name for such a font, by which programs know an OCR layer.
_UNITS, _WIDTH, _ASCENT, _DESCENT = 1000, 500, 800, -200
_WORD_GAP = 0.2  # In ems. Extractors join words that stand closer, and OCR draws its boxes loosely.
_SAME_LINE = 0.6  # In ems: how far the next word of a line may be off its baseline.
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


def _offset(word: PrintedWord, point: tuple[float, float]) -> tuple[float, float]:
    """How far a point lies along the word's baseline from its start, and how far below it."""
    (cosine, sine), across, down = word.direction, point[0] - word.origin[0], point[1] - word.origin[1]
    return across * cosine + down * sine, down * cosine - across * sine


def _lines(words: Sequence[PrintedWord]) -> Iterator[list[PrintedWord]]:
    """The words of each line, from the left."""
    lines: list[list[PrintedWord]] = []
    for word in words:
        last = lines[-1][-1] if lines else None
        if not last or last.angle != word.angle or abs(_offset(last, word.origin)[1]) > _SAME_LINE * last.size:
            lines.append([])
        lines[-1].append(word)
    for line in lines:
        if any(RIGHT_TO_LEFT.search(word.text) for word in line):
            places = {word: _offset(line[0], word.origin)[0] for word in line}
            line = [word._replace(text=f"{word.text.strip()} ") for word in sorted(line, key=places.__getitem__)]
        yield line


def _length(word: PrintedWord, following: PrintedWord | None) -> float:
    if following is None or (room := _offset(word, following.origin)[0]) <= 0:
        return word.length
    if word.text.endswith(" "):
        return min(word.length, max(room - _WORD_GAP * word.size, room / 2))
    return room if room - word.length < _JOINED * word.size else word.length


class TextLayer:
    """One for a document. `finish` must follow the last page."""

    def __init__(self, document: pymupdf.Document) -> None:
        self.document = document
        self._codes: dict[str, bytes] = {}
        self._font_number = 0

    @property
    def _font(self) -> Object:
        """By its number, so that the document may be saved and opened again between pages."""
        self._font_number = self._font_number or mupdf.pdf_to_num(new_object(self.document, "<<>>"))
        return mupdf.pdf_new_indirect(mupdf.pdf_specifics(self.document.this), self._font_number, 0)

    def _string(self, text: str) -> str:
        codes = (self._codes.setdefault(letter, (len(self._codes) + 1).to_bytes(2)) for letter in text)
        return f"<{b''.join(codes).hex()}>"

    def _line_source(self, line: Sequence[PrintedWord], font: str) -> Iterator[str]:
        first, tenths = line[0], functools.partial(number_source, decimals=1)
        cosine, sine = first.direction
        yield f"{numbers_source(cosine, sine, sine, -cosine)} {numbers_source(*first.origin, decimals=1)} Tm"
        size, along, below = 0.0, 0.0, 0.0
        for word, following in itertools.zip_longest(line, line[1:]):
            text = in_visual_order(word.text.strip())
            if (own_size := max(round(word.size, 1), 1)) != size:
                yield f"/{font} {tenths(size := own_size)} Tf"
            start, drop = (round(distance, 1) for distance in _offset(first, word.origin))
            if word is not first:
                yield f"{tenths(start - along)} {tenths(below - drop)} Td"
                along, below = start, drop
            stretch = 100 * _length(word, following) / (len(text) * size * _WIDTH / _UNITS)
            space = " " if word.text.endswith(" ") or not following else ""
            yield f"{max(math.floor(stretch), 1)} Tz{self._string(text + space)}Tj"

    def add(self, page: Object, words: Sequence[PrintedWord]) -> None:
        if not words:
            return
        font = add_resource(page_resources(page), "Font", self._font)
        lines = (" ".join(self._line_source(line, font)) for line in _lines(words))
        start = f"q {numbers_source(*~page_matrix(page), decimals=6)} cm BT {INVISIBLE_MODE} Tr"
        append_to_page(self.document, page, "\n".join([start, *lines, "ET Q\n"]).encode())

    def finish(self) -> None:
        if not self._codes:
            return
        document, program = self.document, _font_program()
        file = reference_source(new_stream(document, program, f"<</Length1 {len(program)}>>"))
        glyphs = reference_source(new_stream(document, b"\0\1" * (len(self._codes) + 1)))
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
        write_unicode_map(document, self._font, {code: letter for letter, code in self._codes.items()})
