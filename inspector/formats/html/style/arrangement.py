"""Questions about positioned boxes that can be answered without laying the page out.

They are whether a box covers a text, which cell of a grid it is in, and whether it is only a bar of a chart.
"""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.lengths import FontSizes, pixels
from inspector.formats.html.css.properties import SIDES, Declarations
from inspector.formats.html.css.syntax import components
from inspector.formats.html.style.covered_words import LONGEST_LINE
from inspector.formats.html.style.display import has_negative_margin, is_block, is_set

_BLOCK_WIDTH = 0.7  # In ems: the width of a block character.
EDGE_MARGIN = 0.3  # In ems. A box that ends so near the edge of a line still covers its letters.
_LETTER_WIDTH = 0.45  # In ems: the average of a usual font.
_LINE_HEIGHT = 1.15  # In ems: the browsers' default.
PAGE_SIDE = 1000  # In pixels. It is used as the size of a large box whose real size is not known.
_GRID_LINE = re.compile(r"-?\d+|(?!auto|span)[a-z_][\w-]*")
_WIDEST_LETTER = 0.6  # In ems: the average letter of Courier.
_LONGEST_LABEL = 40  # In characters. A longer text is prose, and not the label of a chart's row.
_MOST_PARTS = 20  # A row of a chart has at most this many labels and bars.


def pseudo_element_text(style: Declarations) -> str:
    """The text that `content` gives a `::before` or `::after` box."""
    return "".join(token.value for token in components(style.get("content", "")) if token.type == "string").strip()


def reaches_over(style: Declarations, text: str, fonts: FontSizes) -> bool:
    """Whether a positioned box covers all of the text in its container, both across and down."""
    size = fonts.own or 0
    one_line = 0 < len(text) <= LONGEST_LINE
    width, height = (len(text) * _LETTER_WIDTH * size, _LINE_HEIGHT * size) if one_line else (PAGE_SIDE**2,) * 2
    for start, end, side, whole in ("left", "right", "width", width), ("top", "bottom", "height", height):
        before, after = pixels(style.get(start), fonts, whole), pixels(style.get(end), fonts, whole)
        length = pixels(style.get(side), fonts, whole)
        if side not in style and None in (before, after) and (label := pseudo_element_text(style)):
            length = len(label) * _BLOCK_WIDTH * size if side == "width" else _LINE_HEIGHT * size
        if f"max-{side}" in style or (length is None and style.get(side, "auto") != "auto"):
            return False
        if before is None and after is None and start == "left":
            return False  # Without `left` or `right` it starts at its place in the line, which is not known.
        if length is not None:
            before = whole - (after or 0) - length if before is None and after is not None else before or 0
            after = whole - before - length
        if before is None or after is None or max(before, after) > EDGE_MARGIN * size:
            return False
    return True


def grid_cell(style: Declarations) -> tuple[str, ...] | None:
    """The lines between which a grid's item is placed. None if the browser chooses its cell."""
    if "grid-area" in style:
        lines = [line.strip() for line in style["grid-area"].split("/")]
        rows, columns = lines[::2], lines[1::2] or [line for line in lines if not line.lstrip("-").isdigit()]
    elif "grid-row" in style and "grid-column" in style:
        rows, columns = ([line.strip() for line in style[name].split("/")] for name in ("grid-row", "grid-column"))
    else:
        return None
    placed = all(lines and _GRID_LINE.fullmatch(lines[0]) for lines in (rows, columns))
    return ("/".join(rows), "/".join(columns)) if placed else None


def is_chart_bar(bar: HtmlElement, cascade: Cascade, fonts: FontSizes) -> bool:
    """Whether a positioned bar stays in a row of its own, clear of the row's label, as in a chart."""
    style, row = cascade.of(bar), bar.getparent()
    if row is None or has_negative_margin(style) or not fonts.own:
        return False
    if style.get("position") == "relative":
        return not is_set(style, *(("top", "bottom") if is_block(str(bar.tag), style) else SIDES))
    around = cascade.of(row)
    if style.get("position") != "absolute" or around.get("position") != "relative" or len(row) > _MOST_PARTS:
        return False
    if row.tag == "p" or not is_block(str(row.tag), around) or has_negative_margin(around) or is_set(around, *SIDES):
        return False
    parts: list[tuple[str | None, Declarations]] = [(row.text, {}), *((one.tail, {}) for one in row)]
    parts += [(one.text_content(), cascade.of(one)) for one in row if one is not bar]
    labels = [(text.strip(), own) for text, own in parts if text and text.strip()]
    top, room = pixels(style.get("top", "0"), fonts), pixels(around.get("height"), fonts)
    if top is None or not 0 <= top < (room or (fonts.own if labels else 0)) or len(labels) > 1:
        return False
    left = pixels(style.get("left"), fonts, pixels(around.get("width"), fonts)) or 0
    indent = pixels(around.get("padding-left", "0"), fonts)
    return all(
        indent is not None
        and len(text) <= _LONGEST_LABEL
        and not is_set(own, "left", "margin-left", "padding-left")
        and own.keys().isdisjoint(("right", "float"))
        and left >= indent + len(text) * _WIDEST_LETTER * fonts.own
        for text, own in labels
    )
