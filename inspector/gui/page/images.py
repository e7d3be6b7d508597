"""The pixels and the words of the page in view, fetched from the rendering worker."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from inspector.gui.page.shown import ShownPage
from inspector.gui.page.words import PageWords, place_words
from inspector.gui.state.background_task import BackgroundTask, CancelToken
from inspector.gui.state.renderer import RenderedImage
from inspector.gui.state.session import Session
from inspector.model import Box, DocumentExtractionError
from inspector.pipeline import tasks
from inspector.printout import tasks as printout_tasks

T = TypeVar("T")

# A whole page is rendered up to this many pixels. Zoomed in further, only what is in view gets sharper.
_WHOLE_PAGE_PIXELS = 3_000_000
# The keys of this pane's requests to the renderer.
_WHOLE, _DETAIL, _WORDS = "page", "detail", "words"


class DetailImage(NamedTuple):
    """A sharper image of a part of the page."""

    area: Box
    image: QImage


class PageImages(QObject):
    updated = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._renderer = session, session.renderer
        self._page: ShownPage | None = None
        self._requested: dict[str, object] = {}  # What was last asked for under each key.
        self._placing = BackgroundTask(self)
        self.whole: RenderedImage | None = None
        self.detail: DetailImage | None = None
        self.drawn_words: Sequence[tuple[Box, str]] | None = None  # None until they have arrived.
        self.words = PageWords()
        self.failure: str | None = None

    def turn_to(self, page: ShownPage | None) -> bool:
        """Return whether it is another page. After a reload, the old image stays until the new one arrives."""
        old, self._page = self._page, page
        if page and old and (page.source, page.number, page.revealed) == (old.source, old.number, old.revealed):
            return False
        turned = not page or not old or (page.route, page.number) != (old.route, old.number)
        self._renderer.cancel(_WHOLE, _DETAIL, _WORDS)
        self._requested, self.detail, self.drawn_words, self.failure = {}, None, None, None
        self.place_words()
        if turned or (old and old.revealed):  # What has been concealed again must go at once.
            self.whole = None
        return turned

    def fetch(self, width: float, height: float, scale: float, visible: Box) -> None:
        """Ask for a page of this size in points, at `scale` pixels a point."""
        if not (page := self._page):
            return
        affordable = min(scale, (_WHOLE_PAGE_PIXELS / (width * height)) ** 0.5)
        pixels = max(round(width * affordable), 1)
        self._request(_WHOLE, pixels, self._image(page, pixels, None), self._set_whole)
        if affordable < scale and visible.area:
            pixels = max(round(visible.width * scale), 1)
            work = self._image(page, pixels, visible)
            self._request(_DETAIL, (pixels, visible), work, functools.partial(self._set_detail, visible))
        else:
            self._renderer.cancel(_DETAIL)
            self.detail = self._requested[_DETAIL] = None
        words = self._renderer.call(page.source, page.options, tasks.words, page.number)
        self._request(_WORDS, page.number, words, self._set_drawn_words)

    def place_words(self) -> None:
        """Find the words of the text on the page again, as one of the two has changed."""
        session, page = self._session, self._page
        self._placing.cancel()
        self.words = PageWords()
        if page and session.contents and self.drawn_words is not None:
            which = session.location.part if page.printed is None else page.printed
            work = functools.partial(place_words, session.contents, session.view_options, which, self.drawn_words)
            self._placing.start(work, self._set_words)

    def _image(self, page: ShownPage, pixels: int, area: Box | None) -> Callable[[CancelToken], RenderedImage]:
        image = functools.partial(self._renderer.image, page.source, page.options)
        if page.revealed:
            return image(tasks.render_unmasked, page.number, pixels, area)
        return image(printout_tasks.render, page.number, pixels, area, page.masks)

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

    def _set_drawn_words(self, words: Sequence[tuple[Box, str]]) -> None:
        self.drawn_words = words
        self.place_words()

    def _set_words(self, words: PageWords) -> None:
        self.words = words
        self.updated.emit()

    def _set_failure(self, error: DocumentExtractionError) -> None:
        self.failure = error.message
        self.updated.emit()
