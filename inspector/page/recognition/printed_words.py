"""Keeps what OCR made of a page word by word, so that a searchable copy needs no second reading."""

from __future__ import annotations

import math
import pickle
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model import Block, Box
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.pages import Garbled
from inspector.page.judged_page import JudgedPage, Span
from inspector.page.recognition.spans import reskewed


class PrintedWord(NamedTuple):
    """A word where it lies on the page as displayed."""

    text: str  # In logical order, with the space that follows it, if one does.
    origin: tuple[float, float]  # Where its baseline starts.
    length: float  # Along the baseline.
    size: float
    angle: float  # Of the baseline, in degrees clockwise from rightwards.

    @property
    def direction(self) -> tuple[float, float]:
        return math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))

    def offset(self, point: tuple[float, float]) -> tuple[float, float]:
        """How far a point lies along the baseline from its start, and how far below it."""
        (cosine, sine), across, down = self.direction, point[0] - self.origin[0], point[1] - self.origin[1]
        return across * cosine + down * sine, down * cosine - across * sine


class RecognisedPage(NamedTuple):
    words: list[PrintedWord]  # In reading order.
    replaced: list[Box]  # The spans of the text layer that the words replace.

    def packed(self) -> bytes:
        """An extraction holds this for every page, and as objects it would take twenty times the memory."""
        return zlib.compress(pickle.dumps(self))

    @staticmethod
    def unpacked(data: bytes) -> RecognisedPage:
        page: RecognisedPage = pickle.loads(zlib.decompress(data)) if data else RecognisedPage([], [])
        return page


def printed_word(word: Span, page: JudgedPage | None = None) -> PrintedWord:
    """With `page`, the word is on that page as OCR straightened it."""
    (x, y), box = word.origin, word.box
    length, thickness = (box.height, box.width) if word.angle % 180 == 90 else (box.width, box.height)
    start = reskewed(Box(x, y, x, y), page) if page else Box(x, y, x, y)
    angle = word.angle + (page.skew if page else 0)
    return PrintedWord(word.text, (start.x0, start.y0), length, word.style.size or thickness, angle)


def recognised_page(page: JudgedPage, blocks: Sequence[Block]) -> RecognisedPage:
    """The page's recognised words, in the order of the runs that layout made of them."""
    boxes = [run.box for block in blocks for run in block.runs if run.box and run.confidence is not None]
    runs = SpatialIndex(((box, at) for at, box in enumerate(boxes)), page.height)
    placed, place = [], 0
    for word in (word for span in page.spans for word in span.words()):
        if word.confidence is not None and word.text.strip():
            fits = ((word.box.overlap(boxes[at]), -boxes[at].area, at) for at in runs.overlapping(word.box))
            _, _, place = max(fits, default=(0, 0, place))
            placed.append((place, printed_word(word, page)))
    words = [word for _, word in sorted(placed, key=lambda pair: pair[0])]
    return RecognisedPage(words, [span.box for span in page.spans if span.reason is Garbled.REPLACED_BY_OCR])
