"""The text that the outline and the chunks are cut from, and the way back from it to the document's own text."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from inspector.export.provenance import ProvenanceIndex, TextSpan, merge_spans
from inspector.export.sections import Section
from inspector.model import ExtractedDocument, Reference
from inspector.model.continuation import BlockShare, joined
from inspector.model.joining import placed_blocks


class _Stretch(NamedTuple):
    """`start` and `end` are offsets in the joined text, and `source` is that of the same words in the document's."""

    start: int
    end: int
    source: int


class JoinedText:
    """A document with its blocks joined across pages."""

    def __init__(self, document: ExtractedDocument) -> None:
        self.provenance = ProvenanceIndex(document)
        result = joined(document)
        self.document, self.displaced, self._shares = result.document, result.displaced, result.shares
        self._same = self.document is document
        self.blocks = self.provenance.blocks if self._same else list(placed_blocks(self.document))
        self._stretches = [] if self._same else list(self._find_stretches())

    def _find_stretches(self) -> Iterator[_Stretch]:
        sources = {placed.block.id: placed.start for placed in self.provenance.blocks}
        for placed in self.blocks:
            whole = BlockShare(placed.block, 0, 0, placed.end - placed.start)
            for share in self._shares.get(placed.block.id, [whole]):
                start = placed.start + share.at
                yield _Stretch(start, start + share.length, sources[share.block.id] + share.skipped)

    def sources(self, start: int, end: int) -> list[TextSpan]:
        """The spans of the document's own text that make up this span of the joined text, in order."""
        if self._same:
            return [TextSpan(start, end)]
        first = bisect_right(self._stretches, start, key=attrgetter("end"))
        last = bisect_left(self._stretches, end, key=attrgetter("start"))
        return merge_spans(
            TextSpan(one.source + max(start - one.start, 0), one.source + min(end, one.end) - one.start)
            for one in self._stretches[first:last]
        )

    def references(self, start: int, end: int) -> list[Reference]:
        found = (self.provenance.references(span.start, span.end) for span in self.sources(start, end))
        return list(dict.fromkeys(reference for own in found for reference in own))

    def section_references(self, section: Section) -> list[Reference]:
        """Those of its text, after that of its heading if the page does not print it."""
        first = section.blocks[0]
        own = self.references(first.start, section.end) if section.end > first.start else []
        return list(dict.fromkeys([first.part.reference, *own])) if first.start == first.end else own
