"""Finding a page's script, its language and which way is up, by reading a few short samples."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from inspector.ocr.engines.pp_ocr import PpOcr
from inspector.ocr.engines.tesseract import Tesseract
from inspector.ocr.recognisers import CREDIBLE, SURE
from inspector.ocr.results import Grey, Recogniser
from inspector.text.language import guess_language
from inspector.text.scripts import HAN, script_of

_SAMPLES = 3  # Lines: enough that one name or smudge does not decide.
_MANY_SAMPLES = 16  # Lines that are read to tell the language, and before the slow engine is chosen for a page.
_FEW_LINES = 10  # So few are read quickly by any engine.
_GOOD_ENOUGH = 0.8  # At this confidence, the fallback recognisers can mend the remaining doubtful words.
_SAMPLE_LENGTH = 12  # In heights of the line: about five words.
_WORD_GAPS_PER_HEIGHT = 4  # A space between words is about a quarter as wide as the line is high.
# A dictionary knows more than this share of the long words of its own language, and less of another language's.
_KNOWN_SHARE = 0.6
_KNOWN_ENGLISH_SHARE = 0.8  # Of the words in small letters. The English one has many words of other languages.
_LONG_WORD = 4  # In letters. Shorter words are in many dictionaries by chance.
_ENOUGH_WORDS = 3  # Names are in no dictionary, so the words in small letters decide if there are so many.
# Tesseract reads a related language confidently, but loses its accents. This factor lets a better recogniser win.
_FOREIGN_FACTOR = 0.88
_WRONG_SCRIPT = 0.6  # Even a poor scan is read with more confidence in its own script.
_FLIP_PENALTY = 0.15  # Digits read about as well upside down, so a page is turned over only for a clear gain.


class _Trial(NamedTuple):
    recogniser: Recogniser
    flipped: bool


class RecogniserChoice(NamedTuple):
    recogniser: Recogniser
    flipped: bool
    confidence: float
    foreign: bool  # The words are not of the recogniser's language.
    script: str | None  # Of most of the letters that were read.

    @property
    def score(self) -> float:
        return self.confidence * (_FOREIGN_FACTOR if self.foreign else 1) - _FLIP_PENALTY * self.flipped


def _sample(line: Grey) -> Grey:
    """The start of a line, up to a gap between words."""
    height, width = line.shape
    length = _SAMPLE_LENGTH * height
    if width <= length:
        return line
    gap = max(height // _WORD_GAPS_PER_HEIGHT, 1)
    lightness = np.convolve(line[:, length * 2 // 3 : length].min(axis=0), np.ones(gap), "valid")
    return line[:, : length * 2 // 3 + int(lightness.argmax()) + gap]


def _is_foreign(recogniser: Recogniser, samples: Sequence[Grey]) -> bool:
    """Whether the recogniser's dictionary lacks many of the long words, or the short ones show another language."""
    read = [word for line in map(recogniser.read_line, samples) if line for word in line.words]
    is_english = isinstance(recogniser, Tesseract) and recogniser.language == "eng"
    if is_english and read and guess_language([word.text.strip().casefold() for word in read]) not in (None, "en"):
        return True
    words, least = [word for word in read if sum(map(str.isalpha, word.text)) >= _LONG_WORD], _KNOWN_SHARE
    if len(small := [word for word in words if word.text.islower()]) >= _ENOUGH_WORDS:
        words, least = small, _KNOWN_ENGLISH_SHARE if is_english else least
    return sum(word.known for word in words) < least * len(words)


def _try(trial: _Trial, lines: Sequence[Grey], count: int, stop_early: bool) -> RecogniserChoice:
    """Read so many samples. With `stop_early`, a recogniser that fails on the first does not read the others."""
    recogniser, flipped = trial.recogniser, trial.flipped

    def samples(count: int) -> list[Grey]:
        return [sample[::-1, ::-1] if flipped else sample for sample in _samples(lines, count)]

    read = []
    for sample in samples(count):
        read.append(recogniser.read_line(sample))
        if stop_early and (not read[0] or read[0].confidence < _WRONG_SCRIPT):
            break
    confidence = fmean(line.confidence if line else 0 for line in read)
    foreign = recogniser.has_dictionary and (
        confidence < _WRONG_SCRIPT or _is_foreign(recogniser, samples(_MANY_SAMPLES))
    )
    script = script_of("".join(line.text for line in read if line))
    return RecogniserChoice(recogniser, flipped, confidence, foreign, script)


def _samples(lines: Sequence[Grey], count: int) -> list[Grey]:
    """The starts of some of the longer lines, spread evenly over the page."""
    longest = sorted(range(len(lines)), key=lambda at: -min(lines[at].shape[1] / len(lines[at]), 2 * _SAMPLE_LENGTH))
    pool = sorted(longest[: max(len(lines) // 2, count)])
    count = min(count, len(pool))
    return [_sample(lines[pool[(2 * at + 1) * len(pool) // (2 * count)]]) for at in range(count)]


def choose_recogniser(lines: Sequence[Grey], recognisers: Sequence[Recogniser]) -> RecogniserChoice:
    """The recogniser that reads these deskewed lines best, and whether they are upside down."""
    best = _best(lines, recognisers, stop_early=True)
    if best.confidence < CREDIBLE and len(lines) > 1:
        best = _best(lines, recognisers, stop_early=False)
    if isinstance(best.recogniser, PpOcr) and best.recogniser != recognisers[0] and len(lines) > _FEW_LINES:
        # It takes several times as long, so make sure that the samples were not merely names or smudges.
        usual = _try(_Trial(recognisers[0], best.flipped), lines, _MANY_SAMPLES, stop_early=True)
        return usual if usual.confidence >= _GOOD_ENOUGH and not usual.foreign else best
    return best


def _best(lines: Sequence[Grey], recognisers: Sequence[Recogniser], stop_early: bool) -> RecogniserChoice:
    first, *trials = _trials(recognisers)
    best = _try(first, lines, _SAMPLES, stop_early)
    for trial in trials:
        rival = best.foreign and not set(trial.recogniser.scripts).isdisjoint(best.recogniser.scripts)
        if (best.confidence < SURE or rival) and (best.confidence < CREDIBLE or trial.flipped == best.flipped):
            best = max(best, _try(trial, lines, _SAMPLES, stop_early), key=lambda choice: choice.score)
    return best


def _trials(recognisers: Sequence[Recogniser]) -> list[_Trial]:
    """The order of trials. Recognisers of Han are slow, so all others are tried both ways up before them."""
    slow = [recogniser for recogniser in recognisers if HAN in recogniser.scripts]
    quick = [recogniser for recogniser in recognisers if recogniser not in slow]
    trials = [_Trial(recogniser, flipped) for flipped in (False, True) for recogniser in quick]
    return trials + [_Trial(recogniser, flipped) for recogniser in slow for flipped in (False, True)]
