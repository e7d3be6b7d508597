"""Giving up on a file whose pages hang one after another, which would otherwise take days to fail."""

from __future__ import annotations

import math
from collections.abc import Iterable


class StuckPages:
    """Finds the first stretch of too many neighbouring stuck pages, whatever the order in which they are met."""

    def __init__(self, numbers: Iterable[int], most: float) -> None:
        self._numbers, self._most = sorted(numbers), most
        self._stuck: set[int] = set()
        self.last_to_read = math.inf

    def add(self, number: int) -> None:
        self._stuck.add(number)
        neighbours = 0
        for one in self._numbers:
            neighbours = neighbours + 1 if one in self._stuck else 0
            if neighbours >= self._most:
                self.last_to_read = one
                return
