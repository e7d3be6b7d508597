"""What an extraction tells its caller as it goes. All of it is immutable plain data."""

from __future__ import annotations

from dataclasses import dataclass

from inspector.model import DocumentWarning, ExtractedDocument, Page, Part


@dataclass(frozen=True, slots=True)
class Opened:
    """A provisional document: a paged file's unread pages, or the start of any other file."""

    document: ExtractedDocument


@dataclass(frozen=True, slots=True)
class PageRead:
    """A page arrives at once as provisional, again whenever it is revised, and last as final."""

    page: Page
    part: Part
    warnings: tuple[DocumentWarning, ...]
    final: bool = False


@dataclass(frozen=True, slots=True)
class Progress:
    stage: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Finished:
    document: ExtractedDocument


Event = Opened | PageRead | Progress | Finished
