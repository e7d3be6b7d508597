"""A table on a slide: its cells, with their text and their places (ECMA-376 part 1, 21.1.3)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from inspector.formats.ooxml.drawing.fills import FILL_TAGS
from inspector.formats.ooxml.drawing.frames import ShapeFrame
from inspector.formats.ooxml.markup import A, Element, integer, length
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.markup import Inherited
from inspector.formats.pptx.scene.paint import SlideFill, SlidePaint
from inspector.formats.pptx.shapes import SlideShape
from inspector.formats.pptx.table_styles import SlideTableStyle
from inspector.formats.pptx.text.layout import USUAL_INSETS, Estimate, Insets, TextBody
from inspector.formats.pptx.text.paragraphs import TextDefaults, read_paragraphs
from inspector.formats.pptx.text.placed import PlacedText
from inspector.model import Box, Cell
from inspector.model.reasons.visibility import Hidden, Unverified


class SlideCell(NamedTuple):
    cell: Cell  # For one that a merged cell covers, that merged cell.
    text: PlacedText


class _UnplacedCell(NamedTuple):
    cell: Cell
    body: TextBody
    fill: SlideFill
    covered: bool


def _cells(table: Element, shape: SlideShape, slide: Slide, style: SlideTableStyle) -> Iterator[_UnplacedCell]:
    """Every position of the grid is stored, also those that a merged cell covers."""
    rows = table.findall(A + "tr")
    above: dict[int, Cell] = {}  # By column, the latest cell that reaches it.
    for row, row_element in enumerate(rows):
        elements = row_element.findall(A + "tc")
        for column, element in enumerate(elements):
            merged = above.get(column)
            if merged is None or merged.row + merged.row_span <= row:
                row_span = min(max(integer(element.get("rowSpan")) or 1, 1), len(rows) - row)
                column_span = min(max(integer(element.get("gridSpan")) or 1, 1), len(elements) - column)
                cell = Cell(row, column, row_span, column_span, header=style.has_header and not row)
                above |= dict.fromkeys(range(column, column + column_span), cell)
            else:
                cell = merged
            settings = Inherited([element.find(A + "tcPr")])
            look = style.look(row, column, settings.child(*FILL_TAGS))
            defaults = TextDefaults(slide, shape.part, slide.text_styles(None), look.colour, look.bold)
            paragraphs = [one for body in element.iterchildren(A + "txBody") for one in read_paragraphs(body, defaults)]
            if len(paragraphs) == 1 and not any(map(str.isalnum, paragraphs[0].marker or "")):
                paragraphs = [paragraphs[0]._replace(marker=None)]  # One value is no list.
            sides = zip("LTRB", USUAL_INSETS, strict=True)
            insets = Insets(*(settings.points(f"mar{side}", usual) for side, usual in sides))
            yield _UnplacedCell(cell, TextBody(paragraphs, settings, insets), look.fill, covered=cell is merged)


def _row_edges(table: Element, cells: list[_UnplacedCell], columns: list[float]) -> list[float]:
    """A row is as high as it states, or as its text needs."""
    heights = [length(row.get("h")) or 0 for row in table.iterchildren(A + "tr")]
    for one in cells:
        cell, body = one.cell, one.body
        width = columns[cell.column + cell.column_span] - columns[cell.column]
        if not one.covered and not (frame := body.text_frame(ShapeFrame(0, 0, width, 0))).degrees:
            stated = sum(heights[cell.row : cell.row + cell.row_span])
            heights[cell.row + cell.row_span - 1] += max(body.lay_out(frame, Estimate()).height - stated, 0)
    return list(accumulate(heights, initial=0))


def read_cells(table: Element, shape: SlideShape, slide: Slide) -> list[SlideCell]:
    widths = [length(column.get("w")) or 0 for column in table.iterfind(f"{A}tblGrid/{A}gridCol")]
    lengths = [len(row.findall(A + "tc")) for row in table.iterchildren(A + "tr")]
    style = SlideTableStyle(table, slide, len(lengths), max(lengths, default=0))
    cells = list(_cells(table, shape, slide, style))
    has_grid = len(widths) >= max(lengths, default=0) and any(widths)
    columns = list(accumulate(widths, initial=0))
    rows = _row_edges(table, cells, columns) if has_grid else []
    right_to_left, placed = Inherited([table.find(A + "tblPr")]).is_on("rtl"), []
    for one in cells:
        cell = one.cell
        text = PlacedText(shape, one.body, None, doubt=None if style.is_known else Unverified.INK)
        if one.covered:
            text = text._replace(not_drawn=Hidden.UNDER_MERGED_CELL)
        elif shape.frame and has_grid:
            left, right = columns[cell.column], columns[cell.column + cell.column_span]
            if right_to_left:
                left, right = columns[-1] - right, columns[-1] - left
            frame = shape.frame.part(Box(left, rows[cell.row], right, rows[cell.row + cell.row_span]))
            text = text._replace(frame=one.body.text_frame(frame), cell=SlidePaint(shape, frame, one.fill))
        placed.append(SlideCell(cell, text))
    return placed
