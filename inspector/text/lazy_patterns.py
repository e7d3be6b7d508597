"""Regular expressions that are compiled when they are first used."""

from __future__ import annotations

import re
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self.pattern), name)
        setattr(self, name, value)  # Later uses find it without this method.
        return value


def lazy_pattern(pattern: str) -> re.Pattern[str]:
    """For a class with all Chinese or Korean characters, which takes milliseconds to compile in every process.

    Call its methods: the functions of `re` do not take it.
    """
    return cast("re.Pattern[str]", _LazyPattern(pattern))
