"""A document in other forms."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from inspector.api.arguments import require_document, wrong_type
from inspector.export import EXPORTS, ExportOptions
from inspector.model import ExtractedDocument

if TYPE_CHECKING:
    from inspector.export.chunks import Chunk
    from inspector.export.tables import Table


def to_markdown(document: ExtractedDocument, *, page_markers: bool = False) -> str:
    """The document as Markdown. With `page_markers`, a comment such as `<!-- page:3 -->` starts each page."""
    require_document(document)
    return EXPORTS["markdown"].write(document, ExportOptions(page_markers=page_markers))


def to_outline(document: ExtractedDocument) -> str:
    """The sections as nested YAML."""
    require_document(document)
    return EXPORTS["outline"].write(document, ExportOptions())


def to_chunks(
    document: ExtractedDocument,
    *,
    chunk_size: int = ExportOptions().chunk_size,
    overlap: int | None = None,
    tokenizer: str | os.PathLike[str] | None = None,
) -> list[Chunk]:
    """Pieces of a bounded size, each with its place. With the path of a `tokenizer.json`, sizes count its tokens."""
    from inspector.export import chunks

    require_document(document)
    if not isinstance(chunk_size, int):
        raise wrong_type("chunk_size", "a whole number above 0", chunk_size)
    if not isinstance(overlap, int | None):
        raise wrong_type("overlap", "a whole number", overlap)
    if not isinstance(tokenizer, str | os.PathLike | None):
        raise wrong_type("tokenizer", "the path of a tokenizer.json", tokenizer)
    path = None if tokenizer is None else os.fspath(tokenizer)
    return chunks.to_chunks(document, ExportOptions(chunk_size, overlap, path))


def to_json(document: ExtractedDocument | Iterable[Chunk]) -> str:
    """A document, or a list of chunks, as `inspector extract` writes it."""
    if isinstance(document, ExtractedDocument):
        from inspector.export import json

        return json.to_json(document)
    from inspector.export.chunks import Chunk, chunks_json

    chunks = list(document) if isinstance(document, Iterable) and not isinstance(document, str | bytes) else None
    if chunks is None or not all(isinstance(chunk, Chunk) for chunk in chunks):
        raise wrong_type("document", "an ExtractedDocument or the list that to_chunks returns", document)
    return chunks_json(chunks)


def from_json(text: str | bytes) -> ExtractedDocument:
    """The document that this or an earlier version wrote as JSON. Raises a `ValueError` for any other text."""
    from inspector.export.json_reading import read_document

    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "the JSON itself, as a string or bytes", text)
    return read_document(text)


def tables(document: ExtractedDocument) -> list[Table]:
    """The tables in reading order. One that goes on over several pages is one table."""
    from inspector.export.tables import document_tables

    require_document(document)
    return list(document_tables(document))
