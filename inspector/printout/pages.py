"""Where a document's text lies on its printed pages."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from inspector.intake import Source
from inspector.model import Box


class PaperSize(NamedTuple):
    """In points."""

    width: float
    height: float


class PrintedText(NamedTuple):
    """As much of a block, or of a table's cell, as lies on one page. The first three fields are positions."""

    part: int
    block: int
    cell: int
    page: int
    box: Box


class Printout:
    """The places are kept in arrays, which cross from a worker in one quick step however many there are."""

    def __init__(
        self,
        source: Source,
        sizes: Sequence[PaperSize],
        texts: Iterable[PrintedText],
        masks: Mapping[int, Sequence[Box]],
        first_pages: Mapping[int, int],
    ) -> None:
        """`texts` come in the document's order."""
        self.source, self.sizes = source, sizes
        self.masks = masks  # By page number, the boxes of the words that must not be shown.
        self.first_pages = first_pages  # By a part's position, the page of each part that has one to itself.
        self._numbers, self._edges = array("i"), array("f")
        self._by_page = [array("i") for _ in sizes]
        for at, text in enumerate(texts):
            self._numbers.extend((text.part, text.block, text.cell, text.page))
            self._edges.extend(text.box)
            self._by_page[text.page - 1].append(at)

    def on_page(self, number: int) -> list[PrintedText]:
        return [self._text(at) for at in self._by_page[number - 1]]

    def page_of(self, part: int, block: int, cell: int) -> int:
        """Where this text starts. Text that was not printed counts as lying with the text before it."""
        if part in self.first_pages:
            return self.first_pages[part]
        places = range(len(self._numbers) // 4)
        at = bisect_left(places, (part, block, cell), key=self._position)
        if at and at == bisect_right(places, (part, block, cell), key=self._position) and (block or cell):
            at -= 1
        return self._text(min(at, len(places) - 1)).page if places else 1

    def _position(self, at: int) -> tuple[int, int, int]:
        text = self._text(at)
        return text.part, text.block, text.cell

    def _text(self, at: int) -> PrintedText:
        part, block, cell, page = self._numbers[4 * at : 4 * at + 4]
        return PrintedText(part, block, cell, page, Box(*self._edges[4 * at : 4 * at + 4]))
