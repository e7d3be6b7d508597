"""What a format's repairer is given, and what it provides."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from inspector.checks.secrets import Secrets
from inspector.intake import Source
from inspector.model import Code, DocumentWarning, Options, Reference
from inspector.page.content import RepairPageRecord
from inspector.pipeline import Progress
from inspector.repairs.results import Change


class AttachmentPlan(NamedTuple):
    """What becomes of the document's embedded files. Each is known by the SHA-256 of its bytes."""

    mended: Mapping[str, Path]  # The repaired copies that take their places.
    unsafe: frozenset[str]  # These hold a secret.
    safe: frozenset[str] | None  # If the document has secrets, only these were searched and found free of them.

    def must_go(self, digest: str) -> bool:
        return digest in self.unsafe or (self.safe is not None and digest not in self.safe)


@dataclass(frozen=True, slots=True)
class RepairPlan:
    """What is to be done to one document. Its attachments' findings are in neither list."""

    fixes: tuple[DocumentWarning, ...]  # The findings to mend.
    kept: tuple[DocumentWarning, ...]  # Those that could be mended, and that the user wants left alone.
    secrets: frozenset[str] = field(repr=False)  # No repeat of these passages may be left anywhere in the copy.
    visible_text: str = field(repr=False)
    pages: Mapping[int, RepairPageRecord] = field(repr=False)  # Of a file with pages, those that may need work.
    attachments: AttachmentPlan

    def mends(self, code: Code) -> bool:
        return any(fix.code is code for fix in self.fixes)

    def secret_finder(self) -> Secrets:
        """Finds repeats of the secrets exactly as the proof will."""
        return Secrets(self.secrets, lambda: self.visible_text)


class RemovedText(NamedTuple):
    """Hidden or deleted words that were taken out. They are no secret, so the title or a link may still have them."""

    text: str


class ContentKind(Enum):
    BODY = auto()  # The text of a page or a story, with whatever is hidden in it.
    STRING = auto()  # Any other words: a property, a comment, a link's address.
    BYTES = auto()  # A whole decoded stream or part. It has markup too, so only whole passages are looked for.


class StoredContent(NamedTuple):
    """Something that the independent reader found in a copy."""

    kind: ContentKind
    place: str  # Ends the sentence "The copy still held removed words in ...". It never quotes the document.
    content: str | bytes


class Repairer(Protocol):
    """A module that repairs one format. It is imported in workers only, and is listed in `repairers.py`."""

    def write_copy(
        self, source: Source, options: Options, plan: RepairPlan, draft: Path
    ) -> Iterator[Change | RemovedText | Progress]:
        """Write the copy to `draft`, in a private folder, with the original's password."""

    def stored_content(self, copy: Path, options: Options) -> Iterator[StoredContent]:
        """All that the copy stores, read without the code that judged or wrote it."""

    def changed_looks(
        self, source: Source, options: Options, copy: Path, changes: Sequence[Change]
    ) -> Iterator[Reference | Progress]:
        """The parts of the copy that do not look like the original's, other than as the changes say."""
