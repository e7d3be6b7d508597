"""The colours, size and emphasis that text inherits, and how each element's style changes them."""

from __future__ import annotations

from typing import NamedTuple

from inspector.checks.visibility import Appearance, Extent, Paint, Patch, is_dark, look_alike
from inspector.formats.html.css.colours import (
    CURRENT,
    FLAT_PICTURE,
    TRANSPARENT,
    CssColour,
    flat_gradient,
    is_colour,
    parse_colour,
)
from inspector.formats.html.css.lengths import (
    DEFAULT_FONT_SIZE,
    POINTS_PER_PIXEL,
    FontSizes,
    font_size,
    measure,
    pixels,
)
from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.css.syntax import UNKNOWN, components, keyword, split
from inspector.formats.html.elements import HEADINGS
from inspector.formats.html.style.display import is_block, is_out_of_flow, is_positioned
from inspector.formats.html.style.edges import (
    HALF_LINE,
    border_behind_text,
    closed_outline,
    is_as_high_as_its_text,
    is_flattened,
    shadow_lengths,
)
from inspector.formats.html.style.filters import UNREADABLE_BLUR, blurs_away, filtered
from inspector.formats.html.style.transforms import TRANSFORM_PROPERTIES, transform_of, zoom_of
from inspector.model.colours import BLACK
from inspector.model.reasons.visibility import Hidden

_INHERITED = None, "inherit"
# Where a font size is not known, a relative one is measured against the largest that pages commonly use.
_LARGEST_FONTS = FontSizes(own=48, root=100)
_LEAST_BOLD = 600  # The font weight of semibold.
_COVERING_LINE = 0.7  # In ems: a line so thick hides the letters that it strikes through.
_FILLING_SHADOW = 0.6  # In ems: an inner shadow that spreads so far from both edges fills a line.
_PILING = -0.4  # In ems: with such a spacing, each letter lies on the one before it.
_SMUDGE = Patch(None, Extent.BAR, Paint.STROKES)
_LAYERING = frozenset({"z-index", "opacity", "filter", *TRANSFORM_PROPERTIES})


class TextPaint(NamedTuple):
    """How an element's text is painted. None stands for what is not known."""

    colour: CssColour | None = None
    background: Patch | None = None
    font_size: float | None = None  # In pixels.
    root_font_size: float | None = None
    fill: str = CURRENT
    shadow: str = "none"
    outlined: bool = False
    shows_background: bool = False  # A background is painted in the shape of the letters.
    opacity: float = 1
    scale: float = 1
    filters: str = ""  # Those of the element and its ancestors, innermost first.
    cover: Patch | None = None
    letter_spacing: float = 0  # In pixels.
    invisible: bool = False
    struck: bool = False
    bold: bool = False
    italic: bool = False

    @property
    def fonts(self) -> FontSizes:
        own = DEFAULT_FONT_SIZE if self.font_size is None else self.font_size
        return FontSizes(own, self.root_font_size or DEFAULT_FONT_SIZE)

    def restyled(self) -> TextPaint:
        """This paint without its size and colours, which a style sheet that is not in the file may have changed."""
        return TextPaint(invisible=self.invisible, struck=self.struck, bold=self.bold, italic=self.italic)

    def appearance(self) -> Appearance:
        size = None if self.font_size is None else self.font_size * self.scale * POINTS_PER_PIXEL
        ink = filtered(parse_colour(self.fill, self.colour), self.filters)
        legible, cover = self.outlined or self.shows_background, self.cover
        if self.shadow != "none":
            shadows = [one for one in _shadows(self.shadow, self) if self._stands_out(one.colour)]
            # A shadow's blur radius is twice its standard deviation.
            legible |= any(one.blur < 2 * UNREADABLE_BLUR * (self.fonts.own or 0) for one in shadows)
            if shadows and not legible:
                legible, cover = (False, _SMUDGE) if ink and not ink.alpha else (True, cover)
        opacity = self.opacity * (ink.alpha if ink else 1)
        piled = Hidden.PILED if self.font_size and self.letter_spacing <= _PILING * self.font_size else None
        return Appearance(
            ink and ink.rgb,
            opacity,
            self.background,
            cover,
            size,
            not_drawn=piled,
            legible=(legible and not cover) or None,
        )

    def _stands_out(self, colour: CssColour | None) -> bool:
        behind = self.background and self.background.colour
        if colour is None or behind is None:
            return colour is None or colour.alpha > 0
        return not look_alike(colour.over(behind) or BLACK, behind)


class _Shadow(NamedTuple):
    colour: CssColour | None
    blur: float
    spread: float
    inset: bool
    drop: float  # How far it is moved down.


def _shadows(value: str, paint: TextPaint) -> list[_Shadow]:
    found = []
    for tokens in split(components(value)):
        named = next(
            (token.serialize() for token in tokens if is_colour(token)), UNKNOWN if value == UNKNOWN else CURRENT
        )
        _, drop, blur, spread = shadow_lengths(tokens, paint.fonts)
        colour = filtered(parse_colour(named, paint.colour), paint.filters)
        found.append(_Shadow(colour, blur, spread, "inset" in map(keyword, tokens), drop))
    return found


def background_colour(style: Declarations, paint: TextPaint) -> CssColour | None:
    """The colour with which an element fills its box. None if it is uneven or not known."""
    value, image = style.get("background-color", "none"), style.get("background-image", "none")
    colour = TRANSPARENT if value in ("none", "inherit") else parse_colour(value, paint.colour)
    if image != "none":
        flat = flat_gradient(image, paint.colour) if _image_fills_box(style) else None
        colour = flat if flat and flat.alpha == 1 else None
    if "fill" in style.get("border-image-slice", "") and (image := style.get("border-image-source", "none")) != "none":
        flat = flat_gradient(image, paint.colour)
        colour = flat if flat and flat.alpha == 1 else None
    if "inset" in style.get("box-shadow", "") or style.get("box-shadow") == UNKNOWN:
        for shadow in _shadows(style["box-shadow"], paint._replace(filters="")):
            if shadow.inset and max(shadow.spread, shadow.blur) >= _FILLING_SHADOW * (paint.fonts.own or 0):
                colour = None if shadow.blur else shadow.colour
    return filtered(colour, paint.filters) if colour and colour.alpha else colour


def _image_fills_box(style: Declarations) -> bool:
    size = style.get("background-size", "auto")
    if size in ("cover", "100% 100%"):
        return True
    if style.get("background-repeat", "repeat") == "repeat":
        return size != UNKNOWN and all(measure(side, whole=1) != 0 for side in components(size))
    return size in ("auto", "100%") and not style["background-image"].startswith(FLAT_PICTURE)


def _with_edges(style: Declarations, paint: TextPaint, own_box: bool) -> TextPaint:
    """The paint of a text that lies on a thick border or a shadow, or under an outline."""
    if paint.invisible:
        return paint
    if not own_box and (value := closed_outline(style, paint.fonts)):
        colour = filtered(parse_colour(value, paint.colour), paint.filters)
        if colour and colour.alpha == 1:
            around = paint.background and paint.background.colour
            return paint._replace(cover=Patch(colour.rgb, Extent.BAR, surroundings=around))
    if own_box and (value := border_behind_text(style, paint.fonts)):
        colour = filtered(parse_colour(value, paint.colour), paint.filters)
        return paint._replace(background=patch_over(paint.background, colour, Extent.BAR))
    if "box-shadow" in style and is_as_high_as_its_text(style) and (not own_box or is_flattened(style)):
        half = HALF_LINE * (paint.fonts.own or 0)
        for shadow in _shadows(style["box-shadow"], paint):
            around_line = own_box and not shadow.inset and shadow.spread - abs(shadow.drop) >= half
            across_line = not own_box and shadow.inset and shadow.spread + abs(shadow.drop) > 2 * half
            if (around_line or across_line) and not shadow.blur:
                return paint._replace(background=patch_over(paint.background, shadow.colour, Extent.BAR))
    return paint


def patch_over(behind: Patch | None, colour: CssColour | None, extent: Extent) -> Patch | None:
    """The background that results where this colour is painted over another."""
    if colour and not colour.alpha:
        return behind
    surroundings = behind.colour if behind else None
    if colour is None or (shown := colour.over(surroundings)) is None:
        return None
    if extent is Extent.PAGE:
        return Patch(shown, extent)
    if (
        behind
        and surroundings is not None
        and look_alike(shown, surroundings)
        and (extent is Extent.BOX or shown == surroundings or not is_dark(shown))
    ):
        return behind._replace(colour=shown)  # A reader sees one patch, which is the outer one.
    return Patch(shown, extent, surroundings=surroundings)


def paint_inside(tag: str, style: Declarations, outer: TextPaint, own_box: bool, animated: bool) -> TextPaint:
    """The paint of an element's text. An animated element's opacity and blur are ignored, as they will change."""
    paint = _with_font(tag, style, outer, own_box)
    if (value := style.get("color")) not in _INHERITED:
        paint = paint._replace(colour=CssColour(BLACK) if value == "initial" else parse_colour(value, outer.colour))
    if (value := style.get("-webkit-text-fill-color")) not in _INHERITED:
        paint = paint._replace(fill=CURRENT if value == "initial" else value)
    if (value := style.get("text-shadow")) not in _INHERITED:
        paint = paint._replace(shadow="none" if value == "initial" else value)
    if (value := style.get("-webkit-text-stroke-width")) not in _INHERITED:
        paint = paint._replace(outlined=not any(measure(token) == 0 for token in components(value or "")))
    if (value := style.get("visibility")) not in _INHERITED:
        paint = paint._replace(invisible=value in ("hidden", "collapse"))
    if paint.cover and paint.cover is not _SMUDGE and (is_positioned(style) or not _LAYERING.isdisjoint(style)):
        paint = paint._replace(cover=None, background=None)  # It may be painted over what covers its parent.
    if not animated:
        paint = _with_effects(style, paint)
    paint = _with_edges(style, _with_background(tag, style, paint), own_box)
    return _with_decoration(style, paint, own_box and not is_block(tag, style))


def _with_font(tag: str, style: Declarations, paint: TextPaint, own_box: bool) -> TextPaint:
    if value := style.get("font-size"):
        known = FontSizes(paint.font_size, paint.root_font_size)
        if (size := font_size(value, known)) is None:
            size = font_size(value, _LARGEST_FONTS)
            size = size if size is not None and size < DEFAULT_FONT_SIZE / 4 else None
        paint = paint._replace(font_size=size, root_font_size=size if tag == "html" else paint.root_font_size)
    if (value := style.get("letter-spacing")) not in _INHERITED:
        paint = paint._replace(letter_spacing=pixels(value, paint.fonts) or 0)
    if "zoom" in style or not TRANSFORM_PROPERTIES.isdisjoint(style):
        scale = zoom_of(style) * ((transform_of(style, paint.fonts).scale or 1) if own_box else 1)
        paint = paint._replace(scale=paint.scale * scale)
    if tag in HEADINGS or tag == "th":
        paint = paint._replace(bold=False)  # Headings are bold by default, which is not an emphasis.
    elif (value := style.get("font-weight")) not in (*_INHERITED, UNKNOWN):
        paint = paint._replace(bold=value in ("bold", "bolder") or (pixels(value) or 0) >= _LEAST_BOLD)
    if (value := style.get("font-style")) and value not in (*_INHERITED, UNKNOWN):
        paint = paint._replace(italic=value.startswith(("italic", "oblique")))
    return paint


def _with_effects(style: Declarations, paint: TextPaint) -> TextPaint:
    if (opacity := pixels(style.get("opacity"), whole=1)) is not None:
        paint = paint._replace(opacity=paint.opacity * min(max(opacity, 0), 1))
    if (value := style.get("filter", "none")) != "none" and not value.startswith(("progid", "alpha")):
        paint = paint._replace(filters=f"{value} {paint.filters}")
        if blurs_away(value, paint.fonts):
            paint = paint._replace(cover=_SMUDGE)
    if style.get("-webkit-text-security") in ("disc", "circle", "square"):
        paint = paint._replace(cover=_SMUDGE)
    if style.get("mix-blend-mode", "normal") != "normal":
        paint = paint._replace(filters=UNKNOWN)
    return paint


def _with_background(tag: str, style: Declarations, paint: TextPaint) -> TextPaint:
    if style.get("background-color") == CURRENT and paint.colour is None:
        paint = paint._replace(colour=CssColour(BLACK))  # Whatever the colour is, the letters have it too.
    if (colour := background_colour(style, paint)) and not colour.alpha:
        return paint
    if style.get("background-clip") in ("text", UNKNOWN):
        return paint._replace(
            shows_background=True, background=None if style["background-clip"] == UNKNOWN else paint.background
        )
    if paint.invisible or style.get("display") == "contents":
        return paint  # It paints no background.
    extent = Extent.PAGE if tag in ("html", "body") else Extent.BOX if is_block(tag, style) else Extent.BAR
    paint = paint._replace(background=patch_over(paint.background, colour, extent))
    if extent is Extent.PAGE and colour and paint.colour and is_dark(colour.rgb) and is_dark(paint.colour.rgb):
        # No real page is dark on dark throughout, so its text must get its colour in a way that we do not follow.
        return paint._replace(colour=None)
    return paint


def _with_decoration(style: Declarations, paint: TextPaint, stands_alone: bool) -> TextPaint:
    if "line-through" not in style.get("text-decoration-line", ""):
        # An ancestor's line through the text does not extend into an inline block, a float or a positioned box.
        return paint._replace(struck=False) if paint.struck and (stands_alone or is_out_of_flow(style)) else paint
    colour = parse_colour(style.get("text-decoration-color", CURRENT), paint.colour)
    if colour and not colour.alpha:
        return paint
    size = paint.fonts.own or 0
    if (pixels(style.get("text-decoration-thickness"), paint.fonts, size) or 0) > _COVERING_LINE * size and (
        not colour or colour.alpha == 1
    ):
        return paint._replace(cover=_SMUDGE)
    return paint._replace(struck=True)
