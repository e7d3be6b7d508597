"""Whether an element's box is out of sight. The page is not laid out, so only what holds in any layout counts."""

from __future__ import annotations

import functools
import itertools
from typing import TYPE_CHECKING

from lxml.html import HtmlElement

from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.colours import flat_gradient
from inspector.formats.html.css.lengths import SCREEN_HEIGHT, SCREEN_WIDTH, FontSizes, measure, pixels
from inspector.formats.html.css.properties import SIDES, Declarations, four_sides
from inspector.formats.html.css.syntax import arguments, components, function_name, keyword
from inspector.formats.html.style.display import arranges_children, has_own_box, is_out_of_flow, is_positioned, is_set
from inspector.formats.html.style.transforms import TRANSFORM_PROPERTIES, transform_of

if TYPE_CHECKING:
    from tinycss2.ast import Node

_OFF_SCREEN = 999  # In pixels: the customary offset for moving text off the screen.
_FAR = 5000  # In pixels. No slider moves its slides this far, and no layout its columns.
_COLLAPSED = 1  # In pixels: a box that is no higher or wider shows nothing of its content.
_WIDEST_LETTERS = 0.7  # In ems: the average letter of a text is narrower than this in any usual font.
_LINE_HEIGHT = 1.5  # In ems: a usual line is no higher.
# Used as a box's size where that is not known. It is so large that only a percentage can clip all of the box away.
_NOMINAL_SIDE = 1e6
_CLIPPING = "hidden", "clip", "auto", "scroll"
_TABLE_PARTS = {"table", "tbody", "thead", "tfoot", "tr", "td", "th"}  # They grow to hold their content.
_OFFSETS = frozenset({*SIDES, "margin-left", "margin-top", "text-indent", *TRANSFORM_PROPERTIES})
_CLIPS = frozenset({"clip", "clip-path", "mask-image", "overflow-x", "overflow-y", "contain", *TRANSFORM_PROPERTIES})


def may_be_out_of_sight(style: Declarations) -> bool:
    """Most styles move and clip nothing, and their elements need no closer look."""
    moves = any(style[name] not in ("0", "auto", "none", "0px") for name in _OFFSETS.intersection(style))
    return moves or not _CLIPS.isdisjoint(style)


class ElementBox:
    """The box of one element, as far as its own style and those of its ancestors describe it."""

    def __init__(self, element: HtmlElement, cascade: Cascade, fonts: FontSizes) -> None:
        self._element, self._cascade, self._fonts = element, cascade, fonts
        self._style = cascade.of(element)
        parent = element.getparent()
        self._parent_style: Declarations = {} if parent is None else cascade.of(parent)
        self._own_box = has_own_box(str(element.tag), self._style, self._parent_style)

    def _length(self, name: str, whole: float | None = None) -> float | None:
        return pixels(self._style.get(name), self._fonts, whole)

    @functools.cached_property
    def _placed_on_page(self) -> bool:
        """Whether its offsets count from the page's corner, so that its place is known."""
        if not is_out_of_flow(self._style) or self._cascade.missing_sheets:
            return False
        ancestors = map(self._cascade.of, self._element.iterancestors())
        return self._style["position"] == "fixed" or not any(
            is_positioned(one) or "transform" in one for one in ancestors
        )

    def _offset(self, start: str, end: str, screen: float) -> float:
        """How far its position and its margin move it towards the right or the bottom."""
        whole = screen if self._placed_on_page else None
        offset = None
        if is_positioned(self._style) and self._style["position"] != "sticky":
            offset = self._length(start, whole)
            if offset is None and (from_end := self._length(end, whole)):
                offset = -from_end
        margin = self._length(f"margin-{start}") if self._own_box or start == "left" else 0
        return (offset or 0) + (margin or 0) + (self._length(f"padding-{start}") or 0)

    def _lets_child_escape(self, *positions: str) -> bool:
        """Whether a child with text is positioned against an outer box, so that this box neither moves nor clips it."""
        placed = (child for child in self._element if self._cascade.of(child).get("position") in positions)
        escaping = (child for child in placed if not self._cascade.of(child).keys().isdisjoint(SIDES))
        return "transform" not in self._style and any(child.text_content().strip() for child in escaping)

    def is_off_screen(self) -> bool:
        if _OFFSETS.isdisjoint(self._style) or self._lets_child_escape("fixed"):
            return False
        if self._own_box and (self._length("text-indent") or 0) + (self._length("padding-left") or 0) <= -_OFF_SCREEN:
            return True
        width = self._length("width", SCREEN_WIDTH if self._placed_on_page else None)
        height = self._length("height", SCREEN_HEIGHT if self._placed_on_page else None)
        right, down = self._offset("left", "right", SCREEN_WIDTH), self._offset("top", "bottom", SCREEN_HEIGHT)
        if self._own_box:
            moved = transform_of(self._style, self._fonts, width, height)
            right, down = right + moved.right, down + moved.down
        if (right < 0 or down < 0 or self._style.get("position") == "fixed") and self._is_beyond_edge(
            right, down, width, height
        ):
            return True
        if down <= -(_OFF_SCREEN if is_out_of_flow(self._style) else _FAR) - (height or 0):
            return True
        in_a_row = arranges_children(self._style) or "width" in self._style or "white-space" in self._style
        if in_a_row and len(self._element) > 1 and not is_out_of_flow(self._style):
            # It may be the track of a slider, whose slides reach back into the screen.
            return width is not None and width + right <= -_FAR
        return right >= _FAR or (right <= -_OFF_SCREEN and (width or 0) + right <= 0)

    def _is_beyond_edge(self, right: float, down: float, width: float | None, height: float | None) -> bool:
        """Whether a box with a known place lies left of or above the screen, or is fixed right of or below it."""
        if not self._placed_on_page:
            return False
        size = self._fonts.own or 0
        line = len(self._element.text_content().strip()) * size * _WIDEST_LETTERS
        plain = not len(self._element)  # Without children, the length of its text sets an upper limit to its size.
        if width is None and plain:
            width = line
        if height is None and plain and width:
            height = (line // min(width, SCREEN_WIDTH) + 2) * size * _LINE_HEIGHT
        fixed = self._style["position"] == "fixed"
        for side, start, extent, screen in ("left", right, width, SCREEN_WIDTH), ("top", down, height, SCREEN_HEIGHT):
            if self._length(side, screen) is not None and (
                (extent and start + extent <= 0) or (fixed and start >= screen)
            ):
                return True
        return False

    def is_clipped_away(self) -> bool:
        style = self._style
        if (mask := flat_gradient(style["mask-image"]) if "mask-image" in style else None) and not mask.alpha:
            return True
        if "clip-path" in style and any(map(self._is_empty_shape, components(style["clip-path"]))):
            return True
        clips = "clip" in style and (is_out_of_flow(style) or bool(self._cascade.missing_sheets))
        if clips and any(map(self._is_empty_shape, components(style["clip"]))):
            return True
        if not self._own_box and not (self._cascade.missing_sheets and self._element.get("class")):
            return False
        return not transform_of(style, self._fonts).scale or self._is_collapsed()

    def _is_collapsed(self) -> bool:
        """Whether the box clips its content, and has no height or no width to show it in."""
        style, tag = self._style, self._element.tag
        if tag in ("html", "body") or style.get("display", "table" if tag in _TABLE_PARTS else "").startswith("table"):
            return False
        if not is_positioned(style) and self._lets_child_escape("absolute", "fixed"):
            return False
        across, along = style.get("overflow-x"), style.get("overflow-y")
        # If a box hides or scrolls its overflow in one direction, browsers clip it in the other too.
        contained = style.get("contain") in ("paint", "strict", "content")
        clips_both_ways = contained or bool({across, along} & {"hidden", "auto", "scroll"})
        if (clips_both_ways or along in _CLIPPING) and self._has_no_room("height", "padding-top", "padding-bottom"):
            return True
        if not clips_both_ways and across not in _CLIPPING:
            return False
        if (self._length("text-indent", _NOMINAL_SIDE) or 0) >= _NOMINAL_SIDE and style.get("white-space") == "nowrap":
            return True
        return self._has_no_room("width", "padding-left", "padding-right")

    def _has_no_room(self, side: str, *paddings: str) -> bool:
        # A box with padding and no height is the usual frame of a picture or a video.
        if is_set(self._style, *paddings):
            return False
        least = self._length(f"min-{side}", _NOMINAL_SIDE)
        if self._style.get(f"min-{side}", "auto") != "auto" and (least is None or least > _COLLAPSED):
            return False
        grows = arranges_children(self._parent_style) and self._style.get("flex-grow", "0") not in ("0", "none")
        names = [f"max-{side}"] if grows else [f"max-{side}", side]
        if side == "height" and side not in self._style and not len(self._element) and self._length("line-height") == 0:
            return True
        # Browsers ignore a height in per cent if the parent has no height, so such a value is skipped.
        whole = _NOMINAL_SIDE if side == "width" or is_out_of_flow(self._style) else None
        values = [self._length(name, whole) for name in names if whole or "%" not in self._style.get(name, "")]
        return any(size is not None and size <= _COLLAPSED for size in values)

    def _is_empty_shape(self, shape: Node) -> bool:
        if not (name := function_name(shape)):
            return False
        given = itertools.takewhile(lambda token: keyword(token) not in ("at", "round"), arguments(shape))
        lengths = [measure(token, self._fonts, _NOMINAL_SIDE) for token in given]
        if name in ("circle", "ellipse"):
            return 0 in lengths
        known = [length for length in lengths if length is not None]
        if len(known) < len(lengths) or not known:
            return False
        if name == "rect" and len(known) == len(SIDES):
            top, right, bottom, left = known
            return min(bottom - top, right - left) <= _COLLAPSED
        if name == "inset" and (sides := four_sides(known)):
            return max(sides["top"] + sides["bottom"], sides["left"] + sides["right"]) >= _NOMINAL_SIDE
        return name == "polygon" and 1 in (len(set(known[::2])), len(set(known[1::2])))
