"""Estimates which words of a single line lie under a bar whose coordinates are known.

The font is not known, so a word counts as covered if it lies under the bar in any usual font. Such an estimate may take
a neighbouring word too.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml.html import HtmlElement

from inspector.checks.visibility import is_dark
from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.colours import parse_colour
from inspector.formats.html.css.lengths import DEFAULT_FONT_SIZE, FontSizes, pixels
from inspector.formats.html.css.properties import SIDES
from inspector.formats.html.css.syntax import UNKNOWN
from inspector.formats.html.style.display import has_own_box, is_block, is_out_of_flow, is_set
from inspector.text.scripts import UNSPACED_LETTERS

LONGEST_LINE = 80  # In characters. A longer text may wrap, so its size cannot be estimated.
_NARROWEST, _WIDEST = 0.4, 0.6  # In ems: the average letter of Times and of Courier.
_LEAST_COVERED = 1.5  # In ems. If a bar may overlap the line by less, it may just stand beside the text.
_MIDDLE = 0.6  # In ems: how far the middle of the letters lies under the top of their line.
_CAPITAL_HEIGHT = 0.7  # In ems.
_HIGHEST_BAR = 2.5  # In ems. A higher shape is a part of a chart or a panel.
_MOST_BARS = 200  # Each text of a drawing is compared with each bar, and a drawing with more bars is a chart or a code.
_WORD = re.compile(rf"[{UNSPACED_LETTERS}]|[^\s{UNSPACED_LETTERS}]+")
_UNCOLLAPSED = re.compile(r"[ \t\n]+|.")
_FULL_WIDTH = re.compile(r"[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]")
_SHAPE_ATTRIBUTES = {"x", "y", "width", "height", "fill", "style", "id", "rx", "ry", "stroke", "stroke-width"}


class TextNode(NamedTuple):
    element: HtmlElement
    is_tail: bool = False

    @property
    def text(self) -> str:
        return (self.element.tail if self.is_tail else self.element.text) or ""


class CoveredStretch(NamedTuple):
    node: TextNode
    start: int
    end: int


class PossibleBars(NamedTuple):
    """Elements that may black out words. Only a browser's layout can tell what they lie on."""

    boxes: set[HtmlElement]
    hosts: set[HtmlElement]  # Their pseudo-elements may be bars.


class MeasuredBars(NamedTuple):
    """What a browser's layout says about a page's possible bars."""

    stretches: Sequence[CoveredStretch] = ()
    settled: frozenset[HtmlElement] = frozenset()  # The bars that need no estimate.


class _Reach(NamedTuple):
    """From where to where a bar reaches, in ems from the start of the line."""

    left: float
    right: float


class _BlackRectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class CoveredWords:
    """The stretches of a page's texts that bars cover."""

    def __init__(self, root: HtmlElement, cascade: Cascade, measured: Iterable[CoveredStretch]) -> None:
        self._cascade = cascade
        self.by_node: dict[TextNode, set[int]] = {}  # The places of the covered characters.
        self._add(measured)
        self._add(_under_rectangles(root, cascade))

    def add_bar(self, bar: HtmlElement, fonts: FontSizes) -> None:
        self._add(_under_positioned_bar(bar, self._cascade, fonts))
        self._add(_after_bar_without_coordinates(bar, self._cascade, fonts))

    def _add(self, stretches: Iterable[CoveredStretch]) -> None:
        for stretch in stretches:
            self.by_node.setdefault(stretch.node, set()).update(range(stretch.start, stretch.end))

    def pieces(self, node: TextNode) -> Iterator[tuple[str, bool]]:
        """The node's text in pieces, each with whether it is covered."""
        text = node.text
        for covered, places in itertools.groupby(range(len(text)), self.by_node[node].__contains__):
            yield "".join(text[place] for place in places), covered


def _under_positioned_bar(bar: HtmlElement, cascade: Cascade, fonts: FontSizes) -> Iterator[CoveredStretch]:
    """The words under a bar that is positioned against its parent, if the parent holds one line of text."""
    host, size = bar.getparent(), fonts.own
    if host is None or not size or not is_out_of_flow(style := cascade.of(bar)) or style["position"] == "fixed":
        return
    around = cascade.of(host)
    if around.get("position", "static") == "static" or "font-size" in style or style.get("z-index", "").startswith("-"):
        return
    left, top, width, height = (pixels(style.get(name), fonts) for name in ("left", "top", "width", "height"))
    indent, drop = (pixels(around.get(name, "0"), fonts) for name in ("padding-left", "padding-top"))
    if left is None or top is None or not width or not height or indent is None or drop is None:
        return
    if top < drop + _MIDDLE * size < top + height and not is_set(around, "text-indent") and len(host) <= LONGEST_LINE:
        yield from _covered(host, cascade, _Reach((left - indent) / size, (left + width - indent) / size))


def _after_bar_without_coordinates(bar: HtmlElement, cascade: Cascade, fonts: FontSizes) -> Iterator[CoveredStretch]:
    """A positioned bar without coordinates starts where it stands in the line, and lies over the words after it."""
    style = cascade.of(bar)
    if not is_out_of_flow(style) or is_block(str(bar.tag), style) or style.get("z-index", "").startswith("-"):
        return
    unmoved = style.keys().isdisjoint(SIDES) and not is_set(style, "margin-left", "margin-top")
    if unmoved and fonts.own and (width := pixels(style.get("width"), fonts)):
        yield from _words_under([TextNode(bar, is_tail=True)], _Reach(0, width / fonts.own))


def _under_rectangles(root: HtmlElement, cascade: Cascade) -> Iterator[CoveredStretch]:
    """The words in SVG drawings over which a black rectangle is painted later."""
    for group in dict.fromkeys(text.getparent() for text in root.iter("text")):
        later: list[_BlackRectangle] = []
        for element in () if group is None else reversed(group):
            if element.tag == "rect" and len(later) < _MOST_BARS and (found := _black_rectangle(element, cascade)):
                later.append(found)
            elif element.tag == "text" and later:
                yield from _under_any(element, later, cascade)


def _svg_property(element: HtmlElement, name: str, default: str) -> str:
    """An inherited property, from a `style` attribute or an attribute of its own name."""
    for one in (element, *element.iterancestors("g", "svg")):
        if styled := re.search(rf"(?:^|;)\s*{name}\s*:([^;]*)", one.get("style", "")):
            return styled[1].strip().lower()
        if one.get("class"):
            return UNKNOWN  # A rule may set it.
        if value := one.get(name):
            return value.strip().lower()
    return default


def _black_rectangle(shape: HtmlElement, cascade: Cascade) -> _BlackRectangle | None:
    if len(shape) or not _SHAPE_ATTRIBUTES.issuperset(shape.keys()) or cascade.of(shape):
        return None
    colour = parse_colour(_svg_property(shape, "fill", "black"))
    if not colour or colour.alpha < 1 or not is_dark(colour.rgb) or _svg_property(shape, "fill-opacity", "1") != "1":
        return None
    sizes = {name: size for name in _BlackRectangle._fields if (size := pixels(shape.get(name, "0"))) is not None}
    return _BlackRectangle(**sizes) if len(sizes) == len(_BlackRectangle._fields) else None


def _under_any(text: HtmlElement, bars: Sequence[_BlackRectangle], cascade: Cascade) -> Iterator[CoveredStretch]:
    x, y = pixels(text.get("x", "0")), pixels(text.get("y", "0"))
    size = pixels(_svg_property(text, "font-size", f"{DEFAULT_FONT_SIZE}px"))
    if x is None or y is None or not size or _svg_property(text, "text-anchor", "start") != "start":
        return
    if text.xpath("@transform | .//@dx | .//@dy | */@x | */@y | textpath"):
        return
    for bar in bars:
        if bar.y <= y - _CAPITAL_HEIGHT * size and y <= bar.y + bar.height and bar.height <= _HIGHEST_BAR * size:
            yield from _covered(text, cascade, _Reach((bar.x - x) / size, (bar.x + bar.width - x) / size))


def _text_nodes(element: HtmlElement, cascade: Cascade) -> list[TextNode] | None:
    """The texts in the line. None if something other than text takes room in it."""
    nodes = [TextNode(element)]
    for child in element:
        if not is_out_of_flow(style := cascade.of(child)) and style.get("display") != "none":
            if child.tag == "br" or has_own_box(str(child.tag), style, cascade.of(element)):
                return None
            if is_set(style, "margin-left", "margin-right") or (inner := _text_nodes(child, cascade)) is None:
                return None
            nodes += inner
        nodes.append(TextNode(child, is_tail=True))
    return nodes


def _width_in_letters(text: str) -> int:
    """How wide the start of a line is. White space is collapsed, and a full-width character counts twice."""
    return len(_UNCOLLAPSED.findall(text.lstrip(" \t\n"))) + len(_FULL_WIDTH.findall(text))


def _covered(line: HtmlElement, cascade: Cascade, bar: _Reach) -> Iterator[CoveredStretch]:
    if len(line.text_content().strip()) > 2 * LONGEST_LINE or not (nodes := _text_nodes(line, cascade)):
        return
    whole = "".join(node.text for node in nodes).rstrip()
    if _width_in_letters(whole) <= LONGEST_LINE and _width_in_letters(whole) * _NARROWEST >= bar.left + _LEAST_COVERED:
        yield from _words_under(nodes, bar)


def _words_under(nodes: Sequence[TextNode], bar: _Reach) -> Iterator[CoveredStretch]:
    if any("\xa0\xa0" in node.text or "__" in node.text for node in nodes):
        return  # The bar may lie on a gap that was left for it.
    before = ""
    for node in nodes:
        words = []
        for word in _WORD.finditer(node.text, 0, 2 * LONGEST_LINE):
            middle = _width_in_letters(before + node.text[: word.start()]) + _width_in_letters(word[0]) / 2
            if middle * _WIDEST > bar.left and middle * _NARROWEST < bar.right:
                words.append(word)
        if words:
            yield CoveredStretch(node, words[0].start(), words[-1].end())
        before += node.text
