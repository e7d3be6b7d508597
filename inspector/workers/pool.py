"""A pool of children. Each running task has a thread that waits for it, and one more thread enforces the limits."""

from __future__ import annotations

import contextlib
import math
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from typing import Any, Self, TypeVar

from inspector.model import DocumentExtractionError, DocumentReadError, ExtractionCancelledError, Limits
from inspector.model.options import MEGABYTE
from inspector.workers.calls import Reply, ReplyKind, call
from inspector.workers.monitor import ResourceMonitor
from inspector.workers.process import WorkerProcess, new_worker

T = TypeVar("T")

# A parser can fill about 100 MB between two checks, which is small beside the memory limit.
_CHECK_SECONDS = 0.05
# Python gives little memory back. A child that is still this large after so long without work is ended.
_LARGE_MB, _IDLE_SECONDS = 400, 5


class WorkerKilledError(DocumentReadError):
    """A worker was lost through no fault of the file."""

    remedy = "Try again."


class Task(Future[T]):
    """A call in a child. It ends with a result or a `DocumentExtractionError`."""

    def __init__(self) -> None:
        super().__init__()
        self._child: WorkerProcess | None = None
        self._lock = threading.RLock()
        self._owner = os.getpid()

    def abort(self, error: DocumentExtractionError | None = None) -> None:
        """End it now, killing its child if it has started. Safe on any thread."""
        if os.getpid() != self._owner:  # As in `Pool.close`.
            return
        with self._lock:
            if self._child and not self.done():
                self._child.kill()
            self._end(Reply(ReplyKind.ERROR, error or ExtractionCancelledError()))

    def _attach(self, child: WorkerProcess | None) -> bool:
        with self._lock:
            self._child = child
            return not self.done()

    def _end(self, reply: Reply) -> None:
        with contextlib.suppress(InvalidStateError):
            self.set_exception(reply.value) if reply.kind is ReplyKind.ERROR else self.set_result(reply.value)


def _ignore(item: object) -> None:
    pass


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _crash(status: int) -> DocumentReadError:
    if status < 0 and signal.Signals(-status).name in ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT"):
        return WorkerKilledError("The worker was stopped by the system or another program.")
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return DocumentReadError(f"The parser crashed ({cause}).")


class Pool:
    """Runs functions in up to `jobs` children, which start on first use. Safe on any thread."""

    def __init__(self, jobs: int | None = None, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.jobs = jobs or _cores()
        if self.jobs > 1:
            import psutil

            room = psutil.virtual_memory().available / (self.limits.max_memory_mb * MEGABYTE)
            self.jobs = max(1, min(self.jobs, int(room)))
        self.depth = self.jobs + 1  # So many tasks at a time keep every child busy.
        self._threads = ThreadPoolExecutor(self.jobs, "worker")
        self._idle: list[WorkerProcess] = []  # The last used goes first, as it has the document open.
        self._tasks: set[Task[Any]] = set()
        self._running: dict[Task[Any], ResourceMonitor] = {}
        self._closed = threading.Event()
        self._limits_thread: threading.Thread | None = None
        self._lock = threading.Lock()
        self._owner = os.getpid()

    def submit(
        self,
        function: Callable[..., T],
        *arguments: object,
        limit: str = "max_page_seconds",
        limits: Limits | None = None,
        on_item: Callable[[Any], None] = _ignore,
    ) -> Task[T]:
        """Call a module-level function in a child, within the time limit of this name.

        The items of a generator function go to `on_item` as they come, on one of the pool's threads.
        """
        task: Task[T] = Task()
        with self._lock:
            if self._closed.is_set():
                task.abort()
                return task
            if not self._limits_thread:
                self._limits_thread = threading.Thread(target=self._enforce_limits, name="worker-limits", daemon=True)
                self._limits_thread.start()
            self._tasks.add(task)
            self._threads.submit(self._run, task, (function, arguments), limit, limits or self.limits, on_item)
        return task

    def close(self) -> None:
        """Abort all tasks and end all children."""
        if os.getpid() != self._owner:  # A forked child is exiting, and the workers are its parent's.
            return
        with self._lock:
            self._closed.set()
        for task in self._tasks.copy():
            task.abort()
        self._threads.shutdown()
        with contextlib.suppress(IndexError):
            while True:
                self._idle.pop().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _borrow(self) -> WorkerProcess:
        with contextlib.suppress(IndexError):
            while not (child := self._idle.pop()).alive:
                child.close()
            return child
        return new_worker()

    def _run(self, task: Task[Any], request: object, limit: str, limits: Limits, on_item: Callable[..., None]) -> None:
        try:
            # If the worker is killed from outside, the task runs once more, unless it may have sent items already.
            for last_try in (False, True) if on_item is _ignore else (True,):
                if not task.done():
                    monitor = self._running[task] = ResourceMonitor(self._borrow(), limit, limits)
                    reply = self._exchange(task, monitor, request, on_item)
                    if last_try or not isinstance(reply.value, WorkerKilledError):
                        task._end(reply)
        except Exception as error:
            task._end(Reply(ReplyKind.ERROR, WorkerKilledError(f"A worker could not be used: {error}")))
        finally:
            self._running.pop(task, None)
            self._tasks.discard(task)

    def _exchange(
        self, task: Task[Any], monitor: ResourceMonitor, request: object, on_item: Callable[..., None]
    ) -> Reply:
        child, reply = monitor.child, Reply(ReplyKind.ERROR, ExtractionCancelledError())
        try:
            if task._attach(child):
                child.send(request)
                while (reply := child.receive()).kind is ReplyKind.ITEM:
                    on_item(reply.value)
        except (EOFError, OSError, pickle.UnpicklingError):
            with task._lock:
                return Reply(ReplyKind.ERROR, _crash(child.close()))
        except BaseException:
            child.close()
            raise
        finally:
            task._attach(None)
        if monitor.is_bloated():
            child.close()
        else:
            child.idle_since = time.monotonic()
            self._idle.append(child)
        return reply

    def _enforce_limits(self) -> None:
        while not self._closed.wait(_CHECK_SECONDS):
            for task, monitor in self._running.copy().items():
                if limit := monitor.exceeded_limit():
                    task.abort(monitor.limits.exceeded(limit))
            self._end_large_idle_children()

    def _end_large_idle_children(self) -> None:
        for child in self._idle.copy():
            if time.monotonic() - child.idle_since > _IDLE_SECONDS:
                child.idle_since = math.inf  # One check is enough, as it does not grow while idle.
                if child.memory() > _LARGE_MB * MEGABYTE:
                    with contextlib.suppress(ValueError):  # It has just been borrowed.
                        self._idle.remove(child)
                        child.close()


class InPlacePool(Pool):
    """Runs each function at once in the calling thread, without limits on time or memory."""

    def __init__(self) -> None:
        super().__init__(jobs=1)
        self.depth = 1

    def submit(
        self,
        function: Callable[..., T],
        *arguments: object,
        limit: str = "",
        limits: Limits | None = None,
        on_item: Callable[[Any], None] = _ignore,
    ) -> Task[T]:
        task: Task[T] = Task()
        try:
            task.set_result(call(function, arguments, on_item))
        except DocumentExtractionError as error:
            task.set_exception(error)
        return task
