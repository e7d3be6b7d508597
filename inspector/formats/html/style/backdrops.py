"""Whether a text that has its background's colour may really lie on a picture or on another box."""

from __future__ import annotations

import functools
import re

from lxml.html import HtmlElement

from inspector.checks.visibility import Patch, look_alike
from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.lengths import FontSizes
from inspector.formats.html.css.properties import SIDES, Declarations
from inspector.formats.html.elements import self_and_ancestors
from inspector.formats.html.style.arrangement import grid_cell, reaches_over
from inspector.formats.html.style.display import has_negative_margin, is_out_of_flow, is_positioned
from inspector.formats.html.style.overlays import Overlays, has_background
from inspector.formats.html.style.text_paint import TextPaint, background_colour

_MEDIA = "img", "video", "canvas", "svg", "picture", "iframe"
# A border or shadow that may be as thick as a line of text. The cascade does not follow all of them.
_THICK_EDGE = re.compile(
    r"(?:border(?![\w-]*(?:radius|spacing))|outline|box-shadow)[\w-]*\s*:[^;}]{0,80}(?:\d\d|\dr?em|var\()", re.I
)
_HEX_OR_FUNCTION_COLOUR = re.compile(r"#\w+|(?:rgb|hsl)a?\([^()]*\)", re.I)


class Backdrops:
    def __init__(self, root: HtmlElement, cascade: Cascade, overlays: Overlays) -> None:
        self._root, self._cascade, self._overlays = root, cascade, overlays
        self._backdrops: dict[HtmlElement, bool] = {}

    def may_lie_on_something_else(self, element: HtmlElement, behind: Patch | None) -> bool:
        """Whether the text's background may be other than `behind`, which is that of its ancestors."""
        for one in self_and_ancestors(element):
            style = self._cascade.of(one)
            if one not in self._backdrops:
                self._backdrops[one] = self._holds_backdrop(one, style)
            if self._backdrops[one]:
                return True
            if has_background(style):
                return False
            moved = (
                is_out_of_flow(style)
                or "transform" in style
                or (is_positioned(style) and not style.keys().isdisjoint(SIDES))
            )
            if (moved or has_negative_margin(style)) and self._has_other_surface(behind and behind.colour):
                return True
        return False

    def _holds_backdrop(self, host: HtmlElement, style: Declarations) -> bool:
        """Whether the element has a positioned picture or filled box that its texts may lie on."""
        if style.get("display", "").endswith("grid") and any(
            child.tag in _MEDIA or (grid_cell(own := self._cascade.of(child)) and has_background(own)) for child in host
        ):
            return True  # The cells of a grid can overlap.
        return any(
            (
                has_background(one.style)
                or (one.element is not None and next(one.element.iter(*_MEDIA), None) is not None)
            )
            and (host.tag not in ("html", "body") or reaches_over(one.style, "", FontSizes()))
            for one in self._overlays.boxes_in(host)
        )

    def _has_other_surface(self, colour: int | None) -> bool:
        """Whether the page has a picture, or a panel of another colour, for a text to be moved onto."""
        surfaces = self._surface_colours
        return colour is None or surfaces is None or not all(look_alike(one, colour) for one in surfaces)

    @functools.cached_property
    def _surface_colours(self) -> set[int] | None:
        """The colours of all the page's boxes. None if it has a picture, or a surface whose colour is not known."""
        if self._cascade.missing_sheets or next(self._root.iter(*_MEDIA), None) is not None or self._has_thick_edge():
            return None
        styles = [self._cascade.of(one) for one in self._root.iterfind("body//*")]
        styles += [style for one in self._cascade.with_pseudo_elements for style in self._cascade.pseudo_elements(one)]
        colours = {background_colour(style, TextPaint()) for style in styles}
        return None if None in colours else {colour.rgb for colour in colours if colour and colour.alpha}

    def _has_thick_edge(self) -> bool:
        written = ";".join([*self._cascade.sheet_texts, *self._root.xpath("//@style")])
        return bool(_THICK_EDGE.search(_HEX_OR_FUNCTION_COLOUR.sub("", written)))
