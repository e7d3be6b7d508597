"""The list of a document's findings."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent

from inspector.export.tables import delimited
from inspector.gui.review.cells import COLUMNS, cells, copied_texts
from inspector.gui.review.deciding import decide_by_key
from inspector.gui.review.rows import FindingFilter, FindingRow, FindingRows, nearest
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.decision_log import FindingSource
from inspector.gui.state.finding_index import FindingIndex, Likeness
from inspector.gui.state.session import Session
from inspector.gui.widgets import LazyTable
from inspector.model import Severity
from inspector.review.findings import Decision, Finding, ReviewState, finding_of

_NO_FINDINGS = FindingIndex.of((), {})
_FOLDING_COLUMN = list(COLUMNS).index("Where")


class WarningsTable(LazyTable):
    rows_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__("Warnings", COLUMNS, ruled=True, wrapped=("Message", "Remedy"), multiple=True)
        self.setVerticalScrollMode(LazyTable.ScrollMode.ScrollPerPixel)
        self.session = session
        self.filter = FindingFilter()
        self._unfolded: set[Likeness] = set()
        self._visited: int | None = None
        self._stepped_to: set[int] = set()  # The findings that `step` and `enter` have shown.
        self._reversed: Sequence[str] = ()  # The ids of the findings to select once an undo or a redo shows.
        self.rows = FindingRows(_NO_FINDINGS, self.filter, self._unfolded, None)
        self._copying = BackgroundTask(self)
        self.row_chosen.connect(self._visit_row)
        session.document_opened.connect(self._unfolded.clear)
        session.document_opened.connect(self._stepped_to.clear)
        session.document_opened.connect(self._follow_contents)
        session.contents_changed.connect(self._follow_contents)
        session.contents_changed.connect(self._select_reversed)
        session.decision_log.reversed.connect(self._note_reversed)
        session.progress_changed.connect(self.viewport().update)
        session.location_changed.connect(lambda origin: None if origin is self else self._follow_location())

    def set_filter(self, wanted: FindingFilter) -> None:
        if wanted != self.filter:
            self.filter = wanted
            self._follow_location()

    def step(self, direction: int, *, wrap: bool = True) -> bool:
        """Go to the next or the previous open finding, and say whether there was one.

        With `wrap` it goes round, and once all warnings are decided it walks the notes, or else the confirmed
        findings. Without it, it goes round only for open findings that it has not shown yet, as a click may have
        jumped over some.
        """
        candidates = self.rows.with_state(None, notes=False) or self.rows.with_state(None, notes=wrap)
        if wrap and not candidates:
            last_resort = ReviewState.DISMISSED if self.filter.state == ReviewState.DISMISSED else ReviewState.CONFIRMED
            candidates = self.rows.with_state(last_resort, notes=True)
        here = self.rows.index.position(self.session.location.warning)
        start = self._first_from(self.session.location.part) if here is None else here + (direction > 0)
        found = nearest(candidates, start, direction)
        if found is None and wrap:
            found = nearest(candidates, self._end(-direction), direction)
            if found is None:
                self.session.message_posted.emit(f"{self.empty_text() or 'No warnings are left'}.")
        elif found is None:
            passed_over = [
                [at for at in members if at not in self._stepped_to and at != here] for members in candidates
            ]
            found = nearest(passed_over, self._end(-direction), direction)
        return self._step_to(found)

    def enter(self, direction: int) -> bool:
        """Go to the first open warning or, backwards, to the last, and say whether there was one."""
        return self._step_to(nearest(self.rows.with_state(None, notes=False), self._end(-direction), direction))

    def can_decide(self) -> bool:
        """Findings have no ids until the whole file has been read."""
        contents = self.session.contents
        identified = contents and contents.summary and contents.document.metadata.sha256
        return bool(identified and self.selectionModel().hasSelection())

    def selected_findings(self, reopening: bool) -> FindingSource:
        assert self.session.contents
        contents, rows, chosen = self.session.contents, self.rows, self.selected_rows()

        def findings() -> dict[str, list[Finding]]:
            selected = [finding_of(rows.index.warnings[at]) for at in set(rows.positions(chosen, reopening))]
            undecided = [one for one in selected if one.id not in contents.decisions]
            has_open = any(one.severity is not Severity.INFO for one in undecided)
            return {contents.document.metadata.sha256 or "": undecided if has_open and not reopening else selected}

        return findings

    def selected_subject(self) -> str:
        row, is_single = self._current(), sum(map(len, self.selected_rows())) == 1
        what = row.listed.likeness.code.caption.lower() if row and is_single else "the selected findings"
        return f"{what} in {self.session.name}"

    def selected_decision(self) -> Decision | None:
        contents, row = self.session.contents, self._current()
        return contents.decisions.get(contents.findings.warnings[_first(row)].id) if contents and row else None

    def copy(self) -> None:
        """A group's row stands for all its findings."""
        contents, rows, chosen = self.session.contents, self.rows, self.selected_rows()
        if not contents or not chosen:
            return

        def work(token: CancelToken) -> str:
            positions = token.watch(sorted(set(rows.positions(chosen, whole_groups=True))))
            return delimited((copied_texts(contents, rows.index.warnings[at]) for at in positions), "\t")

        self._copying.start(work, QGuiApplication.clipboard().setText)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = event.key(), self._current()
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and row and is_plain:
            self._fold(row.listed.likeness, unfolded=key == Qt.Key.Key_Right)
        elif not decide_by_key(self.session.decision_log, self, self, event):
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        plain = event.button() is Qt.MouseButton.LeftButton and not event.modifiers()
        if plain and self.indexAt(event.position().toPoint()).column() == _FOLDING_COLUMN:
            self._toggle()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()).column() not in (-1, _FOLDING_COLUMN):
            self._toggle()

    def empty_text(self) -> str:
        if self.rows or not self.session.ready:
            return ""
        return "The filter hides every finding" if self.rows.hidden_count else "No warnings"

    def _current(self) -> FindingRow | None:
        row = self.currentIndex().row()
        return self.rows[row] if 0 <= row < len(self.rows) else None

    def _end(self, direction: int) -> int:
        return len(self.rows.index.warnings) if direction > 0 else 0

    def _first_from(self, part: int) -> int:
        """The position of the first finding from this part on. Those about the whole file come before the first."""
        positions = self.session.contents.positions if self.session.contents else {}
        return part and bisect_left(self.rows.index.warnings, part, key=lambda one: positions.get(one.reference, -1))

    def _selected_position(self) -> int | None:
        """That of the selected warning, or else of one about the selected block."""
        contents, location = self.session.contents, self.session.location
        if not contents:
            return None
        if location.warning:
            return contents.findings.position(location.warning)
        if contents.page(location.part):  # Its warnings may name boxes, and no block.
            own, here = contents.warnings_of(location.part), location.block_only
            return contents.findings.position(
                next((w for w in own if contents.location_of(w).block_only == here), None)
            )
        return contents.findings.first_in_block.get(block.id) if (block := contents.block(location)) else None

    def _step_to(self, position: int | None) -> bool:
        if position is not None:
            self._stepped_to.add(position)
            self._visit(position)
        return position is not None

    def _visit(self, position: int, origin: WarningsTable | None = None) -> None:
        if contents := self.session.contents:
            self.session.go(contents.location_of(contents.findings.warnings[position]), origin)

    def _visit_row(self, row: int) -> None:
        self._visit(_first(self.rows[row]), self)

    def _toggle(self) -> None:
        if (row := self._current()) and row.position is None:
            self._fold(row.listed.likeness, unfolded=row.listed.likeness not in self._unfolded)

    def _fold(self, likeness: Likeness, unfolded: bool) -> None:
        if unfolded and likeness in self._unfolded:
            return
        self._unfolded.add(likeness) if unfolded else self._unfolded.discard(likeness)
        self._visited = None
        self._refill()
        self.select_quietly(self.rows.row_of_group(likeness))

    def _refill(self) -> None:
        contents = self.session.contents
        index = contents.findings if contents else _NO_FINDINGS
        rows = self.rows = FindingRows(index, self.filter, self._unfolded, self._visited)
        self.set_rows(len(rows), lambda row: cells(contents, rows[row]) if contents else ())
        self.rows_changed.emit()

    def _follow_location(self, scroll: bool = True) -> None:
        self._visited = self._selected_position()
        self._refill()
        self.select_quietly(None if self._visited is None else self.rows.row_of(self._visited), scroll=scroll)

    def _note_reversed(self, ids: Mapping[str, Sequence[str]]) -> None:
        if (contents := self.session.contents) and self.session.ready and self.isVisible():
            self._reversed = ids.get(contents.document.metadata.sha256 or "", ())

    def _select_reversed(self) -> None:
        ids, self._reversed, known = self._reversed, (), self.rows.index.positions
        positions = {known[one] for one in ids if one in known}
        if positions and list(self.rows.rows_of(positions)):
            self._visit(min(positions))
            self.select_several(list(self.rows.rows_of(positions)))

    def _follow_contents(self) -> None:
        """A decision leaves the selection alone. If the filter then hides it, the next row takes its place."""
        contents, before, row = self.session.contents, self.rows, self.currentIndex().row()
        if not contents or contents.findings.warnings is not before.index.warnings:
            self._follow_location(scroll=False)
            return
        selected = self.selectionModel().hasSelection()
        self._refill()
        if self.rows.hidden_count == before.hidden_count:
            self.fit_current_row()
        elif selected and self.rows and self.hasFocus():
            self.select_quietly(row := min(row, len(self.rows) - 1))
            self._visit_row(row)
        else:
            self._follow_location(scroll=False)


def _first(row: FindingRow) -> int:
    return row.listed.open_members[0] if row.position is None else row.position
