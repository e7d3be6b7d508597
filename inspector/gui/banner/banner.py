"""One sentence on the document, and the next step as a button."""

from __future__ import annotations

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from inspector.gui import theme
from inspector.gui.banner.repair_button import RepairButton
from inspector.gui.banner.strip import ComparisonScores, PageStrip
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import SuggestedAction, next_step
from inspector.gui.state.wording import error_text
from inspector.gui.widgets import Label, button, column, row
from inspector.model import ExtractionCancelledError, Severity
from inspector.model.page_status import PageStatus
from inspector.model.summary import Summary

_ICON_ROOM = 40


def _summary(session: Session) -> Summary:
    contents, progress, error = session.contents, session.progress, session.error
    if progress:
        done = f"{progress.done:,} of {progress.total:,} done." if progress.total else "Esc cancels."
        return Summary(Severity.INFO, f"{progress.stage}…", done)
    if error and not isinstance(error, ExtractionCancelledError):
        headline = "The selector was not applied" if session.selector_failed else "The file could not be read again"
        return Summary(Severity.ERROR, headline, error_text(error))
    if contents and contents.summary and not error:
        return contents.summary
    if contents and contents.summary:
        return Summary(Severity.WARNING, "Reading was cancelled", "This is the file as it was read before.")
    read = len(contents.pages) - contents.statuses.count(PageStatus.UNREAD) if contents and contents.pages else 0
    detail = f"{read:,} of {len(contents.pages):,} pages were read. " if contents and read else ""
    return Summary(Severity.WARNING, "Reading was cancelled", f"{detail}Not all checks have run.")


class DocumentBanner(QWidget):
    next_requested = Signal()  # To the next warning or difference.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._severity: Severity | None = None
        self._suggestion: SuggestedAction | None = None
        self._scores: ComparisonScores | None = None
        self.headline, self.detail = Label(scale=1.2, bold=True), Label(muted=True)
        for label in self.headline, self.detail:
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            label.setMinimumWidth(360)
        self.strip = PageStrip(session)
        self.button = button("", lambda: self._suggestion and self._suggestion.action(), primary=True)
        self.button.setMinimumWidth(170)
        self.repair = RepairButton(session)
        layout = row(
            column(self.headline, self.detail, spacing=3), self.strip, row(self.repair, self.button), spacing=24
        )
        layout.setStretch(0, 1)
        layout.setContentsMargins(16 + _ICON_ROOM, 11, 14, 12)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        session.progress_changed.connect(self._refresh)
        session.contents_changed.connect(self._refresh)

    def show_scores(self, scores: ComparisonScores | None) -> None:
        """Show the result of a comparison or, with None, the document's summary again."""
        self._scores = scores
        self.strip.show_scores(scores)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        if self._scores and session.ready and not session.error:
            self._severity, headline, detail = self._scores.summary
            self._suggestion = SuggestedAction("Next difference", self.next_requested.emit) if self._severity else None
        else:
            self._severity, headline, detail = _summary(session)
            self._suggestion = next_step(session)
            serious = self._severity in (Severity.WARNING, Severity.ERROR) and not session.error
            if not self._suggestion and serious and session.contents and session.contents.warnings:
                self._suggestion = SuggestedAction("Next warning", self.next_requested.emit)
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.button.setText(self._suggestion.label if self._suggestion else "")
        self.button.setVisible(bool(self._suggestion))
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        colours, progress = theme.colours(), self._session.progress
        tone, width, height = colours.tone(self._severity), self.width(), self.height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(tone.background))
            painter.fillRect(0, height - 1, width, 1, QColor(colours.line))
            icon = "progress-clock" if progress else theme.SEVERITY_ICONS[self._severity]
            theme.draw_icon(painter, QRectF(17, 0, 26, height - 2), icon, tone.foreground)
            if progress and progress.total:
                painter.fillRect(0, height - 3, width * progress.done // progress.total, 3, QColor(colours.button))
