"""PP-OCR's recognition model, which needs no language data."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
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
# The model often leaves out the space between a label and its value. A gap is a space if it is wider than
# this share of the line's height, and so many times as wide as the line's usual gap between letters.
_SPACE_WIDTH, _SPACE_GAPS = 0.45, 3
_MAY_LACK_SPACE = re.compile(r"[A-Za-z:][A-Za-z0-9$]|[0-9][A-Za-z]")  # Figures and punctuation have wide gaps anyway.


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


class _InkGap(NamedTuple):
    middle: float
    width: float


def _widest_gap(columns: NDArray[np.intp], start: float, stop: float) -> _InkGap:
    """The widest gap in the inked columns between two characters. The model places those only roughly."""
    edges = np.r_[start, columns[(columns > start) & (columns < stop)], stop]
    at = np.diff(edges).argmax()
    return _InkGap(float(edges[at] + edges[at + 1]) / 2, float(edges[at + 1] - edges[at]))


def _words(characters: Sequence[_OcrCharacter], columns: NDArray[np.intp], height: float) -> list[list[_OcrCharacter]]:
    """The characters, split at the spaces that the model read and at those that only the inked columns show."""
    gaps = np.diff(columns)
    usual = float(np.median(gaps[gaps > 1])) if (gaps > 1).any() else 0
    least = max(_SPACE_WIDTH * height, _SPACE_GAPS * usual)
    words = [list(characters[:1])]
    for left, right in itertools.pairwise(characters):
        lacks_space = (
            _MAY_LACK_SPACE.match(left.text + right.text) and _widest_gap(columns, left.x, right.x).width > least
        )
        if lacks_space or left.text.isspace() or right.text.isspace():
            words.append([])
        words[-1].append(right)
    return [word for word in words if word and not word[0].text.isspace()]


@dataclass(frozen=True)
class PpOcr:
    engine: ClassVar[str] = "PP-OCR"
    has_dictionary: ClassVar[bool] = False
    scripts = BUNDLED

    def read_line(self, picture: Grey, uncleaned: Grey | None = None) -> OcrLine | None:
        """Given the same columns uncleaned, the model reads those, and the picture only places the words."""
        mask = ink(picture) > 0
        columns, rows = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
        if not len(rows):
            return None
        top, bottom = float(rows[0]), float(rows[-1] + 1)
        characters = list(_characters(picture if uncleaned is None else uncleaned))
        if not (groups := _words(characters, columns, bottom - top)):
            return None
        # The model skips letters that it lacks, so ink far from any character lowers the confidence.
        positions = np.array([character.x for group in groups for character in group])
        distances = np.abs(columns[:, None] - positions)
        explained = distances.min(axis=1) <= _CHARACTER_REACH * (bottom - top)
        spaces = [_widest_gap(columns, left[-1].x, right[0].x).middle for left, right in itertools.pairwise(groups)]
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
