"""Which page the pane shows: one of the file's own, or one that LibreOffice has printed from a Word file or slides."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.loader import DocumentLoader
from inspector.gui.state.location import Location
from inspector.gui.state.pickling import in_pickle_batches
from inspector.gui.state.session import Session
from inspector.intake import Source
from inspector.model import Block, Box, DocumentExtractionError, Options
from inspector.printout import tasks
from inspector.printout.pages import PrintedText, Printout

_PRINTER_CHECK = "printer"  # The key of the request to the renderer.


class ShownPage(NamedTuple):
    source: Source
    options: Options
    number: int
    width: float | None  # In points. None until the page has been read.
    height: float | None
    revealed: bool  # Its redactions are drawn as they are in the file, and not blacked out.
    masks: Sequence[Box] = ()  # Further boxes to black out.
    printed: Sequence[PrintedText] | None = None  # None for a page of the file's own.


class ShownPages(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._loader: DocumentLoader | None = None  # The one that the printout belongs to.
        self._printout: Printout | None = None
        self._printed_number = 1
        self._task = BackgroundTask(self)
        self.can_print = False
        self.failure: str | None = None
        self._task.failed.connect(self._fail)
        session.document_opened.connect(self._forget)
        session.contents_changed.connect(self._check_printer)
        session.location_changed.connect(self._follow)

    @property
    def count(self) -> int:
        contents = self._session.contents
        return len(self._printout.sizes) if self._printout else len(contents.pages) if contents else 0

    @property
    def page(self) -> ShownPage | None:
        session, printout = self._session, self._printout
        if not session.contents or not session.loader:
            return None
        extraction, parts = session.loader.extraction, session.contents.parts
        if own := session.page:
            revealed = self._reveals(parts[session.location.part].blocks)
            return ShownPage(extraction.source, extraction.options, own.number, own.width, own.height, revealed)
        if not printout or session.loader is not self._loader:
            return None
        number, options = self._printed_number, replace(extraction.options, password=None)
        size, printed = printout.sizes[number - 1], printout.on_page(number)
        revealed = self._reveals(parts[one.part].blocks[one.block] for one in printed)
        return ShownPage(printout.source, options, number, *size, revealed, printout.masks.get(number, ()), printed)

    def print_pages(self) -> None:
        """Have the pages printed, unless that has been done or cannot be."""
        contents, loader = self._session.contents, self._loader
        if not (self.can_print and contents and loader) or self._printout or self._task.busy or self.failure:
            return
        extraction = loader.extraction

        def work(token: CancelToken) -> Printout:
            arguments = extraction.source, extraction.options, in_pickle_batches(contents.document)
            limits = extraction.options.limits
            call = extraction.pool.submit(tasks.print_pages, *arguments, limit="max_file_seconds", limits=limits)
            return token.wait_for(call)

        self._task.start(work, self._show)

    def step(self, direction: int, origin: QObject) -> None:
        """Turn the page, and select what starts it."""
        session, printout = self._session, self._printout
        if not printout:
            if session.location.part + direction >= 0:
                session.go(Location(session.location.part + direction), origin, remember=False)
        elif 1 <= (number := self._printed_number + direction) <= self.count:
            self._printed_number = number
            slides = (Location(part) for part, page in printout.first_pages.items() if page == number)
            texts = (Location(text.part, text.block) for text in printout.on_page(number))
            session.go(next(slides, None) or next(texts, session.location), origin, remember=False)

    def _reveals(self, blocks: Iterable[Block]) -> bool:
        revealed = self._session.view_options.revealed
        return bool(revealed) and any(block.id in revealed for block in blocks)

    def _forget(self) -> None:
        self._task.cancel()
        self._loader, self._printout, self.can_print, self.failure = None, None, False, None

    def _check_printer(self) -> None:
        session, contents, loader = self._session, self._session.contents, self._session.loader
        if contents and contents.summary and not contents.pages and loader and loader is not self._loader:
            self._task.cancel()
            self._loader, self._printout, self.failure = loader, None, None
            work = session.renderer.call(loader.extraction.source, loader.extraction.options, tasks.can_print)
            session.renderer.request(_PRINTER_CHECK, work, self._set_can_print, lambda _: self._set_can_print(False))

    def _set_can_print(self, can_print: bool) -> None:
        self.can_print = can_print
        self.changed.emit()

    def _show(self, printout: Printout) -> None:
        self._printout = printout
        self._follow(None)
        self.changed.emit()

    def _fail(self, error: DocumentExtractionError) -> None:
        self.failure = error.message
        self.changed.emit()

    def _follow(self, origin: object) -> None:
        contents, location = self._session.contents, self._session.location
        if self._printout and contents and origin is not self.parent():
            cell = selected_cell(contents, location) or 0
            self._printed_number = self._printout.page_of(location.part, location.block or 0, cell)


def selected_cell(contents: Contents, location: Location) -> int | None:
    """The position of the table cell that was pointed at."""
    block = contents.block(location)
    if not block or not block.cells or location.run is None:
        return None
    return max(bisect_right(block.cells, location.run, key=lambda cell: cell.start) - 1, 0)
