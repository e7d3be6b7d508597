"""Our text beside another extractor's or the user's own pipeline's, or a redline against another version."""

from __future__ import annotations

import functools
from bisect import bisect_left
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog

from inspector.gui import theme
from inspector.gui.banner.strip import ComparisonScores
from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.location import Location, PageHighlight
from inspector.gui.state.memory import free_gradually
from inspector.gui.state.pickling import in_pickle_batches
from inspector.gui.state.session import Session
from inspector.gui.tabs.cause_list import CauseList
from inspector.gui.tabs.preview import PreviewTab
from inspector.gui.text.row_model import RowIndex, RowOptions
from inspector.gui.text.text_layout import Highlight, TextLayout
from inspector.gui.text.view import TextView
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import Label, bar, button, row
from inspector.model import DocumentLimitError, DocumentReadError, ExtractedDocument, page_reference
from inspector.model.phrases import count
from inspector.model.summary import Summary
from inspector.pipeline import Extraction, Progress

if TYPE_CHECKING:
    from inspector.comparison import CauseCount, Difference
    from inspector.gui.tabs.compared_text import ComparedText

T = TypeVar("T")

_INVITATION = (
    "Drop your own pipeline's output here: text, Markdown or JSON chunks. "
    "For a redline, choose another version with “A file…”."
)
_WAITING = f"Esc cancels.\n\n{_INVITATION}"
_REDLINE_LEGEND = "Struck out: only in this file. Underlined: only in the other."
_OCR, _OCR_OF_PAGE = "ocr", "ocr-page"


def _tone(difference: Difference, colours: theme.Colours) -> theme.Tone:
    tones = {"added": colours.good, "inserted": colours.good, "reordered": colours.warning, "hidden": colours.hidden}
    return tones.get(difference.kind, colours.error)


def _read_version(
    path: str, beside: Extraction, report: Callable[[Progress], None], token: CancelToken
) -> ExtractedDocument:
    """Read another version with the open document's options and workers."""
    options = replace(beside.options, encoding=None)
    with Extraction(path, options, beside.pool) as extraction, ThreadPoolExecutor(1, "version") as thread:
        reading = thread.submit(extraction.result, lambda event: report(event) if isinstance(event, Progress) else None)
        version = token.wait_until_done(reading, extraction.cancel)
    if error := version.error:
        raise DocumentReadError(f"{Path(path).name}: {error.message}", error.remedy)
    return version


class CompareTab(PreviewTab):
    scores_changed = Signal(object)  # With the `ComparisonScores`, or None while there are none to show.

    def __init__(self, session: Session) -> None:
        self.sources = QComboBox()
        self.sources.setAccessibleName("Compare with")
        self.sources.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sources.setMaximumWidth(220)
        self.caption, self._other_name = Label(bold=True), Label(muted=True)
        titles = row(Label("Document Inspector", muted=True), self._other_name, margins=(20, 0))
        titles.setStretch(0, 1)
        titles.setStretch(1, 1)
        choose = button("A file…", self.choose_file)
        controls = bar(Label("With"), self.sources, choose, None)
        self.causes = CauseList(self._go_to_cause)
        self._titles, self._footer = bar(titles), bar(self.caption)
        super().__init__(
            session, TextView("Compare", RowOptions(even_columns=True)), controls, self.causes, self._titles
        )
        self.layout().addWidget(self._footer)
        self.setFocusProxy(choose)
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
        if path := QFileDialog.getOpenFileName(self, "Compare with", "", kinds)[0]:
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
        from inspector.comparison import ENGINES, engines_for

        for at, name in enumerate(engines_for(document)):
            if self.sources.findData(name) < 0:
                self.sources.insertItem(at, ENGINES[name].title + (" of every page" if name == _OCR else ""), name)
                if name == _OCR:
                    self.sources.insertItem(at, "OCR of this page", _OCR_OF_PAGE)
        self.sources.setVisible(bool(self.sources.count()))
        self.sources.setCurrentIndex(max(self.sources.currentIndex(), 0))
        if (source := self.sources.currentData()) and self.session.loader and self.session.contents:
            part = self.session.contents.parts[self.session.location.part]
            page = 1 if part.reference.attachments else part.page_number  # Engines read only the file's own pages.
            work = functools.partial(self._compare, document, self.session.loader.extraction, source, page)
            self.show_message(f"Comparing… {_WAITING}")
            self.task.start(work, self._show)
        else:
            self.show_message(_INVITATION)

    def clear(self) -> None:
        super().clear()
        if self.compared:
            free_gradually(self.compared.pieces())
        self.compared = self._current = None
        self.scores_changed.emit(None)

    def show_message(self, message: str) -> None:
        super().show_message(message)
        self.causes.hide()
        self._titles.hide()
        self._footer.hide()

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
        self._score()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.scores_changed.emit(None)

    def _compare(
        self, document: ExtractedDocument, extraction: Extraction, source: str, page: int | None, token: CancelToken
    ) -> ComparedText:
        """Runs on the task's thread."""
        from inspector.comparison import ENGINES, compare, compare_versions, engine_text, is_version, read_other
        from inspector.gui.tabs.redline import Redline
        from inspector.gui.tabs.side_by_side import SideBySide

        def report(progress: Progress) -> None:
            self.task.post(token, self._report, progress)

        def in_worker(function: Callable[..., T], *arguments: object) -> T:
            """Aligning long texts holds the GIL for seconds at a time, and can only be stopped by killing it."""
            pool, limits = extraction.pool, extraction.options.limits
            try:
                return token.wait_for(pool.submit(function, *arguments, limit="max_file_seconds", limits=limits))
            except DocumentLimitError as error:  # Its own remedy names a command-line option.
                raise DocumentLimitError(error.message, "Use the command 'inspector compare' for these.") from error

        if source == _OCR_OF_PAGE:
            other = engine_text(extraction, document, _OCR, [page or 1], report, token)
        elif source in ENGINES:
            other = engine_text(extraction, document, source, None, report, token)
        elif is_version(source):
            version = in_pickle_batches(_read_version(source, extraction, report, token))
            return Redline(document, in_worker(compare_versions, in_pickle_batches(document), version), token)
        else:
            other = in_worker(read_other, Path(source))
        return SideBySide(document, in_worker(compare, in_pickle_batches(document), other), token)

    def _report(self, progress: Progress) -> None:
        self.message.setText(f"{progress.stage}: {progress.done:,} of {progress.total:,}. {_WAITING}")

    def _show(self, compared: ComparedText) -> None:
        from inspector.comparison import ENGINES

        self.compared, differences = compared, compared.differences
        self._other_name.setText(compared.comparison.other_name)
        dropped = self.sources.currentData() not in (*ENGINES, _OCR_OF_PAGE)
        hint = _REDLINE_LEGEND if compared.comparison.of_versions else "F8 steps through the differences."
        self.caption.setText(hint if dropped and differences else _INVITATION)
        self.causes.show_causes(compared.causes)
        self._titles.setVisible(not compared.comparison.of_versions)
        self._footer.show()
        self.present(compared.contents)
        self.session.set_highlights(self, self._page_highlights)
        self._score()

    def _score(self) -> None:
        if not (compared := self.compared) or not self.isVisible():
            return

        def describe(at: int) -> str:
            part = compared.comparison.parts.get(compared.contents.parts[at].reference)
            return (
                f"{_percent(part.agreement)} agree, {count(len(part.differences), 'difference')}"
                if part
                else "not compared"
            )

        name, differences = compared.comparison.other_name, len(compared.differences)
        headline = f"{count(differences, 'difference')} from {name}" if differences else f"{name} says the same"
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
        for difference in part.differences if part else ():
            for number, box in difference.boxes:
                if number == page:
                    yield PageHighlight(box, _tone(difference, LIGHT).foreground, difference.kind)

    def _restart(self) -> None:
        self.clear()
        self.recompute()


def _percent(share: float) -> str:
    """Rounded down, so that only full agreement reads as 100%."""
    return f"{int(share * 1000) / 10:g}%"
