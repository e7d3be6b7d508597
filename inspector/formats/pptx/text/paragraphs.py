"""The paragraphs of a text body, with the formatting that they inherit (ECMA-376 part 1, 21.1.2)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from inspector.formats.numerals import BULLET
from inspector.formats.ooxml.drawing.fills import (
    FILL_TAGS,
    UNKNOWN_FILL,
    ShapeFill,
    colour_in,
    fill_colours,
    percentage,
)
from inspector.formats.ooxml.equations import equation_text
from inspector.formats.ooxml.list_numbers import write_number
from inspector.formats.ooxml.markup import A, Element, M, R, integer, local_name
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.markup import Inherited, children
from inspector.model import Style
from inspector.model.colours import BLACK
from inspector.text.raised import lowered, raised
from inspector.text.symbol_fonts import from_symbols, is_symbol_font

_DEFAULT_POINTS = 18
_DEEPEST_LEVEL = 9
_SCRIPT_SHIFT = 0.1  # Text that is moved off the baseline by this share of its size reads as raised or lowered.
_NUMBER_FORMS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circleNum": "decimalEnclosedCircle",
    "ea1": "chineseCounting",
    "hebrew2": "hebrew2",
    "thaiAlpha": "thaiLetters",
    "thaiNum": "thaiNumbers",
    "hindiNum": "hindiNumbers",
}
_NUMBER_PATTERNS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}.", "Minus": "{} -"}
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


class SpanFormat(NamedTuple):
    style: Style
    size: float
    inks: tuple[ShapeFill, ...]  # The colours of its letters, their outline and their shadow.
    highlight: ShapeFill | None
    spacing: float  # In points, added to each letter.
    capitals: bool
    struck_out: bool
    shift: int  # 1 if it is raised, and -1 if it is lowered.
    link: str | None
    is_slide_number: bool = False


class SlideSpan(NamedTuple):
    text: str
    format: SpanFormat


class SlideParagraph(NamedTuple):
    spans: list[SlideSpan]
    properties: Inherited
    size: float  # Of its line, if it is empty.
    level: int  # From 1.
    marker: str | None


class TextDefaults(NamedTuple):
    """What the paragraphs of one text body inherit."""

    slide: Slide
    part: PackagePart
    list_styles: Sequence[Element | None]  # Those of the shapes that it takes after, and of the master.
    colour: ShapeFill | None = None  # Of a shape's style or a table's. It outranks those list styles.
    bold: bool = False
    effects: Element | None = None  # A shape without a fill gives its shadow or glow to its letters.


def _effect_colours(properties: Inherited, defaults: TextDefaults) -> Iterator[ShapeFill]:
    theme, line = defaults.slide.theme, properties.child(A + "ln")
    yield from fill_colours(line, theme)
    for effects in (properties.child(A + "effectLst"), defaults.effects):
        for effect in () if effects is None else effects.iterchildren(A + "outerShdw", A + "innerShdw", A + "glow"):
            yield colour_in(effect, theme)


def _letter_colours(own: Inherited, inherited: Inherited, defaults: TextDefaults) -> tuple[ShapeFill, ...]:
    theme, link = defaults.slide.theme, own.child(A + "hlinkClick")
    if link is not None and link.find(".//{*}hlinkClr[@val='tx']") is None:
        return (ShapeFill(theme.colours.get("hlink")),)
    fill = own.child(*FILL_TAGS)
    if fill is None and defaults.colour:
        return (defaults.colour,)
    if fill is None and (fill := inherited.child(*FILL_TAGS)) is None:
        return (ShapeFill(theme.colours.get("tx1", BLACK)),)
    return fill_colours([fill], theme) or (UNKNOWN_FILL,)


def _span_format(own: Inherited, inherited: Inherited, defaults: TextDefaults) -> SpanFormat:
    """`own` holds what the text body itself sets."""
    theme, properties = defaults.slide.theme, Inherited([*own.elements, *inherited.elements])
    name = Inherited([properties.child(A + "latin")]).get("typeface") or "+mn"
    font = (theme.major_font if name.startswith("+mj") else theme.minor_font) if name.startswith("+") else name
    size = (integer(properties.get("sz")) or 0) / 100 or _DEFAULT_POINTS
    letters, highlight = _letter_colours(own, inherited, defaults), properties.child(A + "highlight")
    bold = own.is_on("b") if own.get("b") else defaults.bold or properties.is_on("b")
    target = defaults.part.relationships.get(Inherited([own.child(A + "hlinkClick")]).get(R + "id") or "")
    baseline = percentage(properties.get("baseline") or "")
    return SpanFormat(
        style=Style(font, size, letters[0].colour, bold, properties.is_on("i")),
        size=size,
        inks=(*letters, *(one for one in _effect_colours(properties, defaults) if one.opacity)),
        highlight=None if highlight is None else colour_in(highlight, theme),
        spacing=(integer(properties.get("spc")) or 0) / 100,
        capitals=properties.get("cap") == "all",
        struck_out=properties.get("strike") in ("sngStrike", "dblStrike"),
        shift=0 if abs(baseline) < _SCRIPT_SHIFT else 1 if baseline > 0 else -1,
        link=target.target if target and target.external else None,
    )


def _stored_text(element: Element, font: str | None) -> str:
    if element.tag == A + "br":
        return "\n"
    if local_name(element) == "m":
        return "".join(map(equation_text, element))
    # PowerPoint writes a line break that was pasted into a run as an escaped vertical tab.
    text = element.findtext(A + "t", "").replace("_x000B_", "\n").replace("_x000D_", "\n")
    if is_symbol_font(font):
        return from_symbols(text, font)
    symbols = Inherited([element.find(f"{A}rPr/{A}sym")]).get("typeface")
    return _PRIVATE_USE.sub(lambda sign: from_symbols(sign[0], symbols), text) if symbols else text


def _spans(paragraph: Element, own: Inherited, inherited: Inherited, defaults: TextDefaults) -> Iterator[SlideSpan]:
    for element in children(paragraph):
        if local_name(element) not in ("r", "br", "fld", "m"):
            continue
        properties = element.find(f".//{M}r/{A}rPr" if local_name(element) == "m" else A + "rPr")
        span_format = _span_format(Inherited([properties, *own.elements]), inherited, defaults)
        if element.get("type") == "slidenum":
            yield SlideSpan(str(defaults.slide.number), span_format._replace(is_slide_number=True))
        elif text := _stored_text(element, span_format.style.font):
            yield SlideSpan(text, span_format)


def _joined(spans: Iterator[SlideSpan]) -> list[SlideSpan]:
    """One span for neighbours of one format, with raised and lowered figures written so that they cannot fuse."""
    joined: list[SlideSpan] = []
    for span_format, group in groupby(spans, lambda span: span.format):
        text = "".join(span.text for span in group)
        if span_format.shift:
            text = (raised if span_format.shift > 0 else lowered)(text, joined[-1].text if joined else "")
        joined.append(SlideSpan(text, span_format))
    return joined


class _Markers:
    """The bullets and numbers of one text body."""

    def __init__(self) -> None:
        self._counts: dict[int, tuple[tuple[str, int], int]] = {}  # By level: the list, and its items so far.

    def next(self, properties: Inherited, level: int) -> str | None:
        bullet = properties.child(A + "buNone", A + "buChar", A + "buAutoNum", A + "buBlip")
        before = self._counts.get(level)
        self._counts = {other: count for other, count in self._counts.items() if other < level}
        if bullet is None or bullet.tag == A + "buNone":
            return None
        if bullet.tag != A + "buAutoNum":
            font = Inherited([properties.child(A + "buFont")]).get("typeface")
            sign = from_symbols(bullet.get("char", ""), font).strip()
            return BULLET if not sign or sign.isalnum() or _PRIVATE_USE.search(sign) else sign
        scheme, start = bullet.get("type", "arabicPeriod"), integer(bullet.get("startAt")) or 1
        listing, earlier = before or (None, 0)
        earlier = earlier if listing == (scheme, start) else 0
        self._counts[level] = (scheme, start), earlier + 1
        form = next((form for name, form in _NUMBER_FORMS.items() if scheme.startswith(name)), "decimal")
        pattern = next((pattern for name, pattern in _NUMBER_PATTERNS.items() if scheme.endswith(name)), "{}")
        return pattern.format(write_number(start + earlier, form))


def read_paragraphs(body: Element, defaults: TextDefaults) -> list[SlideParagraph]:
    paragraphs, markers = [], _Markers()
    own_style, other_styles = Inherited([body.find(A + "lstStyle")]), Inherited(defaults.list_styles)
    for element in children(body):
        if element.tag != A + "p":
            continue
        direct = Inherited([element.find(A + "pPr")])
        level = min(max(integer(direct.get("lvl")) or 0, 0) + 1, _DEEPEST_LEVEL)
        own = Inherited([*direct.elements, *own_style.below(f"{A}lvl{level}pPr").elements])
        inherited = other_styles.below(f"{A}lvl{level}pPr")
        properties = Inherited([*own.elements, *inherited.elements])
        spans = _joined(_spans(element, own.below(A + "defRPr"), inherited.below(A + "defRPr"), defaults))
        end = Inherited([element.find(A + "endParaRPr"), *properties.below(A + "defRPr").elements])
        size = (integer(end.get("sz")) or 0) / 100 or _DEFAULT_POINTS
        marker = markers.next(properties, level) if any(span.text.strip() for span in spans) else None
        paragraphs.append(SlideParagraph(spans, properties, size, level, marker))
    return paragraphs
