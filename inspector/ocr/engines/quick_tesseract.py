"""Tesseract's network, run by onnxruntime. That is several times as fast as Tesseract's own library."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from inspector.model import DOUBTFUL
from inspector.ocr.engines import models
from inspector.ocr.engines.ctc import Probabilities, likeliest_paths
from inspector.ocr.engines.line_ink import LineInk, line_ink
from inspector.ocr.engines.onnx_format import INPUT
from inspector.ocr.engines.tesseract import Tesseract, shape_factor
from inspector.ocr.engines.tesseract_network import FRAME_WIDTH, HEIGHT, as_onnx
from inspector.ocr.engines.traineddata import TrainedData, read_traineddata
from inspector.ocr.languages import data_folder
from inspector.ocr.lines.spelling import SIGN, WORD_PART
from inspector.ocr.pixels import resized
from inspector.ocr.results import Grey, OcrLine, OcrWord

# These three are Tesseract's own. Each frame has a cost besides its improbability. The costs of a word that is not in
# the dictionary are multiplied. A word's confidence falls by so much for each unit of cost of its costliest frame.
_FRAME_COST, _UNKNOWN_FACTOR, _CONFIDENCE_SLOPE = 0.085, 2.25, 0.35
_HOPELESS_COST = 12  # A word that costs more is a smudge or in another script, and no search mends it.
_SMALL_LETTER_GAIN = 0.4  # Off the cost. Small letters are commonest, which decides between `l` and `I`.
# The network reads best with this much paper over the ink and under the baseline, as shares of the letters' height.
_ROOM_ABOVE, _ROOM_BELOW = 0.22, 0.55
_MARGIN = 4  # In pixels: the least paper beside and under the ink.
_BASELINE_INK = 0.3  # Under the baseline, no row has this share of the ink of the fullest row.


class _Network(NamedTuple):
    data: TrainedData
    session: Any


@functools.cache
def _network(folder: Path | None, language: str) -> _Network | None:
    data = read_traineddata(folder / f"{language}.traineddata") if folder else None
    return _Network(data, models.session(model)) if data and (model := as_onnx(data.layers)) else None


class _Spelling(NamedTuple):
    text: str
    frames: list[int]  # Where each character starts.
    known: bool  # It is a figure, or in the dictionary.
    cost: float
    confidence: float


class _Decoder:
    """Takes each frame's likeliest label, unless a slightly less likely path spells words of the dictionary."""

    def __init__(self, probabilities: Probabilities, data: TrainedData) -> None:
        self._probabilities, self._data = probabilities, data
        self._blank, self._space = data.alphabet.index(""), data.alphabet.index(" ")

    def words(self) -> list[_Spelling]:
        best = self._probabilities.argmax(axis=1).tolist()
        return [word for start, labels in self._split(0, best) for word in self._cheapest(start, labels)]

    def _split(self, start: int, path: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
        """The first frame and the labels of each word on a path that begins at this frame."""
        for is_space, group in itertools.groupby(path, self._space.__eq__):
            labels = list(group)
            if not is_space and labels.count(self._blank) < len(labels):
                yield start, labels
            start += len(labels)

    def _cheapest(self, start: int, labels: list[int]) -> list[_Spelling]:
        likeliest = self._spelling(start, labels)
        if (likeliest.known and likeliest.confidence >= DOUBTFUL) or likeliest.cost > _HOPELESS_COST:
            return [likeliest]
        paths = likeliest_paths(self._probabilities[start : start + len(labels)], self._data.alphabet)
        # Any letter could be dropped from the lookup by taking it for punctuation, as in `Vo]` for `Vol`.
        most_signs = len(SIGN.findall(likeliest.text))
        words = (path for path in paths if len(SIGN.findall(path.text)) <= most_signs and self._is_known(path.text))
        known = min(
            words, key=lambda path: path.cost - _SMALL_LETTER_GAIN * sum(map(str.islower, path.text)), default=None
        )
        if known and likeliest.cost + known.cost < _UNKNOWN_FACTOR * likeliest.cost:
            return [self._spelling(*word) for word in self._split(start, known.labels)]
        return [likeliest]

    def _is_known(self, text: str) -> bool:
        parts = WORD_PART.findall(text.replace("’", "'"))
        return bool(parts) and all(part.isdigit() or part in self._data.dictionary for part in parts)

    def _spelling(self, start: int, labels: list[int]) -> _Spelling:
        """What these labels spell, one for each frame from `start` on."""
        blank, probability = self._blank, self._probabilities.item
        befores, afters = [self._space, *labels], [*labels[1:], self._space]
        text, frames, costs = "", [], []
        for frame, before, label, after in zip(itertools.count(start), befores, labels, afters):
            # A character may start or end a frame sooner or later without a change in the text.
            same = {label, before, after} if label == blank else {label, blank} if label in (before, after) else {label}
            costs.append(_FRAME_COST - math.log(min(sum([probability(frame, one) for one in same]), 1)))
            if label not in (blank, before):
                text += self._data.alphabet[label]
                frames.append(frame)
        known = self._is_known(text)
        confidence = max(1 - _CONFIDENCE_SLOPE * (1 if known else _UNKNOWN_FACTOR) * max(costs), 0)
        return _Spelling(text, frames, known, sum(costs), confidence * shape_factor(text))


def _framed(picture: Grey, ink: LineInk) -> Grey:
    """The ink of a line with the margins that the network was trained on."""
    inked = picture[int(ink.top) : int(ink.bottom), ink.columns[0] : ink.columns[-1] + 1]
    darkness = (255 - inked).sum(axis=1)
    baseline = int(np.flatnonzero(darkness >= _BASELINE_INK * darkness.max())[-1]) + 1
    above, below = round(_ROOM_ABOVE * baseline), max(round((1 + _ROOM_BELOW) * baseline) - len(inked), _MARGIN)
    return cv2.copyMakeBorder(inked, above, below, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT, value=[255])


@dataclass(frozen=True)
class QuickTesseract(Tesseract):
    """For alphabets that run from left to right. Data of an unusual design is left to the library."""

    def read_line(self, picture: Grey) -> OcrLine | None:
        with models.LOADING_LOCK:
            network = _network(data_folder(), self.language)
        if not network:
            return super().read_line(picture)
        if not (ink := line_ink(picture)):
            return None
        framed = _framed(picture, ink)
        scaled = resized(framed, max(framed.shape[1] * HEIGHT / len(framed), FRAME_WIDTH), HEIGHT)
        (probabilities,) = network.session.run(None, {INPUT: scaled[None, None].astype(np.float32) / 127.5 - 1})
        spellings = _Decoder(probabilities, network.data).words()
        left, step = ink.columns[0] - _MARGIN, FRAME_WIDTH * framed.shape[1] / scaled.shape[1]
        places = [[left + (frame + 0.5) * step for frame in one.frames] for one in spellings]
        words = []
        for spelling, columns in zip(spellings, ink.columns_of_words(places), strict=False):
            if len(columns):
                text = spelling.text + " " * (spelling is not spellings[-1])
                is_listed = spelling.known and any(map(str.isalpha, text))
                words.append(OcrWord(text, ink.box(columns), spelling.confidence, is_listed))
        return OcrLine(tuple(words), self.engine) if words else None
