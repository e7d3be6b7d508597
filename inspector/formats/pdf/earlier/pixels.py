"""Compares renderings of a page in an earlier save and now. This module loads numpy and OCR."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np
import pymupdf
from rapidfuzz import fuzz

from inspector.model import Box
from inspector.ocr.pixels import within
from inspector.ocr.results import Grey, OcrWord, grey
from inspector.page.rendering import within_budget

_SCALE, _BUDGET = 150 / 72, 5_000_000  # Pixels to a point, and in all: enough for OCR of ordinary print.
_CHANGE = 64  # Levels out of 255. Compressing a picture anew changes its pixels by less.
_CHANGED_SHARE = 0.02  # Of a box. One other letter in a short word changes more.
_SURE_WORD = 0.85  # A word that OCR is less sure of may be dirt.
_SHORTEST_WORD = 3  # Letters or digits. OCR finds shorter words in specks.
_SAME_WORD = 75  # Out of 100. Two readings of one word are at least this alike.


def _rendered(page: pymupdf.Page, scale: float) -> Grey:
    pixmap = page.get_pixmap(matrix=pymupdf.Matrix(scale, scale))
    return grey(pixmap.samples, pixmap.width, pixmap.height)


class PageChange:
    """A page as it was and as it is. `later` is None if the page was removed."""

    def __init__(self, earlier: pymupdf.Page, later: pymupdf.Page | None) -> None:
        self._scale = within_budget(_SCALE, Box(*earlier.rect), _BUDGET)
        self._earlier = _rendered(earlier, self._scale)
        self._later = _rendered(later, self._scale) if later else None

    @functools.cached_property
    def _changed(self) -> Grey:
        if self._later is None or self._later.shape != self._earlier.shape:
            return np.ones_like(self._earlier)
        return (np.abs(self._earlier.astype(np.int16) - self._later) > _CHANGE).astype(np.uint8)

    def _differs(self, pixels: Box) -> bool:
        changed = self._changed[within(self._changed, pixels)]
        return not changed.size or bool(changed.mean() > _CHANGED_SHARE)

    @property
    def found(self) -> bool:
        return bool(self._changed.any())

    def still_shows(self, box: Box, letters: int) -> bool:
        """Whether the same print is there as before, as when text became outlines or an OCR layer was replaced."""
        if not box.area or self._differs(pixels := box.scaled(self._scale)):
            return False
        area = self._earlier[within(self._earlier, pixels)].astype(np.int16)
        area = area if box.width >= box.height else area.T
        # Paper or a bar looks the same without the text that it hid. Print has two edges or more for each letter.
        ink = np.abs(area - np.median(area)) > _CHANGE
        return bool((ink[:, 1:] != ink[:, :-1]).sum(axis=1).max(initial=0) >= 2 * letters)

    def _read(self, picture: Grey, languages: Sequence[str]) -> list[OcrWord]:
        from inspector.ocr.page import read_picture

        def touched(line: Box) -> bool:
            changed = self._changed[within(self._changed, line)]
            return not changed.size or bool(changed.sum() > _CHANGED_SHARE * min(line.width, line.height) ** 2)

        return [word for placed in read_picture(picture, languages, touched).lines for word in placed.line.words]

    def lost_words(self, languages: Sequence[str]) -> list[str]:
        """The words that OCR reads in the changed lines as they were, and not as they are."""
        words = [word.text.strip() for word in self._read(self._earlier, languages) if word.confidence >= _SURE_WORD]
        words = [word for word in words if sum(map(str.isalnum, word)) >= _SHORTEST_WORD]
        if not words or self._later is None:
            return words
        now = " ".join(word.text.strip() for word in self._read(self._later, languages))

        def remains(word: str) -> bool:
            is_figure = any(map(str.isdigit, word))
            return word.strip(".,;:") in now or (not is_figure and fuzz.partial_ratio(word, now) >= _SAME_WORD)

        return [word for word in words if not remains(word)]
