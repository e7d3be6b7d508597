"""Comparing a document with another tool's text."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from inspector.api.arguments import Input, Settings, make_options, origin_of, string_list, wrong_type
from inspector.api.reading import finished_document, open_extraction
from inspector.model import ExtractedDocument, Limits

if TYPE_CHECKING:
    from inspector.comparison import Comparison, OtherText
    from inspector.export.chunks import Chunk

_OTHER_NAME = "The other text"


def _other_text(other: str | os.PathLike[str] | Iterable[str | Chunk], limits: Limits) -> OtherText:
    from inspector.comparison import parse_other, read_other
    from inspector.comparison.other_text import from_chunks
    from inspector.export.chunks import Chunk

    if isinstance(other, os.PathLike):
        return read_other(other, limits)
    if not isinstance(other, str):
        if isinstance(other, bytes | bytearray | memoryview | Mapping) or not isinstance(other, Iterable):
            raise wrong_type("other", "a string, a list of chunks, a pathlib.Path or an ExtractedDocument", other)
        texts = [one.content if isinstance(one, Chunk) else one for one in other]
        return from_chunks(_OTHER_NAME, string_list("other", texts))
    # The text may come from a stranger, so it must never choose a file to read.
    if os.path.isfile(other):  # noqa: PTH113 - unlike Path's, it accepts any text
        raise ValueError("other is a string, so it is the text itself; to compare with that file, pass Path(other)")
    return parse_other(_OTHER_NAME, other)


def compare(
    path: Input | ExtractedDocument,
    other: str | os.PathLike[str] | Iterable[str | Chunk] | ExtractedDocument | None = None,
    *,
    engine: str | None = None,
    name: str | None = None,
    **settings: Unpack[Settings],
) -> Comparison:
    """Find what another tool's text of a document lost, added, garbled, reordered or carries along.

    `other` is that text, a list of its chunks, or the `Path` of a file that holds it. Without it, the file is read
    with `engine`, or with the usual engine for its format. If `other` is a document, or the `Path` of a file that is
    not plain text, Markdown or JSON, it is another version, and the differences are insertions and deletions.
    """
    from inspector import comparison

    options = replace(make_options(settings), keep_redacted=True)
    if other is not None and engine is not None:
        raise TypeError("give other or engine, not both")

    def read(document: Input | ExtractedDocument, name: str | None) -> ExtractedDocument:
        if isinstance(document, ExtractedDocument):
            return document
        with open_extraction(origin_of(document, name), options, settings) as extraction:
            return finished_document(extraction.run(preview=False))

    if isinstance(other, ExtractedDocument) or (isinstance(other, os.PathLike) and comparison.is_version(other)):
        return comparison.compare_versions(read(path, name), read(other, None))
    theirs = None if other is None else _other_text(other, options.limits)
    if isinstance(path, ExtractedDocument):
        if theirs is None:
            raise TypeError("an engine needs the file itself; pass its path or its bytes, or give the other text")
        return comparison.compare(path, theirs)
    with open_extraction(origin_of(path, name), options, settings) as extraction:
        document = finished_document(extraction.run(preview=False))
        if theirs is None:
            usable_engines = comparison.engines_for(document)
            if not usable_engines or engine not in (None, *usable_engines):
                choice = f"engine must be one of {', '.join(map(repr, usable_engines))}; or"
                engines = choice if usable_engines else "there is no engine, so"
                raise ValueError(f"for this format, {engines} give the other text")
            theirs = comparison.engine_text(extraction, document, engine or usable_engines[0])
    return comparison.compare(document, theirs)
