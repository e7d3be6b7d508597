"""Small helpers for finding and changing MuPDF's objects."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import TypeAlias

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.document.opening import PARSER_ERRORS
from inspector.formats.pdf.objects import elements, entries, is_new

Object: TypeAlias = mupdf.PdfObj


def number_source(value: float, decimals: int = 4) -> str:
    """A number as PDF writes it, which is never with an exponent."""
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".") if decimals else f"{value:.0f}"


def numbers_source(*values: float, decimals: int = 4) -> str:
    return " ".join(number_source(value, decimals) for value in values)


def reference_source(value: Object) -> str:
    return f"{mupdf.pdf_to_num(value)} {mupdf.pdf_to_gen(value)} R"


def new_object(document: pymupdf.Document, source: str) -> Object:
    number = document.get_new_xref()
    document.update_object(number, source)
    return mupdf.pdf_new_indirect(mupdf.pdf_specifics(document.this), number, 0)


def new_stream(document: pymupdf.Document, data: bytes, model: Object | str = "<<>>") -> Object:
    """A compressed stream, whose dictionary has this source or is a copy of this one."""
    if isinstance(model, str):
        stream = new_object(document, model)
    else:
        stream = mupdf.pdf_add_object(mupdf.pdf_specifics(document.this), mupdf.pdf_copy_dict(model))
    set_stream(document, stream, data)
    return stream


def set_stream(document: pymupdf.Document, stream: Object, data: bytes) -> None:
    delete_keys(stream, "DecodeParms", "DL", "DP", "F")
    mupdf.pdf_dict_puts(stream, "Filter", mupdf.pdf_new_name("FlateDecode"))
    set_encoded_stream(document, stream, zlib.compress(data))


def set_encoded_stream(document: pymupdf.Document, stream: Object, data: bytes) -> None:
    """The data is already encoded as the stream's dictionary says."""
    buffer = mupdf.fz_new_buffer_from_copied_data(data)
    mupdf.pdf_update_stream(mupdf.pdf_specifics(document.this), stream, buffer, 1)


def stream_data(stream: Object) -> bytes:
    """Decoded. Whatever is not a stream, or is too damaged to read, has none."""
    try:
        return (
            bytes(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_stream(stream))) if mupdf.pdf_is_stream(stream) else b""
        )
    except PARSER_ERRORS:
        return b""


def page_data(page: Object) -> bytes:
    """All of a page's drawing instructions."""
    return b"\n".join(map(stream_data, elements(mupdf.pdf_dict_gets(page, "Contents"))))


def delete_keys(dictionary: Object, *keys: str) -> None:
    for key in keys if mupdf.pdf_is_dict(dictionary) else ():
        mupdf.pdf_dict_dels(dictionary, key)


def identity(value: Object) -> int:
    """Tells objects apart, also those that have no number."""
    return int(mupdf.pdf_to_num(value)) or -int(internals.c_struct(value))


def dictionary_at(holder: Object, key: str) -> Object:
    """The dictionary under a key. It is added if it is not there."""
    found = mupdf.pdf_dict_gets(holder, key)
    return found if mupdf.pdf_is_dict(found) else mupdf.pdf_dict_puts_dict(holder, key, 1)


def page_resources(page: Object) -> Object:
    found = mupdf.pdf_dict_gets_inheritable(page, "Resources")
    return found if mupdf.pdf_is_dict(found) else dictionary_at(page, "Resources")


def resource(resources: Object, kind: str, name: str) -> Object:
    named = mupdf.pdf_dict_gets(resources, kind)
    if name.isascii():
        return mupdf.pdf_dict_gets(named, name)
    # The bindings cannot pass a name that is not UTF-8.
    return next((value for key, value in entries(named) if mupdf.pdf_to_name(key) == name), Object())


def add_resource(resources: Object, kind: str, value: Object) -> str:
    """Returns its name. That follows from its number, so pages may go on sharing their resources."""
    name = f"Rp{mupdf.pdf_to_num(value)}"
    named = dictionary_at(resources, kind)
    while mupdf.pdf_to_num(taken := mupdf.pdf_dict_gets(named, name)) != mupdf.pdf_to_num(value):
        if mupdf.pdf_is_null(taken) or not internals.exists(taken):
            mupdf.pdf_dict_puts(named, name, value)
        else:  # An earlier repair gave that name.
            name += "x"
    return name


def as_matrix(matrix: mupdf.FzMatrix) -> pymupdf.Matrix:
    return pymupdf.Matrix(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)


def page_matrix(page: Object) -> pymupdf.Matrix:
    """From a page's own space to points from its top left as displayed."""
    matrix = mupdf.FzMatrix()
    mupdf.pdf_page_obj_transform(page, mupdf.FzRect(mupdf.FzRect.Fixed_UNIT), matrix)
    return as_matrix(matrix)


def walk(document: pymupdf.Document) -> Iterator[tuple[Object, str]]:
    """Each dictionary and array that the file uses, with the key that leads to it. The caller may change it."""
    waiting, seen = [(mupdf.pdf_trailer(mupdf.pdf_specifics(document.this)), "")], set[int]()
    while waiting:
        holder, key = waiting.pop()
        yield holder, key
        if mupdf.pdf_is_array(holder):
            inner = [(value, key) for value in elements(holder)]
        else:
            inner = [(value, mupdf.pdf_to_name(name)) for name, value in entries(holder)]
        waiting += [
            (value, name)
            for value, name in inner
            if (mupdf.pdf_is_dict(value) or mupdf.pdf_is_array(value)) and name != "Encrypt" and is_new(value, seen)
        ]
