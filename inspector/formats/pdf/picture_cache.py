"""Limits the decoded pictures that MuPDF keeps, which would otherwise reach 256 MB in each worker.

Its cache can only be emptied as a whole. That also drops fonts and colour profiles, which are slow to load again.
"""

from __future__ import annotations

from collections.abc import Iterable

import pymupdf

from inspector.model import Box
from inspector.page.evidence import PaintOperation

_MOST_PIXELS = 12_000_000  # About three scans.


class _PictureCache:
    def __init__(self) -> None:
        self._scans = self._others = 0.0  # In pixels, since the cache was last emptied.

    def _empty_if(self, pixels: float) -> None:
        if pixels > _MOST_PIXELS:
            pymupdf.TOOLS.store_shrink(100)
            self._scans = self._others = 0

    def start_file(self) -> None:
        self._empty_if(self._scans + self._others)

    def add_page(self, images: Iterable[PaintOperation], page: Box) -> None:
        """A scan is needed only for its own page, but a smaller picture may be a logo that every page has."""
        self._empty_if(self._scans)
        for image in images:
            pixels = image.box.area * image.resolution**2
            if 2 * image.box.area > page.area:
                self._scans += pixels
            else:
                self._others += pixels


PICTURE_CACHE = _PictureCache()
