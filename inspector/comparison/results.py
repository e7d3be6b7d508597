"""What goes into a comparison and what comes out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from inspector.export.provenance import PageBox
from inspector.intake import Source
from inspector.model import Options, Reference


class ComparisonEngine(NamedTuple):
    """Another extractor, and the kinds of file that it reads."""

    title: str
    kinds: tuple[str, ...]
    read: Callable[[Source, Options], str] | None = None  # In a worker. The built-in PDF engines go page by page.


@dataclass(frozen=True, slots=True)
class OtherText:
    """Another tool's text of a document. It may hold redacted text: show `Comparison.other_text`, never this."""

    name: str
    text: str = field(repr=False)
    chunked: bool = False  # It was joined from chunks, which repeat text on purpose.
    pages: frozenset[int] | None = None  # The only pages that it is meant to hold.


class DifferenceKind(StrEnum):
    LOST = "lost"
    GARBLED = "garbled"
    ADDED = "added"
    REORDERED = "reordered"
    HIDDEN = "hidden"
    REDACTED = "redacted"

    @property
    def caption(self) -> str:
        return f"Carries {self} text" if self in (DifferenceKind.HIDDEN, DifferenceKind.REDACTED) else self.capitalize()


LOSSES = frozenset({DifferenceKind.LOST, DifferenceKind.GARBLED})


class Difference(NamedTuple):
    """`ours` is `document.text[start:end]` and `theirs` is `other_text[other_start:other_end]`. One may be empty."""

    kind: DifferenceKind
    reference: Reference
    block: str | None
    message: str
    ours: str
    theirs: str
    start: int
    end: int
    other_start: int
    other_end: int
    boxes: list[PageBox]


class PartComparison(NamedTuple):
    """Where one part is in each text. The parts' spans of the other text follow one another and cover all of it."""

    agreement: float  # From 0 to 1: the share of the letters on both sides that no difference touches.
    start: int
    end: int
    other_start: int
    other_end: int
    differences: list[Difference]


@dataclass(frozen=True, slots=True)
class Comparison:
    other_name: str
    other_text: str = field(repr=False)  # With redacted text masked.
    parts: Mapping[Reference, PartComparison] = field(repr=False)  # By reference, in reading order.
    agreement: float

    @property
    def differences(self) -> list[Difference]:
        return [difference for part in self.parts.values() for difference in part.differences]

    @property
    def has_loss(self) -> bool:
        return any(difference.kind in LOSSES for difference in self.differences)
