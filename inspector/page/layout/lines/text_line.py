"""Pieces of text in the reader's frame, and the lines, rows and bands that they form. Distances are in ems."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterable, Sequence
from operator import attrgetter

from inspector.model import Block, Box
from inspector.page.judged_page import Span
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.text.scripts import UNSPACED
from inspector.text.words import LETTER, unspaced

# Wider than a justified space, narrower than the gap between columns or cells.
COLUMN_GAP = 0.8
# Wider than any space, even in a narrow justified column.
_TAB = 3.0
# Narrower than any space, wider than kerning and italic correction.
WORD_GAP = 0.14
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

by_x, by_top, by_baseline = attrgetter("x0"), attrgetter("top"), attrgetter("baseline")


class TextFragment:
    """A visible span, without the spaces at its ends."""

    __slots__ = "after", "baseline", "before", "order", "size", "span", "style", "text", "x0", "x1"

    def __init__(self, span: Span, order: int, orientation: PageOrientation) -> None:
        self.span, self.style, self.order, self.text = span, span.style, order, span.text.strip()
        x0, top, x1, bottom = orientation.box(span.box)
        baseline = span.origin[1] if orientation.upright else orientation.point(*span.origin)[1]
        size, height = span.style.size or 0, bottom - top
        self.size = size if height / 8 < size < 2 * height else max(0.85 * height, 1)
        self.baseline = baseline if top + 0.1 * height < baseline <= bottom + height else bottom - 0.2 * height
        self.x0, self.x1 = x0, x1
        # Concealed spans that stand on its line, next to it.
        self.before: tuple[Span, ...] = ()
        self.after: tuple[Span, ...] = ()


def separator(left: TextFragment, right: TextFragment) -> str:
    """What stands between two neighbours on a line."""
    if left.span.text[-1] == " " or right.span.text[0] == " ":
        return " "
    gap = max(right.x0 - left.x1, left.x0 - right.x1) / max(left.size, right.size)
    if gap > WORD_GAP:
        return "" if gap < COLUMN_GAP and unspaced(left.text, right.text) else " "
    stacked = abs(left.baseline - right.baseline) > _SHIFT * max(left.size, right.size)
    return " " if stacked or (right.x0 < left.x1 - left.size and len(right.text) > 1) else ""


class TextLine:
    """Pieces on one baseline, or a finished block, such as a table, that takes part in the reading order."""

    __slots__ = (
        "baseline",
        "block",
        "bottom",
        "fragments",
        "has_drawn_bullet",
        "main",
        "order",
        "parts",
        "size",
        "text",
        "top",
        "x0",
        "x1",
    )

    def __init__(self, fragments: list[TextFragment], parts: Sequence[TextLine] = ()) -> None:
        self.fragments, self.parts = fragments, parts  # `parts` are the lines that a row was made of.
        self.block: Block | None = None
        self.has_drawn_bullet = False  # A bullet is drawn before it.
        main = last = fragments[0]
        x0, x1, text = main.x0, main.x1, main.text
        for fragment in fragments[1:]:
            text += separator(last, fragment) + fragment.text
            x0, x1, last = min(x0, fragment.x0), max(x1, fragment.x1), fragment
            if _weight(fragment) > _weight(main):
                main = fragment
        self.main, self.text, self.x0, self.x1 = main, text, x0, x1
        self.baseline, self.size, self.order = main.baseline, main.size, main.order
        self.top, self.bottom = main.baseline - _ASCENT * main.size, main.baseline + _DESCENT * main.size

    @staticmethod
    def holding(block: Block, box: Box, fragments: Sequence[TextFragment] = ()) -> TextLine:
        line = TextLine.__new__(TextLine)
        line.block, line.fragments, line.parts, line.text, line.has_drawn_bullet = block, list(fragments), (), "", False
        line.x0, line.top, line.x1, line.bottom = box
        line.baseline, line.size, line.order = box.y1, 0, min((fragment.order for fragment in fragments), default=-1)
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
        return self.main.style.monospace and all(
            fragment.style.monospace or len(fragment.text) < 2 for fragment in self.fragments
        )

    @property
    def bold(self) -> bool:
        """Whether its words are bold. Code and symbols within bold text often have no bold face."""
        if len(self.fragments) == 1:
            return self.main.style.bold
        plain = [fragment for fragment in self.fragments if not fragment.style.bold]
        return len(plain) < len(self.fragments) and not any(
            len(fragment.text) > 3 and (not fragment.style.monospace or fragment.size < self.size * 0.99)
            for fragment in plain
        )


def _weight(fragment: TextFragment) -> float:
    """How much a piece says about its line. Inline code is often set in another size than its sentence."""
    return len(fragment.text) * fragment.size * (0.2 if fragment.style.monospace else 1)


def _reach(fragment: TextFragment, orientation: PageOrientation) -> tuple[float, float]:
    """How far a piece extends with the concealed words beside it, which leave no hole in their line."""
    boxes = [orientation.box(span.box) for span in fragment.before + fragment.after if span.layer != "hidden"]
    return min([fragment.x0, *(box.x0 for box in boxes)]), max([fragment.x1, *(box.x1 for box in boxes)])


def chain(fragments: Iterable[TextFragment], orientation: PageOrientation) -> list[TextLine]:
    """Join pieces that follow each other in the file and on the page."""
    lines: list[TextLine] = []
    group: list[TextFragment] = []
    x0 = x1 = baseline = size = weight = 0.0

    def close() -> None:
        if len(group) > 1 and (
            orientation.mirrored or group[0].x0 > x0 + size or not "".join(p.text for p in group).isascii()
        ):
            _sort_if_level(group)
        line = TextLine(group)
        line.x0, line.x1 = x0, x1
        lines.append(line)

    for fragment in fragments:
        left, right = _reach(fragment, orientation) if fragment.before or fragment.after else (fragment.x0, fragment.x1)
        small, large = (size, fragment.size) if size < fragment.size else (fragment.size, size)
        near = max(left - x1, x0 - right) < COLUMN_GAP * min(large, 1.5 * small)
        if group and near and abs(fragment.baseline - baseline) < _SHIFT * large and not _drops(group, fragment):
            group.append(fragment)
            x0, x1 = min(x0, left), max(x1, right)
        else:
            if group:
                close()
            group, x0, x1, weight = [fragment], left, right, -1
        if (own := min(len(fragment.text), 4) * fragment.size) > weight:
            baseline, size, weight = fragment.baseline, fragment.size, own
    if group:
        close()
    return _with_drop_capitals(lines)


def _sort_if_level(group: list[TextFragment]) -> None:
    """Put pieces in the order of the page, unless they are stacked as in a formula, where the file knows better."""
    ordered = sorted(group, key=by_x)
    if all(left.x1 - right.x0 < 0.3 * left.size for left, right in itertools.pairwise(ordered)):
        group[:] = ordered


def _drops(group: list[TextFragment], fragment: TextFragment) -> bool:
    return len(group) == 1 and len(group[0].text) <= 2 and group[0].size > _DROP_CAPITAL * fragment.size


def _with_drop_capitals(lines: list[TextLine]) -> list[TextLine]:
    """Put each drop capital at the start of its word, and take back the indent of the lines beside it."""
    if not lines:
        return lines
    usual = dominant_size(lines)
    capitals = [line for line in lines if line.size > _DROP_CAPITAL * usual and len(line.text) <= 2]
    capitals = [line for line in capitals if line.text[-1].isupper()]
    index = Index(lines if capitals else ())
    replaced: dict[TextLine, TextLine | None] = {}
    for capital in capitals:
        near = index.between(capital.top - 0.5 * usual, capital.bottom)
        beside = [line for line in near if -usual < line.x0 - capital.x1 < 2 * usual and line.size < 1.5 * usual]
        if len(beside) > 1 and beside[0] not in replaced:
            for fragment in capital.fragments:
                fragment.baseline, fragment.size, fragment.x1 = beside[0].baseline, beside[0].size, beside[0].x0
            replaced |= {capital: None, beside[0]: TextLine(capital.fragments + beside[0].fragments)}
            for line in beside:
                line.x0 = capital.x0
    return [kept for line in lines if (kept := replaced.get(line, line))] if replaced else lines


def is_raised(fragment: TextFragment, line: TextLine) -> bool:
    return fragment.baseline < line.baseline - _RAISED * line.size


def next_word_fits(above: TextLine, line: TextLine, right: float) -> bool:
    """Whether the first word of a line would have fitted on the one before."""
    text = line.text
    word = 2 if UNSPACED.match(text) else len(text.split(" ", 1)[0])
    return right - above.x1 > (word + 1) * (line.x1 - line.x0) / len(text) * _WIDE_WORD + line.size


def dominant_size(lines: Iterable[TextLine]) -> float:
    """The size of most of the text."""
    amounts: dict[float, int] = {}
    for line in lines:
        amounts[line.size] = amounts.get(line.size, 0) + len(line.text)
    return max(amounts, key=amounts.__getitem__, default=0) or 10.0


def bounding_box(lines: Iterable[TextLine]) -> Box:
    return Box.around([(line.x0, line.top, line.x1, line.bottom) for line in lines])  # type: ignore[misc]


def bands(lines: Iterable[TextLine]) -> list[list[TextLine]]:
    """Cut at every horizontal gap. Each band is sorted from left to right."""
    found: list[list[TextLine]] = []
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


def baseline_groups(lines: Iterable[TextLine]) -> list[list[TextLine]]:
    """Group lines by their baseline, each group from left to right."""
    groups: list[list[TextLine]] = []
    for line in sorted(lines, key=by_baseline):
        first = groups[-1][0] if groups else None
        if (
            first
            and not line.block
            and not first.block
            and line.baseline - first.baseline < 0.5 * max(line.size, first.size)
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        group.sort(key=by_x)
    return groups


def joined(parts: Sequence[TextLine]) -> TextLine:
    if len(parts) == 1:
        return parts[0]
    line = TextLine([fragment for part in parts for fragment in part.fragments], parts)
    line.x0, line.x1 = parts[0].x0, max(part.x1 for part in parts)
    return line


def phrases(level: Sequence[TextLine], widest: float) -> list[TextLine]:
    """Join the lines of one baseline that stand at most so many ems apart."""
    groups = [[level[0]]]
    for line in level[1:]:
        if line.x0 - groups[-1][-1].x1 > widest * line.size:
            groups.append([])
        groups[-1].append(line)
    return list(map(joined, groups))


def rows(lines: Iterable[TextLine]) -> list[TextLine]:
    """The lines of one column from the top down, with those on one baseline joined."""
    return sorted(
        map(joined, baseline_groups(lines)), key=lambda row: row.top if row.block else row.baseline - 0.5 * row.size
    )


class Index:
    """Finds the lines in an area without looking at all of them."""

    def __init__(self, lines: Iterable[TextLine]) -> None:
        self._lines = sorted(lines, key=lambda line: line.middle)
        self._middles = [line.middle for line in self._lines]

    def between(self, top: float, bottom: float) -> list[TextLine]:
        return self._lines[bisect.bisect_left(self._middles, top) : bisect.bisect_left(self._middles, bottom)]

    def within(self, box: Box) -> list[TextLine]:
        return [line for line in self.between(box.y0, box.y1) if box.x0 <= line.centre <= box.x1]
