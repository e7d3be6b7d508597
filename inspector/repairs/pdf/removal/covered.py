"""Removes the pixels and the paths that lie under bars.

What is covered is found by trial on a spare copy of the file: it is whatever can be changed without a change in the
rendering. So a bar may be any shape, picture, stroke, annotation or row of glyphs, and it stays.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray

from inspector.checks.visibility import CONTRAST_ON_DARK
from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.page.rendering import within_budget
from inspector.repairs.pdf.content.pages import EditablePage, PagePart
from inspector.repairs.pdf.content.painted import DrawnPath, PathSegment
from inspector.repairs.pdf.objects import numbers_source
from inspector.repairs.pdf.removal.samples import Mask, inline_picture, overwritten

_SCALE, _BUDGET = 4, 16_000_000  # Pixels to a point, and in all. A rim of one such pixel is left inside a bar.
_PATH_SCALE = 2
# Renderings for the paths of one page. What is left then fails the check, and the page is turned into a picture.
_MOST_TRIALS = 400
_SAME_LOOK = 16  # Levels out of 255. Smoothing lets a little of a covered path show at the edge of its bar.
_RECTANGLE_SEGMENTS, _SPANNING = 6, 0.9  # A plain bar has so few segments, and this share of its area's width.
_FINEST_MASK = 4000  # Pixels along a side.
_SLACK = 0.5  # Points by which a path may pass the edge of a bar and still be tried.


class _PathPiece(NamedTuple):
    """Consecutive segments that lie within one area, and the operations that would take their place."""

    part: int
    path: int
    edits: dict[int, bytes]
    box: Box


def _pieces(path: DrawnPath, areas: SpatialIndex[Box]) -> Iterator[tuple[dict[int, bytes], Box]]:
    def bounds(segments: Sequence[PathSegment]) -> Box:
        return Box.around(Box(*point, *point) for segment in segments for point in segment.points)

    def area_of(segment: PathSegment) -> Box | None:
        x0, y0, x1, y1 = box = bounds([segment])
        near = areas.overlapping(box.grown(_SLACK))
        return next((area for area in near if area.contains(x0, y0) and area.contains(x1, y1)), None)

    if not areas.overlapping(bounds(path.segments).grown(_SLACK), 1):
        return
    starts = [at for at, segment in enumerate(path.segments) if segment.opens or not at]
    for start, stop in itertools.pairwise([*starts, len(path.segments)]):
        for area, group in itertools.groupby(path.segments[start:stop], area_of):
            segments = list(group)
            operations = {segment.operation: path.stream.operations[segment.operation] for segment in segments}
            drawing = [at for at, operation in operations.items() if operation.operator in ("l", "c", "v", "y")]
            if area and len(segments) == stop - start:
                yield dict.fromkeys(operations, b""), bounds(segments)
            elif area and len(drawing) > 1:  # The subpath goes on outside, so a straight line crosses the area.
                last = operations[drawing[-1]]
                *_, x, y = last.numbers(max(len(last.operands), 2))
                yield (
                    dict.fromkeys(drawing, b"") | {drawing[-1]: f"{numbers_source(x, y)} l".encode()},
                    bounds(segments),
                )


class CoveredContent:
    """`page` is edited. `open_trial` gives the same page of the spare copy."""

    def __init__(
        self, page: EditablePage, open_trial: Callable[[], EditablePage], bars: Sequence[Box], marks: Sequence[Box]
    ) -> None:
        """Only what lies within `bars` is tried. All that lies within `marks` is about to be covered."""
        self._parts, self._open_trial, self._marks = list(page.parts), open_trial, marks
        self._areas = SpatialIndex((box, box.grown(_SLACK)) for box in [*bars, *marks])
        self._trials_left = _MOST_TRIALS

    @functools.cached_property
    def _trial(self) -> EditablePage:
        return self._open_trial()

    @functools.cached_property
    def _trial_parts(self) -> list[PagePart]:
        return list(self._trial.parts)

    def _rendering(self, area: Box, scale: float) -> tuple[NDArray[np.uint8], tuple[int, int]]:
        """The pixels of the trial page with its marks black, and the place of the first."""
        matrix = pymupdf.Matrix(scale, scale)
        pixmap = self._trial.document[self._trial.number - 1].get_pixmap(matrix=matrix, clip=area)
        for mark in self._marks:
            pixmap.set_rect((pymupdf.Rect(mark) * matrix).irect, (0, 0, 0))
        return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, 3), (pixmap.x, pixmap.y)

    def _mask(self, part: PagePart, number: int, areas: Sequence[Box]) -> Mask | None:
        """Where, within the areas, the page looks the same whether the picture is black or white."""
        area, picture = Box.around(areas), part.painted.pictures[number]
        scale, renderings = within_budget(_SCALE, area, _BUDGET), []
        for level in 0, 1:
            with picture.place.stream.trying({picture.place.operation: b"q %d g 0 0 1 1 re f Q" % level}):
                self._trial.write(part)
                pixels, (left, top) = self._rendering(area, scale)
                renderings.append(pixels)
        self._trial.write(part)
        if not pixels.size:
            return None
        unchanged = cv2.absdiff(*renderings).max(axis=2) < CONTRAST_ON_DARK
        covered = np.zeros(unchanged.shape, np.uint8)
        for box in areas:
            x0, y0, x1, y1 = (round(edge) for edge in box.scaled(scale))
            window = slice(max(y0 - top, 0), max(y1 - top, 0)), slice(max(x0 - left, 0), max(x1 - left, 0))
            covered[window] = unchanged[window]
        to_page = picture.matrix * pymupdf.Matrix(scale, 0, 0, scale, -left - 0.5, -top - 0.5)
        sides = (to_page.a, to_page.b), (to_page.c, to_page.d)
        width, height = (min(max(round(np.hypot(*side)), 1), _FINEST_MASK) for side in sides)
        a, b, c, d, e, f = pymupdf.Matrix(1 / width, 0, 0, -1 / height, 0.5 / width, 1 - 0.5 / height) * to_page
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        mask = cv2.warpAffine(covered, np.array([[a, c, e], [b, d, f]]), (width, height), flags=flags).astype(np.uint8)
        return mask if mask.any() else None

    def remove_pixels(self) -> int:
        """Returns the number of pictures that were changed."""
        changed = 0
        for at, part in enumerate(self._parts):
            for number, picture in enumerate(part.painted.pictures):
                areas = self._areas.overlapping(picture.box)
                if areas and (mask := self._mask(self._trial_parts[at], number, areas)) is not None:
                    stream, source = picture.place.stream, picture.source
                    source = inline_picture(picture) if source is None else source
                    stream.pictures[picture.place.operation] = overwritten(stream.document, source, mask)
                    changed += 1
        return changed

    def _try_without(self, pieces: Sequence[_PathPiece]) -> bool:
        """Removes the pieces from the trial page if it looks the same without them."""
        self._trials_left -= 1
        area = Box.around(piece.box for piece in pieces).grown(2 * _SLACK)
        scale = within_budget(_PATH_SCALE, area, _BUDGET)
        before, _ = self._rendering(area, scale)
        streams = [self._trial_parts[piece.part].painted.paths[piece.path].stream for piece in pieces]
        parts = [self._trial_parts[at] for at in {piece.part for piece in pieces}]
        for piece, stream in zip(pieces, streams, strict=True):
            stream.replacements |= piece.edits
        for part in parts:
            self._trial.write(part)
        after, _ = self._rendering(area, scale)
        if not before.size or cv2.absdiff(before, after).max() < _SAME_LOOK:
            return True
        for piece, stream in zip(pieces, streams, strict=True):
            for operation in piece.edits:
                del stream.replacements[operation]
        for part in parts:
            self._trial.write(part)
        return False

    def _unseen(self, pieces: Sequence[_PathPiece]) -> Iterator[_PathPiece]:
        if not pieces or self._trials_left <= 0:
            return
        if self._try_without(pieces):
            yield from pieces
        elif len(pieces) > 1:
            yield from self._unseen(pieces[: len(pieces) // 2])
            yield from self._unseen(pieces[len(pieces) // 2 :])

    def _is_plain_bar(self, piece: _PathPiece) -> bool:
        inner, areas = piece.box, self._areas.overlapping(piece.box.grown(_SLACK))
        return len(piece.edits) <= _RECTANGLE_SEGMENTS and any(inner.width >= _SPANNING * box.width for box in areas)

    def remove_paths(self) -> int:
        """Returns the number of paths that were changed."""
        pieces = [
            _PathPiece(at, number, edits, box)
            for at, part in enumerate(self._parts)
            for number, path in enumerate(part.painted.paths)
            for edits, box in _pieces(path, self._areas)
        ]
        # A bar is a single rectangle or stroke as a rule. It spells nothing, and would fail every trial that it is in.
        unseen = list(self._unseen([piece for piece in pieces if not self._is_plain_bar(piece)]))
        for piece in unseen:
            self._parts[piece.part].painted.paths[piece.path].stream.replacements |= piece.edits
        return len({(piece.part, piece.path) for piece in unseen})
