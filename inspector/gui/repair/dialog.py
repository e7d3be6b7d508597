"""The dialog of a repair. It shows the fixes to choose from, then the progress, and last the result."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from inspector.gui import theme
from inspector.gui.repair.fixes import Fix
from inspector.gui.repair.work import RepairOutcome
from inspector.gui.widgets import CellData, CheckBox, Label, LazyTable, button, column, row
from inspector.model import Code, Severity
from inspector.model.phrases import count
from inspector.pipeline import Progress

_WIDTH = 680  # Pixels.
_RESULT_ROWS = 10  # With more, the dialog would not fit a laptop's screen.
_TICK_WIDTH = 21  # Pixels that a tick box takes before its text.


def _result_rows(outcomes: Sequence[RepairOutcome], named: bool) -> list[list[CellData]]:
    colours, rows = theme.colours(), []
    for outcome in sorted(outcomes, key=lambda one: (bool(one.copy), not one.severity)):  # The worst first.
        tone = colours.tone(outcome.severity).foreground
        if named:
            icon = theme.SEVERITY_ICONS[outcome.severity], tone
            title = CellData("Saved" if outcome.copy else "No copy", tone, theme.font(bold=True), icon)
            rows.append([title, CellData(f"{outcome.copy.name if outcome.copy else outcome.name}: {outcome.verdict}")])
        rows += [[CellData("Changed", colours.muted.foreground), CellData(line)] for line in outcome.changes]
        rows += [[CellData("Remains", colours.warning.foreground), CellData(line)] for line in outcome.remains]
        rows += [[CellData("Stays", colours.muted.foreground), CellData(line)] for line in outcome.carried]
    return rows


class RepairDialog(QDialog):
    save_requested = Signal()
    cancel_requested = Signal()

    def __init__(self, parent: QWidget, title: str, fixes: Sequence[Fix], remark: str) -> None:
        super().__init__(parent)
        self._working = False
        self.headline, self.detail = Label(title, scale=1.2, bold=True), Label(remark, muted=True, wrap=True)
        self.save = button("Save…", self.save_requested.emit, primary=True)
        self.ticks = {fix: CheckBox(fix.title) for fix in fixes}
        self._choices, lines = QWidget(), column(spacing=3, margins=(0, 6))
        for fix, tick in self.ticks.items():
            tick.setChecked(True)
            tick.toggled.connect(lambda: self.save.setEnabled(any(one.isChecked() for one in self.ticks.values())))
            lines.addWidget(tick)
            if fix.detail:
                detail = Label(fix.detail, scale=0.92, muted=True)
                detail.setContentsMargins(_TICK_WIDTH, 0, 0, 6)
                lines.addWidget(detail)
        self._choices.setLayout(lines)
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedHeight(8)
        self.bar.setAccessibleName("Progress")
        self.results = LazyTable("What was done", {"Result": 14, "Details": 0}, ruled=True, wrapped=["Details"])
        self.results.row_chosen.connect(self.results.select_quietly)
        self.dismiss = button("Cancel", self.reject)
        buttons = row(None, self.dismiss, self.save)
        widgets = self.headline, self.detail, self._choices, self.bar, self.results
        self.setLayout(column(*widgets, buttons, spacing=10, margins=(20, 16)))
        self.bar.hide()
        self.results.hide()
        self.save.setDefault(True)
        self.setWindowTitle("Save a repaired copy")
        self.setMinimumWidth(_WIDTH)

    @property
    def unticked(self) -> set[Code]:
        return {code for fix, tick in self.ticks.items() if not tick.isChecked() for code in fix.codes}

    def show_progress(self, progress: Progress) -> None:
        if not self._working:
            self._working = True
            self.dismiss.setFocus()
            self._choices.hide()
            self.save.hide()
            self.bar.show()
            self._fit()
        is_counted = progress.total > 1
        self.detail.setText(f"{progress.stage}…" + f" {progress.done:,} of {progress.total:,} done." * is_counted)
        self.bar.setRange(0, progress.total * is_counted)
        self.bar.setValue(progress.done)

    def show_outcomes(self, outcomes: Sequence[RepairOutcome], asked: int) -> None:
        """`asked` is the number of files. Those that were cancelled have no outcome."""
        self._working = False
        copies = [one.copy for one in outcomes if one.copy]
        if asked == 1 and outcomes:
            self.headline.setText(outcomes[0].verdict.removesuffix(".") if copies else "No copy was saved")
            self.detail.setText(f"It was saved as {copies[0]}." if copies else outcomes[0].verdict)
        else:
            flawed = sum(one.severity is Severity.WARNING for one in outcomes)
            self.headline.setText(f"Saved {len(copies):,} of {count(asked, 'copy', 'copies')}")
            sentences = (
                "The others were cancelled." if len(outcomes) < asked else "",
                f"Findings remain in {flawed:,}." if flawed else "Each checks clean." if copies else "",
                f"The copies are in {copies[0].parent}." if copies else "",
            )
            self.detail.setText(" ".join(filter(None, sentences)))
        rows = _result_rows(outcomes, named=asked > 1)
        self.results.set_rows(len(rows), rows.__getitem__)
        line = self.results.verticalHeader().defaultSectionSize()
        self.results.setMinimumHeight(line * min(len(rows) + 1, _RESULT_ROWS))
        self.results.setVisible(bool(rows))
        self.bar.hide()
        self.dismiss.setText("Close")
        self.dismiss.setDefault(True)
        self._fit()

    def reject(self) -> None:
        """While a repair runs, this only cancels it. The dialog stays until the work has stopped."""
        self.cancel_requested.emit() if self._working else super().reject()

    def _fit(self) -> None:
        self.layout().activate()
        self.resize(self.width(), self.layout().minimumHeightForWidth(self.width()))
