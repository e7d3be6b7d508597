"""PP-OCR's recognition model, which needs no language data."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from inspector.model import Box
from inspector.ocr import models
from inspector.ocr.pixels import ink, resized
from inspector.ocr.results import Grey, OcrLine, OcrWord
from inspector.ocr.scripts import BUNDLED
from inspector.text.scripts import GREEK, script_of_letter

_HEIGHT = 48  # Of the model's input.
# No character's ink lies further from where the model saw it than this share of the line's height.
_REACH = 0.6
# The model is surer of itself than Tesseract; at this power their confidences mean about the same.
_MODESTY = 2


@functools.cache
def _alphabet() -> list[str]:
    """The model's classes. The first is CTC's blank."""
    return ["", *models.model("rec").get_modelmeta().custom_metadata_map["character"].split("\n"), " "]


def _characters(picture: Grey) -> Iterator[tuple[str, float, float]]:
    """Each character with its place across the picture and its chance."""
    height, width = picture.shape
    chances = models.run("rec", resized(picture, max(width * _HEIGHT / height, _HEIGHT / 2), _HEIGHT))
    best = chances.argmax(axis=1)
    for frame in np.flatnonzero((best > 0) & (best != np.r_[0, best[:-1]])):
        yield _alphabet()[best[frame]], (frame + 0.5) * width / len(best), float(chances[frame, best[frame]])


@dataclass(frozen=True)
class PpOcr:
    engine: ClassVar[str] = "PP-OCR"
    has_dictionary: ClassVar[bool] = False
    scripts = BUNDLED

    def read_line(self, picture: Grey) -> OcrLine | None:
        marks = ink(picture) > 0
        columns, rows = np.flatnonzero(marks.any(axis=0)), np.flatnonzero(marks.any(axis=1))
        groups: list[list[tuple[str, float, float]]] = [[]]
        for character in _characters(picture) if len(rows) else ():
            if character[0].isspace():
                groups.append([])
            else:
                groups[-1].append(character)
        if not (groups := [group for group in groups if group]):
            return None
        top, bottom = float(rows[0]), float(rows[-1] + 1)
        # The model passes in silence over letters that it lacks, so ink without a character counts against it.
        places = np.array([place for group in groups for _, place, _ in group])
        distances = np.abs(columns[:, None] - places)
        explained = distances.min(axis=1) <= _REACH * (bottom - top)
        owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])[distances.argmin(axis=1)]
        words = []
        for index, group in enumerate(groups):
            own, share = columns[owners == index], explained[owners == index]
            if len(own):
                sure = (float(np.mean([chance for *_, chance in group])) * float(share.mean())) ** _MODESTY
                text = "".join(character for character, *_ in group) + " " * (index < len(groups) - 1)
                # It has the Greek letters of formulas, and drops or changes those with accents without a doubt.
                if sum(script_of_letter(letter) == GREEK for letter in text) > 1:
                    sure = 0.0
                words.append(OcrWord(text, Box(float(own[0]), top, float(own[-1] + 1), bottom), sure))
        return OcrLine(tuple(words), self.engine)
