"""The selection that all panes share, and its history."""

from __future__ import annotations

from typing import NamedTuple

from inspector.model import Box, DocumentWarning


class Location(NamedTuple):
    """A part and perhaps a block in it, by their positions, and what was pointed at there."""

    part: int = 0
    block: int | None = None
    run: int | None = None
    word: str | None = None
    warning: DocumentWarning | None = None
    boxes: tuple[Box, ...] = ()  # Where it lies on the page, if that is known more exactly than by its block.

    @property
    def block_only(self) -> Location:
        """The same part and block, without what was pointed at."""
        return Location(self.part, self.block)


class PageHighlight(NamedTuple):
    """A box that a pane wants highlighted on a page."""

    box: Box
    colour: str
    label: str = ""


class History:
    def __init__(self) -> None:
        self._back: list[Location] = []
        self._forward: list[Location] = []

    def push(self, location: Location) -> None:
        self._back.append(location)
        self._forward.clear()

    def clear(self) -> None:
        self._back.clear()
        self._forward.clear()

    def can_step(self, step: int) -> bool:
        return bool(self._back if step < 0 else self._forward)

    def step(self, step: int, current: Location) -> Location:
        """The location before the current one if `step` is negative, and else the one after it."""
        source, target = (self._back, self._forward) if step < 0 else (self._forward, self._back)
        target.append(current)
        return source.pop()
