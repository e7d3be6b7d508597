"""The find field, with its count and arrows. It searches whichever view is in front."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from inspector.gui import theme
from inspector.gui.find.search import SearchResults, pattern_for, spans_touching
from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.display_text import Cursor
from inspector.gui.state.session import Session
from inspector.gui.text.text_layout import Highlight, TextLayout
from inspector.gui.text.view import TextView
from inspector.gui.widgets import TYPING_PAUSE_MS, CheckBox, Label, icon_button, row, search_edit, timer


class FindBox(QWidget):
    matches_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._view: TextView | None = None
        self._pattern: re.Pattern[str] | None = None
        self.matches: SearchResults | None = None
        self._current: Cursor | None = None
        self._stale = False  # The text changed while it was being searched.
        self._go_to_first = False  # Go to the first match as soon as there is one.
        self._task = BackgroundTask(self)
        self.query_edit = search_edit("Find in document")
        self.query_edit.setFixedWidth(240)
        self.count = Label(muted=True)
        self._arrows = [
            icon_button("Previous match", "chevron-up", lambda: self.step(-1)),
            icon_button("Next match", "chevron-down", lambda: self.step(1)),
        ]
        self.whole_words = CheckBox("Whole words")
        self.whole_words.toggled.connect(lambda: self._query_changed(self.query_edit.text()))
        self.setLayout(row(None, self.count, *self._arrows, self.query_edit, self.whole_words, spacing=6))
        self._typing = timer(self, TYPING_PAUSE_MS, self._search)
        self.query_edit.textChanged.connect(self._query_changed)
        self.query_edit.returnPressed.connect(self._enter)
        self._show_count()

    @property
    def is_searching(self) -> bool:
        return self._pattern is not None and (self._typing.isActive() or self._task.busy)

    @property
    def current_number(self) -> int | None:
        matches = self.matches
        return min(matches.count_before(self._current), len(matches) - 1) if matches and self._current else None

    def watch(self, view: TextView) -> None:
        """Highlight the matches in this view whenever it is the one being searched."""
        view.highlighters.append(self._highlights)
        view.contents_changed.connect(functools.partial(self._contents_changed, view))

    def search_in(self, view: TextView) -> None:
        self._view, self.matches, self._current = view, None, None
        self._search()

    def focus_search(self) -> None:
        self.query_edit.setFocus()
        self.query_edit.selectAll()

    def step(self, direction: int) -> None:
        view, matches = self._view, self.matches
        if not view or matches is None:
            self._go_to_first = True
            self._search() if self._typing.isActive() else self.query_edit.setFocus()
        elif matches:
            here = self._here(view)
            ahead = direction > 0 and here == self._current
            self._go(view, matches, matches.count_before(here) + ahead - (direction < 0))

    def go_to(self, number: int) -> None:
        if self._view and self.matches:
            self._go(self._view, self.matches, number)

    def _enter(self) -> None:
        self.step(-1 if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _query_changed(self, query: str) -> None:
        self._pattern = pattern_for(query, self.whole_words.isChecked())
        self.matches, self._current, self._go_to_first = None, None, True
        self._session.set_find_pattern(self._pattern)
        self._task.cancel()
        self._typing.start()
        self._show_count()

    def _contents_changed(self, view: TextView) -> None:
        if view is not self._view:
            return
        if not view.row_model:
            self.search_in(view)
        elif self._task.busy:
            self._stale = True
        else:
            self._search()

    def _search(self) -> None:
        self._typing.stop()
        self._task.cancel()
        self._stale = False
        if self._view and self._view.row_model and self._pattern:
            row_model = self._view.row_model
            self._task.start(
                functools.partial(SearchResults, row_model.contents, row_model.view_options, self._pattern), self._found
            )
        self._show_count()

    def _found(self, matches: SearchResults) -> None:
        self.matches = matches
        if self._view and matches and self._go_to_first:
            self._go(self._view, matches, matches.count_before(self._here(self._view)))
        self._search() if self._stale else self._show_count()

    @staticmethod
    def _here(view: TextView) -> Cursor:
        if view.anchor and view.caret:
            return min(view.anchor, view.caret)
        return Cursor(view.selected.part, view.selected.block or 0) if view.selected else Cursor(0, 0)

    def _go(self, view: TextView, matches: SearchResults, number: int) -> None:
        span = matches[number % len(matches)]
        start, stop = span.start, span.stop
        if view.row_model and view.row_model.holds(stop):
            self._current, self._go_to_first = start, False
            view.select(start, stop)
            view.show_cursor(start)
            location = view.location_of(start)
            box = view.row_model.block(start).runs[location.run or 0].box
            view.location_picked.emit(location._replace(boxes=(box,)) if box else location, False)
        self._show_count()

    def _show_count(self) -> None:
        matches = self.matches
        if matches is None:
            self.count.setText("Searching…" if self._task.busy else "")
        elif (number := self.current_number) is not None:
            self.count.setText(f"{number + 1:,} of {len(matches):,}")
        else:
            self.count.setText(f"{len(matches):,} found" if matches else "No matches")
        for arrow in self._arrows:
            arrow.setVisible(bool(matches))
        if self._view:
            self._view.viewport().update()
        self.matches_changed.emit()

    def _highlights(self, layout: TextLayout, start: int, stop: int) -> Iterator[Highlight]:
        colours = theme.colours()
        for first, last in spans_touching(self._pattern, layout.display.plain, start, stop) if self._pattern else ():
            yield Highlight(
                first, last, colours.current_match if layout.cursor(first) == self._current else colours.match
            )
