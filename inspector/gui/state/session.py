"""The open document and the selection in it. Panes listen to the session and never to each other."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from inspector.gui.state.background_task import BackgroundTask
from inspector.gui.state.contents import Contents
from inspector.gui.state.decision_log import DecisionLog
from inspector.gui.state.display_text import TextRange, ViewOptions
from inspector.gui.state.failures import error_text
from inspector.gui.state.loader import OPTIONS, DocumentLoader, LoadEnded, WorkerPools, with_ocr_cache
from inspector.gui.state.location import History, Location, PageHighlight
from inspector.gui.state.memory import free_gradually, small_pieces
from inspector.gui.state.renderer import Renderer
from inspector.gui.state.titles import location_title
from inspector.gui.state.watcher import FileWatcher
from inspector.gui.widgets import timer
from inspector.intake import is_url
from inspector.model import DocumentExtractionError, ExtractionCancelledError, Layer, Options, Page, Reference
from inspector.model.page_status import PageStatus
from inspector.pipeline import PageRead, Progress

# The loader's events are taken about once a frame.
_POLL_MS = 15
# Pages that are out of sight are added in batches, as constant repainting would take CPU time from the workers.
_BATCH_SECONDS = 0.2


def _has_later_contents(loader: DocumentLoader) -> bool:
    """Showing a file's start and then all of it in one go would only double the pause."""
    return any(isinstance(event, Contents) for event in loader.events.copy())


def _close_after_repaint(loader: DocumentLoader) -> None:
    """To free its pages while the panes drop theirs would double that pause."""
    loader.stop()
    # The event loop fires this once the panes have cleared and repainted. With 0 ms it would come before the repaint.
    QTimer.singleShot(1, lambda: loader.close())


class Session(QObject):
    """Lives on the window's thread. When a signal is sent, `location` is valid in `contents`."""

    document_opened = Signal()  # Another file, or none. `contents` is None until something is known of it.
    contents_changed = Signal()  # `contents`, with its decisions, or `view_options` has changed.
    location_changed = Signal(object)  # With the pane that changed it, which need not scroll there.
    progress_changed = Signal()  # `progress` or `error` has changed.
    text_selected = Signal(object)  # `selected_text` has changed. With the pane that changed it.
    highlights_changed = Signal()  # `highlights` or `find_pattern` has changed.
    redaction_revealed = Signal()
    earlier_text_revealed = Signal(object)  # With the passages that only a PDF's earlier saves hold.
    handed_over = Signal(object)  # With the folder that a hand-over has written.
    message_posted = Signal(str)  # A short-lived message for the status bar.
    error_reported = Signal(str)  # A failure that the user must not miss.

    def __init__(self, pools: WorkerPools, decision_log: DecisionLog, parent: QObject) -> None:
        super().__init__(parent)
        self.pools, self.renderer = pools, Renderer(pools, self)
        self.path: str | None = None
        self.options = OPTIONS
        self.contents: Contents | None = None
        self.location, self.history, self.view_options = Location(), History(), ViewOptions()
        self.progress: Progress | None = None  # None while nothing is being done.
        self.error: DocumentExtractionError | None = None
        self.loader: DocumentLoader | None = None  # The one that `contents` comes from.
        self._active_loader: DocumentLoader | None = None  # The same, or during a reload the new one.
        self.highlights: dict[QObject, Callable[[int], Iterable[PageHighlight]]] = {}
        self.selected_text: TextRange | None = None
        self.find_pattern: re.Pattern[str] | None = None
        self._pending_pages: list[PageRead] = []
        self._next_batch = 0.0
        self._wanted: Location | None = None  # The place to open at, until it is reached or the user moves.
        self._poll = timer(self, _POLL_MS, self._take_events, repeat=True)
        self.decision_log, self._reviewing = decision_log, BackgroundTask(self)
        decision_log.changed.connect(self._apply_decisions)
        self._watcher = FileWatcher(self)
        self._watcher.changed.connect(self.reload)
        self._watcher.vanished.connect(self._report_vanished)

    @property
    def name(self) -> str:
        return location_title(self.path or "")

    @property
    def folder(self) -> Path:
        """Where file dialogs start: in the file's folder, or else at home."""
        return Path(self.path).parent if self.path and not is_url(self.path) else Path.home()

    @property
    def page(self) -> Page | None:
        """The selected page, in a file or an attachment that has pages."""
        return self.contents.page(self.location.part) if self.contents else None

    @property
    def reference(self) -> Reference | None:
        """That of the selected part."""
        return self.contents.parts[self.location.part].reference if self.contents else None

    @property
    def place(self) -> Location:
        """The selection, or where it will be once that much of the file has been read."""
        return self._wanted or self.location.block_only

    @property
    def ready(self) -> bool:
        """Whether the whole file has been read, and nothing is being done to it."""
        return bool(self.contents and self.contents.summary and not self.progress)

    @property
    def selector_failed(self) -> bool:
        """Whether the error is that of a new selector, tried on a web page that is still shown."""
        return bool(self.error and self.loader and self.loader.extraction.options.select != self.options.select)

    def open(
        self,
        path: str | None,
        options: Options = OPTIONS,
        started: DocumentLoader | None = None,
        place: Location | None = None,
    ) -> None:
        """Show this file, or none."""
        if self.contents:
            free_gradually(small_pieces(self.contents.parts))
        self.path, self.options, self.contents = path, with_ocr_cache(options), None
        self.location, self.history, self.view_options = Location(), History(), ViewOptions()
        self._wanted = place
        self._close_loaders()
        self._start(started)
        self.loader = self._active_loader
        self.document_opened.emit()
        self.progress_changed.emit()
        if started:  # It may have the first page already, and empty panes need not be painted first.
            self._take_events()

    def reload(self, options: Options | None = None) -> None:
        """Read the file again, perhaps with other options, and keep the place."""
        if not self.path:
            return
        self.options = options or self.options
        again = DocumentLoader(self.path, self.options, self.pools, self.contents)
        if not self.contents or not self.contents.summary or (self.progress and self._active_loader is self.loader):
            self.open(self.path, self.options, again, self.place)
        else:
            self._start(again)
            self.progress_changed.emit()

    def shutdown(self) -> None:
        self._poll.stop()
        self._watcher.watch(None)
        self._close_loaders(wait=True)

    def cancel(self) -> None:
        if self._active_loader and self.progress:
            self._active_loader.extraction.cancel()

    def recognise(self, pages: Iterable[Reference]) -> None:
        if self.loader and self.ready:
            self.loader.recognise(pages)
            self._begin("Recognising text")
            self.progress_changed.emit()

    def include(self, layer: Layer, wanted: bool) -> None:
        """Add a layer to the text and the exports, or take it out again."""
        if self.loader and self.ready:
            layers = self.options.include | {layer} if wanted else self.options.include - {layer}
            self.options = replace(self.options, include=layers)
            self.loader.include(layers)
            self.set_view_options(self.view_options._replace(repeats=Layer.FURNITURE in layers))
            self._begin("Joining the text")
        self.progress_changed.emit()

    def set_view_options(self, view_options: ViewOptions) -> None:
        self.view_options = view_options
        if self.contents:
            self.contents_changed.emit()

    def shows_original(self, part: int) -> bool:
        blocks = self.contents.parts[part].blocks if self.contents else ()
        return bool(blocks) and blocks[0].id in self.view_options.originals

    def toggle_original(self, part: int) -> None:
        """Switch a recognised page between the recognised text and its own text layer."""
        ids = {block.id for block in self.contents.parts[part].blocks} if self.contents else set()
        self.set_view_options(self.view_options._replace(originals=self.view_options.originals ^ ids))

    def toggle_revealed(self, block_id: str) -> None:
        """Reveal a block's redacted text, or conceal it again."""
        self.set_view_options(self.view_options._replace(revealed=self.view_options.revealed ^ {block_id}))
        if block_id in self.view_options.revealed:
            self.redaction_revealed.emit()

    def select_text(self, span: TextRange | None, origin: QObject) -> None:
        if span != self.selected_text:
            self.selected_text = span
            self.text_selected.emit(origin)

    def set_find_pattern(self, pattern: re.Pattern[str] | None) -> None:
        self.find_pattern = pattern
        self.highlights_changed.emit()

    def set_highlights(self, pane: QObject, on_page: Callable[[int], Iterable[PageHighlight]] | None) -> None:
        """Set the function that gives a pane's highlights for a page number. None removes them."""
        self.highlights.pop(pane, None)
        if on_page:
            self.highlights[pane] = on_page
        self.highlights_changed.emit()

    def go(self, location: Location, origin: QObject | None = None, *, remember: bool = True) -> None:
        if not self.contents or not self.contents.holds(location):
            return
        if remember and location.block_only != self.location.block_only:
            self.history.push(self.location)
        self.location, self._wanted = location, None
        if self.loader:
            self.loader.extraction.focus = self.contents.parts[location.part].page_number
        self.location_changed.emit(origin)

    def step_history(self, step: int) -> None:
        """Go back or forward."""
        if self.contents and self.history.can_step(step):
            self.go(self.contents.nearest(self.history.step(step, self.location)), remember=False)

    def _close_loaders(self, wait: bool = False) -> None:
        self.renderer.cancel()
        self._reviewing.cancel()
        for loader in filter(None, {self.loader, self._active_loader}):
            loader.close(wait=True) if wait else _close_after_repaint(loader)
        self.loader = self._active_loader = None

    def _drop_reload(self) -> None:
        if self._active_loader and self._active_loader is not self.loader:
            _close_after_repaint(self._active_loader)
        self._active_loader = self.loader

    def _start(self, started: DocumentLoader | None = None) -> None:
        self._drop_reload()
        self.progress, self.error, self._pending_pages = None, None, []
        self._watcher.watch(Path(self.path) if self.path and not is_url(self.path) else None)
        if self.path:
            self._active_loader = started or DocumentLoader(self.path, self.options, self.pools)
            self._active_loader.decisions_about = self.decision_log.of
            self._begin("Opening")

    def _begin(self, stage: str) -> None:
        self.progress = Progress(stage, 0, 0)
        self._poll.start()

    def _take_events(self) -> None:
        loader, progress = self._active_loader, self.progress
        if not loader or not progress:
            self._poll.stop()
            return
        while loader.events and loader is self._active_loader:
            match event := loader.events.popleft():
                case Progress():
                    self.progress = event
                case PageRead() if loader is self.loader:
                    self._pending_pages.append(event)
                    if self.contents and self.contents.positions[event.part.reference] == self.location.part:
                        self._next_batch = 0
                case Contents() if event.summary or not (self.contents or _has_later_contents(loader)):
                    self._pending_pages = []
                    if loader is not self.loader:
                        self._take_over(loader)
                    self._show(event)
                case LoadEnded():
                    self._show_pages()
                    self._end(event.error)
                    return
        if not (now := self.progress) or (now == progress and not self._pending_pages):
            return
        # Do not repaint at the end of a stage: the loader's thread is then busy, so a repaint takes twice as long.
        due = time.monotonic() >= self._next_batch and (now.done < now.total or not self._next_batch)
        if due or now.stage != progress.stage:
            self._next_batch = time.monotonic() + _BATCH_SECONDS
            self._show_pages()
            self.progress_changed.emit()

    def _take_over(self, reloaded: DocumentLoader) -> None:
        self._active_loader = None
        self._close_loaders()
        self.loader = self._active_loader = reloaded
        # The ids may now mean other blocks.
        self.view_options = self.view_options._replace(revealed=frozenset(), originals=frozenset())

    def _show_pages(self) -> None:
        if self.contents and self._pending_pages:
            reads, self._pending_pages = self._pending_pages, []
            self._show(self.contents.with_pages(reads))

    def _show(self, contents: Contents) -> None:
        earlier, self.contents = self.contents, contents
        if earlier and earlier.document is not contents.document:
            free_gradually(small_pieces(earlier.parts))
        self.location = contents.follow(self.location, earlier or contents)
        self.contents_changed.emit()
        if wanted := self._wanted or (None if earlier else self.location):
            self._go_towards(wanted, contents)

    def _go_towards(self, wanted: Location, contents: Contents) -> None:
        """Go as near to a place as the contents allow, and try again later if more of the file is to come."""
        nearest = contents.nearest(wanted)
        reached = nearest == wanted and contents.statuses[wanted.part] is not PageStatus.UNREAD
        if reached or nearest != self.location:
            self.go(nearest, remember=False)
        self._wanted = None if reached or contents.summary else wanted

    def _end(self, error: DocumentExtractionError | None) -> None:
        self.progress = None
        refining = self.ready and self._active_loader is self.loader  # It was OCR or a change of layers, not a load.
        self._drop_reload()
        self._apply_decisions()  # Some may have been made since the loader looked.
        if isinstance(error, ExtractionCancelledError):
            self.pools.warm_up()
            if refining:  # The pages that OCR had done still need the last pass.
                self.recognise(())
                return
        if error and refining:
            self.error_reported.emit(error_text(error))
        elif error:
            self.error = error
        self.progress_changed.emit()

    def _apply_decisions(self) -> None:
        log, before = self.decision_log, self.contents

        def show(after: Contents) -> None:
            if self.contents is not before:
                self._apply_decisions()
            elif after is not before:
                self.contents = after
                self.contents_changed.emit()

        if before and before.summary and not self.progress:
            self._reviewing.start(lambda _: before.with_decisions(log.of(before.document.metadata.sha256)), show)

    def _report_vanished(self) -> None:
        self.message_posted.emit("The file was moved or deleted. This is the copy that was read before.")
