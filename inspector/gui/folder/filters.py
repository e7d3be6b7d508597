"""The strip above the table: the counts by status, the filter and the search field."""

from __future__ import annotations

import functools
from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from inspector.corpus.listing import FileTrait, Listing, ListingQuery
from inspector.corpus.review import FolderReview
from inspector.gui import theme
from inspector.gui.folder.groups import CountsBar, GroupFilter
from inspector.gui.widgets import Label, column, row
from inspector.model import Code
from inspector.model.phrases import count

# The search starts after a pause in typing of this length.
_TYPING_MS = 150


class FolderFilters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._bar, self._groups = CountsBar(), GroupFilter()
        self._found = Label(muted=True)
        self._code: Code | None = None
        self._trait: FileTrait | None = None
        self._review = FolderReview()
        self._button, self._menu = QPushButton(), QMenu(self)
        self._button.setMenu(self._menu)
        self._button.setStyleSheet("QPushButton { padding-left: 8px; } QPushButton::menu-indicator { image: none; }")
        theme.set_icon(self._button, "filter-variant")
        self._menu.aboutToShow.connect(self._fill_menu)
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search all files")
        self.search.setAccessibleName("Search all files")
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(160)
        self.search.setMaximumWidth(320)
        magnifier = QAction(self.search)
        theme.set_icon(magnifier, "magnify")
        self.search.addAction(magnifier, QLineEdit.ActionPosition.LeadingPosition)
        controls = row(self._groups, None, self._found, self._button, self.search)
        controls.setStretchFactor(self.search, 2)
        self.setLayout(column(self._bar, controls, spacing=10, margins=(14, 11)))

        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self.search.textChanged.connect(lambda: self._pause.start(_TYPING_MS))
        self._pause.timeout.connect(self.changed)
        self._groups.changed.connect(self.changed)

    @property
    def view(self) -> ListingQuery:
        return ListingQuery(self._groups.group, self._code, self.search.text(), trait=self._trait)

    def set_view(self, view: ListingQuery) -> None:
        self._groups.choose(view.group)
        self.search.setText(view.query)
        self._pause.stop()
        self._set(view.trait, view.code)

    def show_counts(self, listing: Listing) -> None:
        self._review = listing.review
        self._bar.set_counts(listing.review.groups)
        self._groups.set_counts(listing.review.groups)
        narrowed = listing.view.code or listing.view.trait or listing.view.query
        self._found.setText(f"{count(len(listing.rows), 'file')} found" if narrowed else "")

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(theme.colours().line))

    def _fill_menu(self) -> None:
        """Choosing an entry again lifts it."""
        self._menu.clear()
        self._add("All files", not self._trait and not self._code, lambda: self._set(None, None))
        self._menu.addSeparator()
        for trait in FileTrait:
            wanted = None if trait is self._trait else trait
            self._add(trait.value, not wanted, functools.partial(self._set, wanted, self._code))
        self._menu.addSeparator()
        for code, files in self._review.codes.items():
            kind = None if code is self._code else code
            self._add(f"{code.caption}\t{files:,}", not kind, functools.partial(self._set, self._trait, kind))

    def _add(self, title: str, chosen: bool, choose: Callable[[], None]) -> None:
        action = self._menu.addAction(title)
        action.setCheckable(True)
        action.setChecked(chosen)
        action.triggered.connect(lambda: choose())
        action.triggered.connect(self.changed)

    def _set(self, trait: FileTrait | None, code: Code | None) -> None:
        self._trait, self._code = trait, code
        self._button.setText(", ".join(filter(None, [trait and trait.value, code and code.caption])) or "Filter")
