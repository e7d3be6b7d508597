"""What the layout of a page, and the file's outline, hand to the last pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from inspector.page.layout.blocks.heading_score import FontStyle, HeadingCandidate
from inspector.page.structure_tags import StructureElement


class MarginPosition(NamedTuple):
    """Where a line stands above or below the page's body."""

    top: bool
    depth: float  # Points from the page's edge to its baseline.
    is_large: bool = False  # It is set like a title, and was read with the body.
    number_apart: bool = False  # A number at one end has more than a space between it and the words.


class BlockEnds(NamedTuple):
    """How a block starts and ends. Lengths are in points."""

    size: float
    estimated: bool  # Its size comes from OCR.
    starts_bold: bool
    ends_bold: bool
    indented: bool  # Its first line is indented, or hangs out.
    is_centred: bool  # It is one line, far from both edges of its column, as a figure's label is.
    first_word: float  # The room that its first word would need at the end of a line.
    inset: float  # From its column's left edge to its own.
    width: float  # Of its last line.
    room: float  # What that line leaves free in its column.
    bottom: float  # The share of the page's height at which it ends, or the footnotes below it do.
    is_entry: bool  # It ends like an entry of the contents or a row of a form, or is one line far to the right.
    first_element: StructureElement | None  # The tags of its first and its last line.
    last_element: StructureElement | None
    justified: bool  # The page's paragraphs are justified.
    indenting: bool  # The page's paragraphs start with an indent.


class PageLayoutSummary(NamedTuple):
    font_styles: Counter[FontStyle]  # Characters of running text in each style.
    body_style: FontStyle | None  # The style that the page's headings were judged against.
    candidates: Mapping[int, HeadingCandidate]  # By the block's index on the page.
    margins: Mapping[int, MarginPosition]  # Likewise.
    ends: Mapping[int, BlockEnds]  # Likewise, for the blocks near the top and the bottom.


class Bookmark(NamedTuple):
    """An entry of the file's outline."""

    level: int
    title: str
    page: int
    y: float | None  # On the page as displayed.
