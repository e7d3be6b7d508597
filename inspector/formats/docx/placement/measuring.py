"""Measures paragraphs and tables: the size of each word and drawing, and the space around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from inspector.checks.visibility import is_dark
from inspector.formats.docx.content_controls import STALE_CONTENT
from inspector.formats.docx.formatting.properties import paragraph_properties
from inspector.formats.docx.formatting.run_format import RunFormat, RunFormats, TextSurface
from inspector.formats.docx.formatting.styles import WordStyles
from inspector.formats.docx.formatting.table_styles import TableStyles
from inspector.formats.docx.formatting.text_boxes import text_box_surface
from inspector.formats.docx.markup import VAL, child, is_on, points, value
from inspector.formats.docx.numbering.definitions import NumberingDefinitions
from inspector.formats.docx.placement.anchors import HIGHEST_BAR, read_frame
from inspector.formats.docx.placement.measured import (
    CellMargins,
    InlineItem,
    InlineKind,
    MeasuredBlock,
    MeasuredCell,
    MeasuredParagraph,
    MeasuredRow,
    MeasuredTable,
    font_size,
)
from inspector.formats.ooxml.compatibility import chosen_branch
from inspector.formats.ooxml.drawing.font_metrics import FontMetrics, font_metrics
from inspector.formats.ooxml.drawing.shapes import VML_SHAPES
from inspector.formats.ooxml.markup import MC, Element, M, W, integer, tags
from inspector.text.scripts import UNSPACED_LETTERS

# Only a space at which a line can break ends a word.
_SPACES = " \t\r\n\u2002-\u2006\u2008-\u200a\u3000"
_SPACE = re.compile(f"[{_SPACES}]")
_WORD = re.compile(f"[{_SPACES}]+|[{UNSPACED_LETTERS}]|[^{_SPACES}{UNSPACED_LETTERS}-]+-?|-")
# Elements that take no room on the page.
_SKIPPED = tags("pPr rPr sdtPr del moveFrom rt tblPr trPr tcPr", W) | {STALE_CONTENT}
_BLOCKS = tags("p tbl altChunk", W)
_SIGNS = tags("sym noBreakHyphen footnoteReference endnoteReference", W)
_BOLD_WIDTH, _SCRIPT_SIZE = 1.06, 0.65  # Factors for bold letters, and for raised or lowered ones.
_STYLED_ERROR = 0.03  # Bold and italic letters are measured as plain ones, which adds this much error.
_CELL_MARGIN = 5.4  # Word's usual margin at a cell's sides, in points.


class Formatting(NamedTuple):
    """What is needed of a document to measure its text."""

    styles: WordStyles
    runs: RunFormats
    tables: TableStyles
    numbering: NumberingDefinitions
    paper: TextSurface


def shown_children(parent: Element, wanted: frozenset[str]) -> Iterator[Element]:
    """The elements with these tags below the parent, through any wrappers."""
    for element in parent:
        if element.tag in wanted:
            yield element
        elif element.tag == MC + "AlternateContent":
            if (branch := chosen_branch(element)) is not None:
                yield from shown_children(branch, wanted)
        elif element.tag not in _SKIPPED:
            yield from shown_children(element, wanted)


def shown_blocks(parent: Element) -> list[Element]:
    return list(shown_children(parent, _BLOCKS))


_RUNS = frozenset({W + "r", M + "oMath"})
REMOVED_RUNS = tags("del moveFrom", W)
_DRAWINGS = tags("drawing pict object", W)
_RUN_CONTENT = tags("t tab ptab br cr lastRenderedPageBreak", W) | _SIGNS | _DRAWINGS


def _width(properties: Element | None, path: str, default: float = 0) -> float:
    element = child(properties, path)
    found = None if element is None or element.get(W + "type", "dxa") != "dxa" else points(element.get(W + "w"))
    return default if found is None else found


def _is_floating_bar(item: InlineItem) -> bool:
    drawing = item.drawing
    if not drawing or not drawing.anchor or drawing.anchor.wraps or drawing.height > HIGHEST_BAR:
        return False
    return all(shape.fill.colour is not None and is_dark(shape.fill.colour) for shape in drawing.shapes)


class WordView(Enum):
    """How the document is shown."""

    FINAL = auto()
    SUBSTITUTED_FONTS = auto()  # On a system that lacks Office's fonts.
    WITH_DELETIONS = auto()  # Tracked deletions stand in their lines, as they do for a reviewer.


class Measurer:
    def __init__(self, formatting: Formatting, view: WordView) -> None:
        self._view = view
        self._formatting, self._theme = formatting, formatting.styles.theme
        self._text_boxes: dict[Element, list[MeasuredBlock]] = {}

    def block(self, element: Element, surface: TextSurface, table_style: str | None = None) -> MeasuredBlock:
        if element.tag == W + "p":
            return self._paragraph(element, surface, table_style)
        return self._table(element, surface) if element.tag == W + "tbl" else None

    def text_box(self, content: Element) -> list[MeasuredBlock]:
        if content not in self._text_boxes:
            surface = text_box_surface(content, self._formatting.paper, self._theme)
            self._text_boxes[content] = [self.block(element, surface) for element in shown_blocks(content)]
        return self._text_boxes[content]

    def _paragraph(self, element: Element, outer: TextSurface, table_style: str | None) -> MeasuredParagraph:
        styles, own = self._formatting.styles, paragraph_properties(element, self._theme)
        style_id = own.get("style")
        style = styles.of_paragraph(style_id)
        effective = style.paragraph | own
        surface = outer.shaded(effective.get("shading"))
        level = self._formatting.numbering.level_element(effective.get("list_id", 0), effective.get("list_level", 0))
        inherited = (*style.definitions, level) if "list_id" in own else (level, *style.definitions)
        settings: dict[str, dict[str, str]] = {}
        tabs = []
        for owner in (styles.paragraph_defaults, *styles[table_style].definitions, *inherited, element):
            properties = child(owner, "pPr")
            for one in () if properties is None else properties:
                given = {name.removeprefix(W): text for name, text in one.items()}
                merged = settings.setdefault(str(one.tag).removeprefix(W), {})
                if "firstLine" in given:
                    merged.pop("hanging", None)
                merged |= {"val": "1"} | given
                tabs += [(points(tab.get(W + "pos")) or 0, tab.get(VAL, "")) for tab in one.iterchildren(W + "tab")]
        mark = self._formatting.runs.of(style_id, surface, own.get("mark"))
        items = (
            [InlineItem(InlineKind.TAB, element, mark)] if level is not None else []
        )  # The tab after a list's number.
        for run in shown_children(element, _RUNS | REMOVED_RUNS if self._view is WordView.WITH_DELETIONS else _RUNS):
            if run.tag in REMOVED_RUNS:
                items += self._deleted_items(run, style_id, surface)
                continue
            run_format = self._formatting.runs.of(
                style_id, surface, run.find(f".//{W}rPr") if run.tag == M + "oMath" else child(run, "rPr")
            )
            for part in shown_children(run, _RUN_CONTENT) if run.tag == W + "r" else [run]:
                found = self._items(part, run_format)
                # Hidden text takes no room. A bar anchored in it is kept, because some programs still draw it.
                items += filter(_is_floating_bar, found) if run_format.properties.get("vanish") else found
        height = 0 if mark.properties.get("vanish") and not items else font_size(mark) * self._metrics(mark).line_height
        return MeasuredParagraph(element, items, surface, surface != outer, height, style_id, settings, sorted(tabs))

    def _deleted_items(self, removal: Element, style_id: str | None, surface: TextSurface) -> Iterator[InlineItem]:
        for run in removal.iterchildren(W + "r"):
            run_format = self._formatting.runs.of(style_id, surface, child(run, "rPr"))
            for text in run.iterchildren(W + "t", W + "delText"):
                for item in self._items(text, run_format):
                    yield item._replace(kind=InlineKind.DELETED_WORD) if item.kind is InlineKind.WORD else item

    def _metrics(self, run_format: RunFormat) -> FontMetrics:
        return font_metrics(run_format.style.font, self._view is WordView.SUBSTITUTED_FONTS)

    def _items(self, element: Element, run_format: RunFormat) -> Iterator[InlineItem]:
        tag, metrics = element.tag, self._metrics(run_format)
        height = font_size(run_format) * metrics.line_height
        if tag in (W + "t", W + "delText"):
            for word in _WORD.finditer(element.text or ""):
                yield _word(element, word[0], run_format, metrics, word.start())
        elif tag in _SIGNS or tag == M + "oMath":
            yield _word(element, "".join(map(str, element.itertext())).strip() or "n", run_format, metrics, 0)
        elif tag in _DRAWINGS:
            for frame in element.iterchildren("{*}inline", "{*}anchor", *VML_SHAPES):
                drawing = read_frame(frame, self._theme)
                width, height = (0, 0) if drawing.anchor else (drawing.width, drawing.height)
                yield InlineItem(InlineKind.DRAWING, frame, run_format, width, height, drawing=drawing)
        elif tag == W + "lastRenderedPageBreak":
            yield InlineItem(InlineKind.SAVED_PAGE_BREAK, element, run_format)
        elif tag in (W + "tab", W + "ptab"):
            yield InlineItem(InlineKind.TAB, element, run_format)
        else:
            kind = InlineKind.PAGE_BREAK if element.get(W + "type") == "page" else InlineKind.LINE_BREAK
            yield InlineItem(kind, element, run_format, height=height)

    def _table(self, table: Element, outer: TextSurface) -> MeasuredTable:
        properties, elements = child(table, "tblPr"), list(shown_children(table, frozenset({W + "tr"})))
        table_format, style = self._formatting.tables.of_table(table, len(elements)), value(properties, "tblStyle")
        grid = [points(column.get(W + "w")) or 0 for column in table.iterfind(f"{W}tblGrid/{W}gridCol")]
        rows = []
        for number, row in enumerate(elements):
            column = max(integer(value(row, "trPr/gridBefore")) or 0, 0)
            left, cells, shown = sum(grid[:column]), [], list(shown_children(row, frozenset({W + "tc"})))
            for index, cell in enumerate(shown):
                span = max(integer(value(cell, "tcPr/gridSpan")) or 1, 1)
                width = sum(grid[column : column + span]) or _width(cell, "tcPr/tcW")
                surface = table_format.cell_surface(outer, number, index, len(shown), child(cell, "tcPr/shd"))
                blocks = [self.block(element, surface, style) for element in shown_blocks(cell)]
                alignment = {"center": 0.5, "bottom": 1}.get(value(cell, "tcPr/vAlign") or "", 0)
                shaded = surface.background != outer.background
                cells.append(MeasuredCell(left, width, surface, shaded, alignment, blocks))
                left, column = left + width, column + span
            height = child(row, "trPr/trHeight")
            rows.append(
                MeasuredRow(
                    cells,
                    least_height=(None if height is None else points(height.get(VAL))) or 0,
                    fixed=height is not None and height.get(W + "hRule") == "exact",
                    starts_page=next(row.iter(W + "lastRenderedPageBreak"), None) is not None,
                    uncertain=any(is_on(one) for one in row.iter(W + "vMerge", W + "textDirection", W + "tcMar")),
                )
            )
        side = _width(properties, "tblCellMar/left", _CELL_MARGIN)
        return MeasuredTable(
            table,
            rows,
            CellMargins(side, _width(properties, "tblCellMar/top"), _width(properties, "tblCellMar/bottom")),
        )


def _word(element: Element, text: str, run_format: RunFormat, metrics: FontMetrics, start: int) -> InlineItem:
    style, properties = run_format.style, run_format.properties
    height = font_size(run_format) * metrics.line_height
    size = font_size(run_format) * properties.get("scale", 1) * (_BOLD_WIDTH if style.bold else 1)
    if properties.get("alignment") in ("superscript", "subscript"):
        size *= _SCRIPT_SIZE
    width = metrics.width(text.upper() if properties.get("capitals") else text) * size
    width = max(width + properties.get("spacing", 0) * len(text), 0)
    error = metrics.error + _STYLED_ERROR * (style.bold or style.italic or not text.isascii())
    kind = InlineKind.SPACE if _SPACE.match(text) else InlineKind.WORD
    return InlineItem(kind, element, run_format, width, height, error, start, start + len(text))
