"""Sending a whole document to a worker without stopping the window.

Pickling holds the GIL until it next calls Python code, and so does freeing a pickler's memo of every object that it has
met. So long tuples and long texts are pickled in batches, each with a memo of its own.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar, cast

from inspector.model import Block, ExtractedDocument
from inspector.model.packed_tables import packed_runs

T = TypeVar("T")

# This many blocks, runs or cells are pickled in a few milliseconds.
_BATCH = 500
# And so are this many characters.
_TEXT_BATCH = 1_000_000


class _Call:
    """Arrives in the worker as the result of this call."""

    def __init__(self, function: Callable[[T], object], argument: T) -> None:
        self._reduced = function, (argument,)

    def __reduce__(self) -> tuple[object, ...]:
        return self._reduced


def _pickled(value: T) -> T:
    """A stand-in that becomes the value when it is unpickled."""
    return cast(T, _Call(pickle.loads, pickle.dumps(value, pickle.HIGHEST_PROTOCOL)))


def _join(batches: list[Sequence[T]]) -> tuple[T, ...]:
    return tuple(chain.from_iterable(batches))


def _batched(items: Sequence[T]) -> tuple[T, ...]:
    batches = [_pickled(items[at : at + _BATCH]) for at in range(0, len(items), _BATCH)]
    return cast(tuple[T, ...], _Call(_join, batches))


def _batched_text(text: str) -> str:
    batches = [_pickled(text[at : at + _TEXT_BATCH]) for at in range(0, len(text), _TEXT_BATCH)]
    return cast(str, _Call("".join, batches))


def _packed(block: Block) -> Block:
    if packed_runs(block) or (block.cells and len(block.runs) <= _BATCH):
        return _pickled(block)
    return block._replace(runs=_batched(block.runs), cells=_batched(block.cells)) if len(block.runs) > _BATCH else block


def in_pickle_batches(document: ExtractedDocument) -> object:
    """An object that unpickles as this document. The time to make it grows with the document."""
    whole = _batched_text(document.text)
    parts = (
        replace(
            part,
            text=whole if part.text is document.text else _batched_text(part.text),
            blocks=_batched(list(map(_packed, part.blocks))),
        )
        for part in document.all_parts
    )
    return replace(document, text=whole, all_parts=tuple(parts))
