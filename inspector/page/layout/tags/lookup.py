"""Finds the tags of a line by its place on the page."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.page.layout.lines.text_line import TextFragment, TextLine
from inspector.page.structure_tags import StructureElement, TaggedText, TagRole

# The elements that hold one block's text.
_BLOCK_ROLES = TagRole.HEADING, TagRole.PARAGRAPH, TagRole.LIST_ITEM, TagRole.CAPTION, TagRole.CONTENTS_ENTRY


class TagLookup:
    def __init__(self, texts: Sequence[TaggedText]) -> None:
        self.texts = texts
        self._index = SpatialIndex([(text.box, at) for at, text in enumerate(texts)])
        self._positions: dict[TextFragment, int | None] = {}

    def position(self, fragment: TextFragment) -> int | None:
        """A fragment's place in the order of the tags, if it is tagged."""
        if fragment not in self._positions:
            box = fragment.span.box
            x, y = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
            near = self._index.overlapping(Box(x, y, x, y).grown(1))
            self._positions[fragment] = min(
                near, key=lambda at: abs(self.texts[at].box.y0 + self.texts[at].box.y1 - 2 * y), default=None
            )
        return self._positions[fragment]

    def of(self, fragment: TextFragment) -> TaggedText | None:
        at = self.position(fragment) if self.texts else None
        return None if at is None else self.texts[at]

    def element(self, line: TextLine, *roles: TagRole) -> StructureElement | None:
        """The innermost element around a line that has one of these roles."""
        text = None if line.block else self.of(line.main)
        return text.innermost(*roles) if text else None

    def block_element(self, line: TextLine) -> StructureElement | None:
        return self.element(line, *_BLOCK_ROLES)
