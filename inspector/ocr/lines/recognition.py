"""Recognising one line. Fallback recognisers read again what the page's recogniser is unsure of."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

import numpy as np

from inspector.model import DOUBTFUL, Box
from inspector.ocr.lines.narrowing import read_narrowed
from inspector.ocr.lines.numerals import with_numerals
from inspector.ocr.pixels import LINE_PADDING, MID_GREY
from inspector.ocr.recognisers import CREDIBLE, SURE
from inspector.ocr.results import Grey, OcrLine, OcrWord, Recogniser
from inspector.ocr.scripts import shows_its_script
from inspector.text.scripts import CYRILLIC, HAN, script_of

_LEAST_GAIN = 0.05  # A fallback's confidence must be this much higher to replace a reading.
# A short figure or code, as in a table's cell, has no dictionary to vouch for it, so it needs a higher confidence.
_CODE_LENGTH, _SURE_CODE = 12, 0.93
_SURELY_HAN = 0.5  # No alphabet reads as a row of Han characters with this confidence, so none needs to be tried.
_CERTAIN = 0.98  # On a lone word, PP-OCR reads even a smudge with nearly this confidence.
OUTER_UNDERSCORES = re.compile(r"^_+|_+(?=\s*$)")
_BARS = frozenset("[]|{}")  # Tesseract confidently reads a `1` as one of these.
_SHORT_WORD = 3  # In characters. A line whose longer words are all doubtful is in another script, and is not mended.
_FEW_WORDS = 3  # So short a line is read again as quickly as one of its words, and with more context.
_LOST_CHARACTERS = 2  # A reading without letters that is shorter by more than this has dropped the letters.
_WORD_GAP = 1 / 8  # Of the line's height. Words that are closer cannot be cropped apart.
_HOMOGLYPHS = str.maketrans("ABCEHKMOPTXaceopxy", "АВСЕНКМОРТХасеорху")  # From Latin to Cyrillic.


def recognise_line(
    picture: Grey, first: Recogniser, others: Sequence[Recogniser], narrow: bool = False
) -> OcrLine | None:
    line = read_narrowed(picture) if narrow else first.read_line(picture)
    if line and line.confidence >= _SURELY_HAN and script_of(line.text) == HAN and len(line.text) > _SHORT_WORD:
        others = [recogniser for recogniser in others if HAN in recogniser.scripts]
    if line and _is_code(line) and not _BARS.isdisjoint(line.text):
        line = _better(picture, None, first, others) or line
    elif line is None or _needs_second_reading(picture, line):
        line = _better(picture, line, first, others) or line
    if line is None:
        return None
    words: list[OcrWord] = []
    other_engine = [recogniser for recogniser in (first, *others) if recogniser.engine != line.engine][:1]
    has_sure_word = _has_sure_word(line)
    for start, stop, doubtful in _stretches(line.words):
        stretch = line.words[start:stop]
        if doubtful and has_sure_word and (columns := _columns_of(picture, line.words, start, stop)):
            piece = np.pad(picture[:, columns], ((0, 0), (LINE_PADDING, LINE_PADDING)), constant_values=255)
            old = OcrLine(stretch, line.engine)
            if better := _better(piece, old, first, other_engine):
                stretch = _in_place_of(stretch, _with_doubt(better, old), columns.start - LINE_PADDING)
        words += stretch
    words = [word for word in map(_without_underscores, words) if word.text.strip()]
    return line._replace(words=with_numerals(words)) if words else None


def read_if_clear(picture: Grey, recogniser: Recogniser) -> OcrLine | None:
    """The line, if none of its words needs a second opinion."""
    line = recogniser.read_line(picture)
    is_clear = line and all(word.confidence >= _SURE_CODE for word in line.words) and _BARS.isdisjoint(line.text)
    return line._replace(words=with_numerals(line.words)) if line and is_clear else None


def _has_sure_word(line: OcrLine) -> bool:
    return any(word.confidence >= SURE and len(word.text) > _SHORT_WORD for word in line.words)


def _needs_second_reading(picture: Grey, line: OcrLine) -> bool:
    """Whether to read the whole line again. Reading only its doubtful words is quicker, and cannot spoil the others."""
    if _is_code(line):
        return line.confidence < _SURE_CODE
    if line.confidence < CREDIBLE or len(line.words) <= _FEW_WORDS or not _has_sure_word(line):
        return line.confidence < SURE
    doubtful = ((start, stop) for start, stop, is_doubtful in _stretches(line.words) if is_doubtful)
    return line.confidence < SURE and not all(_columns_of(picture, line.words, *ends) for ends in doubtful)


def _without_underscores(word: OcrWord) -> OcrWord:
    """Recognisers read the rest of a form's line, and even a wide gap, as doubtful underscores."""
    return word if word.confidence >= SURE else word._replace(text=OUTER_UNDERSCORES.sub("", word.text))


def _is_code(line: OcrLine) -> bool:
    return len(line.text) <= _CODE_LENGTH and any(map(str.isdigit, line.text))


def _better(picture: Grey, line: OcrLine | None, first: Recogniser, others: Sequence[Recogniser]) -> OcrLine | None:
    """A reading by one of the others that is clearly more confident than this one, if there is any."""
    best, least = None, line.confidence + _LEAST_GAIN if line else 0
    for recogniser in others:
        other = recogniser.read_line(picture)
        if other and CYRILLIC in first.scripts and len(other.text) >= len(line.text if line else ""):
            other = _as_cyrillic(other)
            if line and other.text.lower() == line.text.lower():
                continue  # Small `в` and `т` look like Latin capitals, so a difference in case means nothing.
        if other and other.confidence > least and not _leaves_script(other, line, first):
            best, least = other, other.confidence
        if least >= CREDIBLE + _LEAST_GAIN:
            break
    return best


def _as_cyrillic(line: OcrLine) -> OcrLine:
    """The line in the page's alphabet, if all its letters have homoglyphs there, as in the code `KA1`."""
    if not all(ord(letter) in _HOMOGLYPHS for letter in line.text if letter.isalpha()):
        return line
    return line._replace(words=tuple(word._replace(text=word.text.translate(_HOMOGLYPHS)) for word in line.words))


def _leaves_script(other: OcrLine, line: OcrLine | None, first: Recogniser) -> bool:
    """Whether a reading leaves the page's script without good reason."""
    script = script_of(other.text)
    if script is None:
        # A recogniser that lacks the letters reads only the digits and punctuation between them.
        return bool(line and script_of(line.text) and len(other.text) < len(line.text) - _LOST_CHARACTERS)
    if script in first.scripts or (line and script == script_of(line.text)):
        return False
    return other.confidence < SURE or not shows_its_script(other.text)


def _is_doubtful(word: OcrWord) -> bool:
    """A second reading of a fairly sure word of the dictionary changes only its punctuation, often for the worse."""
    return word.confidence < (DOUBTFUL if word.known else SURE)


def _stretches(words: Sequence[OcrWord]) -> Iterator[tuple[int, int, bool]]:
    """The start and stop of each stretch of sure or of doubtful words, and whether it is doubtful."""
    start = 0
    for doubtful, group in itertools.groupby(words, key=_is_doubtful):
        stop = start + len(list(group))
        yield start, stop, doubtful
        start = stop


def _columns_of(picture: Grey, words: Sequence[OcrWord], start: int, stop: int) -> slice | None:
    """The columns of these words, if clear gaps separate them from the others. Tesseract's boxes sometimes overlap."""
    box, (height, width) = Box.around(word.box for word in words[start:stop]), picture.shape
    rest = [word.box for word in (*words[:start], *words[stop:])]
    if any(other.x1 > box.x0 - _WORD_GAP * height and other.x0 < box.x1 + _WORD_GAP * height for other in rest):
        return None
    left = max((int(other.x1 + box.x0) // 2 for other in rest if other.x1 < box.x0), default=0)
    right = min((int(other.x0 + box.x1) // 2 for other in rest if other.x0 > box.x1), default=width)
    return slice(left, right) if right > left and picture[:, [left, right - 1]].min() > MID_GREY else None


def _with_doubt(new: OcrLine, old: OcrLine) -> Sequence[OcrWord]:
    """Where two engines disagree and neither is certain, a word gets the mean of their confidences."""
    if new.text == old.text:
        return new.words
    return [
        word if word.confidence >= _CERTAIN else word._replace(confidence=(word.confidence + old.confidence) / 2)
        for word in new.words
    ]


def _in_place_of(old: Sequence[OcrWord], new: Sequence[OcrWord], shift: float) -> tuple[OcrWord, ...]:
    *most, last = (word._replace(box=word.box._replace(x0=word.box.x0 + shift, x1=word.box.x1 + shift)) for word in new)
    return (*most, last._replace(text=last.text.rstrip() + " " * old[-1].text.endswith(" ")))
