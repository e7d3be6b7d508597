"""Turns recognised lines into spans, and maps the deskewed page back to the page as displayed."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import median_low
from typing import TYPE_CHECKING

from inspector.model import DOUBTFUL, Block, Box, Style
from inspector.page.judged_page import JudgedPage, Span

if TYPE_CHECKING:
    from inspector.ocr.lines.geometry import PlacedLine

# Sizes that are measured from ink vary by this share. Layout would take the larger ones for headings.
_SAME_SIZE = 0.12
_PROSE_WORDS = 3  # A line with so many words in lower case, and half of all, is running text.
_NARROW_SPACE, _WIDEST_SPACE = 0.3, 2  # In ems. A typist strikes two spaces after a sentence.
_SIZE_STEP = 0.5  # Points. Type comes in sizes of half a point.


def recognised_spans(lines: Sequence[PlacedLine], pixel: float, is_new: Callable[[Box], bool]) -> list[Span]:
    """The words of these lines that `is_new` accepts. One pixel of their picture is `pixel` points wide."""
    from inspector.ocr.lines.font_weight import are_bold

    sizes = _evened([line.size * pixel for line in lines])
    bold = are_bold([line.stroke for line in lines], sizes, [len(line.line.text) for line in lines])
    spans: list[Span] = []
    for line, size, is_bold in zip(lines, sizes, bold, strict=True):
        words = _words(line, Style(size=size, bold=is_bold, engine=line.line.engine), pixel)
        for are_new, own in itertools.groupby(words, lambda word: is_new(word.box)):
            phrases = _phrases(own, size) if are_new else []
            spans += _with_spaces(phrases, size) if _is_running_text(line) else phrases
    return spans


def _phrases(words: Iterable[Span], size: float) -> list[Span]:
    phrases: list[list[Span]] = []
    for word in words:
        if not (phrases and _continues(phrases[-1][-1], word, size)):
            phrases.append([])
        phrases[-1].append(word)
    return list(map(_joined, phrases))


def _is_running_text(line: PlacedLine) -> bool:
    words = line.line.words
    return not line.angle and sum(word.text[0].islower() for word in words) >= max(_PROSE_WORDS, len(words) / 2)


def _with_spaces(phrases: Sequence[Span], size: float) -> list[Span]:
    """Each phrase drawn out over the space after it. A typewriter's spaces would pass for the gaps between cells."""
    spaced = list(phrases)
    for at, (one, after) in enumerate(itertools.pairwise(phrases)):
        if _NARROW_SPACE * size < after.box.x0 - one.box.x1 < _WIDEST_SPACE * size:
            spaced[at] = one._replace(box=one.box._replace(x1=after.box.x0 - _NARROW_SPACE * size))
    return spaced


def _joined(words: Sequence[Span]) -> Span:
    return words[0]._replace(
        text="".join(word.text for word in words),
        box=Box.around(word.box for word in words),
        confidence=min(word.confidence or 0 for word in words),
        split=lambda: words,
    )


def _words(line: PlacedLine, style: Style, pixel: float) -> Iterator[Span]:
    x, y = (coordinate * pixel for coordinate in line.origin)
    for word in line.line.words:
        box = word.box.scaled(pixel)
        origin = {0: (box.x0, y), 90: (x, box.y0), 180: (box.x1, y), 270: (x, box.y1)}[line.angle]
        yield Span(word.text, box, origin, style, line.angle, confidence=round(word.confidence, 2), region=line.region)


def _continues(last: Span, span: Span, size: float) -> bool:
    """Whether a word joins the span before it. A doubtful word is a span of its own, to be marked."""
    sure = min(last.confidence or 0, span.confidence or 0) >= DOUBTFUL
    return sure and last.box.grown(size).overlap(span.box) > 0


def _near(centre: float, sizes: Sequence[float]) -> list[float]:
    return [size for size in sizes if abs(size - centre) <= max(_SAME_SIZE * centre, _SIZE_STEP / 2)]


def _evened(sizes: Sequence[float]) -> list[float]:
    """Each size replaced by the median of its cluster. The cluster with the most lines is formed first."""
    evened: dict[float, float] = {}
    while left := [size for size in sizes if size not in evened]:
        steps = sorted({round(size / _SIZE_STEP) * _SIZE_STEP for size in left})
        centre = median_low(_near(max(steps, key=lambda step: len(_near(step, left))), left))
        evened |= dict.fromkeys(_near(centre, left), round(centre, 1))
    return [evened[size] for size in sizes]


def reskewed(box: Box, page: JudgedPage) -> Box:
    """The box, on the page as displayed, around a box of the deskewed page."""
    cosine, sine = math.cos(math.radians(page.skew)), math.sin(math.radians(page.skew))
    across, down = (box.x0 + box.x1 - page.width) / 2, (box.y0 + box.y1 - page.height) / 2
    x, y = page.width / 2 + across * cosine - down * sine, page.height / 2 + across * sine + down * cosine
    width, height = box.width * cosine + box.height * abs(sine), box.height * cosine + box.width * abs(sine)
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def reskewed_blocks(blocks: Sequence[Block], page: JudgedPage) -> list[Block]:
    """The blocks with their recognised text where it lies on the skewed page."""

    def reskew(block: Block) -> Block:
        runs = tuple(
            run._replace(box=reskewed(run.box, page)) if run.box and run.confidence is not None else run
            for run in block.runs
        )
        if runs == block.runs:
            return block
        cells = tuple(cell._replace(box=cell.box and reskewed(cell.box, page)) for cell in block.cells)
        return block._replace(runs=runs, cells=cells, box=block.box and reskewed(block.box, page))

    return list(map(reskew, blocks))
