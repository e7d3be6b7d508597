"""From recognised lines to spans, and from the straightened page back to the page as displayed."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import TYPE_CHECKING

from inspector.model import DOUBTFUL, Block, Box, Style
from inspector.page.judged_page import JudgedPage, Span

if TYPE_CHECKING:
    from inspector.ocr.line_geometry import PlacedLine

# Sizes measured from ink scatter by this share, and layout would take the larger ones for headings.
_SAME_SIZE = 0.12
# Text of more than this times another's height, such as a watermark, can lie over it without being the same.
_OTHER_TYPE = 2.5
_BAND = 50  # In points: a few lines.


class BoxIndex:
    """Boxes by the bands of the page that they touch."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self._bands: dict[int, set[Box]] = defaultdict(set)
        for box in boxes:
            for band in self._touched(box):
                self._bands[band].add(box)

    def __bool__(self) -> bool:
        return bool(self._bands)

    @staticmethod
    def _touched(box: Box) -> range:
        # PDF 32000-1, annex C: no page is higher than 14,400 points.
        return range(int(max(box.y0, 0) // _BAND), int(min(box.y1, 14_400) // _BAND) + 1)

    def _near(self, box: Box) -> set[Box]:
        return {other for band in self._touched(box) for other in self._bands.get(band, ())}

    def cover(self, box: Box) -> float:
        """The share of a box that these boxes cover."""
        return sum(map(box.overlap, self._near(box))) / (box.area or 1)

    def cover_along(self, box: Box) -> float:
        """The share of a line's length that lines of a like size cover, however thick its box was drawn."""
        x, y, thickness = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2, min(box.width, box.height)
        inner = box.grown(-thickness / 4)
        middle = (
            Box(inner.x0, y - 0.5, inner.x1, y + 0.5)
            if box.width >= box.height
            else Box(x - 0.5, inner.y0, x + 0.5, inner.y1)
        )
        largest = _OTHER_TYPE * max(thickness, min(max(box.width, box.height), 8))
        alike = (other for other in self._near(box) if min(other.width, other.height) <= largest)
        return sum(middle.overlap(other.grown(thickness / 8)) for other in alike) / (middle.area or 1)


def scaled(box: Box, factor: float) -> Box:
    return Box(*(edge * factor for edge in box))


def recognised_spans(
    lines: Sequence[PlacedLine], point: float, new: Callable[[Box], bool], by_word: bool
) -> list[Span]:
    """The new words of these lines, on a picture whose pixels are `point` points wide."""
    spans: list[Span] = []
    for line, size in zip(lines, _evened([line.size * point for line in lines]), strict=True):
        first = len(spans)
        for span in _words(line, size, point):
            if not new(span.box):
                first = len(spans)
            elif not by_word and len(spans) > first and _continues(spans[-1], span, size):
                last = spans[-1]
                sure = min(last.confidence or 0, span.confidence or 0)
                spans[-1] = last._replace(
                    text=last.text + span.text, box=Box.around([last.box, span.box]), confidence=sure
                )
            else:
                spans.append(span)
    return spans


def _words(line: PlacedLine, size: float, point: float) -> Iterator[Span]:
    style = Style(size=size, engine=line.line.engine)
    x, y = line.origin[0] * point, line.origin[1] * point
    for word in line.line.words:
        box = scaled(word.box, point)
        origin = {0: (box.x0, y), 90: (x, box.y0), 180: (box.x1, y), 270: (x, box.y1)}[line.angle]
        yield Span(word.text, box, origin, style, line.angle, confidence=round(word.confidence, 2))


def _continues(last: Span, span: Span, size: float) -> bool:
    """A doubtful word is a span of its own, so that it can be marked."""
    sure = min(last.confidence or 0, span.confidence or 0) >= DOUBTFUL
    return sure and last.box.grown(size).overlap(span.box) > 0


def _evened(sizes: Sequence[float]) -> list[float]:
    """Each size replaced by that of its cluster, the largest cluster first."""
    evened: dict[float, float] = {}
    while left := [size for size in sizes if size not in evened]:
        steps = {round(size * 2) / 2 for size in left}
        clusters = (
            [size for size in left if abs(size - step) <= max(_SAME_SIZE * step, 0.25)] for step in sorted(steps)
        )
        cluster = max(clusters, key=len)
        evened |= dict.fromkeys(cluster, round(median(cluster), 1))
    return [evened[size] for size in sizes]


def tilted(box: Box, sheet: JudgedPage) -> Box:
    """The box, on the page as displayed, around a box of the straightened page."""
    cosine, sine = math.cos(math.radians(sheet.skew)), math.sin(math.radians(sheet.skew))
    across, down = (box.x0 + box.x1 - sheet.width) / 2, (box.y0 + box.y1 - sheet.height) / 2
    x, y = sheet.width / 2 + across * cosine - down * sine, sheet.height / 2 + across * sine + down * cosine
    width, height = box.width * cosine + box.height * abs(sine), box.height * cosine + box.width * abs(sine)
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def tilted_back(blocks: Sequence[Block], sheet: JudgedPage) -> list[Block]:
    """The blocks with their recognised text where it lies on the skewed page."""

    def tilt(block: Block) -> Block:
        runs = tuple(
            run._replace(box=tilted(run.box, sheet)) if run.box and run.confidence is not None else run
            for run in block.runs
        )
        if runs == block.runs:
            return block
        cells = tuple(cell._replace(box=cell.box and tilted(cell.box, sheet)) for cell in block.cells)
        return block._replace(runs=runs, cells=cells, box=block.box and tilted(block.box, sheet))

    return list(map(tilt, blocks))
