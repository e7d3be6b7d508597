"""The strip above the table: the counts by status, the filter and the search field."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from inspector.corpus.listing import FileTrait, Listing, ListingQuery
from inspector.corpus.review import FolderReview
from inspector.gui import theme
from inspector.gui.folder.groups import CountsBar, GroupFilter
from inspector.gui.widgets import TYPING_PAUSE_MS, Label, add_choice, column, row, search_edit, timer
from inspector.model import Code
from inspector.model.phrases import count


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
        self.search = search_edit("Search all files")
        self.search.setMinimumWidth(160)
        self.search.setMaximumWidth(320)
        controls = row(self._groups, None, self._found, self._button, self.search)
        controls.setStretchFactor(self.search, 2)
        self.setLayout(column(self._bar, controls, spacing=10, margins=(14, 11)))

        self._pause = timer(self, TYPING_PAUSE_MS, self.changed.emit)
        self.search.textChanged.connect(lambda: self._pause.start())
        self._groups.changed.connect(self.changed)

    @property
    def query(self) -> ListingQuery:
        return ListingQuery(self._groups.group, self._code, self.search.text(), trait=self._trait)

    def set_query(self, query: ListingQuery) -> None:
        self._groups.choose(query.group)
        self.search.setText(query.query)
        self._pause.stop()
        self._set(query.trait, query.code)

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
        """Choosing an entry again turns that filter off."""
        self._menu.clear()
        self._add("All files", not self._trait and not self._code, None, None)
        self._menu.addSeparator()
        for trait in FileTrait:
            self._add(trait.value, trait is self._trait, None if trait is self._trait else trait, self._code)
        self._menu.addSeparator()
        for code, files in self._review.codes.items():
            self._add(
                f"{code.caption}\t{files:,}", code is self._code, self._trait, None if code is self._code else code
            )

    def _add(self, title: str, chosen: bool, trait: FileTrait | None, code: Code | None) -> None:
        def choose() -> None:
            self._set(trait, code)
            self.changed.emit()

        add_choice(self._menu, title, chosen, choose)

    def _set(self, trait: FileTrait | None, code: Code | None) -> None:
        self._trait, self._code = trait, code
        self._button.setText(", ".join(filter(None, [trait and trait.value, code and code.caption])) or "Filter")
