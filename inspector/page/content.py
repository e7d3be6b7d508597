"""What the page engine gives back, and what passes between its stages.

These records travel between processes. They are plain data, so that the caller's process needs no parser to read them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from inspector.model import Block, Box, DisputedGlyph, DocumentWarning, Page, Properties
from inspector.model.reasons import Reason

if TYPE_CHECKING:
    from inspector.page.layout.page_summary import Bookmark, PageLayoutSummary


class FontVerdict(StrEnum):
    OK = "ok"
    NOT_VERIFIED = "not-verified"
    GARBLED = "garbled"


class FontFacts(NamedTuple):
    """What a file declares about a font."""

    number: int = 0  # Identifies it in the file. Files that were merged have different fonts of one name.
    embedded: bool = False
    unicode_map: bool = False


class FontUse(NamedTuple):
    """A font on one page. A page's OCR layer counts as a font of its own."""

    key: str
    verdict: FontVerdict
    facts: FontFacts | None  # None for an OCR layer.
    language: bool | None = None  # Whether its text on this page looks like language, if that can be told.
    text: str = ""  # The start of that text. It is kept only if it does not look like language.
    glyphs: tuple[DisputedGlyph, ...] = ()


class FontQuestion(NamedTuple):
    """Asks whether a font is garbled. This is settled once for the whole document."""

    key: str
    pages: tuple[int, ...]  # These are read again if there is an answer.
    text: str  # Some of what the text layer says in this font.
    sample_pages: tuple[int, ...]  # The pages to take lines from.
    ocr_layer: bool


class FontAnswer(NamedTuple):
    """What is wrong with a font. A sound font gets no answer."""

    verdict: FontVerdict
    reason: Reason
    message: str


class ImageTextKind(Enum):
    LABELS = auto()  # Those of a chart, a map or a logo.
    SCATTERED = auto()  # Short lines with no drawing among them, as on a form or a slide.
    LINES = auto()  # A line or a few that stand amid the page's text.
    RUNNING = auto()  # A passage or a table.


class ImageText(NamedTuple):
    """Words that a page shows in pictures or as outlines, and that its text layer lacks."""

    characters: float = 0  # An estimate.
    boxes: tuple[Box, ...] = ()
    kind: ImageTextKind = ImageTextKind.LABELS


@dataclass(frozen=True, slots=True)
class PriorResults:
    """What earlier stages found out about a page that is read again."""

    fonts: Mapping[str, FontAnswer] = field(default_factory=dict)  # By the font's key.
    image_text: ImageText | None = None  # Finding this is slow, so it is done only once.


@dataclass(frozen=True, slots=True)
class Overview:
    """What is known of a paged file before any page is read."""

    properties: Properties
    labels: tuple[str | None, ...]  # One for each page.
    warnings: tuple[DocumentWarning, ...] = ()
    outline: Sequence[Bookmark] = ()
    saved_again: bool = False  # The file may hold earlier saves.
    has_attachments: bool = False  # Besides those of its pages.


@dataclass(frozen=True, slots=True)
class EarlierText:
    """What the earlier saves in a file hold that the document no longer shows."""

    secrets: frozenset[str] = field(default=frozenset(), repr=False)
    warnings: tuple[DocumentWarning, ...] = ()


@dataclass(frozen=True, slots=True)
class PageContent:
    """One page as it was read, before the last pass over all pages."""

    page: Page
    blocks: tuple[Block, ...] = ()
    warnings: tuple[DocumentWarning, ...] = ()
    recognisable: bool = False  # `--ocr auto` has work to do here.
    layout: PageLayoutSummary | None = None  # None if the page was not laid out.
    fonts: tuple[FontUse, ...] = ()
    image_text: ImageText | None = None
    has_attachments: bool = False
    # Passages whose repeats are masked. The pipeline adds those of the redacted runs.
    secrets: frozenset[str] = field(default=frozenset(), repr=False)
    recognised_words: bytes = field(default=b"", repr=False)  # A packed `RecognisedPage`.


@dataclass(frozen=True, slots=True)
class RepairPageRecord:
    """What a repair needs to know of a page that has been read, beyond what the document says of it."""

    prior: PriorResults  # With this, the page is judged again as it was judged before.
    recognised: bool
    awaits_ocr: bool
    secrets: frozenset[str] = field(repr=False)
    recognised_words: bytes = field(repr=False)
