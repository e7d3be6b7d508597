"""Deciding on the selected findings, in a document's list or in a folder."""

from __future__ import annotations

import functools
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from inspector.gui.state.decision_log import DecisionLog, FindingSource
from inspector.gui.widgets import Label, button, column, line_edit, row
from inspector.review.findings import Decision, ReviewState

_LONGEST_NOTE = 2000  # Characters. A note is a sentence or two, and must fit a spreadsheet's cell.
_DECIDING_KEYS: dict[int, ReviewState | None] = {
    Qt.Key.Key_C: ReviewState.CONFIRMED,
    Qt.Key.Key_D: ReviewState.DISMISSED,
    Qt.Key.Key_O: None,
}


class FindingSelection(Protocol):
    def can_decide(self) -> bool: ...

    def selected_findings(self, reopening: bool) -> FindingSource:
        """If some of the selected findings are open, only those, unless they are being reopened."""

    def selected_subject(self) -> str:
        """What a decision would be about, such as `hidden text in offer.pdf` or `3 files`."""

    def selected_decision(self) -> Decision | None:
        """The decision whose note is offered for editing."""


def decide(log: DecisionLog, selection: FindingSelection, state: ReviewState | None) -> None:
    if selection.can_decide():
        log.decide(selection.selected_findings(reopening=state is None), selection.selected_subject(), state)


def decide_with_note(log: DecisionLog, selection: FindingSelection, parent: QWidget) -> None:
    if selection.can_decide():
        NoteDialog(parent, log, selection).open()


def decide_by_key(log: DecisionLog, selection: FindingSelection, parent: QWidget, event: QKeyEvent) -> bool:
    """Act on C, D, O or N in a list, and say whether the key was one of these."""
    if event.modifiers() or event.key() not in (*_DECIDING_KEYS, Qt.Key.Key_N):
        return False
    if event.key() == Qt.Key.Key_N:
        decide_with_note(log, selection, parent)
    else:
        decide(log, selection, _DECIDING_KEYS[event.key()])
    return True


class NoteDialog(QDialog):
    """Enter keeps the earlier decision, or else confirms: a slip of the finger must not hide a finding."""

    def __init__(self, parent: QWidget, log: DecisionLog, selection: FindingSelection) -> None:
        super().__init__(parent)
        self._log, self._findings = log, selection.selected_findings(reopening=False)
        self._subject, earlier = selection.selected_subject(), selection.selected_decision()
        self._note = line_edit("Note")
        self._note.setMaxLength(_LONGEST_NOTE)
        self._note.setText(earlier.note if earlier else "")
        self._note.selectAll()
        default = earlier.state if earlier else ReviewState.CONFIRMED
        answers = {
            state: button(title, functools.partial(self._decide, state), primary=state is default)
            for state, title in ((ReviewState.CONFIRMED, "&Confirm"), (ReviewState.DISMISSED, "&Dismiss"))
        }
        hint = Label("The note is kept with the decision, and appears in the hand-over.", muted=True)
        buttons = row(None, *answers.values(), button("Cancel", self.reject))
        self.setLayout(
            column(Label(f"On {self._subject}", bold=True), self._note, hint, buttons, spacing=10, margins=(16, 14))
        )
        answers[default].setDefault(True)
        self.setWindowTitle("Decide with a note")
        self.resize(520, self.sizeHint().height())
        self._note.setFocus()
        self.finished.connect(self.deleteLater)

    def _decide(self, state: ReviewState) -> None:
        self._log.decide(self._findings, self._subject, state, self._note.text().strip())
        self.accept()
