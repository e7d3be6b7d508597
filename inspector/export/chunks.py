"""Chunks for search and language models: by section, each with its place and its warnings."""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inspector.export.json import boxes_data, encode
from inspector.export.options import ExportOptions
from inspector.export.provenance import PageBox, ProvenanceIndex
from inspector.export.sections import Section, sections
from inspector.export.splitting import Cut, Cutter
from inspector.model import Code, ExtractedDocument, Reference

_NO_HEADINGS, _BEFORE_HEADINGS = "Full Document", "Start of Document"
# Ids are UUIDs, because some vector stores take nothing else.
_NAMESPACE = uuid.UUID("4f0c8d55-6f0b-4c55-9d0e-7b1a52d3c9e6")


class Chunk(NamedTuple):
    id: str
    hierarchy: str
    level: int
    content: str  # It ends with `document.text[start:end]`; a repeated heading and table header may come first.
    references: list[Reference]
    start: int
    end: int
    boxes: list[PageBox]
    source: str
    warnings: list[Code]


class Chunker:
    """Keeps what does not depend on the options, so that a document is quick to cut again."""

    def __init__(self, document: ExtractedDocument) -> None:
        self._document = document
        self._places = ProvenanceIndex(document)
        self._sections = sections(document, self._places.blocks)

    def chunks(self, options: ExportOptions) -> Iterator[Chunk]:
        """The chunks in reading order, each made as it is asked for."""
        cutter = Cutter(self._document, options)
        waiting: tuple[Section, Cut] | None = None  # Headings with no text of their own go with their first child.
        for section in self._sections:
            if section.start == section.end:
                continue
            cuts = cutter.cut(section)
            if waiting and (joined := cutter.join(waiting[1], cuts[0])):
                cuts[0] = joined
            elif waiting:
                yield self._chunk(*waiting)
            waiting = (section, cuts.pop()) if section.children and not section.body else None
            for cut in cuts:
                yield self._chunk(section, cut)
        if waiting:
            yield self._chunk(*waiting)

    def _chunk(self, section: Section, cut: Cut) -> Chunk:
        document, places, (start, end, prefix) = self._document, self._places, cut
        content = prefix + document.text[start:end]
        untitled = _BEFORE_HEADINGS if len(self._sections) > 1 else _NO_HEADINGS
        return Chunk(
            id=str(uuid.uuid5(_NAMESPACE, f"{document.metadata.sha256} {start} {content}")),
            hierarchy=" > ".join(section.titles) or untitled,
            level=section.level,
            content=content,
            references=places.references(start, end),
            start=start,
            end=end,
            boxes=places.boxes(start, end),
            source=document.path,
            warnings=places.codes(start, end),
        )


def to_chunks(document: ExtractedDocument, options: ExportOptions | None = None) -> list[Chunk]:
    return list(Chunker(document).chunks(options or ExportOptions()))


def chunks_json(chunks: Iterable[Chunk]) -> str:
    """A list with one chunk on each line."""
    lines = (encode(chunk._asdict() | {"boxes": boxes_data(chunk.boxes)}) for chunk in chunks)
    return "[" + ",".join(f"\n{line}" for line in lines) + "\n]\n"
