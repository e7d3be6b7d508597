"""Breaks a measured paragraph into lines."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from inspector.formats.docx.placement.measured import InlineItem, InlineKind, MeasuredParagraph
from inspector.text.scripts import UNSPACED

_DEFAULT_TAB = 36  # In points.
_SHIFTS = {"center": 0.5, "right": 1, "end": 1, "decimal": 1}
_BREAKS = (InlineKind.LINE_BREAK, InlineKind.PAGE_BREAK)
# This many items are looked at to find the width of a word that spans runs, or of the text at a tab stop.
_LOOK_AHEAD = 30


class PlacedItem(NamedTuple):
    item: InlineItem
    left: float  # From the left of the paragraph's column.
    right: float


def _are_one_word(first: InlineItem, second: InlineItem) -> bool:
    """Whether two items are parts of one word."""
    if first.kind is not InlineKind.WORD or second.kind is not InlineKind.WORD or first.element is second.element:
        return False
    return not UNSPACED.match((second.element.text or " ")[second.start :][:1])


class LineBreaker:
    """`bias` runs from -1 to 1, and says how much of each item's possible error is added to its width."""

    def __init__(self, paragraph: MeasuredParagraph, width: float, bias: float) -> None:
        self._paragraph, self._width, self._bias = paragraph, width, bias
        self._left = paragraph.length("ind", "left", "start")
        self._right = width - paragraph.length("ind", "right", "end")

    def _width_of(self, item: InlineItem) -> float:
        return item.width * (1 + self._bias * item.error)

    def _word_width(self, index: int) -> float:
        items, end = self._paragraph.items, index + 1
        while end < min(len(items), index + _LOOK_AHEAD) and _are_one_word(items[end - 1], items[end]):
            end += 1
        return sum(map(self._width_of, items[index:end]))

    def _after_tab(self, index: int, x: float) -> float:
        stops = [(place, kind) for place, kind in self._paragraph.tabs if place > x and kind != "clear"]
        if self._left > x:
            stops.append((self._left, "left"))
        place, kind = min(stops, default=((x // _DEFAULT_TAB + 1) * _DEFAULT_TAB, "left"))
        following = self._paragraph.items[index + 1 : index + _LOOK_AHEAD]
        aligned = takewhile(lambda item: item.kind is not InlineKind.TAB and item.kind not in _BREAKS, following)
        return max(place - _SHIFTS.get(kind, 0) * sum(map(self._width_of, aligned)), x)

    def _aligned(self, line: list[PlacedItem], is_full: bool) -> list[PlacedItem]:
        alignment = self._paragraph.settings.get("jc", {}).get("val", "")
        end = max((one.right for one in line if one.item.kind is not InlineKind.SPACE), default=self._left)
        spare = max(self._right - end, 0)
        shift, stretch = spare * _SHIFTS.get(alignment, 0), 0.0
        if is_full and alignment in ("both", "distribute"):
            stretch = spare / max(sum(one.item.kind is InlineKind.SPACE and one.left < end for one in line), 1)
        mirrored, placed = self._paragraph.has("bidi"), []
        for item, left, right in line:
            left, right = left + shift, right + shift
            placed.append(
                PlacedItem(item, self._width - right, self._width - left) if mirrored else PlacedItem(item, left, right)
            )
            shift += stretch * (item.kind is InlineKind.SPACE)
        return placed

    def lines(self, wraps: bool) -> Iterator[list[PlacedItem]]:
        """The paragraph's lines. Even an empty paragraph has one."""
        paragraph, items = self._paragraph, self._paragraph.items
        hanging = paragraph.length("ind", "hanging")
        x = self._left + (-hanging if hanging else paragraph.length("ind", "firstLine"))
        line: list[PlacedItem] = []
        has_content = False
        for index, item in enumerate(items):
            may_break = item.width and item.kind is not InlineKind.SPACE and not _are_one_word(items[index - 1], item)
            overflows = wraps and may_break and x + self._word_width(index) > self._right
            if has_content and (overflows or item.kind is InlineKind.SAVED_PAGE_BREAK):
                yield self._aligned(line, is_full=True)
                line, x, has_content = [], self._left, False
            end = self._after_tab(index, x) if item.kind is InlineKind.TAB else x + self._width_of(item)
            line.append(PlacedItem(item, x, end))
            x, has_content = end, has_content or item.width > 0
            if item.kind in _BREAKS:
                yield self._aligned(line, is_full=False)
                line, x, has_content = [], self._left, False
        if line or not items or items[-1].kind is InlineKind.LINE_BREAK:
            yield self._aligned(line, is_full=False)
