"""The repair of one file: plan, write a draft, prove it, and only then keep it."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import replace
from pathlib import Path

from inspector.export.files import write_file
from inspector.intake import ScratchFolder, Upload
from inspector.model import (
    Attachment,
    DocumentExtractionError,
    DocumentReadError,
    ExtractedDocument,
    ExtractionCancelledError,
)
from inspector.pipeline import Extraction, Progress
from inspector.repairs import tasks
from inspector.repairs.attachments import may_repeat_secret, unread_pages
from inspector.repairs.planning import KeptFindings, attached_secrets, make_plan, pages_to_recognise
from inspector.repairs.proof import check_draft, compare_looks
from inspector.repairs.protocols import AttachmentPlan, RemovedText, RepairPlan
from inspector.repairs.repairers import REPAIRABLE, mendable_findings, repairable_format
from inspector.repairs.results import Change, RepairedCopy, RepairError
from inspector.repairs.steps import StepRunner


class Repair:
    """Repairs the file of an extraction that has been run and is still open. `document` is its latest result.

    `keep` has the codes and ids of the findings to leave alone. Pages that were recognised already are not read
    again. One thread iterates over `run`, and must be the only one to use the extraction. Any thread may call `cancel`.
    """

    def __init__(
        self, extraction: Extraction, document: ExtractedDocument, target: Path, keep: Collection[str] = ()
    ) -> None:
        self._extraction, self._document, self._target = extraction, document, target
        self._keep, self._steps = KeptFindings(frozenset(keep)), StepRunner(extraction, len(document.pages))

    def run(self) -> Iterator[Progress | RepairedCopy]:
        """Yield progress and last the copy, or raise a `DocumentExtractionError` and leave no copy."""
        self._refuse_if_unfit()
        if pages := pages_to_recognise(self._extraction, self._document, self._keep):
            self._document = yield from self._steps.follow(self._extraction, self._extraction.recognise(pages))
        with ScratchFolder() as folder:
            plan = make_plan(self._extraction, self._document, self._keep)
            plan, attached = yield from self._with_attachments(plan, Path(folder))
            draft = Path(folder, f"copy{self._target.suffix}")
            written = yield from self._steps.in_worker("Writing the copy", tasks.write_copy, plan, draft)
            changes = (*(item for item in written if isinstance(item, Change)), *attached)
            removed = frozenset(item.text for item in written if isinstance(item, RemovedText))
            kept = filter(self._keep.has, self._document.warnings)
            check = yield from check_draft(self._steps, self._extraction, draft, plan, kept, removed)
            yield from compare_looks(self._steps, draft, changes)
            self._steps.stop_if_cancelled()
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
        self._steps.cancel()

    def _refuse_if_unfit(self) -> None:
        if failure := self._document.error:
            raise DocumentReadError(failure.message, failure.remedy)
        repairable_format(self._document)
        if self._extraction.options.pages:
            raise RepairError("Only some of the file's pages were read.", "Open all of its pages, and repair it then.")
        if isinstance(original := self._extraction.location, str) and _is_same_file(self._target, original):
            raise RepairError("The copy would overwrite the original.", "Choose another name or folder.")

    def _with_attachments(
        self, plan: RepairPlan, folder: Path
    ) -> Generator[Progress, None, tuple[RepairPlan, list[Change]]]:
        """Repair each attachment that has findings as a file of its own. Its secrets become the whole file's."""
        secrets = plan.secrets.union(*attached_secrets(self._extraction, self._document, self._keep).values())
        for route, pages in unread_pages(self._extraction, self._document) if secrets else ():
            self._document = yield from self._steps.follow(self._extraction, self._extraction.recognise(pages, route))
        fixes = [one for one in mendable_findings(self._document) if not self._keep.has(one)]
        attached = attached_secrets(self._extraction, self._document, self._keep)  # OCR may have brought more to light.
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

    def _repair_attachment(self, child: Attachment, folder: Path) -> Generator[Progress, None, RepairedCopy | None]:
        """None if it has no copy in its own format."""
        route, kind = child.reference.attachments, REPAIRABLE.get(child.metadata.kind or "")
        if not kind or kind.suffix or not (path := self._extraction.attachment_path(route)):
            return None
        name = self._extraction.member(route).source.name
        target, stage = folder / f"{route[0]}.{child.metadata.kind}", "Repairing attachments"
        with (
            path.open("rb") as file,
            Extraction(
                Upload(file, name), self._extraction.options, self._extraction.pool, self._steps.deadline
            ) as own,
        ):
            try:
                document = yield from self._steps.follow(own, own.run(preview=False), stage)
                inside = (one for one in self._document.warnings if one.reference.attachments == route)
                kept = {(one.code, one.reason, one.reference.local) for one in inside if self._keep.has(one)}
                ids = (one.id for one in document.warnings if (one.code, one.reason, one.reference) in kept)
                repair = Repair(own, document, target, self._keep.codes_and_ids.union(ids))
                self._steps.begin(repair.cancel)
                return repair.result()
            except ExtractionCancelledError:
                raise
            except DocumentExtractionError:
                return None


def _is_same_file(target: Path, location: str) -> bool:
    try:
        return target.samefile(location)
    except (OSError, ValueError):  # There is no such file yet, or the location is an address.
        return False
