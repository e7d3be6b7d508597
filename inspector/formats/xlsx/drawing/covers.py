"""Which words a shape lies over. Their places are estimated from their cell and their font."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.checks.visibility import Extent, Patch
from inspector.formats.ooxml.drawing.font_metrics import font_metrics
from inspector.formats.xlsx.styles import CellAlignment, CellFont
from inspector.model import Box

_WORD = re.compile(r"\S+|\n")
_PADDING, _INDENT = 2, 7  # In points: between a cell's edge and its text, and for each step of an indent.
# A word is covered if a shape takes this much of its width, and of the band of its line in which the letters are.
_COVERED_WIDTH, _COVERED_HEIGHT, _LETTER_BAND = 0.6, 0.7, 0.5
_HIGHEST_BAR = 2.5  # In lines of text. A higher shape is a box.
_ACROSS = {"center": 0.5, "centerContinuous": 0.5, "distributed": 0.5, "right": 1}
_DOWN = {"top": 0, "center": 0.5, "distributed": 0.5, "justify": 0}


class SheetCover(NamedTuple):
    """An opaque shape or picture."""

    box: Box
    patch: Patch


class SheetTextFrame(NamedTuple):
    """Where a text is set, and how."""

    box: Box
    room: Box  # Where it can show. A cell's text runs on over empty neighbours.
    font: CellFont
    alignment: CellAlignment


class CoveredWord(NamedTuple):
    start: int
    stop: int
    patch: Patch


def _word_boxes(text: str, frame: SheetTextFrame) -> Iterator[tuple[re.Match[str], Box]]:
    metrics, size, alignment = font_metrics(frame.font.name or "Calibri", False), frame.font.size, frame.alignment
    margin = _PADDING + _INDENT * alignment.indent
    room, space = frame.box.width - _PADDING - margin, metrics.width(" ") * size
    lines: list[list[tuple[re.Match[str], float, float]]] = [[]]
    x, end = 0.0, 0
    for word in _WORD.finditer(text):
        width = metrics.width(word[0]) * size
        x, end = x + space * (word.start() - end), word.end()
        if alignment.wraps and (word[0] == "\n" or (lines[-1] and x + width > room)):
            lines.append([])
            x = 0
        if word[0] != "\n":
            lines[-1].append((word, x, x + width))
            x += width
    # A row whose height is not stored grows with its text, so the lines are kept within the cell.
    height = min(metrics.line_height * size, frame.box.height / len(lines))
    top = frame.box.y0 + (frame.box.height - height * len(lines)) * _DOWN.get(alignment.down, 1)
    share = _ACROSS.get(alignment.across, 0)
    for at, line in enumerate(lines):
        left = frame.box.x0 + (_PADDING if share else margin) + (room - max((x1 for *_, x1 in line), default=0)) * share
        middle, reach = top + (at + 0.5) * height, height * _LETTER_BAND / 2
        yield from ((word, Box(left + x0, middle - reach, left + x1, middle + reach)) for word, x0, x1 in line)


def _cover_of(word: Box, covers: Sequence[SheetCover], size: float) -> Patch | None:
    for cover in reversed(covers):
        across = min(word.x1, cover.box.x1) - max(word.x0, cover.box.x0)
        down = min(word.y1, cover.box.y1) - max(word.y0, cover.box.y0)
        if across >= _COVERED_WIDTH * word.width and down >= _COVERED_HEIGHT * word.height:
            return cover.patch._replace(extent=Extent.BAR if cover.box.height <= _HIGHEST_BAR * size else Extent.BOX)
    return None


def covered_words(text: str, frame: SheetTextFrame, covers: Sequence[SheetCover]) -> list[CoveredWord]:
    """`covers` are in the order of painting. Words that do not fit their room are covered if all the others are."""
    found, shown = [], 0
    for word, box in _word_boxes(text, frame) if frame.box.area else ():
        box = box._replace(x0=max(box.x0, frame.room.x0), x1=min(box.x1, frame.room.x1))
        if box.width > _PADDING:
            shown += 1
            if patch := _cover_of(box, covers, frame.font.size):
                found.append(CoveredWord(word.start(), word.end(), patch))
    if found and len(found) == shown:
        return [found[0]._replace(start=0, stop=len(text))]
    return found
