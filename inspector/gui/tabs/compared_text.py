"""What the Compare tab needs of a comparison, whether it shows two texts side by side or a redline."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.comparison import LOSSES, Comparison, Difference, DifferenceKind, PartComparison
from inspector.export.provenance import ProvenanceIndex
from inspector.gui.state.attachments import shown_parts
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.location import Location
from inspector.gui.state.memory import small_pieces
from inspector.model import ExtractedDocument
from inspector.model.page_status import PageStatus


class DifferenceRange(NamedTuple):
    """Where a difference lies in a text."""

    start: int
    stop: int
    difference: Difference


def ranges_within(ranges: Sequence[DifferenceRange], base: int, start: int, stop: int) -> Iterator[DifferenceRange]:
    """Those of these sorted ranges that may touch `start` to `stop`. All offsets but the ranges' count from `base`."""
    first = max(bisect_right(ranges, base + start, key=lambda one: one.start) - 1, 0)
    for at in range(first, len(ranges)):
        one = ranges[at]
        if one.start >= base + stop:
            return
        yield DifferenceRange(one.start - base, one.stop - base, one.difference)


def _status(part: PartComparison | None, of_versions: bool) -> PageStatus:
    """What one version lacks of another is a change, and no fault."""
    kinds = {difference.kind for difference in part.differences} if part else set()
    if not of_versions and kinds & {*LOSSES, DifferenceKind.REDACTED}:
        return PageStatus.ERROR
    return PageStatus.WARNING if kinds else PageStatus.GOOD if part else PageStatus.BLANK


class ComparedText(ABC):
    """A comparison ready to show. The time to make it grows with the document."""

    contents: Contents

    def __init__(self, document: ExtractedDocument, comparison: Comparison) -> None:
        self.comparison, self.differences, self.causes = comparison, comparison.differences, comparison.causes
        self._parts, self._places = shown_parts(document), ProvenanceIndex(document)
        self.statuses = [_status(comparison.parts.get(part.reference), comparison.of_versions) for part in self._parts]

    @abstractmethod
    def highlights(self, cell: Cursor, start: int, stop: int) -> Iterator[DifferenceRange]:
        """The differences in a range of a block or a cell of the view, with their offsets in it."""

    @abstractmethod
    def cursor_at(self, difference: Difference) -> Cursor | None:
        """The place in the view of a difference."""

    @abstractmethod
    def cursor_of(self, location: Location) -> Cursor | None:
        """The place in the view of one of the document's blocks."""

    @abstractmethod
    def location(self, cursor: Cursor) -> Location:
        """The document's block for a place in the view."""

    def location_of(self, difference: Difference) -> Location:
        part = self.contents.positions.get(difference.reference, 0)
        blocks = (at for at, block in enumerate(self._parts[part].blocks) if block.id == difference.block)
        boxes = tuple(box for page, box in difference.boxes if page == self._parts[part].page_number)
        return Location(part, next(blocks, None) if difference.block else None, boxes=boxes)

    def pieces(self) -> Iterator[object]:
        """The many small objects that this holds, for `free_gradually`."""
        yield from small_pieces(self._parts)
        yield from small_pieces(self.contents.parts)
        yield from self._places.blocks
        yield from self.differences
