"""The repair of one file: plan, write a draft, prove it, and only then keep it."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from inspector.export.files import write_file
from inspector.intake import ScratchFolder, Source, Upload
from inspector.model import (
    Attachment,
    Block,
    BlockKind,
    Code,
    DocumentExtractionError,
    DocumentReadError,
    DocumentWarning,
    ExtractedDocument,
    ExtractionCancelledError,
    Layer,
    Ocr,
    Reference,
    Run,
    Severity,
    page_reference,
)
from inspector.model.joining import join_blocks
from inspector.model.references import Route
from inspector.pipeline import Event, Extraction, Finished, Progress
from inspector.pipeline.job import Job
from inspector.repairs import tasks
from inspector.repairs.attachments import may_repeat_secret, unread_pages
from inspector.repairs.protocols import AttachmentPlan, RemovedText, RepairPlan
from inspector.repairs.repairers import REPAIRABLE, SECRET_CODES, TEXT_LAYER_CODES, mendable_findings, repairable_format
from inspector.repairs.results import Change, RepairedCopy, RepairError
from inspector.repairs.search import LeftoverSearch
from inspector.text.words import letters_and_digits

T = TypeVar("T")

_SEEN_ON_PAGES = frozenset({Layer.DELETED, Layer.FURNITURE, Layer.GARBLED})  # Struck-out words are legible.


class Repair:
    """Repairs the file of an extraction that has been run and is still open. `document` is its latest result.

    `keep` has the codes and ids of the findings to leave alone. Pages that were recognised already are not read
    again. One thread iterates over `run`, and must be the only one to use the extraction. Any thread may call `cancel`.
    """

    def __init__(
        self, extraction: Extraction, document: ExtractedDocument, target: Path, keep: Collection[str] = ()
    ) -> None:
        self._extraction, self._document, self._target, self._keep = extraction, document, target, frozenset(keep)
        self._cancelled, self._deadline = threading.Event(), extraction.deadline
        self._stop_step: Callable[[], None] = lambda: None

    def run(self) -> Iterator[Progress | RepairedCopy]:
        """Yield progress and last the copy, or raise a `DocumentExtractionError` and leave no copy."""
        self._refuse_if_unfit()
        if pages := self._pages_to_recognise():
            self._document = yield from self._follow(self._extraction, self._extraction.recognise(pages))
        with ScratchFolder() as folder:
            plan = self._plan()
            plan, attached = yield from self._with_attachments(plan, Path(folder))
            draft = Path(folder, f"copy{self._target.suffix}")
            written = yield from self._in_worker("Writing the copy", tasks.write_copy, plan, draft)
            changes = (*(item for item in written if isinstance(item, Change)), *attached)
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

    def _stop_if_late(self) -> None:
        if self._deadline and self._deadline.seconds_left <= 0:
            raise self._extraction.options.limits.exceeded("timeout")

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
        findings = [one for one in mendable_findings(self._document) if not one.reference.attachments]
        fixes = tuple(warning for warning in findings if not self._is_kept(warning))
        kept = tuple(warning for warning in findings if self._is_kept(warning))
        secrets = _secrets_of(self._extraction, fixes)
        own = [part for part in self._document.all_parts if not part.reference.attachments]
        wanted = {fix.reference for fix in fixes}
        if secrets:  # Unseen text that is no finding by itself may repeat one.
            wanted |= {part.reference for part in own if any(_hidden_runs(part.blocks))}
        records = {
            number: record
            for number, record in self._extraction.page_records().items()
            if record.recognised or page_reference(number) in wanted
        }
        blocks = (block for part in own for block in part.blocks if block.kind is not BlockKind.COMMENT)
        visible = join_blocks(blocks, _SEEN_ON_PAGES if self._document.pages else frozenset())
        return RepairPlan(fixes, kept, secrets, visible, records, AttachmentPlan({}, frozenset(), None))

    def _with_attachments(
        self, plan: RepairPlan, folder: Path
    ) -> Generator[Progress, None, tuple[RepairPlan, list[Change]]]:
        """Repair each attachment that has findings as a file of its own. Its secrets become the whole file's."""
        secrets = plan.secrets.union(*self._attached_secrets().values())
        for route, pages in unread_pages(self._extraction, self._document) if secrets else ():
            self._document = yield from self._follow(self._extraction, self._extraction.recognise(pages, route))
        fixes = [one for one in mendable_findings(self._document) if not self._is_kept(one)]
        attached = self._attached_secrets()  # OCR may have brought more to light.
        secrets = secrets.union(*attached.values())
        mended, unsafe, safe = {}, set[str](), set[str]()
        changes: list[Change] = []
        for child in (one for one in self._document.attachments if len(one.reference.attachments) == 1):
            route, digest = child.reference.attachments, child.metadata.sha256 or ""
            own = [fix for fix in fixes if fix.reference.attachments[:1] == route]
            # Its own secrets go when it is repaired. Those of the document and of the other attachments do not.
            others = replace(plan, secrets=plan.secrets | secrets.difference(attached.get(route, ())))
            if others.secrets and may_repeat_secret(self._extraction, self._document, route, others.secret_finder()):
                unsafe.add(digest)
            elif own and (copy := (yield from self._repair_attachment(child, folder))):
                mended[digest] = copy.path
                changes += [replace(one, reference=one.reference.under(route)) for one in copy.changes]
            else:
                (unsafe if route in attached else safe).add(digest)
        attachments = AttachmentPlan(mended, frozenset(unsafe), frozenset(safe) if plan.secrets else None)
        return replace(plan, secrets=secrets, attachments=attachments), changes

    def _attached_secrets(self) -> dict[Route, frozenset[str]]:
        """The secrets that are to go, by the route of the document's own attachment that holds them."""
        leaks = (one for one in mendable_findings(self._document) if one.code in SECRET_CODES)
        routes = {one.reference.attachments[:1] for one in leaks if not self._is_kept(one)}
        return {route: frozenset(self._extraction.member(route).exchange.secrets) for route in routes if route}

    def _repair_attachment(self, child: Attachment, folder: Path) -> Generator[Progress, None, RepairedCopy | None]:
        """None if it has no copy in its own format."""
        route, kind = child.reference.attachments, REPAIRABLE.get(child.metadata.kind or "")
        if not kind or kind.suffix or not (path := self._extraction.attachment_path(route)):
            return None
        name = self._extraction.member(route).source.name
        target, stage = folder / f"{route[0]}.{child.metadata.kind}", "Repairing attachments"
        with (
            path.open("rb") as file,
            Extraction(Upload(file, name), self._extraction.options, self._extraction.pool, self._deadline) as own,
        ):
            try:
                document = yield from self._follow(own, own.run(preview=False), stage)
                inside = (one for one in self._document.warnings if one.reference.attachments == route)
                kept = {(one.code, one.reason, one.reference.local) for one in inside if self._is_kept(one)}
                ids = (one.id for one in document.warnings if (one.code, one.reason, one.reference) in kept)
                repair = Repair(own, document, target, self._keep.union(ids))
                self._stop_step = repair.cancel
                self._stop_if_cancelled()
                return repair.result()
            except ExtractionCancelledError:
                raise
            except DocumentExtractionError:
                return None

    def _job(self, source: Source) -> Job:
        """Each step takes the whole file, so it has the time of a file without pages and that of each page."""
        options = self._extraction.options
        seconds = options.limits.max_file_seconds + options.limits.max_page_seconds * len(self._document.pages)
        options = replace(options, limits=replace(options.limits, max_file_seconds=seconds))
        job = Job(source, options, self._extraction.pool, self._cancelled, self._deadline)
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
        options = replace(self._extraction.options, ocr=Ocr.NEVER, layout=False, include=frozenset(), attachments=True)
        with Extraction(draft, options, self._extraction.pool, self._deadline) as extraction:
            check = yield from self._follow(extraction, extraction.run(preview=False), "Checking the copy")
            self._stop_if_late()
            _refuse_if_unsafe(check, filter(self._is_kept, self._document.warnings))
            left_alone = _secrets_of(extraction, check.warnings)
        # Hidden words that the check still finds are reported as what remains, and are no reason to refuse the copy.
        left = letters_and_digits("".join([run.text for run in _hidden_runs(check.blocks)]))
        removed = frozenset(passage for passage in removed if letters_and_digits(passage) not in left)
        if plan.secrets or removed:
            search = LeftoverSearch(plan.secrets, removed, "\n".join([plan.visible_text, *left_alone]))
            if places := (yield from self._in_worker("Searching the copy", tasks.places_with_leftovers, draft, search)):
                raise RepairError(f"The copy still held removed words in {places[0]}, so it was not written.")
        return check

    def _compare_looks(self, draft: Path, changes: Sequence[Change]) -> Iterator[Progress]:
        differing: list[Reference]
        if differing := (yield from self._in_worker("Comparing the copy", tasks.changed_looks, draft, changes)):
            raise RepairError(f"{differing[0].label} looked different in the copy, so the copy was not written.")


def _hidden_runs(blocks: Iterable[Block]) -> Iterator[Run]:
    return (run for block in blocks for run in block.runs if run.layer is Layer.HIDDEN)


def _secrets_of(extraction: Extraction, findings: Sequence[DocumentWarning]) -> frozenset[str]:
    """The file's own secrets that these findings are about. Without pages, they cannot be told apart."""
    own = [finding for finding in findings if finding.code in SECRET_CODES and not finding.reference.attachments]
    if not (records := extraction.page_records()):
        return frozenset(extraction.member().exchange.secrets if own else ())
    places = {finding.reference for finding in own}
    on_pages = (record.secrets for number, record in records.items() if page_reference(number) in places)
    earlier = any(finding.code is Code.EARLIER_VERSION for finding in own)
    return frozenset().union(*on_pages, extraction.earlier_secrets() if earlier else ())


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


def _is_same_file(target: Path, location: str) -> bool:
    try:
        return target.samefile(location)
    except (OSError, ValueError):  # There is no such file yet, or the location is an address.
        return False
