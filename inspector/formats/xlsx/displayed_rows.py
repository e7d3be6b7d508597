"""A sheet's rows as they are displayed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from inspector.formats.sheet_tables import SheetRow
from inspector.formats.xlsx.cell_display import CellDisplay, PlainLook
from inspector.formats.xlsx.sheet_layout import SheetLayout
from inspector.formats.xlsx.stored_cells import LOWEST_ROW, StoredRow
from inspector.formats.xlsx.workbook import Workbook
from inspector.model import Layer, Run
from inspector.model.packed_tables import CellSpan

# By column and style. None is for cells that must be looked at one by one.
_Looks = dict[tuple[int, str | None], PlainLook | None]


def _sorted(row: SheetRow) -> SheetRow:
    order = sorted(range(len(row.columns)), key=row.columns.__getitem__)
    texts, templates = [row.texts[at] for at in order], [row.templates[at] for at in order]
    return row._replace(columns=sorted(row.columns), texts=texts, templates=templates)


def _row(row: StoredRow, looks: _Looks, layout: SheetLayout, display: CellDisplay) -> SheetRow:
    """This runs for a million cells. Most look as the cell above them does, and take the short way."""
    columns: list[int] = []
    texts: list[str] = []
    templates: list[Run] = []
    merged: dict[int, CellSpan] = {}
    has_black_gaps = display.has_black_gaps(row)
    for at, (column, style, value) in enumerate(zip(row.columns, row.styles, row.values, strict=True)):
        if value is None:
            continue
        try:
            look = looks[column, style]
        except KeyError:
            look = looks[column, style] = display.look(row, at, layout.setting(row.number, column))
        text = None
        if look and type(value) is float and (value or layout.shows_zeros):
            text = look.format.plain_number(value)
        elif look and type(value) is str and look.format.keeps_text and not has_black_gaps:
            text = value.strip()
        if look and text:
            columns.append(column)
            texts.append(text)
            templates.append(look.template)
            continue
        setting = layout.setting(row.number, column)
        if (runs := display.runs(row, at, setting)) and (merge := setting.merge):
            # A merged cell stands in the first of its columns that is shown.
            column = next((one for one in merge.columns if one not in layout.grid.hidden_columns), column)
            merged[column] = CellSpan(len(merge.rows), merge.right - column + 1)
        columns += [column] * len(runs)
        texts += [text for text, _ in runs]
        templates += [template for _, template in runs]
    hidden = row.height == 0 and all(one.layer is not Layer.BODY for one in templates)
    shown = SheetRow(row.number, columns, texts, templates, hidden, merged)
    return _sorted(shown) if merged else shown


def displayed_rows(stored: Iterable[StoredRow], layout: SheetLayout, workbook: Workbook) -> Iterator[SheetRow]:
    display, crossed = CellDisplay(layout, workbook), None
    looks: dict[float, _Looks] = {}  # By the row's height, as far as that matters.
    for row in stored:
        if row.columns:
            if (ranges := layout.ranges.at(row.number)) is not crossed:
                looks, crossed = {}, ranges
            height = LOWEST_ROW if row.height is None else min(row.height, LOWEST_ROW)
            yield _row(row, looks.setdefault(height, {}), layout, display)
