"""Where a span of a document's text comes from: its blocks, references, boxes and warnings."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from inspector.model import DOCUMENT, Box, Code, DocumentWarning, ExtractedDocument, Reference
from inspector.model.joining import PlacedBlock, placed_blocks, placed_runs

_START, _END = attrgetter("start"), attrgetter("end")


class TextSpan(NamedTuple):
    """`text[start:end]`"""

    start: int
    end: int


class PageBox(NamedTuple):
    page: int
    box: Box


class _BoxedRun(NamedTuple):
    start: int
    end: int
    box: Box


class ProvenanceIndex:
    """Looks up spans of one document's text. It caches the boxes of each block that it has seen."""

    def __init__(self, document: ExtractedDocument) -> None:
        self.document = document
        self.blocks = list(placed_blocks(document))
        self._has_pages = any(part.page_number for part in document.all_parts)
        self._runs: dict[int, list[_BoxedRun]] = {}

    def within(self, start: int, end: int) -> list[PlacedBlock]:
        return self.blocks[bisect_right(self.blocks, start, key=_END) : bisect_left(self.blocks, end, key=_START)]

    def references(self, start: int, end: int) -> list[Reference]:
        return list(dict.fromkeys(placed.part.reference for placed in self.within(start, end)))

    def boxes(self, start: int, end: int) -> list[PageBox]:
        """A box for each block's share of the span, and another where a block continues in the next column."""
        found = []
        for placed in self.within(start, end) if self._has_pages else ():
            runs = self._boxed_runs(placed)
            groups: list[list[Box]] = []
            for run in runs[bisect_right(runs, start, key=_END) : bisect_left(runs, end, key=_START)]:
                if not groups or (run.box.y1 <= groups[-1][-1].y0 and not placed.block.cells):
                    groups.append([])
                groups[-1].append(run.box)
            found += [PageBox(placed.part.page_number or 1, Box.around(group)) for group in groups]
        return found

    def codes(self, wanted: Sequence[TextSpan]) -> list[Code]:
        """The codes of the warnings that touch any of these spans."""

        def touches(spans: list[TextSpan], span: TextSpan) -> bool:
            at = bisect_right(spans, span.start, key=_END)
            return at < len(spans) and spans[at].start < span.end

        return [code for code, spans in self._warning_spans.items() if any(touches(spans, one) for one in wanted)]

    def _boxed_runs(self, placed: PlacedBlock) -> list[_BoxedRun]:
        if placed.start not in self._runs:
            every = placed_runs(placed, self.document.include)
            runs = [_BoxedRun(start, end, run.box) for start, end, run in every if run.box]
            if not runs and placed.block.box:
                runs = [_BoxedRun(placed.start, placed.end, placed.block.box)]
            self._runs[placed.start] = runs
        return self._runs[placed.start]

    @cached_property
    def _warning_spans(self) -> dict[Code, list[TextSpan]]:
        """For each code, the spans that its warnings are about, sorted and merged."""
        spans: dict[Code, list[TextSpan]] = {}
        named = dict(self._named_spans()) if self.document.warnings else {}
        for warning in self.document.warnings:
            spans.setdefault(warning.code, []).extend(self._spans(warning, named))
        return {code: merge_spans(own) for code, own in spans.items()}

    def _named_spans(self) -> Iterator[tuple[str, TextSpan]]:
        """The span of each block id and reference. One that has no text overlaps both of its neighbours slightly."""
        at = 0
        for part in self.document.all_parts:
            first = at
            for block in part.blocks:
                if at < len(self.blocks) and self.blocks[at].block is block:
                    yield block.id, TextSpan(self.blocks[at].start, self.blocks[at].end)
                    at += 1
                else:
                    yield block.id, self._gap(at)
            yield (
                part.reference,
                TextSpan(self.blocks[first].start, self.blocks[at - 1].end) if at > first else self._gap(at),
            )
        yield from self._member_spans()

    def _member_spans(self) -> Iterator[tuple[str, TextSpan]]:
        """A warning about a whole file is about that file's own text, and not that of its attachments."""
        if not self.document.attachments:
            yield DOCUMENT, TextSpan(0, len(self.document.text))
            return
        for route, group in groupby(self.blocks, lambda placed: placed.part.reference.attachments):
            own = list(group)
            yield DOCUMENT.under(route), TextSpan(own[0].start, own[-1].end)

    def _gap(self, at: int) -> TextSpan:
        start = self.blocks[at - 1].end - 1 if at else 0
        return TextSpan(start, self.blocks[at].start + 1 if at < len(self.blocks) else start + 1)

    def _spans(self, warning: DocumentWarning, named: dict[str, TextSpan]) -> list[TextSpan]:
        if not (whole := named.get(warning.block or "") or named.get(warning.reference)):
            return []
        own = (placed for placed in self.within(whole.start, whole.end) if placed.part.reference == warning.reference)
        runs = (run for placed in own for run in self._boxed_runs(placed)) if warning.boxes else ()
        return [TextSpan(run.start, run.end) for run in runs if any(map(run.box.overlap, warning.boxes))] or [whole]


def merge_spans(spans: Iterable[TextSpan]) -> list[TextSpan]:
    """The spans in order, with those that touch or overlap merged."""
    found: list[TextSpan] = []
    for span in sorted(spans):
        if found and span.start <= found[-1].end:
            found[-1] = TextSpan(found[-1].start, max(span.end, found[-1].end))
        else:
            found.append(span)
    return found
