"""The extracted document."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from inspector.model.blocks import Block, Layer
from inspector.model.file_names import portable_name
from inspector.model.geometry import Box
from inspector.model.references import Reference
from inspector.model.warnings import DocumentWarning, Severity, worst

PART_SEPARATOR = "\n\n"
_LONGEST_FILE_NAME = 80  # Characters. File systems take 255 bytes, and most characters have up to three.


class Verdict(StrEnum):
    OK = "ok"
    OCR = "ocr"
    BLANK = "blank"
    MISSING = "missing"
    PARTIAL = "partial"
    GARBLED = "garbled"
    UNREADABLE = "unreadable"

    @property
    def untrusted(self) -> bool:
        """Whether the page shows words that its text layer does not give, which OCR can mend."""
        return self in (Verdict.MISSING, Verdict.PARTIAL, Verdict.GARBLED)


class Status(StrEnum):
    OK = "ok"
    EMPTY = "empty"
    ERROR = "error"
    UNREAD = "unread"  # Of an attachment that is only listed.


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    label: str | None = None
    verdict: Verdict | None = None  # None only while the page has not been read.
    width: float | None = None  # In points, as displayed.
    height: float | None = None
    recognised: bool = False  # OCR has been run on it.


@dataclass(frozen=True, slots=True)
class Part:
    """A page, a section, or the text before the first heading. A section's text starts with its heading."""

    reference: Reference
    text: str
    page_number: int | None = None
    section_title: str | None = None
    heading_level: int | None = None
    blocks: tuple[Block, ...] = field(default=(), repr=False)


class ExtraProperty(StrEnum):
    """Names in `Properties.extra` that code outside their format's adapter looks for."""

    SIGNATURES = "signatures"
    EARLIER_SAVES = "earlierSaves"
    CHANGED_BY = "revisedBy"


@dataclass(frozen=True, slots=True)
class Properties:
    """What a file says about itself. Dates are in ISO 8601."""

    title: str | None = None
    author: str | None = None
    created: str | None = None
    modified: str | None = None
    producer: str | None = None
    language: str | None = None
    encoding: str | None = None
    media_type: str | None = None  # Where the file tells it more exactly than its kind does.
    version: str | None = None  # Of the format, as `1.7` for a PDF.
    extra: tuple[tuple[str, str], ...] = ()  # Other names and values, as from front matter.


@dataclass(frozen=True, slots=True)
class Metadata(Properties):
    original_name: str = ""
    kind: str | None = None
    format_name: str | None = None  # The kind as people call it.
    size_bytes: int | None = None
    sha256: str | None = None
    part_count: int | None = None
    page_count: int | None = None
    character_count: int | None = None


@dataclass(frozen=True, slots=True)
class GlyphPicture:
    """Rows of ink from the top, with one byte from 0 to 255 for each pixel."""

    width: int
    height: int
    samples: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class DisputedGlyph:
    """A glyph whose shape is not the character that its font's map claims."""

    claim: str  # U+FFFD if the map gives none.
    shown: str  # U+FFFD if the shape is like no known character.
    mended: bool  # The shape is certain, and the text has `shown`.
    picture: GlyphPicture
    places: tuple[tuple[int, Box], ...] = field(repr=False)  # Page numbers and boxes, where a reader sees it.


@dataclass(frozen=True, slots=True)
class Font:
    """A font of a PDF, and what the checks made of it."""

    name: str  # As in `Style.font`.
    embedded: bool
    unicode_map: bool
    pages: tuple[int, ...]
    verdict: str  # ok, garbled or not-verified
    glyphs: tuple[DisputedGlyph, ...] = ()


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a file could not be read."""

    code: str
    message: str
    remedy: str
    limit: str | None = None  # The name, in `Limits`, of the limit that was passed.


@dataclass(frozen=True, slots=True)
class Attachment:
    """A child document. Its parts follow its parent's own, and its warnings are among its parent's."""

    reference: Reference  # To the child as a whole, as `attachment:2/document`.
    name: str
    status: Status
    metadata: Metadata
    error: Failure | None = None
    pages: tuple[Page, ...] = field(default=(), repr=False)
    fonts: tuple[Font, ...] = field(default=(), repr=False)
    markdown: str | None = field(default=None, repr=False)  # The source, if the file is Markdown.

    @property
    def file_name(self) -> str:
        """A name to save it under. It has no folders, and no character that a file system refuses."""
        last = re.split(r"[/\\]", self.name)[-1]
        return portable_name(last[-_LONGEST_FILE_NAME:].strip(". ") or "attachment")


@dataclass(frozen=True)
class ExtractedDocument:
    path: str
    status: Status
    metadata: Metadata
    text: str = field(default="", repr=False)
    all_parts: tuple[Part, ...] = field(default=(), repr=False)  # Also those without text, such as a scanned page.
    pages: tuple[Page, ...] = field(default=(), repr=False)
    warnings: tuple[DocumentWarning, ...] = ()
    error: Failure | None = None
    fonts: tuple[Font, ...] = field(default=(), repr=False)
    include: frozenset[Layer] = frozenset()  # The layers that were added to `text`.
    markdown: str | None = field(default=None, repr=False)  # The source, if the file is Markdown.
    attachments: tuple[Attachment, ...] = ()  # At any depth, each before its own attachments.
    saved_pictures: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # From JSON: block ids and paths.

    @property
    def parts(self) -> tuple[Part, ...]:
        """The parts that have text. Joined by an empty line, they are `text`."""
        return tuple(part for part in self.all_parts if part.text)

    @property
    def blocks(self) -> Iterator[Block]:
        """All blocks in reading order, whatever their layer."""
        return (block for part in self.all_parts for block in part.blocks)

    @property
    def severity(self) -> Severity | None:
        """The worst finding. Having no text counts as an error."""
        if self.status is not Status.OK:
            return Severity.ERROR
        return gravest.severity if (gravest := worst(self.warnings)) else None
