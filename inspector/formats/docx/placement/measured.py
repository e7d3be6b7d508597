"""Paragraphs and tables with their sizes, ready to be laid out."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from inspector.formats.docx.formatting.run_format import RunFormat, TextSurface
from inspector.formats.docx.markup import points
from inspector.formats.docx.placement.anchors import Drawing
from inspector.formats.ooxml.markup import OFF_VALUES, ON_VALUES, Element

_AUTOMATIC_SPACING = 14  # In points, around a paragraph that came from a web page.
_SINGLE_SPACING = 12  # What a single line's `w:line` comes to in points.


class InlineKind(Enum):
    WORD = auto()
    DELETED_WORD = auto()  # It takes up room in its line, but is not judged.
    SPACE = auto()
    TAB = auto()
    LINE_BREAK = auto()
    PAGE_BREAK = auto()
    SAVED_PAGE_BREAK = auto()  # Where a page began when Word last saved the file.
    DRAWING = auto()


class InlineItem(NamedTuple):
    kind: InlineKind
    element: Element
    format: RunFormat
    width: float = 0
    height: float = 0  # The height of a line that holds only this item.
    error: float = 0  # The share by which its width may be wrong.
    start: int = 0  # A word's place in its element's text.
    end: int = 0
    drawing: Drawing | None = None


class MeasuredParagraph(NamedTuple):
    element: Element
    items: list[InlineItem]
    surface: TextSurface
    shaded: bool
    empty_height: float
    style: str | None
    settings: dict[str, dict[str, str]]  # The attributes of its properties, by name, with all that it inherits.
    tabs: list[tuple[float, str]]  # Each stop's place and alignment.

    def length(self, name: str, *attributes: str) -> float:
        """The first of these attributes that the property has, in points."""
        given = self.settings.get(name, {})
        if name == "spacing" and given.get(attributes[0] + "Autospacing") in ON_VALUES:
            return _AUTOMATIC_SPACING
        return next((found for one in attributes if (found := points(given.get(one))) is not None), 0)

    def has(self, name: str) -> bool:
        return name in self.settings and self.settings[name].get("val") not in OFF_VALUES

    @property
    def keeps_close(self) -> bool:
        """Whether there is no space between it and a paragraph of the same style."""
        automatic = self.settings.get("spacing", {}).get("beforeAutospacing") in ON_VALUES
        return self.has("contextualSpacing") or (automatic and self.has("numPr"))

    def line_height(self, natural: float) -> float:
        given, rule = self.length("spacing", "line"), self.settings.get("spacing", {}).get("lineRule", "auto")
        if given <= 0:
            return natural
        if rule == "exact":
            return given
        return max(given, natural) if rule == "atLeast" else natural * given / _SINGLE_SPACING


class MeasuredCell(NamedTuple):
    left: float  # From the table's left edge.
    width: float
    surface: TextSurface
    shaded: bool
    alignment: float
    blocks: list[MeasuredBlock]


class MeasuredRow(NamedTuple):
    cells: list[MeasuredCell]
    least_height: float
    fixed: bool
    starts_page: bool
    uncertain: bool  # It has merged or turned cells, which are not laid out as Word does.


class CellMargins(NamedTuple):
    side: float
    top: float
    bottom: float


class MeasuredTable(NamedTuple):
    element: Element
    rows: list[MeasuredRow]
    margins: CellMargins


# None stands for content that cannot be measured.
MeasuredBlock = MeasuredParagraph | MeasuredTable | None


def font_size(run_format: RunFormat) -> float:
    return run_format.style.size or 0
