"""The checks that a draft must pass before it is kept."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from inspector.model import (
    Code,
    DocumentWarning,
    ExtractedDocument,
    Ocr,
    Reference,
    Severity,
)
from inspector.pipeline import Extraction, Progress
from inspector.repairs import tasks
from inspector.repairs.planning import hidden_runs, secrets_of
from inspector.repairs.protocols import RepairPlan
from inspector.repairs.repairers import SECRET_CODES
from inspector.repairs.results import Change, RepairError
from inspector.repairs.search import LeftoverSearch
from inspector.repairs.steps import StepRunner
from inspector.text.words import letters_and_digits


def check_draft(
    steps: StepRunner,
    original: Extraction,
    draft: Path,
    plan: RepairPlan,
    kept: Iterable[DocumentWarning],
    removed: frozenset[str],
) -> Generator[Progress, None, ExtractedDocument]:
    """Check the draft as any file is checked, then search it with an independent reader."""
    options = replace(original.options, ocr=Ocr.NEVER, layout=False, include=frozenset(), attachments=True)
    with Extraction(draft, options, original.pool, steps.deadline) as extraction:
        check = yield from steps.follow(extraction, extraction.run(preview=False), "Checking the copy")
        steps.stop_if_late()
        _refuse_if_unsafe(check, kept)
        left_alone = secrets_of(extraction, check.warnings)
    # Hidden words that the check still finds are reported as what remains, and are no reason to refuse the copy.
    left = letters_and_digits("".join([run.text for run in hidden_runs(check.blocks)]))
    removed = frozenset(passage for passage in removed if letters_and_digits(passage) not in left)
    if plan.secrets or removed:
        search = LeftoverSearch(plan.secrets, removed, "\n".join([plan.visible_text, *left_alone]))
        if places := (yield from steps.in_worker("Searching the copy", tasks.places_with_leftovers, draft, search)):
            raise RepairError(f"The copy still held removed words in {places[0]}, so it was not written.")
    return check


def compare_looks(steps: StepRunner, draft: Path, changes: Sequence[Change]) -> Iterator[Progress]:
    differing: list[Reference]
    if differing := (yield from steps.in_worker("Comparing the copy", tasks.changed_looks, draft, changes)):
        raise RepairError(f"{differing[0].label} looked different in the copy, so the copy was not written.")


def _refuse_if_unsafe(check: ExtractedDocument, kept: Iterable[DocumentWarning]) -> None:
    if check.error:
        raise RepairError(f"The copy could not be read back, so it was not written. {check.error.message}")

    def place(warning: DocumentWarning) -> tuple[Code, Reference | None]:
        """Only pages keep their numbers in a copy."""
        return warning.code, warning.reference if check.pages and not warning.reference.attachments else None

    allowed = set(map(place, kept))
    for warning in check.warnings:
        if warning.code in SECRET_CODES and warning.severity is not Severity.INFO and place(warning) not in allowed:
            raise RepairError(f"{warning.reference.label} still held a secret in the copy, so it was not written.")
