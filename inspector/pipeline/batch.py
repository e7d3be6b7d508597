"""Many files at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from inspector.intake import Origin
from inspector.model import ExtractedDocument, Options
from inspector.pipeline.events import Event
from inspector.pipeline.extraction import Extraction
from inspector.workers import Lane, Lanes

# Files per worker that may be done and waiting behind a slow one: enough to keep the cores busy, and memory flat.
_AHEAD = 8


def extract_each(
    locations: Iterable[Origin], options: Options, lanes: Lanes, on_event: Callable[[Event], None] | None = None
) -> Generator[tuple[Extraction, ExtractedDocument], None, None]:
    """Yield each file's document in the order given. Its extraction stays open until the next is asked for."""
    waiting: deque[tuple[Extraction, Future[ExtractedDocument]]] = deque()
    threads = ThreadPoolExecutor(lanes.count, "extraction")
    locations = iter(locations)

    def read(extraction: Extraction, lane: Lane) -> ExtractedDocument:
        with lane:
            return extraction.result(on_event)

    try:
        while True:
            while len(waiting) < _AHEAD * lanes.count and (location := next(locations, None)) is not None:
                extraction = Extraction(location, options, lane := Lane(lanes))
                waiting.append((extraction, threads.submit(read, extraction, lane)))
            if not waiting:
                return
            yield waiting[0][0], waiting[0][1].result()
            waiting.popleft()[0].close()
    finally:
        for extraction, _ in waiting:
            extraction.cancel()
        threads.shutdown(cancel_futures=True)
        for extraction, _ in waiting:
            extraction.close()
