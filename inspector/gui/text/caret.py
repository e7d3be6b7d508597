"""Where the keys move the caret."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import Qt

from inspector.gui.state.display_text import Cursor, DisplayText
from inspector.gui.text.row_model import RowIndex, RowModel
from inspector.gui.text.rows import ViewRow
from inspector.gui.text.text_layout import TextLayout

_FAR = 1e6  # Pixels: beyond either end of any line.
# The caret skips at most this many rows without text. A longer gap is pages that have not been read yet.
_EMPTY_ROWS = 500
_WORD = re.compile(r"[^\s\0]+")
_LONGEST_WORD = 100  # A word is looked for this many characters to each side.


def word_around(display: DisplayText, offset: int) -> tuple[int, int]:
    """The range of the word at an offset, without the punctuation around it."""
    for match in _WORD.finditer(display.plain, max(offset - _LONGEST_WORD, 0), offset + _LONGEST_WORD):
        if match.start() <= offset <= match.end():
            inner = re.search(r"\w(.*\w)?", match[0])
            return (match.start() + inner.start(), match.start() + inner.end()) if inner else match.span()
    return offset, offset


def _text_rows(row_model: RowModel, start: RowIndex | None, forward: bool) -> Iterator[ViewRow]:
    return (row for row in map(row_model.row, islice(row_model.walk(start, forward), _EMPTY_ROWS)) if row.layouts)


def _edge(row: ViewRow | None, start: bool) -> Cursor | None:
    if not row:
        return None
    return row.layouts[0].cursor(row.layouts[0].start) if start else row.layouts[-1].cursor(row.layouts[-1].stop)


def end_of(row_model: RowModel, start: bool) -> Cursor | None:
    """The start or the end of the whole text."""
    row_index = RowIndex(0) if start else row_model.last(len(row_model.contents.parts) - 1)
    return _edge(next(_text_rows(row_model, row_index, start), None), start)


def _neighbour(row_model: RowModel, cursor: Cursor, forward: bool) -> ViewRow | None:
    row_index = row_model.row_index_of(cursor)
    return next(
        _text_rows(row_model, row_model.after(row_index) if forward else row_model.before(row_index), forward), None
    )


def _move_horizontally(
    row_model: RowModel, layout: TextLayout, cursor: Cursor, forward: bool, by_word: bool
) -> Cursor | None:
    if cursor.offset < layout.stop if forward else cursor.offset > layout.start:
        return layout.cursor(layout.step(cursor.offset, forward, by_word))
    if not forward and layout.start:
        return layout.cursor(layout.start - 1)
    layouts = row_model.row(row_model.row_index_of(cursor)).layouts
    if 0 <= (at := layouts.index(layout) + (1 if forward else -1)) < len(layouts):
        return layouts[at].cursor(layouts[at].start if forward else layouts[at].stop)
    return _edge(_neighbour(row_model, cursor, forward), forward)


def _move_vertically(row_model: RowModel, layout: TextLayout, cursor: Cursor, forward: bool, x: float) -> Cursor | None:
    if 0 <= (line := layout.line_of(cursor.offset) + (1 if forward else -1)) < layout.lines:
        return layout.cursor(layout.offset_on(line, x))
    if not (row := _neighbour(row_model, cursor, forward)):
        return layout.cursor(layout.stop if forward else layout.start)
    layout = row.layout_near(x)
    return layout.cursor(layout.offset_on(0 if forward else layout.lines - 1, x))


def moved(row_model: RowModel, cursor: Cursor, key: int, control: bool) -> Cursor | None:
    """The caret after an arrow key, Home or End; None if it stays."""
    layout = row_model.layout_of(cursor)
    if key in (Qt.Key.Key_Home, Qt.Key.Key_End) and control:
        return end_of(row_model, key == Qt.Key.Key_Home)
    if not layout:
        return _edge(_neighbour(row_model, cursor, True), True)
    if key in (Qt.Key.Key_Home, Qt.Key.Key_End):
        rightwards = (key == Qt.Key.Key_End) != layout.right_to_left
        return layout.cursor(layout.offset_on(layout.line_of(cursor.offset), _FAR if rightwards else -_FAR))
    if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
        return _move_horizontally(row_model, layout, cursor, (key == Qt.Key.Key_Right) != layout.right_to_left, control)
    return _move_vertically(row_model, layout, cursor, key == Qt.Key.Key_Down, layout.caret(cursor.offset).left())
