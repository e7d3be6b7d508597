"""Freeing memory without stopping the window.

A long document is millions of objects. A full garbage collection visits them all, and dropping the last reference to
the document frees them all. Either is one step that holds the GIL for up to a second.
"""

from __future__ import annotations

import functools
import gc
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from queue import SimpleQueue

from inspector.model import Part
from inspector.model.packed_tables import packed_runs

# A garbage collection visits this many objects in about 15 ms.
_MANY_OBJECTS = 100_000
# A block with up to this many runs is freed in well under a millisecond.
_MANY_RUNS = 1000
# By this time the panes and their background tasks have dropped their references to a closed document.
_DELAY_SECONDS = 1


def small_pieces(parts: Iterable[Part]) -> Iterator[object]:
    """The blocks of these parts, with its runs and cells in place of a block that is too large to free at once."""
    for part in parts:
        for block in part.blocks:
            if len(block.runs) > _MANY_RUNS and not packed_runs(block):
                yield from block.runs
                yield from block.cells
            else:
                yield block


def free_gradually(*groups: Iterable[object]) -> None:
    """Have a thread own the items of these groups for a moment, and then drop them one at a time, last first.

    While the thread owns the items, dropping the document that contains them frees only its few containers. Between
    two items the window's thread can take the GIL. An item that is still in use elsewhere simply lives on.
    """
    _queue().put((time.monotonic() + _DELAY_SECONDS, list(groups)))


@functools.cache
def _queue() -> SimpleQueue[tuple[float, list[Iterable[object]]]]:
    """One thread does all the freeing, because starting a thread makes the caller wait for the GIL."""
    queue = SimpleQueue[tuple[float, list[Iterable[object]]]]()

    def serve() -> None:
        while True:
            _drop_items(*queue.get())

    threading.Thread(target=serve, name="freeing", daemon=True).start()
    return queue


def _drop_items(due: float, groups: list[Iterable[object]]) -> None:
    time.sleep(max(due - time.monotonic(), 0))
    items = [item for group in groups for item in group]
    groups.clear()
    while items:
        items.pop()
    if sys.platform == "linux":
        import ctypes

        # The GNU C library keeps the memory that each thread frees, so it would grow with every large document.
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


class GarbageCollector:
    """Replaces Python's automatic collector, which could pause the window or destroy a widget on the wrong thread."""

    def __init__(self) -> None:
        gc.disable()
        gc.freeze()  # What has been imported lives until the end, so collections need not visit it.
        self._blocks_at_start = sys.getallocatedblocks()

    def collect(self) -> None:
        """Collect as much as is possible without a noticeable pause. Call it often, on the window's thread."""
        young = gc.get_count()[0]
        if young > _MANY_OBJECTS:
            gc.freeze()  # A document is loading. It has no cycles, so reference counting will free it.
        elif young > gc.get_threshold()[0] and sys.getallocatedblocks() - self._blocks_at_start < _MANY_OBJECTS:
            gc.collect(2)
        else:
            # The count is of objects made less objects freed. While one document is freed and another loads it stays
            # low, so waiting for it would let millions of young objects pile up for one collection.
            gc.collect(0)
