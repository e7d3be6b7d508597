"""Our side of a comparison: the document's text, and after it the text of the layers that it leaves out."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from inspector.comparison.doubt import DoubtfulWords
from inspector.comparison.pairing.tokens import TokenizedText
from inspector.export.provenance import ProvenanceIndex, TextSpan
from inspector.model import DOCUMENT, Block, BlockKind, Box, ExtractedDocument, Layer, Part, Run, Verdict
from inspector.model.attachments import pages_by_reference
from inspector.model.joining import PlacedBlock, in_text, placed_runs
from inspector.model.packed_tables import run_kinds

# Letters differ in width, so we know only to within this many letters where the page's edge cuts a run.
_EDGE_LETTERS = 3


class TextSegment(NamedTuple):
    """A block's text, or consecutive runs of a block that the text leaves out."""

    words: range
    part: int  # An index into `DocumentText.parts`.
    block: Block
    offset: int  # Where it stands, or would stand, in the document's text.
    required: bool  # Whether it is a loss if the other text lacks it.
    excluded_runs: tuple[Run, ...] = ()  # Its runs, if the text leaves them out.

    @property
    def layer(self) -> Layer:
        return (self.excluded_runs or self.block.runs)[0].layer


class _SegmentText(NamedTuple):
    """A segment before its text is cut into words."""

    text: str
    block: Block
    offset: int
    excluded_runs: tuple[Run, ...] = ()


def _excluded_runs(block: Block, include: Set[Layer]) -> Iterator[tuple[tuple[Run, ...], str]]:
    """The runs that the text leaves out, grouped by layer, each with its text."""
    if all(in_text(run, include) for run in run_kinds(block)):
        return
    firsts = {cell.start for cell in block.cells}
    layers = [None if in_text(run, include) else run.layer for run in block.runs]
    for layer, group in groupby(range(len(layers)), layers.__getitem__):
        if layer:
            runs = {index: block.runs[index] for index in group}
            yield tuple(runs.values()), "".join(" " * (index in firsts) + run.text for index, run in runs.items())


def _is_required(block: Block, include: Set[Layer]) -> bool:
    """Running headers and the descriptions of pictures are optional, since many tools drop them on purpose."""
    shown = (run for run in block.runs if in_text(run, include) and run.text.strip())
    return block.kind is not BlockKind.IMAGE and any(run.layer is not Layer.FURNITURE for run in shown)


def _is_redacted(part: Part) -> bool:
    return any(run.layer is Layer.REDACTED for block in part.blocks for run in run_kinds(block))


def _overflow(box: Box, page_box: Box) -> float:
    """The share of a box that lies off the page."""
    inside = page_box.contains(box.x0, box.y0) and page_box.contains(box.x1, box.y1)
    return 0 if inside or not box.area else 1 - box.overlap(page_box) / box.area


def _part_texts(
    document: ExtractedDocument, part: Part, start: int, placed: Mapping[int, PlacedBlock]
) -> Iterator[_SegmentText]:
    """The text of each segment of a part. `start` is where the part before it ends in the document's text."""
    for block in part.blocks:
        if shown := placed.get(id(block)):
            yield _SegmentText(document.text[shown.start : shown.end], block, shown.start)
            start = shown.end
        for runs, text in _excluded_runs(block, document.include):
            yield _SegmentText(text, block, start, runs)


class DocumentText:
    """`words` holds the words of the document's text, followed by those of the layers that the text leaves out."""

    def __init__(self, document: ExtractedDocument, pages: Set[int] | None) -> None:
        self.document, self.provenance = document, ProvenanceIndex(document)

        def is_compared(part: Part) -> bool:
            return pages is None or (part.page_number in pages and not part.reference.attachments)

        # An attachment that is not compared is still kept for its secrets, which the other text may repeat.
        chosen = [
            part
            for part in document.all_parts
            if is_compared(part) or (part.reference.attachments and _is_redacted(part))
        ]
        self._pages = pages_by_reference(document)
        self.parts = chosen or [Part(DOCUMENT, "")]
        self._own_parts = sum(not part.reference.attachments for part in self.parts)
        self.spans: list[TextSpan] = []  # Where each part is in the document's text.
        placed = {id(one.block): one for one in self.provenance.blocks}
        recognised = {reference for reference, page in self._pages.items() if page.recognised}
        texts, length, part_end = [document.text], len(document.text), 0
        found = []
        for number, part in enumerate(self.parts):
            for one in _part_texts(document, part, part_end, placed):
                if not one.excluded_runs:
                    start, part_end = one.offset, one.offset + len(one.text)
                elif one.excluded_runs[0].layer is Layer.GARBLED and part.reference in recognised:
                    continue  # Garbled text that OCR has replaced is best reported against what OCR read.
                else:
                    start, length = length + 1, length + 1 + len(one.text)
                    texts.append(one.text)
                found.append((number, one, TextSpan(start, start + len(one.text))))
            self.spans.append(TextSpan(part_end - len(part.text), part_end))
        self.words = TokenizedText("\n".join(texts))
        self.doubt = DoubtfulWords(self.provenance, self.words)
        segments = (
            TextSegment(
                words,
                number,
                one.block,
                one.offset,
                not one.excluded_runs
                and is_compared(self.parts[number])
                and _is_required(one.block, document.include)
                and not self.doubt.unreliable.issuperset(words),
                one.excluded_runs,
            )
            for number, one, span in found
            if (words := self.words.between(span.start, span.end))
        )
        self.segments = sorted(segments, key=lambda segment: segment.words.start)
        self._firsts = [segment.words.start for segment in self.segments]
        self.sizes = [0] * len(self.parts)  # The letters that each part requires of the other text.
        for segment in self.segments:
            self.sizes[segment.part] += self.words.size(segment.words) * segment.required

    @property
    def secrets(self) -> list[range]:
        """The words of each redacted segment, unless the text includes that layer."""
        return [one.words for one in self.segments if one.excluded_runs and one.layer is Layer.REDACTED]

    def segment_of(self, word: int) -> TextSegment:
        return self.segments[bisect_right(self._firsts, word) - 1]

    @cached_property
    def optional_words(self) -> set[int]:
        """Words that the other text may lack: list markers, markup, what the page cuts off, and our guesses."""
        optional = self.words.markup() if self.document.markdown is not None else set()
        if sources := {one.reference.attachments for one in self.document.attachments if one.markdown is not None}:
            markup = self.words.markup()
            optional = {at for at in markup if self.parts[self.segment_of(at).part].reference.attachments in sources}
        for segment in self.segments:
            if (marker := segment.block.marker) and self.document.text.startswith(marker, segment.offset):
                optional.update(self.words.between(segment.offset, segment.offset + len(marker)))
            if segment.block.continues and not segment.block.axes and not segment.excluded_runs:
                optional.update(self._repeated_header(segment))
        return optional | self.clipped_words | self.doubt.unreliable

    def _repeated_header(self, segment: TextSegment) -> range:
        """The words of the header rows of a table that goes on from an earlier page, which tools may drop."""
        rows = len({cell.row for cell in segment.block.cells if cell.header})
        lines = self.document.text[segment.offset : self.words.ends[segment.words[-1]]].split("\n")
        return self.words.between(segment.offset, segment.offset + len("\n".join(lines[:rows])))

    @cached_property
    def clipped_words(self) -> set[int]:
        """Words that run over the edge of their page. Some tools keep them whole, and others keep what shows."""
        page_boxes = {
            reference: Box(0, 0, page.width, page.height)
            for reference, page in self._pages.items()
            if page.width and page.height
        }
        clipped: set[int] = set()
        for placed in self.provenance.blocks if page_boxes else ():
            page_box = page_boxes.get(placed.part.reference)
            if page_box and any(run.box and _overflow(run.box, page_box) for run in placed.block.runs):
                for start, end, run in placed_runs(placed, self.document.include):
                    if run.box and (share := _overflow(run.box, page_box)):
                        reach = round((end - start) * share) + _EDGE_LETTERS
                        if run.box.x1 > page_box.x1:
                            start = max(start, end - reach)
                        elif run.box.x0 < 0:
                            end = min(end, start + reach)
                        clipped.update(range(bisect_right(self.words.ends, start), self.words.between(start, end).stop))
        return clipped

    def parts_to_mask(self) -> list[int]:
        """The parts that hold redacted text, or that could hold some without our knowing."""
        if Layer.REDACTED in self.document.include:
            return []
        unread = {reference for reference, page in self._pages.items() if page.verdict in (None, Verdict.UNREADABLE)}
        return [number for number, part in enumerate(self.parts) if part.reference in unread or _is_redacted(part)]

    def borders_on_unread(self, before: int | None, after: int | None) -> bool:
        """Whether pages that were not asked for lie between two of our words. None stands for the file's ends."""
        total = self.document.metadata.page_count or 0
        if self._own_parts >= total:
            return False
        first = -1 if before is None else self.segment_of(before).part
        last = min(len(self.parts) if after is None else self.segment_of(after).part, self._own_parts)
        start = 0 if before is None else self.parts[first].page_number or 0
        stop = total + 1 if last == self._own_parts else self.parts[last].page_number or 0
        return stop - start != last - first
