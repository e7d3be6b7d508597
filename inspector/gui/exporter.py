"""Exports. They are chosen in the window, and written by a background task."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from inspector.export import Export, ExportOptions
from inspector.export.files import write_file
from inspector.export.tables import to_csv, to_tsv
from inspector.gui.state.background_task import BackgroundTask, error_text
from inspector.gui.state.session import Session
from inspector.intake import is_url
from inspector.model import Block, DocumentExtractionError, ExtractedDocument
from inspector.model.continuation import whole_table
from inspector.model.phrases import count
from inspector.pipeline import tasks


class Exporter(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._folder: Path | None = None

    @property
    def table(self) -> Block | None:
        """The selected block, if it is a table."""
        block = self._session.contents.block(self._session.location) if self._session.contents else None
        return block if block and block.cells else None

    def export(self, export: Export, options: ExportOptions) -> None:
        self._save(export.title, export.suffix, functools.partial(export.write, self._document, options))

    def report(self) -> None:
        assert self._session.loader
        document, extraction = self._document, self._session.loader.extraction

        def write() -> str:
            from inspector.report import check_page, file_report

            return check_page([file_report(document, extraction)])

        self._save("HTML report", ".report.html", write)

    def pictures(self) -> None:
        from inspector.export.pictures import save_pictures

        assert self._session.loader
        document, extraction = self._document, self._session.loader.extraction

        def fetch(key: str) -> tuple[bytes, str]:
            return extraction.pool.submit(tasks.picture, extraction.source, extraction.options, key).result()

        def write(folder: Path) -> str:
            results = {result for _, result in save_pictures(document, folder, fetch)}
            lost = sum(isinstance(result, DocumentExtractionError) for result in results)
            saved = f"Saved {count(len(results) - lost, 'picture')} in {folder}."
            return f"{saved} {lost:,} could not be read." if lost else saved

        if chosen := QFileDialog.getExistingDirectory(
            self._window, "Save the pictures in", str(self._proposed_folder())
        ):
            self._run(lambda: write(Path(chosen) / f"{self._session.name}.pictures"))

    def save_table(self) -> None:
        if table := self.table:
            document = self._document
            self._save("CSV", f".{table.id}.csv", lambda: to_csv(whole_table(document, table), document.include))

    def copy_table(self) -> None:
        if table := self.table:
            document = self._document
            self._new_task().start(lambda _: to_tsv(whole_table(document, table), document.include), self._copy)

    def _copy(self, cells: str) -> None:
        QGuiApplication.clipboard().setText(cells)
        self._session.message_posted.emit("Copied the table for a spreadsheet.")

    @property
    def _document(self) -> ExtractedDocument:
        assert self._session.contents
        return self._session.contents.document

    def _proposed_folder(self) -> Path:
        path = self._session.path
        return self._folder or (Path(path).parent if path and not is_url(path) else Path.home())

    def _save(self, title: str, suffix: str, write: Callable[[], str]) -> None:
        source = self._session.path or ""
        # Qt's prompt before replacing a file would interpret an HTML tag in the file's name.
        proposal = self._proposed_folder() / (self._document.metadata.original_name.replace("<", "_") + suffix)
        chosen, _ = QFileDialog.getSaveFileName(
            self._window, f"Save as {title}", str(proposal), f"{title} (*{proposal.suffix})"
        )
        if not chosen:
            return
        path = Path(chosen)
        self._folder = path.parent

        def work() -> str:
            if path.exists() and Path(source).exists() and path.samefile(source):
                raise ValueError("That is the document itself, which is never changed")
            write_file(path, write())
            return f"Saved {path}."

        self._run(work)

    def _run(self, work: Callable[[], str]) -> None:
        self._session.message_posted.emit("Saving…")
        self._new_task().start(lambda _: work(), self._session.message_posted.emit, daemon=False)

    def _new_task(self) -> BackgroundTask:
        """A new one each time, as one export must not supersede another."""
        task = BackgroundTask(self)
        task.failed.connect(lambda error: self._session.error_reported.emit(f"Nothing was saved. {error_text(error)}"))
        return task
