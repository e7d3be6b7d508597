"""The layout model's second opinion, which is asked for only where the rules are in doubt."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from inspector.model import Box

# The model's regions are tight, so it is enough that one holds this share of a box.
_HOLDS = 0.4


class Role(Enum):
    HEADING = auto()
    TABLE = auto()
    FIGURE = auto()
    MARGIN = auto()
    TEXT = auto()


class Region(NamedTuple):
    box: Box
    role: Role


@dataclass
class Opinion:
    """`ask` is None for a page that the model cannot judge."""

    ask: Callable[[], Sequence[Region]] | None = None
    freely: bool = False  # Whether to ask about lesser doubts too: a heading, or where exactly a table ends.

    @functools.cached_property
    def _regions(self) -> Sequence[Region]:
        return self.ask() if self.ask else ()

    def role(self, box: Box) -> Role | None:
        """The role of the region that holds most of a box."""
        best = max(self._regions, key=lambda region: (region.box.overlap(box), -region.box.area), default=None)
        return best.role if best and best.box.overlap(box) > _HOLDS * box.area else None

    def tables(self) -> list[Box]:
        return [region.box for region in self._regions if region.role is Role.TABLE]

    def table_at(self, box: Box) -> Box | None:
        return next((table for table in self.tables() if table.overlap(box) > _HOLDS * min(box.area, table.area)), None)
