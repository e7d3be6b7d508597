"""What a page and the file tell the last pass."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from inspector.page.layout.blocks.heading_score import FontStyle, HeadingCandidate


class MarginPosition(NamedTuple):
    """A line that stands above or below the page's text."""

    top: bool
    depth: float  # Points from the page's edge to its baseline.


@dataclass(slots=True)
class PageLayoutSummary:
    """Its dictionaries go by a block's place on the page."""

    font_styles: Counter[FontStyle]  # Characters of running text.
    body: FontStyle | None  # What its headings were judged against.
    candidates: dict[int, HeadingCandidate] = field(default_factory=dict)
    margins: dict[int, MarginPosition] = field(default_factory=dict)


class Bookmark(NamedTuple):
    """An entry of the file's outline."""

    level: int
    title: str
    page: int
    y: float | None  # On the page as displayed.
