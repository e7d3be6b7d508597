"""Warnings. Each code is declared once, with its usual severity, its title and its remedy."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from inspector.model.geometry import Box
from inspector.model.phrases import QUOTED
from inspector.model.reasons import Reason
from inspector.model.reasons.pages import NOT_FOR_OCR, Garbled
from inspector.model.references import DOCUMENT, UNPLACED, PartKind, Reference


class Severity(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"

    @property
    def rank(self) -> int:
        """Higher is worse."""
        return _RANKS[self]


_RANKS = {severity: rank for rank, severity in enumerate(Severity)}
_INFO, _WARNING, _ERROR = Severity


class Code(StrEnum):
    severity: Severity
    caption: str
    remedy: str

    def __new__(cls, value: str, severity: Severity = _INFO, caption: str = "", remedy: str = "") -> Code:
        code = str.__new__(cls, value)
        code._value_, code.severity, code.caption, code.remedy = value, severity, caption, remedy
        return code

    NO_TEXT_LAYER = "no-text-layer", _ERROR, "No text layer", "Recognise the page."
    PARTIAL_TEXT_LAYER = "partial-text-layer", _ERROR, "Partial text layer", "Recognise the page."
    GARBLED_TEXT = "garbled-text", _WARNING, "Garbled text", "Recognise the page, or get a fresh copy of the file."
    UNREADABLE_PAGE = "unreadable-page", _ERROR, "Unreadable page", "Get a fresh copy of the file, or raise the limit."
    FAILED_REDACTION = "failed-redaction", _ERROR, "Failed redaction", "Remove the text before sharing the file."
    DAMAGED_FILE = "damaged-file", _WARNING, "Damaged file", "Get a fresh copy of the file."
    NEEDS_JAVASCRIPT = "needs-javascript", _ERROR, "Needs JavaScript", "Run the page in a browser (--render)."
    HIDDEN_TEXT = "hidden-text", _WARNING, "Hidden text", "Check it: other extractors will return it."
    TEXT_IN_IMAGE = "text-in-image", _WARNING, "Text in a picture", "Recognise the picture."
    SPLIT_WORDS = "split-words", _WARNING, "Split words", "Extract the text again from the original document."
    TRACKED_CHANGES = "tracked-changes", _WARNING, "Tracked changes", "Accept or reject the changes before sharing."
    EARLIER_VERSION = "earlier-version", _WARNING, "Earlier version", "Save a fresh copy with Save As before sharing."
    STRUCK_OUT = "struck-out", _WARNING, "Struck-out text", "Check it: other extractors will return it as valid text."
    UNREAD_CONTENT = "unread-content", _WARNING, "Unread content", "Open it in its own program and check it there."
    LITTLE_TEXT = "little-text", _WARNING, "Little text", "Check that this is the file you meant."
    CUSTOM_CHECK = "custom-check", _WARNING, "Custom check", "Check the place that it names."
    COMMENTS = "comments", _INFO, "Comments", "Delete any that are not meant to be shared."
    OCR_LAYER = "ocr-layer", _INFO, "OCR layer", "Check names and figures against the page."
    WRONG_EXTENSION = "wrong-extension", _INFO, "Wrong extension", "Rename the file so that other programs open it."
    TEXT_RECOGNISED = "text-recognised", _INFO, "Text recognised", "Check names and figures against the page."
    NOT_VERIFIED = "not-verified", _INFO, "Not verified", "Compare the text with the page by eye."


_MENDED_BY_OCR = frozenset({Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER, Code.GARBLED_TEXT, Code.TEXT_IN_IMAGE})


@dataclass(frozen=True, slots=True)
class DocumentWarning:
    code: Code
    severity: Severity
    reference: Reference
    message: str
    remedy: str
    boxes: tuple[Box, ...] = ()
    block: str | None = None  # The id of the block that it is about, if any.
    reason: Reason | None = None  # The cause, where its code has several.
    id: str = ""  # It stays the same while the place and the words do. Provisional warnings have none.
    # The document's words that the id is made from, in full. The gate masks them even where redacted text is asked for.
    words: str = field(default="", repr=False, compare=False)
    places: int = field(default=1, repr=False, compare=False)  # More than one if it also stands for unlisted ones.
    pages: tuple[int, ...] = field(default=(), repr=False, compare=False)  # Those that one about the whole file names.

    @property
    def needs_ocr(self) -> bool:
        """Whether recognising the page or picture would mend what it reports."""
        return self.code in _MENDED_BY_OCR and self.reason not in NOT_FOR_OCR

    def about_document(self) -> DocumentWarning:
        """This warning, about the file as a whole unless it has a reference."""
        return replace(self, reference=self.reference or DOCUMENT)


def warn(
    code: Code,
    message: str,
    *,
    reason: Reason | None = None,
    severity: Severity | None = None,
    remedy: str | None = None,
    boxes: Iterable[Box] = (),
    reference: Reference = UNPLACED,
    block: str | None = None,
    words: str | None = None,
) -> DocumentWarning:
    """Make a warning. Without a reference, the pipeline gives it that of its page or block.

    Give the `words` that it is about where the message quotes only their start.
    """
    words = "".join(quoted[1:-1] for quoted in QUOTED.findall(message)) if words is None else words
    severity, remedy = severity or code.severity, remedy or code.remedy
    return DocumentWarning(code, severity, reference, message, remedy, tuple(boxes), block, reason, words=words)


def is_recovered(warnings: Sequence[DocumentWarning]) -> bool:
    """Whether these warnings about a page say that its garbled text was read from its glyphs' shapes, and all of it."""
    lacking = any(one.needs_ocr and one.severity is Severity.ERROR for one in warnings)
    return not lacking and any(one.reason is Garbled.RECOVERED_BY_SHAPE for one in warnings)


def worst(warnings: Iterable[DocumentWarning]) -> DocumentWarning | None:
    """The first of the most severe warnings."""
    return max(warnings, key=lambda warning: warning.severity.rank, default=None)


def by_reference(warnings: Iterable[DocumentWarning]) -> defaultdict[Reference, list[DocumentWarning]]:
    """The warnings of each part, in their order. A part without any gives an empty list."""
    grouped = defaultdict(list)
    for warning in warnings:
        grouped[warning.reference].append(warning)
    return grouped


def by_named_page(warnings: Iterable[DocumentWarning]) -> dict[Reference, list[DocumentWarning]]:
    """The warnings about a whole file, under each page that they name."""
    grouped: dict[Reference, list[DocumentWarning]] = {}
    for warning in (one for one in warnings if one.pages):
        for number in warning.pages:
            page = Reference.to(PartKind.PAGE, number).under(warning.reference.attachments)
            grouped.setdefault(page, []).append(warning)
    return grouped
