"""Rewrites, in memory only, what MuPDF would get wrong on a page, so that its text and its renderings are both right.

- MuPDF ignores visibility expressions and misjudges some policies of optional content. Each condition is replaced by
  one that is plainly true or plainly false.
- It paints the colourant None, which marks nothing (PDF 32000-1, 8.6.6.4). Such a colour space is replaced by a
  pattern space without a pattern, in which MuPDF draws nothing.
- It reports an empty compressed stream as one that breaks off. Such a stream loses its filter.
- It reads a ligature that has only a name, such as `T_h`, as its first letter. Its font is given a map for it.
- It says that a font is of Type 3 only if the font has no name. One that misstates its size loses its name, so that
  its glyphs are measured.
- It does not list text that has no font, or a pattern space without a pattern. The first gets a font of size 0, and
  the second is treated as the colourant None.
"""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.corrections.optional_content import OptionalContent
from inspector.formats.pdf.objects import elements, entries, is_new, name_at, page_object
from inspector.formats.pdf.unicode_maps import named_ligatures, unicode_map

_SHOWN = "<</Type/OCMD>>"
_NOT_SHOWN = "<</Type/OCG/Name()/Usage<</View<</ViewState/OFF>>>>>>"
_NO_PAINT = "[/Pattern]"
_NO_PICTURE = "<</Subtype/Form/BBox[0 0 0 0]>>"
_COLOURANT_NONE = "[/Separation/None/DeviceGray<</FunctionType 2/Domain[0 1]/C0[0]/C1[0]/N 1>>]"
_UNSET = "InspectorUnset"  # The name of the resources that are added. MuPDF has a stand-in for a font that is missing.
_LARGEST_GLYPH_UNIT = 0.05  # In ems. A font with larger units counts in a printer's dots, as TeX's bitmap fonts do.
_WITHOUT_PATTERN = re.compile(rb"/Pattern(?=\s+(?:cs|CS)\s+(?:BT|q|[-\d.\s]+T[dDm]|/\S+\s+[\d.]+\s+Tf|[(\[<]))")


class _ColourSpaceEntry(NamedTuple):
    spaces: mupdf.PdfObj
    key: mupdf.PdfObj
    original: mupdf.PdfObj


def _marks_nothing(space: mupdf.PdfObj) -> bool:
    """Whether all colourants of a colour space are None."""
    if mupdf.pdf_to_name(mupdf.pdf_array_get(space, 0)) == "Indexed":
        space = mupdf.pdf_array_get(space, 1)
    if mupdf.pdf_to_name(mupdf.pdf_array_get(space, 0)) not in ("Separation", "DeviceN"):
        return False
    return {mupdf.pdf_to_name(colourant) for colourant in elements(mupdf.pdf_array_get(space, 1))} == {"None"}


def _drop_filter_if_empty(stream: mupdf.PdfObj) -> None:
    stated = mupdf.pdf_to_int(mupdf.pdf_dict_gets(stream, "Length"))
    if stated or not mupdf.pdf_is_stream(stream):
        return
    if not mupdf.fz_buffer_extract_copy(mupdf.pdf_load_raw_stream(stream)).strip():
        mupdf.pdf_dict_dels(stream, "Filter")


class PageCorrections:
    """Corrects each page of a document when it is first used. What pages share is visited once."""

    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document
        self._seen: set[int] = set()
        self._given_font: set[int] = set()
        self._inkless_spaces: list[_ColourSpaceEntry] = []

    @functools.cached_property
    def _optional_content(self) -> OptionalContent:
        return OptionalContent(self._document)

    @property
    def has_inkless_colours(self) -> bool:
        return bool(self._inkless_spaces)

    def _new_object(self, source: str, stream: bytes | None = None) -> mupdf.PdfObj:
        number = self._document.get_new_xref()
        self._document.update_object(number, source)
        if stream:
            self._document.update_stream(number, stream, compress=False)
        return mupdf.pdf_new_indirect(mupdf.pdf_specifics(self._document.this), number, 0)

    @functools.cached_property
    def _conditions(self) -> dict[bool, mupdf.PdfObj]:
        return {True: self._new_object(_SHOWN), False: self._new_object(_NOT_SHOWN)}

    @functools.cached_property
    def _no_paint(self) -> mupdf.PdfObj:
        return self._new_object(_NO_PAINT)

    def _settle(self, holder: mupdf.PdfObj, key: mupdf.PdfObj) -> None:
        condition = mupdf.pdf_dict_get(holder, key)
        if name_at(condition, "Type") in ("OCG", "OCMD") and mupdf.pdf_to_num(condition) not in self._seen:
            settled = self._conditions[self._optional_content.shows(condition)]
            self._seen.add(mupdf.pdf_to_num(settled))
            mupdf.pdf_dict_put(holder, key, settled)

    def _named(self, resources: mupdf.PdfObj, kind: str) -> Iterator[tuple[mupdf.PdfObj, mupdf.PdfObj, mupdf.PdfObj]]:
        """The dictionary, the key and the value of each resource of a kind."""
        named = mupdf.pdf_dict_gets(resources, kind)
        return ((named, key, value) for key, value in (entries(named) if is_new(named, self._seen) else ()))

    def _correct_font(self, font: mupdf.PdfObj) -> None:
        if not mupdf.pdf_is_stream(mupdf.pdf_dict_gets(font, "ToUnicode")) and (ligatures := named_ligatures(font)):
            mupdf.pdf_dict_puts(font, "ToUnicode", self._new_object("<<>>", unicode_map(ligatures)))
        if abs(mupdf.pdf_array_get_real(mupdf.pdf_dict_gets(font, "FontMatrix"), 0)) > _LARGEST_GLYPH_UNIT:
            mupdf.pdf_dict_dels(font, "Name")
            mupdf.pdf_dict_dels(font, "BaseFont")

    def _correct_resources(self, resources: mupdf.PdfObj) -> Iterator[mupdf.PdfObj]:
        """Yields the forms, pictures and patterns among them, which need correcting in turn."""
        for named, key, space in self._named(resources, "ColorSpace"):
            if _marks_nothing(space):
                self._inkless_spaces.append(_ColourSpaceEntry(named, key, space))
                mupdf.pdf_dict_put(named, key, self._no_paint)
        for _, _, font in self._named(resources, "Font"):
            if is_new(font, self._seen):
                self._correct_font(font)
        if self._optional_content:
            for named, key, _ in self._named(resources, "Properties"):
                self._settle(named, key)
        for named, key, drawing in self._named(resources, "XObject"):
            if _marks_nothing(mupdf.pdf_dict_gets(drawing, "ColorSpace")):
                mupdf.pdf_dict_put(named, key, self._new_object(_NO_PICTURE, b" "))
            yield drawing
        yield from (pattern for _, _, pattern in self._named(resources, "Pattern"))

    def _annotation_parts(self, page: mupdf.PdfObj) -> Iterator[mupdf.PdfObj]:
        """The annotations besides links, and their appearances in each state."""
        for annotation in elements(mupdf.pdf_dict_gets(page, "Annots")):
            if name_at(annotation, "Subtype") != "Link":
                appearance = mupdf.pdf_dict_getp(annotation, "AP/N")
                states = [appearance] if mupdf.pdf_is_stream(appearance) else [one for _, one in entries(appearance)]
                yield from (annotation, *states)

    def _name_unset_patterns(self, stream: mupdf.PdfObj, resources: mupdf.PdfObj) -> None:
        if not mupdf.pdf_is_stream(stream) or not mupdf.pdf_is_dict(resources):
            return
        number = mupdf.pdf_to_num(stream)
        content, found = _WITHOUT_PATTERN.subn(f"/{_UNSET}".encode(), self._document.xref_stream(number) or b"")
        if found:
            self._document.update_stream(number, content, compress=False)
            mupdf.pdf_dict_putp(resources, f"ColorSpace/{_UNSET}", self._no_paint)
            spaces, original = mupdf.pdf_dict_gets(resources, "ColorSpace"), self._new_object(_COLOURANT_NONE)
            self._inkless_spaces.append(_ColourSpaceEntry(spaces, mupdf.pdf_new_name(_UNSET), original))

    def set_first_font(self, index: int) -> bool:
        """Starts the page with a font of size 0. False if that has been done before."""
        if index in self._given_font:
            return False
        self._given_font.add(index)
        page = page_object(self._document, index)
        contents = mupdf.pdf_new_array(mupdf.pdf_specifics(self._document.this), 2)
        first = self._new_object("<<>>", f"BT /{_UNSET} 0 Tf ET".encode())
        for stream in (first, *elements(mupdf.pdf_dict_gets(page, "Contents"))):
            mupdf.pdf_array_push(contents, stream)
        mupdf.pdf_dict_puts(page, "Contents", contents)
        return True

    def correct(self, index: int) -> None:
        page = page_object(self._document, index)
        if not is_new(page, self._seen):
            return
        for stream in elements(mupdf.pdf_dict_gets(page, "Contents")):
            _drop_filter_if_empty(stream)
        resources = mupdf.pdf_dict_gets_inheritable(page, "Resources")
        waiting = list(self._annotation_parts(page))
        waiting += self._correct_resources(resources) if is_new(resources, self._seen) else ()
        while waiting:
            if is_new(drawing := waiting.pop(), self._seen):
                if self._optional_content:
                    self._settle(drawing, mupdf.PDF_ENUM_NAME_OC)
                _drop_filter_if_empty(drawing)
                resources = mupdf.pdf_dict_gets(drawing, "Resources")
                if mupdf.pdf_is_dict(resources) and is_new(resources, self._seen):
                    waiting += self._correct_resources(resources)
        for stream in elements(mupdf.pdf_dict_gets(page, "Contents")):
            self._name_unset_patterns(stream, mupdf.pdf_dict_gets_inheritable(page, "Resources"))

    @contextlib.contextmanager
    def inkless_colours_painted(self) -> Iterator[None]:
        """Puts the colourant None back for a while, because MuPDF does not list text that it does not paint."""
        for entry in self._inkless_spaces:
            mupdf.pdf_dict_put(entry.spaces, entry.key, entry.original)
        try:
            yield
        finally:
            for entry in self._inkless_spaces:
                mupdf.pdf_dict_put(entry.spaces, entry.key, self._no_paint)
