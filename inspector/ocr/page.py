"""Recognising a whole picture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from inspector.model import Box
from inspector.ocr.detection import DetectedLine, axes, find_all_lines
from inspector.ocr.line_geometry import PlacedLine, in_order, place
from inspector.ocr.line_recognition import recognise_line
from inspector.ocr.line_segmentation import LineImage, crop_line
from inspector.ocr.pixels import despeckled
from inspector.ocr.recognisers import CREDIBLE, SURE, fallback_recognisers, recognisers_for
from inspector.ocr.results import Grey, OcrLine
from inspector.ocr.script_detection import choose_recogniser
from inspector.ocr.scripts import shows_its_script

# Lines this many times as long as thick show a direction, and these an exact angle.
_DIRECTED, _EXACT = 2.5, 6
_RULE = 150  # What is this many times as long as thick is a dashed rule.
_CLEAR = 0.85  # The detector is this sure of print, and less so of dirt and drawings.
_SLIGHT = 3  # In degrees: short lines seem to slope this much by the shapes of their letters alone.
_LEVEL = 0.15  # In degrees: less skew moves no line's end by a point.
# On a page that is mostly read, a poor line is a poor reading; under this it is a signature, a logo or dirt.
_POOR = 0.55
# Short words of any script can look like Latin or Han ones; so many characters cannot.
_TELLING = 10
_LONG_WORD = 5  # Nonsense does not spell dictionary words of this length by chance.


class OcrResult(NamedTuple):
    lines: Sequence[PlacedLine] = ()  # From the top of the text down.
    unread: Sequence[Box] = ()  # Lines that no recogniser could read, on the picture as it is.
    skew: float = 0  # The picture is the straightened one turned about its middle by so many degrees clockwise.

    @property
    def text(self) -> str:
        return "\n".join(placed.line.text for placed in self.lines)


class _Attempt(NamedTuple):
    found: DetectedLine
    image: LineImage
    line: OcrLine | None

    @property
    def confidence(self) -> float:
        return self.line.confidence if self.line else 0

    @property
    def looks_like_text(self) -> bool:
        return self.found.length >= _EXACT * self.found.thickness or self.found.score >= _CLEAR


def read_picture(
    picture: Grey, languages: Sequence[str] = (), wanted: Callable[[Box], bool] = lambda _: True
) -> OcrResult:
    """Read the wanted lines of a picture, at any angle and, unless languages are named, in any readable script."""
    recognisers, picture = recognisers_for(languages), despeckled(picture)
    found = [line for line in find_all_lines(picture) if line.length < _RULE * line.thickness and wanted(line.box)]
    direction = _direction(found)
    pairs = [(line, image) for line in found if (image := crop_line(picture, line, _angle(line, direction)))]
    if not pairs:
        return OcrResult()
    along = [image.picture for _, image in pairs if not _crosswise(image.angle, direction)]
    choice = choose_recogniser(along or [image.picture for _, image in pairs], recognisers)
    others = fallback_recognisers(choice.recogniser, languages)
    attempts = []
    for line, image in pairs:
        ways = [image.flipped() if choice.flipped else image]
        ways += [ways[0].flipped()] if _crosswise(image.angle, direction) else []
        tried = (_Attempt(line, way, recognise_line(way.picture, choice.recogniser, others)) for way in ways)
        attempts.append(max(tried, key=lambda attempt: attempt.confidence))
    return _reading(attempts, picture, direction + 180 * choice.flipped)


def _reading(attempts: Sequence[_Attempt], picture: Grey, direction: float) -> OcrResult:
    """What is to be believed of the attempts, on the straightened picture."""
    read = sum(one.found.length for one in attempts if one.confidence >= CREDIBLE)
    legible = read >= sum(one.found.length for one in attempts if one.confidence < CREDIBLE and one.looks_like_text)
    skew = (direction + 45) % 90 - 45
    skew = skew if abs(skew) >= _LEVEL else 0
    middle = np.array(picture.shape[::-1]) / 2
    placed, unread = [], []
    for attempt in attempts:
        if attempt.line and _believed(attempt.line, legible):
            centre = axes(skew) @ (attempt.image.centre - middle) + middle
            placed.append(place(attempt.line, attempt.image._replace(centre=centre), skew))
        elif attempt.looks_like_text:
            unread.append(attempt.found.box)
    return OcrResult(in_order(placed, direction - skew), unread, skew)


def _direction(lines: Sequence[DetectedLine]) -> float:
    """The angle at which most of the text runs, from -45 to 135 degrees."""
    directed = [line for line in lines if line.length >= _DIRECTED * line.thickness]
    if not directed:
        return 0
    angles = np.array([(line.angle + 45) % 180 - 45 for line in directed])
    order = angles.argsort()
    weights = np.cumsum(np.array([line.length**2 / line.thickness for line in directed])[order])
    direction = float(angles[order][np.searchsorted(weights, weights[-1] / 2)])
    exact = any(line.length >= _EXACT * line.thickness for line in directed)
    return direction if exact or abs((direction + 45) % 90 - 45) > _SLIGHT else round(direction / 90) * 90


def _crosswise(angle: float, direction: float) -> bool:
    return abs((angle - direction + 90) % 180 - 90) > 45


def _angle(line: DetectedLine, direction: float) -> float:
    if line.length >= _EXACT * line.thickness:
        return direction + (line.angle - direction + 90) % 180 - 90
    return direction + 90 * (line.length >= _DIRECTED * line.thickness and _crosswise(line.angle, direction))


def _believed(line: OcrLine, legible: bool) -> bool:
    characters = sum(map(str.isalnum, line.text))
    if not legible:
        return line.confidence >= SURE and characters >= _TELLING and shows_its_script(line.text)
    if sum(len(word.text) for word in line.words if word.known and len(word.text) > _LONG_WORD) >= max(
        len(line.text) / 2, _TELLING
    ):
        return True
    return line.confidence >= (_POOR if characters >= _TELLING else CREDIBLE if characters else SURE)
