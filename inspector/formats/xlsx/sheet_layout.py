"""All that a sheet lays over its cells: merges, links, table styles, conditional formats and shapes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from inspector.formats.ooxml.markup import OFF_VALUES, R
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.xlsx.conditions.rules import ConditionalRule, conditional_rules
from inspector.formats.xlsx.conditions.table_styles import TableArea, table_areas
from inspector.formats.xlsx.drawing.scene import SheetScene
from inspector.formats.xlsx.grid import SheetGeometry
from inspector.formats.xlsx.markup import X
from inspector.formats.xlsx.ranges import LAST_COLUMN, CellRange, RangeSweep, cell_ranges
from inspector.formats.xlsx.stored_cells import RowLookup
from inspector.formats.xlsx.styles import StyleChange
from inspector.formats.xlsx.workbook import Workbook
from inspector.model.reasons.visibility import Hidden


class _Merge:
    """The range is one cell."""


class _Link(NamedTuple):
    address: str


_Overlay = _Merge | _Link | TableArea | ConditionalRule | SheetScene


class CellSetting(NamedTuple):
    merge: CellRange | None = None  # The merged cell that it starts.
    under_merge: CellRange | None = None  # The merged cell that covers it.
    link: str | None = None
    table: StyleChange = StyleChange()
    rules: tuple[ConditionalRule, ...] = ()  # In the order of their priority.
    near_shapes: bool = False


class SheetLayout:
    def __init__(self, part: PackagePart, lookup: RowLookup, workbook: Workbook, hidden: Hidden | None) -> None:
        self._part, self.lookup, self.hidden = part, lookup, hidden
        self.grid = SheetGeometry(part.root, workbook.styles.usual.font, lookup)
        view, link = part.root.find(f"{X}sheetViews/{X}sheetView"), part.root.find(X + "drawing")
        self.shows_zeros = view is None or view.get("showZeros") not in OFF_VALUES
        self.has_wallpaper = part.root.find(X + "picture") is not None
        # Some programs refer to a drawing from every sheet, and write one only where there is something in it.
        drawing = part.follow(key) if link is not None and (key := link.get(R + "id")) in part.relationships else None
        self.scene = SheetScene(drawing, self.grid, workbook) if drawing else None
        self.ranges: RangeSweep[_Overlay] = RangeSweep(self._overlays(workbook))

    def _overlays(self, workbook: Workbook) -> Iterator[tuple[CellRange, _Overlay]]:
        root, merge = self._part.root, _Merge()
        for one in root.iterfind(f"{X}mergeCells/{X}mergeCell"):
            yield from ((cells, merge) for cells in cell_ranges(one.get("ref")))
        for one in root.iterfind(f"{X}hyperlinks/{X}hyperlink"):
            if (target := self._part.relationships.get(one.get(R + "id", ""))) and target.external:
                yield from ((cells, _Link(target.target)) for cells in cell_ranges(one.get("ref")))
        yield from table_areas(self._part, workbook.styles)
        yield from conditional_rules(root, workbook.styles)
        if scene := self.scene:
            # Text can run on from any cell of a row to where the shape is.
            for box in (shape.drawn.box for shape in scene.shapes if scene.may_cover(shape)):
                yield CellRange(self.grid.row_at(box.y0), 1, self.grid.row_at(box.y1), LAST_COLUMN), scene

    def setting(self, row: int, column: int) -> CellSetting:
        setting = CellSetting()
        areas: list[TableArea] = []
        rules: list[ConditionalRule] = []
        for cells, overlay in self.ranges.at(row):
            if not cells.left <= column <= cells.right:
                continue
            if isinstance(overlay, TableArea):
                areas.append(overlay)
            elif isinstance(overlay, ConditionalRule):
                rules.append(overlay)
            elif isinstance(overlay, _Link):
                setting = setting._replace(link=overlay.address)
            elif isinstance(overlay, SheetScene):
                setting = setting._replace(near_shapes=True)
            elif (cells.top, cells.left) == (row, column):
                setting = setting._replace(merge=cells, near_shapes=bool(self.scene))
            else:
                setting = setting._replace(under_merge=cells)
        for area in sorted(areas, key=lambda area: area.rank):
            setting = setting._replace(table=area.change.over(setting.table))
        return setting._replace(rules=tuple(sorted(rules, key=lambda rule: rule.priority))) if rules else setting
