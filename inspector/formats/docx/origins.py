"""Leads from a run back to the XML that it was read from, for a caller that edits the file."""

from __future__ import annotations

from typing import NamedTuple

from inspector.formats.ooxml.markup import Element
from inspector.model import Run


class RunOrigin(NamedTuple):
    element: Element
    characters: slice  # Of a `w:t`, whose text a shape may cover in part.


class RunOrigins:
    """While these are collected, a run's `source` is the key of its origin, and no two runs are joined."""

    def __init__(self) -> None:
        self._origins: dict[object, RunOrigin] = {}

    def add(self, element: Element, start: int = 0, end: int | None = None) -> str:
        key = f"#{len(self._origins)}"
        self._origins[key] = RunOrigin(element, slice(start, end))
        return key

    def of(self, run: Run) -> RunOrigin | None:
        """None for text that the file does not store, such as a list's number."""
        return self._origins.get(run.source)
