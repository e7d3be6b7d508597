"""Work that would take too long on the window's thread."""

from __future__ import annotations

import contextlib
import functools
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from inspector.gui.state.failures import reportable
from inspector.model import DocumentExtractionError, ExtractionCancelledError
from inspector.workers import Task

T = TypeVar("T")

# A thread that waits for a worker looks this often whether it has been cancelled.
_POLL_SECONDS = 0.02


class CancelToken(threading.Event):
    """Set once the result of a piece of work is no longer wanted."""

    def watch(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items, and raise `ExtractionCancelledError` as soon as the work is cancelled."""
        for item in items:
            if self.is_set():
                raise ExtractionCancelledError
            yield item

    def wait_for(self, call: Task[T], grace_seconds: float = 0) -> T:
        """A worker's result. Cancelling kills the worker, though not within the first `grace_seconds`."""
        return self.wait_until_done(call, call.abort, grace_seconds)

    def wait_until_done(self, call: Future[T], abort: Callable[[], object], grace_seconds: float = 0) -> T:
        """The result of any work that `abort` can stop."""
        grace_ends = time.monotonic() + grace_seconds
        while not wait([call], _POLL_SECONDS).done:
            if self.is_set() and time.monotonic() >= grace_ends:
                abort()
        return call.result()


class BackgroundTask(QObject):
    """Runs a function on a thread, and hands its result to the window's thread.

    A new request supersedes the old one: that is cancelled, and nothing more is heard of it. The new work starts once
    the old has stopped, so two requests never run at the same time.
    """

    failed = Signal(object)  # With a `DocumentExtractionError`.
    _posted = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._token: CancelToken | None = None
        self._running = threading.Lock()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._token is not None

    def start(self, work: Callable[[CancelToken], T], then: Callable[[T], object], *, daemon: bool = True) -> None:
        """Work that is not a daemon, such as writing a file, is finished even if the window closes."""
        self.cancel()
        self._token = CancelToken()
        threading.Thread(target=self._run, args=(self._token, work, then), name="background", daemon=daemon).start()

    def cancel(self) -> None:
        if self._token:
            self._token.set()
        self._token = None

    def shutdown(self) -> None:
        """Cancel the work, and wait until it has stopped."""
        self.cancel()
        with self._running:
            pass

    def post(self, token: CancelToken, callback: Callable[[T], object], value: T) -> None:
        """From any thread, pass a value to a callback on the window's thread, unless the work is cancelled by then."""
        with contextlib.suppress(RuntimeError):  # The window is gone.
            self._posted.emit(token, functools.partial(callback, value))

    def _run(self, token: CancelToken, work: Callable[[CancelToken], T], then: Callable[[T], object]) -> None:
        try:
            with self._running:
                if token.is_set():
                    return
                result = work(token)
        except Exception as error:
            self.post(token, self._fail, reportable(error))
        else:
            self.post(token, functools.partial(self._finish, then), result)

    def _deliver(self, token: CancelToken, callback: Callable[[], object]) -> None:
        if token is self._token:
            callback()

    def _finish(self, then: Callable[[T], object], result: T) -> None:
        self._token = None
        then(result)

    def _fail(self, error: DocumentExtractionError) -> None:
        self._token = None
        self.failed.emit(error)
