"""What a tagged file declares about a page's text (PDF 32000-1, 14.8)."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from inspector.model import Box


class TagRole(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    LIST = auto()
    LIST_ITEM = auto()
    TABLE = auto()
    ROW = auto()
    HEADER_CELL = auto()
    CELL = auto()
    CAPTION = auto()
    CONTENTS_ENTRY = auto()
    FORMULA = auto()


class StructureElement(NamedTuple):
    role: TagRole
    address: tuple[int, ...]  # Its place in the file's structure tree, which is the same on every page that it is on.
    level: int | None = None  # A heading's.


class TaggedText(NamedTuple):
    """A line or a part of one, and the elements that it is in, from the outermost."""

    box: Box
    elements: tuple[StructureElement, ...]

    def innermost(self, *roles: TagRole) -> StructureElement | None:
        return next((element for element in reversed(self.elements) if element.role in roles), None)
