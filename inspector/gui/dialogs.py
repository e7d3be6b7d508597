"""The window's questions to the user."""

from __future__ import annotations

from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QMessageBox, QWidget

from inspector import __version__
from inspector.formats import REGISTRY
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.intake import is_url

_ABOUT = f"""Document Inspector {__version__}

Extracts a document's text, and says where that text is wrong and why.

Free software under the GNU Affero General Public License, version 3 or later."""


class LocationOpener(Protocol):
    def __call__(self, *locations: str) -> None: ...


class Dialogs(QObject):
    def __init__(self, window: QWidget, session: Session, open_locations: LocationOpener) -> None:
        super().__init__(window)
        self._window, self._session, self._open = window, session, open_locations
        session.error_reported.connect(lambda message: self._tell(QMessageBox.Icon.Warning, message))

    def choose_file(self) -> None:
        patterns = " ".join(f"*{extension}" for kind in REGISTRY for extension in kind.extensions)
        kinds = f"Documents ({patterns});;Catalogues of scans (*.db);;All files (*)"
        self._open(*QFileDialog.getOpenFileNames(self._window, "Open documents", self._folder(), kinds)[0])

    def choose_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self._window, "Scan a folder", self._folder()):
            self._open(path)

    def choose_address(self) -> None:
        def visit(text: str) -> None:
            if address := text.strip():
                self._open(address if is_url(address) else f"https://{address}")

        dialog = QInputDialog(self._window)
        dialog.setLabelText("The address of a web page or a document:")
        dialog.textValueSelected.connect(visit)
        dialog.resize(520, dialog.height())
        self._show(dialog, "Open address")

    def choose_page(self) -> None:
        if not (contents := self._session.contents):
            return
        noun = "page" if contents.pages else "section"
        # The text before the first heading is no section.
        first = 0 if not contents.pages and contents.parts[0].section_title is None else 1
        last = len(contents.parts) - 1 + first
        dialog = QInputDialog(self._window)
        dialog.setLabelText(f"Go to {noun} (up to {last:,}):")
        dialog.setIntRange(first, last)
        dialog.setIntValue(self._session.location.part + first)
        dialog.intValueSelected.connect(lambda number: self._session.go(Location(number - first)))
        self._show(dialog, f"Go to {noun}")

    def about(self) -> None:
        self._tell(QMessageBox.Icon.Information, _ABOUT)

    def _tell(self, icon: QMessageBox.Icon, message: str) -> None:
        box = QMessageBox(self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setIcon(icon)
        box.setText(message)
        self._show(box, "Document Inspector")

    @staticmethod
    def _show(dialog: QDialog, title: str) -> None:
        dialog.setWindowTitle(title)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _folder(self) -> str:
        path = self._session.path
        return str(Path(path).parent) if path and not is_url(path) else ""
