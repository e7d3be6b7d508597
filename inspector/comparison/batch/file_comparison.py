"""One file's result. It holds neither of the two texts, so that the results of a whole folder fit in memory."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from inspector.comparison.masking import MASK
from inspector.comparison.results import (
    LOSSES,
    CauseCount,
    Comparison,
    Difference,
    DifferenceKind,
    count_causes,
)
from inspector.model import DOCUMENT, ExtractedDocument, Failure, Reference, Severity
from inspector.model.phrases import count
from inspector.model.summary import untrusted_pages
from inspector.model.warning_ids import IdSource, finding_ids
from inspector.review import Finding

# The code of the finding about a file that has no partner. Any other has the kind of its difference.
NO_PARTNER = "no-partner"
_CODES = {*DifferenceKind, NO_PARTNER}
# A mask is as long as its secret, which must not go into an id.
_SPACE_OR_MASK = re.compile(rf"[\s{MASK}]+")


def is_from_comparison(finding: Finding) -> bool:
    return finding.code in _CODES


def _severity(kind: DifferenceKind) -> Severity:
    return Severity.ERROR if kind in LOSSES or kind is DifferenceKind.REDACTED else Severity.WARNING


def _id_source(difference: Difference) -> IdSource:
    # Carried text has no words of ours, and its message quotes it.
    texts = difference.ours, difference.theirs, "" if difference.ours or difference.theirs else difference.message
    return IdSource(difference.reference, (difference.kind, *(_SPACE_OR_MASK.sub("", text) for text in texts)))


@dataclass(frozen=True, slots=True)
class FileComparison:
    path: str
    sha256: str | None = None
    other_name: str | None = None  # None if the file has no partner.
    error: Failure | None = None  # Why the document or the other side could not be read.
    agreement: float = 0.0
    extent: str = ""  # What was compared, as in `12 pages`.
    differences: Mapping[str, Difference] = field(default_factory=dict)  # By their ids, in reading order.
    agreements: Mapping[Reference, float] = field(default_factory=dict)  # Of every part that was compared.
    joined_words: CauseCount | None = None
    of_versions: bool = False
    notices: Sequence[str] = ()  # Where our own reading is incomplete.
    known: int = 0  # The findings that a baseline has dismissed. Its differences are no longer among the above.

    @classmethod
    def of(
        cls, document: ExtractedDocument, comparison: Comparison, version: ExtractedDocument | None
    ) -> FileComparison:
        differences = comparison.differences
        notices = [
            f"Our own text of page {page.number} is incomplete, so a loss there may go unseen."
            for page in untrusted_pages(document)
        ]
        notices += [
            f"Our text of page {page.number} of {comparison.other_name} is incomplete, so deletions may be false."
            for page in (untrusted_pages(version) if version else ())
        ]
        return cls(
            document.path,
            document.metadata.sha256,
            comparison.other_name,
            agreement=comparison.agreement,
            extent=count(len(comparison.parts), "page" if document.pages and not document.attachments else "part"),
            differences=dict(zip(finding_ids(map(_id_source, differences)), differences, strict=True)),
            agreements={reference: part.agreement for reference, part in comparison.parts.items()},
            joined_words=comparison.joined_words,
            of_versions=comparison.of_versions,
            notices=notices,
        )

    @property
    def is_compared(self) -> bool:
        return self.other_name is not None and self.error is None

    @property
    def causes(self) -> list[CauseCount]:
        return count_causes(self.differences.values(), self.joined_words)

    @property
    def parts(self) -> dict[Reference, dict[str, Difference]]:
        """The differences of each part that has any."""
        parts: dict[Reference, dict[str, Difference]] = {}
        for finding_id, difference in self.differences.items():
            parts.setdefault(difference.reference, {})[finding_id] = difference
        return parts

    @property
    def findings(self) -> list[Finding]:
        if self.is_compared:
            found = self.differences.items()
            return [Finding(name, one.kind.value, _severity(one.kind), one.reference) for name, one in found]
        (name,) = finding_ids([IdSource(DOCUMENT, (NO_PARTNER,))])
        return [] if self.error or self.known else [Finding(name, NO_PARTNER, Severity.ERROR, DOCUMENT)]

    @property
    def severity(self) -> Severity | None:
        if self.error:
            return Severity.ERROR
        return max((one.severity for one in self.findings), key=lambda severity: severity.rank, default=None)

    @property
    def has_loss(self) -> bool:
        return bool(self.failures(LOSSES))

    def failures(self, kinds: Set[str]) -> list[Finding]:
        """The findings of these kinds. A file without a partner is lost."""
        return [one for one in self.findings if (DifferenceKind.LOST if one.code == NO_PARTNER else one.code) in kinds]

    def covers(self, earlier: Finding, all_pages: bool) -> bool:
        """Whether this comparison would have found an earlier finding if it were still there."""
        if earlier.code == NO_PARTNER:
            return True
        return is_from_comparison(earlier) and self.is_compared and (all_pages or earlier.reference in self.agreements)

    def with_only(self, findings: Sequence[Finding]) -> FileComparison:
        """This result without its other findings, which are counted as known."""
        kept = {one.id: self.differences[one.id] for one in findings if one.id in self.differences}
        return replace(self, differences=kept, known=len(self.findings) - len(findings))

    @property
    def verdict(self) -> str:
        """The result in a sentence."""
        if self.error:
            return f"Not compared. {self.error.message} {self.error.remedy}".strip()
        if self.other_name is None:
            accepted = " The baseline accepts that." if self.known else ""
            return f"It has no partner in the other folder, so its text is lost.{accepted}"
        known = f" The baseline accepts {count(self.known, 'known difference')}." if self.known else ""
        if not self.differences:
            return f"{self.other_name} {'has no new difference' if known else 'agrees'} in {self.extent}.{known}"
        loss = "" if self.of_versions else ", with a loss" if self.has_loss else ", without loss"
        return f"{self.other_name} differs in {len(self.parts):,} of {self.extent}{loss}.{known}"


def worst_first(files: Iterable[FileComparison]) -> list[FileComparison]:
    """By their gravest finding, and then by agreement. A file that was not compared has none."""
    return sorted(files, key=lambda file: (-(file.severity.rank if file.severity else -1), file.agreement, file.path))
