"""The text that the checks look at, and the way back from a finding to its place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Box, Run
from inspector.model.joining import in_text
from inspector.model.packed_tables import packed_runs
from inspector.model.reasons.pages import Garbled


class Excerpt(NamedTuple):
    """A block's visible text before cleaning, which would take bytes out of mojibake."""

    block: Block
    text: str

    def boxes(self, start: int, stop: int) -> list[Box]:
        """The boxes of the runs that hold this stretch of the text."""
        boxes, end = [], 0
        for run, piece in zip(self.block.runs, _pieces(self.block), strict=True):
            end += len(piece)
            if run.box and end > start and end - len(piece) < stop:
                boxes.append(run.box)
        return boxes


def _checked(run: Run) -> bool:
    """Recognised text is left out, because its confidence already marks the doubtful words."""
    return in_text(run) and run.confidence is None


def _pieces(block: Block) -> list[str]:
    if packed := packed_runs(block):
        unchecked = {id(template) for template in packed.distinct if not _checked(template)}
        texts = zip(packed.raw_texts(), packed.templates, strict=True)
        return ["\n" if unchecked and id(template) in unchecked else text + "\n" for text, template in texts]
    end = "\n" if block.cells else ""
    return [
        (run.text if run.reason is Garbled.RECOVERED_BY_SHAPE else run.raw) + end if _checked(run) else "\n"
        for run in block.runs
    ]


def excerpts(blocks: Sequence[Block]) -> list[Excerpt]:
    """Code may hold any characters and any words, so it is left out."""
    return [Excerpt(block, "".join(_pieces(block))) for block in blocks if block.kind is not BlockKind.CODE]


def batches(texts: Sequence[Excerpt], size: int) -> Iterator[Sequence[Excerpt]]:
    """Neighbouring excerpts in groups. Each group but the last has at least this many characters."""
    start = length = 0
    for stop, excerpt in enumerate(texts, 1):
        length += len(excerpt.text)
        if length >= size or stop == len(texts):
            yield texts[start:stop]
            start, length = stop, 0
