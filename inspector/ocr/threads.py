"""Spreads the lines of a page over the cores that no other page needs. This module does not load numpy."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from inspector.model import Limits

T = TypeVar("T")
R = TypeVar("R")

_LEAST_LINES = 8  # For each thread, because each loads Tesseract's data for itself.
_MEGABYTES_PER_THREAD = 250  # Of the memory limit. A thread needs less than half of this; the page needs the rest.
_THREADS = ContextVar("threads", default=1)


@contextmanager
def ocr_threads(cores: int, limits: Limits) -> Iterator[None]:
    """Inside this block OCR has a thread for each core, as far as memory allows. Its results do not depend on that."""
    token = _THREADS.set(int(min(cores, limits.max_memory_mb / _MEGABYTES_PER_THREAD)))
    try:
        yield
    finally:
        _THREADS.reset(token)


def map_lines(function: Callable[[T], R], lines: Sequence[T]) -> list[R]:
    """The function's result for each line, in order."""
    if (count := min(_THREADS.get(), len(lines) // _LEAST_LINES)) <= 1:
        return list(map(function, lines))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(count, "ocr") as threads:
        return list(threads.map(function, lines))
