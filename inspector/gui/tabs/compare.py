"""Our text beside another extractor's or the user's own pipeline's, or a redline against another version."""

from __future__ import annotations

import functools
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog

from inspector.gui import theme
from inspector.gui.banner.strip import ComparisonScores
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.location import Location, PageHighlight
from inspector.gui.state.memory import free_gradually
from inspector.gui.state.session import Session
from inspector.gui.tabs.cause_list import CauseList
from inspector.gui.tabs.preview import PreviewTab
from inspector.gui.text.row_model import RowIndex, RowOptions
from inspector.gui.text.text_layout import Highlight, TextLayout
from inspector.gui.text.view import TextView
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import Label, bar, button, row
from inspector.intake import is_url
from inspector.model import Box, ExtractedDocument, page_reference
from inspector.model.phrases import count
from inspector.model.summary import Summary
from inspector.pipeline import Progress

if TYPE_CHECKING:
    from inspector.comparison import CauseCount, Difference
    from inspector.gui.tabs.compared_text import ComparedText

_DROP_HINT = "Drop your own pipeline's output here: text, Markdown or JSON chunks."
_INVITATION = f"{_DROP_HINT} For a redline, choose another version with “A file…”."
_WAITING = f"Esc cancels.\n\n{_INVITATION}"


def _tone(difference: Difference, colours: theme.Colours) -> theme.Tone:
    tones = {"added": colours.good, "inserted": colours.good, "reordered": colours.warning, "hidden": colours.hidden}
    return tones.get(difference.kind, colours.error)


def _engine_titles(document: ExtractedDocument) -> dict[str, str]:
    from inspector.gui.tabs.comparing import engine_titles

    return engine_titles(document)


class CompareTab(PreviewTab):
    scores_changed = Signal(object)  # With the `ComparisonScores`, or None while there are none to show.

    def __init__(self, session: Session) -> None:
        self.sources = QComboBox()
        self.sources.setAccessibleName("Compare with")
        self.sources.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sources.setMaximumWidth(220)
        self.caption, self._our_name, self._other_name = Label(bold=True), Label(muted=True), Label(muted=True)
        titles = row(self._our_name, self._other_name, margins=(20, 0))
        titles.setStretch(0, 1)
        titles.setStretch(1, 1)
        self.file_button = button("A file…", self.choose_file)
        self.swap_button = button("Swap", self._swap)
        self.swap_button.setToolTip("Open the other version, and compare it with this one")
        controls = bar(Label("With"), self.sources, self.file_button, self.swap_button, None)
        self.causes = CauseList(self._go_to_cause)
        self._titles, self._footer = bar(titles), bar(self.caption)
        super().__init__(
            session, TextView("Compare", RowOptions(even_columns=True)), controls, self.causes, self._titles
        )
        self.layout().addWidget(self._footer)
        self._engines: Mapping[str, str] = {}
        self.compared: ComparedText | None = None
        self._current: int | None = None
        self.view.highlighters.append(self._highlights)
        self.sources.activated.connect(self._restart)
        session.document_opened.connect(self.sources.clear)

    def compare_with(self, path: str) -> None:
        """Compare with a file."""
        if self.sources.findData(path) < 0:
            self.sources.addItem(Path(path).name, path)
        self.sources.setCurrentIndex(self.sources.findData(path))
        self._restart()

    def choose_file(self) -> bool:
        """Ask for a file to compare with, and say whether one was chosen."""
        kinds = "All files (*);;Extracted text (*.txt *.md *.json *.jsonl)"
        if path := QFileDialog.getOpenFileName(self, "Compare with", str(self.session.folder), kinds)[0]:
            self.compare_with(path)
        return bool(path)

    def cancel(self) -> None:
        if self.task.busy:
            self.task.cancel()
            self.show_message(f"The comparison was cancelled.\n\n{_INVITATION}")

    def step(self, direction: int) -> None:
        """Go to the next or the previous difference, wrapping around at the ends."""
        compared = self.compared
        if not compared or not compared.differences:
            self.session.message_posted.emit("There are no differences.")
            return
        differences, here = compared.differences, self.session.location.part

        def part_of(difference: Difference) -> int:
            return compared.contents.positions.get(difference.reference, 0)

        if self._current is not None and part_of(differences[self._current]) == here:
            number = self._current + direction
        else:
            number = bisect_left(differences, here, key=part_of) - (direction < 0)
        self._go(compared, number % len(differences))

    def compute(self, document: ExtractedDocument) -> None:
        self.show_message(f"Comparing… {_WAITING}")
        self.task.start(lambda _: _engine_titles(document), functools.partial(self._compare, document))

    def clear(self) -> None:
        super().clear()
        if self.compared:
            free_gradually(self.compared.pieces())
        self.compared = self._current = None
        self.scores_changed.emit(None)

    def show_message(self, message: str) -> None:
        super().show_message(message)
        for widget in self.causes, self._titles, self._footer, self.swap_button:
            widget.hide()

    def in_document(self, location: Location) -> Location:
        compared, caret = self.compared, self.view.caret
        if not compared or not caret or location.block is None:
            return Location(location.part)
        for start, stop, difference in compared.highlights(caret, caret.offset, caret.offset + 1):
            if start <= caret.offset <= stop:
                return compared.location_of(self._select(compared, compared.differences.index(difference)))
        return compared.location(caret)

    def follow(self, location: Location, scroll: bool) -> None:
        self.view.show_location(Location(location.part), scroll=False)
        if scroll and self.compared:
            cursor = self.compared.cursor_of(location)
            self.view.show_cursor(cursor) if cursor else self.view.scroll_to(RowIndex(location.part))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._publish_scores()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.scores_changed.emit(None)

    def _compare(self, document: ExtractedDocument, engines: Mapping[str, str]) -> None:
        """Offer these engines, and compare with the one or the file that is chosen."""
        from inspector.gui.tabs.comparing import run_comparison

        self._engines = engines
        for at, (name, title) in enumerate(engines.items()):
            if self.sources.findData(name) < 0:
                self.sources.insertItem(at, title, name)
        self.sources.setVisible(bool(self.sources.count()))
        self.sources.setCurrentIndex(max(self.sources.currentIndex(), 0))
        source, loader, contents = self.sources.currentData(), self.session.loader, self.session.contents
        if not (source and loader and contents):
            self.show_message(_INVITATION)
            return
        part = contents.parts[self.session.location.part]
        page = 1 if part.reference.attachments else part.page_number or 1  # Engines read only the file's own pages.

        def work(token: CancelToken) -> ComparedText:
            report = functools.partial(self.task.post, token, self._report)
            return run_comparison(document, loader.extraction, source, page, report, token)

        self.task.start(work, self._show)

    def _report(self, progress: Progress) -> None:
        self.message.setText(f"{progress.stage}: {progress.done:,} of {progress.total:,}. {_WAITING}")

    def _show(self, compared: ComparedText) -> None:
        self.compared, name = compared, compared.comparison.other_name
        if compared.comparison.of_versions:
            self._our_name.setText(f"Struck out: only in {self.session.name}")
            self._other_name.setText(f"Underlined: only in {name}")
        else:
            self._our_name.setText("Document Inspector")
            self._other_name.setText(name)
        is_file = self.sources.currentData() not in self._engines
        self.caption.setText("F8 steps through the differences." if is_file and compared.differences else _DROP_HINT)
        self.causes.show_causes(compared.causes)
        self.swap_button.setVisible(compared.comparison.of_versions and not is_url(self.session.path or ""))
        self._titles.show()
        self._footer.show()
        self.present(compared.contents)
        self.session.set_highlights(self, self._page_highlights)
        self._publish_scores()

    def _publish_scores(self) -> None:
        if not (compared := self.compared) or not self.isVisible():
            return

        def describe(at: int) -> str:
            part = compared.comparison.parts.get(compared.contents.parts[at].reference)
            return (
                f"{_percent(part.agreement)} agree, {count(len(part.differences), 'difference')}"
                if part
                else "not compared"
            )

        headline = _headline(compared, self.session.name)
        detail = f"{_percent(compared.comparison.agreement)} of the two texts agrees."
        summary = Summary(max(compared.statuses).severity, headline, detail)
        self.scores_changed.emit(ComparisonScores(summary, compared.statuses, describe))

    def _go(self, compared: ComparedText, number: int) -> None:
        difference = self._select(compared, number)
        self.session.go(compared.location_of(difference), self.view)
        if cursor := compared.cursor_at(difference):
            self.view.show_cursor(cursor)

    def _go_to_cause(self, cause: CauseCount) -> None:
        """Go to its example. Missing spaces are no differences, so for them that is only a page or section."""
        if compared := self.compared:
            places = ((one.reference, one.message) for one in compared.differences)
            number = next((at for at, place in enumerate(places) if place == (cause.reference, cause.example)), None)
            if number is None:
                self.session.go(Location(compared.contents.positions.get(cause.reference, 0)), self)
            else:
                self._go(compared, number)

    def _select(self, compared: ComparedText, number: int) -> Difference:
        self._current, difference = number, compared.differences[number]
        self.caption.setText(f"{number + 1:,} of {len(compared.differences):,}. {difference.message}")
        self.view.viewport().update()
        return difference

    def _highlights(self, layout: TextLayout, start: int, stop: int) -> Iterator[Highlight]:
        if compared := self.compared:
            current = None if self._current is None else compared.differences[self._current]
            for first, last, difference in compared.highlights(layout.cell, start, stop):
                tone = _tone(difference, theme.colours())
                yield Highlight(
                    first,
                    last,
                    theme.colours().current_match if difference is current else tone.background,
                    line=tone.foreground,
                    struck=difference.kind == "deleted",
                )

    def _page_highlights(self, page: int) -> Iterator[PageHighlight]:
        part = self.compared.comparison.parts.get(page_reference(page)) if self.compared and self.isVisible() else None
        by_box: dict[Box, PageHighlight] = {}  # A box is often a whole line, and may hold several differences.
        for difference in part.differences if part else ():
            for box in (one.box for one in difference.boxes if one.page == page):
                own = PageHighlight(box, _tone(difference, LIGHT).foreground, difference.kind)
                by_box[box] = (
                    own if by_box.get(box, own) == own else PageHighlight(box, LIGHT.warning.foreground, "changed")
                )
        yield from by_box.values()

    def _swap(self) -> None:
        if path := self.session.path:
            self.session.open(self.sources.currentData())
            self.compare_with(path)

    def _restart(self) -> None:
        self.clear()
        self.recompute()


def _headline(compared: ComparedText, our_name: str) -> str:
    name = compared.comparison.other_name
    if not compared.differences:
        return f"{name} says the same"
    if not compared.comparison.of_versions:
        return f"{count(len(compared.differences), 'difference')} from {name}"
    deleted = sum(one.kind == "deleted" for one in compared.differences)
    amounts = {"deletion": deleted, "insertion": len(compared.differences) - deleted}
    return f"From {our_name} to {name}: " + " and ".join(count(n, noun) for noun, n in amounts.items() if n)


def _percent(share: float) -> str:
    """Rounded down, so that only full agreement reads as 100%."""
    return f"{int(share * 1000) / 10:g}%"
