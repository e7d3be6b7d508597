"""Our text beside another extractor's, or beside the output of the user's own pipeline."""

from __future__ import annotations

import functools
from bisect import bisect_left
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog

from inspector.gui import theme
from inspector.gui.banner.strip import Scores
from inspector.gui.state.errand import Ticket
from inspector.gui.state.location import Band, Location
from inspector.gui.state.memory import discard
from inspector.gui.state.parcel import parcel
from inspector.gui.state.session import Session
from inspector.gui.tabs.derived import DerivedTab
from inspector.gui.text.field import Field, Mark
from inspector.gui.text.flow import Extras, Spot
from inspector.gui.text.view import TextView
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import Label, bar, button, row
from inspector.model import DocumentLimitError, ExtractedDocument, page_reference
from inspector.model.phrases import count
from inspector.model.summary import Summary
from inspector.pipeline import Extraction, Progress

if TYPE_CHECKING:
    from inspector.comparison import Difference
    from inspector.gui.tabs.pairing import Pairing

T = TypeVar("T")

_INVITATION = "Drop your own pipeline's output here: text, Markdown or JSON chunks."
_WAITING = f"Esc cancels.\n\n{_INVITATION}"
_OCR, _OCR_OF_PAGE = "ocr", "ocr-page"


def _tone(difference: Difference, colours: theme.Colours) -> theme.Tone:
    tones = {"added": colours.good, "reordered": colours.warning, "hidden": colours.hidden}
    return tones.get(difference.kind, colours.error)


class CompareTab(DerivedTab):
    scored = Signal(object)  # What the page strip should show, or None for its own.
    _progressed = Signal(object)

    def __init__(self, session: Session) -> None:
        self.sources = QComboBox()
        self.sources.setAccessibleName("Compare with")
        self.sources.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sources.setMaximumWidth(220)
        self.finding, self._theirs = Label(bold=True), Label(muted=True)
        titles = row(Label("Document Inspector", muted=True), self._theirs, margins=(20, 0))
        titles.setStretch(0, 1)
        titles.setStretch(1, 1)
        controls = bar(Label("With"), self.sources, button("A file…", self._choose_file), None)
        self._titles, self._foot = bar(titles), bar(self.finding)
        super().__init__(session, TextView("Compare", Extras(even_columns=True)), controls, self._titles)
        self.layout().addWidget(self._foot)
        self.pairing: Pairing | None = None
        self._current: int | None = None
        self.view.markers.append(self._marks)
        self.sources.activated.connect(self._restart)
        self._progressed.connect(self._report)
        session.opened.connect(self.sources.clear)

    def compare_with(self, path: str) -> None:
        """Compare with a file."""
        if self.sources.findData(path) < 0:
            self.sources.addItem(Path(path).name, path)
        self.sources.setCurrentIndex(self.sources.findData(path))
        self._restart()

    def cancel(self) -> None:
        if self.errand.busy:
            self.errand.cancel()
            self.say(f"The comparison was cancelled.\n\n{_INVITATION}")

    def step(self, direction: int) -> None:
        """Go to the next or the previous difference, round and round."""
        pairing = self.pairing
        if not pairing or not pairing.differences:
            self.session.said.emit("There are no differences.")
            return
        differences, here = pairing.differences, self.session.location.part

        def part_of(difference: Difference) -> int:
            return pairing.contents.positions.get(difference.reference, 0)

        if self._current is not None and part_of(differences[self._current]) == here:
            number = self._current + direction
        else:
            number = bisect_left(differences, here, key=part_of) - (direction < 0)
        difference = self._select(pairing, number % len(differences))
        self.session.go(pairing.location_of(difference), self.view)
        side = int(difference.start == difference.end)
        if cursor := pairing.cursor(part_of(difference), difference.other_start if side else difference.start, side):
            self.view.show_cursor(cursor)

    def make(self, document: ExtractedDocument) -> None:
        from inspector.comparison import ENGINES, engines_for

        for at, name in enumerate(engines_for(document)):
            if self.sources.findData(name) < 0:
                self.sources.insertItem(at, ENGINES[name].title + (" of every page" if name == _OCR else ""), name)
                if name == _OCR:
                    self.sources.insertItem(at, "OCR of this page", _OCR_OF_PAGE)
        self.sources.setVisible(bool(self.sources.count()))
        self.sources.setCurrentIndex(max(self.sources.currentIndex(), 0))
        if (source := self.sources.currentData()) and self.session.reading and self.session.contents:
            page = self.session.contents.parts[self.session.location.part].page_number
            work = functools.partial(self._compare, document, self.session.reading.extraction, source, page)
            self.say(f"Comparing… {_WAITING}")
            self.errand.start(work, self._show)
        else:
            self.say(_INVITATION)

    def forget(self) -> None:
        super().forget()
        if self.pairing:
            discard(self.pairing)
        self.pairing = self._current = None
        self.scored.emit(None)

    def say(self, message: str) -> None:
        super().say(message)
        self._titles.hide()
        self._foot.hide()

    def in_document(self, location: Location) -> Location:
        pairing, caret = self.pairing, self.view.caret
        if not pairing or not caret or location.block is None:
            return Location(location.part)
        for start, stop, difference in pairing.marks(caret, caret.offset, caret.offset + 1):
            if start <= caret.offset <= stop:
                return pairing.location_of(self._select(pairing, pairing.differences.index(difference)))
        return pairing.location(caret)

    def follow(self, location: Location, scroll: bool) -> None:
        self.view.show_location(Location(location.part), scroll=False)
        if scroll and self.pairing and self.session.contents:
            cursor = self.pairing.cursor_of(self.session.contents.block(location), location.part)
            self.view.show_cursor(cursor) if cursor else self.view.scroll_to(Spot(location.part))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._score()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.scored.emit(None)

    def _compare(
        self, document: ExtractedDocument, extraction: Extraction, source: str, page: int | None, ticket: Ticket
    ) -> Pairing:
        """Runs on the errand's thread."""
        from inspector.comparison import ENGINES, compare, engine_text, read_other
        from inspector.gui.tabs.pairing import Pairing

        def report(progress: Progress) -> None:
            if not ticket.is_set():
                self._progressed.emit(progress)

        def in_worker(function: Callable[..., T], *arguments: object) -> T:
            """Aligning long texts holds the interpreter for seconds at a time, and only a kill stops it."""
            pool, limits = extraction.pool, extraction.options.limits
            try:
                return ticket.wait_for(pool.submit(function, *arguments, limit="max_file_seconds", limits=limits))
            except DocumentLimitError as error:  # Its own remedy is an option that the window does not take.
                raise DocumentLimitError(error.message, "Use the command 'inspector compare' for these.") from error

        if source == _OCR_OF_PAGE:
            other = engine_text(extraction, document, _OCR, [page or 1], report, ticket)
        elif source in ENGINES:
            other = engine_text(extraction, document, source, None, report, ticket)
        else:
            other = in_worker(read_other, Path(source))
        return Pairing(document, in_worker(compare, parcel(document), other), ticket)

    def _report(self, progress: Progress) -> None:
        if self.errand.busy:
            self.message.setText(f"{progress.stage}: {progress.done:,} of {progress.total:,}. {_WAITING}")

    def _show(self, pairing: Pairing) -> None:
        from inspector.comparison import ENGINES

        self.pairing, differences = pairing, pairing.differences
        self._theirs.setText(pairing.comparison.other_name)
        dropped = self.sources.currentData() not in (*ENGINES, _OCR_OF_PAGE)
        self.finding.setText("F8 steps through the differences." if dropped and differences else _INVITATION)
        self._titles.show()
        self._foot.show()
        self.present(pairing.contents)
        self.session.set_bands(self, self._bands)
        self._score()

    def _score(self) -> None:
        if not (pairing := self.pairing) or not self.isVisible():
            return

        def describe(at: int) -> str:
            part = pairing.comparison.parts.get(pairing.contents.parts[at].reference)
            return (
                f"{_percent(part.agreement)} agree, {count(len(part.differences), 'difference')}"
                if part
                else "not compared"
            )

        name, differences = pairing.comparison.other_name, len(pairing.differences)
        headline = f"{count(differences, 'difference')} from {name}" if differences else f"{name} says the same"
        detail = f"{_percent(pairing.comparison.agreement)} of the two texts agrees."
        summary = Summary(max(pairing.standings).severity, headline, detail)
        self.scored.emit(Scores(summary, pairing.standings, describe))

    def _select(self, pairing: Pairing, number: int) -> Difference:
        self._current, difference = number, pairing.differences[number]
        self.finding.setText(f"{number + 1:,} of {len(pairing.differences):,}. {difference.message}")
        self.view.viewport().update()
        return difference

    def _marks(self, field: Field, start: int, stop: int) -> Iterator[Mark]:
        if pairing := self.pairing:
            current = None if self._current is None else pairing.differences[self._current]
            for first, last, difference in pairing.marks(field.cell, start, stop):
                tone = _tone(difference, theme.colours())
                yield Mark(
                    first, last, theme.colours().current_match if difference is current else tone.wash, line=tone.ink
                )

    def _bands(self, page: int) -> Iterator[Band]:
        part = self.pairing.comparison.parts.get(page_reference(page)) if self.pairing and self.isVisible() else None
        for difference in part.differences if part else ():
            for number, box in difference.boxes:
                if number == page:
                    yield Band(box, _tone(difference, LIGHT).ink, difference.kind)

    def _restart(self) -> None:
        self.forget()
        self.remake()

    def _choose_file(self) -> None:
        kinds = "Extracted text (*.txt *.md *.json *.jsonl);;All files (*)"
        if path := QFileDialog.getOpenFileName(self, "Compare with", "", kinds)[0]:
            self.compare_with(path)


def _percent(share: float) -> str:
    """Rounded down, so that only full agreement reads as 100%."""
    return f"{int(share * 1000) / 10:g}%"
