"""Run and paragraph properties (ECMA-376 part 1, 17.3), as far as they bear on text.

A key that is absent is inherited. A key whose value is None overrides the inherited value with the default.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from inspector.formats.docx.markup import VAL, W14, child, is_on, value
from inspector.formats.ooxml.markup import Element, W, hex_colour, integer
from inspector.model.colours import BLACK, WHITE


class Shading(NamedTuple):
    """Opaque paint behind text: a highlight, or the fill of a run, paragraph, cell or shape."""

    colour: int | None  # None if it is not known, as for a pattern.


UNKNOWN_SHADING = Shading(None)


class RunProperties(TypedDict, total=False):
    """What a `w:rPr` sets."""

    style: str | None
    font: str  # A font's name, or a theme font's such as `minorHAnsi`.
    size: float | None  # In points.
    colour: int | None  # None is the automatic colour.
    highlight: Shading | None
    shading: Shading | None
    superscript: bool
    bold: bool
    italic: bool
    vanish: bool
    outline: bool
    shadow: bool
    emboss: bool
    imprint: bool
    glow: bool
    text_outline: bool
    text_fill: bool


class ParagraphProperties(TypedDict, total=False):
    """What a `w:pPr` sets."""

    style: str | None
    list_id: int
    list_level: int  # From 0.
    outline_level: int | None  # From 1; None for body text.
    shading: Shading | None
    mark: Element  # The `w:rPr` of the paragraph mark.
    ends_section: bool
    drop_cap: bool


OnOffProperty = Literal["bold", "italic", "vanish", "outline", "shadow", "emboss", "imprint", "glow"]

_ON_OFF: dict[object, OnOffProperty] = {
    W + "b": "bold",
    W + "i": "italic",
    W + "vanish": "vanish",
    W + "outline": "outline",
    W + "shadow": "shadow",
    W + "emboss": "emboss",
    W + "imprint": "imprint",
    W14 + "glow": "glow",
}
_HIGHLIGHTS = {
    "black": Shading(BLACK),
    "white": Shading(WHITE),
    "red": Shading(0xFF0000),
    "green": Shading(0x00FF00),
    "blue": Shading(0x0000FF),
    "yellow": Shading(0xFFFF00),
    "cyan": Shading(0x00FFFF),
    "magenta": Shading(0xFF00FF),
    "none": None,
}
_POINTS = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?)pt")
# Outline levels are stored from 0, and this value means body text.
_BODY_TEXT_LEVEL = 9


def read_shading(element: Element | None) -> Shading | None:
    """What a `w:shd` paints, or None if it lets the background through."""
    if element is None or (pattern := element.get(VAL, "clear")) == "nil":
        return None
    if pattern == "solid":  # The pattern covers the fill, and its automatic colour is black.
        return Shading(hex_colour(element.get(W + "color")) or BLACK)
    if pattern != "clear" or (element.get(W + "themeFill") and not element.get(W + "fill")):
        return UNKNOWN_SHADING
    fill = hex_colour(element.get(W + "fill"))
    return None if fill is None else Shading(fill)


def _font_size(element: Element) -> float | None:
    """In points. A size without a unit is stored in half points."""
    text = element.get(VAL, "")
    return float(match[1]) if (match := _POINTS.fullmatch(text)) else max(integer(text) or 0, 0) / 2 or None


def _font(element: Element) -> RunProperties:
    font = element.get(W + "asciiTheme") or element.get(W + "ascii")
    return {} if font is None else {"font": font}


_RUN_READERS: dict[object, Callable[[Element], RunProperties]] = {
    W + "rStyle": lambda element: {"style": element.get(VAL)},
    W + "rFonts": _font,
    W + "sz": lambda element: {"size": _font_size(element)},
    W + "color": lambda element: {"colour": hex_colour(element.get(VAL))},
    W + "highlight": lambda element: {"highlight": _HIGHLIGHTS.get(element.get(VAL, "none"), UNKNOWN_SHADING)},
    W + "shd": lambda element: {"shading": read_shading(element)},
    W + "vertAlign": lambda element: {"superscript": element.get(VAL) == "superscript"},
    W14 + "textOutline": lambda element: {"text_outline": element.find(W14 + "noFill") is None},
    W14 + "textFill": lambda element: {"text_fill": element.find(W14 + "noFill") is None},
}


def run_properties(properties: Element | None) -> RunProperties:
    found: RunProperties = {}
    for element in () if properties is None else properties:
        tag = element.tag
        if name := _ON_OFF.get(tag):
            found[name] = is_on(element)
        elif reader := _RUN_READERS.get(tag):
            found |= reader(element)
    return found


_STYLE, _NUMBERING, _OUTLINE, _SHADING = W + "pStyle", W + "numPr", W + "outlineLvl", W + "shd"
_MARK, _SECTION, _FRAME = W + "rPr", W + "sectPr", W + "framePr"


def paragraph_properties(owner: Element) -> ParagraphProperties:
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
            found["shading"] = read_shading(element)
        elif tag == _MARK:
            found["mark"] = element
        elif tag == _SECTION:
            found["ends_section"] = True
        elif tag == _FRAME:
            found["drop_cap"] = element.get(W + "dropCap") in ("drop", "margin")
    return found
