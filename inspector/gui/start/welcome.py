"""The empty window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import PurePath

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from inspector.gui import theme
from inspector.gui.resources import ICON, SAMPLES, SHOWCASE
from inspector.gui.start.centred import centred, lay_out_centred
from inspector.gui.widgets import CellData, Label, LazyTable, button, column, row

_LISTED_ROWS = 12  # Room for all samples without scrolling.


class FileList(LazyTable):
    """A click or Enter opens a file; the arrow keys only move."""

    opened = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(name, {name: 0})
        self._paths: Sequence[str] = ()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), _LISTED_ROWS * self.verticalHeader().defaultSectionSize())

    def list_files(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self.select_quietly(None)
        self.set_rows(len(paths), self._describe)

    def _describe(self, row: int) -> list[CellData]:
        colours = theme.colours()
        name = PurePath(self._paths[row]).name
        return [CellData(name, colours.accent.foreground, icon=("file-outline", colours.muted.foreground))]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (row := self.rowAt(int(event.position().y()))) >= 0:
            self.opened.emit(self._paths[row])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (row := self.currentIndex().row()) >= 0:
            self.opened.emit(self._paths[row])
        else:
            super().keyPressEvent(event)


class WelcomePage(QWidget):
    def __init__(self, choose_file: Callable[[], object], open_file: Callable[[str], object]) -> None:
        super().__init__()
        picture = QLabel()
        picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture.setPixmap(QIcon(str(ICON)).pixmap(QSize(64, 64), self.devicePixelRatioF()))
        target = QFrame()
        target.setObjectName("target")
        kinds = "PDF, Word, web pages, Markdown, text and scanned images. Nothing leaves this computer."
        choose = button("Open a file", choose_file, primary=True)
        showcase = button("Show me an example", lambda: open_file(str(SHOWCASE)))
        words = centred("Drop a document or a folder here", scale=1.5, bold=True), centred(kinds, muted=True)
        target.setLayout(column(picture, *words, row(None, choose, showcase, None), spacing=12, margins=(20, 30)))
        self.recent, self.samples = FileList("Recent files"), FileList("Samples")
        self.samples.list_files(
            [str(path) for path in sorted(SAMPLES.glob("*.*"), key=lambda one: (one != SHOWCASE, one))]
        )
        self._groups = []
        for files in self.recent, self.samples:
            files.opened.connect(open_file)
            title = Label(files.accessibleName(), bold=True)
            title.setContentsMargins(14, 8, 0, 0)
            self._groups.append(group := QWidget())
            group.setLayout(column(title, files, spacing=6))
        lay_out_centred(self, target, row(*self._groups, spacing=24))
        self.setFocusProxy(choose)

    def list_recent(self, paths: Sequence[str]) -> None:
        self.recent.list_files(paths)
        self._groups[0].setVisible(bool(paths))
