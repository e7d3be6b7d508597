"""Reading a line narrower than it is. PP-OCR takes time by width, and most type is wider than it needs."""

from __future__ import annotations

import numpy as np

from inspector.model import Box
from inspector.ocr.line_segmentation import LineImage
from inspector.ocr.pixels import MID_GREY, resized
from inspector.ocr.results import Grey, OcrLine, Recogniser
from inspector.text.scripts import HAN, LATIN

_FINE_PRINT = 0.8  # A line that had to be enlarged from under this share of its size loses thin letters when narrowed.
_SHORTEST_LINE = 6  # In its heights. A shorter one saves little, and is often a figure that no context can mend.
_STROKE_PITCH = 0.235  # In heights of the line. The model begins to err where upright strokes stand closer.
_NARROWEST = 0.7  # Of its width. Wide gaps make a line's strokes seem further apart than they are.
_MOST_ROWS = 48  # The model does not look at a line in more detail.
_BUSY_ROW = 75  # A percentile: such a row of pixels crosses every letter.


def may_narrow(image: LineImage, script: str | None) -> bool:
    """Whether a line reads as well narrowed. In Cyrillic `II` turns into `П`, and other scripts are not measured."""
    return script == HAN or (script == LATIN and image.pixel >= _FINE_PRINT)


def read_narrowed(picture: Grey, recogniser: Recogniser) -> OcrLine | None:
    """Read a line as narrow as its type allows. The boxes are on the picture as given."""
    height, width = picture.shape
    if width < _SHORTEST_LINE * height:
        return recogniser.read_line(picture)
    dark = picture[height // 4 : height - height // 4 : 2] < MID_GREY
    strokes = np.percentile((dark[:, 1:] & ~dark[:, :-1]).sum(axis=1), _BUSY_ROW)
    rows = min(height, _MOST_ROWS)
    columns = round(np.clip(strokes * _STROKE_PITCH * height, _NARROWEST * width, width) * rows / height)
    if not (line := recogniser.read_line(resized(picture, columns, rows))):
        return None
    stretch = np.array([width / columns, height / rows] * 2)
    boxes = (Box(*(stretch * word.box).tolist()) for word in line.words)
    return line._replace(words=tuple(word._replace(box=box) for word, box in zip(line.words, boxes, strict=True)))
