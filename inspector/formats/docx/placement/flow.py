"""An estimated layout: lines and table rows one below the other, and drawings where their anchors put them.

Some things are not laid out as Word does it, such as text that wraps around a picture. Each of those starts a new
*segment*. Two places are known relative to each other only if they lie in the same segment.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

from inspector.checks.visibility import SMALLEST_SIZE
from inspector.formats.docx.formatting.run_format import TextSurface
from inspector.formats.docx.formatting.text_boxes import text_frame
from inspector.formats.docx.markup import child, points, value
from inspector.formats.docx.placement.anchors import Anchor, Drawing, PageSetup, anchored_box
from inspector.formats.docx.placement.lines import LineBreaker, PlacedItem
from inspector.formats.docx.placement.measured import (
    InlineItem,
    InlineKind,
    MeasuredBlock,
    MeasuredParagraph,
    MeasuredRow,
    MeasuredTable,
    font_size,
)
from inspector.formats.docx.placement.measuring import Measurer
from inspector.formats.docx.placement.placed import LaidOutPaint, LaidOutWord, PlacementKind, Spot, moved, text_content
from inspector.formats.ooxml.drawing.fills import ShapeFill
from inspector.formats.ooxml.drawing.shapes import DrawnShape
from inspector.formats.ooxml.markup import Element, W
from inspector.model import Box
from inspector.text.redaction_labels import BLOCK_CHARACTERS

# As shares of the font's size: how far a line reaches below its baseline, and how high the body of its letters is.
_DESCENT, _BODY_HEIGHT = 0.22, 0.6
_HEIGHT_ERROR = 0.4  # The possible error of a line's height, as a share of that of its words' widths.
_COLUMN_GAP, _USUAL_LINE = 36, 14  # In points.
_RULE = 0.4  # In points: the usual room for the line between two rows.
_SPARE_LINES = 3  # Text may overflow a small text box by this many heights of a word before it counts as cut off.


class _FlowColumn(NamedTuple):
    """Where blocks are being laid out."""

    left: float
    right: float
    level: tuple[int, int] = (0, 0)
    cell: Box | None = None
    in_text_box: bool = False
    wraps: bool = True

    @property
    def breaks_pages(self) -> bool:
        return self.cell is None and not self.in_text_box


class EstimatedLayout:
    """The places of the words and shapes in some blocks.

    `bias` runs from -1 to 1. At 0 every word and line has its estimated size, at -1 the smallest size that it may
    have, and at 1 the largest.
    """

    def __init__(
        self, measurer: Measurer, setup: PageSetup, bias: float, has_saved_breaks: bool, has_tall_header: bool
    ) -> None:
        self.words: list[LaidOutWord] = []
        self.paints: list[LaidOutPaint] = []
        self.page_segments: set[int] = set()  # The segments in which it is known what page a word is on.
        self.setup, self.y = setup, setup.text.y0
        self._measurer, self._bias, self._has_saved_breaks = measurer, bias, has_saved_breaks
        self._has_tall_header = has_tall_header
        self._numbers = itertools.count(1)
        self._page = self._segment = self._page_segment = 0
        self._space_after, self._has_pages = 0.0, True
        self._last_style: str | None = None

    def start_segment(self) -> None:
        """Note that the places from here on are not known relative to the earlier ones."""
        self._segment = next(self._numbers)

    def start_page(self, is_known: bool = True) -> None:
        """If the page break is only estimated, the text's place relative to the page's edges counts as unknown."""
        if self.y > self.setup.text.y0:
            self._page, self.y, self._space_after = self._page + 1, self.setup.text.y0, 0
        self._segment = self._page_segment = next(self._numbers)
        if not is_known or self._has_tall_header:
            self.start_segment()
        if is_known:
            self.page_segments.add(self._segment)

    def start_section(self, setup: PageSetup, on_new_page: bool) -> None:
        if on_new_page:
            self.start_page()
            self.y = setup.text.y0
        self.setup = setup

    def start_in_margin(self, is_header: bool, lines: int) -> None:
        """Begin a header or footer. A footer grows upwards, so where it starts is only guessed."""
        page = self.setup.page
        self.y = self.setup.header if is_header else page.y1 - self.setup.footer - lines * _USUAL_LINE
        self.setup = self.setup._replace(columns=1)
        self._has_pages = False
        if is_header:
            self._segment = self._page_segment

    def add(self, block: MeasuredBlock) -> None:
        text, count = self.setup.text, self.setup.columns
        if count > 1:
            self.start_segment()
        self._blocks([block], _FlowColumn(text.x0, text.x0 + (text.width + _COLUMN_GAP) / count - _COLUMN_GAP))

    def _blocks(self, blocks: Iterable[MeasuredBlock], column: _FlowColumn) -> None:
        for block in blocks:
            if block is None:
                self.start_segment()
            if isinstance(block, MeasuredParagraph):
                self._paragraph(block, column)
            elif isinstance(block, MeasuredTable):
                self._table(block, column)

    def _spot(self, box: Box, column: _FlowColumn) -> Spot:
        return Spot(self._page, box, (*column.level, next(self._numbers)), self._segment)

    def _shade(self, element: Element, surface: TextSurface, spot: Spot) -> None:
        shape = DrawnShape(element, spot.box, ShapeFill(surface.background.colour))
        self.paints.append(LaidOutPaint(shape, spot, PlacementKind.SHADING))

    def _make_room(self, height: float, column: _FlowColumn) -> None:
        # If Word saved its page breaks, they are followed, and the estimate breaks only at the paper's edge.
        bottom = self.setup.page.y1 if self._has_saved_breaks else self.setup.text.y1
        if self._has_pages and column.breaks_pages and self.y + height > bottom and self.y > self.setup.text.y0:
            self.start_page(is_known=False)

    def _line_height(
        self, paragraph: MeasuredParagraph, line: list[PlacedItem], column: _FlowColumn
    ) -> tuple[float, float]:
        """The line's height, and the distance from its top to its baseline."""
        letters = [one.item for one in line if one.item.height and not one.item.drawing]
        tallest = max(letters, key=lambda item: item.height, default=None)
        text = tallest.height * (1 + self._bias * tallest.error * _HEIGHT_ERROR) if tallest else paragraph.empty_height
        descent = _DESCENT * font_size(tallest.format) if tallest else 0
        natural = max([text, *(one.item.height + descent for one in line if one.item.drawing)])
        if (pitch := self.setup.line_pitch) and column.breaks_pages and "snapToGrid" not in paragraph.settings:
            height = max(math.ceil(natural / pitch) * pitch, paragraph.line_height(pitch))
            return height, (height + natural) / 2 - descent
        height = paragraph.line_height(text)
        rule = paragraph.settings.get("spacing", {}).get("lineRule", "auto")
        if rule == "auto":  # The added space is below the line.
            return height + natural - text, natural - descent + min(height - text, 0)
        height = height if rule == "exact" else max(height, natural)
        return height, height - descent

    def _paragraph(self, paragraph: MeasuredParagraph, column: _FlowColumn) -> None:
        if paragraph.has("pageBreakBefore") and column.breaks_pages:
            self.start_page()
        if paragraph.has("framePr"):
            self.start_segment()
        before = paragraph.length("spacing", "before")
        if paragraph.keeps_close and paragraph.style == self._last_style:
            before = self._space_after = 0
        top = self.y + self._space_after
        self.y += max(before, self._space_after)
        page = self._page
        for number, line in enumerate(
            LineBreaker(paragraph, column.right - column.left, self._bias).lines(column.wraps)
        ):
            height, baseline = self._line_height(paragraph, line, column)
            kinds = [one.item.kind for one in line] if column.breaks_pages else []
            if InlineKind.SAVED_PAGE_BREAK in kinds and self.y > self.setup.text.y0 + before:
                self.start_page()
            self._make_room(height, column)
            if self._page != page:
                page, top = self._page, self.y
                self.y += 0 if number else before
            area = Box(column.left, self.y, column.right, self.y + height)
            if paragraph.shaded:
                self._shade(paragraph.element, paragraph.surface, self._spot(area, column))
            self._line(line, paragraph.element, area, self.y + baseline, top, column)
            self.y += height
            if InlineKind.PAGE_BREAK in kinds:
                self.start_page()
        self._space_after, self._last_style = paragraph.length("spacing", "after"), paragraph.style
        if paragraph.has("framePr") or paragraph.has("pBdr"):
            self.start_segment()

    def _line(
        self, line: list[PlacedItem], paragraph: Element, area: Box, baseline: float, top: float, column: _FlowColumn
    ) -> None:
        # Programs differ on a tab that leads past the page's edge, so only an indent counts as pushing text off it.
        indented_off_page = bool(line) and column.left + line[0].left > self.setup.page.x1
        first_word, wrapped = len(self.words), False
        for item, left, right in line:
            left, right = left + column.left, right + column.left
            if item.kind is InlineKind.WORD:
                spot = self._spot(Box(left, baseline - _BODY_HEIGHT * font_size(item.format), right, baseline), column)
                off_page = column.breaks_pages and (right < 0 or indented_off_page)
                self.words.append(LaidOutWord(item, spot, paragraph, column.in_text_box, off_page, False))
                if not (item.element.text or "?")[item.start : item.end].strip(BLOCK_CHARACTERS) and column.in_text_box:
                    self._block_characters(item, Box(left, area.y0, right, area.y1), column)
            elif item.drawing and item.drawing.anchor:
                origins = Box(column.left, top, column.right, area.y1), Box(left, area.y0, right, area.y1)
                self._float(item.drawing, item.drawing.anchor, paragraph, *origins, column)
                wrapped |= item.drawing.anchor.wraps
            elif item.drawing:
                self._draw(item.drawing, left, baseline - item.height, column.level, PlacementKind.WRAPPED, None)
        if wrapped:  # A drawing that text wraps around may also push this line aside.
            self.start_segment()
            for word in self.words[first_word:]:
                if word.paragraph is paragraph:
                    word.spot.segment = self._segment

    def _block_characters(self, item: InlineItem, box: Box, column: _FlowColumn) -> None:
        """Block characters in a text box paint a bar over whatever lies behind the box."""
        ink = item.format.appearances[0]
        shape = DrawnShape(item.element, box, ShapeFill(ink.ink, ink.opacity))
        # The bar gets the level of its own word, so that it does not cover that word.
        spot = Spot(self._page, box, (*column.level, self.words[-1].spot.level[-1]), self._segment)
        self.paints.append(LaidOutPaint(shape, spot, PlacementKind.FLOATING))

    def _float(
        self, drawing: Drawing, anchor: Anchor, paragraph: Element, block: Box, character: Box, column: _FlowColumn
    ) -> None:
        """Place a floating drawing by its anchor."""
        cell = column.cell if anchor.in_cell else None
        if column.cell and not cell:
            block = block._replace(x0=self.setup.text.x0, x1=self.setup.text.x1)
        place = anchored_box(drawing, anchor, self.setup, block, character, cell)
        follows_text = anchor.down.origin in ("paragraph", "line") or cell is not None
        segment = self._segment
        if not follows_text:
            self._segment = self._page_segment
        level = column.level if column.in_text_box else (-1 if anchor.behind_text else 1, anchor.order)
        kind = PlacementKind.WRAPPED if anchor.wraps else PlacementKind.FLOATING
        owner = paragraph if self.setup.text.grown(_COLUMN_GAP / 2).overlap(place) >= place.area - 1 else None
        stays_on_page = follows_text and abs(anchor.down.offset) < self.setup.page.height
        self._draw(drawing, place.x0, place.y0, level, kind, owner, stays_on_page)
        self._segment = segment

    def _draw(
        self,
        drawing: Drawing,
        x: float,
        y: float,
        level: tuple[int, int],
        kind: PlacementKind,
        paragraph: Element | None,
        follows_text: bool = True,
    ) -> None:
        for shape in drawing.shapes:
            box = moved(shape.box, x, y)
            spot = Spot(self._page, box, (*level, next(self._numbers)), self._segment)
            drop = shape.box.y0 + (drawing.anchor.down.offset if drawing.anchor else 0)
            self.paints.append(LaidOutPaint(shape, spot, kind, paragraph, not follows_text, drop))
            if (content := text_content(shape.element)) is not None:
                self._text_box(shape, content, box, level, follows_text)

    def _contained(self, blocks: list[MeasuredBlock], top: float, column: _FlowColumn) -> tuple[float, list[Spot]]:
        """Lay out a cell's or a text box's blocks. Gives their height, and the spots of all that they hold."""
        outer = self.y, self._space_after, self._last_style
        words, paints = len(self.words), len(self.paints)
        self.y, self._space_after = top, 0
        self._blocks(blocks, column)
        height = self.y + self._space_after - top
        self.y, self._space_after, self._last_style = outer
        return height, [*(word.spot for word in self.words[words:]), *(paint.spot for paint in self.paints[paints:])]

    def _text_box(
        self, shape: DrawnShape, content: Element, box: Box, level: tuple[int, int], follows_text: bool
    ) -> None:
        frame, first, segment, page = text_frame(shape.element), len(self.words), self._segment, self.setup.page
        inner = Box(
            box.x0 + frame.insets.x0, box.y0 + frame.insets.y0, box.x1 - frame.insets.x1, box.y1 - frame.insets.y1
        )
        column = _FlowColumn(inner.x0, inner.x1, level, in_text_box=True, wraps=frame.wraps)
        height, spots = self._contained(self._measurer.text_box(content), inner.y0, column)
        upright, self._segment = frame.upright and not shape.turn.degrees, segment
        for spot in spots:
            spot.box = moved(spot.box, 0, max(inner.height - height, 0) * frame.alignment) if upright else box
        for index, word in enumerate(self.words[first:], first):
            place = word.spot.box
            # A box that moves with its paragraph stays on the page, wherever the estimate puts it.
            off_page = place.x1 < 0 or place.x0 > page.x1 or (not follows_text and (place.y1 < 0 or place.y0 > page.y1))
            off_page &= not (frame.continues and place.y1 > box.y1)
            # Lines may be far fewer than estimated, so only text that would need twice the room counts as cut off.
            overflows = frame.clips and upright and place.y1 > box.y1 + box.height + place.height * _SPARE_LINES
            overflows |= frame.clips and min(box.width, box.height) < SMALLEST_SIZE and frame.wraps
            if place.y0 > box.y1 and not overflows:  # The box grows, or the estimate is too tall.
                word.spot.box = place._replace(y0=box.y1 - place.height, y1=box.y1)
            self.words[index] = word._replace(off_page=off_page, overflows=overflows)

    def _table(self, table: MeasuredTable, column: _FlowColumn) -> None:
        properties, room = child(table.element, "tblPr"), column.right - column.left
        irregular = any(child(properties, name) is not None for name in ("tblpPr", "bidiVisual", "tblCellSpacing"))
        indent = child(properties, "tblInd")
        self.y, self._space_after = self.y + self._space_after, 0
        for row in table.rows:
            if irregular or row.uncertain or not all(cell.width for cell in row.cells):
                self.start_segment()
            width = sum(cell.width for cell in row.cells) or room
            shift = {"center": 0.5, "right": 1, "end": 1}.get(value(properties, "jc") or "", 0) * (room - width)
            # Depending on the file's compatibility mode, a table's edge or its text lines up with the margin.
            shift -= table.margins.side * (1 - self._bias) / 2
            if row.starts_page and column.breaks_pages:
                self.start_page(is_known=False)
            self._make_room(row.least_height or 1, column)
            self._row(
                table, row, column.left + shift + ((indent is not None and points(indent.get(W + "w"))) or 0), column
            )
        if irregular:
            self.start_segment()

    def _row(self, table: MeasuredTable, row: MeasuredRow, left: float, column: _FlowColumn) -> None:
        margins, top, laid_out = table.margins, self.y, []
        share = (column.right - column.left) / max(len(row.cells), 1)  # For a table that gives no widths.
        for index, cell in enumerate(row.cells):
            x = left + (cell.left if cell.width else index * share)
            shading = self._spot(Box(x, top, x + (cell.width or share), top), column)
            inner = column._replace(left=x + margins.side, right=shading.box.x1 - margins.side, cell=shading.box)
            laid_out.append((cell, shading, *self._contained(cell.blocks, top + margins.top, inner)))
        tallest = max((height for _, _, height, _ in laid_out), default=0) + margins.top + margins.bottom
        self.y += row.least_height if row.fixed else max(tallest, row.least_height) + _RULE * (1 + self._bias)
        for cell, shading, height, spots in laid_out:
            shading.box = shading.box._replace(y1=self.y)
            if cell.shaded:
                self._shade(table.element, cell.surface, shading)
            for spot in spots if cell.alignment else ():
                spot.box = moved(spot.box, 0, max(self.y - top - height, 0) * cell.alignment)
