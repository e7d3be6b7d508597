"""The buttons above the list of findings: the decisions, and the filter."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from inspector.gui.review.deciding import decide, decide_with_note
from inspector.gui.review.rows import CHOICES, OPEN, FindingFilter
from inspector.gui.review.table import WarningsTable
from inspector.gui.widgets import Label, add_choice, icon_button, row
from inspector.review.findings import ReviewState


def _tool(title: str, hint: str, icon: str, action: Callable[[], object]) -> QToolButton:
    tool = icon_button(title, icon, action)
    tool.setText(f" {title}")
    tool.setToolTip(hint)
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return tool


class ReviewBar(QWidget):
    def __init__(self, table: WarningsTable) -> None:
        super().__init__()
        self._table, log = table, table.session.decision_log
        self._deciding = [
            _tool("Confirm", "It is real: C in the list, or Ctrl+K", "flag-outline", self._act(ReviewState.CONFIRMED)),
            _tool(
                "Dismiss",
                "It does not matter: D in the list, or Ctrl+D",
                "close-circle-outline",
                self._act(ReviewState.DISMISSED),
            ),
            _tool(
                "Note…",
                "Decide with a note: N in the list, or Ctrl+N",
                "note-edit-outline",
                lambda: decide_with_note(log, table, table),
            ),
        ]
        for tool in self._deciding:
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # They have keys.
        self.hidden = Label(scale=0.92, muted=True)
        self.filter = _tool("Filter", "Show only some severities, kinds or states", "filter-variant", lambda: None)
        self.filter.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._menu = QMenu(self.filter)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.filter.setMenu(self._menu)
        self.setLayout(row(self.hidden, self.filter, *self._deciding, spacing=4, margins=(8, 3)))
        table.rows_changed.connect(self._refresh)
        table.selectionModel().selectionChanged.connect(self._refresh)
        self._refresh()

    def _act(self, state: ReviewState) -> Callable[[], None]:
        return functools.partial(decide, self._table.session.decision_log, self._table, state)

    def _refresh(self) -> None:
        table = self._table
        for tool in self._deciding:
            tool.setEnabled(table.can_decide())
        chosen = [CHOICES[name][value] for name, value in table.filter._asdict().items() if value]
        self.filter.setText(f" Filter: {', '.join(chosen)}" if chosen else " Filter")
        self.hidden.setText(f"{hidden:,} hidden by the filter" if (hidden := table.rows.hidden_count) else "")

    def _fill_menu(self) -> None:
        """Each field lists the values that some finding has. Choosing a value again turns that filter off."""
        table, totals = self._table, Counter[tuple[str, str]]()
        for likeness, group in table.rows.index.groups.items():
            totals["severity", likeness.severity] += len(group.members)
            totals["kind", likeness.code] += len(group.members)
            for state, members in group.by_state.items():
                totals["state", state or OPEN] += len(members)
        self._menu.clear()
        self._add("All findings", not any(table.filter), FindingFilter())
        fields = table.filter._asdict()
        for name in "state", "severity", "kind":
            self._menu.addSeparator()
            for value, title in CHOICES[name].items():
                if (chosen := fields[name] == value) or totals[name, value] or name == "state":
                    wanted = FindingFilter.of(fields | {name: "" if chosen else value})
                    self._add(f"{title}\t{totals[name, value]:,}", chosen, wanted)

    def _add(self, title: str, chosen: bool, wanted: FindingFilter) -> None:
        add_choice(self._menu, title, chosen, lambda: self._table.set_filter(wanted))
