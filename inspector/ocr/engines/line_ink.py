"""Where the ink of a line lies. The networks place characters only roughly, so words get their boxes from the ink."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.model import Box
from inspector.ocr.pixels import ink
from inspector.ocr.results import Grey

Columns = NDArray[np.intp]


class InkGap(NamedTuple):
    middle: float
    width: float


class LineInk(NamedTuple):
    columns: Columns  # Those that have ink, from left to right.
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def widest_gap(self, start: float, stop: float) -> InkGap:
        inside = self.columns[self.columns.searchsorted(start, "right") : self.columns.searchsorted(stop)]
        edges = np.concatenate([[start], inside, [stop]])
        at = (edges[1:] - edges[:-1]).argmax()
        return InkGap(float(edges[at] + edges[at + 1]) / 2, float(edges[at + 1] - edges[at]))

    def columns_of_words(self, words: Sequence[Sequence[float]]) -> list[Columns]:
        """The inked columns of each word, given where its characters were seen. A word may have none."""
        spaces = [self.widest_gap(left[-1], right[0]).middle for left, right in itertools.pairwise(words)]
        return np.split(self.columns, self.columns.searchsorted(spaces, "right"))

    def box(self, columns: Columns) -> Box:
        return Box(float(columns[0]), self.top, float(columns[-1] + 1), self.bottom)


def line_ink(picture: Grey) -> LineInk | None:
    mask = ink(picture)
    columns, rows = np.flatnonzero(mask.max(axis=0)), np.flatnonzero(mask.max(axis=1))
    return LineInk(columns, float(rows[0]), float(rows[-1] + 1)) if len(rows) else None
