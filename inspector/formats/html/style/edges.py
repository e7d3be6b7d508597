"""Borders and outlines that are so thick that they make a bar."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from inspector.formats.html.css.colours import CURRENT
from inspector.formats.html.css.lengths import FontSizes, measure, pixels
from inspector.formats.html.css.properties import SIDES, Declarations
from inspector.formats.html.css.syntax import components
from inspector.formats.html.style.display import is_set

if TYPE_CHECKING:
    from tinycss2.ast import Node

HALF_LINE = 0.45  # In ems: paint that reaches so far up and down from the middle of a line lies under all its letters.
_CLOSING = 0.55  # In ems. An outline that reaches this far inwards from both edges of a line covers its letters.


class _Edge(NamedTuple):
    width: str = "0px"
    colour: str = CURRENT


def _edge(style: Declarations, name: str) -> _Edge:
    if style.get(f"{name}-style") != "solid":
        return _Edge()
    return _Edge(style.get(f"{name}-width", "0px"), style.get(f"{name}-color", CURRENT))


def _ems(length: str | None, fonts: FontSizes) -> float:
    return (pixels(length, fonts) or 0) / fonts.own if fonts.own else 0


def is_as_high_as_its_text(style: Declarations) -> bool:
    return not is_set(style, "padding-top", "padding-bottom", "min-height")


def closed_outline(style: Declarations, fonts: FontSizes) -> str | None:
    """The colour of an outline that is drawn inwards over all of an inline element's text."""
    if "outline-offset" not in style or not is_as_high_as_its_text(style):
        return None
    outline, depth = _edge(style, "outline"), -_ems(style["outline-offset"], fonts)
    return outline.colour if min(depth, _ems(outline.width, fonts)) >= _CLOSING else None


def border_behind_text(style: Declarations, fonts: FontSizes) -> str | None:
    """The colour of the border behind the text, where a box has no height and its text overflows onto the border."""
    if "border-bottom-style" not in style or not is_as_high_as_its_text(style):
        return None
    top, bottom = _edge(style, "border-top"), _edge(style, "border-bottom")
    if is_flattened(style):
        thick = min(_ems(top.width, fonts), _ems(bottom.width, fonts)) >= HALF_LINE
        return bottom.colour if thick and top.colour == bottom.colour else None
    overflows = (
        pixels(style.get("height")) == 0 and pixels(style.get("width")) != 0
    )  # With no width either, it is an arrow.
    return bottom.colour if overflows and _ems(bottom.width, fonts) >= 2 * HALF_LINE else None


def has_thick_border(style: Declarations, fonts: FontSizes) -> bool:
    return any(_ems(_edge(style, f"border-{side}").width, fonts) >= HALF_LINE for side in SIDES)


def shadow_lengths(tokens: Iterable[Node], fonts: FontSizes) -> tuple[float, float, float, float]:
    """A shadow's offsets to the right and down, its blur and its spread. One that is not given is 0."""
    given = [size for token in tokens if (size := measure(token, fonts)) is not None]
    across, down, blur, spread, *_ = *given, 0, 0, 0, 0
    return across, down, blur, spread


def paints_outside(style: Declarations, fonts: FontSizes) -> bool:
    """Whether a thick outline or a sharp shadow may reach over the text beside the box."""
    if "outline-style" in style and _ems(_edge(style, "outline").width, fonts) >= HALF_LINE:
        return True
    if "inset" in (shadow := style.get("box-shadow", "inset")):
        return False
    across, down, blur, spread = shadow_lengths(components(shadow), fonts)
    return not blur and max(abs(across), abs(down), spread) >= HALF_LINE * (fonts.own or 0)


def is_flattened(style: Declarations) -> bool:
    """Whether the box has no height, and its text is centred on it."""
    return pixels(style.get("line-height")) == 0 and not is_set(style, "height") and is_as_high_as_its_text(style)


def with_borders_as_fill(style: Declarations) -> Declarations:
    """For an empty box that is nothing but its borders, the style of the filled box that looks the same."""
    if is_set(style, "height") or {"top", "bottom"} <= style.keys() or not is_as_high_as_its_text(style):
        return style
    edges = [edge for side in ("top", "bottom") if pixels((edge := _edge(style, f"border-{side}")).width)]
    if len(colours := {edge.colour for edge in edges}) != 1:
        return style
    return {**style, "height": f"calc({' + '.join(edge.width for edge in edges)})", "background-color": colours.pop()}
