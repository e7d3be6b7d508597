"""From a stretch of a document's text to its blocks, references, boxes and warnings."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from inspector.model import DOCUMENT, Box, Code, DocumentWarning, ExtractedDocument, Reference
from inspector.model.joining import PlacedBlock, placed_blocks, placed_runs

Span = tuple[int, int]
_START, _END = itemgetter(0), itemgetter(1)


class PageBox(NamedTuple):
    page: int
    box: Box


class _BoxedRun(NamedTuple):
    start: int
    end: int
    box: Box


class ProvenanceIndex:
    """An index of one document. What it has looked up once, it keeps."""

    def __init__(self, document: ExtractedDocument) -> None:
        self.document = document
        self.blocks = list(placed_blocks(document))
        self._runs: dict[int, list[_BoxedRun]] = {}

    def within(self, start: int, end: int) -> list[PlacedBlock]:
        return self.blocks[bisect_right(self.blocks, start, key=_END) : bisect_left(self.blocks, end, key=_START)]

    def references(self, start: int, end: int) -> list[Reference]:
        return list(dict.fromkeys(placed.part.reference for placed in self.within(start, end)))

    def boxes(self, start: int, end: int) -> list[PageBox]:
        """A box for each block's share of the stretch, and another where a block goes on in the next column."""
        found = []
        for placed in self.within(start, end) if self.document.pages else ():
            runs = self._boxed_runs(placed)
            groups: list[list[Box]] = []
            for *_, box in runs[bisect_right(runs, start, key=_END) : bisect_left(runs, end, key=_START)]:
                if not groups or (box.y1 <= groups[-1][-1].y0 and not placed.block.cells):
                    groups.append([])
                groups[-1].append(box)
            found += [PageBox(placed.part.page_number or 1, Box.around(group)) for group in groups]
        return found

    def codes(self, start: int, end: int) -> list[Code]:
        """The codes of the warnings that touch the stretch."""
        return [
            code
            for code, spans in self._warned.items()
            if (at := bisect_right(spans, start, key=_END)) < len(spans) and spans[at][0] < end
        ]

    def _boxed_runs(self, placed: PlacedBlock) -> list[_BoxedRun]:
        if placed.start not in self._runs:
            every = placed_runs(placed, self.document.include)
            runs = [_BoxedRun(start, end, run.box) for start, end, run in every if run.box]
            if not runs and placed.block.box:
                runs = [_BoxedRun(placed.start, placed.end, placed.block.box)]
            self._runs[placed.start] = runs
        return self._runs[placed.start]

    @cached_property
    def _warned(self) -> dict[Code, list[Span]]:
        """For each code, the stretches that its warnings are about, in order and apart."""
        spans: dict[Code, list[Span]] = {}
        named = dict(self._named_spans()) if self.document.warnings else {}
        for warning in self.document.warnings:
            spans.setdefault(warning.code, []).extend(self._spans(warning, named))
        return {code: united(own) for code, own in spans.items()}

    def _named_spans(self) -> Iterator[tuple[str, Span]]:
        """The stretch of each block id and reference. What has no text touches its neighbours on both sides."""
        at = 0
        for part in self.document.all_parts:
            first = at
            for block in part.blocks:
                if at < len(self.blocks) and self.blocks[at].block is block:
                    yield block.id, self.blocks[at][:2]
                    at += 1
                else:
                    yield block.id, self._gap(at)
            yield part.reference, (self.blocks[first].start, self.blocks[at - 1].end) if at > first else self._gap(at)
        yield DOCUMENT, (0, len(self.document.text))

    def _gap(self, at: int) -> Span:
        start = self.blocks[at - 1].end - 1 if at else 0
        return start, self.blocks[at].start + 1 if at < len(self.blocks) else start + 1

    def _spans(self, warning: DocumentWarning, named: dict[str, Span]) -> list[Span]:
        if not (whole := named.get(warning.block or "") or named.get(warning.reference)):
            return []
        own = (placed for placed in self.within(*whole) if placed.part.reference == warning.reference)
        runs = (run for placed in own for run in self._boxed_runs(placed)) if warning.boxes else ()
        return [run[:2] for run in runs if any(map(run.box.overlap, warning.boxes))] or [whole]


def united(spans: Iterable[Span]) -> list[Span]:
    """The same stretches in order, with those that touch made one."""
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1]:
            start, before = found.pop()
            end = max(end, before)
        found.append((start, end))
    return found
