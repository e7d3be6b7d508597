"""How a font cuts a string into glyphs, and what its map says that they are."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.objects import elements, name_at
from inspector.formats.pdf.typefaces import typeface
from inspector.formats.pdf.unicode_maps import unicode_map
from inspector.repairs.pdf.content.syntax import operations
from inspector.repairs.pdf.objects import Object, identity, new_stream, stream_data

_UNITS = 1000  # To an em.
_LONGEST_CODE = 4  # In bytes.
_LONGEST_RANGE = 0x10000  # Codes. A damaged map may claim any number.


class GlyphMetrics(NamedTuple):
    """In ems."""

    advance: float  # Along the line.
    origin: tuple[float, float] = (0, 0)  # From the pen. Only vertical writing moves it.


def _mapped_text(target: bytes) -> str:
    return target.decode("utf-16-be", "replace") if len(target) > 1 else target.decode("latin-1")


def _map_entries(data: bytes) -> Iterator[tuple[bytes, str]]:
    for operation in operations(data):
        items = iter(operation.operands)
        if operation.operator == "endbfchar":
            for code, target in zip(items, items, strict=False):
                if isinstance(code, bytes) and isinstance(target, bytes):
                    yield code, _mapped_text(target)
        elif operation.operator == "endbfrange":
            for low, high, targets in zip(items, items, items, strict=False):
                if not isinstance(low, bytes) or not isinstance(high, bytes) or len(high) > len(low):
                    continue
                for step, number in enumerate(range(int.from_bytes(low), int.from_bytes(high) + 1)[:_LONGEST_RANGE]):
                    target = targets[step] if isinstance(targets, list) and step < len(targets) else None
                    if isinstance(targets, bytes):
                        target = ((int.from_bytes(targets) + step) % 256 ** len(targets)).to_bytes(len(targets))
                    if isinstance(target, bytes):
                        yield number.to_bytes(len(low)), _mapped_text(target)


def read_unicode_map(font: Object) -> dict[bytes, str]:
    """The text of each code in a font's own map (PDF 32000-1, 9.10.3)."""
    found = _map_entries(stream_data(mupdf.pdf_dict_gets(font, "ToUnicode")))
    if name_at(font, "Subtype") == "Type0":
        return dict(found)
    return {code[-1:]: text for code, text in found if not any(code[:-1])}  # Many such maps have two-byte codes.


def write_unicode_map(document: pymupdf.Document, font: Object, texts: Mapping[bytes, str]) -> None:
    mupdf.pdf_dict_puts(font, "ToUnicode", new_stream(document, unicode_map(texts)))


class ContentFont:
    """A font as MuPDF loads it, so that each glyph is found at the place where it was judged."""

    def __init__(self, document: pymupdf.Document, source: Object, resources: Object) -> None:
        """A Type 3 font without resources of its own uses those of its stream."""
        self.source = source
        self.key = identity(source) if mupdf.pdf_is_dict(source) else 0
        pdf = mupdf.pdf_specifics(document.this)
        stack = mupdf.pdf_resource_stack()
        stack.resources = internals.c_struct(resources)
        try:
            self._font = mupdf.ll_pdf_load_font(internals.c_struct(pdf), stack, internals.c_struct(source))
        except PARSER_ERRORS:
            self._font = mupdf.ll_pdf_load_hail_mary_font(internals.c_struct(pdf))
        weakref.finalize(self, mupdf.ll_pdf_drop_font, self._font).atexit = False
        self.vertical = bool(self._font.wmode)
        self._composite = name_at(source, "Subtype") == "Type0"
        self._metrics: dict[bytes, GlyphMetrics] = {}

    def codes(self, string: bytes) -> Iterator[bytes]:
        position = 0
        while position < len(string):
            length = self._code_length(string[position : position + _LONGEST_CODE]) if self._composite else 1
            yield string[position : position + length]
            position += length

    def _code_length(self, start: bytes) -> int:
        memory = memoryview(bytearray(start + b"\0"))
        first, end = map(mupdf.python_mutable_buffer_data, (memory, memory[len(start) :]))
        length, _ = mupdf.ll_pdf_decode_cmap(self._font.encoding, first, end)
        return max(int(length), 1)

    def _character_id(self, code: bytes) -> int:
        return int(mupdf.ll_pdf_lookup_cmap(self._font.encoding, int.from_bytes(code)))

    def glyph_id(self, code: bytes) -> int:
        return int(mupdf.ll_pdf_font_cid_to_gid(self._font, max(self._character_id(code), 0)))

    def is_blank(self, code: bytes) -> bool:
        """Whether the glyph draws nothing, as a space does."""
        return typeface(self._font.font, flipped=False).ink(self.glyph_id(code)) is None

    def metrics(self, code: bytes) -> GlyphMetrics:
        if code not in self._metrics:
            if (character := self._character_id(code)) < 0:
                self._metrics[code] = GlyphMetrics(0)
            elif self.vertical:
                found = mupdf.ll_pdf_lookup_vmtx(self._font, character)
                self._metrics[code] = GlyphMetrics(found.w / _UNITS, (-found.x / _UNITS, -found.y / _UNITS))
            else:
                self._metrics[code] = GlyphMetrics(mupdf.ll_pdf_lookup_hmtx(self._font, character).w / _UNITS)
        return self._metrics[code]

    @functools.cached_property
    def _stated_widths(self) -> dict[int, float]:
        """In ems, by a simple font's code or a composite font's character id (PDF 32000-1, 9.7.4.3)."""
        if not self._composite:
            matrix = mupdf.pdf_dict_gets(self.source, "FontMatrix")
            unit = mupdf.pdf_array_get_real(matrix, 0) if mupdf.pdf_is_array(matrix) else 1 / _UNITS
            first = mupdf.pdf_to_int(mupdf.pdf_dict_gets(self.source, "FirstChar"))
            widths = elements(mupdf.pdf_dict_gets(self.source, "Widths"))
            return {code: mupdf.pdf_to_real(width) * unit for code, width in enumerate(widths, first)}
        descendant = mupdf.pdf_array_get(mupdf.pdf_dict_gets(self.source, "DescendantFonts"), 0)
        items, found = iter(elements(mupdf.pdf_dict_gets(descendant, "W"))), dict[int, float]()
        for start, listed in zip(map(mupdf.pdf_to_int, items), items, strict=False):
            total = min(mupdf.pdf_to_int(listed) - start + 1, _LONGEST_RANGE)
            widths = elements(listed) if mupdf.pdf_is_array(listed) else [next(items, Object())] * total
            found |= {number: mupdf.pdf_to_real(width) / _UNITS for number, width in enumerate(widths, start)}
        return found

    def exact_advance(self, code: bytes) -> float:
        """MuPDF rounds widths to thousandths of an em. Other viewers do not, and would move the rest of the line."""
        rounded = self.metrics(code).advance
        stated = self._stated_widths.get(self._character_id(code), rounded)
        return stated if abs(stated - rounded) < 1 / _UNITS and not self.vertical else rounded

    @functools.cached_property
    def _unicode_map(self) -> dict[bytes, str]:
        return read_unicode_map(self.source)

    def claim(self, code: bytes) -> str:
        """What the code most likely stands for."""
        return self._unicode_map.get(code) or code.lstrip(b"\0").decode("cp1252", "replace")
