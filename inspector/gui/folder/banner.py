"""The folder view's banner: a summary of the scan, with the next step as a button."""

from __future__ import annotations

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from inspector.corpus.listing import Listing
from inspector.corpus.review import summarise_review
from inspector.gui import theme
from inspector.gui.widgets import Label, button, column, row
from inspector.model import Code, DocumentExtractionError, Ocr, Severity
from inspector.model.phrases import count
from inspector.model.summary import Summary
from inspector.pipeline import Progress

_ICON = 26


def _summary(listing: Listing, progress: Progress | None, error: DocumentExtractionError | None) -> Summary:
    if error:
        return Summary(Severity.ERROR, error.message, error.remedy)
    if not progress:
        return summarise_review(listing.overview, listing.review)
    done = f"{progress.done:,} of {progress.total:,}" if progress.total else f"{progress.done:,}"
    headline = f"{progress.stage}: {done}" if progress.done or progress.total else progress.stage
    return Summary(Severity.INFO, headline, listing.review.progress or "No faults so far.")


class FolderBanner(QWidget):
    stop_requested = Signal()
    scan_requested = Signal()
    ocr_requested = Signal()
    handover_requested = Signal()
    next_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._severity: Severity | None = Severity.INFO
        self._headline, self._detail = Label(scale=1.2, bold=True), Label(muted=True)
        self._progress = QProgressBar()
        self._progress.setTextVisible(False)
        self._progress.setFixedWidth(220)
        self._stop = button("Stop", self.stop_requested.emit)
        self._hand_over = button("Hand over…", self.handover_requested.emit)
        self._scan = button("Scan again", self.scan_requested.emit)
        self._recognise = button("", self.ocr_requested.emit)
        self._next = button("Next warning", self.next_requested.emit, primary=True)
        words = column(self._headline, self._detail, spacing=3)
        buttons = self._stop, self._scan, self._recognise, self._hand_over, self._next
        layout = row(words, self._progress, *buttons, spacing=10)
        layout.setStretchFactor(words, 1)
        layout.setContentsMargins(56, 11, 14, 11)
        self.setLayout(layout)

    def show_state(self, listing: Listing, progress: Progress | None, error: DocumentExtractionError | None) -> None:
        """`progress` is that of the scan or the hand-over, while one runs."""
        folder = listing.overview
        self._severity, headline, detail = _summary(listing, progress, error)
        self._headline.setText(headline)
        self._detail.setText(detail)
        if progress:
            self._progress.setRange(0, progress.total)
            self._progress.setValue(progress.done)
        self._progress.setVisible(bool(progress))
        self._stop.setVisible(bool(progress))
        self._hand_over.setVisible(not progress and folder.totals.files > 0)
        self._next.setVisible(not progress and bool(listing.waiting))
        self._scan.setVisible(not progress)
        self._scan.setText("Scan again" if folder.complete or error else "Go on")
        pages, pictures = folder.totals.pages_needing_ocr, Code.TEXT_IN_IMAGE in listing.review.codes
        unread = " and ".join(filter(None, [count(pages, "page") if pages else "", "pictures" if pictures else ""]))
        self._recognise.setVisible(not progress and bool(unread) and folder.settings.get("ocr") == Ocr.NEVER)
        self._recognise.setText(f"Recognise {unread}")
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        colours = theme.colours()
        tone = colours.tone(self._severity)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(tone.background))
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colours.line))
            name = theme.SEVERITY_ICONS[self._severity] if self._stop.isHidden() else "folder-search-outline"
            theme.draw_icon(painter, QRectF(17, 0, _ICON, self.height()), name, tone.foreground)
