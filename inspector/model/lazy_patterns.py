"""Regular expressions that are compiled when they are first used."""

from __future__ import annotations

import re
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # Later uses find it without this method.
        return value


def lazy_pattern(pattern: str, flags: int = re.NOFLAG) -> re.Pattern[str]:
    """For a pattern that plain files do not need. To compile them all would add a tenth to the start of a worker.

    Call its methods: the functions of `re` do not take it.
    """
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
