"""A sheet's cells and runs, packed into a few arrays.

As tuples, a million cells take half a gigabyte, and longer to send between processes than to parse. These sequences
make each `Cell` and `Run` when it is asked for, so any code can read them. Code that visits every block of a document
uses the functions at the end, which make none.
"""

from __future__ import annotations

from abc import abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, TypeVar, overload

from inspector.model.blocks import Block, Cell, Run
from inspector.model.reasons import Reason
from inspector.model.sheets import SheetAxes, cell_name

T = TypeVar("T")


class CellSpan(NamedTuple):
    rows: int = 1
    columns: int = 1


_SINGLE = CellSpan()
# The separator keeps packed texts apart. Inside a text it becomes the stand-in. Cleaning removes either of them.
_SEPARATOR, _STAND_IN = "\0", "\x01"
_SPLIT_LENGTH = 200_000  # Characters. Splitting a longer text in one step would hold the GIL and stall a window.


class _Packed(Sequence[T]):
    """It behaves as the tuple of its items does."""

    @abstractmethod
    def _item(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...

    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        chosen = range(len(self))[index]
        return self._item(chosen) if isinstance(chosen, int) else tuple(map(self._item, chosen))

    def __iter__(self) -> Iterator[T]:
        return map(self._item, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, _Packed | tuple) and tuple(self) == tuple(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


class PackedCells(_Packed[Cell]):
    def __init__(
        self,
        rows: Sequence[int],
        columns: Sequence[int],
        starts: Sequence[int],
        spans: Mapping[int, CellSpan],
        header_rows: int,
    ) -> None:
        """`starts` has each cell's first run, and then the number of runs. `spans` has the merged cells by index."""
        self.rows, self.columns, self.starts = array("I", rows), array("I", columns), array("I", starts)
        self.spans, self.header_rows = spans, header_rows

    def __len__(self) -> int:
        return len(self.rows)

    def _item(self, index: int) -> Cell:
        row, span = self.rows[index], self.spans.get(index, _SINGLE)
        start, stop = self.starts[index], self.starts[index + 1]
        return Cell(row, self.columns[index], span.rows, span.columns, row < self.header_rows, None, start, stop)

    def row_slices(self) -> Iterator[slice]:
        """The indexes of each row's cells."""
        edges = [bisect_left(self.rows, row) for row in range(self.rows[-1] + 2)]
        return (slice(start, stop) for start, stop in pairwise(edges))


class PackedRuns(_Packed[Run]):
    def __init__(
        self,
        texts: Sequence[str],
        templates: Sequence[Run],
        cells: PackedCells,
        axes: SheetAxes,
        originals: Mapping[int, str] | None = None,
    ) -> None:
        """Each run is its template with its text, and its cell's name as the source. Most share a few templates."""
        self._text = _SEPARATOR.join(texts)
        if self._text.count(_SEPARATOR) >= len(texts):
            self._text = _SEPARATOR.join([text.replace(_SEPARATOR, _STAND_IN) for text in texts])
        self.templates, self.cells, self.axes = templates, cells, axes
        self.distinct = tuple({id(template): template for template in templates}.values())
        self.originals = originals or {}  # The texts before cleaning, by index, where that changed them.

    def __len__(self) -> int:
        return len(self.templates)

    @cached_property
    def _edges(self) -> Sequence[int]:
        return array("I", accumulate((len(text) + 1 for text in self.texts()), initial=0))

    @property
    def text(self) -> str:
        """All texts, with a space between them."""
        return self._text.replace(_SEPARATOR, " ")

    def _item(self, index: int) -> Run:
        cells, template = self.cells, self.templates[index]
        at = index if len(cells.rows) == len(self.templates) else bisect_right(cells.starts, index) - 1
        return Run(
            self._text[self._edges[index] : self._edges[index + 1] - 1],
            template.layer,
            source=cell_name(self.axes.rows[cells.rows[at]], self.axes.columns[cells.columns[at]]),
            style=template.style,
            reason=template.reason,
            link=template.link,
            original=self.originals.get(index),
        )

    def text_between(self, start: int, stop: int) -> str:
        """The texts of these runs, with nothing between them."""
        return self._text[self._edges[start] : self._edges[stop]].replace(_SEPARATOR, "")

    @property
    def is_plain(self) -> bool:
        """Whether each cell is one run and none is merged."""
        return len(self) == len(self.cells) and not self.cells.spans

    def texts(self) -> list[str]:
        texts, start = [], 0
        while (stop := self._text.find(_SEPARATOR, start + _SPLIT_LENGTH)) >= 0:
            texts += self._text[start:stop].split(_SEPARATOR)
            start = stop + 1
        texts += self._text[start:].split(_SEPARATOR)
        return texts

    def raw_texts(self) -> list[str]:
        texts = self.texts()
        for index, original in self.originals.items():
            texts[index] = original
        return texts

    def with_cleaned(self, texts: Sequence[str]) -> PackedRuns:
        originals = {at: raw for at, (raw, text) in enumerate(zip(self.texts(), texts, strict=True)) if raw != text}
        return PackedRuns(texts, self.templates, self.cells, self.axes, originals)

    @staticmethod
    def joined(pieces: Sequence[PackedRuns]) -> PackedRuns:
        """The pieces of a table as one."""
        rows, columns, starts = array("I"), array("I"), array("I", [0])
        spans: dict[int, CellSpan] = {}
        originals: dict[int, str] = {}
        above = 0
        for piece in pieces:
            runs_before = starts.pop()
            spans |= {len(rows) + at: span for at, span in piece.cells.spans.items()}
            originals |= {runs_before + at: text for at, text in piece.originals.items()}
            rows.extend([above + row for row in piece.cells.rows])
            columns.extend(piece.cells.columns)
            starts.extend([runs_before + start for start in piece.cells.starts])
            above += len(piece.axes.rows)
        return PackedRuns(
            list(chain.from_iterable(piece.texts() for piece in pieces)),
            list(chain.from_iterable(piece.templates for piece in pieces)),
            PackedCells(rows, columns, starts, spans, pieces[0].cells.header_rows),
            SheetAxes.joined([piece.axes for piece in pieces]),
            originals,
        )


def packed_runs(block: Block) -> PackedRuns | None:
    """The block's runs if they are packed, and its cells are still those that they were packed with."""
    runs, cells = block.runs, block.cells
    return (
        runs if type(runs) is PackedRuns and isinstance(cells, PackedCells) and cells.rows is runs.cells.rows else None
    )


def with_packed(block: Block, runs: PackedRuns) -> Block:
    return block._replace(runs=runs, cells=runs.cells, axes=runs.axes)


def run_kinds(block: Block) -> Sequence[Run]:
    """Runs that show which layers, reasons, styles and links occur in the block. Those of a sheet have no text."""
    return block.runs.distinct if type(block.runs) is PackedRuns else block.runs


def stored_cell_text(block: Block, cell: Cell) -> str:
    """The texts of a cell's runs, for a quick estimate of its size."""
    if type(block.runs) is PackedRuns:
        return block.runs.text_between(cell.start, cell.stop)
    return "".join([run.text for run in block.runs_of(cell)])


def first_run_with(block: Block, reason: Reason) -> int | None:
    """The position of the first run that has this reason."""
    runs = block.runs.templates if type(block.runs) is PackedRuns else block.runs
    return next((at for at, run in enumerate(runs) if run.reason is reason), None)


def stored_text(block: Block) -> str:
    """The texts of all the block's runs, for a quick search."""
    return block.runs.text if type(block.runs) is PackedRuns else "".join([run.text for run in block.runs])
