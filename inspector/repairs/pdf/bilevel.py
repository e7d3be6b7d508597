"""Compresses black-and-white pictures, whose pages are so small that a text layer would add much to them."""

from __future__ import annotations

import zlib

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.objects import elements
from inspector.repairs.pdf.objects import new_object, set_encoded_stream

_FILTER_BYTES = 32  # What it takes to name one more filter.


def compressed_bits(bits: bytes, width: int, height: int) -> tuple[bytes, str]:
    """The smallest encoding of these rows, and the entries of its dictionary that name it."""
    fax = mupdf.fz_compress_ccitt_fax_g4(mupdf.python_buffer_data(bits), width, height, len(bits) // height)
    entries = f"/Filter[/FlateDecode/CCITTFaxDecode]/DecodeParms[null<</K -1/Columns {width}/Rows {height}>>]"
    choices = (
        (zlib.compress(mupdf.fz_buffer_extract_copy(fax), zlib.Z_BEST_COMPRESSION), entries),
        (zlib.compress(bits), "/Filter/FlateDecode"),  # Better for dithered greys.
    )
    return min(choices, key=lambda choice: len(choice[0]))


def deflate_faxes(document: pymupdf.Document, page_number: int) -> None:
    """Compresses the bytes of a page's fax pictures once more, which saves about as much as a text layer takes."""
    for number in {image[0] for image in document.get_page_images(page_number - 1)}:
        picture = mupdf.pdf_new_indirect(mupdf.pdf_specifics(document.this), number, 0)
        if list(map(mupdf.pdf_to_name, elements(mupdf.pdf_dict_gets(picture, "Filter")))) != ["CCITTFaxDecode"]:
            continue
        stored = document.xref_stream_raw(number)
        if len(data := zlib.compress(stored, zlib.Z_BEST_COMPRESSION)) + _FILTER_BYTES < len(stored):
            parameters = list(elements(mupdf.pdf_dict_gets(picture, "DecodeParms")))
            set_encoded_stream(document, picture, data)
            document.xref_set_key(number, "Filter", "[/FlateDecode/CCITTFaxDecode]")
            document.xref_set_key(number, "DecodeParms", "[null]")
            own = parameters[0] if parameters else new_object(document, "<<>>")
            mupdf.pdf_array_push(mupdf.pdf_dict_gets(picture, "DecodeParms"), own)
