"""Which page the pane shows: one of the file's own, or one that LibreOffice has printed from a Word file or slides."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.contents import Contents, selected_cell
from inspector.gui.state.loader import DocumentLoader
from inspector.gui.state.location import Location
from inspector.gui.state.pickling import in_pickle_batches
from inspector.gui.state.session import Session
from inspector.intake import Source
from inspector.model import DOCUMENT, Block, Box, DocumentExtractionError, ExtractedDocument, Options, Part, Status
from inspector.model.references import Route
from inspector.printout import tasks
from inspector.printout.pages import PrintedText, Printout

_PRINTER_CHECK = "printer"  # The key of the request to the renderer.


class ShownPage(NamedTuple):
    route: Route  # Of the attachment that it belongs to.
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
        self._route: Route = ()  # And its file, among the attachments.
        self._printouts: dict[Route, Printout] = {}
        self._printed_number = 1
        self._task = BackgroundTask(self)
        self.can_print = False
        self.failure: str | None = None
        self._task.failed.connect(self._fail)
        session.document_opened.connect(self._forget)
        session.contents_changed.connect(self._check_printer)
        session.location_changed.connect(self._check_printer)
        session.location_changed.connect(self._follow)

    @property
    def _printout(self) -> Printout | None:
        return self._printouts.get(self._route)

    @property
    def count(self) -> int:
        if self._printout:
            return len(self._printout.sizes)
        contents = self._session.contents
        return len(contents.parts_of(contents.route(self._session.location.part))) if contents else 0

    @property
    def page(self) -> ShownPage | None:
        session, printout = self._session, self._printout
        if not session.contents or not session.loader:
            return None
        extraction, parts = session.loader.extraction, session.contents.parts
        if own := session.page:
            revealed = self._reveals(parts[session.location.part].blocks)
            route = session.contents.route(session.location.part)
            file = extraction.member(route) if route else extraction
            return ShownPage(route, file.source, file.options, own.number, own.width, own.height, revealed)
        if not printout or session.loader is not self._loader:
            return None
        number, options = self._printed_number, replace(extraction.options, password=None)
        size, printed = printout.sizes[number - 1], printout.on_page(number)
        revealed = self._reveals(parts[one.part].blocks[one.block] for one in printed)
        return ShownPage(
            self._route, printout.source, options, number, *size, revealed, printout.masks.get(number, ()), printed
        )

    def print_pages(self) -> None:
        """Have the pages printed, unless that has been done or cannot be."""
        contents, loader = self._session.contents, self._loader
        if not (self.can_print and contents and loader) or self._printout or self._task.busy or self.failure:
            return
        extraction, route = loader.extraction, self._route
        file = extraction.member(route)

        def work(token: CancelToken) -> Printout:
            arguments = file.source, file.options, in_pickle_batches(_printed_document(contents, route))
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
        self._loader, self._printouts, self.can_print, self.failure = None, {}, False, None

    def _check_printer(self, *_: object) -> None:
        """Find out whether the file that holds the selection can be printed, each time that is another file."""
        session, contents, loader = self._session, self._session.contents, self._session.loader
        if not (contents and contents.summary and loader):
            return
        route, holder = contents.route(session.location.part), contents.holder(session.location.part)
        if (loader, route) == (self._loader, self._route):
            return
        self._task.cancel()
        session.renderer.cancel(_PRINTER_CHECK)
        if loader is not self._loader:
            self._printouts = {}
        is_read = not holder or holder.attachment.status in (Status.OK, Status.EMPTY)
        could_print = self.can_print and route == self._route  # After a reload, the pane stays.
        self._loader, self._route, self.failure, self._printed_number = loader, route, None, 1
        if is_read and not session.page and not self._printout:
            file = loader.extraction.member(route)
            work = session.renderer.call(file.source, file.options, tasks.can_print)
            session.renderer.request(_PRINTER_CHECK, work, self._set_can_print, lambda _: self._set_can_print(False))
        self._set_can_print(could_print or bool(self._printout))

    def _set_can_print(self, can_print: bool) -> None:
        self.can_print = can_print
        self.changed.emit()

    def _show(self, printout: Printout) -> None:
        self._printouts[self._route] = printout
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


def _printed_document(contents: Contents, route: Route) -> ExtractedDocument:
    """The file or one of its attachments, with empty parts before its own, so that these keep their positions."""
    own = contents.parts_of(route)
    parts = (replace(part, reference=part.reference.local) for part in contents.parts[own.start : own.stop])
    return replace(contents.document, text="", all_parts=(*[Part(DOCUMENT, "")] * own.start, *parts), attachments=())
