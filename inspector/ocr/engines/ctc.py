"""Decoding the output of both engines' networks: for each frame of a line, the probability of each label.

A path has one label for each frame. Its text is what remains when repeats are merged and blanks are dropped (CTC).
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Probabilities = NDArray[np.float32]

_LEAST_RIVAL = 0.005  # A label that is less probable is not tried.
_BEAM = 16  # So many paths are followed. More find hardly any more words.


class LabelPath(NamedTuple):
    cost: float  # The logarithm of how many times less probable it is than the best path.
    text: str
    labels: tuple[int, ...]


def likeliest_paths(frames: Probabilities, alphabet: Sequence[str]) -> list[LabelPath]:
    """A beam search through the frames of a word. The best path comes first."""
    paths = [LabelPath(0, "", ())]
    for frame in frames:
        labels = np.flatnonzero(frame >= _LEAST_RIVAL).tolist() or [int(frame.argmax())]
        chances = frame[labels].tolist()
        cheapest: dict[tuple[str, int], LabelPath] = {}
        for label, chance in zip(labels, chances, strict=True):
            step = math.log(max(chances) / chance)
            for path in paths:
                text = path.text if path.labels[-1:] == (label,) else path.text + alphabet[label]
                if (text, label) not in cheapest or path.cost + step < cheapest[text, label].cost:
                    cheapest[text, label] = LabelPath(path.cost + step, text, (*path.labels, label))
        paths = sorted(cheapest.values())[:_BEAM]
    return paths
