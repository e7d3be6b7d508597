"""Reading a line as it was scanned. Cleaning takes faint strokes away, and the feet of letters that stand on a rule.

Tesseract needs clean lines, but PP-OCR was trained on photographs, and reads through rules and dirt.
"""

from __future__ import annotations

import re

import cv2
import numpy as np

from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.lines.numerals import with_numerals
from inspector.ocr.lines.recognition import OUTER_UNDERSCORES
from inspector.ocr.lines.segmentation import LineImage
from inspector.ocr.recognisers import CREDIBLE
from inspector.ocr.results import OcrLine, OcrWord
from inspector.text.scripts import LATIN, script_of
from inspector.text.vocabulary import vocabulary

_HEAD_START = 0.1  # In confidence. A letter that has lost a stroke is read as another letter with no less confidence.
_RULE_AS_DASH = re.compile(r"^(?:—+|-(?=[^\W\d]))|—+$")  # Not the sign of a number.
# Capitals, and between them small letters that differ from their capitals by little but size.
_MIXED_CAPITALS = re.compile(r"\b[A-Z]+(?:(?<!\bM)[cikmopsuvwxz]{1,2}[A-Z]+)+\b")


def _in_one_case(word: OcrWord) -> OcrWord:
    """The model mixes the cases in small capitals, as in `DiVIsION`. Names such as `McCOY` and `SiC` stay."""

    def mended(match: re.Match[str]) -> str:
        mostly_capitals = sum(map(str.isupper, match[0])) > 2 * sum(map(str.islower, match[0]))
        return match[0].upper() if mostly_capitals and vocabulary(match[0]).known else match[0]

    return word._replace(text=_MIXED_CAPITALS.sub(mended, word.text))


def read_uncleaned(image: LineImage) -> OcrLine | None:
    """The line in Latin letters, or None."""
    stretched = cv2.normalize(image.uncleaned, np.empty_like(image.uncleaned), 0, 255, cv2.NORM_MINMAX)
    line = PpOcr().read_line(image.picture, stretched)
    if not line or script_of(line.text) not in (LATIN, None):
        return None
    trimmed = (word._replace(text=OUTER_UNDERSCORES.sub("", word.text)) for word in line.words)
    words = [_in_one_case(word) for word in trimmed if word.text.strip()]
    return line._replace(words=with_numerals(words)) if words else None


def without_rule_ends(line: OcrLine) -> OcrLine | None:
    """A rule that runs through a line sticks out at its ends, where it is read as dashes."""
    ends = 0, len(line.words) - 1
    trimmed = (
        word._replace(text=_RULE_AS_DASH.sub("", word.text)) if at in ends else word
        for at, word in enumerate(line.words)
    )
    words = tuple(word for word in trimmed if word.text.strip())
    return line._replace(words=words) if words else None


def _real_words(line: OcrLine) -> int:
    found = vocabulary(line.text)
    return round(found.words * found.known)


def better_reading(cleaned: OcrLine | None, uncleaned: OcrLine | None) -> OcrLine | None:
    """The reading with more real words, or else the more confident one. A credible one in another script stays."""
    if not (cleaned and uncleaned):
        return cleaned or uncleaned
    if cleaned.text == uncleaned.text:
        return max(cleaned, uncleaned, key=lambda line: line.confidence)
    if cleaned.confidence >= CREDIBLE and script_of(cleaned.text) not in (LATIN, None):
        return cleaned
    gain = _real_words(uncleaned) - _real_words(cleaned) or uncleaned.confidence + _HEAD_START - cleaned.confidence
    return uncleaned if gain > 0 else cleaned
