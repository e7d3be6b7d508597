"""Positioned boxes and pictures, which may lie over a text or behind it."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.checks.visibility import Extent, Paint, Patch, is_dark, look_alike
from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.colours import CssColour, parse_colour
from inspector.formats.html.css.lengths import DEFAULT_FONT_SIZE, FontSizes, pixels
from inspector.formats.html.css.properties import SIDES, Declarations
from inspector.formats.html.css.syntax import components
from inspector.formats.html.elements import self_and_ancestors
from inspector.formats.html.style.covered_words import LONGEST_LINE
from inspector.formats.html.style.display import is_block, is_out_of_flow, is_positioned
from inspector.formats.html.style.text_paint import TextPaint, background_colour, blurs_away, patch_over
from inspector.formats.html.style.transforms import is_slight_tilt
from inspector.model.reasons.visibility import Unverified

BLOCK_CHARACTERS = "█▉▊▇▆▓■▮⬛"
_CHANGING = {"animation-name", "mix-blend-mode", "clip", "clip-path", "mask-image", "translate", "scale"}
_BLOCK_WIDTH = 0.7  # In ems: the width of a block character.
_MEDIA = "img", "video", "canvas", "svg", "picture", "iframe"
_OPAQUE = 0.97  # Through a box that is more opaque, a text cannot be read.
_MARGIN = 0.3  # In ems. A box that ends so near the edge of a line still covers its letters.
_LETTER_WIDTH = 0.45  # In ems: the average of a usual font.
_LINE_HEIGHT = 1.15  # In ems: the browsers' default.
_SHORTEST_BAR = 2.5  # In ems. A shorter box is an icon or a bullet.
_MOST_NEIGHBOURS = 20  # Of the bars beside a positioned text, no more than these lie near its line.
# A border or shadow that may be as thick as a line of text. The cascade leaves these out, since few pages need them.
_THICK_EDGE = re.compile(
    r"(?:border(?![\w-]*(?:radius|spacing))|outline|box-shadow)[\w-]*\s*:[^;}]{0,80}(?:\d\d|\dr?em|var\()", re.I
)
_HEX_OR_FUNCTION_COLOUR = re.compile(r"#\w+|(?:rgb|hsl)a?\([^()]*\)", re.I)
_PAGE_SIDE = 1000  # In pixels: stands for the unknown size of a large box.


class _Overlay(NamedTuple):
    style: Declarations
    element: HtmlElement | None  # None for a pseudo-element.


class Overlays:
    def __init__(self, root: HtmlElement, cascade: Cascade, scripted: bool) -> None:
        self._root, self._cascade, self._scripted = root, cascade, scripted
        self.doubts: set[Unverified] = set()
        self._backdrops: dict[HtmlElement, bool] = {}
        self._placed: set[HtmlElement | None] = set()  # The boxes whose place was worked out.
        self._bars: dict[HtmlElement, dict[int, list[_Overlay]]] = {}

    def _of(self, host: HtmlElement) -> Iterator[_Overlay]:
        if host in self._cascade.with_pseudo_elements:
            yield from (_Overlay(style, None) for style in self._cascade.pseudo_elements(host) if is_out_of_flow(style))
        for child in host:
            if is_out_of_flow(style := self._cascade.of(child)) and style.get("display") != "none":
                yield _Overlay(style, child)

    def applied(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> TextPaint:
        """The paint of a positioned element's text, with any box that lies over all of it or behind all of it."""
        block = is_block(str(element.tag), style)
        for overlay in self._of(element):
            if not block and _is_picture_over(overlay, element, paint.fonts):
                self.doubts.add(Unverified.COVER)  # The picture may be transparent.
            if overlay.style["position"] == "fixed" or not self._paints(overlay, paint):
                continue
            # What fills a large part of a page with scripts is there until the page has loaded.
            text = element.text_content().strip()
            if (self._scripted and block and len(text) > LONGEST_LINE) or not _fills(overlay.style, text, paint.fonts):
                continue
            self._placed.add(overlay.element)
            paint = _painted(overlay.style, paint, Extent.BOX if block and len(text) > LONGEST_LINE else Extent.BAR)
        return self._under_sibling(element, style, paint) if style["position"] == "absolute" else paint

    def _paints(self, overlay: _Overlay, paint: TextPaint) -> bool:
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
        return bool(colour and colour.alpha >= _OPAQUE) or _smudges(style, paint.fonts)

    def _under_sibling(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> TextPaint:
        """Converters of PDFs place each line and each bar by its coordinates."""
        left, top, parent = (
            pixels(style.get("left"), paint.fonts),
            pixels(style.get("top"), paint.fonts),
            element.getparent(),
        )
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
            if _fills(own, text, paint.fonts):
                self._placed.add(bar.element)
                later = bar.element is not None and parent.index(bar.element) > parent.index(element)
                over = (_z_index(bar.style), later) > (_z_index(style), False)
                return _painted({**own, "z-index": "0" if over else "-1"}, paint, Extent.BAR)
        return paint

    def _bars_in(self, parent: HtmlElement, paint: TextPaint) -> dict[int, list[_Overlay]]:
        """The opaque boxes with known coordinates, by the rows that they reach into."""
        if parent not in self._bars:
            rows = self._bars[parent] = {}
            for one in self._of(parent):
                left, top, width, height = (pixels(one.style.get(name)) for name in ("left", "top", "width", "height"))
                if (
                    left is not None
                    and top is not None
                    and width
                    and height
                    and height < _PAGE_SIDE
                    and self._paints(one, paint)
                ):
                    for row in range(_row(top), _row(top + height) + 1):
                        rows.setdefault(row, []).append(one)
        return self._bars[parent]

    def is_stray_bar(self, element: HtmlElement, style: Declarations, paint: TextPaint) -> bool:
        """Whether it is a bar that is moved over the page, to a place that is not known."""
        if element in self._placed or len(element) or "background-color" not in style or "height" not in style:
            return False
        if not is_positioned(style) and not _is_pulled(style):
            return False
        size, colour = paint.fonts.own or 0, _colour(style, paint)
        width, height = pixels(style.get("width"), paint.fonts) or 0, pixels(style.get("height"), paint.fonts) or 0
        shaped = (1 - _MARGIN) * size <= height <= _SHORTEST_BAR * size and width >= max(
            _SHORTEST_BAR * size, 2 * height
        )
        if not shaped or not colour or not self._paints(_Overlay(style, element), paint):
            return False
        return is_dark(colour.rgb) or self._is_laid_over_prose(element, style)

    def _is_laid_over_prose(self, bar: HtmlElement, style: Declarations) -> bool:
        """Whether a coloured bar is blank and stands among prose, unlike a badge, a gauge or a part of a chart."""
        parent = bar.getparent()
        if self._scripted or parent is None or (bar.text or "").strip() or _z_index(style) < 0:
            return False
        placed = style.get("position") == "absolute" and pixels(style.get("left")) and "top" in style
        return bool(placed) and (parent.tag in ("p", "body") or parent.find("p") is not None)

    def may_lie_on_something_else(self, element: HtmlElement, behind: Patch | None) -> bool:
        """Whether the text's background may be other than `behind`, which is that of its ancestors."""
        for one in self_and_ancestors(element):
            style = self._cascade.of(one)
            if one not in self._backdrops:
                self._backdrops[one] = self._holds_backdrop(one, style)
            if self._backdrops[one]:
                return True
            if _has_background(style):
                return False
            moved = (
                is_out_of_flow(style)
                or "transform" in style
                or (is_positioned(style) and not style.keys().isdisjoint(SIDES))
            )
            if (moved or _is_pulled(style)) and self._has_other_surface(behind and behind.colour):
                return True
        return False

    def _holds_backdrop(self, host: HtmlElement, style: Declarations) -> bool:
        if style.get("display", "").endswith("grid") and any(child.tag in _MEDIA for child in host):
            return True  # The cells of a grid can overlap.
        return any(
            (
                _has_background(one.style)
                or (one.element is not None and next(one.element.iter(*_MEDIA), None) is not None)
            )
            and (host.tag not in ("html", "body") or _fills(one.style, "", FontSizes()))
            for one in self._of(host)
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


def _is_picture_over(overlay: _Overlay, host: HtmlElement, fonts: FontSizes) -> bool:
    if overlay.element is None or overlay.element.tag != "img" or _z_index(overlay.style) < 0:
        return False
    text = host.text_content().strip()
    return (
        bool(text)
        and not any(map(len, host))
        and bool((host.text or "").strip())
        and _fills(overlay.style, text, fonts)
    )


def _is_pulled(style: Declarations) -> bool:
    return any(style.get(f"margin-{side}", "").startswith("-") for side in SIDES)


def _has_background(style: Declarations) -> bool:
    colour = background_colour(style, TextPaint())
    return colour is None or colour.alpha > 0


def _colour(style: Declarations, paint: TextPaint) -> CssColour | None:
    own = parse_colour(style["color"], paint.colour) if "color" in style else paint.colour
    return own if shows_blocks(style) else background_colour(style, paint._replace(colour=own))


def _label(style: Declarations) -> str:
    """The text of a pseudo-element."""
    return "".join(token.value for token in components(style.get("content", "")) if token.type == "string").strip()


def shows_blocks(style: Declarations) -> bool:
    """Whether a pseudo-element's content is a row of block characters."""
    text = _label(style)
    return len(text) > 1 and not text.strip(f"{BLOCK_CHARACTERS} ")


def _smudges(style: Declarations, fonts: FontSizes) -> bool:
    return "backdrop-filter" in style and blurs_away(style["backdrop-filter"], fonts)


def _z_index(style: Declarations) -> float:
    """One that is not known counts as behind the text."""
    value = style.get("z-index", "auto")
    return 0 if value == "auto" else -1 if (level := pixels(value)) is None else level


def _row(top: float) -> int:
    return int(top // DEFAULT_FONT_SIZE)


def _painted(style: Declarations, paint: TextPaint, extent: Extent) -> TextPaint:
    colour = _colour(style, paint)
    if _z_index(style) < 0:
        return paint._replace(background=patch_over(paint.background, colour, extent))
    if colour is None or _smudges(style, paint.fonts):
        return paint._replace(cover=Patch(None, extent, Paint.STROKES))
    return paint._replace(cover=Patch(colour.rgb, extent, surroundings=paint.background and paint.background.colour))


def _fills(style: Declarations, text: str, fonts: FontSizes) -> bool:
    """Whether a positioned box reaches over all of the text in its container."""
    size = fonts.own or 0
    one_line = 0 < len(text) <= LONGEST_LINE
    width, height = (len(text) * _LETTER_WIDTH * size, _LINE_HEIGHT * size) if one_line else (_PAGE_SIDE**2,) * 2
    for start, end, side, whole in ("left", "right", "width", width), ("top", "bottom", "height", height):
        before, after = pixels(style.get(start), fonts, whole), pixels(style.get(end), fonts, whole)
        length = pixels(style.get(side), fonts, whole)
        if side not in style and None in (before, after) and (label := _label(style)):
            length = len(label) * _BLOCK_WIDTH * size if side == "width" else _LINE_HEIGHT * size
        if f"max-{side}" in style or (length is None and style.get(side, "auto") != "auto"):
            return False
        if before is None and after is None and start == "left":
            return False  # It starts wherever it stands in the line.
        if length is not None:
            before = whole - (after or 0) - length if before is None and after is not None else before or 0
            after = whole - before - length
        if before is None or after is None or max(before, after) > _MARGIN * size:
            return False
    return True
