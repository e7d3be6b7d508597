"""Dark shapes that cover no word in the estimated layout, but may do so on the real page.

Such a shape is reported, so that an error in the estimate does not end as a file without faults.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from inspector.formats.docx.placement.anchors import HIGHEST_BAR
from inspector.formats.docx.placement.flow import EstimatedLayout
from inspector.formats.docx.placement.placed import LaidOutPaint, LaidOutWord, PlacementKind
from inspector.formats.docx.placement.word_visibility import is_dark_cover
from inspector.formats.ooxml.markup import Element, W
from inspector.model import Box
from inspector.model.geometry import MOST_NEIGHBOURS

# In points. A smaller shape cannot hide a word: it is a rule, or a key in a legend.
_LEAST_WIDTH, _LEAST_HEIGHT = 14, 6
# At worst, a line's place is wrong by this share of the height of the text above it, as when fonts are missing.
_WORST_DRIFT = 0.5
_UNKNOWN_SHIFT = 42  # In points: about three lines. It is allowed for content whose height is not estimated.
_GRAPHICS = ("}chart", "}relIds")  # Charts and SmartArt, whose words have no known places.


def _may_lie_on(paint: LaidOutPaint, word: LaidOutWord, top: float) -> bool:
    """Whether the estimate could be wrong by enough to put the word under the shape."""
    bar, box = paint.spot.box, word.spot.box
    if word.spot.level >= paint.spot.level or box.x1 <= bar.x0 or box.x0 >= bar.x1:
        return False
    gap, settled = max(bar.y0 - box.y1, box.y0 - bar.y1), paint.spot.segment == word.spot.segment
    if settled and bar.height > HIGHEST_BAR:  # If it covered any word, even a poor estimate would show that.
        return False
    if paint.fixed_on_page:
        return not settled or gap < _WORST_DRIFT * (box.y0 - top)
    return gap < _WORST_DRIFT * abs(paint.drop) + (0 if settled else _UNKNOWN_SHIFT)


def _is_decoration(paint: LaidOutPaint, words: Sequence[LaidOutWord]) -> bool:
    """Whether the shape is decoration: a band that reaches into the margins, a panel behind words, or a frame."""
    box, level = paint.spot.box, paint.spot.level
    if paint.shape.outline.is_hollow and any(paint.shape.misses(box, word.spot.box) for word in words):
        return True
    return paint.paragraph is None or any(word.spot.level > level and word.spot.box.overlap(box) for word in words)


def _may_lie_on_footnote(box: Box, words: Sequence[LaidOutWord], text: Box) -> bool:
    """Footnotes are not laid out. They fill the page from its bottom."""
    in_lower_half = text.y0 + text.height / 2 < box.y0 < text.y1
    return in_lower_half and any(word.item.element.tag == W + "footnoteReference" for word in words)


class DoubtfulBar(NamedTuple):
    shape: Element
    over_body: bool  # It may lie on the body's words, and not on those of a header, a footnote or a chart.


def doubtful_bars(
    layout: EstimatedLayout, reported_pages: Collection[int], has_margin_text: Callable[[Box], bool]
) -> Iterator[DoubtfulBar]:
    """The dark shapes that may cover words on the real page.

    `reported_pages` already have a finding about covered words. There, a shape is reported only if its place relative
    to every word of the page is unknown.
    """
    words: dict[int, list[LaidOutWord]] = defaultdict(list)
    bars: dict[int, list[LaidOutPaint]] = defaultdict(list)
    graphics: dict[int, list[LaidOutPaint]] = defaultdict(list)
    for word in layout.words:
        words[word.spot.page].append(word)
    for paint in layout.paints:
        box, in_front = paint.spot.box, paint.kind is PlacementKind.FLOATING and paint.spot.is_in_front_of_text
        if str(paint.shape.element.tag).endswith(_GRAPHICS):
            graphics[paint.spot.page].append(paint)
        elif in_front and box.width >= _LEAST_WIDTH and box.height >= _LEAST_HEIGHT and is_dark_cover(paint):
            bars[paint.spot.page].append(paint)
    text = layout.setup.text
    for page, own in bars.items():
        for paint in own[:MOST_NEIGHBOURS]:
            box, below = paint.spot.box, graphics[page][:MOST_NEIGHBOURS]
            in_margin = box.y1 < text.y0 or box.y0 > text.y1
            if (in_margin and has_margin_text(box)) or any(
                one.spot.level < paint.spot.level and one.spot.box.overlap(box) for one in below
            ):
                yield DoubtfulBar(paint.shape.element, over_body=False)
            elif _is_decoration(paint, words[page]):
                continue
            elif page in reported_pages:
                if paint.fixed_on_page and all(word.spot.segment != paint.spot.segment for word in words[page]):
                    yield DoubtfulBar(paint.shape.element, over_body=True)
            elif _may_lie_on_footnote(box, words[page], text):
                yield DoubtfulBar(paint.shape.element, over_body=False)
            elif any(_may_lie_on(paint, word, text.y0) for word in words[page]):
                yield DoubtfulBar(paint.shape.element, over_body=True)
