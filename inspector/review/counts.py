"""How many findings there are, and how many are left. Every screen and report words them through this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from inspector.model import Severity
from inspector.model.phrases import count
from inspector.review.findings import ReviewState


class ReviewCounts(NamedTuple):
    """A note only informs, so it needs no decision. Errors count among the warnings."""

    open: int = 0  # Warnings without a decision.
    confirmed: int = 0  # Warnings.
    notes: int = 0  # That are not dismissed.
    dismissed: int = 0  # Warnings and notes.

    @staticmethod
    def of(findings: Iterable[tuple[Severity, ReviewState | None]]) -> ReviewCounts:
        met = Counter(findings)
        serious = Severity.WARNING, Severity.ERROR
        return ReviewCounts(
            open=sum(met[severity, None] for severity in serious),
            confirmed=sum(met[severity, ReviewState.CONFIRMED] for severity in serious),
            notes=met[Severity.INFO, None] + met[Severity.INFO, ReviewState.CONFIRMED],
            dismissed=sum(met[severity, ReviewState.DISMISSED] for severity in Severity),
        )

    @staticmethod
    def total(counts: Iterable[ReviewCounts]) -> ReviewCounts:
        return ReviewCounts(*map(sum, zip(*counts, strict=True)))

    @property
    def warnings(self) -> int:
        return self.open + self.confirmed

    @property
    def label(self) -> str:
        """`7 warnings (2 confirmed), 1 note, 3 dismissed`. It is empty if there are no findings."""
        confirmed = f" ({self.confirmed:,} confirmed)" if self.confirmed else ""
        pieces = (
            self.warnings and count(self.warnings, "warning") + confirmed,
            self.notes and count(self.notes, "note"),
            self.dismissed and f"{self.dismissed:,} dismissed",
        )
        return ", ".join(piece for piece in pieces if piece)
