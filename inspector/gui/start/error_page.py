"""A file that did not open: the cause, the remedy, and the password prompt."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from inspector.gui import theme
from inspector.gui.start.centred import centred, lay_out_centred
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import SuggestedAction, raise_limit, retry_may_help
from inspector.gui.widgets import button, line_edit, row
from inspector.model import DocumentExtractionError, EncryptedDocumentError, ExtractionCancelledError
from inspector.review.remedies import plain_remedy

_ICON = 48


class ErrorPage(QWidget):
    def __init__(self, session: Session, choose_file: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self._suggestion = SuggestedAction("Try again", session.reload)
        self._picture = QLabel()
        self._picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.headline, self.cause, self.remedy = centred(scale=1.4, bold=True), centred(scale=1.1), centred(muted=True)
        self.password = line_edit("Password")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.password.setFixedWidth(240)
        self.button = button("", lambda: self._suggestion.action(), primary=True)
        self.password.returnPressed.connect(self.button.click)
        self._another = button("Open another file", choose_file)
        buttons = row(None, self.password, self.button, self._another, None)
        lay_out_centred(self, self._picture, self.headline, self.cause, self.remedy, buttons)

    def explain(self, error: DocumentExtractionError) -> None:
        session, colours = self._session, theme.colours()
        icon, headline = ("alert-octagon", colours.error.foreground), "could not be opened"
        cause, remedy = error.message, plain_remedy(error.remedy)
        self._suggestion = SuggestedAction("Try again", session.reload)
        if locked := isinstance(error, EncryptedDocumentError):
            icon, headline = ("lock-outline", colours.accent.foreground), "needs a password"
            cause = "That password is wrong." if session.options.password else "The file is encrypted."
            remedy = "Type its password. It is used for this file alone, and is not stored."
            self._suggestion = SuggestedAction(
                "Unlock", lambda: session.reload(replace(session.options, password=self.password.text()))
            )
        elif isinstance(error, ExtractionCancelledError):
            icon, headline = ("cancel", colours.muted.foreground), "was not opened"
            cause, remedy = "You cancelled it.", ""
        elif error.limit:
            remedy, self._suggestion = "If you trust the file, raise the limit.", raise_limit(session, error.limit)
        picture = theme.icon(*icon, (_ICON, 2 * _ICON)).pixmap(QSize(_ICON, _ICON), self.devicePixelRatioF())
        self._picture.setPixmap(picture)
        self.headline.setText(f"{session.name} {headline}")
        self.cause.setText(cause)
        self.remedy.setText(remedy)
        self.button.setText(self._suggestion.label)
        self.password.clear()
        self.password.setVisible(locked)
        can_help = locked or bool(error.limit) or retry_may_help(session)
        self.button.setVisible(can_help)
        self.setFocusProxy(self.password if locked else self.button if can_help else self._another)
