"""The window's way to the stored decisions, with undo. All tabs share it."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from inspector.gui.state.storage import remove_stored_text
from inspector.gui.widgets import timer
from inspector.model import DocumentExtractionError
from inspector.model.phrases import count
from inspector.review.decisions import DecisionChange, DecisionStore, DecisionStoreError, default_store_path
from inspector.review.documents import Decisions
from inspector.review.findings import Finding, ReviewState

T = TypeVar("T")
# Gives findings by their file's content. It is called on the log's thread, as there may be very many.
FindingSource = Callable[[], Mapping[str, Iterable[Finding]]]

_WATCH_MS = 1000  # Another window's decisions show within this time.
_VERBS = {ReviewState.CONFIRMED: "Confirmed", ReviewState.DISMISSED: "Dismissed", None: "Reopened"}


class _UndoStep(NamedTuple):
    changes: Sequence[DecisionChange]
    subject: str  # What they were about. The user may have gone on to another file since.


class DecisionLog(QObject):
    """Writes on a thread of its own, in the order of the requests. Nothing that was asked for is dropped at the end."""

    changed = Signal()
    reversed = Signal(object)  # Before `changed`: the ids of the undone or redone findings, by their file's content.
    reported = Signal(str)  # What has been done, for the status bar.
    failed = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path = default_store_path()
        self._opened: DecisionStore | None = None
        self._opening = threading.Lock()
        self._closed = self._unreadable = False
        self._thread = ThreadPoolExecutor(1, "decisions")
        self._done: list[_UndoStep] = []  # Only the thread uses these two.
        self._undone: list[_UndoStep] = []
        self._watching: Future[None] | None = None
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._watch_timer = timer(self, _WATCH_MS, self._watch, repeat=True)
        self._watch_timer.start()

    def of(self, sha256: str | None) -> Decisions:
        """The decisions about one file. Call it off the window's thread."""
        return self._read(lambda store: store.decisions(sha256 or "")) or {}

    def everything(self) -> Mapping[str, Decisions]:
        """The decisions about all files, by their content. Call it off the window's thread."""
        return self._read(DecisionStore.all_decisions) or {}

    def decide(self, findings: FindingSource, subject: str, state: ReviewState | None, note: str | None = None) -> None:
        """A state of None opens the findings again. Without a `note`, each keeps the one that it has."""

        def work() -> str:
            changes = self._record(self._store().decide(findings(), state, note), subject)
            return f"{_VERBS[state]} {count(changes, 'finding')}. Ctrl+Z undoes it." if changes else "Nothing changed."

        self._submit(work)

    def undo(self) -> None:
        self._submit(functools.partial(self._reverse, self._done, self._undone, "undo", "Undid"))

    def redo(self) -> None:
        self._submit(functools.partial(self._reverse, self._undone, self._done, "redo", "Redid"))

    def import_from(self, path: Path) -> None:
        def work() -> str:
            from inspector.review.baseline_file import BaselineError

            try:
                changes = self._store().import_baseline(path)
            except BaselineError as error:
                raise BaselineError(error.message, "Choose a file of exported decisions, or a baseline.") from error
            return f"Imported {count(self._record(changes, f'the files of {path.name}'), 'new decision')}."

        self._submit(work)

    def export_to(self, path: Path, files: Callable[[], Mapping[str, str]], notes: bool) -> None:
        """`files` gives each file's content by its location."""
        self._submit(
            lambda: f"Saved {count(self._store().export_baseline(path, files(), notes), 'decision')} as {path}."
        )

    def forget_everything(self) -> None:
        """Delete the decisions, the catalogues and the recognised text."""

        def work() -> str:
            self._done.clear()
            self._undone.clear()
            remove_stored_text(self.path.parent)
            try:
                self._store().clear()
            except DecisionStoreError:
                if self._opened:
                    raise
                self.path.unlink()  # It cannot even be opened.
            return "Everything that was remembered has been cleared."

        self._submit(work)

    def close(self) -> None:
        self._watch_timer.stop()
        self._closed = True
        self._thread.shutdown()
        if self._opened:
            self._opened.close()

    def _store(self) -> DecisionStore:
        with self._opening:
            self._opened = self._opened or DecisionStore(self.path)
            return self._opened

    def _read(self, read: Callable[[DecisionStore], T]) -> T | None:
        """Looking creates no file. A store that cannot be read is reported once, and documents open all the same."""
        try:
            return read(self._store()) if self.path.exists() else None
        except (DecisionStoreError, OSError) as error:
            if not self._unreadable and not self._closed:
                self._unreadable = True
                self._post(self.failed.emit, _explained(error))
            return None

    def _record(self, changes: Sequence[DecisionChange], subject: str) -> int:
        if real := [one for one in changes if one.before != one.after]:
            self._done.append(_UndoStep(real, subject))
            self._undone.clear()
        return len(real)

    def _reverse(self, source: list[_UndoStep], target: list[_UndoStep], verb: str, past: str) -> str:
        if not source:
            return f"There is nothing to {verb}."
        changes = self._store().undo(source[-1].changes)
        subject = source.pop().subject
        if not changes:
            return "Another window has decided on that since."
        target.append(_UndoStep(changes, subject))
        ids: dict[str, list[str]] = {}
        for one in changes:
            ids.setdefault(one.sha256, []).append(one.id)
        self._post(self.reversed.emit, ids)
        return f"{past} {count(len(changes), 'decision')} on {subject}."

    def _watch(self) -> None:
        def look() -> None:
            was_absent = not self._opened
            if (elsewhere := self._read(DecisionStore.changed_elsewhere)) or (was_absent and elsewhere is not None):
                self._post(self.changed.emit)

        if not self._watching or self._watching.done():
            self._watching = self._thread.submit(look)

    def _submit(self, work: Callable[[], str]) -> None:
        def run() -> None:
            try:
                message = work()
            except (DocumentExtractionError, OSError) as error:
                self._post(self.failed.emit, _explained(error))
            else:
                self._post(self.changed.emit)
                self._post(self.reported.emit, message)

        self._thread.submit(run)

    def _post(self, callback: Callable[..., object], *arguments: object) -> None:
        with contextlib.suppress(RuntimeError):  # The window is gone.
            self._posted.emit(functools.partial(callback, *arguments))

    def _deliver(self, callback: Callable[[], object]) -> None:
        if not self._closed:
            callback()


def _explained(error: DocumentExtractionError | OSError) -> str:
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}."
    return f"{error.message} {error.remedy}"
