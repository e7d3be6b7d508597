"""A page's blocks as the last pass sees them when it links one page to the next."""

from __future__ import annotations

from typing import NamedTuple

from inspector.model import Block
from inspector.model.continuation import is_aside
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.page_summary import BlockEnds


class PageFlow(NamedTuple):
    """A page's blocks, which are changed in place, and what layout measured of them, by their ids."""

    blocks: list[Block]
    ends: dict[str, BlockEnds]
    margins: frozenset[str]

    def body(self) -> list[int]:
        """The indexes of the blocks in the flow of its text."""
        return [
            at
            for at, one in enumerate(self.blocks)
            if not is_aside(one) and one.reason is not LayoutReason.CROSSWISE_TEXT
        ]
