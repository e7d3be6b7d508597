"""Giving blocks and cells their `text`. Only callers of the API need it, so the pipeline saves the time."""

from __future__ import annotations

from dataclasses import replace

from inspector.model.blocks import Block, Cell, Layer
from inspector.model.document import ExtractedDocument, Part
from inspector.model.joining import cell_text
from inspector.model.packed_tables import PackedCells, packed_runs


class _CellsWithTexts(PackedCells):
    """The cells of a sheet stay packed, and each gets its text when it is asked for."""

    def __init__(self, cells: PackedCells, block: Block, include: frozenset[Layer]) -> None:
        vars(self).update(vars(cells))
        self._block, self._include = block, include

    def _item(self, index: int) -> Cell:
        cell = super()._item(index)
        return cell._replace(text=cell_text(self._block, cell, self._include))


def block_with_texts(block: Block, include: frozenset[Layer]) -> Block:
    if packed := packed_runs(block):
        return block._replace(cells=_CellsWithTexts(packed.cells, block, include), include=include)
    if not block.cells:
        return block._replace(include=include) if include else block
    cells = tuple([cell._replace(text=cell_text(block, cell, include)) for cell in block.cells])
    return block._replace(cells=cells, include=include)


def part_with_texts(part: Part, include: frozenset[Layer]) -> Part:
    return replace(part, blocks=tuple([block_with_texts(block, include) for block in part.blocks]))


def with_texts(document: ExtractedDocument) -> ExtractedDocument:
    return replace(document, all_parts=tuple(part_with_texts(part, document.include) for part in document.all_parts))
