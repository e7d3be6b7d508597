"""The strip above the table: the counts by status, the warning filter and the search field."""

from __future__ import annotations

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from inspector.corpus.listing import Listing, ListingQuery
from inspector.gui import theme
from inspector.gui.folder.groups import CountsBar, GroupFilter
from inspector.gui.widgets import Label, column, row
from inspector.model import Code
from inspector.model.phrases import count

# The search starts after a pause in typing of this length.
_TYPING_MS = 150
_NO_FILTER = "Filter by warning"


class FolderFilters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._bar, self._groups = CountsBar(), GroupFilter()
        self._found = Label(muted=True)
        self._code: Code | None = None
        self._files: dict[Code, int] = {}
        self._warnings, self._menu = QPushButton(_NO_FILTER), QMenu(self)
        self._warnings.setMenu(self._menu)
        self._warnings.setStyleSheet("QPushButton { padding-left: 8px; } QPushButton::menu-indicator { image: none; }")
        theme.set_icon(self._warnings, "filter-variant")
        self._menu.aboutToShow.connect(self._fill_menu)
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search all files")
        self.search.setAccessibleName("Search all files")
        self.search.setClearButtonEnabled(True)
        self.search.setMaximumWidth(320)
        magnifier = QAction(self.search)
        theme.set_icon(magnifier, "magnify")
        self.search.addAction(magnifier, QLineEdit.ActionPosition.LeadingPosition)
        controls = row(self._groups, None, self._found, self._warnings, self.search)
        controls.setStretchFactor(self.search, 2)
        self.setLayout(column(self._bar, controls, spacing=10, margins=(14, 11)))

        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self.search.textChanged.connect(lambda: self._pause.start(_TYPING_MS))
        self._pause.timeout.connect(self.changed)
        self._groups.changed.connect(self.changed)

    @property
    def view(self) -> ListingQuery:
        return ListingQuery(self._groups.group, self._code, self.search.text())

    def reset(self) -> None:
        self._groups.reset()
        self.search.clear()
        self._pause.stop()
        self._code = None
        self._warnings.setText(_NO_FILTER)

    def show_counts(self, listing: Listing) -> None:
        self._bar.set_counts(listing.counts)
        self._groups.set_counts(listing.counts)
        narrowed = listing.view.code or listing.view.query
        self._found.setText(f"{count(len(listing.rows), 'file')} found" if narrowed else "")
        self._files = listing.codes

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(theme.colours().line))

    def _fill_menu(self) -> None:
        self._menu.clear()
        titles: dict[Code | None, str] = {code: f"{code.caption}\t{files:,}" for code, files in self._files.items()}
        for code, title in {None: "All files", **titles}.items():
            action = self._menu.addAction(title)
            action.setCheckable(True)
            action.setChecked(code is self._code)
            action.triggered.connect(lambda _=False, code=code: self._choose(code))

    def _choose(self, code: Code | None) -> None:
        self._code = code
        self._warnings.setText(code.caption if code else _NO_FILTER)
        self.changed.emit()
