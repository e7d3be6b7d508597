"""Requests to the rendering worker."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from inspector.formats.protocols import Bitmap
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.loader import WorkerPools
from inspector.intake import Source
from inspector.model import DocumentExtractionError, Options

T = TypeVar("T")

# Starting a new worker takes about this long, so a superseded request gets this long to finish before it is killed.
_GRACE_SECONDS = 0.6


class RenderedImage(NamedTuple):
    """A bitmap ready to paint, and the size in points of what it shows."""

    image: QImage
    width: float
    height: float


class _RenderRequest(NamedTuple):
    work: Callable[[CancelToken], Callable[[], object]]  # Returns the call that hands its result over.
    on_error: Callable[[DocumentExtractionError], object]


def _to_image(bitmap: Bitmap) -> RenderedImage:
    image = QImage(bitmap.samples, bitmap.width, bitmap.height, bitmap.width * 3, QImage.Format.Format_RGB888)
    return RenderedImage(image.convertToFormat(QImage.Format.Format_RGB32), bitmap.page_width, bitmap.page_height)


class Renderer(QObject):
    """A queue of requests, of which the first is running. A request replaces any earlier one with the same key."""

    def __init__(self, pools: WorkerPools, parent: QObject) -> None:
        super().__init__(parent)
        self._pools = pools
        self._queue: dict[str, _RenderRequest] = {}
        self._running: _RenderRequest | None = None
        self._task = BackgroundTask(self)
        self._task.failed.connect(self._fail)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def request(
        self,
        key: str,
        work: Callable[[CancelToken], T],
        then: Callable[[T], object],
        on_error: Callable[[DocumentExtractionError], object],
    ) -> None:
        """Queue work that `call` or `image` has made."""
        self._queue[key] = _RenderRequest(lambda token: functools.partial(then, work(token)), on_error)
        self._start_first()

    def call(
        self, source: Source, options: Options, function: Callable[..., T], *arguments: object
    ) -> Callable[[CancelToken], T]:
        """Work that has the worker call a function with these arguments."""

        def work(token: CancelToken) -> T:
            submitted = self._pools.rendering.submit(function, source, options, *arguments, limits=options.limits)
            return token.wait_for(submitted, _GRACE_SECONDS)

        return work

    def image(
        self, source: Source, options: Options, function: Callable[..., Bitmap], *arguments: object
    ) -> Callable[[CancelToken], RenderedImage]:
        """Like `call`, and the bitmap is made ready to paint before it reaches the window's thread."""
        work = self.call(source, options, function, *arguments)
        return lambda token: _to_image(work(token))

    def cancel(self, *keys: str) -> None:
        """Drop the requests with these keys, or all of them if no key is given."""
        for key in keys or list(self._queue):
            self._queue.pop(key, None)
        self._start_first()

    def _start_first(self) -> None:
        first = next(iter(self._queue.values()), None)
        if first is None:
            self._task.cancel()
        elif first is not self._running:
            self._task.start(first.work, self._finish)
        self._running = first

    def _finish(self, hand_over: Callable[[], object]) -> None:
        self._pop_first()
        hand_over()

    def _fail(self, error: DocumentExtractionError) -> None:
        self._pop_first().on_error(error)

    def _pop_first(self) -> _RenderRequest:
        request = self._queue.pop(next(iter(self._queue)))
        self._start_first()
        return request
