"""Finding a page's script, its language and which way is up, by reading a few short samples."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from inspector.ocr.pp_ocr import PpOcr
from inspector.ocr.recognisers import CREDIBLE, SURE
from inspector.ocr.results import Grey, Recogniser
from inspector.text.scripts import HAN

_SAMPLES, _MORE_SAMPLES = 3, 10
_GOOD = 0.8  # At this confidence, a second opinion on the doubtful words mends the rest.
_SAMPLE_LENGTH = 12  # In heights of the line: about five words.
# A language's dictionary knows more of its own longer words than this, and fewer of another language's.
_KNOWN, _LONG_WORD = 0.6, 4
# Tesseract is sure of a related language too, but loses its accents; this lets a recogniser that has them win.
_FOREIGN = 0.88
_HOPELESS = 0.6  # Even a poor scan reads better than this in its own script.
_UPRIGHT = 0.15  # Digits read about as well upside down, so a page is turned over only for a clear gain.


class RecogniserChoice(NamedTuple):
    recogniser: Recogniser
    flipped: bool
    confidence: float
    foreign: bool  # The words are not of the recogniser's language.

    @property
    def score(self) -> float:
        return self.confidence * (_FOREIGN if self.foreign else 1) - _UPRIGHT * self.flipped


def _sample(line: Grey) -> Grey:
    """The start of a line, up to a gap between words."""
    height, width = line.shape
    length = _SAMPLE_LENGTH * height
    if width <= length:
        return line
    gap = max(height // 4, 1)
    lightness = np.convolve(line[:, length * 2 // 3 : length].min(axis=0), np.ones(gap), "valid")
    return line[:, : length * 2 // 3 + int(lightness.argmax()) + gap]


def _try(recogniser: Recogniser, samples: Sequence[Grey], flipped: bool, hasty: bool) -> RecogniserChoice:
    lines = []
    for sample in samples:
        lines.append(recogniser.read_line(sample[::-1, ::-1] if flipped else sample))
        if hasty and (not lines[0] or lines[0].confidence < _HOPELESS):
            break
    words = [word for line in lines if line for word in line.words if sum(map(str.isalpha, word.text)) >= _LONG_WORD]
    foreign = recogniser.has_dictionary and sum(word.known for word in words) < _KNOWN * len(words)
    return RecogniserChoice(recogniser, flipped, fmean(line.confidence if line else 0 for line in lines), foreign)


def _samples(lines: Sequence[Grey], count: int) -> list[Grey]:
    """Of the longer lines, spread over the page."""
    longest = sorted(range(len(lines)), key=lambda at: -min(lines[at].shape[1] / len(lines[at]), 2 * _SAMPLE_LENGTH))
    pool = sorted(longest[: max(len(lines) // 2, count)])
    count = min(count, len(pool))
    return [_sample(lines[pool[(2 * at + 1) * len(pool) // (2 * count)]]) for at in range(count)]


def choose_recogniser(lines: Sequence[Grey], recognisers: Sequence[Recogniser]) -> RecogniserChoice:
    """The recogniser that reads these level lines best, and whether they are upside down."""
    samples = _samples(lines, _SAMPLES)
    best = _best(samples, recognisers, hasty=True)
    if best.confidence < CREDIBLE and len(samples) > 1:
        best = _best(samples, recognisers, hasty=False)
    if isinstance(best.recogniser, PpOcr) and best.recogniser != recognisers[0] and len(lines) > _MORE_SAMPLES:
        # It takes five times as long, so make sure that the samples were not merely names or smudges.
        usual = _try(recognisers[0], _samples(lines, _MORE_SAMPLES), best.flipped, hasty=True)
        return usual if usual.confidence >= _GOOD and not usual.foreign else best
    return best


def _best(samples: Sequence[Grey], recognisers: Sequence[Recogniser], hasty: bool) -> RecogniserChoice:
    """In haste, a recogniser that fails on the first sample is spared the others."""
    (first, _), *trials = _trials(recognisers)
    best = _try(first, samples, False, hasty)
    for recogniser, flipped in trials:
        rival = best.foreign and not set(recogniser.scripts).isdisjoint(best.recogniser.scripts)
        if (best.confidence < SURE or rival) and (best.confidence < CREDIBLE or flipped == best.flipped):
            best = max(best, _try(recogniser, samples, flipped, hasty), key=lambda choice: choice.score)
    return best


def _trials(recognisers: Sequence[Recogniser]) -> list[tuple[Recogniser, bool]]:
    """Those of Han have thousands of characters to weigh, so the quick ones try both ways up before them."""
    slow = [recogniser for recogniser in recognisers if HAN in recogniser.scripts]
    quick = [recogniser for recogniser in recognisers if recogniser not in slow]
    trials = [(recogniser, flipped) for flipped in (False, True) for recogniser in quick]
    return trials + [(recogniser, flipped) for recogniser in slow for flipped in (False, True)]
