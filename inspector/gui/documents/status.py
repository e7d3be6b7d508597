"""The status bar: where the selection is, and how far the work has come."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QStatusBar, QToolButton

from inspector.gui import theme
from inspector.gui.state.session import Session
from inspector.gui.state.titles import block_title, place_titles
from inspector.gui.widgets import Label, timer
from inspector.model.phrases import count
from inspector.text.words import is_right_to_left

_MESSAGE_MS = 8000  # Long enough to read a saved file's path.


def _isolated(step: str) -> str:
    """Without Unicode's isolates, neighbouring right-to-left steps would change places."""
    return f"\u2067{step}\u2069" if is_right_to_left(step) else step


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 0, 10, 2)
        self.breadcrumb, self.total, self.folder_progress = (Label(scale=0.92, muted=True) for _ in range(3))
        self.message = Label(scale=0.92)
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.addWidget(self.breadcrumb, 1)
        self._report_address, self.open_report = QUrl(), QToolButton()
        self.open_report.setText("Open the report")
        self.open_report.setFont(theme.font(0.92, bold=True))
        # Even while it is hidden, a taller button would make the bar taller.
        self.open_report.setStyleSheet("padding: 0 6px")
        self.open_report.setFixedHeight(self.message.sizeHint().height())
        self.open_report.clicked.connect(lambda: QDesktopServices.openUrl(self._report_address))
        for widget in self.message, self.open_report, self.total, self.folder_progress:
            self.addPermanentWidget(widget)
        self.open_report.hide()
        session.handed_over.connect(self._offer_report)
        session.document_opened.connect(self.open_report.hide)
        self._message_timer = timer(self, _MESSAGE_MS, self.message.clear)
        session.message_posted.connect(self._show_message)
        session.document_opened.connect(self.message.clear)
        for signal in session.progress_changed, session.location_changed:
            signal.connect(self._refresh)

    def _show_message(self, message: str) -> None:
        self.message.setText(message)
        self._message_timer.start()

    def _offer_report(self, folder: Path) -> None:
        self._report_address = QUrl.fromLocalFile(str(folder / "report.html"))
        self.open_report.show()
        self._show_message(f"Saved the hand-over in {folder}.")

    def _refresh(self) -> None:
        session, contents = self._session, self._session.contents
        steps, total = [session.name], ""
        if contents:
            block = contents.block(session.location)
            steps += [*place_titles(contents, session.location.part), block_title(block) if block else ""]
        if contents and contents.pages and session.ready:
            total = f"   {count(len(contents.pages), 'page')} checked"
        self.breadcrumb.setText("  ›  ".join(map(_isolated, filter(None, steps))))
        self.total.setText(total)
