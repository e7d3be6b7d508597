"""Floating shapes that may lie behind text.

Pages are not laid out, so a shape counts as behind any paragraph that is close to its anchor in the file.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cached_property

from inspector.formats.ooxml.drawing.picture_placement import size_of
from inspector.formats.ooxml.markup import MC, ON_VALUES, Element, W

# About as many paragraphs as a full page holds, counting those in table cells.
_PARAGRAPHS_ON_A_PAGE = 80
# In points: the usual margin. A shorter shape in a header or footer, such as a logo, does not reach the body.
_MARGIN_HEIGHT = 72
_VML = "{urn:schemas-microsoft-com:vml}*"


def _shapes_behind_text(root: Element) -> list[Element]:
    """The shapes that text is drawn over. Watermarks are left out, as they are too pale to show white text."""
    anchors = [
        one
        for one in root.iter("{*}anchor")
        if one.get("behindDoc") in ON_VALUES and one.find("{*}wrapNone") is not None
    ]
    return anchors + [
        one
        for one in root.iter(_VML)
        if "z-index:-" in one.get("style", "")
        and "watermark" not in one.get("id", "").lower()
        and next(one.iterancestors(MC + "Fallback"), None) is None
    ]


def reaches_body(header: Element) -> bool:
    """Whether a header or footer has a shape that may lie behind the text of its pages."""
    return any(size is None or size.height > _MARGIN_HEIGHT for size in map(size_of, _shapes_behind_text(header)))


class FloatingShapes:
    """The shapes of one part. Nothing is looked up until some text has the paper's colour."""

    def __init__(self, root: Element) -> None:
        self._root = root

    @cached_property
    def _ordinals(self) -> dict[Element, int]:
        return {paragraph: number for number, paragraph in enumerate(self._root.iter(W + "p"))}

    @cached_property
    def _anchored_at(self) -> list[int]:
        shapes = _shapes_behind_text(self._root)
        return sorted(self._ordinals[paragraph] for shape in shapes for paragraph in shape.iterancestors(W + "p"))

    def may_lie_behind(self, paragraph: Element) -> bool:
        if not self._anchored_at:
            return False
        here = self._ordinals.get(paragraph, 0)
        at = bisect_left(self._anchored_at, here - _PARAGRAPHS_ON_A_PAGE)
        return at < len(self._anchored_at) and self._anchored_at[at] <= here + _PARAGRAPHS_ON_A_PAGE
