"""Telling poor print, which is kept and marked, from dirt, handwriting and scripts that no engine knows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from inspector.ocr.detection import DetectedLine
from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.lines.segmentation import LineImage
from inspector.ocr.recognisers import CREDIBLE, SURE
from inspector.ocr.results import OcrLine
from inspector.ocr.scripts import shows_its_script
from inspector.text.scripts import HAN, script_of
from inspector.text.vocabulary import vocabulary

_LINE_SHAPE = 6  # What is so many times as long as it is thick is a line of text, however it reads.
_PRINT_SCORE = 0.85  # The detector is this sure of print, and less so of dirt and drawings.
# On a legible page, a line with less confidence is a signature, a logo or dirt, and not badly printed text.
_LEAST_CONFIDENCE = 0.55
# From this confidence on, a line of print that reads like words or figures is kept, with its words marked as doubtful.
_DOUBTFUL_PRINT = 0.35
# Short words of any script can look like Latin or Han ones. A line with so many characters cannot.
_LONG_LINE = 10
_LONG_WORD = 5  # In characters. Nonsense does not spell longer dictionary words by chance.
_DICTIONARY_SHARE = 0.5  # A line with so much of its text in long dictionary words is kept at any confidence.
# Of the long words in doubtful lines, so large a share and so many are real in poor print, but not in another script.
_POOR_PRINT_SHARE, _POOR_PRINT_WORDS = 0.15, 5
_SHORTEST_FIGURE = 3  # In digits. Fewer may be letters of another script.


class LineAttempt(NamedTuple):
    found: DetectedLine
    image: LineImage
    line: OcrLine | None

    @property
    def confidence(self) -> float:
        return self.line.confidence if self.line else 0

    @property
    def least_confidence(self) -> float:
        return min(word.confidence for word in self.line.words) if self.line else 0

    @property
    def looks_like_text(self) -> bool:
        return self.found.length >= _LINE_SHAPE * self.found.thickness or self.found.score >= _PRINT_SCORE


def is_legible(attempts: Sequence[LineAttempt]) -> bool:
    """Whether most of a page was read, or else its doubtful lines have too many real words to be in another script."""
    read = sum(one.found.length for one in attempts if one.confidence >= CREDIBLE)
    if read >= sum(one.found.length for one in attempts if one.confidence < CREDIBLE and one.looks_like_text):
        return True
    doubtful = (word for one in attempts if one.line and one.confidence < SURE for word in one.line.text.split())
    found = vocabulary(" ".join(word for word in doubtful if len(word) >= _LONG_WORD and word.isalpha()))
    return found.known >= _POOR_PRINT_SHARE and found.known * found.words >= _POOR_PRINT_WORDS


def is_credible(line: OcrLine, attempt: LineAttempt, legible: bool) -> bool:
    """`legible` says that most of the page was read. If it was not, its script may be one that no engine knows."""
    characters = sum(map(str.isalnum, line.text))
    if not attempt.found.score:
        return line.text.isdigit() and line.confidence >= SURE
    if not legible:
        return line.confidence >= SURE and _is_unmistakable(line.text)
    in_dictionary = sum(len(word.text) for word in line.words if word.known and len(word.text) > _LONG_WORD)
    if in_dictionary >= max(_DICTIONARY_SHARE * len(line.text), _LONG_LINE):
        return True
    if attempt.looks_like_text and characters > 1 and line.confidence >= _DOUBTFUL_PRINT and _is_plausible(line):
        return True
    return line.confidence >= (_LEAST_CONFIDENCE if characters >= _LONG_LINE else CREDIBLE if characters else SURE)


def _is_unmistakable(text: str) -> bool:
    """Whether a text cannot be a misreading of another script: it is a figure, long, or made of real words."""
    if not any(map(str.isalpha, text)):
        return sum(map(str.isdigit, text)) >= _SHORTEST_FIGURE
    return shows_its_script(text) and (sum(map(str.isalnum, text)) >= _LONG_LINE or vocabulary(text).known == 1)


def _is_plausible(line: OcrLine) -> bool:
    """Whether a doubtful reading is poor print. A script that the engine lacks gives long rows of senseless letters."""
    if line.engine != PpOcr.engine:
        return False  # Tesseract gives such confidences for any script, and PP-OCR has read the line too.
    short = sum(map(str.isalpha, line.text)) < _LONG_LINE
    return short or script_of(line.text) == HAN or vocabulary(line.text).known > 0
