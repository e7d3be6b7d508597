"""PP-OCR's recognition model, which needs no language data."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.model import Box
from inspector.ocr.engines import models
from inspector.ocr.pixels import ink, resized
from inspector.ocr.results import Grey, OcrLine, OcrWord
from inspector.ocr.scripts import BUNDLED
from inspector.text.scripts import GREEK, script_of_letter

_HEIGHT = 48  # Of the model's input.
# A character's ink lies within this share of the line's height from where the model saw the character.
_CHARACTER_REACH = 0.6
# The model's confidence runs higher than Tesseract's. Raised to this power, the two are comparable.
_CONFIDENCE_POWER = 2


@functools.cache
def _alphabet() -> list[str]:
    """The model's classes. The first is CTC's blank."""
    return ["", *models.model("rec").get_modelmeta().custom_metadata_map["character"].split("\n"), " "]


class _OcrCharacter(NamedTuple):
    text: str
    x: float
    probability: float


def _characters(picture: Grey) -> Iterator[_OcrCharacter]:
    """Greedy CTC decoding."""
    height, width = picture.shape
    probabilities = models.run("rec", resized(picture, max(width * _HEIGHT / height, _HEIGHT / 2), _HEIGHT))
    best = probabilities.argmax(axis=1)
    for frame in np.flatnonzero((best > 0) & (best != np.r_[0, best[:-1]])):
        x = (frame + 0.5) * width / len(best)
        yield _OcrCharacter(_alphabet()[best[frame]], x, float(probabilities[frame, best[frame]]))


def _widest_gap(columns: NDArray[np.intp], start: float, stop: float) -> float:
    """The middle of the widest gap in the inked columns between two characters. The model places those only roughly."""
    edges = np.r_[start, columns[(columns > start) & (columns < stop)], stop]
    at = np.diff(edges).argmax()
    return float(edges[at] + edges[at + 1]) / 2


@dataclass(frozen=True)
class PpOcr:
    engine: ClassVar[str] = "PP-OCR"
    has_dictionary: ClassVar[bool] = False
    scripts = BUNDLED

    def read_line(self, picture: Grey) -> OcrLine | None:
        mask = ink(picture) > 0
        columns, rows = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
        groups: list[list[_OcrCharacter]] = [[]]
        for character in _characters(picture) if len(rows) else ():
            if character.text.isspace():
                groups.append([])
            else:
                groups[-1].append(character)
        if not (groups := [group for group in groups if group]):
            return None
        top, bottom = float(rows[0]), float(rows[-1] + 1)
        # The model skips letters that it lacks, so ink far from any character lowers the confidence.
        positions = np.array([character.x for group in groups for character in group])
        distances = np.abs(columns[:, None] - positions)
        explained = distances.min(axis=1) <= _CHARACTER_REACH * (bottom - top)
        spaces = [_widest_gap(columns, left[-1].x, right[0].x) for left, right in itertools.pairwise(groups)]
        owners = np.searchsorted(spaces, columns)
        words = []
        for index, group in enumerate(groups):
            own, share = columns[owners == index], explained[owners == index]
            if len(own):
                confidence = (
                    float(np.mean([one.probability for one in group])) * float(share.mean())
                ) ** _CONFIDENCE_POWER
                text = "".join(one.text for one in group) + " " * (index < len(groups) - 1)
                # The model knows only the Greek letters of formulas. It confidently misreads accented ones.
                if sum(script_of_letter(letter) == GREEK for letter in text) > 1:
                    confidence = 0.0
                words.append(OcrWord(text, Box(float(own[0]), top, float(own[-1] + 1), bottom), confidence))
        return OcrLine(tuple(words), self.engine)
