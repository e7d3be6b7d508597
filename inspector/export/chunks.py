"""Chunks for search and language models: by section, each with its place and its warnings."""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from inspector.export.joined_text import JoinedText
from inspector.export.json import boxes_data, encode
from inspector.export.options import ExportOptions
from inspector.export.provenance import PageBox
from inspector.export.sections import Section, sections
from inspector.export.splitting import ChunkSpan, SectionSplitter
from inspector.model import Code, ExtractedDocument, Reference

_NO_HEADINGS, _BEFORE_HEADINGS = "Full Document", "Start of Document"
# Ids are UUIDs, because some vector stores take nothing else.
_NAMESPACE = uuid.UUID("4f0c8d55-6f0b-4c55-9d0e-7b1a52d3c9e6")


class Chunk(NamedTuple):
    id: str
    hierarchy: str
    level: int
    # `document.text[start:end]`, joined across page breaks. A repeated heading, caption and header may come first.
    content: str
    references: list[Reference]
    start: int
    end: int
    boxes: list[PageBox]
    source: str
    warnings: list[Code]


class _PendingHeading(NamedTuple):
    """A heading with no text of its own. It joins the first chunk of its first subsection, if there is room."""

    section: Section
    span: ChunkSpan


class Chunker:
    """Caches the sections and the boxes, so that a document is quick to split again with other options."""

    def __init__(self, document: ExtractedDocument) -> None:
        self._document = document
        self._text = JoinedText(document)
        self._sections = sections(self._text.document, self._text.blocks)

    def chunks(self, options: ExportOptions) -> Iterator[Chunk]:
        """The chunks in reading order, each made as it is asked for."""
        splitter = SectionSplitter(self._text.document, options)
        waiting: _PendingHeading | None = None
        for section in self._sections:
            if section.start == section.end:
                continue
            spans = self._split(splitter, section)
            if waiting and (joined := splitter.join(waiting.span, spans[0])):
                spans[0] = joined
            elif waiting:
                yield self._chunk(waiting.section, waiting.span)
            waiting = _PendingHeading(section, spans.pop()) if section.children and not section.body else None
            chunks = (self._chunk(section, span) for span in spans)
            yield from sorted(chunks, key=attrgetter("start")) if self._text.displaced else chunks
        if waiting:
            yield self._chunk(waiting.section, waiting.span)

    def _split(self, splitter: SectionSplitter, section: Section) -> list[ChunkSpan]:
        """A note or footer that was taken out of a paragraph, list or table shares no chunk with other text."""
        displaced = self._text.displaced
        if not displaced:
            return splitter.split(section)
        stretches = groupby(section.blocks, lambda placed: placed.block.id in displaced and placed.block.id)
        return [
            span
            for at, (_, blocks) in enumerate(stretches)
            for span in splitter.split(
                replace(section, heading=None if at else section.heading, blocks=list(blocks)), at > 0
            )
        ]

    def _chunk(self, section: Section, span: ChunkSpan) -> Chunk:
        document, provenance = self._document, self._text.provenance
        sources = self._text.sources(span.start, span.end)
        start, end = sources[0].start, sources[-1].end
        content = span.prefix + self._text.document.text[span.start : span.end]
        untitled = _BEFORE_HEADINGS if len(self._sections) > 1 else _NO_HEADINGS
        return Chunk(
            id=str(uuid.uuid5(_NAMESPACE, f"{document.metadata.sha256} {start} {content}")),
            hierarchy=" > ".join(section.titles) or untitled,
            level=section.level,
            content=content,
            references=self._text.references(span.start, span.end),
            start=start,
            end=end,
            boxes=[box for source in sources for box in provenance.boxes(source.start, source.end)],
            source=document.path,
            warnings=provenance.codes(sources),
        )


def to_chunks(document: ExtractedDocument, options: ExportOptions | None = None) -> list[Chunk]:
    return list(Chunker(document).chunks(options or ExportOptions()))


def chunks_json(chunks: Iterable[Chunk]) -> str:
    """A list with one chunk on each line."""
    lines = (encode(chunk._asdict() | {"boxes": boxes_data(chunk.boxes)}) for chunk in chunks)
    return "[" + ",".join(f"\n{line}" for line in lines) + "\n]\n"
