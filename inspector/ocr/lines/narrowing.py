"""Reading a line narrower and lower than usual. PP-OCR takes time by area, and most type is larger than it needs."""

from __future__ import annotations

import numpy as np

from inspector.model import Box
from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.lines.segmentation import LineImage
from inspector.ocr.pixels import MID_GREY, resized
from inspector.ocr.results import Grey, OcrLine
from inspector.text.scripts import HAN, LATIN

_FINE_PRINT = 0.8  # A line that had to be enlarged from under this share of its size loses thin letters when narrowed.
_SHORTEST_LINE = 6  # In its heights. A shorter one saves little, and is often a figure that no context can mend.
_STROKE_PITCH = 0.235  # In heights of the line. The model begins to err where upright strokes stand closer.
_NARROWEST = 0.7  # Of its width. Wide gaps make a line's strokes seem further apart than they are.
_ROWS = 40  # Of the model's input. Han text and fine print read as well at this height, but poor print does not.
_BUSY_ROW = 75  # A percentile: such a row of pixels crosses every letter.


def may_narrow(image: LineImage, script: str | None) -> bool:
    """Whether a line reads as well narrowed. In Cyrillic `II` turns into `П`, and other scripts are not measured."""
    return script == HAN or (script == LATIN and image.pixel >= _FINE_PRINT)


def read_narrowed(picture: Grey) -> OcrLine | None:
    """Read a line as narrow as its type allows. The boxes are on the picture as given."""
    height, width = picture.shape
    if width < _SHORTEST_LINE * height:
        return PpOcr().read_line(picture)
    dark = picture[height // 4 : height - height // 4 : 2] < MID_GREY
    strokes = np.percentile((dark[:, 1:] & ~dark[:, :-1]).sum(axis=1), _BUSY_ROW)
    columns = round(np.clip(strokes * _STROKE_PITCH * height, _NARROWEST * width, width) * _ROWS / height)
    if not (line := PpOcr(_ROWS).read_line(resized(picture, columns, _ROWS))):
        return None
    stretch = np.array([width / columns, height / _ROWS] * 2)
    boxes = (Box(*(stretch * word.box).tolist()) for word in line.words)
    return line._replace(words=tuple(word._replace(box=box) for word, box in zip(line.words, boxes, strict=True)))
