"""Sending a whole document to a worker without stopping the window.

A pickler's memo lists every object that it has met, and is freed in one step that holds the GIL. Pickling long tuples
in batches keeps each memo small.
"""

from __future__ import annotations

import pickle
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar, cast

from inspector.model import Block, ExtractedDocument
from inspector.model.packed_tables import packed_runs

T = TypeVar("T")

# This many blocks, runs or cells are pickled in a few milliseconds.
_BATCH = 500


def _join(batches: list[bytes]) -> tuple[object, ...]:
    return tuple(item for batch in batches for item in pickle.loads(batch))


class _Batches:
    """Arrives in the worker as a tuple of the items."""

    def __init__(self, items: Sequence[object]) -> None:
        starts = range(0, len(items), _BATCH)
        self._batches = [pickle.dumps(items[at : at + _BATCH], pickle.HIGHEST_PROTOCOL) for at in starts]

    def __reduce__(self) -> tuple[object, ...]:
        return _join, (self._batches,)


def _batched(items: Sequence[T]) -> tuple[T, ...]:
    """A stand-in for a tuple of the items. It becomes that tuple when it is unpickled."""
    return cast(tuple[T, ...], _Batches(items))


class _Pickled:
    """Arrives in the worker as the block."""

    def __init__(self, block: Block) -> None:
        self._pickle = pickle.dumps(block, pickle.HIGHEST_PROTOCOL)

    def __reduce__(self) -> tuple[object, ...]:
        return pickle.loads, (self._pickle,)


def _packed(block: Block) -> Block:
    if packed_runs(block) or (block.cells and len(block.runs) <= _BATCH):
        return cast(Block, _Pickled(block))
    return block._replace(runs=_batched(block.runs), cells=_batched(block.cells)) if len(block.runs) > _BATCH else block


def in_pickle_batches(document: ExtractedDocument) -> object:
    """An object that unpickles as this document. The time to make it grows with the document."""
    parts = (replace(part, blocks=_batched(list(map(_packed, part.blocks)))) for part in document.all_parts)
    return replace(document, all_parts=tuple(parts))
