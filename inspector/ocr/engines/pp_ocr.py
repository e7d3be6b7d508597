"""PP-OCR's recognition model, which needs no language data."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import ClassVar, NamedTuple

import numpy as np

from inspector.ocr.engines import models
from inspector.ocr.engines.ctc import Probabilities, likeliest_paths
from inspector.ocr.engines.line_ink import LineInk, line_ink
from inspector.ocr.pixels import resized
from inspector.ocr.results import Grey, OcrLine, OcrWord, RivalSpelling
from inspector.ocr.scripts import BUNDLED
from inspector.text.scripts import GREEK, LATIN, script_of, script_of_letter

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
    frame: int
    x: float
    probability: float


def _characters(probabilities: Probabilities, width: int) -> Iterator[_OcrCharacter]:
    """Greedy CTC decoding of a line of this width."""
    best = probabilities.argmax(axis=1)
    for frame in np.flatnonzero((best > 0) & (best != np.r_[0, best[:-1]])).tolist():
        x = (frame + 0.5) * width / len(best)
        yield _OcrCharacter(_alphabet()[best[frame]], frame, x, float(probabilities[frame, best[frame]]))


def _rivals(word: Sequence[_OcrCharacter], probabilities: Probabilities) -> tuple[RivalSpelling, ...]:
    """Other spellings of a word in Latin letters."""
    text = "".join(one.text for one in word)
    if script_of(text) != LATIN:
        return ()
    paths = likeliest_paths(probabilities[word[0].frame : word[-1].frame + 1], _alphabet())
    return tuple(RivalSpelling(path.text.strip(), path.cost) for path in paths if path.text != text)


def _words(characters: Sequence[_OcrCharacter], ink: LineInk) -> list[list[_OcrCharacter]]:
    """The characters, split at the spaces that the model read and at those that only the inked columns show."""
    gaps = np.diff(ink.columns)
    usual = float(np.median(gaps[gaps > 1])) if (gaps > 1).any() else 0
    least = max(_SPACE_WIDTH * ink.height, _SPACE_GAPS * usual)
    words = [list(characters[:1])]
    for left, right in itertools.pairwise(characters):
        lacks_space = _MAY_LACK_SPACE.match(left.text + right.text) and ink.widest_gap(left.x, right.x).width > least
        if lacks_space or left.text.isspace() or right.text.isspace():
            words.append([])
        words[-1].append(right)
    return [word for word in words if word and not word[0].text.isspace()]


@dataclass(frozen=True)
class PpOcr:
    engine: ClassVar[str] = "PP-OCR"
    has_dictionary: ClassVar[bool] = False
    scripts = BUNDLED
    rows: int = 48  # Of the model's input. It was trained on so many, and takes any number from 33 on.

    def read_line(self, picture: Grey, uncleaned: Grey | None = None) -> OcrLine | None:
        """Given the same columns uncleaned, the model reads those, and the picture only places the words."""
        if not (ink := line_ink(picture)):
            return None
        shown = picture if uncleaned is None else uncleaned
        height, width = shown.shape
        probabilities = models.run("rec", resized(shown, max(width / height, 1 / 2) * self.rows, self.rows))
        if not (groups := _words(list(_characters(probabilities, width)), ink)):
            return None
        places = [[character.x for character in group] for group in groups]
        positions, words = np.concatenate(places), []
        for group, columns in zip(groups, ink.columns_of_words(places), strict=True):
            if not len(columns):
                continue
            text = "".join(one.text for one in group) + " " * (group is not groups[-1])
            # The model skips letters that it lacks, so ink far from any character lowers the confidence.
            explained = np.abs(columns[:, None] - positions).min(axis=1) <= _CHARACTER_REACH * ink.height
            confidence = (fmean(one.probability for one in group) * float(explained.mean())) ** _CONFIDENCE_POWER
            # The model knows only the Greek letters of formulas. It confidently misreads accented ones.
            is_greek = sum(script_of_letter(letter) == GREEK for letter in text) > 1
            words.append(
                OcrWord(text, ink.box(columns), 0.0 if is_greek else confidence, rivals=_rivals(group, probabilities))
            )
        return OcrLine(tuple(words), self.engine)
