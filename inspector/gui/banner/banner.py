"""One sentence on the document, and the next step as a button."""

from __future__ import annotations

from PySide6.QtCore import Signal

from inspector.gui.banner.repair_button import RepairButton
from inspector.gui.banner.strip import ComparisonScores, PageStrip
from inspector.gui.state.failures import error_text
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import SuggestedAction, next_step
from inspector.gui.widgets import button, row
from inspector.gui.widgets.banner import Banner
from inspector.model import ExtractionCancelledError, Severity
from inspector.model.page_status import PageStatus
from inspector.model.summary import Summary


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


class DocumentBanner(Banner):
    next_requested = Signal()  # To the next warning or difference.

    def __init__(self, session: Session) -> None:
        self.strip, self.repair = PageStrip(session), RepairButton(session)
        self.button = button("", lambda: self._suggestion and self._suggestion.action(), primary=True)
        self.button.setMinimumWidth(170)
        super().__init__(self.strip, row(self.repair, self.button))
        self._session = session
        self._suggestion: SuggestedAction | None = None
        self._scores: ComparisonScores | None = None
        self._has_next_file = False
        session.progress_changed.connect(self._refresh)
        session.contents_changed.connect(self._refresh)

    def show_scores(self, scores: ComparisonScores | None) -> None:
        """Show the result of a comparison or, with None, the document's summary again."""
        self._scores = scores
        self.strip.show_scores(scores)
        self._refresh()

    def offer_next_file(self, wanted: bool) -> None:
        """Whether the document's folder has files with open warnings."""
        if wanted != self._has_next_file:
            self._has_next_file = wanted
            self._refresh()

    def _refresh(self) -> None:
        session = self._session
        if self._scores and session.ready and not session.error:
            summary = self._scores.summary
            self._suggestion = (
                SuggestedAction("Next difference", self.next_requested.emit) if summary.severity else None
            )
        else:
            summary, self._suggestion = _summary(session), next_step(session)
            serious = summary.severity in (Severity.WARNING, Severity.ERROR) and not session.error
            has_next = self._has_next_file or (serious and session.contents and session.contents.warnings)
            if has_next and not self._suggestion:
                self._suggestion = SuggestedAction("Next warning", self.next_requested.emit)
        self.button.setText(self._suggestion.label if self._suggestion else "")
        self.button.setVisible(bool(self._suggestion))
        self.show_summary(summary, session.progress)
