"""Our side of a comparison: the document's text, and after it the text of the layers that it leaves out."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from inspector.comparison.tokens import Words
from inspector.export.provenance import ProvenanceIndex
from inspector.model import DOCUMENT, Block, BlockKind, Box, ExtractedDocument, Layer, Part, Run, Verdict
from inspector.model.joining import in_text, placed_runs

# Letters differ in width, so the place of the page's edge in a run is known only to within a few.
_EDGE_LETTERS = 3


class Segment(NamedTuple):
    """A block's text, or a stretch of its runs that the text leaves out."""

    words: range
    part: int  # An index into `Ours.parts`.
    block: Block
    offset: int  # Where it stands, or would stand, in the document's text.
    needed: bool  # To lack it is a loss.
    aside: tuple[Run, ...] = ()  # Its runs, if the text leaves them out.

    @property
    def layer(self) -> Layer:
        return (self.aside or self.block.runs)[0].layer


def _asides(block: Block, include: Set[Layer]) -> Iterator[tuple[tuple[Run, ...], str]]:
    """The runs that the text leaves out, in stretches of one layer, each with its text."""
    firsts = {cell.start for cell in block.cells}
    for layer, group in groupby(enumerate(block.runs), lambda pair: not in_text(pair[1], include) and pair[1].layer):
        if layer:
            runs = list(group)
            yield tuple(run for _, run in runs), "".join(" " * (at in firsts) + run.text for at, run in runs)


def _needed(block: Block, include: Set[Layer]) -> bool:
    """Tools differ on purpose in keeping running headers and the descriptions of pictures."""
    shown = (run for run in block.runs if in_text(run, include) and run.text.strip())
    return block.kind is not BlockKind.IMAGE and any(run.layer is not Layer.FURNITURE for run in shown)


def _overflow(box: Box, sheet: Box) -> float:
    """The share of a box that lies off the page."""
    inside = sheet.contains(box.x0, box.y0) and sheet.contains(box.x1, box.y1)
    return 0 if inside or not box.area else 1 - box.overlap(sheet) / box.area


class Ours:
    def __init__(self, document: ExtractedDocument, pages: Set[int] | None) -> None:
        self.document, self.places = document, ProvenanceIndex(document)
        self.parts = [part for part in document.all_parts if pages is None or part.page_number in pages]
        self.parts = self.parts or [Part(DOCUMENT, "")]
        self.spans: list[tuple[int, int]] = []  # Of each part in the document's text.
        found = list(self._read())
        texts, end = [document.text], len(document.text)
        stretches = []
        for segment, text in found:
            start = end + 1 if segment.aside else segment.offset
            stretches.append((start, start + len(text)))
            if segment.aside:
                texts.append(text)
                end = start + len(text)
        self.words = Words("\n".join(texts))
        segments = (
            one._replace(words=self.words.between(*span)) for (one, _), span in zip(found, stretches, strict=True)
        )
        self.segments = sorted((one for one in segments if one.words), key=lambda one: one.words.start)
        self._firsts = [segment.words.start for segment in self.segments]

    def _read(self) -> Iterator[tuple[Segment, str]]:
        document = self.document
        placed = {id(one.block): one for one in self.places.blocks}
        recognised = {page.number for page in document.pages if page.recognised}
        offset = 0
        for number, part in enumerate(self.parts):
            for block in part.blocks:
                if shown := placed.get(id(block)):
                    segment = Segment(range(0), number, block, shown.start, _needed(block, document.include))
                    yield segment, document.text[shown.start : shown.end]
                    offset = shown.end
                for runs, text in _asides(block, document.include):
                    # Where OCR stands in for garbled text, that text is best shown against what OCR read.
                    if runs[0].layer is not Layer.GARBLED or part.page_number not in recognised:
                        yield Segment(range(0), number, block, offset, False, runs), text
            self.spans.append((offset - len(part.text), offset))

    @property
    def secrets(self) -> list[range]:
        """The redacted stretches, unless the text includes them."""
        return [one.words for one in self.segments if one.aside and one.layer is Layer.REDACTED]

    def segment_of(self, word: int) -> Segment:
        return self.segments[bisect_right(self._firsts, word) - 1]

    @cached_property
    def optional_words(self) -> set[int]:
        """Words of the text that are form: list markers, a Markdown file's markup, and what the page cuts off."""
        optional = self.words.markup() if self.document.markdown is not None else set()
        for segment in self.segments:
            if (marker := segment.block.marker) and self.document.text.startswith(marker, segment.offset):
                optional.update(self.words.between(segment.offset, segment.offset + len(marker)))
        return optional | self.clipped_words

    @cached_property
    def clipped_words(self) -> set[int]:
        """Words that run over the edge of their page. Some tools keep them whole, and others keep what shows."""
        sheets = {
            page.number: Box(0, 0, page.width, page.height)
            for page in self.document.pages
            if page.width and page.height
        }
        clipped: set[int] = set()
        for placed in self.places.blocks if sheets else ():
            sheet = sheets.get(placed.part.page_number or 0)
            if sheet and any(run.box and _overflow(run.box, sheet) for run in placed.block.runs):
                for start, end, run in placed_runs(placed, self.document.include):
                    if run.box and (share := _overflow(run.box, sheet)):
                        reach = round((end - start) * share) + _EDGE_LETTERS
                        if run.box.x1 > sheet.x1:
                            start = max(start, end - reach)
                        elif run.box.x0 < 0:
                            end = min(end, start + reach)
                        clipped.update(range(bisect_right(self.words.ends, start), self.words.between(start, end).stop))
        return clipped

    def guarded_parts(self) -> list[int]:
        """The parts that hold redacted text, or that could hold some without our knowing."""
        if Layer.REDACTED in self.document.include:
            return []
        unread = {page.number for page in self.document.pages if page.verdict in (None, Verdict.UNREADABLE)}
        return [
            number
            for number, part in enumerate(self.parts)
            if part.page_number in unread
            or any(run.layer is Layer.REDACTED for block in part.blocks for run in block.runs)
        ]

    def borders_on_unread(self, before: int | None, after: int | None) -> bool:
        """Whether pages that were not asked for lie between two of our words. None stands for the file's ends."""
        total = self.document.metadata.page_count or 0
        if len(self.parts) >= total:
            return False
        first = -1 if before is None else self.segment_of(before).part
        last = len(self.parts) if after is None else self.segment_of(after).part
        start = 0 if before is None else self.parts[first].page_number or 0
        stop = total + 1 if after is None else self.parts[last].page_number or 0
        return stop - start != last - first
