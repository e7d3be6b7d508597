"""Exports: pure functions from a document to the text of a file. Each loads its libraries on first use."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from inspector.export.options import ExportOptions
from inspector.model import ExtractedDocument

__all__ = ["EXPORTS", "Export", "ExportOptions"]


@dataclass(frozen=True, slots=True)
class Export:
    title: str
    suffix: str
    write: Callable[[ExtractedDocument, ExportOptions], str]


def _markdown(document: ExtractedDocument, options: ExportOptions) -> str:
    from inspector.export.markdown import to_markdown

    return to_markdown(document, options.pictures, options.page_markers)


def _json(document: ExtractedDocument, options: ExportOptions) -> str:
    from inspector.export.json import to_json

    return to_json(document, pictures=options.pictures) + "\n"


def _outline(document: ExtractedDocument, _: ExportOptions) -> str:
    from inspector.export.outline import to_outline

    return to_outline(document)


def _chunks(document: ExtractedDocument, options: ExportOptions) -> str:
    from inspector.export.chunks import chunks_json, to_chunks

    return chunks_json(to_chunks(document, options))


EXPORTS = {
    "text": Export("Plain text", ".txt", lambda document, _: document.text and document.text + "\n"),
    "markdown": Export("Markdown", ".md", _markdown),
    "json": Export("JSON", ".json", _json),
    "outline": Export("Outline", ".outline.yaml", _outline),
    "chunks": Export("Chunks", ".chunks.json", _chunks),
}
