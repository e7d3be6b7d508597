"""What each cell of a sheet displays, and whether a reader sees it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from inspector.checks.visibility import PAPER, Appearance, Extent, Patch, Visibility, is_dark, judge
from inspector.formats.ooxml.cell_formats import CellFormat, DisplayedValue, cell_format
from inspector.formats.ooxml.cell_formats.numbers import general
from inspector.formats.ooxml.drawing.fills import painted
from inspector.formats.xlsx.cell_runs import TextPiece, covered_pieces, merged_runs, run_template, visibility_of
from inspector.formats.xlsx.conditions.rules import ConditionalRule, possible_changes
from inspector.formats.xlsx.drawing.covers import SheetCover, SheetTextFrame
from inspector.formats.xlsx.ranges import LAST_COLUMN, CellRange
from inspector.formats.xlsx.sheet_layout import CellSetting, SheetLayout
from inspector.formats.xlsx.stored_cells import LOWEST_ROW, CellError, CellValue, StoredRow
from inspector.formats.xlsx.strings import StringStretch, plain_text
from inspector.formats.xlsx.styles import CellFont, CellStyle, StyleChange
from inspector.formats.xlsx.workbook import Workbook
from inspector.model import Box, Layer, Run
from inspector.model.colours import BLACK, WHITE
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified
from inspector.text.raised import lowered, raised
from inspector.text.redaction_labels import BLOCK_CHARACTERS, is_bar_label

_NARROWEST_COLUMN = 3.1  # In points. No letter fits into less.
_MASK = re.compile(rf"[{BLOCK_CHARACTERS}*•●xX#]{{3,}}")
_MOST_RULE_PAIRS = 10  # With more rules on a cell than this, they are calculated without asking whether they matter.
_SHIFTS = {"superscript": raised, "subscript": lowered}

CellRuns = list[tuple[str, Run]]


class _CellPlace(NamedTuple):
    """The facts that follow from where a cell is."""

    not_drawn: Hidden | None = None
    clipped: bool = False


class PlainLook(NamedTuple):
    """How cells of one style and setting look, where that does not depend on their values or their neighbours."""

    format: CellFormat
    template: Run


class CellDisplay:
    def __init__(self, layout: SheetLayout, workbook: Workbook) -> None:
        self._layout, self._workbook, self._styles = layout, workbook, workbook.styles
        self._merged_values: dict[CellRange, CellValue] = {}
        self._facts = lru_cache(maxsize=4096)(self._appearance)
        self._plain = lru_cache(maxsize=4096)(self._plain_look)

    def _style(self, index: str | None, table: StyleChange) -> CellStyle:
        """A table's colours show where the cell has none of its own."""
        style = self._styles.cell_style(index)
        has_ink = style.font.stored_ink not in ((), self._styles.usual.font.stored_ink)
        return style.changed(StyleChange(None if has_ink else table.ink, None if style.fill.opacity else table.fill))

    def _appearance(self, style: CellStyle, place: _CellPlace) -> Appearance:
        background, ink = painted(PAPER, style.fill), style.font.ink
        if ink is None:
            on_dark = background.colour is not None and is_dark(background.colour)
            ink = WHITE if on_dark and self._workbook.adapts_ink else BLACK
        doubt = Unverified.BACKGROUND if self._layout.has_wallpaper and not style.fill.opacity else None
        size, not_drawn = style.font.size, place.not_drawn
        return Appearance(ink, 1, background, size=size, clipped=place.clipped, not_drawn=not_drawn, doubt=doubt)

    def _seen(self, style: CellStyle, place: _CellPlace) -> Visibility:
        return visibility_of(style.font, self._facts(style, place))

    def _plain_look(
        self, index: str | None, table: StyleChange, rules: Sequence[ConditionalRule], place: _CellPlace
    ) -> PlainLook | None:
        """None if a conditional format could change what is seen. Most only add a colour."""
        style = self._style(index, table)
        seen, changes = self._seen(style, place), list(dict.fromkeys(rule.change for rule in rules))
        if len(changes) > _MOST_RULE_PAIRS or any(change.code for change in changes):
            return None
        changes += [first.over(second) for first, second in combinations(changes, 2)]
        if any(self._seen(style.changed(change), place) != seen for change in changes):
            return None
        return PlainLook(cell_format(style.code, self._workbook.date1904), run_template(style.font, seen))

    def _displayed(self, value: CellValue, style: CellStyle) -> DisplayedValue:
        own = cell_format(style.code, self._workbook.date1904)
        if isinstance(value, float):
            return own.number(value) if value or self._layout.shows_zeros else DisplayedValue("", has_value=False)
        return DisplayedValue(value.text) if isinstance(value, CellError) else own.text(_stored_text(value))

    def _pieces(self, value: CellValue, style: CellStyle, change: StyleChange, place: _CellPlace) -> list[TextPiece]:
        """A conditional format outranks the colour of a number format, and that outranks the font's."""
        shown = self._displayed(value, style.changed(change))
        if shown.colour is not None and change.ink is None and shown.colour < len(self._styles.palette):
            change = change._replace(ink=self._styles.palette[shown.colour])

        def piece(text: str, font: CellFont | None, place: _CellPlace) -> TextPiece:
            own = style._replace(font=font or style.font).changed(change)
            return TextPiece(text, own.font, self._facts(own, place))

        stored = _stored_text(value)
        if not shown.text or (not shown.has_value and _is_text(value)):
            unshown = place._replace(not_drawn=place.not_drawn or Hidden.BLANK_FORMAT)
            return [piece(shown.text and shown.text + " ", None, place), piece(stored, None, unshown)]
        if not isinstance(value, tuple) or shown.text != stored:
            return [piece(shown.text, None, place)]
        return [piece(text, font, place) for text, font in _shifted(value)]

    def _frame(self, row: StoredRow, at: int, style: CellStyle, cells: CellRange) -> SheetTextFrame:
        grid, alignment = self._layout.grid, style.alignment
        room = box = grid.box(cells)
        is_text = _is_text(row.values[at])
        if alignment.across == "general":
            alignment = alignment._replace(across="left" if is_text else "right")
        if is_text and not alignment.wraps and cells.left == cells.right:
            filled = [column for column, value in zip(row.columns, row.values, strict=True) if value is not None]
            left = max((column for column in filled if column < cells.left), default=0)
            right = min((column for column in filled if column > cells.left), default=LAST_COLUMN + 1)
            room = Box(grid.left(left + 1), box.y0, grid.left(right), box.y1)
        return SheetTextFrame(box, room, style.font, alignment)

    def has_black_gaps(self, row: StoredRow) -> bool:
        """Whether the row has an empty black cell, onto which a neighbour's text could run."""
        black = self._styles.black_fills
        if black.keys().isdisjoint(row.styles):
            return False
        return any(value is None and style in black for style, value in zip(row.styles, row.values, strict=True))

    def _bars(self, row: StoredRow, at: int, pieces: Sequence[TextPiece]) -> list[SheetCover]:
        """The row's empty black cells, if the text is black too. Neighbours make one bar."""
        is_black = all(piece.facts.ink is not None and is_dark(piece.facts.ink) for piece in pieces)
        if not (is_black and _is_text(row.values[at]) and self.has_black_gaps(row)):
            return []
        bars: list[SheetCover] = []
        for column, style, value in zip(row.columns, row.styles, row.values, strict=True):
            if value is None and style in self._styles.black_fills:
                box = self._layout.grid.box(CellRange(row.number, column, row.number, column))
                box = box._replace(x0=bars.pop().box.x0) if bars and bars[-1].box.x1 == box.x0 else box
                bars.append(SheetCover(box, Patch(self._styles.black_fills[style], Extent.BOX)))
        return bars

    def runs(self, row: StoredRow, at: int, setting: CellSetting) -> CellRuns:
        value, column, style = row.values[at], row.columns[at], self._style(row.styles[at], setting.table)
        if setting.merge:
            self._merged_values[setting.merge] = value
        # Some programs store a merged cell's value again in each cell under it.
        is_copy = setting.under_merge and self._merged_values.get(setting.under_merge) == value
        if is_copy or not _stored_text(value).strip():
            return []
        place = self._place(row, at, setting)

        def value_at(row_number: int, other: int) -> CellValue:
            return (
                value if (row_number, other) == (row.number, column) else self._layout.lookup.value(row_number, other)
            )

        change, *uncertain = possible_changes(setting.rules, row.number, column, value_at)
        shown = self._displayed(value, style.changed(change))
        if not shown.has_value and value and _is_mask(shown.text):
            masked = Visibility(Layer.REDACTED, Redacted.MASKED_VALUE)
            return [(_stored_text(value), run_template(style.font, masked))]
        pieces = self._pieces(value, style, change, place)
        outcomes = [pieces, *(self._pieces(value, style, other, place) for other in uncertain)]
        in_doubt = bool(uncertain) and len(set(map(_is_seen, outcomes))) > 1
        pieces = next(filter(_is_seen, outcomes)) if in_doubt else pieces
        bars, scene = self._bars(row, at, pieces), setting.near_shapes and self._layout.scene
        if bars or scene:
            frame = self._frame(row, at, style, setting.merge or CellRange(row.number, column, row.number, column))
            if covers := bars + (scene.covers(frame.room) if scene else []):
                pieces = covered_pieces(pieces, frame, covers)
        runs = list(merged_runs(pieces, setting.link))
        if in_doubt:
            runs = [(text, like if like.reason else like._replace(reason=Unverified.CONDITION)) for text, like in runs]
        return runs

    def _place(self, row: StoredRow, at: int, setting: CellSetting) -> _CellPlace:
        """A merged cell shows its value for as long as one of its rows and one of its columns is shown."""
        layout, column, height, merge = self._layout, row.columns[at], row.height, setting.merge
        width = layout.grid.width(column)
        if setting.under_merge:
            return _CellPlace(layout.hidden or Hidden.UNDER_MERGED_CELL)
        if merge:
            width = layout.grid.left(merge.right + 1) - layout.grid.left(column)
            height = layout.grid.box(merge).height if height is not None and height < LOWEST_ROW else None
        if not_drawn := layout.hidden or (
            Hidden.HIDDEN_ROW if height == 0 else None if width else Hidden.HIDDEN_COLUMN
        ):
            return _CellPlace(not_drawn)
        next_is_filled = row.columns[at + 1 : at + 2] == [column + 1] and row.values[at + 1] is not None
        runs_on = _is_text(row.values[at]) and not next_is_filled and not merge
        is_low = height is not None and height < LOWEST_ROW
        return _CellPlace(clipped=is_low or (width < _NARROWEST_COLUMN and not runs_on))

    def look(self, row: StoredRow, at: int, setting: CellSetting) -> PlainLook | None:
        """None if the cell needs `runs`."""
        if setting.merge or setting.link or setting.near_shapes or setting.under_merge:
            return None
        if 0 < self._layout.grid.width(row.columns[at]) < _NARROWEST_COLUMN:
            return None
        return self._plain(row.styles[at], setting.table, setting.rules, self._place(row, at, setting))


def _stored_text(value: CellValue) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, CellError):
        return value.text
    return general(value) if isinstance(value, float) else plain_text(value or "")


def _is_text(value: CellValue) -> bool:
    return isinstance(value, str | tuple)


def _is_mask(text: str) -> bool:
    """Whether a format's own wording says that the value is withheld. A dash or an arrow does not."""
    return bool(_MASK.search(text) or (sum(map(str.isalpha, text)) > 1 and is_bar_label(text)))


def _shifted(stretches: Iterable[StringStretch]) -> Iterator[StringStretch]:
    before = ""
    for text, font in stretches:
        shift = _SHIFTS.get(font.shift or "") if font else None
        yield StringStretch(shift(text, before) if shift else text, font)
        before = text


def _is_seen(pieces: Iterable[TextPiece]) -> bool:
    return all(judge(piece.facts).layer is Layer.BODY for piece in pieces if piece.text)
