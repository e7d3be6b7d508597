"""What an extractor provides. Cleaning, ids, sections, joining and counting are the pipeline's work."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from inspector.checks.secrets import Secrets
from inspector.intake import Source
from inspector.model import Block, Box, DocumentWarning, Font, Options, Page, Properties


class MarkdownSource(NamedTuple):
    """The source of a file that already is Markdown."""

    text: str


# A warning without a reference is about the block yielded last.
Item = Block | DocumentWarning | Properties | MarkdownSource


class FlowExtractor(Protocol):
    """A module that reads a format without pages. It is imported in workers only."""

    def read(self, source: Source, options: Options) -> Iterator[Item]: ...


class PictureSource(Protocol):
    """An extractor whose blocks have a `picture` key also provides this."""

    def picture(self, source: Source, options: Options, key: str) -> tuple[bytes, str]:
        """The picture as a file's content, and that file's extension with its dot."""


@dataclass(frozen=True, slots=True)
class Overview:
    """What is known of a paged file before any page is read."""

    properties: Properties
    labels: tuple[str | None, ...]  # One for each page.
    warnings: tuple[DocumentWarning, ...] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)  # For the extractor's own later stages.


@dataclass(frozen=True, slots=True)
class PageContent:
    page: Page
    blocks: tuple[Block, ...] = ()
    warnings: tuple[DocumentWarning, ...] = ()
    recognisable: bool = False  # `--ocr auto` has work to do here.
    notes: Mapping[str, Any] = field(default_factory=dict)  # For the extractor's own later stages.
    # Costly findings. They join the answers if the page is read again.
    kept: Mapping[str, Any] = field(default_factory=dict)
    secrets: Secrets = field(default=frozenset(), repr=False)  # Set by the pipeline.


@dataclass(frozen=True, slots=True)
class Question:
    """A doubt that is settled once for the whole document, such as whether a font is garbled.

    Unless the answer is None, its pages are read again with the answer under its key.
    """

    key: str
    pages: tuple[int, ...]
    evidence: Any


class Bitmap(NamedTuple):
    """Rows of RGB bytes without padding, of a page or an area whose size in points is also given."""

    width: int
    height: int
    samples: bytes
    page_width: float
    page_height: float


class PageReader(Protocol):
    """An open paged file, in a worker."""

    def overview(self) -> Overview: ...

    def read_page(self, number: int, answers: Mapping[str, Any], recognise: bool) -> PageContent: ...

    def answer(self, question: Question) -> Any: ...

    def render(self, number: int, width: int, area: Box | None = None) -> Bitmap:
        """The page or an area of it, about this many pixels wide, with redacted regions masked."""

    def words(self, number: int) -> list[tuple[Box, str]]:
        """The page's words that are not redacted."""


class PagedExtractor(Protocol):
    """A module that reads a format with pages. The caller's process imports it too, so it loads its parser late."""

    def open_pages(self, source: Source, options: Options) -> PageReader:
        """Called in a worker before each task, so it keeps the last file open."""

    def questions(self, pages: Sequence[PageContent]) -> Sequence[Question]: ...

    def fonts(self, pages: Sequence[PageContent]) -> Sequence[Font]: ...

    def finish(self, pages: Sequence[PageContent], overview: Overview) -> Sequence[PageContent]:
        """The last pass over all pages: running headers, heading levels and the outline.

        It may run again on the same input. Blocks keep their ids; one that it adds needs an id of its own.
        """
