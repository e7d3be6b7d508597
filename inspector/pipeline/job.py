"""One document's tasks in a pool that it may share with others."""

from __future__ import annotations

import contextlib
import math
import queue
import threading
import time
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from inspector.intake import Source
from inspector.model import DocumentExtractionError, ExtractionCancelledError, Options
from inspector.model.errors import TemporaryFolderError
from inspector.workers import Task, WorkerKilledError, Workers

T = TypeVar("T")
K = TypeVar("K")


class Deadline:
    """When the work on a document with all its attachments must end."""

    def __init__(self, seconds: float = math.inf) -> None:
        self._end = time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._end - time.monotonic()


class Job:
    """Calls functions of `(source, options, ...)` in workers. Only `abort` is safe on another thread."""

    def __init__(
        self,
        source: Source,
        options: Options,
        pool: Workers,
        cancelled: threading.Event,
        deadline: Deadline | None = None,
    ) -> None:
        self.source, self.options, self._pool, self._cancelled = source, options, pool, cancelled
        self._tasks: set[Any] = set()
        self._deadline = deadline or Deadline()
        self.disturbed = False  # A task failed through no fault of the file.

    @property
    def cores(self) -> int:
        """How many workers this document could keep busy now."""
        return self._pool.jobs

    @property
    def timed_out(self) -> bool:
        return self._deadline.seconds_left <= 0

    def submit(self, function: Callable[..., T], *arguments: object, **settings: Any) -> Task[T]:
        self.stop_if_cancelled()
        if self.timed_out:
            late: Task[T] = Task()
            late.abort(self.options.limits.exceeded("timeout"))
            return late
        task = self._pool.submit(
            function, self.source, self.options, *arguments, limits=self.options.limits, **settings
        )
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        if self._cancelled.is_set():
            task.abort()
        return task

    def _ended(self, task: Any) -> None:
        self.disturbed |= isinstance(task.exception(), WorkerKilledError | TemporaryFolderError)
        self._tasks.discard(task)

    def result(self, function: Callable[..., T]) -> T:
        """The result of a single task."""
        ((_, task),) = self.spread(iter([function]), self.submit)
        return task.result()

    def spread(self, keys: Iterator[K], start: Callable[[K], Task[T]]) -> Generator[tuple[K, Task[T]], None, None]:
        """Start a task for each key and yield them as they end.

        Keys are taken only as workers come free, so their order may change on the way.
        """
        ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        running: dict[Task[T], K] = {}
        try:
            while True:
                while len(running) < self._pool.depth and (key := next(keys, None)) is not None:
                    running[task := start(key)] = key
                    task.add_done_callback(ended.put)
                if not running:
                    return
                key = running.pop(task := self._next(ended))
                if isinstance(error := task.exception(), ExtractionCancelledError):
                    raise error
                yield key, task
        finally:
            self.abort()

    def items(self, function: Callable[..., Iterator[T]], limit: str, *arguments: object) -> Iterator[T]:
        """The items of a generator function, as they come."""
        arrived: queue.SimpleQueue[Any] = queue.SimpleQueue()
        task = self.submit(function, *arguments, limit=limit, on_item=arrived.put)
        task.add_done_callback(arrived.put)
        try:
            while not isinstance(item := self._next(arrived), Task):
                self.stop_if_cancelled()
                yield item
            task.result()
        finally:
            self.abort()

    def _next(self, waiting: queue.SimpleQueue[Any]) -> Any:
        """Wait for the next entry. At the deadline all tasks end, which puts them in the queue."""
        if (seconds := self._deadline.seconds_left) < threading.TIMEOUT_MAX:
            with contextlib.suppress(queue.Empty):
                if seconds > 0:
                    return waiting.get(timeout=seconds)
            self.abort(self.options.limits.exceeded("timeout"))
        return waiting.get()

    def stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise ExtractionCancelledError

    def abort(self, error: DocumentExtractionError | None = None) -> None:
        for task in self._tasks.copy():
            task.abort(error)
