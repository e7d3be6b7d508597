"""Keeps to the regions into which OCR has divided a page that has columns."""

from __future__ import annotations

from collections import defaultdict

from inspector.page.layout.lines.text_line import TextLine


def _distance(one: TextLine, other: TextLine) -> float:
    return max(one.x0 - other.x1, other.x0 - one.x1, 0) + max(one.top - other.bottom, other.top - one.bottom, 0)


def in_regions(lines: list[TextLine]) -> list[list[TextLine]]:
    """The lines of each region, in reading order. A page that also has text of its own is one region."""
    text = [line for line in lines if line.fragments]
    if not text or not all(line.fragments[0].span.region for line in text):
        return [lines]
    regions: dict[int, list[TextLine]] = defaultdict(list)
    for line in lines:
        nearest = line if line.fragments else min(text, key=lambda other: _distance(line, other))
        regions[nearest.fragments[0].span.region].append(line)
    return [regions[number] for number in sorted(regions)]
