"""Drops the forms and pictures that nothing draws. The originals of edited ones are among them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.objects import elements, entries, is_new, name_at, page_object
from inspector.repairs.pdf.content.syntax import decoded_name
from inspector.repairs.pdf.objects import Object, identity, page_data, resource, stream_data, walk

_DRAWN = re.compile(rb"/([^\s\0()<>\[\]{}/%]*)(?:[\s\0]|%[^\r\n]*)+Do")


class StoredStream(NamedTuple):
    """Drawing instructions that a page, an annotation, a pattern, a mask or a glyph uses."""

    source: Object
    data: bytes
    resources: Object
    page: int  # The first that uses it.


def _streams_in(value: Object, depth: int) -> Iterator[Object]:
    """The streams in a dictionary of appearances or of glyphs."""
    if mupdf.pdf_is_stream(value):
        yield value
    elif depth:
        for _, inner in entries(value):
            yield from _streams_in(inner, depth - 1)


def _painting_resources(resources: Object) -> Iterator[tuple[Object, Object]]:
    """The patterns, soft masks and Type 3 glyphs, each with the resources that it falls back on."""
    for _, pattern in entries(mupdf.pdf_dict_gets(resources, "Pattern")):
        yield pattern, resources
    for _, state in entries(mupdf.pdf_dict_gets(resources, "ExtGState")):
        yield mupdf.pdf_dict_getp(state, "SMask/G"), resources
    for _, font in entries(mupdf.pdf_dict_gets(resources, "Font")):
        own = mupdf.pdf_dict_gets(font, "Resources")
        for glyph in _streams_in(mupdf.pdf_dict_gets(font, "CharProcs"), 1):
            yield glyph, own if mupdf.pdf_is_dict(own) else resources


def used_streams(document: pymupdf.Document) -> Iterator[StoredStream]:
    """Every page, and all that it draws. Pictures are among them, without their data."""
    seen: set[tuple[int, int]] = set()
    seen_resources: set[int] = set()
    for index in range(document.page_count):
        page = page_object(document, index)
        resources = mupdf.pdf_dict_gets_inheritable(page, "Resources")
        waiting = [(page, resources)]
        for annotation in elements(mupdf.pdf_dict_gets(page, "Annots")):
            for key, depth in ("AP", 2), ("MK", 1), ("RO", 0):
                waiting += [(form, resources) for form in _streams_in(mupdf.pdf_dict_gets(annotation, key), depth)]
        while waiting:
            source, outer = waiting.pop()
            own = mupdf.pdf_dict_gets(source, "Resources")
            resources = own if mupdf.pdf_is_dict(own) else outer
            if not mupdf.pdf_is_dict(source):
                continue
            if (use := (identity(source), identity(resources) if mupdf.pdf_is_dict(resources) else 0)) in seen:
                continue
            seen.add(use)
            is_picture = name_at(source, "Subtype") == "Image"
            data = page_data(page) if source is page else b"" if is_picture else stream_data(source)
            yield StoredStream(source, data, resources, index + 1)
            names = map(decoded_name, set(_DRAWN.findall(data)))
            waiting += [(resource(resources, "XObject", name), resources) for name in names]
            if not is_picture and is_new(resources, seen_resources):
                waiting += _painting_resources(resources)


def drop_undrawn(document: pymupdf.Document, drawn: set[int]) -> None:
    """They are deleted as objects, since a tag or a program's private data may refer to them too."""
    undrawn, masks = set(), set()
    for holder, key in walk(document):
        masks |= {mupdf.pdf_to_num(mupdf.pdf_dict_gets(holder, name)) for name in ("SMask", "Mask")}
        if key == "XObject":
            for name, drawing in entries(holder):
                if mupdf.pdf_is_stream(drawing) and mupdf.pdf_to_num(drawing) not in drawn:
                    undrawn.add(mupdf.pdf_to_num(drawing))
                    mupdf.pdf_dict_del(holder, name)
    for number in undrawn - masks:
        mupdf.pdf_delete_object(mupdf.pdf_specifics(document.this), number)
