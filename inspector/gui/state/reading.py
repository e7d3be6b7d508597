"""Reading one file on a thread of its own. Nothing here needs Qt, so it can start before Qt has loaded."""

from __future__ import annotations

import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from inspector.gui.state.contents import Contents
from inspector.model import DocumentExtractionError, DocumentReadError, ExtractedDocument, Layer, Ocr, Options
from inspector.model.parts import with_layers
from inspector.model.summary import untrusted_pages
from inspector.pipeline import Event, Extraction, Finished, Opened, PageRead, Progress, tasks
from inspector.workers import Pool

# The window recognises on request only, and reveals redacted text on a click.
OPTIONS = Options(ocr=Ocr.NEVER, keep_redacted=True, keep_markup=True)
# While the window starts, pages after the first would only take its share of the cores. They wait this long at most.
_START_SECONDS = 2


class Pools:
    """The window's workers. Rendering has its own, so that paging never waits for extraction."""

    def __init__(self) -> None:
        self.reading, self.rendering = Pool(), Pool(1)

    def warm_up(self, reading: bool = True) -> None:
        self.rendering.submit(tasks.warm_up)
        if reading:
            self.reading.submit(tasks.warm_up)

    def close(self) -> None:
        self.reading.close()
        self.rendering.close()


class Ended(NamedTuple):
    """The last news of each piece of work."""

    error: DocumentExtractionError | None


class Reading:
    """Leaves what it learns in `news`. Each file has its own, so two files can never mix."""

    def __init__(self, location: str, options: Options, pool: Pool, earlier: Contents | None = None) -> None:
        """The pages that were recognised in an `earlier` state of the file are recognised again."""
        self.extraction = Extraction(location, options, pool)
        self.news: deque[Contents | PageRead | Progress | Ended] = deque()
        self.heard = threading.Event()  # Set once someone takes the news.
        self._include = options.include
        self._document: ExtractedDocument | None = None
        self._thread = ThreadPoolExecutor(1, "reading")
        recognised = {page.number for page in earlier.pages if page.recognised} if earlier else set()
        digest = earlier.document.metadata.sha256 if earlier else None
        self._thread.submit(self._follow, lambda: self._read(recognised, digest))

    def recognise(self, pages: Iterable[int]) -> None:
        events = self.extraction.recognise(pages)
        self._thread.submit(self._follow, lambda: events)

    def include(self, layers: Set[Layer]) -> None:
        """Add these layers, and no others, to the finished document's text."""
        self._include = frozenset(layers)
        if document := self._document:
            self._thread.submit(self._follow, lambda: iter([Finished(document)]))

    def close(self, wait: bool = False) -> None:
        self.extraction.cancel()
        self.heard.set()
        self._thread.submit(self._release)
        self._thread.shutdown(wait)

    def _read(self, recognised: set[int], digest: str | None) -> Iterator[Event]:
        for event in self.extraction.run():
            if isinstance(event, Finished) and event.document.metadata.sha256 != digest:
                # A page of the new version may have a good text layer, which OCR must not replace.
                recognised &= {page.number for page in untrusted_pages(event.document)}
            if not (isinstance(event, Finished) and recognised):
                yield event
        if recognised:
            yield from self.extraction.recognise(recognised)

    def _follow(self, start: Callable[[], Iterator[Event]]) -> None:
        failure = None
        try:
            for event in start():
                if isinstance(event, Opened):
                    self.news.append(Contents.of(event.document))
                elif isinstance(event, Finished):
                    same = event.document.include == self._include
                    self._document = event.document if same else with_layers(event.document, self._include)
                    self.news.append(Contents.of(self._document, finished=True))
                elif isinstance(event, Progress) or not event.final:
                    self.news.append(event)
                if isinstance(event, PageRead):
                    self.heard.wait(_START_SECONDS)
                    self.heard.set()
        except DocumentExtractionError as error:
            failure = error.with_traceback(None)
            failure.__cause__ = failure.__context__ = None  # Their frames hold the document.
        except Exception as error:
            traceback.print_exc()
            failure = DocumentReadError(f"The inspector itself failed: {error!r}.", "Please report this.")
        self.news.append(Ended(failure))

    def _release(self) -> None:
        self._document = None
        self.news.clear()
        self.extraction.close()
