"""Leads from the command through the dialog and the repair to the opened copy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from inspector.gui.dialogs import Dialogs, LocationOpener
from inspector.gui.repair.dialog import RepairDialog
from inspector.gui.repair.fixes import ALL_FIXES, fixes_for
from inspector.gui.repair.work import RepairOutcome, RepairWork, free_copy_path
from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.failures import error_text
from inspector.gui.state.session import Session
from inspector.model import DocumentExtractionError, ExtractedDocument, Severity
from inspector.model.document import ExtraProperty
from inspector.model.phrases import count
from inspector.pipeline import Progress
from inspector.repairs import copy_name
from inspector.review.findings import ReviewState

_PROMISE = (
    "The original stays as it is, and the copy is checked before it is kept. "
    "A PDF keeps its comments, its author's name and any attachments that hold no secret."
)
_FOR_MANY = "Dismissed findings stay, and signatures do not hold. PDF, Word and picture files can be repaired."
_SIGNED = "This file is digitally signed, and the signature will not hold in the copy. "


class RepairLauncher(QObject):
    saved = Signal(object)  # With the `Path` of each copy.
    _progressed = Signal(object)  # With a `Progress`, from the repair's thread.

    def __init__(self, session: Session, dialogs: Dialogs, window: QWidget, open_locations: LocationOpener) -> None:
        super().__init__(window)
        self._session, self._dialogs, self._window, self._open = session, dialogs, window, open_locations
        self._task = BackgroundTask(self)
        self._task.failed.connect(self._fail)
        self._progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        self._work: RepairWork | None = None
        self._asked = 0  # The number of files in the repair that is running.
        self.dialog: RepairDialog | None = None

    def repair_document(self) -> None:
        contents, loader = self._session.contents, self._session.loader
        if not (contents and loader and (findings := contents.open_mendable)):
            return
        document, dismissed = contents.document, len(contents.mendable) - len(findings)
        left = f" {count(dismissed, 'dismissed finding stays', 'dismissed findings stay')} in it." if dismissed else ""
        title = f"Repair {document.metadata.original_name}"
        signed = _SIGNED if ExtraProperty.SIGNATURES in dict(document.metadata.extra) else ""
        dialog = self._show(RepairDialog(self._window, title, fixes_for(contents), signed + _PROMISE + left))

        def save() -> None:
            proposal = free_copy_path(self._dialogs.target_folder, copy_name(document))
            kinds = f"{proposal.suffix[1:].upper()} (*{proposal.suffix})"
            if not (chosen := self._dialogs.choose_target("Save the repaired copy", proposal.name, kinds)):
                return
            if self._session.loader is not loader or not self._session.ready:
                dialog.reject()
                self._session.error_reported.emit(
                    "The file has changed meanwhile. Look at it again before you repair it."
                )
                return
            target, keep = chosen, {*dialog.unticked, *contents.dismissed}
            if not target.suffix and not (named := target.with_suffix(proposal.suffix)).exists():
                target = named
            self._start(1, lambda work: loader.borrow(lambda own: work.repair_document(own, document, target, keep)))

        dialog.save_requested.connect(save)

    def repair_files(self, paths: Sequence[Path]) -> None:
        remark = f"{_PROMISE} {_FOR_MANY}"
        title = f"Repair {paths[0].name if len(paths) == 1 else count(len(paths), 'file')}"
        dialog, session = self._show(RepairDialog(self._window, title, ALL_FIXES, remark)), self._session

        def save() -> None:
            if not (folder := self._dialogs.choose_target_folder("Save the repaired copies in", paths[0].parent)):
                return
            unticked, options = dialog.unticked, session.options

            def keep(document: ExtractedDocument) -> set[str]:
                decisions = session.decision_log.of(document.metadata.sha256).items()
                return {*unticked, *(key for key, one in decisions if one.state is ReviewState.DISMISSED)}

            self._start(
                len(paths), lambda work: work.repair_files(paths, folder, options, session.pools.extraction, keep)
            )

        dialog.save_requested.connect(save)

    def shutdown(self) -> None:
        self._cancel()
        self._task.shutdown()

    def _show(self, dialog: RepairDialog) -> RepairDialog:
        self.dialog = dialog
        dialog.cancel_requested.connect(self._cancel)
        dialog.finished.connect(self._forget_dialog)
        dialog.open()
        return dialog

    def _forget_dialog(self) -> None:
        if self.dialog:
            self.dialog.deleteLater()
        self.dialog = None

    def _start(self, asked: int, run: Callable[[RepairWork], list[RepairOutcome]]) -> None:
        work = self._work = RepairWork(self._progressed.emit)
        self._asked = asked
        self._show_progress(Progress("Starting", 0, 0))
        self._task.start(lambda _: run(work), self._finish, daemon=False)

    def _cancel(self) -> None:
        if self._work:
            self._work.cancel()

    def _show_progress(self, progress: Progress) -> None:
        if self.dialog and self._work:
            self.dialog.show_progress(progress)

    def _fail(self, error: DocumentExtractionError) -> None:
        self._finish([RepairOutcome("", None, Severity.ERROR, error_text(error))])

    def _finish(self, outcomes: list[RepairOutcome]) -> None:
        session, dialog, self._work = self._session, self.dialog, None
        if session.contents and session.contents.unrecognised:
            session.recognise(())  # This brings in the pages that the repair has recognised.
        for copy in filter(None, (one.copy for one in outcomes)):
            self.saved.emit(copy)
        if not dialog:
            return
        dialog.show_outcomes(outcomes, self._asked)
        if not outcomes:
            dialog.reject()
            session.message_posted.emit("The repair was cancelled, and no copy was saved.")
        elif self._asked == 1 and outcomes[0].copy:
            self._open(str(outcomes[0].copy), password=session.options.password)
