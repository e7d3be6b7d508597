"""The folder view: it arranges the banner, the filters and the table, and starts their work."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from inspector.corpus.catalogue import FILE_NAME, catalogue_file, is_catalogue
from inspector.corpus.errors import ScanError, scan_errors
from inspector.corpus.listing import Listing, ListingQuery, ListingRow
from inspector.corpus.paths import from_stored, to_stored
from inspector.corpus.scan import LISTING, ScanRequest, scan
from inspector.gui.folder.background import CatalogueLister, run_in_worker
from inspector.gui.folder.banner import FolderBanner
from inspector.gui.folder.exports import FolderExports, OpenFolder
from inspector.gui.folder.filters import FolderFilters
from inspector.gui.folder.stored_view import StoredView
from inspector.gui.folder.table import FileTable
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.decision_log import DecisionLog
from inspector.gui.state.storage import catalogue_folder
from inspector.gui.widgets import column
from inspector.model import DocumentExtractionError, Ocr, Reference
from inspector.pipeline import Progress


class DocumentRequest(NamedTuple):
    """A file to open, and where in it to go. Without a match, that is its first open warning."""

    path: Path
    reference: Reference | None = None  # Of the match.
    query: str | None = None  # Text to find in it.


class FolderView(QWidget):
    document_requested = Signal(object)  # With a `DocumentRequest`.
    next_requested = Signal()  # To the next open warning.
    state_changed = Signal()  # What can be done has changed.

    def __init__(self, log: DecisionLog) -> None:
        super().__init__()
        self.folder: Path | None = None
        self._catalogue, self._is_own = Path(), False
        self._progress: Progress | None = None  # Of the scan.
        self._handover_progress: Progress | None = None
        self._error: DocumentExtractionError | None = None
        self._to_read_again: set[str] = set()  # The files that the next scan must read again.
        self._to_select = ""  # The file to select once it is listed.
        self._banner, self._filters, self.table = FolderBanner(), FolderFilters(), FileTable(log)
        self._scan_task, self._lister = BackgroundTask(self), CatalogueLister(self, log)
        self.exports = FolderExports(self, log)
        self.setLayout(column(self._banner, self._filters, self.table))

        self._banner.stop_requested.connect(self.cancel)
        self._banner.scan_requested.connect(self.reload)
        self._banner.ocr_requested.connect(self.recognise)
        self._banner.handover_requested.connect(self.hand_over)
        self._banner.next_requested.connect(self.next_requested)
        self._filters.changed.connect(self._list)
        self._filters.search.returnPressed.connect(self.table.setFocus)
        self.table.sorted.connect(self._list)
        self.table.opened.connect(self._open_document)
        self.table.copy_requested.connect(self._copy_rows)
        self.table.selectionModel().selectionChanged.connect(self.state_changed)
        self._scan_task.failed.connect(self._scan_ended)
        self._lister.listed.connect(self._listed)
        self.exports.progressed.connect(self._handover_progressed)
        for task in self._scan_task, self._lister.task:
            task.failed.connect(self._failed)

    @property
    def source(self) -> OpenFolder:
        assert self.folder
        return OpenFolder(self.folder, self._catalogue, self._is_own)

    @property
    def ready(self) -> bool:
        """Whether there are files, and nothing is being done to them."""
        return bool(self.table.listing.overview.totals.files and not self._progress and not self._handover_progress)

    @property
    def stored_view(self) -> Mapping[str, str]:
        current = self.table.current_standing()
        return StoredView(self._query, current.file.path if current else self._to_select).as_strings()

    def open(self, location: Path, stored_view: Mapping[str, str] | None = None) -> None:
        """Scan a folder, or show a catalogue without scanning. A catalogue is given as its file or its folder."""
        location, view = Path(os.path.realpath(location)), StoredView.of(stored_view or {})
        self._scan_task.cancel()
        self._progress = self._handover_progress = self._error = None
        self._is_own, self._to_read_again = not (location.is_file() or is_catalogue(location)), set()
        self.folder = location if self._is_own else None
        self._catalogue = catalogue_file(catalogue_folder(location) if self._is_own else location)
        self._filters.set_query(view.query)
        self.table.set_order(view.query.order, view.query.descending)
        self._listed(Listing())
        self._to_select = view.selected
        if self.folder:
            self._scan()
        else:
            self._banner.show_state(self.table.listing, Progress("Opening the catalogue", 0, 0), None)
        self._list()

    def reload(self) -> None:
        """Scan again, with the options that the catalogue remembers."""
        self._scan()

    def recognise(self) -> None:
        """Recognise the pages and the pictures that need it, now and in later scans."""
        self._scan(ocr=Ocr.AUTO)

    def hand_over(self) -> None:
        self.exports.hand_over(self.source)

    def stored_path(self, path: Path) -> str:
        """The catalogue's name for one of the folder's files. It is empty for any other."""
        inside = self.folder and path.is_relative_to(self.folder)
        return to_stored(path.relative_to(self.source.folder).as_posix()) if inside else ""

    def recognised_in(self, path: Path) -> int:
        """How many of a file's pages and pictures the scan has recognised."""
        listing = self.table.listing
        return listing.file_summary(listing.review.rows.get(self.stored_path(path), 0)).recognised

    def take_in(self, path: Path) -> None:
        """Scan a file that is new, or whose document has put recognised text in the cache. One elsewhere is ignored."""
        if self._is_own and (stored := self.stored_path(path)):
            self._to_read_again.add(stored)
            if not self._progress:
                self._scan()

    def selected_paths(self) -> list[Path]:
        return [self.source.folder / from_stored(path) for path in self.table.selected_paths()]

    def cancel(self) -> None:
        """Stop the hand-over or the scan, or else clear the search."""
        if self._handover_progress:
            self.exports.cancel()
        elif self._progress:
            self._to_read_again.clear()
            self._scan_task.cancel()
            self._scan_ended()
        else:
            self._filters.search.clear()

    def focus_search(self) -> None:
        self._filters.search.setFocus()
        self._filters.search.selectAll()

    def shutdown(self) -> None:
        """End all work. The view can be opened again."""
        self._progress = None
        self._scan_task.shutdown()
        self._lister.shutdown()
        self.exports.shutdown()

    @property
    def _query(self) -> ListingQuery:
        order, descending = self.table.order
        return replace(self._filters.query, order=order, descending=descending)

    def _scan(self, ocr: Ocr | None = None) -> None:
        if self._catalogue.name != FILE_NAME:
            self._failed(ScanError("A renamed catalogue cannot be brought up to date.", f"Name it {FILE_NAME} again."))
        elif self.folder:
            request = ScanRequest(
                self.folder,
                self._catalogue.parent,
                settings={"ocr": ocr} if ocr else {},
                first_settings={"ocr": Ocr.NEVER},  # A first scan skips OCR, so that the verdicts come soon.
                password=self.source.password,
                ocr_cache=self.source.ocr_cache,
                again=frozenset(self._to_read_again),
            )
            self._to_read_again.clear()
            self._scan_task.start(functools.partial(self._run_scan, request), lambda _: self._scan_ended())
            self._progress, self._error = Progress(LISTING, 0, 0), None
            self._show_state()
        else:  # The catalogue could not be opened, so its folder is not known.
            self._error = None
            self._list()

    def _run_scan(self, request: ScanRequest, token: CancelToken) -> None:
        """Runs on the task's thread."""
        with scan_errors(request.output):
            run_in_worker(scan, request, token, functools.partial(self._scan_task.post, token, self._progressed))

    def _list(self) -> None:
        self._lister.list_now(self._catalogue, self._query)

    def _listed(self, listing: Listing) -> None:
        if not self.folder and listing.overview.folder:
            self.folder = Path(from_stored(listing.overview.folder))
        self._filters.show_counts(listing)
        self.table.show_listing(self._catalogue, listing)
        if (row := listing.review.rows.get(self._to_select)) and row in listing.rows:
            self.table.select_quietly(listing.rows.index(row))
        self._to_select = ""
        self._show_state()

    def _progressed(self, event: object) -> None:
        if isinstance(event, Progress):
            self._progress = event
            self._lister.refresh()
            self._show_state()

    def _handover_progressed(self, progress: Progress | None) -> None:
        self._handover_progress = progress
        self._show_state()

    def _scan_ended(self) -> None:
        self._progress = None
        self._list()
        if self._to_read_again:
            self._scan()

    def _failed(self, error: DocumentExtractionError) -> None:
        self._error = error
        self._show_state()

    def _show_state(self) -> None:
        self._banner.show_state(self.table.listing, self._handover_progress or self._progress, self._error)
        self.state_changed.emit()

    def _copy_rows(self) -> None:
        self.exports.copy_rows(self.source, self.table.listing, self.table.selected_rows())

    def _open_document(self, file: ListingRow) -> None:
        request = DocumentRequest(self.source.folder / from_stored(file.path))
        if file.match:
            request = request._replace(reference=Reference(file.match.reference), query=file.match.found or None)
        self.document_requested.emit(request)
