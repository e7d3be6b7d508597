"""A stretch of text, laid out in lines. Offsets count Python's characters, and not Qt's UTF-16 units."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from inspector.gui import theme
from inspector.gui.state.display_text import Cursor, DisplayText
from inspector.text.scripts import RIGHT_TO_LEFT
from inspector.text.sentences import BREAKS

# Qt lays out this many characters in about a millisecond, even without spaces. Longer texts are cut into pieces.
PIECE = 2000
_LEADING = 1.14  # The distance between lines, in heights of the font.
_TAB_SPACES = 4


@functools.lru_cache(maxsize=64)
def line_spacing(font: QFont) -> int:
    return round(QFontMetricsF(font).height() * _LEADING)


class _LineSetting(NamedTuple):
    option: QTextOption
    spacing: int
    baseline: float  # From the top of a line.


@functools.lru_cache(maxsize=64)
def _line_setting(font: QFont, right_to_left: bool, at_right: bool) -> _LineSetting:
    metrics, option, spacing = QFontMetricsF(font), QTextOption(), line_spacing(font)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTabStopDistance(metrics.horizontalAdvance(" ") * _TAB_SPACES)
    if right_to_left or at_right:
        option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if right_to_left else Qt.LayoutDirection.LeftToRight)
    return _LineSetting(option, spacing, (spacing - metrics.height()) / 2 + metrics.ascent())


def piece_count(text: str) -> int:
    return max(len(text) // PIECE, 1)


def piece_start(text: str, piece: int) -> int:
    """Where a piece starts: after the end of a paragraph, a line, a sentence or a word, if one is near."""
    at = piece * PIECE
    if not piece or piece >= piece_count(text):
        return piece and len(text)
    ends = (text.find(ending, at, at + PIECE // 2) + len(ending) for ending in BREAKS)
    return next((end for end in ends if end > at), at)


def piece_at(text: str, offset: int) -> int:
    piece = min(offset // PIECE, piece_count(text) - 1)
    return piece - (offset < piece_start(text, piece))


def to_units(text: str, offset: int) -> int:
    """An offset in Qt's UTF-16 units."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_units(text: str, units: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: units * 2].decode("utf-16-le", "ignore"))


class Highlight(NamedTuple):
    """A colour behind a range of a cell's text, and perhaps a label for the margin beside its start."""

    start: int
    stop: int
    colour: str
    label: str = ""
    line: str | None = None  # The colour of a line beneath.
    struck: bool = False  # The line goes through the text instead.


# Gives the start, stop and format of each styled stretch within a range of the text.
Formatter = Callable[[int, int], Iterable[tuple[int, int, QTextCharFormat]]]


class TextLayout:
    """One piece of one cell. `origin` is its top left corner in its row."""

    def __init__(
        self,
        cell: Cursor,
        display: DisplayText,
        piece: int,
        origin: QPointF,
        width: float,
        font: QFont,
        formats: Formatter,
        at_right: bool = False,
    ) -> None:
        self.cell, self.display, self.origin = cell, display, origin
        self.start, self.stop = piece_start(display.text, piece), piece_start(display.text, piece + 1)
        if display.text[self.stop - 1 : self.stop] == "\n":
            self.stop -= 1
        self._text = display.text[self.start : self.stop]
        self._one_unit_each = max(self._text, default="") <= "\uffff"
        self._layout = QTextLayout(self._text.replace("\n", "\u2028"))
        self.width, self.height = width, 0.0
        self.right_to_left = display.right_to_left
        self._is_mixed = self.right_to_left or bool(RIGHT_TO_LEFT.search(self._text))
        layout, setting = self._layout, _line_setting(font, self.right_to_left, at_right)
        layout.setTextOption(setting.option)
        layout.setFont(font)
        layout.setCacheEnabled(True)
        if ranges := [self._range(*one) for one in formats(self.start, self.stop)]:
            layout.setFormats(ranges)
        self._spacing, baseline = setting.spacing, setting.baseline
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height + baseline - line.ascent()))
            self.height += self._spacing
        layout.endLayout()

    @property
    def lines(self) -> int:
        return self._layout.lineCount()

    def cursor(self, offset: int) -> Cursor:
        return self.cell._replace(offset=offset)

    def line_of(self, offset: int) -> int:
        line = self._layout.lineForTextPosition(self._units(offset))
        return line.lineNumber() if line.isValid() else self.lines - 1

    def offset_on(self, line: int, x: float) -> int:
        return self._offset(self._layout.lineAt(line).xToCursor(x - self.origin.x()))

    def offset_at(self, point: QPointF) -> int:
        line = int((point.y() - self.origin.y()) // self._spacing)
        return self.offset_on(min(max(line, 0), self.lines - 1), point.x())

    def character_at(self, point: QPointF) -> int | None:
        """The character that the point is on, if it is on one."""
        near = self.offset_at(point)
        touched = (at for at in (near, near - 1) if any(area.contains(point) for area in self.areas(at, at + 1)))
        return next(touched, None)

    def step(self, offset: int, forward: bool, by_word: bool) -> int:
        mode = QTextLayout.CursorMode.SkipWords if by_word else QTextLayout.CursorMode.SkipCharacters
        move = self._layout.nextCursorPosition if forward else self._layout.previousCursorPosition
        return self._offset(move(self._units(offset), mode))

    def caret(self, offset: int) -> QRectF:
        number = self.line_of(offset)
        x = _x(self._layout.lineAt(number), self._units(offset))
        return QRectF(x, number * self._spacing, 1, self._spacing).translated(self.origin)

    def areas(self, start: int, stop: int) -> Iterator[QRectF]:
        """A rectangle for each line that the range is on, or several where text of both directions meets."""
        start, stop = max(start, self.start), min(stop, self.stop)
        for number in range(self.line_of(start), self.line_of(stop - 1) + 1) if start < stop else ():
            line = self._layout.lineAt(number)
            first = max(self._units(start), line.textStart())
            last = min(self._units(stop), line.textStart() + line.textLength())
            if self._is_mixed:
                boxes = (run.boundingRect() for run in line.glyphRuns(first, last - first))
                sides = [[box.left(), box.right()] for box in boxes]
            else:
                sides = [sorted((_x(line, first), _x(line, last)))]
            for left, right in sides:
                yield QRectF(left, number * self._spacing, right - left, self._spacing).translated(self.origin)

    def offsets_between(self, top: float, bottom: float) -> tuple[int, int]:
        """The range of the lines between these heights in the row."""
        if self.height == self._spacing:
            return self.start, self.stop
        first, last = (min(max(int((y - self.origin.y()) // self._spacing), 0), self.lines - 1) for y in (top, bottom))
        end = self._layout.lineAt(last)
        return self._offset(self._layout.lineAt(first).textStart()), self._offset(end.textStart() + end.textLength())

    def paint(self, painter: QPainter, highlights: Iterable[Highlight], clip: QRectF) -> None:
        for highlight in highlights:
            for area in self.areas(highlight.start, highlight.stop):
                painter.fillRect(area, QColor(highlight.colour))
                if highlight.line:
                    top = round(area.height() / 2) if highlight.struck else area.height() - 2
                    painter.fillRect(area.adjusted(0, top, 0, top + 1 - area.height()), QColor(highlight.line))
            if highlight.label and self.start <= highlight.start < self.stop:
                margin = self.caret(highlight.start)
                margin.setRect(0, margin.top(), self.origin.x() - 8, margin.height())
                painter.setFont(theme.font(0.8, bold=True))
                painter.setPen(QColor(theme.colours().muted.foreground))
                painter.drawText(margin, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, highlight.label)
        painter.setPen(QColor(theme.colours().text))
        self._layout.draw(painter, self.origin, [], clip)

    def _range(self, start: int, stop: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
        result = QTextLayout.FormatRange()
        first = self._units(start)
        result.start, result.length, result.format = first, self._units(stop) - first, style  # type: ignore[attr-defined]
        return result

    def _units(self, offset: int) -> int:
        at = min(max(offset, self.start), self.stop) - self.start
        return at if self._one_unit_each else to_units(self._text, at)

    def _offset(self, units: int) -> int:
        return self.start + (units if self._one_unit_each else from_units(self._text, units))


def _x(line: QTextLine, units: int) -> float:
    x: float = line.cursorToX(units)[0]  # type: ignore[index]
    return x
