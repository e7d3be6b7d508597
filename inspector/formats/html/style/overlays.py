"""Positioned boxes and pictures, which may lie over a text or behind it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.checks.visibility import Extent, Paint, Patch, is_dark
from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.colours import CssColour, is_opaque_stripes, parse_colour
from inspector.formats.html.css.flat_pictures import picture_colour
from inspector.formats.html.css.lengths import DEFAULT_FONT_SIZE, FontSizes, pixels
from inspector.formats.html.css.properties import SIDES, Declarations
from inspector.formats.html.css.syntax import components
from inspector.formats.html.style.arrangement import (
    EDGE_MARGIN,
    PAGE_SIDE,
    grid_cell,
    is_chart_bar,
    pseudo_element_text,
    reaches_over,
)
from inspector.formats.html.style.covered_words import LONGEST_LINE
from inspector.formats.html.style.display import has_negative_margin, is_block, is_out_of_flow, is_positioned, is_set
from inspector.formats.html.style.edges import has_thick_border, paints_outside, with_borders_as_fill
from inspector.formats.html.style.filters import blurs_away
from inspector.formats.html.style.text_paint import TextPaint, background_colour, patch_over
from inspector.formats.html.style.transforms import is_slight_tilt
from inspector.model.reasons.visibility import Unverified
from inspector.text.redaction_labels import BLOCK_CHARACTERS, is_redaction_label

_CHANGING = {"animation-name", "mix-blend-mode", "clip", "clip-path", "mask-image", "translate", "scale"}
_OPAQUE = 0.97  # A text cannot be read through a box that is more opaque than this.
SHORTEST_BAR = 2.5  # In ems. A shorter box is an icon or a bullet.
_MOST_NEIGHBOURS = 20  # Only this many bars near a line are compared with it, which keeps the time linear.


class PositionedBox(NamedTuple):
    style: Declarations
    element: HtmlElement | None  # None for a pseudo-element.


class Overlays:
    """Works out, for the texts of one page, which boxes lie over or behind them."""

    def __init__(self, cascade: Cascade, scripted: bool) -> None:
        self._cascade, self._scripted = cascade, scripted
        self.doubts: set[Unverified] = set()
        self._placed: set[HtmlElement | None] = set()  # The boxes whose place was worked out.
        self._bars: dict[HtmlElement, dict[int, list[PositionedBox]]] = {}
        self._cells: dict[HtmlElement, dict[tuple[str, ...] | None, list[PositionedBox]]] = {}

    def boxes_in(self, host: HtmlElement) -> Iterator[PositionedBox]:
        """The element's children and pseudo-elements that are taken out of the flow."""
        if host in self._cascade.with_pseudo_elements:
            for style in filter(is_out_of_flow, self._cascade.pseudo_elements(host)):
                yield PositionedBox(style if pseudo_element_text(style) else with_borders_as_fill(style), None)
        for child in host:
            if is_out_of_flow(style := self._cascade.of(child)) and style.get("display") != "none":
                yield PositionedBox(self._as_filled(child, style), child)

    def _as_filled(self, element: HtmlElement, style: Declarations) -> Declarations:
        """A picture of one colour, or a box that is all border, gets the style of a filled box that looks the same."""
        if element.tag != "img":
            return with_borders_as_fill(style) if _is_empty(element) else style
        if not (colour := picture_colour(element.get("src", ""), self._cascade.files)):
            return style
        sizes = {side: value for side in ("width", "height") if (value := element.get(side))}
        return {**sizes, **style, "background-color": colour}

    def with_cell_boxes(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> TextPaint:
        """The paint of a grid's item, with any empty box that shares its cell and fills it."""
        grid = element.getparent()
        if grid is None or not self._cascade.of(grid).get("display", "").endswith("grid"):
            return paint
        if grid not in self._cells:
            cells = self._cells[grid] = {}
            for child in filter(_is_empty, grid):
                if (own := self._cascade.of(child)).get("display") != "none":
                    cells.setdefault(grid_cell(own), []).append(PositionedBox(self._as_filled(child, own), child))
        for box in self._cells[grid].get(grid_cell(style), [])[:_MOST_NEIGHBOURS]:
            if box.element is None or is_set(box.style, *(f"margin-{side}" for side in SIDES)):
                continue
            stretched, text = dict.fromkeys(SIDES, "0") | dict(box.style), element.text_content().strip()
            if not text or not self._is_lasting_cover(box, paint) or not reaches_over(stretched, text, paint.fonts):
                continue
            over = _stacking(box.style, grid.index(box.element)) > _stacking(style, grid.index(element))
            if not (over and self._scripted and len(text) > LONGEST_LINE):  # That would be a loading screen.
                extent = Extent.BOX if len(text) > LONGEST_LINE else Extent.BAR
                if over or not has_background(style):
                    paint = _painted({**box.style, "z-index": "0" if over else "-1"}, paint, extent)
        return paint

    def with_positioned_boxes(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> TextPaint:
        """The paint of a positioned element's text, with any box that lies over all of it or behind all of it."""
        block = is_block(str(element.tag), style)
        for overlay in self.boxes_in(element):
            if not block and _is_picture_over(overlay, element, paint.fonts):
                self.doubts.add(Unverified.COVER)  # The picture may be transparent.
            if overlay.style["position"] == "fixed" or not self._is_lasting_cover(overlay, paint):
                continue
            # On a page with scripts, a box over a long text is a loading screen, which goes away.
            text = element.text_content().strip()
            if (self._scripted and block and len(text) > LONGEST_LINE) or not reaches_over(
                overlay.style, text, paint.fonts
            ):
                continue
            self._placed.add(overlay.element)
            paint = _painted(overlay.style, paint, Extent.BOX if block and len(text) > LONGEST_LINE else Extent.BAR)
        return self._under_sibling(element, style, paint) if style["position"] == "absolute" else paint

    def _is_lasting_cover(self, overlay: PositionedBox, paint: TextPaint) -> bool:
        """Whether the box hides what is under it, and is likely to stay where it is."""
        style = overlay.style
        if "content" not in style if overlay.element is None else overlay.element.get("hidden") is not None:
            return False
        if not _CHANGING.isdisjoint(style) or (self._scripted and "transition-property" in style):
            return False
        if style.get("visibility", "hidden" if paint.invisible else "visible") != "visible":
            return False
        if not all(map(is_slight_tilt, components(style.get("transform", "")))):
            return False
        if (pixels(style.get("opacity", "1"), whole=1) or 0) < _OPAQUE:
            return False
        colour = _colour(style, paint)
        is_striped = "background-size" not in style and is_opaque_stripes(style.get("background-image", ""))
        return bool(colour and colour.alpha >= _OPAQUE) or is_striped or _blurs_backdrop(style, paint.fonts)

    def _under_sibling(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> TextPaint:
        """The paint of a line with a sibling bar over or behind it. Pages made from PDFs give both by coordinates."""
        left, top = pixels(style.get("left"), paint.fonts), pixels(style.get("top"), paint.fonts)
        parent = element.getparent()
        if left is None or top is None or parent is None:
            return paint
        size = paint.fonts.own or 0
        for bar in self._bars_in(parent, paint).get(_row(top + size / 2), [])[:_MOST_NEIGHBOURS]:
            if bar.element is element or not (text := element.text_content().strip()):
                continue
            own = {
                **bar.style,
                "left": f"{(pixels(bar.style['left']) or 0) - left}px",
                "top": f"{(pixels(bar.style['top']) or 0) - top}px",
            }
            if reaches_over(own, text, paint.fonts):
                self._placed.add(bar.element)
                later = bar.element is not None and parent.index(bar.element) > parent.index(element)
                over = (_z_index(bar.style), later) > (_z_index(style), False)
                return _painted({**own, "z-index": "0" if over else "-1"}, paint, Extent.BAR)
        return paint

    def _bars_in(self, parent: HtmlElement, paint: TextPaint) -> dict[int, list[PositionedBox]]:
        """The opaque boxes with known coordinates, by the rows that they reach into."""
        if parent not in self._bars:
            rows = self._bars[parent] = {}
            for one in self.boxes_in(parent):
                left, top, width, height = (pixels(one.style.get(name)) for name in ("left", "top", "width", "height"))
                if (
                    left is not None
                    and top is not None
                    and width
                    and height
                    and height < PAGE_SIDE
                    and self._is_lasting_cover(one, paint)
                ):
                    for row in range(_row(top), _row(top + height) + 1):
                        rows.setdefault(row, []).append(one)
        return self._bars[parent]

    def is_unplaced_bar(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> bool:
        """Whether it looks like a bar and is moved from its place, but what it lies on is not known."""
        if element in self._placed or len(element) or not (is_positioned(style) or has_negative_margin(style)):
            return False
        style = self._as_filled(element, style)
        if "background-color" not in style or "height" not in style:
            return False
        size, colour = paint.fonts.own or 0, _colour(style, paint)
        width, height = pixels(style.get("width"), paint.fonts) or 0, pixels(style.get("height"), paint.fonts) or 0
        shaped = (1 - EDGE_MARGIN) * size <= height <= SHORTEST_BAR * size and width >= max(
            SHORTEST_BAR * size, 2 * height
        )
        if not shaped or not colour or not self._is_lasting_cover(PositionedBox(style, element), paint):
            return False
        if is_chart_bar(element, self._cascade, paint.fonts):
            return False
        return is_dark(colour.rgb) or self._is_laid_over_prose(element, style)

    def may_cover_neighbours(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> bool:
        """Whether a browser should be asked what the box lies on. A page with scripts has too many such boxes."""
        if self._scripted or element in self._placed or style.get("position") in ("fixed", "sticky"):
            return False
        if paints_outside(style, paint.fonts):
            return True
        shifted = is_positioned(style) and is_set(style, *SIDES)
        if not (
            shifted or is_out_of_flow(style) or has_negative_margin(style) or "translate" in style.get("transform", "")
        ):
            return False
        if has_thick_border(style, paint.fonts):
            return True
        if len(element) or ((label := (element.text or "").strip()) and not is_redaction_label(label)):
            return False
        colour = _colour(self._as_filled(element, style), paint)
        return bool(colour and colour.alpha >= _OPAQUE) and not is_chart_bar(element, self._cascade, paint.fonts)

    def has_generated_bar(self, host: HtmlElement, paint: TextPaint) -> bool:
        """Whether a positioned element has a pseudo-element that is large enough to cover some of its words."""
        if self._scripted or paint.cover or host not in self._cascade.with_pseudo_elements:
            return False
        size = paint.fonts.own or 0
        return any(
            (pixels(one.style.get("width"), paint.fonts, PAGE_SIDE) or 0) >= SHORTEST_BAR * size
            and (pixels(one.style.get("height"), paint.fonts, size) or 0) >= (1 - EDGE_MARGIN) * size
            and self._is_lasting_cover(one, paint)
            for one in self.boxes_in(host)
            if one.element is None
        )

    def _is_laid_over_prose(self, bar: HtmlElement, style: Declarations) -> bool:
        """Whether a coloured bar is blank and stands among prose, unlike a badge, a gauge or a part of a chart."""
        parent = bar.getparent()
        if self._scripted or parent is None or (bar.text or "").strip() or _z_index(style) < 0:
            return False
        placed = style.get("position") == "absolute" and pixels(style.get("left")) and "top" in style
        return bool(placed) and (parent.tag in ("p", "body") or parent.find("p") is not None)


def _is_picture_over(overlay: PositionedBox, host: HtmlElement, fonts: FontSizes) -> bool:
    if overlay.element is None or overlay.element.tag != "img" or _z_index(overlay.style) < 0:
        return False
    if "background-color" in overlay.style:
        return False  # It is judged as a box of that colour.
    text = host.text_content().strip()
    return (
        bool(text)
        and not any(map(len, host))
        and bool((host.text or "").strip())
        and reaches_over(overlay.style, text, fonts)
    )


def _is_empty(element: HtmlElement) -> bool:
    return not len(element) and not (element.text or "").strip()


def _stacking(style: Declarations, place: int) -> tuple[float, bool, int]:
    """A sort key for the items of a grid, in the order in which they are painted."""
    return _z_index(style), is_positioned(style) or "z-index" in style, place


def has_background(style: Declarations) -> bool:
    colour = background_colour(style, TextPaint())
    return colour is None or colour.alpha > 0


def _colour(style: Declarations, paint: TextPaint) -> CssColour | None:
    own = parse_colour(style["color"], paint.colour) if "color" in style else paint.colour
    return own if shows_blocks(style) else background_colour(style, paint._replace(colour=own))


def shows_blocks(style: Declarations) -> bool:
    """Whether a pseudo-element's content is a row of block characters."""
    text = pseudo_element_text(style)
    return len(text) > 1 and not text.strip(f"{BLOCK_CHARACTERS} ")


def _blurs_backdrop(style: Declarations, fonts: FontSizes) -> bool:
    return "backdrop-filter" in style and blurs_away(style["backdrop-filter"], fonts)


def _z_index(style: Declarations) -> float:
    """A z-index that is not known puts the box behind the text."""
    value = style.get("z-index", "auto")
    return 0 if value == "auto" else -1 if (level := pixels(value)) is None else level


def _row(top: float) -> int:
    return int(top // DEFAULT_FONT_SIZE)


def _painted(style: Declarations, paint: TextPaint, extent: Extent) -> TextPaint:
    colour = _colour(style, paint)
    if _z_index(style) < 0:
        return paint._replace(background=patch_over(paint.background, colour, extent))
    if colour is None or _blurs_backdrop(style, paint.fonts):
        return paint._replace(cover=Patch(None, extent, Paint.STROKES))
    return paint._replace(cover=Patch(colour.rgb, extent, surroundings=paint.background and paint.background.colour))
