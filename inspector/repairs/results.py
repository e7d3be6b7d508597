"""What a repair gives back."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from inspector.model import Box, Code, DocumentExtractionError, ExtractedDocument, Reference, Severity


class RepairError(DocumentExtractionError):
    """No copy was written: it failed its proof, or could not be saved."""

    code = "not-repaired"
    remedy = "Mend the file in the program that made it."


@dataclass(frozen=True, slots=True)
class Change:
    """One way in which the copy differs from the original."""

    reference: Reference
    message: str  # A whole sentence. It never quotes the document.
    code: Code | None = None  # Of the findings that it mends. None for a side effect, such as a lost signature.
    boxes: tuple[Box, ...] = ()  # Where the page may look different. Elsewhere it must look the same.


@dataclass(frozen=True, slots=True)
class RepairedCopy:
    """A copy that has been proved and saved."""

    path: Path
    changes: tuple[Change, ...]
    check: ExtractedDocument  # Of the copy. Its warnings are what remains.

    @property
    def clean(self) -> bool:
        """Whether the check of the copy found nothing worse than information."""
        return self.check.severity in (None, Severity.INFO)
