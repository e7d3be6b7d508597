"""The view's work off the GUI thread. Call the methods on the GUI thread; the signals arrive there."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from inspector.corpus.catalogue import NoCatalogueError, reading
from inspector.corpus.errors import using
from inspector.corpus.listing import Listing, ListingQuery, make_listing
from inspector.corpus.reports import write_report
from inspector.corpus.scan import ScanRequest, scan
from inspector.corpus.scanning.reading import with_scratch
from inspector.corpus.summary import CatalogueOverview
from inspector.export.files import write_file
from inspector.intake import scratch_folder
from inspector.model import DocumentExtractionError, ExtractionCancelledError, Limits
from inspector.pipeline import Progress
from inspector.workers import Pool

# The scan's own children have the limits.
_UNLIMITED = Limits(max_page_seconds=math.inf, max_memory_mb=math.inf)
# While a scan runs, the table is listed anew this often at most, and for no more than a fifth of the time.
_REFRESH_SECONDS, _REST_FACTOR = 0.3, 4
# SQLite takes about 10 ms for so many steps, and then asks whether the query is still wanted.
_QUERY_STEPS = 500_000


class _Worker(QObject):
    """Runs one job at a time on its thread. A new job supersedes the one before, whose news is dropped."""

    failed = Signal(object)  # A DocumentExtractionError.
    _news = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, type(self).__name__)
        self._stop = threading.Event()
        self._news.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def stop(self) -> None:
        self._stop.set()

    def shutdown(self) -> None:
        """End the job and wait for it."""
        self.stop()
        self._thread.submit(int).result()

    def _start(self, job: Callable[[threading.Event], None]) -> None:
        self.stop()
        self._stop = stop = threading.Event()

        def run() -> None:
            try:
                if not stop.is_set():
                    job(stop)
            except DocumentExtractionError as error:
                self._tell(stop, self.failed.emit, error)

        self._thread.submit(run)

    def _tell(self, stop: threading.Event, receiver: Callable[..., object], *values: object) -> None:
        """From any thread, call the receiver on the GUI thread unless the job has been stopped by then."""
        self._news.emit((stop, receiver, values))

    def _deliver(self, news: tuple[threading.Event, Callable[..., object], tuple[object, ...]]) -> None:
        stop, receiver, values = news
        if not stop.is_set():
            receiver(*values)


class Scanner(_Worker):
    """Scans in a child process, which leaves the window its GIL. Stopping kills it, as a scan allows at any moment."""

    progressed = Signal(object)
    finished = Signal()

    def start(self, request: ScanRequest) -> None:
        self._start(lambda stop: self._scan(request, stop))

    def _scan(self, request: ScanRequest, stop: threading.Event) -> None:
        def report(event: object) -> None:
            if isinstance(event, Progress):
                self._tell(stop, self.progressed.emit, event)

        with using(request.output), scratch_folder() as scratch, Pool(1, _UNLIMITED) as pool:
            task = pool.submit(with_scratch, scratch, scan, request, on_item=report)
            while not task.done() and not stop.wait(0.02):
                pass
        if not isinstance(task.exception(), ExtractionCancelledError):
            task.result()
            self._tell(stop, self.finished.emit)


class Lister(_Worker):
    listed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: tuple[Path, ListingQuery] | None = None
        self._busy = self._stale = False
        self._rest = QTimer(self)
        self._rest.setSingleShot(True)
        self._rest.timeout.connect(self._rested)

    def show(self, location: Path, view: ListingQuery) -> None:
        """List this at once."""
        self._start(lambda stop: self._list(location, view, stop))
        self._wanted, self._busy, self._stale = (location, view), True, False

    def refresh(self) -> None:
        """List the same again, as soon as that is no burden."""
        self._stale = True
        if self._wanted and not self._busy:
            self.show(*self._wanted)

    def stop(self) -> None:
        super().stop()
        self._rest.stop()
        self._wanted = None

    def _list(self, location: Path, view: ListingQuery, stop: threading.Event) -> None:
        start = time.monotonic()
        try:
            with reading(location) as catalogue:
                catalogue.set_progress_handler(stop.is_set, _QUERY_STEPS)
                listing = make_listing(catalogue, view)
        except NoCatalogueError:  # Its first scan has not got that far.
            listing = Listing(view, overview=CatalogueOverview(complete=False))
        self._tell(stop, self._listed, listing, time.monotonic() - start)

    def _listed(self, listing: Listing, seconds: float) -> None:
        self._rest.start(round(1000 * max(_REFRESH_SECONDS, _REST_FACTOR * seconds)))
        self.listed.emit(listing)

    def _rested(self) -> None:
        self._busy = False
        if self._stale:
            self.refresh()


class Reporter(_Worker):
    saved = Signal(object)

    def save(self, location: Path, name: str, target: Path) -> None:
        def write(stop: threading.Event) -> None:
            report = write_report(location, name)
            with using(target):
                write_file(target, report)
            self._tell(stop, self.saved.emit, target)

        self._start(write)
