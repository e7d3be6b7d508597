"""The folder view: it arranges the banner, the filters and the table, and starts their work."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from inspector.corpus.catalogue import FILE_NAME, catalogue_file, is_catalogue
from inspector.corpus.errors import ScanError
from inspector.corpus.listing import Listing, ListingRow
from inspector.corpus.paths import from_stored
from inspector.corpus.reports import REPORTS
from inspector.corpus.scan import LISTING, ScanRequest
from inspector.corpus.summary import CatalogueOverview
from inspector.gui.folder.background import CatalogueLister, save_quality_report, scan_in_worker
from inspector.gui.folder.banner import FolderBanner
from inspector.gui.folder.filters import FolderFilters
from inspector.gui.folder.table import FileTable
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.widgets import column
from inspector.model import DocumentExtractionError, Ocr, Reference
from inspector.pipeline import Progress


class DocumentRequest(NamedTuple):
    """A file to open, and where in it to go."""

    path: Path
    reference: Reference | None
    query: str | None  # Text to find in it.


def _catalogue_folder(folder: Path) -> Path:
    """Where the window keeps a folder's catalogue: among the user's data, never in the folder."""
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    catalogues = Path(data, "document-inspector", "catalogues")
    with contextlib.suppress(OSError):  # The scan says so if it cannot write there.
        catalogues.mkdir(0o700, parents=True, exist_ok=True)  # They hold the documents' text.
    return Path(catalogues, hashlib.sha256(os.fsencode(folder)).hexdigest()[:16])


class FolderView(QWidget):
    document_requested = Signal(object)  # With a `DocumentRequest`.

    def __init__(self) -> None:
        super().__init__()
        self.folder: Path | None = None
        self._catalogue = Path()
        self._overview = CatalogueOverview()
        self._progress: Progress | None = None
        self._error: DocumentExtractionError | None = None
        self._banner, self._filters, self._table = FolderBanner(), FolderFilters(), FileTable()
        self._scan_task, self._report_task = BackgroundTask(self), BackgroundTask(self)
        self._lister = CatalogueLister(self)
        self.setLayout(column(self._banner, self._filters, self._table))
        self.setFocusProxy(self._table)

        self._banner.stop_requested.connect(self.cancel)
        self._banner.scan_requested.connect(self.reload)
        self._banner.ocr_requested.connect(self.recognise)
        self._banner.report_requested.connect(self.save_report)
        self._filters.changed.connect(self._list)
        self._filters.search.returnPressed.connect(self._table.setFocus)
        self._table.sorted.connect(self._list)
        self._table.opened.connect(self._open_document)
        self._scan_task.failed.connect(self._scan_ended)
        self._lister.listed.connect(self._listed)
        for task in self._scan_task, self._lister.task, self._report_task:
            task.failed.connect(self._failed)

    def open(self, location: Path) -> None:
        """Scan a folder, or show a catalogue without scanning. A catalogue is given as its file or its folder."""
        location = Path(os.path.realpath(location))
        self._scan_task.cancel()
        self._progress = self._error = None
        self.folder = None if location.is_file() or is_catalogue(location) else location
        self._catalogue = catalogue_file(_catalogue_folder(location) if self.folder else location)
        self._filters.reset()
        self._listed(Listing())
        if self.folder:
            self._scan()
        else:
            self._banner.show_state(self._overview, Progress("Opening the catalogue", 0, 0), None)
        self._list()

    def reload(self) -> None:
        """Scan again, with the options that the catalogue remembers."""
        self._scan()

    def recognise(self) -> None:
        """Recognise the pages that need it, now and in later scans."""
        self._scan(ocr=Ocr.AUTO)

    def cancel(self) -> None:
        """Stop the scan, or else clear the search."""
        if self._progress:
            self._scan_task.cancel()
            self._scan_ended()
        else:
            self._filters.search.clear()

    def selected_paths(self) -> list[Path]:
        rows = sorted(index.row() for index in self._table.selectionModel().selectedRows())
        files = filter(None, map(self._table.file_at, rows))
        return [self.folder / from_stored(file.path) for file in files] if self.folder else []

    def focus_search(self) -> None:
        self._filters.search.setFocus()
        self._filters.search.selectAll()

    def save_report(self) -> None:
        names = {f"{one.title} (*{one.suffix})": name for name, one in reversed(REPORTS.items())}
        chosen, kind = QFileDialog.getSaveFileName(self, "Save report", "quality-report", ";;".join(names))
        if chosen:
            target = Path(chosen)
            typed = [name for name, one in REPORTS.items() if one.suffix == target.suffix.lower()]
            name = typed[0] if typed else names[kind]
            path, catalogue = target if typed else Path(chosen + REPORTS[name].suffix), self._catalogue
            self._report_task.start(
                lambda _: save_quality_report(catalogue, name, path), self._report_saved, daemon=False
            )

    def shutdown(self) -> None:
        """End all work. The view can be opened again."""
        self._progress = None
        self._scan_task.shutdown()
        self._lister.shutdown()
        self._report_task.shutdown()

    def _scan(self, ocr: Ocr | None = None) -> None:
        if self._catalogue.name != FILE_NAME:
            self._failed(ScanError("A renamed catalogue cannot be brought up to date.", f"Name it {FILE_NAME} again."))
        elif self.folder:
            password = os.environ.get("INSPECTOR_PASSWORD")
            settings = {"ocr": ocr} if ocr else {}
            first = {"ocr": Ocr.NEVER}  # A first scan skips OCR, so that the verdicts come soon.
            request = ScanRequest(self.folder, self._catalogue.parent, settings, first, password=password)
            self._scan_task.start(functools.partial(self._run_scan, request), lambda _: self._scan_ended())
            self._progress, self._error = Progress(LISTING, 0, 0), None
            self._show_state()
        else:  # The catalogue could not be opened, so its folder is not known.
            self._error = None
            self._list()

    def _run_scan(self, request: ScanRequest, token: CancelToken) -> None:
        """Runs on the task's thread."""
        scan_in_worker(request, token, functools.partial(self._scan_task.post, token, self._progressed))

    def _list(self) -> None:
        order, descending = self._table.order
        self._lister.list_now(self._catalogue, replace(self._filters.view, order=order, descending=descending))

    def _listed(self, listing: Listing) -> None:
        self._overview = listing.overview
        if not self.folder and self._overview.folder:
            self.folder = Path(from_stored(self._overview.folder))
        self._filters.show_counts(listing)
        self._table.show_listing(self._catalogue, listing)
        self._show_state()

    def _progressed(self, progress: Progress) -> None:
        self._progress = progress
        self._lister.refresh()
        self._show_state()

    def _scan_ended(self) -> None:
        self._progress = None
        self._list()

    def _failed(self, error: DocumentExtractionError) -> None:
        self._error = error
        self._show_state()

    def _report_saved(self, target: Path) -> None:
        self._error = None
        self._show_state()
        self._banner.show_detail(f"The report was saved as {target}.")

    def _show_state(self) -> None:
        self._banner.show_state(self._overview, self._progress, self._error)

    def _open_document(self, file: ListingRow) -> None:
        assert self.folder
        reference, text = (file.match.reference, file.match.found or None) if file.match else (file.reference, None)
        path = self.folder / from_stored(file.path)
        self.document_requested.emit(DocumentRequest(path, Reference(reference) if reference else None, text))
