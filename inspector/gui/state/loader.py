"""Loading one file on a thread of its own. Nothing here needs Qt, so it can start before Qt has been imported."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

from inspector.gui.state.contents import Contents
from inspector.gui.state.failures import reportable
from inspector.gui.state.storage import ocr_cache_folder
from inspector.model import (
    DocumentExtractionError,
    ExtractedDocument,
    Layer,
    Ocr,
    Options,
    Reference,
)
from inspector.model.attachments import pages_by_reference
from inspector.model.parts import with_layers
from inspector.model.references import Route
from inspector.model.summary import untrusted_family_pages
from inspector.pipeline import Event, Extraction, Finished, Opened, PageRead, Progress, tasks
from inspector.review.documents import Decisions
from inspector.workers import Pool

T = TypeVar("T")

# The window recognises on request only, and reveals redacted text on a click.
OPTIONS = Options(ocr=Ocr.NEVER, keep_redacted=True, keep_markup=True)
# At the launch, reading pauses after the first page until that page is on the screen, but no longer than this.
_LAUNCH_SECONDS = 2


def with_ocr_cache(options: Options) -> Options:
    return replace(options, ocr_cache=ocr_cache_folder())


class WorkerPools:
    """The window's workers. Rendering has its own, so that paging never waits for extraction."""

    def __init__(self) -> None:
        self.extraction, self._rendering = Pool(), Pool(1)
        self._depth = self.extraction.depth
        self.launched = threading.Event()
        self.launched.set()

    @property
    def rendering(self) -> Pool:
        return self._rendering if self.launched.is_set() else self.extraction

    def begin_launch(self) -> None:
        """Have one worker read and render the first page. Starting the others now would take the cores from Qt."""
        self.launched.clear()
        self.extraction.depth = 1

    def end_launch(self) -> None:
        if not self.launched.is_set():
            self.extraction.depth = self._depth
            self.launched.set()
            self._rendering.submit(tasks.warm_up)

    def warm_up(self) -> None:
        for pool in self._rendering, self.extraction:
            pool.submit(tasks.warm_up)

    def close(self) -> None:
        self.extraction.close()
        self._rendering.close()


class LoadEnded(NamedTuple):
    """The last event of each piece of work."""

    error: DocumentExtractionError | None


class DocumentLoader:
    """Queues its results in `events`, which the session polls. Each file has its own loader, so files never mix."""

    def __init__(self, location: str, options: Options, pools: WorkerPools, earlier: Contents | None = None) -> None:
        """The pages that were recognised in an `earlier` state of the file are recognised again."""
        self.extraction = Extraction(location, options, pools.extraction)
        self.events: deque[Contents | PageRead | Progress | LoadEnded] = deque()
        self._pools = pools
        self.decisions_about: Callable[[str | None], Decisions] = lambda _: {}  # By the file's content.
        self._include = options.include
        self._document: ExtractedDocument | None = None
        self._thread = ThreadPoolExecutor(1, "loader")
        self._unfinished: set[Route] = set()  # The members whose recognition may have been cancelled halfway.
        pages = pages_by_reference(earlier.document) if earlier else {}
        recognised = {reference for reference, page in pages.items() if page.recognised}
        digest = earlier.document.metadata.sha256 if earlier else None
        self._thread.submit(self._queue_events, lambda: self._read(recognised, digest))

    def recognise(self, pages: Iterable[Reference]) -> None:
        events = self._recognise(pages)
        self._thread.submit(self._queue_events, lambda: events)

    def borrow(self, work: Callable[[Extraction], T]) -> T:
        """Do work that needs the extraction to itself, and wait for it. The extraction is not closed meanwhile."""
        self._unfinished.add(())
        return self._thread.submit(work, self.extraction).result()

    def include(self, layers: Set[Layer]) -> None:
        """Add these layers, and no others, to the finished document's text."""
        self._include = frozenset(layers)
        if document := self._document:
            self._thread.submit(self._queue_events, lambda: iter([Finished(document)]))

    def stop(self) -> None:
        """End the work, but free nothing yet."""
        self.extraction.cancel()
        self._pools.end_launch()

    def close(self, wait: bool = False) -> None:
        self.stop()
        self._thread.submit(self._release)
        self._thread.shutdown(wait)

    def _read(self, recognised: set[Reference], digest: str | None) -> Iterator[Event]:
        for event in self.extraction.run():
            if isinstance(event, Finished) and event.document.metadata.sha256 != digest:
                # A page of the new version may have a good text layer, which OCR must not replace.
                recognised &= set(untrusted_family_pages(event.document))
            if not (isinstance(event, Finished) and recognised):
                yield event
        if recognised:
            yield from self._recognise(recognised)

    def _recognise(self, pages: Iterable[Reference]) -> Iterator[Event]:
        """The events of recognising each member's pages in turn. Only the last member's `Finished` is among them."""
        numbers: dict[Route, list[int]] = {route: [] for route in self._unfinished}
        for page in pages:
            numbers.setdefault(page.attachments, []).append(page.number or 0)
        self._unfinished = set(numbers)
        # All are set up now, since each call takes back an earlier cancel.
        *earlier, last = (self.extraction.recognise(own, route) for route, own in (numbers or {(): []}).items())
        return chain((event for event in chain(*earlier) if not isinstance(event, Finished)), last)

    def _queue_events(self, start: Callable[[], Iterator[Event]]) -> None:
        failure = None
        try:
            for event in start():
                if isinstance(event, Opened):
                    self.events.append(Contents.of(event.document))
                elif isinstance(event, Finished):
                    same = event.document.include == self._include
                    self._document = event.document if same else with_layers(event.document, self._include)
                    decisions = self.decisions_about(self._document.metadata.sha256)
                    self.events.append(Contents.of(self._document, finished=True).with_decisions(decisions))
                elif isinstance(event, Progress) or not event.final:
                    self.events.append(event)
                if isinstance(event, PageRead) and not self._pools.launched.wait(_LAUNCH_SECONDS):
                    self._pools.end_launch()
        except Exception as error:
            failure = reportable(error)
        self.events.append(LoadEnded(failure))

    def _release(self) -> None:
        self._document = None
        self.events.clear()
        self.extraction.close()
