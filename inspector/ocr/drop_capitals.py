"""Finds drop capitals by their ink. The detector misses them, or gives a piece of one to each line beside it."""

from __future__ import annotations

import string
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.ocr.detection import DetectedLine, line_around
from inspector.ocr.lines.credibility import LineAttempt
from inspector.ocr.lines.recognition import recognise_line
from inspector.ocr.lines.segmentation import crop_line
from inspector.ocr.pixels import connected_components, foreground_mask, resized, within
from inspector.ocr.recognisers import CREDIBLE
from inspector.ocr.results import Grey, Recogniser
from inspector.text.word_lists import rarities

_LINE_PIXELS = 24  # The page is shrunk until its lines are this thick, at which a capital is still apart from them.
# The sizes below are in thicknesses of a line.
_HEIGHTS = 1.1, 6  # From two lines to about seven.
_GAP = 1  # The lines beside a capital start no further from it, and so does the line under it.
_SHORTEST_LINE = 5  # A shorter line is a label, and no running text.
_PROPORTIONS = 0.15, 1.6  # Of width to height, from an I to a W.
_LOOKALIKES = str.maketrans("01l|", "OIII")  # A lone letter has no context to tell it from these.
# Letters that may be a word by themselves, with the language whose words tell.
_WORDS = dict.fromkeys("AI", "en") | dict.fromkeys("АВИКОСУЯ", "ru")


class DropCapital(NamedTuple):
    box: Box
    paper: int  # The grey level around it.
    letter: str
    first_line: DetectedLine


def _candidates(picture: Grey, lines: Sequence[DetectedLine]) -> Iterator[tuple[Box, DetectedLine]]:
    """The large patches that running text flows around, each with the first line beside it."""
    thickness = median(line.thickness for line in lines)
    index = SpatialIndex((line.box, line) for line in lines if line.length > _SHORTEST_LINE * thickness)
    scale, gap = min(_LINE_PIXELS / thickness, 1), _GAP * thickness
    patches, _ = connected_components(foreground_mask(resized(picture, *np.multiply(picture.shape[::-1], scale))))
    height, proportion = patches.height / scale / thickness, patches.width / patches.height
    shaped = (height > _HEIGHTS[0]) & (height < _HEIGHTS[1])
    for patch in patches.select(shaped & (proportion > _PROPORTIONS[0]) & (proportion < _PROPORTIONS[1])).boxes():
        box = patch.scaled(1 / scale)
        near = [line for line in index.overlapping(box.grown(gap)) if line.box.x0 > box.x0 - gap]
        beside = [line for line in near if box.y0 < line.start[1] < box.y1 and line.box.x1 > box.x1 + gap]
        wraps = any(line.start[1] > box.y1 and line.box.x0 < box.x0 + gap / 4 for line in near)
        if len(beside) > 1 and wraps:
            yield box.grown(1 / scale), min(beside, key=lambda line: line.start[1])


def find_drop_capitals(
    picture: Grey, lines: Sequence[DetectedLine], first: Recogniser, others: Sequence[Recogniser]
) -> Iterator[DropCapital]:
    """The drop capitals of an upright page. What does not read as one letter is a picture, and is left alone."""
    for box, first_line in _candidates(picture, lines):
        paper = int(np.median(picture[within(picture, box.grown(box.height))]))
        alone, window = np.full_like(picture, paper), within(picture, box)
        alone[window] = picture[window]
        if (image := crop_line(alone, line_around(box), 0)) and (read := recognise_line(image.picture, first, others)):
            letter = read.text.translate(_LOOKALIKES).upper()
            if len(letter) == 1 and letter.isalpha() and read.confidence >= CREDIBLE:
                yield DropCapital(box, paper, letter, first_line)


def with_capital(attempt: LineAttempt, capitals: Sequence[DropCapital]) -> LineAttempt:
    """A line with its drop capital, if it has one. That starts its first word, unless it is a word itself."""
    capital = next((one for one in capitals if one.first_line is attempt.found), None)
    if not (capital and attempt.line):
        return attempt
    first, *others = attempt.line.words
    joined = (capital.letter + first.text).strip(string.punctuation + " ").casefold()
    is_word = capital.letter in _WORDS and joined not in rarities(_WORDS[capital.letter])
    left = (capital.box.x0 - attempt.image.centre[0]) / attempt.image.pixel + attempt.image.picture.shape[1] / 2
    first = first._replace(text=capital.letter + " " * is_word + first.text, box=first.box._replace(x0=float(left)))
    return attempt._replace(line=attempt.line._replace(words=(first, *others)))
