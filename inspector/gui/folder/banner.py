"""The folder view's banner: a summary of the scan, with the next step as a button."""

from __future__ import annotations

from PySide6.QtCore import Signal

from inspector.corpus.listing import Listing
from inspector.corpus.review import summarise_review
from inspector.gui.widgets import button, row
from inspector.gui.widgets.banner import Banner
from inspector.model import Code, DocumentExtractionError, Ocr, Severity
from inspector.model.phrases import count
from inspector.model.summary import Summary
from inspector.pipeline import Progress
from inspector.review.remedies import plain_remedy


def _summary(listing: Listing, progress: Progress | None, error: DocumentExtractionError | None) -> Summary:
    if error:
        return Summary(Severity.ERROR, error.message, plain_remedy(error.remedy))
    if not progress:
        return summarise_review(listing.overview, listing.review)
    done = f"{progress.done:,} of {progress.total:,}" if progress.total else f"{progress.done:,}"
    headline = f"{progress.stage}: {done}" if progress.done or progress.total else progress.stage
    return Summary(Severity.INFO, headline, listing.review.progress or "No faults so far.")


class FolderBanner(Banner):
    stop_requested = Signal()
    scan_requested = Signal()
    ocr_requested = Signal()
    handover_requested = Signal()
    next_requested = Signal()

    def __init__(self) -> None:
        self._stop = button("Stop", lambda: self.stop_requested.emit())
        self._scan = button("Scan again", lambda: self.scan_requested.emit())
        self._recognise = button("", lambda: self.ocr_requested.emit())
        self._hand_over = button("Hand over…", lambda: self.handover_requested.emit())
        self._next = button("Next warning", lambda: self.next_requested.emit(), primary=True)
        super().__init__(row(self._stop, self._scan, self._recognise, self._hand_over, self._next, spacing=10))

    def show_state(self, listing: Listing, progress: Progress | None, error: DocumentExtractionError | None) -> None:
        """`progress` is that of the scan or the hand-over, while one runs."""
        folder = listing.overview
        self.show_summary(_summary(listing, progress, error), progress)
        self._stop.setVisible(bool(progress))
        self._hand_over.setVisible(not progress and folder.totals.files > 0)
        self._next.setVisible(not progress and bool(listing.waiting))
        self._scan.setVisible(not progress)
        self._scan.setText("Scan again" if folder.complete or error else "Go on")
        pages, pictures = folder.totals.pages_needing_ocr, Code.TEXT_IN_IMAGE in listing.review.codes
        unread = " and ".join(filter(None, [count(pages, "page") if pages else "", "pictures" if pictures else ""]))
        self._recognise.setVisible(not progress and bool(unread) and folder.settings.get("ocr") == Ocr.NEVER)
        self._recognise.setText(f"Recognise {unread}")
