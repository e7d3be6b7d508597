"""Merges the blocks inside a table's cell or a note into the runs of one enclosing block."""

from __future__ import annotations

from collections.abc import Iterable

from inspector.formats.docx.context import StoryItem
from inspector.model import Block, BlockKind, DocumentWarning, Layer, Run


def _runs_of(block: Block, layer: Layer) -> Iterable[Run]:
    """A table within a table has a line for each row, and a tab between cells."""
    if not block.cells:
        return block.runs
    runs, row = [], block.cells[0].row
    for number, cell in enumerate(block.cells):
        if number and (cell.row != row or cell.stop > cell.start):
            runs.append(Run("\t" if cell.row == row else "\n", layer))
        runs += block.runs_of(cell)
        row = cell.row
    return runs


class BlockMerger:
    """Turns nested blocks into runs. Warnings, pictures and notes are kept aside, to follow the enclosing block."""

    def __init__(self) -> None:
        self._warnings: list[StoryItem] = []
        self._following: list[StoryItem] = []

    def merge(self, items: Iterable[StoryItem], layer: Layer) -> list[Run]:
        runs: list[Run] = []
        warnings = self._warnings  # Where the next warning goes: a picture's warnings stay with the picture.
        for item in items:
            if isinstance(item, DocumentWarning):
                warnings.append(item)
            elif isinstance(item, Block) and item.kind is not BlockKind.IMAGE:
                if runs:
                    runs.append(Run("\n", layer))
                runs += _runs_of(item, layer)
                warnings = self._warnings
            else:
                self._following.append(item)
                warnings = self._following if isinstance(item, Block) else warnings
        return runs

    def piece(self, block: Block | None) -> list[StoryItem]:
        """A piece of a long table, then its warnings. Pictures and notes wait for the last piece."""
        warnings, self._warnings = self._warnings, []
        return [*filter(None, [block]), *warnings]

    def finish(self, block: Block | None) -> list[StoryItem]:
        """The enclosing block, then its warnings, then the pictures and notes that it held."""
        return [*self.piece(block), *self._following]
