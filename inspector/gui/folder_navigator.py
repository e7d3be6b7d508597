"""Going from a scanned folder to one of its documents, on to the next, and back."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from inspector.gui.find.box import FindBox
from inspector.gui.preferences import Preferences
from inspector.gui.review.table import WarningsTable
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import suggested_recognition
from inspector.model import Code

if TYPE_CHECKING:
    from inspector.gui.folder import DocumentRequest, FolderView


def is_folder_or_catalogue(path: Path) -> bool:
    """Whether this is a folder, or the catalogue of one."""
    from inspector.corpus.catalogue import is_catalogue

    try:
        return path.is_dir() or (path.is_file() and is_catalogue(path))
    except OSError:  # Opening it as a document will say why.
        return False


class FolderNavigator(QObject):
    """Creates the folder view on first use, and opens the documents that it requests at the right place."""

    view_created = Signal(object)  # With the `FolderView`.

    def __init__(self, session: Session, find_box: FindBox, warnings: WarningsTable, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._find_box, self._warnings, self._preferences = session, find_box, warnings, preferences
        self.view: FolderView | None = None
        self.path: Path | None = None  # None unless a folder is open.
        self._request: DocumentRequest | None = None  # Kept until its document has been read to the end.
        self._at_part = self._asked_for_ocr = False
        self._direction = 1  # In which the user is going through the files.
        self._shared_with_folder = (
            0  # How many recognised pages and pictures of this document the folder has been told of.
        )
        session.document_opened.connect(self._forget_request)
        session.contents_changed.connect(self._go_to_part)
        session.progress_changed.connect(self._arrive)

    def open(self, path: Path) -> None:
        if not self.view:
            from inspector.gui.folder import FolderView

            self.view = FolderView(self._session.decision_log)
            self.view.document_requested.connect(self._open_document)
            self.view.next_requested.connect(lambda: self.step(1))
            self.view.exports.reported.connect(self._session.message_posted)
            self.view.exports.handed_over.connect(self._session.handed_over)
            self.view.exports.failed.connect(self._session.error_reported)
            self.view_created.emit(self.view)
        self.path = path
        self.view.open(path, self._preferences.folder_view(str(path)))

    def close(self) -> None:
        if self.view and self.path:
            self._preferences.remember_folder_view(str(self.path), self.view.stored_view)
            self.view.shutdown()
        self.path = None

    def take_in(self, path: Path) -> None:
        """List a file that the window has just saved, if it lies in the open folder."""
        if self.view and self.path:
            self.view.take_in(path.resolve())

    def step(self, direction: int) -> None:
        """Go to the next or the previous listed file that has an open warning."""
        assert self.view
        session, table = self._session, self.view.table
        leaving = self.view.stored_path(Path(session.path)) if session.path else None
        file_summary = table.select_waiting(direction, leaving)
        if file_summary and file_summary.open_in_document:
            table.open_current()
            self._direction = direction
        elif file_summary or not (session.ready and self._warnings.enter(direction)):
            if session.path:
                session.open(None)
            unopened = "This file has no text to show. C confirms that, and D dismisses it."
            none = (
                "No other listed file has an open warning." if table.listing.waiting else "No open warning is listed."
            )
            session.message_posted.emit(unopened if file_summary else none)

    def _open_document(self, request: DocumentRequest) -> None:
        self._find_box.query_edit.clear()
        self._session.open(str(request.path))
        self._request, self._at_part, self._asked_for_ocr, self._direction = request, False, False, 1

    def _forget_request(self) -> None:
        self._request, self._shared_with_folder = None, 0

    def _go_to_part(self) -> None:
        """Go to the part with the match as soon as it is known."""
        contents, reference = self._session.contents, self._request and self._request.reference
        if contents and reference and not self._at_part and (part := contents.positions.get(reference)) is not None:
            self._at_part = True
            self._session.go(Location(part), remember=False)

    def _arrive(self) -> None:
        """Once all is read, let the document and the folder share recognised text, and go to the match or warning."""
        session, contents = self._session, self._session.contents
        if not (self.view and self.path and session.path and contents and session.ready):
            return
        groups = contents.findings.groups.items()
        here = sum(len(group.members) for likeness, group in groups if likeness.code is Code.TEXT_RECOGNISED)
        scanned = self.view.recognised_in(Path(session.path))
        if here > max(scanned, self._shared_with_folder) and not session.options.password:
            self._shared_with_folder = here
            self.view.take_in(Path(session.path))
        if not (request := self._request):
            return
        if here < scanned and not self._asked_for_ocr and (recognition := suggested_recognition(session)):
            self._asked_for_ocr = True  # The cache lacks what the scan recognised.
            recognition.action()
            return
        self._request = None
        if request.query:
            self._find_box.whole_words.setChecked(False)  # The folder's search also finds the starts of words.
            self._find_box.query_edit.setText(request.query)
        elif session.location == Location() and not request.reference:
            if (self._warnings.enter(self._direction) or (contents.warnings and self._warnings.step(1))) and (
                self._warnings.isVisible()
            ):
                self._warnings.setFocus()
            session.history.clear()  # So that going back returns to the folder.
