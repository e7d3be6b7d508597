"""What recognisers take and give. Boxes are in pixels of the picture that was read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from inspector.model import Box

# Rows of bytes, from 0 for black to 255 for white.
Grey = NDArray[Any]
# A row for each connected patch of ink: its left, top, width, height and area.
Components = NDArray[Any]


def grey(samples: bytes | memoryview, width: int, height: int) -> Grey:
    """A picture from rows of grey, RGB or RGBA bytes without padding."""
    pixels = np.frombuffer(samples, np.uint8).reshape(height, width, -1)
    if pixels.shape[2] == 1:
        return pixels[:, :, 0].copy()
    import cv2

    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


class RivalSpelling(NamedTuple):
    text: str
    cost: float  # The logarithm of how many times less probable it is than what was read.


class OcrWord(NamedTuple):
    text: str  # With the space that follows it, if one does.
    box: Box
    confidence: float  # From 0 to 1.
    known: bool = False  # It is in the dictionary of the recogniser's language.
    rivals: tuple[RivalSpelling, ...] = ()  # From a recogniser without a dictionary, until the page has been read.


class OcrLine(NamedTuple):
    words: tuple[OcrWord, ...]  # In logical order; never empty.
    engine: str

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).rstrip()

    @property
    def box(self) -> Box:
        return Box.around(word.box for word in self.words)

    @property
    def confidence(self) -> float:
        return confidence(self.words)


def confidence(words: Iterable[OcrWord]) -> float:
    """The words' mean confidence, weighted by their widths."""
    weighted = [(word.confidence, max(word.box.width, 1)) for word in words]
    return sum(value * width for value, width in weighted) / (sum(width for _, width in weighted) or 1)


class Recogniser(Protocol):
    """Reads upright text. What it makes of a script that is not its own is nonsense, of low confidence."""

    engine: ClassVar[str]
    has_dictionary: ClassVar[bool]

    @property
    def scripts(self) -> Sequence[str]: ...

    def read_line(self, picture: Grey) -> OcrLine | None:
        """Read a picture of one line, dark on light, with a small margin."""
