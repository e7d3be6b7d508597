"""Where each word of the text lies on the page in view, for selecting on the page and for marking matches."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from inspector.gui.state.background_task import CancelToken
from inspector.gui.state.contents import Contents
from inspector.gui.state.display_text import Cursor, TextRange, ViewOptions, display_text
from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.printout.pages import PrintedText
from inspector.text.scripts import UNSPACED_RANGES
from inspector.text.words import is_right_to_left, letters_and_digits

# In a script without spaces each character is a word. Masked characters are in no word.
_WORD = rf"[{UNSPACED_RANGES}]|[^\s\0{UNSPACED_RANGES}]+"
_MOST_WORDS = 20_000  # Several times a dense page. With more, each move of the mouse would take too long.


class PlacedWord(NamedTuple):
    box: Box
    start: Cursor
    text: str

    @property
    def stop(self) -> Cursor:
        return self.start._replace(offset=self.start.offset + len(self.text))


class _TextArea(NamedTuple):
    """A stretch of a cell's text, and the box that holds it."""

    box: Box
    start: Cursor
    text: str
    cell_text: str
    is_line: bool  # The place of a word in it can then be estimated from its place in the text.


def _share(box: Box, text: str, start: int, stop: int) -> Box:
    """The part of a line's box that these of its characters take, if all are equally wide."""
    first, last = start / len(text), stop / len(text)
    if box.height > box.width and len(text) > 3:
        return box._replace(y0=box.y0 + first * box.height, y1=box.y0 + last * box.height)
    if is_right_to_left(text):
        first, last = 1 - last, 1 - first
    return box._replace(x0=box.x0 + first * box.width, x1=box.x0 + last * box.width)


def _place(area: _TextArea, drawn: SpatialIndex[tuple[Box, str]]) -> Iterator[PlacedWord]:
    """A word gets the box of the same word drawn in its area. A scan draws none, so there the boxes are estimated."""
    boxes: dict[str, deque[Box]] = defaultdict(deque)
    for box, text in drawn.overlapping(area.box):
        if area.box.contains((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2):
            boxes[letters_and_digits(text) or text].append(box)
    trimmed = area.text.strip()
    indent = area.text.find(trimmed)
    for word in re.finditer(_WORD, area.text):
        start = area.start._replace(offset=area.start.offset + word.start())
        if same := boxes.get(letters_and_digits(word[0]) or word[0]):
            yield PlacedWord(same.popleft(), start, word[0])
        elif area.is_line:
            yield PlacedWord(_share(area.box, trimmed, word.start() - indent, word.end() - indent), start, word[0])


def _own_areas(contents: Contents, view_options: ViewOptions, part: int) -> Iterator[_TextArea]:
    for at, block in enumerate(contents.parts[part].blocks):
        for cell in range(len(block.cells) or 1):
            display = display_text(block, cell, view_options, contents.page(part))
            for start, stop, run in display.pieces(0, len(display.plain)):
                if box := block.runs[run].box:
                    yield _TextArea(box, Cursor(part, at, cell, start), display.plain[start:stop], display.plain, True)


def _printed_areas(
    contents: Contents, view_options: ViewOptions, printed: Sequence[PrintedText]
) -> Iterator[_TextArea]:
    for one in printed:
        text = display_text(contents.parts[one.part].blocks[one.block], one.cell, view_options, None).plain
        yield _TextArea(one.box, Cursor(one.part, one.block, one.cell), text, text, False)


class PageWords(NamedTuple):
    words: Sequence[PlacedWord] = ()  # In reading order.
    cells: Sequence[tuple[Cursor, str]] = ()  # The start and the text of each block or cell that has words here.

    def at(self, x: float, y: float) -> PlacedWord | None:
        return next((word for word in self.words if word.box.contains(x, y)), None)

    def nearest(self, x: float, y: float) -> PlacedWord | None:
        """A word on the same line is preferred to a nearer one above or below."""

        def distance(word: PlacedWord) -> float:
            box = word.box
            return max(box.x0 - x, x - box.x1, 0) + 20 * max(box.y0 - y, y - box.y1, 0)

        return min(self.words, key=distance, default=None)

    def boxes(self, span: TextRange) -> list[Box]:
        first = bisect_right(self.words, span.start, key=lambda word: word.stop)
        stop = bisect_left(self.words, span.stop, key=lambda word: word.start)
        return [_clipped(word, span) for word in self.words[first:stop]]

    def matches(self, pattern: re.Pattern[str]) -> Iterator[TextRange]:
        for cell, text in self.cells:
            for found in pattern.finditer(text):
                yield TextRange(cell._replace(offset=found.start()), cell._replace(offset=found.end()))


def _clipped(word: PlacedWord, span: TextRange) -> Box:
    start, stop = max(span.start, word.start).offset, min(span.stop, word.stop).offset
    whole = stop - start == len(word.text)
    return word.box if whole else _share(word.box, word.text, start - word.start.offset, stop - word.start.offset)


def place_words(
    contents: Contents,
    view_options: ViewOptions,
    page: int | Sequence[PrintedText],
    drawn: Sequence[tuple[Box, str]],
    token: CancelToken,
) -> PageWords:
    """`page` is the position of a page's part, or what is printed on a page. `drawn` has the words that it draws."""
    if isinstance(page, int):
        areas = list(token.watch(_own_areas(contents, view_options, page)))
    else:
        areas = list(token.watch(_printed_areas(contents, view_options, page)))
    index = SpatialIndex((box, (box, text)) for box, text in drawn)
    words = (word for area in token.watch(areas) for word in _place(area, index))
    cells = {area.start.cell_start: area.cell_text for area in areas}
    return PageWords(list(islice(words, _MOST_WORDS)), list(cells.items()))
