"""Going from a scanned folder to one of its documents, and back."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from inspector.gui.find.box import FindBox
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.model.warnings import worst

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

    def __init__(self, session: Session, find_box: FindBox, add_page: Callable[[FolderView], object]) -> None:
        super().__init__(session)
        self._session, self._find_box, self._add_page = session, find_box, add_page
        self.view: FolderView | None = None
        self.path: Path | None = None  # None unless a folder is open.
        self._request: DocumentRequest | None = None  # Kept until its document has been read to the end.
        self._at_part = False
        session.document_opened.connect(self._forget_request)
        session.contents_changed.connect(self._go_to_request)

    def open(self, path: Path) -> None:
        if not self.view:
            from inspector.gui.folder import FolderView

            self.view = FolderView()
            self.view.document_requested.connect(self._open_document)
            self._add_page(self.view)
        self.path = path
        self.view.open(path)

    def close(self) -> None:
        if self.view and self.path:
            self.view.shutdown()
        self.path = None

    def _open_document(self, request: DocumentRequest) -> None:
        self._find_box.query_edit.clear()
        self._session.open(str(request.path))
        self._request, self._at_part = request, False

    def _forget_request(self) -> None:
        self._request = None

    def _go_to_request(self) -> None:
        """Go to the part as soon as it is known, and to the match or the warning once all is read."""
        session, contents = self._session, self._session.contents
        if not self._request or not contents:
            return
        reference, text = self._request.reference, self._request.query
        part = contents.positions.get(reference) if reference else None
        if part is not None and not self._at_part:
            self._at_part = True
            session.go(Location(part), remember=False)
        if contents.summary:
            self._request = None
            # A file that the scan has not reached yet comes without a reference.
            warnings = contents.warnings if part is None else contents.warnings_of(part)
            if text:
                self._find_box.query_edit.setText(text)
            elif session.location == Location(part or 0) and (warning := worst(warnings)):
                session.go(contents.location_of(warning), remember=False)
