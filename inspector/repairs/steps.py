"""Running the steps of a repair, so that each reports its progress and can be cancelled."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import TypeVar

from inspector.intake import Source
from inspector.model import (
    ExtractedDocument,
    ExtractionCancelledError,
)
from inspector.pipeline import Event, Extraction, Finished, Progress
from inspector.pipeline.job import Job

T = TypeVar("T")


class StepRunner:
    """One thread runs the steps, one at a time. Any thread may call `cancel`."""

    def __init__(self, extraction: Extraction, page_count: int) -> None:
        self._extraction, self._page_count = extraction, page_count
        self._cancelled, self.deadline = threading.Event(), extraction.deadline
        self._stop_step: Callable[[], None] = lambda: None

    def cancel(self) -> None:
        self._cancelled.set()
        self._stop_step()

    def begin(self, stop_step: Callable[[], None]) -> None:
        """Call this before a step, with the function that stops it."""
        self._stop_step = stop_step
        self.stop_if_cancelled()

    def stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise ExtractionCancelledError

    def stop_if_late(self) -> None:
        if self.deadline and self.deadline.seconds_left <= 0:
            raise self._extraction.options.limits.exceeded("timeout")

    def _job(self, source: Source) -> Job:
        """Each step takes the whole file, so it has the time of a file without pages and that of each page."""
        options = self._extraction.options
        seconds = options.limits.max_file_seconds + options.limits.max_page_seconds * self._page_count
        options = replace(options, limits=replace(options.limits, max_file_seconds=seconds))
        job = Job(source, options, self._extraction.pool, self._cancelled, self.deadline)
        self._stop_step = job.abort
        return job

    def in_worker(
        self, stage: str, task: Callable[..., Iterator[T | Progress]], *arguments: object
    ) -> Generator[Progress, None, list[T]]:
        """Pass on a task's progress, and return its other items."""
        yield Progress(stage, 0, 1)
        found: list[T] = []
        for item in self._job(self._extraction.source).items(task, "max_file_seconds", *arguments):
            if isinstance(item, Progress):
                yield item
            else:
                found.append(item)
        return found

    def follow(
        self, extraction: Extraction, events: Iterator[Event], stage: str | None = None
    ) -> Generator[Progress, None, ExtractedDocument]:
        """Pass on the progress of an extraction's events, and return its document."""
        self.begin(extraction.cancel)
        for event in events:
            if isinstance(event, Progress):
                yield replace(event, stage=stage or event.stage)
        assert isinstance(event, Finished)
        return event.document
