"""One sheet: its name, its cells, its drawing, its comments and its printed margins, each with its warnings."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from inspector.checks.visibility import Appearance, judge
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.embedded import attach_object
from inspector.formats.ooxml.markup import R
from inspector.formats.ooxml.warnings import reason_warning
from inspector.formats.sheet_tables import SheetTables
from inspector.formats.xlsx.annotations import comment_blocks, printed_margins
from inspector.formats.xlsx.displayed_rows import displayed_rows
from inspector.formats.xlsx.drawing.content import DrawingReader
from inspector.formats.xlsx.findings import SheetFindings, formula_warnings
from inspector.formats.xlsx.markup import LongPart, X
from inspector.formats.xlsx.sheet_layout import SheetLayout
from inspector.formats.xlsx.stored_cells import RowLookup, RowReader
from inspector.formats.xlsx.workbook import SheetEntry, Workbook
from inspector.model import Block, BlockKind, Code, DocumentWarning, Reference, Run
from inspector.model.reasons.office import UnreadOfficeContent
from inspector.model.reasons.sheets import SheetText


def _heading(entry: SheetEntry, is_empty: bool) -> Block:
    """The name of an empty sheet is its title, and no text: a workbook of empty sheets has none."""
    seen = judge(Appearance(not_drawn=entry.hidden))
    if is_empty and not entry.hidden:
        return Block(BlockKind.HEADING, (), 1, title=entry.name, reason=SheetText.NAME)
    return Block(BlockKind.HEADING, (Run(entry.name, seen.layer, reason=seen.reason),), 1, reason=SheetText.NAME)


class SheetReader:
    """Reads the sheets of one workbook."""

    def __init__(self, workbook: Workbook, tables: SheetTables, pictures: PictureReader) -> None:
        self._workbook, self._tables, self._pictures = workbook, tables, pictures

    def _content(self, entry: SheetEntry, reference: Reference) -> Iterator[Block | DocumentWarning]:
        workbook = self._workbook
        stored = LongPart(workbook.package, entry.part, "sheetData", "row") if entry.part else None
        if not stored or not (part := stored.rest):
            return
        layout = SheetLayout(part, RowLookup(stored, workbook), workbook, entry.hidden)
        rows = RowReader(stored, workbook)
        yield from self._tables.blocks(displayed_rows(rows.rows(), layout, workbook), layout.grid.hidden_columns)
        if layout.scene:
            yield from DrawingReader(layout.scene, workbook.theme, self._pictures, entry.hidden).read()
        yield from comment_blocks(part, layout, workbook, rows.hidden_rows)
        yield from printed_margins(part, entry.hidden)
        yield from formula_warnings(rows.formulas, workbook.calculates_on_load, reference)
        objects = part.root.iter(X + "oleObject")
        if [one for one in objects if entry.hidden or not attach_object(part, one.get(R + "id"), one.get("progId"))]:
            yield reason_warning(Code.UNREAD_CONTENT, UnreadOfficeContent.EMBEDDED_OBJECT, reference=reference)

    def read(self, entry: SheetEntry, reference: Reference) -> Iterator[Block | DocumentWarning]:
        content, findings = self._content(entry, reference), SheetFindings(entry.name)
        first = list(islice(content, 1))
        yield _heading(entry, is_empty=not any(isinstance(item, Block) for item in first))
        for item in chain(first, content):
            yield item
            if isinstance(item, Block):
                yield from findings.about(item)
