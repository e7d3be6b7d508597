"""The window's questions to the user."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QInputDialog, QMessageBox, QWidget

from inspector import __version__
from inspector.formats import REGISTRY
from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.failures import error_text
from inspector.gui.state.location import Location
from inspector.gui.state.session import Session
from inspector.gui.state.suggested_actions import SuggestedAction
from inspector.gui.state.titles import language_name, part_noun
from inspector.intake import is_url
from inspector.model import DOCUMENT
from inspector.model.file_names import portable_name
from inspector.model.phrases import count

_ABOUT = f"""Document Inspector {__version__}

Extracts a document's text, and says where that text is wrong and why.

Free software under the GNU Affero General Public License, version 3 or later."""
# A message box cannot scroll, and this much of an earlier version fits a laptop's screen.
_MOST_PASSAGES, _LONGEST_PASSAGE = 8, 200
_ENCODINGS = {
    "Find it from the text": "",
    "Unicode (UTF-8)": "utf-8",
    "Unicode (UTF-16)": "utf-16",
    "Arabic (Windows)": "cp1256",
    "Baltic (Windows)": "cp1257",
    "Central European (Windows)": "cp1250",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "big5",
    "Cyrillic (DOS)": "cp866",
    "Cyrillic (KOI8-R)": "koi8-r",
    "Cyrillic (Windows)": "cp1251",
    "Greek (Windows)": "cp1253",
    "Hebrew (Windows)": "cp1255",
    "Japanese (EUC)": "euc-jp",
    "Japanese (Shift JIS)": "cp932",
    "Korean": "cp949",
    "Thai (Windows)": "cp874",
    "Turkish (Windows)": "cp1254",
    "Vietnamese (Windows)": "cp1258",
    "Western European (DOS)": "cp850",
    "Western European (Mac)": "mac-roman",
    "Western European (Windows)": "cp1252",
}


class LocationOpener(Protocol):
    def __call__(self, *locations: str, password: str | None = None) -> None: ...


class Dialogs(QObject):
    def __init__(self, window: QWidget, session: Session, open_locations: LocationOpener) -> None:
        super().__init__(window)
        self._window, self._session, self._open = window, session, open_locations
        self._saved_in: Path | None = None
        self._languages = BackgroundTask(self)
        self._languages.failed.connect(lambda error: session.error_reported.emit(error_text(error)))
        session.error_reported.connect(lambda message: self._tell(QMessageBox.Icon.Warning, message))
        session.earlier_text_revealed.connect(self._show_earlier_text)

    @property
    def target_folder(self) -> Path:
        """Where something was last saved, or else the document's folder."""
        return self._saved_in or self._session.folder

    def choose_file(self) -> None:
        patterns = " ".join(f"*{extension}" for kind in REGISTRY for extension in kind.extensions)
        kinds = f"Documents ({patterns});;Catalogues of scans (*.db);;All files (*)"
        self._open(*QFileDialog.getOpenFileNames(self._window, "Open documents", str(self._session.folder), kinds)[0])

    def choose_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self._window, "Scan a folder", str(self._session.folder)):
            self._open(path)

    def choose_target(self, caption: str, name: str, kinds: str) -> Path | None:
        """Ask where to save a file. A portable name has no `<` either, which Qt's prompt would read as HTML."""
        proposal = str(self.target_folder / portable_name(name))
        if chosen := QFileDialog.getSaveFileName(self._parent(), caption, proposal, kinds)[0]:
            self._saved_in = Path(chosen).parent
        return Path(chosen) if chosen else None

    def choose_target_folder(self, caption: str, start: Path | None = None) -> Path | None:
        proposal = str(self._saved_in or start or self._session.folder)
        if chosen := QFileDialog.getExistingDirectory(self._parent(), caption, proposal):
            self._saved_in = Path(chosen)
        return Path(chosen) if chosen else None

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
        route = contents.route(self._session.location.part)
        own = contents.parts_of(route)
        noun = part_noun(contents, route)
        # The text before the first heading is no section.
        first = 0 if contents.parts[own.start].reference.local == DOCUMENT else 1
        last = len(own) - 1 + first
        dialog = QInputDialog(self._window)
        dialog.setLabelText(f"Go to {noun} (up to {last:,}):")
        dialog.setIntRange(first, last)
        dialog.setIntValue(self._session.location.part - own.start + first)
        dialog.intValueSelected.connect(lambda number: self._session.go(Location(own.start + number - first)))
        self._show(dialog, f"Go to {noun}")

    def choose_language(self) -> None:
        """Pages that have been recognised are recognised again in the new language."""
        from inspector.ocr.languages import readable_codes

        pool = self._session.pools.rendering
        self._languages.start(lambda token: token.wait_for(pool.submit(readable_codes)), self._ask_language)

    def choose_encoding(self) -> None:
        session = self._session
        self._ask(
            "Text encoding",
            "Read this file as:",
            _ENCODINGS,
            session.options.encoding or "",
            lambda name: session.reload(replace(session.options, encoding=name or None)),
        )

    def offer(self, question: str, detail: str, *answers: SuggestedAction, risky: bool = False) -> None:
        """Cancel is added. The first answer is the default, unless it is `risky`."""
        box = self._message_box(QMessageBox.Icon.Question, f"{question}\n\n{detail}")
        buttons = [box.addButton(answer.label, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
        cancel = box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(cancel if risky else buttons[0])
        for one, answer in zip(buttons, answers, strict=True):
            box.finished.connect(lambda _, one=one, answer=answer: one is box.clickedButton() and answer.action())
        self._show(box, "Document Inspector")

    def _ask_language(self, codes: Sequence[str]) -> None:
        session = self._session
        self._ask(
            "Language for recognition",
            "The language of this document's scans and pictures:",
            {"Find it from each page": "", **dict(sorted((language_name(code), code) for code in codes))},
            next(iter(session.options.languages), ""),
            lambda code: session.reload(replace(session.options, languages=(code,) if code else ())),
        )

    def _ask(
        self, title: str, label: str, choices: Mapping[str, str], current: str, choose: Callable[[str], object]
    ) -> None:
        """`choices` has the values by their names. `choose` is called only with a new value."""
        dialog = QInputDialog(self._window)
        dialog.setLabelText(label)
        dialog.setComboBoxItems(list(choices))
        dialog.setTextValue(next((name for name, value in choices.items() if value == current), ""))
        dialog.textValueSelected.connect(lambda name: choices[name] == current or choose(choices[name]))
        self._show(dialog, title)

    def about(self) -> None:
        self._tell(QMessageBox.Icon.Information, _ABOUT)

    def _show_earlier_text(self, passages: Collection[str]) -> None:
        shown = sorted(passages, key=lambda text: (-len(text), text))[:_MOST_PASSAGES]
        lines = [f"“{textwrap.wrap(text, _LONGEST_PASSAGE, max_lines=1, placeholder='…')[0]}”" for text in shown]
        if others := len(passages) - len(shown):
            lines.append(f"And {count(others, 'shorter passage')}.")
        self._tell(QMessageBox.Icon.Information, "\n\n".join(["Only an earlier save of the file holds:", *lines]))

    def _parent(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

    def _tell(self, icon: QMessageBox.Icon, message: str) -> None:
        self._show(self._message_box(icon, message), "Document Inspector")

    def _message_box(self, icon: QMessageBox.Icon, message: str) -> QMessageBox:
        box = QMessageBox(self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setIcon(icon)
        box.setText(message)
        return box

    @staticmethod
    def _show(dialog: QDialog, title: str) -> None:
        dialog.setWindowTitle(title)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
