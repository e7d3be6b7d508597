"""What an extractor provides. Cleaning, ids, sections, joining and counting are the pipeline's work."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from inspector.intake import Source
from inspector.model import Block, Box, DocumentWarning, Options, Properties, Reason, Reference
from inspector.page.content import EarlierText, FontAnswer, FontQuestion, Overview, PageContent, PriorResults


class MarkdownSource(NamedTuple):
    """The source of a file that already is Markdown."""

    text: str


class Secret(NamedTuple):
    """Words that the author meant to remove. Their repeats are masked. Those of redacted runs need not be reported."""

    text: str


class PartStart(NamedTuple):
    """The blocks that follow are on this sheet or slide. If the first is a heading, it gives the part its title."""

    reference: Reference


class AttachedFile(NamedTuple):
    """A file that a document holds. The pipeline unpacks it before it asks for the next item, and reads it later."""

    name: str  # Only ever shown.
    chunks: Iterable[bytes]  # Taken only if the limits allow it. An error from here is this attachment's alone.
    size: int | None = None  # If it is known beforehand.
    media_type: str | None = None  # Used where the name has no known extension.
    charset: str | None = None
    skipped: Reason | None = None  # Why it is only listed, as a signature is.


# A warning without a reference is about the block yielded last, unless it names an earlier one by its `block_id`.
Item = Block | PartStart | DocumentWarning | Properties | MarkdownSource | Secret | AttachedFile


class FlowExtractor(Protocol):
    """A module that reads a format without pages. It is imported in workers only."""

    def read(self, source: Source, options: Options) -> Iterator[Item]: ...


class PictureSource(Protocol):
    """An extractor whose blocks have a `picture` key also provides this."""

    def picture(self, source: Source, options: Options, key: str) -> tuple[bytes, str]:
        """The picture as a file's content, and that file's extension with its dot."""


class AttachmentSource(Protocol):
    """A format with pages also provides this, if its overview or a page says that there are attachments."""

    def attachments(self, source: Source, options: Options, pages: Sequence[int]) -> Iterator[AttachedFile]:
        """The attachments of the file as a whole, and of these pages."""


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

    def read_page(self, number: int, prior: PriorResults, recognise: bool) -> PageContent: ...

    def pages_to_search(self, numbers: Sequence[int]) -> list[int]:
        """Those of these pages that could have secrets. This takes a fraction of the time that `secrets` does."""

    def secrets(self, number: int) -> frozenset[str]:
        """The secrets of a page that was not asked for. The other pages and the metadata may repeat them."""

    def earlier_text(self) -> EarlierText:
        """Asked only if the overview says that the file was saved again."""

    def answer(self, question: FontQuestion) -> FontAnswer | None: ...

    def render(self, number: int, width: int, area: Box | None = None, masked: bool = True) -> Bitmap:
        """The page or an area of it, about this many pixels wide, with redacted regions black if `masked`."""

    def words(self, number: int) -> list[tuple[Box, str]]:
        """The page's words that are not redacted."""


class PagedExtractor(Protocol):
    """A module that reads a format with pages. It is imported in workers only."""

    def open_pages(self, source: Source, options: Options) -> PageReader:
        """This is called in a worker before each task, so it should keep the last file open."""
