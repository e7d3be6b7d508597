"""What leaves the folder view: the hand-over, the quality report, the text of files, and rows for the clipboard."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from inspector.corpus.catalogue import open_catalogue
from inspector.corpus.handover import HandoverRequest, hand_over, save_texts
from inspector.corpus.listing import Listing, listing_row
from inspector.corpus.paths import from_stored
from inspector.corpus.reports import REPORTS
from inspector.export.tables import delimited
from inspector.gui.folder.background import run_in_worker, save_quality_report
from inspector.gui.folder.cells import row_texts
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.decision_log import DecisionLog
from inspector.gui.state.failures import error_text
from inspector.gui.state.storage import ocr_cache_folder
from inspector.model.phrases import count
from inspector.pipeline import Progress


class OpenFolder(NamedTuple):
    folder: Path
    catalogue: Path
    is_own: bool  # The window made the catalogue, and keeps it among the user's data.

    @property
    def password(self) -> str | None:
        """The text of a protected file is never kept among the user's data."""
        return None if self.is_own else os.environ.get("INSPECTOR_PASSWORD")

    @property
    def ocr_cache(self) -> Path | None:
        """Someone's own catalogue must hold only what its options ask for."""
        return ocr_cache_folder() if self.is_own else None

    def sha256_by_location(self) -> dict[str, str]:
        """Call it off the window's thread."""
        with open_catalogue(self.catalogue) as catalogue:
            rows = catalogue.execute("SELECT path, sha256 FROM documents WHERE sha256 IS NOT NULL")
            return {str(self.folder / from_stored(row["path"])): row["sha256"] for row in rows}


class FolderExports(QObject):
    progressed = Signal(object)  # With the `Progress` of the hand-over, or None once that has ended.
    handed_over = Signal(object)  # With the folder that was written.
    reported = Signal(str)
    failed = Signal(str)

    def __init__(self, view: QWidget, log: DecisionLog) -> None:
        super().__init__(view)
        self._view, self._log = view, log
        self._handing_over, self._copying = self._new_task(), self._new_task()
        self._handing_over.failed.connect(lambda: self.progressed.emit(None))

    def hand_over(self, source: OpenFolder) -> None:
        def work(token: CancelToken, parent: Path) -> Path:
            decisions, written = self._log.everything(), list[Path]()

            def receive(event: object) -> None:
                if isinstance(event, Path):
                    written.append(event)
                else:
                    self._handing_over.post(token, self.progressed.emit, event)

            request = HandoverRequest(
                source.catalogue, source.folder, parent, decisions, source.password, source.ocr_cache
            )
            run_in_worker(hand_over, request, token, receive)
            return written[0]

        def finish(folder: Path) -> None:
            self.progressed.emit(None)
            self.handed_over.emit(folder)

        if parent := self._choose_folder("Save the hand-over in", source):
            self._handing_over.start(lambda token: work(token, parent), finish)
            self.progressed.emit(Progress("Gathering the evidence", 0, 0))

    def cancel(self) -> None:
        self._handing_over.cancel()
        self.progressed.emit(None)

    def save_texts(self, source: OpenFolder, rows: Callable[[], Sequence[int]]) -> None:
        if parent := self._choose_folder("Save the text in", source):
            self._save(lambda: save_texts(source.catalogue, rows(), parent, source.folder.name))

    def save_report(self, source: OpenFolder) -> None:
        names = {f"{one.title} (*{one.suffix})": name for name, one in reversed(REPORTS.items())}
        proposal = str(source.folder.parent / "quality-report")
        chosen, kind = QFileDialog.getSaveFileName(self._view, "Save report", proposal, ";;".join(names))
        if chosen:
            typed = [name for name, one in REPORTS.items() if one.suffix == Path(chosen).suffix.lower()]
            name = typed[0] if typed else names[kind]
            path = Path(chosen if typed else chosen + REPORTS[name].suffix)
            self._save(lambda: f"The report was saved as {save_quality_report(source.catalogue, name, path)}.")

    def copy_rows(self, source: OpenFolder, listing: Listing, rows: Sequence[range]) -> None:
        def work(token: CancelToken) -> str:
            with open_catalogue(source.catalogue) as catalogue:
                files = (listing_row(catalogue, listing, at) for stretch in rows for at in token.watch(stretch))
                return delimited((row_texts(file) for file in files if file), "\t")

        def finish(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.reported.emit(f"Copied {count(sum(map(len, rows)), 'row')} for a spreadsheet.")

        self._copying.start(work, finish)

    def shutdown(self) -> None:
        self._handing_over.shutdown()
        self._copying.shutdown()

    def _choose_folder(self, title: str, source: OpenFolder) -> Path | None:
        chosen = QFileDialog.getExistingDirectory(self._view, title, str(source.folder.parent))
        return Path(chosen) if chosen else None

    def _save(self, work: Callable[[], str]) -> None:
        """A new task each time, as one export must not supersede another."""
        self._new_task().start(lambda _: work(), self.reported.emit, daemon=False)

    def _new_task(self) -> BackgroundTask:
        task = BackgroundTask(self)
        task.failed.connect(lambda error: self.failed.emit(f"Nothing was saved. {error_text(error)}"))
        return task
