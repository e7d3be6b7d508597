"""Exports. They are chosen in the window, and written by a background task."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from inspector.export import Export, ExportOptions
from inspector.export.files import FileContent, write_file
from inspector.export.tables import to_csv, to_tsv
from inspector.gui.dialogs import Dialogs
from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.failures import error_text
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import SuggestedAction, suggested_recognition
from inspector.model import Attachment, Block, DocumentExtractionError, ExtractedDocument
from inspector.model.continuation import whole_table
from inspector.model.file_names import portable_name
from inspector.model.phrases import count

_Writer = Callable[[ExtractedDocument], FileContent]


class Exporter(QObject):
    def __init__(self, session: Session, dialogs: Dialogs) -> None:
        super().__init__(session)
        self._session, self._dialogs = session, dialogs
        self._after_recognition: Callable[[ExtractedDocument], str] | None = None  # The export that waits for it.
        session.document_opened.connect(self._forget_waiting)
        session.progress_changed.connect(self._write_waiting)

    @property
    def table(self) -> Block | None:
        """The selected block, if it is a table."""
        block = self._session.contents.block(self._session.location) if self._session.contents else None
        return block if block and block.cells else None

    @property
    def attachment(self) -> Attachment | None:
        """The attachment that holds the selection, if its bytes could be unpacked."""
        session = self._session
        placed = session.contents.holder(session.location.part) if session.contents else None
        unpacked = placed and session.loader and session.loader.extraction.attachment_path(placed.route)
        return placed.attachment if placed and unpacked else None

    def save_attachment(self) -> None:
        attachment, loader = self.attachment, self._session.loader
        if attachment and loader and (stored := loader.extraction.attachment_path(attachment.reference.attachments)):
            self._save_as("Save the attachment", attachment.file_name, "All files (*)", lambda _: stored)

    def export(self, export: Export, options: ExportOptions) -> None:
        """If pages or pictures have not been read yet, the user is first asked whether to recognise them."""

        def save(first: SuggestedAction | None = None) -> None:
            self._save(export.title, export.suffix, lambda document: export.pieces(document, options), first)

        recognition, contents = suggested_recognition(self._session), self._session.contents
        if not recognition or not contents:
            save()
            return
        pages = len(contents.unrecognised)
        unread = count(pages, "page has", "pages have") if pages else "Pictures have"
        self._dialogs.offer(
            f"{unread} text that has not been read.",
            "Unless it is recognised first, the export will lack it.",
            SuggestedAction("Recognise and export", lambda: save(recognition)),
            SuggestedAction("Export without it", save),
        )

    def report(self) -> None:
        assert self._session.loader
        assert self._session.contents
        extraction, decisions = self._session.loader.extraction, self._session.contents.decisions

        def write(document: ExtractedDocument) -> str:
            from inspector.report import check_page, file_report

            return check_page([file_report(document, extraction, decisions=decisions)])

        self._save("HTML report", ".report.html", write)

    def hand_over(self) -> None:
        assert self._session.loader
        assert self._session.contents
        contents, extraction, name = self._session.contents, self._session.loader.extraction, self._session.name

        def write(parent: Path) -> Path:
            from inspector.report.handover import ReviewRecord, evidence_by_id, write_handover
            from inspector.review.files import reviewed_file

            assert contents.summary
            file = reviewed_file(contents.document, contents.decisions)
            evidence = {file.sha256 or "": evidence_by_id(contents.document, extraction, files=1)}
            return write_handover(parent, ReviewRecord(name, contents.summary, [file], evidence))

        if chosen := self._dialogs.choose_target_folder("Save the hand-over in"):
            self._session.message_posted.emit("Saving…")
            self._new_task().start(lambda _: write(chosen), self._session.handed_over.emit, daemon=False)

    def pictures(self) -> None:
        from inspector.export.pictures import save_pictures

        assert self._session.loader
        document, extraction = self._document, self._session.loader.extraction

        def write(folder: Path) -> str:
            results = {result for _, result in save_pictures(document, folder, extraction.picture)}
            lost = sum(isinstance(result, DocumentExtractionError) for result in results)
            saved = f"Saved {count(len(results) - lost, 'picture')} in {folder}."
            return f"{saved} {lost:,} could not be read." if lost else saved

        if chosen := self._dialogs.choose_target_folder("Save the pictures in"):
            self._run(functools.partial(write, chosen / portable_name(f"{document.metadata.original_name}.pictures")))

    def save_table(self) -> None:
        if table := self.table:
            self._save(
                "CSV", f".{table.id}.csv", lambda document: to_csv(whole_table(document, table), document.include)
            )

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

    def _save(self, title: str, suffix: str, write: _Writer, first: SuggestedAction | None = None) -> None:
        name = self._document.metadata.original_name + suffix
        self._save_as(f"Save as {title}", name, f"{title} (*{Path(name).suffix})", write, first)

    def _save_as(
        self, caption: str, name: str, kinds: str, write: _Writer, first: SuggestedAction | None = None
    ) -> None:
        """`first` is the recognition to run before the file is written."""
        source = self._session.path or ""
        if not (path := self._dialogs.choose_target(caption, name, kinds)):
            return

        def work(document: ExtractedDocument) -> str:
            if path.exists() and Path(source).exists() and path.samefile(source):
                raise ValueError("That is the document itself, which is never changed")
            write_file(path, write(document))
            return f"Saved {path}."

        if first:
            first.action()
            self._after_recognition = work
        else:
            self._run(functools.partial(work, self._document))

    def _forget_waiting(self) -> None:
        self._after_recognition = None

    def _write_waiting(self) -> None:
        session, work = self._session, self._after_recognition
        if work and not session.progress:
            self._after_recognition = None
            if session.ready and not session.error and not suggested_recognition(session):
                self._run(functools.partial(work, self._document))
            else:
                session.message_posted.emit("Nothing was saved, as the recognition did not finish.")

    def _run(self, work: Callable[[], str]) -> None:
        self._session.message_posted.emit("Saving…")
        self._new_task().start(lambda _: work(), self._session.message_posted.emit, daemon=False)

    def _new_task(self) -> BackgroundTask:
        """A new one each time, as one export must not supersede another."""
        task = BackgroundTask(self)
        task.failed.connect(lambda error: self._session.error_reported.emit(f"Nothing was saved. {error_text(error)}"))
        return task
