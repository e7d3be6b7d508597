"""A block's text as the window shows it: with the layers that exports leave out, but without redacted words."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from inspector.model import Block, Layer, Page
from inspector.model.joining import Piece, block_pieces, cell_pieces
from inspector.model.packed_tables import packed_runs
from inspector.text.words import is_right_to_left

CONCEALED = "\xa0left\xa0out:\xa0failed\xa0redaction\xa0"
# Replaces characters that are drawn but must not be found or copied. Cleaned text never contains it.
MASK = "\0"
_DIRECTION_SAMPLE = 500  # A text runs in the direction of most of its first so many characters.
_ALL = frozenset(Layer)
_INVISIBLE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\xa0\xad\u034f\u061c\u2000-\u200f\u2028-\u202f\u205f-\u206f\ud800-\udfff"
    r"\ufb00-\ufb06\ufeff\U000e0000-\U000e007f]"
)
ESCAPE = re.compile("⟨U\\+[0-9A-F]{4,5}⟩")


class ViewOptions(NamedTuple):
    """The user's choices of what to see."""

    raw: bool = False  # The text before cleaning.
    repeats: bool = False  # The page numbers and repeated headers of pages.
    originals: frozenset[str] = frozenset()  # The ids of the blocks of recognised pages that show their text layer.
    revealed: frozenset[str] = frozenset()  # The ids of the blocks whose redacted text was clicked.


class Cursor(NamedTuple):
    """A place between two characters. A block that is not a table is one cell. Cursors sort in reading order."""

    part: int
    block: int
    cell: int = 0
    offset: int = 0

    @property
    def cell_start(self) -> Cursor:
        return Cursor(self.part, self.block, self.cell)

    @property
    def block_start(self) -> Cursor:
        return Cursor(self.part, self.block)


class TextRange(NamedTuple):
    start: Cursor
    stop: Cursor


class DisplayText(NamedTuple):
    """The text of a block, or of one cell of a table."""

    text: str
    plain: str  # The same with redacted text masked, for finding and copying.
    starts: Sequence[int]  # The offset of each piece, followed by the length of the text.
    runs: Sequence[int]  # The position of each piece's run in the block.

    @property
    def right_to_left(self) -> bool:
        return not self.plain.isascii() and is_right_to_left(self.plain[:_DIRECTION_SAMPLE])

    def pieces(self, start: int, stop: int) -> Iterator[tuple[int, int, int]]:
        """The start, stop and run of each piece, cut to this range."""
        for at in range(max(bisect_right(self.starts, start) - 1, 0), len(self.runs)):
            if self.starts[at] >= stop:
                return
            yield max(self.starts[at], start), min(self.starts[at + 1], stop), self.runs[at]

    def run_at(self, offset: int) -> int | None:
        return self.runs[min(bisect_right(self.starts, offset), len(self.runs)) - 1] if self.runs else None


def make_visible(text: str) -> str:
    """The text with its invisible characters and ligatures spelled out."""
    return _INVISIBLE.sub(lambda match: f"⟨U+{ord(match[0]):04X}⟩", text)


def _conceal(block: Block, pieces: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """Replace each stretch of redacted runs with one label, which does not give away its length."""
    within = False
    for text, index in pieces:
        redacted = block.runs[index].layer is Layer.REDACTED
        if not redacted or not within:
            yield (" " if text[0].isspace() else "") + CONCEALED if redacted else text, index
        within = redacted or (within and text.isspace())


def display_text(block: Block, cell: int, view_options: ViewOptions, page: Page | None) -> DisplayText:
    runs, found = block.runs, list[Piece]()
    if (packed := packed_runs(block)) and not view_options.raw:  # A screen has hundreds of a sheet's cells.
        start, stop = packed.cells.starts[cell], packed.cells.starts[cell + 1]
        is_plain = stop == start + 1 and packed.templates[start].layer is not Layer.REDACTED
        if is_plain and (text := packed.text_between(start, stop).strip()):
            return DisplayText(text, text, (0, len(text)), (start,))
    if view_options.raw:
        indexes = range(block.cells[cell].start, block.cells[cell].stop) if block.cells else range(len(runs))
        found = [(make_visible(runs[index].raw), index) for index in indexes]
    else:
        found = cell_pieces(block, block.cells[cell], _ALL) if block.cells else block_pieces(block, _ALL)
    pieces = [(text, index) for text, index in found if text and index is not None]
    if page and not view_options.repeats and not view_options.raw:
        pieces = [(text, index) for text, index in pieces if not runs[index].left_out]
    if page and page.recognised and block.id in view_options.originals:
        pieces = [(text, index) for text, index in pieces if runs[index].confidence is None]
    elif page and page.recognised:
        pieces = [(text, index) for text, index in pieces if runs[index].layer is not Layer.GARBLED]
    secret = any(runs[index].layer is Layer.REDACTED for _, index in pieces)
    if secret and block.id not in view_options.revealed:
        pieces = list(_conceal(block, pieces))
    plain = text = "".join([text for text, _ in pieces])
    if secret:
        plain = "".join([MASK * len(text) if runs[at].layer is Layer.REDACTED else text for text, at in pieces])
    return DisplayText(text, plain, [0, *accumulate([len(text) for text, _ in pieces])], [index for _, index in pieces])


def plain_texts(block: Block, view_options: ViewOptions, page: Page | None) -> Iterator[str]:
    """`display_text(...).plain` for each cell. A cell that is one run is passed on as it is, in a tenth of the time."""
    if not block.cells or page:
        yield from (display_text(block, cell, view_options, page).plain for cell in range(len(block.cells) or 1))
        return
    spans: Iterable[tuple[int, int]]
    if packed := packed_runs(block):
        texts = packed.raw_texts() if view_options.raw else packed.texts()
        runs, spans = packed.templates, pairwise(packed.cells.starts)
    else:
        texts = [run.raw if view_options.raw else run.text for run in block.runs]
        runs, spans = block.runs, ((cell.start, cell.stop) for cell in block.cells)
    shown, redacted = make_visible if view_options.raw else str.strip, Layer.REDACTED
    for cell, (start, stop) in enumerate(spans):
        if stop == start + 1 and runs[start].layer is not redacted:
            yield shown(texts[start])
        else:
            yield display_text(block, cell, view_options, page).plain
