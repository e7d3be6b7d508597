"""Numbers as ranges of consecutive ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby


def consecutive_ranges(numbers: Iterable[int]) -> Iterator[range]:
    """The numbers must be ascending."""
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield range(run[0], run[-1] + 1)
