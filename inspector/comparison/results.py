"""What goes into a comparison and what comes out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from inspector.export.provenance import PageBox
from inspector.intake import Source
from inspector.model import Options, Reference
from inspector.model.phrases import QUOTE_LENGTH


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
    MISPLACED = "misplaced"
    # Between two versions of a document there are only these.
    DELETED = "deleted"
    INSERTED = "inserted"

    @property
    def caption(self) -> str:
        return f"Carries {self} text" if self in (DifferenceKind.HIDDEN, DifferenceKind.REDACTED) else self.capitalize()


LOSSES = frozenset({DifferenceKind.LOST, DifferenceKind.GARBLED, DifferenceKind.MISPLACED, DifferenceKind.DELETED})


class Cause(StrEnum):
    """What a difference comes down to. The gravest come first."""

    caption: str

    def __new__(cls, code: str, caption: str = "") -> Cause:
        member = str.__new__(cls, code)
        member._value_, member.caption = code, caption
        return member

    REDACTED_TEXT = "redacted-text", "Redacted text carried along"
    LOST_PAGES = "lost-pages", "Lost pages"
    LOST_PARTS = "lost-parts", "Lost sections, sheets or slides"
    GARBLED_FONT = "garbled-font", "A garbled font or encoding"
    LOST_TABLES = "lost-tables", "Lost tables or cells"
    LOST_NOTES = "lost-notes", "Lost notes"
    LOST_TEXT = "lost-text", "Lost text"
    CHANGED_SIGNS = "changed-signs", "Changed signs"
    OTHER_ROW = "other-row", "Values in another row"
    OTHER_COLUMN = "other-column", "Values in another column"
    CHANGED_WORDS = "changed-words", "Changed words"
    HIDDEN_TEXT = "hidden-text", "Hidden text carried along"
    MIXED_COLUMNS = "mixed-columns", "Mixed columns"
    MISSING_SPACES = "missing-spaces", "Missing spaces"
    MOVED_TEXT = "moved-text", "Text in another order"
    ADDED_TEXT = "added-text", "Added text"
    DELETIONS = "deletions", "Deletions"
    INSERTIONS = "insertions", "Insertions"


class CauseCount(NamedTuple):
    cause: Cause
    places: int
    reference: Reference  # Of the example.
    example: str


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
    cause: Cause


def count_causes(differences: Iterable[Difference], joined_words: CauseCount | None) -> list[CauseCount]:
    """The gravest cause first, each with its longest difference as the example."""
    groups: dict[Cause, list[Difference]] = {cause: [] for cause in Cause}
    for difference in differences:
        groups[difference.cause].append(difference)
    counts = []
    for cause, own in groups.items():
        if joined_words and cause is joined_words.cause:
            counts.append(joined_words._replace(places=joined_words.places + len(own)))
        elif own:
            example = max(own, key=lambda one: min(len(one.ours or one.theirs), QUOTE_LENGTH))
            counts.append(CauseCount(cause, len(own), example.reference, example.message))
    return counts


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
    joined_words: CauseCount | None = None  # Missing spaces, which lose no letter and so are no differences.
    of_versions: bool = False  # The other side is another version of the document.

    @property
    def causes(self) -> list[CauseCount]:
        return count_causes(self.differences, self.joined_words)

    @property
    def differences(self) -> list[Difference]:
        return [difference for part in self.parts.values() for difference in part.differences]

    @property
    def has_loss(self) -> bool:
        return any(difference.kind in LOSSES for difference in self.differences)
