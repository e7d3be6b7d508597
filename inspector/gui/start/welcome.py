"""The empty window."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from inspector.gui import theme
from inspector.gui.resources import ICON
from inspector.gui.start.centred import centred, lay_out_centred
from inspector.gui.start.samples import EXAMPLE, SAMPLE_FILES
from inspector.gui.state.location import Location
from inspector.gui.state.titles import location_title
from inspector.gui.widgets import CellData, Label, LazyTable, button, column, row

_FINDS = "Finds failed redactions, hidden text, and pages whose text is missing or wrong."
_KINDS = "PDF, Office files, mail, web pages, text and scans. Nothing leaves this computer."


class FileList(LazyTable):
    """A click or Enter opens a file; the arrow keys only move."""

    opened = Signal(int)  # With its row.

    def __init__(self, name: str, columns: dict[str, int]) -> None:
        super().__init__(name, columns)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), len(SAMPLE_FILES) * self.verticalHeader().defaultSectionSize())

    def list_files(self, names: Sequence[str], remarks: Sequence[str] = ()) -> None:
        def describe(row: int) -> list[CellData]:
            colours = theme.colours()
            name = CellData(names[row], colours.accent.foreground, icon=("file-outline", colours.muted.foreground))
            return [name, CellData(remarks[row], colours.muted.foreground)] if remarks else [name]

        self.select_quietly(None)
        self.set_rows(len(names), describe)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Mark the row that Enter would open."""
        super().focusInEvent(event)
        self.select_quietly(max(self.currentIndex().row(), 0), scroll=False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.select_quietly(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (row := self.rowAt(int(event.position().y()))) >= 0:
            self.opened.emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (row := self.currentIndex().row()) >= 0:
            self.opened.emit(row)
        else:
            super().keyPressEvent(event)


class WelcomePage(QWidget):
    def __init__(self, choose_file: Callable[[], object], open_file: Callable[[str, Location | None], object]) -> None:
        super().__init__()
        picture = QLabel()
        picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture.setPixmap(QIcon(str(ICON)).pixmap(QSize(48, 48), self.devicePixelRatioF()))
        target = QFrame()
        target.setObjectName("target")
        choose = button("Open a file", choose_file, primary=True)
        showcase = button("Show me an example", lambda: open_file(str(EXAMPLE.path), EXAMPLE.place))
        words = (
            centred("Drop a document or a folder here", scale=1.5, bold=True),
            centred(_FINDS, scale=1.1),
            centred(_KINDS, muted=True),
        )
        target.setLayout(column(picture, *words, row(None, choose, showcase, None), spacing=10, margins=(20, 14)))
        self._recent_paths: Sequence[str] = ()
        self.recent, self.samples = FileList("Recent files", {"File": 0}), FileList("Samples", {"File": 28, "Shows": 0})
        self.samples.list_files([one.path.name for one in SAMPLE_FILES], [one.shows for one in SAMPLE_FILES])
        self.recent.opened.connect(lambda at: open_file(self._recent_paths[at], None))
        self.samples.opened.connect(lambda at: open_file(str(SAMPLE_FILES[at].path), SAMPLE_FILES[at].place))
        self._groups = []
        for files in self.recent, self.samples:
            title = Label(files.accessibleName(), bold=True)
            title.setContentsMargins(14, 8, 0, 0)
            self._groups.append(group := QWidget())
            group.setLayout(column(title, files, spacing=6))
        lists = row(*self._groups, spacing=16)
        lists.setStretch(0, 1)
        lists.setStretch(1, 3)
        lay_out_centred(self, target, lists)
        self.setFocusProxy(choose)

    def list_recent(self, paths: Sequence[str]) -> None:
        self._recent_paths = paths
        self.recent.list_files([location_title(path) for path in paths])
        self._groups[0].setVisible(bool(paths))
