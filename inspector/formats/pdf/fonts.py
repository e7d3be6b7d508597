"""What a page's resources say about its fonts."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.internals import c_struct
from inspector.page.content import FontFacts
from inspector.page.glyphs.runs import TYPE_3, font_name
from inspector.page.producers import BOLD_FONT, ITALIC_FONT

_NAME_LENGTH = 31  # MuPDF cuts a font's name here.
_NUMBERED = re.compile(rf"{TYPE_3} \((\d+) 0 R\)")
_BOLD_WEIGHT = 600  # Semibold.
_PROGRAMS = "FontDescriptor/FontFile", "FontDescriptor/FontFile2", "FontDescriptor/FontFile3", "CharProcs"


def _base(font: Any) -> Any:
    """The font that draws the glyphs. For a composite font, that is its descendant."""
    return mupdf.ll_pdf_array_get(mupdf.ll_pdf_dict_gets(font, "DescendantFonts"), 0) or font


def _declared(resources: Any, seen: set[int]) -> Iterator[tuple[str, Any]]:
    """The fonts of these resources and of the forms in them, each with the name that MuPDF gives it."""
    fonts, forms = (mupdf.ll_pdf_dict_gets(resources, key) for key in ("Font", "XObject"))
    for at in range(mupdf.ll_pdf_dict_len(fonts)):
        font = mupdf.ll_pdf_dict_get_val(fonts, at)
        name = mupdf.ll_pdf_to_name(
            mupdf.ll_pdf_dict_gets(_base(font), "BaseFont") or mupdf.ll_pdf_dict_gets(font, "Name")
        )
        yield name or f"{TYPE_3} ({mupdf.ll_pdf_to_num(font)} 0 R)", font
    for at in range(mupdf.ll_pdf_dict_len(forms)):
        form = mupdf.ll_pdf_dict_get_val(forms, at)
        if (number := mupdf.ll_pdf_to_num(form)) not in seen:
            seen.add(number)
            yield from _declared(mupdf.ll_pdf_dict_gets(form, "Resources"), seen)


def described_name(document: Any, font: str) -> str:
    """The name that a Type 3 font's descriptor gives, with its weight and slant. Other fonts keep their names.

    Browsers print many ordinary fonts as Type 3 fonts, which MuPDF names by their object's number.
    """
    if not (numbered := _NUMBERED.fullmatch(font)):
        return font
    with contextlib.suppress(*PARSER_ERRORS):
        descriptor = mupdf.pdf_dict_gets(mupdf.pdf_load_object(document, int(numbered[1])), "FontDescriptor")
        name, weight, slant = (
            mupdf.pdf_dict_gets(descriptor, key) for key in ("FontName", "FontWeight", "ItalicAngle")
        )
        if own := mupdf.pdf_to_name(name).encode(errors="replace").decode():
            # A variable font has one name for all of its styles.
            own += "-Bold" * (mupdf.pdf_to_real(weight) >= _BOLD_WEIGHT and not BOLD_FONT.search(own))
            return str(own + "-Italic" * (mupdf.pdf_to_real(slant) != 0 and not ITALIC_FONT.search(own)))
    return font


def _facts(font: Any) -> FontFacts:
    embedded = any(mupdf.ll_pdf_dict_getp(_base(font), path) for path in _PROGRAMS)
    return FontFacts(mupdf.ll_pdf_to_num(font), embedded, bool(mupdf.ll_pdf_dict_gets(font, "ToUnicode")))


def font_facts(page: pymupdf.Page, fonts: Sequence[str]) -> dict[str, FontFacts]:
    found = dict.fromkeys(fonts, FontFacts())
    wanted = set(fonts)
    others = []
    with contextlib.suppress(*PARSER_ERRORS, RecursionError):
        resources = mupdf.pdf_page_resources(mupdf.pdf_page_from_fz_page(page.this))
        for name, font in _declared(c_struct(resources), set()):
            if name[:_NAME_LENGTH] in wanted:
                wanted.remove(name[:_NAME_LENGTH])
                found[name[:_NAME_LENGTH]] = _facts(font)
                if not wanted:
                    break
            else:
                others.append((name, font))
        # A font that is not embedded may go by a shorter name.
        for key in wanted:
            if similar := [font for name, font in others if font_name(name).startswith(font_name(key))]:
                found[key] = _facts(similar[0])
    return found
