"""Scans and other pictures of text that are saved with a page."""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lxml.html import HtmlElement

from inspector.formats.html.css.flat_pictures import PICTURE_FORMATS
from inspector.formats.html.elements import has_ancestor
from inspector.model import Block, DocumentWarning, Options, Run

if TYPE_CHECKING:
    from inspector.formats.ooxml.drawing.pictures import PictureReader

# In pixels. A smaller picture has no room for a line of words, so no OCR model is loaded for an icon.
_LEAST_WIDTH, _LEAST_HEIGHT = 200, 16
_OUTSIDE_CONTENT = "nav", "header", "footer", "aside", "button"


class SavedPicture(NamedTuple):
    element: HtmlElement
    data: bytes
    template: Run  # For the runs of its text.
    position: int  # The number of blocks before it.


class PagePictures:
    """Checks the pictures of the main content, as those of any other document are checked."""

    def __init__(
        self,
        pictures: Sequence[SavedPicture],
        container: HtmlElement | None,
        options: Options,
        reader: PictureReader | None = None,
    ) -> None:
        """The pages of a book share one `reader`, and so one time limit."""
        self._by_position: dict[int, list[SavedPicture]] = defaultdict(list)
        self._reader = reader
        for one in pictures:
            in_content = container is None or container in one.element.iterancestors()
            if in_content and not has_ancestor(one.element, *_OUTSIDE_CONTENT) and _may_hold_words(one.data):
                self._by_position[one.position].append(one)
        if self._by_position and not reader:
            from inspector.formats.ooxml.drawing import pictures as reading

            self._reader = reading.PictureReader(options)

    def after(self, blocks: int) -> Iterator[Block | DocumentWarning]:
        """The text and the warnings of the pictures that follow so many blocks."""
        if self._reader:
            for one in self._by_position.get(blocks, ()):
                yield from self._reader.read_text(one.data, one.template)

    def warnings(self) -> Iterator[DocumentWarning]:
        return self._reader.warnings() if self._reader else iter(())


def _may_hold_words(data: bytes) -> bool:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=PICTURE_FORMATS) as picture:
            return picture.width >= _LEAST_WIDTH and picture.height >= _LEAST_HEIGHT
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
