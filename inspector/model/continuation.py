"""Joins what a page break cuts: text, code, a list or a table that goes on becomes one, and nothing interrupts it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from inspector.model.blocks import Block, BlockKind, Cell, Layer, Run
from inspector.model.document import ExtractedDocument
from inspector.model.joining import block_pieces, block_text, cell_text, join_blocks
from inspector.model.packed_tables import PackedRuns, packed_runs, with_packed
from inspector.model.parts import with_parts
from inspector.model.sheets import SheetAxes

_by_row = attrgetter("row")


class BlockShare(NamedTuple):
    """The text of a page's block within a joined block. The header that a table repeats is no part of it."""

    block: Block
    at: int  # Where it starts in the joined block's text.
    skipped: int  # Where it starts in its own block's text.
    length: int


class JoinedDocument(NamedTuple):
    document: ExtractedDocument  # Each joined block is in the part where it starts, under its first block's id.
    shares: dict[str, list[BlockShare]]  # By the id of each joined block.
    displaced: set[str]  # The blocks that now stand elsewhere than in the order of the pages.


def is_aside(block: Block) -> bool:
    """Whether a block stands outside the flow of a page's text, as a header, a footnote or hidden text does."""
    if block.kind in (BlockKind.FOOTNOTE, BlockKind.COMMENT):
        return True
    layers = {run.layer for run in block.runs}
    return bool(layers) and Layer.BODY not in layers and (Layer.FURNITURE in layers or Layer.REDACTED not in layers)


def _row_texts(table: Block) -> Iterator[list[str]]:
    for _, cells in groupby(table.cells, _by_row):
        yield ["".join(cell_text(table, cell).split()) for cell in cells]


def _top_texts(table: Block, rows: int) -> list[str]:
    return sorted(text for row in islice(_row_texts(table), rows) for text in row if text)


def repeated_rows(first: Block, later: Block) -> int:
    """How many rows at the top of a table's later piece repeat those at the top of its first piece."""
    # The same header of several rows may have its cells merged differently on two pages.
    marked = max((cell.row + cell.row_span for cell in later.cells if cell.header), default=0)
    if marked > 1 and _top_texts(first, marked) == _top_texts(later, marked):
        return marked
    count = 0
    for one, other in zip(_row_texts(first), _row_texts(later), strict=False):
        if one != other:
            break
        count += 1
    # Only the rows that are marked as a header are left out, or else the first. Rows of data may be equal by chance.
    marked = max((cell.row + cell.row_span for cell in first.cells if cell.header and cell.row < count), default=1)
    # A row of units under the header has no label.
    marked += marked < count and not next(islice(_row_texts(first), marked, None))[0]
    count = min(count, max(marked, *(cell.row_span for cell in first.cells if not cell.row)))
    return 0 if any(cell.row < count < cell.row + cell.row_span for cell in later.cells) else count


def _joined_packed(chain: Sequence[Block], include: Set[Layer]) -> tuple[Block, list[BlockShare]] | None:
    packed = list(filter(None, map(packed_runs, chain)))
    if len(packed) < len(chain):
        return None
    shares, at = [], 0
    for piece in chain:
        if length := len(block_text(piece, include)):
            shares.append(BlockShare(piece, at, 0, length))
            at += length + 1
    return with_packed(chain[0], PackedRuns.joined(packed)), shares


def _row_length(table: Block, row: Sequence[tuple[Cell, Sequence[Run]]], include: Set[Layer]) -> int:
    """How much of a table's text a row takes, with its line end."""
    text = block_text(table.with_cells((cell._replace(row=0), runs) for cell, runs in row), include)
    return len(text) + bool(text)


def _join_cut_row(
    contents: list[tuple[Cell, Sequence[Run]]], piece: Block, rest: Sequence[Cell], include: Set[Layer]
) -> int:
    """Add the rest of a row to the last cells of `contents`. Returns by how much that shortens the table's text.

    Layout has put a space at the start of each cell that needs one.
    """
    halves = contents[-len(rest) :], [(cell, piece.runs_of(cell)) for cell in rest]
    row: list[tuple[Cell, Sequence[Run]]] = []
    for (cell, end), (_, start) in zip(*halves, strict=True):
        row.append((cell, [*end, *start]))
    contents[-len(rest) :] = row
    return sum(_row_length(piece, half, include) for half in halves) - _row_length(piece, row, include)


def _joined_table(chain: Sequence[Block], include: Set[Layer]) -> tuple[Block, list[BlockShare]]:
    if whole_packed := _joined_packed(chain, include):
        return whole_packed
    first = chain[0]
    contents: list[tuple[Cell, Sequence[Run]]] = []
    shares = []
    rows = at = 0
    for piece in chain:
        repeated = 0 if piece is first or not piece.page else repeated_rows(first, piece)
        # A browser draws a table's frame down to the page's foot, which leaves an empty row with no columns.
        last = piece.cells[-1]
        ends_page = piece.page is not None and piece is not chain[-1]
        is_filler = ends_page and last.column_span == piece.shape[1] > 1 and not piece.runs_of(last)
        cells = [cell for cell in piece.cells[: -1 if is_filler else None] if cell.row >= repeated]
        whole = len(block_text(piece, include))
        length = whole if not repeated else len(block_text(piece._replace(cells=tuple(cells)), include)) if cells else 0
        rest = [cell for cell in cells if cell.row == repeated] if piece.page and piece.tight else []
        if rest and [cell.column for cell, _ in contents[-len(rest) :]] == [cell.column for cell in rest]:
            length -= _join_cut_row(contents, piece, rest, include)
            cells, repeated = cells[len(rest) :], repeated + 1
        if length > 0:
            shares.append(BlockShare(piece, at, whole - length, length))
            at += length + 1
        contents += [
            (cell._replace(row=cell.row - repeated + rows, header=cell.header and piece is first), piece.runs_of(cell))
            for cell in cells
        ]
        rows += piece.shape[0] - repeated - is_filler * last.row_span
    axes = first.axes and SheetAxes.joined([piece.axes for piece in chain if piece.axes])
    return first.with_cells(contents)._replace(axes=axes), shares


def _shown_runs(block: Block, include: Set[Layer]) -> list[Run]:
    """Runs that give exactly the block's text. Those of a block with a redaction have no links, which may repeat it."""
    linked = Layer.REDACTED in include or all(run.layer is not Layer.REDACTED for run in block.runs)
    runs = [(text, Run(text) if at is None else block.runs[at]) for text, at in block_pieces(block, include)]
    return [
        run._replace(text=text, layer=Layer.BODY, left_out=False, link=run.link if linked else None)
        for text, run in runs
    ]


def _joined_text(chain: Sequence[Block], include: Set[Layer]) -> tuple[Block, list[BlockShare]]:
    runs: list[Run] = []
    shares = []
    at = 0
    for piece in chain:
        if own := _shown_runs(piece, include):
            if runs and not piece.tight:
                runs.append(Run("\n" if piece.kind is BlockKind.CODE else " "))
                at += 1
            shares.append(BlockShare(piece, at, 0, sum(len(run.text) for run in own)))
            runs += own
            at += shares[-1].length
    return chain[0]._replace(runs=tuple(runs)), shares


def _chains(document: ExtractedDocument) -> dict[str, list[Block]]:
    """All the pieces of each paragraph or table that is cut, by the id of each piece."""
    continued = {block.continues for block in document.blocks if block.continues}
    chains: dict[str, list[Block]] = {}
    for block in document.blocks if continued else ():
        if block.continues in chains or block.id in continued:
            chains[block.id] = chains.get(block.continues or "", [])
            chains[block.id].append(block)
    return chains


def whole_table(document: ExtractedDocument, table: Block) -> Block:
    """The table with its rows from all pages, given any of its pieces."""
    chain = _chains(document).get(table.id)
    return _joined_table(chain, document.include)[0] if chain else table


class _Joiner:
    """Takes the blocks in the order of the pages, and puts each into the part where it belongs after joining."""

    def __init__(self, document: ExtractedDocument) -> None:
        self._include, self._chains = document.include, _chains(document)
        self.parts: list[list[Block]] = [[] for _ in document.all_parts]
        self.changed: set[int] = set()
        self.shares: dict[str, list[BlockShare]] = {}
        self.displaced: set[str] = set()
        self._last: Block | None = None  # The last block of the flow, as it is on its page.
        self._last_part = 0  # Where that block was put.
        self._asides: list[tuple[int, Block]] = []  # Those since that block, each with its part.
        self._held: list[tuple[int, Block]] = []  # Those within the paragraph, list or table that is still open.

    def _put(self, part: int, block: Block) -> None:
        if chain := self._chains.get(block.id):
            if chain[0].id != block.id:
                self.changed.add(part)
                return
            whole, self.shares[block.id] = (_joined_table if block.cells else _joined_text)(chain, self._include)
            block = whole._replace(tight=block.tight)
            self.changed.add(part)
            if block.kind is BlockKind.FOOTNOTE:
                self.displaced.add(block.id)
        self.parts[part].append(block)

    def close(self) -> None:
        """End the open paragraph, list or table. What interrupted it follows it."""
        for part, block in self._held:
            self.displaced.add(block.id)
            self._put(max(part, self._last_part), block)
            self.changed |= {part, self._last_part}
        for part, block in self._asides:
            self._put(part, block)
        self._held, self._asides = [], []

    def start_file(self) -> None:
        """Nothing goes on from a file into its attachment."""
        self.close()
        self._last = None

    def add(self, part: int, block: Block) -> None:
        if block.page and is_aside(block):
            self._asides.append((part, block))
            return
        last, self._last = self._last, block
        in_list = last and last.page and last.kind is block.kind is BlockKind.LIST_ITEM and not block.continues
        if last and (block.continues == last.id or (in_list and (block.tight or block.page == last.page))):
            self._held += self._asides
            self._asides = []
            self.changed |= {part, self._last_part} if part != self._last_part else set()
        else:
            self.close()
            self._last_part = part
        self._put(self._last_part, block)


def joined(document: ExtractedDocument) -> JoinedDocument:
    """The document as exports show it. It is the same object if no block carries another on."""
    if not any(block.page or block.continues for block in document.blocks):
        return JoinedDocument(document, {}, set())
    joiner = _Joiner(document)
    for number, part in enumerate(document.all_parts):
        if number and not part.reference.is_in(document.all_parts[number - 1].reference.attachments):
            joiner.start_file()
        for block in part.blocks:
            joiner.add(number, block)
    joiner.close()
    parts = [
        replace(part, blocks=tuple(blocks), text=join_blocks(blocks, document.include))
        if at in joiner.changed
        else part
        for at, (part, blocks) in enumerate(zip(document.all_parts, joiner.parts, strict=True))
    ]
    return JoinedDocument(with_parts(document, parts) if joiner.changed else document, joiner.shares, joiner.displaced)
