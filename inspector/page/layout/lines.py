"""Pieces of text in the reader's frame, and the lines, rows and bands that they form. Distances are in ems."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterable, Sequence
from operator import attrgetter

from inspector.model import Block, Box
from inspector.page.judged_page import Span
from inspector.page.layout.frame import Frame
from inspector.text.scripts import UNSPACED
from inspector.text.words import LETTER, unspaced

# Wider than a justified space, narrower than the gap between columns or cells.
GAP = 0.8
# Wider than any space, even in a narrow justified column.
_TAB = 3.0
# Narrower than any space, wider than kerning and italic correction.
SPACE = 0.14
# Exponents and the halves of a fraction stay within this distance of their line's baseline.
_SHIFT = 0.72
# A line's core, above and below its baseline. Fonts' own boxes overlap the next line too often to be of use.
_ASCENT, _DESCENT = 0.72, 0.1
# A letter this many times the size of the text beside it is a drop capital.
_DROP_CAPITAL = 2.0
# A note's mark stands at least this far above its line.
_RAISED = 0.2
# A word may be this many times wider than its letters are on average.
_WIDE_WORD = 1.15

by_x, by_top, by_base = attrgetter("x0"), attrgetter("top"), attrgetter("base")


class Piece:
    """A visible span, without the spaces at its ends."""

    __slots__ = "after", "base", "before", "order", "size", "span", "style", "text", "x0", "x1"

    def __init__(self, span: Span, order: int, frame: Frame) -> None:
        self.span, self.style, self.order, self.text = span, span.style, order, span.text.strip()
        x0, top, x1, bottom = frame.box(span.box)
        base = span.origin[1] if frame.upright else frame.point(*span.origin)[1]
        size, height = span.style.size or 0, bottom - top
        self.size = size if height / 8 < size < 2 * height else max(0.85 * height, 1)
        self.base = base if top + 0.1 * height < base <= bottom + height else bottom - 0.2 * height
        self.x0, self.x1 = x0, x1
        # Concealed spans that stand on its line, next to it.
        self.before: tuple[Span, ...] = ()
        self.after: tuple[Span, ...] = ()


def separator(left: Piece, right: Piece) -> str:
    """What stands between two neighbours on a line."""
    if left.span.text[-1] == " " or right.span.text[0] == " ":
        return " "
    gap = max(right.x0 - left.x1, left.x0 - right.x1) / max(left.size, right.size)
    if gap > SPACE:
        return "" if gap < GAP and unspaced(left.text, right.text) else " "
    stacked = abs(left.base - right.base) > _SHIFT * max(left.size, right.size)
    return " " if stacked or (right.x0 < left.x1 - left.size and len(right.text) > 1) else ""


class Line:
    """Pieces on one baseline, or a finished block, such as a table, that takes part in the reading order."""

    __slots__ = (
        "base",
        "block",
        "bottom",
        "dotted",
        "main",
        "order",
        "parts",
        "pieces",
        "size",
        "text",
        "top",
        "x0",
        "x1",
    )

    def __init__(self, pieces: list[Piece], parts: Sequence[Line] = ()) -> None:
        self.pieces, self.parts = pieces, parts  # `parts` are the lines that a row was made of.
        self.block: Block | None = None
        self.dotted = False  # A bullet is drawn before it.
        main = last = pieces[0]
        x0, x1, text = main.x0, main.x1, main.text
        for piece in pieces[1:]:
            text += separator(last, piece) + piece.text
            x0, x1, last = min(x0, piece.x0), max(x1, piece.x1), piece
            if _weight(piece) > _weight(main):
                main = piece
        self.main, self.text, self.x0, self.x1 = main, text, x0, x1
        self.base, self.size, self.order = main.base, main.size, main.order
        self.top, self.bottom = main.base - _ASCENT * main.size, main.base + _DESCENT * main.size

    @staticmethod
    def holding(block: Block, box: Box, pieces: Sequence[Piece] = ()) -> Line:
        line = Line.__new__(Line)
        line.block, line.pieces, line.parts, line.text, line.dotted = block, list(pieces), (), "", False
        line.x0, line.top, line.x1, line.bottom = box
        line.base, line.size, line.order = box.y1, 0, min((piece.order for piece in pieces), default=-1)
        return line

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def tabbed(self) -> bool:
        """Whether a wide gap parts its words."""
        return any(
            right.x0 - left.x1 > _TAB * self.size
            for left, right in itertools.pairwise(
                self.parts[1:]
                if self.parts and len(self.parts[0].text) < 9 and not LETTER.search(self.parts[0].text)
                else self.parts
            )
        )

    @property
    def monospace(self) -> bool:
        return self.main.style.monospace and all(piece.style.monospace or len(piece.text) < 2 for piece in self.pieces)

    @property
    def bold(self) -> bool:
        """Whether its words are bold. Code and symbols within bold text often have no bold face."""
        if len(self.pieces) == 1:
            return self.main.style.bold
        plain = [piece for piece in self.pieces if not piece.style.bold]
        return len(plain) < len(self.pieces) and not any(
            len(piece.text) > 3 and (not piece.style.monospace or piece.size < self.size * 0.99) for piece in plain
        )


def _weight(piece: Piece) -> float:
    """How much a piece says about its line. Inline code is often set in another size than its sentence."""
    return len(piece.text) * piece.size * (0.2 if piece.style.monospace else 1)


def _reach(piece: Piece, frame: Frame) -> tuple[float, float]:
    """How far a piece extends with the concealed words beside it, which leave no hole in their line."""
    boxes = [frame.box(span.box) for span in piece.before + piece.after if span.layer != "hidden"]
    return min([piece.x0, *(box.x0 for box in boxes)]), max([piece.x1, *(box.x1 for box in boxes)])


def chain(pieces: Iterable[Piece], frame: Frame) -> list[Line]:
    """Join pieces that follow each other in the file and on the page."""
    lines: list[Line] = []
    group: list[Piece] = []
    x0 = x1 = base = size = weight = 0.0

    def close() -> None:
        if len(group) > 1 and (
            frame.mirrored or group[0].x0 > x0 + size or not "".join(p.text for p in group).isascii()
        ):
            _sort_if_level(group)
        line = Line(group)
        line.x0, line.x1 = x0, x1
        lines.append(line)

    for piece in pieces:
        left, right = _reach(piece, frame) if piece.before or piece.after else (piece.x0, piece.x1)
        small, large = (size, piece.size) if size < piece.size else (piece.size, size)
        near = max(left - x1, x0 - right) < GAP * min(large, 1.5 * small)
        if group and near and abs(piece.base - base) < _SHIFT * large and not _drops(group, piece):
            group.append(piece)
            x0, x1 = min(x0, left), max(x1, right)
        else:
            if group:
                close()
            group, x0, x1, weight = [piece], left, right, -1
        if (own := min(len(piece.text), 4) * piece.size) > weight:
            base, size, weight = piece.base, piece.size, own
    if group:
        close()
    return _with_drop_capitals(lines)


def _sort_if_level(group: list[Piece]) -> None:
    """Put pieces in the order of the page, unless they are stacked as in a formula, where the file knows better."""
    ordered = sorted(group, key=by_x)
    if all(left.x1 - right.x0 < 0.3 * left.size for left, right in itertools.pairwise(ordered)):
        group[:] = ordered


def _drops(group: list[Piece], piece: Piece) -> bool:
    return len(group) == 1 and len(group[0].text) <= 2 and group[0].size > _DROP_CAPITAL * piece.size


def _with_drop_capitals(lines: list[Line]) -> list[Line]:
    """Put each drop capital at the start of its word, and take back the indent of the lines beside it."""
    if not lines:
        return lines
    usual = usual_size(lines)
    capitals = [line for line in lines if line.size > _DROP_CAPITAL * usual and len(line.text) <= 2]
    capitals = [line for line in capitals if line.text[-1].isupper()]
    index = Index(lines if capitals else ())
    replaced: dict[Line, Line | None] = {}
    for capital in capitals:
        near = index.between(capital.top - 0.5 * usual, capital.bottom)
        beside = [line for line in near if -usual < line.x0 - capital.x1 < 2 * usual and line.size < 1.5 * usual]
        if len(beside) > 1 and beside[0] not in replaced:
            for piece in capital.pieces:
                piece.base, piece.size, piece.x1 = beside[0].base, beside[0].size, beside[0].x0
            replaced |= {capital: None, beside[0]: Line(capital.pieces + beside[0].pieces)}
            for line in beside:
                line.x0 = capital.x0
    return [kept for line in lines if (kept := replaced.get(line, line))] if replaced else lines


def is_raised(piece: Piece, line: Line) -> bool:
    return piece.base < line.base - _RAISED * line.size


def had_room(above: Line, line: Line, right: float) -> bool:
    """Whether the first word of a line would have fitted on the one before."""
    text = line.text
    word = 2 if UNSPACED.match(text) else len(text.split(" ", 1)[0])
    return right - above.x1 > (word + 1) * (line.x1 - line.x0) / len(text) * _WIDE_WORD + line.size


def usual_size(lines: Iterable[Line]) -> float:
    """The size of most of the text."""
    amounts: dict[float, int] = {}
    for line in lines:
        amounts[line.size] = amounts.get(line.size, 0) + len(line.text)
    return max(amounts, key=amounts.__getitem__, default=0) or 10.0


def around(lines: Iterable[Line]) -> Box:
    return Box.around([(line.x0, line.top, line.x1, line.bottom) for line in lines])  # type: ignore[misc]


def bands(lines: Iterable[Line]) -> list[list[Line]]:
    """Cut at every horizontal gap. Each band is sorted from left to right."""
    found: list[list[Line]] = []
    bottom = 0.0
    for line in sorted(lines, key=by_top):
        if found and line.top < bottom:
            found[-1].append(line)
            bottom = max(bottom, line.bottom)
        else:
            found.append([line])
            bottom = line.bottom
    for band in found:
        band.sort(key=by_x)
    return found


def levels(lines: Iterable[Line]) -> list[list[Line]]:
    """Group lines by their baseline, each group from left to right."""
    groups: list[list[Line]] = []
    for line in sorted(lines, key=by_base):
        first = groups[-1][0] if groups else None
        if first and not line.block and not first.block and line.base - first.base < 0.5 * max(line.size, first.size):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        group.sort(key=by_x)
    return groups


def joined(parts: Sequence[Line]) -> Line:
    if len(parts) == 1:
        return parts[0]
    line = Line([piece for part in parts for piece in part.pieces], parts)
    line.x0, line.x1 = parts[0].x0, max(part.x1 for part in parts)
    return line


def phrases(level: Sequence[Line], widest: float) -> list[Line]:
    """Join the lines of one baseline that stand at most so many ems apart."""
    groups = [[level[0]]]
    for line in level[1:]:
        if line.x0 - groups[-1][-1].x1 > widest * line.size:
            groups.append([])
        groups[-1].append(line)
    return list(map(joined, groups))


def rows(lines: Iterable[Line]) -> list[Line]:
    """The lines of one column from the top down, with those on one baseline joined."""
    return sorted(map(joined, levels(lines)), key=lambda row: row.top if row.block else row.base - 0.5 * row.size)


class Index:
    """Finds the lines in an area without looking at all of them."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = sorted(lines, key=lambda line: line.middle)
        self._middles = [line.middle for line in self._lines]

    def between(self, top: float, bottom: float) -> list[Line]:
        return self._lines[bisect.bisect_left(self._middles, top) : bisect.bisect_left(self._middles, bottom)]

    def within(self, box: Box) -> list[Line]:
        return [line for line in self.between(box.y0, box.y1) if box.x0 <= line.centre <= box.x1]
