"""The repair of one file: plan, write a draft, prove it, and only then keep it."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from inspector.export.files import write_file
from inspector.intake import ScratchFolder, Source
from inspector.model import (
    DOCUMENT,
    BlockKind,
    Code,
    DocumentReadError,
    DocumentWarning,
    ExtractedDocument,
    ExtractionCancelledError,
    Ocr,
    Reference,
    Severity,
    page_reference,
)
from inspector.model.joining import join_blocks
from inspector.pipeline import Event, Extraction, Finished, Progress
from inspector.pipeline.job import Job
from inspector.repairs import tasks
from inspector.repairs.protocols import RemovedText, RepairPlan
from inspector.repairs.repairers import SECRET_CODES, TEXT_LAYER_CODES, mendable_findings, repairable_format
from inspector.repairs.results import Change, RepairedCopy, RepairError
from inspector.repairs.search import LeftoverSearch

T = TypeVar("T")


class Repair:
    """Repairs the file of an extraction that has been run and is still open. `document` is its latest result.

    `keep` has the codes and ids of the findings to leave alone. Pages that were recognised already are not read
    again. One thread iterates over `run`, and must be the only one to use the extraction. Any thread may call `cancel`.
    """

    def __init__(
        self, extraction: Extraction, document: ExtractedDocument, target: Path, keep: Collection[str] = ()
    ) -> None:
        self._extraction, self._document, self._target, self._keep = extraction, document, target, frozenset(keep)
        self._cancelled = threading.Event()
        self._stop_step: Callable[[], None] = lambda: None

    def run(self) -> Iterator[Progress | RepairedCopy]:
        """Yield progress and last the copy, or raise a `DocumentExtractionError` and leave no copy."""
        self._refuse_if_unfit()
        if pages := self._pages_to_recognise():
            self._document = yield from self._follow(self._extraction, self._extraction.recognise(pages))
        plan = self._plan()
        with ScratchFolder() as folder:
            draft = Path(folder, f"copy{self._target.suffix}")
            written = yield from self._in_worker("Writing the copy", tasks.write_copy, plan, draft)
            changes = tuple(item for item in written if isinstance(item, Change))
            removed = frozenset(item.text for item in written if isinstance(item, RemovedText))
            check = yield from self._check(draft, plan, removed)
            yield from self._compare_looks(draft, changes)
            self._stop_if_cancelled()
            try:
                write_file(self._target, draft)
            except OSError as error:
                message = f"The copy could not be saved: {error.strerror or error}."
                raise RepairError(message, "Choose another folder, or make room on the disk.") from error
        metadata = replace(check.metadata, original_name=self._target.name)
        yield RepairedCopy(self._target, changes, replace(check, path=os.fspath(self._target), metadata=metadata))

    def result(self, on_progress: Callable[[Progress], None] | None = None) -> RepairedCopy:
        """Run to the end."""
        for event in self.run():
            if on_progress and isinstance(event, Progress):
                on_progress(event)
        assert isinstance(event, RepairedCopy)
        return event

    def cancel(self) -> None:
        """Kill the workers that are busy with this repair; the iteration raises `ExtractionCancelledError`."""
        self._cancelled.set()
        self._stop_step()

    def _stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise ExtractionCancelledError

    def _refuse_if_unfit(self) -> None:
        if failure := self._document.error:
            raise DocumentReadError(failure.message, failure.remedy)
        repairable_format(self._document)
        if self._extraction.options.pages:
            raise RepairError("Only some of the file's pages were read.", "Open all of its pages, and repair it then.")
        if isinstance(original := self._extraction.location, str) and _is_same_file(self._target, original):
            raise RepairError("The copy would overwrite the original.", "Choose another name or folder.")

    def _is_kept(self, warning: DocumentWarning) -> bool:
        return warning.code in self._keep or warning.id in self._keep

    def _pages_to_recognise(self) -> list[int]:
        """The pages that `--ocr auto` would recognise, unless all their findings of that kind are to be kept."""
        lacking = [one for one in self._document.warnings if one.code in TEXT_LAYER_CODES]
        kept = {one.reference for one in lacking} - {one.reference for one in lacking if not self._is_kept(one)}
        return [
            number
            for number, record in self._extraction.page_records().items()
            if record.awaits_ocr and page_reference(number) not in kept
        ]

    def _plan(self) -> RepairPlan:
        findings = mendable_findings(self._document)
        fixes = tuple(warning for warning in findings if not self._is_kept(warning))
        kept = tuple(warning for warning in findings if self._is_kept(warning))
        with_fixes = {fix.reference for fix in fixes}
        records = {
            number: record
            for number, record in self._extraction.page_records().items()
            if record.recognised or page_reference(number) in with_fixes
        }
        own = (part for part in self._document.all_parts if not part.reference.attachments)
        visible = join_blocks(block for part in own for block in part.blocks if block.kind is not BlockKind.COMMENT)
        return RepairPlan(fixes, kept, self._secrets(self._extraction, fixes), visible, records)

    def _secrets(self, extraction: Extraction, findings: Sequence[DocumentWarning]) -> frozenset[str]:
        """The secrets that these findings are about."""
        places = {finding.reference for finding in findings if finding.code in SECRET_CODES}
        if not places:
            return frozenset()
        if not (records := extraction.page_records()):
            return frozenset(self._job(extraction.source).items(tasks.flow_secrets, "max_file_seconds"))
        on_pages = (record.secrets for number, record in records.items() if page_reference(number) in places)
        earlier = any(finding.code is Code.EARLIER_VERSION for finding in findings)
        return frozenset().union(*on_pages, extraction.earlier_secrets() if earlier else ())

    def _job(self, source: Source) -> Job:
        """Each step takes the whole file, so it has the time of a file without pages and that of each page."""
        options = self._extraction.options
        seconds = options.limits.max_file_seconds + options.limits.max_page_seconds * len(self._document.pages)
        options = replace(options, limits=replace(options.limits, max_file_seconds=seconds))
        job = Job(source, options, self._extraction.pool, self._cancelled)
        self._stop_step = job.abort
        return job

    def _in_worker(
        self, stage: str, task: Callable[..., Iterator[T | Progress]], *arguments: object
    ) -> Generator[Progress, None, list[T]]:
        """Pass on a task's progress, and return its other items."""
        yield Progress(stage, 0, 1)
        found: list[T] = []
        for item in self._job(self._extraction.source).items(task, "max_file_seconds", *arguments):
            if isinstance(item, Progress):
                yield item
            else:
                found.append(item)
        return found

    def _follow(
        self, extraction: Extraction, events: Iterator[Event], stage: str | None = None
    ) -> Generator[Progress, None, ExtractedDocument]:
        self._stop_step = extraction.cancel
        self._stop_if_cancelled()
        for event in events:
            if isinstance(event, Progress):
                yield replace(event, stage=stage or event.stage)
        assert isinstance(event, Finished)
        return event.document

    def _check(
        self, draft: Path, plan: RepairPlan, removed: frozenset[str]
    ) -> Generator[Progress, None, ExtractedDocument]:
        """Check the draft as any file is checked, then search it with an independent reader."""
        options = replace(self._extraction.options, ocr=Ocr.NEVER, layout=False, include=frozenset())
        with Extraction(draft, options, self._extraction.pool) as extraction:
            check = yield from self._follow(extraction, extraction.run(preview=False), "Checking the copy")
            _refuse_if_unsafe(check, plan)
            left_alone = self._secrets(extraction, check.warnings)
        if plan.secrets or removed:
            search = LeftoverSearch(plan.secrets, removed, "\n".join([plan.visible_text, *left_alone]))
            if places := (yield from self._in_worker("Searching the copy", tasks.places_with_leftovers, draft, search)):
                raise RepairError(f"The copy still held removed words in {places[0]}, so it was not written.")
        return check

    def _compare_looks(self, draft: Path, changes: Sequence[Change]) -> Iterator[Progress]:
        differing: list[Reference]
        if differing := (yield from self._in_worker("Comparing the copy", tasks.changed_looks, draft, changes)):
            raise RepairError(f"{differing[0].label} looked different in the copy, so the copy was not written.")


def _refuse_if_unsafe(check: ExtractedDocument, plan: RepairPlan) -> None:
    if check.error:
        raise RepairError(f"The copy could not be read back, so it was not written. {check.error.message}")
    allowed = {warning.reference if check.pages else DOCUMENT for warning in plan.kept if warning.code in SECRET_CODES}
    for warning in check.warnings:
        is_allowed = warning.reference in allowed or DOCUMENT in allowed
        if warning.code in SECRET_CODES and warning.severity is not Severity.INFO and not is_allowed:
            raise RepairError(
                f"{warning.reference.label} still held a secret in the copy, so the copy was not written."
            )


def _is_same_file(target: Path, location: str) -> bool:
    try:
        return target.samefile(location)
    except (OSError, ValueError):  # There is no such file yet, or the location is an address.
        return False
