"""Running repairs off the window's thread."""

from __future__ import annotations

import functools
import itertools
import os
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from inspector.gui.sending.inventory import InventoryKind, take_inventory
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.failures import error_text
from inspector.model import (
    DOCUMENT,
    DocumentExtractionError,
    ExtractedDocument,
    ExtractionCancelledError,
    Options,
    Reference,
    Severity,
)
from inspector.model.attachments import attachment_names, place_label
from inspector.model.file_names import portable_name
from inspector.model.summary import outstanding
from inspector.pipeline import Extraction, Progress
from inspector.repairs import Repair, RepairedCopy, copy_name
from inspector.workers import Pool


class RepairOutcome(NamedTuple):
    name: str  # Of the original.
    copy: Path | None
    severity: Severity | None  # Of what remains in the copy. It is an error if there is no copy.
    verdict: str  # How the copy checks, or why there is none.
    changes: Sequence[str] = ()
    remains: Sequence[str] = ()
    carried: Sequence[str] = ()  # Names and attachments, which are no findings but travel with the copy.


def _placed(document: ExtractedDocument, reference: Reference, message: str) -> str:
    return message if reference == DOCUMENT else f"{place_label(reference, attachment_names(document))}: {message}"


def _carried(copy: ExtractedDocument) -> list[str]:
    inventory = take_inventory(Contents.of(copy), CancelToken())
    names = [f"The name {item.text}." for item in inventory[InventoryKind.PEOPLE]]
    return [*dict.fromkeys(names), *(f"The attachment {item.text}." for item in inventory[InventoryKind.ATTACHMENTS])]


def _outcome(original: ExtractedDocument, copy: RepairedCopy) -> RepairOutcome:
    changes = [_placed(original, one.reference, one.message) for one in copy.changes]
    remains = [_placed(copy.check, one.reference, one.message) for one in outstanding(copy.check.warnings)]
    verdict = "The copy checks clean." if copy.clean else "Findings remain in the copy."
    name = original.metadata.original_name
    severity = None if copy.clean else Severity.WARNING
    return RepairOutcome(name, copy.path, severity, verdict, changes, remains, _carried(copy.check))


def free_copy_path(folder: Path, name: str) -> Path:
    """`report (repaired).pdf` in the folder, with a number if that is taken."""
    name = portable_name(name)
    stem, suffix = Path(name).stem, Path(name).suffix
    labels = ("repaired" if number == 1 else f"repaired {number}" for number in itertools.count(1))
    return next(path for label in labels if not os.path.lexists(path := folder / f"{stem} ({label}){suffix}"))


class RepairWork:
    """One thread runs it, and any may cancel it. A cancelled file has no outcome, and leaves no copy."""

    def __init__(self, on_progress: Callable[[Progress], None]) -> None:
        self._on_progress = on_progress
        self._cancelled = threading.Event()
        self._stop_step: Callable[[], None] = lambda: None

    def cancel(self) -> None:
        self._cancelled.set()
        self._stop_step()

    def repair_document(
        self, extraction: Extraction, document: ExtractedDocument, target: Path, keep: Collection[str]
    ) -> list[RepairOutcome]:
        """The extraction still has the pages that were recognised, so they are not read again."""
        repair = functools.partial(self._run, Repair(extraction, document, target, keep), document, self._on_progress)
        return list(self._attempt(document.metadata.original_name, repair))

    def repair_files(
        self,
        paths: Sequence[Path],
        folder: Path,
        options: Options,
        pool: Pool,
        keep: Callable[[ExtractedDocument], Collection[str]],
    ) -> list[RepairOutcome]:
        """A file that gets no copy does not stop the others, and no file in the folder is replaced."""

        def repair(done: int, path: Path) -> RepairOutcome:
            def report(progress: Progress) -> None:
                self._on_progress(
                    replace(progress, stage=f"{path.name}: {progress.stage}", done=done, total=len(paths))
                )

            report(Progress("Reading", 0, 0))
            with Extraction(path, options, pool) as extraction:
                self._begin_step(extraction.cancel)
                document = extraction.result()
                name = path.name if document.error else copy_name(document)
                target = free_copy_path(folder, name)
                return self._run(Repair(extraction, document, target, keep(document)), document, report)

        outcomes: list[RepairOutcome] = []
        for done, path in enumerate(paths):
            if not self._cancelled.is_set():
                outcomes += self._attempt(path.name, functools.partial(repair, done, path))
        return outcomes

    def _begin_step(self, stop: Callable[[], None]) -> None:
        self._stop_step = stop
        if self._cancelled.is_set():
            raise ExtractionCancelledError

    def _run(
        self, repair: Repair, original: ExtractedDocument, on_progress: Callable[[Progress], None]
    ) -> RepairOutcome:
        self._begin_step(repair.cancel)
        try:
            return _outcome(original, repair.result(on_progress))
        finally:
            self._stop_step = lambda: None

    @staticmethod
    def _attempt(name: str, repair: Callable[[], RepairOutcome]) -> Iterator[RepairOutcome]:
        try:
            yield repair()
        except ExtractionCancelledError:
            return
        except DocumentExtractionError as error:
            yield RepairOutcome(name, None, Severity.ERROR, error_text(error))
