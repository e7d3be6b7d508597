"""Exports: pure functions from a document to the text of a file. Each loads its libraries on first use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from inspector.export.options import ExportOptions
from inspector.model import ExtractedDocument

__all__ = ["EXPORTS", "Export", "ExportOptions"]


@dataclass(frozen=True, slots=True)
class Export:
    title: str
    suffix: str
    make: Callable[[ExtractedDocument, ExportOptions], str | Iterator[str]]

    def pieces(self, document: ExtractedDocument, options: ExportOptions) -> Iterator[str]:
        """The file's text. A format that can be many times as long as the document comes in several pieces."""
        made = self.make(document, options)
        yield from [made] if isinstance(made, str) else made

    def write(self, document: ExtractedDocument, options: ExportOptions) -> str:
        return "".join(self.pieces(document, options))


def _markdown(document: ExtractedDocument, options: ExportOptions) -> str:
    from inspector.export.markdown import to_markdown

    return to_markdown(document, options.pictures, options.page_markers)


def _json(document: ExtractedDocument, options: ExportOptions) -> Iterator[str]:
    from inspector.export.json import json_pieces

    yield from json_pieces(document, options.pictures)
    yield "\n"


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
