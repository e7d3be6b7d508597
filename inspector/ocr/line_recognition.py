"""Reading a line of a page, with a second opinion on what the page's recogniser doubts."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from inspector.model import Box
from inspector.ocr.numerals import with_numerals
from inspector.ocr.recognisers import CREDIBLE, SURE
from inspector.ocr.results import Grey, OcrLine, OcrWord, Recogniser
from inspector.ocr.scripts import shows_its_script
from inspector.text.scripts import CYRILLIC, script_of

# A second opinion must be this much surer to count.
_GAIN = 0.05
_SHORT_WORD = 3  # A line whose longer words are all doubtful is in another script, and past mending.
_TWINS = str.maketrans("ABCEHKMOPTXaceopxy", "АВСЕНКМОРТХасеорху")
_MARGIN = 6


def recognise_line(picture: Grey, first: Recogniser, others: Sequence[Recogniser]) -> OcrLine | None:
    line = first.read_line(picture)
    if line is None or line.confidence < SURE:
        line = _better(picture, line, first, others) or line
    if line is None:
        return None
    words: list[OcrWord] = []
    second = [recogniser for recogniser in (first, *others) if recogniser.engine != line.engine][:1]
    anchored = any(word.confidence >= SURE and len(word.text) > _SHORT_WORD for word in line.words)
    for start, stop, doubted in _stretches(line.words):
        stretch = line.words[start:stop]
        if doubted and anchored and (sides := _sides(picture, line.words, start, stop)):
            piece = np.pad(picture[:, sides], ((0, 0), (_MARGIN, _MARGIN)), constant_values=255)
            if better := _better(piece, OcrLine(stretch, line.engine), first, second):
                stretch = _in_place_of(stretch, better.words, sides.start - _MARGIN)
        words += stretch
    return line._replace(words=with_numerals(words))


def _better(picture: Grey, line: OcrLine | None, first: Recogniser, others: Sequence[Recogniser]) -> OcrLine | None:
    best, least = None, line.confidence + _GAIN if line else 0
    for recogniser in others:
        other = recogniser.read_line(picture)
        if other and CYRILLIC in first.scripts and len(other.text) >= len(line.text if line else ""):
            other = _as_cyrillic(other)
            if line and other.text.lower() == line.text.lower():
                continue  # Small `в` and `т` are twins of Latin capitals, so the other's case means nothing.
        if other and other.confidence > least and not _strays(other, line, first):
            best, least = other, other.confidence
        if least >= CREDIBLE + _GAIN:
            break
    return best


def _as_cyrillic(line: OcrLine) -> OcrLine:
    """The line in the page's alphabet, if all its letters have twins there, as in the code `KA1`."""
    if not all(ord(letter) in _TWINS for letter in line.text if letter.isalpha()):
        return line
    return line._replace(words=tuple(word._replace(text=word.text.translate(_TWINS)) for word in line.words))


def _strays(other: OcrLine, line: OcrLine | None, first: Recogniser) -> bool:
    """Whether a reading leaves the page's script without good reason."""
    script = script_of(other.text)
    if script is None:
        # A recogniser that lacks the letters reads only the digits and stops between them.
        return bool(line and script_of(line.text) and len(other.text) < len(line.text) - 2)
    if script in first.scripts or (line and script == script_of(line.text)):
        return False
    return other.confidence < SURE or not shows_its_script(other.text)


def _stretches(words: Sequence[OcrWord]) -> Iterator[tuple[int, int, bool]]:
    start = 0
    for doubted, group in itertools.groupby(words, key=lambda word: word.confidence < SURE):
        stop = start + len(list(group))
        yield start, stop, doubted
        start = stop


def _sides(picture: Grey, words: Sequence[OcrWord], start: int, stop: int) -> slice | None:
    """The columns of these words, if clear gaps part them from the others. Tesseract's boxes sometimes overlap."""
    box, (height, width) = Box.around(word.box for word in words[start:stop]), picture.shape
    rest = [word.box for word in (*words[:start], *words[stop:])]
    if any(other.x1 > box.x0 - height / 8 and other.x0 < box.x1 + height / 8 for other in rest):
        return None
    left = max((int(other.x1 + box.x0) // 2 for other in rest if other.x1 < box.x0), default=0)
    right = min((int(other.x0 + box.x1) // 2 for other in rest if other.x0 > box.x1), default=width)
    return slice(left, right) if right > left and picture[:, [left, right - 1]].min() > 128 else None


def _in_place_of(old: Sequence[OcrWord], new: Sequence[OcrWord], shift: float) -> tuple[OcrWord, ...]:
    *most, last = (word._replace(box=word.box._replace(x0=word.box.x0 + shift, x1=word.box.x1 + shift)) for word in new)
    return (*most, last._replace(text=last.text.rstrip() + " " * old[-1].text.endswith(" ")))
