"""The pixels and the words of the page in view, fetched from the rendering worker."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.renderer import RenderedImage
from inspector.gui.state.session import Session
from inspector.model import Box, DocumentExtractionError
from inspector.pipeline import Extraction, tasks

T = TypeVar("T")

# A whole page is rendered up to this many pixels. Zoomed in further, only what is in view gets sharper.
_WHOLE_PAGE_PIXELS = 3_000_000
# The keys of this pane's requests to the renderer.
_WHOLE, _DETAIL, _WORDS = "page", "detail", "words"


class DetailImage(NamedTuple):
    """A sharper image of a part of the page."""

    area: Box
    image: QImage


class _PageSource(NamedTuple):
    extraction: Extraction
    number: int


class PageImages(QObject):
    updated = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._renderer = session, session.renderer
        self._page: _PageSource | None = None
        self._requested: dict[str, object] = {}  # What was last asked for under each key.
        self.whole: RenderedImage | None = None
        self.detail: DetailImage | None = None
        self.words: Sequence[tuple[Box, str]] = ()
        self.failure: str | None = None

    def turn_to(self, number: int | None) -> bool:
        """Return whether the page number has changed. After a reload, the old image stays until the new one arrives."""
        loader = self._session.loader
        page = _PageSource(loader.extraction, number) if loader and number else None
        if page == self._page:
            return False
        turned = not page or not self._page or number != self._page.number
        self._renderer.cancel(_WHOLE, _DETAIL, _WORDS)
        self._page, self._requested, self.detail, self.words, self.failure = page, {}, None, (), None
        if turned:
            self.whole = None
        return turned

    def fetch(self, width: float, height: float, scale: float, visible: Box) -> None:
        """Ask for a page of this size in points, at `scale` pixels a point."""
        if not (page := self._page):
            return
        affordable = min(scale, (_WHOLE_PAGE_PIXELS / (width * height)) ** 0.5)
        pixels = max(round(width * affordable), 1)
        work = self._renderer.image(page.extraction, tasks.render, page.number, pixels)
        self._request(_WHOLE, pixels, work, self._set_whole)
        if affordable < scale and visible.area:
            pixels = max(round(visible.width * scale), 1)
            work = self._renderer.image(page.extraction, tasks.render, page.number, pixels, visible)
            self._request(_DETAIL, (pixels, visible), work, functools.partial(self._set_detail, visible))
        else:
            self._renderer.cancel(_DETAIL)
            self.detail = self._requested[_DETAIL] = None

    def fetch_words(self) -> None:
        if page := self._page:
            self._request(_WORDS, page, self._renderer.call(page.extraction, tasks.words, page.number), self._set_words)

    def _request(self, key: str, wanted: object, work: Callable[[CancelToken], T], then: Callable[[T], None]) -> None:
        if self._requested.get(key) != wanted and not self.failure:
            self._requested[key] = wanted
            self._renderer.request(key, work, then, self._set_failure)

    def _set_whole(self, rendered: RenderedImage) -> None:
        self.whole = rendered
        self.updated.emit()

    def _set_detail(self, area: Box, rendered: RenderedImage) -> None:
        self.detail = DetailImage(area, rendered.image)
        self.updated.emit()

    def _set_words(self, words: Sequence[tuple[Box, str]]) -> None:
        self.words = words
        self.updated.emit()

    def _set_failure(self, error: DocumentExtractionError) -> None:
        self.failure = error.message
        self.updated.emit()
