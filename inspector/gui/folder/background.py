"""The folder view's work off the window's thread: scanning, listing the catalogue and writing its report."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from inspector.corpus.catalogue import NoCatalogueError, open_catalogue
from inspector.corpus.errors import scan_errors
from inspector.corpus.listing import Listing, ListingQuery, make_listing
from inspector.corpus.reports import render_report
from inspector.corpus.scanning.reading import run_in_scratch_folder
from inspector.corpus.summary import CatalogueOverview
from inspector.export.files import write_file
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.decision_log import DecisionLog
from inspector.gui.widgets import timer
from inspector.intake import ScratchFolder
from inspector.model import Limits
from inspector.workers import Pool

T = TypeVar("T")

# The scanning process needs no limits, because its own workers have them.
_UNLIMITED = Limits(max_page_seconds=math.inf, max_memory_mb=math.inf)
# During a scan, the pause between two listings is at least this long, and this many times as long as a listing took.
_REFRESH_SECONDS, _PAUSE_FACTOR = 0.3, 4
# SQLite asks whether a query is still wanted after this many steps, which take about 10 ms.
_QUERY_STEPS = 500_000


def run_in_worker(
    work: Callable[[T], Iterator[object]], request: T, token: CancelToken, receive: Callable[[object], None]
) -> None:
    """Work in a child process, which leaves the GIL to the window. Cancelling kills it."""
    with ScratchFolder() as scratch, Pool(1, _UNLIMITED) as pool:
        token.wait_for(pool.submit(run_in_scratch_folder, scratch, work, request, on_item=receive))


def save_quality_report(catalogue: Path, name: str, target: Path) -> Path:
    report = render_report(catalogue, name)
    with scan_errors(target):
        write_file(target, report)
    return target


class _ListingRequest(NamedTuple):
    catalogue: Path
    query: ListingQuery
    log: DecisionLog

    def run(self, token: CancelToken) -> Listing:
        try:
            with open_catalogue(self.catalogue) as catalogue:
                catalogue.set_progress_handler(token.is_set, _QUERY_STEPS)
                return make_listing(catalogue, self.query, self.log.everything())
        except NoCatalogueError:  # The first scan has not created it yet.
            return Listing(self.query, overview=CatalogueOverview(complete=False))


class CatalogueLister(QObject):
    """Lists a catalogue, and throttles the refreshes that a running scan asks for."""

    listed = Signal(object)  # With the `Listing`.

    def __init__(self, parent: QObject, log: DecisionLog) -> None:
        super().__init__(parent)
        self._log = log
        log.changed.connect(self._list_again)
        self.task = BackgroundTask(self)
        self._request: _ListingRequest | None = None
        self._throttled = self._stale = False
        self._pause = timer(self, 0, self._pause_ended)

    def list_now(self, catalogue: Path, query: ListingQuery) -> None:
        self._start(_ListingRequest(catalogue, query, self._log))

    def refresh(self) -> None:
        """Repeat the last listing, once the pause after it is over."""
        self._stale = True
        if self._request and not self._throttled:
            self._start(self._request)

    def shutdown(self) -> None:
        self._pause.stop()
        self._request = None
        self.task.shutdown()

    def _list_again(self) -> None:
        if self._request:
            self._start(self._request)

    def _start(self, request: _ListingRequest) -> None:
        self._pause.stop()
        self._request, self._throttled, self._stale = request, True, False
        started = time.monotonic()
        self.task.start(request.run, lambda listing: self._finish(listing, time.monotonic() - started))

    def _finish(self, listing: Listing, seconds: float) -> None:
        self._pause.start(round(1000 * max(_REFRESH_SECONDS, _PAUSE_FACTOR * seconds)))
        self.listed.emit(listing)

    def _pause_ended(self) -> None:
        self._throttled = False
        if self._stale:
            self.refresh()
