"""What the layout of a page, and the file's outline, hand to the last pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from inspector.page.layout.blocks.heading_score import FontStyle, HeadingCandidate


class MarginPosition(NamedTuple):
    """Where a line stands above or below the page's body."""

    top: bool
    depth: float  # Points from the page's edge to its baseline.


class PageLayoutSummary(NamedTuple):
    font_styles: Counter[FontStyle]  # Characters of running text in each style.
    body_style: FontStyle | None  # The style that the page's headings were judged against.
    candidates: Mapping[int, HeadingCandidate]  # By the block's index on the page.
    margins: Mapping[int, MarginPosition]  # Likewise.


class Bookmark(NamedTuple):
    """An entry of the file's outline."""

    level: int
    title: str
    page: int
    y: float | None  # On the page as displayed.
