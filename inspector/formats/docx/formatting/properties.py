"""Run and paragraph properties (ECMA-376 part 1, 17.3), as far as they bear on text.

A key that is absent is inherited. A key whose value is None overrides the inherited value with the default.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypedDict

from inspector.checks.visibility import SMALLEST_SIZE
from inspector.formats.docx.formatting.colours import read_colour, read_highlight, read_shading
from inspector.formats.docx.markup import VAL, W14, child, is_on, points, value
from inspector.formats.ooxml.drawing.fills import NO_FILL, ShapeFill, colour_in, fill_colours
from inspector.formats.ooxml.markup import Element, W, integer
from inspector.formats.ooxml.theme import OfficeTheme


class RunProperties(TypedDict, total=False):
    """What a `w:rPr` sets. Lengths are in points."""

    style: str | None
    font: str  # A font's name, or a theme font's such as `minorHAnsi`.
    size: float | None
    scale: float  # Of the letters' width.
    spacing: float  # Added after each letter.
    position: float  # Above the baseline.
    alignment: str | None  # `superscript`, `subscript` or `baseline`.
    colour: int | None  # None is the automatic colour.
    text_fill: tuple[ShapeFill, ...]  # It takes the place of the colour.
    text_outline: tuple[ShapeFill, ...]
    glow: ShapeFill
    text_shadow: ShapeFill
    highlight: ShapeFill
    shading: ShapeFill
    bold: bool
    italic: bool
    capitals: bool
    strike: bool
    double_strike: bool
    vanish: bool
    shadow: bool
    emboss: bool
    imprint: bool
    # With either of these two, Word uses the three properties below in place of their namesakes.
    right_to_left: bool
    complex_script: bool
    complex_size: float | None
    complex_bold: bool
    complex_italic: bool


class ParagraphProperties(TypedDict, total=False):
    """What a `w:pPr` sets."""

    style: str | None
    list_id: int
    list_level: int  # From 0.
    outline_level: int | None  # From 1; None for body text.
    shading: ShapeFill
    clipped: bool  # Its lines have a fixed height that leaves no room for letters.
    mark: Element  # The `w:rPr` of the paragraph mark.
    ends_section: bool
    drop_cap: bool


OnOffProperty = Literal[
    "bold",
    "italic",
    "capitals",
    "strike",
    "double_strike",
    "vanish",
    "shadow",
    "emboss",
    "imprint",
    "right_to_left",
    "complex_script",
    "complex_bold",
    "complex_italic",
]

_ON_OFF: dict[object, OnOffProperty] = {
    W + "b": "bold",
    W + "i": "italic",
    W + "caps": "capitals",
    W + "strike": "strike",
    W + "dstrike": "double_strike",
    W + "vanish": "vanish",
    W + "shadow": "shadow",
    W + "emboss": "emboss",
    W + "imprint": "imprint",
    W + "rtl": "right_to_left",
    W + "cs": "complex_script",
    W + "bCs": "complex_bold",
    W + "iCs": "complex_italic",
}
# Outline levels are stored from 0, and this value means body text.
_BODY_TEXT_LEVEL = 9
_HALF_POINTS = 2


def _font_size(element: Element) -> float | None:
    return max(points(element.get(VAL), _HALF_POINTS) or 0, 0) or None


def _font(element: Element, theme: OfficeTheme) -> RunProperties:
    font = element.get(W + "asciiTheme") or element.get(W + "ascii") or element.get(W + "hAnsi")
    return {} if font is None else {"font": font}


def _scale(element: Element) -> float:
    percentage = integer(element.get(VAL, "").removesuffix("%")) or 0
    return percentage / 100 if percentage > 0 else 1


def _effect(element: Element, theme: OfficeTheme, *sizes: str) -> ShapeFill:
    """The colour of a glow or a shadow. It shows only if it reaches beyond the letters."""
    return colour_in(element, theme) if any(integer(element.get(W14 + size)) for size in sizes) else NO_FILL


_RUN_READERS: dict[object, Callable[[Element, OfficeTheme], RunProperties]] = {
    W + "rStyle": lambda element, _: {"style": element.get(VAL)},
    W + "rFonts": _font,
    W + "sz": lambda element, _: {"size": _font_size(element)},
    W + "szCs": lambda element, _: {"complex_size": _font_size(element)},
    W + "w": lambda element, _: {"scale": _scale(element)},
    W + "spacing": lambda element, _: {"spacing": points(element.get(VAL)) or 0},
    W + "position": lambda element, _: {"position": points(element.get(VAL), _HALF_POINTS) or 0},
    W + "vertAlign": lambda element, _: {"alignment": element.get(VAL)},
    W + "color": lambda element, theme: {"colour": read_colour(element, "val", theme)},
    W + "highlight": lambda element, _: {"highlight": read_highlight(element)},
    W + "shd": lambda element, theme: {"shading": read_shading(element, theme)},
    W14 + "textFill": lambda element, theme: {"text_fill": fill_colours(element, theme)},
    W14 + "textOutline": lambda element, theme: {"text_outline": fill_colours(element, theme)},
    W14 + "glow": lambda element, theme: {"glow": _effect(element, theme, "rad")},
    W14 + "shadow": lambda element, theme: {"text_shadow": _effect(element, theme, "dist", "blurRad")},
}


def run_properties(properties: Element | None, theme: OfficeTheme) -> RunProperties:
    found: RunProperties = {}
    for element in () if properties is None else properties:
        tag = element.tag
        if name := _ON_OFF.get(tag):
            found[name] = is_on(element)
        elif reader := _RUN_READERS.get(tag):
            found |= reader(element, theme)
    if "colour" in found:  # A colour also replaces the fill that a style would give.
        found.setdefault("text_fill", ())
    return found


def leaves_no_room(height: str | None, rule: str | None) -> bool:
    """Whether a line, a frame or a row of this height cuts its letters down to specks."""
    return rule == "exact" and 0 < (points(height) or 0) < SMALLEST_SIZE


_STYLE, _NUMBERING, _OUTLINE, _SHADING = W + "pStyle", W + "numPr", W + "outlineLvl", W + "shd"
_MARK, _SECTION, _FRAME, _SPACING = W + "rPr", W + "sectPr", W + "framePr", W + "spacing"


def paragraph_properties(owner: Element, theme: OfficeTheme) -> ParagraphProperties:
    """The properties that a paragraph or a style sets itself."""
    found: ParagraphProperties = {}
    properties = child(owner, "pPr")
    for element in () if properties is None else properties:
        tag = element.tag
        if tag == _STYLE:
            found["style"] = element.get(VAL)
        elif tag == _NUMBERING:
            if (number := integer(value(element, "numId"))) is not None:
                found["list_id"] = number
            if (number := integer(value(element, "ilvl"))) is not None:
                found["list_level"] = number
        elif tag == _OUTLINE:
            level = integer(element.get(VAL))
            found["outline_level"] = level + 1 if level is not None and 0 <= level < _BODY_TEXT_LEVEL else None
        elif tag == _SHADING:
            found["shading"] = read_shading(element, theme)
        elif tag == _SPACING and (height := element.get(W + "line")):
            found["clipped"] = found.get("clipped", False) or leaves_no_room(height, element.get(W + "lineRule"))
        elif tag == _MARK:
            found["mark"] = element
        elif tag == _SECTION:
            found["ends_section"] = True
        elif tag == _FRAME:
            found["drop_cap"] = element.get(W + "dropCap") in ("drop", "margin")
            if leaves_no_room(element.get(W + "h"), element.get(W + "hRule")):
                found["clipped"] = True
    return found
