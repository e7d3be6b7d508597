"""Finds watermarks: text that lies across or behind the page's own, and belongs to none of its lines or cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from inspector.model import colours
from inspector.page.layout.lines.orientation import nearest_right_angle
from inspector.page.layout.lines.text_line import TextFragment
from inspector.text.words import LETTER

# A watermark is at least so many times the size of the page's text if it is level, and if it slants.
_LEVEL_SIZE, _SLANTED_SIZE = 2.0, 1.5
# Ems above its baseline that its letters cover.
_LETTER_HEIGHT = 0.7
# Small slanting text is a watermark if it is tiled over the page at least so many times, and not a chart's label.
_MIN_TILES, _MIN_TILE_LENGTH = 4, 5
# Of 255 in one channel: ink that differs from white by less is pale.
_PALE = 110
# So many large texts are compared with all others. A page with more is a poster.
_MAX_LARGE = 40


def _lies_over_text(large: TextFragment, fragments: Sequence[TextFragment]) -> bool:
    top = large.baseline - _LETTER_HEIGHT * large.size
    return any(
        _LEVEL_SIZE * other.size <= large.size
        and top < other.baseline - other.size / 2 < large.baseline
        and min(large.x1, other.x1) - max(large.x0, other.x0) > min(large.size, (other.x1 - other.x0) / 2)
        for other in fragments
    )


def _is_pale(fragment: TextFragment) -> bool:
    return colours.difference(fragment.style.colour or colours.BLACK, colours.WHITE) < _PALE


def find_watermarks(fragments: Sequence[TextFragment], angle: int) -> set[TextFragment]:
    """`angle` is the direction of the page's own text."""
    amounts: Counter[float] = Counter()
    stored = [fragment for fragment in fragments if fragment.span.confidence is None]
    for fragment in stored:
        amounts[fragment.size] += len(fragment.text)
    em = max(amounts, key=amounts.__getitem__, default=0)
    slanted = [one for one in stored if one.span.angle and nearest_right_angle(one.span.angle) is None]
    tiles = Counter(one.text for one in slanted if len(one.text) >= _MIN_TILE_LENGTH)
    found = [
        one
        for one in slanted
        if (one.style.size or 0) >= _SLANTED_SIZE * em or tiles[one.text] >= _MIN_TILES or _is_pale(one)
    ]
    large = [one for one in stored if one.size >= _LEVEL_SIZE * em and one.span.angle == angle]
    if large and len(large) <= _MAX_LARGE:
        level = [one for one in stored if one.span.angle == angle]
        behind = [one for one in large if len(one.text) > 1 or _is_pale(one) if _lies_over_text(one, level)]
        # The rest of its words may lie beside the text.
        styles = {one.style for one in behind}
        found += [one for one in large if one in behind or (one.style in styles and _is_pale(one))]
    # A figure that slants is a label or a badge, and must not be dropped where it recurs.
    return set(found) if any(LETTER.search(one.text) for one in found) else set()
